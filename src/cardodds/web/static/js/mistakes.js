// Say what was wrong, in the page's terms.

import { capital, h } from "./dom.js";

const CONTEXT = 40;
const LABELS = {
  define: "Your own words",
  set: "Sets",
  dead: "Dead cards",
  wild: "Wild cards",
  deals: "Over this many deals",
  against: "another seat",
  check: "Your suspicions",
  alpha: "False-alarm rate",
};

/** Messages name the command's options, and the page has a field for each. */
export function inPageTerms(text) {
  return text
    .replace(/--sample 1000000/, "“Quick estimate”")
    .replace(/(?<![\w-])--([a-z][a-z-]+)/g, (_, name) => `“${LABELS[name] ?? capital(name.replace("-", " "))}”`);
}

/** The text before, at and after the mistake. The server counts code points, unlike JavaScript. */
export function marked({ text, start, end }, context = Infinity) {
  const letters = Array.from(text);
  const cut = (from, to) => letters.slice(Math.max(0, from), to).join("");
  return [cut(start - context, start), h("mark", {}, cut(start, end) || " "), cut(end, end + context)];
}

export function sentence(mistake) {
  const where = mistake.source ? `${mistake.source}: ` : "";
  // A message may start with a word of the language, whose case matters.
  return inPageTerms(`${where}${mistake.message}.`).replace(/^(the|there|this|an?|no|nothing|hand) /, capital);
}

export function mistakePanel(mistake) {
  return h(
    "div.panel.mistake",
    { role: "alert" },
    h("strong", {}, sentence(mistake)),
    mistake.text?.trim() && h("code", {}, marked(mistake, CONTEXT)),
    mistake.hint && h("p", {}, inPageTerms(mistake.hint)),
  );
}

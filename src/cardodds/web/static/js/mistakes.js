// Say what was wrong, and point at the field that holds it.

import { capital, h } from "./dom.js";
import { controlCalled, hintInPageTerms, inPageTerms, labelOf } from "./terms.js";

const CONTEXT = 40;

/** The text before, at and after the mistake. The server counts code points, unlike JavaScript. */
export function marked({ text, start, end }, context = Infinity) {
  const letters = Array.from(text);
  const cut = (from, to) => letters.slice(Math.max(0, from), to).join("");
  return [cut(start - context, start), h("mark", {}, cut(start, end) || " "), cut(end, end + context)];
}

/** `text` with the mistake's place marked, and each other word that a refusal of English quotes. */
export function markedAll(text, mistake) {
  const quoted = mistake.nearest ? [...mistake.message.matchAll(/“(.+?)”/g)].map(([, word]) => word) : [];
  const markWords = (part) => part.split(/([\p{L}\p{N}'’]+)/u).map((word) => (quoted.includes(word) ? h("mark", {}, word) : word));
  // The place is in another text if a spelling was repaired first.
  if (mistake.text !== text) return markWords(text);
  const [before, place, after] = marked(mistake);
  return [before, place, ...markWords(after)];
}

export function sentence({ source, message }, form) {
  const control = controlCalled(source, form);
  // The API's refusal of a field starts with that field's name already.
  const cause = message.startsWith(`${source}: `) ? message.slice(`${source}: `.length) : message;
  const where = control ? labelOf(control) : source;
  const ended = /[.?]$/.test(cause) ? cause : `${cause}.`;
  const whole = where ? `${where}: ${ended}` : ended;
  // A message may start with a word of the language, whose case matters.
  return inPageTerms(whole, form).replace(/^(the|there|this|an?|no|nothing|hand) /, capital);
}

export function mistakePanel(mistake, form) {
  const hint = !mistake.nearest && hintInPageTerms(mistake.hint, form);
  return h(
    "div.panel.mistake",
    { role: "alert" },
    h("strong", {}, sentence(mistake, form)),
    mistake.text?.trim() && h("code", {}, marked(mistake, CONTEXT)),
    hint && h("p", {}, hint),
  );
}

/** Outline the field that the mistake names or quotes, until it is next edited. */
export function markField({ source, message, text }, form) {
  const terms = [source, source?.split(/[ ,]/)[0], message.split(" ")[0]].filter(Boolean);
  const named = terms.map((term) => controlCalled(term, form)).filter(Boolean);
  const quoted = [...form.elements].filter((control) => text && control.value?.trim() === text);
  const field = named.find((control) => quoted.includes(control)) ?? quoted.at(-1) ?? named[0];
  if (!field) return;
  field.ariaInvalid = true;
  field.closest("details")?.setAttribute("open", "");
  field.addEventListener("input", () => (field.ariaInvalid = null), { once: true });
}

export function unmarkFields(form) {
  for (const field of form.elements) field.ariaInvalid = null;
}

// The server speaks of the command's options and the API's fields. This puts them as a form's labels.
//
// A control answers to its name, as `max_seconds` or `--max-seconds`, and to anything else that its
// `data-called` lists. So a new field needs nothing here.

import { capital } from "./dom.js";

const OPTION = /(?<![\w-])--[a-z][a-z-]+/;
const TERM = new RegExp(`${OPTION.source}|\`cardodds \\w+\`|\\bhand \\d+\\b|\\b[a-z]+_[a-z]+\\b`, "g");
const ADVICE = new RegExp(`\\b(use|try|add|write) (${OPTION.source}) (?!to |or |and )`, "gi");
const OPTION_AND_NUMBER = new RegExp(`(${OPTION.source}) \\d+`, "g");
const FOR_OTHER_CLIENTS = /^In a shell,|\/openapi\.json|\/api\//;

function namesOf({ name, dataset }) {
  const own = name ? [name, `--${name.replaceAll("_", "-")}`] : [];
  return [...own, ...(dataset.called?.split(", ") ?? [])];
}

export function controlCalled(term, form) {
  return [...(form?.elements ?? [])].find((control) => namesOf(control).includes(term));
}

/** A label's first words, in quotes: “Sets” for "Sets, one a line". */
export function labelOf(control) {
  const nodes = [...(control.closest("label") ?? control).childNodes];
  const shown = nodes.filter((node) => node.nodeType === Node.TEXT_NODE).map((node) => node.data);
  const label = control.getAttribute("aria-label") ?? shown.join("");
  return `“${label.split(",")[0].trim()}”`;
}

/** An option that the form lacks is said to be the command's. */
export function inPageTerms(text, form) {
  const setTo = (whole, verb, option) => {
    if (!controlCalled(option, form)) return whole;
    return `${verb === capital(verb) ? "Set" : "set"} ${option} to `;
  };
  const withoutNumber = (whole, option) => (controlCalled(option, form)?.type === "checkbox" ? option : whole);
  const label = (term) => {
    const control = controlCalled(term, form);
    if (control) return labelOf(control);
    return OPTION.test(term) ? `the command’s ${term}` : term;
  };
  return text.replace(OPTION_AND_NUMBER, withoutNumber).replace(ADVICE, setTo).replace(TERM, label);
}

/** A hint, without the sentences that cannot be followed on this form. */
export function hintInPageTerms(hint, form) {
  const isLacking = (term) => OPTION.test(term) && !controlCalled(term, form);
  const canBeFollowed = (sentence) => !FOR_OTHER_CLIENTS.test(sentence) && !sentence.match(TERM)?.some(isLacking);
  const sentences = (hint ?? "").split(/(?<=[.?])\s+/);
  return inPageTerms(sentences.filter(canBeFollowed).join(" "), form);
}

/** Reword the paragraphs of a result, whose notes may name options too. */
export function rewordNotes(result, form) {
  for (const paragraph of result.querySelectorAll("p")) {
    const texts = [...paragraph.childNodes].filter((node) => node.nodeType === Node.TEXT_NODE);
    for (const text of texts.filter(({ data }) => OPTION.test(data))) text.data = inPageTerms(text.data, form);
  }
}

// How English was read, or why it was not, shown under the field as it is typed.

import { button, capital, h } from "./dom.js";
import { sentence } from "./mistakes.js";
import { hintInPageTerms } from "./terms.js";

export function readingOf({ read_as: readAs, question, options, notes }, ...actions) {
  return [
    h("p", {}, h("strong", {}, "Read as: "), readAs, notes.map((note) => h("span.aside", {}, ` ${capital(note)}.`))),
    h("p.formal", {}, h("code", {}, question), optionsOf(options), actions),
  ];
}

/** A formula asks the same as the English only with these. */
function optionsOf(options) {
  const told = ([name, value]) => (name === "play" ? "a play" : `${name.replace("_", " ")} ${[value].flat().join(", ")}`);
  const all = Object.entries(options).map(told);
  return all.length > 0 && h("span.aside", {}, `with ${all.join("; ")}`);
}

/** `onNearest(question)` asks one that is offered, and `onInstead(fields)` settles a contradiction. */
export function refusalOf(mistake, form, { onNearest, onInstead } = {}) {
  const { nearest, instead } = mistake;
  // The hint of a refusal with nearest questions only lists them.
  const hint = nearest ? "" : hintInPageTerms(mistake.hint, form);
  const chip = (label, onclick) => button(label, onclick, { class: "chip" });
  return [
    h("p", {}, h("strong.wrong", {}, sentence(mistake, form)), " ", hint),
    instead && onInstead && h("p", {}, chip("Go by the question", () => onInstead(instead))),
    nearest && onNearest && h("p.nearest", {}, "It can answer these:", nearest.map((each) => chip(each, () => onNearest(each)))),
  ].filter(Boolean);
}

export const isOfEnglish = (mistake) => Boolean(mistake.nearest ?? mistake.instead);

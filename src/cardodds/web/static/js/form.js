// Read a form as the API takes it.

import { lines } from "./dom.js";

const NUMBER = /^[+-]?((\d+|\d{1,3}([, _]\d{3})+)(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;

/** `1000000`, `1,000,000` or `1e6`. Any other text goes as it is, for the server to refuse. */
function readNumber(text) {
  const number = NUMBER.test(text) ? Number(text.replace(/[, _]/g, "")) : NaN;
  return Number.isFinite(number) ? number : text;
}

function valueOf(field) {
  if ("lines" in field.dataset) return lines(field.value);
  if ("number" in field.dataset) return readNumber(field.value.trim());
  return field.value;
}

/**
 * The named fields that are filled in, but for those in a hidden `data-optional` part.
 * A field marked `data-lines` is a list, and one marked `data-number` a number.
 */
export function readFields(fields) {
  const isUsed = (field) => field.name && field.value.trim() && !field.closest("[data-optional][hidden]");
  const isUnticked = (field) => field.type === "checkbox" && !field.checked;
  const used = [...fields].filter((field) => isUsed(field) && !isUnticked(field));
  return Object.fromEntries(used.map((field) => [field.name, valueOf(field)]));
}

/** Tell the form of a change that a script made, as the browser does of one that was typed. */
export function announceChange(element) {
  element.dispatchEvent(new Event("change", { bubbles: true }));
}

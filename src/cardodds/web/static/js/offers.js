// The list of completions under the question box.
//
// An offer is { label, about, start, end, insert }: it puts `insert` in place of that part of the text.

import { fill, h } from "./dom.js";

const MOST_OFFERS = 6;
const NONE = -1;
const nameOf = (word) => word.usage.split("(")[0];

/** The words of the formal language that go on from the one before the caret. */
export function formalOffers({ value, selectionStart: end }, words) {
  const typed = /(?<![\w*])[a-z]\w*$/.exec(value.slice(0, end))?.[0];
  if (!typed || /\w/.test(value[end] ?? "")) return [];
  const closeness = (word) => [(n) => n === typed, (n) => n.startsWith(typed), (n) => n.includes(`_${typed}`)].findIndex((test) => test(nameOf(word)));
  const found = words.filter((word) => closeness(word) >= 0).sort((a, b) => closeness(a) - closeness(b));
  return found.map((word) => {
    const opens = word.usage.includes("(") && value[end] !== "(";
    return { label: h("code", {}, word.usage), about: word.about, start: end - typed.length, end, insert: nameOf(word) + (opens ? "(" : "") };
  });
}

/** `completions` are whole texts, and may be those of the text as it was a few keys ago. */
export function englishOffers({ value, selectionStart: end }, completions) {
  if (end < value.length) return [];
  const goesOn = (text) => text.length > end && text.toLowerCase().startsWith(value.toLowerCase());
  const label = (text) => h("div", {}, h("bdi", {}, text.slice(0, end), h("strong", {}, text.slice(end))));
  return completions.filter(goesOn).map((text) => ({ label: label(text), start: end, end, insert: text.slice(end) }));
}

export class Offers {
  shown = [];

  constructor(list, input, onAccept) {
    Object.assign(this, { list, input, onAccept });
    this.show([]);
  }

  get isOpen() {
    return this.shown.length > 0;
  }

  get isChosen() {
    return this.active !== NONE;
  }

  show(offers, active = NONE) {
    Object.assign(this, { shown: offers.slice(0, MOST_OFFERS), active });
    const item = (offer, i) => {
      const onmousedown = (event) => {
        event.preventDefault();
        this.onAccept(offer);
      };
      const attributes = { role: "option", id: `offer-${i}`, "aria-selected": String(i === active), onmousedown };
      return h("li", attributes, offer.label, offer.about && h("span", {}, offer.about));
    };
    fill(this.list, this.shown.map(item));
    this.list.hidden = !this.isOpen;
    if (this.isOpen) this.list.scrollIntoView({ block: "nearest" });
    this.input.ariaExpanded = this.isOpen;
    this.input.setAttribute("aria-activedescendant", this.isChosen ? `offer-${active}` : "");
  }

  /** True if the key was used. Enter takes only an offer that the arrows have chosen. */
  key(key) {
    const { shown, active } = this;
    if (!this.isOpen) return false;
    const likeliest = shown[active] ?? shown[0];
    const isTyped = likeliest.insert === this.input.value.slice(likeliest.start, likeliest.end);
    if (key === "ArrowDown") this.show(shown, (active + 1) % shown.length);
    else if (key === "ArrowUp") this.show(shown, (active > 0 ? active : shown.length) - 1);
    else if (key === "Escape") this.show([]);
    else if ((key === "Tab" && !isTyped) || (key === "Enter" && this.isChosen)) this.onAccept(likeliest);
    else return false;
    return true;
  }
}

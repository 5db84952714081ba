// The question box: completion of the game's words, and a mistake marked where it is.

import { fill, h } from "./dom.js";
import { inPageTerms, marked, sentence } from "./mistakes.js";

const MOST_OFFERS = 7;
const nameOf = (word) => word.usage.split("(")[0];

export class Editor {
  words = [];
  offers = [];

  constructor(box, note) {
    this.input = box.querySelector("textarea");
    this.mirror = box.querySelector(".mirror");
    this.note = note;
    this.list = h("ul.offers", { id: "offers", role: "listbox", "aria-label": "Words", hidden: true });
    box.append(this.list);
    const roles = { role: "combobox", "aria-autocomplete": "list", "aria-controls": "offers", "aria-describedby": note.id };
    Object.entries(roles).forEach(([name, value]) => this.input.setAttribute(name, value));
    this.input.addEventListener("input", () => {
      this.mark(null);
      this.offer(this.matches());
    });
    this.input.addEventListener("keydown", (event) => this.key(event) && event.preventDefault());
    for (const name of ["blur", "click"]) this.input.addEventListener(name, () => this.offer([]));
    this.offer([]);
  }

  set(text) {
    this.input.value = text;
    this.mark(null);
  }

  /** The mirror lies under the box: it gives the box its height, and carries the mark. */
  mark(mistake) {
    fill(this.mirror, mistake ? marked(mistake) : this.input.value, "\u200b");
    this.input.ariaInvalid = Boolean(mistake);
    this.note.classList.toggle("wrong", Boolean(mistake));
    fill(this.note, mistake && [h("strong", {}, sentence(mistake)), " ", inPageTerms(mistake.hint ?? "")]);
  }

  /** Mark a mistake if it is in the question itself, and say whether it was. */
  claim(mistake) {
    const mine = !mistake.source && mistake.text === this.input.value;
    if (mine) this.mark(mistake);
    return mine;
  }

  get typed() {
    return /(?<![\w*])[a-z]\w*$/.exec(this.input.value.slice(0, this.input.selectionStart))?.[0] ?? "";
  }

  matches() {
    const { typed } = this;
    if (!typed || /\w/.test(this.input.value[this.input.selectionStart] ?? "")) return [];
    const closeness = (word) => [(n) => n === typed, (n) => n.startsWith(typed), (n) => n.includes(`_${typed}`)].findIndex((test) => test(nameOf(word)));
    const found = this.words.filter((word) => closeness(word) >= 0);
    return found.sort((a, b) => closeness(a) - closeness(b)).slice(0, MOST_OFFERS);
  }

  offer(words, active = 0) {
    Object.assign(this, { offers: words, active });
    const item = (word, i) => {
      const onmousedown = (event) => {
        event.preventDefault();
        this.accept(word);
      };
      const attributes = { role: "option", id: `offer-${i}`, "aria-selected": String(i === active), onmousedown };
      return h("li", attributes, h("code", {}, word.usage), h("span", {}, word.about));
    };
    fill(this.list, words.map(item));
    this.list.hidden = !words.length;
    if (words.length) this.list.scrollIntoView({ block: "nearest" });
    this.input.ariaExpanded = words.length > 0;
    this.input.setAttribute("aria-activedescendant", words.length ? `offer-${active}` : "");
  }

  accept(word) {
    const end = this.input.selectionStart;
    const opens = word.usage.includes("(") && this.input.value[end] !== "(";
    this.input.setRangeText(nameOf(word) + (opens ? "(" : ""), end - this.typed.length, end, "end");
    this.input.dispatchEvent(new Event("input", { bubbles: true }));
    this.offer([]);
    if (word.about) fill(this.note, h("code", {}, word.usage), ` ${word.about}`);
  }

  /** True if the key was used. Enter answers, unless there is a word to finish. */
  key({ key, shiftKey, isComposing }) {
    const { offers, active } = this;
    const unfinished = offers.length > 0 && offers[active].usage !== this.typed;
    const step = { ArrowDown: 1, ArrowUp: offers.length - 1 }[key];
    if (isComposing || shiftKey) return false;
    if (offers.length && step !== undefined) this.offer(offers, (active + step) % offers.length);
    else if (offers.length && key === "Escape") this.offer([]);
    else if (unfinished && (key === "Tab" || key === "Enter")) this.accept(offers[active]);
    else if (key === "Enter") {
      this.offer([]);
      this.input.form.requestSubmit();
    } else {
      if (["ArrowLeft", "ArrowRight", "Home", "End"].includes(key)) this.offer([]);
      return false;
    }
    return true;
  }
}

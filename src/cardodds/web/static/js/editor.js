// The question box: completion of the game's words, and a mistake marked where it is.

import { fill, h } from "./dom.js";
import { marked, sentence } from "./mistakes.js";
import { hintInPageTerms } from "./terms.js";

const MOST_OFFERS = 7;
const NONE = -1;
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
    const { form } = this.input;
    fill(this.note, mistake && [h("strong", {}, sentence(mistake, form)), " ", hintInPageTerms(mistake.hint, form)]);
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

  offer(words, active = NONE) {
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
    this.input.setAttribute("aria-activedescendant", active === NONE ? "" : `offer-${active}`);
  }

  accept(word) {
    const end = this.input.selectionStart;
    const opens = word.usage.includes("(") && this.input.value[end] !== "(";
    this.input.setRangeText(nameOf(word) + (opens ? "(" : ""), end - this.typed.length, end, "end");
    this.input.dispatchEvent(new Event("input", { bubbles: true }));
    this.offer([]);
    if (word.about) fill(this.note, h("code", {}, word.usage), ` ${word.about}`);
  }

  /** True if the key was used. Enter answers what was typed, unless the arrows have chosen a word. */
  key({ key, shiftKey, isComposing }) {
    const { offers, active } = this;
    const likeliest = offers[active] ?? offers[0];
    if (isComposing || shiftKey) return false;
    if (offers.length && key === "ArrowDown") this.offer(offers, (active + 1) % offers.length);
    else if (offers.length && key === "ArrowUp") this.offer(offers, (active > 0 ? active : offers.length) - 1);
    else if (offers.length && key === "Escape") this.offer([]);
    else if (key === "Tab" && likeliest && likeliest.usage !== this.typed) this.accept(likeliest);
    else if (key === "Enter" && active !== NONE) this.accept(likeliest);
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

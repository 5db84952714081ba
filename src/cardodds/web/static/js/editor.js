// The question box: completions, the reading of English, and a mistake marked where it is.

import { Mistake, call } from "./api.js";
import { button, fill, h } from "./dom.js";
import { markedAll } from "./mistakes.js";
import { Offers, englishOffers, formalOffers } from "./offers.js";
import { isOfEnglish, readingOf, refusalOf } from "./reading.js";

const READ_MS = 150;
const COMPLAIN_MS = 600;
const UNFINISHED = /never closed|nothing follows|ends early/;
const ENDS_OFFERS = ["Enter", "ArrowLeft", "ArrowRight", "Home", "End"];

export class Editor {
  words = [];
  /** Null while the text is formal. */
  completions = null;

  /** `page` gives the `request()` to be read, and has `onFormal`, `onNearest` and `onInstead`. */
  constructor(root, page) {
    this.page = page;
    this.input = root.querySelector(".question textarea");
    this.mirror = root.querySelector(".mirror");
    this.note = root.querySelector("#question-note");
    this.offers = new Offers(root.querySelector("#offers"), this.input, (offer) => this.accept(offer));
    this.input.addEventListener("input", () => this.typed());
    this.input.addEventListener("keydown", (event) => this.key(event) && event.preventDefault());
    for (const name of ["blur", "click"]) this.input.addEventListener(name, () => this.stopOffering());
  }

  set(text) {
    this.input.value = text;
    this.stopReading();
    this.stopOffering();
    this.tell(null);
  }

  typed() {
    // The last reading fades rather than goes, so that the page does not jump at each key.
    if (this.input.ariaInvalid === "true" || !this.input.value.trim()) this.tell(null);
    this.note.inert = true;
    this.mark(null);
    this.isOffering = true;
    this.offer();
    this.readSoon();
  }

  /** The mirror lies under the box: it gives the box its height, and carries the marks. */
  mark(mistake) {
    fill(this.mirror, mistake ? markedAll(this.input.value, mistake) : this.input.value, "\u200b");
    this.input.ariaInvalid = Boolean(mistake);
  }

  tell(content, mistake = null) {
    this.mark(mistake);
    fill(this.note, content).inert = false;
  }

  /** Mark a mistake if it is in the question itself, and say whether it was. */
  claim(mistake) {
    const mine = isOfEnglish(mistake) || (!mistake.source && mistake.text === this.input.value);
    if (!mine) return false;
    this.stopReading();
    this.tell(refusalOf(mistake, this.input.form, this.page), mistake);
    return true;
  }

  stopReading() {
    clearTimeout(this.timer);
    this.turn = {};
  }

  readSoon() {
    this.stopReading();
    this.timer = setTimeout(() => this.read(), READ_MS);
  }

  /** `isQuiet` leaves any mistake to the answer, which is on its way. */
  async read({ isQuiet = false } = {}) {
    this.stopReading();
    const { turn } = this;
    const request = this.page.request();
    if (!request.question) return;
    if (this.isOffering) this.complete(request, turn);
    try {
      const { english } = await call("check", request);
      if (turn !== this.turn) return;
      const edit = button("Edit as a formula", () => this.page.onFormal(english), { class: "chip" });
      this.tell(english ? readingOf(english, edit) : this.wordHelp());
    } catch (mistake) {
      if (!(mistake instanceof Mistake)) throw mistake;
      if (turn !== this.turn) return;
      this.tell(this.wordHelp());
      // A question that is only unfinished is no mistake yet.
      const complain = () => this.offers.isOpen || UNFINISHED.test(mistake.message) || this.claim(mistake);
      if (!isQuiet) this.timer = setTimeout(complain, COMPLAIN_MS);
    }
  }

  async complete(request, turn) {
    // A mistake in the other fields is told with the answer.
    const { completions } = await call("complete", request).catch(() => ({ completions: null }));
    if (turn !== this.turn) return;
    this.completions = completions;
    if (this.isOffering && !this.offers.isChosen) this.offer();
  }

  offer() {
    const { input, completions, words } = this;
    this.offers.show(completions ? englishOffers(input, completions) : formalOffers(input, words));
  }

  stopOffering() {
    this.isOffering = false;
    this.offers.show([]);
  }

  accept(offer) {
    this.input.setRangeText(offer.insert, offer.start, offer.end, "end");
    this.input.dispatchEvent(new Event("input", { bubbles: true }));
    this.stopOffering();
    this.accepted = { ...offer, text: this.input.value };
  }

  /** What the word that was just completed means. */
  wordHelp() {
    const { text, label, about } = this.accepted ?? {};
    return about && text === this.input.value && h("p", {}, label, ` ${about}`);
  }

  /** True if the key was used. */
  key({ key, shiftKey, isComposing }) {
    if (isComposing || shiftKey) return false;
    if (key === "Escape") this.isOffering = false;
    if (this.offers.key(key)) return true;
    if (ENDS_OFFERS.includes(key)) this.stopOffering();
    if (key === "Enter") this.input.form.requestSubmit();
    return key === "Enter";
  }
}

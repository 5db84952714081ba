// The Audit page's suspicions: some to pick, and the reading of each that is in English.

import { Mistake, call } from "./api.js";
import { button, fill, h, lines, part } from "./dom.js";
import { announceChange } from "./form.js";
import { isOfEnglish, readingOf, refusalOf } from "./reading.js";

const PAUSE_MS = 500;
const MOST_READ = 12;

export class Suspicions {
  constructor(form, usual) {
    this.form = form;
    this.field = form.elements.check;
    this.readings = part(form, "readings");
    fill(part(form, "suspicions"), usual.map(({ says }) => button(says, () => this.add(says), { class: "chip" })));
    for (const field of [this.field, form.elements.game]) {
      field.addEventListener("input", () => {
        clearTimeout(this.timer);
        this.timer = setTimeout(() => this.read(), PAUSE_MS);
      });
    }
  }

  add(text) {
    this.field.value = [...new Set([...lines(this.field.value), text])].join("\n");
    announceChange(this.form);
    this.read();
  }

  async read() {
    const text = this.field.value;
    const readings = await Promise.all(lines(text).slice(0, MOST_READ).map((line) => this.readingOf(line)));
    if (text === this.field.value) fill(this.readings, readings.map((each) => each && h("div", {}, each)));
  }

  /** A formal line may read the log's columns, so only the audit can judge it. */
  async readingOf(question) {
    try {
      const { english } = await call("check", { question, game: this.form.elements.game.value || null });
      return english && readingOf(english);
    } catch (mistake) {
      if (!(mistake instanceof Mistake)) throw mistake;
      return isOfEnglish(mistake) && [h("p", {}, `“${question}”`), ...refusalOf(mistake, this.form)];
    }
  }
}

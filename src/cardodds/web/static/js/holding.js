// One line of a form that holds cards or a range: typed, or picked.

import { cardRow, cardsIn } from "./cards.js";
import { button, fill, h, noProofreading } from "./dom.js";
import { announceChange } from "./form.js";
import { pickCards, pickRange } from "./pickers.js";

export const hasRanges = (game) => game.poker && game.seats.cards === 2;

/**
 * `others()` gives the form's holdings, so that no card is offered twice.
 * `called` lists the server's names for it: see terms.js.
 */
export class Holding {
  constructor({ title, game, most, text = "", range = false, placeholder, called, others, onChange, extra }) {
    Object.assign(this, { title, game, most, others, onChange });
    this.input = noProofreading(h("input", { "aria-label": title, "data-called": called, placeholder, oninput: () => this.changed() }));
    this.input.value = text;
    this.faces = h("span.faces");
    this.element = h(
      "div.holding",
      {},
      h("span.title", {}, title),
      h("span.entry", {}, this.input, this.faces),
      most > 0 && button("Cards", () => this.pickCards(), { "aria-label": `${title}: pick cards` }),
      range && button("Range", () => this.pickRange(), { "aria-label": `${title}: pick a range` }),
      extra,
    );
    this.paint();
  }

  get text() {
    return this.input.value.trim();
  }

  get cards() {
    const cards = cardsIn(this.text, this.game);
    return cards.length <= this.most ? cards : [];
  }

  pickCards() {
    const taken = this.others().flatMap((other) => (other === this ? [] : other.cards));
    const { title, game, most, cards: chosen } = this;
    pickCards({ title, game, most, chosen, taken, onChange: (cards) => this.set(cards.join(" ")) });
  }

  pickRange() {
    const text = this.cards.length ? "" : this.text;
    pickRange({ title: this.title, game: this.game, text, onChange: (range) => this.set(range) });
  }

  set(text) {
    this.input.value = text;
    this.changed();
    announceChange(this.input);
  }

  changed() {
    this.input.ariaInvalid = null;
    this.paint();
    this.onChange?.();
  }

  paint() {
    fill(this.faces, this.cards.length > 0 && this.cards.length <= 5 && cardRow(this.cards));
  }
}

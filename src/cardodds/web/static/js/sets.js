// Tick the cards of a deck list into named sets. The Sets field is the record, and this edits it.

import { openDialog } from "./dialog.js";
import { button, fill, h, lines, noProofreading } from "./dom.js";
import { announceChange } from "./form.js";
import { mistakePanel } from "./mistakes.js";

const nameOf = (line) => line.split("=")[0].trim();
const copies = (cards) => cards.reduce((sum, card) => sum + card.copies, 0);
const spaced = (name) => name.replaceAll("_", " ").trim();

export class Sets {
  cards = [];
  members = {};

  constructor(element, field, onQuestion) {
    Object.assign(this, { field, onQuestion });
    this.list = h("div.sets");
    this.name = noProofreading(h("input", { placeholder: "land" }));
    this.name.addEventListener("keydown", (event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      this.add();
    });
    this.adder = h("div.row", { hidden: true }, h("label", {}, "New set", this.name), button("Tick its cards", () => this.add()));
    fill(element, this.list, this.adder);
  }

  /** With no game, there is no deck yet. */
  show(game) {
    this.cards = game?.named_cards ?? [];
    this.members = game?.sets ?? {};
    this.adder.hidden = !this.cards.length;
    const names = new Set(lines(this.field.value).map(nameOf));
    const known = [...names].filter((name) => this.has(name));
    fill(this.list, known.map((name) => this.row(name, Object.keys(game.zones))));
  }

  showMistake(mistake) {
    fill(this.list, mistakePanel(mistake, this.field.form));
  }

  has(name) {
    return Object.hasOwn(this.members, name);
  }

  row(name, zones) {
    const places = zones.length > 1 ? [...zones, zones.join(" + ")] : zones;
    const ask = (place) => button(`How many in ${place}?`, () => this.onQuestion(`count(${place}, ${name})`), { class: "chip" });
    return h(
      "div.row.heading",
      { role: "group", "aria-label": `The set ${name}` },
      h("span.names", {}, name, h("span.aside", {}, ` ${this.sizeText(this.members[name])}`)),
      button("Change", () => this.tick(name), { class: "chip" }),
      places.map(ask),
    );
  }

  sizeText(names) {
    return `${this.copiesOf(names)} of ${copies(this.cards)} cards`;
  }

  copiesOf(names) {
    return copies(this.cards.filter((card) => names.includes(card.name)));
  }

  /** The fields for decks of this one's size, with fewer and more of a set. */
  varied(name) {
    const [held, size] = [this.copiesOf(this.members[name]), copies(this.cards)];
    const step = Math.ceil(size / 10);
    return { deck: `${name}=${Math.max(0, held - step)}..${Math.min(size, held + step)}`, deck_size: size, sets: [] };
  }

  add() {
    const typed = this.name.value.trim() || this.name.placeholder;
    this.name.value = "";
    this.tick(typed.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "_"));
  }

  /** Resolves when the dialog closes, to whether the set has any cards. */
  tick(name) {
    const before = this.has(name) ? this.members[name] : [];
    const boxes = this.cards.map((card) => h("input", { type: "checkbox", value: card.name, checked: before.includes(card.name) }));
    const ticked = () => boxes.filter((box) => box.checked).map((box) => box.value);
    const size = h("p.aside", { "aria-live": "polite" }, this.sizeText(before));
    const save = () => {
      size.textContent = this.sizeText(ticked());
      this.write(name, ticked());
    };
    const label = (card, i) => h("label.tick", {}, boxes[i], `${card.copies} ${spaced(card.name)}`);
    const grid = h("div.ticks", { onchange: save }, this.cards.map(label));
    const dialog = openDialog(`Which cards are ${spaced(name)}?`, [grid, size], () => {
      boxes.forEach((box) => (box.checked = false));
      save();
    });
    return new Promise((resolve) => dialog.addEventListener("close", () => resolve(ticked().length > 0)));
  }

  /** A set keeps its line, as a later one may be built on it. */
  write(name, cards) {
    const all = lines(this.field.value);
    const found = all.findLastIndex((line) => nameOf(line) === name);
    all[found < 0 ? all.length : found] = cards.length ? `${name} = ${cards.join(", ")}` : "";
    this.field.value = all.filter(Boolean).join("\n");
    announceChange(this.field);
  }
}

// Write a question from a sentence of choices, for someone who knows none of the language.
// It is open only while the question is its own, so the two never disagree.

import { capital, fill, h, setChoices } from "./dom.js";
import { Holding, hasRanges } from "./holding.js";

const ONE_CARD = /^(10|[2-9TJQKA])[cdhs♣♦♥♠]?$/i;

export class Builder {
  constructor(element, opener, phrases, onQuestion) {
    Object.assign(this, { element, opener, phrases, onQuestion });
    opener.addEventListener("click", () => (element.hidden ? this.open() : this.close()));
    this.who = h("select", { "aria-label": "Who", onchange: () => this.chose(true) });
    this.what = h("select", { "aria-label": "What", onchange: () => this.chose(true) });
    this.detail = h("div");
  }

  open() {
    this.element.hidden = false;
    this.opener.ariaExpanded = true;
    this.who.focus();
    this.write();
  }

  close() {
    this.element.hidden = true;
    this.opener.ariaExpanded = false;
  }

  show(game) {
    this.game = game;
    const groups = this.phrases.what.filter((group) => group.games?.includes(game.name) ?? true);
    const phrasesOf = (of) => Object.assign({}, ...groups.filter((g) => g.of === of).map((g) => g.phrases));
    const seats = this.phrases.who.slice(0, game.seats.most > 1 ? undefined : game.seats.most);
    const plain = (says, phrases) => ({ says, asks: "{what}", phrases });
    const piles = [...new Set(groups.map((group) => group.of).filter(Boolean))].map((of) => plain(of, phrasesOf(of)));
    const zones = Object.keys(game.zones).map((zone) => plain(`the ${zone}`, { "hold these cards…": `${zone} has {cards}` }));
    this.subjects = [...seats.map((who) => ({ ...who, phrases: phrasesOf() })), ...(piles.length ? piles : zones)];
    setChoices(this.who, this.subjects.map(({ says }) => [says, says]));
    this.known = this.knownHoldings(game);
    fill(
      this.element,
      h("p.sentence", {}, "What is the chance that ", this.who, " will ", this.what),
      this.detail,
      h("h2", {}, "What is already known, if anything"),
      h("div.known", {}, this.known.map((holding) => holding.element)),
    );
    this.chose(false);
  }

  knownHoldings(game) {
    const seats = game.seats.names.map((zone, i) => [zone, ["My hand", "Opponent"][i], game.seats.cards, hasRanges(game)]);
    const zones = Object.entries(game.zones).map(([zone, size]) => [zone, capital(zone), size, false]);
    return [...seats, ...zones].map(([zone, title, most, range]) => Object.assign(this.holding(title, most, range), { zone }));
  }

  holding(title, most, range, others = () => this.known) {
    const { game } = this;
    const onChange = () => this.write();
    return new Holding({ title, game, most: game.ranks.length ? most : 0, range, others, onChange, placeholder: "any" });
  }

  get subject() {
    return this.subjects.find(({ says }) => says === this.who.value);
  }

  chose(byUser) {
    setChoices(this.what, Object.keys(this.subject.phrases).map((says) => [says, says]));
    const needs = /\{(cards|range)\}/.exec(this.subject.phrases[this.what.value])?.[1];
    const fresh = needs !== this.needs || !byUser;
    this.needs = needs;
    if (fresh) {
      const most = this.subject.seat ? this.game.seats.cards : Infinity;
      this.picked = needs && this.holding(`Which ${needs}`, needs === "cards" ? most : 0, needs === "range", () => []);
      fill(this.detail, this.picked?.element);
    }
    if (!this.element.hidden) this.write();
  }

  write() {
    const { seat, asks, phrases } = this.subject;
    if (this.picked && !this.picked.text) return this.onQuestion("");
    const named = { hero: this.game.seats.names[0], villain: this.game.seats.names[1] }[seat] ?? seat;
    const phrase = phrases[this.what.value].replaceAll("{h}", named);
    const what = phrase.replace("{cards}", () => pattern(this.picked.text)).replace("{range}", () => this.picked.text);
    const given = this.known.filter((holding) => holding.text).map(condition).join(" and ");
    return this.onQuestion(asks.replace("{what}", () => what) + (given && ` given ${given}`));
  }
}

function condition({ zone, text, cards, most }) {
  if (cards.length) return `${zone} ${cards.length === most ? "is" : "has"} ${cards.join(most > 3 ? " " : "")}`;
  const isRange = most === 2 && /^[^\s,]{2}/.test(text);
  return `${zone} ${isRange ? "is" : "has"} ${pattern(text)}`;
}

/** Commas between single cards mean all of them, and between whole hands any one. */
function pattern(text) {
  const items = text.split(",").map((item) => item.trim()).filter(Boolean);
  const isTogether = items.length === 1 || items.every((item) => ONE_CARD.test(item));
  return isTogether ? items.join(" ") : `[${text}]`;
}

// Cards as text and as pictures. The server is the judge of what text means.

import { h } from "./dom.js";

const SYMBOLS = { c: "♣", d: "♦", h: "♥", s: "♠" };
const LETTERS = Object.fromEntries(Object.entries(SYMBOLS).map(([letter, sign]) => [sign, letter]));
const RANK_NAMES = { T: "ten", J: "jack", Q: "queen", K: "king", A: "ace" };

/** The cards that the text names, or none if it is anything else, such as a range. */
export function cardsIn(text, game) {
  const plain = text.replace(/10/g, "T").replace(/[♣♦♥♠]/g, (sign) => LETTERS[sign]);
  const pairs = plain.replace(/[\s,/[\]]/g, "").match(/..?/g) ?? [];
  const cards = pairs.map((pair) => pair[0].toUpperCase() + pair.slice(1).toLowerCase());
  const known = ([rank, suit]) => game.ranks.includes(rank) && game.suits.some((s) => s[0] === suit);
  return cards.every(known) ? cards : [];
}

export function cardName(rank, suit) {
  return `${RANK_NAMES[rank] ?? rank} of ${suit}`;
}

export function cardFace(card) {
  const [rank, suit] = [card.slice(0, -1), card.at(-1)];
  const sign = SYMBOLS[suit] ?? suit;
  return h("span.card", { "data-suit": suit }, h("b", {}, rank === "T" ? "10" : rank), h("i", {}, sign));
}

export function cardRow(cards) {
  return h("span.cards", { role: "img", "aria-label": cards.join(" ") }, cards.map(cardFace));
}

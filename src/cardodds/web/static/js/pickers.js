// Dialogs for picking cards from a deck and a range from the grid. Each change applies at once.

import { cardFace, cardName, cardRow } from "./cards.js";
import { openDialog } from "./dialog.js";
import { button, fill, h, span } from "./dom.js";
import { combinations, fetchSquares, handAt, writeRange } from "./ranges.js";

const PRESETS = {
  Premium: (hand) => ["AA", "KK", "QQ", "AKs", "AKo"].includes(hand),
  Pairs: (hand) => hand.length === 2,
  Broadway: (hand) => /^[TJQKA]{2}/.test(hand),
  "Suited aces": (hand) => /^A.s/.test(hand),
  All: () => true,
};

function openGrid(title, grid, below, clear) {
  const dialog = openDialog(title, [grid, below].flat(), clear);
  moveByArrows(grid);
  return dialog;
}

/** A grid is one stop for Tab, and the arrows move as it is laid out: a phone turns the deck. */
function moveByArrows(grid) {
  const cells = [...grid.children];
  const focus = (cell) => {
    cells.forEach((each) => (each.tabIndex = each === cell ? 0 : -1));
    cell.focus();
  };
  focus(cells[0]);
  grid.addEventListener("keydown", (event) => {
    const step = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
    if (!step) return;
    event.preventDefault();
    const from = event.target.getBoundingClientRect();
    const next = cells.find((cell) => {
      const box = cell.getBoundingClientRect();
      const [across, down] = [(box.x - from.x) / from.width, (box.y - from.y) / from.height];
      return Math.round(across) === step[0] && Math.round(down) === step[1];
    });
    if (next) focus(next);
  });
}

/** `taken` are the cards in other places. With a card too many, the first picked goes back. */
export function pickCards({ title, game, most, chosen, taken, onChange }) {
  let picked = [...chosen];
  const copies = (cards, card) => cards.filter((each) => each === card).length;
  const free = (card) => game.copies - copies(taken, card) - copies(picked, card);
  const cells = [...game.suits].reverse().flatMap((suit) =>
    [...game.ranks].reverse().map((rank) => {
      const card = rank + suit[0];
      return button(cardFace(card), () => toggle(card), { "aria-label": cardName(rank, suit), value: card });
    }),
  );
  const grid = h("div.deck", { style: `--ranks:${game.ranks.length};--suits:${game.suits.length}` }, cells);
  const below = h("div.row.picked", { "aria-live": "polite" });
  const dialog = openGrid(title, grid, below, () => change([]));

  function toggle(card) {
    const held = copies(picked, card);
    if (free(card) <= 0 || (held && picked.length >= most)) {
      if (held) change(picked.filter((each) => each !== card));
      return;
    }
    const fills = picked.length === most - 1;
    change([...picked, card].slice(-most));
    if (fills && chosen.length < most) dialog.close();
  }
  function change(cards) {
    picked = cards;
    paint();
    onChange(picked);
  }
  function paint() {
    for (const cell of cells) {
      cell.ariaPressed = picked.includes(cell.value);
      cell.ariaDisabled = free(cell.value) <= 0 && !picked.includes(cell.value);
    }
    const count = Number.isFinite(most) ? `${picked.length} of ${most}` : `${picked.length} picked`;
    fill(below, cardRow(picked), h("span.aside", {}, count));
  }
  paint();
}

export async function pickRange({ title, game, text, onChange }) {
  const ranks = [...game.ranks].reverse();
  const places = span(0, ranks.length - 1);
  const every = places.flatMap((row) => places.map((column) => handAt(ranks, row, column)));
  let { hands, rest, mistake } = await fetchSquares(text, game);
  const cells = every.map((hand) => h("button", { type: "button", value: hand, "data-kind": hand[2] ?? "pair" }, hand));
  const grid = h("div.range", { style: `--ranks:${ranks.length}` }, cells);
  const summary = h("p.aside.picked", { "aria-live": "polite" });
  const presets = Object.entries(PRESETS).map(([name, test]) =>
    button(name, () => set(every.filter(test), true), { class: "chip" }),
  );
  openGrid(title, grid, [h("div.row", {}, presets), summary], () => {
    rest = [];
    mistake = null;
    set(every, false);
  });

  const written = () => [writeRange(hands, ranks), ...rest].filter(Boolean).join(", ");
  function set(some, on) {
    some.forEach((hand) => (on ? hands.add(hand) : hands.delete(hand)));
    paint();
    onChange(written());
  }
  function paint() {
    cells.forEach((cell) => (cell.ariaPressed = hands.has(cell.value)));
    const [size, all] = [combinations(hands), combinations(every)];
    const count = `${size.toLocaleString("en")} of ${all.toLocaleString("en")} hands (${((100 * size) / all).toFixed(1)}%)`;
    const range = written() || "Click or drag. Suited hands are above the pairs.";
    const problem = mistake ? [h("br"), `The text is not on the grid: ${mistake}.`] : [];
    fill(summary, h("b", {}, count), h("br"), range, problem);
  }
  paintByDragging(grid, (hand) => hands.has(hand), (hand, on) => set([hand], on));
  paint();
}

function paintByDragging(grid, isOn, set) {
  let painting = null;
  grid.addEventListener("pointerdown", ({ target }) => {
    if (target.value) set(target.value, (painting = !isOn(target.value)));
  });
  grid.addEventListener("pointermove", (event) => {
    if (!event.buttons) painting = null;
    const cell = document.elementFromPoint(event.clientX, event.clientY);
    if (painting !== null && cell?.parentElement === grid && isOn(cell.value) !== painting) set(cell.value, painting);
  });
  // A click with no pointer is from the keyboard.
  grid.addEventListener("click", ({ target, detail }) => {
    if (!detail && target.value) set(target.value, !isOn(target.value));
  });
}

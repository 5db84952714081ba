// The grid of starting hands, to paint on. A square is filled as high as its weight, and is coloured
// by its equity once there is an opponent.

import { fill, h } from "./dom.js";
import { percent, wholePercent } from "./study-figures.js";

const STEPS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };
const HELP = "Click or drag to paint. Suited hands are above the pairs.";
const MIDDLE_HUE = 48;
const HUE_SPREAD = { losing: 44, winning: 96 };

function squareAt(ranks, row, column) {
  if (row === column) return ranks[row] + ranks[row];
  return row < column ? `${ranks[row]}${ranks[column]}s` : `${ranks[column]}${ranks[row]}o`;
}

/** From red, through yellow at an even chance, to green. */
function equityColour(equity) {
  const lead = 2 * equity - 1;
  const hue = MIDDLE_HUE + lead * (lead < 0 ? HUE_SPREAD.losing : HUE_SPREAD.winning);
  return `hsl(${hue} 65% var(--square-light))`;
}

export class RangeGrid {
  /** `brush()` is a weight in percent. `onStroke` gets the new weight of each square painted. */
  constructor(game, { brush, onStroke }) {
    Object.assign(this, { brush, onStroke });
    const ranks = [...game.ranks].reverse();
    const square = (name) => h("button", { type: "button", value: name, "aria-label": name, tabindex: -1 }, h("b", {}, name), h("span"));
    this.rows = ranks.map((_, row) => ranks.map((_, column) => square(squareAt(ranks, row, column))));
    this.cells = this.rows.flat();
    this.cells[0].tabIndex = 0;
    this.element = h("div.study-grid", { style: `--ranks:${ranks.length}`, role: "group", "aria-label": "Starting hands" }, this.cells);
    this.detail = h("p.aside.study-detail", {}, HELP);
    this.listen();
    this.show(null);
  }

  listen() {
    const grid = this.element;
    const under = ({ clientX, clientY }) => this.cells.find((cell) => cell === document.elementFromPoint(clientX, clientY));
    grid.addEventListener("pointerdown", (event) => {
      const cell = under(event);
      if (!cell || event.button) return;
      grid.setPointerCapture(event.pointerId);
      this.begin(cell);
    });
    grid.addEventListener("pointermove", (event) => {
      const cell = under(event);
      if (cell && this.stroke) this.dab(cell);
      this.describe(cell);
    });
    grid.addEventListener("lostpointercapture", () => this.finish());
    grid.addEventListener("pointerleave", () => this.describe(null));
    grid.addEventListener("focusin", ({ target }) => this.describe(target));
    grid.addEventListener("keydown", (event) => this.move(event));
    // A click with no pointer is from the keyboard.
    grid.addEventListener("click", ({ target, detail }) => {
      if (detail || !target.value) return;
      this.begin(target);
      this.finish();
    });
  }

  /** A stroke that starts on a square at the brush's weight rubs out. */
  begin(cell) {
    const isPainted = Math.round(100 * cell.dataset.share) === this.brush();
    this.stroke = { weight: isPainted ? 0 : this.brush(), squares: {} };
    this.dab(cell);
  }

  dab(cell) {
    this.stroke.squares[cell.value] = this.stroke.weight;
    this.draw(cell, { share: this.stroke.weight / 100 });
  }

  finish() {
    if (this.stroke) this.onStroke(this.stroke.squares);
    this.stroke = null;
  }

  move(event) {
    if (!STEPS[event.key]) return;
    event.preventDefault();
    const [down, across] = STEPS[event.key];
    const row = this.rows.findIndex((cells) => cells.includes(event.target));
    const next = this.rows[row + down]?.[this.rows[row].indexOf(event.target) + across];
    if (!next) return;
    this.cells.forEach((cell) => (cell.tabIndex = cell === next ? 0 : -1));
    next.focus();
  }

  show(data) {
    this.combos = data?.ranges[0].combos ?? [];
    const squares = new Map(data?.squares.map((square) => [square.name, square]));
    const isBeingPainted = (cell) => this.stroke && cell.value in this.stroke.squares;
    for (const cell of this.cells) if (!isBeingPainted(cell)) this.draw(cell, squares.get(cell.value) ?? { share: 0 });
    this.highlight([]);
  }

  draw(cell, { share, equity }) {
    cell.dataset.share = share;
    cell.ariaPressed = share > 0;
    cell.style.setProperty("--share", `${100 * share}%`);
    cell.style.setProperty("--paint", equity == null ? null : equityColour(equity));
    cell.lastChild.textContent = equity == null ? "" : wholePercent(equity);
  }

  /** Fade the squares that hold no hand of these kinds. With no kinds, none fades. */
  highlight(kinds) {
    const isWanted = ({ made, draws }) => [made, ...draws].some((kind) => kinds.includes(kind));
    const lit = new Set(this.combos.filter(isWanted).map((combo) => combo.square));
    for (const cell of this.cells) cell.classList.toggle("faded", kinds.length > 0 && !lit.has(cell.value));
  }

  /** A square's hands, one by one. */
  describe(cell) {
    const line = ({ hand, weight, equity }) => {
      const figures = [weight !== 1 && `×${weight}`, equity != null && percent(equity)];
      return h("span", {}, h("b", {}, hand), ` ${figures.filter(Boolean).join(" ")}`);
    };
    const hands = this.combos.filter((combo) => combo.square === cell?.value);
    fill(this.detail, hands.length ? hands.map(line) : HELP);
  }
}

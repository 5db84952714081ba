// The page for equity, outs and discards.

import { remember } from "./address.js";
import { cardRow, cardsIn } from "./cards.js";
import { button, fill, gameChoices, h, part, setChoices, span } from "./dom.js";
import { announceChange, readFields } from "./form.js";
import { Holding, hasRanges } from "./holding.js";
import { Outcome } from "./outcome.js";
import { actions, figures, headline, notes, reading } from "./result.js";

const MOST_SEATS = 10;
const PICTURES = { equity: shares, outs: outCards, draw: () => null };

export class EquityPage {
  constructor(root, { games }) {
    this.root = root;
    this.games = games.filter((game) => game.poker);
    this.form = root.querySelector("form");
    this.fields = this.form.elements;
    this.outcome = new Outcome(root.querySelector(".outcome"), this.form, () => this.request(this.task));
    this.buttons = [...this.form.querySelectorAll("button[value]")];
    setChoices(this.fields.game, gameChoices(this.games));
    this.fields.game.addEventListener("change", () => {
      this.task = null;
      this.lay({ game: this.fields.game.value, hand: ["", ""] });
      this.outcome.clear();
    });
    for (const name of ["input", "change", "focusin"]) this.form.addEventListener(name, () => this.showDefault());
    this.form.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || event.isComposing || !event.target.matches("input")) return;
      event.preventDefault();
      this.form.requestSubmit(this.form.querySelector("button.primary"));
    });
    part(root, "add").addEventListener("click", () => this.reseat((hands) => [...hands, ""]));
    this.form.addEventListener("submit", (event) => {
      event.preventDefault();
      const task = event.submitter.value;
      remember("equity", { ...this.state(), do: task });
      this.run(task);
    });
  }

  show(address) {
    const hand = address.getAll("hand");
    this.task = null;
    this.lay({ ...Object.fromEntries(address), hand: hand.length ? hand : ["", ""] });
    if (hand.length) this.run(Object.keys(PICTURES).find((task) => task === address.get("do")) ?? "equity");
    else this.outcome.clear();
  }

  /** What Enter does: the same as last time, unless the form is plainly for a discard. */
  defaultTask() {
    const discard = part(this.root, "discard");
    if (discard.contains(document.activeElement)) return "draw";
    if (this.task) return this.task;
    const isAlone = !this.fields.random.value && this.seats.slice(1).every((seat) => !seat.text);
    return !discard.hidden && isAlone ? "draw" : "equity";
  }

  showDefault() {
    const task = this.defaultTask();
    for (const each of this.buttons) each.classList.toggle("primary", each.value === task);
  }

  state() {
    const hand = this.seats.map((seat) => seat.text || "random");
    return { ...readFields(this.fields), hand, board: this.board.text, dead: this.dead.text };
  }

  lay({ game: name, hand, board = "", dead = "", random = "", decks = "", sample, target = "", pay = "" }) {
    const named = (wanted) => this.games.find((game) => game.name === wanted);
    const game = (this.game = named(name) ?? named("holdem"));
    const others = () => [...this.seats, this.board, this.dead];
    const holding = (options) => new Holding({ game, others, ...options });
    const remove = (i) =>
      button("×", () => this.reseat((hands) => hands.filter((_, j) => j !== i)), {
        "aria-label": `Remove seat ${i + 1}`,
        class: "remove",
        disabled: hand.length === 1,
      });
    const seat = { most: game.seats.cards, range: hasRanges(game), placeholder: "random" };
    this.seats = hand.map((text, i) =>
      holding({ ...seat, title: `Seat ${i + 1}`, called: seatNames(i), text: text === "random" ? "" : text, extra: remove(i) }),
    );
    this.board = holding({ title: "Board", called: "--board, the board", most: game.board, text: board, placeholder: "not dealt yet" });
    this.dead = holding({ title: "Dead cards", called: "--dead", most: Infinity, text: dead, placeholder: "none" });
    fill(part(this.root, "seats"), this.seats.map(({ element }) => element));
    fill(part(this.root, "table"), (game.board > 0 || board) && this.board.element, this.dead.element);

    const room = Math.max(0, Math.min(MOST_SEATS, game.seats.most) - hand.length);
    setChoices(this.fields.random, [["", "None"], ...span(1, room).map((n) => [n, `${n} more`])], random);
    this.fields.game.value = game.name;
    this.fields.sample.checked = Boolean(sample);
    this.fields.decks.value = decks;
    this.fields.target.value = target;
    this.fields.pay.value = pay;
    part(this.root, "add").disabled = !room;
    this.form.querySelector("button[value=outs]").hidden = !game.board;
    this.form.querySelector("button[value=draw]").hidden = game.name !== "draw";
    part(this.root, "discard").hidden = game.name !== "draw";
    this.showDefault();
  }

  reseat(change) {
    const state = this.state();
    this.lay({ ...state, hand: change(state.hand) });
    announceChange(this.form);
    this.seats.at(-1).input.focus();
  }

  request(task) {
    const { game, hand: hands, board, dead, random = 0, decks, sample, target, pay } = this.state();
    const shared = { game, decks, dead: dead || null };
    const [hand, ...others] = this.seats.map((seat) => seat.text);
    if (task === "draw") return { ...shared, hand, target, pay };
    if (task === "outs") return { ...shared, hand, board, against: others.filter((text) => text && text !== "random") };
    const players = Math.max(2, hands.length + Number(random));
    return { ...shared, hands, board: board || null, players, sample: Number(sample) || null };
  }

  run(task) {
    this.task = task;
    this.showDefault();
    const { game } = this;
    const draw = (view) => {
      const parts = [headline(view), PICTURES[task](view.data, game), notes(view), figures(view), reading(view), actions(task, view)];
      return h("article.panel.result", { "aria-label": "Result" }, parts);
    };
    this.outcome.run(task, this.request(task), { draw });
  }
}

/** What the server's messages call a seat: by its number for equity, and by its part for outs. */
function seatNames(index) {
  return `hand ${index + 1}, ${index === 0 ? "the hand" : "--against"}`;
}

/** A bar for each seat, with random seats, which are all alike, as one. */
function shares({ rows, exact }, game) {
  const randoms = rows.filter((row) => row.hand === "random");
  const bar = (row) => {
    const cards = cardsIn(row.hand, game);
    const name = row.hand === "random" && randoms.length > 1 ? `each of ${randoms.length} random hands` : row.hand;
    const percent = `${(100 * row.equity).toFixed(2)}%`;
    return h(
      "div.share",
      {},
      cards.length === game.seats.cards ? cardRow(cards) : h("span.hand", { title: name }, name),
      h("strong", {}, exact ? percent : `about ${percent}`),
      h("div.track", {}, h("div", { style: `width:${percent}` })),
    );
  };
  return h("div.shares", { role: "status" }, rows.filter((row) => row.hand !== "random" || row === randoms[0]).map(bar));
}

function outCards({ outs }) {
  return outs.length > 0 && h("div.outs", {}, cardRow(outs));
}

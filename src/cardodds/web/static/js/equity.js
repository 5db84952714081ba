// The page for equity, outs and discards.

import { remember } from "./address.js";
import { cardRow, cardsIn } from "./cards.js";
import { button, fill, gameChoices, h, part, setChoices, span } from "./dom.js";
import { Holding, hasRanges } from "./holding.js";
import { Outcome } from "./outcome.js";
import { actions, figures, headline, notes, reading } from "./result.js";

const MOST_SEATS = 10;

export class EquityPage {
  constructor(root, { games }) {
    this.root = root;
    this.games = games.filter((game) => game.poker);
    this.form = root.querySelector("form");
    this.fields = this.form.elements;
    this.outcome = new Outcome(root.querySelector(".outcome"));
    setChoices(this.fields.game, gameChoices(this.games));
    this.fields.game.addEventListener("change", () => {
      this.lay({ game: this.fields.game.value, hand: ["", ""] });
      this.outcome.clear();
    });
    this.fields.random.addEventListener("change", () => this.outcome.outdate());
    part(root, "add").addEventListener("click", () => this.reseat((hands) => [...hands, ""]));
    this.form.addEventListener("submit", (event) => {
      event.preventDefault();
      const task = event.submitter?.value ?? "equity";
      remember("equity", { ...this.state(), do: task });
      this.run(task);
    });
  }

  show(address) {
    const hand = address.getAll("hand");
    this.lay({ ...Object.fromEntries(address), hand: hand.length ? hand : ["", ""] });
    if (hand.length) this.run(["outs", "draw"].find((task) => task === address.get("do")) ?? "equity");
    else this.outcome.clear();
  }

  state() {
    const { game, random, sample } = this.fields;
    const hand = this.seats.map((seat) => seat.text || "random");
    const [board, dead] = [this.board.text, this.dead.text];
    return { game: game.value, hand, board, dead, random: random.value, sample: sample.checked ? sample.value : "" };
  }

  lay({ game: name, hand, board = "", dead = "", random = "", sample }) {
    const named = (wanted) => this.games.find((game) => game.name === wanted);
    const game = (this.game = named(name) ?? named("holdem"));
    const others = () => [...this.seats, this.board, this.dead];
    const holding = (options) => new Holding({ game, others, onChange: () => this.outcome.outdate(), ...options });
    const remove = (i) =>
      button("×", () => this.reseat((hands) => hands.filter((_, j) => j !== i)), {
        "aria-label": `Remove seat ${i + 1}`,
        class: "remove",
        disabled: hand.length === 1,
      });
    const seat = { most: game.seats.cards, range: hasRanges(game), placeholder: "random" };
    this.seats = hand.map((text, i) =>
      holding({ ...seat, title: `Seat ${i + 1}`, text: text === "random" ? "" : text, extra: remove(i) }),
    );
    this.board = holding({ title: "Board", most: game.board, text: board, placeholder: "not dealt yet" });
    this.dead = holding({ title: "Dead cards", most: Infinity, text: dead, placeholder: "none" });
    fill(part(this.root, "seats"), this.seats.map(({ element }) => element));
    fill(part(this.root, "table"), (game.board > 0 || board) && this.board.element, this.dead.element);

    const room = Math.max(0, Math.min(MOST_SEATS, game.seats.most) - hand.length);
    setChoices(this.fields.random, [["", "None"], ...span(1, room).map((n) => [n, `${n} more`])], random);
    this.fields.game.value = game.name;
    this.fields.sample.checked = Boolean(sample);
    part(this.root, "add").disabled = !room;
    this.form.querySelector("button[value=outs]").hidden = !game.board;
    this.form.querySelector("button[value=draw]").hidden = game.name !== "draw";
  }

  reseat(change) {
    const state = this.state();
    this.lay({ ...state, hand: change(state.hand) });
    this.outcome.outdate();
    this.seats.at(-1).input.focus();
  }

  request(task) {
    const { game, hand: hands, board, dead, random, sample } = this.state();
    const shared = { game, dead: dead || null };
    const [hand, ...others] = this.seats.map((seat) => seat.text);
    if (task === "draw") return { ...shared, hand };
    if (task === "outs") return { ...shared, hand, board, against: others.filter((text) => text && text !== "random") };
    const players = Math.max(2, hands.length + Number(random));
    return { ...shared, hands, board: board || null, players, sample: Number(sample) || null };
  }

  run(task) {
    const holdings = [...this.seats, this.board, this.dead];
    holdings.forEach(({ input }) => (input.ariaInvalid = null));
    const picture = { equity: (data) => shares(data, this.game), outs: outCards, draw: () => null }[task];
    const draw = (view) =>
      h("article.panel.result", { "aria-label": "Result" }, headline(view), picture(view.data), notes(view), figures(view), reading(view), actions(task, view));
    const onMistake = ({ source, text }) => {
      const bySource = { "the hand": this.seats[0], "the board": this.board }[source];
      const wrong = bySource ?? holdings.findLast((holding) => text && holding.text === text);
      if (wrong) wrong.input.ariaInvalid = true;
    };
    this.outcome.run(task, this.request(task), { draw, onMistake });
  }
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

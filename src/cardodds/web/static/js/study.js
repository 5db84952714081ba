// The page for studying a range. It answers again at each change, so it has no button to submit.

import { addressOf } from "./address.js";
import { Mistake, call, stream } from "./api.js";
import { button, capital, download, fill, gameChoices, h, noProofreading, setChoices } from "./dom.js";
import { Holding, hasRanges } from "./holding.js";
import { mistakePanel } from "./mistakes.js";
import { RangeGrid } from "./study-grid.js";
import { curves, kindList, nextCards, percent, summary, weighed } from "./study-figures.js";

const TYPING_MS = 200;
// Nobody waits for a page that should follow their hand, so a longer count becomes an estimate.
const MAX_SECONDS = 5;
const EXAMPLE = {
  range: "22+, A2s+, K9s+, Q9s+, J9s+, T9s-65s, ATo+, KJo+",
  against: "22-JJ, A2s-AQs, K9s+, Q9s+, JTs-54s, ATo-AQo, KJo+, QJo",
  board: "Kh 7d 2d",
};

const rangeField = (name, called, placeholder) =>
  noProofreading(h("textarea", { name, rows: 2, placeholder, "data-called": called }));

export class StudyPage {
  constructor(root, { games }) {
    this.games = games.filter((game) => hasRanges(game) && game.board);
    this.cards = h("div");
    this.brush = h("input", { type: "range", min: 5, max: 100, step: 5, value: 100 });
    this.gridFrame = h("div");
    this.status = h("div.study-status", { role: "status" });
    this.figures = h("div.column.study-figures");
    this.strokes = Promise.resolve();
    this.form = this.buildForm();
    this.fields = this.form.elements;
    setChoices(this.fields.game, gameChoices(this.games));
    fill(root, this.form, h("div.column", {}, this.status, this.figures));
  }

  buildForm() {
    const weight = h("output", {}, "100%");
    this.brush.addEventListener("input", () => (weight.value = `${this.brush.value}%`));
    const game = h("select", { name: "game", "aria-label": "Game", onchange: () => this.lay(this.state()) });
    const keep = noProofreading(h("input", { name: "keep", placeholder: "such as flush_draw(hero + board)" }));
    const oninput = ({ target }) => target.name && this.changed();
    return h(
      "form.panel",
      { novalidate: true, oninput, onsubmit: (event) => event.preventDefault() },
      h("div.row.heading", {}, h("h1", {}, "Study a range"), h("span.push", {}, game)),
      h("label", {}, "Range, pasted or painted", rangeField("range", "the range", "such as TT+, AQs+, KQs:0.5")),
      this.gridFrame,
      h(
        "div.row.heading",
        {},
        h("label.tick.brush", {}, "Paint at", this.brush, weight),
        button("Clear", () => this.setRange(""), { class: "push" }),
        button("Swap ranges", () => this.swap()),
      ),
      this.cards,
      h("label", {}, "Against", rangeField("against", "--against", "a hand, a range or random")),
      h(
        "details",
        {},
        h("summary", {}, "More options"),
        h(
          "div.fields",
          {},
          h("label.wide", {}, "A third range", rangeField("third", "--against", "none")),
          h("label.wide", {}, "Keep the hands that pass", keep),
        ),
      ),
    );
  }

  show(address) {
    this.lay({ ...Object.fromEntries(address), kind: address.getAll("kind") });
  }

  state() {
    const texts = ["game", "range", "against", "third", "keep"].map((name) => [name, this.fields[name].value.trim()]);
    return { ...Object.fromEntries(texts), board: this.board.text, dead: this.dead.text, kind: [...this.kinds] };
  }

  lay({ game: name, board = "", dead = "", kind, ...texts }) {
    const named = (wanted) => this.games.find((game) => game.name === wanted);
    const game = (this.game = named(name) ?? named("holdem"));
    this.fields.game.value = game.name;
    for (const field of ["range", "against", "third", "keep"]) this.fields[field].value = texts[field] ?? "";
    if (texts.third || texts.keep) this.form.querySelector("details").open = true;
    const shared = { game, others: () => [this.board, this.dead], onChange: () => this.changed() };
    this.board = new Holding({ ...shared, title: "Board", called: "--board", most: game.board, text: board, placeholder: "not dealt yet" });
    this.dead = new Holding({ ...shared, title: "Dead cards", called: "--dead", most: Infinity, text: dead, placeholder: "none" });
    fill(this.cards, this.board.element, this.dead.element);
    this.grid = new RangeGrid(game, { brush: () => Number(this.brush.value), onStroke: (squares) => this.paint(squares) });
    fill(this.gridFrame, this.grid.element, this.grid.detail);
    this.kinds = new Set(kind);
    this.run();
  }

  /** Strokes wait their turn, since each changes the text that the last one left. */
  paint(squares) {
    this.stop();
    this.strokes = this.strokes.then(async () => {
      try {
        const { range } = await call("paint", { game: this.game.name, range: this.fields.range.value, squares });
        this.setRange(range);
      } catch (error) {
        this.refuse(error);
      }
    });
  }

  setRange(text) {
    this.fields.range.value = text;
    this.run();
  }

  swap() {
    const { range, against } = this.state();
    this.fields.against.value = range;
    this.setRange(against);
  }

  toggleKind(name) {
    if (!this.kinds.delete(name)) this.kinds.add(name);
    this.run();
  }

  keepOnly(text) {
    // The whole range is one step back in the browser's history.
    history.pushState(null, "", location.hash);
    this.kinds.clear();
    this.fields.keep.value = "";
    this.setRange(text);
  }

  changed() {
    this.stop();
    this.timer = setTimeout(() => this.run(), TYPING_MS);
  }

  stop() {
    clearTimeout(this.timer);
    this.job?.abort();
    this.figures.ariaBusy = true;
  }

  async run() {
    this.stop();
    if (!this.board.text) this.kinds.clear();
    const state = this.state();
    if (this.form.offsetParent) history.replaceState(null, "", addressOf("range", state));
    if (!state.range) return this.welcome();
    const { signal } = (this.job = new AbortController());
    try {
      for await (const event of stream("range", requestOf(state), signal, 600)) {
        if (signal.aborted) return;
        if (event.view) this.draw(event.view);
        else if (event.progress) fill(this.status, h("p.aside", {}, `${capital(event.progress.label)}…`));
      }
    } catch (error) {
      if (!signal.aborted) this.refuse(error);
    }
  }

  /** No figure stays on show that does not answer the form as it now is. */
  clear(message) {
    this.grid.show(null);
    fill(this.status, message);
    fill(this.figures).ariaBusy = false;
  }

  welcome() {
    const example = h("a", { href: addressOf("range", EXAMPLE) }, "The button against the big blind, on a king-high flop");
    const about = "Paste a range from a solver, or drag over the grid. Then pick a board, and an opponent.";
    this.clear(h("div.welcome", {}, h("p.aside", {}, about), h("h2", {}, "Examples"), h("ul.gallery", {}, h("li", {}, example))));
  }

  refuse(error) {
    if (!(error instanceof Mistake)) throw error;
    this.clear(mistakePanel(error, this.form));
  }

  draw({ data, csv }) {
    const focused = this.figures.contains(document.activeElement) && document.activeElement.value;
    const onPoint = (name) => this.grid.highlight(name ? [name] : [...this.kinds]);
    const kinds = kindList(data, { chosen: this.kinds, onToggle: (name) => this.toggleKind(name), onPoint });
    const actions = h("div.row.actions", {}, button("Download CSV", () => download("range.csv", csv, "text/csv")));
    const notes = data.notes.map((note) => h("p.note", {}, note));
    this.grid.show(data);
    onPoint(null);
    fill(this.status);
    fill(this.figures, h("article.panel.result", { "aria-label": "Result" }, summary(data), notes, kinds, this.kept(data), curves(data), nextCards(data, this.game), actions));
    this.figures.ariaBusy = false;
    [...this.figures.querySelectorAll("button")].find((each) => focused && each.value === focused)?.focus();
  }

  kept({ kept }) {
    if (!kept) return null;
    if (!kept.hands) return h("p.note", {}, "No hand is kept.");
    const text = h("textarea", { rows: 2, readonly: true, "aria-label": "The kept hands" }, kept.text);
    const copy = button("Copy", async () => {
      text.select();
      const copied = await navigator.clipboard?.writeText(kept.text).then(() => true, () => false);
      copy.textContent = copied ? "Copied" : "Press Ctrl+C";
    });
    const equity = kept.equity == null ? "" : `, with equity ${percent(kept.equity)}`;
    return h(
      "section.kept",
      {},
      h("p", {}, h("b", {}, weighed(kept)), `: ${percent(kept.share)} of the range${equity}`),
      text,
      h("div.row", {}, copy, button("Keep only these", () => this.keepOnly(kept.text))),
    );
  }
}

function requestOf({ game, range, against, third, board, dead, keep, kind }) {
  const optional = { board: board || null, dead: dead || null, keep: keep || null };
  return { game, range, against: [against, third].filter(Boolean), kinds: kind, max_seconds: MAX_SECONDS, ...optional };
}

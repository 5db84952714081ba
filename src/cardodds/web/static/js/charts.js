// The Charts page: the book's contents, and one chart with the questions behind it.

import { addressOf } from "./address.js";
import { call } from "./api.js";
import { download, fill, h, part } from "./dom.js";
import { Outcome } from "./outcome.js";
import { actions, figures, plotFrame, reading, showPlot } from "./result.js";

export class ChartsPage {
  constructor(root) {
    this.root = root;
    this.rowsForm = part(root, "rows");
    this.outcome = new Outcome(part(root, "chart-outcome"), this.rowsForm, () => this.tickedRows());
    this.rowsForm.addEventListener("submit", (event) => {
      event.preventDefault();
      if (this.tickedRows().length) this.count({ rows: this.tickedRows() });
      else this.outcome.refuse({ message: "no row is ticked" });
    });
    this.bookOutcome = new Outcome(part(root, "book-outcome"));
    part(root, "book").addEventListener("click", () => this.bookOutcome.run("book", {}, { draw: saveBook }));
  }

  async show(address) {
    const name = (this.name = address.get("name"));
    this.outcome.clear();
    part(this.root, "contents").hidden = Boolean(name);
    part(this.root, "chart").hidden = !name;
    try {
      this.charts ??= (await call("charts")).rows;
    } catch (mistake) {
      return (name ? this.outcome : this.bookOutcome).refuse(mistake);
    }
    if (name !== this.name) return null;
    return name ? this.open(this.charts.find((chart) => chart.name === name) ?? { name }) : this.list();
  }

  list() {
    const item = ({ name, title, about, slow }) => {
      const aside = h("span.aside", {}, about, slow && " It is slow, so you choose its rows.");
      return h("li", {}, h("a", { href: addressOf("charts", { name }) }, title, aside));
    };
    const section = (name) => [h("h2", {}, name), h("ul.gallery.tiles", {}, this.charts.filter((c) => c.section === name).map(item))];
    fill(part(this.root, "list"), [...new Set(this.charts.map((chart) => chart.section))].flatMap(section));
  }

  open({ name, title = "Chart", about = "", slow, questions = [] }) {
    fill(this.root.querySelector("h1[tabindex]"), title).focus();
    scrollTo(0, 0);
    fill(part(this.root, "about"), about);
    fill(part(this.root, "questions"), questions.map(questionLink));
    this.title = title;
    this.rowsForm.hidden = !slow;
    const rows = slow ? [...new Set(questions.map(({ item }) => item))] : [];
    fill(this.rowsForm.querySelector(".ticks"), rows.map((row) => h("label.tick", {}, h("input", { type: "checkbox", name: "rows", value: row }), row)));
    fill(this.rowsForm.querySelector("code"), `cardodds chart ${name}`);
    if (!slow) this.count();
  }

  tickedRows() {
    return new FormData(this.rowsForm).getAll("rows");
  }

  count(options = {}) {
    const { name, title } = this;
    const plot = plotFrame();
    const draw = (view) => h("article.panel.result", { "aria-label": title }, plot, figures(view), reading(view), actions(name, view));
    return this.outcome.run("chart", { name, ...options }, { draw, later: (event) => showPlot(plot, event.plot, title) });
  }
}

function questionLink({ question, options, label, item }) {
  const href = addressOf("ask", { question, ...options });
  return h("li", {}, h("a", { href }, [...new Set([item, label])].filter(Boolean).join(": ") || "Open the question", h("code", {}, question)));
}

function saveBook({ page, left_out: leftOut }) {
  download("odds.html", page, "text/html");
  const link = ({ name, title }) => h("p", {}, "It leaves out a slow chart: ", h("a", { href: addressOf("charts", { name }) }, title), ".");
  return h("div.panel", { role: "status" }, h("p", {}, "The book is in your downloads as odds.html, ready to print."), leftOut.map(link));
}

// The Charts page: the book's contents, and one chart with the questions behind it.

import { addressOf } from "./address.js";
import { call } from "./api.js";
import { download, fill, h, part } from "./dom.js";
import { mistakePanel } from "./mistakes.js";
import { Outcome } from "./outcome.js";
import { actions, figures, plotFrame, reading, showPlot } from "./result.js";

export class ChartsPage {
  constructor(root) {
    this.root = root;
    this.outcome = new Outcome(part(root, "chart-outcome"));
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
      return (name ? this.outcome : this.bookOutcome).show(mistakePanel(mistake));
    }
    if (name !== this.name) return null;
    return name ? this.open(this.charts.find((chart) => chart.name === name) ?? { name }) : this.list();
  }

  list() {
    const item = ({ name, title, about }) =>
      h("li", {}, h("a", { href: addressOf("charts", { name }) }, title, h("span.aside", {}, about)));
    const section = (name) => [h("h2", {}, name), h("ul.gallery.tiles", {}, this.charts.filter((c) => c.section === name).map(item))];
    fill(part(this.root, "list"), [...new Set(this.charts.map((chart) => chart.section))].flatMap(section));
  }

  open({ name, title = "Chart", about = "", slow, questions = [] }) {
    fill(this.root.querySelector("h1[tabindex]"), title).focus();
    scrollTo(0, 0);
    fill(part(this.root, "about"), about);
    fill(part(this.root, "questions"), questions.map(questionLink));
    if (slow) return this.outcome.show(tooSlow(name));
    const plot = plotFrame();
    const draw = (view) => h("article.panel.result", { "aria-label": title }, plot, figures(view), reading(view), actions(name, view));
    return this.outcome.run("chart", { name }, { draw, later: (event) => showPlot(plot, event.plot, title) });
  }
}

function questionLink({ question, options, label, item }) {
  const href = addressOf("ask", { question, ...options });
  return h("li", {}, h("a", { href }, [...new Set([item, label])].filter(Boolean).join(": ") || "Open the question", h("code", {}, question)));
}

function tooSlow(name) {
  const words = "This whole chart takes longer than the page allows. Open one of its questions, or run ";
  return h("p.panel", {}, words, h("code", {}, `cardodds chart ${name}`), ".");
}

function saveBook({ page }) {
  download("odds.html", page, "text/html");
  return h("p.panel", { role: "status" }, "The book is in your downloads as odds.html, ready to print.");
}

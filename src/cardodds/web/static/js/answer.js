// The answer to a question, to which the plot and the working are added as they arrive.

import { aimPanel } from "./aim.js";
import { button, fill, h, noProofreading, rendered } from "./dom.js";
import { mistakePanel } from "./mistakes.js";
import { actions, figures, headline, notes, plotFrame, reading, showPlot } from "./result.js";

export class AnswerView {
  constructor({ request, says, onClaim, onSkip }) {
    Object.assign(this, { request, says, onClaim });
    this.plot = plotFrame();
    this.working = h("section", {}, h("p.aside.pending", {}, "Finding the working… ", button("Skip it", onSkip, { class: "chip" })));
  }

  draw = (view) =>
    h(
      "article.panel.result",
      { "aria-label": "Answer" },
      this.says && h("h2.says", {}, this.says),
      headline(view),
      notes(view),
      view.claim && verdict(view.claim),
      view.aim && aimPanel(view.aim),
      this.plot,
      figures(view),
      reading(view),
      !this.request.play && this.working,
      view.one_figure && this.claimForm(),
      actions("answer", view),
    );

  later = ({ plot, working }) => {
    if (plot) showPlot(this.plot, plot, this.request.question);
    if (working) fill(this.working, h("h2", {}, "The working"), rendered(working));
  };

  /** The claim's field goes with the answer, and is needed to correct it. */
  refusedClaim(mistake) {
    const form = this.claimForm();
    return [mistakePanel(mistake, form), h("div.panel", {}, form)];
  }

  claimForm() {
    const attributes = { name: "claim", placeholder: "16.5%, 1 in 642 or 220:1", value: this.request.claim };
    const input = noProofreading(h("input", attributes));
    const onsubmit = (event) => {
      event.preventDefault();
      this.onClaim(input.value.trim());
    };
    return h("form.row.claim", { onsubmit }, h("label", {}, "Read a different figure somewhere?", input), h("button", {}, "Check it"));
  }
}

function verdict({ right, lines: [first, ...rest] }) {
  return h("p.verdict", { "data-right": String(right), role: "status" }, h("strong", {}, first), ` ${rest.join(" ")}`);
}

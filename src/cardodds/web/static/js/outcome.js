// Where a job shows: its progress and Cancel, then its result or its mistake.

import { Mistake, stream } from "./api.js";
import { button, capital, fill, h } from "./dom.js";
import { mistakePanel } from "./mistakes.js";

const QUIET_MS = 250;

export class Outcome {
  constructor(element) {
    this.element = element;
    this.welcome = [...element.children];
    this.body = h("div", {}, this.welcome);
    this.bar = h("progress", { "aria-label": "Progress" });
    this.label = h("span", { role: "status" });
    this.busy = h("div.panel.busy", { hidden: true }, this.label, this.bar, button("Cancel", () => this.cancel()));
    fill(element, this.busy, this.body);
    addEventListener("keydown", (event) => {
      const free = !event.defaultPrevented && !document.querySelector("dialog");
      if (event.key === "Escape" && free && this.busy.offsetParent) this.cancel();
    });
  }

  /** `draw(view)` makes the result, and `later(event)` adds to it. `onMistake` may show its own. */
  async run(path, body, { draw, later, onMistake }) {
    this.stop();
    const job = (this.job = new AbortController());
    this.element.ariaBusy = true;
    this.drawn = false;
    this.progress({ label: "working" });
    this.timer = setTimeout(() => this.showBusy(), QUIET_MS);
    const width = Math.max(280, this.element.parentElement.clientWidth - 40);
    try {
      for await (const event of stream(path, body, job.signal, width)) {
        if (job.signal.aborted) return;
        if (event.progress) this.progress(event.progress);
        else if (event.view) this.show(draw(event.view));
        else later?.(event);
      }
    } catch (error) {
      if (job.signal.aborted) return;
      if (!(error instanceof Mistake)) throw error;
      if (this.drawn) this.body.append(mistakePanel(error));
      else this.show(!onMistake?.(error) && mistakePanel(error));
    } finally {
      if (this.job === job) this.stop();
    }
  }

  showBusy() {
    this.busy.hidden = false;
    this.busy.scrollIntoView({ block: "nearest" });
  }

  progress({ label, done }) {
    const text = `${capital(label)}…`;
    if (this.label.textContent !== text) this.label.textContent = text;
    if (done == null) this.bar.removeAttribute("value");
    else this.bar.value = done;
  }

  /** Whatever follows the figures is extra, so the bar makes way for them. */
  show(result) {
    clearTimeout(this.timer);
    this.busy.hidden = true;
    this.drawn = true;
    this.element.ariaBusy = false;
    fill(this.body, result);
    const { top } = this.element.getBoundingClientRect();
    if (result && (top < 0 || top > innerHeight - 180)) this.element.scrollIntoView();
  }

  stop() {
    this.job?.abort();
    this.job = null;
    clearTimeout(this.timer);
    this.busy.hidden = true;
    this.element.ariaBusy = false;
    this.body.querySelectorAll(".pending").forEach((waiting) => waiting.remove());
  }

  /** The form has changed, so the result must not pass for its answer. */
  outdate() {
    this.body.querySelector(".result")?.classList.add("outdated");
  }

  cancel() {
    this.stop();
    fill(this.body, h("p.panel.aside", { role: "status" }, "Cancelled."));
  }

  clear() {
    this.stop();
    fill(this.body, this.welcome);
  }
}

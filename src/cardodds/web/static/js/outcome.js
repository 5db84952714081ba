// Where a job shows: its progress and Cancel, then its result or its mistake.

import { Mistake, stream } from "./api.js";
import { button, capital, fill, h } from "./dom.js";
import { readFields } from "./form.js";
import { markField, mistakePanel, unmarkFields } from "./mistakes.js";
import { rewordNotes } from "./terms.js";

const QUIET_MS = 250;

/**
 * Given the `form` that asks for it, a result is marked out of date for as long as `inputs()`
 * differs from what it was when the job began, and mistakes are put in that form's terms.
 */
export class Outcome {
  constructor(element, form = null, inputs = () => form && readFields(form.elements)) {
    Object.assign(this, { element, form, inputs });
    this.welcome = [...element.children];
    this.body = h("div", {}, this.welcome);
    this.bar = h("progress", { "aria-label": "Progress" });
    this.label = h("span", { role: "status" });
    this.busy = h("div.panel.busy", { hidden: true }, this.label, this.bar, button("Cancel", () => this.cancel()));
    this.warning = h(
      "div.panel.out-of-date",
      { hidden: true, role: "status" },
      h("span", {}, h("strong", {}, "Out of date."), " The form has changed since this result."),
      button("Update", () => form.requestSubmit(form.querySelector("button.primary"))),
    );
    fill(element, this.busy, this.warning, this.body);
    for (const name of ["input", "change"]) form?.addEventListener(name, () => this.compare());
    addEventListener("keydown", (event) => {
      const free = !event.defaultPrevented && !document.querySelector("dialog");
      if (event.key === "Escape" && free && this.busy.offsetParent) this.cancel();
    });
  }

  /** `draw(view)` makes the result, and `later(event)` adds to it. `onMistake` replaces `refuse`. */
  async run(path, body, { draw, later, onMistake = (mistake) => this.refuse(mistake) }) {
    this.stop();
    const job = (this.job = new AbortController());
    const asked = JSON.stringify(this.inputs());
    let isDrawn = false;
    if (this.form) unmarkFields(this.form);
    this.element.ariaBusy = true;
    this.progress({ label: "working" });
    this.timer = setTimeout(() => this.showBusy(), QUIET_MS);
    const width = Math.max(280, this.element.parentElement.clientWidth - 40);
    try {
      for await (const event of stream(path, body, job.signal, width)) {
        if (job.signal.aborted) return;
        if (event.progress) this.progress(event.progress);
        else if (event.view) {
          this.show(draw(event.view), asked);
          isDrawn = true;
        } else later?.(event);
      }
    } catch (error) {
      if (job.signal.aborted) return;
      if (!(error instanceof Mistake)) throw error;
      if (isDrawn) this.body.append(mistakePanel(error, this.form));
      else await onMistake(error);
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
  show(result, asked = null) {
    this.hideBusy();
    if (result && asked) rewordNotes(result, this.form);
    this.put(result, asked);
    const { top } = this.element.getBoundingClientRect();
    if (result && (top < 0 || top > innerHeight - 180)) this.element.scrollIntoView();
  }

  refuse(mistake) {
    this.stop();
    if (this.form) markField(mistake, this.form);
    this.show(mistakePanel(mistake, this.form));
  }

  /** `asked` is the inputs that the content answers, if it is a result. */
  put(content, asked = null) {
    this.asked = asked;
    fill(this.body, content);
    this.compare();
  }

  compare() {
    const isOutdated = this.asked != null && this.asked !== JSON.stringify(this.inputs());
    this.warning.hidden = !isOutdated;
    this.body.classList.toggle("outdated", isOutdated);
  }

  hideBusy() {
    clearTimeout(this.timer);
    this.busy.hidden = true;
    this.element.ariaBusy = false;
  }

  stop() {
    this.job?.abort();
    this.job = null;
    this.hideBusy();
    this.body.querySelectorAll(".pending").forEach((waiting) => waiting.remove());
  }

  cancel() {
    this.stop();
    this.put(h("p.panel.aside", { role: "status" }, "Cancelled."));
  }

  clear() {
    this.stop();
    this.put(this.welcome);
  }
}

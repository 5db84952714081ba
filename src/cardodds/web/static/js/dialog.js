// A dialog whose every change applies at once, so that it needs only Clear and Done.

import { button, h } from "./dom.js";

export function openDialog(title, content, clear) {
  const done = button("Done", () => dialog.close(), { class: "primary" });
  const heading = h("div.row.heading", {}, h("h2", {}, title), button("Clear", clear, { class: "push" }), done);
  const dialog = h("dialog", { "aria-label": title, onclose: () => dialog.remove() }, h("div", {}, heading, content));
  dialog.addEventListener("pointerdown", (event) => event.target === dialog && dialog.close());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

// The parts that results share: headline, plot, reading and downloads.

import { button, download, fill, h, rendered } from "./dom.js";

const SMALLEST_SCALE = 0.7;

export function headline({ headline: [figure, ...others], evidence }) {
  if (!figure) return null;
  const last = others.pop();
  return h(
    "div.headline",
    { role: "status" },
    h("div", {}, h("strong", {}, figure), others.map((text) => h("span", {}, text)), h("span.badge", { "data-kind": last }, last)),
    evidence.map((line) => h("p.aside", {}, line)),
  );
}

export const figures = (view) => view.html && rendered(view.html);

const isNote = (line) => line.startsWith("note: ");

export function notes({ reading }) {
  return reading.filter(isNote).map((line) => h("p.note", {}, line.slice("note: ".length)));
}

export function reading(view) {
  const items = view.reading.filter((line) => !isNote(line)).map((line) => h("li", {}, line));
  return items.length > 0 && h("section", {}, h("h2", {}, "How it was read"), h("ul.reading", {}, items));
}

export function plotFrame() {
  return h("figure.plot", {}, h("div.pending", {}, "Drawing…"));
}

export function showPlot(frame, text, about) {
  const svg = withRoomForLabels(text);
  const src = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(svg))}`;
  // A wide plot scrolls rather than shrink until it cannot be read.
  const style = `min-width:${Math.round(svg.getAttribute("width") * SMALLEST_SCALE)}px`;
  fill(frame, h("div.scrolls", {}, h("img", { src, alt: `Plot: ${about}`, style })));
}

/** The server measures text in a font of its own. The browser's may be wider, so measure again. */
function withRoomForLabels(text) {
  const svg = new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
  document.body.append(svg);
  const box = svg.getBBox();
  svg.remove();
  const [x, y] = [Math.floor(box.x), Math.floor(box.y)];
  const [width, height] = [Math.ceil(box.width) + 1, Math.ceil(box.height) + 1];
  const attributes = { width, height, viewBox: `${x} ${y} ${width} ${height}`, style: "background:white" };
  for (const [name, value] of Object.entries(attributes)) svg.setAttribute(name, value);
  return svg;
}

export function actions(name, view, ...more) {
  const copy = button("Copy link", async () => {
    const copied = await navigator.clipboard.writeText(location.href).then(() => true, () => false);
    copy.textContent = copied ? "Copied" : "Copy it from the address bar";
  });
  const csv = button("Download CSV", () => download(`${name}.csv`, view.csv, "text/csv"));
  return h("div.row.actions", {}, csv, copy, ...more);
}

// The figures of a study: its ranges, its kinds of hand, the equity curves and the next cards.

import { cardFace } from "./cards.js";
import { capital, h } from "./dom.js";

const SVG = "http://www.w3.org/2000/svg";
const CURVE = { width: 500, height: 190, left: 30, bottom: 20, margin: 10 };
const TICKS = [0, 25, 50, 75, 100];
const SMALLEST_SWING = 0.01;

/** What is not certain never looks it. */
function rounded(share, places) {
  const least = 10 ** -places;
  if (share === 0 || share === 1) return String(100 * share);
  if (100 * share < least) return `<${least.toFixed(places)}`;
  if (100 * share > 100 - least) return `>${(100 - least).toFixed(places)}`;
  return (100 * share).toFixed(places);
}

export const percent = (share) => `${rounded(share, 1)}%`;
export const wholePercent = (share) => rounded(share, 0);
const amount = (number) => number.toLocaleString("en", { maximumFractionDigits: 2 });

export function weighed({ hands, weight }) {
  const count = `${amount(hands)} ${hands === 1 ? "hand" : "hands"}`;
  return weight === hands ? count : `${count}, weighing ${amount(weight)}`;
}

export function summary({ ranges: [range], exact, samples }) {
  const kind = exact ? "exact" : "estimate";
  const size = `${weighed(range)}: ${percent(range.share)} of all that are possible`;
  const lead = range.equity == null ? [percent(range.share), "of hands"] : [percent(range.equity), "equity"];
  const interval = range.equity_low != null && `95% interval ${percent(range.equity_low)} to ${percent(range.equity_high)}`;
  return h(
    "div.headline",
    {},
    h("div", {}, h("strong", {}, lead[0]), h("span", {}, lead[1]), h("span.badge", { "data-kind": kind }, kind)),
    h("p.aside", {}, size),
    interval && h("p.aside", {}, `${interval}, from ${amount(samples)} random deals`),
  );
}

/** On a board, each kind is a button: `onToggle` gets its name, and `onPoint` its name or null. */
export function kindList({ made, draws, board, ranges }, { chosen, onToggle, onPoint }) {
  const hasBoard = board.length > 0;
  const hasEquity = hasBoard && ranges.length > 1;
  const row = ({ name, weight, share, equity }) =>
    h(
      hasBoard ? "button.kind" : "div.kind",
      hasBoard ? controls(name) : {},
      h("span", {}, capital(name)),
      h("span.bar", {}, h("i", { style: `width:${100 * share}%` })),
      h("span", {}, percent(share)),
      hasBoard && h("span", {}, amount(weight)),
      hasEquity && h("span", {}, equity == null ? "" : percent(equity)),
    );
  const controls = (name) => ({
    type: "button",
    value: name,
    "aria-pressed": String(chosen.has(name)),
    onclick: () => onToggle(name),
    onpointerenter: () => onPoint(name),
    onpointerleave: () => onPoint(null),
  });
  const list = (title, kinds) => {
    const held = kinds.filter((kind) => kind.share > 0 || chosen.has(kind.name));
    const headings = ["", "share", hasBoard && "weight", hasEquity && "equity"].filter((text) => text !== false);
    const heading = h("div.kind", {}, h("h2", {}, title), headings.map((text) => h("span.aside", {}, text)));
    return held.length > 0 && h("div.kinds", { "data-list": title }, heading, held.map(row));
  };
  const help = hasBoard ? "Click a kind to see its hands and keep them." : "How often the range flops each of these.";
  // A draw that was chosen before the river is not listed on it, and must still be undone.
  const listed = new Set([...made, ...draws].map((kind) => kind.name));
  const gone = [...chosen].filter((name) => !listed.has(name)).map((name) => ({ name, weight: 0, share: 0 }));
  return h("section", {}, h("p.aside", {}, help), list("Made hands", made), list("Draws", [...draws, ...gone]));
}

function drawn(tag, attributes, ...children) {
  const element = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

export function curves({ ranges }) {
  if (ranges.length < 2) return null;
  const { width, height, left, bottom, margin } = CURVE;
  const x = (share) => left + share * (width - left - margin);
  const y = (equity) => margin + (1 - equity) * (height - bottom - margin);
  const axes = TICKS.flatMap((tick) => [
    drawn("line", { x1: x(0), x2: x(1), y1: y(tick / 100), y2: y(tick / 100) }),
    drawn("text", { x: left - 6, y: y(tick / 100) + 4, "text-anchor": "end" }, tick),
    drawn("text", { x: x(tick / 100), y: height - 4, "text-anchor": "middle" }, tick),
  ]);
  const path = ({ curve }, i) => {
    const steps = curve.map((step) => `V${y(step.equity)}H${x(step.share)}`);
    return drawn("path", { d: `M${x(0)},${y(curve[0].equity)}${steps.join("")}`, "data-range": i });
  };
  const key = (range, i) => h("span", { "data-range": i }, `${range.name}: ${percent(range.equity)}`);
  return h(
    "section.curves",
    {},
    h("h2", {}, "Equity curve"),
    h("p.aside", {}, "Each hand's equity, against how far down its range it is, both in percent."),
    drawn("svg", { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": "Equity curve" }, ...axes, ...ranges.map(path)),
    h("div.row", {}, ranges.map(key)),
  );
}

export function nextCards({ next_cards: cards, ranges: [range] }, game) {
  if (!cards.length) return null;
  const equities = new Map(cards.map(({ card, equity }) => [card, equity]));
  const swing = Math.max(SMALLEST_SWING, ...cards.map(({ equity }) => Math.abs(equity - range.equity)));
  const cell = (card) => {
    if (!equities.has(card)) return h("div");
    const change = equities.get(card) - range.equity;
    const style = `--swing:${(60 * Math.abs(change)) / swing}%`;
    const attributes = { style, "data-gains": String(change > 0), title: `${card}: ${percent(equities.get(card))}` };
    return h("div", attributes, cardFace(card), wholePercent(equities.get(card)));
  };
  const deck = [...game.suits].reverse().flatMap((suit) => [...game.ranks].reverse().map((rank) => rank + suit[0]));
  return h(
    "section",
    {},
    h("h2", {}, "Equity after the next card"),
    h("div.next-cards", { style: `--ranks:${game.ranks.length}` }, deck.map(cell)),
  );
}

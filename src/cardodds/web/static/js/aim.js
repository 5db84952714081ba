// "How many do I need for 90%?", read off a table over sizes.

import { fill, h } from "./dom.js";

const USUAL_AIM = 90;

/** `name` is the size to choose. Each of `series` has its chances, at one value of what else varies. */
export function aimPanel({ name, series, target }) {
  const input = h("input", { type: "number", min: 0, max: 100, step: "any", value: target ?? USUAL_AIM });
  const findings = h("ul", { "aria-live": "polite" });
  const show = () => {
    const lines = input.value && input.validity.valid ? series.map((each) => finding(name, each, input.valueAsNumber)) : [];
    fill(findings, lines.map((line) => h("li", {}, line)));
  };
  input.addEventListener("input", show);
  show();
  return h("div.aim", {}, h("label", {}, "The chance that you want, in percent", input), findings);
}

function finding(name, { where, points }, aim) {
  const start = where ? `With ${where}: ` : "";
  const first = points.find(({ percent }) => percent >= aim);
  if (first) return [start, h("strong", {}, `${name} ${first.size}`), ` is the least here that reaches it, with ${first.text}.`];
  const best = points.reduce((one, other) => (other.percent > one.percent ? other : one));
  return `${start}nothing here reaches it. The best is ${name} ${best.size}, with ${best.text}.`;
}

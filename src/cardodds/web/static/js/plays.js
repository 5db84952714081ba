// What follows the deal: one of the game's plays with its rules as fields, or steps of one's own.
//
// The Play field is the record of the play, as a name or as steps. A changed rule is a line of
// "Your own words". So the address, and the test for an outdated result, need nothing from here.

import { button, capital, fill, h, lines, noProofreading, setChoices } from "./dom.js";
import { announceChange } from "./form.js";

const OWN = "my own";
const nameOf = (line) => line.split("=")[0].trim();
const spaced = (name) => capital(name.replaceAll("_", " "));

export class Plays {
  plays = [];

  /** `onChoose(play)` is told of a built-in play that is newly chosen. */
  constructor(element, select, { play, define }, onChoose) {
    Object.assign(this, { element, select, field: play, define, onChoose });
    this.details = h("div.play-rules");
    this.wanted = h("input", { type: "checkbox", checked: true, "data-called": "--strategy" });
    this.strategy = h("label.tick", {}, this.wanted, "Show the best choices");
    element.append(this.details, this.strategy);
    noProofreading(play).addEventListener("input", () => (this.strategy.hidden = !this.hasChoices));
    select.addEventListener("change", () => this.chose(select.value));
    define.addEventListener("change", ({ isTrusted }) => isTrusted && this.draw());
  }

  get chosen() {
    return this.plays.find(({ name }) => name === this.field.value.trim());
  }

  get hasChoices() {
    return /^[^#]*\bchoose\b/m.test(this.chosen?.steps ?? this.field.value);
  }

  /** What a request needs besides the form's fields. */
  get request() {
    return this.hasChoices && this.wanted.checked ? { strategy: true } : {};
  }

  /** The plays of the game on show. */
  show(plays) {
    const isSame = JSON.stringify([plays, this.field.value]) === this.shown;
    this.plays = plays;
    if (!isSame) this.draw();
  }

  draw(isOwn = false) {
    const { chosen, plays } = this;
    const isTyped = isOwn || (!chosen && Boolean(this.field.value.trim()));
    this.shown = JSON.stringify([plays, this.field.value]);
    const offered = plays.map(({ name }) => [name, spaced(name)]);
    setChoices(this.select, [["", "Nothing more"], ...offered, [OWN, "My own play"]], isTyped ? OWN : (chosen?.name ?? ""));
    this.element.hidden = !chosen && !isTyped;
    this.field.closest("label").hidden = !isTyped;
    this.strategy.hidden = !this.hasChoices;
    const edit = button("Edit its steps", () => this.set(chosen.steps, true), { class: "chip" });
    const fields = chosen?.rules.map((rule) => this.ruleField(rule)) ?? [];
    const ticks = fields.filter((field) => field.matches(".tick"));
    const typed = fields.filter((field) => !ticks.includes(field));
    fill(this.details, chosen && [h("p.aside", {}, `${chosen.about} `, edit), h("div.fields", {}, typed), h("div.ticks", {}, ticks)]);
  }

  chose(name) {
    this.drop();
    this.set(name === OWN ? "" : name, name === OWN);
    if (name === OWN) this.field.focus();
    if (this.chosen) this.onChoose(this.chosen);
  }

  /** A play that was picked, and its rules, belong to one game. Typed steps may suit another. */
  drop() {
    if (!this.chosen) return;
    for (const rule of this.chosen.rules) this.setRule(rule, rule.value);
    this.field.value = "";
  }

  set(text, isOwn = false) {
    this.field.value = text;
    this.draw(isOwn);
    announceChange(this.field);
  }

  ruleField(rule) {
    const line = lines(this.define.value).findLast((each) => nameOf(each) === rule.name);
    const value = line?.slice(line.indexOf("=") + 1).trim() ?? rule.value;
    const changed = (text) => {
      this.setRule(rule, text);
      announceChange(this.define);
    };
    const called = { "data-called": `--define ${rule.name}` };
    if ([rule.value, value].every((each) => ["true", "false"].includes(each))) {
      const onchange = ({ target }) => changed(String(target.checked));
      const box = h("input", { type: "checkbox", checked: value === "true", onchange, ...called });
      return h("label.tick", { title: rule.about }, box, spaced(rule.name));
    }
    const oninput = ({ target }) => this.setRule(rule, target.value.trim());
    const input = h("input", { value, placeholder: rule.value, oninput, onchange: () => announceChange(this.define), ...called });
    return h(rule.value.length > 12 ? "label.wide" : "label", { title: rule.about }, spaced(rule.name), noProofreading(input));
  }

  /** A rule at its usual value needs no line. */
  setRule({ name, value: usual }, value) {
    const others = lines(this.define.value).filter((line) => nameOf(line) !== name);
    this.define.value = [...others, ...(value && value !== usual ? [`${name} = ${value}`] : [])].join("\n");
  }
}

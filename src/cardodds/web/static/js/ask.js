// The Ask page: its form, which the address mirrors, and the gallery beside it.

import { addressOf, remember } from "./address.js";
import { AnswerView } from "./answer.js";
import { Mistake, call } from "./api.js";
import { Builder } from "./builder.js";
import { fill, gameChoices, h, lines, part, setChoices, span } from "./dom.js";
import { Editor } from "./editor.js";
import { mistakePanel } from "./mistakes.js";
import { Outcome } from "./outcome.js";

const OWN_DECK = "custom";
const OWN_GAME = "file";
const SETTING = ["game", "game_text", "deck", "deal", "sets", "dead", "wild", "jokers", "define"];
const LISTS = ["define", "sets"];
const PAUSE_MS = 600;
const UNFINISHED = /never closed|nothing follows|ends early/;

export class AskPage {
  constructor(root, { games, examples, phrases }) {
    Object.assign(this, { root, games, examples });
    this.form = root.querySelector("form");
    this.fields = this.form.elements;
    this.outcome = new Outcome(root.querySelector(".outcome"));
    this.editor = new Editor(root.querySelector(".question"), root.querySelector("#question-note"));
    this.builder = new Builder(root.querySelector(".builder"), phrases, (question) => {
      this.editor.set(question);
      this.outcome.outdate();
      this.checkSoon();
    });
    setChoices(this.fields.game, [...gameChoices(games), [OWN_DECK, "My own deck"], [OWN_GAME, "My own game file"]]);
    this.form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.answer();
    });
    this.form.addEventListener("change", ({ target }) => this.changed(target.name));
    this.form.addEventListener("input", () => this.outcome.outdate());
    this.fields.question.addEventListener("input", () => this.checkSoon());
    part(root, "build").addEventListener("click", () => this.toggleBuilder());
  }

  show(address) {
    for (const field of this.fields) if (field.name) field.value = address.getAll(field.name).join("\n");
    const game = address.has("deck") ? OWN_DECK : address.has("game_text") ? OWN_GAME : (address.get("game") ?? "holdem");
    if (![...this.fields.game.options].some(({ value }) => value === game)) this.fields.game.append(h("option", {}, game));
    this.fields.game.value = game;
    this.editor.set(this.fields.question.value);
    this.showGame(address.get("players") ?? "");
    const more = part(this.root, "more");
    more.open = game === OWN_DECK || [...more.querySelectorAll("[name]")].some((field) => field.value);
    if (address.get("question")) this.answer(address.get("claim"), false);
    else this.outcome.clear();
  }

  changed(name) {
    if (SETTING.includes(name)) this.showGame(name === "game" ? "" : this.fields.players.value);
    if (name !== "game") return;
    this.outcome.clear();
    this.checkSoon();
    if (this.fields.game.value === OWN_DECK) part(this.root, "more").open = true;
    if (!this.builder.element.hidden) this.builder.write();
  }

  /** What the form says, as the API takes it. */
  request(names = [...this.fields].map((field) => field.name)) {
    const request = {};
    for (const field of names.map((name) => this.fields[name]).filter(Boolean)) {
      const text = field.value.trim();
      if (!text || field.closest("[data-part^=own][hidden]")) continue;
      if (LISTS.includes(field.name)) request[field.name] = lines(text);
      else if ("number" in field.dataset) request[field.name] = number(text);
      else request[field.name] = field.value;
    }
    if ([OWN_DECK, OWN_GAME, "holdem"].includes(request.game)) delete request.game;
    return request;
  }

  async showGame(players) {
    const name = this.fields.game.value;
    part(this.root, "own-deck").hidden = name !== OWN_DECK;
    part(this.root, "own-game").hidden = name !== OWN_GAME;
    this.showGallery(this.examples[name] ?? []);
    const listed = this.games.find((game) => game.name === name);
    const setting = (this.setting = this.request(SETTING));
    this.useGame(listed ?? this.game ?? this.games[0], players);
    if (!Object.keys(setting).some((key) => key !== "game")) return;
    // Any mistake in the options is reported with the answer.
    const game = await call("game", setting).catch(() => null);
    if (game && this.setting === setting) this.useGame(game, players);
  }

  useGame(game, players) {
    const { fewest, most, default: usual } = game.seats;
    const sizes = fewest < most ? span(fewest, most).map((size) => [String(size), String(size)]) : [];
    const range = `${fewest}..${Math.min(most, 10)}`;
    const choices = [["", sizes.length ? `Usual (${usual})` : String(usual || "None")], ...sizes];
    for (const each of new Set([sizes.length ? range : "", players])) {
      if (!choices.some(([value]) => value === each)) choices.push([each, each.replace("..", " to ")]);
    }
    setChoices(this.fields.players, choices, players);
    this.fields.players.disabled = choices.length === 1;
    if (JSON.stringify(game) === JSON.stringify(this.game)) return;
    this.game = game;
    this.editor.words = game.words;
    this.builder.show(game);
    const entry = ({ usage, about }) => [h("dt", {}, h("code", {}, usage)), h("dd", {}, about)];
    fill(this.root.querySelector(".glossary"), game.words.filter((word) => word.about).flatMap(entry));
  }

  showGallery(examples) {
    const name = this.fields.game.value;
    if (name === this.galleryOf) return;
    this.galleryOf = name;
    const game = [OWN_DECK, "holdem"].includes(name) ? null : name;
    const item = ({ says, ...fields }) =>
      h("li", {}, h("a", { href: addressOf("ask", { ...fields, game }) }, says, h("code", {}, fields.question)));
    fill(this.root.querySelector(".gallery"), examples.map(item));
  }

  toggleBuilder() {
    const { element } = this.builder;
    element.hidden = !element.hidden;
    part(this.root, "build").ariaExpanded = !element.hidden;
    if (element.hidden) return;
    this.builder.who.focus();
    if (!this.fields.question.value.trim()) this.builder.write();
  }

  checkSoon() {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.check(), PAUSE_MS);
  }

  async check() {
    const request = this.request([...SETTING, "question"]);
    if (!request.question || this.editor.offers.length) return;
    try {
      await call("check", request);
      const stale = request.question !== this.fields.question.value;
      if (!stale && this.fields.question.ariaInvalid === "true") this.editor.mark(null);
    } catch (mistake) {
      // A question that is only unfinished is no mistake yet.
      if (!UNFINISHED.test(mistake.message)) this.editor.claim(mistake);
    }
  }

  answer(claim = null, record = true) {
    clearTimeout(this.timer);
    const request = { ...this.request(), ...(claim && { claim }) };
    const lacking = { [OWN_DECK]: "deck", [OWN_GAME]: "game_text" }[this.fields.game.value];
    const empty = ["question", lacking].find((name) => name && !request[name]);
    if (empty) return this.askFor(empty);
    if (record) remember("ask", request);
    this.editor.mark(null);
    const same = ({ says, claim, ...fields }) => Object.entries(fields).every(([key, value]) => request[key] === value);
    const extras = (example) => Object.keys(request).some((key) => !(key in example) && !["game", "claim"].includes(key));
    const says = this.examples[this.fields.game.value]?.find((each) => same(each) && !extras(each))?.says;
    const view = new AnswerView({ request, says, onClaim: (figure) => this.answer(figure), onSkip: () => this.outcome.stop() });
    const onMistake = (mistake) => this.showMistake(mistake, view);
    return this.outcome.run("ask", { ...request, explain: true }, { draw: view.draw, later: view.later, onMistake });
  }

  askFor(name) {
    const message = `there is no ${name.replace("_text", " file")} yet`;
    this.outcome.stop();
    this.outcome.show(mistakePanel(new Mistake({ message, hint: "Type one, or pick an example." })));
    this.fields[name].focus();
  }

  showMistake(mistake, view) {
    if (this.editor.claim(mistake)) {
      this.fields.question.scrollIntoView({ block: "nearest" });
      return true;
    }
    if (!view.request.claim) return false;
    // The claim's field goes with the answer, and is needed to correct it.
    queueMicrotask(() => this.outcome.body.append(h("div.panel", {}, view.claimForm())));
    return false;
  }
}

/** Anything that is not plainly a number goes as it is, for the server to refuse. */
function number(text) {
  return /^(\d+|\d{1,3}([, ]\d{3})+)(\.\d+)?$/.test(text) ? Number(text.replace(/[, ]/g, "")) : text;
}

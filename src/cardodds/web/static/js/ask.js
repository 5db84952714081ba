// The Ask page: its form, which the address mirrors, and the examples beside it.

import { currentAddress, remember } from "./address.js";
import { AnswerView } from "./answer.js";
import { Mistake, call } from "./api.js";
import { fill, gameChoices, h, part, setChoices, span } from "./dom.js";
import { Editor } from "./editor.js";
import { Examples, setsNeeded } from "./examples.js";
import { announceChange, readFields } from "./form.js";
import { Outcome } from "./outcome.js";
import { Plays } from "./plays.js";
import { Sets } from "./sets.js";

const OWN_DECK = "custom";
const OWN_GAME = "file";
const PASTED = { [OWN_DECK]: ["deck", "sets", "deck_size"], [OWN_GAME]: ["game_text"] };
const SETTING = ["game", "game_text", "deck", "deck_size", "decks", "deal", "sets", "dead", "wild", "jokers", "define"];
const READ_WITH = [...SETTING, "question", "play", "players", "deals", "times", "streak"];
const OF_ONE_GAME = ["decks", "deal", "dead", "wild", "jokers"];
const PAUSE_MS = 600;

export class AskPage {
  constructor(root, { games, examples, deck_plays: deckPlays }) {
    Object.assign(this, { root, games, deckPlays, examplesByGame: examples });
    this.form = root.querySelector("form");
    this.fields = this.form.elements;
    this.outcome = new Outcome(root.querySelector(".outcome"), this.form);
    this.editor = new Editor(root, {
      request: () => this.request(READ_WITH),
      onFormal: (english) => this.editFormal(english),
      onNearest: (question) => this.open({ question }),
      onInstead: (fields) => this.answerWith(fields),
    });
    this.examples = new Examples(root.querySelector(".gallery"), (example, event) => this.choseExample(example, event));
    this.sets = new Sets(part(root, "sets"), this.fields.sets, (question) => this.ask(question));
    this.plays = new Plays(part(root, "play"), part(root, "play-choice"), this.fields, (play) => this.chosePlay(play));
    setChoices(this.fields.game, [...gameChoices(games), [OWN_DECK, "My own deck"], [OWN_GAME, "My own game file"]]);
    this.form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.answer();
    });
    this.form.addEventListener("change", ({ target }) => this.changed(target.name));
    this.fields.deck.addEventListener("input", () => {
      clearTimeout(this.deckTimer);
      this.deckTimer = setTimeout(() => this.showGame(), PAUSE_MS);
    });
  }

  show(address) {
    this.address = address;
    const game = gameOf(address);
    // What was pasted for another game is out of sight and unused, so it can stay.
    const kept = Object.keys(PASTED).flatMap((other) => (other === game ? [] : PASTED[other]));
    for (const field of this.fields) {
      if (field.name && !kept.includes(field.name)) field.value = address.getAll(field.name).join("\n");
    }
    if (![...this.fields.game.options].some(({ value }) => value === game)) this.fields.game.append(h("option", {}, game));
    this.fields.game.value = game;
    this.editor.set(this.fields.question.value);
    const shown = this.showGame(address.get("players") ?? "");
    this.plays.draw();
    this.showPlaceholder();
    const more = part(this.root, "more");
    more.open = [...more.querySelectorAll("[name]")].some((field) => field.value);
    const answer = () => this.address === address && this.answer(address.get("claim"), false);
    if (!address.get("question")) this.outcome.clear();
    // Whether a pasted game's play has choices to show is known only once the game is read.
    else if (address.has("play") && game === OWN_GAME) shown.then(answer);
    else answer();
  }

  changed(name) {
    if (name === "game") this.changedGame();
    else if (SETTING.includes(name)) this.showGame();
    this.showPlaceholder();
    if (name !== "question" && READ_WITH.includes(name)) this.editor.readSoon();
  }

  showPlaceholder() {
    const play = this.fields.play.value.trim();
    const example = this.examples.listed.find((each) => (play ? each.play === play : each.says === each.question));
    const start = play ? "Ask with a formula" : "Ask in English";
    this.fields.question.placeholder = example ? `${start}: ${example.question}` : start;
  }

  changedGame() {
    this.plays.drop();
    // Options that came with an example or a link were meant for its game.
    for (const name of OF_ONE_GAME) {
      if (this.fields[name].value === this.address.getAll(name).join("\n")) this.fields[name].value = "";
    }
    this.showGame("");
    this.outcome.clear();
  }

  /** What the form says, as the API takes it. */
  request(names) {
    const request = readFields(names?.map((name) => this.fields[name]) ?? this.fields);
    if ([OWN_DECK, OWN_GAME, "holdem"].includes(request.game)) delete request.game;
    return request;
  }

  /** Resolves to whether the game, as the form's options change it, is now on show. */
  async showGame(players = this.fields.players.value) {
    const name = this.fields.game.value;
    part(this.root, "own-deck").hidden = name !== OWN_DECK;
    part(this.root, "own-game").hidden = name !== OWN_GAME;
    this.examples.show(this.examplesByGame[name] ?? [], [OWN_DECK, "holdem"].includes(name) ? null : name);
    const listed = this.games.find((game) => game.name === name);
    const setting = this.request(SETTING);
    const isCurrent = () => JSON.stringify(setting) === JSON.stringify(this.request(SETTING));
    this.useGame(listed ?? this.game ?? this.games[0], players);
    if (name !== OWN_GAME || !setting.game_text) this.plays.show(name === OWN_DECK ? this.deckPlays : (listed?.plays ?? []));
    if (!setting.deck) this.sets.show(null);
    if (!Object.keys(setting).some((key) => key !== "game")) return true;
    try {
      const game = await call("game", setting);
      if (!isCurrent()) return false;
      this.useGame(game, this.fields.players.value);
      this.sets.show(game);
      if (name === OWN_GAME) this.plays.show(game.plays);
      return true;
    } catch (mistake) {
      if (!(mistake instanceof Mistake)) throw mistake;
      // Without a deck there are no sets to tick, and the mistake can wait for the answer.
      if (isCurrent() && setting.deck) this.sets.showMistake(mistake);
      return false;
    }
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
    const entry = ({ usage, about }) => [h("dt", {}, h("code", {}, usage)), h("dd", {}, about)];
    fill(this.root.querySelector(".glossary"), game.words.filter((word) => word.about).flatMap(entry));
  }

  /** With a deck of one's own, an example is asked of that deck, once it has the sets for it. */
  async choseExample(example, event) {
    const { deck } = this.request();
    if (!example.deck || !deck || this.examples.hasDeck(deck)) return;
    event.preventDefault();
    this.fields.deal.value = example.deal ?? "";
    this.plays.drop();
    this.plays.set(example.play ?? "");
    if (example.deal) part(this.root, "more").open = true;
    announceChange(this.form);
    if (!(await this.tickSets([...setsNeeded(example), ...(this.plays.chosen?.needs ?? [])]))) return;
    this.ask(example.question, example.deck_size ? this.sets.varied(setsNeeded(example)[0]) : {});
  }

  /** A play takes a formula, so its example's is put in a box that has nothing of the user's. */
  chosePlay({ name, needs }) {
    const typed = this.fields.question.value.trim();
    const example = this.examples.listed.find(({ play }) => play === name);
    if (example && (!typed || this.examples.listed.some(({ question }) => question === typed))) this.editor.set(example.question);
    this.tickSets(needs);
  }

  /** Resolves to whether a deck of one's own now has all these sets. */
  async tickSets(names) {
    if (!this.request().deck || !(await this.showGame())) return false;
    for (const name of names) {
      if (!this.sets.has(name) && !(await this.sets.tick(name))) return false;
    }
    return true;
  }

  /** Show and answer other fields, as a link would, so that Back returns to these. */
  open(fields) {
    remember("ask", fields);
    this.show(currentAddress().fields);
  }

  editFormal({ question, options }) {
    remember("ask", this.request());
    this.open({ ...this.request(), ...options, question });
    this.fields.question.focus();
  }

  /** A field whose new value is null is emptied. */
  answerWith(fields) {
    this.open({ ...(fields.game ? { question: this.fields.question.value } : this.request()), ...fields });
  }

  /** `instead` has fields to send in place of the form's, which keeps what was typed. */
  ask(question, instead = {}) {
    this.editor.set(question);
    this.answer(null, true, instead);
  }

  answer(claim = null, record = true, instead = {}) {
    const request = { ...this.request(), ...instead, ...(claim && { claim }) };
    const needed = ["question", PASTED[this.fields.game.value]?.[0]];
    const empty = needed.find((name) => name && !request[name]);
    if (empty) return this.askFor(empty);
    if (record) remember("ask", request);
    this.editor.read({ isQuiet: true });
    const says = this.examples.wordsFor(request);
    const view = new AnswerView({ request, says, onClaim: (figure) => this.answer(figure), onSkip: () => this.outcome.stop() });
    const onMistake = (mistake) => this.showMistake(mistake, view);
    return this.outcome.run("ask", { ...request, ...this.plays.request, explain: true }, { draw: view.draw, later: view.later, onMistake });
  }

  askFor(name) {
    const message = `there is no ${name.replace("_text", " file")} yet`;
    this.outcome.refuse({ message, hint: "Type one, or pick an example." });
    this.fields[name].focus();
  }

  showMistake(mistake, view) {
    if (this.editor.claim(mistake)) {
      this.outcome.show(null);
      this.fields.question.scrollIntoView({ block: "nearest" });
    } else if (view.request.claim && `${mistake.source} ${mistake.message}`.includes("--claim")) {
      this.outcome.show(view.refusedClaim(mistake));
    } else this.outcome.refuse(mistake);
  }
}

function gameOf(address) {
  if (address.has("deck")) return OWN_DECK;
  if (address.has("game_text")) return OWN_GAME;
  return address.get("game") ?? "holdem";
}

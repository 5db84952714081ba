// The examples beside the Ask page's form.

import { addressOf } from "./address.js";
import { fill, h } from "./dom.js";

export class Examples {
  listed = [];

  /** `onChoose(example, event)` may prevent the click from opening the example's address. */
  constructor(element, onChoose) {
    Object.assign(this, { element, onChoose });
  }

  /** `game` is the name for the address, if it needs one. */
  show(examples, game) {
    if (examples === this.listed) return;
    this.listed = examples;
    const item = (example) => {
      const { says, ...fields } = example;
      const link = { href: addressOf("ask", { ...fields, game }), onclick: (event) => this.onChoose(example, event) };
      return h("li", {}, h("a", link, says, says !== fields.question && h("code", {}, fields.question)));
    };
    fill(this.element, examples.map(item));
  }

  /** The words of the example that asks just this, unless they are the question itself. */
  wordsFor({ game, claim, ...request }) {
    const asksIt = ({ says, claim, ...fields }) => Object.keys({ ...fields, ...request }).every((key) => request[key] === fields[key]);
    const says = this.listed.find(asksIt)?.says;
    return says !== request.question && says;
  }

  hasDeck(text) {
    return this.listed.some((example) => example.deck === text);
  }
}

/** The kinds of card in an example's deck that its question speaks of, such as `land`. */
export function setsNeeded({ deck, question }) {
  const words = question.match(/\w+/g);
  return deck.match(/\w+(?==)/g).filter((name) => words.includes(name) || words.includes(`${name}s`));
}

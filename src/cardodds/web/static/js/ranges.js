// The grid of starting hands, and its squares as text. `ranks` run from the highest down.

import { call, Mistake } from "./api.js";
import { span } from "./dom.js";

export function handAt(ranks, row, column) {
  if (row === column) return ranks[row] + ranks[row];
  return row < column ? `${ranks[row]}${ranks[column]}s` : `${ranks[column]}${ranks[row]}o`;
}

export function combinations(hands) {
  return [...hands].reduce((sum, hand) => sum + ({ s: 4, o: 12 }[hand[2]] ?? 6), 0);
}

/**
 * The squares that the text names, as the server reads it. Any other part, such as AhKh, is in `rest`.
 * Text that cannot be read is kept whole in `rest`, and `mistake` says why.
 */
export async function fetchSquares(text, game) {
  if (!text) return { hands: new Set(), rest: [] };
  try {
    const { squares, rest } = await call("grid", { text, ranks: [...game.ranks] });
    return { hands: new Set(squares), rest };
  } catch (error) {
    if (!(error instanceof Mistake)) throw error;
    return { hands: new Set(), rest: [text], mistake: error.message };
  }
}

/** As players write it: "TT+, ATs+, A5s-A2s, AKo". */
export function writeRange(hands, ranks) {
  const places = span(0, ranks.length - 1);
  const ladders = [
    places.map((i) => handAt(ranks, i, i)),
    ...places.map((i) => places.slice(i + 1).map((j) => handAt(ranks, i, j))),
    ...places.map((i) => places.slice(i + 1).map((j) => handAt(ranks, j, i))),
  ];
  return ladders.flatMap((ladder) => runsOf(ladder, hands)).join(", ");
}

function runsOf(ladder, hands) {
  const runs = [];
  ladder.forEach((hand, i) => {
    if (!hands.has(hand)) return;
    if (hands.has(ladder[i - 1])) runs.at(-1).last = hand;
    else runs.push({ first: hand, last: hand });
  });
  return runs.map(({ first, last }) => {
    if (first === last) return first;
    return first === ladder[0] ? `${last}+` : `${first}-${last}`;
  });
}

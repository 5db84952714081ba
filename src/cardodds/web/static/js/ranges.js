// The grid of starting hands, and ranges as text. `ranks` run from the highest down.

import { span } from "./dom.js";

export function handAt(ranks, row, column) {
  if (row === column) return ranks[row] + ranks[row];
  return row < column ? `${ranks[row]}${ranks[column]}s` : `${ranks[column]}${ranks[row]}o`;
}

export function combinations(hands) {
  return [...hands].reduce((sum, hand) => sum + ({ s: 4, o: 12 }[hand[2]] ?? 6), 0);
}

/** The squares that the text names. Any other part, such as AhKh, is kept as it is in `rest`. */
export function readRange(text, ranks) {
  const hands = new Set();
  const rest = [];
  for (const piece of text.replace(/[[\]]/g, "").split(/[,;]/).map((each) => each.trim())) {
    const words = piece.split(/\s+/).map((word) => handsOf(word, ranks));
    if (words.every(Boolean)) words.flat().forEach((hand) => hands.add(hand));
    else if (piece && piece !== "random") rest.push(piece);
  }
  return { hands, rest };
}

function handsOf(word, ranks) {
  const match = /^(.)(.)([SO]?)(?:(\+)|-(.)(.)\3)?$/.exec(word.toUpperCase());
  if (!match) return null;
  const [, a, b, kind, plus, c = a, d = b] = match;
  const [high, low, otherHigh, otherLow] = [a, b, c, d].map((rank) => ranks.indexOf(rank));
  if ([high, low, otherHigh, otherLow].includes(-1) || high > low) return null;
  const between = (from, to) => span(Math.min(from, to), Math.max(from, to));
  if (high === low) {
    if (kind || c !== d) return null;
    return between(high, plus ? 0 : otherHigh).map((i) => handAt(ranks, i, i));
  }
  if (high !== otherHigh || otherLow <= high || (plus && high > 0 && low === high + 1)) return null;
  const kinds = kind ? [kind.toLowerCase()] : ["s", "o"];
  return between(low, plus ? high + 1 : otherLow).flatMap((i) => kinds.map((k) => a + ranks[i] + k));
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

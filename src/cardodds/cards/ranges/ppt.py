"""ProPokerTools' generic notation: patterns joined by `,` (or), `:` (and) and `!` (but not)."""

import re
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from cardodds import limits
from cardodds.cards.deck import Deck
from cardodds.cards.ranges import listing
from cardodds.cards.ranges.listing import Mask, Slot
from cardodds.cards.ranges.ppt_patterns import PatternReader, slots_of
from cardodds.cards.ranges.typed import Typed
from cardodds.cards.ranges.written import FULL_WEIGHT, Term
from cardodds.errors import LimitError

_MACRO = re.compile(r"\$(ss|ds|np|nt|op|tp|[0-9]g|\w?)", re.IGNORECASE)
_WEIGHT = re.compile(r"\s*([0-9]{1,3})(?![0-9.])")
_PERCENT = re.compile(r"[0-9.]{1,9}%(6h)?")


class _Choice(NamedTuple):
    """The hands that match any of the `patterns` or of the `chains`."""

    patterns: tuple[tuple[Slot, ...], ...] = ()
    chains: tuple["_Chain", ...] = ()


class _Chain(NamedTuple):
    """The hands in all of `kept` and in none of `removed`: `:` and `!`, read from the left."""

    kept: list[_Choice]
    removed: list[_Choice]


class _Part(NamedTuple):
    chain: _Chain
    weight: Fraction | None
    start: int
    end: int


def ppt_terms(typed: Typed, deck: Deck, size: int) -> Iterator[Term]:
    """A term for each part between the outermost commas."""
    parser = Parser(typed, deck, size)
    parts = parser.parts()
    with typed.errors_at(0, len(typed.text)):
        listing.check_search(deck, size, parser.patterns)
    hands = listing.every_hand(deck, size)
    # Parts of one weight are one term, so that many wide parts need no more memory than one.
    for weight in dict.fromkeys(part.weight for part in parts):
        chains = tuple(part.chain for part in parts if part.weight == weight)
        keys = listing.keys_of(hands[_matching(_Choice(chains=chains), deck, size)])
        yield Term(typed.text, size, keys=keys, is_plain=False, weight=weight or FULL_WEIGHT)


def _matching(choice: _Choice, deck: Deck, size: int) -> Mask:
    found = np.zeros(len(listing.every_hand(deck, size)), bool)
    for slots in choice.patterns:
        found |= listing.matching(slots, deck, size)
    for chain in choice.chains:
        left = np.ones_like(found)
        for kept in chain.kept:
            left &= _matching(kept, deck, size)
        for removed in chain.removed:
            left &= ~_matching(removed, deck, size)
        found |= left
    return found


class Parser(PatternReader):
    """Checks a whole text, and counts its `patterns`, before any hand is looked at."""

    def __init__(self, typed: Typed, deck: Deck, size: int) -> None:
        super().__init__(typed, deck)
        self.size = size
        self.patterns = 0

    def parts(self) -> list[_Part]:
        if found := _PERCENT.search(self.text):
            message = "ProPokerTools' percentages follow its own orders of hands, which we lack"
            hint = "List the hands. In hold'em, 15% without --syntax ppt follows our order."
            raise self.typed.error(message, hint, *found.span())
        parts = [self._part()]
        while self.takes(","):
            parts.append(self._part())
        if self.at < len(self.text):
            raise self._unexpected()
        bare = [part for part in parts if part.weight is None]
        if 0 < len(bare) < len(parts):
            message = "in ProPokerTools' notation, every part has a weight or none has"
            raise self.typed.error(message, "Add @100 to this one.", bare[0].start, bare[0].end)
        return parts

    def _part(self) -> _Part:
        self.takes("")
        start = self.at
        chain = self._chain(depth=0)
        weight = None
        if self.takes("@"):
            found = _WEIGHT.match(self.text, self.at)
            if not found or not 1 <= int(found[1]) <= 100:
                raise self.error("a whole number from 1 to 100 must follow @", self.at - 1)
            weight, self.at = Fraction(int(found[1]), 100), found.end()
        return _Part(chain, weight, start, self.at)

    def _chain(self, depth: int) -> _Chain:
        chain = _Chain([self._choice(depth)], [])
        while True:
            if self.takes(":"):
                chain.kept.append(self._choice(depth))
            elif self.takes("!"):
                chain.removed.append(self._choice(depth))
            else:
                return chain

    def _choice(self, depth: int) -> _Choice:
        """A pattern or a range in round brackets, narrowed by any macros that follow it."""
        self.takes("")
        start = self.at
        cards = self.size
        if self.takes("("):
            choice = self._group(depth + 1)
        elif patterns := self.span():
            cards = max(map(len, patterns))
            if cards > self.size:
                raise self.error(f"this is {cards} cards, and a hand is {self.size}", start)
            self.patterns += len(patterns)
            choice = _Choice(tuple(slots_of(pattern, self.deck) for pattern in patterns))
        elif _MACRO.match(self.text, self.at):
            choice = _Choice(patterns=((),))
        else:
            raise self._unexpected()
        kept = [choice]
        while macro := _MACRO.match(self.text, self.at):
            self.at = macro.end()
            kept.append(self._macro(macro, room=self.size - cards))
        return _Choice(chains=(_Chain(kept, []),))

    def _group(self, depth: int) -> _Choice:
        start = self.at - 1
        if depth > limits.NESTING:
            with self.typed.errors_at(start, self.at):
                raise LimitError(f"brackets nest deeper than the limit of {limits.NESTING}")
        chains = [self._chain(depth)]
        while self.takes(","):
            chains.append(self._chain(depth))
        if self.takes(")"):
            return _Choice(chains=tuple(chains))
        if self.at < len(self.text):
            raise self._unexpected()
        raise self.typed.error("this bracket is never closed", "Add a ).", start, start + 1)

    def _macro(self, macro: re.Match[str], room: int) -> _Choice:
        """`room` is for the cards that the pattern before the macro leaves open."""
        name, start = macro[1].lower(), macro.start()
        meanings = {"s": "xx", "o": "xy", "ds": "xxyy", "np": "{" + "*" * self.size + "}"}
        if name == "ss":
            message = "programs disagree on whether $ss allows three cards of a suit"
            raise self.error(message, start, "Write xxyz, or xx!xxyy.")
        if name not in meanings:
            hint = (
                "The macros are $s, $o, $ds and $np, and the cards $R, $B, $F, $M, $Z, $N and $W."
            )
            raise self.error(f"{macro[0]} is not a macro that is known here", start, hint)
        meaning = meanings[name]
        if name in ("s", "o") and room >= len(meaning):
            message = f"{macro[0]} has two readings here: two more cards, or any two of the hand"
            raise self.error(message, start, f"Write :{meaning} for any two.")
        (pattern,) = PatternReader(Typed(meaning, macro[0]), self.deck).span()
        if len(pattern) > self.size:
            raise self.error(f"this is {len(pattern)} cards, and a hand is {self.size}", start)
        self.patterns += 1
        return _Choice((slots_of(pattern, self.deck),))

    def _unexpected(self) -> Exception:
        if self.at >= len(self.text):
            return self.error("a hand is missing at the end", max(self.at - 1, 0))
        mark = self.text[self.at]
        hint = "Write a hand with no spaces, and join hands with a comma, a colon or !."
        if mark == "@":
            hint = "A weight ends a whole part, outside any brackets: (AA,KK)@50."
        return self.error(f"{mark!r} cannot stand here in ProPokerTools' notation", self.at, hint)

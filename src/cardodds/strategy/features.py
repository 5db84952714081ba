"""The things that might decide a choice: whatever the play and its game read of what is seen."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice

import numpy as np
from numpy.typing import NDArray

from cardodds.cards.deck import CardSet
from cardodds.errors import Error
from cardodds.language.checker import Checker
from cardodds.language.coercion import CARD_TYPES
from cardodds.language.place import Place
from cardodds.language.plays.parsing import parse_play
from cardodds.language.syntax import Syntax, parse_expression
from cardodds.language.tree import Type
from cardodds.prose import listed
from cardodds.solving.measuring import Counts, Measurer
from cardodds.solving.playing import Held, PreparedPlay
from cardodds.solving.values import Value, label
from cardodds.strategy.naming import Names

Codes = NDArray[np.intp]

_MOST_EXPRESSIONS = 150
_LARGEST_EXPRESSION = 600
_MOST_COUNTED_CLASSES = 8
_LONGEST_NAME = 40
_NOT_VALUES = (*CARD_TYPES, Type.SET, Type.TUPLE)


@dataclass(frozen=True, eq=False)
class Feature:
    """`codes` has the place of each situation's value among the `labels`, which are in order.

    A `wording` such as `{} land in hand` says that it has some values. A test has `cases` instead:
    the words for no and for yes. One that `is_of_cards` follows "with", and the others "if".
    """

    name: str
    labels: Sequence[str]
    codes: Codes
    wording: str
    cases: tuple[str, ...] = ()
    is_number: bool = False
    is_of_cards: bool = False

    def span(self, codes: Sequence[int]) -> str:
        """Neighbouring values: `2 to 5`."""
        first, last = self.labels[codes[0]], self.labels[codes[-1]]
        return first if len(codes) == 1 else f"{first} to {last}"

    def saying(self, *runs: Sequence[int]) -> str:
        """That it has a value in one of these runs: `0 to 1 or 6 land in hand`."""
        if self.cases:
            return self.cases[runs[0][0]]
        return self.wording.replace("{}", listed(map(self.span, runs), "or"))


@dataclass(frozen=True)
class Sight:
    """All that is seen at one choice. Each zone and variable has an entry for each situation."""

    classes: Sequence[CardSet]
    names: Names
    zones: Mapping[str, Sequence[Held]]
    out: Sequence[Held]
    variables: Mapping[str, Sequence[Value]]


OUT = "also out"
"""What a situation calls the other cards that are known to have left the stock."""


def candidates(sight: Sight, asked: PreparedPlay, players: int) -> list[Feature]:
    """The plainest first, and no two that sort the situations alike."""
    counts = {zone: counts_of(held, sight.classes) for zone, held in sight.zones.items()}
    out = counts_of(sight.out, sight.classes)
    single = [zone for zone in counts if counts[zone].sum(axis=1).max() == 1]
    several = [zone for zone in counts if zone not in single]
    found = chain(
        (_of_cards(zone, sight.zones[zone], sight.names) for zone in single),
        (_feature(name, values) for name, values in sight.variables.items()),
        *(_of_sets(f"in {zone}", counts[zone], sight, asked) for zone in several),
        (_of_cards(zone, sight.zones[zone], sight.names) for zone in several),
        _of_expressions(counts, sight, asked, players),
        _of_sets("out", out, sight, asked),
        [_of_cards(OUT, sight.out, sight.names)],
    )
    different: dict[bytes, Feature] = {}
    for feature in found:
        _, firsts = np.unique(feature.codes, return_index=True)
        if len(firsts) > 1:
            different.setdefault(firsts[feature.codes].tobytes(), feature)
    return list(different.values())


def counts_of(held: Sequence[Held], classes: Sequence[CardSet]) -> Counts:
    rows = {each: [dict(each).get(cards, 0) for cards in classes] for each in set(held)}
    return np.array([rows[each] for each in held], np.int64)


def _feature(
    name: str,
    values: Sequence[Value],
    wording: str = "",
    cases: tuple[str, ...] = (),
    spell: Callable[[Value], str] = label,
) -> Feature:
    ordered = sorted(set(values))
    place = {value: code for code, value in enumerate(ordered)}
    codes = np.array([place[value] for value in values], np.intp)
    is_test = isinstance(ordered[0], bool)
    if is_test and not cases:
        is_one_term = re.fullmatch(r"\w+(\([^()]*\))?", name)
        cases = (f"not {name}" if is_one_term else f"not ({name})", name)
    is_number = not is_test and hasattr(ordered[0], "denominator")
    labels = [spell(value) for value in ordered]
    return Feature(name, labels, codes, wording or f"{name} is {{}}", cases, is_number)


def _of_cards(zone: str, held: Sequence[Held], names: Names) -> Feature:
    return _feature(zone, held, spell=names.spell)


def _of_sets(where: str, counts: Counts, sight: Sight, asked: PreparedPlay) -> Iterator[Feature]:
    """How many there are of each of the game's sets, and of each class if those are few."""
    named = dict(asked.question.game.sets)
    if len(sight.classes) <= _MOST_COUNTED_CLASSES:
        named |= {name: cards for cards, name in sight.names.of.items()}
    # A count of lands also tells the count of the rest, so the names that the user wrote go first.
    written = set(re.findall(r"\w+", " ".join(place.text for place in _places(asked))))
    for name in sorted(named, key=lambda name: name not in written):
        within = [cards & named[name] == cards for cards in sight.classes]
        if (
            sum(cards for cards, has in zip(sight.classes, within, strict=True) if has)
            != named[name]
        ):
            continue
        numbers = counts[:, within].sum(axis=1)
        cases = (f"no {name} {where}", f"{name} {where}")
        some = _feature(f"any {name} {where}", (numbers > 0).tolist(), cases=cases)
        many = _feature(f"{name} {where}", numbers.tolist(), f"{{}} {name} {where}")
        yield from (replace(each, is_of_cards=True) for each in (some, many))


def _places(asked: PreparedPlay) -> Iterator[Place]:
    """The play's expressions, and the meanings of the words with no arguments that it uses."""
    for top in parse_play(asked.play.text, "the play"):
        for statement in top.walk():
            yield from (p for k, p in statement.parts.items() if k in ("test", "value", "count"))
    for word in asked.question.words:
        if not word.parameters:
            yield Place(word.body, 0, len(word.body))


def _terms(syntax: Syntax) -> Iterator[str]:
    """Each call, sum and pattern in an expression, the inner ones first."""
    for part in syntax.parts:
        yield from _terms(part)
    # Of `count(hand, land) is 2-5`, the count itself says more.
    is_pattern = syntax.kind == "match" and syntax.parts[0].kind == "word"
    if is_pattern or syntax.kind in ("call", "sum"):
        yield " ".join(syntax.text.split())


def _of_expressions(
    counts: Mapping[str, Counts], sight: Sight, asked: PreparedPlay, players: int
) -> Iterator[Feature]:
    piles = asked.play.piles
    words = [word.name for word in piles.game.definitions if len(word.parameters) == 1]
    texts = [term for place in _places(asked) for term in _terms(parse_expression(place))]
    texts += [f"{word}({zone})" for word in ("count", *words) for zone in counts]
    measurer = Measurer(piles, players, sight.classes, counts)
    short = (text for text in dict.fromkeys(texts) if len(text) <= _LONGEST_NAME)
    for text in islice(short, _MOST_EXPRESSIONS):
        try:
            expr = Checker(piles.game).check(parse_expression(Place(text, 0, len(text))), {}).expr
            is_fit = expr.type not in _NOT_VALUES and expr.size <= _LARGEST_EXPRESSION
            values = measurer.values(expr) if is_fit else None
        except Error:
            continue  # It is part of a loop, or a word that is not about these cards.
        if values:
            yield _feature(text, values)

"""Where there is no short derivation, split the exact count by the key that tells most."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from math import ceil, log
from typing import NamedTuple

from cardodds.cards.game import Game
from cardodds.engine.inspection import YES, Value, lower, reads_table
from cardodds.explain.cases import CERTAINTY, MOST_LINES, Case, Factor, Working
from cardodds.explain.counts import every_deal
from cardodds.explain.effort import Effort, NoDerivation
from cardodds.explain.formulas import exactly, whole
from cardodds.explain.keys import candidate_keys
from cardodds.explain.scene import Scene, opening, weigh
from cardodds.language.tree import Expr, Question, Type
from cardodds.prose import plural
from cardodds.solving.results import Row
from cardodds.solving.rows import label

NO_DERIVATION = "No derivation of about a dozen lines was found."
THE_VALUE = "(the value)"

_MOST_KEYS = 10
_MOST_SLOW_KEYS = 3
_QUICK_SECONDS = 0.25
_SLOW_SECONDS = 1.5
_PASSES: Value = (1,)

Span = Sequence[Value]
"""Neighbouring values, which share a line."""


class _Split(NamedTuple):
    """For each value of the `key`, the weight of the deals that pass and of those that fail."""

    key: Expr
    words: str
    groups: dict[Value, Counter[Value]]

    @property
    def passing(self) -> list[Value]:
        return sorted(key for key, weights in self.groups.items() if weights[_PASSES])

    @property
    def total(self) -> int:
        return sum(weights.total() for weights in self.groups.values())

    @property
    def is_readable(self) -> bool:
        lines = len(self.passing)
        can_share_lines = self.key.type in (Type.NUMBER, Type.RANK)
        return lines > 1 and (lines <= MOST_LINES or can_share_lines)

    @property
    def doubt(self) -> float:
        """How much is still unknown about the answer once the key is known: its entropy."""
        total = self.total
        entropy = sum(
            weight / total * (log(weights.total()) - log(weight))
            for weights in self.groups.values()
            for weight in weights.values()
        )
        # Rounded, so that keys that tell the same tie, and the first of them wins.
        return round(entropy, 12)

    def chances(self, span: Span) -> tuple[Fraction, Fraction]:
        """The chance that the key is in the span, and that the deal also passes."""
        within = [weights for key, weights in self.groups.items() if span[0] <= key <= span[-1]]
        such = sum(weights.total() for weights in within)
        passing = sum(weights[_PASSES] for weights in within)
        return Fraction(such, self.total), Fraction(passing, self.total)


def break_down(question: Question, players: int, row: Row, effort: Effort) -> Working:
    """Of a yes-or-no question whose answer is the row."""
    splits = _readable_splits(question, players, effort)
    if not splits:
        return bare_count(row)
    best = min(splits, key=lambda split: split.doubt)
    return _working(best, question.game, _totals(question, row, effort))


def _readable_splits(question: Question, players: int, effort: Effort) -> list[_Split]:
    keys = candidate_keys(question, Scene(question.game, {}, (), effort))
    splits: list[_Split] = []

    def try_key(key: Expr, seconds: float) -> None:
        groups = weigh(replace(question, by=key), players, seconds, effort)
        split = _Split(key, keys[key], groups)
        if split.is_readable:
            splits.append(split)

    slow = []
    for key in list(keys)[:_MOST_KEYS]:
        try:
            try_key(key, _QUICK_SECONDS)
        except NoDerivation:
            slow.append(key)
            if len(slow) == _MOST_SLOW_KEYS:
                break
    if slow and not splits:
        with suppress(NoDerivation):
            try_key(slow[0], _SLOW_SECONDS)
    return splits


def bare_count(row: Row) -> Working:
    """The row's own figure, as the one case."""
    said = f"{NO_DERIVATION} The count is exact, but would take too long to split up."
    if row.count is None or not row.total:
        return bare_figure(row, said)
    passing = Factor(whole(row.count), "deals, counted one by one")
    case = Case("the deals that pass", (passing,))
    return Working((case,), _all_deals(row.total), "breakdown", (said,))


def bare_figure(row: Row, why: str) -> Working:
    """The row's own fraction, where it is no count of deals."""
    assert row.fraction is not None
    top, bottom = row.fraction.as_integer_ratio()
    sign = -1 if top < 0 else 1
    case = Case("the exact figure", (Factor(whole(abs(top)), "parts"),), sign)
    total = Case("the whole", (Factor(whole(bottom), "parts"),))
    return Working((case,), total, "breakdown", (why,))


def break_down_mean(question: Question, weights: Counter[Value]) -> Working:
    """Each value, or the mean of a span of them, times its chance."""
    cases = []
    for span in _in_spans(sorted(weights)):
        weight = sum(weights[value] for value in span)
        mean = Fraction(sum(value[0] * weights[value] for value in span), weight)
        worth = Factor(exactly(abs(mean)), "on average" if len(span) > 1 else THE_VALUE)
        chance = Factor(exactly(Fraction(weight, weights.total())), "of the deals")
        title = f"the value is {_span_label(span, question.value, question.game)}"
        cases.append(Case(title, (worth, chance), sign=-1 if mean < 0 else 1))
    adding = [case for case in cases if case.value] or cases
    return Working(tuple(adding), CERTAINTY, "breakdown")


def _all_deals(total: int) -> Case:
    return Case("all the deals that count", (Factor(whole(total), "deals"),))


def _in_spans(keys: Sequence[Value]) -> list[Span]:
    """Neighbouring keys taken together, in few enough lines."""
    step = ceil(len(keys) / MOST_LINES)
    return [keys[start : start + step] for start in range(0, len(keys), step)]


def _span_label(span: Span, key: Expr, game: Game) -> str:
    first = label(span[0], key, game).replace("_", " ")
    last = label(span[-1], key, game).replace("_", " ")
    return first if first == last else f"{first} to {last}"


def _totals(question: Question, row: Row, effort: Effort) -> Iterator[Case]:
    """What people would count out of, best first."""
    if not reads_table(question) or row.players == 2:
        query = lower(question, range(row.players or 0))
        scene, given = opening(query, effort, {})
        if given is YES:
            yield every_deal(scene, scene.piles(*query.value))
    if row.total:
        yield _all_deals(row.total)


def _working(split: _Split, game: Game, totals: Iterator[Case]) -> Working:
    spans = _in_spans(split.passing)
    chances = [split.chances(span) for span in spans]

    def gives_whole_counts(total: Case) -> bool:
        return all(total.value % passing.denominator == 0 for _, passing in chances)

    total = next(filter(gives_whole_counts, totals), CERTAINTY)
    cases = []
    for span, (such, passing) in zip(spans, chances, strict=True):
        title = f"{split.words} is {_span_label(span, split.key, game)}"
        cases.append(Case(title, (_share_of(total, such, passing),)))
    said = f"{NO_DERIVATION} Here are the deals that pass, counted exactly, by {split.words}."
    return Working(tuple(cases), total, "breakdown", (said,))


def _share_of(total: Case, such: Fraction, passing: Fraction) -> Factor:
    """The deals that pass in one span. Where some `such` deals fail, it says out of how many."""
    if total is CERTAINTY:
        return Factor(exactly(passing), "of the deals")
    count = int(passing * total.value)
    such_deals = such * total.value
    if such_deals.denominator == 1 and such_deals > count:
        return Factor(whole(count), f"of the {int(such_deals):,} such deals")
    return Factor(whole(count), plural(count, "deal"))

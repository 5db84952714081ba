"""Choose what to explain of an answer, derive it, and check the result before anyone sees it."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from cardodds.cards.game import Game
from cardodds.engine.inspection import YES, Op, Value, lower, reads_table
from cardodds.explain import names
from cardodds.explain.breakdown import (
    NO_DERIVATION,
    THE_VALUE,
    bare_count,
    bare_figure,
    break_down,
    break_down_mean,
)
from cardodds.explain.cases import CERTAINTY, COUNTED, MOST_LINES, Case, Factor, Working
from cardodds.explain.chances import derive_question
from cardodds.explain.effort import Effort, NoDerivation
from cardodds.explain.formulas import exactly, whole
from cardodds.explain.scene import opening, weigh
from cardodds.explain.seats import derive_over_seats, mean_over_seats
from cardodds.language import tree
from cardodds.language.coercion import card_count
from cardodds.language.tree import TRUE, Expr, Question, Type, joined
from cardodds.language.values import cards_of
from cardodds.prose import listed
from cardodds.solving.results import Result, Row
from cardodds.solving.rows import label
from cardodds.workers.pool import Progress

_WORK = 1.5e9
_RECOUNT_SECONDS = 2
_MOST_VALUES = 14
_MOST_TABLE_LINES = 18
_MOST_SEATS_DEALT = 4
_MOST_BURDEN = 2 * MOST_LINES
_WEIGHTED = (
    "A weighted range has no derivation: each deal counts in proportion to its hands' weights. "
    "The figure is exact. Leave out the weights to see a working."
)


def explain(
    question: Question, result: Result, progress: Progress | None = None, wanted: Row | None = None
) -> Working:
    """The working for one row of the question's answer, or for one whole distribution."""
    rows = chosen_group(result, wanted)
    row = max(reversed(rows), key=lambda row: row.decimal)
    if result.exact:
        with Effort(_WORK, progress) as effort:
            working = _exact(question, result, rows, row, effort)
        expected = 1 if working.row is None else row.fraction
        if working.value != expected:
            raise AssertionError(f"the working gives {working.value}, not {expected}")
    else:
        working = _estimate(result, row)
    every_value = working.row is None
    working = working.opening_with(*_scope(result, row, every_value))
    return working if every_value else replace(working, row=result.rows.index(row))


def chosen_group(result: Result, wanted: Row | None = None) -> list[Row]:
    """The size and key of the `wanted` row, or else the last whose answer is in any doubt."""
    groups = [rows for rows in result.groups() if wanted is None or wanted in rows]
    in_doubt = [rows for rows in groups if rows[0].decimal not in (0, 1)]
    return in_doubt[-1] if in_doubt else groups[-1]


def _scope(result: Result, row: Row, every_value: bool) -> list[str]:
    """A sentence that says which row is explained, unless the working covers them all."""
    parts = [f"{name} is {size}" for name, size in row.sizes.items()]
    if result.rows[0].players != result.rows[-1].players:
        parts.append(f"there are {row.players} players")
    if result.by:
        parts.append(f"{result.by.text} is {row.by}")
    if result.kind == "distribution" and not every_value:
        parts.append(f"{result.value.text} is {row.value}")
    if not parts:
        return []
    return [f"This is for the row where {listed(parts)}. To see another, ask for it alone."]


def _estimate(result: Result, row: Row) -> Working:
    samples = row.samples or 1
    total = Case("the random deals", (Factor(whole(samples), "deals"),))
    if result.kind == "mean":
        said = "An estimate has no derivation: this one is the average over the random deals."
        return Working((), total, "estimate", (said,))
    hits = Factor(whole(round(row.decimal * samples)), "deals")
    said = "An estimate has no derivation: it is the share of the random deals that passed."
    return Working((Case("the random deals that passed", (hits,)),), total, "estimate", (said,))


def _exact(
    question: Question, result: Result, rows: Sequence[Row], row: Row, effort: Effort
) -> Working:
    if any(expr.op == "listed" and expr.value.is_weighted for expr in question.given.walk()):
        return bare_figure(row, _WEIGHTED)
    players = row.players or 0
    try:
        question = _within_key(question, row, effort)
        if result.kind == "mean":
            return _mean(question, players, effort)
        if result.kind == "distribution":
            weights = weigh(question, players, _RECOUNT_SECONDS, effort)[()]
            with suppress(NoDerivation):
                return replace(_each_value(question, players, weights, effort), row=None)
            # The whole table is too long, so explain one row, with some allowance to do it in.
            value = sorted(weights)[rows.index(row)]
            question = replace(question, value=_equal(question.value, value))
            effort.left = max(effort.left, _WORK / 3)
    except NoDerivation:
        return bare_count(row)
    with suppress(NoDerivation):
        return _derive(question, players, effort)
    return break_down(question, players, row, effort)


def _within_key(question: Question, row: Row, effort: Effort) -> Question:
    """The question with the row's key as one more condition."""
    if question.by is None:
        return question
    keys = weigh(replace(question, value=TRUE), row.players or 0, _RECOUNT_SECONDS, effort)
    key = next(key for key in keys if label(key, question.by, question.game) == row.by)
    pairs = zip(question.by.leaves(), key, strict=True)
    tests = [_has_key(leaf, part, question.game) for leaf, part in pairs]
    given = joined("and", [question.given, *tests])
    return replace(question, given=given, by=None)


def _has_key(leaf: Expr, part: int | Fraction, game: Game) -> Expr:
    """Whole piles are said to hold their cards, which the working can then take as known."""
    if leaf.type == Type.CARDS:
        (pile,) = leaf.args
        size = card_count(pile, game)
        if size.fewest == size.most:
            cards = cards_of(int(part), game.deck)
            return tree.test("has", pile, *(tree.const(Type.SET, 1 << card) for card in cards))
    return _equal(leaf, (part,))


def _equal(expr: Expr, value: Value) -> Expr:
    """The test that an expression has this value."""
    pairs = zip(expr.leaves(), value, strict=True)
    tests = [tree.test("==", leaf, tree.const(leaf.type, part)) for leaf, part in pairs]
    return joined("and", tests)


def _derive(question: Question, players: int, effort: Effort) -> Working:
    """The working of a yes-or-no question, if it is worth reading."""
    working = _search(question, players, effort)
    # A working whose lines are each a chance is still better than a breakdown, however heavy.
    if working.burden > _MOST_BURDEN and working.total is not CERTAINTY:
        raise NoDerivation("too many of its numbers would have to be taken on trust")
    if working.method == "breakdown":
        return working.opening_with(f"{NO_DERIVATION} The chances below are counted exactly.")
    return working


def _search(question: Question, players: int, effort: Effort) -> Working:
    if reads_table(question):
        try:
            return derive_over_seats(question, players, effort)
        except NoDerivation:
            # At a small table, each seat can still be dealt as a pile of its own.
            if players > _MOST_SEATS_DEALT:
                raise
    return derive_question(question, range(players), effort, {})


def _each_value(
    question: Question, players: int, weights: Counter[Value], effort: Effort, mean: bool = False
) -> Working:
    """Every value derived over one total; for a `mean`, each times its value."""
    if len(weights) > _MOST_VALUES:
        raise NoDerivation("there are too many values")
    if reads_table(question):
        raise NoDerivation("each value would need its own inclusion and exclusion")
    cases: list[Case] = []
    first = None
    for value in sorted(weights):
        asked = replace(question, value=_equal(question.value, value), mean=False)
        part = derive_question(asked, range(players), effort, {})
        first = first or part
        if part.total.value != first.total.value or part.before != first.before:
            raise NoDerivation("the values are counted out of different totals")
        name = label(value, question.value, question.game)
        lines = _times_value(part.cases, Fraction(value[0])) if mean else part.cases
        cases += [replace(case, title=f"[{name}] {case.title}") for case in lines]
        if len(cases) > _MOST_TABLE_LINES or part.burden > 2 * COUNTED:
            raise NoDerivation("the values take too many lines")
    if first is None or not cases:
        raise NoDerivation("every value is zero")
    return replace(first, cases=tuple(cases))


def _times_value(cases: Sequence[Case], value: Fraction) -> Sequence[Case]:
    if value == 0:
        return []
    worth = Factor(exactly(abs(value)), THE_VALUE)
    sign = -1 if value < 0 else 1
    return [case.times(worth, sign=sign) for case in cases]


def _mean(question: Question, players: int, effort: Effort) -> Working:
    with suppress(NoDerivation):
        if reads_table(question):
            return mean_over_seats(question, players, effort)
        return _card_by_card(question, players, effort)
    weights = weigh(question, players, _RECOUNT_SECONDS, effort)[()]
    said = "The mean is each value times its chance, added up."
    with suppress(NoDerivation):
        return _each_value(question, players, weights, effort, mean=True).opening_with(said)
    return break_down_mean(question, weights).opening_with(f"{NO_DERIVATION} {said}")


def _card_by_card(question: Question, players: int, effort: Effort) -> Working:
    """The mean of a sum over cards is the cards dealt times the mean of one card."""
    query = lower(question, range(players))
    scene, given = opening(query, effort, {})
    view, denominator = query.value
    # YES is the constant 1.
    if view.op is not Op.VIEW or denominator is not YES or min(view.value.weights) < 0:
        raise NoDerivation("the value is no plain sum over cards")
    if given is not YES or scene.known_in(view.zones):
        raise NoDerivation("under the condition, the cards dealt are not all alike")
    weights = view.value.weights
    cards = sum(pile.size for pile in scene.piles(view))
    dealt = Factor(whole(cards), f"cards dealt to {names.pile_name(scene, view.zones)}")
    cases = []
    for worth in sorted(set(weights) - {0}, reverse=True):
        alike = sum(1 << card for card, weight in enumerate(weights) if weight == worth)
        if size := scene.size(alike):
            noun = names.cards_noun(scene, alike).many
            factors = [dealt, Factor(whole(size), noun)]
            if worth > 1:
                factors.append(Factor(whole(worth), "for each"))
            cases.append(Case(f"what {noun} add", tuple(factors)))
    if not 0 < len(cases) <= MOST_LINES:
        raise NoDerivation("the cards have no values, or too many")
    total = Case("what any one card could be", (Factor(whole(sum(scene.live)), "cards"),))
    said = "Each card dealt is equally likely to be any card, and the cards' means add up."
    return Working(tuple(cases), total, before=(said,))

"""Choose what to explain of an answer, derive it, and check the result before anyone sees it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from cardodds.engine.inspection import YES, Op, TooMuchWork, Value, lower, reads_table
from cardodds.explain import formulas, names
from cardodds.explain.breakdown import NO_DERIVATION, bare_count, break_down, in_spans, span_label
from cardodds.explain.cases import CERTAINTY, MOST_LINES, Case, Factor, Working
from cardodds.explain.chances import derive_question
from cardodds.explain.scene import Effort, opening, weigh
from cardodds.explain.seats import derive_over_seats, mean_over_seats
from cardodds.explain.templates import COUNTED
from cardodds.language import tree
from cardodds.language.tree import TRUE, Expr, Question, Type, joined
from cardodds.solving.results import Result, Row
from cardodds.solving.rows import label
from cardodds.workers.pool import Progress

_WORK = 1.5e9
_RECOUNT_SECONDS = 2
_MOST_VALUES = 14
_MOST_TABLE_LINES = 18
_MOST_SEATS_DEALT = 4
_MOST_BURDEN = 2 * MOST_LINES


def explain(question: Question, result: Result, progress: Progress | None = None) -> Working:
    """The working for one row of the question's answer, or for one whole distribution."""
    rows = _chosen_group(result)
    row = max(reversed(rows), key=lambda row: row.decimal)
    if not result.exact:
        working = _estimate(result, row)
    else:
        with Effort(_WORK, progress) as effort:
            working = _exact(question, result, rows, row, effort)
        expected = 1 if working.row is None else row.fraction
        if working.value != expected:
            raise AssertionError(f"the working gives {working.value}, not {expected}")
    scope = _scope(result, row, working.row is None)
    index = None if working.row is None else result.rows.index(row)
    return replace(working, before=(*scope, *working.before), row=index)


def _chosen_group(result: Result) -> list[Row]:
    """The last table size and key whose answer is in any doubt."""
    groups = list(result.groups())
    return next((rows for rows in groups[::-1] if rows[0].decimal not in (0, 1)), groups[-1])


def _scope(result: Result, row: Row, whole: bool) -> list[str]:
    parts = [f"there are {row.players} players"] * (
        result.rows[0].players != result.rows[-1].players
    )
    if result.by:
        parts.append(f"{result.by.text} is {row.by}")
    if result.kind == "distribution" and not whole:
        parts.append(f"{result.value.text} is {row.value}")
    if not parts:
        return []
    return [f"This is for the row where {names.listed(parts)}. To see another, ask for it alone."]


def _estimate(result: Result, row: Row) -> Working:
    samples = row.samples or 1
    total = Case("the random deals", (Factor(str(samples), "deals"),))
    if result.kind == "mean":
        said = "An estimate has no derivation: this one is the average over the random deals."
        return Working((), total, "estimate", (said,))
    hits = Factor(str(round(row.decimal * samples)), "deals")
    said = "An estimate has no derivation: it is the share of the random deals that passed."
    return Working((Case("the random deals that passed", (hits,)),), total, "estimate", (said,))


def _exact(
    question: Question, result: Result, rows: Sequence[Row], row: Row, effort: Effort
) -> Working:
    players = row.players or 0
    try:
        question = _within_key(question, row, effort)
        if result.kind == "mean":
            return _mean(question, players, effort)
        if result.kind == "distribution":
            weights = weigh(question, players, _RECOUNT_SECONDS, effort)[()]
            with suppress(TooMuchWork):
                return replace(_each_value(question, players, weights, effort), row=None)
            value = sorted(weights)[rows.index(row)]
            question = replace(question, value=_equal(question.value, value))
            effort.left = max(effort.left, _WORK / 3)
    except TooMuchWork:
        return bare_count(row)
    with suppress(TooMuchWork):
        return _derive(question, players, effort)
    return break_down(question, players, row, effort)


def _within_key(question: Question, row: Row, effort: Effort) -> Question:
    """The question with the row's key as one more condition."""
    if question.by is None:
        return question
    keys = weigh(replace(question, value=TRUE), row.players or 0, _RECOUNT_SECONDS, effort)
    key = next(key for key in keys if label(key, question.by, question.game) == row.by)
    return replace(
        question, given=joined("and", [question.given, _equal(question.by, key)]), by=None
    )


def _equal(expr: Expr, value: Value) -> Expr:
    pairs = zip(_leaves(expr), value, strict=True)
    return joined("and", [tree.test("==", leaf, tree.const(leaf.type, v)) for leaf, v in pairs])


def _leaves(expr: Expr) -> Iterator[Expr]:
    if expr.type != Type.TUPLE:
        yield expr
    for part in expr.args if expr.type == Type.TUPLE else ():
        yield from _leaves(part)


def _derive(question: Question, players: int, effort: Effort) -> Working:
    """Of a yes-or-no question. Raises `TooMuchWork` if nothing short is found."""
    found = []
    if reads_table(question):
        with suppress(TooMuchWork):
            found.append(derive_over_seats(question, players, effort))
    if not reads_table(question) or (players <= _MOST_SEATS_DEALT and not found):
        found.append(derive_question(question, range(players), effort, {}))
    if not found or (found[0].burden > _MOST_BURDEN and found[0].total is not CERTAINTY):
        raise TooMuchWork
    if found[0].method == "breakdown":
        said = f"{NO_DERIVATION} The chances below are counted exactly."
        return replace(found[0], before=(said, *found[0].before))
    return found[0]


def _each_value(
    question: Question, players: int, weights: Counter[Value], effort: Effort, mean: bool = False
) -> Working:
    """Every value derived over one total; for a `mean`, each times its value."""
    if len(weights) > _MOST_VALUES or reads_table(question):
        raise TooMuchWork
    cases: list[Case] = []
    shared = None
    for value in sorted(weights):
        asked = replace(question, value=_equal(question.value, value), mean=False)
        part = derive_question(asked, range(players), effort, {})
        shared = shared or part
        if (part.total.value, part.before) != (shared.total.value, shared.before):
            raise TooMuchWork
        name = label(value, question.value, question.game)
        for case in part.cases if not mean or value[0] else ():
            if mean:
                worth = Factor(formulas.exactly(abs(Fraction(value[0]))), "for the value")
                case = case.times(worth, sign=-1 if value[0] < 0 else 1)
            cases.append(replace(case, title=f"[{name}] {case.title}"))
        if len(cases) > _MOST_TABLE_LINES or part.burden > COUNTED * 2:
            raise TooMuchWork
    if not cases or shared is None:
        raise TooMuchWork
    return replace(shared, cases=tuple(cases))


def _mean(question: Question, players: int, effort: Effort) -> Working:
    with suppress(TooMuchWork):
        derive = mean_over_seats if reads_table(question) else _card_by_card
        return derive(question, players, effort)
    weights = weigh(question, players, _RECOUNT_SECONDS, effort)[()]
    said = "The mean is each value times its chance, added up."
    with suppress(TooMuchWork):
        working = _each_value(question, players, weights, effort, mean=True)
        return replace(working, before=(said, *working.before))
    cases = []
    for span in in_spans(sorted(weights)):
        chance = Fraction(sum(weights[value] for value in span), weights.total())
        value = Fraction(sum(value[0] * weights[value] for value in span), weights.total()) / chance
        worth = Factor(formulas.exactly(abs(value)), "on average" if span[1:] else "for the value")
        factors = (worth, Factor(formulas.exactly(chance), "of the deals"))
        title = f"the value is {span_label(span, question.value, question.game)}"
        cases.append(Case(title, factors, -1 if value < 0 else 1))
    return Working(tuple(cases), CERTAINTY, "breakdown", (f"{NO_DERIVATION} {said}",))


def _card_by_card(question: Question, players: int, effort: Effort) -> Working:
    """The mean of a sum over cards is the cards dealt times the mean of one card."""
    query = lower(question, range(players))
    (scene, given), (view, scale) = opening(query, effort, {}), query.value
    plain = view.op is Op.VIEW and scale is YES and min(view.value.weights) >= 0
    if not plain or given is not YES or scene.known_in(view.zones):
        raise TooMuchWork
    cards = sum(pile.size for pile in scene.piles(view))
    dealt = Factor(str(cards), f"cards dealt to {names.pile_name(scene, view.zones)}")
    cases = []
    for worth in sorted(set(view.value.weights) - {0}, reverse=True):
        alike = sum(1 << card for card, each in enumerate(view.value.weights) if each == worth)
        if size := scene.size(alike):
            noun = names.cards_noun(scene, alike).many
            factors = (dealt, Factor(str(size), noun), Factor(str(worth), "for each"))
            cases.append(Case(f"what {noun} add", factors[: 2 + (worth > 1)]))
    if not 0 < len(cases) <= MOST_LINES:
        raise TooMuchWork
    total = Case("what any one card could be", (Factor(str(sum(scene.live)), "cards"),))
    said = "Each card dealt is equally likely to be any card, and the cards' means add up."
    return Working(tuple(cases), total, before=(said,))

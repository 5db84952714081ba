"""Where there is no short derivation, split the exact count by the key that tells most."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from math import ceil, log
from typing import NamedTuple

from cardodds.cards.game import Game
from cardodds.engine.inspection import YES, TooMuchWork, Value, lower, pile_bits, reads_table
from cardodds.explain import formulas, names
from cardodds.explain.cases import CERTAINTY, MOST_LINES, Case, Factor, Working
from cardodds.explain.counts import every_deal
from cardodds.explain.scene import Effort, Scene, opening, weigh
from cardodds.language.coercion import card_count, piles
from cardodds.language.tree import Expr, Question, Type
from cardodds.solving.results import Row
from cardodds.solving.rows import label

NO_DERIVATION = "No derivation of about a dozen lines was found."

_QUICK_KEYS, _QUICK_SECONDS = 10, 0.25
_MOST_HEAVY, _SLOW_SECONDS = 3, 1.5
_READINGS = {
    "category": "the best hand of {}",
    "lead": "the leading rank of {}",
    "pattern": "the pattern of equal ranks in {}",
    "shape": "the suit shape of {}",
    "distinct": "the number of ranks in {}",
    "run": "the longest run in {}",
    "straight_ranks": "the number of ranks that would make a straight with {}",
    "ranks": "the set of ranks in {}",
    "starting_hand": "the starting hand of {}",
}


class _Split(NamedTuple):
    key: Expr
    words: str
    groups: dict[Value, Counter[Value]]

    @property
    def passing(self) -> list[Value]:
        return sorted(key for key, weights in self.groups.items() if weights[(1,)])

    @property
    def doubt(self) -> float:
        """How much is still unknown about the answer once the key is known."""
        whole = sum(weights.total() for weights in self.groups.values())
        groups = (
            (n, weights.total()) for weights in self.groups.values() for n in weights.values()
        )
        return round(sum(n / whole * (log(total) - log(n)) for n, total in groups), 12)


def break_down(question: Question, players: int, row: Row, effort: Effort) -> Working:
    """Of a yes-or-no question whose answer is the row."""
    keys = list(_keys(question, Scene(question.game, {}, (), effort)).items())
    splits: list[_Split] = []
    heavy = []
    for key, words in keys[:_QUICK_KEYS]:
        try:
            splits += _split(question, players, key, words, _QUICK_SECONDS, effort)
        except TooMuchWork:
            heavy.append((key, words))
            if len(heavy) == _MOST_HEAVY:
                break
    if heavy and not splits:
        with suppress(TooMuchWork):
            splits += _split(question, players, *heavy[0], _SLOW_SECONDS, effort)
    if not splits:
        return bare_count(row)
    best = min(splits, key=lambda split: split.doubt)
    return _working(best, question.game, _totals(question, row, effort))


def _split(
    question: Question, players: int, key: Expr, words: str, seconds: float, effort: Effort
) -> Iterator[_Split]:
    """The split by this key, if it makes a few lines."""
    split = _Split(key, words, weigh(replace(question, by=key), players, seconds, effort))
    lines = len(split.passing)
    if lines > 1 and (lines <= MOST_LINES or key.type in (Type.NUMBER, Type.RANK)):
        yield split


def bare_count(row: Row) -> Working:
    """The row's own figure, as the one case."""
    assert row.fraction is not None
    said = (f"{NO_DERIVATION} The count is exact, but would take too long to split up.",)
    if row.count is None or not row.total:
        top, bottom = row.fraction.as_integer_ratio()
        case = Case("the exact figure", (Factor(str(abs(top)), "parts"),), -1 if top < 0 else 1)
        return Working(
            (case,), Case("the whole", (Factor(str(bottom), "parts"),)), "breakdown", said
        )
    case = Case("the deals that pass", (Factor(str(row.count), "deals, counted one by one"),))
    return Working((case,), _all_deals(row.total), "breakdown", said)


def _all_deals(total: int) -> Case:
    return Case("all the deals that count", (Factor(str(total), "deals"),))


def in_spans(keys: Sequence[Value]) -> list[Sequence[Value]]:
    """Neighbouring keys taken together, in few enough lines."""
    step = ceil(len(keys) / MOST_LINES)
    return [keys[i : i + step] for i in range(0, len(keys), step)]


def span_label(span: Sequence[Value], key: Expr, game: Game) -> str:
    ends = dict.fromkeys(label(end, key, game).replace("_", " ") for end in (span[0], span[-1]))
    return " to ".join(ends)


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
    whole = sum(weights.total() for weights in split.groups.values())
    spans = in_spans(split.passing)
    chances = [Fraction(sum(split.groups[key][(1,)] for key in span), whole) for span in spans]
    fitting = (t for t in totals if all(t.value % chance.denominator == 0 for chance in chances))
    total, cases = next(fitting, CERTAINTY), []
    for span, chance in zip(spans, chances, strict=True):
        within = (weights for key, weights in split.groups.items() if span[0] <= key <= span[-1])
        such = total.value * sum(weights.total() for weights in within) / whole
        count, words = chance * total.value, "of the deals"
        if total is not CERTAINTY:
            partly = such.denominator == 1 and such > count
            words = f"of the {int(such):,} such deals" if partly else f"deal{'s' * (count != 1)}"
        title = f"{split.words} is {span_label(span, split.key, game)}"
        cases.append(Case(title, (Factor(formulas.exactly(count), words),)))
    said = f"{NO_DERIVATION} Here are the deals that pass, counted exactly, by {split.words}."
    return Working(tuple(cases), total, "breakdown", (said,))


def _keys(question: Question, scene: Scene) -> dict[Expr, str]:
    """What the question itself measures, then the usual measures of the cards that it reads."""
    measured = list(_measured(question.value))
    groups = [expr for expr in measured if expr.type in (Type.CARDS, Type.SEAT)]
    groups += (pile for whole in list(groups) for pile in sorted(piles(whole), key=repr))
    usual = (key for cards in dict.fromkeys(groups) for key in _usual(cards, question.game))
    keys = {key: words for key in (*measured, *usual) if (words := _words(key, scene))}
    tests = [key for key in keys if key.op == "seats"]
    for i, key in enumerate(tests if tests[1:] else (), 1):
        keys[key] = keys[key].replace("the test", f"the question's test number {i}")
    return keys


def _measured(expr: Expr) -> Iterator[Expr]:
    """The parts of an expression, outermost first; of a test on seats, how many pass it."""
    if expr.op == "seats" and expr.args[1].type == Type.BOOL:
        yield Expr("seats", Type.NUMBER, expr.args, expr.value._replace(kind="sum"))
    if not any(part.op == "each" for part in expr.walk()):
        yield expr
    if expr.op != "add" or not _is_points(expr):
        for arg in dict.fromkeys(expr.args):
            yield from (
                found for found in _measured(arg) if expr.op != "seats" or found.op != "seats"
            )


def _usual(cards: Expr, game: Game) -> Iterator[Expr]:
    if game.deck.ranks:
        if game.poker.ace_low and card_count(cards, game)[1] >= 5:
            yield Expr("category", Type.CATEGORY, (Expr("strength", Type.STRENGTH, (cards,)),))
        yield Expr("pattern", Type.PATTERN, (cards,))
        yield Expr("nth", Type.RANK, (cards,), 1)
        yield Expr("shape", Type.SHAPE, (cards,))


def _is_points(expr: Expr) -> bool:
    """Whether a sum is of numbers times counts of the same cards."""
    if not all(term.op == "multiply" and term.args[0].op == "const" for term in expr.args):
        return False
    counts = [term.args[1] for term in expr.args]
    return all(count.op == "count" and count.args[0] == counts[0].args[0] for count in counts)


def _words(key: Expr, scene: Scene) -> str:
    """A name for the key, or nothing if it has no plain one."""
    if key.op == "seats":
        return f"the number of {'opponents' if key.value.first else 'players'} who pass the test"
    if key.op == "add" and _is_points(key):
        name = _cards_name(key.args[0].args[1].args[:1], scene)
        return name and f"the point count of {name}"
    if key.op == "count" and key.args[1].op == "const" and key.args[1].type == Type.SET:
        name = _cards_name(key.args[:1], scene)
        cards = key.args[1].value & scene.left
        return (
            name and cards and f"the number of {names.cards_noun(scene, cards).many} in {name}"
        ) or ""
    if key.op == "nth" and abs(key.value) == 1 and (name := _cards_name(key.args, scene)):
        return f"the {'highest' if key.value == 1 else 'lowest'} card of {name}"
    if key.op in _READINGS:
        name = _cards_name(key.args[0].args if key.args[0].op == "strength" else key.args, scene)
        return name and _READINGS[key.op].format(name)
    return ""


def _cards_name(parts: Sequence[Expr], scene: Scene) -> str:
    whole = [expr for part in parts for expr in part.walk()]
    if not whole or any(expr.op not in ("union", "zone", "seat") for expr in whole):
        return ""
    bits = pile_bits(scene.game)
    zones = {bits[e.value] if e.op == "zone" else 1 << e.value for e in whole if not e.args}
    return names.pile_name(scene, sum(zones))

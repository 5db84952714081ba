"""Judge a question's tally against its exact chances."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import lru_cache
from math import gcd, lcm

import numpy as np

from cardodds.cards.game import Game
from cardodds.engine.lower.query import Value
from cardodds.errors import LimitError
from cardodds.fairness.checks.expecting import Law, laws_of
from cardodds.fairness.checks.findings import Cells, Check, Finding, Untested, times
from cardodds.fairness.checks.observing import EventTally, Lowered
from cardodds.fairness.checks.probes import TOO_LONG, Probe
from cardodds.fairness.checks.splitting import leaves, parts_of, reads_cards
from cardodds.fairness.checks.streaks import streak_checks
from cardodds.fairness.checks.tails import Pearson, Sum, binomial_p
from cardodds.language.tree import Expr, Type
from cardodds.logs.deals import Layout
from cardodds.render.figures import number
from cardodds.solving.rows import label

MOST_KEYS = 2_000
MOST_CONTEXTS = 500
MOST_VALUES = 20_000
# Where other hands are hidden, the odds of an event on the board may be off by this factor.
LOOSE_ODDS = 3
_FEWEST_EXPECTED = 5
_YES: Value = (1,)


class _UntestableError(Exception):
    pass


@dataclass
class Outcomes:
    """The deals of one key. `chances` has, for each value, how many deals had each chance of it."""

    hits: Counter[Value] = field(default_factory=Counter)
    chances: dict[Value, Counter[float]] = field(default_factory=lambda: defaultdict(Counter))
    laws: list[tuple[Law, int]] = field(default_factory=list)

    @property
    def n(self) -> int:
        return self.hits.total()

    def expected(self, value: Value) -> float:
        return sum(p * deals for p, deals in sorted(self.chances[value].items())) / self.n

    def p(self, value: Value, odds: float) -> float:
        chances = sorted(self.chances[value].items()) or [(0.0, self.n)]
        p, deals = np.array(chances, float).T
        if len(p) == 1 and odds == 1:
            return float(binomial_p(self.hits[value], deals[0], p[0]))
        low, high = (Sum.of_hits(p * k / (p * k + (1 - p)), deals) for k in (1 / odds, odds))
        return min(1.0, 2 * min(low.at_most(self.hits[value]), high.at_least(self.hits[value])))


def event_findings(lowered: Lowered, tally: EventTally, group: Layout) -> Iterator[Finding]:
    probe = lowered.probe
    try:
        keyed = _redealt(lowered, tally) if probe.street else _counted(lowered, tally, group)
    except _UntestableError as why:
        yield Untested(probe.name, str(why), asked=probe.asked)
        return
    if len(keyed) > MOST_KEYS:
        raise LimitError(f"{probe.name} has over the limit of {MOST_KEYS:,} keys in this log")
    if not keyed:
        yield Untested(probe.name, _why_none(probe), asked=probe.asked)
    for key in sorted(keyed):
        question = probe.question
        by = _label(key, question.by, question.game) if question.by else None
        check = _check(probe, keyed[key])
        yield replace(check, by=by, question=question.text, basis=probe.basis)
        if probe.streaks and check.expected:
            yield from streak_checks(probe.name, tally.streaks, check.expected)


def _why_none(probe: Probe) -> str:
    walked = (part for whole in parts_of(probe.question) for part in whole.walk())
    if columns := sorted({part.value.name for part in walked if part.op == "column"}):
        return f"no deal meets its condition on {', '.join(columns)}, or the log lacks that column"
    return "no logged deal shows its cards and meets its condition"


def _counted(lowered: Lowered, tally: EventTally, group: Layout) -> dict[Value, Outcomes]:
    probe, width = lowered.probe, len(lowered.query.keys)
    own = [reads_cards(key) for key in leaves(probe.question.by, "tuple")]
    keyed: dict[Value, Outcomes] = defaultdict(Outcomes)
    strata: Counter[tuple[Value, Value]] = Counter()
    for keys, deals in tally.counts.items():
        key, value = lowered.query.read(keys[:width])
        keyed[key].hits[value] += deals
        strata[key, _numbers(keys[width:])] += deals
    if len({context for _, context in strata}) > MOST_CONTEXTS:
        raise _UntestableError(f"its chance would have to be counted over {MOST_CONTEXTS} times")
    for (key, context), deals in sorted(strata.items()):
        laws = laws_of(probe.counted.at(context), group.players, probe.seconds)
        if laws is None:
            raise _UntestableError(TOO_LONG)
        law = laws[tuple(part for part, is_own in zip(key, own, strict=True) if is_own)]
        if len(law) > MOST_VALUES:
            raise _UntestableError(f"it has over {MOST_VALUES:,} possible values")
        keyed[key].laws.append((law, deals))
        for value, chance in law.items():
            keyed[key].chances[value][float(chance)] += deals
    return keyed


def _numbers(halves: Sequence[int]) -> Value:
    pairs = zip(halves[::2], halves[1::2], strict=True)
    return tuple(top if bottom in (0, 1) else Fraction(top, bottom) for top, bottom in pairs)


def _redealt(lowered: Lowered, tally: EventTally) -> dict[Value, Outcomes]:
    """Given the streets that it was set against, the real one is any of them with equal chance."""
    keyed: dict[Value, Outcomes] = defaultdict(Outcomes)
    for (*keys, streets, hits, real), deals in tally.counts.items():
        key, value = lowered.query.read(keys)
        keyed[key].hits[value] += deals * real
        keyed[key].chances[value][hits / streets] += deals
    return keyed


def _check(probe: Probe, found: Outcomes) -> Check:
    question, n = probe.question, found.n
    odds = LOOSE_ODDS if probe.basis == "loose" else 1
    check = Check(probe.name, "asked" if probe.asked else "events", n, 1.0)
    if question.value.type == Type.BOOL:
        hits, expected = found.hits[_YES], found.expected(_YES)
        cells = Cells.of([""], n, [hits], expected)
        p = found.p(_YES, odds)
        return replace(check, p=p, observed=hits / n, expected=expected, cells=cells)
    values = sorted({*found.chances, *found.hits})
    labels = _labels(tuple(values), question.value, question.game)
    chances = [found.expected(value) for value in values]
    cells = Cells.of(labels, n, [found.hits[value] for value in values], chances)
    if question.mean and found.laws:
        p, detail = _mean(found, values)
    elif len(found.laws) == 1:
        p, detail = cells.farthest()
        p = min(1.0, 2 * min(p, _spread_p(cells, n)))
    else:
        ranked = ((found.p(v, odds), found.p(v, 1), i) for i, v in enumerate(values))
        p, _, worst = min(ranked)
        p = min(1.0, p * len(values))
        detail = times(cells.hits[worst], n * chances[worst], of=labels[worst])
    return replace(check, p=p, detail=detail, cells=cells)


def _spread_p(cells: Cells, n: int) -> float:
    """Pearson's test, with the rare values pooled."""
    order = np.argsort(cells.chances, kind="stable")
    chances, hits = cells.chances[order], cells.hits[order]
    thin = int((n * chances < _FEWEST_EXPECTED).sum())
    pooled = max(thin, 1 + int((n * chances.cumsum() < _FEWEST_EXPECTED).sum()))
    if pooled >= len(chances):
        return 1.0
    chances, hits = (np.append(a[:pooled].sum(), a[pooled:]) for a in (chances, hits))
    return Pearson.of_cells(chances).p(float(((hits - n * chances) ** 2 / chances).sum() / n), n)


def _mean(found: Outcomes, values: list[Value]) -> tuple[float, str]:
    numbers = [Fraction(value) for (value,) in values]
    unit = lcm(*(each.denominator for each in numbers))
    step = gcd(*(int((each - numbers[0]) * unit) for each in numbers)) or 1
    law = Sum(
        np.array(numbers, float),
        np.array([[law.get(value, 0) for value in values] for law, _ in found.laws], float),
        np.array([deals for _, deals in found.laws], float),
        step / unit,
    )
    total = float(sum(value * hits for (value,), hits in found.hits.items()))
    return law.p(total), f"mean {number(total / found.n)}, expected {number(law.mean / found.n)}"


@lru_cache(maxsize=256)
def _labels(values: tuple[Value, ...], expr: Expr, game: Game) -> tuple[str, ...]:
    return tuple(_label(value, expr, game) for value in values)


def _label(value: Value, expr: Expr, game: Game) -> str:
    names = []
    for part, leaf in zip(value, leaves(expr, "tuple"), strict=True):
        column = next((each.value for each in leaf.walk() if each.op == "column"), None)
        if column and leaf.type == Type.TEXT:
            names.append(column.labels[part])
        elif column and column.scale > 1 and leaf.type == Type.NUMBER:
            names.append(f"{float(part):.12g}")
        else:
            names.append(label((part,), leaf, game))
    return ", ".join(names)

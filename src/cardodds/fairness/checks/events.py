"""Judge a question's tally against its exact chances."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import partial
from itertools import compress
from math import gcd, lcm

import numpy as np

from cardodds.errors import LimitError
from cardodds.fairness.checks.battery import EventTally
from cardodds.fairness.checks.expecting import Law, laws_of
from cardodds.fairness.checks.findings import Cells, Check, Finding, Untested, times
from cardodds.fairness.checks.hidden import BLANKET_ODDS, Band
from cardodds.fairness.checks.probes import TOO_LONG, Probe, UntestableError, reads_folded_hands
from cardodds.fairness.checks.splitting import leaves, reads_cards, subtrees
from cardodds.fairness.checks.streaks import streak_check
from cardodds.fairness.checks.tails import Pearson, Sum, binomial_p
from cardodds.language.tree import Expr, Type
from cardodds.logs.deals import Layout
from cardodds.render.figures import number
from cardodds.solving.observing import Lowered
from cardodds.solving.values import Parts, Value, label

MOST_KEYS = 2_000
MOST_CONTEXTS = 500
MOST_VALUES = 20_000
_FEWEST_EXPECTED = 5
_FOLDED = "Every hand that was dealt counts, folded or not, as if all had stayed to the showdown."


@dataclass
class Outcomes:
    """The deals of one key.

    hits: how many deals had each value.
    chances: for each value, how many deals had each chance of it, with its room for hidden hands.
    laws: each exact law that applied, and to how many deals. Redealt streets have none.
    estimated: whether the chances come from a few redealt streets.
    """

    hits: Counter[Value] = field(default_factory=Counter)
    chances: dict[Value, Counter[Band]] = field(default_factory=lambda: defaultdict(Counter))
    laws: list[tuple[Law, int]] = field(default_factory=list)
    estimated: bool = False

    @property
    def n(self) -> int:
        return self.hits.total()

    def band(self, value: Value) -> Band:
        return _mean_band(self.chances[value], self.n)

    def p(self, value: Value, strict: bool = False) -> float:
        """The two-sided p-value of its count. `strict` leaves no room for hidden hands."""
        hits = self.hits[value]
        strata = sorted(self.chances[value].items()) or [(Band(0, 0, 0), self.n)]
        fair, low, high, deals = np.array([(*band, deals) for band, deals in strata], float).T
        if strict:
            low = high = fair
        if len(deals) == 1:
            return float(binomial_p(hits, deals[0], low[0], high[0]))
        too_few = Sum.of_hits(low, deals).at_most(hits)
        too_many = Sum.of_hits(high, deals).at_least(hits)
        return min(1.0, 2 * min(too_few, too_many))


def _mean_band(bands: Counter[Band], n: int) -> Band:
    """Over `n` deals, of which those with no band had no chance."""
    strata = sorted(bands.items())
    return Band(*(sum(band[part] * deals for band, deals in strata) / n for part in range(3)))


def event_findings(
    probe: Probe, lowered: Lowered, tally: EventTally, group: Layout
) -> Iterator[Finding]:
    """A check for each key of the probe's question, or the reason that there is none."""
    question = probe.question
    try:
        if probe.street:
            keyed = _redealt(probe, lowered, tally)
        else:
            keyed = _counted(probe, lowered, tally, group)
    except UntestableError as why:
        yield Untested(probe.name, str(why), asked=probe.asked)
        return
    if len(keyed) > MOST_KEYS:
        raise LimitError(f"{probe.name} has over the limit of {MOST_KEYS:,} keys in this log")
    if not keyed:
        yield Untested(probe.name, _why_none(probe), asked=probe.asked)
    note = _FOLDED if probe.asked and reads_folded_hands(question) else ""
    for key in sorted(keyed):
        by = _label(key, question.by) if question.by else None
        check = _check(probe, keyed[key])
        yield replace(check, by=by, question=question.text, basis=probe.basis, note=note)
        if probe.streaks and check.expected:
            yield streak_check(f"with {probe.name}", tally.hit_streak, check.expected)
            yield streak_check(f"without {probe.name}", tally.miss_streak, 1 - check.expected)


def _why_none(probe: Probe) -> str:
    columns = sorted({part.value.name for part in subtrees(probe.question) if part.op == "column"})
    if columns:
        return f"no deal meets its condition on {', '.join(columns)}, or the log lacks that column"
    return "no logged deal shows its cards and meets its condition"


def _counted(
    probe: Probe, lowered: Lowered, tally: EventTally, group: Layout
) -> dict[Value, Outcomes]:
    """Deals with the same key and context are a stratum, and share one exact law."""
    keyed: dict[Value, Outcomes] = defaultdict(Outcomes)
    strata: Counter[tuple[Value, Parts]] = Counter()
    for seen, deals in zip(lowered.decode(tally.counts), tally.counts.values(), strict=True):
        keyed[seen.key].hits[seen.value] += deals
        strata[seen.key, seen.extras] += deals
    if len({context for _, context in strata}) > MOST_CONTEXTS:
        raise UntestableError(f"its chance would have to be counted over {MOST_CONTEXTS} times")
    for (key, context), deals in sorted(strata.items()):
        laws = laws_of(probe.counted.at(context), group.players, probe.seconds)
        if laws is None:
            raise UntestableError(TOO_LONG)
        law = laws[_key_from_cards(key, probe.question.by)]
        if len(law) > MOST_VALUES:
            raise UntestableError(f"it has over {MOST_VALUES:,} possible values")
        keyed[key].laws.append((law, deals))
        for value, chance in law.items():
            fair = float(chance)
            keyed[key].chances[value][Band(fair, fair, fair)] += deals
    return keyed


def _key_from_cards(key: Value, by: Expr | None) -> Value:
    """The parts of a key that read this deal's cards, since a law is keyed by those alone."""
    from_cards = map(reads_cards, leaves(by, "tuple"))
    return tuple(compress(_parts(key), from_cards)) or None


def _parts(value: Value) -> tuple[Value, ...]:
    return value if isinstance(value, tuple) else (value,)


def _redealt(probe: Probe, lowered: Lowered, tally: EventTally) -> dict[Value, Outcomes]:
    """Given the streets that it was set against, the real one is any of them with equal chance."""
    banded = _banded(lowered, tally)
    odds = BLANKET_ODDS if probe.basis == "loose" else 1
    # The deals that have a band lend its odds to those that have none.
    factors = {
        (key, value): _mean_band(bands, _deals_in(chances)).odds_factors()
        for key, chances in banded.items()
        for value, bands in chances.items()
    }
    keyed: dict[Value, Outcomes] = defaultdict(partial(Outcomes, estimated=True))
    for seen, (code, deals) in zip(lowered.decode(tally.counts), tally.counts.items(), strict=True):
        streets, with_value, is_real = code[-3:]
        outcomes = keyed[seen.key]
        down, up = factors.get((seen.key, seen.value), (1 / odds, odds))
        outcomes.chances[seen.value][Band.by_odds(with_value / streets, down, up)] += deals
        if is_real:
            outcomes.hits[seen.value] += deals
    for key, chances in banded.items():
        if _deals_in(chances) == keyed[key].n:
            keyed[key] = Outcomes(keyed[key].hits, chances)
    return keyed


def _banded(lowered: Lowered, tally: EventTally) -> dict[Value, dict[Value, Counter[Band]]]:
    """For each key and value, how many deals had each band."""
    keyed: dict[Value, dict[Value, Counter[Band]]] = defaultdict(lambda: defaultdict(Counter))
    decoded = lowered.decode(code for code, _ in tally.bands)
    for seen, ((_, band), deals) in zip(decoded, tally.bands.items(), strict=True):
        keyed[seen.key][seen.value][band] += deals
    return keyed


def _deals_in(chances: dict[Value, Counter[Band]]) -> int:
    """Each deal's chances add up to 1."""
    return round(sum(band.fair * n for bands in chances.values() for band, n in bands.items()))


def _cells(found: Outcomes, values: Sequence[Value], labels: Sequence[str]) -> Cells:
    fair, low, high = np.minimum(1, [found.band(value) for value in values]).T
    cells = Cells.of(labels, found.n, [found.hits[value] for value in values], fair)
    return cells._replace(room=(low, high))


def _check(probe: Probe, found: Outcomes) -> Check:
    question, n = probe.question, found.n
    check = Check(probe.name, "asked" if probe.asked else "events", n, 1.0)
    check = replace(check, estimated=found.estimated)
    if question.value.type == Type.BOOL:
        band = found.band(True)
        if probe.basis == "loose":
            check = replace(check, allowed_low=band.low, allowed_high=band.high)
        observed, cells = found.hits[True] / n, _cells(found, [True], [""])
        return replace(check, p=found.p(True), observed=observed, expected=band.fair, cells=cells)
    values = sorted({*found.chances, *found.hits})
    labels = [_label(value, question.value) for value in values]
    cells = _cells(found, values, labels)
    if question.mean and found.laws:
        p, detail = _mean(found, values)
    elif len(found.laws) == 1:
        # Either one value is far out or many are a little. Trying both doubles the p-value.
        farthest_p, detail = cells.farthest()
        p = min(1.0, 2 * min(farthest_p, _spread_p(cells, n)))
    else:
        # Loose odds leave many values tied at 1, so the strict p-value breaks ties.
        p_values = [(found.p(value), found.p(value, strict=True)) for value in values]
        worst = p_values.index(min(p_values))
        p = min(1.0, found.p(values[worst]) * len(values))
        detail = times(cells.hits[worst], cells.expected[worst], of=labels[worst])
    return replace(check, p=p, detail=detail, cells=cells)


def _spread_p(cells: Cells, n: int) -> float:
    """Pearson's test, with the rare values pooled."""
    order = np.argsort(cells.chances, kind="stable")
    chances, hits = cells.chances[order], cells.hits[order]
    # The pool takes every thin value, and at least enough values not to be thin itself.
    thin = int((n * chances < _FEWEST_EXPECTED).sum())
    enough = 1 + int((n * chances.cumsum() < _FEWEST_EXPECTED).sum())
    pooled = max(thin, enough)
    if pooled >= len(chances):
        return 1.0
    chances = np.append(chances[:pooled].sum(), chances[pooled:])
    hits = np.append(hits[:pooled].sum(), hits[pooled:])
    statistic = float(((hits - n * chances) ** 2 / chances).sum() / n)
    return Pearson.of_cells(chances).p(statistic, n)


def _mean(found: Outcomes, values: list[Value]) -> tuple[float, str]:
    """The p-value of the values' total, and a note of their mean."""
    numbers = [Fraction(value) for value in values]
    law_of_total = Sum(
        values=np.array(numbers, float),
        chances=np.array([[law.get(value, 0) for value in values] for law, _ in found.laws], float),
        counts=np.array([deals for _, deals in found.laws], float),
        step=_common_step(numbers),
    )
    total = float(sum(value * hits for value, hits in found.hits.items()))
    detail = f"mean {number(total / found.n)}, expected {number(law_of_total.mean / found.n)}"
    return law_of_total.p(total), detail


def _common_step(numbers: Sequence[Fraction]) -> float:
    """The largest step that goes a whole number of times into each gap between the numbers.

    >>> _common_step([Fraction(1), Fraction(5, 2), Fraction(7)])
    1.5
    """
    denominator = lcm(*(each.denominator for each in numbers))
    gaps = [int((each - numbers[0]) * denominator) for each in numbers]
    return (gcd(*gaps) or 1) / denominator


def _label(value: Value, expr: Expr) -> str:
    parts = zip(_parts(value), leaves(expr, "tuple"), strict=True)
    return ", ".join(_part_label(part, leaf) for part, leaf in parts)


def _part_label(part: Value, leaf: Expr) -> str:
    """What comes from a column is written as the log has it."""
    column = next((each.value for each in leaf.walk() if each.op == "column"), None)
    if column and leaf.type == Type.TEXT:
        return str(column.labels[part.code])
    if column and column.scale > 1 and leaf.type == Type.NUMBER:
        return f"{float(part):.12g}"
    return label(part)

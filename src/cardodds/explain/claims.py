"""Check a quoted figure against an answer, and name the slip that would explain a wrong one."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from math import comb, factorial
from typing import Literal

from cardodds.errors import OptionError
from cardodds.solving.results import Result

Form = Literal["percent", "decimal", "in", "against", "in favour"]
ChanceAt = Callable[[int], Fraction | None]
"""The same question's chance at a table of so many seats; None if it has none."""

_LONGEST = 100
_MOST_SEATS_IN_AN_EVENT = 3
_MOST_SLIPS = 2
_SCALES = {None: 1, "thousand": 10**3, "million": 10**6, "billion": 10**9, "trillion": 10**12}
_FORMS = 'Write it as 16.5%, .0102, 1/167, "1 in 642", 220:1 or "220 to 1".'
_NUMBER = r"((?:\d[\d.,' ]*|[.,]\d+)(?:e[-+]?\d{1,2})?(?: ?(?:thousand|[mb]illion|trillion))?)"
_ALONE = re.compile(rf"(-?){_NUMBER} ?(%|per ?cent)?")
_RATIO = re.compile(rf"{_NUMBER} ?(?:/|-?in-?|in every|out of|of) ?{_NUMBER}")
_ODDS = re.compile(
    rf"{_NUMBER} ?(?::|-?to-?|-) ?{_NUMBER} ?(against|on|for|in favou?r|favou?rite)?"
)


@dataclass(frozen=True)
class Claim:
    """A quoted figure. It stands for any value from `low` to `high`, all of which round to it."""

    text: str
    form: Form
    value: Fraction
    low: Fraction
    high: Fraction

    def fits(self, value: Fraction) -> bool:
        return self.low <= value <= self.high


@dataclass(frozen=True)
class Verdict:
    """`factor` is the claim over the answer. A claim about an estimate is `right` if it reaches
    the 95% interval.
    """

    claim: Claim
    right: bool
    factor: float | None
    slips: tuple[str, ...] = ()


def read_claim(figure: str | float | Fraction) -> Claim:
    """A figure as people quote it.

    >>> [str(read_claim(text).value) for text in ("18,61 %", ".0102", "1 in 4,165", "220:1")]
    ['1861/10000', '51/5000', '1/4165', '1/221']
    """
    text = " ".join(str(figure).split())
    plain = re.sub(r"^(about |~ ?|≈ ?)", "", text.lower().replace("’", "'").replace("−", "-"))
    plain = re.sub(r"\bone\b|\ba(?= [mbt])", "1", plain)
    try:
        if len(text) <= _LONGEST and (claim := _read(text, plain)):
            return claim
    except (ValueError, ZeroDivisionError):
        pass
    raise OptionError(
        "this is not a figure", text=text, end=len(text), source="--claim", hint=_FORMS
    )


def _read(text: str, plain: str) -> Claim | None:
    if match := _ALONE.fullmatch(plain):
        value, half = _number(match[2], grouped=False)
        value, scale = -value if match[1] else value, 100 if match[3] else 1
        ends = (value / scale, (value - half) / scale, (value + half) / scale)
        return Claim(text, "percent" if match[3] else "decimal", *ends)
    if match := _RATIO.fullmatch(plain):
        (hits, hits_half), (total, half) = _number(match[1]), _number(match[2])
        if hits == 0 or (hits != 1 and re.fullmatch("10+", str(total))):
            ends = (hits / total, (hits - hits_half) / total, (hits + hits_half) / total)
            return Claim(text, "in", *ends)
        half = _round_figure(total, half) if hits == 1 else half
        return Claim(text, "in", hits / total, hits / (total + half), hits / (total - half))
    if match := _ODDS.fullmatch(plain):
        return _odds(text, match)
    return None


def _odds(text: str, match: re.Match[str]) -> Claim:
    """The longer side is the rounded one. With no word to say which, it is the side against."""
    first, second = _number(match[1]), _number(match[2])
    (short, _), (long, half) = sorted((first, second), key=lambda side: (side[0], -side[1]))
    half = _round_figure(long, half)
    ends = (short / (short + long), short / (short + long + half), short / (short + long - half))
    claim = Claim(text, "against", *ends)
    in_favour = match[3] and (match[3] == "against") == (first[0] < second[0])
    return _turned(claim) if in_favour else claim


def _turned(claim: Claim) -> Claim:
    return Claim(claim.text, "in favour", 1 - claim.value, 1 - claim.high, 1 - claim.low)


def _number(text: str, grouped: bool = True) -> tuple[Fraction, Fraction]:
    """A number and half a unit of its last digit. `grouped` reads 1,234 as a whole number."""
    match = re.fullmatch(r"([\d.,' ]+?) ?(?:e([-+]?\d+))? ?([a-z]+)?", text.strip())
    if not match:
        raise ValueError(text)
    digits, exponent, word = match.groups()
    thousands = re.fullmatch(r"([1-9]\d{0,2}([.,' ])\d{3}(?:\2\d{3})*)((?!\2)[.,]\d+)?", digits)
    if thousands:
        mark = thousands[2]
        if thousands[3] or digits.count(mark) > 1 or mark in "' " or (mark == "," and grouped):
            digits = digits.replace(mark, "")
    digits = digits.replace(",", ".")
    scale = Fraction(10) ** int(exponent or 0) * _SCALES[word]
    return Fraction(digits) * scale, scale / 10 ** len(digits.partition(".")[2]) / 2


def _round_figure(value: Fraction, half: Fraction) -> Fraction:
    """650,000 is given to two figures; 220 and 600 are too short to be taken as rounded."""
    digits = str(value)
    zeros = min(len(digits) - len(digits.rstrip("0")), len(digits) - 2)
    return Fraction(10**zeros, 2) if half == Fraction(1, 2) and zeros >= 2 else half


def judge(claim: Claim, result: Result, chance_at: ChanceAt = lambda seats: None) -> Verdict:
    """Whether the answer rounds to the claim. `chance_at` is called only for a wrong claim."""
    _check_fit(claim, result)
    row = result.rows[0]
    truth = Fraction(row.figure)
    low, high = (truth if end is None else Fraction(end) for end in (row.low, row.high))
    if claim.form == "against" and truth > Fraction(1, 2) and "against" not in claim.text.lower():
        claim = _turned(claim)
    factor = float(claim.value / truth) if truth else None
    if claim.low <= high and low <= claim.high:
        return Verdict(claim, True, factor)
    if result.kind == "mean" or not 0 < low <= high < 1:
        return Verdict(claim, False, factor)

    def fitting(slipped: Iterator[tuple[Fraction, str]]) -> list[str]:
        # An estimate's own margin carries over to what the slip would have given.
        least, most = claim.low * truth / high, claim.high * truth / low
        return [slip for value, slip in slipped if least <= value <= most]

    slips = fitting(_reading_slips(claim, truth))
    if not slips:
        seats = fitting(_seat_slips(truth, row.players, chance_at))
        order = fitting(_order_slips(truth))
        # At a table of two, doubling is more often about the cards than about the seats.
        slips = order + seats if row.players == 2 else seats + order
    if not slips and _cut_off(claim, truth):
        slips = ["the last digit cut off, not rounded"]
    return Verdict(claim, False, factor, tuple(slips[:_MOST_SLIPS]))


def _check_fit(claim: Claim, result: Result) -> None:
    if result.kind == "distribution" or len(result.rows) != 1:
        raise OptionError(
            "--claim checks one figure, and this answer is a table",
            hint="Ask a yes-or-no question or a mean(...), with no by, for one table size.",
        )
    if result.kind == "mean" and claim.form in ("against", "in favour"):
        raise OptionError(f"--claim {claim.text} gives odds, and the answer is a mean")
    if result.kind == "probability" and not 0 <= claim.value <= 1:
        bare = claim.form == "decimal" and claim.value > 1
        raise OptionError(
            f"--claim {claim.text} is not a chance, which runs from 0 to 1, or 0% to 100%",
            hint=f'Did you mean {claim.text}% or "1 in {claim.text}"?' if bare else _FORMS,
        )


def _cut_off(claim: Claim, truth: Fraction) -> bool:
    if claim.form in ("percent", "decimal"):
        return replace(claim, high=2 * claim.high - claim.value).fits(truth)
    return False


def _reading_slips(claim: Claim, truth: Fraction) -> Iterator[tuple[Fraction, str]]:
    yield 1 - truth, "the complement: this is the chance that it does not happen"
    if claim.form == "against":
        yield truth / (1 + truth), '"N to 1" written for "1 in N": take 1 off to get the odds'
    if claim.form == "in":
        yield truth / (1 - truth), '"1 in N" written for "N to 1": add 1 to the odds'
    if claim.form == "percent":
        yield truth / 100, "a decimal with a percent sign added, and not multiplied by 100"
    if claim.form == "decimal":
        yield truth * 100, "a percentage without its percent sign"


def _order_slips(truth: Fraction) -> Iterator[tuple[Fraction, str]]:
    yield truth * 2, "order counted twice: two cards taken both ways round, which doubles it"
    yield truth * 4, "order counted twice, in each of two places, which makes it 4 times too high"
    yield truth / 2, "only one of two orders counted, which halves it"
    for cards in (3, 4, 5):
        orders = factorial(cards)
        yield truth * orders, f"all {orders} orders of {cards} cards counted as different"
        yield truth / orders, f"only one of the {orders} orders of {cards} cards counted"


def _seat_slips(
    truth: Fraction, seats: int | None, chance_at: ChanceAt
) -> Iterator[tuple[Fraction, str]]:
    """What comes of scaling up the chance at the smallest table where the event can happen."""
    if seats is None or seats < 2:
        return
    sizes = range(1, min(seats, _MOST_SEATS_IN_AN_EVENT + 1))
    few, chance = next(((n, p) for n in sizes if (p := chance_at(n))), (0, truth))
    if chance == truth:
        yield (
            truth * seats,
            f"multiplied by the {seats} seats, as if it were about any of them",
        )
        if seats > 2:
            yield truth * (seats - 1), f"multiplied by the {seats - 1} opponents"
        return
    if few > 1:
        yield from _scaled(chance, few - 1, seats - 1, "opponent")
    yield from _scaled(chance, few, seats, "seat")
    yield chance, f"this is the chance at a table of {few}, not of {seats}"
    if few > 1:
        yield chance * seats, f"the chance at a table of {few}, multiplied by the {seats} seats"


def _scaled(chance: Fraction, few: int, many: int, who: str) -> Iterator[tuple[Fraction, str]]:
    groups = comb(many, few)
    whose = f"one {who}'s chance" if few == 1 else f"the chance for {few} {who}s"
    ways = f"{many} {who}s" if few == 1 else f"{groups} ways to choose them"
    again = "a deal where it happens more than once is counted each time"
    yield chance * groups, f"{whose} multiplied by the {ways}: {again}"
    if few > 1:
        ordered = groups * factorial(few)
        twice = "order counted twice" if few == 2 else "every order counted"
        yield chance * ordered, f"{twice}: {whose} multiplied by {ordered}, not the {ways}"
    yield 1 - (1 - chance) ** groups, f"the {who}s taken as independent, though they share a deck"

"""Check a quoted figure against an answer, and name the slip that would explain a wrong one."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, NamedTuple

from cardodds.errors import OptionError
from cardodds.explain.slips import ChanceAt, Slip, order_slips, seat_slips
from cardodds.solving.results import Result

Form = Literal["percent", "decimal", "in", "against", "in favour"]

_LONGEST = 100
_MOST_SLIPS = 2
_SCALES = {None: 1, "thousand": 10**3, "million": 10**6, "billion": 10**9, "trillion": 10**12}
_FORMS = 'Write it as 16.5%, .0102, 1/167, "1 in 642", 220:1 or "220 to 1".'
_NUMBER = r"(?:\d[\d.,' ]*|[.,]\d+)(?:e[-+]?\d{1,2})?(?: ?(?:thousand|[mb]illion|trillion))?"
_ALONE = re.compile(rf"(?P<minus>-?)(?P<number>{_NUMBER}) ?(?P<percent>%|per ?cent)?")
_RATIO = re.compile(rf"(?P<hits>{_NUMBER}) ?(?:/|-?in-?|in every|out of|of) ?(?P<total>{_NUMBER})")
_ODDS = re.compile(
    rf"(?P<first>{_NUMBER}) ?(?::|-?to-?|-) ?(?P<second>{_NUMBER})"
    r" ?(?P<side>against|on|for|in favou?r|favou?rite)?"
)
_NUMBER_PARTS = re.compile(
    r"(?P<digits>[\d.,' ]+?) ?(?:e(?P<exponent>[-+]?\d+))? ?(?P<word>[a-z]+)?"
)
# Groups of three digits with one mark between them, then perhaps decimals after another mark.
_THOUSANDS = re.compile(
    r"[1-9]\d{0,2}(?P<mark>[.,' ])\d{3}(?:(?P=mark)\d{3})*(?P<decimals>(?!(?P=mark))[.,]\d+)?"
)


class _Rounded(NamedTuple):
    """A number as quoted. The true one may be off by the `margin`, either way."""

    value: Fraction
    margin: Fraction

    @property
    def low(self) -> Fraction:
        return self.value - self.margin

    @property
    def high(self) -> Fraction:
        return self.value + self.margin


@dataclass(frozen=True)
class Claim:
    """A quoted figure. It stands for any value from `low` to `high`, all of which round to it."""

    text: str
    form: Form
    value: Fraction
    low: Fraction
    high: Fraction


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
    if len(text) <= _LONGEST:
        with suppress(ValueError, ZeroDivisionError):
            return _read(text)
    raise OptionError(
        "this is not a figure", text=text, end=len(text), source="--claim", hint=_FORMS
    )


def _read(text: str) -> Claim:
    plain = text.lower().replace("’", "'").replace("−", "-")
    plain = re.sub(r"^(about |~ ?|≈ ?)", "", plain)
    plain = re.sub(r"\bone\b|\ba(?= [mbt])", "1", plain)  # As in "one in a million".
    if match := _ALONE.fullmatch(plain):
        return _alone(text, match)
    if match := _RATIO.fullmatch(plain):
        return _ratio(text, match)
    if match := _ODDS.fullmatch(plain):
        return _odds(text, match)
    raise ValueError(text)


def _alone(text: str, match: re.Match[str]) -> Claim:
    number = _number(match["number"], grouped=False)
    if match["minus"]:
        number = number._replace(value=-number.value)
    if match["percent"]:
        return Claim(text, "percent", number.value / 100, number.low / 100, number.high / 100)
    return Claim(text, "decimal", number.value, number.low, number.high)


def _ratio(text: str, match: re.Match[str]) -> Claim:
    """In "137 in 1000" it is the hits that are rounded, and in "1 in 642" it is the total."""
    hits, total = _number(match["hits"]), _number(match["total"])
    value = hits.value / total.value
    is_power_of_ten = re.fullmatch("10+", str(total.value))
    if hits.value == 1:
        total = _widened(total)
    elif hits.value == 0 or is_power_of_ten:
        return Claim(text, "in", value, hits.low / total.value, hits.high / total.value)
    return Claim(text, "in", value, hits.value / total.high, hits.value / total.low)


def _odds(text: str, match: re.Match[str]) -> Claim:
    """The longer side is the rounded one. With no word to say which, it is the side against."""
    first, second = _number(match["first"]), _number(match["second"])
    short, long = sorted((first, second), key=lambda side: (side.value, -side.margin))
    long = _widened(long)

    def chance(against: Fraction) -> Fraction:
        return short.value / (short.value + against)

    claim = Claim(text, "against", chance(long.value), chance(long.high), chance(long.low))
    if not match["side"]:
        return claim
    # Both "4 to 1 on" and "1 to 4 against" are odds in favour.
    short_first = first.value < second.value
    in_favour = short_first if match["side"] == "against" else not short_first
    return _turned(claim) if in_favour else claim


def _turned(claim: Claim) -> Claim:
    return Claim(claim.text, "in favour", 1 - claim.value, 1 - claim.high, 1 - claim.low)


def _number(text: str, grouped: bool = True) -> _Rounded:
    """Its margin is half a unit of its last digit. `grouped` reads 1,234 as a whole number."""
    match = _NUMBER_PARTS.fullmatch(text.strip())
    if not match:
        raise ValueError(text)
    digits = _without_thousands_marks(match["digits"], grouped).replace(",", ".")
    _, _, decimals = digits.partition(".")
    scale = Fraction(10) ** int(match["exponent"] or 0) * _SCALES[match["word"]]
    last_digit = scale / 10 ** len(decimals)
    return _Rounded(Fraction(digits) * scale, last_digit / 2)


def _without_thousands_marks(digits: str, grouped: bool) -> str:
    match = _THOUSANDS.fullmatch(digits)
    if not match:
        return digits
    mark = match["mark"]
    cannot_be_the_point = match["decimals"] or digits.count(mark) > 1 or mark in "' "
    if cannot_be_the_point or (mark == "," and grouped):
        return digits.replace(mark, "")
    return digits


def _widened(number: _Rounded) -> _Rounded:
    """650,000 is given to two figures; 220 and 600 are too short to be taken as rounded."""
    digits = str(number.value)
    trailing_zeros = len(digits) - len(digits.rstrip("0"))
    rounded_away = min(trailing_zeros, len(digits) - 2)
    if number.margin == Fraction(1, 2) and rounded_away >= 2:
        return number._replace(margin=Fraction(10**rounded_away, 2))
    return number


def judge(claim: Claim, result: Result, chance_at: ChanceAt = lambda seats: None) -> Verdict:
    """Whether the answer rounds to the claim. `chance_at` is called only for a wrong claim."""
    _check_fit(claim, result)
    row = result.rows[0]
    truth = Fraction(row.figure)
    low = truth if row.low is None else Fraction(row.low)
    high = truth if row.high is None else Fraction(row.high)
    # Bare odds, like 4:1, are taken whichever way round is nearer the truth.
    are_bare_odds = claim.form == "against" and "against" not in claim.text.lower()
    if are_bare_odds and truth > Fraction(1, 2):
        claim = _turned(claim)
    factor = float(claim.value / truth) if truth else None
    if claim.low <= high and low <= claim.high:
        return Verdict(claim, True, factor)
    if result.kind == "mean" or not 0 < low <= high < 1:
        return Verdict(claim, False, factor)

    def fitting(candidates: Iterable[Slip]) -> list[str]:
        # An estimate's own margin carries over to what the slip would have given.
        least, most = claim.low * truth / high, claim.high * truth / low
        return [slip.words for slip in candidates if least <= slip.gives <= most]

    slips = fitting(_reading_slips(claim, truth))
    if not slips:
        seats = fitting(seat_slips(truth, row.players, chance_at))
        order = fitting(order_slips(truth))
        # At a table of two, doubling is more often about the cards than about the seats.
        slips = order + seats if row.players == 2 else seats + order
    if not slips and _is_cut_off(claim, truth):
        slips = ["the last digit cut off, not rounded"]
    return Verdict(claim, False, factor, tuple(slips[:_MOST_SLIPS]))


def _check_fit(claim: Claim, result: Result) -> None:
    if result.kind == "distribution" or len(result.rows) != 1:
        raise OptionError(
            "--claim checks one figure, and this answer is a table",
            hint="Ask a yes-or-no question or a mean(...), with no by, for one size.",
        )
    if result.kind == "mean" and claim.form in ("against", "in favour"):
        raise OptionError(f"--claim {claim.text} gives odds, and the answer is a mean")
    if result.kind == "probability" and not 0 <= claim.value <= 1:
        hint = _FORMS
        if claim.form == "decimal" and claim.value > 1:
            hint = f'Did you mean {claim.text}% or "1 in {claim.text}"?'
        message = f"--claim {claim.text} is not a chance, which runs from 0 to 1, or 0% to 100%"
        raise OptionError(message, hint=hint)


def _is_cut_off(claim: Claim, truth: Fraction) -> bool:
    """Whether the truth is above the claim by no more than a unit of its last digit."""
    last_digit = claim.high - claim.low
    return claim.form in ("percent", "decimal") and claim.low <= truth <= claim.value + last_digit


def _reading_slips(claim: Claim, truth: Fraction) -> Iterator[Slip]:
    """The right count, written down wrongly."""
    yield Slip(1 - truth, "the complement: this is the chance that it does not happen")
    if claim.form == "against":
        yield Slip(truth / (1 + truth), '"N to 1" written for "1 in N": take 1 off to get the odds')
    if claim.form == "in":
        yield Slip(truth / (1 - truth), '"1 in N" written for "N to 1": add 1 to the odds')
    if claim.form == "percent":
        yield Slip(truth / 100, "a decimal with a percent sign added, and not multiplied by 100")
    if claim.form == "decimal":
        yield Slip(truth * 100, "a percentage without its percent sign")

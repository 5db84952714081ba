"""Numbers as people read them. A chance that is not 0 or 1 is never printed as if it were."""

from decimal import MAX_EMAX, MIN_EMIN, ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

Number = Fraction | Decimal | float | int

# Decimals, since a count can be too large for a float, and a chance too small.
_CONTEXT = Context(prec=60, rounding=ROUND_HALF_UP, Emin=MIN_EMIN, Emax=MAX_EMAX)
_MOST_PLACES = 12
_MOST_NINES = 8
_MOST_WHOLE_DIGITS = 15
_LONGEST_FRACTION = 44
_NEARLY_ALWAYS = 0.9


def _decimal(value: Number) -> Decimal:
    if isinstance(value, Fraction):
        return _CONTEXT.divide(value.numerator, value.denominator)
    return Decimal(str(value))


def _rest(chance: Number) -> Fraction | Decimal:
    """The chance that it does not happen."""
    if isinstance(chance, Fraction):
        return 1 - chance
    return _CONTEXT.subtract(1, _decimal(chance))


def _nines(chance: Number) -> int:
    """How many nines a chance starts with: 3 for 0.9995."""
    return -1 - _decimal(_rest(chance)).adjusted()


def _ratio(top: Number, bottom: Number) -> Fraction | Decimal:
    """Fractions are divided before any rounding, so that a whole result stays whole."""
    if isinstance(top, Fraction | int) and isinstance(bottom, Fraction):
        return top / bottom
    return _CONTEXT.divide(_decimal(top), _decimal(bottom))


def _rounded(value: Decimal, digits: int, places: int) -> str:
    """At least `digits` significant digits and `places` decimals."""
    # The power of ten is taken after rounding, which may carry: 9.9996 becomes 10.00.
    size = Context(digits, ROUND_HALF_UP, MIN_EMIN, MAX_EMAX).plus(value).adjusted()
    places = max(places, digits - 1 - size)
    if places > _MOST_PLACES or size >= _MOST_WHOLE_DIGITS:
        return f"{value:.{digits - 1}e}".replace("e+", "e")
    last_place = Decimal(1).scaleb(-places)
    return f"{_CONTEXT.quantize(value, last_place):,f}"


def number(value: Number, digits: int = 4) -> str:
    """A number to so many significant digits; a whole one stays whole.

    >>> number(Fraction(2, 3)), number(649740), number(Fraction(175, 24), 3)
    ('0.6667', '649,740', '7.29')
    """
    exact = _decimal(value)
    whole = exact == exact.to_integral_value() and exact.adjusted() < _MOST_WHOLE_DIGITS
    return f"{int(exact):,}" if whole else _rounded(exact, digits, 0)


def percent(chance: Number, digits: int = 4, sign: str = "%") -> str:
    """A chance in percent, with more digits the nearer that it is to 0 or 1.

    >>> percent(Fraction(24, 175)), percent(Fraction(1, 649740)), percent(1 - Fraction(1, 649740))
    ('13.71%', '0.0001539%', '99.99985%')
    """
    if chance in (0, 1):
        return f"{100 * int(chance)}{sign}"
    places = max(2, _nines(chance)) if chance > 0.999 else 2
    if places > _MOST_NINES:
        return f">99.{'9' * _MOST_NINES}{sign}"
    return _rounded(_CONTEXT.multiply(_decimal(chance), 100), digits, places) + sign


def inverse(chance: Number) -> str:
    """The N of "1 in N", for a chance above 0."""
    places = 2
    if _NEARLY_ALWAYS <= chance < 1:
        places = max(2, _nines(chance) + 1)  # Enough to tell it from 1 in 1.
    if places > _MOST_PLACES:
        return "<1." + "1".zfill(_MOST_PLACES)
    return number(_ratio(1, chance), places + 1)


def one_in(chance: Number) -> str:
    """How often it happens.

    >>> one_in(Fraction(24, 175)), one_in(Fraction(220, 221)), one_in(0)
    ('1 in 7.29', 'all but 1 in 221', 'never')
    """
    if chance in (0, 1):
        return "always" if chance else "never"
    if chance > _NEARLY_ALWAYS:
        return f"all but 1 in {inverse(_rest(chance))}"
    return f"1 in {inverse(chance)}"


def odds(chance: Number, against: str = " against") -> str:
    """Betting odds; empty for what is certain or impossible.

    >>> odds(Fraction(1, 221)), odds(Fraction(4, 5)), odds(Fraction(1, 2))
    ('220 to 1 against', '4 to 1 in favour', 'even odds')
    """
    if chance in (0, 1):
        return ""
    ratio = _ratio(_rest(chance), chance)
    if ratio == 1:
        return "even odds"
    if ratio > 1:
        return f"{number(ratio, 3)} to 1{against}"
    return f"{number(_ratio(chance, _rest(chance)), 3)} to 1 in favour"


def fraction(value: Fraction) -> str:
    """The fraction, with the middle of a long numerator and denominator left out.

    >>> fraction(Fraction(24, 175)), fraction(Fraction(1, 7**60))
    ('24/175', '1/50802...36001 (51 digits)')
    """
    if len(whole := str(value)) <= _LONGEST_FRACTION:
        return whole
    parts = whole.split("/")
    short = "/".join(_shortened(part) for part in parts)
    return f"{short} ({max(map(len, parts)):,} digits)"


def _shortened(digits: str) -> str:
    short = f"{digits[:5]}...{digits[-5:]}"
    return short if len(short) < len(digits) else digits


def counted(count: int, things: str) -> str:
    """A count with its plural noun, made singular for 1.

    >>> counted(1, "deals"), counted(1326, "hands")
    ('1 deal', '1,326 hands')
    """
    return f"{count:,} {things.removesuffix('s') if count == 1 else things}"

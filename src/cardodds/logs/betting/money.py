"""Amounts and currencies, as the sites write them."""

import re
from decimal import Decimal
from functools import lru_cache

ZERO = Decimal(0)
TOURNAMENT_CHIPS = "tournament chips"
CHIPS = "chips"
"""The unit of a cash game that names no currency."""

# The digits are limited, so that sums stay exact in a Decimal.
NUMBER = r"\d{1,15}(?:[.,' ]\d{3}(?!\d)){0,4}(?:[.,]\d{1,8})?(?!\d)"
AMOUNT = rf"[\[(]? *(?:[A-Z]{{0,2}}[^\w\s\[\]()|:+-] ?)?({NUMBER})(?: ?[^\w\s\[\]()|.,:+-])?"
"""A number with its sign of currency and any opening bracket. The number is the one group."""

_NUMBER = re.compile(NUMBER)
_DECIMALS = re.compile(r"(.*)[.,](\d{1,2}|\d{4,})|(0)[.,](\d{3})")
_CODES = re.compile(r"\b(?:USDT?|EUR|GBP|CAD|AUD|CNY|INR|RUB|SEK|NOK|DKK|BRL|CHF|PLN|JPY)\b")
_SIGNS = {"R$": "BRL", "C$": "CAD", "$": "USD", "€": "EUR", "£": "GBP", "¥": "CNY", "₹": "INR"}
_SIGNS |= {"₽": "RUB", "₮": "USDT"}


class MoneyError(Exception):
    """Why a hand's money cannot be read. The hand is set aside and counted."""


@lru_cache(maxsize=2**16)
def amount(text: str) -> Decimal:
    """The first number in the text. A mark before three digits is for thousands.

    >>> [str(amount(text)) for text in ("$1,379", "0,02$", "1.250,5 €", "12 000", "0.005")]
    ['1379', '0.02', '1250.5', '12000', '0.005']
    """
    found = _NUMBER.search(text)
    if not found:
        raise MoneyError("an amount is not a number")
    whole, decimals = found[0], ""
    if parts := _DECIMALS.fullmatch(whole):
        whole, decimals = filter(None, parts.groups())
    return Decimal(re.sub(r"\D", "", whole) + "." + decimals)


def number(value: object) -> Decimal:
    """An amount from JSON or TOML, whose floats were read as Decimals."""
    if isinstance(value, str):
        return amount(value)
    if not isinstance(value, int | Decimal) or not Decimal(value).is_finite():
        raise MoneyError("an amount is not a number")
    if not 0 <= value < 10**15:
        raise MoneyError("an amount is negative or too large")
    # Writers that work in floats leave such amounts as 0.30000000000000004.
    rounded = round(Decimal(value), 8)
    return Decimal(value) if rounded == value else Decimal(f"{rounded.normalize():f}")


def currency(text: str) -> str | None:
    """The currency that the text names by its code, or else by its sign.

    >>> currency("($1/$2 CAD)"), currency("0,02€"), currency("10/20")
    ('CAD', 'EUR', None)
    """
    if code := _CODES.search(text):
        return code[0]
    return next((code for sign, code in _SIGNS.items() if sign in text), None)

"""Read what a seat holds, as pasted from another calculator: a hand, a range or `random`."""

import re
from contextlib import suppress
from functools import lru_cache

from cardodds import limits
from cardodds.cards.game import Game
from cardodds.cards.ranges.dialect import Dialect
from cardodds.cards.ranges.exports import Numbers, PercentFirst, Tags
from cardodds.cards.ranges.items import ANY_CARD, read_items
from cardodds.cards.ranges.ppt import Parser, ppt_terms
from cardodds.cards.ranges.typed import Typed
from cardodds.cards.ranges.written import RANDOM, HandSizeError, Term, WrittenRange, label_of
from cardodds.errors import Error, LimitError, OptionError, QuestionError
from cardodds.prose import counted, listed

DIALECTS: tuple[Dialect, ...] = (Numbers(), Tags(), PercentFirst(), Dialect())
"""The first that fits a text reads it. Our own fits any, so it stays last."""

PPT = "ppt"
SYNTAXES = ("cardodds", PPT)

_ANY_HAND = re.compile(r"\s*(random|any(\s*two(\s*cards)?)?|atc|100\s*%|[*?]+)\s*", re.IGNORECASE)
_OPEN_CARDS = re.compile(r"\s*[*x?]+\s*", re.IGNORECASE)
_ONLY_CARDS = re.compile(r"(\s*[2-9TJQKA][cdhs])+\s*", re.IGNORECASE)
_LISTING_MARKS = re.compile(
    r"[:@%]|!(?!=)|\[/|(?:[02-9TJQKA][cdhs♣♦♥♠]1?){2}\s*[-–+]", re.IGNORECASE
)
_PPT_MARKS = re.compile(r"[:$({]|[xyzw].*[xyzw]|rr|\[.-.\]", re.IGNORECASE)


def read_written(
    typed: Typed, game: Game, syntax: str | None = None, size: int | None = None
) -> WrittenRange:
    """The terms of a range, each of `size` cards; by default, as many as a seat is dealt.

    With no `syntax`, the text's own marks choose among the dialects.
    """
    check_syntax(syntax)
    if len(typed.text) > limits.RANGE_LENGTH:
        message = f"a range may have {limits.RANGE_LENGTH:,} characters"
        raise LimitError(message, source=typed.source)
    return _read(typed, game, syntax, size or game.seats.cards[0])


def needs_listing(text: str) -> bool:
    """Whether a range has weights or other marks that the language's patterns lack."""
    return bool(_LISTING_MARKS.search(text)) or Numbers().fits(text)


def check_syntax(syntax: str | None) -> None:
    if syntax is not None and syntax not in SYNTAXES:
        raise OptionError(f"--syntax takes {listed(SYNTAXES, last='or')}, not {syntax!r:.40}")


@lru_cache(maxsize=16)
def _read(typed: Typed, game: Game, syntax: str | None, size: int) -> WrittenRange:
    text = typed.text
    if _ANY_HAND.fullmatch(text) or (syntax != PPT and _OPEN_CARDS.fullmatch(text)):
        return WrittenRange(typed, game, size, RANDOM)
    if syntax == PPT and _ONLY_CARDS.fullmatch(text):
        # Named cards mean the same in both, and ours needs no search of every hand.
        return _read_own(typed, game, size, pads=True)
    if syntax == PPT:
        return _read_ppt(typed, game, size)
    if syntax is None and "@" in text and ANY_CARD in text.lower():
        return _read_either(typed, game, size)
    try:
        return _read_own(typed, game, size)
    except QuestionError as error:
        if _PPT_MARKS.search(text) and "--syntax" not in (error.hint or ""):
            with suppress(Error):
                Parser(typed, game.deck, size).parts()
                advice = "For ProPokerTools' notation, use --syntax ppt."
                error.hint = f"{error.hint} {advice}" if error.hint else advice
        raise


def _read_ppt(typed: Typed, game: Game, size: int) -> WrittenRange:
    terms = tuple(ppt_terms(typed, game.deck, size))
    return WrittenRange(typed, game, size, " ".join(typed.text.split()), terms, is_ppt=True)


def _read_either(typed: Typed, game: Game, size: int) -> WrittenRange:
    """`@` is ProPokerTools' mark, so an `x` beside it may be its suit, or our any card."""
    try:
        theirs = _read_ppt(typed, game, size)
    except Error:
        return _read_own(typed, game, size)
    try:
        ours = _read_own(typed, game, size)
    except QuestionError:
        return theirs
    if ours.listed() == theirs.listed():
        return ours
    raise typed.error(
        f"this has two readings: {counted(len(ours.listed()), 'hand')} to cardodds, where x is any "
        f"card, and {len(theirs.listed()):,} to ProPokerTools, where x is a suit",
        "Use --syntax ppt, or write our weights as :0.5.",
    )


def _read_own(typed: Typed, game: Game, size: int, pads: bool = False) -> WrittenRange:
    dialect = next(dialect for dialect in DIALECTS if dialect.fits(typed.text))
    terms = list(dialect.terms(typed, game.deck, size))
    if not terms:
        raise typed.error("this names no hand", f"Write a hand, a range or {RANDOM}.")
    # With no board, the cards that a hand lacks are still to come. With one, that is a slip.
    pads = pads or ("board" not in game.zones and "board" not in game.unions)
    whole = tuple(_whole(term, typed, game, size, pads) for term in terms)
    return WrittenRange(typed, game, size, label_of(terms), whole)


def _whole(term: Term, typed: Typed, game: Game, size: int, pads: bool) -> Term:
    if term.removed:
        removed = tuple(_whole(each, typed, game, size, pads) for each in term.removed)
        term = term._replace(removed=removed)
    if term.size == size:
        return term
    hint = None
    if term.size < size and term.items:
        padding = ANY_CARD * (size - term.size)
        if pads:
            items = (*term.items, *read_items(padding, game.deck))
            return term._replace(text=f"{term.text} {padding}", size=size, items=items, keys=None)
        padded = term.text + padding
        hint = f"Write {padded} for cards unknown. In a shell, put quotes round a hand with spaces."
    elif "%" in term.text:
        hint = "Percentages are of hold'em's hands. Here, list the hands."
    is_seat = size in game.seats.cards
    holder = f"a hand of {game.title} is" if is_seat else "the cards that it is tested on are"
    error = HandSizeError(
        f"{term.text[:20]} is {counted(term.size, 'card')}, and {holder} {size}",
        hint=hint,
        text=typed.text,
        start=term.start,
        end=term.end,
        source=typed.source,
    )
    error.size = term.size
    raise error

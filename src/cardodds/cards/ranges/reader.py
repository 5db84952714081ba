"""Read what a seat holds, as pasted from another calculator: a hand, a range or `random`."""

import re
from collections.abc import Iterator, Sequence

from cardodds import limits
from cardodds.cards.deck import Deck
from cardodds.cards.game import Game
from cardodds.cards.ranges.dialect import Dialect, Entry
from cardodds.cards.ranges.items import ANY_CARD, read_items
from cardodds.cards.ranges.typed import Typed
from cardodds.cards.ranges.written import RANDOM, HandSizeError, Term, WrittenRange
from cardodds.errors import LimitError, QuestionError
from cardodds.prose import counted

DIALECTS: tuple[Dialect, ...] = (Dialect(),)
"""The first that fits a text reads it. Our own fits any, so it stays last."""

_ANY_HAND = re.compile(r"\s*(random|any(\s*two(\s*cards)?)?|atc|100\s*%|[*x?]+)\s*", re.IGNORECASE)


def read_written(typed: Typed, game: Game) -> WrittenRange:
    """The terms of a range, each the size of the game's hands."""
    if _ANY_HAND.fullmatch(typed.text):
        return WrittenRange(typed, game, RANDOM)
    if len(typed.text) > limits.QUESTION_LENGTH:
        message = f"a range may have {limits.QUESTION_LENGTH:,} characters"
        raise LimitError(message, source=typed.source)
    dialect = next(dialect for dialect in DIALECTS if dialect.fits(typed.text))
    entries = [list(_words(dialect, typed, entry, game.deck)) for entry in dialect.entries(typed)]
    terms = list(_terms(entries, typed, game.seats.cards[0]))
    if not terms:
        raise typed.error("this names no hand", f"Write a hand, a range or {RANDOM}.")
    label = ", ".join(term.text for term in terms)
    return WrittenRange(typed, game, label, tuple(_whole(term, typed, game) for term in terms))


def _words(dialect: Dialect, typed: Typed, entry: Entry, deck: Deck) -> Iterator[Term]:
    for word in dialect.words(typed, entry):
        try:
            term = dialect.read_word(word[0], deck)
        except QuestionError as error:
            raise typed.error(error.message, error.hint, *word.span()) from None
        yield term._replace(weight=entry.weight, start=word.start(), end=word.end())


def _terms(entries: list[list[Term]], typed: Typed, hand_size: int) -> Iterator[Term]:
    """Spaces part hands, and commas too, unless what they part is too small to be a hand."""
    every_word = [word for words in entries for word in words]
    only_single_cards = all(word.size == 1 for word in every_word)
    if only_single_cards and all(len(words) <= 1 for words in entries):
        entries = [every_word]  # As in `Ah,Kd`.
    for words in entries:
        size = sum(word.size for word in words)
        # Single cards are one hand even if too many, so that the error can count them.
        is_one_hand = size <= hand_size or size == len(words)
        if len(words) > 1 and is_one_hand:
            yield _joined(words, typed)
        else:
            yield from words


def _joined(words: Sequence[Term], typed: Typed) -> Term:
    for word in words:
        if word.starting:
            message = f"the range {word.text} is a whole pattern, not a part of one"
            hint = "Put commas between ranges: [QQ+, AKs]. For an ace and the king of spades: A Ks."
            raise typed.error(message, hint, word.start, word.end)
    gap = "" if all(word.is_one_hand for word in words) else " "
    return words[0]._replace(
        text=gap.join(word.text for word in words),
        items=tuple(item for word in words for item in word.items),
        end=words[-1].end,
    )


def _whole(term: Term, typed: Typed, game: Game) -> Term:
    """With no board, the cards that a hand lacks are still to come. With one, that is a slip."""
    size = game.seats.cards[0]
    if term.size == size:
        return term
    hint = None
    if term.size < size and not term.starting:
        padding = ANY_CARD * (size - term.size)
        if "board" not in game.zones and "board" not in game.unions:
            items = (*term.items, *read_items(padding, game.deck))
            return term._replace(text=f"{term.text} {padding}", items=items)
        padded = term.text + padding
        hint = f"Put quotes round a hand with spaces, or write {padded} for cards unknown."
    cards = counted(term.size, "card")
    error = HandSizeError(
        f"{term.text[:20]} is {cards}, and a hand of {game.title} is {size}",
        hint=hint,
        text=typed.text,
        start=term.start,
        end=term.end,
        source=typed.source,
    )
    error.size = term.size
    raise error

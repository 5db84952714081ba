"""Columns of written cards as card indexes: common spellings all at once, the rest one by one."""

import re
from functools import lru_cache
from itertools import accumulate, product

import numpy as np
import polars as pl

from cardodds.cards.deck import Deck
from cardodds.cards.game import Game
from cardodds.cards.notation import SUIT_SYMBOLS, VARIATION, read_cards
from cardodds.errors import Error
from cardodds.logs.cells import joined_bytes
from cardodds.logs.deals import UNSEEN, Cards, Mask
from cardodds.prose import counted

Problems = dict[int, str]
"""What is wrong with each damaged row."""

NOTHING = re.compile(r"(?i)[-–—?x*\s,\[\]]*|n/?a|#n/a|nan|none|null|\\n")
ENGLISH_CARD = "(?:10|[2-9TJQKA])[cdhs♣♦♥♠]"
_PLAIN = {"10": "T"} | SUIT_SYMBOLS | dict.fromkeys(" ,;/[]'\"" + VARIATION, "")
# The bytes from one card to the next, in `Ah Kd` and in `AhKd`.
_SPACED, _PACKED = 3, 2
_SUIT_BY_SUIT = re.compile(r"(?i)[-0-9TJQKA]*(\.[-0-9TJQKA]*){3}")


def is_nothing(cells: pl.Expr) -> pl.Expr:
    """The cells that stand for no cards, such as `-` or `n/a`."""
    return cells.str.contains(f"^(?:{NOTHING.pattern})$")


def parts_of(column: str, game: Game) -> dict[str, int]:
    """The zones that a column holds, with their sizes; none for any other column."""
    if column in game.seat_index:
        seat = game.seat_index[column]
        return {f"p{seat + 1}": game.seats.cards[seat]}
    for name in (*game.zones, *game.unions):
        if name.lower() == column:
            return {part: game.zones[part] for part in game.unions.get(name, [name])}
    return {}


def read_column(cells: pl.Series, game: Game, problems: Problems) -> dict[str, Cards]:
    """The zones of one column. One of several zones, such as `board`, may stop after any."""
    parts = parts_of(cells.name, game)
    ends = list(accumulate(parts.values()))
    cards = np.full((len(cells), ends[-1]), UNSEEN, np.int16, order="F")
    pending = cells.is_not_null().to_numpy().copy()
    for count in ends:
        _read_fixed(cells, count, _SPACED, game.deck, cards, pending)
    if pending.any():
        packed = cells.str.replace_many(list(_PLAIN), list(_PLAIN.values()))
        for count in ends:
            _read_fixed(packed, count, _PACKED, game.deck, cards, pending)
    rows = np.flatnonzero(pending)
    for row, text in zip(rows.tolist(), cells[rows], strict=True):
        found = read_cell(text, cells.name, game)
        if isinstance(found, str):
            problems.setdefault(row, found)
        else:
            cards[row, : len(found)] = found
    return {zone: cards[:, end - parts[zone] : end] for zone, end in zip(parts, ends, strict=True)}


def read_cell(text: str, column: str, game: Game) -> tuple[int, ...] | str:
    """The cards of one cell, or what is wrong with them."""
    if NOTHING.fullmatch(text):
        return ()
    if _SUIT_BY_SUIT.fullmatch(text):
        text = from_suit_by_suit(text)
    try:
        cards = read_cards(re.sub("['\"]", "", text[:10_000]), game.deck)
    except Error as error:
        return error.message.partition(", and the deck")[0]
    counts = list(accumulate(parts_of(column, game).values()))
    if len(cards) in counts:
        return cards
    wanted = " or ".join(map(str, counts))
    return f"{column} has {counted(len(cards), 'card')}, not {wanted}"


def from_suit_by_suit(hand: str) -> str:
    """A bridge hand as PBN writes it.

    >>> from_suit_by_suit("AK..10.2")
    'As Ks Td 2c'
    """
    suits = zip("shdc", hand.upper().replace("10", "T").replace("-", "").split("."), strict=False)
    return " ".join([rank + suit for suit, ranks in suits for rank in ranks])


def _read_fixed(
    cells: pl.Series, count: int, step: int, deck: Deck, cards: Cards, pending: Mask
) -> None:
    """Read the pending cells that are `count` two-letter cards, one every `step` bytes."""
    width = step * (count - 1) + 2
    fits = pending & (cells.str.len_bytes() == width).fill_null(False).to_numpy()
    if not fits.any():
        return
    rows = np.flatnonzero(fits)
    everything = len(rows) == len(cells)
    data = joined_bytes(cells if everything else cells[rows])
    # A view of the same bytes, in which a card's two letters are one 16-bit number.
    letters = np.ndarray((count, len(rows)), "<u2", data, strides=(step, width))
    found = _by_letters(deck).take(letters).T
    whole = found.min(axis=1) != UNSEEN
    # Sound cards hold no space, so only if some gap is not a space do the spaces fall short.
    if step == _SPACED:
        spaces = np.count_nonzero(data == ord(" "))
        if not whole.all() or spaces != len(rows) * (count - 1):
            whole &= (data.reshape(-1, width)[:, 2::3] == ord(" ")).all(axis=1)
    if not whole.all():
        rows, found, everything = rows[whole], found[whole], False
    cards[slice(None) if everything else rows, :count] = found
    pending[rows] = False


@lru_cache(maxsize=32)
def _by_letters(deck: Deck) -> Cards:
    """The card that each pair of bytes spells, in either case."""
    table = np.full(2**16, UNSEEN, np.int16)
    for index, card in enumerate(deck.cards):
        if card.rank and card.name.isascii():
            cases = [{letter.lower(), letter.upper()} for letter in card.name]
            for rank, suit in product(*cases):
                table[ord(rank) + 256 * ord(suit)] = index
    return table


def overdealt(cards: Cards, game: Game) -> Problems:
    """The rows that hold a card more often than the deck does."""
    suspects = np.arange(len(cards))
    if len(game.live) < 64 and set(game.live) == {1}:
        # With no card twice, adding a bit for each card gives the same as or-ing them.
        # The 0 at the end is for the unseen card, -1.
        bits = np.append(1 << np.arange(len(game.live), dtype=np.int64), 0)
        total, union = np.zeros((2, len(cards)), np.int64)
        for column in cards.T:
            bit = bits.take(column)
            total += bit
            union |= bit
        suspects = np.flatnonzero(total != union)
    counts = card_counts(cards[suspects], game)
    problems = {}
    for at, card in zip(*np.nonzero(counts > np.array(game.live)), strict=True):
        often = "twice" if counts[at, card] == 2 else f"{counts[at, card]} times"
        problems[int(suspects[at])] = f"{game.deck.cards[card].name} appears {often}"
    return problems


def card_counts(cards: Cards, game: Game) -> Cards:
    """(row, card): how often the row holds it."""
    # Unseen cards, -1, are counted in an extra column at the end.
    counts = np.zeros((len(cards), len(game.live) + 1), np.int16)
    rows = np.arange(len(cards))
    for column in cards.T:
        counts[rows, column] += 1
    return counts[:, :-1]

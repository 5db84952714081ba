"""Every value but a number is an integer code, in the value's own order. Here are the codes."""

from collections.abc import Iterable, Sequence

from cardodds.cards.deck import Deck
from cardodds.cards.game import Game
from cardodds.cards.ranges import StartingHand, spell_hand
from cardodds.cards.rankings import UNQUALIFIED, Ranking
from cardodds.language.tree import Type

RANK_BITS = 4
"""A strength is its category's place in the game's order, then five ranks of this many bits.
In a low ranking each rank is turned upside down, so that the greater strength always wins."""
_ONE_DIGIT = (1 << RANK_BITS) - 1
LEAD_UNIT = 1 << 4 * RANK_BITS
CATEGORY_UNIT = 1 << 5 * RANK_BITS


def ranking_of(type: Type, game: Game) -> Ranking:
    """The ranking that a strength follows. A low strength is for the second half of a split pot."""
    return game.poker.rankings[-1 if type == Type.LOW_STRENGTH else 0]


def rank_of(digit: int, ranking: Ranking, deck: Deck) -> int:
    """The rank that one digit of a strength stands for, or 0 for none."""
    place = _ONE_DIGIT - digit if ranking.low else digit
    line = ranking.rank_line(len(deck.ranks))
    return line[place - 1] if 1 <= place <= len(line) else 0


def _rank_radix(deck: Deck) -> int:
    return deck.count(deck.of_rank[1]) + 1


def _card_radix(deck: Deck) -> int:
    return max(deck.copies) + 1


def ranks_code(ranks: Iterable[int], deck: Deck) -> int:
    """One digit for each rank, holding its count, so the code of a hand is a sum over its cards."""
    return sum(_rank_radix(deck) ** (rank - 1) for rank in ranks if rank)


def starting_hand_code(hand: StartingHand, deck: Deck) -> int:
    return 2 * ranks_code((hand.high, hand.low), deck) + bool(hand.suited and hand.high != hand.low)


def cards_code(cards: Iterable[int], deck: Deck) -> int:
    """One digit for each kind of card, holding its count."""
    return sum(_card_radix(deck) ** card for card in cards)


def cards_of(code: int, deck: Deck) -> tuple[int, ...]:
    """The cards that have this code, highest first."""
    return tuple(position - 1 for position in _expand(code, _card_radix(deck)))


def groups_code(sizes: Iterable[int], groups: int) -> int:
    """A pattern or shape over so many ranks or suits: a digit counts the groups of each size."""
    return sum((groups + 1) ** (size - 1) for size in sizes if size)


def _expand(code: int, radix: int) -> list[int]:
    """Each position from 1, as often as its digit says, highest first."""
    found: list[int] = []
    position = 1
    while code:
        code, digit = divmod(code, radix)
        found += [position] * digit
        position += 1
    return found[::-1]


def label(code: int, type: Type, game: Game) -> str:
    """How an answer writes the value."""
    deck = game.deck
    match type:
        case Type.BOOL:
            return "true" if code else "false"
        case Type.RANK:
            return deck.rank_name(code)
        case Type.SUIT:
            return deck.suits[code]
        case Type.SEAT:
            return game.seat_name(code)
        case Type.CATEGORY:
            return game.poker.order[code]
        case Type.STRENGTH | Type.LOW_STRENGTH:
            return _strength_words(code, ranking_of(type, game), deck)
        case Type.RANKS:
            return _spell(_expand(code, _rank_radix(deck)), deck)
        case Type.STARTING_HAND:
            ranks = _expand(code // 2, _rank_radix(deck))
            if len(set(ranks)) < 2:
                return _spell(ranks, deck)
            return spell_hand(StartingHand(ranks[0], ranks[1], bool(code % 2)), deck)
        case Type.CARDS:
            return _spell_cards(cards_of(code, deck), deck)
        case Type.PATTERN:
            return "-".join(map(str, _expand(code, len(deck.ranks) + 1))) or "-"
        case Type.SHAPE:
            lengths = _expand(code, len(deck.suits) + 1)
            return "-".join(map(str, lengths + [0] * (len(deck.suits) - len(lengths))))
    return str(code)


def _spell(ranks: Sequence[int], deck: Deck) -> str:
    return "".join(map(deck.rank_name, ranks)) or "-"


def _spell_cards(cards: Sequence[int], deck: Deck) -> str:
    """Playing cards run together, as in `AhKd`. Cards with names need spaces."""
    if all(deck.cards[card].rank for card in cards):
        return "".join(deck.cards[card].name for card in cards) or "-"
    return deck.spell(cards)


def _strength_words(code: int, ranking: Ranking, deck: Deck) -> str:
    category = ranking.categories[code // CATEGORY_UNIT]
    name = category.replace("_", " ")
    if category == UNQUALIFIED:
        return name
    digits = ((code >> RANK_BITS * place) & _ONE_DIGIT for place in (4, 3, 2, 1, 0))
    ranks = [rank_of(digit, ranking, deck) for digit in digits]
    if category.startswith("straight"):
        return f"{name} to the {deck.rank_name(ranks[0])}"
    sizes = ranking.group_sizes(category) or (1,) * ranking.cards
    cards = [rank for rank, size in zip(ranks, sizes, strict=False) if rank for _ in range(size)]
    if ranking.low and category == "high_card":
        return f"{_spell(cards, deck)} low"
    return f"{name} {_spell(cards, deck)}"

"""Plain names for piles, ranks and sets of cards."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from cardodds.cards.deck import CardSet, Deck, members
from cardodds.engine.inspection import FIRST_ZONE, Zones, pile_bits
from cardodds.explain.scene import Scene

_NUMBERS = "no one two three four five six seven eight nine ten eleven twelve thirteen".split()  # noqa: SIM905
_RANKS = {str(n): _NUMBERS[n] for n in range(2, 10)}
_RANKS |= {"T": "ten", "J": "jack", "Q": "queen", "K": "king", "A": "ace"}
_USUAL_ORDER = "".join(_RANKS)
_SHORTEST_SPAN = 3
_NAMING = 3e6


class Noun(NamedTuple):
    one: str
    many: str

    def counted(self, count: int) -> str:
        """`an ace`, `two aces`."""
        if count != 1:
            return f"{number(count)} {self.many}"
        return f"{'an' if self.one[:1] in 'aeio' else 'a'} {self.one}"

    def followed(self, words: str) -> "Noun":
        return Noun(f"{self.one} {words}", f"{self.many} {words}")


CARD = Noun("card", "cards")


def number(count: int) -> str:
    return _NUMBERS[count] if count < len(_NUMBERS) else f"{count:,}"


def listed(items: Iterable[str], last: str = "and") -> str:
    *most, final = items
    return f"{', '.join(most)} {last} {final}" if most else final


def pile_name(scene: Scene, zones: Zones) -> str:
    """`hero`, `the flop`, `hero and the board`."""
    game, bits = scene.game, pile_bits(scene.game)
    seats = members(zones & (1 << FIRST_ZONE) - 1)
    parts = [scene.labels.get(1 << seat) or game.seat_name(seat) for seat in seats]
    groups = sorted(game.unions.items(), key=lambda union: -len(union[1]))
    for name, inside in [*groups, *((name, (name,)) for name in game.zones)]:
        if not (whole := sum(bits[part] for part in inside)) & ~zones:
            parts.append(f"the {name}")
            zones &= ~whole
    return listed(parts)


def subject(name: str, one: str, many: str) -> str:
    """A pile's name, and the form of a verb that goes with it."""
    plural = (" and " in name or name.endswith("s")) and not name.startswith("the rest of")
    return f"{name} {many if plural else one}"


def open_pile_name(scene: Scene, zones: Zones) -> str:
    """The name of the part of a pile that is still to be dealt."""
    name = pile_name(scene, zones)
    if not scene.known_in(zones):
        return name
    return f"the rest of {name}" + "'s hand" * (zones.bit_count() == 1 and zones < 1 << FIRST_ZONE)


def rank_noun(deck: Deck, rank: int) -> Noun:
    name = _RANKS.get(deck.rank_name(rank), deck.rank_name(rank))
    return Noun(name, name + ("es" if name.endswith("x") else "s"))


def suit_noun(deck: Deck, suit: int) -> Noun:
    return Noun(deck.suits[suit].removesuffix("s"), deck.suits[suit])


def rank_spans(deck: Deck, ranks: Iterable[int], last: str = "and") -> str:
    """`2 to 9 and Q`. Ranks are only run together where any player would read them so."""
    parts = []
    for _, run in groupby(enumerate(sorted(ranks)), lambda each: each[1] - each[0]):
        names = [deck.rank_name(rank) for _, rank in run]
        spans = len(names) > _SHORTEST_SPAN and "".join(names) in _USUAL_ORDER
        parts += [f"{names[0]} to {names[-1]}"] if spans else names
    return listed(parts, last)


def which_ranks(deck: Deck, ranks: Sequence[int], among: Iterable[int]) -> str:
    """`2 to 9`, or `not T or J` if that is shorter."""
    options = [rank_spans(deck, ranks, "or")]
    if others := set(among) - set(ranks):
        options.append(f"not {rank_spans(deck, others, 'or')}")
    return min(options, key=len)


def cards_noun(scene: Scene, cards: CardSet) -> Noun:
    """The shortest name that is true of just these cards, among those that are left."""
    key = scene.left, cards & scene.left
    if key not in scene.effort.nouns:
        scene.effort.left -= _NAMING
        scene.effort.nouns[key] = _shortest_name(scene, cards & scene.left)
    return Noun(*scene.effort.nouns[key])


def _shortest_name(scene: Scene, cards: CardSet) -> Noun:
    if cards == scene.left:
        return CARD
    options = [_union(scene, cards, "or")]
    for whole, noun in [(scene.left, CARD), *_named_sets(scene, cards)]:
        if not cards & ~whole and (rest := whole & ~cards):
            options.append(noun.followed(f"other than {_excepted(scene, rest, whole)}"))
    return min(options, key=lambda noun: ("than other" in noun.many, len(noun.many)))


def _excepted(scene: Scene, cards: CardSet, within: CardSet) -> str:
    options = [_union(scene, cards, "and").many]
    if all(scene.game.deck.cards[card].rank for card in members(cards)):
        options.append(_spelled(scene, cards, "and"))
    options += [noun.many for whole, noun in _named_sets(scene, cards) if whole & within == cards]
    return min(options, key=len)


def _spelled(scene: Scene, cards: CardSet, last: str) -> str:
    return listed([scene.game.deck.cards[card].name for card in members(cards)][::-1], last)


def _union(scene: Scene, cards: CardSet, last: str) -> Noun:
    """The largest named sets that fit, then any cards left over."""
    nouns = []
    rest = cards
    while fitting := [(s, n) for s, n in _named_sets(scene, rest) if s & rest and not s & ~cards]:
        found, noun = max(fitting, key=lambda s: ((s[0] & rest).bit_count(), -len(s[1].many)))
        nouns.append(noun)
        rest &= ~found
    if rest:
        nouns.append(CARD.followed(f"from {_spelled(scene, rest, 'and')}"))
    return Noun(listed((n.one for n in nouns), "or"), listed((n.many for n in nouns), last))


def _named_sets(scene: Scene, cards: CardSet) -> Iterator[tuple[CardSet, Noun]]:
    """Sets with a name that may help to describe these cards."""
    deck, left = scene.game.deck, scene.left
    unranked = {card.name: 1 << i for i, card in enumerate(deck.cards) if not card.rank}
    for name, whole in (unranked | dict(scene.game.sets)).items():
        if not name.endswith("s"):
            yield whole & left, Noun(f"{name} card", f"{name} cards")
        elif name in unranked:
            yield whole & left, Noun(f"card of the {name}", name)
    ranks = [rank for rank, whole in enumerate(deck.of_rank) if whole & left]
    for rank in reversed(ranks):
        yield deck.of_rank[rank] & left, rank_noun(deck, rank)
    suits = [(whole & left, suit_noun(deck, suit)) for suit, whole in enumerate(deck.of_suit)]
    yield from suits
    for whole, noun in [(left, CARD), *suits]:
        held = [r for r in ranks if deck.of_rank[r] & whole]
        inside = [r for r in held if not deck.of_rank[r] & whole & ~cards]
        if len(inside) > _SHORTEST_SPAN - (noun is CARD) and len(inside) < len(held):
            found = whole & sum(deck.of_rank[rank] for rank in inside)
            which = which_ranks(deck, inside, held if len(held) - len(inside) > 1 else inside)
            yield found, noun.followed(f"ranked {which}".replace("ranked not", "not ranked"))

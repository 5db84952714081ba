"""Plain names for piles, ranks and sets of cards."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from cardodds.cards.deck import CardSet, Deck, members
from cardodds.engine.inspection import FIRST_ZONE, Zones, pile_bits
from cardodds.explain.scene import Scene
from cardodds.prose import listed, plural

_NUMBERS = "no one two three four five six seven eight nine ten eleven twelve thirteen".split()  # noqa: SIM905
_RANKS = {str(n): _NUMBERS[n] for n in range(2, 10)}
_RANKS |= {"T": "ten", "J": "jack", "Q": "queen", "K": "king", "A": "ace"}
_USUAL_ORDER = "".join(_RANKS)
_SHORTEST_SPAN = 4
_WORK_PER_NAME = 3e6
_SEATS: Zones = (1 << FIRST_ZONE) - 1


class Noun(NamedTuple):
    one: str
    many: str

    def counted(self, count: int) -> str:
        """`an ace`, `two aces`."""
        if count != 1:
            return f"{number(count)} {self.many}"
        if self.one.startswith("the "):
            return self.one
        # Not "u": most such words, like "unit", take "a".
        article = "an" if self.one[:1] in "aeio" else "a"
        return f"{article} {self.one}"

    def form(self, count: int) -> str:
        return plural(count, self.one, self.many)

    def followed(self, words: str) -> "Noun":
        return Noun(f"{self.one} {words}", f"{self.many} {words}")


CARD = Noun("card", "cards")
_WILD = Noun("wild card", "wild cards")


class _NamedSet(NamedTuple):
    cards: CardSet
    noun: Noun


def number(count: int) -> str:
    return _NUMBERS[count] if count < len(_NUMBERS) else f"{count:,}"


def pile_name(scene: Scene, zones: Zones) -> str:
    """`hero`, `the flop`, `hero and the board`."""
    game, bits = scene.game, pile_bits(scene.game)
    seats = members(zones & _SEATS)
    parts = [scene.labels.get(1 << seat) or game.seat_name(seat) for seat in seats]
    # The largest first, so that it is "the board" and not "the flop, the turn and the river".
    unions = sorted(game.unions, key=lambda name: -len(game.unions[name]))
    for name in [*unions, *game.zones]:
        inside = sum(bits[zone] for zone in game.unions.get(name, [name]))
        if inside & zones == inside:
            parts.append(f"the {name}")
            zones &= ~inside
    return listed(parts)


def subject(name: str, one: str, many: str) -> str:
    """A pile's name, and the form of a verb that goes with it."""
    looks_plural = " and " in name or name.endswith("s")
    if looks_plural and not name.startswith("the rest of"):
        return f"{name} {many}"
    return f"{name} {one}"


def open_pile_name(scene: Scene, zones: Zones) -> str:
    """The name of the part of a pile that is still to be dealt."""
    name = pile_name(scene, zones)
    if not scene.known_in(zones):
        return name
    is_one_seat = zones.bit_count() == 1 and zones & _SEATS
    return f"the rest of {name}'s hand" if is_one_seat else f"the rest of {name}"


def rank_noun(deck: Deck, rank: int) -> Noun:
    symbol = deck.rank_name(rank)
    name = _RANKS.get(symbol, symbol)
    ending = "es" if name.endswith("x") else "s"
    return Noun(name, name + ending)


def suit_noun(deck: Deck, suit: int) -> Noun:
    return Noun(deck.suits[suit].removesuffix("s"), deck.suits[suit])


def rank_spans(deck: Deck, ranks: Iterable[int], last: str = "and") -> str:
    """`2 to 9 and Q`. Ranks are only run together where any player would read them so."""
    parts = []
    # Along consecutive ranks, a rank less its place in the list stays the same.
    for _, run in groupby(enumerate(sorted(ranks)), lambda each: each[1] - each[0]):
        names = [deck.rank_name(rank) for _, rank in run]
        if len(names) >= _SHORTEST_SPAN and "".join(names) in _USUAL_ORDER:
            parts.append(f"{names[0]} to {names[-1]}")
        else:
            parts += names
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
        scene.effort.left -= _WORK_PER_NAME
        scene.effort.nouns[key] = _shortest_name(scene, cards & scene.left)
    return Noun(*scene.effort.nouns[key])


def _shortest_name(scene: Scene, cards: CardSet) -> Noun:
    if cards == scene.left:
        return CARD
    if cards and cards == scene.game.poker.wild & scene.left:
        return _WILD
    options = [_union(scene, cards, "or")]
    for whole, noun in [_NamedSet(scene.left, CARD), *_named_sets(scene, cards)]:
        rest = whole & ~cards
        if rest and cards & whole == cards:
            options.append(noun.followed(f"other than {_excepted(scene, rest, whole)}"))
    # A deck may have a card called "other", and "other than other cards" is a last resort.
    return min(options, key=lambda noun: ("than other" in noun.many, len(noun.many)))


def _excepted(scene: Scene, cards: CardSet, within: CardSet) -> str:
    """The shortest words that pick these cards out of the larger set."""
    options = [_union(scene, cards, "and").many]
    if all(scene.game.deck.cards[card].rank for card in members(cards)):
        options.append(_spelled(scene, cards))
    options += [noun.many for whole, noun in _named_sets(scene, cards) if whole & within == cards]
    return min(options, key=len)


def _spelled(scene: Scene, cards: CardSet, last: str = "and") -> str:
    highest_first = sorted(members(cards), reverse=True)
    return listed((scene.game.deck.cards[card].name for card in highest_first), last)


def _union(scene: Scene, cards: CardSet, last: str) -> Noun:
    """The largest named sets that fit, then any cards left over."""
    nouns = []
    rest = cards
    while best := _best_fit(scene, rest, cards):
        nouns.append(best.noun)
        rest &= ~best.cards
    ones, manys = [noun.one for noun in nouns], [noun.many for noun in nouns]
    if not rest:
        return Noun(listed(ones, "or"), listed(manys, last))
    one = listed([*ones, f"the {_spelled(scene, rest, 'or')}"], "or")
    many = listed([*manys, f"the {_spelled(scene, rest)}"])
    if last == "and":
        return Noun(one, many)
    if not nouns and rest.bit_count() == 1:
        return Noun(one, f"copies of {many}")
    return Noun(one, f"cards among {many}")


def _best_fit(scene: Scene, wanted: CardSet, allowed: CardSet) -> _NamedSet | None:
    """The set of allowed cards that has most of those wanted, and then the shortest name."""

    def merit(named: _NamedSet) -> tuple[int, int]:
        return (named.cards & wanted).bit_count(), -len(named.noun.many)

    useful = (named for named in _named_sets(scene, wanted) if named.cards & wanted)
    fitting = (named for named in useful if not named.cards & ~allowed)
    return max(fitting, key=merit, default=None)


def _named_sets(scene: Scene, cards: CardSet) -> Iterator[_NamedSet]:
    """Sets with a name that may help to describe these cards."""
    deck, left = scene.game.deck, scene.left
    unranked = {card.name: 1 << i for i, card in enumerate(deck.cards) if not card.rank}
    for name, whole in (unranked | dict(scene.game.sets)).items():
        if not name.endswith("s"):
            yield _NamedSet(whole & left, Noun(f"{name} card", f"{name} cards"))
        elif name in unranked:
            yield _NamedSet(whole & left, Noun(f"card of the {name}", name))
    ranks = [rank for rank, whole in enumerate(deck.of_rank) if whole & left]
    for rank in reversed(ranks):
        yield _NamedSet(deck.of_rank[rank] & left, rank_noun(deck, rank))
    suits = [_NamedSet(whole & left, suit_noun(deck, i)) for i, whole in enumerate(deck.of_suit)]
    yield from suits
    yield from _ranked(deck, _NamedSet(left, CARD), cards, fewest=_SHORTEST_SPAN - 1)
    for suit in suits:
        yield from _ranked(deck, suit, cards, fewest=_SHORTEST_SPAN)


def _ranked(deck: Deck, among: _NamedSet, cards: CardSet, fewest: int) -> Iterator[_NamedSet]:
    """`hearts ranked 2 to 9`: the ranks of a set that are wholly among these cards, if enough."""
    ranks = [rank for rank, whole in enumerate(deck.of_rank) if whole & among.cards]
    inside = [rank for rank in ranks if not deck.of_rank[rank] & among.cards & ~cards]
    left_out = len(ranks) - len(inside)
    if len(inside) < fewest or not left_out:
        return
    found = among.cards & sum(deck.of_rank[rank] for rank in inside)
    # With one rank left out, "other than aces" says it better than "not ranked A".
    which = which_ranks(deck, inside, ranks if left_out > 1 else inside)
    words = f"ranked {which}".replace("ranked not", "not ranked")
    yield _NamedSet(found, among.noun.followed(words))

"""What a bare word means in a game, and what to say when it means nothing."""

import re
from collections.abc import Iterable

from cardodds.cards.game import SEAT_ALIASES, Game
from cardodds.cards.notation import (
    deck_hint,
    is_foreign_card,
    read_cards,
    read_rank,
    read_suit,
)
from cardodds.errors import Error, QuestionError, suggestion
from cardodds.language.functions import union
from cardodds.language.patterns import check_alive
from cardodds.language.place import Place
from cardodds.language.tree import FALSE, TRUE, Expr, Type, const
from cardodds.language.vocabulary import BUILT_INS, GROUPS, KEYWORDS

_LOOKS_LIKE_HAND = re.compile(r"(10|[2-9TJQKAx]){2,}[so]?")
_PLAYERS_SAY = {
    "me": "hero",
    "i": "hero",
    "hand": "hero",
    "opponent": "villain",
    "three_of_a_kind": "trips",
    "four_of_a_kind": "quads",
    "one_pair": "pair",
    "len": "count",
    "average": "mean",
    "equity": "share",
}


def game_name(name: str, game: Game) -> Expr | None:
    """A seat, zone, set, suit or category."""
    if name in game.seat_index:
        return Expr("seat", Type.SEAT, value=game.seat_index[name])
    if name in game.zones or name in game.unions:
        return union([Expr("zone", Type.CARDS, value=z) for z in game.unions.get(name, (name,))])
    if name in game.sets:
        return const(Type.SET, game.sets[name])
    if name in game.deck.suits:
        return const(Type.SUIT, game.deck.suits.index(name))
    if name in game.poker.order and game.deck.ranks:
        return const(Type.CATEGORY, game.poker.order.index(name))
    return {"true": TRUE, "false": FALSE}.get(name)


def card_name(word: Place, game: Game) -> Expr | None:
    """A rank, a suit, or one or more cards."""
    deck = game.deck
    if (rank := read_rank(word.text, deck)) is not None:
        return const(Type.RANK, rank)
    if (suit := read_suit(word.text, deck)) is not None:
        return const(Type.SUIT, suit)
    try:
        cards = read_cards(word.text, deck)
    except QuestionError as error:
        if error.hint is None:
            raise word.error(error.message, "Name each card once.") from None
        return None
    for card in cards:
        check_alive(1 << card, word, game)
    return const(Type.SET, sum({1 << card for card in cards}))


def unknown(word: Place, game: Game, others: Iterable[str], called: bool = False) -> Error:
    name = word.brief
    if not called and (usage := _usage(name, game)):
        return word.error(f"{name} needs cards to look at", f"Write {usage}.")
    if not called and name in GROUPS:
        return word.error(f"{name} can only follow for ... in", f"Write any(... for x in {name}).")
    if called and game_name(name, game) is not None:
        hint = f"Write category(hero) is {name}." * (name in game.poker.order)
        return word.error(f"{name} is not a function", hint or None)
    if not called and (re.fullmatch("p[0-9]+", name) or name in SEAT_ALIASES):
        seats = game.seats.most
        hint = f"Its seats run from p1 to p{seats}." if seats else _zones_hint(game)
        return word.error(f"{game.title} has no seat {name}", hint)
    if not called and is_foreign_card(name) and not (name.isalpha() and name.islower()):
        return word.error(f"{name} is not in this deck", deck_hint(game.deck))
    if not called and _LOOKS_LIKE_HAND.fullmatch(name):
        hint = f"Write hero is {name}; several go in brackets: hero is [QQ+, {name}]."
        return word.error(f"the pattern {name} can only follow is or has", hint)
    if called and name.lower() in ("p", "pr", "prob", "probability", "chance", "odds"):
        return word.error(f"a question needs no {name}(...)", "Write what is inside it alone.")
    functions = [*BUILT_INS, *game.words]
    places = [*game.seat_index, *game.zones, *game.unions, *game.sets, *game.deck.suits]
    known = functions if called else [*others, *places, *game.poker.order, *KEYWORDS, *functions]
    listing = "`cardodds words` lists the words." if called else _zones_hint(game)
    hint = suggestion(_PLAYERS_SAY.get(name.lower(), name), known) or listing
    return word.error(f"{game.title} has no word {name}", hint)


def _usage(name: str, game: Game) -> str | None:
    if name in game.words:
        return game.words[name].head
    return BUILT_INS[name].usage if name in BUILT_INS and name not in GROUPS else None


def _zones_hint(game: Game) -> str:
    seats = [game.seat_name(seat) for seat in range(min(game.seats.most, 4))]
    return f"The cards are in {', '.join([*seats, *game.zones, *game.unions])}."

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
from cardodds.language.coercion import union
from cardodds.language.patterns import check_alive
from cardodds.language.place import Place
from cardodds.language.tree import FALSE, TRUE, Expr, Type, const
from cardodds.language.vocabulary import BUILT_INS, GROUPS, KEYWORDS

_LOOKS_LIKE_HAND = re.compile(r"(10|[2-9TJQKAx]){2,}[so]?")
_ASKS_FOR_A_CHANCE = ("p", "pr", "prob", "probability", "chance", "odds")
_SEATS_IN_A_HINT = 4
# What people often write, and the word that they are after.
_PLAYERS_SAY = {
    "me": "hero",
    "i": "hero",
    "hand": "hero",
    "opponent": "villain",
    "three_of_a_kind": "trips",
    "four_of_a_kind": "quads",
    "one_pair": "pair",
    "boat": "full_house",
    "royal_flush": "royal",
    "pocket_pair": "paired",
    "oesd": "open_ended",
    "blackjack": "natural",
    "ltc": "losers",
    "len": "count",
    "average": "mean",
    "avg": "mean",
}


def game_name(name: str, game: Game) -> Expr | None:
    """A seat, zone, set, suit or category."""
    if name in game.seat_index:
        return Expr("seat", Type.SEAT, value=game.seat_index[name])
    if name in game.zones or name in game.unions:
        zones = game.unions.get(name, (name,))
        return union([Expr("zone", Type.CARDS, value=zone) for zone in zones])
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
        if error.hint is None:  # These are cards, but one is named too often.
            raise word.error(error.message, "Name each card once.") from None
        return None
    for card in cards:
        check_alive(1 << card, word, game)
    return const(Type.SET, sum({1 << card for card in cards}))


def unknown_word(word: Place, game: Game, others: Iterable[str]) -> Error:
    """Why a word means nothing. `others` are the names in reach besides the game's."""
    name = word.brief
    if usage := _usage(name, game):
        return word.error(f"{name} needs cards to look at", f"Write {usage}.")
    if name in GROUPS:
        return word.error(f"{name} can only follow for ... in", f"Write any(... for x in {name}).")
    if re.fullmatch("p[0-9]+", name) or name in SEAT_ALIASES:
        seats = game.seats.most
        hint = f"Its seats run from p1 to p{seats}." if seats else _zones_hint(game)
        return word.error(f"{game.title} has no seat {name}", hint)
    could_be_english = name.isalpha() and name.islower()  # "as" is seldom the ace of spades.
    if is_foreign_card(name) and not could_be_english:
        return word.error(f"{name} is not in this deck", deck_hint(game.deck))
    if _LOOKS_LIKE_HAND.fullmatch(name):
        hint = f"Put the cards before it: ... is {name}. Several go in brackets: [{name}, ...]."
        return word.error(f"the pattern {name} can only follow is or has", hint)
    cards = [*game.seat_index, *game.zones, *game.unions, *game.sets, *game.deck.suits]
    known = [*others, *cards, *game.poker.order, *KEYWORDS, *BUILT_INS, *game.words]
    return _no_such_word(word, game, known, _zones_hint(game))


def unknown_function(word: Place, arguments: list[str], game: Game) -> Error:
    """Why a word cannot be called with these arguments."""
    name, inside = word.brief, ", ".join(arguments)
    meant = _PLAYERS_SAY.get(name.lower(), name.lower())
    if meant in game.poker.order and game.deck.ranks:
        return word.error(f"{name} is not a function", _category_hint(meant, inside, game))
    if game_name(name, game) is not None:
        return word.error(f"{name} is not a function")
    if meant in _ASKS_FOR_A_CHANCE:
        return word.error(f"a question needs no {name}(...)", "Write what is inside it alone.")
    if meant == "equity" and "share" in game.words:
        return word.error(f"{game.title} has no word {name}", f"Write mean(share({inside})).")
    return _no_such_word(word, game, [*BUILT_INS, *game.words], "`cardodds words` lists the words.")


def _category_hint(category: str, cards: str, game: Game) -> str:
    """The test for a kind of hand, of the same cards that were named."""
    if game.poker.use and "," not in cards:
        cards = re.sub(r"\s*\+", ",", cards, count=1)  # Only (hand, board) follows the rule.
    if cards in game.seat_index and "board" in (*game.zones, *game.unions):
        with_board = f"category({cards}, board) is {category}"
        return f"Write {with_board}, or leave out the board to mean the hole cards alone."
    return f"Write category({cards}) is {category}, or >= {category} for that or better."


def _no_such_word(word: Place, game: Game, known: list[str], general_hint: str) -> Error:
    name = word.brief
    meant = _PLAYERS_SAY.get(name.lower())
    hint = f"Did you mean {meant}?" if meant in known else suggestion(name, known)
    return word.error(f"{game.title} has no word {name}", hint or general_hint)


def _usage(name: str, game: Game) -> str | None:
    if name in game.words:
        return game.words[name].usage
    # `ranks` is both a function and a group; alone, it more likely means the group.
    if name in BUILT_INS and name not in GROUPS:
        return BUILT_INS[name].usage
    return None


def _zones_hint(game: Game) -> str:
    seats = [game.seat_name(seat) for seat in range(min(game.seats.most, _SEATS_IN_A_HINT))]
    # A play's own bookkeeping is in zones whose names cannot be typed.
    zones = [name for name in (*game.zones, *game.unions) if not name.startswith("(")]
    return f"The cards are in {', '.join([*seats, *zones])}."

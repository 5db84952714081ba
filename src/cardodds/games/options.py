"""Apply `--deck`, `--deal`, `--dead` and the like to a game."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from os import PathLike
from typing import TypedDict

from cardodds import limits
from cardodds.cards.deck import JOKER, Card
from cardodds.cards.game import SEAT_ALIASES, Game, Seats, Word
from cardodds.cards.notation import read_cards, read_set
from cardodds.errors import LimitError, OptionError, check_whole
from cardodds.games.decklist import plain_name, read_deck, read_sizes
from cardodds.games.loader import GameSource, GameText, general_game, load_game
from cardodds.games.rules import check_deck_size, check_name, check_names, check_room, read_head
from cardodds.games.schema import card_names

_OPENING_HAND = 7
Texts = str | Sequence[str]


class GameOptions(TypedDict, total=False):
    """The keywords of `configure`, for functions that pass them on."""

    game: GameSource | None
    deck: str | PathLike[str] | GameText | Mapping[str, int] | None
    deal: str | Mapping[str, int] | None
    sets: Texts | Mapping[str, str]
    jokers: int
    wild: Texts | None
    dead: Texts | None
    define: Texts


def configure(
    game: GameSource | None = None,
    *,
    deck: str | PathLike[str] | GameText | Mapping[str, int] | None = None,
    deal: str | Mapping[str, int] | None = None,
    sets: Texts | Mapping[str, str] = (),
    jokers: int = 0,
    wild: Texts | None = None,
    dead: Texts | None = None,
    define: Texts = (),
) -> Game:
    """The game that a question is asked about. With no changes, it is the loaded game itself.

    >>> configure(deck="land=24, other=36", deal="hand=7, draws=3").layout(0)
    {'hand': 7, 'draws': 3}
    """
    if deck is not None and game is not None:
        raise OptionError("--deck and --game each give a deck", hint="Use one of them.")
    start = load_game("holdem" if game is None else game) if deck is None else _of_deck(deck)
    result = start
    if deal is not None:
        result = _with_deal(result, read_sizes(deal, "--deal"))
    if jokers:
        result = _with_jokers(result, jokers)
    if sets:
        result = _with_sets(result, sets)
    if wild is not None:
        cards = read_set(" ".join(_texts(wild, "--wild")), result.deck, result.sets, "--wild")
        result = replace(result, poker=replace(result.poker, wild=result.poker.wild | cards))
    if dead:
        text = " ".join(_texts(dead, "--dead"))
        text = f"{result.deck.spell(result.dead)} {text}".strip()
        result = replace(result, dead=read_cards(text, result.deck, "--dead"))
    if define:
        words = {word.name: word for word in map(_definition, _texts(define, "--define"))}
        result = replace(result, words={**result.words, **words})
    if result is not start or deck is not None:
        check_names(result, "the options")
        check_room(result, result.seats.fewest)
    return result


def _texts(value: Texts | int, option: str) -> list[str]:
    texts = [str(value)] if isinstance(value, str | int) else value
    if not isinstance(texts, Iterable) or not all(isinstance(text, str) for text in texts):
        raise OptionError(f"{option} takes text, not {value!r}")
    if sum(map(len, texts)) > limits.GAME_FILE_BYTES:
        raise LimitError(f"{option} is over the limit of {limits.GAME_FILE_BYTES:,} characters")
    return list(texts)


def _of_deck(source: str | PathLike[str] | GameText | Mapping[str, int]) -> Game:
    deck = read_deck(source)
    check_deck_size(deck, "--deck")
    return Game(
        name="custom",
        title=f"a deck of {deck.size} cards",
        deck=deck,
        zones={"hand": min(_OPENING_HAND, deck.size)},
        sets=card_names(deck),
        words=general_game().words,
    )


def _with_deal(game: Game, sizes: dict[str, int]) -> Game:
    numbered: dict[int, int] = {}
    zones = {}
    for name, size in sizes.items():
        seat = _seat_number(name, game)
        if seat is None:
            zones[name] = size
        elif seat in numbered:
            raise OptionError(f"{name} is seat p{seat + 1}, which is dealt twice", source="--deal")
        else:
            numbered[seat] = size
    if len(numbered) > limits.SEATS:
        raise LimitError(f"the limit is {limits.SEATS} seats", source="--deal")
    if sorted(numbered) != list(range(len(numbered))):
        # Names such as north and south, with no east between them, are plain zones.
        if any(re.fullmatch(r"p\d+", name) for name in sizes):
            raise OptionError("the seats must run p1, p2, ... with no gap", source="--deal")
        numbered, zones = {}, sizes
    count = len(numbered)
    cards = tuple(numbered[seat] for seat in range(count))
    return replace(
        game,
        title=f"{game.title}, dealing {', '.join(f'{n} {size}' for n, size in sizes.items())}",
        seats=Seats(cards, count, count, game.seats.names[:count]),
        zones=zones,
        unions={n: p for n, p in game.unions.items() if n not in sizes and set(p) <= zones.keys()},
    )


def _seat_number(name: str, game: Game) -> int | None:
    if re.fullmatch(r"p[1-9][0-9]{0,3}", name):
        return int(name[1:]) - 1
    return next((n.index(name) for n in (SEAT_ALIASES, game.seats.names) if name in n), None)


def _with_jokers(game: Game, jokers: int) -> Game:
    check_whole("--jokers", jokers)
    if jokers < 0:
        raise OptionError(f"--jokers takes a whole number from 0, not {jokers!r}")
    cards = list(game.deck.cards)
    place = game.deck.index.get(JOKER, len(cards))
    cards[place : place + 1] = [Card(JOKER, copies=int(jokers))]
    deck = replace(game.deck, cards=tuple(cards))
    check_deck_size(deck, "--jokers")
    poker = replace(game.poker, wild=game.poker.wild | 1 << place)
    return replace(game, deck=deck, sets={**game.sets, JOKER: 1 << place}, poker=poker)


def _with_sets(game: Game, sets: Texts | Mapping[str, str]) -> Game:
    lines = [f"{n}={cards}" for n, cards in sets.items()] if isinstance(sets, Mapping) else sets
    known = dict(game.sets)
    for line in _texts(lines, "--set"):
        name, equals, listed = line.partition("=")
        if not equals:
            hint = 'Write --set "land = mountain, forest".'
            raise OptionError("a set needs a name and its cards", hint=hint, text=line)
        # A deck list's names have spaces and punctuation, which its set names do not.
        parts = [listed] if plain_name(listed) in known else re.split("[,;]", listed)
        text = ", ".join(plain_name(p) if plain_name(p) in known else p.strip() for p in parts)
        known[check_name(name.strip(), "--set")] = read_set(text, game.deck, known, "--set")
    return replace(game, sets=known)


def _definition(text: str) -> Word:
    head, equals, body = text.partition("=")
    if not equals or not body.strip() or body.startswith("="):
        hint = 'Write --define "big(h) = low(h) >= T".'
        raise OptionError("a definition needs a name, = and a meaning", hint=hint, text=text)
    name, parameters = read_head(head, "--define")
    return Word(name, parameters, body.strip(), source=f"--define {name}")

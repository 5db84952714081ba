"""Apply `--deck`, `--deal`, `--dead` and the like to a game."""

import re
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import TypedDict

from cardodds import limits
from cardodds.cards.deck import JOKER, Card, Deck
from cardodds.cards.game import SEAT_ALIASES, Game, Seats, Word, with_words
from cardodds.cards.notation import read_cards, read_set
from cardodds.cards.ranges.reader import check_syntax
from cardodds.errors import LimitError, OptionError, check_whole
from cardodds.games.decklist import (
    DeckSource,
    Size,
    Sizes,
    plain_name,
    read_deck,
    read_size,
    read_spans,
)
from cardodds.games.loader import GameSource, load_game, trading_game
from cardodds.games.rules import check_deck_size, check_name, check_names, check_room, read_head
from cardodds.games.schema import card_names
from cardodds.prose import counted

_OPENING_HAND = 7
_MOST_NAME_PARTS = 8
_FILLER = "other"
DECK_SIZE = "deck_size"
DECKS = "decks"
Texts = str | Sequence[str]


class GameOptions(TypedDict, total=False):
    """The keywords of `configure`, for functions that pass them on."""

    game: GameSource | None
    deck: DeckSource | None
    deck_size: Size | str | None
    decks: Size | str | None
    deal: Sizes | None
    sets: Texts | Mapping[str, str]
    jokers: int
    wild: Texts | None
    dead: Texts | None
    define: Texts
    syntax: str | None


def configure(
    game: GameSource | None = None,
    *,
    deck: DeckSource | None = None,
    deck_size: Size | str | None = None,
    decks: Size | str | None = None,
    deal: Sizes | None = None,
    sets: Texts | Mapping[str, str] = (),
    jokers: int = 0,
    wild: Texts | None = None,
    dead: Texts | None = None,
    define: Texts = (),
    syntax: str | None = None,
    at: Mapping[str, int] | None = None,
) -> Game:
    """The game that a question is asked about. With no changes, it is the loaded game itself.

    `at` picks one size from each range, as `sizes.configure_sizes` does for every cell of a table.

    >>> configure(deck="land=24, other=36", deal="hand=7, draws=3").layout(0)
    {'hand': 7, 'draws': 3}
    """
    if deck is not None and game is not None:
        raise OptionError("--deck and --game each give a deck", hint="Use one of them.")
    if deck is None and deck_size is not None:
        hint = 'Name the cards that matter: --deck "land=24" --deck-size 60.'
        raise OptionError("--deck-size fills up a --deck, and there is none", hint=hint)
    at = at or {}
    if game is None:
        game = "holdem"
    start = load_game(game) if deck is None else _of_deck(deck, deck_size, jokers, at)
    # The order matters: a set may name the joker, and wild cards may name a set.
    result = start
    if decks is not None:
        result = _with_decks(result, _one_size(DECKS, decks, at))
    if deal is not None:
        result = _with_deal(result, _picked(read_spans(deal, "--deal"), at))
    if jokers:
        result = _with_jokers(result, jokers)
    if sets:
        result = _with_sets(result, sets)
    if wild is not None:
        result = _with_wild(result, wild)
    if dead:
        result = _with_dead(result, dead)
    if syntax is not None:
        check_syntax(syntax)
        result = replace(result, range_syntax=syntax)
    if define:
        result = _with_words(result, define)
    is_checked = result is start and deck is None  # A game file is checked as it is loaded.
    if not is_checked:
        check_names(result, "the options")
        check_room(result, result.seats.fewest)
    return result


def _texts(value: Texts | int, option: str) -> list[str]:
    """An option's one text or several, as a list. A number is text too: `wild=2`."""
    texts = [str(value)] if isinstance(value, str | int) else value
    if not isinstance(texts, Iterable) or not all(isinstance(text, str) for text in texts):
        raise OptionError(f"{option} takes text, not {value!r}")
    if sum(map(len, texts)) > limits.GAME_FILE_BYTES:
        raise LimitError(f"{option} is over the limit of {limits.GAME_FILE_BYTES:,} characters")
    return list(texts)


def _picked(sizes: Mapping[str, Size], at: Mapping[str, int]) -> dict[str, int]:
    picked = {}
    for name, size in sizes.items():
        if isinstance(size, range) and name not in at:
            hint = "Only ask gives a table over sizes."
            raise OptionError(f"{name} must be one number here, not a range", hint=hint)
        picked[name] = at[name] if isinstance(size, range) else size
    return picked


def unnamed_size(keyword: str, value: Size | str | None) -> dict[str, Size]:
    """The number or range of `decks` or `deck_size`, which a table calls by that keyword."""
    option = "--" + keyword.replace("_", "-")
    return {} if value is None else {keyword: read_size(value, option)}


def _one_size(keyword: str, value: Size | str, at: Mapping[str, int]) -> int:
    return _picked(unnamed_size(keyword, value), at)[keyword]


def _of_deck(
    source: DeckSource, deck_size: Size | str | None, jokers: int, at: Mapping[str, int]
) -> Game:
    listed = read_deck(source)
    copies = listed.main.copy()
    copies.update(_picked(listed.ranges, at))
    if deck_size is not None:
        if _FILLER in listed.ranges:
            message = f"--deck-size decides the number of {_FILLER}, so that cannot be a range"
            raise OptionError(message, hint="Give --deck-size the range.")
        copies[_FILLER] += _room_left(copies, jokers, _one_size(DECK_SIZE, deck_size, at))
    deck = Deck.build(named=copies)
    if not deck.size:
        raise OptionError("the deck has no cards", source="--deck")
    check_deck_size(deck, "--deck")
    sets = card_names(deck)
    sets |= {other: sets[name] for other, name in listed.other_names().items() if name in sets}
    return Game(
        name="custom",
        title=f"a deck of {deck.size} cards",
        deck=deck,
        zones={"hand": min(_OPENING_HAND, deck.size)},
        sets=sets,
        words=trading_game().words,
        plays=trading_game().plays,
        left_out=listed.what_is_left_out(),
    )


def _room_left(copies: Mapping[str, int], jokers: int, size: int) -> int:
    """The deck's size includes any `--jokers`, which take the place of those listed."""
    check_whole("--jokers", jokers)
    cards = sum({**copies, JOKER: jokers or copies.get(JOKER, 0)}.values())
    if cards > size:
        hint = f"Leave out {_FILLER}: --deck-size adds it." if _FILLER in copies else None
        message = f"the deck has {cards:,} cards, which is more than --deck-size {size}"
        raise OptionError(message, hint=hint)
    return size - cards


def _with_decks(game: Game, decks: int) -> Game:
    """So many copies of each card that has a rank. Jokers and other named cards keep theirs."""
    if decks < 1:
        raise OptionError(f"--decks takes a whole number from 1, not {decks}")
    if not game.deck.ranks:
        hint = "Give each card its own number of copies."
        raise OptionError("--decks needs a deck with ranks and suits", hint=hint)
    cards = (replace(card, copies=decks) if card.rank else card for card in game.deck.cards)
    deck = replace(game.deck, cards=tuple(cards))
    check_deck_size(deck, "--decks")
    return replace(game, deck=deck, title=f"{game.title}, {counted(decks, 'deck')}")


def named_game(game: GameSource | None, decks: int | None) -> GameSource | None:
    """For commands that detect the game in a log, unless it is named."""
    if decks is None:
        return game
    if game is None:
        raise OptionError("--decks changes one game", hint="Name it with --game.")
    return configure(game, decks=decks)


def title_with_deal(title: str, sizes: Mapping[str, int | str]) -> str:
    dealt = ", ".join(f"{name} {size}" for name, size in sizes.items())
    return f"{title}, dealing {dealt}"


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
    seats = Seats(cards=cards, fewest=count, default=count, names=game.seats.names[:count])
    # A union such as the board lasts only if all its zones are still dealt.
    unions = {
        name: parts
        for name, parts in game.unions.items()
        if name not in sizes and all(part in zones for part in parts)
    }
    title = title_with_deal(game.title, sizes)
    return replace(game, title=title, seats=seats, zones=zones, unions=unions)


def _seat_number(name: str, game: Game) -> int | None:
    """The seat, from 0, that a name in `--deal` stands for; None for a zone."""
    if re.fullmatch(r"p[1-9][0-9]{0,3}", name):
        return int(name[1:]) - 1
    for names in (SEAT_ALIASES, game.seats.names):
        if name in names:
            return names.index(name)
    return None


def _with_jokers(game: Game, jokers: int) -> Game:
    check_whole("--jokers", jokers)
    if jokers < 0:
        raise OptionError(f"--jokers takes a whole number from 0, not {jokers!r}")
    cards = list(game.deck.cards)
    # These jokers take the place of any that the deck has, or else go at its end.
    place = game.deck.index.get(JOKER, len(cards))
    cards[place : place + 1] = [Card(JOKER, copies=int(jokers))]
    deck = replace(game.deck, cards=tuple(cards))
    check_deck_size(deck, "--jokers")
    joker = 1 << place
    poker = replace(game.poker, wild=game.poker.wild | joker)
    return replace(game, deck=deck, sets={**game.sets, JOKER: joker}, poker=poker)


def _with_sets(game: Game, sets: Texts | Mapping[str, str]) -> Game:
    if isinstance(sets, Mapping):
        sets = [f"{name}={cards}" for name, cards in sets.items()]
    known = dict(game.sets)
    for line in _texts(sets, "--set"):
        name, equals, members = line.partition("=")
        if not equals:
            hint = 'Write --set "land = mountain, forest".'
            raise OptionError("a set needs a name and its cards", hint=hint, text=line)
        cards = read_set(_in_plain_names(members, known), game.deck, known, "--set")
        known[check_name(name.strip(), "--set")] = cards
    return replace(game, sets=known)


def _in_plain_names(members: str, known: Container[str]) -> str:
    """A deck list's names have spaces and punctuation, which its set names do not."""
    parts = re.split("[,;]", members)
    names = []
    while parts:
        # A name may have commas of its own, so the longest run of parts that is a name wins.
        runs = (parts[:length] for length in range(_MOST_NAME_PARTS, 0, -1))
        run = next((run for run in runs if plain_name(" ".join(run)) in known), None)
        names.append(plain_name(" ".join(run)) if run else parts[0].strip())
        del parts[: len(run) if run else 1]
    return ", ".join(names)


def _with_wild(game: Game, wild: Texts) -> Game:
    cards = read_set(" ".join(_texts(wild, "--wild")), game.deck, game.sets, "--wild")
    return replace(game, poker=replace(game.poker, wild=game.poker.wild | cards))


def _with_dead(game: Game, dead: Texts) -> Game:
    # Cards that are dead already are read again with the new, so that a repeat is caught.
    text = " ".join([game.deck.spell(game.dead), *_texts(dead, "--dead")])
    return replace(game, dead=read_cards(text.strip(), game.deck, "--dead"))


def _with_words(game: Game, definitions: Texts) -> Game:
    defined = map(_definition, _texts(definitions, "--define"))
    return replace(game, words=with_words(game.words, defined))


def _definition(text: str) -> Word:
    head, equals, body = text.partition("=")
    if not equals or not body.strip() or body.startswith("="):
        hint = 'Write --define "big(h) = low(h) >= T".'
        raise OptionError("a definition needs a name, = and a meaning", hint=hint, text=text)
    name, parameters = read_head(head, "--define")
    return Word(name, parameters, body.strip(), source=f"--define {name}")

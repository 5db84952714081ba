"""Check a game file's tables, key by key, and build the `Game`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from cardodds import limits
from cardodds.cards.deck import JOKER, NO_RANK, SUITS, CardSet, Deck
from cardodds.cards.game import Game, PlayText, Seats, Word, with_words
from cardodds.cards.notation import read_set
from cardodds.errors import GameError, suggestion
from cardodds.games import kinds
from cardodds.games.entries import Entries, Entry
from cardodds.games.rankings import picked, read_poker
from cardodds.games.rules import check_deck_size, check_name, check_names, check_room, read_head

FORMAT = 1
# Each table's keys; None where the file chooses them.
_KEYS = {
    "deck": ("ranks", "suits", "copies", "jokers", "cards"),
    "seats": ("cards", "min", "max", "default", "names"),
    "rankings": None,
    "poker": ("ranking", "order", "ace_low", "use", "wild"),
    "zones": None,
    "sets": None,
    "words": None,
    "plays": None,
    "audit": None,
    "kinds": kinds.KEYS,
}
_TOP_KEYS = ("format", "name", "title", "about", "extends", *_KEYS)
# X is left out of the ranks, since in a pattern it stands for any card.
_RANK = re.compile("[0-9A-WYZ]")
_USUAL_PLAYERS = 2


@dataclass(frozen=True)
class GameFile:
    """A file's TOML, not yet checked. `source` is what messages call the file."""

    name: str
    source: str
    tables: dict[str, Any]
    built_in: bool = False


def build_game(chain: list[GameFile], needs_deck: bool = True) -> Game:
    """Merge the files key by key, later ones winning, and check the result."""
    tables = _merged_tables(chain)
    top = _top_level(chain[-1])  # A name, title or description is not inherited.
    source = chain[-1].source
    deck = _deck(tables["deck"], source) if needs_deck else Deck.build()
    zones, unions = _zones(_cards_of(tables["zones"]))
    sets = _sets(_cards_of(tables["sets"]), deck)
    name = _text(top, "name", default=chain[-1].name)
    game = Game(
        name=name,
        title=_text(top, "title", default=name),
        about=_text(top, "about", default=""),
        deck=deck,
        seats=_seats(tables["seats"], deck.size - sum(zones.values()), source),
        zones=zones,
        unions=unions,
        sets=sets,
        words=with_words({}, (word for file in chain for word in _words(file))),
        plays={name: _play(name, entry) for name, entry in tables["plays"].items()},
        poker=read_poker(tables["poker"], tables["rankings"], deck, sets),
        audit={key: entry.value for key, entry in tables["audit"].items()},
        kinds=kinds.read_kinds(tables["kinds"]),
        sayings=dict(saying for file in chain for saying in _sayings(file)),
    )
    if needs_deck and not game.layout(game.seats.most):
        raise GameError("the game deals no cards", hint="Add [seats] or [zones].", source=source)
    check_names(game, source)
    check_room(game, game.seats.fewest, f"{source}, zones")
    return game


def implied_bases(chain: list[GameFile]) -> list[str]:
    """The built-in files whose words a game needs because it splits its pots."""
    tables = _merged_tables(chain)
    if len(picked(tables["poker"])) < 2:
        return []
    return ["split", "splitboard"] if "board" in tables["zones"] else ["split"]


def _top_level(file: GameFile) -> Entries:
    top = dict(Entry(file.tables, file.source).entries(_TOP_KEYS))
    if "format" in top and top["format"].typed(int) != FORMAT:
        raise top["format"].error(f"this release reads format {FORMAT}", "Upgrade cardodds.")
    return top


def _merged_tables(chain: list[GameFile]) -> dict[str, Entries]:
    tables: dict[str, Entries] = {name: {} for name in _KEYS}
    for file in chain:
        for name, entry in _top_level(file).items():
            if name in tables:
                tables[name].update(entry.entries(_KEYS[name]))
    return tables


def _text(table: Entries, key: str, default: str) -> str:
    return table[key].typed(str) if key in table else default


def _deck(table: Entries, source: str) -> Deck:
    ranks = _ranks(table["ranks"]) if "ranks" in table else ()
    suits = _suits(table["suits"]) if "suits" in table else SUITS
    named = {}
    if "cards" in table:
        for name, entry in table["cards"].entries():
            check_name(name, entry.where)
            named[name] = entry.number(least=1)
    if "jokers" in table and (jokers := table["jokers"].number(least=0)):
        named[JOKER] = jokers
    copies = table["copies"].number(least=1) if "copies" in table else 1
    deck = Deck.build(ranks, suits, copies, named)
    if not deck.cards:
        raise GameError(
            "the game has no cards",
            hint='Give deck.ranks or deck.cards, or start from a game with extends = "holdem".',
            source=f"{source}, deck",
        )
    check_deck_size(deck, f"{source}, deck")
    return deck


def _ranks(entry: Entry) -> tuple[str, ...]:
    names = ["T" if rank == "10" else rank.upper() for rank in entry.names()]
    ranks = entry.distinct(names, limits.RANKS)
    for rank in ranks:
        if not _RANK.fullmatch(rank):
            raise entry.error(f"{rank} cannot be a rank", "Use 10, a digit, or a letter but X.")
    return ranks


def _suits(entry: Entry) -> tuple[str, ...]:
    suits = tuple(check_name(suit.lower(), entry.where) for suit in entry.names())
    # A card is written with its suit's initial, so those must differ.
    entry.distinct([f"the initial {suit[0]}" for suit in suits], limits.SUITS)
    return suits


def _zones(table: Entries) -> tuple[dict[str, int], dict[str, tuple[str, ...]]]:
    """The zones with a size, and the unions, which list other zones.

    A zone of 0 cards is left out, which lets a file drop one that it inherits.
    """
    lists = {}
    sizes = {}
    for name, entry in table.items():
        if isinstance(entry.value, list):
            lists[name] = entry
        else:
            check_name(name, entry.where)
            sizes[name] = entry.number(least=0)
    zones = {name: size for name, size in sizes.items() if size}
    unions = {}
    for name, entry in lists.items():
        parts = entry.distinct(entry.names(), limits.ZONES)
        for part in parts:
            if part not in sizes:
                raise entry.error(f"{part} is not a zone with a size", suggestion(part, sizes))
        if dealt := tuple(part for part in parts if part in zones):
            unions[check_name(name, entry.where)] = dealt
    return zones, unions


def _seats(table: Entries, room: int, source: str) -> Seats:
    """`room` is how many cards the zones leave for the seats."""
    if not table:
        return Seats()
    if "cards" not in table:
        raise GameError("say how many cards a seat is dealt", source=f"{source}, seats.cards")
    cards = table["cards"].number(least=1)
    names: tuple[str, ...] = ()
    if entry := table.get("names"):
        checked = [check_name(name, entry.where) for name in entry.names()]
        names = entry.distinct(checked, limits.SEATS)

    def players(key: str, unstated: int) -> int:
        return table[key].number(least=1, most=limits.SEATS) if key in table else unstated

    # Seats that have names are all filled, unless the file says otherwise.
    fewest = players("min", unstated=len(names) or 1)
    allowed = players("max", unstated=len(names) or limits.SEATS)
    most = min(allowed, room // cards)
    default = players("default", unstated=min(max(fewest, _USUAL_PLAYERS), most))
    if fewest > allowed:
        at_fault = table.get("min", table["cards"])
        raise at_fault.error(f"the fewest seats is over the most, {allowed}")
    if fewest * cards > room:
        message = f"the seats need {fewest * cards} cards, and the zones leave {max(room, 0)}"
        raise table["cards"].error(message)
    if not fewest <= default <= most:
        raise table["default"].error(f"this must be from {fewest} to {most}, not {default}")
    return Seats(cards=(cards,) * most, fewest=fewest, default=default, names=names)


def _sets(table: Entries, deck: Deck) -> dict[str, CardSet]:
    sets = card_names(deck)
    for name, entry in table.items():
        text = " ".join(entry.names())
        sets[check_name(name, entry.where)] = read_set(text, deck, sets, entry.where)
    return sets


def card_names(deck: Deck) -> dict[str, CardSet]:
    """A card with no rank is known by its name, as a set of its copies."""
    return {card.name: 1 << i for i, card in enumerate(deck.cards) if card.rank == NO_RANK}


def _play(name: str, entry: Entry) -> PlayText:
    if not re.fullmatch(r"\w[\w-]*", name):
        raise entry.error(f'"{name[:60]}" cannot name a play', "Use letters, digits, _ and -.")
    parts = dict(entry.entries(("about", "steps")))
    if "steps" not in parts:
        raise entry.error("a play needs its steps", 'Add steps = """...""".')
    about = " ".join(_text(parts, "about", default="").split())
    return PlayText(parts["steps"].typed(str), name, about, parts["steps"].where)


def _words(file: GameFile) -> Iterator[Word]:
    table = Entry(file.tables.get("words", {}), file.source, ("words",))
    for head, entry in table.entries():
        name, parameters = read_head(head, entry.where, file.built_in)
        if isinstance(entry.value, str):
            parts = {"means": entry.value}
        elif isinstance(entry.value, dict) and "means" in entry.value:
            keys = entry.entries(("means", "about", "say"))
            parts = {key: part.typed(str) for key, part in keys if key != "say"}
        else:
            raise entry.error('this must be a definition in quotes, or { means = "", about = "" }')
        about = parts.get("about", "")
        yield Word(name, parameters, parts["means"], about, entry.where, file.built_in)


def _cards_of(table: Entries) -> Entries:
    """A set or a zone is its cards, or a table of its `cards` and what people `say` for it."""
    plain = dict(table)
    for name, entry in table.items():
        if isinstance(entry.value, dict):
            parts = dict(entry.entries(("cards", "say")))
            if "cards" not in parts:
                raise entry.error('this needs its cards: { cards = ..., say = ["..."] }')
            plain[name] = parts["cards"]
    return plain


def _sayings(file: GameFile) -> Iterator[tuple[str, tuple[str, ...]]]:
    for table in ("words", "sets", "zones"):
        for head, entry in Entry(file.tables.get(table, {}), file.source, (table,)).entries():
            if isinstance(entry.value, dict) and "say" in entry.value:
                yield head.partition("(")[0].strip(), _phrases(dict(entry.entries())["say"])


def _phrases(entry: Entry) -> tuple[str, ...]:
    phrases = entry.value if isinstance(entry.value, list) else []
    if not phrases or not all(type(each) is str and each.strip() for each in phrases):
        raise entry.error('this must be a list of phrases, such as ["a full house", "boat"]')
    return tuple(phrases)

"""Check a game file's tables, key by key, and build the `Game`."""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from cardodds import limits
from cardodds.cards.deck import JOKER, NO_RANK, SUITS, CardSet, Deck
from cardodds.cards.game import CATEGORIES, Game, PokerRules, Seats, Word
from cardodds.cards.notation import read_set
from cardodds.errors import GameError, suggestion
from cardodds.games.rules import check_deck_size, check_name, check_names, check_room, read_head

FORMAT = 1
_KEYS = {
    "deck": ("ranks", "suits", "copies", "jokers", "cards"),
    "seats": ("cards", "min", "max", "default", "names"),
    "poker": ("order", "ace_low", "use", "wild"),
    "zones": None,
    "sets": None,
    "words": None,
    "audit": None,
}
_TOP_KEYS = ("format", "name", "title", "about", "extends", *_KEYS)
_KINDS = {int: "a whole number", str: "text in quotes", bool: "true or false", dict: "a table"}
T = TypeVar("T", int, str, bool, dict[str, Any])


@dataclass(frozen=True)
class GameFile:
    name: str
    source: str
    tables: dict[str, Any]
    built_in: bool = False


@dataclass(frozen=True)
class _Entry:
    """A value, and the file and key that it came from."""

    value: Any
    where: str

    def error(self, message: str, hint: str | None = None) -> GameError:
        return GameError(message, hint=hint, source=self.where)

    def typed(self, kind: type[T]) -> T:
        if type(self.value) is not kind:
            raise self.error(f"this must be {_KINDS[kind]}")
        value: T = self.value
        return value

    def number(self, least: int, most: int = limits.DECK_CARDS) -> int:
        if not least <= self.typed(int) <= most:
            raise self.error(f"this must be from {least} to {most:,}, not {self.value}")
        return self.typed(int)

    def names(self) -> list[str]:
        """A list of names, written as a TOML list or as one string."""
        if isinstance(self.value, str):
            return re.findall(r"[^\s,;]+", self.value)
        if isinstance(self.value, list) and all(type(x) in (str, int) for x in self.value):
            return [str(name) for name in self.value]
        raise self.error("this must be a list of names")

    def distinct(self, names: list[str], most: int) -> tuple[str, ...]:
        if repeated := [name for i, name in enumerate(names[: most + 1]) if name in names[:i]]:
            raise self.error(f"{repeated[0]} appears twice")
        if not 0 < len(names) <= most:
            raise self.error(f"this must list from 1 to {most} names, not {len(names)}")
        return tuple(names)

    def entries(self, allowed: Collection[str] | None = None) -> Iterator[tuple[str, "_Entry"]]:
        dot = "." if ", " in self.where else ", "
        for key, value in self.typed(dict).items():
            entry = _Entry(value, f"{self.where}{dot}{key}")
            if allowed is not None and key not in allowed:
                hint = suggestion(key, allowed) or f"The keys here are {', '.join(allowed)}."
                raise entry.error("there is no such key", hint)
            yield key, entry


_Table = dict[str, _Entry]


def build_game(chain: list[GameFile], needs_deck: bool = True) -> Game:
    """Merge the files key by key, later ones winning, and check the result."""
    tables: dict[str, _Table] = {name: {} for name in _KEYS}
    top: _Table = {}
    for file in chain:
        top = dict(_Entry(file.tables, file.source).entries(_TOP_KEYS))
        if "format" in top and top["format"].typed(int) != FORMAT:
            raise top["format"].error(f"this release reads format {FORMAT}", "Upgrade cardodds.")
        for name in _KEYS.keys() & top.keys():
            tables[name].update(top[name].entries(_KEYS[name]))
    source = chain[-1].source
    deck = _deck(tables["deck"], source) if needs_deck else Deck.build()
    zones, unions = _zones(tables["zones"])
    sets = _sets(tables["sets"], deck)
    name = top["name"].typed(str) if "name" in top else chain[-1].name
    game = Game(
        name=name,
        title=top["title"].typed(str) if "title" in top else name,
        about=top["about"].typed(str) if "about" in top else "",
        deck=deck,
        seats=_seats(tables["seats"], deck.size - sum(zones.values()), source),
        zones=zones,
        unions=unions,
        sets=sets,
        words={word.name: word for file in chain for word in _words(file)},
        poker=_poker(tables["poker"], deck, sets),
        audit={key: entry.value for key, entry in tables["audit"].items()},
    )
    if needs_deck and not game.layout(game.seats.most):
        raise GameError("the game deals no cards", hint="Add [seats] or [zones].", source=source)
    check_names(game, source)
    check_room(game, game.seats.fewest, f"{source}, zones")
    return game


def _deck(table: _Table, source: str) -> Deck:
    ranks: tuple[str, ...] = ()
    suits: tuple[str, ...] = SUITS
    if entry := table.get("ranks"):
        names = ["T" if rank == "10" else rank.upper() for rank in entry.names()]
        ranks = entry.distinct(names, limits.RANKS)
        if odd := [rank for rank in ranks if not re.fullmatch("[0-9A-WYZ]", rank)]:
            raise entry.error(f"{odd[0]} cannot be a rank", "Use 10, a digit, or a letter but X.")
    if entry := table.get("suits"):
        suits = tuple(check_name(suit.lower(), entry.where) for suit in entry.names())
        entry.distinct([f"the initial {suit[0]}" for suit in suits], limits.SUITS)
    named = {
        check_name(name, entry.where): entry.number(1)
        for name, entry in (table["cards"].entries() if "cards" in table else ())
    }
    if "jokers" in table and table["jokers"].number(0):
        named[JOKER] = table["jokers"].number(0)
    deck = Deck.build(ranks, suits, table["copies"].number(1) if "copies" in table else 1, named)
    if not deck.cards:
        raise GameError(
            "the game has no cards",
            hint='Give deck.ranks or deck.cards, or start from a game with extends = "holdem".',
            source=f"{source}, deck",
        )
    check_deck_size(deck, f"{source}, deck")
    return deck


def _zones(table: _Table) -> tuple[dict[str, int], dict[str, tuple[str, ...]]]:
    """A zone of 0 cards is left out, which lets a file drop one that it inherits."""
    lists = {name: e for name, e in table.items() if isinstance(e.value, list)}
    sizes = {check_name(n, e.where): e.number(0) for n, e in table.items() if n not in lists}
    unions = {}
    for name, entry in lists.items():
        for part in entry.distinct(entry.names(), limits.ZONES):
            if part not in sizes:
                raise entry.error(f"{part} is not a zone with a size", suggestion(part, sizes))
        if parts := tuple(part for part in entry.names() if sizes[part]):
            unions[check_name(name, entry.where)] = parts
    return {name: size for name, size in sizes.items() if size}, unions


def _seats(table: _Table, room: int, source: str) -> Seats:
    if not table:
        return Seats()
    if "cards" not in table:
        raise GameError("say how many cards a seat is dealt", source=f"{source}, seats.cards")
    cards = table["cards"].number(1)
    names: tuple[str, ...] = ()
    if entry := table.get("names"):
        names = entry.distinct([check_name(n, entry.where) for n in entry.names()], limits.SEATS)
    given = {k: table[k].number(1, limits.SEATS) for k in ("min", "max", "default") if k in table}
    fewest = given.get("min", len(names) or 1)
    most = given.get("max", len(names) or limits.SEATS)
    if fewest > most:
        raise table.get("min", table["cards"]).error(f"the fewest seats is over the most, {most}")
    if fewest * cards > room:
        message = f"the seats need {fewest * cards} cards, and the zones leave {max(room, 0)}"
        raise table["cards"].error(message)
    most = min(most, room // cards)
    default = given.get("default", min(max(fewest, 2), most))
    if not fewest <= default <= most:
        raise table["default"].error(f"this must be from {fewest} to {most}, not {default}")
    return Seats((cards,) * most, fewest, default, names)


def _sets(table: _Table, deck: Deck) -> dict[str, CardSet]:
    sets = card_names(deck)
    for name, entry in table.items():
        text = " ".join(entry.names())
        sets[check_name(name, entry.where)] = read_set(text, deck, sets, entry.where)
    return sets


def card_names(deck: Deck) -> dict[str, CardSet]:
    """A card with no rank is known by its name, as a set of its copies."""
    return {card.name: 1 << i for i, card in enumerate(deck.cards) if card.rank == NO_RANK}


def _words(file: GameFile) -> Iterator[Word]:
    for head, entry in _Entry(file.tables.get("words", {}), f"{file.source}, words").entries():
        name, parameters = read_head(head, entry.where)
        if isinstance(entry.value, str):
            parts = {"means": entry.value}
        elif isinstance(entry.value, dict) and "means" in entry.value:
            parts = {key: part.typed(str) for key, part in entry.entries(("means", "about"))}
        else:
            raise entry.error('this must be a definition in quotes, or { means = "", about = "" }')
        about = parts.get("about", "")
        yield Word(name, parameters, parts["means"], about, entry.where, file.built_in)


def _poker(table: _Table, deck: Deck, sets: Mapping[str, CardSet]) -> PokerRules:
    order: tuple[str, ...] = CATEGORIES
    if entry := table.get("order"):
        order = tuple(dict.fromkeys([*entry.names(), CATEGORIES[-1]]))
        if sorted(order) != sorted(CATEGORIES):
            raise entry.error(f"this must list, weakest first, all of {', '.join(CATEGORIES[:-1])}")
    use = None
    if (entry := table.get("use")) and entry.value != []:
        use = next(((n, 5 - n) for n in range(1, 5) if entry.value == [n, 5 - n]), None)
        if use is None:
            raise entry.error("this must be two numbers that add up to 5, such as [2, 3]")
    wild = sets.get(JOKER, 0)
    if entry := table.get("wild"):
        wild |= read_set(" ".join(entry.names()), deck, sets, entry.where)
    return PokerRules(order, "ace_low" in table and table["ace_low"].typed(bool), use, wild)

"""What the page needs to know of games and charts: their words and examples."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from cardodds.cards.deck import NO_RANK, members
from cardodds.cards.game import Game
from cardodds.charts.catalogue import list_charts
from cardodds.games import configure, game_names, load_game
from cardodds.language.vocabulary import BUILT_INS, GROUPS, KEYWORDS
from cardodds.poker.table import streets
from cardodds.prose import counted
from cardodds.web.phrases import phrases
from cardodds.web.plays import describe_plays

_DATA = Path(__file__).parent / "data"
_AUDIT_ONLY = "previous"


@cache
def _data(name: str) -> dict[str, Any]:
    return tomllib.loads((_DATA / f"{name}.toml").read_text("utf-8"))


def games() -> dict[str, Any]:
    """Every built-in game, the plays for any deck, and the examples."""
    listed = [describe(load_game(name)) for name in game_names()]
    # An example in English says itself.
    examples = {
        game: [{"says": example["question"], **example} for example in gallery]
        for game, gallery in _data("gallery").items()
    }
    texts = {"examples": examples, "phrases": phrases(), **_data("suspicions")}
    deck_plays = describe_plays(configure(deck={"other": 1}))
    return {"games": listed, "deck_plays": deck_plays, **texts}


def describe(game: Game) -> dict[str, Any]:
    deck, seats = game.deck, game.seats
    named = [card for card in deck.cards if card.rank == NO_RANK]
    return {
        "name": game.name,
        "title": game.title,
        "about": game.about,
        "ranks": list(deck.ranks),
        "suits": list(deck.suits),
        "copies": max((card.copies for card in deck.cards if card.rank != NO_RANK), default=0),
        "seats": {
            "fewest": seats.fewest,
            "most": seats.most,
            "default": seats.default,
            "cards": seats.cards[0] if seats.cards else 0,
            "names": [game.seat_name(seat) for seat in range(min(seats.most, 2))],
        },
        "named_cards": [{"name": card.name, "copies": card.copies} for card in named],
        "sets": {
            name: [deck.cards[index].name for index in members(cards)]
            for name, cards in game.sets.items()
        },
        "zones": dict(game.zones),
        "board": sum(streets(game).values()),
        "poker": "share" in game.words,
        "words": _words(game),
        "plays": describe_plays(game),
    }


def _words(game: Game) -> list[dict[str, str]]:
    """All that completion offers, the likeliest first."""
    # Seats such as p1 and p2 would crowd out the words.
    seats = [name for name in game.seat_index if not name[1:].isdigit()]
    entries = [
        *((name, f"seat {game.seat_index[name] + 1}") for name in seats),
        *((name, counted(size, "card")) for name, size in game.zones.items()),
        *((name, " + ".join(parts)) for name, parts in game.unions.items()),
        *((name, "a group to go through with for") for name in GROUPS),
        *((word.head, word.about or word.body) for word in game.definitions),
        *(entry for name, entry in BUILT_INS.items() if name != _AUDIT_ONLY),
        *((name, f"a set of {game.deck.count(cards)} cards") for name, cards in game.sets.items()),
        *((name, "a suit") for name in game.deck.suits),
        *((name, "a category of poker hand") for name in game.poker.order if "share" in game.words),
        *((name, "") for name in sorted(KEYWORDS)),
    ]
    return [{"usage": usage, "about": about} for usage, about in entries]


def catalogue() -> dict[str, Any]:
    """What `cardodds chart --format json` lists, with the questions behind each chart."""
    listed = list_charts().to_dict()
    for row, recipe in zip(listed["rows"], list_charts(), strict=True):
        row["questions"] = [
            {"question": q.question, "options": q.options, "label": q.label, "item": q.item}
            for q in recipe.queries
        ]
    return listed

"""Find a game file, follow what it extends, and hand the merged tables to the schema."""

import re
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache
from os import PathLike
from pathlib import Path
from typing import Any

from cardodds import limits
from cardodds.cards.game import Game
from cardodds.errors import GameError, LimitError, suggestion
from cardodds.files import read_text
from cardodds.games.schema import GameFile, build_game, implied_bases

_FOLDER = Path(__file__).parent / "files"
_BASES = _FOLDER / "bases"
_LONGEST_CHAIN = 20
_WITH_NO_DECK = ("general", "trading")


@dataclass(frozen=True)
class GameText:
    """A game file's text. It can extend built-in games only, so it never reads a path."""

    text: str
    name: str = "custom"


GameSource = str | PathLike[str] | GameText | Game


def game_names() -> list[str]:
    """The built-in games."""
    return sorted(path.stem for path in _FOLDER.glob("*.toml"))


def load_game(source: GameSource = "holdem") -> Game:
    """A built-in game by name, or a user's game by its file's path or text.

    >>> load_game("skat").layout(3)
    {'p1': 10, 'p2': 10, 'p3': 10, 'skat': 2}
    """
    if isinstance(source, Game):
        return source
    if isinstance(source, GameText):
        file = _parse(source.text, name=source.name, source=source.name)
        return build_game(_chain(file, folder=None))
    if not isinstance(source, str | PathLike):
        raise GameError(f"a game is a name or a path, not {source!r}")
    if isinstance(source, str) and (game := built_in_game(source)):
        return game
    path = Path(source)
    if not is_file(path):
        hint = _game_hint(str(source), game_names())
        raise GameError(f"there is no game or game file called {str(source)[:200]}", hint=hint)
    return build_game(_chain(_read(path), path.parent))


def trading_game() -> Game:
    """No deck and no zones: the words and plays that come with a deck of one's own."""
    return _built_in("trading")


def built_in_game(name: str) -> Game | None:
    """A built-in game by a name that is never taken for a path."""
    plain = _plain(name)
    return _built_in(plain) if plain in _built_in_paths(_FOLDER) else None


def read_small_file(path: Path) -> str:
    if "\0" in str(path):
        raise GameError(f"{str(path)[:200]!r} cannot be a file's name")
    return read_text(path, max_bytes=limits.GAME_FILE_BYTES)


def _game_hint(name: str, choices: Iterable[str]) -> str:
    return suggestion(name, choices) or f"The games are {', '.join(game_names())}."


def is_file(path: Path) -> bool:
    """False too for text that no file can be called, such as a name that is too long."""
    try:
        return path.is_file()
    except (OSError, ValueError):
        return False


def _plain(name: str) -> str:
    """A built-in game's name as it is looked up: `Hold'em` is `holdem`."""
    return re.sub(r"['’ _-]", "", name.lower())


@cache
def _built_in_paths(*folders: Path) -> dict[str, Path]:
    return {_plain(path.stem): path for folder in folders for path in folder.glob("*.toml")}


@cache
def _built_in(name: str) -> Game:
    chain = _chain(_built_in_file(name), folder=None)
    return build_game(chain, needs_deck=name not in _WITH_NO_DECK)


def _built_in_file(name: str) -> GameFile:
    path = _built_in_paths(_FOLDER, _BASES)[name]
    return replace(_parse(path.read_text("utf-8"), path.stem, path.name), built_in=True)


def _read(path: Path) -> GameFile:
    return _parse(read_small_file(path), path.stem, str(path))


def _parse(text: str, name: str, source: str) -> GameFile:
    if len(text) > limits.GAME_FILE_BYTES:
        raise LimitError(f"over the limit of {limits.GAME_FILE_BYTES:,} bytes", source=source)
    try:
        tables: dict[str, Any] = tomllib.loads(re.sub(r"\r\n?", "\n", text.lstrip("\ufeff")))
    except (ValueError, RecursionError) as error:
        raise GameError(f"this is not valid TOML: {error}", source=source) from None
    return GameFile(name, source, tables)


def _chain(file: GameFile, folder: Path | None) -> list[GameFile]:
    """The file and all that it extends, the most general first.

    Paths are relative to `folder`. With None, only built-in games can be extended.
    """
    chain = [file]
    built_in = _built_in_paths(_FOLDER, _BASES)
    while not (chain[0].built_in and chain[0].name == "general"):
        parent = chain[0].tables.get("extends", "general")
        where = f"{chain[0].source}, extends"
        if not isinstance(parent, str):
            raise GameError("this must be a game's name or path, in quotes", source=where)
        if len(chain) > _LONGEST_CHAIN:
            raise GameError("these files extend each other in a circle", source=where)
        if _plain(parent) in built_in:
            chain.insert(0, _built_in_file(_plain(parent)))
        elif folder is not None and is_file(folder / parent):
            chain.insert(0, _read(folder / parent))
            folder = (folder / parent).parent
        else:
            hint = _game_hint(parent, built_in)
            raise GameError(f"there is no game called {parent[:200]}", hint=hint, source=where)
    # These words replace the built-in ones for a showdown, and give way to a user's own.
    own_files = max(1, sum(not each.built_in for each in chain))
    implied = [_built_in_file(name) for name in implied_bases(chain)]
    return [*chain[:-own_files], *implied, *chain[-own_files:]]

"""The values of a game file, each knowing where it came from, so that a message can say so."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Any, TypeVar

from cardodds import limits
from cardodds.errors import GameError, suggestion

_KINDS = {int: "a whole number", str: "text in quotes", bool: "true or false", dict: "a table"}
T = TypeVar("T", int, str, bool, dict[str, Any])


@dataclass(frozen=True)
class Entry:
    """A value, its file, and the keys that lead to it there."""

    value: Any
    file: str
    keys: tuple[str, ...] = ()

    @property
    def where(self) -> str:
        """Such as `skat.toml, deck.ranks`."""
        return f"{self.file}, {'.'.join(self.keys)}" if self.keys else self.file

    def error(self, message: str, hint: str | None = None) -> GameError:
        return GameError(message, hint=hint, source=self.where)

    def typed(self, kind: type[T]) -> T:
        # Not isinstance, to which true and false are whole numbers.
        if type(self.value) is not kind:
            raise self.error(f"this must be {_KINDS[kind]}")
        value: T = self.value
        return value

    def number(self, least: int, most: int = limits.DECK_CARDS) -> int:
        value = self.typed(int)
        if not least <= value <= most:
            raise self.error(f"this must be from {least} to {most:,}, not {value}")
        return value

    def names(self) -> list[str]:
        """A list of names, written as a TOML list or as one string."""
        if isinstance(self.value, str):
            return re.findall(r"[^\s,;]+", self.value)
        if isinstance(self.value, list) and all(type(name) in (str, int) for name in self.value):
            return [str(name) for name in self.value]
        raise self.error("this must be a list of names")

    def distinct(self, names: list[str], most: int) -> tuple[str, ...]:
        """The names that were read from this entry, if they all differ and are not too many."""
        for position, name in enumerate(names[: most + 1]):
            if name in names[:position]:
                raise self.error(f"{name} appears twice")
        if not 0 < len(names) <= most:
            raise self.error(f"this must list from 1 to {most} names, not {len(names)}")
        return tuple(names)

    def entries(self, allowed: Collection[str] | None = None) -> Iterator[tuple[str, "Entry"]]:
        """A table's keys and entries. With no `allowed` keys, any will do."""
        for key, value in self.typed(dict).items():
            entry = Entry(value, self.file, (*self.keys, key))
            if allowed is not None and key not in allowed:
                hint = suggestion(key, allowed) or f"The keys here are {', '.join(allowed)}."
                raise entry.error("there is no such key", hint)
            yield key, entry


Entries = dict[str, Entry]

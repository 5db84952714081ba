"""Every quicker way to count can be switched off by name, so that tests can compare the answers."""

from typing import NamedTuple


class Switches(NamedTuple):
    """With `even_when_small`, a shortcut is taken even where it would not pay.

    Four names are of ways to deal, not of shortcuts. Without `zone_order`, piles are dealt a class
    at a time. Without `unnamed_seats`, every seat is dealt; without `naming_seats`, as few as can
    be. Without `matchings`, two-card seats are counted as hands of any size are.
    """

    off: frozenset[str] = frozenset()
    even_when_small: bool = False

    def allow(self, name: str) -> bool:
        return name not in self.off

    def without(self, *names: str) -> "Switches":
        return self._replace(off=self.off.union(names))

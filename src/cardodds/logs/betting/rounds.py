"""The streets of a hand whose log does not mark them, told from the betting itself."""

from dataclasses import dataclass, field

from cardodds.logs.betting.money import ZERO
from cardodds.logs.betting.table import Table

_VOLUNTARY = (Table.fold, Table.put, Table.put_up_to)


@dataclass
class Rounds:
    """A round ends when everyone who can still bet has acted, and has matched the bet."""

    table: Table
    begun: bool = False
    acted: set[str] = field(default_factory=set)
    streets: list[str] = field(default_factory=lambda: ["flop", "turn", "river"])

    def follow(self, player: str, play: object) -> None:
        table = self.table
        self.begun |= play is Table.sit  # The cards are being dealt, so the blinds are in.
        if not self.begun or play not in _VOLUNTARY:
            return
        self.acted.add(player)
        highest = max(table.this_round.values(), default=ZERO)
        able = [each for each in table.bets if not (each in table.folded or table.is_all_in(each))]
        is_over = all(each in self.acted and table.this_round[each] == highest for each in able)
        if is_over and self.streets:
            table.deal(self.streets.pop(0))
            self.acted.clear()

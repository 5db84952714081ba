"""How each text site writes its money, as what sets it apart from PokerStars."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial

from cardodds.logs.betting.money import AMOUNT, CHIPS, NUMBER
from cardodds.logs.betting.phrases import COMMON, Move, Phrase, phrases, read_move
from cardodds.logs.betting.table import Table

IGNITION_HERO = "[ME]"

# The stack is taken with the words after it, since `amount` finds the number and remembers it.
_SEAT = re.compile(r"\n[Ss]eat ?\d+: ?([^\n]{0,80}) \( ?[^\d\n()]{0,4}(\d{1,15}(?!\d)[^()\n]*)\)")
_SUMMARY_WIN = re.compile(rf"(?:won|collected) {AMOUNT}")


@dataclass(frozen=True)
class Dialect:
    """seat: a player's name and stack.
    after_name: what usually parts a name from its move. With a space, `Ann: hi` is chat.
    summary: where the moves end. Empty if they go on to the end.
    summary_win: a player's winnings in the summary, which are read if no move gave any.
    tournament: marks one, above the seats.
    unit: of a cash game with no sign of a currency.
    wins_hold_uncalled: a bet that nobody called usually counts as won.
    blinds_in_order: a small blind that follows the big one is dead.
    may_omit_streets: some versions write no line where a street begins.
    unnamed_antes: an ante that takes a last chip is written only as going all in.
    hides_rake: winnings are before the rake, unless the hand states one.
    name_of: the same name for a player wherever it is written.
    """

    own_phrases: tuple[Phrase, ...] = ()
    seat: re.Pattern[str] = _SEAT
    after_name: str = ": "
    summary: str = "\n*** SUMMARY"
    summary_win: re.Pattern[str] = _SUMMARY_WIN
    tournament: re.Pattern[str] = re.compile(r"Tourn(?:ament|ey)\b|Sit & Go")
    unit: str = CHIPS
    wins_hold_uncalled: bool = False
    blinds_in_order: bool = False
    may_omit_streets: bool = False
    unnamed_antes: bool = False
    hides_rake: bool = False
    name_of: Callable[[str], str] = str

    @cached_property
    def move(self) -> Callable[[str], Move | None]:
        """Most moves have been met before, word for word."""
        return lru_cache(maxsize=2**16)(partial(read_move, known=self.own_phrases + COMMON))


def _position(name: str) -> str:
    """Ignition names players by their positions, and marks the hero's."""
    return IGNITION_HERO if IGNITION_HERO in name else name.strip()


USUAL = Dialect()
DIALECTS = {
    "pokerstars": Dialect(blinds_in_order=True),
    "ggpoker": Dialect(hides_rake=True),
    "ignition": Dialect(
        phrases(
            (r"(?:raises|all-in)(?:\([a-z -]+\))? $ to ", Table.put),
            (r"(?:raises(?:\(timeout\))?|all-in\(raise[a-z -]*\)) $", Table.put_up_to),
            (r"hand result-side pot $", Table.win),
            (r"hand result $", partial(Table.win, pot=0)),
        ),
        after_name=" : ",
        wins_hold_uncalled=True,
        may_omit_streets=True,
        unnamed_antes=True,
        name_of=_position,
    ),
    "winamax": Dialect(after_name=" ", wins_hold_uncalled=True),
    "888": Dialect(after_name=" ", summary=""),
    "partypoker": Dialect(
        phrases(
            (r"balance ~,.*? collected $", Table.win),
            (r"opted for cash-out", Table.receive_aside),
            (r"cashout amount is $", Table.receive_aside),
        ),
        after_name=" ",
        summary="",
        tournament=re.compile(r"Trny:|Buy-in|Tournament|\b[SM]TT\b"),
        wins_hold_uncalled=True,
    ),
    "winning": Dialect(after_name=" ", unit="USD"),
    "unibet": Dialect(after_name=" ", summary="\n*** Summary"),
    "pokernow": Dialect(
        phrases((r"(?:calls|bets) $", Table.put_up_to)),
        seat=re.compile(rf'(?:stacks:| \|) #\d+ "(.{{1,200}}?)" \(({NUMBER})\)'),
        after_name=" ",
        summary="\n-- ending hand",
    ),
}

OLD_WINNING = Dialect(
    after_name=" ",
    summary="\n------ Summary",
    summary_win=re.compile(rf"Collects: {AMOUNT}"),
    tournament=re.compile(r", Table \d+ \("),
    unit="USD",
)
"""Winning's earlier layout, which starts with `Game started at`."""

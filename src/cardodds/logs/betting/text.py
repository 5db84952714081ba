"""Replay a hand of a text history, a line at a time."""

import re
from decimal import Decimal
from functools import lru_cache

from cardodds.logs.betting.dialects import Dialect
from cardodds.logs.betting.hand import is_hi_lo
from cardodds.logs.betting.money import AMOUNT, TOURNAMENT_CHIPS, ZERO, MoneyError, amount, currency
from cardodds.logs.betting.rounds import Rounds
from cardodds.logs.betting.table import Table
from cardodds.logs.readers.records import card_count, is_hidden

_ROUND = re.compile(
    r"(?i)(?:\*+ ?(?:[a-z]+ )*?(flop|turn|river|[4-7]th street|draw)\b|(flop|turn|river)[^:]*:)"
)
_MORE_SEATS = re.compile(r"[^\n]*\n(?:Seat \d+: [^\n]*\n)*")
_NOBODYS = ("**", "Dealt ")
_UNCALLED = re.compile(rf"Uncalled bet (?:of )?{AMOUNT}\)? returned to (.*)")
_GIFT = re.compile(rf"(?:Cash Drop to Pot ?: total|STP added:) {AMOUNT}")
_HERO = re.compile(r"\nDealt to ([^\n]{0,80}?) \[ *\w{2,12},? \w")
_DEALT = re.compile(r"\nDealt to ([^\n]{0,80}?) \[([\w ,?]*)\]")
_TOTALS = re.compile(r"\n(?:Total [pP]ot|Pot:|Main Pot:)[^\n]*")
_FEE = re.compile(rf"(?i)(?:rake|jackpot|bingo|fortune|tax|fee|splash):? {AMOUNT}")
_LISTED_POT = re.compile(rf"(?:Main|Side) [pP]ot(?:-\d+| \d(?=:? ))?:? {AMOUNT}")
_BLINDS = re.compile(rf"(?<![\d/]){AMOUNT}/{AMOUNT}(?![\d/])")
_BEFORE_NAME = re.compile(r"\*?Player |Seat \d+: ")
# The hand's number, its time and the table's name, without which many hands have one title.
_NOT_THE_GAME = re.compile(r"""#\w+|- \d{4}[-/]\d\d?[-/]\d.*|\nTable:? ['"].*""")


def replay(text: str, dialect: Dialect) -> Table:
    moves, _, summary = text.partition(dialect.summary) if dialect.summary else (text, "", text)
    first = dialect.seat.search(moves)
    if not first:
        raise MoneyError("the hand has no list of seats")
    seats = dialect.seat.findall(moves, first.start())
    table = Table({dialect.name_of(name): amount(stack) for name, stack in seats})
    if len(table.stacks) < len(seats):
        raise MoneyError("two players have the same name")
    table.wins_hold_uncalled = dialect.wins_hold_uncalled
    unmarked = dialect.may_omit_streets and "\n*** FLOP" not in moves
    _play(
        table,
        _after_seats(moves, first.end()).split("\n"),
        dialect,
        Rounds(table) if unmarked else None,
    )
    if dialect.unnamed_antes and table.antes:
        _name_antes(table)
    _read_summary(table, summary, dialect)
    head = moves[: first.start()]
    _read_head(table, head, first[0][first.end(1) - first.start() :], dialect)
    table.hero = dealt_hero(moves)
    return table


def _after_seats(moves: str, start: int) -> str:
    plain = _MORE_SEATS.match(moves, start)
    return moves[plain.end() if plain else start :]


def dealt_hero(moves: str) -> str | None:
    """Where several hands are given, none is the log's own unless it is called so."""
    dealt_to: set[str] = set(_HERO.findall(moves))
    if len(dealt_to) > 1:
        dealt_to &= _first_dealt_several(moves)
    if len(dealt_to) == 1:
        return dealt_to.pop()
    return "Hero" if dealt_to and "\nDealt to Hero [" in moves else None


def _first_dealt_several(moves: str) -> set[str]:
    """In stud the others start with one card in sight, and their later lines repeat it."""
    first: dict[str, str] = {}
    for name, cards in _DEALT.findall(moves):
        first.setdefault(name, cards)
    return {name for name, cards in first.items() if card_count(cards) > 1 and not is_hidden(cards)}


def _play(table: Table, lines: list[str], dialect: Dialect, rounds: Rounds | None) -> None:
    seated, gap, read = table.stacks, dialect.after_name, dialect.move
    names = tuple(sorted(seated, key=len, reverse=True))
    # One name may start with another, as "Ann" and "Ann B" do.
    cut_at_gap = gap not in "\n".join(names)
    for line in lines:
        player, _, rest = line.partition(gap)
        if player not in seated or not cut_at_gap:
            if line.startswith(_NOBODYS) and not line.startswith(names):
                if street := _street(line.partition("[")[0]):
                    table.deal(street)
                continue
            player, rest = _split(line, names, dialect)
        if player in seated and (move := read(rest)):
            move.play(table, player, move.amount)
            if move.all_in:
                table.all_in.add(player)
            if rounds:
                rounds.follow(player, move.play)
            if dialect.blinds_in_order and table.big_blind:
                table.small_blind_posted = True
        elif player not in seated:
            _other_line(table, line)


def _name_antes(table: Table) -> None:
    ante = max(table.antes.values())
    for player in table.all_in - table.antes.keys():
        if (bet := table.bets.get(player, ZERO)) <= ante:
            table.take_back(player, bet)
            table.ante(player, bet)


def _split(line: str, names: tuple[str, ...], dialect: Dialect) -> tuple[str, str]:
    """A line's player and the rest of it; or the whole line, if it is no player's."""
    if dialect.name_of is not str:
        player, _, rest = line.partition(dialect.after_name)
        return dialect.name_of(player), rest.lstrip()
    gaps = (dialect.after_name, " ")
    for start in (line, line.removeprefix("Player ")):
        if start.startswith(names):
            for name in names:
                if start.startswith(name) and start.startswith(gaps, len(name)):
                    return name, start[len(name) :].removeprefix(dialect.after_name).lstrip()
    return line, ""


def _other_line(table: Table, line: str) -> None:
    if street := _street(line.partition("[")[0]):
        table.deal(street)
    elif found := _UNCALLED.match(line):
        player = found[2] if found[2] in table.stacks else found[2].strip()
        table.take_back(player, amount(found[1]))
    elif found := _GIFT.match(line):
        table.added += amount(found[1])


@lru_cache(maxsize=1024)
def _street(heading: str) -> str | None:
    found = _ROUND.match(heading)
    return (found[1] or found[2]).lower() if found else None


def _read_summary(table: Table, summary: str, dialect: Dialect) -> None:
    if totals := _TOTALS.search(summary):
        table.rake, table.listed_pots = _totals(totals[0])
    if table.wins or table.side_deals:
        return
    names = sorted(table.stacks, key=len, reverse=True)
    for line in summary.split("\n"):
        if start := _BEFORE_NAME.match(line):
            rest = line[start.end() :]
            if player := next((name for name in names if rest.startswith(f"{name} ")), None):
                for won in dialect.summary_win.findall(rest, len(player)):
                    table.win(player, amount(won))


@lru_cache(maxsize=2**14)
def _totals(line: str) -> tuple[Decimal | None, list[Decimal]]:
    """The rake with all other fees, if it is stated, and the pots that are listed."""
    fees = list(map(amount, _FEE.findall(line)))
    rake = sum(fees, ZERO) if fees or "No rake" in line else None
    return rake, list(map(amount, _LISTED_POT.findall(line)))


def _read_head(table: Table, head: str, stack: str, dialect: Dialect) -> None:
    """`head` is all that is above the seats, and `stack` is how the first one's is written."""
    title = _NOT_THE_GAME.sub("", head)
    table.unit, table.hi_lo, blind = _title(title, dialect.tournament)
    table.unit = table.unit or currency(stack) or dialect.unit
    if blind > table.big_blind and _blind_may_be_short(table):
        table.big_blind = blind


@lru_cache(maxsize=1024)
def _title(title: str, tournament: re.Pattern[str]) -> tuple[str, bool, Decimal]:
    """The unit if it is named, whether the pot is split, and the big blind or big bet."""
    stakes = _BLINDS.search(title)
    unit = TOURNAMENT_CHIPS if tournament.search(title) else currency(title) or ""
    return unit, is_hi_lo(title), amount(stakes[2]) if stakes else ZERO


def _blind_may_be_short(table: Table) -> bool:
    """A title's stakes may be the bets of a limit game, so the blind that was posted goes first."""
    return not table.big_blind or any(
        stack - table.antes.get(player, ZERO) == table.big_blind
        for player, stack in table.stacks.items()
    )

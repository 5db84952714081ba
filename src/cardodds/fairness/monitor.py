"""`--monitor`: add the deals not yet seen to running totals, and judge those by betting.

The monitor starts with a purse of 1, split among its checks and then among each check's cells.
`checks.evalues` says what each part has grown to. The fields of `Bet` and `Count`, and the keys in
`Monitor._save`, are the state file's format.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict, dataclass, field, replace
from functools import partial
from math import ceil, exp, log
from typing import Any, NamedTuple

import numpy as np
import polars as pl
from scipy import special

from cardodds.errors import LogError, OptionError
from cardodds.fairness.checks import evalues
from cardodds.fairness.checks.faults import likely_fault
from cardodds.fairness.checks.findings import Basis, Cells, Check, Kind, Untested, times
from cardodds.fairness.checks.repeats import Repeats, RepeatTally, count_repeats
from cardodds.fairness.checks.slabs import GROUP, PLAYERS, TABLE, Run, group_title
from cardodds.fairness.report.damage import excused, heavy_damage
from cardodds.fairness.report.outcome import Group, Watch, with_bounds
from cardodds.fairness.report.report import Report
from cardodds.fairness.state import StateFile, packed, unpacked
from cardodds.files import StrPath
from cardodds.logs.deals import Deals, Keys, Layout, Mask
from cardodds.logs.ledger import Ledger

# How the state file stores a deal's key and a card.
_KEY = "<u8"
_CARD = "<i2"
_MARKS = {TABLE: pl.UInt64, PLAYERS: pl.Int16, GROUP: pl.Int16}
# The log of nearly the largest float.
_LARGEST_LOG = 690
_LOOSE = "a monitor leaves out the board where other hands are hidden"


class Count(NamedTuple):
    """One cell's running totals. Its `stake` is its part of its bet's."""

    stake: float
    trials: float = 0
    hits: float = 0
    expected: float = 0


@dataclass
class Bet:
    """A check's running totals. Its `stake` is its part of the purse, fixed when it begins.

    grid: the names of the rows and the columns, if its cells form a grid.
    rounds: how many times new cells have begun.
    keys, chance: for repeats, a key for each deal and the chance that two are alike.
    peak: the log of its greatest wealth after any run.
    """

    name: str
    kind: Kind
    group: str
    by: str | None = None
    question: str | None = None
    basis: Basis = "exact"
    grid: tuple[list[str], list[str]] | None = None
    stake: float = 0
    deals: int = 0
    cells: dict[str, Count] = field(default_factory=dict)
    rounds: int = 0
    keys: str = ""
    chance: float = 0
    peak: float = 0

    @staticmethod
    def loaded(stored: dict[str, Any]) -> "Bet":
        cells = {name: Count(*totals) for name, totals in stored["cells"].items()}
        return replace(Bet(**stored), cells=cells)

    @property
    def identity(self) -> tuple[str, str, str | None]:
        return self.group, self.name, self.by

    def add(self, deals: int, cells: Cells) -> None:
        names = cells.names()
        self.deals += deals
        self.grid = (list(cells.labels), list(cells.columns)) if cells.columns else None
        if new := [name for name in names if name not in self.cells]:
            stake = evalues.share(self.rounds) / len(new)
            self.cells |= dict.fromkeys(new, Count(stake))
            self.rounds += 1
        rows = np.column_stack([cells.trials, cells.hits, cells.expected]).tolist()
        for name, (trials, hits, expected) in zip(names, rows, strict=True):
            old = self.cells[name]
            self.cells[name] = Count(
                old.stake, old.trials + trials, old.hits + hits, old.expected + expected
            )

    def add_keys(self, deals: int, keys: list[Keys], chance: float) -> None:
        self.deals += deals
        self.chance = chance
        self.keys = packed(np.concatenate([unpacked(self.keys, _KEY), *keys]), _KEY)

    def wealth(self) -> float:
        """The log of what a stake of 1 has grown to."""
        if self.kind == "repeats":
            return evalues.repeat_wealth(self._repeats())
        stakes, trials, hits, expected = np.array(list(self.cells.values())).T
        return float(special.logsumexp(evalues.wealth(trials, hits, expected), b=stakes))

    def as_check(self) -> Check:
        """A fair bet ever reaches a wealth of w with a chance of at most 1/w. That is its p."""
        p = exp(-self.peak)
        check = Check(
            self.name,
            self.kind,
            self.deals,
            p,
            p_adjusted=min(1.0, p / self.stake),
            group=self.group,
            by=self.by,
            question=self.question,
            basis=self.basis,
            estimated=self.basis == "redealt",
        )
        if self.kind == "repeats":
            found = self._repeats()
            return replace(check, detail=times(found.seen, found.expected), cells=found.cells())
        cells = self._as_cells()
        if list(self.cells) == [""]:  # One rate has a single cell, with no name.
            rate = float(cells.hits[0] / cells.trials[0])
            return replace(check, observed=rate, expected=float(cells.chances[0]), cells=cells)
        _, detail = cells.farthest()
        return replace(check, detail=detail, cells=cells)

    def _repeats(self) -> Repeats:
        return count_repeats([unpacked(self.keys, _KEY)], self.deals, self.chance)

    def _as_cells(self) -> Cells:
        _, trials, hits, expected = np.array(list(self.cells.values())).T
        chances = np.minimum(1, expected / trials)
        if self.grid:
            rows, columns = self.grid
            # Cells from earlier runs may lie outside the latest grid.
            if len(rows) * len(columns) == len(self.cells):
                return Cells(rows, trials, hits, chances, columns)
        return Cells(list(self.cells), trials, hits, chances)


class Monitor:
    """One run: `unseen` filters its deals, `add` takes in their checks, and `report` ends it."""

    def __init__(self, file: StateFile, sequence: str) -> None:
        saved = file.saved or {}
        self._file = file
        self._sequence = sequence
        self._seen: Keys = unpacked(saved.get("seen", ""), _KEY)
        self._new: list[Keys] = []
        self._runs = saved.get("runs", 0)
        self._rounds = saved.get("rounds", 0)
        self._peak = saved.get("peak", 0.0)
        self._damaged: int = saved.get("damaged", 0)
        self._groups = {row[0]: Group(*row) for row in saved.get("groups", [])}
        self._bets = {bet.identity: bet for bet in map(Bet.loaded, saved.get("bets", []))}
        self.history = {game: _loaded(run) for game, run in saved.get("history", {}).items()}

    @staticmethod
    def open(path: StrPath, sequence: str) -> "Monitor":
        file = StateFile(path)
        if file.saved and (kept := file.saved["sequence"]) != sequence:
            raise OptionError(f"{path} was begun with --sequence {kept}, and must go on with it")
        return Monitor(file, sequence)

    def watched(self) -> set[str]:
        """The names of the checks that earlier runs began."""
        return {bet.name for bet in self._bets.values()}

    def unseen(self, batches: Iterable[Deals]) -> Iterator[Deals]:
        for deals in batches:
            last = self.history.get(deals.layout.name)
            if last and last.cards.shape[1] != deals.layout.width:
                raise LogError(f"the monitor was begun with other rules for {deals.game.title}")
            if len(self._seen):
                deals = deals.take(~self._has_seen(deals.key))
                former = deals.labels["former_key"]
                if former.count():
                    keys = former.fill_null(pl.Series(deals.key)).to_numpy()
                    deals = deals.take(~self._has_seen(keys))
            self._new.append(deals.key)
            yield deals

    def _has_seen(self, keys: Keys) -> Mask:
        # The keys seen are sorted. One past the last is compared with the last.
        at = np.minimum(np.searchsorted(self._seen, keys), len(self._seen) - 1)
        return np.asarray(self._seen[at] == keys)

    def add(self, checks: list[Check], repeats: Mapping[Layout, RepeatTally]) -> None:
        for check in checks:
            if check.cells and check.basis != "loose":
                bet = Bet(
                    check.name, check.kind, check.group, check.by, check.question, check.basis
                )
                self._bet(bet).add(check.n, check.cells)
        for layout, tally in repeats.items():
            title = group_title(layout)
            before = self._groups[title].deals if title in self._groups else 0
            self._groups[title] = Group(title, layout.name, before + tally.deals)
            for name, chance in tally.chances(layout).items():
                bet = self._bet(Bet(name, "repeats", title))
                bet.add_keys(tally.deals, tally.keys[name], chance)
        if new := [bet for bet in self._bets.values() if not bet.stake]:
            for bet in new:
                bet.stake = evalues.share(self._rounds) / len(new)
            self._rounds += 1

    def report(
        self, untested: list[Untested], ledger: Ledger, alpha: float, layouts: Mapping[str, Layout]
    ) -> Report:
        """Save the state, and report on all the deals so far."""
        if not self._bets:
            raise LogError("nothing in these deals can be monitored")
        added = sum(map(len, self._new))
        self._count_damage(ledger, seen_before=ledger.deals - added)
        wealth, checks = self._judge(alpha)
        alarm = self._peak >= -log(alpha)
        if added:
            self._runs += 1
            self._save()
        # The wealth at which each bet would sound the alarm by itself.
        bars = -np.log([alpha * bet.stake * evalues.share(0) for bet in self._bets.values()])
        return Report(
            consistent=not alarm,
            alpha=alpha,
            deals=len(self._seen),
            checks=with_bounds(checks, partial(evalues.too_many, bars=bars)),
            ledger=ledger,
            untested=untested,
            groups=sorted(self._groups.values(), key=lambda group: -group.deals),
            fault=likely_fault(checks, layouts),
            monitor=Watch(
                runs=self._runs,
                new_deals=added,
                seen_before=ledger.deals - added,
                e_value=_e_value(wealth),
                peak_e_value=_e_value(max(wealth, self._peak)),
            ),
            damaged=self._damaged,
        )

    def _count_damage(self, ledger: Ledger, seen_before: int) -> None:
        """Logs that are read again bring their damage again, so it replaces their part of it."""
        not_read_again = 1 - seen_before / max(1, len(self._seen))
        self._damaged = ceil(self._damaged * not_read_again) + heavy_damage(ledger)

    def _judge(self, alpha: float) -> tuple[float, list[Check]]:
        """The log of the purse, and the checks. An alarm that damage could explain is not kept."""
        bar = -log(alpha)
        peak_before = self._peak
        peaks_before = [(bet, bet.peak) for bet in self._bets.values()]
        wealth = self._settle()
        checks = [bet.as_check() for bet in self._bets.values()]
        if self._peak < bar:
            return wealth, checks
        checks = _flagged(checks, alpha)
        if peak_before >= bar or not self._damaged:
            return wealth, checks
        checks = excused(checks, self._damaged, alpha)
        if not any(check.flagged for check in checks):
            self._peak = peak_before
            for bet, peak in peaks_before:
                bet.peak = peak
        return wealth, checks

    def _settle(self) -> float:
        """The log of the whole purse now. Each peak is brought up to date."""
        bets = self._bets.values()
        wealths = [bet.wealth() for bet in bets]
        for bet, wealth in zip(bets, wealths, strict=True):
            bet.peak = max(bet.peak, wealth)
        purse = float(special.logsumexp(wealths, b=[bet.stake for bet in bets]))
        self._peak = max(self._peak, purse)
        return purse

    def _bet(self, fresh: Bet) -> Bet:
        """The bet that is already running on this check, or else the fresh one."""
        return self._bets.setdefault(fresh.identity, fresh)

    def _save(self) -> None:
        self._seen = np.sort(np.concatenate([self._seen, *self._new]))
        state = {
            "sequence": self._sequence,
            "runs": self._runs,
            "rounds": self._rounds,
            "peak": self._peak,
            "groups": list(self._groups.values()),
            "bets": [asdict(bet) for bet in self._bets.values()],
            "history": {game: _stored(run) for game, run in self.history.items()},
            "seen": packed(self._seen, _KEY),
        }
        if self._damaged:
            state["damaged"] = self._damaged
        self._file.write(state)


def left_out(checks: Iterable[Check]) -> list[Untested]:
    """The checks that no bet is made on, since without exact chances there are no fair odds."""
    return [
        Untested(check.name, _LOOSE, check.group, asked=check.kind == "asked")
        for check in checks
        if check.basis == "loose"
    ]


def _flagged(checks: list[Check], alpha: float) -> list[Check]:
    """Evidence adds up across checks, so the alarm may sound before any one would raise it.

    Then the worst is flagged.
    """
    bar = max(alpha, min(check.p_adjusted for check in checks))
    return [replace(check, flagged=check.p_adjusted <= bar and check.p < 1) for check in checks]


def _e_value(log_wealth: float) -> float:
    return exp(min(log_wealth, _LARGEST_LOG))


def _stored(run: Run) -> dict[str, Any]:
    facts = run.facts.to_dict(as_series=False)
    return {"width": run.cards.shape[1], "cards": packed(run.cards, _CARD), "facts": facts}


def _loaded(stored: dict[str, Any]) -> Run:
    schema = {name: _MARKS.get(name, pl.String) for name in stored["facts"]}
    cards = unpacked(stored["cards"], _CARD).reshape(-1, stored["width"])
    return Run(cards, pl.DataFrame(stored["facts"], schema))

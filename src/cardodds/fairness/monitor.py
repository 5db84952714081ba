"""`--monitor`: add the deals not yet seen to running totals, and judge those by betting."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict, dataclass, field, replace
from functools import partial
from math import exp, log
from typing import Any

import numpy as np
import polars as pl
from scipy import special

from cardodds.errors import LogError, OptionError
from cardodds.fairness.checks import evalues
from cardodds.fairness.checks.faults import likely_fault
from cardodds.fairness.checks.findings import Basis, Cells, Check, Kind, Untested, times
from cardodds.fairness.checks.repeats import RepeatTally, count_repeats
from cardodds.fairness.checks.slabs import GROUP, PLAYERS, TABLE, Run, group_title
from cardodds.fairness.report.outcome import Group, Watch, with_bounds
from cardodds.fairness.report.report import Report
from cardodds.fairness.state import StateFile, packed, unpacked
from cardodds.files import StrPath
from cardodds.logs.deals import Deals, Keys, Layout
from cardodds.logs.ledger import Ledger

_KEY, _CARD = "<u8", "<i2"
_MARKS = {TABLE: pl.UInt64, PLAYERS: pl.Int16, GROUP: pl.Int16}
_LARGEST_LOG = 690


@dataclass
class Bet:
    """A check's running totals. Its `stake` is its part of the purse, fixed when it begins.

    cells: for each count, its part of the stake, its trials, its hits and the hits expected.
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
    cells: dict[str, list[float]] = field(default_factory=dict)
    rounds: int = 0
    keys: str = ""
    chance: float = 0
    peak: float = 0

    def add(self, deals: int, cells: Cells) -> None:
        names = cells.names()
        self.deals += deals
        self.grid = (list(cells.labels), list(cells.columns)) if cells.columns else None
        if new := [name for name in names if name not in self.cells]:
            self.cells |= {name: [evalues.share(self.rounds) / len(new), 0, 0, 0] for name in new}
            self.rounds += 1
        rows = np.column_stack([cells.trials, cells.hits, cells.trials * cells.chances])
        for name, row in zip(names, rows.tolist(), strict=True):
            stake, *totals = self.cells[name]
            self.cells[name] = [stake, *(a + b for a, b in zip(totals, row, strict=True))]

    def add_keys(self, deals: int, keys: list[Keys], chance: float) -> None:
        self.deals, self.chance = self.deals + deals, chance
        self.keys = packed(np.concatenate([unpacked(self.keys, _KEY), *keys]), _KEY)

    def settle(self) -> tuple[float, Check]:
        """The log of its wealth now, and the check as it stands."""
        check = Check(self.name, self.kind, self.deals, 1.0, group=self.group, by=self.by)
        if self.kind == "repeats":
            found = count_repeats([unpacked(self.keys, _KEY)], self.deals, self.chance)
            wealth = evalues.repeat_wealth(found)
            check = replace(check, detail=times(found.seen, found.expected))
        else:
            stakes, trials, hits, expected = np.array(list(self.cells.values())).T
            wealth = float(special.logsumexp(evalues.wealth(trials, hits, expected), b=stakes))
            labels, columns = self.grid or (list(self.cells), [])
            fits = len(labels) * max(1, len(columns)) == len(self.cells)
            names = (labels, columns) if fits else (list(self.cells), [])
            cells = Cells(names[0], trials, hits, np.minimum(1, expected / trials), names[1])
            if list(self.cells) == [""]:
                rate, chance = float(hits[0] / trials[0]), float(cells.chances[0])
                check = replace(check, observed=rate, expected=chance, cells=cells)
            else:
                check = replace(check, detail=cells.farthest()[1], cells=cells)
        self.peak = max(self.peak, wealth)
        p = exp(-self.peak)
        check = replace(check, question=self.question, basis=self.basis)
        return wealth, replace(check, p=p, p_adjusted=min(1.0, p / self.stake))


class Monitor:
    def __init__(self, file: StateFile, sequence: str) -> None:
        saved = file.saved or {}
        self._file, self._sequence = file, sequence
        self._seen: Keys = unpacked(saved.get("seen", ""), _KEY)
        self._new: list[Keys] = []
        self._runs, self._rounds = saved.get("runs", 0), saved.get("rounds", 0)
        self._peak = saved.get("peak", 0.0)
        self._groups = {row[0]: Group(*row) for row in saved.get("groups", [])}
        self._bets = {(b["group"], b["name"], b["by"]): Bet(**b) for b in saved.get("bets", [])}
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
                at = np.minimum(np.searchsorted(self._seen, deals.key), len(self._seen) - 1)
                deals = deals.take(self._seen[at] != deals.key)
            self._new.append(deals.key)
            yield deals

    def report(
        self,
        checks: list[Check],
        untested: list[Untested],
        repeats: Mapping[Layout, RepeatTally],
        ledger: Ledger,
        alpha: float,
        layouts: Mapping[str, Layout],
    ) -> Report:
        """Take in the new deals' checks, save the state, and report on all the deals so far."""
        self._add(checks, repeats)
        if not self._bets:
            raise LogError("nothing in these deals can be monitored")
        wealths, standing = zip(*(bet.settle() for bet in self._bets.values()), strict=True)
        wealth = float(special.logsumexp(wealths, b=[bet.stake for bet in self._bets.values()]))
        self._peak, added = max(self._peak, wealth), sum(map(len, self._new))
        alarm = self._peak >= -log(alpha)
        # Evidence adds up across checks, so the alarm may sound before any one would raise it.
        bar = max(alpha, min(check.p_adjusted for check in standing)) if alarm else -1
        judged = [replace(c, flagged=c.p_adjusted <= bar and c.p < 1) for c in standing]
        if added:
            self._runs += 1
            self._save()
        loose = [
            Untested(c.name, _LOOSE, c.group, c.kind == "asked") for c in checks if _is_loose(c)
        ]
        bars = -np.log([alpha * bet.stake * evalues.share(0) for bet in self._bets.values()])
        e_value, peak = (exp(min(value, _LARGEST_LOG)) for value in (wealth, self._peak))
        return Report(
            consistent=not alarm,
            alpha=alpha,
            deals=len(self._seen),
            checks=with_bounds(judged, partial(evalues.too_many, bars=bars)),
            ledger=ledger,
            untested=[*(each for each in untested if each.asked), *loose],
            groups=sorted(self._groups.values(), key=lambda group: -group.deals),
            fault=likely_fault(judged, layouts),
            monitor=Watch(self._runs, added, ledger.deals - added, e_value, peak),
        )

    def _add(self, checks: list[Check], repeats: Mapping[Layout, RepeatTally]) -> None:
        for check in checks:
            if check.cells and not _is_loose(check):
                bet = Bet(
                    check.name, check.kind, check.group, check.by, check.question, check.basis
                )
                self._bet(bet).add(check.n, check.cells)
        for layout, tally in repeats.items():
            title = group_title(layout)
            before = self._groups[title].deals if title in self._groups else 0
            self._groups[title] = Group(title, layout.name, before + tally.deals)
            for name, chance in tally.chances(layout).items():
                self._bet(Bet(name, "repeats", title)).add_keys(
                    tally.deals, tally.keys[name], chance
                )
        if new := [bet for bet in self._bets.values() if not bet.stake]:
            for bet in new:
                bet.stake = evalues.share(self._rounds) / len(new)
            self._rounds += 1

    def _bet(self, fresh: Bet) -> Bet:
        return self._bets.setdefault((fresh.group, fresh.name, fresh.by), fresh)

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
        self._file.write(state)


_LOOSE = "a monitor leaves out the board where other hands are hidden"


def _is_loose(check: Check) -> bool:
    return check.basis == "loose"


def _stored(run: Run) -> dict[str, Any]:
    facts = run.facts.to_dict(as_series=False)
    return {"width": run.cards.shape[1], "cards": packed(run.cards, _CARD), "facts": facts}


def _loaded(stored: dict[str, Any]) -> Run:
    schema = {name: _MARKS.get(name, pl.String) for name in stored["facts"]}
    cards = unpacked(stored["cards"], _CARD).reshape(-1, stored["width"])
    return Run(cards, pl.DataFrame(stored["facts"], schema))

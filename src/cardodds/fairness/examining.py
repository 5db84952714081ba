"""From batches of deals to a report: put them in order, tally them in slabs, and judge the sums."""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, replace

from cardodds.cards.game import Game
from cardodds.errors import Error, LogError
from cardodds.fairness import defaults
from cardodds.fairness.checks.battery import Battery
from cardodds.fairness.checks.columns import ColumnSurvey
from cardodds.fairness.checks.faults import likely_fault
from cardodds.fairness.checks.findings import TOO_FEW, Check, Finding, Reading, Untested
from cardodds.fairness.checks.probes import Probe, asked_probe, read_check, standard_probes
from cardodds.fairness.checks.repeats import FORGIVEN, Repeats, all_repeats, repeat_check
from cardodds.fairness.checks.slabs import Cutter, Groups, Slab, group_title
from cardodds.fairness.checks.splitting import depth_of, parts_of
from cardodds.fairness.checks.standard import standard_of
from cardodds.fairness.checks.tallying import Tally, tally_slab
from cardodds.fairness.checks.zones import FEWEST_DEALS
from cardodds.fairness.monitor import Monitor, left_out
from cardodds.fairness.report.damage import excused, heavy_damage
from cardodds.fairness.report.outcome import Group, as_family
from cardodds.fairness.report.report import Report
from cardodds.language.syntax import parse_question
from cardodds.language.telling import could_be_english
from cardodds.language.tree import Column, Question, Type
from cardodds.logs.deals import Deals, Layout
from cardodds.logs.ledger import Ledger
from cardodds.logs.reading import in_order_dealt
from cardodds.logs.shards import Chunk
from cardodds.logs.spool import ROWS_IN_MEMORY, Spool
from cardodds.workers.pool import Workers

_UNLIKELY = 0.01
_NO_NEW_DEALS = "this run added no deal for it, and a monitor checks only new deals"


@dataclass(frozen=True)
class Plan:
    """What the user asks of an audit. `settings` are columns that are fixed before a deal."""

    checks: tuple[str, ...] = ()
    settings: tuple[str, ...] = ()
    sequence: str = defaults.SEQUENCE
    alpha: float = defaults.ALPHA


def examine(
    chunks: Iterable[Chunk],
    ledger: Ledger,
    plan: Plan,
    workers: Workers,
    monitor: Monitor | None = None,
) -> Report:
    """`chunks` are in the order of the files, without copies. `ledger` is whole when they end."""
    # A slip of syntax is refused before any log is read.
    for text in plan.checks:
        if not could_be_english(text):
            parse_question(text, None)
    work = _Examination(plan, workers, monitored=monitor is not None)
    with closing(Spool[Deals](ROWS_IN_MEMORY)) as spool:
        batches = in_order_dealt(work.batches(chunks))
        if plan.checks:
            # A question cannot be read until its columns have shown their types and labels.
            for deals in batches:
                work.survey(deals)
                spool.add(deals, len(deals))
            work.read_checks()
            batches = spool.drain()
        if monitor:
            work.cutter.history = monitor.history
            batches = monitor.unseen(batches)
        work.tally(batches)
    workers.tick("judging")
    return replace(work.report(ledger, monitor), readings=tuple(work.readings))


class _Examination:
    """All that one audit learns as the deals stream past."""

    def __init__(self, plan: Plan, workers: Workers, monitored: bool) -> None:
        self._plan = plan
        self._workers = workers
        self._monitored = monitored
        self._groups = Groups()
        self.cutter = Cutter(self._groups, by_table=plan.sequence == "table", depth=1)
        self._games: dict[str, Game] = {}
        # Only a column that is named by one of these words is carried along with the deals.
        self._words = {word.lower() for text in plan.checks for word in re.findall(r"\w+", text)}
        self._surveys: dict[str, ColumnSurvey] = {}
        # By the check's text and the game's name.
        self._questions: dict[tuple[str, str], Question | Error] = {}
        self.readings: list[Reading] = []
        self._batteries: dict[Layout, Battery] = {}
        self._untested: dict[Layout, list[Untested]] = {}
        self._tallies: dict[Layout, Tally] = {}
        self._all_read = False

    def batches(self, chunks: Iterable[Chunk]) -> Iterator[Deals]:
        for chunk in chunks:
            for deals in chunk:
                if deals.layout.name not in self._games:
                    self._meet(deals.game)
                for name in deals.facts:
                    self._surveys.setdefault(name, ColumnSurvey(name))
                if deals.table.any():
                    self._surveys.setdefault("table", ColumnSurvey("table"))
            yield from self._groups.merged(chunk, self._words)
        self._all_read = True

    def _meet(self, game: Game) -> None:
        self._games[game.name] = game
        for event in standard_of(game).events:
            self._words.update(event.flags)
            self.cutter.depth = max(self.cutter.depth, event.ask.count("previous"))

    def survey(self, deals: Deals) -> None:
        for name in self._words & self._surveys.keys():
            self._surveys[name].add(deals)

    def read_checks(self) -> None:
        """A question need suit only one of the games in a log."""
        # A column that no check names is still listed, so that a misspelling can be pointed to it.
        columns = {
            name: survey.column() if name in self._words else Column(name, Type.BOOL)
            for name, survey in self._surveys.items()
        }
        steady = [name for name, survey in self._surveys.items() if survey.steady]
        for text in self._plan.checks:
            errors = []
            for name, game in self._games.items():
                settings = (*self._plan.settings, *standard_of(game).settings, *steady)
                try:
                    question, reading = read_check(text, game, columns, settings)
                except Error as error:
                    self._questions[text, name] = error
                    errors.append(error)
                else:
                    self._questions[text, name] = question
                    if reading and reading not in self.readings:
                        self.readings.append(reading)
                    self.cutter.depth = max(self.cutter.depth, *map(depth_of, parts_of(question)))
            if len(errors) == len(self._games):
                raise errors[0]

    def _too_few(self, group: Layout) -> bool:
        """A handful of deals has often been picked for its events, so those are left out."""
        return not self._monitored and self._groups.sizes[group].total() < FEWEST_DEALS

    def _battery(self, group: Layout) -> Battery:
        if group not in self._batteries:
            found: list[Probe | Untested] = []
            for text in self._plan.checks:
                question = self._questions[text, group.name]
                if isinstance(question, Error):
                    found.append(Untested(text, question.message, asked=True))
                else:
                    found.append(asked_probe(question, group))
            # Until every deal has been read, a small group may yet grow.
            if not (self._all_read and self._too_few(group)):
                found += standard_probes(group, group.game)
            self._untested[group] = [each for each in found if isinstance(each, Untested)]
            probes = tuple(each for each in found if isinstance(each, Probe))
            self._batteries[group] = Battery.of(probes, group)
        return self._batteries[group]

    def tally(self, batches: Iterable[Deals]) -> None:
        # Tallies come back in the order sent, so this queue says whose they are.
        sent: deque[list[Layout]] = deque()

        def jobs() -> Iterator[tuple[Slab, list[Battery]]]:
            for slab in self.cutter.slabs(batches):
                sent.append(list(slab.groups))
                yield slab, [self._battery(group) for group in slab.groups]

        done = 0
        for tallies in self._workers.map(tally_slab, jobs(), None, ""):
            for group, tally in zip(sent.popleft(), tallies, strict=True):
                done += tally.deals
                if group in self._tallies:
                    self._tallies[group].add(tally)
                else:
                    self._tallies[group] = tally
            if self._all_read:
                total = sum(sizes.total() for sizes in self._groups.sizes.values())
                self._workers.tick("checking", done / total)

    def report(self, ledger: Ledger, monitor: Monitor | None) -> Report:
        checks: list[Check] = []
        untested: list[Untested] = []
        for group, tally in self._largest_first():
            title = group_title(group)
            for finding in self._findings(group, tally):
                if isinstance(finding, Check):
                    checks.append(replace(finding, group=title))
                else:
                    untested.append(finding._replace(group=title))
        if monitor:
            return self._monitor_report(monitor, checks, untested, ledger)
        return self._single_report(checks, untested, ledger)

    def _largest_first(self) -> list[tuple[Layout, Tally]]:
        groups = sorted(self._tallies, key=lambda g: (-self._tallies[g].deals, group_title(g)))
        return [(group, self._tallies[group]) for group in groups]

    def _groups_by_title(self) -> dict[str, Layout]:
        return {group_title(group): group for group in self._groups.sizes}

    def _monitor_report(
        self, monitor: Monitor, checks: list[Check], untested: list[Untested], ledger: Ledger
    ) -> Report:
        met = {each.name for each in checks} | {each.name for each in untested} | monitor.watched()
        idle = [
            Untested(name, _NO_NEW_DEALS, asked=True)
            for name in self._plan.checks
            if name not in met
        ]
        monitor.add(checks, {group: tally.repeats for group, tally in self._largest_first()})
        untested = [*(each for each in untested if each.asked), *idle, *left_out(checks)]
        return monitor.report(untested, ledger, self._plan.alpha, self._groups_by_title())

    def _single_report(
        self, checks: list[Check], untested: list[Untested], ledger: Ledger
    ) -> Report:
        groups = []
        repeats: list[Repeats] = []
        for group, tally in self._largest_first():
            title = group_title(group)
            groups.append(Group(title, group.name, tally.deals))
            for name, found in all_repeats(tally.repeats, group):
                repeats.append(found)
                checks.append(replace(repeat_check(name, found), group=title))
        if not checks:
            hint = "Hands shown by choice are never tested. A log needs your own cards or a board."
            raise LogError("nothing in these deals can be tested", hint=hint)
        damaged = heavy_damage(ledger)
        checks = excused(as_family(checks, self._plan.alpha), damaged, self._plan.alpha)
        return Report(
            consistent=not any(check.flagged for check in checks),
            alpha=self._plan.alpha,
            deals=ledger.deals,
            checks=checks,
            ledger=ledger,
            untested=untested,
            groups=groups,
            fault=likely_fault(checks, self._groups_by_title()),
            notes=tuple(_lone_repeats(repeats)),
            damaged=damaged,
            own_hands=ledger.has_betting and any(each.logged for each, _ in self._largest_first()),
        )

    def _findings(self, group: Layout, tally: Tally) -> Iterator[Finding]:
        most_players = max(self._groups.sizes[group])
        few = self._too_few(group)
        yield from tally.findings(group, self._batteries[group], most_players, only_asked=few)
        if few:
            yield from (each for each in self._untested[group] if each.asked)
            yield Untested("the game's events", TOO_FEW)
        else:
            yield from self._untested[group]


def _lone_repeats(found: list[Repeats]) -> Iterator[str]:
    if any(0 < each.seen <= FORGIVEN and each.expected < _UNLIKELY for each in found):
        yield (
            "One deal is in the log twice, as two different deals. A single repeat is taken as a "
            "slip in the log; a second would count against the shuffle."
        )

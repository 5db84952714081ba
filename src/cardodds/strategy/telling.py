"""From the engine's decisions to a strategy's choices."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardodds import limits
from cardodds.language.plays.steps import Choose, Pick, Play
from cardodds.language.tree import Expr, Type
from cardodds.prose import listed
from cardodds.solving import playing
from cardodds.solving.playing import Decision, Held, PreparedPlay
from cardodds.solving.values import Value, label, reader
from cardodds.strategy.features import OUT, Codes, Feature, Sight, candidates, counts_of
from cardodds.strategy.grids import grids_of
from cardodds.strategy.grouping import Evidence, best_grouping
from cardodds.strategy.model import Choice, Grid, Option, Situation
from cardodds.strategy.naming import Names
from cardodds.strategy.ordering import Best, best_order, order_grid
from cardodds.workers import Progress

_FEWEST_CHARTED = 4
_MOST_CHARTED_PICKS = 8
_MOST_MISSED = 0.15
_SELDOM = 0.25
_TINY = 1e-300


class _Valued(NamedTuple):
    state: playing.Situation
    options: list[playing.Option]


class _Chart(NamedTuple):
    """`taken` names the option that the grids give in each situation."""

    grids: list[Grid]
    taken: list[str]

    def marked(self, situations: Sequence[Situation]) -> list[Situation]:
        """The situations, with the chart's option wherever that is not a best one."""
        found = []
        for situation, name in zip(situations, self.taken, strict=True):
            option = next(each for each in situation.options if each.name == name)
            is_best = option.value == situation.best.value
            found.append(situation if is_best else replace(situation, charted=option))
        return found


def _is_any_good(marked: Sequence[Situation]) -> bool:
    missed = [each.charted is not None for each in marked]
    return bool(np.average(missed, weights=_chances(marked)) <= _MOST_MISSED)


def choices_of(
    solved: playing.Solved, sizes: Mapping[str, int], progress: Progress | None
) -> Iterator[Choice]:
    """For each table size, each line at which there is a choice to make."""
    for players, decisions in solved.decisions.items():
        for decision in decisions:
            choice = _Teller(decision, solved.asked, players, progress).choice(sizes)
            if choice.situations or choice.unlisted:
                yield choice


class _Teller:
    def __init__(
        self, decision: Decision, asked: PreparedPlay, players: int, progress: Progress | None
    ) -> None:
        self._decision, self._asked, self._players = decision, asked, players
        self._progress = progress or (lambda label, done: None)
        play = asked.play
        steps = (step for step in play.steps if isinstance(step, Choose | Pick))
        self._step = next(step for step in steps if step.place == decision.place)
        self._source = _zone_of(self._step.cards, play) if isinstance(self._step, Pick) else None
        self._names = Names(decision.classes, play.piles.dealt)

    def choice(self, sizes: Mapping[str, int]) -> Choice:
        valued, unlisted = self._valued()
        situations: list[Situation] = []
        grids: list[Grid] = []
        names: list[str] = []
        if valued:
            sight = self._sight([each.state for each in valued])
            situations = [
                Situation(seen, each.state.chance, self._options(each))
                for seen, each in zip(_spelled(sight), valued, strict=True)
            ]
            names = self._option_names(situations)
            if len(valued) >= _FEWEST_CHARTED and not unlisted:
                chart = self._chart(situations, names, valued, sight)
                if chart and _is_any_good(marked := chart.marked(situations)):
                    situations, grids = marked, chart.grids
        place, step = self._decision.place, self._step
        return Choice(
            line=_line_of(place.source),
            text=listed(names, "or") if isinstance(step, Choose) else place.text,
            options=names,
            situations=situations,
            grids=grids,
            moves_to=self._asked.play.piles.names[step.pile] if isinstance(step, Pick) else None,
            unlisted=unlisted,
            is_folded=self._decision.is_folded,
            players=self._players or None,
            sizes=sizes,
        )

    def _valued(self) -> tuple[list[_Valued], int]:
        """The situations with more than one option, likeliest first, and how many are left out."""
        size = self._decision.size
        most = size if size <= limits.STRATEGY_SITUATIONS else limits.STRATEGY_SAMPLE
        found: dict[object, _Valued] = {}
        read = options = 0
        for state in islice(self._decision.situations(), most):
            if options > limits.STRATEGY_OPTIONS:
                break
            if read % 500 == 0:
                self._progress("telling the strategy", read / most)
            read += 1
            look = (*state.zones.items(), state.out, *state.variables.items())
            if look in found:
                same = found[look].state
                state = replace(same, chance=same.chance + state.chance)
                found[look] = found[look]._replace(state=state)
            else:
                found[look] = _Valued(state, state.options())
                options += len(found[look].options)
        choices = [each for each in found.values() if len(each.options) > 1]
        return sorted(choices, key=lambda each: -float(each.state.chance)), size - read

    def _sight(self, states: Sequence[playing.Situation]) -> Sight:
        play = self._asked.play
        zones = {zone: [state.zones[zone] for state in states] for zone in states[0].zones}
        variables = {
            name: [_typed(state.variables[name], name, play) for state in states]
            for name in states[0].variables
        }
        out = [state.out for state in states]
        return Sight(self._decision.classes, self._names, zones, out, variables)

    def _options(self, valued: _Valued) -> list[Option]:
        spell = self._names.spell
        source = valued.state.zones.get(self._source or "")
        options = []
        for choice, value in valued.options:
            if isinstance(choice, str):
                options.append(Option(choice, value))
            else:
                keeps = spell(_without(source, choice)) if source else None
                options.append(Option(spell(choice), value, keeps))
        return options

    def _option_names(self, situations: Sequence[Situation]) -> list[str]:
        """Those that are ever open, in the play's order if it has one."""
        offered = dict.fromkeys(option.name for each in situations for option in each.options)
        if isinstance(self._step, Choose):
            return [option.name for option in self._step.options if option.name in offered]
        return list(offered)

    def _chart(
        self, situations: list[Situation], names: list[str], valued: list[_Valued], sight: Sight
    ) -> _Chart | None:
        step = self._step
        if (
            isinstance(step, Pick)
            and not step.up_to
            and self._source
            and self._source in sight.zones
        ):
            return self._order(step, valued, sight.zones[self._source], _chances(situations))
        if isinstance(step, Pick) and len(names) > _MOST_CHARTED_PICKS:
            return None
        evidence = _evidence(situations, names)
        features = candidates(sight, self._asked, self._players)
        everywhere = {"": np.arange(len(situations))}
        sections = _by_rare_options(evidence, names) if isinstance(step, Choose) else everywhere
        grids = []
        taken = np.zeros(len(situations), np.intp)
        for when, rows in sections.items():
            self._progress("telling the strategy", None)
            own = [_within(each, rows) for each in features]
            grouping = best_grouping(own, evidence.within(rows))
            grids += grids_of(grouping, names, when, are_short=isinstance(step, Choose))
            taken[rows] = grouping.taken
        return _Chart(grids, [names[option] for option in taken])

    def _order(
        self, step: Pick, valued: list[_Valued], held: Sequence[Held], chances: NDArray[np.float64]
    ) -> _Chart:
        classes = self._decision.classes
        best = [
            (row, option.choice)
            for row, each in enumerate(valued)
            for option in each.options
            if option.value == each.options[0].value
        ]
        rows, moves = zip(*best, strict=True)
        options = Best(counts_of(moves, classes), np.array(rows))
        steps, moved = best_order(counts_of(held, classes), options, chances)
        names = [self._names.of[cards] for cards in classes]
        grid = order_grid(steps, names, self._asked.play.piles.names[step.pile])
        taken = (zip(classes, counts, strict=True) for counts in moved.tolist())
        return _Chart([grid], [self._names.spell(tuple(p for p in t if p[1])) for t in taken])


def _line_of(source: str | None) -> int:
    return int((source or "").rpartition(" ")[2])


def _zone_of(cards: Expr, play: Play) -> str | None:
    if cards.op == "seat":
        return play.piles.game.seat_name(cards.value)
    return play.piles.names[cards.value] if cards.op == "zone" else None


def _typed(number: Fraction, name: str, play: Play) -> Value:
    return reader(Expr("variable", play.variables.get(name, Type.NUMBER)), play.piles.game)(
        [number]
    )


def _without(held: Held, moved: Held) -> Held:
    gone = dict(moved)
    left = ((cards, count - gone.get(cards, 0)) for cards, count in held)
    return tuple((cards, count) for cards, count in left if count)


def _spelled(sight: Sight) -> Iterator[dict[str, str]]:
    """What each situation sees, in words. A zone that is always empty is left out."""
    piles = {**sight.zones, OUT: sight.out}
    columns = {zone: map(sight.names.spell, held) for zone, held in piles.items() if any(held)}
    columns |= {name: map(label, values) for name, values in sight.variables.items()}
    for _, *cells in zip(sight.out, *columns.values(), strict=True):
        yield dict(zip(columns, cells, strict=True))


def _chances(situations: Sequence[Situation]) -> NDArray[np.float64]:
    return np.array([max(float(each.chance), _TINY) for each in situations])


def _evidence(situations: Sequence[Situation], names: Sequence[str]) -> Evidence:
    columns = {name: column for column, name in enumerate(names)}
    is_open = np.zeros((len(situations), len(names)), bool)
    is_best = is_open.copy()
    shortfalls = np.zeros(is_open.shape)
    for row, situation in enumerate(situations):
        best = situation.best.value
        for option in situation.options:
            place = row, columns[option.name]
            is_open[place] = True
            is_best[place] = option.value == best
            shortfalls[place] = abs(float(best) - float(option.value))
    return Evidence(_chances(situations), is_open, is_best, shortfalls)


def _by_rare_options(evidence: Evidence, names: Sequence[str]) -> dict[str, Codes]:
    """An option that is seldom open has a chart of its own, so as not to clutter the rest."""
    shares = evidence.chances @ evidence.is_open / evidence.chances.sum()
    is_rare = evidence.is_open & (shares < _SELDOM)
    kinds, numbers = np.unique(is_rare, axis=0, return_inverse=True)
    sections = {}
    for number, kind in enumerate(kinds):
        rare = listed(names[option] for option in np.flatnonzero(kind).tolist())
        sections[f"you may {rare}" if rare else ""] = np.flatnonzero(numbers == number)
    return sections


def _within(feature: Feature, rows: Codes) -> Feature:
    """The feature in some of the situations, with only the values that it has there."""
    present, codes = np.unique(feature.codes[rows], return_inverse=True)
    return replace(feature, labels=[feature.labels[code] for code in present], codes=codes)

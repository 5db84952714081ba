"""Weigh a question about how a play ends, at one table size."""

from collections import Counter
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from cardodds.cards.deck import CardSet
from cardodds.engine.count.budget import check_rows
from cardodds.engine.count.parts import Setting
from cardodds.engine.count.switches import Switches
from cardodds.engine.graph.algebra import linear
from cardodds.engine.graph.nodes import Array
from cardodds.engine.graph.problem import Tally
from cardodds.engine.graph.rationals import Ratio
from cardodds.engine.lower.query import Query
from cardodds.engine.plays import operations as ops
from cardodds.engine.plays.chain import reached
from cardodds.engine.plays.compiling import compile_play
from cardodds.engine.plays.decisions import Decision, Teller
from cardodds.engine.plays.exploring import Explorer
from cardodds.engine.plays.layouts import Layouts
from cardodds.engine.plays.operations import Script
from cardodds.engine.plays.rows import join
from cardodds.engine.plays.running import Runner
from cardodds.engine.plays.sampling import sample_play
from cardodds.engine.plays.shortcuts import EXPANDERS
from cardodds.engine.plays.solving import NeverEnds, Solver, under_policy
from cardodds.language.plays.steps import Played
from cardodds.language.tree import Type
from cardodds.workers import Workers


class PlayedOut(NamedTuple):
    """`deals` is the weight of all deals; None marks a sample."""

    query: Query
    tally: Tally
    deals: int | None
    decisions: tuple[Decision, ...] = ()


def count_play(
    played: Played, players: int, budget: float, workers: Workers, switches: Switches
) -> PlayedOut:
    """Raises `OverBudget` if its states are too many."""
    script = compile_play(played, players)
    if any(test.high == 0 for test in script.query.given):
        return PlayedOut(script.query, Counter(), 1)  # No deal counts, however large the play.
    setting = Setting(script.game.deck, (), switches, budget, workers)
    maximises = played.play.goal is None or played.play.goal.maximises
    first = _Count(script, setting, keeps_order=False)
    if first.is_in_doubt():
        setting = replace(setting, budget=budget - first.explorer.work)
        return _Count(script, setting, keeps_order=True).played_out(maximises)
    return first.played_out(maximises)


def estimate_play(
    played: Played, players: int, deals: int, seed: int, budget: float, workers: Workers
) -> PlayedOut:
    """For a play with no choices. Raises `NoSampleMet` if no deal meets the condition."""
    script = compile_play(played, players)
    runner = Runner(script, Layouts(script))
    return PlayedOut(script.query, sample_play(runner, deals, seed, budget, workers), None)


class _Count:
    """With `keeps_order`, nothing is merged that could change which cards are the lowest."""

    def __init__(self, script: Script, setting: Setting, keeps_order: bool) -> None:
        self._script = script
        switches = setting.switches
        if keeps_order:
            switches = switches.without("first_deal", "class_folding")
        runner = Runner(script, Layouts(script, keeps_order, switches.allow("class_folding")))
        shortcuts = [expand for name, expand in EXPANDERS.items() if switches.allow(name)]
        self.explorer = explorer = Explorer(runner, setting, shortcuts)
        starts = explorer.reach(0, runner.first_row())
        starts = starts[starts >= 0]
        chain = explorer.explore()
        self._policy = None
        self._ends: Array = np.zeros(0, np.intp)
        self._endings = [self._ends] * len(script.operations[-1].values)
        if explorer.endings:
            states, parts = zip(*explorer.endings, strict=True)
            self._ends = np.concatenate(states)
            self._endings = list(join(parts).columns.values())
        budget, tick = setting.budget - explorer.work, setting.workers.tick
        try:
            if explorer.offers:
                self._policy = Solver(chain, budget, tick).best(self._ends, *self._endings[:2])
                chain = under_policy(chain, self._policy.taken, starts)
            self._visits = Solver(chain, budget, tick).visits(starts)
        except NeverEnds as stuck:
            first = min(explorer.numbers[state] for state in stuck.states)
            top = next(op for op in script.operations[first::-1] if isinstance(op, ops.Turn))
            hint = "Give it a way out, such as a count of its turns."
            raise top.place.error("in a possible deal, this loop never ends", hint) from None
        self._chain = chain
        self._is_reached = reached(starts, chain.sources, chain.targets, chain.size)

    def is_in_doubt(self) -> bool:
        """Whether equal picks were told apart by classes that do not say which cards are lowest."""
        if self._policy is None or _asks_only_the_goal(self._script):
            return False
        explorer = self.explorer
        layouts = map(explorer.runner.layouts.at, set(explorer.numbers))
        was_sorted = any(layout.alike for layout in layouts)
        for offer in explorer.offers:
            if isinstance(self._script.operations[offer.number], ops.Pick):
                is_ordered = all(map(_is_run, offer.rows.layout.classes)) and not was_sorted
                is_tied = (self._policy.tied & self._is_reached)[offer.states].any()
                if (is_tied or explorer.has_broken_ties) and not is_ordered:
                    return True
                if is_tied and explorer.is_folded:
                    return True
        return False

    def played_out(self, maximises: bool) -> PlayedOut:
        query = self._script.query
        if not len(self._ends):
            return PlayedOut(query, Counter(), 1)
        _, _, weights, *keys = self._endings
        counts = np.flatnonzero((weights != 0) & self._is_reached[self._ends])
        chances, deals = self._visits.get(self._ends[counts])
        listed = zip(*(each[counts].tolist() for each in keys), strict=True)
        tally: Tally = Counter()
        for key, chance, weight in zip(listed, chances, weights[counts].tolist(), strict=True):
            tally[key] += chance * weight
        check_rows(len(tally))
        self._check_sum()
        decisions: list[Decision] = []
        if self._policy:
            chain = self._chain
            is_allowed = reached(self._ends[counts], chain.targets, chain.sources, chain.size)
            teller = Teller(self._script, self._policy.values, self._visits, is_allowed, maximises)
            decisions = teller.decisions(self.explorer.offers, self.explorer.is_folded)
        finish = self._script.operations[-1]
        assert isinstance(finish, ops.Finish)
        return PlayedOut(query, tally, deals * finish.weight.high, tuple(decisions))

    def _check_sum(self) -> None:
        """A count that does not add up is a bug, and must never pass for an answer."""
        chances, deals = self._visits.get(self._ends)
        rejects = any(isinstance(each, ops.Reject) for each in self._script.operations)
        if chances.sum() > deals or (chances.sum() < deals and not rejects):
            raise AssertionError(f"the chances add up to {chances.sum()} of {deals}")


def _is_run(cards: CardSet) -> bool:
    """Adding a run's lowest bit to it carries right through, and leaves none of it."""
    return not cards & (cards + (cards & -cards))


def _asks_only_the_goal(script: Script) -> bool:
    """Then equal options give equal answers, whichever is taken."""
    query, finish = script.query, script.operations[-1]
    assert isinstance(finish, ops.Finish)
    is_mean = query.question.mean or query.question.value.type == Type.BOOL
    is_plain = finish.weight.low == 1 and not query.by
    return is_mean and is_plain and query.value in (finish.goal, _negated(finish.goal))


def _negated(goal: Ratio) -> Ratio:
    return Ratio(linear([(-1, goal.top)]), goal.bottom)

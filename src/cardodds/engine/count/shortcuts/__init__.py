"""Quicker ways to the same count, in the order that each stage tries them.

A shortcut is a module with `applies` and `apply`, and an entry below. It is chosen by the shape of
the graph, never by a question's text. The tests switch each off by name, against the oracle.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Generic, TypeVar

from cardodds.engine.count.parts import Count, Counted, Part, Setting
from cardodds.engine.count.shortcuts import (
    early_exit,
    folding,
    guards,
    hand_folding,
    narrowing,
    pile_folding,
    pruning,
    rare_hands,
    separate,
    sweep,
    threshold,
)
from cardodds.engine.count.steps import Compiled
from cardodds.engine.count.switches import Switches
from cardodds.engine.graph.problem import Posed, Tally
from cardodds.engine.lower.query import Query

Subject = TypeVar("Subject")
Context = TypeVar("Context")
Outcome = TypeVar("Outcome")


@dataclass(frozen=True)
class Shortcut(Generic[Subject, Context, Outcome]):
    name: str
    applies: Callable[[Subject, Context], bool]
    apply: Callable[[Subject, Context], Outcome]


ON_QUERIES: tuple[Shortcut[Query, Count, list[Counted]], ...] = (
    Shortcut("guards", guards.applies, guards.apply),
    Shortcut("narrowing", narrowing.applies, narrowing.apply),
    Shortcut("hand_folding", hand_folding.applies, hand_folding.apply),
    Shortcut("early_exit", early_exit.applies, early_exit.apply),
)
"""Each in turn answers a query by counting simpler ones."""

ON_PROBLEMS: tuple[Shortcut[Posed, Setting, Tally], ...] = (
    Shortcut("sweep", sweep.applies, sweep.apply),
    Shortcut("separate_groups", separate.applies, separate.apply),
)
"""The first that applies counts a whole problem with no unnamed seats, in place of the loop."""

ON_PARTS: tuple[Shortcut[Part, Setting, Iterable[Part]], ...] = (
    Shortcut("rare_hands", rare_hands.applies, rare_hands.apply),
    Shortcut("flush_threshold", threshold.applies, threshold.apply),
    Shortcut("suit_folding", folding.applies, folding.apply),
)
"""Each in turn replaces a part of the problem with easier parts."""

ON_STEPS: tuple[Shortcut[Compiled, Switches, None], ...] = (
    Shortcut("pruning", pruning.applies, pruning.apply),
    Shortcut("pile_folding", pile_folding.applies, pile_folding.apply),
)
"""Each changes the steps of a plan, so that its tables stay small."""


def usable(
    stage: Iterable[Shortcut[Subject, Context, Outcome]],
    subject: Subject,
    context: Context,
    switches: Switches,
) -> Iterator[Shortcut[Subject, Context, Outcome]]:
    return (each for each in stage if switches.allow(each.name) and each.applies(subject, context))


def answer(query: Query, count: Count, switches: Switches, first: int = 0) -> list[Counted]:
    """Count a query by way of the shortcuts from the `first` on."""
    for shortcut in usable(ON_QUERIES[first:], query, count, switches):
        rest = ON_QUERIES.index(shortcut) + 1
        return shortcut.apply(query, partial(answer, count=count, switches=switches, first=rest))
    return count(query)


def split(part: Part, setting: Setting, first: int = 0) -> Iterator[Part]:
    """The parts that are quickest to count, by the shortcuts from the `first` on."""
    for shortcut in usable(ON_PARTS[first:], part, setting, setting.switches):
        for smaller in shortcut.apply(part, setting):
            yield from split(smaller, setting, ON_PARTS.index(shortcut) + 1)
        return
    yield part

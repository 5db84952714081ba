"""Quicker ways to the same count, in the order that each stage tries them.

A shortcut is a module with `applies` and `apply`, and an entry below. It is chosen by the shape of
the graph, never by a question's text. The tests switch each off by name, against the oracle.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Generic, TypeVar

from cardodds.engine.count.parts import Counted, Job, Part, Setting
from cardodds.engine.count.shortcuts import early_exit, folding, pruning, sweep, threshold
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


ON_QUERIES: tuple[Shortcut[Query, early_exit.Count, list[Counted]], ...] = (
    Shortcut("early_exit", early_exit.applies, early_exit.apply),
)
"""The first that applies answers a query by counting others."""

ON_PROBLEMS: tuple[Shortcut[Posed, Job, Tally], ...] = (
    Shortcut("sweep", sweep.applies, sweep.apply),
)
"""The first that applies counts a whole problem with no unnamed seats, in place of the loop."""

ON_PARTS: tuple[Shortcut[Part, Setting, Iterable[Part]], ...] = (
    Shortcut("flush_threshold", threshold.applies, threshold.apply),
    Shortcut("suit_folding", folding.applies, folding.apply),
)
"""Each in turn replaces a part of the problem with easier parts."""

ON_STEPS: tuple[Shortcut[Compiled, Switches, None], ...] = (
    Shortcut("pruning", pruning.applies, pruning.apply),
)
"""Each changes the steps of a plan, so that its tables stay small."""


def usable(
    stage: Iterable[Shortcut[Subject, Context, Outcome]],
    subject: Subject,
    context: Context,
    switches: Switches,
) -> Iterator[Shortcut[Subject, Context, Outcome]]:
    return (each for each in stage if switches.allow(each.name) and each.applies(subject, context))


def split(part: Part, setting: Setting, first: int = 0) -> Iterator[Part]:
    """The parts that are quickest to count, by the shortcuts from the `first` on."""
    for shortcut in usable(ON_PARTS[first:], part, setting, setting.switches):
        for smaller in shortcut.apply(part, setting):
            yield from split(smaller, setting, ON_PARTS.index(shortcut) + 1)
        return
    yield part

"""`ask`, the one entry that the command, the charts, the audit and the web page all use."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Unpack

from cardodds.games import GameOptions, configure
from cardodds.results import Result
from cardodds.solving import Progress, solve


@dataclass(frozen=True)
class Answer(Result):
    """The answer to a question."""


def ask(
    question: str,
    *,
    players: int | str | Iterable[int] | None = None,
    exact: bool = False,
    sample: int | None = None,
    seed: int = 0,
    max_seconds: float = 60,
    threads: int | None = None,
    cluster: Any = None,
    progress: Progress | None = None,
    **game_options: Unpack[GameOptions],
) -> Answer:
    """Answer a question about a deal, exactly unless the count would take too long.

    `progress(label, done)` is called on the caller's thread as long work goes on, with `done`
    from 0 to 1, or None when that is unknown. An exception that it raises stops the work.
    """
    result = solve(
        question,
        configure(**game_options),
        players=players,
        exact=exact,
        sample=sample,
        seed=seed,
        max_seconds=max_seconds,
        threads=threads,
        cluster=cluster,
        progress=progress,
    )
    return Answer(**vars(result))

"""The options of the commands that may estimate. Their defaults are those of `Method`.

They stand apart from `options`, so that the other commands start without the engine.
"""

from typing import Annotated

from cardodds.cli.options import count_option, option
from cardodds.solving.method import Method

_SEED = f"One seed always gives the same estimate. [{Method.seed}]"
_MAX_SECONDS = f"Estimate if an exact count would take longer. [{Method.max_seconds:g}]"

Exact = Annotated[bool, option("--exact", None, "Refuse, with the reason, rather than estimate.")]
Sample = Annotated[
    int | None, count_option("--sample", about="Estimate from N deals that meet the condition.")
]
Seed = Annotated[int, option("--seed", "S", _SEED)]
MaxSeconds = Annotated[float, option("--max-seconds", "S", _MAX_SECONDS)]

"""The one typed entry to the engine. Start at `prepared`.

>>> from cardodds.games import load_game
>>> (weighed,) = prepare("paired(hero)", load_game("holdem")).weigh()
>>> weighed.chance()
Fraction(1, 17)

`weigh` gives integer weights by typed value. `solve` goes on to a `Result`, whose rows have labels.
`sizes` joins the results for several games in one table.
`observe` counts the same values in real deals.
"""

from cardodds.solving.known import Holding, Known
from cardodds.solving.method import Method
from cardodds.solving.observing import Dealt
from cardodds.solving.prepared import Prepared, prepare
from cardodds.solving.solve import solve
from cardodds.solving.tables import Players
from cardodds.solving.weighed import Weighed
from cardodds.workers import Progress

__all__ = [
    "Dealt",
    "Holding",
    "Known",
    "Method",
    "Players",
    "Prepared",
    "Progress",
    "Weighed",
    "prepare",
    "solve",
]

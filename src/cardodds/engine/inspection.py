"""What the engine offers to `explain`, which reads a question's graph and counts parts of it.

Everything else above `solving` wants only answers, and never sees a graph.
"""

from cardodds.engine.count.budget import WORK_PER_SECOND, OverBudget
from cardodds.engine.count.counting import count
from cardodds.engine.graph.algebra import (
    NO,
    YES,
    at_least,
    conjuncts,
    const,
    least,
    linear,
    lookup,
    most,
    negate,
    substitute,
)
from cardodds.engine.graph.measures import indicator, pile_bits, view
from cardodds.engine.graph.multisets import cross, deals, selection_counts
from cardodds.engine.graph.nodes import FIRST_ZONE, Array, Node, Op, Zones, views_in
from cardodds.engine.graph.problem import Pile, Posed, Problem, Start, Tally, group_piles, partition
from cardodds.engine.lower.lowering import Lowering
from cardodds.engine.lower.query import Query, Value, lower, named_seats, reads_table
from cardodds.engine.sample.observing import Observer
from cardodds.engine.strategy import count_tables

__all__ = [
    "FIRST_ZONE",
    "NO",
    "WORK_PER_SECOND",
    "YES",
    "Array",
    "Lowering",
    "Node",
    "Observer",
    "Op",
    "OverBudget",
    "Pile",
    "Posed",
    "Problem",
    "Query",
    "Start",
    "Tally",
    "Value",
    "Zones",
    "at_least",
    "conjuncts",
    "const",
    "count",
    "count_tables",
    "cross",
    "deals",
    "group_piles",
    "indicator",
    "least",
    "linear",
    "lookup",
    "lower",
    "most",
    "named_seats",
    "negate",
    "partition",
    "pile_bits",
    "reads_table",
    "selection_counts",
    "substitute",
    "view",
    "views_in",
]

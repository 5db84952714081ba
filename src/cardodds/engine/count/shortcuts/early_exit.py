"""Early exit: count the deals where an `and` holds as if it were a condition.

In `hero is AK and top_pair(hero, flop)`, most deals are a no before the flop is dealt. As a
condition drops them there, it is quicker to count the yeses, then all the deals, and subtract.
"""

from collections import Counter
from dataclasses import replace
from math import lcm

from cardodds.engine.count.parts import Count, Counted
from cardodds.engine.graph.algebra import conjuncts
from cardodds.engine.graph.nodes import UNNAMED
from cardodds.engine.graph.problem import Tally
from cardodds.engine.lower.query import Query
from cardodds.language.tree import Type


def applies(query: Query, count: Count) -> bool:
    """Whether the value is an `and` with a part that is settled before the whole deal is."""
    if query.question.value.type != Type.BOOL or query.faults:
        return False
    value = query.value[0]
    early = any(test.zones != value.zones and not test.zones & UNNAMED for test in conjuncts(value))
    return early and bool(value.zones & ~query.conditioned)


def apply(query: Query, count: Count) -> list[Counted]:
    everything = replace(query, value=())
    hits = replace(everything, given=(*query.given, *conjuncts(query.value[0])))
    return list(map(_out_of, count(hits), count(everything)))


def _out_of(hits: Counted, everything: Counted) -> Counted:
    # The two counts may deal different piles, so their weights need a common scale.
    deals = lcm(hits.deals, everything.deals)
    tally: Tally = Counter()
    for keys, weight in everything.tally.items():
        yes = hits.tally[keys] * (deals // hits.deals)
        total = weight * (deals // everything.deals)
        # A value is keyed as numerator and denominator: yes is 1/1, no is 0/1.
        tally[*keys, 1, 1] = yes
        tally[*keys, 0, 1] = total - yes
    return Counted(+tally, deals)

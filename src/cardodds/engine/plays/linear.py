"""Solve the equations of a loop that can return to the same state, in fractions."""

from collections import defaultdict
from fractions import Fraction
from heapq import heapify, heappop, heappush

from cardodds.engine.count.budget import check_budget

Terms = dict[int, Fraction]
_FRACTION_WORK = 20_000


def solve_linear(terms: dict[int, Terms], constants: Terms, budget: float) -> Terms:
    """Each unknown is its constant plus its multiples of unknowns. Both arguments are used up.

    >>> solve_linear({0: {0: Fraction(1, 3)}}, {0: Fraction(1)}, 1e9)
    {0: Fraction(3, 2)}
    """
    users: dict[int, set[int]] = defaultdict(set)
    for unknown, own in terms.items():
        for other in own:
            users[other].add(unknown)

    def fill(unknown: int) -> int:
        return len(users[unknown]) * len(terms[unknown])

    # Taking first the unknown that makes the fewest new terms keeps the equations sparse.
    waiting = [(fill(unknown), unknown) for unknown in terms]
    heapify(waiting)
    order = []
    work = 0
    while waiting:
        known_fill, unknown = heappop(waiting)
        if fill(unknown) > known_fill:
            heappush(waiting, (fill(unknown), unknown))
            continue
        work += _FRACTION_WORK * (fill(unknown) + 1)
        check_budget("units of work", budget, work)
        order.append(unknown)
        _eliminate(unknown, terms, constants, users)
    for unknown in reversed(order):
        constants[unknown] += sum(a * constants[other] for other, a in terms[unknown].items())
    return constants


def _eliminate(
    unknown: int, terms: dict[int, Terms], constants: Terms, users: dict[int, set[int]]
) -> None:
    """Write it in terms of the unknowns that are left, and put that wherever it is used."""
    own = terms[unknown]
    if stays := own.pop(unknown, 0):
        users[unknown].remove(unknown)
        constants[unknown] /= 1 - stays
        for other in own:
            own[other] /= 1 - stays
    for other in own:
        users[other].remove(unknown)
    for user in users.pop(unknown, ()):
        factor = terms[user].pop(unknown)
        constants[user] += factor * constants[unknown]
        for other, multiple in own.items():
            terms[user][other] = terms[user].get(other, 0) + factor * multiple
            users[other].add(user)

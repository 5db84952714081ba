"""Write the order of starting hands that `15%` follows: by exact equity against three random hands.

    python scripts/percent_order.py PROGRESS_FILE

It takes minutes. Each equity is added to the progress file as it is found, and a second run goes
on from there.
"""

import sys
from fractions import Fraction
from math import inf
from pathlib import Path

import cardodds

RANKS = "AKQJT98765432"
PLAYERS = 4
ORDER_FILE = Path(__file__).parents[1] / "src/cardodds/cards/ranges/order.txt"


def starting_hands() -> dict[str, str]:
    """Each of the 169, and one of its hands: against random hands, the others fare alike."""
    hands = {}
    for place, high in enumerate(RANKS):
        hands[high + high] = f"{high}h{high}s"
        for low in RANKS[place + 1 :]:
            hands[f"{high}{low}s"] = f"{high}h{low}h"
            hands[f"{high}{low}o"] = f"{high}h{low}s"
    return hands


def main(progress: Path) -> None:
    progress.touch()
    saved = (line.split() for line in progress.read_text().splitlines())
    equities = {name: Fraction(equity) for name, equity in saved}
    for name, hand in starting_hands().items():
        if name in equities:
            continue
        result = cardodds.equity(hand, players=PLAYERS, exact=True, max_seconds=inf, threads=1)
        equities[name] = Fraction(result.seats[0].equity)
        with progress.open("a") as file:
            print(name, equities[name], file=file)
    order = sorted(equities, key=equities.__getitem__, reverse=True)
    ORDER_FILE.write_text("\n".join(order) + "\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))

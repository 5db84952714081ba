"""How often a sampled mean's 95% interval holds the truth, and how wide it is.

Run `python benchmarks/interval_coverage.py`. Samples are drawn from known laws with a fixed seed.
It exits with 1 if any coverage is too low.
"""

from collections import Counter
from fractions import Fraction

import numpy as np
from timing import header, row

from cardodds.solving.intervals import mean_interval

RUNS = 4_000
LEAST_COVERAGE = 0.94
ROYAL = {0: 649_739, 1: 1}
PAYS = {0: 2_062_860, 1: 337_920, 2: 123_552, 3: 54_912, 4: 10_200, 6: 5_108, 9: 3_744}
PAYS |= {25: 624, 50: 36, 800: 4}
ACES = {0: 188, 1: 32, 2: 1}
HALF = Fraction(1, 2)
# The weight of each value, and the size of a sample.
CASES = [
    ("a royal flush", ROYAL, 100_000),
    ("a royal flush", ROYAL, 2_000_000),
    ("a pay table with an 800 prize", PAYS, 1_000),
    ("a pay table with an 800 prize", PAYS, 1_000_000),
    ("equity, nearly always a split", {0: 2, HALF: 996, 1: 2}, 200),
    ("equity, nearly dead", {0: 989, HALF: 10, 1: 1}, 200),
    ("equity, even", {0: 48, HALF: 4, 1: 48}, 10_000),
    ("aces in a hand", ACES, 30),
    ("aces in a hand", ACES, 10_000),
]


def measure(law, samples, rng):
    """The coverage, that of the normal interval, and the mean width over the normal one's."""
    values = np.array(list(law), float)
    chances = np.array(list(law.values())) / sum(law.values())
    truth = values @ chances
    bounds = Fraction(min(law)), Fraction(max(law))
    covered = covered_by_normal = width = 0
    for counts in rng.multinomial(samples, chances, RUNS):
        low, high = mean_interval(+Counter(dict(zip(law, counts.tolist(), strict=True))), bounds)
        covered += low <= truth <= high
        width += float(high - low)
        mean = values @ counts / samples
        error = np.sqrt((values - mean) ** 2 @ counts / samples / (samples - 1))
        covered_by_normal += abs(mean - truth) <= 1.96 * error
    normal_width = 2 * 1.96 * np.sqrt((values - truth) ** 2 @ chances / samples)
    return covered / RUNS, covered_by_normal / RUNS, width / RUNS / normal_width


def main():
    rng = np.random.default_rng(0)
    header("Mean of", "Deals", "Covered", "By the normal interval", "Width, over the true normal")
    met = True
    for name, law, samples in CASES:
        coverage, normal, width = measure(law, samples, rng)
        row(name, f"{samples:,}", f"{coverage:.1%}", f"{normal:.1%}", f"{width:.2f}")
        met &= coverage >= LEAST_COVERAGE
    return 0 if met else 1


if __name__ == "__main__":
    raise SystemExit(main())

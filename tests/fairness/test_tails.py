"""Each p-value, against exact sums and against plain simulation."""

from itertools import product
from math import comb, log

import numpy as np
import pytest
from effort import thorough
from pytest import approx

from cardodds.fairness.checks import across, evalues, tails, zones
from cardodds.fairness.checks.pack import Split
from cardodds.fairness.checks.streaks import Streak


def binomial(n, p):
    return np.array([comb(n, k) * p**k * (1 - p) ** (n - k) for k in range(n + 1)])


@pytest.mark.parametrize(("n", "p"), [(1, 0.5), (12, 0.01), (40, 0.3), (9, 0.0), (9, 1.0)])
def test_binomial_p_doubles_the_smaller_tail(n, p):
    law = binomial(n, p)
    wanted = [min(1, 2 * law[k:].sum(), 2 * law[: k + 1].sum()) for k in range(n + 1)]
    assert tails.binomial_p(np.arange(n + 1), n, p) == approx(wanted)


def test_the_interval_is_clopper_and_pearsons():
    assert (
        approx(np.array([[0, 0.1684], [0.0866, 0.4910]]), abs=1e-4)
        == np.array(tails.interval([0, 5], 20)).T
    )


def test_the_detectable_rate_is_caught_nine_times_in_ten():
    (rate,) = tails.detectable([200], lambda hits: tails.at_least(hits, 200, 0.1) <= 1e-3)
    caught = binomial(200, 0.1)[::-1].cumsum()[::-1] <= 1e-3
    assert binomial(200, rate)[caught].sum() == approx(0.9)


@pytest.mark.parametrize("chances", [(0.1, 0.5, 0.9), (0.001, 0.01, 0.02), (0.0, 0.3, 1.0)])
def test_a_sum_of_unequal_chances_matches_its_exact_tails(chances):
    law = np.ones(1)
    for chance in chances:
        law = np.convolve(law, binomial(15, chance))
    found = tails.Sum.of_hits(chances, [15] * 3)
    for total in range(len(law)):
        for tail, exact in ((found.at_least, law[total:]), (found.at_most, law[: total + 1])):
            if exact.sum() < 0.05:
                assert tail(total) == approx(exact.sum(), rel=0.15, abs=1e-300)


def test_pearsons_moments_are_the_same_by_formula_and_from_deals():
    chances = np.array([0.5, 0.3, 0.15, 0.05])
    deals = np.random.default_rng(1).multinomial(1, chances, 40_000)
    simulated = tails.Pearson.simulated(3, (deals - chances) / np.sqrt(chances))
    exact = tails.Pearson.of_cells(chances)
    assert (simulated.spread, simulated.pull) == approx((exact.spread, exact.pull), rel=0.1)


@pytest.mark.parametrize(("sizes", "n"), [thorough((1,), 60), ((2, 2, 3, 1, 1), 20)])
def test_thin_cells_keep_their_false_alarm_rate(sizes, n):
    split, logs = Split(52, sizes), 20_000
    dealt = split.simulated(logs * n).reshape(-1, logs, n) + 52 * np.arange(logs)[:, None]
    counts = [np.bincount(dealt[at].ravel(), minlength=52 * logs) for at in split.places]
    counts = np.stack([each.reshape(logs, 52) for each in counts], axis=1)
    statistics = (zones._whitened_cards(counts, n, split) ** 2).sum(axis=(1, 2)) / n
    law = zones._cards_law(split, True)
    assert statistics.mean() == approx(law.freedom, rel=0.01)
    assert 0.0005 < law.p(np.quantile(statistics, 0.999), n) < 0.004


@pytest.mark.parametrize("split", [Split(32, (6, 6, 6, 6, 6, 2)), Split(24, (5, 5, 1))])
def test_exact_moments_across_deals_match_simulation(split):
    origins = across._simulated_origins(split)
    for counts, moments in (
        (across._stays(origins, split), across._stay_moments(split)),
        (across._reunions(origins, split), across._reunion_moments(split)),
    ):
        assert (counts.mean(), counts.var()) == approx(moments, rel=0.04)


def test_streaks_join_across_any_cut():
    for deals in product((False, True), repeat=6):
        hits = np.array(deals)
        longest = max(map(len, "".join("x" if hit else " " for hit in deals).split(" ")))
        for a, b in product(range(4), range(3, 7)):
            joined = Streak.of(hits[:a]).then(Streak.of(hits[a:b])).then(Streak.of(hits[b:]))
            assert joined == Streak.of(hits)
            assert joined.longest == longest


def test_looking_every_day_for_three_years_rarely_raises_an_alarm():
    days, daily, chance = 1095, 400, 0.28
    trials = daily * np.arange(1, days + 1.0)

    def alarms(rate, runs):
        counts = np.random.default_rng(3).binomial(daily, rate, (runs, days)).cumsum(axis=1)
        peaks = [evalues.wealth(trials, hits, trials * chance).max() for hits in counts]
        return sum(peak >= log(100) for peak in peaks)

    assert alarms(chance, 400) <= 4
    assert alarms(chance * 1.02, 20) == 20

"""Random questions get the oracle's fractions, or its errors, however they are counted."""

from collections import Counter
from fractions import Fraction
from math import sqrt

import oracle
import pytest
from effort import thorough
from questions import STYLES, random_case

from cardodds.engine import kernels
from cardodds.engine.count import counting, planner, shortcuts
from cardodds.engine.count.seats import automata, filling
from cardodds.engine.count.shortcuts import threshold
from cardodds.engine.count.switches import Switches
from cardodds.engine.kernels import fillings, graphs
from cardodds.engine.sample import orders, sampling
from cardodds.errors import ImpossibleError, QuestionError
from cardodds.games import configure
from cardodds.solving import Method, solve

FORCED = Switches(even_when_small=True).without("naming_seats")
SHORTCUTS = (
    *shortcuts.ON_QUERIES,
    *shortcuts.ON_PROBLEMS,
    *shortcuts.ON_PARTS,
    *shortcuts.ON_STEPS,
)
SETTINGS = [
    Switches(),
    Switches(even_when_small=True),
    FORCED,
    *(FORCED.without(shortcut.name) for shortcut in SHORTCUTS),
    *(FORCED.without(name) for name in ("zone_order", "unnamed_seats", "matchings")),
]


def expected(case, players=None):
    try:
        return case.expected(players)
    except oracle.Impossible:
        return "impossible"
    except oracle.Undefined:
        return "undefined"


def rows(case, **options):
    options = {"players": case.players, "exact": True} | options
    try:
        result = solve(case.text, configure(**case.options), Method(**options))
    except ImpossibleError:
        return "impossible"
    except QuestionError as error:
        assert "zero" in error.message or "nothing" in error.message, f"{case}\n{error}"
        return "undefined"
    return [(row.by, row.value, row.fraction) for row in result.rows]


def agree(seeds, style, switches=FORCED, **options):
    for seed in seeds:
        case = random_case(seed, style)
        assert rows(case, switches=switches, **options) == expected(case), str(case)


@pytest.fixture
def watch(monkeypatch):
    """Record what a function of the engine is called with, to show that a test reaches it."""

    def start(module, name):
        calls, function = [], getattr(module, name)
        monkeypatch.setattr(module, name, lambda *a, **k: calls.append(a) or function(*a, **k))
        return calls

    return start


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("first", [0, *map(thorough, (10, 20, 30))])
def test_each_shortcut_on_and_off(style, first):
    for seed in range(first, first + 10):
        case = random_case(seed, style)
        wanted = expected(case)
        for switches in SETTINGS[seed % 2 :: 2]:
            assert rows(case, switches=switches) == wanted, f"{case}\n{switches}"


@pytest.mark.thorough
def test_the_questions_include_every_outcome():
    outcomes = [expected(random_case(seed, most_deals=200)) for seed in range(300)]
    kinds = Counter(each if isinstance(each, str) else "rows" for each in outcomes)
    assert kinds["rows"] > 240 and kinds["impossible"] and kinds["undefined"]
    for seed, outcome in enumerate(outcomes):
        if isinstance(outcome, str):
            assert rows(random_case(seed, most_deals=200)) == outcome


def test_a_range_of_table_sizes_is_each_size_alone():
    compared = 0
    for seed in range(100, 130):
        case = random_case(seed, "seats")
        sizes = range(case.fewest, case.players + 1)
        each = [expected(case, players) for players in sizes]
        if len(sizes) > 1 and not any(isinstance(one, str) for one in each):
            together = rows(case, players=sizes, switches=FORCED)
            assert together == [row for one in each for row in one], str(case)
            compared += 1
    assert compared >= 8


def test_flush_threshold_with_and_without_unnamed_seats(watch):
    corrected = watch(threshold, "_corrections")
    parts = watch(planner, "choose")
    agree(range(200, 225), "showdown")
    assert corrected
    assert {bool(part.problem.seat_size) for part, *_ in parts if part.readers} == {False, True}


@pytest.mark.parametrize("compiled", [False, True])
def test_matchings_and_the_general_automaton(watch, monkeypatch, compiled):
    run = kernels.Kernel.run
    monkeypatch.setattr(kernels.Kernel, "run", lambda self, _, *args: run(self, compiled, *args))
    matchings, general = watch(graphs.automaton, "run"), watch(automata, "of_hands")
    agree(range(300, 325), "seats")
    assert matchings and general


@pytest.mark.parametrize("threads", [1, 3])
def test_shards_streamed_in_pieces(watch, monkeypatch, threads):
    monkeypatch.setattr(counting, "_SHARD_WORK", 2e4)
    monkeypatch.setattr(counting, "_STREAMED_BYTES", 1)
    monkeypatch.setattr(planner, "_STEP_CELLS", 40)
    monkeypatch.setattr(filling, "_SHARD_WORK", 1)
    monkeypatch.setattr(filling, "_TRIAL", 1)
    shards, runs = watch(counting, "_count_shard"), watch(planner, "choose")
    agree(range(400, 420), None, threads=threads)
    assert len(shards) > len(runs)


def test_counts_in_several_limbs(monkeypatch):
    asked = []
    monkeypatch.setattr(fillings, "limbs_for", lambda most: asked.append(most) or 3)
    agree(range(500, 515), "seats")
    assert asked


def test_the_sampler_agrees_within_its_interval():
    inside = compared = 0
    for seed in range(600, 640):
        case = random_case(seed)
        if isinstance(wanted := expected(case), str):
            continue
        truth = {(by, value): fraction for by, value, fraction in wanted}
        game = configure(**case.options)
        for row in solve(
            case.text, game, Method(players=case.players, sample=4000, seed=seed)
        ).rows:
            chance = truth[row.by, row.value]
            if not case.mean:
                deviation = sqrt(chance * (1 - chance) / row.samples)
                assert abs(row.decimal - chance) <= 5 * deviation + 2 / row.samples, str(case)
            inside += row.low - 1e-12 <= chance <= row.high + 1e-12
            compared += 1
    assert inside >= 0.9 * compared > 50


def test_the_sampler_is_unbiased_where_ranges_overlap():
    # Hero's 6 AA hands meet 1 AA and 6 KK; his 6 QQ hands meet 6 and 6. Drawing in turn gives 1/2.
    question = "hero is AA given hero is [AA, QQ] and villain is [AA, KK]"
    assert solve(question, configure()).probability == Fraction(7, 19)
    assert solve(question, configure(), Method(sample=100_000)).probability == pytest.approx(
        7 / 19, 0.02
    )


def test_one_seed_gives_one_estimate_on_any_number_of_threads():
    def estimate(**options):
        return solve("share(hero)", configure(), Method(players=4, sample=400_000, **options)).rows

    assert estimate(seed=5, threads=1) == estimate(seed=5, threads=3) != estimate(seed=6)


@pytest.mark.parametrize(
    "question", ["(share(p1), share(p3)) given hero is AA", "wins(hero) given not wins(p2)"]
)
def test_judging_each_order_of_hands_once_changes_no_estimate(question, monkeypatch):
    def estimate():
        sampling._sampler.cache_clear()
        return solve(question, configure(), Method(players=4, sample=100_000)).rows

    by_order = estimate()
    monkeypatch.setattr(orders, "_MOST_HANDS", 0)
    assert estimate() == by_order

"""Random plays give the oracle's fractions with each shortcut on and off, and samples come near."""

from math import sqrt

import pytest
from effort import thorough
from oracle import Impossible
from play_oracle import Faulty, TooLong
from random_plays import FAMILIES, random_play

from cardodds.cards.game import PlayText
from cardodds.engine.count.switches import Switches
from cardodds.errors import Error, ImpossibleError
from cardodds.solving.method import Method
from cardodds.solving.playing import prepare_play, solve_play

EAGER = Switches(even_when_small=True)
SHORTCUTS = ("first_deal", "discards", "stretch", "last_draw", "ending", "class_folding")
SWITCHES = (Switches(), EAGER, *map(EAGER.without, SHORTCUTS))
# A pattern that can never fit is refused, and so is a shuffle that would hide what is known.
REFUSALS = (" cards, but ", "appears twice", "cannot go back to the stock")
MOST_WORLDS = 2_000


def rows(case, **method):
    method = Method(threads=1, **method)
    return solve_play(str(case.asked), PlayText(case.play), case.game, method).result.rows


def is_refused(case):
    try:
        prepare_play(str(case.asked), case.play, case.game)
    except Error as error:
        return any(words in error.message for words in REFUSALS)
    return False


def answered(family, seeds):
    """The cases that have an answer, with it. Those that have none must raise the right error."""
    for seed in seeds:
        case = random_play(seed, family)
        if is_refused(case):
            continue
        try:
            yield case, case.expected(MOST_WORLDS)
        except TooLong:
            continue
        except Impossible:
            with pytest.raises(ImpossibleError):
                rows(case, exact=True)
        except Faulty as fault:
            # A loop that only poor choices would keep going is no error.
            if "never" not in str(fault) or "choose" not in case.play:
                # A condition that no deal meets is found before the play's own fault.
                with pytest.raises(Error, match=r"line \d+|no deal meets"):
                    rows(case, exact=True)


@pytest.mark.parametrize("family", FAMILIES)
@pytest.mark.parametrize("seeds", [range(6), thorough(range(6, 18))], ids=["first", "further"])
def test_every_way_to_count_gives_the_oracles_fractions(family, seeds):
    cases = list(answered(family, seeds))
    assert len(cases) >= 2
    for case, expected in cases:
        for switches in SWITCHES:
            found = rows(case, exact=True, switches=switches)
            fractions = {(row.by, row.value): row.fraction for row in found if row.fraction}
            assert fractions == expected, f"{switches}\n{case}"


@pytest.mark.parametrize("family", ["general", "returning", "dealer"])
def test_a_sample_is_near_the_oracle_and_repeats_by_seed(family):
    seeds = [seed for seed in range(100, 112) if "choose" not in random_play(seed, family).play]
    cases = list(answered(family, seeds))
    assert cases
    for case, expected in cases:
        found = rows(case, sample=2_000, seed=3)
        assert found == rows(case, sample=2_000, seed=3)
        for row in found:
            figure = expected.get((row.by, row.value), 0)
            if case.asked.mean:
                error = (row.high - row.low) / 4
            else:
                error = sqrt(figure * (1 - figure) / row.samples)
            assert row.fraction is None
            assert abs(row.decimal - figure) <= 5 * error + 1e-9, str(case)

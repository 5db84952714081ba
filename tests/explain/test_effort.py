"""A search that gives up says why, and the engine's own exception never gets out."""

import pytest

import cardodds
from cardodds.explain import explain as explaining
from cardodds.explain.effort import Effort, NoDerivation


def test_a_spent_allowance_is_the_reason_for_giving_up():
    effort = Effort(10, None)
    effort.spend(10)
    with pytest.raises(NoDerivation) as caught:
        effort.spend(1)
    assert "allowance" in caught.value.reason


@pytest.mark.parametrize(
    ("question", "options"),
    [
        ("top_pair(hero, flop)", {}),
        ("any(p is AA for p in opponents)", {"players": 6}),
        ("mean(distinct(flop))", {}),
    ],
)
def test_with_no_allowance_the_working_is_still_exact(monkeypatch, question, options):
    monkeypatch.setattr(explaining, "_WORK", 1)
    monkeypatch.setattr("cardodds.explain.effort._FREE_BLOCKS", -1e9)
    answer = cardodds.ask(question, explain=True, **options)
    assert answer.working.method == "breakdown"
    assert answer.working.before[0].startswith("No derivation")
    assert answer.working.value == answer.rows[0].fraction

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
def test_the_count_stands_alone_when_every_recount_runs_over(monkeypatch, question, options):
    monkeypatch.setattr(explaining, "_WORK", 1)
    monkeypatch.setattr("cardodds.explain.effort._FREE_BLOCKS", -1e9)
    answer = cardodds.ask(question, explain=True, **options)
    assert answer.working.method == "breakdown"
    assert "would take too long to split up" in answer.working.before[0]
    assert answer.working.value == answer.rows[0].fraction

"""The working of a random question adds up, by a reading of its formulas that shares no code."""

import oracle
import pytest
from effort import thorough
from formula_text import worked_out
from questions import random_case

import cardodds


def check(seed):
    case = random_case(seed)
    try:
        expected = case.expected()
    except (oracle.Impossible, oracle.Undefined):
        return None
    answer = cardodds.ask(case.text, players=case.players, explain=True, **case.options)
    working = answer.to_dict()["working"]
    top = sum(worked_out(each["formula"]) for each in working["cases"])
    figure = 1 if working["row"] is None else expected[working["row"]][-1]
    assert top / worked_out(working["total"]["formula"]) == figure, case
    assert 1 <= len(working["cases"]) <= 18, case
    assert all(factor["words"] for each in working["cases"] for factor in each["factors"]), case
    assert all("Working" in text for text in (answer.to_text(), answer.to_markdown())), case
    assert "Working" in answer.to_html(), case
    return working["method"]


@pytest.mark.parametrize("first", [0, thorough(25), thorough(50)])
def test_every_working_adds_up_to_the_answer_by_brute_force(first):
    methods = [check(seed) for seed in range(first, first + 25)]
    assert methods.count("derivation") > methods.count("breakdown")

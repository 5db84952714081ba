"""The gallery, the phrases and the suspicions are data, and all of it must work."""

import json

import pytest

import cardodds
from cardodds.games import game_names, load_game
from cardodds.language.question import read_question
from cardodds.web import bodies, reference, tasks

KNOWN = reference.games()


@pytest.mark.parametrize("game", [*game_names(), "custom"])
def test_every_example_is_answered_exactly(game):
    assert len(KNOWN["examples"][game]) >= 3
    for example in KNOWN["examples"][game]:
        fields = {key: value for key, value in example.items() if key != "says"}
        fields |= {} if game in ("custom", "holdem") else {"game": game}
        bodies.Ask(**fields).options()
        if "play" in fields:  # Some take seconds, and the plays have tests of their own.
            checked = tasks.check(bodies.Draft(**fields), tasks.Form(), None)
            assert json.loads(checked.body) == {"notes": []}
            continue
        answer = cardodds.ask(**fields, exact=True)
        assert any(0 < row.fraction < 1 for row in answer.rows), example
        assert bool(answer.english) == (example["says"] == example["question"])
        assert answer.english or not answer.notes, example


def test_every_phrase_is_a_question_that_is_yes_or_no():
    who = KNOWN["phrases"]["who"][-1]
    for group in KNOWN["phrases"]["what"]:
        game = load_game(*group["games"])
        for phrase in group["phrases"].values():
            text = who["asks"].format(what=phrase.format(h=who["seat"]))
            assert str(read_question(text, game).value.type) == "yes or no"


def test_every_suspicion_says_its_question_and_can_happen():
    for suspicion in KNOWN["suspicions"]:
        chance = cardodds.ask(suspicion["question"]).probability
        assert 0 < cardodds.ask(suspicion["says"]).probability == chance < 1


def test_every_question_behind_a_chart_is_a_request_that_the_api_takes():
    for chart in reference.catalogue()["rows"]:
        for query in chart["questions"]:
            assert bodies.Ask(question=query["question"], **query["options"]).options()

"""The gallery, the builder's phrases and the suspicions are data, and all of it must work."""

import pytest

import cardodds
from cardodds.games import game_names, load_game
from cardodds.language.question import read_question
from cardodds.web import bodies, reference

KNOWN = reference.games()


@pytest.mark.parametrize("game", [*game_names(), "custom"])
def test_every_example_is_answered_exactly(game):
    assert len(KNOWN["examples"][game]) >= 3
    for example in KNOWN["examples"][game]:
        fields = {key: value for key, value in example.items() if key != "says"}
        fields |= {} if game == "custom" else {"game": game}
        bodies.Ask(**fields)
        answer = cardodds.ask(**fields, exact=True)
        assert any(0 < row.fraction < 1 for row in answer.rows), example
        assert not answer.notes, example


@pytest.mark.parametrize("name", game_names())
def test_every_sentence_of_the_builder_is_a_question(name):
    game, phrases = load_game(name), KNOWN["phrases"]
    groups = [group for group in phrases["what"] if name in group.get("games", [name])]
    assert len(groups) > 1
    for group in groups:
        is_alone = "of" in group or game.seats.most == 1
        for who in phrases["who"][: 1 if is_alone else None]:
            for phrase in group["phrases"].values():
                what = phrase.format(h=who["seat"], cards="Ah", range="QQ+, AKs")
                question = read_question(who["asks"].format(what=what), game)
                assert (str(question.value.type), list(question.warnings)) == ("yes or no", [])


def test_every_suspicion_can_happen():
    for suspicion in KNOWN["suspicions"]:
        assert 0 < cardodds.ask(suspicion["question"]).probability < 1


def test_every_question_behind_a_chart_is_a_request_that_the_api_takes():
    for chart in reference.catalogue()["rows"]:
        for query in chart["questions"]:
            assert bodies.Ask(question=query["question"], **query["options"]).options()

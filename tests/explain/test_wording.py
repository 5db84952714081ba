"""The working says what it means, and declines what it cannot derive."""

import pytest

import cardodds


def words(question, **options):
    answer = cardodds.ask(question, explain=True, **options)
    working = answer.to_dict()["working"]
    return " ".join([*working["notes"], *(case["words"] for case in working["cases"])])


@pytest.mark.parametrize(
    ("question", "options", "said", "unsaid"),
    [
        ("not paired(flop) and high(flop) <= 9 and flop is not 743", {}, "7, 4 and 3", "less 743"),
        ("hero has A given hero is [AA, KQs:0.25]", {}, "has no derivation", "ways"),
        ("mean(count(hero, A)) given hero is [AA, KQs:0.25]", {}, "has no derivation", "ways"),
        ("hero is AK and count(hero, hearts) == 1", {}, "heart", "one hearts"),
        ("hero has Qs or hero has A", {}, "an ace or the Qs", "from Qs"),
        (
            "mean(share(hero)) given hero is AhKh and villain is QsQd and flop is 2h7h9c",
            {},
            "the value is 1",
            "the value is 0",
        ),
        (
            "category(hero) is five_of_a_kind",
            {"game": "draw", "wild": "2"},
            "two wild cards and three of a kind",
            "three of a kind and a pair",
        ),
        ("flop has A given hero is AA by hero", {}, "hero has As Ah", "No derivation"),
        ("category(hero) is badugi", {"game": "badugi"}, "no two cards of one suit", "one by one"),
        ("pat(hero)", {"game": "deuce7"}, "23456 up to 56789", "A2345"),
        ("category(hero) is straight", {"game": "threecard"}, "A23 up to QKA", "five"),
    ],
)
def test_wording(question, options, said, unsaid):
    text = words(question, **options)
    assert said in text
    assert unsaid not in text


def test_a_long_sum_has_one_line_for_each_number_of_players():
    question = "any(p is 99+ for p in opponents) given hero is 88"
    answer = cardodds.ask(question, players=9, explain=True)
    assert len(answer.working.cases) == 8
    assert answer.working.value == answer.probability

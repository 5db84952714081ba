"""Questions in English. All the files of questions are model-written and model-labelled.

`known.jsonl` has the value of each fair reading. `questions*.txt` have a question on each line,
then `=>` and the arguments that it means, or `refused`.
"""

import json
import random
import re
import shlex
import subprocess
import sys
from fractions import Fraction
from functools import cache
from pathlib import Path

import pytest
from effort import seeds

from cardodds import Error, ask, audit
from cardodds.cli import main
from cardodds.english import EnglishError, complete, lexicon, translate
from cardodds.errors import GameError, LimitError, OptionError
from cardodds.games import GameText, load_game

HERE = Path(__file__).parent
KNOWN = [json.loads(line) for line in (HERE / "known.jsonl").read_text("utf-8").splitlines()]
MEANT = dict(
    line.split(" => ")
    for path in sorted(HERE.glob("questions*.txt"))
    for line in path.read_text("utf-8").splitlines()
)
ANSWERABLE = [case["english"] for case in KNOWN if "expect" in case] + [
    text for text, meant in MEANT.items() if meant != "refused"
]
MEANINGFUL = re.compile(r"\b(at least|exactly|not|suited|or|by|on|another)\b(?! average)", re.I)
# The gap is where a word was dropped with no change of meaning, as in "hitting [on] the river".
MEANS_THE_SAME = re.compile(
    r"  (one of|one is|once in|the first two)|catching  |(hitting|it in)  the"
    r"|suit of  five|  the third"
)
OPPOSITES = {"at least": "at most", "exactly": "at least", "or": "and", "suited": "offsuit"}


@cache
def reading(text):
    try:
        english = translate(text)
    except EnglishError:
        return None
    return english.command, english.read_as, english.notes, english.other_way


@pytest.mark.parametrize("case", KNOWN, ids=lambda case: case["id"])
def test_known_answers(case):
    if "refuse" in case:
        with pytest.raises(Error):
            ask(case["english"])
        return
    english = translate(case["english"])
    if english.question == case["formal"] and "formal_options" not in case and not english.options:
        return  # The engine's own tests answer formal questions.
    answer = ask(english.question, exact=True, **english.options)
    assert answer.rows[0].fraction in map(Fraction, case["expect"])


@pytest.mark.parametrize("text", MEANT)
def test_questions_mean_what_they_should(text):
    read = reading(text)
    assert (read[0].removeprefix("cardodds ask ") if read else "refused") == MEANT[text]


@pytest.mark.parametrize("third", seeds(1, 3))
def test_each_reading_reads_back_as_the_same_question(third):
    for text in ANSWERABLE[third::3]:
        english = translate(text)
        assert translate(english.read_as).command == english.command, text


def test_no_meaningful_word_is_passed_over():
    unnoticed = []
    for text in ANSWERABLE:
        for word in MEANINGFUL.finditer(text):
            for other in {"", OPPOSITES.get(word[0].lower(), "")}:
                changed = text[: word.start()] + other + text[word.end() :]
                if reading(changed) == reading(text) and not MEANS_THE_SAME.search(changed):
                    unnoticed.append(changed)
    assert not unnoticed


def test_a_jumble_of_known_phrases_is_read_or_refused():
    chance = random.Random(0)
    phrases = [" ".join(phrase) for phrase in lexicon.general()]
    for _ in range(400):
        words = chance.choice(ANSWERABLE).split()
        for _ in range(chance.randint(1, 3)):
            words[chance.randrange(len(words))] = chance.choice(chance.choice([phrases, words]))
        read = reading(" ".join(words))
        assert read is None or read[1].endswith(".")


def test_long_text_is_refused():
    with pytest.raises(LimitError, match="600 characters"):
        ask("what are the odds " * 1000)


def test_an_answer_has_its_reading_and_the_other_figure():
    answer = ask("odds of a flush in five card draw")
    fields = answer.to_dict()
    assert fields["asked"] == "odds of a flush in five card draw"
    assert fields["question"] == "category(hero) is flush"
    assert fields["read_as"] == "in five-card draw. The chance that you have a flush."
    assert "0.1981%" in answer.notes[0]


def test_a_set_or_better_notes_the_flops_that_fill_it_alone():
    answer = ask("odds of flopping a set or better with pocket fives")
    assert answer.probability == 1 - Fraction(48 * 47 * 46, 50 * 49 * 48)
    assert "it is 12%" in answer.notes[0]


@pytest.mark.parametrize(
    ("text", "chance"),
    [
        ("the same pair three hands in a row", Fraction(13, 221**3)),
        ("draw 3 cards with replacement, odds of exactly one heart", Fraction(3 * 3**2, 4**3)),
        ("draw a heart and then a face card, with replacement", Fraction(1, 4) * Fraction(3, 13)),
        ("odds of an ace with a ten or better", Fraction(6 + 4 * 16, 1326)),
        ("I drew a king. Odds of drawing another king?", Fraction(3, 51)),
    ],
)
def test_figures_from_first_principles(text, chance):
    assert ask(text).probability == chance


def test_small_talk_is_noted_and_never_hides_cards():
    assert "small talk" in translate("I'm new to this. Odds of aces?").notes[0]
    assert reading("I'm new to this game with 5 players. Odds of aces?") is None
    assert translate("I have AsKs, odds of flopping a flush").question.endswith("hero is AsKs")


def test_how_many_lands():
    answer = ask("how many lands do I need in 40 cards for a 90% chance of 2 lands in 7 cards")
    assert answer.reading[0].startswith("You need 18,")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("odds of kings on a Tuesday", "“Tuesday”"),
        ("odds of drawing a land", "How many lands, in a deck of what size?"),
        ("should I fold?", "cannot say what to do"),
        ("how often does the dealer bust", "--play dealer"),
        ("how often do I mulligan with 24 lands", "--play london"),
    ],
)
def test_a_refusal_says_why_and_offers_questions(text, said):
    with pytest.raises(EnglishError) as refusal:
        ask(text)
    assert said in refusal.value.message
    assert all(reading(question) for question in refusal.value.nearest)


def test_a_question_is_offered_without_its_story_but_not_answered():
    with pytest.raises(EnglishError) as refusal:
        ask("Busted the Sunday major again. How often is the flop paired?")
    assert refusal.value.nearest[0] == "How often is the flop paired?"


def test_a_match_up_is_headed_by_its_equity_in_percent():
    answer = ask("AhAs vs KdKc on 2c 7d 9h")
    assert answer.mean == Fraction(907, 990)
    assert str(answer).startswith("91.62%   equity   exact")


@pytest.mark.parametrize("name", ["dealer", "london"])
def test_the_play_that_a_refusal_points_to_runs(name):
    _, *arguments = shlex.split(lexicon.DATA["plays"][name]["command"])
    assert main(arguments) == 0


def test_every_example_can_be_read():
    assert all(reading(text) for text in lexicon.DATA["examples"]["questions"])


def test_options_may_add_to_the_text_but_not_contradict_it():
    assert len(ask("how often does someone have aces", players="2..3").rows) == 2
    with pytest.raises(OptionError, match="--players 9"):
        ask("9 players, how often does someone have aces", players=6)
    with pytest.raises(EnglishError, match="The options say"):
        ask("odds of a void in bridge", game="skat")


def test_a_deck_list_can_be_asked_how_many_lands_it_needs():
    deck = GameText("4 Lightning Bolt\n12 Mountain\n8 Forest\n36 Goblin Guide")
    text = "How many lands do I need for a 30% chance of 3 lands and a Lightning Bolt in 10 cards?"
    listed = ask(text, deck=deck, sets=["land = mountain forest"])
    described = ask(f"60 cards, 4 Lightning Bolts. {text}")
    assert listed.english.command == described.english.command
    assert [row.fraction for row in listed.rows] == [row.fraction for row in described.rows]


def test_a_deck_list_gives_its_cards_names():
    deck = GameText("4 Lightning Bolt\n20 Mountain\n36 Goblin Guide")
    answer = ask("chance of a Lightning Bolt by turn 2 on the draw", deck=deck)
    formal = ask("hand has lightning_bolt", deck=deck, deal="hand=9")
    assert answer.probability == formal.probability


def test_a_game_file_says_what_people_call_things():
    game = GameText("""
        extends = "draw"
        sets.tiny = { cards = "2 3", say = ["baby"] }
        zones.widow = { cards = 2, say = ["pile"] }
        words."big(h)" = { means = "low(h) >= T", say = ["a monster", "whopper"] }
    """)
    assert translate("odds of a whopper", game=game).question == "big(hero)"
    assert translate("odds of a baby in the pile", game=game).question == "widow has tiny"
    with pytest.raises(GameError, match="list of phrases"):
        load_game(GameText('extends = "draw"\nsets.tiny = { cards = "2", say = "baby" }'))


def test_an_audit_takes_a_suspicion_in_english(tmp_path):
    log = tmp_path / "deals.csv"
    log.write_text(
        subprocess.check_output([sys.executable, "-m", "cardodds", "deal", "-n", "300"], text=True)
    )
    report = audit(log, check="the flop is paired too often")
    assert [check.name for check in report.checks if check.kind == "asked"] == ["paired(flop)"]
    with pytest.raises(Error, match="as they were logged"):
        audit(log, check="someone has aces with 9 players")


def test_completions_use_the_games_words():
    assert "odds of a yarborough" in complete("odds of a yar", game="bridge")


def test_a_formal_question_does_not_load_english():
    code = (
        "import sys, cardodds as c; c.ask('hero is AA'); print('cardodds.english' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"


def test_the_answer_about_many_deals_is_the_figure_for_all_of_them():
    assert ask("odds of aces twice in a row").probability == Fraction(1, 221) ** 2
    assert ask("two cards with replacement, odds both are red").probability == Fraction(1, 4)
    assert str(ask("odds of aces at least once in 10000 hands")).startswith("In 10,000 such deals")


def test_what_can_never_happen_is_taken_for_a_misreading():
    with pytest.raises(Error, match="as it was read, this can never happen"):
        ask("I have AhKd in holdem and the flop is 2c 3c 4s, odds of a flush by the river")

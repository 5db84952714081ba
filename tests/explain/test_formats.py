"""The working in each format."""

import cardodds

ACES = "any(p is AA for p in opponents) given hero is KK"


def test_text_has_a_phrase_for_every_factor_and_fits_the_width():
    answer = cardodds.ask("category(hero) is two_pair", game="draw", explain=True)
    assert "C(13,2) ways to pick 2 ranks for the pairs × C(4,2)^2" in answer.to_text(200)
    assert "44 cards of another rank = 123,552" in answer.to_text()
    assert max(map(len, answer.to_text(40).splitlines())) <= 40


def test_markdown_uses_latex():
    text = cardodds.ask("category(hero) is straight", game="draw", explain=True).to_markdown()
    assert r"$\left(4^{5} - 4\right)$ choices of suits" in text
    assert r"$\binom{52}{5}$" in text


def test_html_sets_powers_and_signs():
    assert "4<sup>3</sup>" in cardodds.ask("pattern(flop)", explain=True).to_html()
    assert "&minus;" in cardodds.ask(ACES, players=9, explain=True).to_html()


def test_the_shortcut_is_called_wrong_only_where_it_is():
    wrong = cardodds.ask(ACES, players=10, explain=True).to_dict()["working"]["shortcut"]
    assert "0.4898% × 9 = 4.408%. That common shortcut is wrong" in wrong["words"]
    blitz = cardodds.ask("any(p has Qc Qs for p in players)", game="sheepshead", explain=True)
    assert "is right here" in blitz.to_dict()["working"]["shortcut"]["words"]


def test_there_is_no_working_unless_asked():
    answer = cardodds.ask("hero is AA")
    assert answer.working is None
    assert "working" not in answer.to_dict()

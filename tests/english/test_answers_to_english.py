"""The working, a claim and an audit's report follow what the English asked."""

from fractions import Fraction
from math import comb

from cardodds import ask, audit, deal


def test_the_working_is_for_the_size_that_reaches_the_chance():
    asked = "how many lands do I need in 40 cards for a 90% chance of 2 lands in 7 cards"
    answer = ask(asked, explain=True)
    assert answer.rows[answer.working.row].sizes == {"land": 18}
    assert answer.working.value == 1 - Fraction(comb(22, 7) + 18 * comb(22, 6), comb(40, 7))


def test_a_claim_is_about_all_the_deals_even_with_the_working():
    answer = ask("odds of aces twice in a row", claim="1 in 48841", explain=True)
    assert answer.claim.right
    assert answer.working.value == Fraction(1, 221)


def test_an_audit_says_how_english_was_read(tmp_path):
    log = tmp_path / "deals.csv"
    deal(10, log)
    report = audit(log, check=["two aces on the flop", "paired(hero)"])
    (reading,) = report.to_dict()["readings"]
    assert (reading["asked"], reading["name"]) == ("two aces on the flop", "count(flop, A) == 2")
    assert "the flop has exactly 2 aces" in report.to_text(200)
    assert "the flop has exactly 2 aces" in report.to_html()

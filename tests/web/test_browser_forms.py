"""What every form shares: results that go out of date, numbers, Enter, and its own terms."""

import os
import re
import shutil

import pytest

from web.browsing import figure, only_in_chromium, press, question, visit


def warning(page):
    return page.locator(".out-of-date:visible")


def test_an_answer_is_out_of_date_only_while_the_form_differs(page, expect):
    visit(page, "ask", question="hero has A")
    expect(figure(page)).to_have_text("14.93%")
    expect(warning(page)).to_have_count(0)
    question(page).fill("hero has AA")
    expect(warning(page)).to_contain_text("Out of date")
    question(page).fill("hero has A")
    expect(warning(page)).to_have_count(0)
    page.get_by_text("More options").first.click()
    page.get_by_label("Dead cards").fill("Ah As Ad")
    press(page, "Update")
    expect(figure(page)).to_have_text("4.082%")
    expect(warning(page)).to_have_count(0)
    page.get_by_label("Players").first.select_option("3")
    expect(warning(page)).to_be_visible()


def test_a_result_that_arrives_after_an_edit_is_out_of_date(page, expect):
    page.goto("/")
    question(page).fill("hero has A")
    question(page).evaluate("""box => {
        box.form.requestSubmit();
        box.value = "hero has K";
        box.dispatchEvent(new Event("input", { bubbles: true }));
    }""")
    expect(figure(page)).to_have_text("14.93%")
    expect(warning(page)).to_be_visible()


def test_equity_is_outdated_by_a_picked_card_a_seat_or_a_tick(page, expect):
    visit(page, "equity", hand=["AhKh", "9s9d"], board="9h5h2c")
    expect(page.locator(".share")).to_have_count(2)
    page.get_by_label("Quick estimate").check()
    expect(warning(page)).to_be_visible()
    page.get_by_label("Quick estimate").uncheck()
    expect(warning(page)).to_have_count(0)
    press(page, "Add a seat")
    expect(warning(page)).to_be_visible()
    press(page, "Remove seat 3")
    expect(warning(page)).to_have_count(0)
    press(page, "Board: pick cards")
    press(page, "3 of clubs")
    expect(warning(page)).to_be_visible()


def test_an_audit_is_outdated_by_its_files_or_a_suspicion(page, expect, log):
    visit(page, "audit")
    page.get_by_label("Hand histories or deal logs").set_input_files(log)
    press(page, "Audit")
    report = page.get_by_label("Report", exact=True)
    expect(report).to_contain_text("fair shuffle")
    assert not re.search(r"(?<!command’s )--[a-z]", report.inner_text())
    press(page, "I flop a set with a pocket pair")
    expect(warning(page)).to_be_visible()
    page.get_by_label("Your suspicions").fill("")
    expect(warning(page)).to_have_count(0)
    press(page, "Remove")
    expect(warning(page)).to_be_visible()


@only_in_chromium
def test_a_file_that_changed_is_named_and_can_be_chosen_again(page, expect, log, tmp_path):
    copy = shutil.copy(log, tmp_path / "today.csv")
    visit(page, "audit")
    chooser = page.get_by_label("Hand histories or deal logs")
    chooser.set_input_files(copy)
    press(page, "Audit")
    expect(page.get_by_label("Report", exact=True)).to_be_visible()
    os.utime(copy, (0, copy.stat().st_mtime + 60))
    press(page, "Audit")
    expect(page.get_by_role("alert")).to_contain_text("today.csv changed or moved")
    chooser.set_input_files(copy)
    expect(page.locator(".names")).to_have_text("today.csv")
    press(page, "Audit")
    expect(page.get_by_label("Report", exact=True)).to_contain_text("fair shuffle")


def test_enter_answers_what_was_typed(page, expect):
    page.goto("/")
    question(page).press_sequentially("hero has a")
    expect(page.get_by_role("listbox")).to_contain_text("abs(")
    page.keyboard.press("Enter")
    expect(question(page)).to_have_value("hero has a")
    expect(figure(page)).to_have_text("14.93%")


def test_enter_repeats_the_last_task(page, expect):
    visit(page, "equity", hand="AhKh", board="9h5h2c", do="outs")
    expect(page.get_by_label("Result")).to_contain_text("34.97%")
    board = page.get_by_role("textbox", name="Board")
    board.fill("9h5h2c3d")
    board.press("Enter")
    expect(page.get_by_label("Result")).to_contain_text("19.57%")
    assert "do=outs" in page.url


@pytest.mark.thorough
def test_a_discard_for_a_target_or_a_pay_table(page, expect):
    page.goto("/#equity")
    page.get_by_label("Game").locator("visible=true").select_option("draw")
    page.get_by_role("textbox", name="Seat 1").fill("9h 9d Kc 5s 2h")
    page.get_by_label("Target, to").fill("trips")
    page.get_by_role("textbox", name="Seat 1").press("Enter")
    expect(page.get_by_label("Result")).to_contain_text("12.73%")
    page.get_by_label("Pay table").fill("quads=1081")
    press(page, "Best discard")
    expect(page.get_by_role("alert")).to_contain_text("“Target” and “Pay table” each rank")
    page.get_by_label("Target, to").fill("")
    press(page, "Best discard")
    page.reload()
    expect(page.get_by_label("Pay table")).to_have_value("quads=1081")
    # Of 16,215 draws to the nines, 45 make four of a kind.
    expect(page.locator(".headline")).to_contain_text(re.compile(r"mean pay 3(?![\d.])"))


@pytest.mark.thorough
def test_numbers_as_people_write_them(page, expect):
    for written in ("1e4", "10,000", "1.0E+4", "10 000"):
        visit(page, "ask", question="hero has A", sample=written)
        expect(page.get_by_label("Answer")).to_contain_text("10,000")
        visit(page, "ask")
        expect(page.get_by_label("Answer")).to_have_count(0)


MISTAKES = [
    ("ask", {"question": "true", "sample": "lots"}, "sample", "“Sample”: input should be"),
    ("ask", {"question": "true", "max_seconds": "-1"}, "max_seconds", "“Max seconds” takes"),
    ("ask", {"question": "true", "deals": "0"}, "deals", "“Over this many deals”"),
    ("ask", {"question": "true", "define": "big"}, "define", "Set “Your own words” to"),
    ("ask", {"question": "true", "deck": "a=9", "sets": "b=c"}, "sets", "“Sets”: c is not"),
    ("ask", {"question": "true", "game": "zzz"}, None, "no built-in game"),
    ("ask", {"question": "true", "claim": "x"}, None, "this is not a figure"),
    ("equity", {"hand": ["AhAs", "AhKd"]}, None, "“Seat 2”: Ah is also in “Seat 1”"),
    ("equity", {"hand": "AhAs", "board": "Zz"}, None, "“Board”"),
    ("equity", {"hand": "AhAsKd", "board": "2c3c4c", "do": "outs"}, None, "“Seat 1”"),
]


@pytest.mark.parametrize(("name", "fields", "wrong", "words"), MISTAKES)
def test_a_mistake_speaks_of_the_pages_own_fields(page, expect, name, fields, wrong, words):
    visit(page, name, **fields)
    alert = page.locator(".outcome [role=alert]")
    expect(alert).to_contain_text(words)
    assert not re.search(r"--[a-z]|openapi|game_text|max_seconds|quotes", alert.inner_text())
    if wrong:
        expect(page.locator("[aria-invalid=true]")).to_have_attribute("name", wrong)


def test_a_new_field_is_named_by_its_label_and_a_missing_one_is_not_advised(page):
    page.goto("/")
    hint = page.evaluate("""async () => {
        const { hintInPageTerms } = await import("/static/js/terms.js");
        const form = document.createElement("form");
        form.innerHTML = '<label>Cards in the deck, or a range <input name="deck_size"></label>';
        return hintInPageTerms("Use --deck-size 40. Raise --threads. Or empty deck_size.", form);
    }""")
    assert hint == "Set “Cards in the deck” to 40. Or empty “Cards in the deck”."

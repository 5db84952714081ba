"""The four pages, used as a player would use them."""

import re
from pathlib import Path
from urllib.parse import urlencode

import pytest

from web.browsing import (
    FIREFOX,
    downloaded,
    figure,
    fits_the_screen,
    only_in_chromium,
    press,
    question,
    visit,
)
from web.harness import ENDLESS, eventually, jobs

MARKUP = "<img src=x onerror=alert(1)>"


def test_an_example_with_its_plot_working_claim_csv_and_address(page, expect):
    page.goto("/")
    page.get_by_role("link", name="How often does jack-ten flop top pair?").click()
    answer = page.get_by_label("Answer")
    expect(figure(page)).to_have_text("13.71%")
    expect(answer).to_contain_text("hero is JT: 16 hands")
    expect(answer).to_contain_text("C(50,3)")
    expect(answer.get_by_role("img")).to_have_js_property("complete", True)
    assert answer.get_by_role("img").evaluate("image => image.naturalWidth") > 300
    assert "24/175" in downloaded(page, "Download CSV")
    page.get_by_label("Read a different figure").fill("16%")
    press(page, "Check it")
    expect(answer).to_contain_text("The claim 16% is wrong")
    page.reload()
    expect(answer).to_contain_text("The claim 16% is wrong")


def test_typing_with_completion_and_going_back(page, expect):
    page.goto("/")
    page.get_by_label("Game").first.select_option("sheepshead")
    question(page).press_sequentially("black_b")
    expect(page.get_by_role("listbox")).to_contain_text("holds both black queens")
    page.keyboard.press("Tab")
    page.keyboard.type("he")
    page.keyboard.press("ArrowDown")
    page.keyboard.type("\n)\n")
    expect(question(page)).to_have_value("black_blitz(hero)")
    expect(figure(page)).to_have_text("3.024%")
    question(page).fill("hero has Jd")
    question(page).press("Enter")
    expect(figure(page)).to_have_text("18.75%")
    page.go_back()
    expect(figure(page)).to_have_text("3.024%")


def test_a_mistake_is_marked_in_place(page, expect):
    page.goto("/")
    question(page).fill("not top_piar(hero, flop)")
    expect(page.locator(".mirror mark")).to_have_text("top_piar")
    expect(page.locator("#question-note")).to_contain_text("Did you mean top_pair?")
    question(page).fill("paired(flop) given hero is AA and flop is AAA")
    press(page, "Answer")
    expect(page.locator(".mirror mark")).to_have_text("hero is AA and flop is AAA")
    visit(page, "ask", question="true", dead="AhAh")
    expect(page.get_by_role("alert")).to_contain_text("Dead cards")


def test_cancel_stops_the_work(page, expect, client):
    page.goto(f"/#ask?{urlencode(ENDLESS)}")
    expect(page.get_by_role("progressbar")).to_be_visible()
    eventually(lambda: jobs(client) == 1)
    press(page, "Cancel")
    expect(page.get_by_text("Cancelled.")).to_be_visible()
    eventually(lambda: jobs(client) == 0)


def test_the_pickers_on_a_phone_and_from_the_keyboard(page, expect):
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto("/#equity")
    press(page, "Seat 2: pick a range")
    page.keyboard.press("Space")
    page.keyboard.press("Escape")
    press(page, "Seat 1: pick cards")
    for key in ("ArrowDown", "Enter", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_role("textbox", name="Seat 1")).to_have_value("Ks Kh")
    expect(page.get_by_role("textbox", name="Seat 2")).to_have_value("AA")
    assert fits_the_screen(page)


def test_a_deck_of_ones_own_has_its_own_words(page, expect):
    page.goto("/")
    page.get_by_label("Game").first.select_option("custom")
    page.get_by_label("Deck, or a pasted").fill("4 Lightning Bolt\n56 Mountain")
    question(page).focus()
    expect(page.locator(".glossary")).to_contain_text("lightning_bolt")
    page.keyboard.type("hand has light")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(figure(page)).to_have_text("39.95%")


def test_equity_and_outs(page, expect):
    page.goto("/#equity")
    press(page, "Seat 1: pick cards")
    press(page, "ace of hearts")
    press(page, "king of hearts")
    press(page, "Board: pick cards")
    expect(page.get_by_role("button", name="ace of hearts")).to_be_disabled()
    for card in ("9 of hearts", "5 of hearts", "2 of clubs", "Done"):
        press(page, card)
    press(page, "Outs")
    expect(page.get_by_label("Result")).to_contain_text("34.97%")
    press(page, "Seat 2: pick a range")
    page.get_by_role("button", name="KK").hover()
    page.mouse.down()
    page.get_by_role("button", name="QQ").hover()
    page.mouse.up()
    press(page, "Done")
    expect(page.get_by_role("textbox", name="Seat 2")).to_have_value(re.compile("^KK-QQ"))
    page.get_by_label("Random opponents").select_option("1")
    press(page, "Equity")
    expect(page.locator(".share")).to_have_count(3)
    expect(page.get_by_role("button", name="Best discard")).to_be_hidden()
    page.get_by_role("textbox", name="Seat 2").fill("AhAs")
    press(page, "Equity")
    expect(page.get_by_role("alert")).to_contain_text("Ah is also in “Seat 1”")


def test_the_grid_shows_typed_text_or_says_why_not(page, expect):
    page.goto("/#equity")
    seat = page.get_by_role("textbox", name="Seat 1")
    seat.fill("T9s-54s, AhKh")
    press(page, "Seat 1: pick a range")
    expect(page.get_by_role("button", name="76s")).to_have_attribute("aria-pressed", "true")
    press(page, "Done")
    seat.fill("QQ+, ZZ")
    press(page, "Seat 1: pick a range")
    expect(page.get_by_role("dialog")).to_contain_text("ZZ is not a hand")
    press(page, "Done")
    expect(seat).to_have_value("QQ+, ZZ")


def test_the_grid_reads_and_writes_ranges_as_the_language_does(page):
    import cardodds

    def hands(text):
        answer = cardodds.ask(f"starting_hand(hero) given hero is [{text}]")
        return sorted(row.value for row in answer.rows)

    page.goto("/")
    for text in ("TT+, ATs+, K9o+", "22-55, A2s-A5s, AQ", "aj+, 32o, Q9s-Q7s", "AA, AKs, T9s-54s"):
        read, written = page.evaluate(
            """async (text) => {
                const { fetchSquares, writeRange } = await import("/static/js/ranges.js");
                const ranks = [..."AKQJT98765432"];
                const { hands } = await fetchSquares(text, { ranks: ranks.toReversed() });
                return [[...hands], writeRange(hands, ranks)];
            }""",
            text,
        )
        assert sorted(read) == hands(text) == hands(written)


def test_a_chart_leads_to_its_question(page, expect):
    page.goto("/#charts")
    page.get_by_role("link", name="Flopping top pair").click()
    expect(page.get_by_role("cell", name="18.61")).to_be_visible()
    page.get_by_role("link", name="top_pair(hero, flop)").click()
    expect(question(page)).to_have_value(re.compile(r"^top_pair\(hero, flop\)"))
    expect(page.get_by_label("Answer")).to_contain_text("18.61")


def test_an_audit_with_a_suspicion_and_markup_in_a_log(page, expect, log):
    visit(page, "audit")
    press(page, "Audit")
    expect(page.get_by_role("alert")).to_contain_text("nothing to audit")
    heading, first, *rest = log.read_text().splitlines()
    damaged = "\n".join([heading, re.sub(r"[2-9TJQKA][cdhs]", MARKUP, first, count=1), *rest])
    file = {"name": "deals.csv", "mimeType": "text/csv", "buffer": damaged.encode()}
    page.get_by_label("Hand histories or deal logs").set_input_files(file)
    press(page, "I flop a set with a pocket pair")
    press(page, "Audit")
    report = page.get_by_label("Report", exact=True)
    expect(report).to_contain_text("Consistent with a fair shuffle")
    expect(report).to_contain_text("set(hero, flop) given paired(hero)")
    expect(report).to_contain_text("<img")
    assert report.locator("img").count() == 0
    assert downloaded(page, "Download the report").startswith("<!doctype html>")
    page.set_viewport_size({"width": 360, "height": 740})
    assert fits_the_screen(page)


def test_markup_in_a_question_or_a_game_stays_text(page, expect):
    game = f'extends = "draw"\ntitle = "{MARKUP}"\n[words."big(h)"]\n'
    game += f'means = "high(h) == A"\nabout = "{MARKUP}"'
    page.goto(f"/#ask?{urlencode({'question': 'big(hero)', 'game_text': game})}")
    expect(page.get_by_label("Answer")).to_contain_text(f"big(h): {MARKUP}")
    question(page).fill(MARKUP)
    press(page, "Answer")
    expect(page.locator(".mirror mark")).to_have_text("<")
    assert page.locator("main img[src=x]").count() == 0


@only_in_chromium
def test_dropping_a_folder(page, expect, log):
    visit(page, "audit")
    box = page.locator(".drop").bounding_box()
    data = {"items": [], "files": [str(log.parent)], "dragOperationsMask": 1}
    browser = page.context.new_cdp_session(page)
    for step in ("dragEnter", "dragOver", "drop"):
        event = {"type": step, "x": box["x"] + 20, "y": box["y"] + 20, "data": data}
        browser.send("Input.dispatchDragEvent", event)
    expect(page.locator(".names")).to_have_text(log.name)


def test_a_slow_chart_counts_the_rows_that_are_ticked(page, expect):
    page.goto("/#charts?name=preflop-equity")
    press(page, "Count these rows")
    expect(page.get_by_role("alert")).to_contain_text("No row is ticked")
    page.get_by_label("AA", exact=True).check()
    with page.expect_request("**/api/chart?*") as sent:
        press(page, "Count these rows")
    expect(page.get_by_role("progressbar")).to_be_visible()
    press(page, "Cancel")
    assert FIREFOX or sent.value.post_data_json == {"name": "preflop-equity", "rows": ["AA"]}


def test_a_players_own_hands_give_the_audit_and_the_luck(page, expect):
    hands = (Path(__file__).parent.parent / "allins" / "all-ins.txt").read_text("utf-8")
    marked = hands.replace("Quillfeather", "<img src=x>").encode()
    visit(page, "audit")
    file = {"name": "hands.txt", "mimeType": "text/plain", "buffer": marked}
    page.get_by_label("Hand histories or deal logs").set_input_files(file)
    press(page, "Audit")
    expect(page.get_by_label("Report", exact=True)).to_contain_text("with a fair shuffle")
    luck = page.get_by_label("All-in luck", exact=True)
    expect(luck).to_contain_text("All-in luck of <img src=x>")
    expect(luck).to_contain_text("Over 11 all-ins you won 213.58 USD more")
    assert luck.locator("img").count() == 0
    assert downloaded(page, "Download the luck").startswith("<!doctype html>")
    page.set_viewport_size({"width": 360, "height": 740})
    assert fits_the_screen(page)


@pytest.mark.thorough
def test_a_suspicion_in_english_and_a_player_picked_for_luck(page, expect):
    hands = (Path(__file__).parent.parent / "allins" / "all-ins.txt").read_text("utf-8")
    observed = re.sub(r"Dealt to .*\n", "", hands).encode()
    visit(page, "audit")
    page.get_by_label("Your suspicions").fill("An ace flops when I have kings")
    expect(page.locator("#audit-page .told")).to_contain_text("flop has A given hero is KK")
    page.get_by_label("Your suspicions").fill("")
    file = {"name": "hands.txt", "mimeType": "text/plain", "buffer": observed}
    page.get_by_label("Hand histories or deal logs").set_input_files(file)
    press(page, "Audit")
    page.get_by_role("group", name="Players").get_by_role("button", name="Quillfeather").click()
    expect(page.get_by_label("All-in luck", exact=True)).to_contain_text("luck of Quillfeather")

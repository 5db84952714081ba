"""The Ask page's builder, examples, sets and plots."""

from urllib.parse import unquote

import pytest
from web.browsing import figure, fits_the_screen, press, question, visit

DECK = "4 Thalia, Guardian of Thraben\n32 Savannah Lions\n20 Plains\n4 Eiganjo, Seat of the Empire"


def choose_game(page, name):
    page.get_by_label("Game").first.select_option(name)


def paste_deck(page):
    page.goto("/")
    choose_game(page, "custom")
    page.get_by_label("Deck, or a pasted").fill(DECK)


def test_commas_between_cards_in_the_builder_mean_all_of_them(page, expect):
    page.goto("/")
    press(page, "Build it for me")
    flop, hand = (page.get_by_role("textbox", name=name) for name in ("Flop", "My hand"))
    flop.fill("Q, 9, 3")
    expect(question(page)).to_have_value("set(hero, flop) given flop has Q 9 3")
    flop.fill("Q93, J82")
    hand.fill("A, K")
    expect(question(page)).to_have_value(
        "set(hero, flop) given hero has A K and flop has [Q93, J82]"
    )
    flop.fill("")
    hand.fill("AA, KK")
    expect(question(page)).to_have_value("set(hero, flop) given hero is [AA, KK]")
    hand.fill("")
    page.get_by_label("Who", exact=True).select_option("the flop")
    page.get_by_label("What", exact=True).select_option("hold these cards…")
    page.get_by_role("textbox", name="Which cards").fill("Q, 9, 3")
    press(page, "Answer")
    expect(figure(page)).to_have_text("0.2896%")


def test_the_builder_never_shows_a_sentence_that_is_not_the_question(page, expect):
    builder = page.locator(".builder")
    page.goto("/")
    press(page, "Build it for me")
    page.get_by_role("link", name="How often does jack-ten").click()
    expect(builder).to_be_hidden()
    press(page, "Build it for me")
    expect(question(page)).to_have_value("set(hero, flop)")
    press(page, "Answer")
    page.evaluate("history.back()")
    expect(builder).to_be_hidden()
    press(page, "Build it for me")
    question(page).fill("hero has A")
    expect(builder).to_be_hidden()


def test_an_examples_options_end_with_its_game_and_ones_own_do_not(page, expect):
    page.goto("/")
    choose_game(page, "draw")
    page.get_by_role("link", name="deuces are wild").click()
    expect(page.get_by_label("Wild cards")).to_have_value("2")
    page.get_by_label("Dead cards").fill("Ah")
    choose_game(page, "stud")
    expect(page.get_by_label("Wild cards")).to_have_value("")
    expect(page.get_by_label("Dead cards")).to_have_value("Ah")


def test_an_example_is_asked_of_a_pasted_list(page, expect):
    paste_deck(page)
    page.get_by_role("link", name="How many lands").click()
    page.get_by_label("20 plains").check()
    page.get_by_label("4 eiganjo").check()
    expect(page.get_by_role("dialog")).to_contain_text("24 of 60 cards")
    press(page, "Done")
    expect(page.get_by_role("cell", name="30.87")).to_be_visible()
    choose_game(page, "holdem")
    page.get_by_role("link", name="How often does jack-ten").click()
    expect(figure(page)).to_have_text("13.71%")
    choose_game(page, "custom")
    expect(page.get_by_label("Deck, or a pasted")).to_have_value(DECK)


def test_ticking_cards_into_a_set_on_a_phone(page, expect):
    page.set_viewport_size({"width": 360, "height": 740})
    paste_deck(page)
    page.get_by_label("New set").fill("Two drops")
    press(page, "Tick its cards")
    page.get_by_label("4 thalia").check()
    press(page, "Done")
    press(page, "How many in hand?")
    expect(question(page)).to_have_value("count(hand, two_drops)")
    expect(page.get_by_role("cell", name="60.05").first).to_be_visible()
    page.reload()
    press(page, "Change")
    expect(page.get_by_label("4 thalia")).to_be_checked()
    expect(page.get_by_label("20 plains")).not_to_be_checked()
    assert fits_the_screen(page)


def test_names_with_commas_in_a_typed_set(page, expect):
    sets = "best = Thalia, Guardian of Thraben, Plains, Eiganjo, Seat of the Empire"
    visit(page, "ask", question="hand has best", deck=DECK, sets=sets, deal="hand=1")
    expect(figure(page)).to_have_text("46.67%")


@pytest.mark.parametrize("width", [360, 1200])
def test_no_label_of_a_plot_is_cut(page, expect, width):
    page.set_viewport_size({"width": width, "height": 800})
    visit(page, "ask", question="category(hero + flop)")
    text = unquote(page.locator(".plot img").get_attribute("src").partition(",")[2])
    outside = page.evaluate(
        """(text) => {
            const svg = new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
            document.body.append(svg);
            const frame = svg.getBoundingClientRect();
            const isOutside = (label) => {
                const box = label.getBoundingClientRect();
                return box.left < frame.left || box.right > frame.right;
            };
            return [...svg.querySelectorAll("text")].filter(isOutside).map((t) => t.textContent);
        }""",
        text,
    )
    assert "straight_flush" in text and "…" not in text
    assert outside == []

"""The Ask page's English, examples, sets and plots."""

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


def test_english_is_read_as_it_is_typed_and_enter_takes_no_offer(page, expect):
    page.goto("/")
    question(page).fill("odds of flopping a full h")
    expect(page.locator("#offers li").first).to_have_text("odds of flopping a full house")
    page.keyboard.press("Tab")
    expect(page.locator("#question-note")).to_contain_text("category(hero, flop) is full_house")
    question(page).fill("odds of flopping a flush")
    expect(page.get_by_role("listbox")).to_contain_text("flush draw")
    page.keyboard.press("Enter")
    expect(page.get_by_role("article")).to_contain_text("category(hero, flop) is flush")
    expect(question(page)).to_have_value("odds of flopping a flush")


def test_one_click_gives_the_formula_and_its_fields(page, expect):
    asked = "odds of a blackjack from a six deck shoe, twice in a row"
    visit(page, "ask", question=asked)
    press(page, "Edit as a formula")
    expect(question(page)).to_have_value("natural(hero)")
    expect(question(page)).to_be_focused()
    for label, value in {"Game": "blackjack", "Decks": "6", "Streak": "2"}.items():
        expect(page.get_by_label(label).first).to_have_value(value)
    expect(figure(page)).to_have_text("4.749%")
    page.go_back()
    expect(question(page)).to_have_value(asked)


@pytest.mark.parametrize(
    ("asked", "label", "value", "chance"),
    [
        ("odds of aces twice in a row", "Streak", "2", "0.002047%"),
        ("odds of aces 3 times in 100 hands", "At least this many times", "3", "1.081%"),
        ("the same pair three hands in a row", "After the deal", "my own", "0.0001204%"),
    ],
)
def test_the_formula_for_many_deals_gives_the_same_chance(
    page, expect, asked, label, value, chance
):
    visit(page, "ask", question=asked)
    expect(figure(page)).to_have_text(chance)
    press(page, "Edit as a formula")
    expect(page.get_by_label(label).first).to_have_value(value)
    expect(page.get_by_role("article")).not_to_contain_text("Read as")
    expect(page.get_by_role("article")).to_contain_text(chance)


def test_english_about_many_deals_has_one_deals_working_but_not_its_headline(page, expect):
    visit(page, "ask", question="odds of aces twice in a row")
    expect(page.get_by_role("article")).to_contain_text("The chance is 6 / 1,326")
    visit(page, "ask", question="odds of aces in 10000 hands")
    expect(page.get_by_role("article")).to_contain_text("times expected: 45.25")
    expect(figure(page)).to_have_count(0)


def test_a_refusal_and_a_contradiction_each_have_a_way_out_on_a_phone(page, expect):
    page.set_viewport_size({"width": 360, "height": 740})
    visit(page, "ask", question="odds of wibbly pocket aces on a tuesday")
    expect(page.locator(".mirror mark")).to_have_text(["wibbly", "tuesday"])
    assert fits_the_screen(page)
    press(page, "odds of being dealt pocket aces")
    expect(figure(page)).to_have_text("0.4525%")
    visit(page, "ask", question="I have kings, 9 players. Odds someone else has aces?", players=6)
    note = page.locator("#question-note")
    expect(note).to_contain_text("“Players” says 6, but the question says 9.")
    press(page, "Go by the question")
    expect(figure(page)).to_have_text("3.906%")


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
    page.get_by_role("link", name="How many lands are").click()
    page.get_by_label("20 plains").check()
    page.get_by_label("4 eiganjo").check()
    expect(page.get_by_role("dialog")).to_contain_text("24 of 60 cards")
    press(page, "Done")
    expect(page.get_by_role("cell", name="30.87")).to_be_visible()
    question(page).fill("chance of at least 3 lands by turn 3 on the draw")
    press(page, "Answer")
    expect(figure(page)).to_have_text("85.59%")
    choose_game(page, "holdem")
    page.get_by_role("link", name="How often does jack-ten").click()
    expect(figure(page)).to_have_text("13.71%")
    choose_game(page, "custom")
    expect(page.get_by_label("Deck, or a pasted")).to_have_value(DECK)


@pytest.mark.thorough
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

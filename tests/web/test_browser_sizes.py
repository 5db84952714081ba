"""Tables over sizes, several decks and many deals, on the page."""

from web.browsing import figure, fits_the_screen, press, visit

DECK = "36 Savannah Lions\n24 Plains"


def open_own_deck(page):
    page.goto("/")
    page.get_by_label("Game").first.select_option("custom")


def test_the_page_says_how_many_lands_are_enough(page, expect):
    page.set_viewport_size({"width": 360, "height": 740})
    open_own_deck(page)
    page.get_by_role("link", name="What land count").click()
    aim = page.locator(".aim")
    expect(aim).to_contain_text("With hand 10: land 26 is the least here that reaches it")
    page.get_by_label("The chance that you want").fill("99")
    expect(aim).to_contain_text("With hand 9: nothing here reaches it. The best is land 30")
    expect(page.get_by_text("the row where land is 30 and hand is 10")).to_be_visible()
    assert fits_the_screen(page)


def test_the_land_count_is_varied_round_that_of_a_pasted_list(page, expect):
    open_own_deck(page)
    page.get_by_label("Deck, or a pasted").fill(DECK)
    page.get_by_role("link", name="What land count").click()
    page.get_by_label("24 plains").check()
    press(page, "Done")
    expect(page.get_by_role("article")).to_contain_text("60 cards with 18 to 30 land")
    expect(page.get_by_label("Deck, or a pasted")).to_have_value(DECK)


def test_decks_times_and_any_streak(page, expect):
    visit(page, "ask", question="count(hero, A)", decks=2, deals=3, times=2, streak=3)
    answer = page.get_by_role("article")
    expect(answer).to_contain_text("hold'em, 2 decks")
    expect(answer).to_contain_text("at least 2 times")
    expect(answer).to_contain_text("Any one value 3 in a row")


def test_outs_with_two_decks(page, expect):
    visit(page, "equity", hand=["AhAh", ""], board="9h5h2c", decks=2, do="outs")
    expect(figure(page)).to_have_text("28 outs of 99 cards")

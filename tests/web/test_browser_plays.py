"""Plays on the page: the built-in ones with their rules, one's own, and the strategy."""

import cardodds
from web.browsing import downloaded, figure, fits_the_screen, press, question, visit


def after_the_deal(page):
    return page.get_by_label("After the deal")


def test_a_rule_is_a_field_and_a_link_keeps_it(page, expect):
    visit(page, "ask", game="blackjack")
    after_the_deal(page).select_option("dealer")
    question(page).fill("bust(dealer)")
    press(page, "Answer")
    expect(figure(page)).to_have_text("28.19%")
    page.get_by_label("Hits soft 17").check()
    press(page, "Update")
    rule = "hits_soft_17 = true"
    known = cardodds.ask("bust(dealer)", game="blackjack", play="dealer", define=rule)
    expect(figure(page)).to_have_text(f"{float(known.probability):.2%}")
    page.reload()
    expect(page.get_by_label("Hits soft 17")).to_be_checked()
    page.get_by_label("Game").first.select_option("holdem")
    expect(after_the_deal(page)).to_have_value("")
    expect(page.get_by_label("Your own words").first).to_have_value("")


def test_a_pasted_list_is_offered_the_mulligans_and_gets_a_strategy(page, expect):
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto("/")
    page.get_by_label("Game").first.select_option("custom")
    page.get_by_label("Deck, or a pasted").fill("36 Savannah Lions\n24 Plains")
    after_the_deal(page).select_option("best_mulligan")
    page.get_by_label("24 plains").check()
    press(page, "Done")
    expect(question(page)).to_have_value("mulligan_goal")
    press(page, "Answer")
    answer = page.get_by_role("article")
    expect(answer).to_contain_text("keep with 3 to 7 land in hand; otherwise mulligan")
    expect(answer.get_by_role("img")).to_be_visible()
    assert "value_fraction" in downloaded(page, "Download CSV")
    assert fits_the_screen(page)


def test_ones_own_steps_and_a_mistake_in_them(page, expect):
    visit(page, "ask", question="count(hero) == 3", play="draw 1 to hero\ndrw 1 to hero")
    expect(after_the_deal(page)).to_have_value("my own")
    expect(page.get_by_role("alert")).to_contain_text("line 2")
    page.get_by_label("Play, a step a line").fill("draw 1 to hero")
    press(page, "Answer")
    expect(figure(page)).to_have_text("100%")


def test_a_play_is_never_read_as_a_file(page, expect, tmp_path):
    file = tmp_path / "own.play"
    file.write_text("draw 1 to hero")
    visit(page, "ask", question="count(hero) == 3", play=str(file))
    expect(page.get_by_role("alert")).to_contain_text("no play called")

"""The range tab and its routes."""

from urllib.parse import urlencode

import pytest

import cardodds


def test_the_route_gives_what_python_does(client):
    options = {"board": "Kh7d2c9s", "against": ["QQ"], "kinds": ["set"]}
    reply = client.post("/api/range", json={"range": "99+", **options})
    assert reply.json() == cardodds.hand_range("99+", **options).to_dict()


@pytest.mark.parametrize(
    ("text", "squares", "painted"),
    [
        ("", {"AA": 100, "KK": 100}, "AA-KK"),
        ("QQ+, AhKh:0.3", {"KK": 0, "T9s": 25}, "AA,QQ,T9s:0.25,AhKh:0.3"),
        ("AA", {"AA": 0}, ""),
    ],
)
def test_painting_changes_only_its_squares(client, text, squares, painted):
    reply = client.post("/api/paint", json={"range": text, "squares": squares})
    assert reply.json() == {"range": painted}


@pytest.mark.parametrize("squares", [{"AAs": 50}, {"AA": 101}])
def test_a_bad_stroke_is_refused(client, squares):
    reply = client.post("/api/paint", json={"range": "", "squares": squares})
    assert (reply.is_client_error, reply.json()["source"]) == (True, "squares")


def visit(page, **fields):
    page.goto(f"/#range?{urlencode(fields)}")


def square(page, name):
    return page.locator(f".study-grid [value={name}]")


def kind(page, name):
    return page.locator(f"button.kind[value='{name}']")


def test_painting_writes_a_weighted_range(page, expect):
    visit(page)
    text = page.locator("[name=range]")
    square(page, "AA").hover()
    page.mouse.down()
    square(page, "AKs").hover()
    page.mouse.up()
    expect(text).to_have_value("AA,AKs")
    page.get_by_label("Paint at").fill("50")
    square(page, "KK").press("Enter")
    expect(text).to_have_value("AA,KK:0.5,AKs")
    expect(page.get_by_label("Result")).to_contain_text("16 hands, weighing 13")
    square(page, "KK").click()
    expect(text).to_have_value("AA,AKs")


def test_the_figures_follow_the_board_and_the_opponent(page, expect):
    visit(page, range="AA, 77")
    result = page.locator("#range-page")
    result.get_by_label("Board", exact=True).fill("Kh7d2c9s")
    expect(kind(page, "set")).to_contain_text("33.3%")
    result.locator("[name=against]").fill("KsKd")
    expect(square(page, "AA")).to_have_text("AA5")
    expect(result.locator(".next-cards [title^='As']")).to_have_attribute("title", "As: 50.0%")
    expect(result.locator(".curves path")).to_have_count(2)
    page.reload()
    expect(square(page, "AA")).to_have_text("AA5")


def test_a_kind_is_seen_copied_and_kept(page, expect):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    visit(page, range="AA:0.5, QQ", board="Kh7d2c")
    kind(page, "overpair").click()
    expect(page.get_by_label("The kept hands")).to_have_value("AA:0.5")
    expect(square(page, "QQ")).to_have_class("faded")
    page.get_by_role("button", name="Copy", exact=True).click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == "AA:0.5"
    page.get_by_role("button", name="Keep only these").click()
    expect(kind(page, "overpair")).to_contain_text("100%")
    page.go_back()
    expect(page.locator("[name=range]")).to_have_value("AA:0.5, QQ")


def test_a_mistake_replaces_the_figures_on_a_phone(page, expect):
    page.set_viewport_size({"width": 340, "height": 700})
    visit(page, range="AA", board="Kh7d2c9s", against="QQ")
    expect(kind(page, "overpair")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    page.locator("[name=range]").fill("AA, <b>")
    expect(page.get_by_role("alert")).to_contain_text("AA, <b>")
    expect(kind(page, "overpair")).to_have_count(0)

"""What the browser tests do on every page."""

import os
from pathlib import Path
from urllib.parse import urlencode

import pytest

FIREFOX = os.environ.get("CARDODDS_FIREFOX")
only_in_chromium = pytest.mark.skipif(bool(FIREFOX), reason="it needs Chromium's own protocol")


def visit(page, name, /, **fields):
    address = f"#{name}?{urlencode(fields, doseq=True)}"
    if page.url == "about:blank":
        page.goto(f"/{address}")
    else:
        # In Firefox, `goto` waits for a load that a change of hash never makes.
        page.evaluate("address => { location.hash = address }", address)
    page.locator(f"#{name}-page").wait_for()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def question(page):
    return page.get_by_label("Question", exact=True)


def figure(page):
    return page.locator(".headline strong:visible")


def downloaded(page, button):
    if FIREFOX:
        # Its driver tells of no download, so read the file as the page hands it over.
        page.evaluate("""() => {
            const create = URL.createObjectURL;
            URL.createObjectURL = (blob) => create((window.handedOver = blob));
        }""")
        press(page, button)
        return page.evaluate("window.handedOver.text()")
    with page.expect_download() as download:
        press(page, button)
    return Path(download.value.path()).read_text("utf-8")


def fits_the_screen(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")

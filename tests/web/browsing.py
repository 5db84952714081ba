"""What the browser tests do on every page."""

import os
from pathlib import Path
from urllib.parse import urlencode

import pytest

FIREFOX = os.environ.get("CARDODDS_FIREFOX")
only_in_chromium = pytest.mark.skipif(bool(FIREFOX), reason="it needs Chromium's own protocol")


def visit(page, name, /, **fields):
    page.goto(f"/#{name}?{urlencode(fields, doseq=True)}")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def question(page):
    return page.get_by_label("Question", exact=True)


def figure(page):
    return page.locator(".headline strong:visible")


def downloaded(page, button):
    with page.expect_download() as download:
        press(page, button)
    return Path(download.value.path()).read_text("utf-8")


def fits_the_screen(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")

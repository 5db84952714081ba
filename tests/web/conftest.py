import os
import shutil

import pytest

from web.browsing import FIREFOX
from web.harness import serving

BROWSERS = ("chromium", "chromium-browser", "google-chrome")


@pytest.fixture(scope="session")
def client():
    with serving() as client:
        yield client


@pytest.fixture(scope="session")
def log(tmp_path_factory):
    """A fair deal log."""
    import cardodds

    path = tmp_path_factory.mktemp("logs") / "deals.csv"
    cardodds.deal(1_500, path, players=2, seed=1)
    return path


def no_browser(reason):
    if os.environ.get("CARDODDS_REQUIRE_BROWSER"):
        pytest.fail(f"CARDODDS_REQUIRE_BROWSER is set, and {reason}")
    pytest.skip(f"the browser tests did not run: {reason}")


@pytest.fixture(scope="package")
def browser():
    names = [FIREFOX] if FIREFOX else BROWSERS
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        no_browser(f"{names[0]} is not on the PATH")
    try:
        from playwright.sync_api import expect, sync_playwright
    except ImportError:
        no_browser("playwright is not installed")
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        if FIREFOX:
            # This channel drives a stock Firefox, by WebDriver BiDi.
            yield playwright.firefox.launch(executable_path=path, channel="moz-firefox")
        else:
            yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def expect(browser):
    from playwright.sync_api import expect

    return expect


@pytest.fixture(scope="package")
def window(browser, client):
    """A tab costs much less than a window, which stays open while it has a blank tab."""
    size = {"width": 1200, "height": 900}
    context = browser.new_context(base_url=str(client.base_url), viewport=size)
    context.new_page()
    return context


@pytest.fixture
def page(window, client):
    """A page that must raise no error, break no security policy and fetch from no other address."""
    base, faults = str(client.base_url), []
    page = window.new_page()
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
    page.on("request", lambda r: r.url.startswith((base, "data:", "blob:")) or faults.append(r.url))
    yield page
    page.close()
    window.clear_permissions()
    assert faults == []

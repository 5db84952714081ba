"""The public names are those that the docs list, and every link in the docs leads somewhere."""

import re
from pathlib import Path

import pytest

import cardodds

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_public_names_are_listed_and_documented():
    listed = re.findall(r"^\| `(\w+)` \|", (ROOT / "docs/python.md").read_text("utf-8"), re.M)
    assert sorted(listed) == sorted(cardodds.__all__)
    assert all(callable(getattr(cardodds, name)) for name in listed)
    assert all(getattr(cardodds, name).__doc__ for name in listed)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"

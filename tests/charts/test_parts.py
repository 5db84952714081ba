"""Some rows of a chart, and a book that lacks some charts."""

from fractions import Fraction

import pytest

import cardodds

CHARTS = """
[[chart]]
name = "aces"
title = "An ace on the flop"
each = ["AA", "AK", "KK"]
ask = "flop has A given hero is {0}"

[[chart]]
name = "long"
title = "A long count"
slow = true
ask = "hero has A"
"""


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "charts.toml"
    path.write_text(CHARTS)
    return path


def test_only_the_rows_asked_for_are_counted(file):
    chart = cardodds.chart("aces", file=file, rows=["KK", "AA"])
    assert [cell.row for cell in chart.cells] == ["AA", "KK"]
    assert chart["KK"] == 1 - Fraction(46 * 45 * 44, 50 * 49 * 48)


@pytest.mark.parametrize(
    ("name", "rows", "cause"),
    [("aces", ["QQ"], "no row QQ"), ("aces", [], "no row"), ("long", ["AA"], "counted whole")],
)
def test_rows_that_a_chart_lacks_are_refused(file, name, rows, cause):
    with pytest.raises(cardodds.Error, match=cause):
        cardodds.chart(name, file=file, rows=rows)


def test_the_book_says_what_it_leaves_out(file):
    book = cardodds.book(file=file)
    assert book.to_dict()["left_out"] == ["long"]
    for form in (book.to_text(), book.to_markdown(), book.to_page()):
        assert "A long count" in form and "is left out" in form

import csv
import io
import re
from dataclasses import replace
from fractions import Fraction

import pytest
from handmade import result, row, sampled, shapes

from cardodds.render import blocks, data, layout
from cardodds.render.axes import axes
from cardodds.solving.results import Clause

SHAPES = shapes()


def parts(answer):
    return [*layout.figures_of(answer), *layout.reading_of(answer)]


def text(answer, width=80):
    return blocks.as_text(parts(answer), width)


def line_of(answer, label):
    return next(
        words for line in text(answer).splitlines() if (words := line.split())[:1] == [label]
    )


def test_one_chance_is_given_every_way():
    assert text(SHAPES["one"]).splitlines() == [
        "13.71%   1 in 7.29   6.29 to 1 against   exact",
        "2,688 of 19,600 flops = 24/175",
        "",
        "hold'em, 2 players",
    ]


@pytest.mark.parametrize("width", [40, 80, 120])
@pytest.mark.parametrize("name", SHAPES)
def test_every_figure_is_shown_within_the_width(name, width):
    answer = SHAPES[name]
    shown = text(answer, width)
    assert max(map(len, shown.splitlines())) <= width
    for each in answer.rows:
        assert layout.figure_text(answer, each) in shown or layout.cell_text(answer, each) in shown


@pytest.mark.parametrize("name", SHAPES)
@pytest.mark.parametrize("write", [blocks.as_text, blocks.as_markdown, blocks.as_html])
def test_every_answer_says_whether_it_is_exact(name, write):
    shown = write(parts(SHAPES[name]))
    exact = SHAPES[name].exact
    assert ("exact" in shown, "estimate" in shown, "95% interval" in shown) == (
        exact,
        not exact,
        not exact,
    )


def test_numbers_have_a_mean_and_an_or_more_column():
    assert line_of(SHAPES["numbers"], "4")[:4] == ["4", "1.073%", "1.122%", "27,885"]
    assert "mean 1.250 = 5/4" in text(SHAPES["numbers"])
    assert line_of(SHAPES["keys and numbers"], "mean") == ["mean", "0.500", "0.750", "1.25"]


def test_the_grid_has_suited_hands_above_the_diagonal():
    rows = [replace(r, fraction=Fraction(r.by == "AKs")) for r in SHAPES["hands"].rows]
    (grid,) = layout.figures_of(replace(SHAPES["hands"], rows=rows))
    ace, king, *rest = grid.rows()
    assert (ace[:3], king[:3], len(rest)) == (("A", "0", "100"), ("K", "0", "0"), 11)


def test_the_grid_stays_whole_with_small_chances_in_it():
    hands = SHAPES["hands"]
    small = replace(hands, rows=[row("1/2000", by="22"), *hands.rows[1:]])
    assert len(line_of(small, "2")) == 14


def test_a_few_hands_are_listed_and_not_gridded():
    few = result(row("1/2", by="KK"), row("1/3", by="AA"), by=Clause("ranks(hero)", "ranks"))
    assert line_of(few, "AA")[:3] == ["AA", "33.33%", "1/3"]


def test_values_keep_their_order_when_some_keys_lack_them():
    runs = {"a": ["flush", "quads"], "b": ["pair", "trips", "flush"]}
    rows = [row("1/3", value, by=key) for key, values in runs.items() for value in values]
    kinds = {"value": Clause("v", "category"), "by": Clause("k", "tuple")}
    answer = result(*rows, kind="distribution", **kinds)
    assert axes(answer)[1].labels == ["pair", "trips", "flush", "quads"]


def test_a_sample_with_no_hits_or_no_misses_shows_a_bound():
    assert text(result(sampled(0.0, 0.0, 0.004))).startswith("<0.40%   estimate")
    assert text(result(sampled(1.0, 0.996, 1.0))).startswith(">99.60%   estimate")


def test_users_text_is_never_markup():
    nasty = "<script>*a*|[b](c)\x1b"
    answer = result(row("1/2", by="x"), by=Clause(nasty, "tuple"), reading=(nasty,))
    assert "<script" not in blocks.as_html(parts(answer))
    assert not re.search(r"(?<!\\)(<script|\*a|\[b)", blocks.as_markdown(parts(answer)))
    assert "\x1b" not in text(answer)


def test_csv_holds_no_formula():
    written = data.as_csv([{"by": "=1+1", "decimal": -1.5}, {"by": "a, b", "low": 0.5}])
    assert list(csv.reader(io.StringIO(written))) == [
        ["by", "decimal", "low"],
        ["'=1+1", "-1.5", ""],
        ["a, b", "", "0.5"],
    ]


@pytest.mark.parametrize("style", ["plain", "lead", "aside", "code"])
def test_every_part_of_every_block_is_escaped_once(style):
    parts = [
        blocks.Lines(["<i>", "<i>"], style),
        blocks.Facts(["<i>", "<i>"], ["<i>"], lead=style == "lead"),
        blocks.Table([blocks.Column("<i>", ["<i>"])], "<i>"),
    ]
    assert blocks.as_html(parts).count("&lt;i&gt;") == 8

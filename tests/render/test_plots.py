import json
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from handmade import result, row, shapes

from cardodds.errors import LimitError, OptionError
from cardodds.render import plots
from cardodds.solving.results import Clause

SHAPES = shapes()
MARKS = {
    "bar": ["one", "mean", "estimate", "numbers", "keys", "sampled keys"],
    "line": ["sizes", "sizes and keys"],
    "rect": ["keys and numbers", "three ways", "ranks", "hands"],
}


@pytest.mark.parametrize(("mark", "name"), [(m, n) for m, names in MARKS.items() for n in names])
def test_each_shape_draws_every_row_with_its_own_mark(mark, name):
    spec = json.loads(json.dumps(plots.chart_spec(SHAPES[name])))
    assert spec.get("spec", spec)["layer"][0]["mark"]["type"] == mark
    picture = ElementTree.fromstring(plots.as_svg(spec))
    roles = [element.get("aria-roledescription") for element in picture.iter()]
    drawn = {"bar": "bar", "line": "point", "rect": "rect mark"}[mark]
    assert roles.count(drawn) == len(SHAPES[name].rows)
    assert ("estimated" in "".join(picture.itertext())) != SHAPES[name].exact


@pytest.mark.parametrize(
    ("name", "start"), [("a.svg", b"<svg"), ("a.PNG", b"\x89PNG"), ("a.html", b"<!doctype")]
)
def test_files_stand_alone_and_keep_text_as_text(name, start, tmp_path):
    answer = replace(SHAPES["keys"], question="</title><script>alert(1)</script>")
    plots.save_plot(plots.chart_spec(answer), tmp_path / name)
    written = (tmp_path / name).read_bytes()
    assert written.startswith(start)
    assert b"<script" not in written


def test_an_unknown_ending_and_a_huge_answer_are_refused(tmp_path):
    with pytest.raises(OptionError, match=r"\.svg"):
        plots.check_plot_path(tmp_path / "a.gif")
    rows = [row("1/2", by=str(n)) for n in range(plots.MOST_MARKS + 1)]
    with pytest.raises(LimitError):
        plots.chart_spec(result(*rows, by=Clause("n", "number")))

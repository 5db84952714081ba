"""A later release may add to what the release offered, but never loses or changes any of it."""

import json
import math
import shutil

import pytest
from release.observing import SNAPSHOTS, STORED
from release.surfaces import CHARTS, SURFACES, chart_cells

import cardodds


def snapshot(name):
    return json.loads((SNAPSHOTS / f"{name}.json").read_text())


def breaks(then, now, path=""):
    """Each thing that the release had, and that is now lost or changed."""
    if isinstance(now, set):
        yield from (f"{path} lost {member}" for member in then if member not in now)
    elif isinstance(then, dict) and isinstance(now, dict):
        yield from breaks(then, set(now), path)
        for key in then.keys() & now.keys():
            yield from breaks(then[key], now[key], f"{path}/{key}")
    elif isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        for place, pair in enumerate(zip(then, now, strict=True)):
            yield from breaks(*pair, f"{path}/{place}")
    elif not is_same(then, now):
        yield f"{path} was {then!r}, and is {now!r}"


def is_same(then, now):
    if isinstance(then, float) and isinstance(now, float):
        return math.isclose(then, now)
    return then == now


@pytest.mark.parametrize("surface", SURFACES)
def test_nothing_is_lost_or_changed(surface):
    assert list(breaks(snapshot(surface.__name__), surface())) == []


def test_only_additions_pass():
    then = {"flags": ["-a"], "rows": [{"n": 1}]}
    assert not list(breaks(then, {"flags": {"-a", "-b"}, "rows": [{"n": 1, "m": 2}], "new": 0}))
    assert list(breaks(then, then | {"flags": {"-b"}})) == ["/flags lost -a"]
    assert list(breaks(then, then | {"rows": [{"n": 2}]})) == ["/rows/0/n was 1, and is 2"]
    assert list(breaks(then, then | {"rows": []})) == ["/rows was [{'n': 1}], and is []"]
    assert list(breaks(then, {"flags": {"-a"}})) == [" lost rows"]


@pytest.mark.parametrize("name", CHARTS)
def test_saved_progress_gives_the_same_chart(name, tmp_path):
    progress = shutil.copy(STORED / "charts.progress.json", tmp_path)

    assert chart_cells(name, resume=progress) == snapshot("chart_files")[name]


@pytest.mark.parametrize("name", CHARTS)
def test_no_saved_answer_is_counted_again(name, tmp_path):
    """Every saved figure is replaced by one that no count would give."""
    saved = json.loads((STORED / "charts.progress.json").read_text())
    for answer in saved["answers"].values():
        for row in answer["rows"]:
            row.update(fraction="1/997", decimal=1 / 997)
    progress = tmp_path / "progress.json"
    progress.write_text(json.dumps(saved))

    chart = cardodds.chart(name, file=STORED / "charts.toml", resume=progress)

    assert {row["fraction"] for row in chart.to_dict()["rows"]} == {"1/997"}

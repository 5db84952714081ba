import csv

import pytest
from log_reading import HISTORIES, read, saved
from terminal import run

import cardodds


def by_key(rows):
    return {row["key"]: row for row in rows}


@pytest.mark.parametrize("name", ["out.csv", "out.jsonl", "out.parquet", "out.csv.gz"])
def test_a_converted_log_holds_the_same_deals(name, tmp_path):
    ledger = cardodds.convert(HISTORIES, tmp_path / name)
    rows, _ = read(tmp_path / name)
    assert by_key(rows) == by_key(read(HISTORIES)[0])
    assert ledger.deals == len(rows) == 12


def test_a_full_log_stays_full(tmp_path):
    cardodds.deal(50, tmp_path / "a.csv", players=3)
    cardodds.deal(50, tmp_path / "b.csv", game="sheepshead")
    cardodds.convert([tmp_path / "a.csv", tmp_path / "b.csv"], tmp_path / "c.parquet")
    assert read(tmp_path / "c.parquet")[0] == read([tmp_path / "a.csv", tmp_path / "b.csv"])[0]


def test_text_from_a_log_is_no_formula_and_reads_back(tmp_path):
    path = saved(tmp_path, "id,table,hero,note\n@1,=1+1,Ah Kd,-A1\n")
    status, out, _ = run("convert", path)
    [row] = csv.DictReader(out.splitlines())
    assert (status, row["id"], row["table"], row["note"]) == (0, "'@1", "'=1+1", "'-A1")
    assert read(saved(tmp_path, out, "again.csv"))[0] == read(path)[0]


@pytest.mark.parametrize(
    ("output", "said"),
    [("in/log.csv", "also an input"), ("out.xlsx", ".parquet"), ("none/out.csv", "no folder")],
)
def test_a_bad_output_is_refused(output, said, tmp_path):
    path = saved(tmp_path, "hero\nAh Kd\n", "in/log.csv")
    status, _, err = run("convert", path.parent, "-o", tmp_path / output)
    assert (status, path.read_text()) == (2, "hero\nAh Kd\n")
    assert said in err


def test_nothing_is_written_without_a_deal(tmp_path):
    path = saved(tmp_path, "id,hero\n1,\n")
    assert run("convert", path, "--game", "holdem", "-o", tmp_path / "out.csv").status == 2
    assert list(tmp_path.iterdir()) == [path]

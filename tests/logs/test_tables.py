"""Number styles, rows of totals, folders, cut-off archives, and many files at once."""

import io
import random
import zipfile

import polars as pl
import pytest
from log_reading import read, saved

import cardodds
from cardodds.logs import shards
from cardodds.logs.readers import sources, survey

HANDS = ("Ah Kd", "2c 2d", "3c 3d")


def log_of(*pots, separator=";", column="pot"):
    rows = [f'{at}{separator}{HANDS[at % 3]}{separator}"{pot}"' for at, pot in enumerate(pots)]
    return "\n".join([separator.join(["id", "hero", column]), *rows]) + "\n"


def pots(paths):
    rows, ledger = read(paths, game="holdem")
    return [float(row["facts"]["pot"]) for row in rows], ledger.notes


@pytest.mark.parametrize("separator", ";,\t")
@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["50,625", "1200,625"], [50.625, 1200.625]),
        (["50,625", "0,125"], [50.625, 0.125]),
        (["50,625", "7.5"], [50625, 7.5]),
        (["50,625", "1,200,000"], [50625, 1200000]),
        (["1.200", "2,5"], [1200, 2.5]),
        (["1.200", "1 300,25"], [1200, 1300.25]),
        (["-1.200", "2.5"], [-1.2, 2.5]),
    ],
)
def test_a_column_settles_its_numbers(cells, values, separator, tmp_path):
    log = saved(tmp_path, log_of(*cells, separator=separator))
    assert pots(log) == (values, [])
    cardodds.convert(log, tmp_path / "out.csv")
    assert pots(tmp_path / "out.csv")[0] == values


@pytest.mark.parametrize(
    ("cells", "separator", "value", "cause"),
    [
        (["50,625", "7"], ";", 50.625, "no other number"),
        (["50,625", "7"], ",", 50625, "no other number"),
        (["50,625", "7.5", "7,5"], ";", 50.625, "both decimal points and decimal commas"),
    ],
)
def test_a_column_that_reads_two_ways_is_noted(cells, separator, value, cause, tmp_path):
    values, [note] = pots(saved(tmp_path, log_of(*cells, separator=separator)))
    assert values[0] == value
    assert "line 2: 50,625 under pot" in note
    assert cause in note


def test_the_last_row_of_a_long_file_settles_its_first(tmp_path, monkeypatch):
    monkeypatch.setattr(sources, "BLOCK_BYTES", 500)
    monkeypatch.setattr(shards, "SAMPLE_ROWS", 10)
    monkeypatch.setattr(survey, "SAMPLE_ROWS", 10)
    values, notes = pots(saved(tmp_path, log_of(*["50,625"] * 200, "7.5")))
    assert (set(values), notes) == ({50625, 7.5}, [])


def test_numeric_times_follow_their_column(tmp_path):
    rows, _ = read(saved(tmp_path, log_of("50,625", "60,5", "7", column="time")))
    assert [row["id"] for row in rows] == ["2", "0", "1"]


@pytest.mark.parametrize(
    "row",
    [
        "Total;;3",
        "TOTALS:;2;3",
        ";Grand total;3",
        "Summe;;3",
        "Итого",
        "(no.);;[EUR]",
        ";;-",
        "Table 7 Total;;=SUM(C2:C3)",
    ],
)
def test_a_row_of_totals_is_no_deal(row, tmp_path):
    ledger = cardodds.convert(saved(tmp_path, log_of(1, 2) + row), tmp_path / "out.csv")
    assert (ledger.records, ledger.deals) == (2, 2)


def test_a_deal_may_be_called_total(tmp_path):
    assert len(read(saved(tmp_path, "table,hero\nTotal,Ah Kd"))[0]) == 1


def test_linked_folders_are_followed_once(tmp_path):
    saved(tmp_path, log_of(1, 2), "elsewhere/a.csv")
    (tmp_path / "logs").mkdir()
    links = {
        "logs/one": "elsewhere",
        "logs/two": "elsewhere",
        "elsewhere/up": "logs",
        "logs/x": "x",
    }
    for link, target in links.items():
        (tmp_path / link).symlink_to(tmp_path / target)
    rows, ledger = read(tmp_path / "logs")
    assert (len(rows), ledger.copies) == (2, 0)
    assert list(ledger.unread.values()) == ["it is a link that leads nowhere"]


class Pipe(io.BytesIO):
    """Written to this, a zip file states its members' sizes only after them."""

    def seek(self, *_):
        raise OSError


@pytest.mark.parametrize("method", [zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED])
@pytest.mark.parametrize("buffer", [io.BytesIO, Pipe])
def test_a_cut_off_zip_gives_what_it_holds(buffer, method, tmp_path):
    deals, packed = cardodds.deal(2000, seed=1), buffer()
    with zipfile.ZipFile(packed, "w", method) as archive:
        archive.writestr("a.csv", deals[:1000].write_csv())
        archive.writestr("b.csv", deals[1000:].write_csv())
    data = packed.getvalue()
    everything, _ = read(saved(tmp_path, data))
    for share in (0.25, 0.75, 0.9999):
        rows, ledger = read(saved(tmp_path, data[: int(share * len(data))]))
        assert abs(len(rows) - 2000 * share) < 100
        assert rows == everything[: len(rows)]
        assert not ledger.reasons
        assert all("cut off" in why for why in ledger.unread.values())
        assert ledger.unread


def random_log(rng, seed):
    """A log with one header, but any of several games, habits and styles."""
    deals = cardodds.deal(
        rng.choice([5, 70]), game=rng.choice(["holdem", "shortdeck", "omaha"]), players=3, seed=seed
    )
    at = pl.int_range(pl.len())
    kept = rng.choice([at >= 0, at < 0, at % 3 == 0, at < 35])
    time = rng.choice(["03/04/2024 10:0{}", "03/14/2024 10:0{}", "45365.{}", "4536{}", ""])
    pot = rng.choice([["50,625", "1,5"], ["50,625", "1.5"]])
    frame = deals.select(
        "p1",
        "p2",
        pl.when(kept).then("p3").alias("p3"),
        time=pl.Series([time.format(n % 10) for n in range(len(deals))]).replace("", None),
        pot=pl.Series([pot[n % 2] for n in range(len(deals))]),
    )
    title = rng.choice(["", "My deals\n\n"])
    ending = rng.choice(["", "Ah Ah;2c 2d;;;", "Total;;;;7\n", '"open;;;;\n'])
    return title + frame.write_csv(separator=";") + ending


def test_small_files_read_together_as_they_do_alone(tmp_path, monkeypatch):
    rng = random.Random(1)
    paths = [saved(tmp_path, random_log(rng, seed), f"{seed}.csv") for seed in range(15)]
    paths += [paths[-1], saved(tmp_path, "p1;p2;p3;time;pot\n")]

    def outcome():
        rows, ledger = read(paths)
        return (
            sorted(rows, key=lambda row: row["key"]),
            ledger.skipped,
            ledger.copies,
            ledger.unread,
        )

    together = outcome()
    monkeypatch.setattr(shards, "is_small", lambda data: False)
    assert together == outcome()

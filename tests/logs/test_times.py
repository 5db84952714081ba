import random
from datetime import UTC, datetime, timedelta

import polars as pl
import pytest
from dateutil import tz
from log_reading import read, saved

import cardodds
from cardodds.logs.readers.times import ZONES, read_times


def moments(*texts, day_first=True):
    return read_times(pl.Series(texts, dtype=pl.String), day_first).moments.tolist()


def log_of(*times):
    hands = ("Ah Kd", "2c 2d", "3c 3d")
    return "time;hero\n" + "".join(f"{t};{h}\n" for t, h in zip(times, hands, strict=False))


@pytest.mark.parametrize(
    "text",
    [
        "2024-03-04T20:15:30Z",
        "2024-03-04T21:15:30+01:00",
        "2024-03-04 16:45:30-0330",
        "2024-03-04 22:15:30 UTC+2",
        "2024/3/4 15:15:30 ET",
        "04.03.2024 21:15:30 (CET)",
        "Mon Mar 04 2024 15:15:30 GMT-0500 (EST)",
        "2024-03-04_20:15:30",
        "4/3/2024 8:15:30 P.M.",
        "04 03 2024 20:15:30",
        "4-Mar-2024 20:15:30",
        "Monday, March 04, 15:15:30 EST 2024",
        "04.03.2024 20:15:30 Uhr",
        "Montag, 04.03.2024 um 21:15:30 Uhr MEZ",
        "2024-03-04 15:15:30 et",
        "2024-03-04 21:15:30 Europe/Berlin",
        "2024-03-04T21:15:30+01:00[Europe/Berlin]",
        "March 4, 2024 at 3:15:30 pm america/new_york",
        "2024年3月4日 20:15:30",
    ],
)
def test_spellings_of_a_time(text):
    column = read_times(pl.Series([text]))
    assert (column.moments[0], column.unknown_zones) == (datetime(2024, 3, 4, 20, 15, 30), [])


def test_minutes_and_seconds_may_have_one_digit():
    texts = ["2024-03-04 21:8:6", "2024-3-4T21:08:6Z", "04.03.2024 22:8:06 CET", "4/3/24 9:8:6pm"]
    assert set(moments(*texts, "2024-03-04 21:08:06")) == {datetime(2024, 3, 4, 21, 8, 6)}


def test_a_short_clock_keeps_the_stamp_that_monitors_have_saved():
    column = read_times(pl.Series(["2024/03/04 21:38:6", "04.03.2024 21:38:6 CET"]))
    assert column.stamps.tolist() == [datetime(2024, 3, 4, 21, 38, 6), None]


@pytest.mark.parametrize("text", ["room 12 table 3 seat 4", "45365", "2024-02-30 10:00:00", "soon"])
def test_what_is_no_date(text):
    assert moments(text, None) == [None, None]


@pytest.mark.parametrize("name", ZONES)
def test_a_named_zone_follows_its_summer_time(name):
    rng = random.Random(name)
    # By day, so that no clock falls in an hour that is skipped or repeated.
    clocks = [
        datetime(2024, 1, 1, 6) + timedelta(rng.randrange(366), rng.randrange(50_000))
        for _ in range(20)
    ]
    zone = tz.gettz(ZONES[name])
    assert zone is not None
    expected = [c.replace(tzinfo=zone).astimezone(UTC).replace(tzinfo=None) for c in clocks]
    assert (
        moments(*(f"{c:%m/%d/%Y %I:%M:%S %p} {name}" for c in clocks), day_first=False) == expected
    )


def test_midnight_may_end_a_day():
    assert moments("2024-03-03 24:00", "03.03.2024 24:00:00") == [datetime(2024, 3, 4)] * 2


def test_the_hours_that_summer_time_skips_and_repeats():
    assert moments("2024-03-31 02:30 CET", "2024-10-27 02:30 CET") == [
        datetime(2024, 3, 31, 1, 30),
        datetime(2024, 10, 27, 0, 30),
    ]


def test_a_spreadsheets_days_are_dates_and_a_count_of_deals_is_not(tmp_path):
    rows, ledger = read(saved(tmp_path, log_of("45365", "45365,5", "45372")))
    times = ["2024-03-14T00:00:00", "2024-03-14T12:00:00", "2024-03-21T00:00:00"]
    assert [row["time"] for row in rows] == times
    assert "spreadsheet's dates" in ledger.notes[-1]
    rows, _ = read(saved(tmp_path, log_of("45365", "45366", "45367")))
    assert {row["time"] for row in rows} == {"NaT"}


def test_noon_comes_to_paris_before_new_york(tmp_path):
    rows, _ = read(saved(tmp_path, log_of("2024-07-01 12:00 ET", "2024-07-01 12:00 CET")))
    assert [row["time"] for row in rows] == ["2024-07-01T10:00:00", "2024-07-01T16:00:00"]


def test_an_unknown_zone_is_noted(tmp_path):
    [row], ledger = read(saved(tmp_path, log_of("2024-07-01 12:00 XYZ")))
    assert row["time"] == "2024-07-01T12:00:00"
    assert "time zone XYZ is not known" in ledger.notes[-1]


def test_a_number_only_orders_rows(tmp_path):
    rows, ledger = read(saved(tmp_path, log_of("45365,5", "45365", "9")), game="holdem")
    assert [row["cards"]["p1"] for row in rows] == ["3c 3d", "2c 2d", "Ah Kd"]
    assert ({row["time"] for row in rows}, ledger.notes) == ({"NaT"}, [])


@pytest.mark.parametrize(
    "text",
    ["2024-03-14 20:15:30 ET", "2024-03-14 21:15:30+01:00", "1710447330", "45365,8440972222"],
)
def test_keys_keep_the_stamps_that_monitors_have_saved(text, tmp_path):
    [row], _ = read(saved(tmp_path, log_of(text)))
    [plain], _ = read(saved(tmp_path, log_of("2024-03-14 20:15:30")))
    assert row["key"] == plain["key"]


@pytest.mark.parametrize("suffix", ["csv", "jsonl", "parquet"])
def test_converting_keeps_numbers_times_and_keys(suffix, tmp_path):
    logs = [
        saved(tmp_path, log_of("45365", "1710447330123456789"), "numbers"),
        saved(tmp_path, log_of("2024-03-14 20:15:30 ET"), "dates"),
    ]
    cardodds.convert(logs, tmp_path / f"out.{suffix}")
    assert read(tmp_path / f"out.{suffix}")[0] == read(logs)[0]
    if suffix == "csv":
        written = pl.read_csv(tmp_path / "out.csv", infer_schema=False)["time"].to_list()
        assert written[:2] == ["45365", "1710447330123456789"]

"""Logs as people keep them: split columns, rounded ids, joined files and other languages."""

import json

import pytest
from log_reading import read, saved

import cardodds
from cardodds.errors import LogError
from cardodds.logs import shards

WHOLE = "id,hero,board\n1,Qh Js,2c 3c 4c 5d 9s\n2,Th 9d,Jc 5c 4c\n3,2d 2h,\n"
SPLIT_ROWS = "1,Qh,Js,2c,3c,4c,5d,9s\n2,10h,9d,Jc,5c,4c,,\n3,2d,2h,-,-,-,-,-\n"


@pytest.fixture(params=["pooled", "alone"])
def save(request, tmp_path, monkeypatch):
    """Small files and large ones are read by different code."""
    if request.param == "alone":
        monkeypatch.setattr(shards, "_SMALL_FILE_BYTES", 0)
    return lambda text, name="log.csv": saved(tmp_path, text, name)


def read_holdem(paths):
    return read(paths, game="holdem")


@pytest.mark.parametrize(
    "header",
    [
        "id,hero1,hero2,flop1,flop2,flop3,turn,river",
        "ID,Card 1,Card 2,Flop 1,Flop 2,Flop 3,Turn,River",
        "id,Hole card 1,Hole card 2,board_0,board_1,board_2,board_3,board_4",
    ],
)
def test_numbered_columns_are_one_zone(header, save):
    rows, ledger = read_holdem(save(f"{header}\n{SPLIT_ROWS}Total,,,,,,,\n"))
    assert (rows, ledger.set_aside()) == (read_holdem(save(WHOLE))[0], [])


def test_numbered_keys_in_json_lines(tmp_path):
    line = json.dumps({"p1_1": "Ah", "p1_2": "Kd", "P2 card 1": "2c", "P2 card 2": "2d"})
    [row], _ = read_holdem(saved(tmp_path, line))
    assert row["cards"] == {"p1": "Ah Kd", "p2": "2c 2d"}


def test_a_gap_in_numbered_columns_is_damage(save):
    log = save("board1,board2,board3,board4\n2c,3c,,4c\n2c,3c,5c,\n")
    assert read_holdem(log)[1].reasons == {"there is a board4 and no board3": 1}


def test_numbered_columns_of_numbers_stay_facts(save):
    [row], ledger = read_holdem(save("hero,p2_1,p2_2\nAh Kd,10,25\n"))
    assert (row["facts"], ledger.notes) == ({"p2_1": "10.0", "p2_2": "25.0"}, [])


def test_cards_that_are_not_read_are_noted(save):
    _, ledger = read_holdem(save("hero,community,wait\nAh Kd,2c 3d 4c,5s\n"))
    assert "the cards under community were not read" in ledger.notes[0]


@pytest.mark.parametrize(
    ("late", "early"),
    [
        ("15/03/2024,00:01", "14/03/2024,23:58"),
        ("2024-03-15 00:00:00,12:01 AM", "2024-03-14 00:00:00,11:58 PM"),
        ("15.03.2024,0.01", "14.03.2024,23.58"),
        ("20240315,1", "20240314,2358"),
        ("45366,0.000694444", "45365,0.998611111"),
    ],
)
def test_a_date_and_a_time_are_joined(late, early, save):
    rows, _ = read_holdem(save(f"Date,Time,Hero\n{late},Ah Kd\n{early},2c 2d\n"))
    assert [row["time"] for row in rows] == ["2024-03-14T23:58:00", "2024-03-15T00:01:00"]


def test_the_same_cards_and_clock_on_another_day_are_no_copy(save):
    log = save("date,time,hero\n2024-03-14,20:00,Ah Kd\n2024-03-15,20:00,Ah Kd\n")
    assert read_holdem(log)[1].deals == 2


def test_a_time_of_day_orders_nothing(tmp_path):
    log = saved(tmp_path, "time,hero\n23:58,Ah Kd\n11 PM,3c 3d\n00:01:05 ET,2c 2d\n")
    rows, ledger = read_holdem(log)
    assert [row["cards"]["p1"] for row in rows] == ["Ah Kd", "3c 3d", "2c 2d"]
    assert "a time of day with no date" in ledger.notes[0]
    cardodds.convert(log, tmp_path / "out.csv")
    assert (tmp_path / "out.csv").read_text().splitlines()[1].startswith("23:58,")


def test_rounded_ids_name_no_deal(save):
    _, ledger = read_holdem(save("id;hero\n2,51647E+11;Ah Kd\n2,51647E+11;Ah Kd\n"))
    assert (ledger.deals, ledger.copies) == (2, 0)
    assert "a spreadsheet has rounded its ids" in ledger.notes[0]


@pytest.mark.parametrize(
    ("former", "now"),
    [
        ("time,when,hero\n20:00,2024-03-14,Ah Kd\n", "time,date,hero\n20:00,2024-03-14,Ah Kd\n"),
        ("id,hero\n1,Ah Kd\n", "id,hero,flop1,flop2,flop3\n1,Ah Kd,2c,3c,4c\n"),
    ],
)
def test_a_monitor_knows_deals_that_it_saw_before_columns_were_joined(former, now, tmp_path):
    state = tmp_path / "state.json"
    cardodds.audit(saved(tmp_path, former), game="holdem", monitor=state)
    report = cardodds.audit(saved(tmp_path, now), game="holdem", monitor=state)
    assert (report.monitor.new_deals, report.monitor.seen_before) == (0, 1)


@pytest.mark.parametrize(
    ("second", "cause"),
    [
        ("id,hero,flop,river,turn", "river where the first has turn"),
        ("Hero,ID,Flop,Turn,River", "hero where the first has id"),
        ("id,villain,flop,turn,river", "villain where the first has hero"),
        ("id,stake,hero,flop,turn,river", "stake where the first has hero"),
    ],
)
def test_a_second_header_in_another_order_is_refused(second, cause, save):
    log = save(f"id,hero,flop,turn,river\n1,Ah Kd,2c 3c 4c,5d,9s\n{second}\n")
    with pytest.raises(LogError, match=f"line 3.*a second header has {cause}"):
        read_holdem(log)


def test_facts_that_name_zones_are_no_header(save):
    log = save("id,hero,street,winner\n1,DhBs,flop,hero\n2,n/a,flop,hero\n3,Ah Kd,flop,hero\n")
    assert read_holdem(log)[1].deals == 2


@pytest.mark.parametrize(
    "log",
    [
        "id,hero,board\n1,DhBs,2c 3c 4c 5d 9s\n2,[10h 9d],Bc 5c 4c\n3,2♦ 2♥,n/a\n",
        "id,hero,board\n1,Dco Vp,2t 3t 4t 5ca 9p\n2,Tco 9ca,Vt 5t 4t\n3,2ca 2co,\n",
    ],
)
def test_cards_in_another_language(log, save):
    rows, ledger = read_holdem(save(log))
    assert rows == read_holdem(save(WHOLE))[0]
    assert "in a deal log were read as" in ledger.notes[0]


def test_each_file_has_its_own_language(save):
    german = save("id,hero\n1,Dh Bs\n", "a.csv")
    english = save("id,hero\n2,Qh Js\n3,Dh Jc\n", "b.csv")
    rows, ledger = read_holdem([german, english])
    assert [row["cards"]["p1"] for row in rows] == ["Qh Js", "Qh Js"]
    assert [(skip.file, skip.line) for skip in ledger.skipped] == [(str(english), 3)]

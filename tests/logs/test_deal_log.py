import gzip
import json
import pickle
import random
import zipfile

import polars as pl
import pytest
from log_reading import read, saved

import cardodds
from cardodds.errors import LimitError, LogError
from cardodds.logs import shards, spool
from cardodds.logs.readers import blocks, sources

CLEAN = """\
id,table,time,p1,p2,board,won,stake
1,7,2024-03-02 09:05:00,Ah Kd,Tc Td,2c 3d 4h,true,0.5
2,1200,2024-03-14 20:15:30,Qs Qh,7c 2d,,false,1500.5
3,7,2024-04-01 00:00:00,5s 6s,Jd 9c,Ac Kc Th 8d 2s,true,2
"""
SPREADSHEET = """\
Deals of the board;;;;;;;

 ID ;Table;TIME;P1;P2;Board;Won?;Stake;
3;7,0;01.04.2024 00:00;5♠ 6♠;jd9c;[Ac, Kc, 10h, 8d, 2s];YES;2;
;;;;;;;;
1;7;02.03.2024 09:05;AH/KD;10c 10d;"2c;3d;4h";1;0,5;
 ID ;Table;TIME;P1;P2;Board;Won?;Stake;
2;1.200;14.03.2024 20:15:30; Qs  Qh ;7c,2d;-;No;1.500,5
"""


def test_a_clean_log(tmp_path):
    rows, _ = read(saved(tmp_path, CLEAN))
    assert rows[0]["cards"] == {"p1": "Ah Kd", "p2": "Tc Td", "flop": "2c 3d 4h"}
    assert rows[1]["facts"] == {"won": "0.0", "stake": "1500.5"}
    assert {(row["game"], row["players"], row["logged"]) for row in rows} == {
        ("holdem", 2, ("p1", "p2"))
    }


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize("separator", [";", "\t"])
def test_a_spreadsheets_log_reads_as_the_clean_one(encoding, separator, tmp_path):
    text = SPREADSHEET.replace(";", separator).replace("\n", "\r\n")
    rows, ledger = read(saved(tmp_path, text.encode(encoding)))
    assert (rows, ledger.records) == (read(saved(tmp_path, CLEAN))[0], 3)


def test_every_container_reads_alike(tmp_path):
    clean = saved(tmp_path, CLEAN)
    frame = pl.read_csv(clean, try_parse_dates=True).with_columns(pl.col("p1").str.split(" "))
    frame.write_parquet(tmp_path / "a")
    frame.write_ndjson(tmp_path / "b")
    saved(tmp_path, gzip.compress(CLEAN.encode()), "c")
    with zipfile.ZipFile(tmp_path / "d", "w") as archive:
        archive.writestr("inner/log", gzip.compress((tmp_path / "a").read_bytes()))
        archive.writestr("__MACOSX/._log", "junk")
    expected = read(clean)[0]
    for name in "abcd":
        assert read(tmp_path / name)[0] == expected
    rows, ledger = read(tmp_path)
    assert (rows, ledger.copies, ledger.unread) == (expected, 12, {})


def test_one_clear_date_settles_the_rest(tmp_path):
    log = "time,hero\n01/02/2024,Ah Kd\n02/01/2024,2c 2d\n"
    rows, ledger = read(saved(tmp_path, log + "01/13/2024,3c 3d\n"), game="holdem")
    assert ([row["time"][5:10] for row in rows], ledger.notes) == (["01-02", "01-13", "02-01"], [])
    assert "read two ways" in read(saved(tmp_path, log), game="holdem")[1].notes[0]


def test_damaged_rows_are_listed_and_spoil_no_other(tmp_path):
    lines = [
        "p1,p2,flop,turn,note",
        "Ah Kd,Qc Qd,,,",
        "Ah Kd,Ah Qd,,,",
        "",
        'Ah Kd,"Qc Qd,,,',
        "2h 2d,3c 3d,,,",
        "Ah,Qc Qd,,,",
        "Ah Kd,Qc Qd,,,a,b",
        '4h 4d,5c 5d,,,"two',
        'lines"',
        "AhzKd,Qc Qd,,,",
        "Ah Kd,Qc Qd,,2c,",
        "6h 6d,7c 7d",
    ]
    rows, ledger = read(saved(tmp_path, "\n".join(lines)))
    assert [row["cards"]["p1"] for row in rows] == ["Ah Kd", "2h 2d", "4h 4d", "6h 6d"]
    assert [skip[1:] for skip in ledger.skipped] == [
        (3, "Ah appears twice"),
        (5, "a quotation mark is not closed"),
        (7, "p1 has 1 card, not 2"),
        (8, "the row has 6 cells, and the header 5"),
        (11, "zKd is not a card of this deck"),
        (12, "there is a turn and no flop"),
    ]


def test_only_the_first_hundred_are_listed(tmp_path):
    good = json.dumps({"hero": ["Ah", "Kd"]})
    _, ledger = read(saved(tmp_path, "\n".join([good, *["{broken"] * 150])))
    assert (len(ledger.skipped), ledger.reasons) == (100, {"the line is not a JSON object": 150})


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "it is empty"),
        ("p1,p2\n", "a header and no rows"),
        ("p1,P1\nAh Kd,2c 2d\n", "two columns are called p1"),
        ("a,b\n1,2\n", "not a known hand history"),
        ("p1,p2\nAh Ah,2c 2d\n", "line 2: Ah appears twice"),
        ("id,hero\n1,\n", "no card was seen"),
        ("question,deals,hits\nhero is AA,5,1\n", "--counts"),
        ("PAR1 and no more", "Parquet file is damaged"),
    ],
)
def test_no_usable_deal_is_an_error(text, said, tmp_path):
    with pytest.raises(LogError, match=said):
        read(saved(tmp_path, text), game="holdem")


@pytest.mark.parametrize(
    "game",
    [
        "holdem",
        "shortdeck",
        "omaha",
        "draw",
        "sheepshead",
        "skat",
        "euchre",
        "doppelkopf",
        "bridge",
        "blackjack",
    ],
)
def test_the_game_is_detected(game, tmp_path):
    cardodds.deal(40, tmp_path / "log.csv", game=game)
    rows, _ = read(tmp_path / "log.csv")
    assert [row["game"] for row in rows] == [game] * 40


@pytest.mark.parametrize(
    ("game", "columns", "detected"),
    [
        ("cribbage", {"p1": "p1", "p2": "p2", "starter": "starter"}, "cribbage"),
        ("baccarat", {"p1": "punto", "p2": "banco"}, "baccarat"),
        ("omaha6", {"p1": "p1", "p2": "p2"}, "omaha6"),
        ("blackjack", {"p1": "p1", "p2": "p2"}, "blackjack"),
        ("video_poker", {"p1": "p1"}, "draw"),
    ],
)
def test_games_that_deal_alike_are_told_apart_by_headings(game, columns, detected, tmp_path):
    path = tmp_path / "log.csv"
    cardodds.deal(400, path, game=game, seed=1, players=2 if "p2" in columns else 1)
    frame = pl.read_csv(path).rename({"punto": "p1", "banco": "p2"}, strict=False)
    if detected == "blackjack":
        frame = frame.with_columns(p2=pl.col("p1"))  # Only a shoe can deal a card twice.
    frame.select(*columns).rename(columns).write_csv(path)
    assert {row["game"] for row in read(path)[0]} == {detected}


def layouts(frame, folder, **options):
    frame.write_csv(folder / "log.csv")
    rows, ledger = read(folder / "log.csv", **options)
    return {(row["players"], row["logged"]) for row in rows}, ledger


def emptied(frame, column, where):
    return frame.with_columns(pl.when(~where).then(pl.col(column)))


def test_a_seat_that_is_often_empty_is_shown_by_choice(tmp_path):
    frame = emptied(cardodds.deal(300, players=3), "p3", ~pl.col("p3").str.contains("A"))
    found, ledger = layouts(frame, tmp_path)
    assert found == {(3, ("p1", "p2"))}
    assert "p3 may be empty" in ledger.notes[-1]


def test_table_sizes_are_split(tmp_path):
    frame = cardodds.deal(300, players=3).drop("flop", "turn", "river")
    both = {(2, ("p1", "p2")), (3, ("p1", "p2", "p3"))}
    assert layouts(emptied(frame, "p3", pl.col("id").cast(int) > 100), tmp_path)[0] == both
    sized = frame.with_columns(players=2 + pl.col("id").cast(int) % 2)
    assert layouts(emptied(sized, "p3", pl.col("players") == 2), tmp_path)[0] == both
    assert layouts(frame, tmp_path, players=9)[0] == {(9, ("p1", "p2", "p3"))}


def test_a_rare_gap_is_damage(tmp_path):
    frame = emptied(cardodds.deal(300, players=3), "p2", pl.col("id") == "9")
    assert [skip[1:] for skip in layouts(frame, tmp_path)[1].skipped] == [(10, "p2 is empty")]


def test_the_last_zone_of_a_whole_deck_is_worked_out(tmp_path):
    frame = cardodds.deal(20, game="sheepshead")
    frame.drop("blind").write_csv(tmp_path / "log.csv")
    rows, _ = read(tmp_path / "log.csv", game="sheepshead")
    assert [set(row["cards"]["blind"].split()) for row in rows] == [
        set(b.split()) for b in frame["blind"]
    ]


def test_without_ids_a_repeat_is_kept_and_an_overlap_is_a_copy(tmp_path):
    frame = cardodds.deal(30, game="skat").drop("id")
    pl.concat([frame[:20], frame[:1]]).write_csv(tmp_path / "a.csv")
    frame[10:].write_csv(tmp_path / "b.csv")
    rows, ledger = read(tmp_path)
    assert (len(rows), ledger.copies) == (31, 10)


def test_without_ids_a_grown_log_keeps_its_keys_and_equal_hands_stay(tmp_path):
    frame = cardodds.deal(400).select(hero="p1")
    frame[:300].write_csv(tmp_path / "a.csv")
    frame.write_csv(tmp_path / "b.csv")
    cardodds.deal(400, seed=1).select(hero="p1").write_csv(tmp_path / "c.csv")
    assert read(tmp_path)[1].copies == 300
    assert read([tmp_path / "b.csv"] * 2)[1].copies == 400


def test_keys_never_change(tmp_path):
    """A monitor's saved state holds them."""
    assert read(saved(tmp_path, CLEAN))[0][0]["key"] == 8232944564168636790


@pytest.mark.parametrize("suffix", ["csv", "jsonl", "parquet"])
def test_shards_and_spooling_change_nothing(suffix, tmp_path, monkeypatch):
    frame = cardodds.deal(600, game="sheepshead").with_columns(time=pl.col("id").cast(int) // 3)
    frame = frame.with_columns(p1=pl.when(pl.col("id") == "500").then(pl.lit("?!")).otherwise("p1"))
    order = random.Random(1).sample(range(600), 600)
    path = tmp_path / "log"
    getattr(frame[order], f"write_{suffix.replace('jsonl', 'ndjson')}")(path)
    rows, ledger = read(path, game="sheepshead")
    assert [int(row["id"]) for row in rows] == [n for n in range(1, 601) if n != 500]
    assert ledger.skipped[0].line == order.index(499) + 1 + (suffix == "csv")

    monkeypatch.setattr(shards, "SHARD_BYTES", path.stat().st_size // 4)
    monkeypatch.setattr(shards, "SHARD_ROWS", 150)
    monkeypatch.setattr(spool, "ROWS_IN_MEMORY", 200)

    def workers(parts):
        assert len(parts) >= 4
        sent = (shards.read_shard(pickle.loads(pickle.dumps(part))) for part in parts)
        return [pickle.loads(pickle.dumps(result)) for result in sent]

    assert read(path, game="sheepshead", workers=workers) == (rows, ledger)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16"])
def test_every_part_of_a_large_log_is_read_in_its_encoding(encoding, tmp_path, monkeypatch):
    text = cardodds.deal(200).with_columns(table=pl.lit("Café €5")).write_csv()
    monkeypatch.setattr(shards, "SHARD_BYTES", len(text) // 4)
    rows, _ = read(saved(tmp_path, text.encode(encoding)))
    assert [row["table"] for row in rows] == ["Café €5"] * 200


def test_a_cut_off_archive_gives_what_it_holds(tmp_path):
    packed = gzip.compress(cardodds.deal(2000).write_csv().encode())
    rows, ledger = read(saved(tmp_path, packed[: len(packed) // 2]))
    assert 900 < len(rows) < 1100
    assert f"from line {len(rows) + 2} on" in ledger.unread[str(tmp_path / "log.csv")]


def test_limits(tmp_path, monkeypatch):
    with pytest.raises(LimitError, match="line 5: the line is longer"):
        read(saved(tmp_path, CLEAN + "x" * (blocks.MAX_LINE_BYTES + 1)))
    monkeypatch.setattr(sources, "ANY_RATIO_BYTES", 1000)
    endless = (CLEAN + "\n" * 500_000).encode()
    with zipfile.ZipFile(tmp_path / "log.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("log", endless)
    for path in (tmp_path / "log.zip", saved(tmp_path, gzip.compress(endless))):
        with pytest.raises(LimitError, match="unpacks to more"):
            read(path)

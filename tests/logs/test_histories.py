"""Each file in `histories/` starts with the same hand, as its site would write it."""

import random

import pytest
from log_reading import HISTORIES, read, saved

from cardodds.errors import Error, LogError
from cardodds.logs import shards
from cardodds.logs.ledger import Ledger
from cardodds.logs.readers import site_files
from cardodds.logs.readers.blocks import blocks
from cardodds.logs.readers.records import poker_game

HAND = {"p1": "Ah Kd", "p3": "7c 7d", "flop": "2c Ts Jh", "turn": "5d", "river": "9s"}
POKER = sorted(path.name for path in HISTORIES.iterdir() if path.suffix not in (".pbn", ".lin"))


def text_of(name):
    return (HISTORIES / name).read_text("utf-8")


@pytest.mark.parametrize("name", POKER)
def test_each_format_gives_the_hand_whatever_the_file_is_called(name, tmp_path):
    (first, *_), ledger = read(saved(tmp_path, text_of(name), "hands"))
    open_cards = name == "ignition.txt"
    assert first["cards"] == HAND | ({"p2": "4s 3h"} if open_cards else {})
    assert first["logged"] == (("p1", "p2", "p3") if open_cards else ("p1",))
    assert (first["game"], first["players"], first["hero"]) == ("holdem", 3, True)
    in_new_york = name in ("pokerstars.txt", "partypoker.txt")
    assert first["time"] == ("2024-03-15T00:15:30" if in_new_york else "2024-03-14T20:15:30")
    assert first["id"].endswith("1001")
    assert list(ledger.formats) == [name.split(".")[0].removesuffix("-old")]
    assert not ledger.skipped


@pytest.mark.parametrize("name", sorted(path.name for path in HISTORIES.iterdir()))
def test_windows_encodings_read_alike(name, tmp_path):
    text = text_of(name).replace("\n", "\r\n")
    path = saved(tmp_path, text.encode("utf-16") + b"\n", name)
    assert read(path)[0] == read(HISTORIES / name)[0]


@pytest.mark.parametrize("name", [name for name in POKER if name.endswith(".txt")])
def test_a_terminals_colours_and_a_word_processors_dashes_change_nothing(name, tmp_path):
    text = text_of(name).replace(" - ", " – ").replace("Ah", "\x1b[1;32mAh\x1b[0m")
    path = saved(tmp_path, text, name)
    assert read(path)[0] == read(HISTORIES / name)[0]


def test_sites_joined_in_one_file_are_all_read(tmp_path):
    names = [name for name in POKER if name.endswith(".txt")]
    rows, _ = read(saved(tmp_path, "\n".join(map(text_of, names))))
    assert {row["key"] for row in rows} == {
        row["key"] for row in read([HISTORIES / n for n in names])[0]
    }


@pytest.mark.parametrize("size", [7, 100, 333])
def test_hands_and_their_lines_do_not_depend_on_where_blocks_end(size):
    data = "".join(map(text_of, ["pokerstars.txt", "888.txt", "winning-old.txt"])).encode()
    pieces = [data[at : at + size] for at in range(0, len(data), size)]
    whole = list(site_files.read(blocks([data], "utf-8", ""), "", Ledger()))
    assert list(site_files.read(blocks(pieces, "utf-8", ""), "", Ledger())) == whole
    assert [record["#line"] for record in whole] == [1, 26, 36, 51]


def test_a_players_own_zone_gives_way_to_the_sites(tmp_path):
    both = "2024/03/15 3:15:30 CUST [2024/03/14 20:15:30 ET]"
    text = text_of("pokerstars.txt").replace("2024/03/14 20:15:30 ET", both)
    assert read(saved(tmp_path, text))[0] == read(HISTORIES / "pokerstars.txt")[0]


def test_a_later_run_holds_only_its_own_cards():
    [row], _ = read(HISTORIES / "ggpoker.txt")
    assert row["extra"] == [[-1, -1, -1, 10, 40]]


def test_indented_lines_and_nul_bytes(tmp_path):
    text = "\0" + "".join(" " + line for line in text_of("pokerstars.txt").splitlines(True))
    assert read(saved(tmp_path, text))[0] == read(HISTORIES / "pokerstars.txt")[0]


def test_russian_ranks(tmp_path):
    text = text_of("888.txt").replace("Ah, Kd", "Тh, Кd").replace("Jh", "Вh")
    assert read(saved(tmp_path, text.encode("cp1251")))[0][0]["cards"] == HAND


def test_a_hand_cut_off_by_the_next_keeps_its_whole_streets(tmp_path):
    text = text_of("pokerstars.txt")
    cut = text[: text.index(" [9s]")] + text[text.index("PokerStars Hand #1002") :]
    rows, _ = read(saved(tmp_path, cut))
    assert [list(row["cards"]) for row in rows] == [["p1", "flop", "turn"], ["p1"]]


@pytest.mark.parametrize(
    ("old", "new", "line", "reason"),
    [
        ("[3s 8c]", "[3s 3s]", 26, "3s appears twice"),
        ("[3s 8c]", "[3s 8z]", 26, "8z is not a card of this deck"),
        ("[3s 8c]", "[3s 8", 26, "the line with the hero's cards is damaged or cut off"),
        ("[5d]", "[Kd]", 1, "Kd appears twice"),
        ("PokerStars Hand #1002", "Pok", 26, "the hand has no header that is known"),
    ],
)
def test_a_damaged_hand_is_counted_and_the_other_is_read(old, new, line, reason, tmp_path):
    path = saved(tmp_path, text_of("pokerstars.txt").replace(old, new))
    rows, ledger = read(path)
    assert (len(rows), ledger.records, ledger.skipped) == (1, 2, [(str(path), line, reason)])


@pytest.mark.parametrize(
    ("title", "game"),
    [
        ("Tournament #5, $6+$1 USD Hold'em No Limit", "holdem"),
        ("Tournament #5, Omaha Fans Special Hold'em No Limit", "holdem"),
        ("6+ Hold'em No Limit", "shortdeck"),
        ("ShortDeck No Limit", "shortdeck"),
        ("5 Card Omaha Pot Limit", "omaha5"),
        ("PLO-6 ($1/$2)", "omaha6"),
        ("8-Game (7 Card Stud Hi/Lo Limit)", "stud"),
        ("Triple Draw 2-7 Lowball Limit", "draw"),
    ],
)
def test_games_by_title(title, game):
    assert poker_game(title) == game


def test_other_games_are_counted_by_name(tmp_path):
    text = text_of("pokerstars.txt")
    badugi = text.replace("Hold'em No", "Badugi").replace("#100", "#200")
    rows, ledger = read([saved(tmp_path, text + badugi), HISTORIES / "phh.phhs"])
    assert (len(rows), ledger.variants) == (3, {"badugi": 2, "razz": 1})
    assert read(HISTORIES, game="bridge")[1].variants["holdem"] == 12


def test_a_game_file_stands_in_for_the_game_that_it_extends(tmp_path):
    mine = saved(tmp_path, 'extends = "holdem"', "mine.toml")
    assert read(HISTORIES / "888.txt", game=mine)[0][0]["game"] == "mine"


def test_another_players_export_of_a_hand_is_a_copy(tmp_path):
    other = text_of("888.txt").replace("Ann [ Ah, Kd ]", "Zoe [ 7c, 7d ]")
    assert read([HISTORIES / "888.txt", saved(tmp_path, other)])[1].copies == 1


def test_a_hero_who_is_sometimes_hidden_is_shown_by_choice(tmp_path):
    text = text_of("ipoker.xml")
    game = text[text.index("<game ") : text.index("</session>")]
    hidden = game.replace("HA DK", "X X").replace("1001", "1002")
    rows, _ = read(saved(tmp_path, text.replace(game, game + hidden)))
    assert [row["logged"] for row in rows] == [(), ()]


def test_xml_entities_are_not_expanded(tmp_path):
    text = text_of("ipoker.xml").replace("HA DK", "&own;")
    text = text.replace("<session", '<!DOCTYPE session [<!ENTITY own "HA DK">]><session')
    with pytest.raises(LogError, match="&own"):
        read(saved(tmp_path, text))


def test_bridge_faults_in_the_data_are_told_apart():
    rows, ledger = read([HISTORIES / "match.pbn", HISTORIES / "table.lin"])
    assert [row["cards"]["p1"] for row in rows] == ["As Ks Qs Js Th 9h 8h 7d 6d 5d 4c 3c 2c"]
    assert (ledger.records, ledger.copies, ledger.placeholders) == (6, 2, 1)
    assert [skip[1:] for skip in ledger.skipped] == [
        (14, "board 3 has the cards of board 1: taken as miscopied"),
        (17, "the deal is partial"),
    ]


def test_lin_starts_at_south_and_may_leave_out_east():
    [lin], [pbn] = (read(HISTORIES / name)[0] for name in ("table.lin", "match.pbn"))
    for seat, hand in pbn["cards"].items():
        assert sorted(lin["cards"][seat].split()) == sorted(hand.split())


def test_mangled_files_are_accounted_for_or_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(shards, "_RECORDS_IN_A_FRAME", 50)
    rng = random.Random(1)
    for number, path in enumerate(sorted(HISTORIES.iterdir()) * 10):
        data = bytearray(path.read_bytes())
        for _ in range(3):
            at = rng.randrange(len(data))
            data[at : at + rng.randrange(12)] = bytes(rng.choices(b'[]"|:,\n A1\xff', k=2))
        saved(tmp_path, bytes(data), str(number))
    rows, ledger = read(tmp_path)
    assert rows and ledger.skipped
    with pytest.raises(Error, match="no usable deal"):
        read(saved(tmp_path, rng.randbytes(5000)))

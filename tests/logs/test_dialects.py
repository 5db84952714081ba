"""The ways in which sites, languages and programs vary their histories and bridge records."""

import json
import random
import re
from pathlib import Path

import pytest
from log_reading import HISTORIES, read, saved

import cardodds
from cardodds.errors import LogError
from cardodds.logs.ledger import Ledger
from cardodds.logs.readers import site_files
from cardodds.logs.readers.blocks import Block
from cardodds.logs.readers.records import FORMAT, RAW

DIALECTS = Path(__file__).parent / "dialects"
CASES = list(map(json.loads, (DIALECTS / "expected.jsonl").read_text("utf-8").splitlines()))
STARS = (HISTORIES / "pokerstars.txt").read_text("utf-8")
DECK = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"]


def text_of(name):
    return (DIALECTS / name).read_text("utf-8")


def cells(row, *columns):
    return re.findall(r"\b[2-9TJQKA][cdhs]\b", " ".join(str(row.get(name)) for name in columns))


def cards_of(path):
    return [(row["players"], row["cards"]) for row in read(path)[0]]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["files"][0])
def test_each_dialect_converts_to_its_deals(case, tmp_path):
    cardodds.convert([DIALECTS / name for name in case["files"]], tmp_path / "out.jsonl")
    rows = map(json.loads, (tmp_path / "out.jsonl").read_bytes().splitlines())
    for deal, row in zip(case["deals"], rows, strict=True):
        assert set(cells(row, *row)) == set(deal["cards"].split())
        assert cells(row, "flop", "turn", "river") == deal["board"].split()
        assert (row.get("extra_boards") or "") == "|".join(deal.get("extra_boards", []))
        assert set(cells(row, "north")) == set(deal.get("north", "").split())
        assert row["id"].endswith(deal["id"] or "")
        assert str(row.get("time")).startswith(deal.get("time", ""))


def hands_888(count, ranks="T J Q K A", suits="c d h s"):
    rng = random.Random(1)
    words = dict(zip("TJQKAcdhs", f"{ranks} {suits}".split(), strict=True))
    hands = []
    for number in range(count):
        cards = [words.get(rank, rank) + words[suit] for rank, suit in rng.sample(DECK, 7)]
        hands.append(
            f"***** 888poker Hand History for Game {number} *****\n"
            "$1/$2 Blinds No Limit Holdem - *** 17 09 2023 20:41:08\n"
            "Seat 1: Ann ( $200 )\nSeat 2: Bo ( $200 )\n** Dealing down cards **\n"
            f"Dealt to Ann [ {', '.join(cards[:2])} ]\n"
            f"** Dealing flop ** [ {', '.join(cards[2:5])} ]\n"
            f"Bo shows [ {', '.join(cards[5:])} ]\n\n"
        )
    return "".join(hands)


@pytest.mark.parametrize(
    ("ranks", "suits", "encoding"),
    [
        ("T B V H A", "k r h s", "utf-8"),
        ("10 B D K A", "Kreuz Karo Herz Pik", "utf-8"),
        ("T Kn D K E", "k r h s", "utf-8"),
        ("T J Q K A", "t d c p", "utf-8"),
        ("T J Q K A", "p o c e", "utf-8"),
        ("T J Q K A", "f q c p", "utf-8"),
        ("T V D R A", "Trèfle Carreau Cœur Pique", "cp1252"),
        ("T В Д К Т", "т б ч п", "utf-8"),
        ("10 В Д К Т", "c d h s", "cp1251"),
        ("10 J Q K A", "♣ ♦ ♥ ♠", "utf-8"),
    ],
)
def test_each_languages_cards_read_as_the_english_do(ranks, suits, encoding, tmp_path):
    foreign = saved(tmp_path, hands_888(40, ranks, suits).encode(encoding), "foreign")
    assert cards_of(foreign) == cards_of(saved(tmp_path, hands_888(40)))


def test_a_card_from_another_language_is_damage(tmp_path):
    text = hands_888(40, suits="t d c p")
    rows, ledger = read(saved(tmp_path, re.sub(r"Ann \[ \w\w", "Ann [ 2s", text, count=1)))
    assert (len(rows), list(ledger.reasons)) == (39, ["2s is not a card in the file's language"])


def test_a_language_that_is_not_known_leaves_no_biased_remainder(tmp_path):
    with pytest.raises(LogError, match="ranks are in no one language that is known"):
        read(saved(tmp_path, hands_888(40, ranks="T G M Z A")))


def test_too_few_cards_to_tell_the_language(tmp_path):
    with pytest.raises(LogError, match="too few cards to tell whether the ranks are Dutch or Fr"):
        read(saved(tmp_path, text_of("888-blank-names.txt").replace("Ks", "Vs")))


TRANSLATIONS = {
    "Main PokerStars n°1001 :": ("Siège", "CARTES FERMÉES", "Distribuées Ann", "TOURNANT", "abat"),
    "Mão PokerStars #1001:": ("Lugar", "CARTAS DA MÃO", "Ann recebe", "TURN", "mostra"),
    "Раздача PokerStars №1001:": ("Место", "ЗАКРЫТЫЕ КАРТЫ", "Карты Ann", "ТЕРН", "открывает"),
    "PokerStars Hand #1001:": ("Platz", "HOLE CARDS", "Ann bekommt:", "TURN", "zeigt"),
}  # fmt: skip


@pytest.mark.parametrize("header", TRANSLATIONS)
def test_pokerstars_in_other_languages(header, tmp_path):
    english = STARS[: STARS.index("PokerStars Hand #1002")]
    text = english.replace("PokerStars Hand #1001:", header).replace("2024/03/14", "14.03.2024")
    originals = ("Seat", "HOLE CARDS", "Dealt to Ann", "TURN", "shows")
    for original, translation in zip(originals, TRANSLATIONS[header], strict=True):
        text = text.replace(original, translation)
    assert read(saved(tmp_path, text))[0] == read(saved(tmp_path, english, "english"))[0]


@pytest.mark.parametrize("gap", ["\n\n\n", "\n"])
@pytest.mark.parametrize("before", [0, 1])
def test_a_hand_with_an_unknown_header_takes_nothing_from_another(before, gap, tmp_path):
    hands = text_of("unknown-header.txt").strip().split("\n\n\n")
    rows, ledger = read(saved(tmp_path, gap.join([hands[0], hands[before], hands[2]])))
    assert rows == read(saved(tmp_path, hands[0], "alone"))[0]
    assert ledger.reasons == {"the hand has no header that is known": 1}


def test_unknown_hands_are_counted_at_the_start_and_in_any_language(tmp_path):
    known, _, unknown = text_of("unknown-header.txt").strip().split("\n\n\n")
    unknown = unknown.replace("HOLE CARDS", "KORT").replace("Seat", "Plats")
    rows, ledger = read(saved(tmp_path, "\n\n".join([unknown, known, unknown])))
    assert rows == read(saved(tmp_path, known, "alone"))[0]
    assert [skip.line for skip in ledger.skipped] == [1, 65]


@pytest.mark.parametrize(
    ("name", "site"),
    [("site-mislabelled.txt", "coinpoker"), ("clubgg.txt", "clubgg")],
)  # fmt: skip
def test_a_record_has_its_site_and_its_text(name, site):
    [record] = site_files.read([Block(text_of(name).encode(), 1)], name, Ledger())
    assert (record[FORMAT], record[RAW]) == (site, text_of(name).rstrip())


def test_players_with_blank_names_keep_their_seats(tmp_path):
    text = text_of("888-blank-names.txt").replace(" did not show his hand", " shows [ 2c, 2d ]")
    assert cards_of(saved(tmp_path, text)) == [
        (3, {"p1": "4h Ks", "p2": "2c 2d", "flop": "8h As 4d"})
    ]


def test_stud_hands_are_never_taken_as_logged_even_at_a_table_of_eight(tmp_path):
    more = "".join(f"Seat {seat}: x{seat} ($9 in chips)\n" for seat in (1, 3, 4, 6, 7, 8))
    [row], _ = read(saved(tmp_path, text_of("stud.txt").replace("Seat 2:", more + "Seat 2:", 1)))
    assert (row["players"], row["logged"]) == (7, ())
    assert row["cards"] == {"p1": "Qd Qs 4c 9h 2d 9s Jc", "p2": "7h 3s Kd 8c 5h Ts 7d"}


@pytest.mark.parametrize(
    ("move", "shown"), [("discards 1 card", {}), ("stands pat", {"p2": "3c 3d 3h 7s 7c"})]
)
def test_a_draw_hand_is_the_one_first_dealt(move, shown, tmp_path):
    draw = (
        "*** FIRST DRAW ***\ntarnfox22: discards 5 cards [9c 2s Jh 6d 4h]\n"
        f"Dealt to tarnfox22 [As Ks Qs Js Ts]\nwrenyak34: {move}\n"
        "tarnfox22: shows [As Ks Qs Js Ts]\nwrenyak34: shows [3c 3d 3h 7s 7c]"
    )
    text = text_of("draw.txt").replace("tarnfox22: folds", draw)
    assert cards_of(saved(tmp_path, text)) == [(2, {"p1": "9c 2s Jh 6d 4h", **shown})]


@pytest.mark.parametrize(
    ("dealing", "boards"),
    [
        ("6dKhJh 2c2d2h 3h 4h 5s 7s", "2c 2d 2h 4h 7s"),
        ("6dKhJh 3h 5s 2c2d2h 4h 7s", "2c 2d 2h 4h 7s"),
        ("6dKhJh3h5s 2c2d2h4h7s", "2c 2d 2h 4h 7s"),
        ("6dKhJh bet 3h 5s 4h 7s", "6d Kh Jh 4h 7s"),
        ("6d Kh Jh 3h bet 5s 4h 7s", "6d Kh Jh 3h 4h|6d Kh Jh 3h 7s"),
    ],
)
def test_phh_boards(dealing, boards, tmp_path):
    moves = ["p1 cc" if cards == "bet" else f"d db {cards}" for cards in dealing.split()]
    text = f"variant = 'NT'\nactions = {['d dh p1 Qc6c', 'd dh p2 As9d', *moves]}"
    cardodds.convert(saved(tmp_path, text, "hand.phh"), tmp_path / "out.jsonl")
    row = json.loads((tmp_path / "out.jsonl").read_bytes())
    assert (row["turn"], row["river"], row["extra_boards"]) == ("3h", "5s", boards)


def test_open_hand_history_however_it_is_laid_out(tmp_path):
    text = text_of("open-hand-history.ohh")
    hands = [json.loads(hand) for hand in text.split("\n\n") if hand.strip()]
    expected = read(DIALECTS / "open-hand-history.ohh")[0]
    assert read(saved(tmp_path, json.dumps(hands, indent=2)))[0] == expected
    rows, ledger = read(saved(tmp_path, text[:300] + text))
    assert (rows, list(ledger.reasons)) == (expected, ["the hand is not valid JSON"])


def test_pokernow_games_are_told_apart_without_their_ids_too(tmp_path):
    for name in ("pokernow-two-games-1.csv", "pokernow-two-games-2.csv"):
        for copy in ("a", "b"):
            saved(tmp_path, re.sub(r"\(id: \w+\)", "", text_of(name)), copy + name)
    rows, ledger = read(tmp_path)
    assert (len(rows), ledger.copies) == (2, 2)


def test_mangled_dialects_are_accounted_for(tmp_path):
    rng = random.Random(1)
    for number, path in enumerate(sorted(DIALECTS.iterdir()) * 6):
        data = bytearray(path.read_bytes())
        for _ in range(3):
            at = rng.randrange(len(data))
            data[at : at + rng.randrange(12)] = bytes(rng.choices(b'[]"|:,\n A1', k=2))
        saved(tmp_path, bytes(data), str(number))
    rows, ledger = read(tmp_path)
    assert rows and ledger.skipped

"""The command, and the money of hands that are out of the ordinary."""

import csv
import io
import json
from fractions import Fraction
from pathlib import Path

import pytest
from terminal import run

import cardodds

HANDS = Path(__file__).parent / "all-ins.txt"
DIALECTS = Path(__file__).parent.parent / "logs" / "dialects"

# The hero has 9 outs in 44.
DRAW = """\
PokerStars Hand #1: Hold'em No Limit ($1/$2 USD) - 2024/03/14 20:01:07 ET
Table 'Wren' 6-max Seat #1 is the button
Seat 1: Hero ($50 in chips)
Seat 2: Ann ($50 in chips)
Seat 3: Bo ($50 in chips)
Hero: posts small blind $1
Ann: posts big blind $2
*** HOLE CARDS ***
Dealt to Hero [Qh Jh]
Bo: folds
Hero: raises $8 to $10
Ann: calls $8
*** FLOP *** [2h 7h Kc]
Hero: checks
Ann: checks
*** TURN *** [2h 7h Kc] [4s]
Hero: bets $40 and is all-in
Ann: calls $40 and is all-in
*** RIVER *** [2h 7h Kc 4s] [9h]
*** SHOW DOWN ***
Hero: shows [Qh Jh]
Ann: shows [As Ad]
Hero collected $97 from pot
*** SUMMARY ***
Total pot $100 | Rake $3
"""
BLIND, WIN = "Ann: posts big blind $2\n", "Hero collected $97 from pot\n"


@pytest.fixture
def luck_of(tmp_path):
    def read(*hands, **options):
        (tmp_path / "hands.txt").write_text("\n\n".join(hands), "utf-8")
        return cardodds.luck(tmp_path / "hands.txt", **options)

    return read


@pytest.mark.parametrize(
    ("line", "more"),
    [
        ("", 0),
        ("Bo: posts straddle $4", 4),
        ("Bo: straddle $4", 4),
        ("Bo: posts small & big blinds $3", 3),
        ("Bo: posts small blind $1", 1),
        ("Bo: posts the ante $2", 2),
        ("Cash Drop to Pot : total $5", 5),
    ],
)
def test_dead_money_joins_the_pot(luck_of, line, more):
    hand = DRAW.replace(BLIND, f"{BLIND}{line}\n").replace("$97", f"${97 + more}")
    (all_in,) = luck_of(hand.replace("\n\n", "\n")).all_ins
    assert (all_in.net, all_in.expected) == (47 + more, Fraction(9 * (97 + more), 44) - 50)


def test_a_player_short_of_the_ante_wins_only_that_much_from_each(luck_of):
    hand = DRAW.replace("Bo ($50", "Bo ($1").replace("Bo: folds\n", "").replace("($50", "($53")
    antes = "Bo: posts the ante $1 and is all-in\nHero: posts the ante $3\nAnn: posts the ante $3\n"
    hand = hand.replace("Hero: posts small", antes + "Hero: posts small")
    hand = hand.replace(WIN, "Bo: shows [Ks Kd]\nHero collected $104 from pot\n")
    hand = hand.replace("$100 |", "$107 Main pot $3. Side pot $101. |")
    (all_in,) = luck_of(hand, player="Bo").all_ins
    assert all_in.expected == Fraction(3 * (42 - 8), 42) - 1  # Seven hearts and an ace.


@pytest.mark.parametrize(
    ("lines", "net"),
    [
        ("Hero cashed out the hand for $19.60 | Cash Out Fee $0.20\n", "-30.40"),
        (f"Hero: Chooses to EV Cashout\nHero: Pays Cashout Risk ($77)\n{WIN}", "-30"),
        ("Hero: Receives Cashout ($20)\nAnn collected $97 from pot\n", "-30"),
        (f"Hero: pay premium of all-in insurance ($4)\n{WIN}", "43"),
    ],
)
def test_a_cash_out_counts_in_the_net_and_is_not_adjusted(luck_of, lines, net):
    (group,) = luck_of(DRAW.replace(WIN, lines)).groups
    assert (str(group.net), group.not_adjusted) == (net, {"cashed out or insured": 1})


def test_a_hidden_hand_is_counted(luck_of):
    result = luck_of(DRAW.replace("shows [As Ad]", "mucks hand"))
    assert result.groups[0].not_adjusted == {"a live hand was not shown": 1}
    assert result.to_csv().startswith("id,")


def test_three_runs_are_priced_as_one(luck_of):
    runs = zip(("FIRST", "SECOND", "THIRD"), ("9h", "9c", "9d"), strict=True)
    rivers = "".join(f"*** {run} RIVER *** [2h 7h Kc 4s] [{card}]\n" for run, card in runs)
    hand = DRAW.replace("*** RIVER *** [2h 7h Kc 4s] [9h]\n", rivers)
    hand = hand.replace(WIN, "Hero collected $33 from pot\n" + 2 * "Ann collected $32 from pot\n")
    (all_in,) = luck_of(hand).all_ins
    assert (all_in.net, all_in.expected) == (-17, Fraction(9 * 97, 44) - 50)


@pytest.mark.parametrize("damage", [("$97", "$98"), ("Ann: calls $8\n", ""), (WIN, "")])
def test_a_hand_that_does_not_balance_is_set_aside(luck_of, damage):
    result = luck_of(DRAW.replace(*damage), DRAW.replace("#1:", "#2:"))
    assert [each.id for each in result.all_ins] == ["2"]
    assert [skip.line for skip in result.ledger.skipped] == [1]


def test_units_are_kept_apart_and_copies_count_once(luck_of):
    euros = DRAW.replace("#1:", "#2:").replace("USD", "EUR").replace("$", "€")
    chips = DRAW.replace("$", "").replace("#1:", "#3: Tournament #9, $1+$0.10")
    result = luck_of(DRAW, euros, chips, DRAW)
    assert [(group.unit, group.hands) for group in result.groups] == [
        ("USD", 1),
        ("EUR", 1),
        ("tournament chips", 1),
    ]
    assert result.ledger.copies == 1
    assert result.groups[0].chance_this_high == pytest.approx(9 / 44)
    assert result.groups[0].leaders == pytest.approx((35 / 44, 0, 9 / 44))
    assert result.groups[0].net_bb == 23.5


@pytest.mark.parametrize(
    ("file", "net"),
    [("pokerstars-spanish.txt", 14), ("unibet.txt", 0.3), ("partypoker-shown.txt", 7)],
)
def test_other_layouts(file, net):
    assert float(cardodds.luck(DIALECTS / file).groups[0].net) == net


def test_a_log_with_no_hero_asks_for_a_player(tmp_path):
    (tmp_path / "watched.txt").write_text(DRAW.replace("Dealt to Hero [Qh Jh]\n", ""))
    status, _, err = run("luck", tmp_path)
    assert status == 2
    assert "--player" in err and "Ann  (1 hand)" in err
    assert "no hand was dealt to ann" in run("luck", tmp_path, "--player", "ann").err
    assert run("luck", tmp_path, "--player", "Ann").status == 0


def test_a_deal_log_is_refused_with_the_reason(tmp_path):
    cardodds.deal(5, tmp_path / "deals.csv", seed=1)
    assert "deal log, which has no betting" in run("luck", tmp_path).err


def test_names_stay_text(luck_of):
    name = "=<b>\u202e"
    result = luck_of(DRAW.replace("Hero", name))
    assert "\u202e" not in result.to_text()
    assert "=<b>" not in result.to_html(page=True)
    assert "=<b>" not in result.to_markdown()
    assert json.loads(result.to_json())["player"] == name


def test_the_command_writes_every_form(tmp_path):
    page, plot = tmp_path / "luck.html", tmp_path / "luck.svg"
    status, out, _ = run("luck", HANDS, "--html", page, "--plot", plot, "--format", "csv")
    assert status == 0
    assert len(list(csv.DictReader(io.StringIO(out)))) == 11
    assert "about 1 time in 9" in page.read_text("utf-8")
    assert "all-in adjusted" in plot.read_text("utf-8")


def test_a_page_never_replaces_a_log(tmp_path):
    log = tmp_path / "hands.html"
    log.write_text(DRAW)
    assert run("luck", tmp_path, "--html", log).status == 2
    assert log.read_text() == DRAW


def test_the_audit_of_ones_own_hands_points_here(tmp_path):
    assert "cardodds luck" in " ".join(cardodds.audit(HANDS).to_text().split())
    cardodds.convert(HANDS, tmp_path / "deals.csv")
    assert "luck" not in cardodds.audit(tmp_path / "deals.csv").to_text().split()


def test_on_ignition_a_short_ante_is_written_as_going_all_in(luck_of):
    hand = """\
Ignition Hand #5: HOLDEM Tournament #6 TBL#1, Normal- Level 9 (50/100) - 2017-07-21 13:46:03
Seat 1: Dealer [ME] (8 in chips)
Seat 2: Small Blind (900 in chips)
Seat 3: Big Blind (900 in chips)
Dealer [ME] : All-in 8
Small Blind : Ante chip 10
Big Blind : Ante chip 10
Small Blind : Small blind 50
Big Blind : Big blind 100
*** HOLE CARDS ***
Dealer [ME] : Card dealt to a spot [Ah Ad]
Small Blind : Card dealt to a spot [2c 7d]
Big Blind : Card dealt to a spot [Kh Kd]
Small Blind : Folds
Big Blind : Return uncalled portion of bet 50
*** FLOP *** [2h 7h Kc]
*** TURN *** [2h 7h Kc] [4s]
*** RIVER *** [2h 7h Kc 4s] [9c]
Big Blind : Hand Result 128
"""
    (all_in,) = luck_of(hand).all_ins
    assert (all_in.stake, all_in.price.at_stake) == (8, 24)


@pytest.mark.parametrize("cards", ["Qh Jh", "Dh Bh"], ids=["English", "German"])
def test_cards_are_read_after_the_language_is_settled(luck_of, cards):
    hand = DRAW.replace("Qh Jh", cards)
    result = luck_of(*(hand.replace("#1:", f"#{number}:") for number in range(260)))
    assert [each.equity for each in result.all_ins] == [Fraction(9, 44)] * 260

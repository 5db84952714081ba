"""The money, the hero and the game, where a site has its own way to write them."""

from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import pytest

import cardodds
from cardodds.allins.api import NoPlayerError
from cardodds.errors import LogError

STUD = (Path(__file__).parent.parent / "logs" / "dialects" / "stud.txt").read_text("utf-8")
CASHED_OUT = {"cashed out or insured": 1}

SPANISH = """\
Mano n.º 1 de PokerStars:  Hold'em No Limit (1 €/2 €) - 14-03-2024 20:01:07 CET
Mesa "Wren" 6-max El asiento n.º 1 es el botón
Asiento 1: Hero (50 € en fichas)
Asiento 2: Ann 2 (50 € en fichas)
Hero: pone la ciega pequeña 1 €
Ann 2: pone la ciega grande 2 €
*** CARTAS DE MANO ***
Repartidas a Hero [Qh Jh]
Hero: sube 48 € a 50 € y está all-in
Ann 2: iguala 48 € y está all-in
*** FLOP *** [2h 7h Kc]
*** TURN *** [2h 7h Kc] [4s]
*** RIVER *** [2h 7h Kc 4s] [9h]
*** MOSTRAR ***
Hero: muestra [Qh Jh]
Ann 2: muestra [As Ad]
Ann 2 dijo, "pago 5 € | o 6 €"
{}
*** RESUMEN ***
Bote total 100 € | Comisión 3 €
Asiento 1: Hero mostró [Qh Jh] y ganó (97 €)
Asiento 2: Ann 2 mostró [As Ad] y perdió
"""
HERO_COLLECTS = "Hero se lleva 97 € del bote"
HERO_CASHES = "Hero cobró la mano por 18,50 € | Comisión 0,19 €"
ANN_CASHES = "Ann 2 hat die Hand für 77,20 € ausgecasht | Cash-Out-Gebühr 0,78 €"

# Of 42 rivers, seven hearts win the main pot, and all nine the side pot.
PARTY = """\
***** Hand History For Game 1 *****
1/2 Texas Holdem Game Table (NL) - Tue Mar 12 19:20:31 EDT 2024
Table Wren (Real Money) -- Seat 1 is the button
Seat 1: Hero ($100)
Seat 2: Ann ($40)
Seat 3: Bo ($70)
Ann posts small blind (1)
Bo posts big blind (2)
** Dealing down cards **
Dealt to Hero [ Qh, Jh ]
Hero calls (2)
Ann calls (1)
** Dealing Flop ** :  [ 2h, 7h, Kc ]
** Dealing Turn ** :  [ 4s ]
Ann bets (38)
Bo raises 68 to 68
Hero raises 98 to 98
** Dealing River ** :  [ 9h ]
** Summary **
Main Pot: $117 Side Pot 1: $60 Rake: $3
Hero balance $207, bet $100, collected $207, net +$107[ Qh, Jh ]
Ann balance $0, lost $40[ Ks, Kd ]
Bo balance $0, lost $70[ As, Ad ]
"""

BIG_O = """\
PokerBros Hand #1: Big O Pot Limit ($1/$2 USD) - 2024/03/14 20:01:07 ET
Seat 1: Hero ($4 in chips)
Seat 2: Ann ($4 in chips)
Hero: posts small blind $1
Ann: posts big blind $2
*** HOLE CARDS ***
Dealt to Hero [Ah 2d 9c Tc Jd]
Hero: calls $1
*** FLOP *** [4s 7h Kc]
*** TURN *** [4s 7h Kc] [8d]
Ann: bets $2 and is all-in
Hero: calls $2 and is all-in
*** RIVER *** [4s 7h Kc 8d] [Kh]
Ann: shows [Ks Kd Qs Qd Qh]
Hero collected $4 from pot
Ann collected $4 from pot
"""


@pytest.fixture
def luck_of(tmp_path):
    def read(text, **options):
        (tmp_path / "hands.txt").write_text(text, "utf-8")
        return cardodds.luck(tmp_path / "hands.txt", **options)

    return read


@pytest.mark.parametrize(
    ("lines", "player", "net", "not_adjusted"),
    [
        ([HERO_COLLECTS], "Hero", "47", {}),
        ([HERO_CASHES], "Hero", "-31.50", CASHED_OUT),
        ([HERO_COLLECTS, ANN_CASHES], "Hero", "47", CASHED_OUT),
        ([HERO_COLLECTS, ANN_CASHES], "Ann 2", "27.20", CASHED_OUT),
        ([HERO_CASHES, ANN_CASHES], "Hero", "-31.50", CASHED_OUT),
    ],
)
def test_a_translated_cash_out_is_told_by_its_shape(luck_of, lines, player, net, not_adjusted):
    (group,) = luck_of(SPANISH.format("\n".join(lines)), player=player).groups
    assert (group.net, group.not_adjusted) == (Decimal(net), not_adjusted)


@pytest.mark.parametrize("name", ["Hero", "Ann 2"])
def test_a_translated_cash_out_with_no_fee_is_set_aside(luck_of, name):
    with pytest.raises(LogError, match="may be a cash-out"):
        luck_of(SPANISH.format(f"{name} cobró la mano por 0,24 €"))


def test_partypoker_lists_its_pots_after_the_rake(luck_of):
    (all_in,) = luck_of(PARTY).all_ins
    assert all_in.expected == Fraction(7 * 117 + 9 * 60, 42) - 70


def test_a_partypoker_cash_out_is_not_adjusted(luck_of):
    # Ann's cards win the main pot, which the house keeps. Hero's winnings hold an uncalled 30.
    river = "Ann opted for cash-out\nAnn Cashout Amount is 87.50\n** Dealing River ** :  [ 4h"
    hand = PARTY.replace("** Dealing River ** :  [ 9h", river)
    hand = hand.replace("$207, net +$107", "$90, net -$10")
    hand = hand.replace("Ann balance $0, lost $40", "Ann Cashed out balance $87.50, bet $40")
    for player, net in (("Hero", -10), ("Ann", 47.5)):
        (group,) = luck_of(hand, player=player).groups
        assert (group.net, group.not_adjusted) == (net, CASHED_OUT)


def test_big_o_is_five_card_omaha_hi_lo(luck_of):
    (all_in,) = luck_of(BIG_O).all_ins
    # The low is certain. Four sixes and three each of J, T and 9 make a straight for the high.
    assert all_in.expected == Fraction(4 * 13, 38)


def test_the_hero_of_stud_is_first_dealt_more_than_one_card(luck_of):
    assert luck_of(STUD).players == ["lumenfox85"]


def test_the_hero_of_translated_stud_need_not_be_dealt_to_first(luck_of):
    own, other = "Dealt to lumenfox85 [Qd Qs 4c]\n", "Dealt to heronfox62 [Kd]\n"
    hand = STUD.replace(own + other, other + own).replace("Seat ", "Asiento ")
    assert luck_of(hand.replace("Dealt to", "Repartidas a")).players == ["lumenfox85"]


def test_stud_that_was_only_watched_has_no_hero(luck_of):
    with pytest.raises(NoPlayerError):
        luck_of(STUD.replace("[Qd Qs 4c]\n", "[4c]\n"))

import csv
import io
import json
import random
from fractions import Fraction
from itertools import combinations

import pytest
from tabletop import deck, strength
from terminal import run

import cardodds

RIVER = "Qh9d3c2s2d"


def figures(result):
    return [(seat.win, seat.tie, seat.equity) for seat in result.seats]


def seatings(choices, left):
    if not choices:
        yield (), left
        return
    for hand in choices[0]:
        if left >= set(hand):
            for hands, rest in seatings(choices[1:], left - set(hand)):
                yield (hand, *hands), rest


def brute_force(choices, board, live, game):
    shares = []
    for hands, rest in seatings(choices, set(live) - set(board)):
        for more in combinations(sorted(rest), 5 - len(board)):
            made = [strength(hand, [*board, *more], game) for hand in hands]
            shares.append([Fraction(m == max(made), made.count(max(made))) for m in made])
    return [
        tuple(
            Fraction(total, len(seat))
            for total in (seat.count(1), sum(0 < share < 1 for share in seat), sum(seat))
        )
        for seat in zip(*shares, strict=True)
    ]


@pytest.mark.parametrize("seed", range(12))
def test_hands_ranges_and_random_seats_match_brute_force(seed):
    rng = random.Random(seed)
    game = ("holdem", "shortdeck", "omaha")[seed % 3]
    size = 4 if game == "omaha" else 2
    cards = rng.sample(deck(game), len(deck(game)))
    kinds = rng.sample(["hand", "range", "random"], 3)[: 2 if size == 4 else 3]
    live, dead = cards[:14], cards[14:]
    board, hand = live[: rng.choice([3, 4, 5])], live[5 : 5 + size]
    every = list(combinations([card for card in live if card not in board], size))
    some = [live[-size:], *rng.sample(every, 4)]
    some = list({frozenset(cards): cards for cards in some}.values())
    choices = {"hand": [hand], "range": some, "random": every}
    texts = {"hand": " ".join(hand), "range": " ".join(map("".join, some)), "random": "random"}
    result = cardodds.equity(*map(texts.get, kinds), board=board, dead=dead, game=game)
    assert result.exact
    assert figures(result) == brute_force([choices[kind] for kind in kinds], board, live, game)


@pytest.mark.parametrize("shown", [4, 5])
def test_several_random_seats(shown):
    live = ["Ah", "Kd", "7c", "7d", "2s", "As", "Ks", "Ac", "Kh", "7h", "2c", "Qd"]
    every = list(combinations(live[shown:], 2))
    dead = [card for card in deck() if card not in live]
    result = cardodds.equity("random", "2cQd", board=live[:shown], dead=dead, players=3)
    truth = brute_force([every, [live[-2:]], every], live[:shown], live, "holdem")
    if shown == 4:
        truth[0] = truth[2] = (None, None, truth[0][2])
    assert figures(result) == truth
    assert ("not counted" in result.to_text(200)) == (shown == 4)


def test_known_answers():
    aces = cardodds.equity("AcAd", "KsKh").seats[0]
    assert (aces.win, aces.tie) == (Fraction(173509, 214038), Fraction(3269, 856152))
    for hands, share in [
        (["QQ+,AK", "22+ ATs+ KQs AQo+"], 0.63101316),
        (["AK", "QQ", "JTs"], 0.38345620),
        (["KcQc", "6c5c, AQo+"], 0.313757),
    ]:
        assert cardodds.equity(hands).seats[0].equity == pytest.approx(share, abs=1e-6)


@pytest.mark.slow
def test_aces_against_a_full_table_are_exact():
    seats = cardodds.equity("AA", players=10).seats
    assert seats[0].equity == Fraction(52767308861655303272197, 169754571929734982190000)
    assert sum(seat.equity for seat in seats) == 1


@pytest.mark.parametrize(
    "spellings",
    [
        ["AhTd", "Ah Td", "ah,10d", "A♥ 10♦", "[Ah Td]", "Ah/Td", " TDAH\n"],
        ["QQ+,AK", "qq+ ak", "QQ+; AKs; AKo,", "[QQ - AA, A K]", "{QQ+,\nAK}", "AA-QQ AK AhKh"],
        ["AhKh,AsKs", "AhKh AsKs", "Ah Kh, As Ks"],
        ["random", "RANDOM", "xx", "*", "100%", "any two"],
    ],
)
def test_spellings_agree(spellings):
    found = {tuple(figures(cardodds.equity(text, "JJ", board=RIVER))) for text in spellings}
    assert len(found) == 1


def test_a_range_loses_the_hands_with_a_dead_card():
    with_dead = cardodds.equity("AhKh, JsTs", "88", board=RIVER, dead="Ah")
    assert figures(with_dead) == figures(cardodds.equity("JsTs", "88", board=RIVER, dead="Ah"))


def test_a_hand_with_no_board_may_have_cards_to_come():
    result = cardodds.equity("AhAsAdAc", "KhKsKdKc2c", game="draw")
    assert figures(result) == [(1, 0, 1), (0, 0, 0)]


def test_an_estimate_is_marked_repeatable_and_near():
    options = {"board": RIVER, "players": "2..4"}
    truth = cardodds.equity("AA", "AQ", **options)
    guess = cardodds.equity("AA", "AQ", sample=20_000, seed=1, **options)
    assert truth.exact and not guess.exact and "estimate" in guess.to_text()
    assert guess == cardodds.equity("AA", "AQ", sample=20_000, seed=1, threads=1, **options)
    for exact, seat in zip(truth.seats, guess.seats, strict=True):
        for name in ("win", "tie", "equity"):
            low, high = seat.intervals[name]
            assert low <= getattr(seat, name) <= high
            assert abs(getattr(seat, name) - getattr(exact, name)) <= high - low
    assert guess.to_dict()["rows"][0]["win_fraction"] is None


def test_a_seed_keeps_its_deals():
    result = cardodds.equity("QQ+,AK", "22+,ATs+", sample=2000, seed=1)
    assert (result.seats[0].win, result.seats[0].tie) == (0.601, 0.024)


def test_too_long_a_count_is_estimated_or_refused():
    result = cardodds.equity("AA", "KK", max_seconds=0)
    assert not result.exact and "because" in result.notes[0]
    with pytest.raises(cardodds.Error, match="would not fit"):
        cardodds.equity("AA", "KK", max_seconds=0, exact=True)


def test_formats():
    args = "equity", "AhAs", "vs", "KdKc", "--board", "2c7d9h", "--format"
    assert json.loads(run(*args, "json").out)["rows"][0]["equity_fraction"] == "907/990"
    assert next(csv.DictReader(io.StringIO(run(*args, "csv").out)))["win_fraction"] == "907/990"
    assert "| 1 | AhAs | 91.62% | 0% | 91.62% |" in run(*args, "markdown").out


@pytest.mark.parametrize(
    ("args", "message", "marked"),
    [
        (["AhAh", "KK"], "hand 1: Ah appears twice", "Ah"),
        (["AhAs", "Kd Ah"], "hand 2: Ah is also in hand 1", "Ah"),
        (["AhAs", "KK", "--board", "2c3dah"], "--board: Ah is also in hand 1", "ah"),
        (["AhAs", "KK", "--dead", "As"], "As is also in --dead", "As"),
        (["QQ+,ZZ,AK", "KK"], "ZZ is not a hand", "ZZ"),
        (["KK", "QQ+ 54s+"], "hand 2: players read 54s+ two ways", "54s+"),
        (["AKs:5,QQ", "JJ"], "from 0 to 1", ":5"),
        (["150%", "JJ"], "at most 100%", "150%"),
        (["Ah", "Kd"], "Ah is 1 card", "Ah"),
        (["Ah,Kd,Qs,Qc", "JJ"], "omaha or omaha8", "Ah,Kd,Qs,Qc"),
        (["AA] or true", "KK"], "or is not a hand", "or"),
        (["AAAAA", "--game", "draw"], "5 times", "AAAAA"),
        (["AA", "KK", "--board", "2c3c"], "2 cards, not 3, 4 or 5", "2c3c"),
        (["AA", "AA", "AA"], "AA v AA v AA cannot be dealt", None),
        (["AA", "KK", "QQ", "--players", "2"], "no room for 3 hands", None),
        (["AA", "--game", "bridge"], "needs a poker game", None),
        (["AA", "--game", "stud", "--board", "2c3c4c"], "has no board", None),
        (["", "AA"], "names no hand", None),
    ],
)
def test_errors_point_at_what_was_typed(args, message, marked):
    status, out, err = run("equity", *args)
    assert (status, out) == (2, "")
    assert message in err and "share(" not in err and "p1" not in err
    if marked:
        text, carets = err.split("\n")[1:3]
        assert text[carets.index("^") : len(carets)] == marked


@pytest.mark.parametrize("hands", [(), (5, "AA"), (None,)])
def test_what_is_no_hand_is_an_error(hands):
    with pytest.raises(cardodds.Error):
        cardodds.equity(*hands)

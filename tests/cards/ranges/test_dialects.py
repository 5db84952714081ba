import random
import re
from fractions import Fraction
from itertools import combinations, permutations

import pytest

import cardodds
from cardodds.cards.ranges import HandRange, Typed, read_written, write_range
from cardodds.games import configure, load_game
from cardodds.solving import prepare

CARDS = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"]
PIO_ORDER = [high + low for at, high in enumerate(CARDS) for low in CARDS[:at]]


def read(text, game="holdem", syntax=None):
    return read_written(Typed(text, "hand 1"), configure(game), syntax)


@pytest.mark.parametrize(
    "text",
    [
        "AA,AQs:0.75",
        "AA AQs:75%",
        "AA: 1,AcQc: 0.75,AdQd: .75,\r\nAhQh: 7.5e-1,AsQs: 0.750",
        "AA,[75]AQs[/75]",
        "[75.0]AQs[/75.0],AA",
        "AA,[75%]AcQc,AdQd,AhQh,AsQs[/75%]",
        "100: AA, 75: AQs",
        "AA@100, AQs@75",
        "AA@100, AxQx@75",
        "KK+, KK:0, AQs+!AKs:0.75",
        " ".join(
            "1" if hand[::2] == "AA" else "0.75" if re.match(r"A(.)Q\1", hand) else "0"
            for hand in PIO_ORDER
        ),
    ],
    ids=lambda text: text[:30],
)
def test_every_export_gives_the_same_hands(text):
    hands = read(text).listed()
    assert (len(hands), hands.total_weight) == (10, 9)
    assert write_range(hands, load_game("holdem").deck) == "AA,AQs:0.75"


@pytest.mark.parametrize(
    ("text", "game", "weight"),
    [
        ("10%", "holdem", 136),
        ("15%", "holdem", 200),
        ("20 %", "holdem", 270),
        ("10%-20%", "holdem", 134),
        ("15%!AA:0.5", "holdem", 97),
        ("TT+!AA", "holdem", 24),
        ("Ah9h-Ah2h", "holdem", 8),
        ("AhTh+", "holdem", 4),
        ("55: 0.5", "holdem", 3),
        ("75: AQs", "holdem", 3),
        ("55%: 22", "holdem", Fraction(33, 10)),
        ("AQo-ATo:0.75", "holdem", 27),
        ("Axs", "holdem", 48),
        ("AxKx", "omaha", 17_316),
        ("AAxx", "omaha", 6_961),
        ("AAxx!AAAx", "omaha", 6_768),
    ],
)
def test_known_weights(text, game, weight):
    assert read(text, game).listed().total_weight == weight


PPT_COUNTS = {
    "holdem": {"AA": 6, "AxKx": 4, "AxKy": 12, "[A-Q][A-Q]": 66, "A[2,3,4]": 48, "Axs": 39}
    | {"AKs": 4, "$s": 312, "AK$o": 12, "xx": 312, "$R$W": 390, "33-": 12},
    "omaha": {"AA": 6_961, "AxKx": 4_894, "wxyz": 28_561, "RR": 87_685, "RROO": 2_808}
    | {"RRON": 82_368, "AARR": 432, "ssxx": 18_252, "AA:xxyy": 864, "AA!AAA": 6_768}
    | {"AA,KK:xxyy": 7_819, "(AA,KK):xxyy": 1_722, "KQJT-T987": 1_024, "TT+": 34_445}
    | {"{****}": 183_040, "$ds": 36_504, "$np": 183_040, "xxyz": 158_184, "AAxx": 5_256}
    | {"AA$ds": 864, "*": 270_725, "AhKh": 1_225},
}


@pytest.mark.parametrize(
    ("game", "text"), [(game, text) for game, counts in PPT_COUNTS.items() for text in counts]
)
def test_known_counts_of_propokertools(game, text):
    assert len(read(text, game, "ppt").listed()) == PPT_COUNTS[game][text]


def fits_by_brute_force(hand, pattern):
    def agree(wanted, found, variables):
        named = set(wanted) - set(variables)
        pairs = [(w, f) for w, f in zip(wanted, found, strict=True) if w not in ("*", "")]
        bound = {(w, f) for w, f in pairs if w in variables}
        is_one_to_one = len(bound) == len(dict(bound)) == len({f for _, f in bound})
        return is_one_to_one and all(f not in named if w in variables else w == f for w, f in pairs)

    ranks, suits = zip(*pattern, strict=True)
    return any(
        agree(ranks, [card[0] for card in cards], ("R", "O"))
        and agree(suits, [card[1] for card in cards], ("x", "y"))
        for cards in permutations(hand, len(pattern))
    )


@pytest.mark.parametrize("seed", range(3))
def test_propokertools_patterns_match_brute_force(seed, tmp_path):
    rng = random.Random(seed)
    path = tmp_path / "small.toml"
    path.write_text('extends = "omaha"\n[deck]\nranks = "J Q K A"\n')
    game = load_game(path)
    patterns = [
        [(rng.choice("AK*RRO"), rng.choice(["", "s", "x", "x", "y"])) for _ in range(size)]
        for size in (2, 3, 4)
    ]
    one, other, removed = ("".join(map("".join, pattern)) for pattern in patterns)
    found = read_written(Typed(f"({one},{other})!{removed}", ""), game, "ppt").listed()
    expected = set()
    for hand in combinations(CARDS[-16:], 4):
        a, b, c = (fits_by_brute_force(hand, pattern) for pattern in patterns)
        if (a or b) and not c:
            expected.add(" ".join(hand))
    assert {game.deck.spell(hand) for hand, _ in found.items()} == expected


@pytest.mark.parametrize("seed", range(6))
def test_a_written_range_reads_back_the_same(seed):
    rng = random.Random(seed)
    base = dict(read(f"{rng.randrange(5, 90)}%:0.5, {rng.randrange(1, 20)}%").listed().items())
    for hand in rng.sample(list(combinations(range(52), 2)), 20):
        base[hand] = Fraction(rng.randrange(9), 8)
    hands = HandRange.of(base, 2)
    text = write_range(hands, load_game("holdem").deck)
    assert dict(read(text).listed().items()) == dict(hands.items())


def test_a_hand_listed_twice():
    assert read("AA, AA:0.5").listed().total_weight == 3
    assert "6 hands again" in read("AA, AA:0.5").notes[0]
    assert not read("AA:0.5, KK+:0.5").notes
    theirs = read("AA@100, KK+@50", syntax="ppt")
    assert theirs.listed().total_weight == 9 and "largest" in theirs.notes[0]


@pytest.mark.parametrize(
    ("text", "game", "syntax", "message", "marked"),
    [
        ("55: 22", "holdem", None, "Equilab, and a hand to ProPokerTools", "55:"),
        ("AxKx@75", "omaha", None, "17,316 hands to cardodds", "AxKx@75"),
        ("AA:0,75", "holdem", None, "decimal with a comma", ":0,75"),
        ("AA, KK:50", "holdem", None, "from 0 to 1", ":50"),
        ("KK@0.5", "holdem", None, "in percent", "@0.5"),
        ("AA, :0.5", "holdem", None, "follows no hand", ":"),
        ("AA,[75]KK", "holdem", None, "never closed", "[75]"),
        ("[75]KK[/50]", "holdem", None, "closes a weight of 75", "[/50]"),
        ("[75]KK:0.5[/75]", "holdem", None, "two different ways", ":"),
        ("AA, 75: KK", "holdem", None, "Equilab's form", "AA, "),
        ("0 0.5 1", "holdem", None, "this is 3 weights", "0 0.5 1"),
        ("[KK, QQ]:0.5", "holdem", None, "list in brackets", "]:"),
        ("TT+, !AA", "holdem", None, "! takes", "!"),
        ("Ah9h-Ad2d", "holdem", None, "differ in suit", "Ah9h-Ad2d"),
        ("98s+:0.5", "holdem", None, "two ways", "98s+"),
        ("AA!AA", "holdem", None, "has no hands", "AA!AA"),
        ("15%", "shortdeck", None, "usual 52", "15%"),
        ("15%", "omaha", None, "hold'em's hands", "15%"),
        ("AA:xxyy", "omaha", None, "--syntax ppt", ":xxyy"),
        ("AA:15%6h", "omaha", "ppt", "its own orders", "15%6h"),
        ("AA:$ss", "omaha", "ppt", "disagree", "$ss"),
        ("AA@50, KK", "omaha", "ppt", "every part", "KK"),
        ("AT+", "omaha", "ppt", "two readings", "AT+"),
        ("(AA,KK", "omaha", "ppt", "never closed", "("),
        ("AxKx-QyJy", "omaha", "ppt", "must match", "AxKx-QyJy"),
        ("KK,AAKKQ", "omaha", "ppt", "5 cards", "AAKKQ"),
        ("AA", "omaha6", "ppt", "the limit is 3,000,000", "AA"),
    ],
)
def test_a_bad_range_points_at_its_place(text, game, syntax, message, marked):
    with pytest.raises(cardodds.Error, match=re.escape(message)) as caught:
        read(text, game, syntax).hands()
    assert caught.value.text[caught.value.start : caught.value.end] == marked


def test_scrambled_text_is_read_or_refused_and_its_question_reads_alike():
    rng = random.Random(0)
    pieces = [*"AK75xsh,,:!@%-+()[]{}$R ", "AA", "AKs", "0.5", "50", "[50]", "[/50]", "AhKh"]
    for _ in range(3000):
        text = "".join(rng.choices(pieces, k=rng.randint(1, 6)))
        try:
            written = read(text, syntax=rng.choice([None, "ppt"]))
            hands = written.hands() if written.terms else None
        except cardodds.Error:
            continue
        if hands and not written.is_plain:
            asked = prepare(f"true given hero is {written.text}", written.game).question
            assert dict(asked.given.value.items()) == dict(hands.items()), text

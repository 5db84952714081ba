import random
from pathlib import Path

import pytest

from cardodds import ask
from cardodds.errors import GameError
from cardodds.games.decklist import plain_name, read_deck
from cardodds.games.loader import GameText

LISTS = Path(__file__).parent / "lists"
FILES = {
    "printings-deckstats.txt": (40, {"Ember Ridge": 20, "Cinder Volley": 4}),
    "printings-forge.dck": (40, {"Cinder Volley": 4, "Ember Ridge": 17}),
    "pokemon-live.txt": (60, {"Field Guide": 4, "Voltimp": 4}),
    "forge-left-out.dck": (60, {"Cinder Volley": 4}),
    "forge-sections.dck": (40, {"Stone Tally": 4}),
    "tappedout-commander.txt": (99, {"Sunlit Field": 37}),
    "deckstats-commander.txt": (99, {"Brass Compass": 1}),
    "arena-name-line.txt": (60, {"Cinder Volley": 4}),
    "counted-headings.txt": (60, {"Kiln Hound": 4}),
    "ydk.ydk": (40, {"70278581": 3, "96236679": 1}),
    "hearthstone.txt": (30, {"Candle Imp": 2, "The Last Bell": 1}),
    "cockatrice.cod": (60, {"Cinder Volley": 4}),
    "xmage.dck": (60, {"Cinder Volley": 4}),
    "arena-french.txt": (60, {"Volée de braises": 4}),
    "other-decks-heading.txt": (60, {"Cinder Volley": 4}),
}


def read(text):
    return read_deck(GameText(text))


@pytest.mark.parametrize("file", FILES)
def test_what_programs_export(file):
    size, copies = FILES[file]
    main = read_deck(LISTS / file).main
    assert (main.total(), {name: main[plain_name(name)] for name in copies}) == (size, copies)


@pytest.mark.parametrize(
    ("text", "left_out"),
    [
        ("Mazo\n4 Bolt (M11) 1\n56 Hill (M11) 2\n\nBanquillo\n2 Duress", {"sideboard": 2}),
        (
            "統率者\n1 Orrin\n\nデッキ\n4 Bolt\n56 Hill\n\nサイドボード\n2 X",
            {"commander": 1, "sideboard": 2},
        ),
        ("Gefährte\n1 Cat\nDeck\n4 Bolt\n56 Hill", {"companion": 1}),
        ("À propos\nNom Burn x2\n\nDeck\n4 Bolt\n56 Hill", {}),
        ("2024 Worlds\n4 Bolt\n56 Hill", {}),
        ("Commander: Orrin, the Unbowed\n4 Bolt\n56 Hill", {"commander": 1}),
        ("Commander (1)\n1 Orrin\nSpells (4)\n4 Bolt\nLands (56)\n56 Hill", {"commander": 1}),
        ("//Commander\n1 Orrin\n//Burn\n4 Bolt\n56 Hill", {"commander": 1}),
        ("4 Bolt\n56 Hill\n\n//Commander\n1 Orrin", {"commander": 1}),
        ("4 Bolt [Commander 2019]\n56 Hill\n1 Orrin [Ramp,Commander{top}]", {"commander": 1}),
        ("4x Bolt (M11:1) *F*\n56x Hill\n1x Cat *CMPN*", {"companion": 1}),
        ("4 Bolt\n56 Hill\nSB: 1 [M11] Orrin # !Commander", {"commander": 1}),
        ("4 Bolt\n56 Hill\n== Sideboard [15 cards] ==\nCreatures\n15 Cat", {"sideboard": 15}),
        ("4 Bolt\n56 Hill\n15 Sideboard\n15 Cat", {"sideboard": 15}),
        ("4 INSTANTS and SORC.\n4 Bolt\n56 LANDS\n56 Hill", {}),
        ("4 Spells\n4 Bolt\n56 Lands\n56 Hill", {}),
        ("4 Bolt\n4 spells\n\n56 Hill\n56 lands\n\n60 cards", {}),
        (
            "[Commander]\n1 Orrin|A\n[main]\n4 Bolt+|A|1\n56 Hill\n[Dungeon]\n1 Pit",
            {"commander": 1, "dungeon": 1},
        ),
        ("### Side\n# 4x (1) Bolt\n#   1x (2) Cat\n# 56x (0) Hill\nAAECAa0G", {"sideboard": 1}),
        ("##Pokémon - 4\n* 3 Bolt PR-SV 5\n* 1 Bolt CRZ GG10 PH\n* 56 Hill Energy 2", {}),
        ("4 Bolt\n56 Hill\n\n2 Cat", {"sideboard or commander at the end": 2}),
        (
            '<deck><section name="Main"><card qty="4">Bolt</card>'
            '<card qty="56">Hill</card></section>'
            '<section name="Sideboard"><card qty="2">Cat</card></section></deck>',
            {"sideboard": 2},
        ),
        (",Name,,Count\n,(text),,(cards)\n,Bolt,,4E+00\n,Hill,,５６\nSumme,,,60", {}),
        ("Bolt;4,0\nHill;５６", {}),
    ],
)
def test_only_the_deck_is_counted(text, left_out):
    deck = read(text)
    assert (deck.main, deck.left_out) == ({"bolt": 4, "hill": 56}, left_out)


@pytest.mark.parametrize(
    "text",
    [
        "24 Lands\n36 Spells",
        "30 Lands\n30 Bolt",
        "24 Land\n4 Bolt\n32 Other",
        "56 Hill\n2 B.F.M.\n2 Soma",
    ],
)
def test_cards_may_be_named_like_headings(text):
    assert read(text).main.total() == 60


def test_printings_and_layouts_never_change_the_deck():
    rng = random.Random(1)
    layouts = ["{} {}", "{}x {} (AB1) 7 *F*", "{} [AB#7] {}", "{} {}|AB|2", "{} {} [AB:7] #tag"]
    for _ in range(50):
        lines = [(rng.randint(1, 4), rng.choice(["Bolt", "Hill", "Cat"])) for _ in range(8)]
        text = "\n".join(rng.choice(layouts).format(*line) for line in lines)
        expected = {
            name.lower(): sum(n for n, other in lines if other == name) for _, name in lines
        }
        assert read(f"{text}\nSideboard\n{text}").main == expected


@pytest.mark.parametrize("count", ["4.5", "1,200", "four", "n/a", ""])
def test_a_count_that_is_no_whole_number_is_refused(count):
    with pytest.raises(GameError, match="needs a name and a number"):
        read(f"Name;Count\nBolt;{count}")


@pytest.mark.parametrize("text", ["Count,Set\n4,M11\n56,M12", "Burn\n\nEdition;Qty\nM11;4\nM12;56"])
def test_a_table_with_no_column_of_names_is_refused(text):
    with pytest.raises(GameError, match="no column for the names"):
        read(text)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Nidoran♀", "Nidoran♂"),
        ("Tapu Koko", "Tapu Koko ◇"),
        ("Mystical Sheep #1", "Mystical Sheep #2"),
        ("Maliss <P> Dormouse", "Maliss <P> White Rabbit"),
        ("バン", "パン"),
    ],
)
def test_different_cards_keep_different_names(one, other):
    deck = read(f"4 {one}\n3 {other}")
    assert deck.main == {plain_name(one): 4, plain_name(other): 3}
    assert not deck.other_names().keys() & {"nidoran", "ハン"}


@pytest.mark.parametrize("text", ["4 Strike\n3 Strike+", "Name,Count\nUnown !,1\nUnown ?,1"])
def test_cards_that_would_share_a_name_are_refused(text):
    with pytest.raises(GameError, match="would both be called"):
        read(text)


def test_spellings_of_one_card_add_up():
    assert read("1 Lim-Dûl's Vault\n2 lim dul’s vault <retro> [ME1]").main == {"lim_duls_vault": 3}
    assert read("#main\n05318639\n5318639").main == {"_5318639": 2}


@pytest.mark.parametrize(
    ("text", "name"),
    [("1 Nidoran♀\n3 Hill", "nidoran"), ("#main\n05318639\n7\n7\n7", "_05318639")],
)
def test_a_bare_name_will_do_for_the_only_card_that_has_it(text, name):
    assert ask(f"hand has {name}", deck=GameText(text), deal="hand=1").probability == 0.25


@pytest.mark.parametrize("layout", ["{} x{}", "{}, {}", "{}\t{}"])
def test_a_name_may_start_with_a_number_where_counts_come_last(layout):
    text = "\n".join([layout.format("7 Colored Fish", 3), layout.format("Kuriboh", 37)])
    assert read(text).main == {"_7_colored_fish": 3, "kuriboh": 37}


def test_a_count_at_each_end_is_otherwise_refused():
    with pytest.raises(GameError, match="at each end"):
        read("37 Kuriboh\n7 Colored Fish x3")


def test_the_reading_says_what_was_left_out():
    answer = ask("hand has quench", deck=GameText("60 Quench\nSideboard\n15 Cat"))
    assert "left out: sideboard (15 cards)" in str(answer)

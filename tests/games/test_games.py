"""The built-in games and their words, game files, options and deck lists."""

from fractions import Fraction
from math import comb

import pytest

from cardodds import Error, ask
from cardodds.games import GameText, configure, game_names, load_game
from cardodds.language.question import read_question


@pytest.mark.parametrize(
    ("name", "deck", "fewest", "most", "cards", "zones"),
    [
        ("holdem", 52, 2, 23, 2, {"flop": 3, "turn": 1, "river": 1}),
        ("draw", 52, 1, 10, 5, {}),
        ("stud", 52, 1, 7, 7, {}),
        ("omaha", 52, 2, 11, 4, {"flop": 3, "turn": 1, "river": 1}),
        ("shortdeck", 36, 2, 15, 2, {"flop": 3, "turn": 1, "river": 1}),
        ("sheepshead", 32, 5, 5, 6, {"blind": 2}),
        ("skat", 32, 3, 3, 10, {"skat": 2}),
        ("euchre", 24, 4, 4, 5, {"upcard": 1, "kitty": 3}),
        ("doppelkopf", 48, 4, 4, 12, {}),
        ("pinochle", 80, 4, 4, 20, {}),
        ("pinochle48", 48, 4, 4, 12, {}),
        ("bridge", 52, 4, 4, 13, {}),
        ("blackjack", 312, 1, 7, 2, {"upcard": 1, "hole": 1}),
    ],
)
def test_the_deal(name, deck, fewest, most, cards, zones):
    game = load_game(name)
    assert (game.deck.size, game.seats.fewest, game.zones) == (deck, fewest, zones)
    assert game.seats.cards == (cards,) * most


@pytest.mark.parametrize("name", game_names())
def test_every_word_is_described_and_can_be_used(name):
    game = load_game(name)
    arguments = {"h": "p1", "c": "p1", "g": "p2", "b": "flop", "s": "hearts", "r": "A", "n": "1"}
    for word in game.definitions:
        listed = ", ".join(arguments[parameter] for parameter in word.parameters)
        assert word.about
        assert word in read_question(f"{word.name}({listed})" if listed else word.name, game).words


def test_omaha_warns_when_its_rule_is_ignored():
    question = "category({}) given hero is AhKd7c7s"
    assert "ignores the rule" in ask(question.format("hero + flop"), game="omaha").notes[0]
    assert not ask(question.format("hero, flop"), game="omaha").notes


@pytest.mark.parametrize(
    ("text", "where", "said"),
    [
        ("format = 2", "format", "format 1"),
        ("[seat]", "seat", "Did you mean seats?"),
        ('[seats]\ncards = "two"', "seats.cards", "whole number"),
        ("[seats]\ncards = 30", "seats.cards", "need 60 cards"),
        ('[deck]\nranks = "A K A"', "deck.ranks", "A appears twice"),
        ('[deck]\nsuits = "clubs cups"', "deck.suits", "initial c"),
        ('[zones]\nboard = ["flip"]', "zones.board", "Did you mean flop?"),
        ('[sets]\nred = "harts"', "sets.red", "Did you mean hearts?"),
        ("[poker]\nuse = [2, 2]", "poker.use", "add up to 5"),
        ('[words]\n"count(h)" = "1"', "words.count(h)", "built in"),
        ('[words]\n"big(h)" = "low(h) >="', "words.big(h)", "ends early"),
        ("[zones", "", "not valid TOML"),
    ],
)
def test_a_mistake_in_a_game_file_names_the_file_and_key(tmp_path, text, where, said):
    path = tmp_path / "mine.toml"
    path.write_text(f'extends = "holdem"\n{text}')
    with pytest.raises(Error) as caught:
        ask("hero is AA", game=path)
    assert caught.value.source == f"{path}, {where}".rstrip(", ")
    assert said in str(caught.value)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_extends_another(tmp_path, encoding):
    (tmp_path / "a.toml").write_text('extends = "holdem"\r\n[seats]\r\ncards = 3', encoding)
    (tmp_path / "b.toml").write_text('extends = "a.toml"\n[words]\n"aces(h)" = "h is AAA"')
    assert ask("aces(hero)", game=tmp_path / "b.toml").probability == Fraction(4, comb(52, 3))


def test_files_that_extend_each_other(tmp_path):
    (tmp_path / "a.toml").write_text('extends = "a.toml"')
    with pytest.raises(Error, match="circle"):
        load_game(tmp_path / "a.toml")


@pytest.mark.parametrize(
    ("question", "options", "chance"),
    [
        *(
            ("hero is AA", {"dead": dead}, Fraction(3, comb(50, 2)))
            for dead in ("AhKd", "ah,kd", "Ah/Kd", "[A♥ K♦]", ["Ah", "Kd"])
        ),
        ("upcard is Ah", {"game": "blackjack", "dead": "Ah Ah"}, Fraction(4, 310)),
        ("hero has joker", {"jokers": 1}, Fraction(2, 53)),
        ("category(hero) is pair given hero is 2A", {"wild": "2"}, 1),
        ("big(hero)", {"define": "big(h) = low(h) >= T"}, Fraction(190, 1326)),
        ("hero is red red", {"sets": "red = hearts, diamonds"}, Fraction(325, 1326)),
        ("all(p has A for p in players)", {"deal": "p1=1, p2=1"}, Fraction(1, 221)),
        ("top has LAND", {"deck": "Land=24, other=36", "deal": "top=1"}, Fraction(2, 5)),
    ],
)
def test_options(question, options, chance):
    assert ask(question, **options).probability == chance


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"dead": "Ah"}, "Ah is a dead card"),
        ({"dead": "Kh Kh"}, "appears twice"),
        ({"dead": "Zz"}, "not a card"),
        ({"players": 24}, "2 to 23"),
        ({"game": "holdum"}, "Did you mean holdem"),
        ({"deal": "hero=53"}, "needs 53 cards"),
        ({"deal": "p1=2, p3=2"}, "no gap"),
        ({"deck": "land=2, land=3"}, "appears twice"),
        ({"deck": "no\0file"}, "cannot be a file"),
        ({"define": "paired(h) = paired(h)"}, "in terms of itself"),
        ({"define": "paired"}, "needs a name"),
        ({"jokers": -1}, "whole number"),
    ],
)
def test_mistakes_in_options(options, said):
    with pytest.raises(Error, match=said):
        ask("hero has Ah and paired(hero)", **options)


DECK_LISTS = {
    "arena": "About\nName Burn\n\nCompanion\n1 Lurrus\n\nDeck\n4 Lightning Bolt (M11) 149\n"
    "56 Mountain (ZNR) 381\n\nSideboard\n2 Duress (M20) 97",
    "mtgo": "4 Lightning Bolt\r\n56 Mountain\r\n\r\n2 Duress\r\n\r\n1 Lurrus",
    "dek": '<?xml version="1.0"?><Deck>'
    '<Cards Quantity="4" Sideboard="false" Name="Lightning Bolt"/>'
    '<Cards Quantity="56" Name="Mountain"/><Cards Quantity="2" Sideboard="true" Name="X"/></Deck>',
    "moxfield": "4 Lightning Bolt (2X2) 117 *F*\n56 Mountain (UNF) 238\n\nSIDEBOARD:\n2 Duress",
    "archidekt": "4x Lightning Bolt (m11) [Burn]\n56x Mountain\n1x Duress [Maybeboard{noDeck}]",
    "workstation": "// Burn\n4 [M11] Lightning Bolt\n56 [ZNR] Mountain\nSB: 2 [M20] Duress",
    "by type": "Spells (4)\nLightning Bolt x4\n\nLands (56)\n50 Mountain\n6 mountain\n60 cards",
    "csv": 'Board,Qty,Name,Set\nmain,4,"Lightning Bolt",M11\nmain,56,Mountain,\nside,2,Duress,M20',
    "semicolons": "My deck\n\nName;Count\nLightning Bolt;4\nMountain;56\nTotal;60",
}


@pytest.mark.parametrize("name", DECK_LISTS)
def test_deck_lists_as_they_are_exported(name):
    deck = configure(deck=GameText(DECK_LISTS[name])).deck
    assert {card.name: card.copies for card in deck.cards} == {"lightning_bolt": 4, "mountain": 56}


@pytest.mark.parametrize(
    ("text", "said"),
    [("4 Bolt\nMountain", "line 2"), ("", "no cards"), ("Name,Count\nBolt,four", "Bolt, four")],
)
def test_a_bad_deck_list(text, said):
    with pytest.raises(Error, match=said):
        configure(deck=GameText(text))

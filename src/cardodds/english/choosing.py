"""Choose the game that a text is about, since that decides what its words mean."""

import re
from dataclasses import replace

from cardodds.cards.deck import Deck
from cardodds.cards.game import Game
from cardodds.english import lexicon
from cardodds.english.lexicon import DATA, USUAL, families_of, phrases, words_of
from cardodds.english.meaning import Token, Unclear
from cardodds.english.naming import is_before_a_name, with_builders_words
from cardodds.english.scanning import scan
from cardodds.games import load_game

_PACK_SIZES = range(52, 57)
_BRIDGE_HAND = 13
_SHAPE = re.compile(r"\b\d-\d-\d-\d\b|\b\d{4}(?= (?:shape|distribution|pattern|hand\b))")
_SUIT_AS_GAME = re.compile(
    r"""^(IN\ )?SUIT\ (COMMA|ASK|OPEN|WITH\ NUM\ PLAYERS|STOP)  # In hearts, how often
    | (^|IN\ )(A\ )?NUM\ (PLAYERS|HANDED)\ SUIT\           # In four-player Hearts
    | ^IN\ WHO\ SUIT\                                       # In partnership Spades
    | \bA\ (NUM\ CARD\ )?SUIT\ HAND                           # A 13-card Spades hand""",
    re.VERBOSE,
)
_LABELLED = re.compile(r" (hand|player|deal|partner|partnership|table)s?\b", re.IGNORECASE)
_OF_A_GAME = ("HAND", "ADEAL", "PLAYERS", "DECK", "CARD")
_BEFORE_A_THING = {"A", "VERB", "OF", "ZONE", "NO", "NOT", "OR", "SUITED", "SUIT", "COLOUR"}
_SMALLEST_DECK = 20
_BUILT_SIZES = (30, 40, 50, 60, 99, 100)
_COMMANDERS_DECK = re.compile(r"\b(in|from|of) (my|the) 99\b")
_NO_DECK = Game(name="custom", title="a deck", deck=Deck.build())


def scanned(text: str, given: Game | None) -> tuple[Game, bool, list[Token], lexicon.Lexicon]:
    """The game, whether anything chose it, the tokens in its words, and those words."""
    first = _with_suit_as_game(scan(text, lexicon.general()))
    mentions = {token.start: token for token in first if token.kind == "GAME"}
    names = {token.value for token in mentions.values()}
    if len(names) > 1:
        raise Unclear("This names more than one game.", list(mentions.values())[-1])
    if given and names and given.name not in names:
        raise Unclear(f"The options say {given.title}.", next(iter(mentions.values())))
    name = next(iter(names), None)
    if given:
        game = given
    elif name is None and _is_about_a_built_deck(text, first):
        game = _NO_DECK
    else:
        name = name or _hinted_game(text)
        game = _built_in(_variant(name, text) if name else USUAL["game"])
    words = lexicon.of_game(game) if game.deck.cards else lexicon.general()
    labels = [each for each in mentions.values() if _is_a_label(each, text, game)]
    for label in labels:
        text = text[: label.start] + " " * (label.end - label.start) + text[label.end :]
    if not game.deck.ranks:
        words = with_builders_words(words)
    tokens = scan(text, words, game)
    for at, token in enumerate(tokens):
        is_mention = token.start in mentions and token.end == mentions[token.start].end
        if is_mention and not _is_a_thing(tokens, at):
            tokens[at] = mentions[token.start]
    return game, bool(given or name), labels + tokens, words


def _is_a_thing(tokens: list[Token], at: int) -> bool:
    """Skat is a game, and "the skat" a pile; blackjack is a game, and "a blackjack" a hand."""
    before, token, after = [Token(""), *tokens, Token("")][at : at + 3]
    is_of_a_game = after.kind in _OF_A_GAME and (token.kind, after.kind) != ("ZONE", "CARD")
    if is_of_a_game or token.kind == "SUIT":
        return False
    is_counted = (
        before.kind == "NUM" and before.article != "my" and token.kind in ("MEASURE", "ZONE")
    )
    return bool(token.article) or is_counted or before.kind in _BEFORE_A_THING


def _is_a_label(mention: Token, text: str, game: Game) -> bool:
    """The name in "every bridge player" is set aside, so that the phrase around it is whole."""
    return "no_board" in families_of(game) and bool(_LABELLED.match(text, mention.end))


def _with_suit_as_game(tokens: list[Token]) -> list[Token]:
    """A text that opens with "In hearts," or "Spades:", and names no game, is about that game."""
    kinds = " ".join(token.kind for token in tokens) + " "
    found = _SUIT_AS_GAME.search(kinds)
    if found and "GAME " not in kinds:
        at = kinds.count(" ", 0, kinds.index("SUIT ", found.start()))
        if tokens[at].value in DATA["dealt_like"] and tokens[at].is_plural:
            tokens[at] = replace(tokens[at], kind="GAME")
    return tokens


def _built_in(name: str) -> Game:
    if like := DATA["dealt_like"].get(name):
        game = load_game(like["game"])
        seats = game.seats if "partners" in like else replace(game.seats, names=())
        sayings = {word: game.sayings[word] for (word,) in phrases(DATA["in_any_deal"])}
        return replace(game, name=name, title=like["title"], seats=seats, sayings=sayings, sets={})
    return load_game(name)


def _variant(name: str, text: str) -> str:
    """Pinochle with 48 cards is another game."""
    variants = DATA["variants"].get(name, {})
    return next((variant for variant, signs in variants.items() if _says(text, signs)), name)


def _says(text: str, listed: str) -> bool:
    padded = f" {' '.join(words_of(text))} "
    return any(f" {' '.join(phrase)} " in padded for phrase in phrases(listed))


def _hinted_game(text: str) -> str | None:
    padded = f" {' '.join(words_of(text))} "
    if any(f" {word} " in padded for word in ("flop", "pot", "board")):
        return None
    shapes = _SHAPE.findall(text)
    if any(sum(map(int, shape.replace("-", ""))) == _BRIDGE_HAND for shape in shapes):
        return USUAL["shape"]
    found = [
        name
        for name, hints in DATA["hints"].items()
        if any(f" {' '.join(hint)} " in padded for hint in phrases(hints))
    ]
    return found[-1] if found else None


def _is_about_a_built_deck(text: str, tokens: list[Token]) -> bool:
    kinds = [token.kind for token in tokens]
    if {"FORMAT", "PLAY", "PRIZES", "PRIZED", "PLAYSET"} & set(kinds):
        return True
    if "NUM OF IN" in " ".join(kinds) or _COMMANDERS_DECK.search(text):  # A 3-of.
        return True
    is_odd_size = any(
        token.kind == "NUM" and token.value in _BUILT_SIZES and after in ("CARD", "DECK")
        for token, after in zip(tokens, kinds[1:], strict=False)
    )
    counts_a_name = _counts_a_new_word(tokens) and not _hinted_game(text)
    if {"RANK", "RANKS", "CARDS", "SUIT", "MADE", "RANKSET"} & set(kinds):
        return is_odd_size and counts_a_name
    if counts_a_name and {"CARD", "DECK"} & set(kinds):
        return True
    sizes = [
        token.value
        for at, token in enumerate(tokens)
        if token.kind == "NUM"
        if _is_my_deck(token) or _is_a_size(kinds[max(at - 2, 0) : at], kinds[at + 1 : at + 2])
    ]
    if "NUM CARD DECK" in " ".join(kinds) and max(sizes) < _SMALLEST_DECK:
        return True
    return "NAME" in kinds or any(n >= _SMALLEST_DECK and n not in _PACK_SIZES for n in sizes)


def _counts_a_new_word(tokens: list[Token]) -> bool:
    """14 instants, or 20 of them are resources: a word that no game of the pack has."""
    known = {word for phrase in lexicon.of_game(load_game(USUAL["game"])) for word in phrase}
    counted = (
        tokens[at + 1] for at in range(len(tokens) - 1) if is_before_a_name(tokens[: at + 1])
    )
    return any(token.kind == "UNKNOWN" and token.value not in known for token in counted)


def _is_a_size(before: list[str], after: list[str]) -> bool:
    """60 cards, a deck of 60, or 4 Thoughtseize in 60."""
    is_bare = before in (["UNKNOWN", "IN"], ["UNKNOWN", "OF"]) and not {"HAND", "DEALS"} & {*after}
    return is_bare or bool({"CARD", "DECK"} & {*before, *after})


def _is_my_deck(number: Token) -> bool:
    """My 60. Other numbers, such as my 76, are cards."""
    return number.article == "my" and number.value in (40, 60)

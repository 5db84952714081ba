"""Learn names from the question: "I run four Lightning Bolts", "Maria takes two cards"."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from cardodds.english.lexicon import Entry, Lexicon, words_of
from cardodds.english.meaning import Token
from cardodds.games.decklist import plain_name

_MOST_WORDS = 4
_CAPITALISED = r"(?!I\b)[A-Z][a-z'’]*\b"
_TITLE = re.compile(rf"{_CAPITALISED}(?: (?:of |to |by )?(?:the )?{_CAPITALISED}){{1,3}}")
_NAME_PARTS = ("UNKNOWN", "NAME", "COLOUR")
_LETTERS = {"UNKNOWN": "n", "COLOUR": "n", "CARD": "c", "DECK": "d"}
_BEFORE_A_NAME = re.compile(
    r"""(NUM | ORMORE | (copy|PLAYSET)\ OF                          # 4 copies of Opt
    | NUM (\ OF\ (IT | NUM | CARD | NUM\ CARD))? \ be        # 5 of them are burn spells
    | NUM (\ copy)? \ EACH\ OF (\ (UNKNOWN | NAME | COMMA))* (\ AND)?  # 4 each of Opt and Shock
    )$""",
    re.VERBOSE,
)
# After a number these are nouns: 12 hits, 9 bricks.
_NOUNS = (("VERB", "hit"), ("OUTCOME", "miss"))


def with_names(text: str, tokens: list[Token], lexicon: Lexicon) -> Lexicon:
    """A name is what a number counts, or is in capitals, so no clause is taken for one."""
    names = [name for at in range(len(tokens)) if (name := _name_after(text, tokens, at))]
    if not names and any(token.value == "copy" or token.kind == "PLAYSET" for token in tokens):
        names = _lone_title(text, tokens)
    names = [name for name in names if len(name) > 1 or not _is_short_for(name[0], names)]
    learnt = dict(lexicon)
    uses = Counter(word for name in set(names) for word in set(name))
    for name in names:
        entry = Entry("NAME", plain_name(" ".join(name)))
        short = [word for word in name if uses[word] == 1 and (word,) not in lexicon]
        for words in (name, *((word,) for word in short)):
            *first, last = words
            for ending in ("", "s", "es"):
                learnt[(*first, last + ending)] = entry
    return learnt


def _lone_title(text: str, tokens: list[Token]) -> list[tuple[str, ...]]:
    """The card that "4 copies" is about, if it is named apart from them."""
    for at, token in enumerate(tokens):
        if token.kind == "UNKNOWN" and token.start and text[token.start].isupper():
            words = takewhile(lambda each: each.kind == "UNKNOWN", tokens[at : at + 2])
            return [_singular(_title_at(text, tokens[at:]) or [each.value for each in words])]
    return []


def _is_short_for(word: str, names: list[tuple[str, ...]]) -> bool:
    return sum(word in name for name in set(names) if len(name) > 1) == 1


def _is_before_a_name(tokens: list[Token]) -> bool:
    kinds = [each.value if each.value in ("copy", "be") else each.kind for each in tokens]
    return bool(_BEFORE_A_NAME.search(" ".join(kinds)))


def _name_after(text: str, tokens: list[Token], at: int) -> tuple[str, ...]:
    is_inside_a_name = tokens[at].kind in _NAME_PARTS
    if is_inside_a_name or not _is_before_a_name(tokens[: at + 1]):
        return ()
    if title := _title_at(text, tokens[at + 1 :]):
        return _singular(title)
    words: list[str] = []
    has_new_word = False
    for token, after in zip(tokens[at + 1 :], [*tokens[at + 2 :], Token("")], strict=False):
        typed = text[token.start : token.end]
        is_noun = not words and (token.kind, token.value) in _NOUNS and typed.endswith("s")
        is_cost = not words and token.kind == "NUM" and after.kind == "UNKNOWN"
        if token.kind not in _NAME_PARTS and not is_noun and not is_cost:
            break
        if token.value == "copy" or (words and _is_modifier(typed)):
            break
        words += words_of(typed)
        has_new_word = has_new_word or token.kind != "NAME"
        is_plural = typed.endswith("s") and not typed.endswith(("'s", "’s", "ss"))
        if is_plural and not (typed.istitle() and text[after.start : after.end].istitle()):
            break
    if not has_new_word or len(words) > _MOST_WORDS:
        return ()
    return _singular(words)


def _title_at(text: str, tokens: list[Token]) -> tuple[str, ...]:
    """A name in capitals may hold words that mean something else: Path to Exile."""
    title = _TITLE.match(text, tokens[0].start) if tokens else None
    if title and any(token.kind == "UNKNOWN" and token.start < title.end() for token in tokens):
        return words_of(title[0])
    return ()


def _singular(words: Sequence[str]) -> tuple[str, ...]:
    last = words[-1]
    return (*words[:-1], last if last.endswith(("ss", "us")) else last.removesuffix("s"))


def _is_modifier(word: str) -> bool:
    """A word such as "tapped" says something of the cards, and is not part of their name."""
    return word.islower() and len(word) > len("ring") and word.endswith(("ed", "ing", "ly"))


def with_person_as_you(text: str, tokens: list[Token]) -> list[Token]:
    """In "Maria takes two cards", she is the only person, and so stands where you do."""
    drawers = {
        name.value
        for name, verb, rest in zip(tokens, tokens[1:], tokens[2:], strict=False)
        if name.kind == "UNKNOWN" and text[name.start : name.end].istitle()
        if verb.value == "draw"
        or verb.kind == "DRAWS"
        or (verb.value, rest.value) == ("be", "dealt")
    }
    people = {text[each.start : each.end].lower() for each in tokens if each.kind == "WHO"}
    if len(drawers) != 1 or not people <= {"he", "she", "his", "her"}:
        return tokens

    def is_the_person(token: Token) -> bool:
        return token.kind == "WHO" or (token.kind == "UNKNOWN" and token.value in drawers)

    return [replace(t, kind="WHO", value="me") if is_the_person(t) else t for t in tokens]


def without_the_decks_name(text: str, tokens: list[Token]) -> list[Token]:
    """What "my 60 card burn deck" is called says nothing of what is in it."""
    kinds = "".join(_LETTERS.get(token.kind, ".") for token in tokens)
    for name in re.finditer("n{1,2}(?=d)", kinds):
        words = tokens[name.start() : name.end()]
        is_mine = words[0].article == "my" or kinds[: name.start()].endswith("c")
        if is_mine and not any(_is_modifier(text[each.start : each.end]) for each in words):
            return tokens[: name.start()] + tokens[name.end() :]
    return tokens

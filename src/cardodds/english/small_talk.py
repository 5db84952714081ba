"""Pass over a clause that says nothing of the deal: "I keep getting the wrong answer."

Its every word must be known, and none may be a card, a number, a hand, a street or an opponent.
So nothing that could change the figure is ever passed over.
"""

import re
from itertools import groupby, pairwise

from cardodds.english.lexicon import DATA
from cardodds.english.meaning import Token

_KEPT = ("GAME", "FORMAT", "POKER")
_BREAKS = ("STOP", "COMMA", "ASK", "AND")
_LETTERS = {
    **dict.fromkeys(("CARDS", "RANK", "NUM", "DASH", "SUITED", "OFFSUIT"), "c"),
    **{"A": "a", "OPEN": "(", "CLOSE": ")", "COMMA": ","},
}
# An unknown noun, and then nothing but cards, in brackets or between commas.
_NICKNAME = re.compile(r"a?(?P<name>T|(?<=a)u)[(,](?P<cards>c+)[),]")


def without_small_talk(text: str, tokens: list[Token]) -> tuple[list[Token], list[str]]:
    """The tokens that are left, and a note of each clause that was passed over."""
    left: list[Token] = []
    notes = []
    for _, run in groupby(tokens, lambda token: token.kind in _BREAKS):
        clause = list(run)
        if not _is_asked_for(left) and _is_small_talk(clause):
            notes.append(f"“{text[clause[0].start : clause[-1].end]}” is taken as small talk")
            clause = [token for token in clause if token.kind in _KEPT]
        left += clause
    return left, notes


def _is_asked_for(before: list[Token]) -> bool:
    """Whether what comes next is part of the thing whose chance is wanted."""
    marks = [token.kind for token in before if token.kind in ("ASK", "STOP")]
    return marks[-1:] == ["ASK"] and before[-1].kind in ("ASK", "AND")


def _is_small_talk(clause: list[Token]) -> bool:
    harmless = [*DATA["in_small_talk"].replace(",", " ").split(), *_KEPT]
    pairs = pairwise([*clause, Token("")])
    clause = [token for token, after in pairs if (token.kind, after.kind) != ("NUM", "DURATION")]
    return any(token.kind in ("CHAT", "DURATION") for token in clause) and all(
        token.kind in harmless or f"{token.kind}:{token.value}" in harmless for token in clause
    )


def without_nicknames(text: str, tokens: list[Token]) -> tuple[list[Token], list[str]]:
    """In "the hammer (72 offsuit)", the cards say what the unknown word is."""
    spelled = "".join(_letter(token) for token in tokens)
    nickname = _NICKNAME.search(spelled)
    if not nickname:
        return tokens, []
    name, (start, end) = tokens[nickname.start("name")], nickname.span("cards")
    if [token.kind for token in tokens[start:end]] == ["NUM"]:
        return tokens, []  # That may be a number of anything.
    note = f"“{text[name.start : name.end]}” is taken as a name for the cards after it"
    return [*tokens[: nickname.start()], *tokens[start:end], *tokens[nickname.end() :]], [note]


def _letter(token: Token) -> str:
    if token.kind == "UNKNOWN":
        return "T" if token.article == "the" else "u"
    return _LETTERS.get(token.kind, "-")

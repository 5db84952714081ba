"""Names in a question about a built deck that count nothing: a card that draws, or the deck's."""

import re
from dataclasses import replace

from cardodds.english.meaning import Token
from cardodds.english.naming import is_modifier

# Each token is a letter, so that a name can be found by what stands around it.
_LETTERS = {
    **dict.fromkeys(("VERB:draw", "VERB:see", "DRAWS"), "v"),
    **dict.fromkeys(("STOP", "COMMA", "GIVEN"), "."),
    **dict.fromkeys(("NUM", "TOP"), "#"),
    **dict.fromkeys(("AND", "TO"), "&"),
    **dict.fromkeys(("DECK", "ARCHETYPE"), "d"),
    **{"FORMAT": "f", "OPEN": "(", "OFF": "o", "PLAY": "y"},
    **dict.fromkeys(("WHO:opponent", "THEY"), "p"),
    **dict.fromkeys(("OF", "BY", "IN"), "o"),
    **{"VERB:have": "h", "WHO:me": "i", "ASK": "?", "CAST": "c", "WITH": "w", "UNKNOWN": "u"},
}
# A capitalised word is T if it is unknown, and otherwise t. V is a verb such as "draws".
_TITLE = "(?=[Tto]*T)[Tt](?:o?[Tt])*"
_START = "(?:^|(?<=[.:]))"
_NAMES = re.compile(
    rf"""{_START} (?P<drawer>[Tt](?:o?[Tt])* | u(?:o?u){{0,2}}) (?=Vi?\#)  # Pot of Greed draws 2.
    | {_START} (?P<owner>{_TITLE}) (?=h\#)                # Tron runs 4 Mine.
    | {_START} (?P<label>{_TITLE}) (?=[df] | w\#)         # Goblins with 20 lands.
    | {_START} (?P<heading>{_TITLE}) (?=: | o\#[.:])      # Genesis Wave for 10.
    | (?<=f) (?P<archetype>{_TITLE}) (?=[.:d])            # In Pauper Affinity.
    | (?<=[vV]\#) (?P<source>[ow]{_TITLE}) (?=[.:w])      # I draw 2 off Opt.
    | (?<=i) (?P<played>[hc]{_TITLE}&?) (?=v\# | \(\#)    # I cast Opt and draw 1.""",
    re.VERBOSE,
)


def without_idle_names(text: str, tokens: list[Token]) -> tuple[list[Token], list[str]]:
    """The tokens that are left, and a note of each name that was passed over."""
    notes = []
    for name in reversed(list(_NAMES.finditer(_spelled(text, tokens)))):
        start, end = name.span()
        typed = text[tokens[start].start : tokens[end - 1].end]
        if is_modifier(typed.lower()):
            continue
        is_subject = name.lastgroup in ("drawer", "owner")
        you = [replace(tokens[start], kind="WHO", value="me")] if is_subject else []
        tokens = [*tokens[:start], *you, *tokens[end:]]
        notes.append(f"“{typed}” is taken to change nothing but the numbers that you give")
    tokens = [token for token in tokens if token.kind != "ARCHETYPE"]
    return _with_one_player(text, _with_shares(tokens)), notes[::-1]


def _with_shares(tokens: list[Token]) -> list[Token]:
    """The stroke in "24/60 lands" is left for a rule to read."""
    strokes = [token for token in tokens if (token.kind, token.value) == ("UNREADABLE", "/")]
    return [replace(token, kind="SLASH") if token in strokes else token for token in tokens]


def _with_one_player(text: str, tokens: list[Token]) -> list[Token]:
    """If the question is about someone else, and you are not in it, they stand where you do."""
    letters = _spelled(text, tokens)
    if "i" in letters or re.match("[^p]*y", letters) or not re.search("[?][^.]*[ps]", letters):
        return tokens
    return [
        replace(token, kind="WHO", value="me") if letter == "p" else token
        for token, letter in zip(tokens, letters, strict=True)
        if letter != "s"
    ]


def _spelled(text: str, tokens: list[Token]) -> str:
    return "".join(_letter(text[token.start : token.end], token) for token in tokens)


def _letter(typed: str, token: Token) -> str:
    if typed.lower() in ("his", "her", "their"):
        return "s"
    if typed == ":":
        return ":"
    if typed[:1].isupper() and token.kind in ("UNKNOWN", "CHAT", "NAME"):
        return "T" if token.kind == "UNKNOWN" else "t"
    letter = _LETTERS.get(f"{token.kind}:{token.value}") or _LETTERS.get(token.kind, "-")
    return "V" if letter == "v" and typed.split()[0].endswith("s") else letter  # It draws.

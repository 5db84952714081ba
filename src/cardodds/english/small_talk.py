"""Pass over a clause that says nothing of the deal: "I keep getting the wrong answer."

Its every word must be known, and none may be a card, a number, a hand or a street.
So nothing that could change the figure is ever passed over.
"""

from itertools import groupby

from cardodds.english.meaning import Token

_SMALL_WORDS = {
    "A",
    "AND",
    "BY",
    "HAPPEN",
    "IN",
    "IT",
    "NO",
    "NOT",
    "OF",
    "ON",
    "TO",
    "TOO",
    "WITH",
}
_HARMLESS = _SMALL_WORDS | {"CHAT", "PAST", "VERB"}
_KEPT = {"GAME", "FORMAT", "POKER"}
_BREAKS = ("STOP", "COMMA")


def without_small_talk(text: str, tokens: list[Token]) -> tuple[list[Token], list[str]]:
    """The tokens that are left, and a note of each clause that was passed over."""
    left: list[Token] = []
    notes = []
    for _, run in groupby(tokens, lambda token: token.kind in _BREAKS):
        clause = list(run)
        if any(token.kind == "CHAT" for token in clause) and all(map(_is_harmless, clause)):
            notes.append(f"“{text[clause[0].start : clause[-1].end]}” is taken as small talk")
            clause = [token for token in clause if token.kind in _KEPT]
        left += clause
    return left, notes


def _is_harmless(token: Token) -> bool:
    if token.kind == "WHO":
        return token.value in ("me", "we", "opponent", "anyone")
    return token.kind in _HARMLESS | _KEPT

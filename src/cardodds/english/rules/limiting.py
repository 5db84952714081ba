"""The word "just", which means "exactly" before a number of cards and nothing elsewhere."""

from cardodds.english.meaning import Token
from cardodds.english.rules.parts import A_KIND, END, nothing
from cardodds.english.rules.rewriting import Rules

RULES = Rules()

_EXACTLY = Token("BOUND", "exactly")
_COUNTED = f"({A_KIND} | MORE | OF | MYSUIT | ON | BY | VERB:come | {END})"

RULES.add(
    "(JUST | ONLY | BOUND:exactly) ANOTHER", lambda _: [_EXACTLY, Token("NUM", 1), Token("MORE")]
)
RULES.add(f"JUST(?= (NUM:1 | NUM:2 | NUM:3 | NUM:4) {_COUNTED})", lambda _: _EXACTLY)
RULES.add("JUST A SINGLE", lambda _: [_EXACTLY, Token("NUM", 1)])
RULES.add("JUST", nothing)

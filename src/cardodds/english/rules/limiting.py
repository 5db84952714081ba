"""Small words that set a bound on a number of cards, and elsewhere say nothing: just, even."""

from cardodds.english.meaning import Token
from cardodds.english.rules.parts import A_KIND, END, nothing
from cardodds.english.rules.rewriting import Found, Rules

RULES = Rules()

_EXACTLY = Token("BOUND", "exactly")
_COUNTED = f"({A_KIND} | MORE | OF | MYSUIT | ON | BY | VERB:come | {END})"

RULES.add(
    "(JUST | ONLY | BOUND:exactly) ANOTHER", lambda _: [_EXACTLY, Token("NUM", 1), Token("MORE")]
)
RULES.add(f"JUST(?= (NUM:1 | NUM:2 | NUM:3 | NUM:4) {_COUNTED})", lambda _: _EXACTLY)
RULES.add("JUST A SINGLE", lambda _: [_EXACTLY, Token("NUM", 1)])
RULES.add("JUST", nothing)


@RULES.on("NOT VERB? EVEN VERB?(?= A | NUM | MADE)")
def _not_even(found: Found) -> list[Token]:
    """Not even two is not at least two."""
    return [*(token for token in found.tokens if token.kind != "EVEN"), Token("BOUND", "least")]

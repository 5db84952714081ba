"""Words in brackets that only spell out the phrase before them."""

from cardodds.english.meaning import Token
from cardodds.english.rules.parts import first, ranks_in
from cardodds.english.rules.rewriting import Found, Rules

RULES = Rules()

_OF_A_PATTERN = "NUM | CARD | OF | IN | A | ANOTHER | AND | COMMA | PLUS | ALL | WITH"
_ALIKE = "ANYRANK | ANYSUIT | INAROW | MADE:pair | MADE:trips"
_DEFINITION = f"OPEN ({_OF_A_PATTERN})* ({_ALIKE}) ({_OF_A_PATTERN} | {_ALIKE})* CLOSE"

# A full house (three of one rank and two of another). Two pair is the least that needs explaining.
RULES.add(f"MADE {_DEFINITION}", lambda f: None if first(f).value == "pair" else first(f))


@RULES.on("TEST ASK? OPEN A? (HAND WITH)? TEST CLOSE")
def _in_other_words(found: Found) -> list[Token] | None:
    """A yarborough (no card above a nine)."""
    one, other = found.all("TEST")
    return [*found.tokens[: 1 + found.has("ASK")]] if one == other else None


@RULES.on("RANKSET IN (NUM | RANK) TO (NUM | RANK)")
@RULES.on("RANKSET OPEN (NUM | RANK) (TO | DASH) (NUM | RANK) CLOSE")
@RULES.on("RANKSET OPEN (NUM | RANK) ((COMMA | OR | AND)+ (NUM | RANK))+ CLOSE")
def _its_ranks(found: Found) -> Token | None:
    """A number card (2 through 10)."""
    members, listed = found["RANKSET"].split(), ranks_in(found) or ()
    is_span = found.has("TO", "DASH")
    wanted = {members[0], members[-1]} if is_span else set(members)
    return first(found) if set(listed) == wanted else None


@RULES.on("(FULL | UP) OPEN(?= NUM | RANKS | A)")
def _unknown_gloss(found: Found) -> Token:
    """Read as one more clause, the description of a hand would be asked for besides it."""
    raise found.unclear("Name the hand, or describe it, but not both.")

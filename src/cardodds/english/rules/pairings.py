"""Two things that are set against each other: one and the other, or one but not both."""

from cardodds.english.kinds import KIND_TOKENS
from cardodds.english.meaning import Token
from cardodds.english.rules.parts import A_KIND, ANY, END, IN_CLAUSE, setting
from cardodds.english.rules.rewriting import Found, Rules

RULES = Rules()

_THE_OTHER = "WHO:other (CARD | HOLE)?"

RULES.add("COMMA? NOTBOTH", lambda _: setting(not_both=True))


@RULES.on(
    f"BOUND:exactly? NUM:1 {IN_CLAUSE}* {A_KIND} (CARD | OF SUIT)? COMMA? AND"
    f"({_THE_OTHER} VERB:be NOT | NOT {_THE_OTHER})(?= {END})",
    not_after="BOUND",
)
def _one_and_not_the_other(found: Found) -> list[Token]:
    """One is a spade, and the other is not."""
    kinds = [token.kind for token in found.tokens]
    one = found.tokens[kinds.index("NUM") : kinds.index("AND")]
    return [Token("BOUND", "exactly"), *(token for token in one if token.kind != "COMMA")]


@RULES.on(f"NUM:1 {ANY}* ASK {_THE_OTHER} VERB:be (A? {A_KIND} CARD?)? TOO?(?= STOP | $)")
def _the_other_too(found: Found) -> list[Token] | None:
    """If one is an ace, that the other is too."""
    asked = max(at for at, token in enumerate(found.tokens) if token.kind == "ASK") + 1
    told = Found(found.tokens[:asked], found.game)
    kinds = {value for value in told.all(*KIND_TOKENS) if value not in told.all("SUIT")}
    is_one_kind = len(kinds or set(told.all("SUIT"))) == 1
    wanted = [token for token in found.tokens[asked:] if token.kind in KIND_TOKENS]
    if not is_one_kind or any(each.value not in told.all(*KIND_TOKENS) for each in wanted):
        return None
    if told.has("SUIT") and kinds and not (wanted and wanted[0].value in kinds):
        return None  # One is the ace of spades: is the other an ace, or a spade?
    return [*told.tokens, Token("BOTH"), Token("VERB", "be"), *wanted]

"""Two things that are set against each other: one and the other, or one kind within another."""

from cardodds.english.kinds import KIND_TOKENS, cards_of, kind_of, with_article
from cardodds.english.meaning import Kind, Token
from cardodds.english.rules.parts import A_KIND, ANY, END, HAVE, IN_CLAUSE, setting
from cardodds.english.rules.rewriting import Found, Rules

RULES = Rules()

_THE_OTHER = "WHO:other (CARD | HOLE)?"
_OF_THE_SAME_HAND = f"(?:(?! WHO | ZONE | OPPONENTS | STREET){ANY})"
_ONE_TOO = f"(A? {A_KIND} CARD?)? TOO?"

RULES.add(f"NOTBOTH(?= {A_KIND})", lambda _: [Token("AND"), Token("NOT"), Token("BOTH")])
RULES.add("COMMA? NOTBOTH", lambda _: setting(not_both=True))
# Any pair but aces.
RULES.add("A (TEST | MADE) AND:but(?= RANKS | CARDS | POCKET)", lambda f: [*f.tokens, Token("NOT")])
# They are all different and eight or lower: the second half is true of every card too.
RULES.add(
    f"(THEY | CARD) VERB:be TEST AND(?= ((NUM | RANK) (LOWER | BETTER) | COLOUR) ({END}))",
    lambda found: [*found.tokens, Token("ALL")],
)


@RULES.on(f"A ({A_KIND} | CARD | HAND) AND:but (A | POCKET)? ({A_KIND} | CARDS)(?! VERB)")
def _any_but(found: Found) -> Token:
    raise found.unclear("Is that besides it, or other than it? Say “and”, or “that is not”.")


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


@RULES.on(f"NUM:1 {ANY}* ASK (VERB:be IT)? {_THE_OTHER} VERB:be {_ONE_TOO}(?= STOP | $)")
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


@RULES.on(f"RANK OF SUIT {_OF_THE_SAME_HAND}* NO WHO:other RANK(?= {END})")
def _and_no_other(found: Found) -> list[Token] | None:
    """The jack of clubs, and no other jack."""
    is_alone = found.all("RANK") == [found["RANK"]] * 2 and not found.has("CARDS", "RANKS")
    only_one = [Token("BOUND", "exactly"), Token("NUM", 1), found.tokens[-1]]
    is_dealt = not set(found.all("VERB")) & {"hit", "come", "see", "draw", "get"}
    return [*found.tokens[:-3], *only_one] if is_alone and is_dealt else None


@RULES.on(
    f"ASK OF? A? (HAND | ZONE:flop | ZONE:board) WITH"
    f"(?:(?! VERB | STOP | COMMA | ASK | GIVEN | WHO | ZONE){ANY})+"
    "(?= VERB:have | VERB:be (?!VERB))"
)
def _of_those_with(found: Found) -> list[Token] | None:
    """What share of flops with a king have a queen?"""
    at = [token.kind for token in found.tokens].index("WITH")
    zone = [token for token in found.tokens[:at] if token.kind == "ZONE"]
    known = [Token("GIVEN"), *zone, HAVE, *found.tokens[at + 1 :], Token("COMMA")]
    return [*known, found.tokens[0], *(zone or [Token("IT")])] if found.game.deck.ranks else None


@RULES.on("ASK OF (NUM CARD)? MADE(?= VERB:have | VERB:be (?!VERB))")
def _of_such_hands(found: Found) -> list[Token] | None:
    """What share of full houses have three kings?"""
    ask, _, *size, made = found.tokens
    known = [*size, Token("GIVEN"), HAVE, made, Token("COMMA")]
    return [*known, ask, Token("IT")] if made.is_plural else None


_ONE_KIND = "(RANK | RANKS | SUIT | COLOUR | RANKSET) CARD?"


@RULES.on(f"{_ONE_KIND} THATIS NOT A? {_ONE_KIND}(?! OR | AND | OF | RANK | RANKS | RANKSET)")
def _one_kind_less_another(found: Found) -> Token | None:
    """A club that is not a face card."""
    kind, other = (kind_of(token) for token in found.tokens if token.kind in KIND_TOKENS)
    left_out = cards_of(other, found.game.deck)
    cards = tuple(card for card in cards_of(kind, found.game.deck) if card not in left_out)
    one = f"{kind.one} that is not {with_article(other.one)}"
    many = f"{kind.many} that are not {other.many}"
    return Token("KIND", Kind(cards, one, many)) if cards else None

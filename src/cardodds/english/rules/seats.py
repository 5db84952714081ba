"""Who holds the cards in a game with no board."""

from cardodds.english.kinds import KIND_TOKENS
from cardodds.english.lexicon import families_of
from cardodds.english.meaning import NONE, ONE_OR_MORE, Token, Who
from cardodds.english.rules.parts import (
    ANY,
    END,
    HAVE,
    IN_CLAUSE,
    first,
    last,
    who,
)
from cardodds.english.rules.rewriting import Found, Rules

RULES = Rules("no_board")

_SEAT = "(WHO:partner | WHO:north | WHO:east | WHO:south | WHO:west)"


@RULES.on(f"GIVEN WHO VERB(?= {END})")
@RULES.on(f"GIVEN (WHO | HAND | CARD)+(?= {END})")
def _unstated(found: Found) -> Token | None:
    """Given what I hold."""
    if found.has("VERB") or found.tokens[-1].kind != "WHO":
        raise found.unclear("Say what that hand holds, as in “given that I have two jacks”.")
    return None


# Groups of people


@RULES.on(
    "(BOUND? NUM ORMORE? | NO | EITHER | NEITHER) OF? HAND(?= VERB:have | VERB:be | VERB:start)"
)
def _hands_as_players(found: Found) -> list[Token] | None:
    if found.tokens[0].value == 1 or found.tokens[0].article:
        return None
    return [*found.tokens[:-1], Token("PLAYERS")]


RULES.add("EITHER OF? NUM:2? (HAND | PLAYERS)", lambda f: who("anyone") if _are_two(f) else None)
RULES.add("NEITHER OF? NUM:2? (HAND | PLAYERS)", lambda f: who("nobody") if _are_two(f) else None)
RULES.add("BOTH OF? (HAND | PLAYERS)", lambda f: who("everyone") if _are_two(f) else None)
RULES.add("(NUM:1 | A) OF OTHERS(?= VERB)", lambda _: Token("ELSE"))
RULES.add("OTHERS", lambda _: Token("OPPONENTS"))
RULES.add("ELSE", lambda found: who(Who("others", ONE_OR_MORE)))
RULES.add("NOBODYELSE", lambda found: who(Who("others", NONE)))
RULES.add("NUM:1 (PLAYERS | HAND)(?= TO? VERB)", lambda _: who("anyone"), "BOUND ONLY IN ON OF")
RULES.add("BOUND:least WHO:anyone", last)
RULES.add("EITHER? WHO:north OR WHO:south", lambda _: who(Who("of us", ONE_OR_MORE)))
RULES.add("PICKEDUP", lambda _: who("me and zone"))
RULES.add(
    "(VERB:have | VERB:dealt) (BY | TO) A? (WHO | OPPONENTS)", lambda found: [HAVE, last(found)]
)
RULES.add("NO OF? PLAYERS", lambda _: who("nobody"))
RULES.add("EITHER OF? (OPPONENTS | WHO:opponent)", lambda _: who("any opponent"))
RULES.add("NUM:1 OF? (OPPONENTS | WHO:opponent)(?= VERB)", lambda _: who("any opponent"), "BOUND")
RULES.add("NEITHER OF? (OPPONENTS | WHO:opponent)", lambda _: who("no opponent"))
RULES.add(
    "((BOTH | EACH | ALL) OF? (OPPONENTS | WHO:opponent) | (OPPONENTS | THEY) (BOTH | EACH))",
    lambda _: who("every opponent"),
)
RULES.add("(EITHER | NUM:1) OF WHO:we", lambda _: who(Who("of us", ONE_OR_MORE)))
RULES.add("(NEITHER | NO) OF WHO:we", lambda _: who(Who("of us", NONE)))
RULES.add(
    "NEITHER (WHO:me NOR WHO:partner | WHO:partner NOR WHO:me)", lambda _: who(Who("of us", NONE))
)
RULES.add(
    "EITHER? (WHO:me OR WHO:partner | WHO:partner OR WHO:me)",
    lambda _: who(Who("of us", ONE_OR_MORE)),
)
RULES.add("EITHER? (WHO:east OR WHO:west | WHO:west OR WHO:east)", lambda _: who("any opponent"))
RULES.add("EITHER? (WHO:punto OR WHO:banco | WHO:banco OR WHO:punto)", lambda _: who("anyone"))
RULES.add("NEITHER (WHO:punto NOR WHO:banco | WHO:banco NOR WHO:punto)", lambda _: who("nobody"))
RULES.add(
    "BOTH? (WHO:punto AND WHO:banco | WHO:banco AND WHO:punto) (BOTH | EACH)?",
    lambda _: who("everyone"),
)
RULES.add("WHO:we VERB:be (BOTH | EACH)", lambda found: [who("both of us"), found.tokens[1]])
RULES.add("BOTH WHO:we", lambda _: who("both of us"))
RULES.add("WHO:we (BOTH | EACH)", lambda _: who("both of us"))


def _are_two(found: Found) -> bool:
    return found.game.seats.most == 2


@RULES.on(f"EITHER(?! {IN_CLAUSE}* (COMMA {IN_CLAUSE}*)* OR)")
def _either_of_what(found: Found) -> Token:
    raise found.unclear("Either of which? Name both, with or between them.")


RULES.add("A PLAYERS(?= VERB | TO VERB)", lambda _: who("me"))
RULES.add("NUM:2 (?= OPPONENTS)", lambda f: [] if first(f).article and _has_sides(f) else None)
RULES.add("NUM:2 HAND", lambda found: [] if first(found).article == "the" else None, "OF IN")


def _has_sides(found: Found) -> bool:
    return found.game.seats.most == 4 and "partners" in families_of(found.game)


# The opponents have five between them; to find partner with four.
RULES.add(f"(OPPONENTS | THEY) {IN_CLAUSE}+ WHO:we", lambda found: list(found.tokens[:-1]))
RULES.add(
    f"(VERB:be? WHO:me TO?)? (VERB:hit | VERB:see)? {_SEAT} WITH(?! SET)",
    lambda found: [found.tokens[-2], HAVE],
    "VERB",
)
RULES.add(
    f"WHO:me (MEAN | VERB:be TO)(?= {_SEAT} TO? VERB)",
    lambda f: [t for t in f.tokens if t.kind == "MEAN"],
)
RULES.add(
    "(NUM:1)(?= VERB:get | VERB:dealt | VERB:have A)", lambda _: who("me"), "BOUND OF AND COMMA"
)
RULES.add("(PLAYERS | HAND) ON (WHO:east | WHO:west)", last)

RULES.add("MEAN WHO:we MEASURE", lambda found: [first(found), last(found), found.tokens[1]])

RULES.add(
    f"VERB:be WITH ({_SEAT} | OPPONENTS)(?= {END})", lambda found: [first(found), last(found)]
)


@RULES.on(f"^{ANY}* (WHO | ZONE) VERB NUM:1(?= TOO | {END})")
def _one_too(found: Found) -> list[Token] | None:
    """I have a blackjack. Does the dealer have one?"""
    if len(found.all("TEST")) != 1 or found.has("MEASURE", *KIND_TOKENS):
        return None
    return [*found.tokens[:-1], Token("TEST", found["TEST"])]

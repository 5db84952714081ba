"""Who holds the cards in a game with no board, and how many are dealt."""

from itertools import takewhile

from cardodds.english.kinds import KIND_TOKENS, size_of
from cardodds.english.lexicon import families_of
from cardodds.english.meaning import NONE, ONE_OR_MORE, Token, Who
from cardodds.english.rules.parts import (
    A_KIND,
    ANY,
    END,
    HAVE,
    IN_CLAUSE,
    first,
    last,
    nothing,
    who,
)
from cardodds.english.rules.rewriting import Found, Rules

RULES = Rules("no_board")

_SOME = "(NO | NEITHER | EITHER | A | BOUND? NUM:1)"
_SEAT = "(WHO:partner | WHO:north | WHO:east | WHO:south | WHO:west)"


@RULES.on(f"GIVEN WHO VERB(?= {END})")
@RULES.on(f"GIVEN (WHO | HAND | CARD)+(?= {END})")
def _unstated(found: Found) -> Token | None:
    """Given what I hold."""
    if found.has("VERB") or found.tokens[-1].kind != "WHO":
        raise found.unclear("Say what that hand holds, as in “given that I have two jacks”.")
    return None


# The deal


@RULES.on("(ALL | EACH | NO | A | BOUND:least NUM:1 | NUM:1) OF? NUM (PLAYERS | HAND | OPPONENTS)")
def _some_of_the_table(found: Found) -> Token | None:
    """At least one of the four players."""
    seats = found.game.seats
    if seats.fewest < seats.most or found.all("NUM")[-1] != seats.most or found.has("OPPONENTS"):
        return None
    if found.has("A") and not found.has("OF") and found.tokens[0].end - found.tokens[0].start < 3:
        return None  # A four-player game.
    return who(
        "everyone" if found.has("ALL", "EACH") else "nobody" if found.has("NO") else "anyone"
    )


@RULES.on(f"(IN | OF) NUM CARD (VERB:dealt | WHO:me VERB+)?(?= {END})")
@RULES.on(f"(EACH (PLAYERS | HAND) | WHO:everyone) VERB+ NUM CARD(?= {END})")
@RULES.on(f"(WHO:we | THEY)? VERB* NUM CARD? VERB* TO? (EACH PLAYERS? | WHO:everyone)(?= {END})")
def _size_of_a_hand(found: Found) -> list[Token] | None:
    """Twelve cards each."""
    if (found["NUM"],) != found.game.seats.cards[:1] or found["NUM"] == 2:
        return None
    return [Token("HAND")] if any(token.article == "my" for token in found.tokens) else []


@RULES.on("(NO | NUM ORMORE?) OF NUM CARD VERB:be A?")
def _some_of_a_hand(found: Found) -> list[Token] | None:
    """None of my 13 cards is a spade."""
    at = [token.kind for token in found.tokens].index("OF")
    return list(found.tokens[:at]) if found.all("NUM")[-1] == found.game.seats.cards[0] else None


RULES.add(f"ASK OF(?= ALL ({A_KIND} | MEASURE))", lambda found: [first(found), HAVE])


@RULES.on(
    f"THERE (A | NO | BOUND NUM | NUM)? TEST(?! {IN_CLAUSE}* (HAND | WHO | ZONE | OPPONENTS))"
)
def _there_is(found: Found) -> Token:
    raise found.unclear("In whose hand? Say I, someone or everyone.")


RULES.add("THERE", lambda _: Token("VERB", "be"))


@RULES.on("NUM (CARD | HOLE)? (IN | OF) ZONE(?= VERB)", "ASK BOUND")
@RULES.on("NUM CARD? ZONE CARD?(?= VERB)", "BOUND")
def _size_of_a_zone(found: Found) -> Token | None:
    is_whole = found["NUM"] == size_of(found["ZONE"], found.game)
    return Token("ZONE", found["ZONE"]) if is_whole else None


@RULES.on("(BOTH | ALL NUM?) OF? (CARD (IN | OF) ZONE | ZONE CARD) TO? VERB:be?")
def _all_of_a_zone(found: Found) -> list[Token] | None:
    """Both cards in the skat are aces."""
    size = size_of(found["ZONE"], found.game)
    if size != (2 if found.has("BOTH") else found.get("NUM") or size):
        return None
    return [Token("ZONE", found["ZONE"]), HAVE, Token("ALL"), Token("CARD")]


RULES.add(
    "NUM:4 CARD? (IN | OF)? (UNDEALT | ZONE:kitty) CARD?", lambda _: Token("UNDEALT"), "ASK BOUND"
)
RULES.add("UNDEALT CARD?", lambda _: Token("ZONE", "upcard + kitty"))


@RULES.on(f"{_SOME} OF? NUM:2? (CARD (IN | OF) ZONE | ZONE CARD) TO? VERB:be A?")
def _some_of_a_zone(found: Found) -> list[Token]:
    """Neither card in the blind is trump."""
    some = list(takewhile(lambda token: token.kind not in ("OF", "CARD", "ZONE"), found.tokens))
    same = {"NEITHER": [Token("NO")], "EITHER": [Token("A")]}
    return [Token("ZONE", found["ZONE"]), HAVE, *same.get(some[0].kind, some)]


RULES.add("ZONE CARD(?= VERB)", first, "NUM ALL BOTH OF")


@RULES.on("ALL NUM OF? CARD (WHO:me VERB+)? VERB:be")
@RULES.on("ALL NUM OF? CARD(?= TEST)")
def _the_whole_hand(found: Found) -> list[Token] | None:
    is_whole = found["NUM"] == found.game.seats.cards[0]
    return [first(found), Token("CARD"), Token("VERB", "be")] if is_whole else None


RULES.add("ALL CARD VERB:be(?= TEST)", nothing)
RULES.add("ASK ON(?= ALL | NUM | BOUND | A TEST)", first)
RULES.add(f"(PLAYERS | WHO:anyone | WHO:everyone) {IN_CLAUSE}+ PERDEAL", lambda f: [*f.tokens[:-1]])


@RULES.on(
    f"ASK OF? A? HAND WITH (?:(?! VERB | STOP | COMMA | ASK | GIVEN){ANY})+(?= VERB:have | VERB:be)"
)
def _a_hand_with(found: Found) -> list[Token]:
    """The chance that a hand with 12 points has a major."""
    at = [token.kind for token in found.tokens].index("WITH")
    return [Token("GIVEN"), HAVE, *found.tokens[at + 1 :], Token("COMMA"), first(found)]


@RULES.on("VERB:be (KIND | SUIT)(?= IN (ZONE | WHO | HAND))", "IT CARD ALL BOTH NUM")
def _there_is_some(found: Found) -> list[Token]:
    """Is there trump in the blind?"""
    return [first(found), Token("A"), last(found)]


@RULES.on(f"^{ANY}* (IN | ON) A? NUM:1? ADEAL {ANY}*")
def _in_a_deal(found: Found) -> list[Token]:
    """A void in a deal may be anyone's."""
    if not found.has("WHO", "THEY", "OPPONENTS", "PLAYERS", "HAND", "ZONE", "SPLIT", "FIT"):
        raise found.unclear("In whose hand? Say I, someone or everyone.")
    return list(found.tokens)


RULES.add("(IN | ON) A? NUM:1? ADEAL", nothing)
RULES.add("A? (ADEAL | DEALS) (GIVE | VERB:have)(?= WHO | THEY | OPPONENTS | A PLAYERS)", nothing)
RULES.add(
    "A? (ADEAL | DEALS) VERB:have (A HAND WITH?)?", lambda _: [who("anyone"), HAVE], "NUM CARD"
)
RULES.add("A? ADEAL", lambda _: Token("VERB", "dealt"))
RULES.add("GIVE", lambda _: Token("VERB", "get"))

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


# Blackjack's dealer


@RULES.on(f"ZONE:dealer VERB:have {IN_CLAUSE}+ (ZONE:hole | ZONE:upcard | UP | VERB:show)")
@RULES.on("(WITH | VS) ZONE:dealer? A? (RANK | NUM | KIND) (ZONE:upcard | UP | VERB:show)")
@RULES.on(f"VS ZONE:dealer? A? (RANK | NUM | KIND)(?= {END})")
def _one_of_the_dealers(found: Found) -> list[Token] | None:
    """The dealer has a ten in the hole; against an ace up."""
    if "dealer" not in found.game.unions:
        return None
    zone = "hole" if last(found).value == "hole" else "upcard"
    lead = [Token("GIVEN")] if first(found).kind in ("WITH", "VS") else []
    card = [t for t in found.tokens[1:] if t.kind not in ("ZONE", "VERB", "IN", "A", "UP")]
    return [*lead, Token("ZONE", zone), HAVE, Token("A"), *card]


RULES.add("ZONE:dealer (ZONE:hole | ZONE:upcard)", last)
RULES.add("ZONE:upcard OF", lambda found: [first(found), HAVE])
RULES.add("WHO:me AND ZONE:dealer BOTH", lambda _: who("me and dealer"))
RULES.add("BOTH WHO:me AND ZONE:dealer", lambda _: who("me and dealer"))
RULES.add(
    "(BOTH ZONE:dealer AND WHO:me | ZONE:dealer AND WHO:me BOTH)", lambda _: who("me and dealer")
)

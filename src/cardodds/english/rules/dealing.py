"""The deal of a game with no board: the size of a hand, the piles, and the dealer's cards."""

from itertools import takewhile

from cardodds.english.kinds import size_of
from cardodds.english.meaning import Token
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


@RULES.on("((ALL | EACH | NO) OF? | (A | BOUND:least? NUM:1) OF) NUM (PLAYERS | HAND)")
def _some_of_the_table(found: Found) -> Token | None:
    """At least one of the four players."""
    seats = found.game.seats
    if seats.fewest < seats.most or found.all("NUM")[-1] != seats.most:
        return None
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

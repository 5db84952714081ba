"""Jokers and wild ranks."""

from cardodds.english.meaning import WILD_CARDS, Token
from cardodds.english.rules.parts import first, setting
from cardodds.english.rules.rewriting import Found, Rules

RULES = Rules()

RULES.add("(ADDED | DECK VERB:have)(?= (NUM | A | BOTH) JOKER)", lambda _: Token("WITH"))
RULES.add("BOTH(?= JOKER)", lambda _: Token("NUM", 2))
RULES.add("JOKER (IN DECK)? COMMA(?= WILD)", first)
RULES.add("WILD ADDED ((IN | TO) A? DECK | IN)?", first)


@RULES.on("(NUM | A)? JOKER WILD")
@RULES.on("(WITH | INCLUDING | AND | ORMORE) (NUM | A) JOKER (IN DECK)? (OPEN WILD CLOSE | WILD)?")
@RULES.on("(NUM | A) JOKER IN DECK WILD?")
@RULES.on("(NUM | A) JOKER VERB:be? ADDED ((IN | TO) A? DECK | IN)? WILD?")
def _jokers(found: Found) -> Token:
    if not found.has("NUM", "A"):
        return setting(some_jokers=True)
    return setting(jokers=found["NUM"] if found.has("NUM") else 1)


@RULES.on("WILD RANKS ((AND | COMMA)+ RANKS(?= STOP | COMMA | ASK | $))*")
@RULES.on("RANKS ((AND | COMMA)+ RANKS)* WILD", not_after="NUM AMOUNT OF")
def _wild_ranks(found: Found) -> Token:
    if found.has("COMMA") and not found.has("AND"):
        raise found.unclear("Which of these are wild? Put the wild cards in their own sentence.")
    return setting(wild=tuple(found.all("RANKS")))


RULES.add("(A | NO | NUM | AMOUNT | HOWMANY) WILD", lambda f: [first(f), Token("KIND", WILD_CARDS)])
RULES.add("JOKER", lambda _: Token("NAME", "joker"))

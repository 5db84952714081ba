"""The lengths of a hand's suits, in the words of bridge players."""

from cardodds.english.kinds import kind_of
from cardodds.english.lexicon import DATA, shared, word_entry
from cardodds.english.meaning import Amount, Count, Token, Word
from cardodds.english.rules.parts import (
    END,
    HAVE,
    QUANTITY,
    amount,
    amount_in,
    first,
    joined_by,
    last,
    thing,
)
from cardodds.english.rules.rewriting import Found, Rules

RULES = Rules("no_board")
_FIT = 8


def suits_in(found: Found) -> list[str]:
    """The suits that are named, or that a set such as the majors is made of."""
    if found.has("KIND", "COLOUR"):
        kind = kind_of(next(each for each in found.tokens if each.kind in ("KIND", "COLOUR")))
        return DATA["suits_of"].get(kind.formal, "").replace(",", "").split() or [
            suit for suit in kind.members if suit in found.game.deck.suits
        ]
    return found.all("SUIT")


def is_short(found: Found) -> bool:
    return all(test.name in DATA["short_suits"] for test in found.all("TEST"))


def word_of(found: Found, name: str) -> Token:
    return Token(*word_entry(name, found.game))


@RULES.on(f"{QUANTITY} TEST")
@RULES.on(f"TEST {QUANTITY}(?= {END} | HAND)")
def _balanced_points(found: Found) -> list[Token] | None:
    """15-17 balanced."""
    if found["TEST"].name != "balanced" or amount_in(found).least < len(found.game.deck.suits) + 1:
        return None
    points = thing(Count(word_of(found, "hcp").value, amount_in(found)))
    return [Token("TEST", found["TEST"]), Token("AND"), points]


RULES.add(
    f"{QUANTITY} ADDED", lambda f: [first(f), word_of(f, "hcp")] if "hcp" in f.game.words else None
)
RULES.add(
    f"A? MEASURE (OF | TO? VERB:be) {QUANTITY}(?! SUIT | RANK | RANKS | KIND | MEASURE) CARD?",
    lambda found: [HAVE, thing(Count(found["MEASURE"], amount_in(found)))],
    "NUM AMOUNT HOWMANY NO",
)

# Long and short suits

RULES.add(
    f"LONGEST (VERB | TO | OF)* {QUANTITY} CARD? LONG?",
    lambda found: [HAVE, thing(Count(word_of(found, "longest").value, amount_in(found)))],
)
RULES.add(
    "HOWMANY CARD? (VERB:be | IN | OF)* LONGEST VERB:have?",
    lambda f: [first(f), word_of(f, "longest")],
)
RULES.add("LONGEST", lambda found: word_of(found, "longest"))
RULES.add("CARD LONG", first)
RULES.add(f"TEST OF(?= {QUANTITY} MEASURE)", lambda found: [first(found), Token("AND")])
RULES.add("CARD IN KIND(?! ANYSUIT)", lambda f: last(f) if last(f).is_plural else None)
RULES.add("FIT WITH WHO:partner", first)
RULES.add(
    "(A | NO) (KIND | SUIT)? ANYSUIT? FIT(?! OF | WITH)",
    lambda f: [Token("NOT" if f.has("NO") else "A"), amount(_FIT), Token("CARD"), *f.tokens[1:]],
)
RULES.add("BOTH NUM CARD KIND", lambda f: [amount(f["NUM"]), Token("EACH"), last(f)])
RULES.add(
    "NUM CARD (BETTER | ORMORE)(?= ANYSUIT | KIND | SUIT | FIT)",
    lambda f: [amount(f["NUM"]), f.tokens[1]],
)
RULES.add(
    "NUM CARD (ANYSUIT | FIT) (BETTER | ORMORE)", lambda f: [amount(f["NUM"]), *f.tokens[1:3]]
)
RULES.add(
    f"NO {QUANTITY} CARD(?= ANYSUIT | KIND | SUIT | FIT)",
    lambda found: [Token("NOT"), amount(amount_in(found).least), last(found)],
)
RULES.add("(SHAPE VERB:be? TEST | TEST SHAPE)", lambda found: Token("TEST", found["TEST"]))
RULES.add("SHAPE OF(?= MEASURE | RANKS | SUIT | KIND)", lambda _: Token("HOWMANY"))
RULES.add("CARD KIND ANYSUIT(?= FIT)", lambda found: [*found.tokens[:2]])
RULES.add(f"{QUANTITY} CARD (IN | OF) (NUM:1 | A) KIND ANYSUIT?", lambda f: _in_one_of(f))
RULES.add(f"{QUANTITY} CARD? IN SUIT", lambda found: [first(found), last(found)])


def _in_one_of(found: Found) -> list[Token] | None:
    """Five cards in a major."""
    if found["KIND"].formal not in DATA["suits_of"]:
        return None
    return [first(found), Token("CARD"), Token("KIND", found["KIND"])]


@RULES.on(f"{QUANTITY} ANYSUIT(?! OF | WITH)")
def _so_many_suits(found: Found) -> list[Token] | None:
    suits = Word("suits", "suits", alone="count(count({cards}, s) > 0 for s in suits)")
    return [first(found), Token("MEASURE", suits)] if last(found).is_plural else None


@RULES.on(f"{QUANTITY} CARD? (IN | OF) TEST")
def _in_every_suit(found: Found) -> list[Token] | None:
    is_every_suit = found["TEST"] == shared("all(count({cards}, s) >= 1 for s in suits)")
    return [first(found), Token("EACH"), Token("ANYSUIT")] if is_every_suit else None


@RULES.on(f"NO ANYSUIT (WITH | OF | VERB)? {QUANTITY} CARD?")
def _no_suit_of(found: Found) -> list[Token] | None:
    """No suit longer than four cards."""
    length = amount_in(found)
    return (
        [thing(Count(word_of(found, "longest").value, Amount(0, length.least - 1)))]
        if length.most is None
        else None
    )


@RULES.on(
    f"{QUANTITY} CARD? (IN | OF)? (EACH | BOTH) OF? (KIND ANYSUIT? | ANYSUIT | COLOUR ANYSUIT)"
)
def _in_each_suit(found: Found) -> list[Token] | None:
    """At least four cards in each major."""
    suits = suits_in(found) if found.has("KIND", "COLOUR") else found.game.deck.suits
    counts = [thing(Count(kind_of(Token("SUIT", suit)), amount_in(found))) for suit in suits]
    return joined_by("AND", counts) or None


@RULES.on("TEST IN? (A | EITHER | NUM:1 OF?) KIND ANYSUIT?")
@RULES.on("KIND ANYSUIT? TEST")
def _short_in_one_of(found: Found) -> list[Token] | None:
    """A void in a major."""
    if not (is_short(found) and (suits := suits_in(found))):
        return None
    test = Token("TEST", found["TEST"])
    return [part for suit in suits for part in (Token("OR"), test, Token("SUIT", suit))][1:]


@RULES.on("TEST (OR A? TEST)* IN? SUIT ((OR | AND) IN? SUIT)*(?! CARD | TEST)")
@RULES.on("SUIT TEST (OR TEST)+(?! IN | SUIT)")
def _short_in_each(found: Found) -> list[Token] | None:
    """A singleton or void in spades; a void in spades or hearts."""
    if not is_short(found) or (found.has("AND") and found.has("OR")):
        return None
    joiner = "AND" if found.has("AND") else "OR"
    lengths = sorted(DATA["short_suits"][test.name] for test in found.all("TEST"))
    if lengths != list(range(lengths[0], lengths[-1] + 1)):
        raise found.unclear("Give the suit of each.")
    length = Amount(lengths[0], lengths[-1])
    counts = [thing(Count(kind_of(Token("SUIT", suit)), length)) for suit in found.all("SUIT")]
    return joined_by(joiner, counts)


@RULES.on("(A | AMOUNT | NUM:1 | BOUND:least)? ANYSUIT VERB:be A? TEST")
def _a_suitis_short(found: Found) -> list[Token] | None:
    is_any = found.get("AMOUNT") in (None, Amount(1))
    return [HAVE, last(found)] if is_any and is_short(found) else None


RULES.add("SUIT ANYSUIT(?= TEST | FIT)", first)
RULES.add("TEST IN A? ANYSUIT", lambda found: first(found) if is_short(found) else None)

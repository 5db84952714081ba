"""Bridge and the other games of tricks: short and long suits, fits and trumps."""

from cardodds.english.kinds import kind_of, of_rank
from cardodds.english.lexicon import DATA
from cardodds.english.meaning import LONGEST, ONE_OR_MORE, Amount, Count, Lengths, Token, Word
from cardodds.english.rules.parts import amount, amount_in, kind_in, nothing, setting, thing
from cardodds.english.rules.rewriting import Found, Rules

RULES = Rules()


@RULES.on("A? (SUIT TEST | TEST IN? SUIT)")
def _short_suit(found: Found) -> Token | None:
    """A void in spades."""
    length = DATA["short_suits"].get(found["TEST"].name)
    if length is None:
        return None
    return thing(Count(kind_in(found), Amount(length, length)))


@RULES.on("TEST RANK(?! OF)")
def _card_in_a_short_suit(found: Found) -> Token | None:
    """A singleton king."""
    test, rank = found["TEST"], found["RANK"]
    if not (length := DATA["short_suits"].get(test.name)):
        return None
    each = f"count({{cards}}, s) == {length} and only({{cards}}, s) has {rank}"
    said = f"{test.spoken} {of_rank(rank).one}"
    return Token("TEST", Word(said, said, alone=f"any({each} for s in suits)"))


@RULES.on("(NUM | AMOUNT | HOWMANY) TEST")
def _so_many_times_over(found: Found) -> list[Token] | None:
    """Two singletons. At least one of anything is just that thing."""
    test = found["TEST"]
    if found.get("AMOUNT") == ONE_OR_MORE:
        return [found.tokens[-1]]
    if test.name not in DATA["short_suits"]:
        return None
    suits = f"count(count({{cards}}, s) == {DATA['short_suits'][test.name]} for s in suits)"
    name = test.spoken.removeprefix("a ")
    return [found.tokens[0], Token("MEASURE", Word(name, name, alone=suits))]


RULES.add("NUM CARD BETTER", lambda found: [amount(found["NUM"]), found.tokens[1]])


RULES.add("NUM CARD KIND ANYSUIT? (BETTER | ORMORE)", lambda f: [amount(f["NUM"]), *f.tokens[1:3]])


@RULES.on("(NUM | AMOUNT) CARD (KIND FIT | FIT IN A? KIND)")
def _fit_in_one_of(found: Found) -> list[Token]:
    """An eight-card major fit is eight or more, as bridge players speak."""
    return [Token("WHO", "we"), _one_suit_of(found)]


@RULES.on("THING SUIT? FIT (IN SUIT)?")
def _fit_of_two_lengths(found: Found) -> list[Token] | None:
    """A 4-3 fit. Only a question about the split may leave out who has which."""
    if not isinstance(found["THING"], Lengths):
        return None
    held = sum(found["THING"].lengths)
    suit = kind_of(Token("SUIT", found.get("SUIT") or "spades"))
    return [setting(fit=True), Token("WHO", "we"), thing(Count(suit, Amount(held, held)))]


@RULES.on("(NUM | AMOUNT) CARD SUIT? FIT (IN SUIT)?")
def _fit(found: Found) -> list[Token]:
    of = kind_in(found) if found.has("SUIT") else LONGEST
    return [Token("WHO", "we"), thing(Count(of, amount_in(found)))]


# A fit is ours, unless it is said to be theirs.
RULES.add("(OPPONENTS | WHO:they) NOT? VERB* (A | NOT)? WHO:we", lambda found: [*found.tokens[:-1]])
RULES.add("WHO:me NOT? VERB+ (A | NOT)? WHO:we", lambda found: [*found.tokens[1:]])


@RULES.on("(NUM | AMOUNT) CARD (SUIT ANYSUIT? | KIND ANYSUIT?)")
def _suit_of_length(found: Found) -> Token | None:
    """A five-card major is one suit of that set."""
    kind = kind_of(found.tokens[2])
    if found.has("SUIT"):
        return thing(Count(kind, amount_in(found)))
    return _one_suit_of(found)


def _one_suit_of(found: Found) -> Token:
    kind = found["KIND"]
    lengths = f"max(count(only({{cards}}, s), {kind.formal}) for s in suits)"
    length = Amount(found["NUM"]) if found.has("NUM") else found["AMOUNT"]
    return thing(Count(Word("longest", f"card {kind.one}", alone=lengths), length))


RULES.add(
    "NUM (CARD | KIND | SUIT)? ((IN | OF) ANYSUIT)? VERB:be? MISSING (CARD | SUIT)? (IN ANYSUIT)?",
    lambda f: setting(missing=f["NUM"]),
)
RULES.add(
    "(WHO:other | REMAINING | MISSING) NUM (CARD | KIND | SUIT)?(?= THING)",
    lambda found: setting(missing=found["NUM"]),
)
RULES.add("MISSING (KIND | CARD | SUIT)(?= THING)", nothing)


@RULES.on("OF (REMAINING | WHO:other | MISSING) NUM(?= STOP | $)")
def _of_the_missing(found: Found) -> Token | None:
    return setting(missing=found["NUM"]) if found.game.seats.names else None


RULES.add("MEASURE VERB:be SUIT", lambda found: setting(trump=found["SUIT"]), "NUM AMOUNT A NO")
RULES.add("SUIT VERB:be (KIND | MEASURE)", lambda found: setting(trump=found["SUIT"]))
RULES.add("MISSING", lambda _: Token("OUTCOME", "miss"))

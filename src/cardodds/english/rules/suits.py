"""Suits and ranks that go together, before their "cards" are taken for a number drawn."""

from cardodds.english.kinds import kind_of, of_rank, size_of
from cardodds.english.lexicon import DATA, shared
from cardodds.english.meaning import ONE_OR_MORE, Amount, Count, Lengths, Token, Who, Word
from cardodds.english.rules.parts import amount, amount_in, first, kind_in, nothing, setting, thing
from cardodds.english.rules.rewriting import Found, Rules

RULES = Rules()

LONGEST = Word("longest", "cards of one suit", alone="longest({cards})")
_SUITED = Word("suited", "suited cards", alone="suited({cards})")
_PAIRED = Word("paired", "paired cards", alone="paired({cards})")
_ONE_RANK = shared("distinct({cards}) == 1")


@RULES.on("(NUM | AMOUNT | NO | A) OF (NUM? HOLE | NUM? ZONE CARD?)(?= VERB:be)")
def _some_of_a_pile(found: Found) -> list[Token] | None:
    """At least one of my hole cards is an ace."""
    some, _, *pile = found.tokens
    sizes = [size_of(zone, found.game) for zone in found.all("ZONE")] or found.game.seats.cards
    if pile[0].kind == "NUM" and pile.pop(0).value not in sizes[:1]:
        return None
    return [*pile, Token("VERB", "have"), Token("NUM", 1) if some.kind == "A" else some]


@RULES.on("ALL NUM ZONE(?= CARD | VERB)")
@RULES.on("ALL NUM CARD (ON | OF | IN) ZONE(?= VERB)")
def _whole_pile(found: Found) -> list[Token] | None:
    is_whole = size_of(found["ZONE"], found.game) == found["NUM"]
    return [found.tokens[0], found.tokens[-1]] if is_whole else None


RULES.add(
    "(AMOUNT | NUM) OF NUM CARD(?= VERB:draw? (VERB:be | VERB:have)? OF? (ANYSUIT | ANYRANK))",
    lambda found: [setting(drawn=found.tokens[2].value), found.tokens[0]],
)
RULES.add("ALL ZONE CARD? VERB(?= NO)", lambda found: [*found.tokens[1:]])
RULES.add(
    "ALL ZONE CARD? VERB:be(?! ANYSUIT | ANYRANK | OF)", lambda f: [*f.tokens[1:], f.tokens[0]]
)
RULES.add(
    "(KIND | SUIT) ANYSUIT (OF | WITH) (NUM | AMOUNT) CARD?",
    lambda found: [found.tokens[3], Token("CARD"), found.tokens[0]],
)
RULES.add(
    "FIT (OF | WITH) (NUM | AMOUNT) CARD?", lambda f: [f.tokens[2], Token("CARD"), f.tokens[0]]
)
RULES.add("FIT IN ANYSUIT", first)

_OF_ONE = "(VERB:be | VERB:have)? (OF | IN)?"


@RULES.on(f"ORD:2 (CARD | NUM:1)? {_OF_ONE} (ANYSUIT | ANYRANK) ASFIRST")
def _like_the_first(found: Found) -> list[Token]:
    return [setting(drawn=2), Token("TEST", _SUITED if found.has("ANYSUIT") else _ONE_RANK)]


@RULES.on(f"(ALL | BOTH) OF? NUM? IT? ZONE? (CARD | HOLE)? TO? {_OF_ONE} (ANYSUIT | ANYRANK)")
def _all_alike(found: Found) -> list[Token]:
    """All three flop cards the same rank."""
    zone = [Token("WHO", Who(name, is_zone=True)) for name in found.all("ZONE")]
    sizes = found.all("NUM") or [2] * len(found.all("BOTH"))
    if zone and sizes and sizes[0] == found.game.zones.get(found["ZONE"]):
        sizes = []
    alike = _SUITED if found.has("ANYSUIT") else _ONE_RANK
    return [*zone, *(setting(all_of=size) for size in sizes), Token("TEST", alike)]


@RULES.on(f"(NUM | AMOUNT) (CARD | OF IT)? {_OF_ONE} ANYSUIT")
def _long_suit(found: Found) -> list[Token]:
    return [thing(Count(LONGEST, amount_in(found)))]


@RULES.on(f"AMOUNT (CARD | OF IT)? {_OF_ONE} ANYRANK")
def _some_of_one_rank(found: Found) -> Token | None:
    return Token("TEST", _PAIRED) if found["AMOUNT"] == Amount(2) else None


RULES.add("ANYSUIT (OF | WITH) (NUM | AMOUNT) CARD?", _long_suit)


RULES.add("(OF | IN)? ANYRANK", lambda _: Token("TEST", _ONE_RANK))
RULES.add("(CARD | IT) VERB:be OF? ANYSUIT", lambda _: Token("TEST", _SUITED))
RULES.add("VERB:be (OF | IN)? ANYSUIT", lambda found: [found.tokens[0], Token("TEST", _SUITED)])

# Bridge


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

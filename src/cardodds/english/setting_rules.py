"""Rules for the setting: the table, the deck, how many cards are drawn, and how many deals."""

from typing import Any

from cardodds.english.card_rules import thing
from cardodds.english.kinds import kind_of, named
from cardodds.english.lexicon import DATA, shared
from cardodds.english.meaning import (
    HOW_MANY,
    ONE_OR_MORE,
    Amount,
    Count,
    Outcome,
    Token,
    When,
    Who,
    Word,
)
from cardodds.english.rewriting import Found, Rules

RULES = Rules()
# Nobody draws this many cards, so a number of cards from here up is the size of the deck.
_SMALLEST_DECK = 30
LONGEST = Word("longest", "cards of one suit", alone="longest({cards})")
_SUITED = Word("suited", "suited cards", alone="suited({cards})")
_ONE_RANK = shared("distinct({cards}) == 1")


def setting(**facts: Any) -> Token:
    return Token("SET", facts)


def amount_in(found: Found) -> Amount:
    if found.has("AMOUNT"):
        stated: Amount = found["AMOUNT"]
        return stated
    return Amount(found["NUM"], found["NUM"], bare=True)


def _has_board(found: Found) -> bool:
    return "flop" in found.game.zones


RULES.add("GAME", lambda found: setting(game=found["GAME"]))
RULES.add("FORMAT DECK?", lambda found: [setting(format=found["FORMAT"])])
RULES.add("POKER HAND?", lambda found: setting(poker=found.has("HAND") or None, is_poker=True))
RULES.add("PLAY", lambda found: setting(play=found["PLAY"]))
RULES.add("REPLACED", lambda _: setting(replaced=True))

RULES.add("MISSING NUM (CARD | KIND | SUIT)? (IN ANYSUIT)?", lambda f: setting(missing=f["NUM"]))
RULES.add("VERB:hit (ZONE:turn | ZONE:river)", lambda f: [f.tokens[0], Token("ON"), f.tokens[1]])
RULES.add("RUNNER", lambda _: setting(runner=True))
RULES.add("PAST", lambda _: setting(past=True))

# Draws and outs


RULES.add("NUM OUTS", lambda found: setting(outs=found["NUM"]))
RULES.add("(NUM:1 OF | A)? OUTS", lambda _: Token("IT"))
RULES.add("ONLY? NUM CARD? TOCOME", lambda found: setting(to_come=found["NUM"]))
RULES.add("AMOUNT CARD? TOCOME", lambda found: setting(to_come=found["AMOUNT"].least))
RULES.add("ZONE:turn AND ZONE:river TOCOME", lambda _: setting(to_come=2))
RULES.add("ONLY? ZONE:river TOCOME", lambda _: setting(to_come=1))
RULES.add("ON ZONE:turn OR ON? ZONE:river", lambda _: Token("WHEN", When("by", "river")))


@RULES.on("BOTH? ZONE:turn AND ZONE:river")
def _last_two_streets(_: Found) -> Token:
    return Token("WHO", Who("turn + river", is_zone=True))


@RULES.on("A? NUM OF(?= IN | COMMA | STOP | BY | ASK | $)")
def _copies(found: Found) -> list[Token] | None:
    """A 4-of."""
    if found.game.deck.cards:
        return None
    return [Token("STOCK", (named("copy"), found["NUM"])), Token("IT")]


@RULES.on("(VERB:hit | VERB:make) A? STREET:flop? TEST(?! ON ZONE:flop)")
@RULES.on("TEST (VERB:hit | VERB:make)(?! A | TEST | HANDMADE | AMOUNT | NUM)")
def _completed_draw(found: Found) -> list[Token] | None:
    if found["TEST"].name not in DATA["draws"] or not _has_board(found):
        return None
    street = [setting(now="flop")] if found.has("STREET") else []
    return [setting(draw=found["TEST"]), *street, thing(Outcome("hit"))]


# The table


@RULES.on("(AMOUNT | NUM:1) OF IT(?= VERB:have | VERB:dealt)")
def _some_of_them(found: Found) -> Token | None:
    amount = found["AMOUNT"] if found.has("AMOUNT") else ONE_OR_MORE
    return Token("WHO", Who("opponents", amount)) if _has_board(found) else None


def _group(found: Found) -> str:
    return "players" if found.has("PLAYERS") else "opponents"


def _table(found: Found, others: int) -> Token:
    return setting(players=others if found.has("PLAYERS") else others + 1)


@RULES.on("(AMOUNT | NUM:1 | A | NO) OF NUM (PLAYERS | OPPONENTS)")
def _some_of_so_many(found: Found) -> list[Token]:
    amount = found["AMOUNT"] if found.has("AMOUNT") else ONE_OR_MORE
    who = Who(_group(found), Amount(0, 0) if found.has("NO") else amount)
    return [_table(found, found.all("NUM")[-1]), Token("WHO", who)]


@RULES.on("(AMOUNT | HOWMANY) OF? (PLAYERS | OPPONENTS | WHO:opponent)")
def _some_players(found: Found) -> list[Token]:
    if found.has("HOWMANY"):
        return [Token("ASK"), Token("WHO", Who(_group(found), HOW_MANY))]
    return [Token("WHO", Who(_group(found), found["AMOUNT"]))]


@RULES.on("ASK OF? NUM (PLAYERS | OPPONENTS | WHO:opponent) BOTH?(?= VERB | STREET | ZONE | WITH)")
def _so_many_players(found: Found) -> list[Token]:
    return [found.tokens[0], Token("WHO", Who(_group(found), amount_in(found)))]


@RULES.on("VS (A | NUM)? (OPPONENTS | WHO | PLAYERS) (WITH | VERB:have)(?! CARD | HAND)")
def _against_a_hand(found: Found) -> Token:
    if found.has("NUM") and found["NUM"] > 1:
        raise found.unclear("Give each opponent's hand, with against before each.")
    return Token("VS")


RULES.add("VS WHO(?= COMMA | STOP | ASK | $)", lambda _: setting(against=True))


@RULES.on("VS (A | NUM) (OPPONENTS | WHO:opponent | PLAYERS | HAND)")
@RULES.on("VS A NUM:2 CARD")
def _against_so_many(found: Found) -> Token:
    others = 1 if found.has("A") else found["NUM"]
    return setting(players=others + 1, against=True)


RULES.add("NUM (PLAYERS | OPPONENTS | WHO:opponent)", lambda found: _table(found, found["NUM"]))
RULES.add("(NUM HANDED | TABLEOF NUM)", lambda found: setting(players=found["NUM"]))
RULES.add("TABLEOF SET", lambda found: found.tokens[1])
RULES.add("SET WITH (CARD | HAND)", lambda found: found.tokens[0])
RULES.add("NO OF? OPPONENTS", lambda _: Token("WHO", "no opponent"))

# Repeated deals


@RULES.on("NUM (TIMES | HAND | DEALS) INAROW")
def _streak(found: Found) -> Token:
    return setting(streak=found["NUM"])


@RULES.on("(NUM | AMOUNT) TIMES")
def _times(found: Found) -> Token | None:
    amount = amount_in(found)
    return setting(times=amount.least) if amount.bare or amount.most is None else None


RULES.add("BOUND:least GIVEN(?= IN NUM)", lambda _: [])  # At least once in so many.
RULES.add("(IN | OF) NUM (HAND | DEALS)", lambda found: setting(deals=found["NUM"]))

# Wild cards


@RULES.on("(NUM | A)? JOKER WILD")
@RULES.on("(WITH | INCLUDING | AND | ORMORE) (NUM | A) JOKER WILD?")
def _jokers(found: Found) -> Token:
    if not found.has("NUM", "A"):
        raise found.unclear("How many jokers?")
    return setting(jokers=found["NUM"] if found.has("NUM") else 1)


RULES.add("(RANKS WILD | WILD RANKS)", lambda found: setting(wild=found["RANKS"]))
RULES.add("JOKER", lambda _: Token("NAME", "joker"))

# Suits and ranks that go together, before their "cards" are taken for a number drawn

_OF_ONE = "(VERB:be | VERB:have)? (OF | IN)?"


@RULES.on(f"(ALL | BOTH) NUM? (OF IT)? ZONE? CARD? TO? {_OF_ONE} (ANYSUIT | ANYRANK)")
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


RULES.add("(OF | IN)? ANYRANK", lambda _: Token("TEST", _ONE_RANK))
RULES.add("(CARD | IT) VERB:be OF? ANYSUIT", lambda _: Token("TEST", _SUITED))

# Bridge


@RULES.on("(NUM | AMOUNT) CARD (SUIT | KIND)? FIT")
def _fit(found: Found) -> list[Token] | None:
    if found.has("KIND"):
        return None
    of = kind_of(found.tokens[2]) if found.has("SUIT") else LONGEST
    return [Token("WHO", "we"), thing(Count(of, amount_in(found)))]


@RULES.on("(NUM | AMOUNT) CARD (SUIT ANYSUIT? | KIND ANYSUIT?)")
def _suit_of_length(found: Found) -> Token | None:
    """A five-card major is one suit of that set."""
    kind = kind_of(found.tokens[2])
    if found.has("SUIT"):
        return thing(Count(kind, amount_in(found)))
    lengths = f"max(count(only({{cards}}, s), {kind.formal}) for s in suits)"
    length = Amount(found["NUM"]) if found.has("NUM") else found["AMOUNT"]
    return thing(Count(Word("longest", f"card {kind.one}", alone=lengths), length))


RULES.add("NUM (CARD | KIND | SUIT)? VERB:be? MISSING", lambda f: setting(missing=f["NUM"]))
RULES.add("MISSING (KIND | CARD | SUIT)(?= THING)", lambda _: [])
RULES.add("SUIT VERB:be (KIND | MEASURE)", lambda found: setting(trump=found["SUIT"]))
RULES.add("MISSING", lambda _: Token("OUTCOME", "miss"))

# The deck, and the cards drawn from it

RULES.add("NEXTFEW? NUM DRAWS", lambda found: setting(draws=found["NUM"]))
RULES.add("NEXTFEW NUM CARD?", lambda found: setting(draws=found["NUM"]))
RULES.add("INAROW", lambda _: setting(in_a_row=True))


@RULES.on("ASK OF? VERB? A NUM CARD HAND WITH")
def _hand_with(found: Found) -> list[Token]:
    return [found.tokens[0], setting(drawn=found["NUM"]), Token("VERB", "have")]


RULES.add("CARD DECK VERB:have(?= NUM NAME)", lambda f: [*f.tokens[:2], Token("WITH")])
RULES.add("NUM DECK DECK?(?! OF? NUM)", lambda found: _decks(found))
RULES.add("NUM CARD (SET DECK? | DECK)", lambda found: _sized(found, found["NUM"]))
RULES.add("DECK (OF | VERB | WITH)? NUM CARD? REMAINING?(?! NAME)", lambda f: _deck_of(f))
RULES.add("(REMAINING NUM CARD? | NUM CARD REMAINING)", lambda f: setting(deck=f["NUM"]))
RULES.add("(BY | ON) TURN NUM", lambda found: _turn(found, found["NUM"]))
RULES.add("(BY | ON) ORD TURN", lambda found: _turn(found, found["ORD"]))
RULES.add("BY ORD STREETOF", lambda found: setting(seen=found["ORD"]))
RULES.add("VERB:discard NUM CARD?(?! SUIT | RANK)", lambda found: setting(discards=found["NUM"]))
RULES.add("CARD VERB:draw NUM(?! RANK | RANKS | SUIT | NAME)", lambda f: setting(drawn=f["NUM"]))
RULES.add("NUM VERB:be (VERB:draw | VERB:dealt)", lambda found: setting(drawn=found["NUM"]))


def _decks(found: Found) -> Token:
    return (
        setting(decks=found["NUM"])
        if found["NUM"] < _SMALLEST_DECK
        else _sized(found, found["NUM"])
    )


def _sized(found: Found, size: int) -> Token:
    before = {key: value for facts in found.all("SET") for key, value in facts.items()}
    is_deck = found.has("DECK") or size >= _SMALLEST_DECK
    return setting(**before, **{"deck" if is_deck else "drawn": size})


def _deck_of(found: Found) -> Token | None:
    is_size = found["NUM"] >= _SMALLEST_DECK or found.has("OF") or "have" in found.all("VERB")
    return setting(deck=found["NUM"]) if is_size else None


def _turn(found: Found, number: int) -> Token:
    return setting(turn=number, on_turn=found.has("ON") or None)


@RULES.on("(ORD:1 | TOP) NUM CARD?(?! VERB:be (A | COLOUR))")
def _first_cards(found: Found) -> Token:
    return setting(drawn=found["NUM"], first=True)


@RULES.on(
    "OPENING (OF? NUM CARD? HAND?)?(?! A | AMOUNT | ALL | NAME | KIND | NO | BOTH | IT | WITH)"
)
def _opening(found: Found) -> list[Token]:
    return [setting(opening=True), *(setting(drawn=size) for size in found.all("NUM"))]


RULES.add("OPENING", lambda _: Token("VERB", "start"))
RULES.add("HAND OF NUM CARD?", lambda found: setting(drawn=found["NUM"]))


@RULES.on("NUM:2 (?:(TEST | SUITED | OFFSUIT) (HOLE | CARD) | HOLE)")
def _two_hole_cards(found: Found) -> list[Token]:
    return [setting(all_of=2), *found.tokens[1:]]


@RULES.on("NUM TEST")
def _so_many_alike(found: Found) -> list[Token] | None:
    is_adjective = found["TEST"].spoken.endswith(" cards")
    return [setting(all_of=found["NUM"]), found.tokens[1]] if is_adjective else None


RULES.add("NAME REMAINING", lambda found: found.tokens[0])


@RULES.on("(IN | ON) NEXT")
def _next_card(found: Found) -> Token | None:
    return Token("WHEN", When("on", "next")) if _has_board(found) else None


@RULES.on("IN? ALL? NUM CARD HAND?(?! VERB:be (A | RANKS | COLOUR | SUIT | RANKSET))")
def _so_many_cards(found: Found) -> Token | None:
    if found.has("ALL") and not found.has("IN"):
        return None
    return _sized(found, found["NUM"])


@RULES.on("NUM CARD(?= VERB:be)", not_after="ALL")
def _deck_or_count(found: Found) -> Token | None:
    return _sized(found, found["NUM"]) if found["NUM"] >= _SMALLEST_DECK else None


@RULES.on("(IN | OF) NUM(?! NAME | KIND | MEASURE | RANK | RANKS | SUIT | COLOUR | RANKSET | OF)")
def _in_so_many(found: Found) -> Token | None:
    if found["NUM"] >= _SMALLEST_DECK:
        return setting(deck=found["NUM"])
    return setting(drawn=found["NUM"]) if found.has("IN") else None


RULES.add("A CARD", lambda _: setting(drawn=1))
RULES.add("DECK", lambda _: setting(from_deck=True))
# A setting takes the words that lead up to it.
RULES.add("(IN | ON | OF | WITH)* A? SET", lambda found: found.tokens[-1])

"""Suits and ranks that go together, before their "cards" are taken for a number drawn."""

from cardodds.english.kinds import kind_of, size_of
from cardodds.english.lexicon import shared
from cardodds.english.meaning import LONGEST, Amount, Count, Token, Who, Word, compared
from cardodds.english.rules.parts import ANY, HAVE, amount_in, first, has_two_cards, setting, thing
from cardodds.english.rules.rewriting import Found, Rules

RULES = Rules()

_SUITED = Word("suited", "suited cards", alone="suited({cards})")
_PAIRED = Word("paired", "paired cards", alone="paired({cards})")
# The reading says how a bare "two" was taken.
_TWO_OR_MORE_ALIKE = Word("paired", "at least 2 cards of one rank", alone=_PAIRED.alone)
_VARIETY = {"ranks": "distinct({cards})", "suits": "count({cards} has s for s in suits)"}
_EVERY_SUIT = shared("all(count({cards}, s) >= 1 for s in suits)")
_ONE_RANK = shared("distinct({cards}) == 1")
_MOST_OF_A_RANK = Word("alike", "cards of one rank", alone="max(count({cards}, r) for r in ranks)")


def _alike(found: Found) -> Token:
    return Token("TEST", _SUITED if found.has("ANYSUIT") else _ONE_RANK)


@RULES.on("(NUM | AMOUNT | NO) OF (ORD:1? NUM)? CARD(?= VERB:be (?!VERB))")
def _some_of_my_cards(found: Found) -> list[Token] | None:
    """None of my four cards is an ace."""
    some, _, *cards = found.tokens
    if cards[0].article != "my" or not found.game.deck.ranks:
        return None
    return [*(setting(drawn=each.value) for each in cards if each.kind == "NUM"), some]


@RULES.on("MORE (RANKS | SUIT | COLOUR | RANKSET) THAN (RANKS | SUIT | COLOUR | RANKSET)")
def _more_than(found: Found) -> Token:
    more, fewer = kind_of(found.tokens[1]), kind_of(found.tokens[3])
    test = f"count({{cards}}, {more.formal}) > count({{cards}}, {fewer.formal})"
    return Token("TEST", Word(test, f"more {more.many} than {fewer.many}", alone=test))


RULES.add(
    "(ALL NUM? | BOTH) CARD (IN | ON | OF) ZONE(?= VERB:be)",  # Both cards in the skat are.
    lambda found: [found.tokens[-1], *found.tokens[:-3]],
)
RULES.add(
    "ALL NUM (CARD | HOLE) (VERB:be | VERB:have)?(?= TEST)",
    lambda found: setting(drawn=found["NUM"]),
    not_after="IN",
)
RULES.add("ALL NUM CARD VERB:be(?= KIND)", lambda f: [*f.tokens[:2], f.tokens[-1]])
# Two cards on the flop are alike: say it as "the flop has two cards alike".
RULES.add(
    "NUM CARD (IN | ON | OF) ZONE VERB:be(?= OF? (ANYRANK | ANYSUIT | TEST | SUITED))",
    lambda found: [found.tokens[3], HAVE, *found.tokens[:2]],
    not_after="ALL ORD TOP NEXT LAST OF",
)
RULES.add("ZONE WITH(?= NUM CARD (OF | IN)? (TEST | SUITED))", lambda found: [first(found), HAVE])


@RULES.on("(NUM | AMOUNT) CARD? (IN? EACH ANYSUIT | (OF | IN) TEST)")
def _of_each_suit(found: Found) -> Token | None:
    """Exactly two of each suit."""
    if found.get("TEST") not in (None, _EVERY_SUIT):
        return None
    test, words = compared("count({cards}, s)", amount_in(found))
    formal = f"all({test} for s in suits)"
    return Token("TEST", Word(formal, f"{words} of each suit", alone=formal))


@RULES.on("VARIETY")
def _how_many_different(found: Found) -> list[Token]:
    name = f"different {found['VARIETY']}"
    word = Word(name, name, alone=_VARIETY[found["VARIETY"]])
    return [Token("HOWMANY"), Token("MEASURE", word)]


@RULES.on("(NUM | AMOUNT | NO | A) OF (NUM? HOLE | NUM? ZONE CARD?)(?= VERB:be)")
def _some_of_a_pile(found: Found) -> list[Token] | None:
    """At least one of my hole cards is an ace."""
    some, _, *pile = found.tokens
    sizes = [size_of(zone, found.game) for zone in found.all("ZONE")] or found.game.seats.cards
    if pile[0].kind == "NUM" and pile.pop(0).value not in sizes[:1]:
        return None
    return [*pile, Token("VERB", "have"), Token("NUM", 1) if some.kind == "A" else some]


RULES.add("VERB:have NUM:1 VERB:be(?= CARDS)", first)  # One of them is the ace of spades.


@RULES.on("ALL NUM ZONE(?= CARD | VERB | KIND)")
@RULES.on("ALL NUM CARD (ON | OF | IN) ZONE(?= VERB | TEST)")
def _whole_pile(found: Found) -> list[Token] | None:
    is_whole = size_of(found["ZONE"], found.game) == found["NUM"]
    return [found.tokens[0], found.tokens[-1]] if is_whole else None


RULES.add(
    "(AMOUNT | NUM) OF NUM CARD(?= VERB:draw? (VERB:be | VERB:have)? OF? (ANYSUIT | ANYRANK))",
    lambda found: [setting(drawn=found.tokens[2].value), found.tokens[0]],
)
RULES.add("ALL ZONE CARD? VERB(?= NO)", lambda found: [*found.tokens[1:]])
RULES.add(
    "ALL ZONE CARD? (VERB:be(?! ANYSUIT | ANYRANK | OF) | (?= COLOUR | SUIT | RANKSET | KIND))",
    lambda found: [*found.tokens[1:], found.tokens[0]],
)
RULES.add(
    "(ORD:1 | TOP) NUM CARD? VERB:be? ALL? OF? (ANYSUIT | ANYRANK)",
    lambda found: [setting(drawn=found["NUM"], first=True), _alike(found)],
)
RULES.add("VERB:be ALL(?= OF? (ANYSUIT | ANYRANK))", lambda found: found.tokens[0])
RULES.add(
    "(KIND | SUIT) ANYSUIT (OF | WITH) (NUM | AMOUNT) CARD?",
    lambda found: [found.tokens[3], Token("CARD"), found.tokens[0]],
)
RULES.add(
    "FIT (OF | WITH) (NUM | AMOUNT) CARD?", lambda f: [f.tokens[2], Token("CARD"), f.tokens[0]]
)
RULES.add("FIT IN ANYSUIT", first)

_OF_ONE = "(VERB:be | VERB:have | VERB:come)? (OF | IN)?"


@RULES.on(f"ORD:2 (CARD | NUM:1)? {_OF_ONE} (ANYSUIT | ANYRANK) ASFIRST")
def _like_the_first(found: Found) -> list[Token]:
    return [setting(drawn=2), _alike(found)]


@RULES.on(f"(ALL | BOTH) OF? NUM? IT? ZONE? (CARD | HOLE)? TO? {_OF_ONE} (ANYSUIT | ANYRANK)")
def _all_alike(found: Found) -> list[Token]:
    """All three flop cards the same rank."""
    zone = [Token("WHO", Who(name, is_zone=True)) for name in found.all("ZONE")]
    sizes = found.all("NUM") or [2] * len(found.all("BOTH"))
    if zone and sizes and sizes[0] == found.game.zones.get(found["ZONE"]):
        sizes = []
    alike = _SUITED if found.has("ANYSUIT") else _ONE_RANK
    return [*zone, *(setting(all_of=size) for size in sizes), Token("TEST", alike)]


RULES.add(
    "WHO:me (VERB:have | VERB:start | VERB:dealt) NUM:2 CARD OF ANYSUIT(?= (COMMA | STOP) ASK)",
    lambda found: [*found.tokens[:2], Token("TEST", _SUITED)] if has_two_cards(found) else None,
)


@RULES.on(f"(NUM | AMOUNT) (CARD | OF IT)? {_OF_ONE} ANYSUIT")
def _long_suit(found: Found) -> list[Token]:
    return [thing(Count(LONGEST, amount_in(found)))]


@RULES.on(f"AMOUNT (CARD | OF IT)? {_OF_ONE} ANYRANK")
@RULES.on("NUM CARD? OF? ANYRANK(?= (ON | IN) A? ZONE | BY ZONE)")
def _some_of_one_rank(found: Found) -> Token | None:
    amount = amount_in(found)
    if amount.least > 2:
        return thing(Count(_MOST_OF_A_RANK, amount))
    if amount.least == 2 and amount.bare:
        return Token("TEST", _TWO_OR_MORE_ALIKE)
    # Exactly two of a rank may or may not leave out two pair.
    return Token("TEST", _PAIRED) if amount == Amount(2) else None


@RULES.on("(ZONE | HAND) (WITH | VERB:have | VERB:come) NUM CARD? OF? ANYRANK")
def _some_of_a_pile_alike(found: Found) -> list[Token] | None:
    """A flop with two cards of the same rank has a third card too."""
    alike = _some_of_one_rank(found)
    return [*found.tokens[:2], alike] if isinstance(alike, Token) else None


@RULES.on(
    f"NUM CARD {ANY}* ASK (OF | WHO:me | VERB:be | VERB:have | VERB:get)*"
    f" NUM (CARD | OF IT)? {_OF_ONE} ANYRANK"
)
def _some_of_those_drawn_alike(found: Found) -> list[Token] | None:
    """In five cards, how likely are four of the same rank?"""
    at = max(at for at, token in enumerate(found.tokens) if token.kind == "NUM")
    is_some = found.tokens[at].value < found["NUM"] <= len(found.game.deck.ranks)  # Not a deck.
    alike = _some_of_one_rank(Found(found.tokens[at:], found.game))
    return [*found.tokens[:at], alike] if is_some and isinstance(alike, Token) else None


RULES.add("ANYSUIT (OF | WITH) (NUM | AMOUNT) CARD?", _long_suit)


RULES.add("(OF | IN)? ANYRANK", lambda _: Token("TEST", _ONE_RANK))
RULES.add("TEST (OR | AND) NOT? (OF | IN)? ANYSUIT", lambda f: [*f.tokens[:-1], _alike(f)])
RULES.add(
    "(HOLE | WHO) ANYSUIT(?= STOP | COMMA | ASK | $)", lambda f: [first(f), Token("TEST", _SUITED)]
)
RULES.add("(CARD | IT) VERB:be OF? ANYSUIT", lambda _: Token("TEST", _SUITED))
RULES.add("VERB:be (OF | IN)? ANYSUIT", lambda found: [found.tokens[0], Token("TEST", _SUITED)])

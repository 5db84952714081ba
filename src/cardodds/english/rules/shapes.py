"""Shapes and bids, before their numbers are taken for amounts."""

from dataclasses import replace
from itertools import permutations

from cardodds.english.kinds import kind_of
from cardodds.english.lexicon import DATA
from cardodds.english.meaning import Amount, Count, Token, Word
from cardodds.english.rules.lengths import suits_in, word_of
from cardodds.english.rules.parts import (
    ANY,
    HAVE,
    amount,
    first,
    joined_by,
    last,
    nothing,
    thing,
    who,
)
from cardodds.english.rules.rewriting import Found, Rules

RULES = Rules("no_board")


def _test(spoken: str, formal: str) -> Token:
    return Token("TEST", Word("lengths", spoken, alone=formal))


RULES.add("(TEST | NUM ORMORE? CARD) IN IT", lambda f: [*f.tokens[:-2], Token("MYSUIT")])
RULES.add(
    f"(SUIT | ANYSUIT) {ANY}* (KIND | MEASURE) IN IT",
    lambda found: [*found.tokens[:-1], Token("MYSUIT")],
)
RULES.add("TEST IN ANYSUIT", lambda f: [first(f), Token("MYSUIT")] if last(f).article else None)


@RULES.on(f"(NUM CARD (ANYSUIT | KIND) | TEST)(?= {ANY}* ASK {ANY}* (SUPPORT | MYSUIT))")
def _a_known_suit(found: Found) -> list[Token] | None:
    """I have a six-card suit, which is spoken of later. Any suit gives that figure."""
    suit = Token("SOMESUIT", "spades")
    if found.has("TEST"):
        return [first(found), suit] if found["TEST"].name in DATA["short_suits"] else None
    return [*found.tokens[:2], suit] if found.has("ANYSUIT") or suits_in(found) else None


@RULES.on(f"^{ANY}* SOMESUIT {ANY}*")
def _the_only_suit(found: Found) -> list[Token]:
    if len(found.all("SOMESUIT", "SUIT")) > 1:
        raise found.unclear("Which suit is that? Name it.")
    return [replace(t, kind="SUIT") if t.kind == "SOMESUIT" else t for t in found.tokens]


@RULES.on(f"^{ANY}* SUPPORT {ANY}*")
@RULES.on(f"^{ANY}* MYSUIT {ANY}*")
def _the_suit_spoken_of(found: Found) -> list[Token] | None:
    """I have six hearts, and partner has three-card support."""
    suits = set(found.all("SUIT"))
    if len(suits) != 1 or (found.has("SUPPORT") and set(found.all("WHO")) <= {"me"}):
        return None
    suit = Token("SUIT", suits.pop())
    result: list[Token] = []
    for token in found.tokens:
        result += {"MYSUIT": [suit], "SUPPORT": [suit, token]}.get(token.kind, [token])
    return result


RULES.add("SUIT SUIT SUPPORT ((IN | OF) SUIT)?", lambda found: [first(found), found.tokens[2]])
RULES.add("SUIT SUPPORT IN SUIT", lambda found: [*found.tokens[:2]])
RULES.add("NUM CARD SUIT SUPPORT", lambda f: [amount(f["NUM"]), f.tokens[2]], "BOUND DASH OR TO")
RULES.add("SUIT SUPPORT", first)
RULES.add(
    "KIND OPEN NUM:10 (TO | DASH) RANK:A CLOSE",
    lambda f: first(f) if f["KIND"].formal == "honours" else None,
)
RULES.add("BOUND:exactly A?(?= LENGTHS | SUITLENGTHS)", nothing)


@RULES.on("SHAPE? SUITLENGTHS (HAND? SHAPE | HAND)?")
def _shape_in_order(found: Found) -> list[Token] | None:
    """5=4=3=1 gives the suits from spades down."""
    suits = ("spades", "hearts", "diamonds", "clubs")
    if len(found["SUITLENGTHS"]) != len(suits):
        return None
    counts = [
        thing(Count(kind_of(Token("SUIT", suit)), Amount(n, n)))
        for suit, n in zip(suits, found["SUITLENGTHS"], strict=True)
    ]
    return joined_by("AND", counts)


_OR_LONGER = "(BETTER | ORMORE)?"


@RULES.on(
    f"BOUND? A? NUM DASH NUM {_OR_LONGER} (SHAPE | HAND)?"
    f"(IN (KIND | COLOUR ANYSUIT | SUIT AND SUIT) | KIND | TWOSUITS) {_OR_LONGER}"
    "(?! ANYSUIT? FIT)"
)
@RULES.on(f"BOUND? A? NUM DASH NUM {_OR_LONGER} (SHAPE | HAND) {_OR_LONGER}")
def _two_suits(found: Found) -> Token | None:
    """5-4 in the majors is either way round, and 5-4 in spades and hearts is in that order."""
    lengths, suits = found.all("NUM"), suits_in(found)
    is_least = found.has("BETTER", "ORMORE") or found.get("BOUND") == "least"
    is_span = lengths[0] < lengths[1] and not found.has("IN")
    if (
        is_span
        or sum(lengths) > found.game.seats.cards[0]
        or found.get("BOUND") not in (None, "least", "exactly")
    ):
        return None
    sign, (long, short) = ">=" if is_least else "==", lengths
    said = f"{'at least ' if is_least else ''}{long}-{short} in "
    if not suits and not found.has("KIND"):
        each = (
            f"s != t and count({{cards}}, s) {sign} {long} and count({{cards}}, t) {sign} {short}"
        )
        return _test(f"{said}two suits", f"any(any({each} for t in suits) for s in suits)")
    if len(suits) != 2:
        return None
    orders = [tuple(lengths)] if found.has("SUIT") else sorted(set(permutations(lengths)))
    ways = [
        " and ".join(f"count({{cards}}, {s}) {sign} {n}" for s, n in zip(suits, order, strict=True))
        for order in orders
    ]
    where = " and ".join(suits) if not found.has("KIND") else f"the {found['KIND'].many}"
    if found.has("COLOUR"):
        where = f"the {kind_of(Token('COLOUR', found['COLOUR'])).one.replace('card', 'suits')}"
    return _test(said + where, " or ".join(ways))


RULES.add(
    "NUM ANYSUIT (OF | WITH) BOUND:least? NUM ORMORE? CARD? BETTER?",
    lambda f: _suits_of_a_length(f) if first(f).value > 1 else None,
)


def _suits_of_a_length(found: Found) -> list[Token]:
    """Two suits of five or more cards are two 5+ card suits."""
    many, length = (Token("NUM", n) for n in found.all("NUM"))
    more = [Token("ORMORE")] if found.has("BOUND", "ORMORE", "BETTER") else []
    return [many, length, *more, Token("CARD"), Token("ANYSUIT")]


@RULES.on("(NUM | BOUND NUM | NUM ORMORE) (BOUND? NUM ORMORE?) CARD BETTER? ANYSUIT BETTER?")
def _so_many_long_suits(found: Found) -> Token | None:
    """Two five-card suits."""
    many, length = found.all("NUM")
    if found.has("BOUND") or found.tokens[1].kind == "ORMORE" or many > len(found.game.deck.suits):
        return None
    is_least = found.has("ORMORE", "BETTER")
    each = f"count({{cards}}, s) {'>=' if is_least else '=='} {length}"
    said = f"{many} {length}{'+' if is_least else ''} card suits"
    return _test(said, f"count({each} for s in suits) >= {many}")


# Points

_POINTS = "BOUND? NUM ((DASH | TO) NUM)? (ORMORE | ORLESS)? MEASURE?"
_MEANING = "(ASK | HAND)? (COMMA | OPEN | VERB:show | VERB:be | VERB:have)"
_NOTRUMP = "VERB:start? A? NOTRUMP"


@RULES.on(f"A? BID {_MEANING}+(?= A? (NUM | BOUND | TEST | LENGTHS))")
def _bid_with_its_meaning(found: Found) -> list[Token] | None:
    """A weak two (six spades and 6-10 points). The words after it say what it means."""
    if found.get("COMMA") == ",":
        return None
    return [token for token in found.tokens if token.kind == "ASK"]


@RULES.on(f"{_NOTRUMP} ({_MEANING} | WITH | OF)* {_POINTS} ((COMMA | AND)? TEST)? CLOSE?")
@RULES.on(f"{_NOTRUMP} {_MEANING}+ A? TEST (COMMA | WITH | AND)? {_POINTS} CLOSE?")
@RULES.on(f"VERB:start? A? {_POINTS} TEST? NOTRUMP")
def _notrump(found: Found) -> list[Token] | None:
    """A bid of no trumps is a balanced hand, and its range has to be given."""
    if any(word.name not in ("balanced", "hcp") for word in found.all("TEST", "MEASURE")):
        return None
    kinds = ("BOUND", "NUM", "DASH", "TO", "ORMORE", "ORLESS")
    points = [token for token in found.tokens if token.kind in kinds]
    lead = [Token("ASK")] if found.has("ASK") else [HAVE] if first(found).kind == "VERB" else []
    return [*lead, word_of(found, "balanced"), Token("AND"), *points, word_of(found, "hcp")]


@RULES.on("(BID | NOTRUMP)")
def _bid(found: Found) -> Token:
    raise found.unclear("Players mean different hands by this. Give the points and the shape.")


@RULES.on(f"^{ANY}* NUM DASH NUM (SUIT | KIND)? ANYSUIT? FIT (IN A? (SUIT | KIND))?{ANY}*")
def _fit_of_two_lengths(found: Found) -> list[Token] | None:
    """The chance of a 4-4 major fit. A fit that is known is left to the question of a split."""
    kinds = [token.kind for token in found.tokens]
    start, end = kinds.index("DASH") - 1, kinds.index("FIT") + 1
    while kinds[end : end + 1] in (["IN"], ["A"], ["SUIT"], ["KIND"]):
        end += 1
    fit = Found(found.tokens[start:end], found.game)
    if (
        len(found.all("NUM")) != 2
        or found.has("THING", "SPLIT", "OPPONENTS", "THEY")
        or not found.game.seats.names
    ):
        return None
    north, _, south, _ = found.game.seats.names
    long, short = fit.all("NUM")
    suits = suits_in(fit) or found.game.deck.suits
    ways = " or ".join(
        f"count({north}, s) == {n} and count({south}, s) == {m}"
        for n, m in sorted(set(permutations((long, short))))
    )
    where = fit["KIND"].one if fit.has("KIND") else fit.get("SUIT") or ""
    said = " ".join(f"a {long}-{short} {where} fit".split())
    test = Word("fit", said, alone=f"any({ways} for s in [{', '.join(suits)}])")
    return [*found.tokens[:start], who("we"), Token("TEST", test), *found.tokens[end:]]

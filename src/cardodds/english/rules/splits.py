"""The cards of a suit that a side lacks, and how they lie between the other two hands."""

from dataclasses import replace

from cardodds.english.meaning import Cards, Lengths, Token
from cardodds.english.rules.parts import (
    ANY,
    END,
    HAVE,
    IN_CLAUSE,
    first,
    joined_by,
    last,
    nothing,
    setting,
    thing,
    who,
)
from cardodds.english.rules.rewriting import Found, Rules

RULES = Rules("four_suits")

# Splits of however many cards are missing.
EVENLY, IN_ONE_HAND = Lengths((1, 1), True, "evenly"), Lengths((1, 0), True, "together")


def _suit_for_trumps(found: Found) -> str:
    """Any suit will do for trumps, unless the text names suits too."""
    suits = set(found.all("SUIT"))
    suits |= {card[1:] for cards in found.all("CARDS") for card in cards.items} - {""}
    if not suits:
        return "spades"
    tokens = found.tokens
    near = {
        t.kind
        for at, each in enumerate(tokens)
        if each.kind == "TRUMP"
        for t in tokens[at - 2 : at + 3]
    }
    is_split = len(found.all("TRUMP")) == 1 and near & {"SPLIT", "MISSING", "REMAINING"}
    if is_split and len(suits) == 1 and found.has("SUIT"):
        return str(found["SUIT"])
    raise found.unclear("Which suit is trumps? Add “hearts are trumps”.")


RULES.add("TRUMP ANYSUIT", first)
RULES.add("WHO VERB:be IN NUM SUIT ON?", lambda found: Token("NAMED", found["SUIT"]))
RULES.add(
    "NUM OPPOSITE NUM", lambda found: [first(found), Token("DASH"), last(found), Token("FIT")]
)
RULES.add(
    "(WHO:we | WHO:me) VERB:be? MISSING(?= NUM (RANKS | RANK))", lambda _: [who("they"), HAVE]
)
RULES.add(
    "(WITH | GIVEN | IN)? (SUIT VERB:be TRUMP | TRUMP VERB:be SUIT | SUIT CONTRACT)",
    lambda found: Token("NAMED", found["SUIT"]),
    "NUM A NO OF ORMORE",
)


@RULES.on(f"^{ANY}* (TRUMP | NAMED) {ANY}*")
def _trumps_as_a_suit(found: Found) -> list[Token]:
    if len(set(found.all("NAMED"))) > 1:
        raise found.unclear("Only one suit can be trumps.")
    suit = found.get("NAMED") or _suit_for_trumps(found)
    tokens = [token for token in found.tokens if token.kind != "NAMED"]
    return [replace(t, kind="SUIT", value=suit) if t.kind == "TRUMP" else t for t in tokens]


# What is missing

_IN_THE_SUIT = "((IN | OF) A? (ANYSUIT | SUIT) | MYSUIT)?"
_THEM = "(OPPONENTS | THEY)"


def _missing(found: Found, n: int | None) -> Token:
    return setting(missing=n, split=found.get("SUIT"))


@RULES.on(f"(WHO:we | WHO:me)? VERB:be? MISSING CARDS {_IN_THE_SUIT}")
def _missing_holding(found: Found) -> list[Token] | None:
    """Missing Qxxx."""
    ranks = found["CARDS"].items
    if "x" not in ranks or any(len(rank) > 1 for rank in ranks):
        return None
    suit = found.get("SUIT") or "spades"
    honours = Cards(tuple(rank + suit[0] for rank in ranks if rank != "x"))
    held = [Token("GIVEN"), who("they"), HAVE, Token("CARDS", honours), Token("COMMA")]
    return [setting(missing=len(ranks), split=suit), *held]


RULES.add("(CARD | SUIT) OUT(?! OF)", lambda found: [first(found), Token("MISSING")])
RULES.add("NUM OUT", lambda found: [first(found), Token("MISSING")])
RULES.add("OUT", nothing)


@RULES.on(
    f"(WITH | GIVEN)? VERB:be? NUM (CARD | SUIT)? {_IN_THE_SUIT} VERB:be? MISSING (CARD | SUIT)?"
    f"{_IN_THE_SUIT} (VS WHO)?(?! RANK | CARDS)",
    "OF BOUND DASH",
)
@RULES.on(
    f"(WITH | GIVEN)? (WHO:we | WHO:me)? VERB:be? MISSING NUM (CARD | SUIT)? {_IN_THE_SUIT}"
    "(?! DASH | RANK)",
    "OF",
)
@RULES.on(
    f"(WITH | GIVEN)? {_THEM} VERB:have NUM (CARD ((IN | OF) A? ANYSUIT | MYSUIT))",
)
def _so_many_missing(found: Found) -> list[Token] | None:
    if len(found.all("SUIT")) > 1:
        return None
    return [_missing(found, found["NUM"])]


RULES.add("(SET | SUIT) INCLUDING(?= RANK | CARDS)", lambda f: _including(f))


def _including(found: Found) -> list[Token] | None:
    """Five are missing, including the queen."""
    if "missing" not in (found.get("SET") or {}):
        return None
    return [first(found), Token("GIVEN"), who("they"), HAVE]


@RULES.on(f"^{ANY}* (SUIT | FIT) (COMMA | AND)? VERB:be? (MISSING | WITHOUT)(?= RANK | CARDS)")
def _lacking_a_card(found: Found) -> list[Token]:
    """What a side lacks, the opponents have. What one hand lacks, partner may have."""
    end = max(at for at, token in enumerate(found.tokens) if token.kind in ("SUIT", "FIT")) + 1
    held = Found(found.tokens[:end], found.game)
    is_one_hand = held.has("WHO", "HAND", "RANK", "CARDS") and "we" not in held.all("WHO")
    if is_one_hand and not held.has("FIT"):
        return [*held.tokens, Token("AND"), Token("NOT")]
    return [*held.tokens, Token("AND"), who("they"), HAVE]


@RULES.on(
    f"^{ANY}* VERB:have (IT ALL | ALL OF IT | ALL OF? (MISSING | REMAINING | REST)? SUIT?)"
    f"(?= {END})"
)
def _all_that_are_missing(found: Found) -> list[Token] | None:
    """Four are out. Does West have them all?"""
    sizes = {each.get("missing") for each in found.all("SET")} - {None}
    at = max(at for at, token in enumerate(found.tokens) if token.kind == "VERB")
    suits = [token for token in found.tokens[at:] if token.kind == "SUIT"]
    return (
        [*found.tokens[: at + 1], Token("ALL"), Token("NUM", *sizes), *suits]
        if len(sizes) == 1
        else None
    )


# How it lies

RULES.add(
    "VERB:be? (ALL | BOTH) NUM? (OF IT | CARD | SUIT)? (VERB:be | SPLIT)? TOGETHER",
    lambda f: _together(f),
)
RULES.add(
    "(ALL | BOTH) NUM? (OF IT)? VERB:be? (WITH | IN) (NUM:1 WHO:opponent)", lambda f: _together(f)
)


def _together(found: Found) -> list[Token]:
    size = 2 if found.has("BOTH") else found.get("NUM") if found.has("TOGETHER") else None
    return [_missing(found, size), Token("LIE", IN_ONE_HAND)]


RULES.add(
    f"(WHO:me | WHO:anyone) {IN_CLAUSE}* (AND {IN_CLAUSE}*)? TOGETHER", lambda f: [*f.tokens[:-1]]
)
RULES.add(f"(TEST | MEASURE) {IN_CLAUSE}* (AND {IN_CLAUSE}*)? TOGETHER", lambda f: [*f.tokens[:-1]])
RULES.add(f"NUM SUIT AND {IN_CLAUSE}* NUM SUIT TOGETHER", lambda found: [*found.tokens[:-1]])
RULES.add("TOGETHER", lambda _: Token("PERDEAL"))
RULES.add(
    "(SPLIT EVENLY | EVENLY SUIT? SPLIT)", lambda f: [_missing(f, None), Token("LIE", EVENLY)]
)

_SUBJECT = f"({_THEM} | IT | WHO:other | REST | REMAINING | ANYSUIT | MYSUIT | SET)"
_LENGTHS = "NUM DASH NUM"
RULES.add(
    f"(SPLIT | REST VERB:be?) NUM (AND | TO)? NUM(?= {END})",
    lambda found: [Token("SPLIT"), Token("NUM", found["NUM"]), Token("DASH"), found.tokens[-1]],
)
RULES.add(
    f"({_SUBJECT} NUM? (CARD | SUIT)? | SUIT) TO? (VERB:be | GO | VERB:come)"
    f"(?= NOWORSE? {_LENGTHS} (?! IN | TWOSUITS | MEASURE | CARD | SUIT))",
    lambda found: [*found.tokens[:-1], Token("SPLIT")],
)


def _lie(found: Found) -> list[Token]:
    numbers = found.all("NUM")
    bound = "worse" if found.has("WORSE") else "better" if found.has("BETTER", "NOWORSE") else ""
    pairs = zip(numbers[::2], numbers[1::2], strict=True)
    lies = [Token("LIE", Lengths(pair, True, bound)) for pair in pairs]
    return [_missing(found, None), *joined_by("OR", lies)]


_LIST = f"NOWORSE? A? {_LENGTHS} ((COMMA | OR)+ A? {_LENGTHS})*"
RULES.add(f"SPLIT EITHER? {_LIST} (WORSE | BETTER)?", _lie)
RULES.add(f"{_LIST} (WORSE | BETTER)? SUIT? SPLIT (IN SUIT)? (WORSE | BETTER)?", _lie)
RULES.add(f"A? {_LENGTHS} WORSE", _lie)
RULES.add("ASK VERB:be(?= WHO:other NUM (CARD | SUIT)? SET LIE)", first)


@RULES.on(
    f"{_THEM}? (WHO:other | REST | REMAINING | MISSING)? NUM? (MISSING | REMAINING)?"
    "(CARD | SUIT | ANYSUIT | MYSUIT | IT)? TO? VERB:be? NOT? VERB:be? SET LIE",
    "VERB WHO NUM BOUND",
)
def _what_splits(found: Found) -> list[Token] | None:
    """The opponents' five spades split 3-2."""
    kept = [token for token in found.tokens if token.kind in ("NOT", "SET", "LIE")]
    return [_missing(found, found.get("NUM")), *kept]


RULES.add("LIE", lambda found: thing(found["LIE"]))

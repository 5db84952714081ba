"""How deck builders speak. These rules come before all others, and only for a built deck."""

from collections.abc import Sequence
from dataclasses import replace

from cardodds.english.kinds import named
from cardodds.english.meaning import EITHER, NONE, Count, Token
from cardodds.english.rules.parts import (
    HAVE,
    amount,
    first,
    kind_in,
    last,
    nothing,
    setting,
    stock,
    thing,
)
from cardodds.english.rules.rewriting import Found, Rules

RULES = Rules()
_ASK, _COMMA, _COPY = Token("ASK"), Token("COMMA"), Token("NAME", "copy")
_EXACTLY = Token("BOUND", "exactly")
_END = "(STOP | $)"
_BREAK = "(COMMA | STOP | OPEN | CLOSE | ASK | AND | $)"
# "How likely is that?" asks for something that was said before.
_EMPTY_ASK = f"ASK (OF | VERB:be)? (IT? HAPPEN? | WHO:me VERB:make IT?) {_END}"


def _kinds(tokens: Sequence[Token]) -> list[str]:
    return [token.kind for token in tokens]


# What may be read two ways

_AMOUNT = "NUM | BOUND | ORMORE | A | ALL | BOTH | NO"
_UP_TO_A_NAME = f"ASK (OF | WHO | IT | STILL | VERB:be | VERB:have | {_AMOUNT})*"


@RULES.on(
    f"{_UP_TO_A_NAME} NAME? VERB:be? STILL? (REMAINING | IN DECK)(?= STOP | GIVEN | AFTER | $)"
)
def _left_behind(found: Found) -> Token:
    raise found.unclear("Ask about the cards that are drawn, and not those that are left.")


@RULES.on("NUM ORMORE? NAME:copy? OF EITHER")
def _several_of_either(found: Found) -> None:
    if found["NUM"] > 1:
        raise found.unclear("Is that of one kind or the other, or in all? Give each its number.")


@RULES.on("ASK (OF | WHO | VERB)* A? PLAYSET")
def _whole_playset(found: Found) -> Token:
    raise found.unclear("Is that all four, or one of them?")


@RULES.on("(NO | WITHOUT | DODGE | OUTCOME:miss | NUM | ORMORE) NAME AND NAME")
def _one_amount_for_two(found: Found) -> None:
    if last(found).is_plural or not found.has("NUM", "ORMORE"):
        raise found.unclear("Is that of each, or in all? Give each its number.")


@RULES.on("(NUM | ORMORE) NAME? (OF IT)? VERB:be? NOT(?! .* ASK)", not_after="IN OF TOP ORD")
def _some_that_are_not(found: Found) -> None:
    if first(found).article != "my":
        raise found.unclear("Say how many are, and not how many are not.")


@RULES.on("((TOP | ORD) NUM .* LAST NUM | LAST NUM .* (TOP | ORD) NUM)(?! CARD? VERB:be NAME)")
@RULES.on("NUM CARD (AND | PLUS) OPENING")
def _two_lots(found: Found) -> None:
    if not found.has("LAST") or found.all("NUM")[0] in found.all("NUM")[1:]:
        raise found.unclear("This speaks of two lots of cards. Say how many in all.")


@RULES.on("NUM SPECIFIC NAME")
def _which_ones(found: Found) -> Token:
    raise found.unclear("Name each card, and say how many copies the deck holds.")


@RULES.on("NUM NAME (WITH | INCLUDING | OPEN) NUM NAME")
@RULES.on("NUM NAME (COMMA | AND | OPEN | STOP)* (NUM OF IT | OF IT NUM) VERB:be NAME")
def _kind_within_a_kind(found: Found) -> list[Token]:
    """20 creatures, 8 of them elves."""
    return [*found.tokens, setting(within=set(found.all("NAME")))]


# What is asked

RULES.add("(JUST | STILL | STUCK(?! NUM | BOUND))(?= .* ASK)", nothing)
RULES.add(
    "(JUST | ONLY) VERB? NUM(?! CARD | DRAWS | .* ASK)",
    lambda f: [*f.tokens[1:-1], _EXACTLY, last(f)],
    "WITH GIVEN COMMA STOP",
)
RULES.add("(JUST | STILL(?! VERB? NUM))", nothing)
RULES.add("ASK OF ALL(?= NUM? NAME)", lambda found: [first(found), last(found)])
RULES.add(
    "ASK OF? VERB:draw?"
    "((TOP | ORD:1 | NEXTFEW | OPENING) NUM (CARD | DRAWS)? | OPENING | NUM CARD)"
    "VERB:draw? VERB:be(?= NAME)",
    lambda found: [*found.tokens, Token("ALL")],
)
RULES.add("OPENING (AND | PLUS) NUM CARD", lambda f: [first(f), setting(draws=f["NUM"])])
RULES.add("(ORD | NUM | ORMORE) LANDDROP", lambda found: [first(found), Token("NAME", "land")])


@RULES.on(f"WHO:me? NEED .* {_EMPTY_ASK}")
def _what_is_needed(found: Found) -> list[Token] | None:
    """I need two lands. What are my chances?"""
    if found.has("PERCENT", "HOWMANY"):
        return None
    kinds = _kinds(found.tokens)
    needed = list(found.tokens[kinds.index("NEED") + 1 : kinds.index("ASK")])
    if len(found.all("ASK")) > 1 or len(needed) < 2:
        return None
    for at, number in enumerate(needed[:-2]):
        is_wanted = not at or (needed[at - 1].kind == "AND" and "STOP" not in _kinds(needed[:at]))
        is_plain = needed[at + 2].kind not in ("ORLESS", "ORMORE", "BOUND")
        if is_wanted and is_plain and _kinds(needed[at : at + 2]) == ["NUM", "NAME"]:
            needed[at] = amount(number.value)
    return [_ASK, *needed]


RULES.add("OVER(?= NUM NAME)", lambda _: Token("BOUND", "over"))
RULES.add("OVER(?= NUM CARD | NUM DRAWS | ORD | TOP | NEXTFEW)", lambda _: Token("IN"))
RULES.add(
    "(OUTCOME:miss | VERB:hit) ASK(?= STOP | GIVEN | WITH | IN | $)", lambda f: [last(f), first(f)]
)
RULES.add("OUTCOME:miss ON?(?= NAME)", lambda _: Token("NO"))
RULES.add(
    "(WITHOUT | DODGE) (ALL OF IT | A OF IT | IT | NUM:1(?! NAME))",
    lambda _: [Token("NO"), Token("OF"), Token("IT")],
)
RULES.add("DODGE BOTH (OF IT)?(?! NAME)", lambda _: [Token("NO"), Token("OF"), Token("IT")])
RULES.add("DODGE BOTH(?= NAME)", lambda _: Token("NO"))
RULES.add("(WITHOUT | DODGE) A?(?= NAME)", lambda _: Token("NO"))
RULES.add("NUM NAME BOUND:least(?! NUM)", lambda f: [last(f), *f.tokens[:-1]])
RULES.add("A (?= NUM (OR | TO | DASH) NUM NAME HAND)", nothing)
RULES.add("A NUM:1 OF(?= NAME (COMMA | OR))", nothing)
RULES.add("(NUM NAME | NUM:1) BOUND:exactly(?! NUM)", lambda f: [last(f), *f.tokens[:-1]])
RULES.add("VERB A(?= STOP | IN | $)", lambda found: [first(found), amount(1)])  # Do I get any?
RULES.add(
    "(VERB | NOT) A OF NUM(?= IN | BY | STOP | COMMA | $)",  # Any of the three.
    lambda f: [first(f), amount(1)] if last(f).article else None,
)
RULES.add("A (OPENING | HOLE) WITH", lambda _: [setting(opening=True), HAVE])
RULES.add(
    "GO ORD:1? NUM CARD (WITH NO | WITHOUT A)",
    lambda f: [Token("IN"), *f.tokens[1:-2], Token("NO")],
)
RULES.add("A NAME WITH(?= A NAME)", lambda found: [*found.tokens[:2], Token("AND")])
RULES.add("HOWMANY (OF IT)? VERB:be NAME", lambda found: [first(found), last(found)])
RULES.add(
    "NEITHER (OF IT | NUM:1)?(?= IN | BY | STOP | COMMA | $)",
    lambda found: None if found.game.deck.cards else thing(Count(EITHER, NONE)),
)
RULES.add("NEED COMMA", lambda _: _ASK)
RULES.add("SINGLETON DECK?", lambda _: setting(singles=True))
RULES.add("VERB:start (IN | ON)? WITH", first)
RULES.add("MEAN NAME ADDED", lambda found: [*found.tokens[:2]])  # Expected land count.
RULES.add("STUCK(?= NUM ORMORE | BOUND)", lambda _: Token("VERB", "have"))
RULES.add("(WHO:me VERB:be?)? STUCK NUM NAME", lambda _: setting(stuck=True))
RULES.add(
    "WHO:me? VERB:keep A BOUND:exactly NUM NAME IN OPENING"
    "(?= .* (REMAINING | WHO:other NUM CARD) .* NEXTFEW)",
    lambda _: setting(stuck=True),
)
RULES.add("WHO:other NUM CARD(?= VERB:have NUM NAME)", lambda f: setting(deck=f["NUM"]))
# Two cards that "are both lands" are not the deck's only two lands.
RULES.add("VERB:be BOTH(?= NAME)", lambda found: [last(found), first(found)], not_after="ASK")
RULES.add("NAME WHO:we", first, not_after="NUM")  # Both together.

# The cards that are seen


def _so_many_cards(found: Found) -> list[Token]:
    return [Token("NUM", found["NUM"]), Token("CARD")]


RULES.add("CARD (VERB:see | VERB:draw) COMMA NUM(?= COMMA | STOP | $)", _so_many_cards)
RULES.add("IT? VERB:draw OF NUM", _so_many_cards, not_after="WHO ASK OF")
RULES.add("TOP NUM OF(?= DECK)", lambda found: [*found.tokens[:2], Token("CARD"), last(found)])
RULES.add("ALL NUM CARD? (IN | OF) OPENING VERB:be(?= NAME)", lambda f: [_hand_of(f), Token("ALL")])
RULES.add(
    "COMMA NUM (IN HAND | VERB:draw | VERB:see)(?= COMMA | STOP | $)",
    lambda f: [first(f), *_so_many_cards(f)],
)
RULES.add("ORD:1 NUM DRAWS", lambda found: setting(draws=found["NUM"], only_draws=True))
RULES.add("COMMA VERB:draw NUM CARD(?= STOP)", lambda f: [first(f), setting(drawn=f["NUM"])])
RULES.add("BY(?= NUM CARD)", lambda _: Token("IN"))
RULES.add("ALL IN(?= NUM CARD | OPENING | HAND | ORD | TOP)", last, not_after="ASK OF VERB")
RULES.add("ALLIN(?= NUM CARD | OPENING | HAND | ORD | TOP)", lambda _: Token("IN"), "ASK OF VERB")
RULES.add("ALREADY(?= COMMA? WHO:me VERB NUM CARD)", nothing)
RULES.add("NUM CARD (COMMA | OPEN)? ALREADY", lambda found: [*found.tokens[:2]])
RULES.add("NUM CARD (IN | OF) HAND(?= VERB:be)", lambda found: [*found.tokens[:2]])
RULES.add(
    "NUM CARD (AND | COMMA) WHO:me (VERB:see | VERB:draw) NUM (OF IT)? WHEN:showdown?"
    "(?= STOP .* ASK)",
    lambda found: [*found.tokens[:3], setting(drawn=found.all("NUM")[1])],
)
RULES.add(
    "ALL NUM (CARD | CARD? VERB:be)(?= NAME)", lambda f: [setting(drawn=f["NUM"]), Token("ALL")]
)
RULES.add("NUM CARD INAROW", lambda found: [*found.tokens[:2]])
RULES.add("NUM CARD? (DEEP | IN(?= COMMA | AND))", lambda found: setting(drawn=found["NUM"]))
RULES.add("(LAST (NUM CARD | (?!NUM:1) NUM) | NUM ASIDECARDS)", _so_many_cards)
RULES.add("HAND VERB:be NUM CARD", lambda found: setting(drawn=found["NUM"]))
RULES.add("NUM CARD(?= VERB:be ALL NAME)", lambda found: setting(drawn=found["NUM"]), "ORD TOP")
RULES.add("PLAYERS(?= VERB:draw NUM | VERB:start NUM)", lambda _: Token("WHO", "me"), "NUM")
RULES.add("HOLE", lambda found: replace(first(found), kind="OPENING", article="my"))


def _hand_of(found: Found) -> Token:
    return setting(opening=True, drawn=found["NUM"], is_hand=True)


RULES.add("NUM CARD OPENING", _hand_of)
RULES.add("ASK (OF | VERB:be)? A OPENING NUM CARD? WITH", lambda f: [first(f), _hand_of(f), HAVE])
RULES.add("A ALL NAME OPENING NUM CARD?", lambda found: [_hand_of(found), *found.tokens[1:3]])


@RULES.on("(IN | A)? OPENING (OF | VERB:be)? NUM CARD? HAND?(?! OR | TO | DASH | ORMORE | ORLESS)")
def _opening_hand(found: Found) -> list[Token] | None:
    """My opening seven. Without its article, "opening" may be a verb: opening two lands."""
    is_noun = found.has("IN", "A", "OF", "CARD", "HAND") or (
        first(found).article and found["NUM"] > 4
    )
    return [*(Token("IN") for _ in found.all("IN")), _hand_of(found)] if is_noun else None


# What the deck holds

RULES.add(
    "NUM SLASH NUM NAME", lambda f: [stock(kind_in(f), f["NUM"]), setting(deck=f.all("NUM")[1])]
)
RULES.add("OFF", lambda _: Token("IN"))
RULES.add("SPECIFIC(?= NAME OPEN NUM)", nothing, not_after="NUM")
RULES.add("BETWEEN(?= NUM NAME)", lambda _: Token("WITH"))
RULES.add("NUM (CARD REMAINING | REMAINING CARD)", lambda f: setting(deck=f["NUM"]), "NAME")
RULES.add(
    "NUM NAME VERB:be? (REMAINING | IN DECK) (IN IT)?",
    lambda found: [*found.tokens[:2]],
    "ASK OF BOUND",
)
RULES.add("DECK COMMA? RELATIVE? VERB:be NUM CARD?(?! NAME)", lambda f: setting(deck=f["NUM"]))
RULES.add(
    "NUM IN DECK(?= COMMA NUM NAME | WITH NUM NAME)", lambda f: setting(deck=f["NUM"]), "VERB"
)
RULES.add("IT(?= NUM CARD)", nothing)  # In its 60 cards.
RULES.add("NUM NAME ((IN | OF) IT | AMONG(?= .* ASK))", lambda found: [*found.tokens[:2]])
RULES.add("(INCLUDING | WITH)(?= NUM NAME)", lambda _: Token("WITH"), not_after="NAME")
RULES.add(
    "DECK (VERB:be | OF)(?= NUM NAME (COMMA | AND) NUM NAME)",
    lambda _: [setting(is_listed=True), _COMMA],
)
RULES.add("NUM CARD (VERB:be)? IN DECK(?! VERB:be)", lambda f: setting(deck=f["NUM"]), "TOP ORD OF")
RULES.add("NAME NAME:copy(?! OF)", first)  # Four Bolt copies.
RULES.add("NAME:copy OF A CARD", first)
RULES.add("VERB:be NUM:1 OF(?= NUM? PRIZES)", lambda found: [first(found), Token("IN")])


@RULES.on("A? (NUM CARD COMMA? NUM NAME | NUM NAME COMMA? NUM CARD) DECK", "BOUND OF ASK VERB ALL")
def _such_a_deck(found: Found) -> list[Token] | None:
    """A 60 card, 24 land deck."""
    copies, size = sorted(found.all("NUM"))
    name = next(token for token in found.tokens if token.kind == "NAME")
    return None if name.is_plural else [stock(kind_in(found), copies), setting(deck=size)]


RULES.add("A NUM NAME DECK", lambda f: [stock(kind_in(f), f["NUM"]), last(f)])


@RULES.on("A (CARD | NAME) RELATIVE? WHO:me VERB:have NUM (NAME:copy)? OF(?! NAME | NUM | IT)")
def _card_that_i_run(found: Found) -> list[Token]:
    name = found.tokens[1] if found.tokens[1].kind == "NAME" else _COPY
    return [stock(named(name.value), found["NUM"]), Token("A"), name]


@RULES.on("NAME OPEN (WHO:me VERB:have)? NUM NAME:copy? CLOSE", not_after="NUM")
def _copies_in_brackets(found: Found) -> list[Token]:
    return [stock(named(found["NAME"]), found["NUM"]), first(found)]


@RULES.on("(NUM | AMOUNT | NO | A | ORMORE | ORLESS | ALL | BOTH) OF NUM NAME")
def _some_of_my_copies(found: Found) -> list[Token] | None:
    """Five or more of my 37 lands."""
    lead = first(found)
    if lead.kind not in ("ORMORE", "ORLESS") or found["NAME"] == "copy":
        return None
    return [lead, last(found), stock(kind_in(found), found["NUM"])]


@RULES.on(f"BOTH NAME(?= VERB:be? (REMAINING | IN DECK) {_BREAK} .* ASK)")
def _both_still_there(found: Found) -> list[Token]:
    return [Token("NUM", 2), last(found)]


@RULES.on("(BOTH | NEITHER | EITHER) OF NUM:2 NAME")
def _of_my_two(found: Found) -> list[Token]:
    some = {"BOTH": amount(2, 2), "NEITHER": Token("NO"), "EITHER": Token("A")}[first(found).kind]
    return [stock(kind_in(found), 2), some, last(found)]


RULES.add("NUM NAME:copy OF EACH", lambda found: [*found.tokens[:2], last(found)])
RULES.add("(NUM | A) NAME:copy? OF BOTH(?! NAME)", lambda found: [first(found), Token("EACH")])
RULES.add("(BOTH | ALL NUM) SORTS", lambda found: [*found.tokens[:-1]])
RULES.add("EACH NAME:piece .* BOTH NAME:piece", lambda found: [*found.tokens[:-1]])
RULES.add(
    "NAME VERB:be NUM OF NUM CARD?",
    lambda f: [stock(kind_in(f), f["NUM"]), setting(deck=f.all("NUM")[1])],
)
RULES.add(
    "NAME VERB:be NUM CARD (IN | OF) NUM CARD?",
    lambda f: [stock(kind_in(f), f["NUM"]), setting(deck=f.all("NUM")[1])],
)
RULES.add("NUM OF(?= SET)", first)  # Two of my opening seven, and not a 2-of.


@RULES.on("NAME NUM:1 NAME")
def _run_together(found: Found) -> None:
    """In "8 inkable one-drops", the one is part of a name."""
    if last(found).is_plural:
        raise found.unclear("Is this one kind of card, or two? Give it a name of one word.")

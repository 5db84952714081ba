"""Draws and outs, and the cards that are still to come."""

from cardodds.english.kinds import named
from cardodds.english.lexicon import DATA, OVERCARD
from cardodds.english.meaning import (
    ONE_OR_MORE,
    Outcome,
    Token,
    When,
    Who,
    Word,
)
from cardodds.english.rules.parts import (
    A_KIND,
    ANY,
    HAVE,
    has_board,
    last,
    nothing,
    setting,
    stock,
    thing,
)
from cardodds.english.rules.rewriting import Found, Rules

RULES = Rules()
_BY_RIVER = Token("WHEN", When("by", "river"))
_LAST_TWO = Token("WHO", Who("turn + river", is_zone=True))
_CARD_TO_COME = "(NEXT | LAST CARD) TO? (VERB:be | VERB:come | VERB:make | (?= A))"
_FINISHING = "(VERB:hit | VERB:make | OUTCOME:miss | MISSING)"

RULES.add(
    "MISSING NUM(?! TIMES) (CARD | KIND | SUIT)? (IN ANYSUIT)?", lambda f: setting(missing=f["NUM"])
)
RULES.add("VERB:hit (ZONE:turn | ZONE:river)", lambda f: [f.tokens[0], Token("ON"), f.tokens[1]])
RULES.add(
    "RUNNER (SUIT | RANKS)",
    lambda found: [_LAST_TWO, Token("VERB", "be"), Token("BOTH"), last(found)],
)
RULES.add("RUNNER", lambda _: setting(runner=True))


RULES.add(
    "NEXT (VERB:be (NUM:1 OF (IT | OUTS) | A OUTS) | VERB:make IT)",
    lambda f: [Token("VERB", "hit"), Token("ON"), f.tokens[0]] if has_board(f) else None,
)


@RULES.on(f"(ZONE | ASIDE) {ANY}* ASK OF? VERB:be? {_CARD_TO_COME}")
def _card_to_come(found: Found) -> list[Token] | None:
    """With a board out, the next card is the turn or the river."""
    at = max(at for at, token in enumerate(found.tokens) if token.kind == "ASK")
    is_next = any(token.kind == "NEXT" for token in found.tokens[at:])
    when = When("on", "next" if is_next else "river")
    verb = "make" if last(found).value == "make" else "hit"
    hit = [Token("VERB", verb), Token("WHEN", when)]
    return [*found.tokens[: at + 1], *hit] if has_board(found) else None


RULES.add("(NUM:1 | A) OF(?= NUM OUTS)", nothing)


@RULES.on("(AMOUNT | HOWMANY | NUM:3) TEST")
def _so_many_overcards(found: Found) -> list[Token] | None:
    is_overcard = found["TEST"] == OVERCARD
    if not is_overcard or found.get("AMOUNT") == ONE_OR_MORE:
        return None
    higher = "sum(count({board}, r) for r in ranks if r > high({hand}))"
    return [found.tokens[0], Token("MEASURE", Word("overcards", "overcards", with_board=higher))]


@RULES.on("NUM:2 TEST")
def _two_overcards(found: Found) -> Token | None:
    """Only as outs: otherwise they may be in the hand or on the board."""
    is_overcard = found["TEST"] == OVERCARD
    return Token("TEST", Word("overcards", "two overcards")) if is_overcard else None


RULES.add("IN? ZONE:flop TO ZONE:turn ONLY?", lambda _: setting(now="flop", by=When("by", "turn")))
RULES.add("IN? ZONE:turn TO ZONE:river", lambda _: setting(to_come=1))
RULES.add("VERB:be? A? COINFLIP", lambda _: setting(is_close=True))
RULES.add("OUTS NUM:2 TIMES", lambda found: [found.tokens[0], setting(to_come=2)])


@RULES.on("NUM OUTS")
def _outs(found: Found) -> Token:
    if not found.game.deck.ranks:
        return stock(named("out"), found["NUM"])
    return setting(outs=found["NUM"])


RULES.add("(NUM:1 OF | A)? OUTS", lambda _: Token("IT"))
RULES.add("ONLY? NUM CARD? TOCOME", lambda found: setting(to_come=found["NUM"]))
RULES.add("AMOUNT CARD? TOCOME", lambda found: setting(to_come=found["AMOUNT"].least))
RULES.add("BOTH? ZONE:turn AND ZONE:river (TOCOME | REMAINING)", lambda _: setting(to_come=2))
RULES.add("ONLY? ZONE:river (TOCOME | REMAINING)", lambda _: setting(to_come=1))
RULES.add("ON? EITHER? ZONE:turn OR ON? ZONE:river(?! VERB | CARD VERB)", lambda _: _BY_RIVER)
RULES.add(
    "OUTCOME:miss BOTH CARD?(?= STOP | $)",
    lambda found: [found.tokens[0], _BY_RIVER] if has_board(found) else None,
)
RULES.add("IN ZONE:flop(?= BY ZONE:river)", lambda _: setting(now="flop"))
RULES.add("BY ZONE:river (IN | AFTER) ZONE:flop", lambda _: [_BY_RIVER, setting(now="flop")])
RULES.add(
    "NOT VERB:make A? HANDMADE ON BOTH? ZONE:turn AND ZONE:river",
    lambda found: [*(token for token in found.tokens[:4] if token.kind != "ON"), _BY_RIVER],
)


RULES.add(
    "LAST CARD(?= VERB:make | VERB:hit)", lambda f: Token("ZONE", "river") if has_board(f) else None
)


@RULES.on("(ZONE:turn | ZONE:river) CARD? (VERB:make | VERB:hit(?= STOP | $))")
def _card_that_completes(found: Found) -> list[Token]:
    return [Token("WHEN", When("on", found["ZONE"])), found.tokens[-1]]


RULES.add(
    "(OUTCOME:miss | MISSING) SET? ON? BOTH? ZONE:turn AND ON? ZONE:river",
    lambda f: [*(t for t in f.tokens if t.kind == "SET"), Token("OUTCOME", "miss"), _BY_RIVER],
)


RULES.add("BOTH? ZONE:turn AND ZONE:river", lambda _: _LAST_TWO)
RULES.add(
    f"NEITHER ZONE:turn NOR ZONE:river CARD? (VERB:be | VERB:come)? A(?= {A_KIND})",
    lambda _: [_LAST_TWO, HAVE, Token("NO")],
)


@RULES.on(f"{_FINISHING} A? STREET:flop? TEST(?! ON ZONE:flop)")
@RULES.on(f"A? STREET:flop? TEST {_FINISHING}(?! A | TEST | HANDMADE | AMOUNT | NUM)")
def _completed_draw(found: Found) -> list[Token] | None:
    is_exchanged = found.game.seats.cards[:1] == (5,) and not found.game.zones
    if found["TEST"].name not in DATA["draws"] or not (has_board(found) or is_exchanged):
        return None
    street = [setting(now="flop")] if found.has("STREET") else []
    outcome = Outcome("hit" if found.has("VERB") else "miss")
    return [setting(draw=found["TEST"]), *street, thing(outcome)]

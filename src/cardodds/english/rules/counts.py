"""So many cards of a kind."""

from dataclasses import replace

from cardodds.english.kinds import cards_of, kind_of, of_either
from cardodds.english.lexicon import DATA, word_entry
from cardodds.english.meaning import (
    AN,
    EACH,
    EITHER,
    HOW_MANY,
    LAST_PLACE,
    NEXT_PLACE,
    NONE,
    Amount,
    Cards,
    Count,
    Kind,
    Token,
    Who,
)
from cardodds.english.rules.parts import (
    A_KIND,
    KINDS,
    QUANTITY,
    amount_in,
    counted_in,
    kind_in,
    setting,
    thing,
)
from cardodds.english.rules.rewriting import Found, Rules

RULES = Rules()
_OF_THEM = "(OF IT | OF? CARD)?"


@RULES.on("(NUM | AMOUNT | NO | HOWMANY) SET+ VERB:draw? VERB:be")
def _some_of_those_drawn(found: Found) -> list[Token] | None:
    """Exactly one of two cards is a heart."""
    some, *_, verb = found.tokens
    settings = [token for token in found.tokens if token.kind == "SET"]
    is_drawn = any({"drawn", "opening"} & set(each.value) for each in settings)
    return [*settings, some, verb] if is_drawn else None


RULES.add("ALL NUM SET+ VERB:be", lambda found: [*found.tokens[2:-1], *found.tokens[:2]])


RULES.add(
    "NO(?= VERB:be? SET | STOP | COMMA | WHEN | BY | ON | $)", lambda _: thing(Count(None, NONE))
)
RULES.add(f"MEAN OF? (?= {A_KIND} | MEASURE)", lambda f: [f.tokens[0], Token("HOWMANY")])
RULES.add("MEAN", lambda _: setting(mean=True))


@RULES.on(f"HOWMANY (OF IT)? VERB:be? ({KINDS} | MEASURE)")
def _how_many(found: Found) -> list[Token]:
    return [Token("ASK"), thing(Count(counted_in(found), HOW_MANY))]


@RULES.on(f"FIRSTFEW VERB:draw? VERB:be (BOTH | ALL)? {KINDS}")
def _first_few(found: Found) -> list[Token]:
    """The first two are kings."""
    places = [Token("WHO", Who("card", place=at + 1)) for at in range(found["FIRSTFEW"])]
    each = thing(Count(kind_in(found), AN))
    return [part for place in places for part in (Token("AND"), place, each)][1:]


@RULES.on("ON? (ORD | TOP | NEXT | LAST) (CARD | NUM:1)? VERB:draw?(?! RANK | SUIT)")
def _place(found: Found) -> Token:
    if found.has("LAST"):
        return Token("WHO", Who("card", place=LAST_PLACE))
    if found.has("NEXT"):
        return Token("WHO", Who("card", place=NEXT_PLACE))
    return Token("WHO", Who("card", place=found["ORD"] if found.has("ORD") else 1))


@RULES.on(f"ORD:1 {A_KIND} VERB? (ON | IN)? WHO")
def _first_of_kind(found: Found) -> list[Token] | None:
    """The first ace is the fifth card."""
    who = found["WHO"]
    if not isinstance(who, Who) or who.place < 1:
        return None
    return [Token("WHO", replace(who, name="first")), thing(Count(kind_in(found), AN))]


@RULES.on(f"({QUANTITY} | A) NAME:copy? EACH (NAME:piece | CARD)?")
@RULES.on("(BOTH | ALL NUM) (OF IT | CARD)?(?= VERB:be? (SET | STOP | COMMA | HAND | IN HAND | $))")
def _of_each(found: Found) -> Token | None:
    if found.game.deck.cards:
        return None
    if found.has("BOTH", "ALL"):
        return thing(Count(EACH, Amount(found.get("NUM") or 2), is_whole_kind=True))
    return thing(Count(EACH, _amount_or_any(found)))


def _amount_or_any(found: Found) -> Amount:
    is_one = not found.has("AMOUNT") and found.get("NUM") in (None, 1)
    return AN if is_one else amount_in(found)


@RULES.on(
    f"({QUANTITY} (NAME:copy | CARD)? OF EITHER | EITHER (NUM:1 | CARD | OF IT))(?! {A_KIND})"
)
def _of_either(found: Found) -> Token | None:
    if found.game.deck.cards:
        return None
    return thing(Count(EITHER, _amount_or_any(found)))


# None of them is an ace or a king.
RULES.add(
    f"(NO | NEITHER | ALL | BOTH) NUM? (OF? HOLE | {_OF_THEM}) VERB:be"
    f" A {A_KIND} OR A(?= {A_KIND})",
    lambda found: [*found.tokens[:-1]],
)


@RULES.on(f"(ALL NUM | BOTH) OF? {A_KIND}(?! AND)")
def _whole_kind(found: Found) -> Token:
    n = found["NUM"] if found.has("NUM") else 2
    return thing(Count(kind_in(found), Amount(n, n), is_whole_kind=True))


@RULES.on(f"(ALL | BOTH) NUM? (OF IT | OF? CARD | OF? HOLE)? VERB:draw? (TO? VERB:be A?)? {KINDS}")
def _every_card(found: Found) -> list[Token] | None:
    if found.tokens[-1].article and not found.has("VERB"):
        return None
    sizes = found.all("NUM") or [2 for _ in found.all("BOTH")]
    return [*(setting(all_of=size) for size in sizes), thing(Count(kind_in(found), None))]


@RULES.on("(ALL NUM? | BOTH) (OF IT | OF? CARD)? VERB:be(?= STOP | GIVEN | COMMA | $)")
def _every_card_likewise(found: Found) -> list[Token]:
    """Given that one is an ace, that both are."""
    return [setting(all_of=2 if found.has("BOTH") else found.get("NUM")), thing(Count(None, None))]


@RULES.on(f"ONLY {A_KIND} (COMMA? (AND | OR)? {A_KIND})*")
def _nothing_but(found: Found) -> Token:
    return thing(Count(kind_in(found), None))


@RULES.on("SUIT COMMA NUM:1 OF IT(?= VERB:be? A? RANK)")
@RULES.on("(HANDMADE | ZONE | SUIT) (AND | WITH) NUM:1 OF IT")
def _one_of_those(found: Found) -> Token:
    raise found.unclear("Name that card or hand in full, such as “the ace of spades”.")


@RULES.on(
    f"(NO | NEITHER (NUM:1 | A)?) (OF? HOLE | SET VERB:draw?)? {_OF_THEM} (VERB:be A?)?"
    f"{KINDS} (COMMA? NOR A? {A_KIND})*"
)
@RULES.on("NO MEASURE")
def _none(found: Found) -> list[Token]:
    where = [token for token in found.tokens if token.kind in ("HOLE", "SET")]
    return [*where, thing(Count(counted_in(found), NONE))]


@RULES.on(f"{QUANTITY} MORE ({KINDS})?")
def _so_many_more(found: Found) -> Token:
    return thing(Count(counted_in(found), amount_in(found), is_further=True))


@RULES.on(f"{QUANTITY} (OF IT | OF? CARD | OF? HOLE)? (VERB:be A? | OF)? ({KINDS} | MEASURE)")
def _so_many(found: Found) -> list[Token]:
    if len(found.all("RANKS", "SUIT")) == 2 and amount_in(found).least > 1:
        raise found.unclear("Is that of one kind or the other, or in all? Give each its number.")
    where = [token for token in found.tokens if token.kind == "HOLE"]
    return [*where, thing(Count(counted_in(found), amount_in(found)))]


@RULES.on(f"BOUND:least? (A | ANOTHER) ({KINDS} | MEASURE)")
def _one(found: Found) -> Token:
    return thing(Count(counted_in(found), AN, is_further=found.has("ANOTHER")))


@RULES.on(f"A? {QUANTITY}")
def _bare_total(found: Found) -> Token | None:
    name = DATA["bare_number"].get(found.game.name)
    return thing(Count(word_entry(name, found.game).value, amount_in(found))) if name else None


RULES.add(f"{QUANTITY} (OF IT)?", lambda found: thing(Count(None, amount_in(found))))
RULES.add("NO OF IT", lambda _: thing(Count(None, NONE)))
RULES.add("BOUND:least? ANOTHER", lambda _: thing(Count(None, AN, is_further=True)))


@RULES.on("THING (ORMORE | BETTER | ORLESS)")
def _bound_after(found: Found) -> Token | None:
    count = found["THING"]
    if not isinstance(count, Count) or not count.amount or not count.amount.bare:
        return None
    least = count.amount.least
    if count.amount == AN:
        return _rank_and_above(found, count) if not found.has("ORLESS") else None
    return thing(replace(count, amount=Amount(0, least) if found.has("ORLESS") else Amount(least)))


def _rank_and_above(found: Found, count: Count) -> Token | None:
    """A ten or higher."""
    ranks = found.game.deck.ranks
    if not isinstance(count.of, Kind) or count.of.formal not in ranks:
        return None
    above = ranks[ranks.index(count.of.formal) :]
    return thing(replace(count, of=of_either([kind_of(Token("RANK", rank)) for rank in above])))


@RULES.on(f"(IT | VERB:be | VERB:come | WHO) {KINDS}")
def _they_are(found: Found) -> list[Token] | None:
    if found.has("WHO") and not getattr(found["WHO"], "place", 0):
        return None
    if found.has("NAME") or (found.has("RANKS") and not found.has("IT")):
        return None
    return [found.tokens[0], thing(Count(kind_in(found), None))]


@RULES.on("KIND")
def _red_aces(found: Found) -> Token | None:
    """With no number, these are both of them, as aces are a pair."""
    kind = found["KIND"]
    is_pair = found.tokens[0].is_plural and len(cards_of(kind, found.game.deck)) == 2
    return thing(Count(kind, Amount(2, 2), is_whole_kind=True)) if is_pair else None


RULES.add("RANKS", lambda found: Token("CARDS", Cards((found["RANKS"],) * 2)))
RULES.add("(RANK | NAME | KIND | RANKSET)", lambda found: thing(Count(kind_in(found), AN)))
RULES.add("COLOUR", lambda found: [setting(all_of=1), thing(Count(kind_in(found), AN))])


@RULES.on("SUIT")
def _one_of_a_suit(found: Found) -> Token | None:
    return None if found.tokens[0].is_plural else thing(Count(kind_in(found), AN))


@RULES.on("THING (AND | COMMA) WHO:other VERB:be? THING")
def _one_and_the_other(found: Found) -> list[Token] | None:
    counts = found.all("THING")
    if not all(isinstance(count, Count) and isinstance(count.of, Kind) for count in counts):
        return None
    one, other = (set(cards_of(count.of, found.game.deck)) for count in counts)
    if one & other:
        raise found.unclear("One card may be both of these. Say first and second.")
    one_each = [thing(replace(count, amount=AN)) for count in counts]
    return [setting(drawn=2), one_each[0], Token("AND"), one_each[1]]

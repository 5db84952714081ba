"""What a trading-card deck is built of."""

from cardodds.english.kinds import named
from cardodds.english.meaning import AN, EITHER, HOW_MANY, NONE, Amount, Count, Token
from cardodds.english.rules.parts import (
    A_KIND,
    first,
    kind_in,
    last,
    setting,
    stock,
    thing,
)
from cardodds.english.rules.rewriting import Found, Rules

RULES = Rules()


@RULES.on("ORD NAME(?! VERB:be)")
def _nth_of_a_kind(found: Found) -> Token:
    """My third land."""
    return thing(Count(kind_in(found), Amount(found["ORD"])))


@RULES.on("NUM NAME:copy? EACH OF NAME (COMMA? AND? NAME)+")
def _so_many_of_each(found: Found) -> list[Token]:
    """4 copies each of Opt and Shock."""
    return [stock(named(name), found["NUM"]) for name in found.all("NAME") if name != "copy"]


@RULES.on("NUM:1 NAME:copy EACH(?= COMMA | STOP | CLOSE | SET | $)")
def _one_of_each(_: Found) -> Token:
    return setting(singles=True)


RULES.add("NAME:copy OF A? (NAME | KIND)", last)


@RULES.on("NUM SET+ VERB:be NAME")
def _so_many_of_the_deck(found: Found) -> list[Token] | None:
    """23 of my 60 cards are lands."""
    is_deck = "deck" in found["SET"]
    return [*found.tokens[1:-2], stock(kind_in(found), found["NUM"])] if is_deck else None


@RULES.on("NAME NUM(?= COMMA | STOP | SET | $)", not_after="NUM AMOUNT A NO")
def _listed_stock(found: Found) -> Token:
    return stock(kind_in(found), found["NUM"])


@RULES.on("(NUM | AMOUNT | NO | A | HOWMANY) OF NUM NAME")
def _some_of_stock(found: Found) -> list[Token]:
    some = Token("A") if first(found).value == 1 else first(found)
    return [stock(kind_in(found), found.all("NUM")[-1]), some, found.tokens[-1]]


@RULES.on("NUM NAME")
def _own_stock(found: Found) -> list[Token] | None:
    """My one Sol Ring."""
    if found.tokens[0].article != "my" or found["NUM"] > 1:
        return None
    return [stock(kind_in(found), 1), thing(Count(kind_in(found), AN))]


@RULES.on(f"HOWMANY {A_KIND} WHO? NEED")
def _need(found: Found) -> Token:
    return setting(need=kind_in(found))


RULES.add(
    "(IN | TO | WITH)? A? PERCENT ASK(?= OF)", lambda f: [setting(target=f["PERCENT"]), last(f)]
)
RULES.add("(IN | TO | WITH)? A? PERCENT (ASK | ORMORE)?", lambda f: setting(target=f["PERCENT"]))


@RULES.on("ASK (OF | WHO | VERB | TO | SET)* (AMOUNT | NUM | NO | A) OF IT(?! VERB:be? A? NAME)")
def _some_of_those_listed(found: Found) -> list[Token] | None:
    *lead, some, of, _ = found.tokens
    if found.game.deck.cards:
        return None
    if some.kind == "NO":
        return [*lead, thing(Count(EITHER, NONE))]
    return [*lead, Token("NUM", 1) if some.kind == "A" else some, of, Token("EITHER")]


@RULES.on("VERB EITHER(?= SET | STOP | COMMA | IN HAND | $)")
def _either(found: Found) -> list[Token] | None:
    return None if found.game.deck.cards else [first(found), thing(Count(EITHER, AN))]


RULES.add("(AMOUNT | NO) SET+ (?= NAME)", lambda f: [*f.tokens[1:], first(f)])
RULES.add(
    "(BOTH | ALL NUM) NAME VERB:be(?= SET | IN HAND | VERB:get)", lambda found: [*found.tokens[:-1]]
)
RULES.add(
    f"HOWMANY (OF IT)?(?= WHO | VERB (?!{A_KIND}) | SET | MEAN)",
    lambda _: [Token("ASK"), thing(Count(None, HOW_MANY))],
)


@RULES.on("(ASK | OF | VERB) SET+ VERB:be NOT? NAME")
def _all_or_any(found: Found) -> None:
    if last(found).is_plural:
        raise found.unclear("Is that all of them, or at least one?")

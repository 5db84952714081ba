"""What a trading-card deck is built of."""

from cardodds.english.kinds import named
from cardodds.english.meaning import AN, Amount, Count, Token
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


@RULES.on("NUM SET VERB:be NAME")
def _so_many_of_the_deck(found: Found) -> list[Token] | None:
    """23 of my 60 cards are lands."""
    is_deck = "deck" in found["SET"]
    return [found.tokens[1], stock(kind_in(found), found["NUM"])] if is_deck else None


@RULES.on("NAME NUM(?= COMMA | STOP | SET | $)", not_after="NUM AMOUNT A NO")
def _listed_stock(found: Found) -> Token:
    return stock(kind_in(found), found["NUM"])


@RULES.on("(NUM | AMOUNT | NO | A) OF NUM NAME")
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


RULES.add("(IN | TO | WITH)? A? PERCENT (ASK | ORMORE)?", lambda f: setting(target=f["PERCENT"]))

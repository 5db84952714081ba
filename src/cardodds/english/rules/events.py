"""Tests and outcomes, then who and when. What is left makes up the clauses."""

from dataclasses import replace

from cardodds.english.lexicon import SET_OR_BETTER, shared, word_entry
from cardodds.english.meaning import (
    AN,
    NONE,
    STREETS,
    Amount,
    Cards,
    Count,
    Made,
    Outcome,
    Token,
    When,
    Who,
    Word,
)
from cardodds.english.rules.parts import HAVE, first, last, nothing, setting, thing
from cardodds.english.rules.rewriting import Found, Rules

RULES = Rules()

_GROUPS = {
    "any opponent": Who("opponents", Amount(1)),
    "no opponent": Who("opponents", NONE),
    "anyone": Who("players", Amount(1)),
    "nobody": Who("players", NONE),
}


# Tests and outcomes


def _game_word(found: Found, name: str) -> Token | None:
    if name not in found.game.words:
        return None
    return Token("TEST", word_entry(name, found.game).value)


RULES.add("SUITED", lambda found: _game_word(found, "suited"))
RULES.add("OFFSUIT", lambda _: Token("TEST", shared("not suited({cards})")))
RULES.add(
    "BOTH OF? (HOLE | CARD | IT)(?= VERB:be? TEST)", lambda f: [setting(all_of=2), f.tokens[-1]]
)
RULES.add("ALL OF? TEST", last)
RULES.add("ALL VERB(?= TEST)", lambda found: found.tokens[1])


@RULES.on("(ZONE:turn | ZONE:river) CARD? TO? (PAIRS | HANDMADE) ZONE:board")
@RULES.on("ZONE:turn CARD? TO? (PAIRS | HANDMADE) ZONE:flop")
@RULES.on("ZONE:board (PAIRS | HANDMADE) ON (ZONE:turn | ZONE:river)")
def _pairs_the_board(found: Found) -> list[Token] | None:
    if found.all("HANDMADE") not in ([], [Made("pair")]):
        return None
    street = next(zone for zone in found.all("ZONE") if zone in STREETS[1:])
    before = " + ".join(STREETS[: STREETS.index(street)])
    pairs = Word("hits", "pairs the board", alone=f"hits({{cards}}, {before})")
    return [Token("WHO", Who(street, is_zone=True)), thing(pairs)]


RULES.add("PAIRS", lambda found: _game_word(found, "paired") if found.game.zones else None)


@RULES.on("TEST (BETTER | ORMORE)")
def _test_or_better(found: Found) -> Token | None:
    """A set or better is any more of the pair's rank."""
    if found["TEST"].name != "set" or found.game.poker.use:
        return None
    return thing(SET_OR_BETTER)


@RULES.on("THING VERB:hit (ZONE:flop | ZONE:board)")
def _card_that_lands(found: Found) -> list[Token] | None:
    """An ace hits the flop."""
    count, _, zone = found.tokens
    return (
        [count, Token("VERB", "come"), Token("ON"), zone]
        if isinstance(count.value, Count)
        else None
    )


@RULES.on("(VERB:hit | OUTCOME:miss) ZONE:flop")
def _hit_the_flop(found: Found) -> list[Token] | None:
    test = "not hits({hand}, {board})" if found.has("OUTCOME") else "hits({hand}, {board})"
    return [Token("STREET", "flop"), thing(shared(test))]


RULES.add("OUTCOME:beat", lambda _: [thing(Outcome("win")), Token("VS")])
RULES.add("OUTCOME:tie WITH", lambda _: [thing(Outcome("tie")), Token("VS")], "ASK OF A")
RULES.add("OUTCOME:lose (BY | TO)", lambda _: [thing(Outcome("lose")), Token("VS")])
RULES.add("OUTCOME", lambda found: thing(Outcome(found["OUTCOME"])))
RULES.add("(CARDS | TEST | HANDMADE)", lambda found: thing(found.tokens[0].value))
RULES.add("BOTH (?= A? THING AND)", nothing)


@RULES.on("THING(?= NO THING)")
def _without_a_hand(found: Found) -> list[Token] | None:
    """Double suited without a pair."""
    is_hand_type = isinstance(found["THING"], Word) and not found["THING"].with_board
    return [first(found), Token("AND")] if is_hand_type else None


RULES.add("NO(?= THING)", lambda _: Token("NOT"))


@RULES.on("THING THING")
def _without_some_cards(found: Found) -> list[Token] | None:
    """An ace without a king."""
    one, other = (getattr(what, "amount", None) for what in found.all("THING"))
    return [first(found), Token("WITH"), last(found)] if other == NONE != one else None


RULES.add("NEITHER(?= VERB? A? (THING | WHO) COMMA? (NOR | A? THING))", lambda _: Token("NOT"))
RULES.add("NOR", lambda _: Token("OR"))


@RULES.on("EXCEPT A? THING ((COMMA | AND | OR)+ A? THING)+")
def _none_of_these(found: Found) -> list[Token]:
    things = [token for token in found.tokens if token.kind == "THING"]
    return [part for each in things for part in (Token("AND"), Token("NOT"), each)]


RULES.add("EXCEPT", lambda _: [Token("AND"), Token("NOT")])

# Who and when


@RULES.on("WHO")
def _person(found: Found) -> Token | None:
    name = found["WHO"]
    return Token("WHO", _GROUPS.get(name, Who(name))) if isinstance(name, str) else None


RULES.add("OPPONENTS", lambda _: Token("WHO", Who("they")))
RULES.add(
    "WHEN", lambda f: Token("WHEN", When("by", f["WHEN"])) if isinstance(f["WHEN"], str) else None
)


@RULES.on("ON A? THING (ZONE:flop | ZONE:board)")
def _on_such_a_board(found: Found) -> Token:
    return Token("ASIDE", (found["ZONE"], found["THING"]))


@RULES.on("(ON | BY | IN | AFTER) ZONE CARD?")
def _at_zone(found: Found) -> Token | None:
    zone = found["ZONE"]
    if zone in STREETS:
        return Token("WHEN", When("by" if found.has("BY", "AFTER") else "on", zone))
    return None if found.has("BY", "AFTER") else Token("WHO", Who(zone, is_zone=True))


@RULES.on("THING ON WHO")
def _on_both_streets(found: Found) -> list[Token] | None:
    """A heart on the turn and the river."""
    count = found["THING"]
    if found["WHO"].name != "turn + river" or getattr(count, "amount", None) != AN:
        return None
    return [found.tokens[-1], thing(replace(count, amount=None, is_further=False))]


@RULES.on("THING ZONE WITH(?= A? THING)", not_after="WHO VERB")
def _such_a_street_with(found: Found) -> list[Token] | None:
    """A paired flop with no ace."""
    texture, zone, _ = found.tokens
    return [zone, Token("VERB", "be"), texture, Token("AND")] if not zone.article else None


@RULES.on("ASK (OF | VERB:be)? A? THING ZONE(?= VERB:be | VERB:have | VERB:come)")
def _of_such_streets(found: Found) -> list[Token] | None:
    """What share of unpaired flops are rainbow?"""
    *_, texture, zone = found.tokens
    if zone.article or isinstance(texture.value, Cards):
        return None
    return [Token("GIVEN"), zone, Token("VERB", "be"), texture, Token("COMMA"), first(found), zone]


RULES.add("ZONE (WITH | OF)(?= NOT? A? THING)", lambda found: [first(found), HAVE])
RULES.add("(HAND | HOLE) VERB:dealt? WITH", lambda found: [first(found), HAVE], not_after="THING")


@RULES.on(
    "THING ZONE? (SET | VERB:get)* ASK (?! SET+ THING)"
    "(?= COMMA | STOP | SET | WITH | GIVEN | WHEN | OPEN | AND | OR | $)",
    "VERB ZONE WHO WHEN WITH THING STREET VS AND OR NOT GIVEN A COMMA OF",
)
def _named_first(found: Found) -> list[Token]:
    """Full house odds."""
    return [found.tokens[-1], *found.tokens[:-1]]

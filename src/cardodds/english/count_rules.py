"""The last rules: counts of cards, then who and when. What is left makes up the clauses."""

from dataclasses import replace

from cardodds.english.card_rules import thing
from cardodds.english.kinds import KIND_TOKENS, kind_of, of_either
from cardodds.english.lexicon import DATA, shared, word_entry
from cardodds.english.meaning import (
    AN,
    HOW_MANY,
    NONE,
    Amount,
    Cards,
    Count,
    Kind,
    Made,
    Outcome,
    Token,
    When,
    Who,
    Word,
)
from cardodds.english.rewriting import Found, Rules
from cardodds.english.setting_rules import amount_in, setting

RULES = Rules()
STREETS = ("flop", "turn", "river")
_KIND = f"({' | '.join(KIND_TOKENS)})"
_KINDS = f"{_KIND} ((COMMA {_KIND})* COMMA? OR {_KIND})*"
_QUANTITY = "(NUM | AMOUNT)"
_GROUPS = {
    "any opponent": Who("opponents", Amount(1)),
    "no opponent": Who("opponents", NONE),
    "anyone": Who("players", Amount(1)),
    "nobody": Who("players", NONE),
}


def _kind(found: Found) -> Kind:
    return of_either([kind_of(token) for token in found.tokens if token.kind in KIND_TOKENS])


def _counted(found: Found) -> Kind | Word | None:
    if found.has("MEASURE"):
        word: Word = found["MEASURE"]
        return word
    return _kind(found) if found.has(*KIND_TOKENS) else None


def _stock(kind: Kind, copies: int) -> Token:
    return Token("STOCK", (kind, copies))


# What a deck is built of

RULES.add("NAME:copy OF A? (NAME | KIND)", lambda found: found.tokens[-1])
RULES.add("NUM SET VERB:be NAME", lambda f: [f.tokens[1], _stock(_kind(f), f["NUM"])])


@RULES.on("NAME NUM(?= COMMA | STOP | SET | $)", not_after="NUM AMOUNT A NO")
def _listed_stock(found: Found) -> Token:
    return _stock(_kind(found), found["NUM"])


@RULES.on("(NUM | AMOUNT | NO | A) OF NUM NAME")
def _some_of_stock(found: Found) -> list[Token]:
    first = found.tokens[0]
    some = Token("A") if first.value == 1 else first
    return [_stock(_kind(found), found.all("NUM")[-1]), some, found.tokens[-1]]


@RULES.on("NUM NAME")
def _own_stock(found: Found) -> list[Token] | None:
    """My one Sol Ring."""
    if found.tokens[0].article != "my" or found["NUM"] > 1:
        return None
    return [_stock(_kind(found), 1), thing(Count(_kind(found), AN))]


@RULES.on(f"HOWMANY {_KIND} WHO? NEED")
def _need(found: Found) -> Token:
    return setting(need=_kind(found))


RULES.add("(IN | TO | WITH)? A? PERCENT (ASK | ORMORE)?", lambda f: setting(target=f["PERCENT"]))

# Counts


@RULES.on("(NUM | AMOUNT | NO) SET VERB:draw? VERB:be")
def _some_of_those_drawn(found: Found) -> list[Token] | None:
    """Exactly one of two cards is a heart."""
    some, drawn, *_, verb = found.tokens
    return [drawn, some, verb] if "drawn" in drawn.value else None


RULES.add("NO(?= SET | STOP | COMMA | WHEN | BY | ON | $)", lambda _: thing(Count(None, NONE)))
RULES.add(f"MEAN OF? (?= {_KIND} | MEASURE)", lambda f: [f.tokens[0], Token("HOWMANY")])
RULES.add("MEAN", lambda _: setting(mean=True))


@RULES.on(f"HOWMANY ({_KINDS} | MEASURE)")
def _how_many(found: Found) -> list[Token]:
    return [Token("ASK"), thing(Count(_counted(found), HOW_MANY))]


@RULES.on("(ORD | TOP | NEXT) (CARD | NUM:1)? VERB:draw?(?! RANK | SUIT)")
def _place(found: Found) -> Token:
    if found.has("NEXT"):
        return Token("WHO", Who("card", place=-1))
    return Token("WHO", Who("card", place=found["ORD"] if found.has("ORD") else 1))


@RULES.on(f"ORD:1 {_KIND} VERB? (ON | IN)? WHO")
def _first_of_kind(found: Found) -> list[Token] | None:
    """The first ace is the fifth card."""
    who = found["WHO"]
    if not isinstance(who, Who) or who.place < 1:
        return None
    return [Token("WHO", replace(who, name="first")), thing(Count(_kind(found), AN))]


@RULES.on(f"(ALL NUM | BOTH) OF? {_KIND}(?! AND)")
def _whole_kind(found: Found) -> Token:
    n = found["NUM"] if found.has("NUM") else 2
    return thing(Count(_kind(found), Amount(n, n), is_whole_kind=True))


@RULES.on(f"(ALL | BOTH) NUM? (OF IT | OF? CARD | OF? HOLE)? VERB:draw? (TO? VERB:be)? {_KINDS}")
def _every_card(found: Found) -> list[Token] | None:
    if found.tokens[-1].article:
        return None
    sizes = found.all("NUM") or [2 for _ in found.all("BOTH")]
    return [*(setting(all_of=size) for size in sizes), thing(Count(_kind(found), None))]


@RULES.on(f"ONLY {_KIND} (COMMA? (AND | OR)? {_KIND})*")
def _nothing_but(found: Found) -> Token:
    return thing(Count(_kind(found), None))


@RULES.on(f"(NO | NEITHER) (OF IT | OF? CARD)? (VERB:be A?)? {_KIND} (COMMA? (OR | NOR) {_KIND})*")
@RULES.on("NO MEASURE")
def _none(found: Found) -> Token:
    return thing(Count(_counted(found), NONE))


@RULES.on(f"{_QUANTITY} MORE ({_KINDS})?")
def _so_many_more(found: Found) -> Token:
    return thing(Count(_counted(found), amount_in(found), is_further=True))


@RULES.on(f"{_QUANTITY} (OF IT | OF? CARD | OF? HOLE)? (VERB:be A? | OF)? ({_KINDS} | MEASURE)")
def _so_many(found: Found) -> Token:
    return thing(Count(_counted(found), amount_in(found)))


@RULES.on(f"BOUND:least? (A | ANOTHER) ({_KINDS} | MEASURE)")
def _one(found: Found) -> Token:
    return thing(Count(_counted(found), AN, is_further=found.has("ANOTHER")))


@RULES.on(f"A? {_QUANTITY}")
def _bare_total(found: Found) -> Token | None:
    name = DATA["bare_number"].get(found.game.name)
    return thing(Count(word_entry(name, found.game).value, amount_in(found))) if name else None


RULES.add(f"{_QUANTITY} (OF IT)?", lambda found: thing(Count(None, amount_in(found))))
RULES.add("NO OF IT", lambda _: thing(Count(None, NONE)))
RULES.add("ANOTHER", lambda _: thing(Count(None, AN, is_further=True)))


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


@RULES.on(f"(IT | VERB:be | VERB:come) {_KINDS}")
def _they_are(found: Found) -> list[Token] | None:
    if found.has("NAME") or (found.has("RANKS") and not found.has("IT")):
        return None
    return [found.tokens[0], thing(Count(_kind(found), None))]


RULES.add("RANKS", lambda found: Token("CARDS", Cards((found["RANKS"],) * 2)))
RULES.add("(RANK | NAME | KIND | RANKSET)", lambda found: thing(Count(_kind(found), AN)))


@RULES.on("THING (AND | COMMA) WHO:other VERB:be? THING")
def _one_and_the_other(found: Found) -> list[Token] | None:
    if not all(isinstance(count, Count) for count in found.all("THING")):
        return None
    return [setting(drawn=2), found.tokens[0], Token("AND"), found.tokens[-1]]


# Tests and outcomes


def _game_word(found: Found, name: str) -> Token | None:
    if name not in found.game.words:
        return None
    return Token("TEST", word_entry(name, found.game).value)


RULES.add("SUITED", lambda found: _game_word(found, "suited"))
RULES.add("OFFSUIT", lambda _: Token("TEST", shared("not suited({cards})")))
RULES.add("ALL TEST", lambda found: found.tokens[1])
RULES.add("ALL VERB(?= TEST)", lambda found: found.tokens[1])
RULES.add("BOTH (?= A? THING AND)", lambda _: [])


@RULES.on("(ZONE:turn | ZONE:river) CARD? (PAIRS | HANDMADE) ZONE:board")
@RULES.on("ZONE:board (PAIRS | HANDMADE) ON (ZONE:turn | ZONE:river)")
def _pairs_the_board(found: Found) -> list[Token] | None:
    if found.all("HANDMADE") not in ([], [Made("pair")]):
        return None
    street = next(zone for zone in found.all("ZONE") if zone != "board")
    before = " + ".join(STREETS[: STREETS.index(street)])
    pairs = Word("hits", "pairs the board", alone=f"hits({{cards}}, {before})")
    return [Token("WHO", Who(street, is_zone=True)), thing(pairs)]


RULES.add("PAIRS", lambda found: _game_word(found, "paired") if found.game.zones else None)


@RULES.on("TEST (BETTER | ORMORE)")
def _test_or_better(found: Found) -> Token | None:
    """A set or better is any more of the pair's rank."""
    if found["TEST"].name != "set" or found.game.poker.use:
        return None
    return thing(Word("set", "a set or better", with_board="hits({hand}, {board})"))


@RULES.on("(VERB:hit | OUTCOME:miss) ZONE:flop")
def _hit_the_flop(found: Found) -> list[Token] | None:
    pair = [Token("STREET", "flop"), thing(shared("hits({hand}, {board})"))]
    return [Token("NOT"), *pair] if found.has("OUTCOME") else pair


RULES.add("OUTCOME:beat", lambda _: [thing(Outcome("win")), Token("VS")])
RULES.add("OUTCOME:lose (BY | TO)", lambda _: [thing(Outcome("lose")), Token("VS")])
RULES.add("OUTCOME", lambda found: thing(Outcome(found["OUTCOME"])))
RULES.add("(CARDS | TEST | HANDMADE)", lambda found: thing(found.tokens[0].value))
RULES.add("NO(?= THING)", lambda _: Token("NOT"))
RULES.add("NEITHER", lambda _: Token("NOT"))
RULES.add("NOR", lambda _: Token("OR"))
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


RULES.add("ZONE (WITH | OF)(?= A? THING)", lambda found: [found.tokens[0], Token("VERB", "have")])
RULES.add("(HAND | HOLE) WITH", lambda f: [f.tokens[0], Token("VERB", "have")], not_after="THING")


@RULES.on(
    "THING ASK(?= COMMA | STOP | SET | WITH | GIVEN | WHEN | $)",
    "VERB ZONE WHO WHEN WITH THING STREET VS AND OR NOT GIVEN A COMMA",
)
def _named_first(found: Found) -> list[Token]:
    """Full house odds."""
    return [found.tokens[1], found.tokens[0]]

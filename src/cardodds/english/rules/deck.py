"""The deck, and the cards drawn from it."""

from cardodds.english.kinds import cards_of, named
from cardodds.english.lexicon import ORDINALS, USUAL
from cardodds.english.meaning import Amount, Count, Kind, Token, When
from cardodds.english.rules.parts import A_KIND, first, has_board, kind_in, setting, stock, thing
from cardodds.english.rules.rewriting import Found, Rules

RULES = Rules()
_KEEP = Token("VERB", "keep")

# Nobody draws this many cards, so a number of cards from here up is the size of the deck.
_SMALLEST_DECK = 30
_PLAYSET = 4

_WHOLE_KINDS = f"(ALL OF?)? NUM? (?!RANK){A_KIND} ((COMMA | AND)+ ALL? {A_KIND})*"


@RULES.on(f"{_WHOLE_KINDS} (VERB:have? VERB:be)? REMOVED", not_after="NUM AMOUNT A")
@RULES.on(f"REMOVED {_WHOLE_KINDS}")
def _removed(found: Found) -> Token | None:
    """All the face cards are removed."""
    kind = kind_in(found)
    cards = cards_of(kind, found.game.deck)
    return setting(removed=kind) if cards and found.get("NUM") in (None, len(cards)) else None


@RULES.on("CARDS VERB:be MISSING(?= IN A? DECK)")
@RULES.on("(CARDS (VERB:have? VERB:be)? REMOVED | REMOVED CARDS)")
def _cards_removed(found: Found) -> Token | None:
    """The ace of spades is removed."""
    cards = found["CARDS"]
    kind = Kind(cards.items, cards.pattern, cards.pattern)
    is_each_one_card = sorted(cards_of(kind, found.game.deck)) == sorted(cards.items)
    return setting(removed=kind) if is_each_one_card else None


RULES.add("SET (IN A? DECK)? COMMA? THEN", lambda f: first(f) if "removed" in f["SET"] else None)
RULES.add("CARD VERB:be REMOVED", lambda found: [*found.tokens[:2], Token("VERB", "draw")])


@RULES.on("A? PLAYSET")
@RULES.on("A? NUM OF(?= IN | COMMA | STOP | BY | ASK | VERB | PRIZED | OPEN | SET | WITH | ON | $)")
def _copies(found: Found) -> list[Token] | None:
    """A 4-of."""
    if found.game.deck.cards:
        return None
    return [stock(named("copy"), found.get("NUM") or _PLAYSET), Token("IT")]


RULES.add(
    "(NUM | AMOUNT | NO | A | BOTH) NAME:copy? OF STOCK IT",
    lambda found: [found.tokens[0], Token("NAME", "copy"), found.tokens[-2]],
)
RULES.add("STOCK IT OF? NAME", lambda f: [stock(kind_in(f), f["STOCK"][1]), Token("IT")])
RULES.add(
    "(NUM | AMOUNT | A | NO) OF NUM SPECIFIC CARD?",
    lambda f: [*f.tokens[:3], Token("NAME", "copy")],
)


@RULES.on("((BOTH | ALL) OF?)? NUM SPECIFIC CARD?")
def _specific_cards(found: Found) -> list[Token] | None:
    """Two specific cards are like two copies, both of them wanted."""
    if found.game.deck.cards:
        return None
    n = found["NUM"]
    return [stock(named("copy"), n), thing(Count(named("copy"), Amount(n, n)))]


@RULES.on("NUM(?= VERB:have | VERB:be)")
def _my_sixty(found: Found) -> Token | None:
    is_deck = found.tokens[0].article == "my" and found["NUM"] >= _SMALLEST_DECK
    return setting(deck=found["NUM"]) if is_deck else None


RULES.add("NEXTFEW? NUM DRAWS", lambda found: setting(draws=found["NUM"]))
RULES.add("NUM:1 VERB:draw(?= COMMA | STOP | ASK | $)", lambda _: setting(draws=1))
RULES.add("NEXTFEW NUM CARD?", lambda found: setting(draws=found["NUM"]))
RULES.add("INAROW", lambda _: setting(in_a_row=True))


@RULES.on("ASK OF? VERB:be? WHO:me? TO? VERB* A NUM CARD HAND WITH")
def _hand_with(found: Found) -> list[Token]:
    return [found.tokens[0], setting(drawn=found["NUM"]), Token("VERB", "have")]


RULES.add("CARD DECK VERB:have(?= NUM NAME)", lambda f: [*f.tokens[:2], Token("WITH")])
RULES.add("NUM DECK DECK?(?! OF? NUM)", lambda found: _decks(found))
RULES.add("NUM CARD (SET DECK? | DECK)", lambda found: _sized(found, found["NUM"]), "ORD TOP")
RULES.add("DECK (OF | VERB | WITH)? NUM CARD? REMAINING?(?! NAME)", lambda f: _deck_of(f))
RULES.add("(REMAINING NUM CARD? | NUM CARD REMAINING)", lambda f: setting(deck=f["NUM"]))
RULES.add("(BY | ON) TURN NUM", lambda found: _turn(found, found["NUM"]))
RULES.add("(BY | ON) ORD TURN", lambda found: _turn(found, found["ORD"]))
RULES.add("ON ORD STREETOF", lambda found: setting(drawn=found["ORD"], first=True))
RULES.add("VERB:discard (ODDCARD | WHO:other NUM:1)", lambda _: setting(discards=1))
RULES.add("VERB:discard WHO:other(?= NUM)", lambda found: found.tokens[0])
RULES.add("VERB:discard (WHO:other | REST | OPPONENTS)", lambda _: setting(discards_the_rest=True))
RULES.add("BY ORD STREETOF", lambda found: setting(seen=found["ORD"]))
RULES.add("VERB:discard NUM CARD?(?! SUIT | RANK)", lambda found: setting(discards=found["NUM"]))
RULES.add("CARD VERB:draw NUM(?! RANK | RANKS | SUIT | NAME)", lambda f: setting(drawn=f["NUM"]))
RULES.add(
    "VERB:dealt WHO:me NUM(?= COMMA | STOP | ASK | IN | $)", lambda f: setting(drawn=f["NUM"])
)
RULES.add("VERB:draw NUM CARD? TO(?= A? TEST)", lambda f: [setting(drawn=f["NUM"]), _KEEP])
RULES.add("(COMMA | OF) NUM VERB:draw(?= STOP | $)", lambda found: setting(drawn=found["NUM"]))
RULES.add("NUM VERB:be (VERB:draw | VERB:dealt)", lambda found: setting(drawn=found["NUM"]))


def _decks(found: Found) -> Token:
    return (
        setting(decks=found["NUM"])
        if found["NUM"] < _SMALLEST_DECK
        else _sized(found, found["NUM"])
    )


def _sized(found: Found, size: int) -> Token:
    before = {key: value for facts in found.all("SET") for key, value in facts.items()}
    is_deck = found.has("DECK") or size >= _SMALLEST_DECK
    key = "deck" if is_deck else "drawn"
    if before.get(key, size) != size:
        raise found.unclear("This gives two different numbers of cards.")
    return setting(**before | {key: size})


def _deck_of(found: Found) -> Token | None:
    is_had = "have" in found.all("VERB") and found.has("CARD")
    is_size = found["NUM"] >= _SMALLEST_DECK or found.has("OF") or is_had
    return setting(deck=found["NUM"]) if is_size else None


def _turn(found: Found, number: int) -> Token:
    return setting(turn=number, on_turn=found.has("ON") or None)


@RULES.on(
    f"(ORD:1 | TOP) NUM CARD? (VERB:draw? (IN | OF) A? DECK)?"
    f"(?= VERB:draw? VERB:be (BOTH | ALL)? {A_KIND})"
)
def _first_few(found: Found) -> Token | None:
    is_pack = found.game.name == USUAL["game"] and found["NUM"] <= len(ORDINALS)
    return Token("FIRSTFEW", found["NUM"]) if is_pack else None


@RULES.on("(ORD:1 | TOP) NUM CARD?(?! VERB:be (A | COLOUR))")
def _first_cards(found: Found) -> Token:
    return setting(drawn=found["NUM"], first=True)


@RULES.on(
    "OPENING (OF? NUM CARD? HAND?)?(?! A | AMOUNT | ALL | NAME | KIND | NO | BOTH | IT | WITH)"
)
def _opening(found: Found) -> list[Token]:
    return [setting(opening=True), *(setting(drawn=size) for size in found.all("NUM"))]


RULES.add("HOLE OF NUM CARD?", lambda found: None if found.game.deck.ranks else _opening(found))
RULES.add("IN OPENING", _opening)
RULES.add("OPENING", lambda f: _opening(f) if f.tokens[0].article else Token("VERB", "start"))
RULES.add("HAND OF NUM CARD?", lambda found: setting(drawn=found["NUM"]))


@RULES.on("(NUM:2 (TEST | SUITED | OFFSUIT) (HOLE | CARD) | NUM HOLE)", not_after="ALL")
def _all_the_hole_cards(found: Found) -> list[Token]:
    return [setting(all_of=found["NUM"]), *found.tokens[1:]]


@RULES.on("NUM TEST")
def _so_many_alike(found: Found) -> list[Token] | None:
    is_adjective = found["TEST"].spoken.endswith(" cards")
    return [setting(all_of=found["NUM"]), found.tokens[1]] if is_adjective else None


RULES.add("(IN | ON)? NUM? PRIZES", lambda found: setting(prizes=True, drawn=found.get("NUM")))
RULES.add("PRIZED", lambda _: [setting(prizes=True), Token("VERB", "get")])


@RULES.on("A NUM NAME HAND")
def _hand_of_so_many(found: Found) -> list[Token]:
    """A five-land hand."""
    n = found["NUM"]
    return [thing(Count(kind_in(found), Amount(n, n))), setting(opening=True)]


RULES.add("NAME REMAINING", first)


@RULES.on("(IN | ON) NEXT")
def _next_card(found: Found) -> Token | None:
    return Token("WHEN", When("on", "next")) if has_board(found) else None


@RULES.on("NUM CARD VERB:be? (OF | IN)? (TEST | SUITED | OFFSUIT)", not_after="ALL IN")
def _so_many_cards_alike(found: Found) -> list[Token] | None:
    """Two cards of one colour are the whole of what is tested, so they cannot be a flop."""
    needs_a_board = any(test.with_board for test in found.all("TEST"))
    return None if needs_a_board else [setting(all_of=found["NUM"]), found.tokens[-1]]


@RULES.on("IN? ALL? NUM CARD HAND?(?! VERB:be (A (?!HANDMADE) | RANKS | COLOUR | SUIT | RANKSET))")
def _so_many_cards(found: Found) -> Token | None:
    if found.has("ALL") and not found.has("IN"):
        return None
    return _sized(found, found["NUM"])


@RULES.on("NUM CARD(?= VERB:be)", not_after="ALL")
def _deck_or_count(found: Found) -> Token | None:
    return _sized(found, found["NUM"]) if found["NUM"] >= _SMALLEST_DECK else None


@RULES.on("(IN | OF) NUM(?! NAME | KIND | MEASURE | RANK | RANKS | SUIT | COLOUR | RANKSET | OF)")
def _in_so_many(found: Found) -> Token | None:
    if found["NUM"] >= _SMALLEST_DECK:
        return setting(deck=found["NUM"])
    return setting(drawn=found["NUM"]) if found.has("IN") else None


RULES.add("A CARD", lambda _: setting(drawn=1))
RULES.add("DECK", lambda _: setting(from_deck=True))


@RULES.on("(IN | ON | OF | WITH)* A? SET")
def _with_its_lead(found: Found) -> Token | None:
    """A setting takes the words that lead up to it, unless they lead on to cards."""
    return None if found.has("WITH") and "all_of" in found["SET"] else found.tokens[-1]

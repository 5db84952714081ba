"""Words with two meanings, told apart by their neighbours."""

from dataclasses import replace

from cardodds.english.kinds import KIND_TOKENS
from cardodds.english.lexicon import SEQUENTIAL
from cardodds.english.meaning import MY_SUIT, Token, Unclear
from cardodds.english.rules.parts import (
    A_KIND,
    ANY,
    HAVE,
    first,
    has_board,
    has_two_cards,
    last,
    nothing,
    ranks_in,
    setting,
)
from cardodds.english.rules.rewriting import Found, Rules

RULES = Rules()

_HOLE_CARDS = "(CARDS | RANKS | POCKET | RANK RANK)"


@RULES.on("(INAROW | TEST) (COMMA | OPEN)? LIKE (LENGTHS | CARDS | (NUM | RANK){3,5}) CLOSE?")
def _example_of_a_run(found: Found) -> Token | None:
    """Three cards in a row, like 7-8-9."""
    return first(found) if found.get("TEST") in (None, SEQUENTIAL) else None


@RULES.on(f"^{ANY}* (WITH | VERB:have) IT (CARD | HAND | HOLE) {ANY}*")
def _these_cards(found: Found) -> None:
    if not found.has("CARDS", "NUM", "TEST", "MADE", "SUITED", "OFFSUIT", *KIND_TOKENS):
        raise found.unclear("Which cards do you hold?")


@RULES.on(f"RANKS {ANY}* (A ORD:3 (RANK | NUM) | WHO:other NUM:2(?= STOP | $))")
def _more_of_the_pair(found: Found) -> list[Token] | None:
    """With pocket aces, a third ace is another, and the other two are aces."""
    pair, *before, _, card = found.tokens
    if not has_two_cards(found) or any(t.kind in ("CARDS", *KIND_TOKENS) for t in before):
        return None
    if not found.has("ORD"):
        return [pair, *before, Token("RANKS", pair.value)]
    is_of_the_pair = ranks_in(Found([card], found.game)) == (pair.value,)
    return [pair, *before[:-1], Token("ANOTHER"), card] if is_of_the_pair else None


@RULES.on(
    "(TEST | MADE | HAND | CARD | INAROW) (COMMA | OPEN)? LIKE"
    "(?= CARDS | RANK | RANKS | NUM | POCKET | LENGTHS)"
)
def _example(found: Found) -> Token:
    raise found.unclear("Ask about the kind of hand, or about the example, but not both.")


RULES.add("LIKE", nothing)

# Ten plus; a pair plus a draw.
RULES.add("(NUM | CARDS | RANKS) PLUS(?! A | NUM | BOUND)", lambda f: [first(f), Token("ORMORE")])
RULES.add("PLUS", lambda _: Token("AND"))

# Someone holding aces; holding aces, how often.
RULES.add("(OF | WHO | IT | VERB:be | OPPONENTS | PLAYERS) HOLDING", lambda f: [first(f), HAVE])
RULES.add("HOLDING", lambda _: Token("WITH"))

# All in one suit; all in preflop.
RULES.add("ALLIN(?= SUIT | ANYSUIT | HAND | HOLE)", lambda _: [Token("ALL"), Token("IN")])
RULES.add("((GIVEN | AND)? WHO:we GO)? ALLIN", lambda found: [] if has_board(found) else None)

# Fewer than 6 or more than 19.
RULES.add("ORMORE THAN", lambda _: [Token("OR"), Token("BOUND", "over")])
RULES.add("ORLESS THAN", lambda _: [Token("OR"), Token("BOUND", "under")])

# Over two aces; a card over a nine; over 100 hands.
RULES.add(
    f"OVER(?= NUM ({A_KIND} | MEASURE | OUTS | TIMES | OF))", lambda _: Token("BOUND", "over")
)
RULES.add("OVER(?= A (RANK | NUM (?!CARD | DEALS | HAND)))", lambda _: Token("ABOVE"))
RULES.add("OVER(?! NUM (STOP | COMMA | IN | $))", lambda _: Token("IN"))

# Off the top; ace king off.
RULES.add("OFF(?= OF? (A | DECK | TOP | NUM))", lambda _: Token("IN"))
RULES.add("OFF", lambda _: Token("OFFSUIT"))


@RULES.on(f"^{ANY}* {_HOLE_CARDS} {ANY}* THEY(?! VERB:have | VERB:be? VERB:dealt | ALL | BOTH)")
def _my_cards_or_the_others(found: Found) -> list[Token] | None:
    """I have kings. How often do they hold up?"""
    *before, they = found.tokens
    are_named = found.has("OPPONENTS") or set(found.all("WHO")) - {"me"}
    if not has_board(found) or are_named or len(found.all("THEY")) > 1 or found.has("CARD"):
        return None
    if len(found.all("RANKS", "CARDS")) != 1 or not found.has("RANKS") or found.has("VS"):
        raise Unclear("Are “they” your cards, or your opponent? Say I, or my opponent.", they)
    return [*before, replace(they, kind="WHO", value="me")]


# They are all red; they have an ace.
RULES.add("THEY(?= ALL? (VERB:be | BOTH | ALL))", lambda _: Token("IT"))
RULES.add("THEY", lambda _: Token("WHO", "they"))

# Not a single ace; a single ace.
RULES.add("NOT TO? VERB? A SINGLE", lambda found: [*found.tokens[:-1]])
RULES.add("(A | NUM:1)? SINGLE", lambda _: Token("NUM", 1))


@RULES.on("AFTER VERB? (OPENING | HOLE)")
def _after_the_opening_hand(found: Found) -> Token:
    raise found.unclear("Say what the deck holds now, and how many cards are left in it.")


# After seeing ten cards; after three draws. In a pack, "after drawing two" is what came before.
RULES.add("(WITH(?= ALL NUM:7 CARD) | COMMA(?= ALL NUM:7 CARD STOP))", lambda _: Token("IN"))
RULES.add("AFTER (VERB:see | ALL)(?= NUM CARD)", lambda _: Token("IN"))
RULES.add(
    "AFTER VERB:draw?(?= NUM (CARD | DRAWS))", lambda f: None if f.game.deck.ranks else Token("IN")
)

RULES.add("DRAWS", lambda _: Token("VERB", "draw"), not_after="NUM")  # She draws; three draws.
RULES.add("LAST(?= (RANK | NUM) (STOP | COMMA | ON | BY | VERB:come | $))", lambda _: Token("A"))
RULES.add(
    "(VERB:have | VERB:make) A MADE:flush(?= (OF | IN) MYSUIT)",
    lambda found: [first(found), Token("BOUND", "least"), Token("NUM", 5)],
)
RULES.add("ASK EACH(?= (OF IT | CARD)? VERB:be A)", lambda found: [first(found), Token("ALL")])
RULES.add("CARD? (OF | IN)? MYSUIT", lambda f: Token("KIND", MY_SUIT) if has_board(f) else None)

# A rundown that is double suited; the chance that is a flush.
RULES.add("(TEST | MADE | CARDS | MEASURE) THATIS", lambda found: [first(found), Token("AND")])
RULES.add("THATIS", lambda _: Token("VERB", "be"))
RULES.add("VERB:draw AGAIN", lambda found: [first(found), Token("ANOTHER")])
RULES.add("AGAIN", lambda _: setting(again=True))
RULES.add("RANK RANKS(?= ASK | EQUITY)", lambda f: [first(f), Token("RANK", f["RANKS"])])  # King's.


RULES.add("GIVEN? WHO:me ONLY VERB:start?(?= (CARDS | NUM) ORMORE)", lambda _: Token("RANGE"))


@RULES.on("WHO:me ONLY(?= CARDS | RANKS | POCKET)")
def _only_play(found: Found) -> Token:
    raise found.unclear("Ask for the chance of those hands, with or between them.")


@RULES.on("ONLY (NUM:1 | PLAYERS)(?= WITH | VERB:have | RELATIVE | HOLDING | TO)")
def _the_only_one(found: Found) -> list[Token] | None:
    """I am the only one with an ace."""
    if not first(found).article:
        return None
    raise found.unclear("Say what you have, and that nobody else has it.")


@RULES.on("OUTCOME:beat (HAND WHO VERB | WHO VERB | WHO HAND)(?= COMMA | STOP | $)")
def _beating_what(found: Found) -> Token:
    raise found.unclear("Against which cards? For any two, say “a random hand”.")


# Other ways to say "have".
RULES.add("VERB:come WITH", lambda _: HAVE)
RULES.add("(COMMA | AND | STOP) WHO WITH(?= CARDS | POCKET)", lambda f: [*f.tokens[:2], HAVE])
RULES.add("WHO:me NEED(?= ASK)", nothing)
RULES.add("ADDED(?= NUM OUTS)", lambda _: HAVE)  # I count 12 outs.
RULES.add("NEED(?= A? (TEST | NUM OUTS))", lambda _: HAVE)
RULES.add("WHO:me ON(?= NUM NAME)", lambda found: [first(found), HAVE])  # I'm on 20 lands.
RULES.add("TOFLOPWITH", lambda _: [setting(now="flop"), HAVE])
RULES.add("WHO:we VERB:be? MISSING(?= RANK | CARDS)", lambda _: [Token("WHO", "they"), HAVE])

RULES.add("NEITHER(?= OF | IN | STOP | $)", lambda _: Token("NO"))


@RULES.on(
    f"{_HOLE_CARDS} {ANY}* ASK:against(?= {_HOLE_CARDS} | (A | NUM) OPPONENTS)"
    "(?! .* (ON | BY) ZONE)"
)
def _odds_against_a_hand(found: Found) -> list[Token] | None:
    """I have AK. What are my odds against queens?"""
    return [*found.tokens, Token("VS")] if has_board(found) else None


# Other ways to say who.
RULES.add("(NEITHER | NO) PLAYERS(?= VERB)", lambda _: Token("WHO", "nobody"))
RULES.add(
    "VERB:be? WHO:opponent (EQUITY | ASK)(?= STOP | $)",  # What are his chances?
    lambda f: [Token("ASK"), f.tokens[-2], Token("OUTCOME", "win")] if has_board(f) else None,
)
RULES.add("WHO:we VERB:be? BOTH", lambda _: Token("WHO", "both of us"))
RULES.add(
    "ASK VERB:be? WHO:me VERB:be? VS(?= CARDS | POCKET | RANKS | A? TEST)",  # Am I up against AA?
    lambda found: [first(found), Token("WHO", "any opponent"), HAVE],
)
RULES.add(
    "NUM:1 WHO:opponent(?= (WITH A HAND)? VERB)",
    lambda found: [setting(players=2), last(found)] if has_board(found) else None,
    not_after="VS BOUND ONLY",
)
RULES.add("(WHO:me AND WHO:partner | WHO:partner AND WHO:me)", lambda _: Token("WHO", "we"))
RULES.add("WHO:me AND NUM:1? WHO:opponent BOTH", lambda _: Token("WHO", "both of us"))
RULES.add("A PLAYERS(?= VERB)", lambda _: Token("WHO", "me"))
RULES.add("EITHER(?= VERB:have)", lambda f: Token("WHO", "any opponent") if has_board(f) else None)
RULES.add("A POKER PLAYERS", lambda _: [Token("POKER"), Token("WHO", "me")])
RULES.add("WHO:other NUM PLAYERS", lambda found: [found.tokens[1], Token("OPPONENTS")])
RULES.add(
    "NUM (PLAYERS | OPPONENTS)? REMAINING? BEHIND", lambda found: [first(found), Token("OPPONENTS")]
)
RULES.add(
    "AND ANOTHER(?= VERB:have | VERB:get | VERB:be? VERB:dealt)",
    lambda found: [first(found), Token("WHO", "any opponent")],
)


@RULES.on("(VERB:discard | VERB:keep | AND) NUM(?= AND | COMMA | STOP | IN)")
def _named_number(found: Found) -> list[Token] | None:
    """Throw away the nine."""
    lead, number = found.tokens
    ranks = ranks_in(found)
    return [lead, Token("RANK", ranks[0])] if ranks and number.article == "the" else None


@RULES.on("(^ | (ASK | GIVEN | STOP) OF?) CARD(?= (WHO:me? VERB:draw)? VERB:be | NOT)")
def _the_card(found: Found) -> list[Token] | None:
    """The card is red."""
    return None if last(found).is_plural else [*found.tokens[:-1], Token("A"), Token("CARD")]


@RULES.on("VERB WHO:other (RANK | NUM)(?= STOP | ON | BY | $)", not_after="AND")
def _the_other_ace(found: Found) -> list[Token] | None:
    """The one that is left is the only one that can come. "The other two" is a number."""
    verb, _, card = found.tokens
    is_a_rank = card.kind == "RANK" or card.value > len(found.game.deck.suits)
    is_poker = "share" in found.game.words
    one = Token("A" if verb.value == "have" else "ANOTHER")
    return [verb, one, card] if is_a_rank and is_poker and verb.value != "discard" else None


@RULES.on(f"OPPONENTS {ANY}* ASK (BOTH | ALL | NEITHER | NO) (OF IT)?(?= VERB:have)")
def _all_or_none_of_them(found: Found) -> list[Token] | None:
    """Against two opponents, that both of them have an ace."""
    asked = max(at for at, token in enumerate(found.tokens) if token.kind == "ASK") + 1
    are_all = found.tokens[asked].kind in ("BOTH", "ALL")
    who = Token("WHO", "every opponent" if are_all else "no opponent")
    return [*found.tokens[:asked], who] if has_board(found) else None

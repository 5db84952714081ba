"""Words with two meanings, told apart by their neighbours."""

from cardodds.english.meaning import MY_SUIT, Token
from cardodds.english.rules.parts import has_board, ranks_in, setting
from cardodds.english.rules.rewriting import Found, Rules

RULES = Rules()

_HAVE = Token("VERB", "have")


@RULES.on(
    "(TEST | MADE | HAND | CARD | INAROW) (COMMA | OPEN)? LIKE"
    "(?= CARDS | RANK | RANKS | NUM | POCKET | LENGTHS)"
)
def _example(found: Found) -> Token:
    raise found.unclear("Ask about the kind of hand, or about the example, but not both.")


RULES.add("LIKE", lambda _: [])
RULES.add("A(?= NUM:2 (TEST | (SUITED | OFFSUIT) CARD))", lambda _: [])  # Any two suited cards.
RULES.add("BOUND? NUM ORMORE? WHO:we(?= MEASURE)", lambda f: [f.tokens[-1], *f.tokens[:-1]])
RULES.add(
    "(NUM | CARDS | RANKS) PLUS(?! A | NUM | BOUND)", lambda f: [f.tokens[0], Token("ORMORE")]
)
RULES.add("PLUS", lambda _: Token("AND"))


RULES.add(
    "(OF | WHO | VERB:be | OPPONENTS | PLAYERS) HOLDING", lambda found: [found.tokens[0], _HAVE]
)
RULES.add("HOLDING", lambda _: Token("WITH"))
RULES.add("ALLIN(?= SUIT | ANYSUIT | HAND | HOLE)", lambda _: [Token("ALL"), Token("IN")])
RULES.add("ALLIN", lambda found: [] if "flop" in found.game.zones else None)
RULES.add("OFF(?= OF? (A | DECK | TOP | NUM))", lambda _: Token("IN"))
RULES.add("OFF", lambda _: Token("OFFSUIT"))
RULES.add("THEY(?= ALL? (VERB:be | BOTH | ALL))", lambda _: Token("IT"))
RULES.add("THEY", lambda _: Token("WHO", "they"))
RULES.add("DRAWS", lambda _: Token("VERB", "draw"), not_after="NUM")
RULES.add("TOO(?= STOP | COMMA | ASK | GIVEN | IN | $)", lambda _: [])
RULES.add("VERB:be(?= ASK)", lambda _: [], not_after="CARD IT")
RULES.add(
    "(IN | OFF) TOP (OF A? DECK)?(?= COMMA | STOP | AND | ASK | $)",
    lambda _: setting(from_deck=True),
)
RULES.add("(IN | OFF) TOP OF(?= A? NUM CARD DECK)", lambda _: Token("IN"))
RULES.add("(ON | IN)? ASK OF (ALL? DEALS | ALL)", lambda _: Token("ASK"))
RULES.add("(ON | IN) ASK", lambda _: Token("ASK"))
RULES.add("(VERB:draw | VERB:dealt | CARD) INAROW", lambda found: found.tokens[0])
RULES.add("NOT TO? VERB? A SINGLE", lambda found: [*found.tokens[:-1]])
RULES.add("(A | NUM:1)? SINGLE", lambda _: Token("NUM", 1))


@RULES.on(
    "(A | NUM:1) CARD (VERB:be? VERB:draw)? (IN A? (NUM CARD)? DECK)? (COMMA? VERB:keep IT)?"
    "((COMMA | AND)? IT? REPLACED)? COMMA? (AND | THEN | COMMA) WHO:me? VERB:draw?"
    "ANOTHER (CARD | NUM:1)? (VERB:be VERB:draw)? (?= STOP | COMMA | REPLACED | ASK)"
)
def _one_then_another(found: Found) -> list[Token]:
    """Draw a card, and then another."""
    sizes = [setting(deck=size) for size in found.all("NUM") if size > 1]
    return [setting(drawn=2, replaced=found.has("REPLACED") or None), *sizes]


RULES.add("(PLAYERS | OPPONENTS | DECK | HAND) RELATIVE", lambda found: found.tokens[0])
RULES.add("(WHO | ZONE | HAND | HOLE) COMMA(?= CARDS)", lambda found: found.tokens[0], "IN ON VS")
RULES.add("VERB:come WITH", lambda _: _HAVE)
RULES.add("LAST(?= (RANK | NUM) (STOP | COMMA | ON | BY | $))", lambda _: Token("A"))
# What follows a loose phrase says what is meant by it: a small pair, 22 to 66.
RULES.add(
    "A? VAGUE (OPEN | COMMA | WITH)?"
    "(?= CARDS | NUM (DASH | TO | LOWER | ORLESS | ORMORE | OR) | BOUND | RANKS | POCKET)",
    lambda _: [],
)


@RULES.on("VAGUE")
def _vague(found: Found) -> Token:
    raise found.unclear("Players mean different things by this. Say which cards, or how many.")


RULES.add("ASK OPEN", lambda f: f.tokens[0] if f.tokens[0].end == f.tokens[1].start else None)
RULES.add("OPEN MEASURE CLOSE", lambda _: [])
RULES.add("(WHO:me AND WHO:partner | WHO:partner AND WHO:me)", lambda _: Token("WHO", "we"))
RULES.add("WHO:me AND NUM:1? WHO:opponent BOTH", lambda _: Token("WHO", "both of us"))
RULES.add("(WITH CARDS | WITH RANK RANK) BOTHCARDS", lambda f: [f.tokens[-1], *f.tokens[:-1]])
RULES.add("(ON | IN) IT(?= STOP | COMMA | ASK | $)", lambda _: [], not_after="VERB")
RULES.add("ADDED(?= NUM OUTS)", lambda _: _HAVE)
RULES.add("WHO:other NUM PLAYERS", lambda found: [found.tokens[1], Token("OPPONENTS")])
RULES.add("(PLAYERS | OPPONENTS) (WITH | VERB:have) OPPONENTS", lambda found: found.tokens[0])
RULES.add("ALL NUM:4? RANKS(?= WILD)", lambda found: found.tokens[-1])
RULES.add(
    "GIVEN? (ALL | EACH) (NUM CARD)? POKER? (HAND | CARD | DEALS) VERB:be EQUALLY",
    lambda found: [token for token in found.tokens[:-3] if token.kind in ("NUM", "CARD", "POKER")],
)
RULES.add("TOFLOPWITH", lambda _: [setting(now="flop"), _HAVE])
RULES.add("WILD JOKER", lambda found: [*reversed(found.tokens)])
RULES.add("A VERB:draw CARD", lambda _: [Token("A"), Token("CARD")])
RULES.add("REST VERB:be?(?= SPLIT | NUM DASH)", lambda _: [])
RULES.add("WHO:we VERB:be? MISSING(?= RANK | CARDS)", lambda _: [Token("WHO", "they"), _HAVE])


@RULES.on("(VERB:discard | VERB:keep | AND) NUM(?= AND | COMMA | STOP | IN)")
def _named_number(found: Found) -> list[Token] | None:
    """Throw away the nine."""
    lead, number = found.tokens
    ranks = ranks_in(found)
    return [lead, Token("RANK", ranks[0])] if ranks and number.article == "the" else None


RULES.add("BETWEEN(?= WHO:we)", lambda _: [])
RULES.add("NUM (PLAYERS | OPPONENTS)? BEHIND", lambda found: [found.tokens[0], Token("OPPONENTS")])
RULES.add("(ONLY ON ZONE | ON ZONE ONLY)", lambda f: [Token("ON"), Token("ZONE", f["ZONE"])])
RULES.add("NEED(?= A? (TEST | NUM OUTS))", lambda _: _HAVE)
RULES.add("WHO:other(?= NUM RANKS)", lambda _: [])
RULES.add("(OUTCOME:miss | MISSING)(?= ON A? CARDS)", lambda _: [], not_after="ASK WHO OF")
RULES.add("CARD? (OF | IN)? MYSUIT", lambda f: Token("KIND", MY_SUIT) if has_board(f) else None)


@RULES.on("(ASK | GIVEN | STOP) OF? CARD(?= VERB:draw? VERB:be)")
def _the_card(found: Found) -> list[Token] | None:
    """The card is red."""
    return None if found.tokens[-1].is_plural else [found.tokens[0], Token("A"), Token("CARD")]


RULES.add("CARD WHO:me VERB:be? VERB(?= VERB:be)", lambda found: found.tokens[0], not_after="NUM")
RULES.add(
    "AND ANOTHER(?= VERB:have | VERB:get | VERB:be? VERB:dealt)",
    lambda found: [found.tokens[0], Token("WHO", "any opponent")],
)
RULES.add("AFTER (VERB:see | ALL)(?= NUM CARD)", lambda _: Token("IN"))
RULES.add(
    "AFTER VERB:draw?(?= NUM (CARD | DRAWS))", lambda f: None if f.game.deck.ranks else Token("IN")
)
RULES.add(
    "(OUTCOME:miss | MISSING)(?= ZONE:turn (STOP | COMMA | ASK))",
    lambda f: [f.tokens[0], Token("ON")],
)
RULES.add("A? RANK FREE", lambda found: [Token("NO"), found.tokens[-2]])
RULES.add("OUTCOME:miss OPEN(?= NO)", lambda _: [])
RULES.add("ASK VERB:be(?= (CARDS | RANKS | POCKET RANKS) TO)", lambda found: found.tokens[0])
RULES.add("(PLAYERS | OPPONENTS) EACH(?= VERB)", lambda found: found.tokens[0])
RULES.add("A POKER PLAYERS", lambda found: [found.tokens[1], Token("WHO", "me")])
RULES.add("ALL NUM OF(?= CARD | HOLE)", lambda found: [*found.tokens[:2]])
RULES.add("BOUND:least A(?= NUM CARD)", lambda found: found.tokens[0])
RULES.add("WHO:me ON(?= NUM NAME)", lambda found: [found.tokens[0], _HAVE])
RULES.add("CARD IN DECK(?= COMMA NUM)", lambda _: Token("DECK"), not_after="NUM")


@RULES.on("(DECK | NAME | VERB:draw) COMMA(?= NUM (STOP | COMMA | $))")
def _label(found: Found) -> Token | None:
    """Deck: 50."""
    label, mark = found.tokens
    return label if mark.value == ":" else None


RULES.add("(PLAYERS | OPPONENTS) ATTABLE", lambda found: found.tokens[0])

"""Words that add nothing where they stand, and words that are out of their usual order."""

from dataclasses import replace

from cardodds.english.lexicon import SEQUENTIAL
from cardodds.english.meaning import Token
from cardodds.english.rules.parts import A_KIND, first, has_board, last, nothing, setting
from cardodds.english.rules.rewriting import Found, Rules

RULES = Rules()
_HOLE_CARDS = "(CARDS | RANK | RANKS | NUM | POCKET | SUITED | OFFSUIT){1,3}"
_SEQUENTIAL = Token("TEST", SEQUENTIAL)

# Around the asking: aces are what percent; in what percent of all deals.
RULES.add("VERB:be(?= ASK)", nothing, not_after="CARD IT")
RULES.add("(ON | IN)? ASK OF (ALL? DEALS | ALL)", lambda _: Token("ASK"))
RULES.add("(ON | IN) ASK", last)
RULES.add("(ON | IN) HAND COMMA(?= ASK)", nothing)  # On any given hand, how likely.
RULES.add(f"ASK VERB:be(?= {_HOLE_CARDS} TO)", first)  # How likely is T9 to.
RULES.add("ASK OPEN", lambda f: first(f) if first(f).end == last(f).start else None)  # P(red).
RULES.add("TOO(?= STOP | COMMA | ASK | GIVEN | IN | $)", nothing)

# Around people: players who each hold; opponents with random hands; between us.
RULES.add("(PLAYERS | OPPONENTS) (ATTABLE | REMAINING)", first)
RULES.add("A PLAYERS(?= NUM? HOLE)", nothing)  # A player's two hole cards.
RULES.add("(PLAYERS | OPPONENTS | DECK | HAND) RELATIVE", first)
RULES.add("(PLAYERS | OPPONENTS) EACH(?= VERB)", first)
RULES.add("(PLAYERS | OPPONENTS) COMMA? BOTH? (WITH | VERB:have | ON)? OPPONENTS", first)
RULES.add("(PLAYERS | OPPONENTS) VERB:be(?= BEHIND)", first)
RULES.add("WHO:opponent COMMA WITH A OPPONENTS COMMA(?= VERB)", first)
RULES.add("WHO:opponent WITH A HAND(?= VERB | COMMA | STOP)", first)
RULES.add("(WHO:we | WHO:everyone) VERB:dealt(?= NUM CARD EACH)", last)
RULES.add("WHO(?= (VERB:get | VERB:be? VERB:dealt) NUM:5 CARD (STOP | COMMA))", nothing)
RULES.add("REMAINING(?= BEHIND)", nothing)
RULES.add("NUM CARD EACH", lambda f: [*f.tokens[:2]] if has_board(f) else None)
RULES.add("ONLY(?= VERB:dealt NUM CARD | VERB:have (CARDS | POCKET))", nothing)
RULES.add("COMMA MEAN COMMA", lambda found: found.tokens[1])
RULES.add("BETWEEN(?= WHO:we)", nothing)

# Around cards and numbers.
RULES.add(
    "VERB:be BOTH(?= (COLOUR | A) A? (RANK | SUIT | RANKSET)? AND)", first
)  # Both red and a king.
RULES.add("A(?= NUM:2 (TEST | (SUITED | OFFSUIT) CARD))", nothing)  # Any two suited cards.
RULES.add("A VERB:draw CARD", lambda found: [first(found), last(found)])  # A drawn card.
RULES.add(
    "BOTH CARD WHO:me VERB:draw(?= VERB:be)", lambda found: [setting(drawn=2), *found.tokens[:2]]
)
RULES.add("CARD WHO:me VERB:be? VERB(?= VERB:be)", first, not_after="NUM")  # The cards I get are.
RULES.add("WHO:other(?= NUM RANKS)", nothing)  # The other two aces.
RULES.add("ALL NUM:4? RANKS(?= WILD)", last)
RULES.add("ALL NUM OF (CARD | HOLE)", lambda f: [*f.tokens[:2], replace(last(f), article="")])
RULES.add("NUM (VERB:dealt | VERB:draw) CARD(?= VERB)", lambda found: [first(found), last(found)])
RULES.add("BOUND:least A(?= NUM CARD)", first)  # At least an eight-card fit.
RULES.add("REST VERB:be?(?= SPLIT | NUM DASH)", nothing)  # The rest are 3-1.
RULES.add("OPEN MEASURE CLOSE", nothing)  # 12 points (HCP).

RULES.add("VERB:be (AMONG | NUM:1 OF IT)(?= STOP | COMMA | $)", lambda _: Token("HAND"), "NEXT")
RULES.add(
    "GIVEN NUM:1 (CARD | OF IT)? VERB:be(?= CARDS | RANK OF SUIT)",  # One is the ace of spades.
    lambda found: [first(found), Token("VERB", "have")],
)
RULES.add("BOTH(?= VERB:come | TOCOME)", nothing)
RULES.add("(VS | OUTCOME:tie WITH) ANOTHER(?= CARDS)", lambda found: [*found.tokens[:-1]])
RULES.add("VERB:be VERB:be", first)  # Is known to be.
RULES.add("AMONG", lambda _: [Token("IN"), Token("HAND")])
RULES.add("RANK BOTH(?= ON ZONE)", first)
RULES.add("POKER HAND(?= OF NUM)", lambda found: [*found.tokens, last(found)])
RULES.add(
    f"NUM ({A_KIND} | OF IT) BOUND:exactly(?! NUM | A)",  # Six hearts exactly.
    lambda found: [last(found), *found.tokens[:-1]],
    not_after="BOUND NUM SUIT",
)
RULES.add("NODRAW", lambda found: None if has_board(found) else [])
RULES.add("NUM:5 CARD COMMA NODRAW", lambda found: [*found.tokens[:-1]])

# Around the board.
RULES.add(
    "ON A (ZONE:flop | ZONE:board)(?= STOP | COMMA | MEAN | $)",
    lambda found: [first(found), last(found)],
)
RULES.add("WHO:we (VERB:get | VERB:see)(?= A ZONE:flop WITH)", nothing)
RULES.add(
    "(ZONE:flop | ZONE:turn) MISSING(?= AND | COMMA | STOP)", lambda f: setting(now=f["ZONE"])
)
RULES.add("(ON | IN) IT(?= STOP | COMMA | ASK | $)", nothing, not_after="VERB MADE")
RULES.add("ZONE VERB:have A MADE ON IT", lambda found: [*found.tokens[:-2]])
RULES.add("(ONLY ON ZONE | ON ZONE CARD? ONLY)", lambda f: [Token("ON"), Token("ZONE", f["ZONE"])])
RULES.add("(OUTCOME:miss | MISSING)(?= ON A? CARDS)", nothing, not_after="ASK WHO OF")
RULES.add(
    "(OUTCOME:miss | MISSING)(?= ZONE:turn (STOP | COMMA | ASK))", lambda f: [first(f), Token("ON")]
)

RULES.add("OUTCOME:miss(?= ZONE:river (WITH | STOP | $))", lambda f: [first(f), Token("ON")])

# How the cards are drawn.
RULES.add("OPEN CLOSE", nothing)  # They held only filler.
RULES.add("VERB:be THEN(?= VERB:draw | VERB:dealt)", first)
RULES.add("(VERB:draw | VERB:dealt) NUM CARD ORDERED(?= STOP .* ASK)", lambda f: [*f.tokens[:-1]])
RULES.add("THEN(?= (A | NUM:1) CARD VERB:be VERB:draw)", lambda _: Token("STOP"), "CARD RANK SUIT")
RULES.add("(ORD | LAST) CARD WHO:me VERB:draw (IN DECK)?(?= VERB:be)", lambda f: [*f.tokens[:2]])
RULES.add("GIVEN (ORD:1 | EACH) (CARD | NUM:1)?(?= REPLACED)", nothing)
RULES.add(
    "(IN | OFF) TOP (OF A? DECK)?(?= COMMA | STOP | AND | ASK | VERB | $)",
    lambda _: setting(from_deck=True),
)
RULES.add("(IN | OFF) TOP OF(?= A? NUM CARD DECK)", lambda _: Token("IN"))
RULES.add("(VERB:draw | VERB:dealt) (NUM CARD)? INAROW", lambda found: [*found.tokens[:-1]])
RULES.add("(COLOUR | SUIT | RANKSET | RANK) CARD INAROW", lambda found: [*found.tokens[:-1]])
RULES.add("NUM CARD INAROW", lambda found: [setting(all_of=found["NUM"]), _SEQUENTIAL])
RULES.add("(GIVEN | AND) (ORD:1 (CARD | NUM:1)? | IT | CARD)? VERB:be? NOT REPLACED", nothing)
RULES.add("(VERB:be? NOT | WITHOUT) VERB:be? REPLACED", nothing)
RULES.add(
    "GIVEN? (ALL | EACH) (NUM CARD)? POKER? (HAND | CARD | DEALS) VERB:be EQUALLY",
    lambda found: [token for token in found.tokens[:-3] if token.kind in ("NUM", "CARD", "POKER")],
)


@RULES.on("PERDEAL")
def _in_one_deal(found: Found) -> list[Token]:
    seats = found.game.seats
    if seats.fewest == seats.most > 1:  # In bridge, "in one hand" may mean in anyone's.
        raise found.unclear("In whose hand? Say I, someone or everyone.")
    return []


@RULES.on(
    "(A | NUM:1) CARD (VERB:be? VERB:draw)? (IN A? (NUM CARD)? DECK)? (COMMA? VERB:keep IT)?"
    "((COMMA | AND)? IT? REPLACED)? COMMA? (AND | THEN | COMMA) WHO:me? VERB:draw?"
    "ANOTHER (CARD | NUM:1)? (VERB:be VERB:draw)? (?= STOP | COMMA | REPLACED | ASK)"
)
def _one_then_another(found: Found) -> list[Token]:
    """Draw a card, and then another."""
    sizes = [setting(deck=size) for size in found.all("NUM") if size > 1]
    return [setting(drawn=2, replaced=found.has("REPLACED") or None), *sizes]


# What follows a loose phrase says what is meant by it: a small pair, 22 to 66.
RULES.add("A? VAGUE (OPEN | COMMA)?(?= CARDS | RANKS | POCKET)", nothing)
RULES.add(
    "A? VAGUE (OPEN | COMMA | WITH)?(?= NUM (DASH | TO | LOWER | ORLESS | ORMORE) | BOUND)", nothing
)
RULES.add("OUTCOME:miss OPEN(?= NO)", nothing)


@RULES.on("VAGUE")
def _vague(found: Found) -> Token:
    raise found.unclear("Players mean different things by this. Say which cards, or how many.")


@RULES.on("(A | NUM:1) CARD(?= VERB:be (?!VERB))", not_after="BOUND ONLY AND")
def _one_card(found: Found) -> list[Token] | None:
    """Unless more are drawn, this is the only one."""
    return [setting(one_card=True), *found.tokens] if has_board(found) else None


RULES.add(
    "(BOTH | ALL NUM?) ZONE? (HOLE | CARD)(?= (NUM | RANK) (BETTER | ORMORE | LOWER))",
    lambda found: [*found.tokens, Token("VERB", "be")],  # Both cards ten or higher.
)
RULES.add("VERB:be WHO:they(?= ALL? OF? (ANYSUIT | ANYRANK))", lambda f: [Token("IT"), first(f)])

# Labels, as on a form.
RULES.add(
    "(WHO | ZONE | HAND | HOLE) COMMA(?= CARDS)", first, not_after="IN ON VS CARDS RANKS RANK"
)
RULES.add("ZONE COMMA(?= RANK | NUM)", lambda f: first(f) if f["COMMA"] == ":" else None)
RULES.add("CARD IN DECK(?= COMMA NUM)", last, not_after="NUM")
RULES.add(
    "(DECK | NAME | VERB:draw) COMMA(?= NUM (STOP | COMMA | $))",
    lambda found: first(found) if found["COMMA"] == ":" else None,
)

# Out of order: 25 combined points; two pair with K9 using both cards; wild jokers; ace-free.
RULES.add("BOUND? NUM ORMORE? WHO:we(?= MEASURE)", lambda f: [last(f), *f.tokens[:-1]])
RULES.add("(WITH CARDS | WITH RANK RANK) BOTHCARDS", lambda f: [last(f), *f.tokens[:-1]])
RULES.add(
    "ASK VERB:be (BOUND? NUM ORMORE? | NO) OF NUM? ZONE? (CARD | HOLE)"
    f"(?= A? {A_KIND})",  # How often is one of my cards an ace?
    lambda found: [first(found), *found.tokens[2:], found.tokens[1]],
)
RULES.add("WILD JOKER", lambda found: [last(found), first(found)])
RULES.add("A? (RANK | NAME) FREE", lambda found: [Token("NO"), found.tokens[-2]])

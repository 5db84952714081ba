"""How the game is played, the players, and the number of deals."""

from cardodds.english.lexicon import POCKET_PAIR, word_entry
from cardodds.english.meaning import (
    HOW_MANY,
    NONE,
    ONE_OR_MORE,
    Amount,
    Token,
    Who,
)
from cardodds.english.rules.parts import (
    ANY,
    HAVE,
    amount_in,
    first,
    has_board,
    joined_by,
    nothing,
    setting,
)
from cardodds.english.rules.rewriting import Found, Rules

RULES = Rules()

RULES.add("POKER HAND?", lambda found: setting(poker=found.has("HAND") or None, is_poker=True))
RULES.add("PLAY", lambda found: setting(play=found["PLAY"]))
RULES.add("REPLACED", lambda _: setting(replaced=True))
RULES.add("ORDERED", lambda _: setting(ordered=True))
RULES.add("RULEOF", lambda _: setting(rule_of_thumb=True))
RULES.add("WITH? (ACEHIGH | ACELOW)", lambda f: setting(ace="low" if f.has("ACELOW") else "high"))

# The table


RULES.add("(IN | ON) WHO:we(?= NUM (PLAYERS | HANDED) | TABLEOF)", nothing)


@RULES.on("NUM:2 PLAYERS BOTH")
def _two_players(found: Found) -> Token:
    return Token("WHO", Who("players", amount_in(found)))


@RULES.on(
    "(AMOUNT | NUM:1 | NO | A) OF IT(?! VERB:have ANYRANK)"
    "(?= VERB:be? (VERB:have | VERB:dealt) | VERB:get)"
)
@RULES.on(
    "(AMOUNT | NO)(?= (VERB:have | VERB:be VERB:dealt) (A | CARDS | RANKS | TEST | NUM SUIT))"
)
def _some_of_them(found: Found) -> Token | None:
    amount = NONE if found.has("NO") else found.get("AMOUNT") or ONE_OR_MORE
    is_poker = "share" in found.game.words
    return Token("WHO", Who("of them", amount)) if is_poker else None


def _group(found: Found) -> str:
    return "players" if found.has("PLAYERS") else "opponents"


def _table(found: Found, others: int) -> Token:
    if found.has("PLAYERS"):
        return setting(players=others, with_me=True)
    return setting(players=others + 1)


@RULES.on("OF WHO:other NUM(?= VERB)")
def _of_the_others(found: Found) -> list[Token] | None:
    return [found.tokens[0], found.tokens[-1], Token("OPPONENTS")] if has_board(found) else None


@RULES.on("(AMOUNT | NUM:1 | A | NO) OF NUM (PLAYERS | OPPONENTS)")
def _some_of_so_many(found: Found) -> list[Token]:
    amount = found["AMOUNT"] if found.has("AMOUNT") else ONE_OR_MORE
    who = Who(_group(found), Amount(0, 0) if found.has("NO") else amount)
    return [_table(found, found.all("NUM")[-1]), Token("WHO", who)]


RULES.add(
    "HOWMANY OF? NUM (PLAYERS | OPPONENTS)",
    lambda found: [_table(found, found["NUM"]), first(found), found.tokens[-1]],
)
RULES.add("(HOWMANY | AMOUNT) (PLAYERS | OPPONENTS) WITH", lambda found: [*found.tokens[:2], HAVE])
RULES.add("HOWMANY (PLAYERS | OPPONENTS) MEAN", lambda f: [f.tokens[2], *f.tokens[:2]])


@RULES.on("HOWMANY (TEST | SUITED) HAND?(?= VERB:be? VERB:dealt | VERB:be | ATTABLE)")
def _how_many_hands(found: Found) -> list[Token] | None:
    """How many pocket pairs are dealt."""
    if not has_board(found) or any(test.with_board for test in found.all("TEST")):
        return None
    return [found.tokens[0], Token("PLAYERS"), found.tokens[1]]


@RULES.on("(AMOUNT | HOWMANY) OF? (PLAYERS | OPPONENTS | WHO:opponent)")
def _some_players(found: Found) -> list[Token]:
    if found.has("HOWMANY"):
        return [Token("ASK"), Token("WHO", Who(_group(found), HOW_MANY))]
    return [Token("WHO", Who(_group(found), found["AMOUNT"]))]


@RULES.on("ASK OF? NUM (PLAYERS | OPPONENTS | WHO:opponent) BOTH?(?= VERB | STREET | ZONE | WITH)")
def _so_many_players(found: Found) -> list[Token]:
    return [found.tokens[0], Token("WHO", Who(_group(found), amount_in(found)))]


@RULES.on(
    "VS (WHO VERB | WHO HAND | HAND WHO VERB | IT)?(?= COMMA | STOP | ASK | EQUITY | ASIDE | $)"
)
def _against_nothing(found: Found) -> Token:
    raise found.unclear("Against which cards? For any two, say “a random hand”.")


@RULES.on("VS (A | NUM)? (OPPONENTS | WHO | PLAYERS) (WITH | VERB:have)(?! CARD | HAND)")
def _against_a_hand(found: Found) -> Token:
    if found.has("NUM") and found["NUM"] > 1:
        raise found.unclear("Give each opponent's hand, with against before each.")
    return Token("VS")


@RULES.on(f"(NUM HANDED {ANY}*)? VS CARDS (COMMA CARDS)* COMMA? AND CARDS")
def _against_several_hands(found: Found) -> list[Token] | None:
    """Against KsKc and QhQd. Without suits or a number of players, it may be one range."""
    at = max(at for at, token in enumerate(found.tokens) if token.kind == "VS")
    hands = [token for token in found.tokens[at:] if token.kind == "CARDS"]
    are_whole = all((hand.value.size,) == found.game.seats.cards[:1] for hand in hands)
    have_suits = all(card[1:] in tuple("cdhs") for hand in hands for card in hand.value.items)
    is_counted = found.has("HANDED") and found["NUM"] == len(hands) + 1
    if not are_whole or not (have_suits or is_counted):
        return None
    return [*found.tokens[: at + 1], *joined_by("VS", hands)]


RULES.add(
    "CARDS AND CARDS OUTCOME:tie",
    lambda found: [first(found), found.tokens[-1], Token("VS"), found.tokens[-2]],
)
RULES.add("VS WHO(?= COMMA | STOP | ASK | $)", lambda _: setting(against=True))


@RULES.on("VS (A | NUM) (OPPONENTS | WHO:opponent | PLAYERS | HAND)")
@RULES.on("VS A NUM:2 CARD")
def _against_so_many(found: Found) -> Token:
    others = 1 if found.has("A") else found["NUM"]
    return setting(players=others + 1, against=True)


RULES.add("NUM (PLAYERS | OPPONENTS | WHO:opponent)", lambda found: _table(found, found["NUM"]))
RULES.add("(NUM HANDED | TABLEOF NUM)", lambda f: setting(players=f["NUM"], with_me=True))
RULES.add(
    "WHO:everyone VERB:be? (VERB:dealt | VERB:get)(?= NUM (CARD | HOLE) (STOP | COMMA))",
    nothing,
)
RULES.add("TABLEOF SET", lambda found: found.tokens[1])
RULES.add("SET WITH (CARD | HAND)", first)
RULES.add("(NO OF? OPPONENTS | NEITHER WHO:opponent)", lambda _: Token("WHO", "no opponent"))
RULES.add(
    "HOWMANY (OF IT)?(?= VERB:have | VERB:get | VERB:be VERB:dealt)",
    lambda found: (
        [Token("ASK"), Token("WHO", Who("of them", HOW_MANY))] if has_board(found) else None
    ),
)


@RULES.on("WHO:we? (ZONE:flop | STREET:flop | VERB)? A? SETOVERSET")
def _set_over_set(found: Found) -> list[Token] | None:
    if "set" not in found.game.words:
        return None
    a_set = Token("TEST", word_entry("set", found.game).value)
    return [setting(any_two=True), Token("WHO", Who("players", Amount(2))), a_set]


# Repeated deals


RULES.add("SAMEPAIR", lambda _: [setting(same_again=True), Token("TEST", POCKET_PAIR)])


@RULES.on("(IN | ON)? NUM ((TIMES | HAND | DEALS) INAROW | INAROW (TIMES | HAND | DEALS))")
def _streak(found: Found) -> Token:
    return setting(streak=found["NUM"])


@RULES.on("(NUM | AMOUNT) TIMES")
def _times(found: Found) -> Token | None:
    amount = amount_in(found)
    return setting(times=amount.least) if amount.bare or amount.most is None else None


RULES.add("BOUND:least GIVEN(?= IN NUM)", lambda _: setting(once=True))  # At least once.
RULES.add(
    "GO? NUM (HAND | DEALS) (WITHOUT | NO)", lambda f: [setting(deals=f["NUM"]), Token("NOT")]
)
RULES.add("(IN | OF) NUM (HAND | DEALS)", lambda found: setting(deals=found["NUM"]))

"""Single cards in a game with no board: the queen, the ace of trumps, and "it"."""

from dataclasses import replace

from cardodds.english.kinds import cards_of, of_rank
from cardodds.english.lexicon import DATA, families_of
from cardodds.english.meaning import (
    HOW_MANY,
    NONE,
    ONE_OR_MORE,
    Amount,
    Cards,
    Count,
    Kind,
    Token,
    Unclear,
    Who,
    Word,
)
from cardodds.english.rules.parts import (
    A_KIND,
    ANY,
    END,
    HAVE,
    QUANTITY,
    amount,
    amount_in,
    counted_in,
    first,
    kind_in,
    last,
    ranks_in,
    setting,
    thing,
    who,
)
from cardodds.english.rules.rewriting import Found, Rules

RULES = Rules("no_board")


def _suits_named(found: Found) -> set[str]:
    settings = {each.get("split") for each in found.all("SET")} - {None}
    cards = [card for each in found.all("CARDS") for card in each.items]
    letters = {card[1:] for card in cards}
    return {*found.all("SUIT"), *settings, *(s for s in found.game.deck.suits if s[0] in letters)}


RULES.add(
    "MISSING RANK",
    lambda found: replace(last(found), article="the") if first(found).article else None,
)
RULES.add("(MISSING | REMAINING | WHO:other)(?= CARDS)", lambda f: [] if first(f).article else None)


RULES.add(
    "RANK (COMMA RANK)* COMMA? AND RANK(?= (OF | IN) A? ANYSUIT)",
    lambda found: Token("CARDS", Cards(tuple(found.all("RANK")))),
)


@RULES.on(f"^{ANY}* RANK {ANY}*")
def _the_card_of_the_suit(found: Found) -> list[Token]:
    """With spades in mind, "the queen" is the queen of spades."""
    suits = _suits_named(found)
    if not suits and any("missing" in each for each in found.all("SET")):
        suits = {"spades"}
    tokens = list(found.tokens)
    for at, token in enumerate(tokens):
        is_listed = (
            at > 1
            and tokens[at - 1].kind in ("AND", "OR", "COMMA")
            and tokens[at - 2] != found.tokens[at - 2]
        )
        if token.kind != "RANK" or not (token.article == "the" or is_listed):
            continue
        if len(suits) != 1:
            raise Unclear("Of which suit? For any of them, say “a” and not “the”.", token)
        tokens[at] = replace(token, kind="CARDS", value=Cards((token.value + min(suits)[0],)))
    return tokens


@RULES.on("(CARDS (OF | IN) | SUITED) A? ANYSUIT")
def _cards_of_one_suit(found: Found) -> Token | None:
    """The ace and king of the same suit."""
    cards = found.get("CARDS")
    if not cards or cards.is_range or any(len(rank) > 1 for rank in cards.items):
        return None
    formal = f"any(only({{cards}}, s) has {cards.pattern} for s in suits)"
    return Token("TEST", Word("of_a_suit", f"{cards.pattern} of one suit", alone=formal))


def _one_card(found: Found) -> str | None:
    cards = found["CARDS"].items if found.has("CARDS") else found["KIND"].members
    is_one = len(cards) == 1 and len(cards[0]) == 2
    return str(cards[0]) if is_one else None


RULES.add(
    f"CARDS (?:(?! CARDS){ANY})* IT(?= VERB:be? A? TEST)",
    lambda found: (
        [*found.tokens[:-1], Token("CARDS", found["CARDS"])] if _one_card(found) else None
    ),
)
RULES.add("VERB:be (CARDS | KIND) TEST", lambda f: [f.tokens[1], first(f), last(f)], "WHO")


@RULES.on("A? TEST (CARDS | KIND)")
@RULES.on("(CARDS | KIND) TO? VERB:be? A? TEST(?! IN | SUIT | RANK)")
def _card_in_a_short_suit(found: Found) -> list[Token] | None:
    """The singleton king of spades. With no holder named, it is either opponent's."""
    length = DATA["short_suits"].get(found["TEST"].name)
    if not length:
        return None
    if not (card := _one_card(found)):
        raise found.unclear("Name one card, with its suit.")
    suit = next(suit for suit in found.game.deck.suits if suit[0] == card[1])
    said = f"{found['TEST'].spoken} {of_rank(card[0]).one} of {suit}"
    formal = f"count({{cards}}, {suit}) == {length} and {{cards}} has {card}"
    holder = [setting(lacks=card), who("any opponent"), HAVE] if found.has("VERB") else []
    return [*holder, Token("TEST", Word("short_card", said, alone=formal))]


RULES.add(
    "ASK (WHO:partner | WHO:east | WHO:west)(?= STOP | $)", lambda f: [*f.tokens, HAVE, Token("IT")]
)


@RULES.on(f"^{ANY}* VERB:have (IT | BOTH (OF IT)?)(?= {END} | TOO)")
def _the_same_card(found: Found) -> list[Token] | None:
    """We lack the king of clubs. Does West have it?"""
    cards = [card for each in found.all("CARDS") for card in each.items]
    if found.has("KIND", "TEST", "RANK", "RANKS") or any(len(card) != 2 for card in cards):
        return None
    at = max(at for at, token in enumerate(found.tokens) if token.kind == "VERB")
    if len(cards) != (2 if found.tokens[at + 1].kind == "BOTH" else 1):
        return None
    return [*found.tokens[: at + 1], Token("CARDS", Cards(tuple(cards)))]


# At least one of the others; how many does partner have; what does East hold on average.
RULES.add("BOUND:least ANOTHER", last)
RULES.add(
    "VERB:have (WHO:other | REMAINING) NUM",
    lambda found: [first(found), setting(missing=found["NUM"]), amount(found["NUM"], found["NUM"])],
)
RULES.add(f"VERB:have ALL NUM (OF IT)?(?= {END})", lambda f: [first(f), amount(f["NUM"], f["NUM"])])
RULES.add(f"VERB:have BOTH (OF IT)?(?= {END})", lambda found: [first(found), amount(2, 2)])
RULES.add(
    "(THEY | IT | WHO:other NUM:2 (RANKS | KIND)?) TO? VERB:be? APART",
    lambda _: [who("every opponent"), HAVE, amount(1, 1)],
)
RULES.add(
    "(ORD:4 | LAST | WHO:other | REMAINING) (RANK | NUM:1)?(?= TO? VERB:be (IN ZONE | WHO))",
    lambda found: [Token("ANOTHER"), *(token for token in found.tokens if token.kind == "RANK")],
)
RULES.add("BOUND:over(?= WHO)", lambda _: [Token("MORE"), Token("THAN")])
RULES.add(
    f"VERB:have (ORD:4 | LAST | WHO:other | REMAINING) NUM:1?(?= {END})",
    lambda found: [first(found), Token("ANOTHER")],
)
RULES.add("NEITHER(?= MEASURE)", lambda _: Token("NO"))
RULES.add("CARDS VERB:be? BOTH", first)
RULES.add(
    f"(WITH | GIVEN)? CARDS VERB:be? MISSING(?= {END})",
    lambda found: [Token("GIVEN"), who("they"), HAVE, Token("CARDS", found["CARDS"])],
    "WHO VERB ASK OF",
)
RULES.add(
    f"({QUANTITY} | A | NO) OF (OPPONENTS | WHO:other | REMAINING | REST | MISSING)"
    f"(?= {END} | {A_KIND} | MEASURE)",
    first,
)
RULES.add(
    f"({QUANTITY} | A | NO) OF (WHO:other | REMAINING | MISSING) NUM",
    lambda found: [setting(missing=last(found).value), first(found)],
)
RULES.add(
    "HOWMANY (OF IT)?(?= VERB:be? (WHO | OPPONENTS | THEY | ZONE | IN))",
    lambda _: [Token("ASK"), thing(Count(None, HOW_MANY))],
)
RULES.add(
    "WHO VERB:have MEAN(?= STOP | $)",
    lambda found: [Token("ASK"), thing(Count(None, HOW_MANY)), *found.tokens],
    "THING MEASURE SUIT RANKS KIND",
)


@RULES.on("ALL OF? (RANKS | KIND)")
def _every_one_in_the_deck(found: Found) -> list[Token] | None:
    """All the aces."""
    deck = found.game.deck
    n = len(cards_of(kind_in(found), deck)) * deck.size // len(deck.cards)
    return [amount(n, n), last(found)] if n and last(found).article == "the" else None


@RULES.on(f"{QUANTITY} OF NUM RANKS")
def _of_all_in_the_deck(found: Found) -> list[Token] | None:
    """Three of the four aces."""
    is_all = found.tokens[2].value * len(found.game.deck.ranks) == found.game.deck.size
    return [first(found), last(found)] if is_all else None


@RULES.on("CARDS (VERB:be | COMMA) (ONLY | NUM:1) SUIT")
def _the_only_one(found: Found) -> list[Token]:
    """The queen of spades is my only spade."""
    return [
        first(found),
        Token("AND"),
        amount(found["CARDS"].size, found["CARDS"].size),
        last(found),
    ]


@RULES.on(
    f"(SUIT | ANYSUIT | CARD KIND) (WITH | INCLUDING | TO) A? (CARDS | {QUANTITY} KIND)(?! IN)"
)
def _what_a_suit_has(found: Found) -> list[Token] | None:
    """Six hearts with two honours, or five spades to the AK."""
    *before, held = found.tokens
    is_any_suit = held.kind == "KIND" or all(len(card) == 1 for card in held.value.items)
    if "four_suits" not in families_of(found.game) or (
        first(found).kind == "SUIT" and not is_any_suit
    ):
        return (
            [first(found), Token("AND"), held]
            if held.kind == "CARDS" and found.has("INCLUDING", "TO")
            else None
        )
    if first(found).kind != "SUIT":
        raise found.unclear("Are these in that suit? Name the suit.")
    if held.kind == "KIND":
        return [
            first(found),
            Token("AND"),
            before[-1],
            held,
            Token("IN"),
            Token("SUIT", found["SUIT"]),
        ]
    cards = Cards(tuple(rank + found["SUIT"][0] for rank in held.value.items if rank != "x"))
    return [first(found), Token("AND"), Token("CARDS", cards)]


@RULES.on(f"CARDS (AND | WITH) ({QUANTITY} | NO) (WHO:other | MORE) SUIT")
def _others_of_the_suit(found: Found) -> list[Token] | None:
    """The queen of spades and two other spades."""
    more, n = NONE if found.has("NO") else amount_in(found), found["CARDS"].size
    if any(card[1:] != found["SUIT"][0] for card in found["CARDS"].items):
        return None
    most = None if more.most is None else more.most + n
    return [first(found), Token("AND"), amount(more.least + n, most), last(found)]


@RULES.on(f"{QUANTITY} KIND (IN | OF) A? ANYSUIT")
def _within_some_suit(found: Found) -> list[Token] | None:
    """Four honours in one suit."""
    most = f"max(count(only({{cards}}, s), {found['KIND'].formal}) for s in suits)"
    return [
        first(found),
        Token("MEASURE", Word("longest_of", f"{found['KIND'].many} in one suit", alone=most)),
    ]


@RULES.on("A? (RANK | NUM) HIGH")
def _highest_card(found: Found) -> Token | None:
    if not (ranks := ranks_in(found)):
        return None
    said = f"{of_rank(ranks[0]).one} high"
    return Token("TEST", Word("high", said, alone=f"high({{cards}}) is {ranks[0]}"))


@RULES.on("(SUIT (KIND | MEASURE) | (KIND | MEASURE) (IN | OF) SUIT)")
def _within_a_suit(found: Found) -> Token | None:
    """Spade honours, or points in hearts."""
    suit = found["SUIT"]
    cards = f"only({{cards}}, {suit})"
    if found.has("KIND"):
        formal, said = f"count({cards}, {found['KIND'].formal})", found["KIND"].many
    elif found["MEASURE"].name in ("hcp", "controls", "card_points"):
        formal, said = (
            found["MEASURE"].alone.format(hand=cards, cards=cards),
            found["MEASURE"].spoken,
        )
    else:
        return None
    return Token("MEASURE", Word("in_a_suit", f"{said} in {suit}", alone=formal))


RULES.add("ALL NUM(?= MEASURE)", lambda found: amount(found["NUM"], found["NUM"]))


@RULES.on(
    f"(MORE | FEWER) ({A_KIND} | MEASURE)? THAN (WHO | OPPONENTS | THEY) VERB:have?", "NUM AMOUNT"
)
def _more_than_another(found: Found) -> list[Token]:
    person = found.get("WHO") or "they"
    than = (">" if found.has("MORE") else "<", person if isinstance(person, Who) else Who(person))
    return [setting(than=than), thing(Count(counted_in(found), ONE_OR_MORE))]


@RULES.on("CARDS")
def _any_ten(found: Found) -> list[Token] | None:
    """In blackjack, the ten of 10-6 is any ten-value card."""
    ranks = found["CARDS"].items
    if "T" not in ranks or len(ranks) != 2 or "dealer" not in found.game.unions:
        return None
    tens, other = Kind(("tens",), "ten-value card", "ten-value cards"), min(ranks, key="T".count)
    if other == "T":
        return [thing(Count(tens, Amount(2, 2)))]
    return [thing(Count(tens, ONE_OR_MORE)), Token("AND"), Token("CARDS", Cards((other,)))]


# A verb that a rule put in does not take the "my" of the words that it stands for.
RULES.add("VERB:have", lambda found: replace(first(found), article=""))

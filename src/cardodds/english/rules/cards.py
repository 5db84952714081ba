"""Cards as players spell them."""

from cardodds.english.kinds import kind_of, of_both, of_either, of_rank
from cardodds.english.lexicon import POCKET_PAIR
from cardodds.english.meaning import Cards, Kind, Token
from cardodds.english.rules.parts import (
    RANK_OF_NUMBER,
    first,
    has_two_cards,
    kind_in,
    nothing,
    ranks_in,
)
from cardodds.english.rules.rewriting import Found, Rules

RULES = Rules()


@RULES.on("CARD (OF | VERB:be)? (RANK | NUM) (BETTER | ORMORE)")
@RULES.on("VERB:be (RANK | NUM) BETTER")
def _rank_and_above(found: Found) -> list[Token] | None:
    """Cards ten or higher."""
    ranks, (lowest,) = found.game.deck.ranks, ranks_in(found) or ("",)
    if lowest not in ranks:
        return None
    kind = of_either([of_rank(rank) for rank in ranks[ranks.index(lowest) :]])
    return [*(token for token in found.tokens if token.kind == "VERB"), Token("KIND", kind)]


_A_RANK = "(RANK | RANKS | NUM)"


@RULES.on(f"A? {_A_RANK} ((COMMA | AND | OR)+ A? {_A_RANK})+ OF (SUIT | COLOUR ANYSUIT?)")
def _sharing_a_suit(found: Found) -> list[Token] | None:
    """The queen and the ace of spades."""
    at = [token.kind for token in found.tokens].index("OF")
    listed, suit = found.tokens[:at], found.tokens[at:]
    if found.all("NUM") and not (found.has("RANK") or listed[0].article):
        return None
    if listed[0].kind == "A" and listed[-1].article:
        return None  # A king, or the queen of hearts.
    if len(found.all("A")) > 1:
        raise found.unclear(
            "Is each of these of that suit? Give the suit of each, or put the other last."
        )
    ranks = ("RANK", "RANKS", "NUM")
    return [part for t in listed for part in ([t, *suit] if t.kind in ranks else [t])]


@RULES.on("COLOUR NUM(?= OR | AND | COMMA | STOP | IN | $)")
def _coloured_number(found: Found) -> list[Token] | None:
    ranks = ranks_in(found)
    return [first(found), Token("RANK", ranks[0])] if ranks and found.game.deck.ranks else None


@RULES.on("(COLOUR | SUIT) (RANK | RANKS) ((COMMA | OR)+ (RANK | RANKS))+(?! OF)")
def _sharing_a_colour(found: Found) -> Token | None:
    """A red king or queen."""
    colour, *ranks = found.tokens
    if not found.has("OR") or any(token.article for token in ranks):
        return None
    each = [of_both(kind_of(colour), of_rank(rank)) for rank in found.all("RANK", "RANKS")]
    return Token("KIND", of_either(each))


@RULES.on(
    "(RANK OR NUM | NUM OR RANK)(?! CARD | RANK | RANKS | SUIT | RANKSET | COLOUR | OF | NUM)"
)
@RULES.on("(RANK | NUM) ((COMMA | OR) (RANK | NUM))+ COMMA? OR (RANK | NUM)")
def _any_of_these_ranks(found: Found) -> Token | None:
    ranks = ranks_in(found)
    if not ranks or not found.has("RANK"):
        return None
    return Token("KIND", of_either([of_rank(rank) for rank in ranks]))


@RULES.on("(RANK | NUM) (RANK | NUM)(?! CARD | PLAYERS | OPPONENTS | HANDED | OUTS | DECK | TIMES)")
@RULES.on("(RANK | NUM) (COMMA? (RANK | NUM)){2,4}(?! CARD | PLAYERS | OPPONENTS | HANDED | OUTS)")
def _run_of_ranks(found: Found) -> Token | None:
    ranks = ranks_in(found)
    # "2 king" is likelier two kings than king-deuce.
    is_count = len(found.tokens) == 2 and found.tokens[0].value in (2, 3, 4) and found.has("RANK")
    if not ranks or is_count or not found.game.deck.ranks:
        return None
    return Token("CARDS", Cards(ranks))


@RULES.on("(RANK | NUM | CARDS) OF SUIT")
def _of_suit(found: Found) -> Token | None:
    ranks = found["CARDS"].items if found.has("CARDS") else ranks_in(found)
    if not ranks or any(len(rank) > 1 for rank in ranks):
        return None
    return Token("CARDS", Cards(tuple(rank + found["SUIT"][0] for rank in ranks)))


@RULES.on("NUM(?= SUITED | OFFSUIT)")
@RULES.on("NUM(?! CARD | DEALS | HAND | TIMES | MEASURE | OUTS | DECK)", not_after="OF IN DECK")
@RULES.on("(ASK | EQUITY) OF NUM(?= VS | ON | STOP | COMMA | OR | SUITED | OFFSUIT | STREET | $)")
def _digits(found: Found) -> list[Token] | None:
    """76 and 984 are cards wherever they could not be a count."""
    digits = tuple(str(found["NUM"]))
    fewest = 2 if "flop" in found.game.zones else 3
    is_poker = "share" in found.game.words
    is_cards = is_poker and len(digits) >= fewest and not {"0", "1"} & set(digits)
    return [*found.tokens[:-1], Token("CARDS", Cards(digits))] if is_cards else None


@RULES.on("CARDS CARDS+(?= COMMA? OR CARDS)")
def _hands_side_by_side(found: Found) -> list[Token] | None:
    """AA KK or QQ."""
    if not has_two_cards(found) or any(cards.size != 2 for cards in found.all("CARDS")):
        return None
    return [part for hand in found.tokens for part in (Token("OR"), hand)][1:]


@RULES.on("CARDS (COMMA? AND? A? CARDS)+")
@RULES.on("CARDS CARDS+")
def _listed(found: Found) -> Token | None:
    lists = found.all("CARDS")
    items = tuple(item for cards in lists for item in cards.items)
    are_single = all(cards.size == 1 for cards in lists)
    if any(cards.is_range for cards in lists) or (found.has("COMMA", "AND") and not are_single):
        return None
    return Token("CARDS", Cards(items))


@RULES.on("((SUITED | OFFSUIT) CARDS | CARDS (SUITED | OFFSUIT))")
def _suited(found: Found) -> Token | None:
    cards = found["CARDS"]
    if cards.is_range or len(cards.pattern) != 2:
        return None
    return Token("CARDS", Cards((cards.pattern + ("s" if found.has("SUITED") else "o"),), True))


RULES.add(
    "SUITED (RANK:A | RANKS:A)(?! (OR | COMMA) (RANK | RANKS | KIND))",
    lambda _: Token("CARDS", Cards(("Axs",), is_range=True)),
)


@RULES.on("TEST OF(?= RANKS)")
def _pocket_pair_of(found: Found) -> Token | None:
    return Token("POCKET") if found["TEST"] == POCKET_PAIR else None


@RULES.on("POCKET (MADE:pair OF)? (RANKS | CARDS)")
def _pocket(found: Found) -> Token | None:
    ranks = found["CARDS"].items if found.has("CARDS") else (found["RANKS"],) * 2
    return Token("CARDS", Cards(ranks)) if len(ranks) == 2 and ranks[0] == ranks[1] else None


@RULES.on(
    "(A | ANOTHER) NUM(?! CARD | DECK | HANDED | PLAYERS | OUTS | HAND | MEASURE | OF | DASH)"
)
def _number_as_rank(found: Found) -> list[Token] | None:
    ranks = ranks_in(found)
    return [found.tokens[0], Token("RANK", ranks[0])] if ranks and found.game.deck.ranks else None


@RULES.on("(NUM:1 | AMOUNT | NO) NUM(?! CARD | DECK)")
def _counted_number(found: Found) -> list[Token] | None:
    rank = RANK_OF_NUMBER.get(found.tokens[1].value)
    return [found.tokens[0], Token("RANK", rank)] if rank and found.game.deck.ranks else None


RULES.add("(MADE:pair OF | POCKET)(?= COLOUR RANKS)", lambda _: Token("BOTH"))


@RULES.on("(COLOUR | SUIT) (RANK | RANKS | RANKSET)")
@RULES.on("(RANKS | RANKSET | RANK) OF (COLOUR ANYSUIT? | SUIT)")
def _suit_and_rank(found: Found) -> Token:
    suits = next(token for token in found.tokens if token.kind in ("COLOUR", "SUIT"))
    ranks = next(token for token in found.tokens if token.kind.startswith("RANK"))
    kind = of_both(kind_of(suits), kind_of(ranks))
    return Token("KIND", kind, is_plural=ranks.kind == "RANKS")


RULES.add("(COLOUR | SUIT | KIND | NAME | RANK) CARD", first)
RULES.add("BOTH(?= CARDS)", nothing, not_after="WHO PLAYERS OPPONENTS")
RULES.add("BOUND:exactly(?= CARDS)", nothing)
RULES.add("EQUITY VERB:be(?= (CARDS | RANKS) (IN | VS))", first)
RULES.add("EQUITY (CARDS | RANKS) IN", lambda found: [*found.tokens[:-1], Token("VS")])


@RULES.on("NON (RANKSET | RANK | RANKS | SUIT)")
def _all_other_cards(found: Found) -> Token | None:
    kind = kind_in(found)
    every = found.game.deck.suits if found.has("SUIT") else found.game.deck.ranks
    others = tuple(each for each in every if each not in kind.members)
    return Token("KIND", Kind(others, f"non-{kind.one}", f"non-{kind.many}")) if others else None

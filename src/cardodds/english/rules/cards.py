"""Amounts, and cards as players spell them."""

from cardodds.english.kinds import kind_of, of_both, of_either, of_rank
from cardodds.english.meaning import Cards, Lengths, Token
from cardodds.english.rules.parts import amount, has_two_cards, thing
from cardodds.english.rules.rewriting import Found, Rules

RULES = Rules()

_RANK_OF_NUMBER = {number: str(number) for number in range(2, 10)} | {10: "T"}


def _ranks(found: Found) -> tuple[str, ...] | None:
    """The ranks that the words and numbers stand for, if they all do."""
    ranks = [_RANK_OF_NUMBER.get(each, each) for each in found.all("NUM", "RANK")]
    return tuple(ranks) if all(isinstance(rank, str) for rank in ranks) else None


# Suit lengths


@RULES.on("(SUIT? SPLIT NUM DASH? NUM | NUM DASH? NUM SUIT? SPLIT)", not_after="NUM MISSING")
@RULES.on("NUM DASH NUM SUIT? SPLIT")
def _split(found: Found) -> list[Token]:
    # Spades stand for trumps, which are whichever suit is known.
    suits = [Token("SET", {"split": suit}) for suit in found.all("SUIT") if suit != "spades"]
    return [*suits, thing(Lengths(tuple(found.all("NUM"))))]


RULES.add("SPLIT NUM DASH? NUM", _split)
RULES.add("NUM:5 ZONE:board CARD?", lambda found: found.tokens[1])


@RULES.on("SHAPE? (LENGTHS | NUM) (HAND? SHAPE | HAND)?")
def _shape(found: Found) -> Token | None:
    lengths = found["LENGTHS"] if found.has("LENGTHS") else tuple(map(int, str(found["NUM"])))
    is_whole_hand = (sum(lengths),) == found.game.seats.cards[:1]
    if len(lengths) == len(found.game.deck.suits) and is_whole_hand and sum(lengths) > 7:
        return thing(Lengths(lengths))
    if found.has("LENGTHS") and len(found.tokens) == 1 and set(lengths) <= set(_RANK_OF_NUMBER):
        return Token("CARDS", Cards(tuple(_RANK_OF_NUMBER[each] for each in lengths)))
    return None


# Amounts


@RULES.on("(BETWEEN NUM (AND | TO | DASH) NUM | NUM (TO | DASH) NUM)")
def _span(found: Found) -> Token | None:
    least, most = found.all("NUM")
    if least < most:
        return amount(least, most)
    if found.game.seats.names and found.has("DASH"):
        return thing(Lengths((least, most)))
    ranks = _ranks(found)
    return Token("CARDS", Cards(ranks)) if ranks and found.has("DASH") else None


@RULES.on("BOUND:exactly? NUM (COMMA NUM)* COMMA? OR NUM", not_after="A")
def _neighbours(found: Found) -> Token | None:
    numbers = found.all("NUM")
    is_unbroken = numbers == list(range(numbers[0], numbers[0] + len(numbers)))
    return amount(numbers[0], numbers[-1]) if is_unbroken else None


@RULES.on("(BOUND | ONLY) NUM")
def _bounded(found: Found) -> Token:
    n = found["NUM"]
    bounds = {"least": (n, None), "most": (0, n), "over": (n + 1, None), "under": (0, n - 1)}
    return amount(*bounds.get(found.tokens[0].value, (n, n)))


@RULES.on("NUM ORMORE(?= CARD)")
@RULES.on("NUM ORMORE", not_after="A")
def _or_more(found: Found) -> Token | None:
    is_pair = has_two_cards(found) and found["NUM"] in range(22, 100, 11)
    return None if is_pair else amount(found["NUM"])


RULES.add("NUM ORLESS", lambda found: amount(0, found["NUM"]), not_after="A")

# Cards


@RULES.on("CARD (OF | VERB:be)? (RANK | NUM) (BETTER | ORMORE)")
def _rank_and_above(found: Found) -> Token | None:
    """Cards ten or higher."""
    ranks, (lowest,) = found.game.deck.ranks, _ranks(found) or ("",)
    if lowest not in ranks:
        return None
    return Token("KIND", of_either([of_rank(rank) for rank in ranks[ranks.index(lowest) :]]))


@RULES.on("(RANK | NUM) (RANK | NUM)(?! CARD | PLAYERS | OPPONENTS | HANDED | OUTS | DECK)")
@RULES.on("(RANK | NUM) (COMMA? (RANK | NUM)){2,4}(?! CARD | PLAYERS | OPPONENTS | HANDED | OUTS)")
def _run_of_ranks(found: Found) -> Token | None:
    ranks = _ranks(found)
    # "2 king" is likelier two kings than king-deuce.
    is_count = len(found.tokens) == 2 and found.tokens[0].value in (2, 3, 4) and found.has("RANK")
    if not ranks or is_count or not found.game.deck.ranks:
        return None
    return Token("CARDS", Cards(ranks))


@RULES.on("(RANK | NUM | CARDS) OF SUIT")
def _of_suit(found: Found) -> Token | None:
    ranks = found["CARDS"].items if found.has("CARDS") else _ranks(found)
    if not ranks or any(len(rank) > 1 for rank in ranks):
        return None
    return Token("CARDS", Cards(tuple(rank + found["SUIT"][0] for rank in ranks)))


@RULES.on("NUM(?! CARD | DEALS | HAND | TIMES | MEASURE | OUTS | DECK)", not_after="OF IN DECK")
def _digits(found: Found) -> Token | None:
    """76 and 984 are cards wherever they could not be a count."""
    digits = tuple(str(found["NUM"]))
    is_cards = "flop" in found.game.zones and len(digits) > 1 and not {"0", "1"} & set(digits)
    return Token("CARDS", Cards(digits)) if is_cards else None


@RULES.on("CARDS (COMMA? AND? A? CARDS)+")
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


RULES.add("SUITED (RANK:A | RANKS:A)", lambda _: Token("CARDS", Cards(("Axs",), is_range=True)))


@RULES.on("POCKET (MADE:pair OF)? (RANKS | CARDS)")
def _pocket(found: Found) -> Token | None:
    ranks = found["CARDS"].items if found.has("CARDS") else (found["RANKS"],) * 2
    return Token("CARDS", Cards(ranks)) if len(ranks) == 2 and ranks[0] == ranks[1] else None


@RULES.on("A NUM(?! CARD | DECK | HANDED | PLAYERS | OUTS | HAND | MEASURE | OF | DASH)")
def _number_as_rank(found: Found) -> list[Token] | None:
    ranks = _ranks(found)
    return [Token("A"), Token("RANK", ranks[0])] if ranks and found.game.deck.ranks else None


@RULES.on("(NUM:1 | AMOUNT | NO) NUM(?! CARD | DECK)")
def _counted_number(found: Found) -> list[Token] | None:
    rank = _RANK_OF_NUMBER.get(found.tokens[1].value)
    return [found.tokens[0], Token("RANK", rank)] if rank and found.game.deck.ranks else None


@RULES.on("(COLOUR | SUIT) (RANK | RANKS | RANKSET)")
@RULES.on("(RANKS | RANKSET | RANK) OF (COLOUR ANYSUIT? | SUIT)")
def _suit_and_rank(found: Found) -> Token:
    suits = next(token for token in found.tokens if token.kind in ("COLOUR", "SUIT"))
    ranks = next(token for token in found.tokens if token.kind.startswith("RANK"))
    return Token("KIND", of_both(kind_of(suits), kind_of(ranks)))


RULES.add("(COLOUR | SUIT | KIND | NAME | RANK) CARD", lambda found: found.tokens[0])

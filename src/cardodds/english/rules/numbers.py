"""What a number is: a suit's length, the edge of some ranks, or an amount."""

from cardodds.english.kinds import of_either, of_rank
from cardodds.english.lexicon import POCKET_PAIR
from cardodds.english.meaning import Cards, Lengths, Token
from cardodds.english.rules.parts import (
    A_KIND,
    RANK_OF_NUMBER,
    amount,
    has_two_cards,
    joined_by,
    ranks_in,
    setting,
    thing,
)
from cardodds.english.rules.rewriting import Found, Rules

RULES = Rules()

# Suit lengths


@RULES.on("(SUIT? SPLIT NUM DASH? NUM | NUM DASH? NUM SUIT? SPLIT)", not_after="NUM MISSING")
@RULES.on("NUM DASH NUM SUIT? SPLIT")
def _split(found: Found) -> list[Token]:
    # Spades stand for trumps, which are whichever suit is known.
    suits = [Token("SET", {"split": suit}) for suit in found.all("SUIT") if suit != "spades"]
    return [*suits, thing(Lengths(tuple(found.all("NUM")), is_split=True))]


RULES.add("SPLIT NUM DASH? NUM", _split)
RULES.add("ANYSUIT(?= THING)", lambda found: [] if found.tokens[0].article == "the" else None)
RULES.add("NUM DASH NUM(?= SUIT? FIT)", _split)
RULES.add("NUM:5 ZONE:board CARD?", lambda found: found.tokens[1])


@RULES.on("SHAPE? (LENGTHS | NUM) (HAND? SHAPE | HAND)?")
def _shape(found: Found) -> Token | None:
    lengths = found["LENGTHS"] if found.has("LENGTHS") else tuple(map(int, str(found["NUM"])))
    is_whole_hand = (sum(lengths),) == found.game.seats.cards[:1]
    if len(lengths) == len(found.game.deck.suits) and is_whole_hand and sum(lengths) > 7:
        return thing(Lengths(lengths))
    if (
        found.has("LENGTHS")
        and found.game.seats.names
        and len(lengths) == len(found.game.deck.suits)
    ):
        raise found.unclear(f"That is {sum(lengths)} cards, and not a whole hand.")
    if found.has("LENGTHS") and len(found.tokens) == 1 and set(lengths) <= set(RANK_OF_NUMBER):
        return Token("CARDS", Cards(tuple(RANK_OF_NUMBER[each] for each in lengths)))
    return None


# Ranks


@RULES.on("CARD? VERB:be? (ABOVE | BELOW) A? (RANK | NUM)(?! CARD | MEASURE | NAME | SUIT | RANKS)")
@RULES.on("CARD VERB:be? (BOUND:over | BOUND:under) A? (RANK | NUM)(?= STOP | COMMA | OPEN | $)")
@RULES.on("(CARD (OF | VERB:be)?)? (RANK | NUM) LOWER")
def _ranks_beyond(found: Found) -> list[Token] | None:
    """Cards below a nine. In a pack, whether the ace is one of them has to be said."""
    ranks, (edge,) = found.game.deck.ranks, ranks_in(found) or ("",)
    if edge not in ranks:
        return None
    at = ranks.index(edge)
    is_above = found.has("ABOVE") or found.get("BOUND") == "over"
    beyond = ranks[at + 1 :] if is_above else ranks[: at + found.has("LOWER")]
    if not beyond:
        return None
    lead = [token for token in found.tokens if token.kind == "VERB"]
    kind = of_either([of_rank(rank) for rank in beyond])
    return [*lead, Token("KIND", kind), setting(is_ranked=True)]


@RULES.on("A NUM OR NUM(?= ON | BY | VERB:come | STOP | $)")
@RULES.on("A NUM (COMMA NUM)+ COMMA? OR NUM")
def _any_of_these_numbers(found: Found) -> list[Token] | None:
    ranks = ranks_in(found)
    if not ranks or not found.game.deck.ranks:
        return None
    return [found.tokens[0], Token("KIND", of_either([of_rank(rank) for rank in ranks]))]


_A_PAIR = "(TEST | POCKET? MADE:pair) (IN | OF)?"


@RULES.on(f"{_A_PAIR} (BETWEEN RANKS AND | RANKS (TO | DASH)) RANKS")
@RULES.on("RANKS TO RANKS", not_after="TEST MADE IN OF NUM BOUND ORMORE CARD")
@RULES.on(f"{_A_PAIR} (ABOVE | BELOW | BOUND:under | BOUND:over) RANKS")
def _some_pocket_pairs(found: Found) -> Token | None:
    """A pair between sevens and tens; a pocket pair lower than eights."""
    is_pair = all(test == POCKET_PAIR for test in found.all("TEST"))
    if not is_pair or not has_two_cards(found):
        return None
    ranks = found.game.deck.ranks
    low, *high = sorted(map(ranks.index, found.all("RANKS")))
    if high:
        within = ranks[low : high[0] + 1]
    elif found.has("ABOVE") or found.get("BOUND") == "over":
        within = ranks[low + 1 :]
    else:
        within = ranks[:low]
    span = f"{within[0] * 2}-{within[-1] * 2}" if within[1:] else ""
    return Token("CARDS", Cards((span,), is_range=True)) if span else None


# Amounts


@RULES.on("(NUM | CARDS) (TO | DASH) (NUM | CARDS)(?! CARD | HAND | DEALS | MEASURE)")
@RULES.on("BETWEEN (NUM | CARDS) AND (NUM | CARDS)(?! CARD | HAND | DEALS | MEASURE)")
def _span_of_pairs(found: Found) -> Token | None:
    """22 through 66."""
    ends = [getattr(end, "pattern", str(end)) for end in found.all("NUM", "CARDS")]
    are_pairs = all(len(end) == 2 and end[0] == end[1] != "1" for end in ends)
    is_range = are_pairs and has_two_cards(found)
    return Token("CARDS", Cards(("-".join(ends),), is_range=True)) if is_range else None


@RULES.on("(BETWEEN NUM (AND | TO | DASH) NUM | NUM (TO | DASH) NUM)")
def _span(found: Found) -> Token | None:
    least, most = found.all("NUM")
    if least < most:
        return amount(least, most)
    if found.game.seats.names and found.has("DASH"):
        return thing(Lengths((least, most)))
    ranks = ranks_in(found)
    return Token("CARDS", Cards(ranks)) if ranks and found.has("DASH") else None


@RULES.on(f"(EITHER | BOUND:exactly | VERB) NUM (COMMA NUM)+ COMMA? OR NUM(?= {A_KIND})")
def _listed_amounts(found: Found) -> list[Token] | None:
    """Either 0, 1, 6 or 7 lands."""
    numbers = found.all("NUM")
    if numbers != sorted(numbers) or numbers[-1] - numbers[0] < len(numbers):
        return None
    verbs = [token for token in found.tokens if token.kind == "VERB"]
    return [*verbs, *joined_by("OR", [amount(n, n) for n in numbers])]


@RULES.on("BOUND:exactly? NUM (COMMA NUM)* COMMA? OR NUM", not_after="A OR")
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

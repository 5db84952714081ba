"""Poker hands, and the ranks that lead them."""

import re
from dataclasses import replace

from cardodds.english.kinds import of_rank
from cardodds.english.lexicon import DATA, POCKET_PAIR, shared, word_entry
from cardodds.english.meaning import (
    ONE_OR_MORE,
    Amount,
    Cards,
    Count,
    Made,
    Token,
    Who,
    Word,
)
from cardodds.english.rules.parts import (
    first,
    has_board,
    has_two_cards,
    kind_in,
    last,
    ranks_in,
    setting,
    thing,
)
from cardodds.english.rules.rewriting import Found, Rules

RULES = Rules()

_FLOP = 3
_STRAIGHT = 5
_BETTER_HANDS = "(HANDMADE | TEST) ((COMMA | AND | OR)+ (HANDMADE | TEST))*"


def _made(category: str, lead: str = "", bound: str = "") -> Token:
    return Token("HANDMADE", Made(category, bound, lead))


@RULES.on("MADE:two_pair (COMMA | WITH) RANKS VERB:be? (TOP MADE:pair | TEST | HIGH | ON TOP)")
@RULES.on("RANKS UP")
def _two_pair(found: Found) -> Token | None:
    is_top = all(word.name == "top_pair" for word in found.all("TEST"))
    return _made("two_pair", found["RANKS"]) if is_top else None


@RULES.on("(MADE:full_house (COMMA | OF | WITH)?)? RANKS FULL OF RANKS")
@RULES.on("MADE:full_house (COMMA | OF | WITH)? RANKS IN RANKS")
def _full_of(found: Found) -> list[Token]:
    """Aces full of kings, or aces over kings."""
    three, two = (of_rank(rank) for rank in found.all("RANKS"))
    counts = [thing(Count(three, Amount(3, 3))), Token("AND"), thing(Count(two, Amount(2, 2)))]
    return [setting(all_of=5), *counts]


@RULES.on("MADE:two_pair (COMMA | OF | WITH | OPEN)? RANKS (AND | IN) RANKS CLOSE?")
def _two_named_pairs(found: Found) -> list[Token]:
    one, other = (thing(Count(of_rank(rank), Amount(2, 2))) for rank in found.all("RANKS"))
    return [setting(all_of=5), one, Token("AND"), other]


RULES.add("RANKS FULL", lambda found: _made("full_house", found["RANKS"]))


@RULES.on("MADE:pair OF RANKS ((COMMA | OR)+ RANKS)*")
def _pair_of(found: Found) -> list[Token]:
    """A pair of aces or kings."""
    return [_made("pair", t.value) if t.kind == "RANKS" else t for t in found.tokens[2:]]


RULES.add("(MADE:trips | MADE:quads) RANKS", lambda found: _made(found["MADE"], found["RANKS"]))


@RULES.on("TEST (IN | OF | COMMA | OPEN)? CARDS CLOSE?")
def _which_pairs(found: Found) -> Token | None:
    """A pocket pair from 22 to 66."""
    is_span = re.fullmatch(r"(.)\1-(.)\2", found["CARDS"].pattern)
    is_pair = found["TEST"] == POCKET_PAIR
    return Token("CARDS", found["CARDS"]) if is_span and is_pair else None


@RULES.on("(RANK | NUM) HIGH (LOWER | ORLESS)")
def _no_higher(found: Found) -> Token | None:
    """An eight high flop, or lower."""
    if not (ranks := ranks_in(found)):
        return None
    said = f"{ranks[0]} high or lower"
    return Token("TEST", Word("high", said, alone=f"high({{cards}}) <= {ranks[0]}"))


@RULES.on("NUM HIGH(?! CARD | MEASURE)")
def _number_high(found: Found) -> list[Token] | None:
    ranks = ranks_in(found)
    return [Token("RANK", ranks[0]), last(found)] if ranks and found["NUM"] > 3 else None


@RULES.on("(STREET | ZONE | VERB:hit | VERB:make | VERB:have | VERB:get) RANKSET(?! ZONE | HAND)")
def _broadway(found: Found) -> list[Token] | None:
    """With no a before it, broadway is the highest straight."""
    is_a_straight = len(found["RANKSET"].split()) == _STRAIGHT and found["RANKSET"].endswith("A")
    if not is_a_straight or last(found).is_plural:
        return None
    return [first(found), Token("A"), _made("straight", lead="A")]


@RULES.on("RANK HIGH (MADE:flush | MADE:straight | MADE:straight_flush)?")
def _so_high(found: Found) -> Token:
    return _made(found["MADE"] if found.has("MADE") else "high_card", found["RANK"])


RULES.add("MADE WORSE", lambda found: [Token("NOT"), _made(found["MADE"], bound="over")])
RULES.add("WORSETHAN A? MADE", lambda f: [Token("NOT"), _made(f["MADE"], bound="least")])


RULES.add(
    "NOPAIR COMMA (MADE:straight OR MADE:flush | MADE:flush OR MADE:straight)",
    lambda _: _made("high_card"),
)


@RULES.on("NOPAIR (COMMA | OR)(?= A? (MADE:straight | MADE:flush))")
def _no_pair_or(found: Found) -> Token:
    raise found.unclear("Does a no cover the next hand too? Name each hand that you want.")


RULES.add("NOPAIR", lambda _: Token("HANDMADE", Made("high_card", is_no_pair=True)))
RULES.add("MADE", lambda found: _made(found["MADE"]))
RULES.add(
    "(BOUND:exactly A?)? HANDMADE COMMA? NOBETTER",
    lambda found: [Token("BOUND", "exactly"), Token("HANDMADE", found["HANDMADE"])],
)
RULES.add(
    "HANDMADE VERB:be NOT(?= A? (HANDMADE | TEST))",  # A flush that is not a straight flush.
    lambda found: [first(found), Token("AND"), last(found)],
)


@RULES.on("RANKS(?= A TEST)", not_after="NUM AMOUNT A NO")
def _pair_then_aim(found: Found) -> Token | None:
    return Token("CARDS", Cards((found["RANKS"],) * 2)) if has_two_cards(found) else None


@RULES.on("CARDS A? (HANDMADE | TEST)", not_after="A")
def _hand_then_aim(found: Found) -> list[Token] | None:
    """JTo straight by the river; how often is JJ an overpair."""
    is_held = found["CARDS"].size == 2 and has_two_cards(found)
    is_made = all(test.with_board for test in found.all("TEST"))
    return [first(found), Token("VERB", "make"), last(found)] if is_held and is_made else None


@RULES.on("(CARDS | TEST) TO(?= A? HANDMADE)", not_after="A VERB")
def _hand_to_aim(found: Found) -> list[Token] | None:
    """A pocket pair to quads."""
    return [first(found), Token("VERB", "make")] if has_board(found) else None


@RULES.on("HANDMADE OR TEST")
def _either_draw(found: Found) -> list[Token] | None:
    """A straight or flush draw."""
    draws = {f"{found['HANDMADE'].category}_draw", found["TEST"].name}
    if draws != {"flush_draw", "straight_draw"} or not draws <= found.game.words.keys():
        return None
    one, other = (Token("TEST", word_entry(name, found.game).value) for name in sorted(draws))
    return [one, Token("OR"), other]


@RULES.on("TEST RANKS")
def _rolled_up(found: Found) -> list[Token] | None:
    is_three = found["TEST"].name in DATA["first_three_cards"]
    three = Token("CARDS", Cards((found["RANKS"],) * 3))
    return [first(found), Token("AND"), three] if is_three else None


@RULES.on("TEST HANDMADE")
def _draw_with_its_aim(found: Found) -> Token | None:
    """An open-ended straight."""
    aim = DATA["draws"].get(found["TEST"].name, {}).get("makes")
    return found.tokens[0] if found["HANDMADE"] == Made(aim) else None


@RULES.on("(HANDMADE | TEST) VERB:draw(?! NUM | A)")
def _unknown_draw(found: Found) -> Token:
    raise found.unclear("This kind of draw has no meaning here. Give the cards, or the outs.")


@RULES.on(f"(COMMA | OPEN)? INCLUDING {_BETTER_HANDS} CLOSE?")
@RULES.on(f"(COMMA | OPEN) {_BETTER_HANDS} ADDED CLOSE?")
def _including(found: Found) -> list[Token] | None:
    """A flush, including straight flushes."""
    are_made = all(made == Made(made.category) for made in found.all("HANDMADE"))
    if not are_made or any(word.name not in DATA["five_cards"] for word in found.all("TEST")):
        return None
    hands = [token for token in found.tokens if token.kind in ("HANDMADE", "TEST")]
    return [part for hand in hands for part in (Token("OR"), hand)]


@RULES.on("(BOUND:least A?)? HANDMADE (WITH | IN) (NUM:1 | AMOUNT | A | EITHER) OF? (CARD | HOLE)")
def _pairing_a_hole_card(found: Found) -> Token | None:
    is_pair = found["HANDMADE"] == Made("pair") and found.get("AMOUNT") in (None, ONE_OR_MORE)
    return Token("TEST", shared("hits({hand}, {board})")) if is_pair and has_board(found) else None


RULES.add(
    "(OUTCOME:miss | MISSING)(?= A? HANDMADE | ORD NAME)",
    lambda _: [Token("NOT"), Token("VERB", "make")],
)
RULES.add(
    "BOUND:exactly A? TEST", lambda f: f.tokens[-1] if f["TEST"].name in DATA["draws"] else None
)


RULES.add("HANDMADE (VERB:have | OF)(?= NUM RANKS)", lambda found: [found.tokens[0], Token("AND")])


@RULES.on("HIGHEST ((ON | OF | IN) (ZONE | HAND))? CARD? VERB:be? A? (RANK | KIND)")
def _highest_card(found: Found) -> list[Token] | None:
    kind = kind_in(found)
    if not set(kind.members) <= set(found.game.deck.ranks):
        return None
    said = f"a highest card that is a {kind.one}"
    test = Word("high", said, alone=f"high({{cards}}) is {kind.formal}")
    zones = [Token("WHO", Who(zone, is_zone=True)) for zone in found.all("ZONE")]
    return [*zones, Token("TEST", test)]


@RULES.on("HANDMADE COMMA? BOTHCARDS")
def _using_both(found: Found) -> Token | None:
    both = "count({board}, high({hand})) == 1 and count({board}, low({hand})) == 1"
    is_two_pair = found["HANDMADE"] == Made("two_pair") and has_two_cards(found)
    return Token("TEST", shared(both)) if is_two_pair else None


@RULES.on("(RANKS | CARDS) OR A? TEST")
def _or_a_higher_pair(found: Found) -> list[Token] | None:
    return [first(found), Token("BETTER")] if "> high({me})" in found["TEST"].alone else None


@RULES.on("(RANKS | CARDS) (BETTER | ORMORE)", not_after="NUM AMOUNT")
def _and_better(found: Found) -> Token | None:
    if found.has("RANKS") and not has_two_cards(found):
        return _made("pair", found["RANKS"], "least")
    cards = found["CARDS"] if found.has("CARDS") else Cards((found["RANKS"],) * 2)
    return Token("CARDS", Cards((f"{cards.pattern}+",), is_range=True)) if cards.size == 2 else None


@RULES.on("A? RANGE (VERB:be | OF | COMMA)? CARDS ((COMMA | AND | OR)+ CARDS)*")
@RULES.on("CARDS (COMMA CARDS)+(?= COMMA? (ASK | STOP | $))", not_after="ZONE")
def _range(found: Found) -> Token | None:
    """QQ+, AK."""
    hands = found.all("CARDS")
    is_range = found.has("RANGE") or any(cards.pattern.endswith("+") for cards in hands)
    if not is_range or any(cards.size != 2 for cards in hands):
        return None
    patterns = ", ".join(cards.pattern for cards in hands)
    return Token("CARDS", Cards((f"[{patterns}]" if hands[1:] else patterns,), is_range=True))


@RULES.on("(HANDMADE (IN | OF) SUIT | SUIT HANDMADE) OR HANDMADE")
def _suit_of_one_or_both(found: Found) -> Token:
    raise found.unclear("Is each of these in that suit? Ask for one of them.")


@RULES.on("(HANDMADE | TEST) (IN | OF) SUIT")
@RULES.on("SUIT (HANDMADE | TEST)")
def _of_one_suit(found: Found) -> Token | None:
    """A flush in hearts."""
    suit, is_royal = found["SUIT"], getattr(found.get("TEST"), "name", "") == "royal"
    if found.game.poker.use or not (is_royal or found.get("HANDMADE") == Made("flush")):
        return None
    royal = "{cards} has " + "".join(rank + suit[0] for rank in "AKQJT")
    test = royal if is_royal else f"count({{cards}}, {suit}) >= 5"
    name = f"a {'royal ' if is_royal else ''}flush in {suit}"
    return Token("TEST", Word("flush_in_a_suit", name, alone=test, with_board=test))


RULES.add("(OUTCOME:miss | MISSING) A? CARDS ZONE:flop", lambda f: [Token("ON"), *f.tokens[-2:]])


@RULES.on("ASK HANDMADE(?= VERB:make A? HANDMADE)")
def _what_it_becomes(found: Found) -> list[Token] | None:
    """How often does my two pair become a full house?"""
    if last(found).article != "my":
        return None
    return [Token("WHO", "me"), Token("VERB", "have"), last(found), first(found)]


@RULES.on("BETTERTHAN A? HANDMADE")
def _better_than(found: Found) -> Token | None:
    made = found["HANDMADE"]
    is_plain = made == Made(made.category)
    return Token("HANDMADE", replace(made, bound="over")) if is_plain else None


@RULES.on("((BOUND:least | BOUND:exactly | ONLY) A? HANDMADE | HANDMADE (BETTER | ORMORE))")
def _bounded_hand(found: Found) -> Token:
    if found.has("ONLY") and first(found).article:
        raise found.unclear("Say what you have, and that nobody else has it.")
    is_exact = found.has("ONLY") or "exactly" in found.all("BOUND")
    return Token("HANDMADE", replace(found["HANDMADE"], bound="exactly" if is_exact else "least"))


RULES.add(
    "CARDS IN(?= A (TEST | HANDMADE))", lambda f: [f.tokens[0], Token("AND")]
)  # 77 for a set.


@RULES.on("ON A? CARDS (ZONE:flop | ZONE:board)?")
@RULES.on("ON A? (ZONE:flop | ZONE:board) (OF | WITH) CARDS")
def _on_cards(found: Found) -> list[Token] | None:
    """AhKh on Qh Jh 3c."""
    if found["CARDS"].size < _FLOP or "board" not in found.game.unions:
        return None
    return [Token("ASIDE", ("board", found["CARDS"]))]

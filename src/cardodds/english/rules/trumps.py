"""Trumps that are not just one suit, as in euchre and Skat, and the melds of pinochle."""

from cardodds.english.kinds import of_rank
from cardodds.english.lexicon import DATA, shared
from cardodds.english.meaning import ONE_OR_MORE, Token, Word
from cardodds.english.rules.parts import (
    ANY,
    END,
    QUANTITY,
    amount,
    amount_in,
    first,
    kind_in,
    last,
    setting,
)
from cardodds.english.rules.rewriting import Found, Rules

RULES = Rules("no_board")


def _is_trumps(found: Found) -> bool:
    return all(word.name == "trumps" for word in found.all("MEASURE"))


@RULES.on("(RANK OF MEASURE | MEASURE RANK)", "NUM AMOUNT NO")
def _card_of_trumps(found: Found) -> Token | None:
    if not _is_trumps(found):
        return None
    said = f"the {of_rank(found['RANK']).one} of trumps"
    return Token(
        "TEST", Word("trumps", said, alone=f"only({{cards}}, {{trump}}) has {found['RANK']}")
    )


@RULES.on(f"{QUANTITY} MEASURE (IN | OF) A? ANYSUIT")
def _trumps_of_the_best_suit(found: Found) -> list[Token] | None:
    best = f"max({found['MEASURE'].alone.replace('{trump}', 's')} for s in suits)"
    word = Word("best_trumps", "trumps in some suit", alone=best)
    return [first(found), Token("MEASURE", word)] if _is_trumps(found) else None


@RULES.on(f"{QUANTITY} MEASURE IN SUIT")
def _trumps_in(found: Found) -> list[Token] | None:
    return [setting(trump=found["SUIT"]), *found.tokens[:2]] if _is_trumps(found) else None


@RULES.on(f"^{ANY}* WITHBOWER {ANY}*")
def _counting_the_bower(found: Found) -> list[Token] | None:
    """Trumps count the left bower anyway."""
    if not found.has("MEASURE") or not _is_trumps(found):
        return None
    return [token for token in found.tokens if token.kind != "WITHBOWER"]


@RULES.on("(A | NUM:1 | AMOUNT)? (RANK | RANKS) (IN | OF) (TEST | EACH OF? ANYSUIT)")
def _one_in_every_suit(found: Found) -> Token | None:
    every_suit = shared("all(count({cards}, s) >= 1 for s in suits)")
    if found.get("TEST") not in (None, every_suit):
        return None
    kind, some = kind_in(found), found.get("AMOUNT") or ONE_OR_MORE
    if some.most is not None:
        return None
    each = f"count(only({{cards}}, s), {kind.formal}) >= {some.least}"
    said = f"at least {some.least} {kind.many if some.least > 1 else kind.one} in every suit"
    return Token("TEST", Word("around", said, alone=f"all({each} for s in suits)"))


@RULES.on("(TEST | A MEASURE) (IN | OF) SUIT")
@RULES.on("A SUIT (TEST | MEASURE)")
def _meld_in_a_suit(found: Found) -> Token | None:
    """A run in hearts."""
    meld, suit = DATA["melds"].get(found.all("TEST", "MEASURE")[0].name), found["SUIT"]
    if meld is None:
        return None
    formal = f"only({{cards}}, {suit}) has {meld['ranks']}"
    return Token("TEST", Word("meld", f"{meld['say']} in {suit}", alone=formal))


@RULES.on(f"SUIT MEASURE(?= {END})", "NUM AMOUNT A NO")
def _suit_as_trumps(found: Found) -> Token | None:
    return setting(trump=found["SUIT"]) if _is_trumps(found) else None


@RULES.on("ALL NUM? (OF? CARD)? VERB:be? MEASURE")
def _nothing_but_trumps(found: Found) -> list[Token] | None:
    size = found.game.seats.cards[0]
    is_whole_hand = _is_trumps(found) and found.get("NUM") in (None, size)
    return [amount(size, size), last(found)] if is_whole_hand else None


@RULES.on(f"TEST (AND TEST)? (AND | WITH) {QUANTITY} (WHO:other | MORE) MEASURE")
def _other_trumps(found: Found) -> list[Token] | None:
    """The right bower and two other trumps."""
    bowers, more = found.all("TEST"), amount_in(found)
    if not _is_trumps(found) or any("{trump}" not in word.alone for word in bowers):
        return None
    most = None if more.most is None else more.most + len(bowers)
    return [*found.tokens[:-4], Token("AND"), amount(more.least + len(bowers), most), last(found)]


RULES.add("(MEASURE | KIND) INCLUDING(?= TEST | CARDS)", lambda found: [first(found), Token("AND")])

"""Small pieces of wording, in the formal language and in English."""

from itertools import pairwise

from cardodds.cards.deck import Deck
from cardodds.english.kinds import cards_of
from cardodds.english.lexicon import spoken
from cardodds.english.meaning import (
    AN,
    NONE,
    Cards,
    Count,
    Fact,
    Kind,
    Made,
    Said,
    Unclear,
    Word,
)

_NO_ARTICLE = ("two_pair", "trips", "quads", "five_of_a_kind", "high_card")


def hand_name(made: Made) -> str:
    name = spoken("MADE", made.category)
    if made.category not in _NO_ARTICLE:
        name = f"a {name}"
    if made.lead:
        many, high = spoken("RANKS", made.lead), f"{made.lead} high"
        by_category = {
            "pair": f"a pair of {many}",
            "two_pair": f"{many} up",
            "trips": f"trip {many}",
            "full_house": f"{many} full",
            "quads": f"quad {many}",
            "high_card": high.replace("A ", "ace "),
        }
        name = by_category.get(
            made.category, name.replace("a ", f"{high} ".replace("A ", "ace "), 1)
        )
    return {
        "least": f"{name} or better",
        "exactly": f"exactly {name}",
        "over": f"better than {name}",
    }.get(made.bound, name)


def cards_name(cards: Cards) -> str:
    """Alone, 9s would be read as nines."""
    return cards.pattern.replace("s", "♠") if cards.size == 1 else cards.pattern


def is_among(fact: Fact, of: Kind | Word) -> bool:
    """Whether a fact names one card of this kind."""
    match fact.what, of:
        case Count(of=other), _:
            return other == of
        case Cards(items=(card,)), Kind(members=members):
            return any(member in (card[0], card) or member[0] == card[1:] for member in members)
    return False


def is_within(fact: Fact, of: Kind | Word, deck: Deck) -> bool:
    """Whether a fact takes up one card of a wider kind: a king, and a face card besides."""
    match fact.what, of:
        case Count(of=Kind() as other, amount=amount), Kind() if amount == AN and not fact.denied:
            mine, theirs = set(cards_of(of, deck)), set(cards_of(other, deck))
            if mine and mine < theirs:
                raise Unclear("One card could be both of these. Name the rarer one first.", fact)
            return bool(theirs) and theirs < mine
    return False


def conjugated(verb: str, is_plural: bool, denied: bool) -> str:
    if verb == "be":
        return "is not" if denied else "is"
    if denied:
        return f"{'do' if is_plural else 'does'} not {verb}"
    return verb if is_plural else {"have": "has"}.get(verb, f"{verb}s")


def joiner_of(facts: list[Fact]) -> str:
    """A comma takes the meaning of the and or the or that ends its list."""
    kinds = {fact.joiner for fact in facts[1:]} - {"COMMA"}
    if "THEN" in kinds:
        raise Unclear("Say when each of these comes.", facts[-1])

    if "OR" in kinds and (len(kinds) > 1 or facts[-1].joiner != "OR"):
        raise Unclear("With both and and or, this can be read two ways.", facts[-1])
    return "or" if "OR" in kinds else "and"


def check_reach_of_no(facts: list[Fact]) -> None:
    """In "no ace or a king", the king may be wanted or not."""
    for one, other in pairwise(facts):
        is_bare = getattr(other.what, "amount", AN) == AN and not other.denied
        is_alike = other.continues or other.who in (None, one.who)
        follows_a_no = other.joiner == "OR" and getattr(one.what, "amount", None) == NONE
        if is_bare and is_alike and follows_a_no:
            raise Unclear("Does the no cover this too? Say “and no” if it does.", other)


def bracketed(formal: str) -> str:
    is_compound = any(f" {word} " in formal for word in ("and", "or"))
    return f"({formal})" if is_compound else formal


def all_of(formals: list[str]) -> str:
    if len(formals) == 1:
        return formals[0]
    return " and ".join(f"({formal})" if " or " in formal else formal for formal in formals)


def joined(parts: list[Said], joiner: str) -> Said:
    parts = list(dict.fromkeys(parts))
    formals = [part.formal for part in parts]
    formal = all_of(formals) if joiner == "and" else " or ".join(formals)
    return Said(formal, f" {joiner} ".join(part.english for part in parts))

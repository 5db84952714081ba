"""Kinds of card: a rank, a suit, a colour, and what these make together."""

from cardodds.cards.deck import Deck
from cardodds.cards.game import Game
from cardodds.english.lexicon import spoken
from cardodds.english.meaning import Kind, Token

KIND_TOKENS = ("RANK", "RANKS", "SUIT", "COLOUR", "RANKSET", "KIND", "NAME")
_IRREGULAR = {"sixes": "six", "copy": "copies", "energy": "energies"}


def of_rank(rank: str) -> Kind:
    many = spoken("RANKS", rank)
    return Kind((rank,), _IRREGULAR.get(many, many[:-1]), many)


def named(name: str) -> Kind:
    one = name.strip("_").replace("_", " ")
    if {"of", "to", "the", "by"} & set(one.split()) or len(one.split()[-1]) == 1:
        one = one.title()  # Only capitals would show that such words are part of a name.
    ending = "es" if one.endswith(("sh", "ch")) else "s"
    many = _IRREGULAR.get(one, one if one.endswith("s") else one + ending)
    if len(one.split()[-1]) == 1:
        many = f"copies of {one}"
    return Kind((name,), one, many, is_named=True)


def kind_of(token: Token) -> Kind:
    match token.kind:
        case "RANK" | "RANKS":
            return of_rank(token.value)
        case "SUIT":
            return Kind((token.value,), token.value[:-1], token.value)
        case "COLOUR":
            one = f"{spoken('COLOUR', token.value)} card"
            return Kind(tuple(token.value.split()), one, f"{one}s")
        case "RANKSET":
            one = spoken("RANKSET", token.value)
            return Kind(tuple(token.value.split()), one, f"{one}s")
        case "NAME":
            return named(token.value)
    kind: Kind = token.value
    return kind


def with_article(name: str) -> str:
    return f"{'an' if name[0] in 'aeiou' else 'a'} {name}"


def of_both(suits: Kind, ranks: Kind) -> Kind:
    """Red jacks, or face cards that are hearts."""
    cards = tuple(rank + suit[0] for rank in ranks.members for suit in suits.members)
    adjective = suits.one.removesuffix(" card")
    return Kind(cards, f"{adjective} {ranks.one}", f"{adjective} {ranks.many}")


def of_either(kinds: list[Kind]) -> Kind:
    return Kind(
        members=tuple(member for kind in kinds for member in kind.members),
        one=" or ".join(kind.one for kind in kinds),
        many=" or ".join(kind.many for kind in kinds),
        is_named=any(kind.is_named for kind in kinds),
    )


def cards_of(kind: Kind, deck: Deck) -> list[str]:
    """The cards of a kind that is made of ranks, suits and cards. Empty for a named one."""
    names = {
        rank + suit[0]: {rank + suit[0], rank, suit} for rank in deck.ranks for suit in deck.suits
    }
    if not set(kind.members) <= set().union(*names.values()):
        return []
    return [card for card, its_names in names.items() if its_names & set(kind.members)]


def size_of(zone: str, game: Game) -> int:
    return sum(game.zones[part] for part in game.unions.get(zone, zone.split(" + ")))

"""Who is meant by "someone", by "they", and by nobody being named."""

from dataclasses import replace
from itertools import pairwise

from cardodds.cards.game import Game
from cardodds.english.lexicon import families_of
from cardodds.english.meaning import (
    NONE,
    ONE_OR_MORE,
    Amount,
    Cards,
    Meaning,
    Outcome,
    Unclear,
    Who,
)

_PARTNERSHIP = 4


def has_partners(game: Game) -> bool:
    return len(game.seats.names) == _PARTNERSHIP or "partners" in families_of(game)


def name_the_people(meaning: Meaning, game: Game, is_table_given: bool) -> None:
    _find_whose_hand(meaning, game)
    _part_two_players(meaning, game)
    _name_the_others(meaning, game, is_table_given)


def _find_whose_hand(meaning: Meaning, game: Game) -> None:
    """With a table in mind and nobody named, "a pocket pair" may be anyone's."""
    is_large = meaning.setting.get("players", 2) > 2
    for fact in meaning.asked:
        if fact.who or fact.when or isinstance(fact.what, Outcome):
            continue
        if fact.is_at_table:
            fact.who = Who("players", ONE_OR_MORE)
        elif is_large and fact.verb in ("", "be", "come", "see") and not has_partners(game):
            is_mine_known = any(each.is_mine for each in meaning.known)
            if not is_mine_known and game.seats.fewest < game.seats.most:
                raise Unclear("Is that your hand, or anyone's? Say I, or someone.", fact)


def _name_the_others(meaning: Meaning, game: Game, is_table_given: bool) -> None:
    """Once your hand is known, "someone" is someone else. Heads up, "they" are one person."""
    is_mine_known = any(fact.is_mine for fact in meaning.known)
    is_heads_up = meaning.setting.get("players", 2) == 2 and "flop" in game.zones
    them = "players" if meaning.setting.pop("with_me", False) and not is_mine_known else "opponents"
    for fact in meaning.facts:
        if fact.who and fact.who.name == "of them":
            fact.who = replace(fact.who, name=them)
        if is_mine_known and fact.who in (Who("players", Amount(1)), Who("players", NONE)):
            if has_partners(game):
                raise Unclear("Do you mean partner, an opponent, or either?", fact)
            fact.who = Who("opponents", NONE if fact.who == Who("players", NONE) else Amount(1))
        elif fact.who == Who("they") and is_heads_up and not is_table_given:
            fact.who = Who("opponent")


def _part_two_players(meaning: Meaning, game: Game) -> None:
    """In "someone has aces and someone else has kings", either may be you."""
    someone, another = Who("players", ONE_OR_MORE), Who("opponents", ONE_OR_MORE)
    for one, other in pairwise(meaning.facts):
        if (
            one.who not in (someone, Who("players", Amount(1, 1, bare=True)))
            or other.who != another
        ):
            continue
        hands = [fact.what for fact in (one, other) if isinstance(fact.what, Cards)]
        is_plain = all(hand.size == 2 and not hand.is_range for hand in hands)
        if len(set(hands)) != 2 or not is_plain or game.seats.cards[0] != 2:
            raise Unclear("Ask how many players have one kind of hand.", other)
        one.who = other.who = someone

"""Whose cards, and at which time, a clause about a board game means when it names nobody."""

from itertools import pairwise

from cardodds.english.meaning import Count, Fact, Made, Meaning, Outcome, Unclear, When, Word
from cardodds.english.scenes.holding import Holding


def follow_the_topic(meaning: Meaning) -> None:
    """In "the flop has an ace. Does it have a king?", the king is not in your hand."""
    for before, fact in pairwise(meaning.asked):
        if before.is_of_zone and _names_nobody(fact) and fact.verb in ("have", "be"):
            fact.who = before.who
    if meaning.known and all(fact.is_of_zone for fact in meaning.known):
        for fact in meaning.asked:
            is_measure = isinstance(fact.what, Count) and isinstance(fact.what.of, Word)
            if is_measure and not fact.who:
                raise Unclear("Is that with your cards, or on the board alone?", fact)
    if not (meaning.known and meaning.asked and _names_nobody(meaning.asked[0])):
        return
    first = meaning.asked[0]
    is_zone_known = [fact.is_of_zone for fact in meaning.known]
    refers_back = first.verb == "be" or (first.has_it and first.verb in ("", "have"))
    if all(is_zone_known) and not _needs_hand_and_board(first):
        if not refers_back or len({fact.who for fact in meaning.known}) > 1:
            raise Unclear("Is that in your hand, or on the board?", first)
        for fact in filter(_names_nobody, meaning.asked):
            fact.who = meaning.known[0].who
    elif first.has_it and refers_back:
        if is_zone_known[-1] and first.verb == "have" and Holding(meaning).is_whole:
            first.who = meaning.known[-1].who  # There is nothing left to ask of the hand.
            return
        if any(is_zone_known):
            raise Unclear("Is that in your hand, or on the board?", first)
        # What "it is" is so already, and is not still to come.
        stated = [fact.when for fact in meaning.known if fact.when]
        for fact in filter(_names_nobody, meaning.asked):
            fact.when = stated[-1] if stated else When("by", "dealt")


def describes_a_starting_hand(meaning: Meaning) -> bool:
    """Whether all that is asked or known is a description of your own cards, as they are dealt."""
    return all(
        fact.is_mine
        and fact.verb in ("", "be", "have", "dealt", "get")
        and (fact.when is None or fact.when.street == "dealt")
        and (_is_of_a_hand(fact) or fact.what == Made("high_card"))
        for fact in meaning.facts
    )


def _is_of_a_hand(fact: Fact) -> bool:
    return not _needs_hand_and_board(fact) and not getattr(fact.what, "is_further", False)


def _names_nobody(fact: Fact) -> bool:
    return not (fact.who or fact.when or fact.is_in_hand or isinstance(fact.what, Outcome))


def _needs_hand_and_board(fact: Fact) -> bool:
    is_texture = isinstance(fact.what, Word) and fact.what.alone and not fact.what.with_board
    return not (is_texture or isinstance(fact.what, Count))

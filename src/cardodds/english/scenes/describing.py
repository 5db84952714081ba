"""Where all the cards come at once, one clause may go on describing the hand of another."""

from dataclasses import replace

from cardodds.english.meaning import (
    ONE_OR_MORE,
    Amount,
    Cards,
    Count,
    Fact,
    Kind,
    Lengths,
    Meaning,
    Outcome,
)


def join_descriptions(meaning: Meaning) -> None:
    """In "a full house with no aces", that there are no aces is asked too, and not known."""
    for fact in list(meaning.known):
        before = max(
            (each for each in meaning.facts if each.start < fact.start),
            key=lambda each: each.start,
            default=None,
        )
        if before and before.is_asked and _describes(fact, before):
            fact.is_asked, fact.joiner, fact.continues, fact.who = True, "AND", True, before.who
            meaning.known.remove(fact)
            meaning.asked.append(fact)


def _describes(fact: Fact, before: Fact) -> bool:
    is_bare = not (fact.who or fact.when) and fact.verb in ("", "dealt") and fact.article != "my"
    is_a_hand = before.is_mine and not isinstance(before.what, Lengths | Outcome)
    return is_bare and is_a_hand and (fact.joiner == "WITH" or fact.continues)


def leave_room_for_more(meaning: Meaning) -> None:
    """In "given that one is an ace, that both are", one is at least one."""
    match meaning.known, meaning.asked:
        case [Fact(what=Count(amount=Amount(1, 1, True)) as one) as known], [asked]:
            if known.is_mine and asked.is_mine and _is_several_of(asked, one):
                known.what = replace(one, amount=ONE_OR_MORE)


def _is_several_of(fact: Fact, one: Count) -> bool:
    match fact.what:
        case Count(of=of, amount=amount):
            return of in (None, one.of) and (amount is None or amount.least > 1)
        case Cards(items=items):
            return isinstance(one.of, Kind) and items == one.of.members * 2
    return False

"""Where all the cards come at once, "with" goes on describing the hand that is asked for."""

from cardodds.english.meaning import Fact, Lengths, Meaning, Outcome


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

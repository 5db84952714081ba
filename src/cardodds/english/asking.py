"""Find what a text asks for, where it does not say so outright."""

from dataclasses import replace
from itertools import permutations

from cardodds.english.lexicon import DATA
from cardodds.english.meaning import (
    ME,
    Cards,
    Count,
    Fact,
    Kind,
    Meaning,
    Outcome,
    Unclear,
    When,
    Who,
    Word,
    groups,
)

_NO_EVENT = "What do you want the chance of?"


def sort_stock_from_draws(meaning: Meaning) -> None:
    """Of two counts of one kind in a bare list, the greater is what the deck holds."""
    counts = [(fact, fact.what) for fact in meaning.facts if isinstance(fact.what, Count)]
    for (one, more), (other, fewer) in permutations(counts, 2):
        is_same = fewer.of in (None, more.of)
        if not (more.amount and fewer.amount and isinstance(more.of, Kind) and is_same):
            continue
        is_listed = max(one, other, key=lambda fact: fact.start).joiner in ("COMMA", "AND")
        is_more = more.amount.least > fewer.amount.least or fewer.is_whole_kind
        is_stock = more.amount.bare and is_more and not one.verb
        is_alike = one.is_asked == other.is_asked and (one.is_asked or not meaning.asked)
        if is_listed and is_stock and is_alike and more.of not in meaning.stock:
            if one.is_asked and any(_counts(fact, more.of) for fact in meaning.known):
                continue
            meaning.stock[more.of] = more.amount.least
            meaning.known = [fact for fact in meaning.known if fact is not one]
            meaning.asked = [fact for fact in meaning.asked if fact is not one]
            if one.start < other.start:
                other.joiner, other.continues = "STOP", False


def _counts(fact: Fact, of: Kind | Word) -> bool:
    return isinstance(fact.what, Count) and fact.what.of == of


def settle_what_is_asked(meaning: Meaning) -> None:
    """A match-up asks for equity. A text that asks nothing asks for its last clause."""
    is_match = meaning.setting.get("against") or any(f.joiner == "VS" for f in meaning.known)
    sides = [fact for fact in meaning.asked if isinstance(fact.what, Cards | Word)]
    are_sides = sides == meaning.asked and not any(
        f.verb not in ("", "have") or f.who for f in sides
    )
    if (is_match or meaning.wanted == "equity") and are_sides:
        meaning.known = sorted(meaning.facts, key=lambda fact: fact.start)
        meaning.asked, meaning.wanted = [], "equity"
        for fact in sides:
            fact.is_asked = False
    _take_a_draw_as_held(meaning)
    _pass_a_missed_turn(meaning)
    has_rival = any(fact.who == Who("opponent") for fact in meaning.known)
    if meaning.asked or meaning.wanted == "equity":
        return
    has_draw = any(isinstance(fact.what, Word) for fact in meaning.known)
    is_drawing = "to_come" in meaning.setting or any(f.verb == "keep" for f in meaning.known)
    if has_rival and all(isinstance(fact.what, Cards) for fact in meaning.known):
        if all(fact.verb in ("get", "dealt") for fact in meaning.known):
            raise Unclear("Do you mean who wins, or how often both hands are dealt?")
        meaning.wanted = "equity"
    elif outcomes := [fact for fact in meaning.known if isinstance(fact.what, Outcome)]:
        is_a_showdown = is_match and len(outcomes) == 1
        _ask(meaning, outcomes if is_a_showdown else _last_open_clause(meaning))
    elif "outs" in meaning.setting or (has_draw and is_drawing):
        meaning.asked = [Fact(0, 0, is_asked=True, what=Outcome("hit"))]
    else:
        _ask(meaning, _last_open_clause(meaning))


def _ask(meaning: Meaning, facts: list[Fact]) -> None:
    for fact in facts:
        fact.is_asked = True
    meaning.asked = facts
    meaning.known = [fact for fact in meaning.known if not fact.is_asked]


def _is_open(group: list[Fact]) -> bool:
    head = group[0]
    is_stated = head.verb in ("have", "be", "keep", "discard") and head.who is not None
    return not is_stated and head.joiner not in ("GIVEN", "WITH", "AFTER")


def _names_the_cards(fact: Fact) -> bool:
    """Beside anything else, the cards of a hand or a board are the setting."""
    is_placed = isinstance(fact.what, Cards) and (fact.is_of_zone or fact.what.size == 2)
    return is_placed or (fact.is_in_hand and isinstance(fact.what, Count))


def _candidates(meaning: Meaning) -> list[list[Fact]]:
    """The clauses that could be what is asked."""
    clauses = groups(meaning.known)
    if len(clauses) == 1:
        head = clauses[0][0]
        is_reported = bool({"deals", "streak", "past"} & set(meaning.setting))
        is_told = head.is_mine or head.who == Who("opponent") or head.joiner == "WITH"
        if isinstance(head.what, Cards) and head.is_of_zone and head.verb != "come":
            return clauses if is_reported else []
        return clauses if is_reported or not is_told else list(filter(_is_open, clauses))
    given = [at for at, group in enumerate(clauses) if group[0].joiner == "GIVEN"]
    if given[:1] == [1]:
        return clauses[:1]  # The flop has a king, given that I have none.
    unstated = list(filter(_is_open, clauses))
    if others := [group for group in unstated if not _names_the_cards(group[0])]:
        return others if len(others) == 1 and others[0][0].when else unstated
    return [] if any(group[0].is_of_zone for group in unstated) else unstated


def _last_open_clause(meaning: Meaning) -> list[Fact]:
    candidates = _candidates(meaning)
    if not candidates:
        raise Unclear(_NO_EVENT)
    *others, last = candidates
    is_every_clause = candidates == groups(meaning.known)
    if is_every_clause and all(group[0].who and group[0].who.place for group in candidates):
        others, last = [], list(meaning.known)  # First card red, second card black.
    if last[0].joiner in ("AND", "OR", "THEN") or any(map(_is_an_event, others)):
        raise Unclear(_NO_EVENT)
    return last


def _is_an_event(group: list[Fact]) -> bool:
    """Whether a clause that is not said to be known could as well be asked."""
    head = group[0]
    return bool(head.when or (head.who and head.who.place))


def is_an_example(fact: Fact, meaning: Meaning) -> bool:
    """Whether a fact is about another deal: the one that prompted the question."""
    asked = meaning.asked
    if not asked or any((each.who or ME) != (fact.who or ME) for each in asked):
        return False
    if [(each.what, each.denied) for each in asked] == [(fact.what, fact.denied)]:
        is_further = isinstance(fact.what, Count) and fact.what.is_further
        is_same_time = (asked[0].when == fact.when or fact.what == Outcome("hit")) and asked[
            0
        ].joiner == "ASK"
        is_told = fact.verb in ("get", "dealt", "hit", "make") or "past" in meaning.setting
        return is_same_time and is_told and not is_further and fact.joiner != "GIVEN"
    return "past" in meaning.setting and isinstance(fact.what, Cards) and fact.is_of_zone


def _take_a_draw_as_held(meaning: Meaning) -> None:
    """Nobody has a draw at the river, so "a gutshot by the river" is about completing one."""
    match meaning.facts:
        case [Fact(what=Word(name=name), when=When(street="river")) as fact]:
            if name in DATA["draws"] and fact.is_mine:
                meaning.known = [replace(fact, when=None, is_asked=False, denied=False)]
                meaning.asked = [replace(fact, what=Outcome("hit"), is_asked=True)]


def _pass_a_missed_turn(meaning: Meaning) -> None:
    """To have missed the turn is to have one card to come."""
    for fact in meaning.known if meaning.asked else []:
        if fact.what == Outcome("miss") and fact.when == When("on", "turn") and fact.is_mine:
            meaning.known = [each for each in meaning.known if each is not fact]
            meaning.setting["to_come"] = 1

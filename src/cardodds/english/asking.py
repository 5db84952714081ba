"""Find what a text asks for, where it does not say so outright."""

from dataclasses import replace

from cardodds.english.lexicon import DATA
from cardodds.english.meaning import (
    ME,
    Cards,
    Fact,
    Meaning,
    Outcome,
    Unclear,
    When,
    Who,
    Word,
    groups,
)

_NO_EVENT = "What do you want the chance of?"


def settle_what_is_asked(meaning: Meaning) -> None:
    """A match-up asks for equity. A text that asks nothing asks for its last clause."""
    is_match = meaning.setting.get("against") or any(f.joiner == "VS" for f in meaning.known)
    sides = [fact for fact in meaning.asked if isinstance(fact.what, Cards | Word)]
    are_sides = sides == meaning.asked and not any(fact.verb or fact.who for fact in sides)
    if (is_match or meaning.wanted == "equity") and are_sides:
        meaning.known = sorted(meaning.facts, key=lambda fact: fact.start)
        meaning.asked, meaning.wanted = [], "equity"
        for fact in sides:
            fact.is_asked = False
    _take_a_draw_as_held(meaning)
    has_rival = any(fact.who == Who("opponent") for fact in meaning.known)
    if meaning.asked or meaning.wanted == "equity":
        return
    has_draw = any(isinstance(fact.what, Word) for fact in meaning.known)
    if has_rival and all(isinstance(fact.what, Cards) for fact in meaning.known):
        meaning.wanted = "equity"
    elif "outs" in meaning.setting or (has_draw and "to_come" in meaning.setting):
        meaning.asked = [Fact(0, 0, is_asked=True, what=Outcome("hit"))]
    else:
        meaning.asked = _last_open_clause(meaning)
        meaning.known = [fact for fact in meaning.known if not fact.is_asked]


def _last_open_clause(meaning: Meaning) -> list[Fact]:
    def is_open(group: list[Fact]) -> bool:
        head = group[0]
        is_stated = head.verb in ("have", "be", "keep", "discard") and head.who is not None
        return not is_stated and head.joiner not in ("GIVEN", "WITH", "AFTER")

    clauses = groups(meaning.known)
    is_lone = len(clauses) == 1 and clauses[0][0].who not in (None, ME, Who("we"), Who("opponent"))
    is_repeated = len(clauses) == 1 and {"deals", "streak"} & set(meaning.setting)
    candidates = clauses if is_lone or is_repeated else list(filter(is_open, clauses))
    is_board_given = is_lone and isinstance(clauses[0][0].what, Cards) and clauses[0][0].is_of_zone
    if not candidates or (is_board_given and not is_repeated):
        raise Unclear(_NO_EVENT)
    *others, last = candidates
    if last[0].joiner in ("AND", "OR", "THEN") or any(group[0].when for group in others):
        raise Unclear(_NO_EVENT)
    for fact in last:
        fact.is_asked = True
    return last


def is_an_example(fact: Fact, meaning: Meaning) -> bool:
    """ "The flop came 666 last night" is another deal, if the question is about the same cards."""
    whats = [each.what for each in meaning.asked]
    is_same_pile = all((each.who or ME) == (fact.who or ME) for each in meaning.asked)
    is_zone = fact.is_of_zone
    return isinstance(fact.what, Cards) and is_same_pile and (is_zone or whats == [fact.what])


def _take_a_draw_as_held(meaning: Meaning) -> None:
    """Nobody has a draw at the river, so "a gutshot by the river" is about completing one."""
    match meaning.facts:
        case [Fact(what=Word(name=name), when=When(street="river")) as fact]:
            if name in DATA["draws"] and fact.is_mine:
                meaning.known = [replace(fact, when=None, is_asked=False, denied=False)]
                meaning.asked = [replace(fact, what=Outcome("hit"), is_asked=True)]

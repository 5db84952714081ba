"""Questions about a board that players mean in two ways, with neither the usual one."""

from itertools import takewhile

from cardodds.english.lexicon import DATA
from cardodds.english.meaning import (
    AN,
    NONE,
    Cards,
    Count,
    Fact,
    Made,
    Meaning,
    Outcome,
    Unclear,
    Who,
    Word,
)


def check_is_unambiguous(meaning: Meaning) -> None:
    for fact in meaning.asked:
        if _is_a_bare_draw(fact) and not meaning.known:
            raise Unclear("Do you mean flopping that draw, or completing it?", fact)
        if _is_a_plural(fact) and (fact.is_of_zone or _is_on_a_street(fact)):
            raise Unclear("How many of these? Say “an”, “two” or “at least two”.", fact)
        if isinstance(fact.what, Cards) and fact.what.size > 1 and _is_second_hand(fact, meaning):
            raise Unclear("Is that the next deal, or the board? Each deal is a fresh one.", fact)
        if isinstance(fact.what, Cards) and fact.has_it and fact.verb in ("hit", "make"):
            raise Unclear("What do these cards hit or make?", fact)
        if _is_untimed_word(fact) and any(map(_is_an_aside, meaning.known)):
            raise Unclear("Is that on the flop, by the turn or by the river?", fact)
        amount = getattr(fact.what, "amount", None)
        if (
            amount
            and amount.bare
            and amount.least == meaning.setting.get("streak")
            and not fact.who
        ):
            raise Unclear("Is that so many cards in a row, or so many deals?", fact)
    for fact in meaning.known:
        if fact in _trailing(meaning) and _may_be_asked_too(fact, meaning.asked[-1]):
            raise Unclear("Is this known, or asked too? Say “given”, or “and”.", fact)
        if meaning.wanted == "equity" and fact.what == Made("pair"):
            raise Unclear("Which pair is it?", fact)
        if isinstance(fact.what, Count) and fact.verb == "come" and not (fact.when or fact.who):
            raise Unclear("Is that on the flop, by the turn or by the river?", fact)
    streets = [fact.when or (fact.is_of_zone and not _is_a_texture(fact)) for fact in meaning.facts]
    if not any(streets) and not {"now", "to_come"} & set(meaning.setting):
        for fact in filter(_is_a_texture, meaning.known):
            raise Unclear("Is that on the flop, by the turn or by the river?", fact)


def _trailing(meaning: Meaning) -> list[Fact]:
    """What hangs on the end of the question by a "with" or an "on", and not by an "if"."""
    after = [
        fact for fact in meaning.known if meaning.asked and fact.start > meaning.asked[-1].start
    ]
    after.sort(key=lambda fact: fact.start)
    return list(takewhile(lambda fact: fact.joiner in ("", "WITH", "AND"), after))


def _may_be_asked_too(fact: Fact, asked: Fact) -> bool:
    """Flopping a pair with a flush draw; a set on a rainbow flop; winning with a flush."""
    if isinstance(fact.what, Cards):
        return False
    is_of_the_flop = asked.when is not None and asked.when.street == "flop"
    if fact.is_of_zone or (fact.when and fact.when.street != "dealt"):
        return is_of_the_flop == bool(fact.joiner)
    if fact.who or fact.verb or fact.when or fact.is_in_hand:
        return False
    if isinstance(asked.what, Outcome):
        return isinstance(fact.what, Made) and asked.what.name not in ("hit", "miss")
    if asked.is_of_zone and isinstance(fact.what, Count):
        return fact.what.amount in (NONE, AN)
    needs_board = bool(getattr(fact.what, "with_board", "")) or fact.what == Made("high_card")
    return is_of_the_flop and needs_board


def _is_untimed_word(fact: Fact) -> bool:
    return isinstance(fact.what, Word) and bool(fact.what.with_board) and not fact.when


def _is_an_aside(fact: Fact) -> bool:
    """On an unpaired flop."""
    return fact.is_of_zone and not fact.joiner and not isinstance(fact.what, Cards)


def _is_a_bare_draw(fact: Fact) -> bool:
    is_draw = isinstance(fact.what, Word) and fact.what.name in DATA["draws"]
    return is_draw and not (fact.verb or fact.when or fact.who)


def _is_a_plural(fact: Fact) -> bool:
    cards = fact.what
    return isinstance(cards, Cards) and cards.items == cards.items[:1] * 2


def _is_on_a_street(fact: Fact) -> bool:
    return fact.when is not None and fact.when.street != "dealt" and fact.verb != "have"


def _is_second_hand(fact: Fact, meaning: Meaning) -> bool:
    is_held = any(each.is_mine for each in meaning.known)
    return is_held and fact.is_mine and not fact.when and fact.verb in ("", "get")


def _is_a_texture(fact: Fact) -> bool:
    """What is said of "the board" without its cards, which would tell how many are out."""
    return fact.who == Who("board", is_zone=True) and not isinstance(fact.what, Cards)

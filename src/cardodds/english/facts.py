"""Read one clause as a fact: its who, its what and its when."""

from itertools import pairwise

from cardodds.english.meaning import (
    AN,
    ME,
    STREETS,
    Cards,
    Count,
    Fact,
    Lengths,
    Outcome,
    Token,
    Unclear,
    When,
    Who,
    Word,
)

_GLUE = ("OF", "IN", "TO", "A", "EITHER", "CARD")
_EVERYONE = ("everyone", "both of us", "every opponent", "me and dealer")
_CLAUSE_STARTS = ("WHO", "VERB", "STREET", "ZONE", "NOT")


def second_clause(tokens: list[Token]) -> int | None:
    """Where a second what's clause starts."""
    things = [at for at, token in enumerate(tokens) if token.kind == "THING"]
    if len(things) < 2:
        return None
    between = range(things[0] + 1, things[1])
    start = next((at for at in between if tokens[at].kind in _CLAUSE_STARTS), things[1])
    one, other = (tokens[at].value for at in things[:2])
    if start == things[1] and not isinstance(other, Outcome) and not _is_a_split(other):
        are_counts = isinstance(one, Count) and isinstance(other, Count) and one.of and other.of
        are_counts = are_counts and one.amount != AN
        is_described = isinstance(one, Word | Cards) and isinstance(other, Word)
        is_measure = isinstance(other, Count) and isinstance(other.of, Word)
        if (
            isinstance(one, Word) and not one.with_board
        ):  # Double-suited aces, a balanced 20 points.
            is_described = is_described or is_measure or isinstance(other, Cards)
        is_parted = any(tokens[at].kind not in ("A", "HAND") for at in between)
        if is_parted or not (are_counts or is_described):
            raise Unclear("This needs an and, an or or an if before it.", tokens[start])
    return start


def zone_after(tokens: list[Token]) -> Who | None:
    return Who(tokens[-1].value, is_zone=True) if tokens[-1].kind == "ZONE" else None


def fact_of(tokens: list[Token]) -> Fact | None:
    if not tokens:
        return None
    fact = Fact(tokens[0].start, tokens[-1].end)
    edge = Token("")
    for at, (token, after) in enumerate(pairwise([*tokens, edge])):
        before = tokens[at - 1] if at else edge
        match token.kind:
            case "THING" if _is_any_of_several(tokens[:at], token.value):
                raise Unclear("Any of which cards? Name them.", token)
            case "THING":
                fact.what, fact.article = token.value, token.article
            case "WHO" if fact.denied and (token.value.amount or token.value.name in _EVERYONE):
                raise Unclear("Does the not go with the people, or with their cards?", token)
            case "WHO":
                _set_who(fact, token.value, token)
            case "WHEN":
                _set_when(fact, token.value, token)
            case "STREET":
                _set_when(fact, When("on", token.value), token)
                fact.verb = "hit"
            case "ZONE":
                _place_zone(fact, token, before, after)
            case "HOLE":
                if before.kind != "IN" or fact.when is None:
                    _set_when(fact, When("by", "dealt"), token)
            case "VERB":
                if token.article == "my":
                    raise Unclear("Which draw is it, or how many outs?", token)
                if not fact.verb or token.value != "be":
                    fact.verb = token.value
            case "ATTABLE":
                fact.is_at_table = True
            case "HAND":
                fact.is_in_hand = True
            case "IT" if fact.what and (before.kind, before.value) == ("VERB", "have"):
                raise Unclear("Which card is this?", token)  # A full house that uses it.
            case "IT":
                fact.article, fact.has_it = fact.article or "it", True
            case "HAPPEN":
                fact.verb = fact.verb or "come"
            case "NOT" if _is_a_number_of_cards(fact.what):
                raise Unclear("Say what these cards are, rather than what they are not.", token)
            case "NOT" if not fact.denied:
                fact.denied = True
            case kind if kind not in _GLUE:
                raise Unclear("This does not fit with the words around it.", token)
    return fact


def _set_who(fact: Fact, who: Who, token: Token) -> None:
    # "The flop gives me" names both, and "I have eight between us" means we.
    if fact.who and fact.who.name in STREETS and who == ME:
        _set_when(fact, When("on", fact.who.name), token)
    elif fact.who == ME and who.name in STREETS:
        _set_when(fact, When("on", who.name), token)
        return
    elif fact.who not in (None, who) and not (fact.who == ME and (who.is_zone or who.place)):
        raise Unclear("This clause is already about someone else.", token)
    fact.who = who


def _set_when(fact: Fact, when: When, token: Token) -> None:
    if fact.when and fact.when.street != when.street:
        raise Unclear("This clause already says when.", token)
    fact.when = when


def _place_zone(fact: Fact, token: Token, before: Token, after: Token) -> None:
    """`flop` is a verb in "I flop a set", and a pile in "the flop is paired"."""
    is_cards = after.kind == "THING" and isinstance(after.value, Cards) and not fact.who
    is_noun = token.article or before.kind in ("A", "THING") or after.kind == "VERB" or is_cards
    if token.article and fact.what and before.kind in ("THING", "VERB") and after.kind != "VERB":
        raise Unclear("Is that on this, or by it?", token)
    if token.value in STREETS and not is_noun and after.kind in ("A", "THING"):
        _set_when(fact, When("on", token.value), token)
        fact.verb = "hit"
    elif fact.who and token.value in STREETS and token.article:
        raise Unclear("Is that on this, or by it?", token)
    else:
        _set_who(fact, Who(token.value, is_zone=True), token)
    if (after.kind, after.value) == ("VERB", "get") and fact.who and token.value in STREETS:
        fact.who, fact.when = None, When("on", token.value)  # The flop gives me.


def _is_a_number_of_cards(what: object) -> bool:
    """That three are not lands is not the opposite of three being lands."""
    return isinstance(what, Count) and what.amount != AN


def _is_any_of_several(before: list[Token], what: object) -> bool:
    """Any of the three is not three."""
    return [token.kind for token in before[-2:]] == ["A", "OF"] and _is_a_number_of_cards(what)


def _is_a_split(what: object) -> bool:
    return isinstance(what, Lengths) and len(what.lengths) == 2

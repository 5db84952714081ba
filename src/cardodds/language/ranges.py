"""Ranges that are more than a list of patterns: `[AA, A9s+:0.25]`, `15%`, `ppt(AA:xxyy)`.

They go whole to the reader that the commands use, and come back as one `listed` test.
"""

from collections.abc import Iterator, Mapping

from cardodds.cards import ranges
from cardodds.cards.ranges.reader import PPT, needs_listing
from cardodds.errors import Error, ImpossibleError
from cardodds.language.coercion import Typed, card_count, piles
from cardodds.language.context import Context
from cardodds.language.patterns import is_one_list
from cardodds.language.place import Place
from cardodds.language.tree import Expr, Question, test

_PPT_OPENING = f"{PPT}("


def match_listed(context: Context, cards: Typed, verb: str, pattern: Place) -> Expr | None:
    """`cards is pattern`, or None if the pattern is an ordinary one."""
    # A word means the same whatever notation the question is in.
    is_ppt = context.game.range_syntax == PPT and verb == "is" and not context.inside_word
    inside = pattern
    if pattern.text.startswith(_PPT_OPENING) and pattern.text.endswith(")"):
        is_ppt, inside = True, pattern.part(len(_PPT_OPENING), len(pattern.text) - 1)
    elif not is_ppt and not needs_listing(pattern.text):
        return None
    elif is_one_list(pattern) and not is_ppt:
        inside = pattern.part(1, len(pattern.text) - 1)
    fewest, most = card_count(cards.expr, context.game)
    if verb != "is" or fewest != most or not most:
        message = "a range like this is of whole hands, so it needs is, and a set number of cards"
        raise pattern.error(message, f"Write hero is {pattern.brief}.")
    try:
        typed = ranges.Typed(inside.text, f"the range of {cards.place.brief}")
        written = _read(typed, context, is_ppt, most)
        if written.is_one_hand and inside is pattern:
            return None
        hands = written.listed()
    except Error as error:
        place = inside.part(error.start, error.end) if error.text else inside
        hint = error.hint and error.hint.replace("use --syntax ppt", "write ppt(...) round it")
        raise place.error(error.message, hint, type(error)) from None
    if not len(hands):
        raise pattern.error("this range has no hands")
    matched = test("listed", cards.expr, value=hands)
    context.listed[matched] = pattern
    context.notes += written.notes
    return matched


def _read(typed: ranges.Typed, context: Context, is_ppt: bool, size: int) -> ranges.WrittenRange:
    if not is_ppt:
        return ranges.read_written(typed, context.game, size=size)
    try:
        return ranges.read_written(typed, context.game, PPT, size)
    except Error:
        # Square brackets are a part of that notation, but may also be ours, round a whole range.
        if not (typed.text.startswith("[") and typed.text.endswith("]")):
            raise
        in_round_ones = typed._replace(text=f" {typed.text[1:-1]} ")
        return ranges.read_written(in_round_ones, context.game, PPT, size)


def check_listed(question: Question, listed: Mapping[Expr, Place], is_about_a_log: bool) -> None:
    """Weights stand only in a term of `given`, and each range there must have a hand left."""
    terms = list(_terms(question.given))
    others = [question.value, *(term for term in terms if term.op != "listed")]
    if question.by:
        others.append(question.by)
    misplaced = {part for whole in others for part in whole.walk()}
    for matched, place in listed.items():
        if matched.value.has_weights and is_about_a_log:
            raise place.error("a question about a log cannot have weights", "Leave them out.")
        if matched.value.has_weights and matched in misplaced:
            raise place.error(
                "a weighted range stands only after given, as one of its and terms",
                "Write: ... given villain is [AA, A9s+:0.25]. Elsewhere, leave the weights out.",
            )
        if matched in terms:
            _check_left(matched, place, terms, question)


def _terms(condition: Expr) -> Iterator[Expr]:
    if condition.op != "and":
        yield condition
        return
    for part in condition.args:
        yield from _terms(part)


def _check_left(matched: Expr, place: Place, terms: list[Expr], question: Question) -> None:
    """The cards that other terms name, in other piles, are not there for the range."""
    own = piles(matched.args[0])
    named = {
        item.value.bit_length() - 1
        for term in terms
        if term.op == "has" and not piles(term.args[0]) & own
        for item in term.args[1:]
        if item.op == "const" and item.value.bit_count() == 1
    }
    game = question.game
    if not matched.value.has_a_hand_without(named, game.live):
        message = f"this range has no hands left beside {game.deck.spell(sorted(named))}"
        raise place.error(message, "Each of its hands needs one of those cards.", ImpossibleError)

"""Read the right side of `is` where the left side is a value."""

import re
from collections.abc import Callable
from typing import NamedTuple

from cardodds.cards.deck import NO_RANK, Deck
from cardodds.cards.game import Game
from cardodds.cards.ranges import StartingHand
from cardodds.language import values
from cardodds.language.coercion import Typed, card_count, compare
from cardodds.language.patterns import Named, alternatives, match_cards
from cardodds.language.place import Place
from cardodds.language.tree import Expr, Type, const, joined, test

Evaluate = Callable[[Place], Typed]

_END = r"-?[\w.]+"
_SPAN = re.compile(rf"(?P<first>{_END})\s*(?:\+|[-–]\s*(?P<last>{_END}))")  # T+ or 8-T
GROUP_SIZES = re.compile(r"[0-9]{1,20}|[0-9]{1,3}(\s*[-–]\s*[0-9]{1,3})+")  # 4432 or 4-4-3-2
_MADE_BY = {
    Type.RANKS: "ranks",
    Type.STARTING_HAND: "starting_hand",
    Type.PATTERN: "pattern",
    Type.SHAPE: "shape",
}


class _Wanted(NamedTuple):
    """What a pattern asks for: a range of `hands`, or else one card for each of its items."""

    hands: frozenset[StartingHand] = frozenset()
    ranks: tuple[int, ...] = ()
    has_open_item: bool = False  # Such as x, whose rank is not written.
    has_suited_item: bool = False  # Such as Ah or hearts, which a rank alone does not decide.


def match_value(left: Typed, pattern: Place, game: Game, evaluate: Evaluate, named: Named) -> Expr:
    """`left is pattern`, where the pattern may be a [list] of alternatives."""
    tests = []
    for option in alternatives(pattern):
        span = _SPAN.fullmatch(option.text)
        if left.type in (Type.RANKS, Type.STARTING_HAND) and named(option) is None:
            tests.append(_hand(left, option, game, named))
        elif left.type in (Type.PATTERN, Type.SHAPE) and GROUP_SIZES.fullmatch(option.text):
            tests.append(test("==", left.expr, _groups(left, option, game)))
        elif left.type == Type.RANK and option.text == "-":
            tests.append(test("==", left.expr, const(Type.RANK, NO_RANK)))
        elif left.type in (Type.NUMBER, Type.RANK, Type.CATEGORY) and span:
            ends = [
                evaluate(option.part(*span.span(end))) for end in ("first", "last") if span[end]
            ]
            tests.append(_within(left, ends, game))
        else:
            tests.append(compare("==", left, evaluate(option), game))
    return joined("or", tests)


def _within(left: Typed, ends: list[Typed], game: Game) -> Expr:
    """From one end upwards, or between two ends that are written in either order."""
    if len(ends) == 1:
        return compare(">=", left, ends[0], game)
    spans = [
        test("and", compare(">=", left, first, game), compare("<=", left, last, game))
        for first, last in (ends, ends[::-1])
    ]
    return test("or", *spans)


def _hand(left: Typed, option: Place, game: Game, named: Named) -> Expr:
    """Ranks and starting hands match as the cards behind them do."""
    matched = match_cards(Typed(_cards_behind(left), left.place), option, True, game, named)
    wanted = _spelled_out(matched, game.deck)
    says_suited = any(hand.suited is not None for hand in wanted.hands)
    if wanted.has_suited_item or (says_suited and left.type == Type.RANKS):
        message = f"{left.place.brief} does not keep the suits that {option.brief} asks for"
        raise option.error(message, "Test the cards themselves: hero is AhKh.")
    if left.expr.op == _MADE_BY[left.type]:
        return matched
    # The value may be of other cards, as in max(...) or previous(...), so compare codes.
    if wanted.has_open_item:
        raise option.error("x cannot be used here", "Write out the ranks.")
    codes = sorted(_codes(wanted, left.type, game.deck))
    return joined("or", [test("==", left.expr, const(left.type, code)) for code in codes])


def _codes(wanted: _Wanted, type: Type, deck: Deck) -> set[int]:
    """Every value of this type, ranks or starting hand, that the pattern matches."""
    if type == Type.RANKS:
        if not wanted.hands:
            return {values.ranks_code(wanted.ranks, deck)}
        return {values.ranks_code([hand.high, hand.low], deck) for hand in wanted.hands}
    codes = set()
    for hand in wanted.hands or [StartingHand(max(wanted.ranks), min(wanted.ranks), None)]:
        for suited in (True, False):
            if hand.suited in (None, suited):
                codes.add(values.starting_hand_code(hand._replace(suited=suited), deck))
    return codes


def _cards_behind(label: Typed) -> Expr:
    """Cards of the size that a label was made from, which lets its literal be checked."""
    return next(expr.args[0] for expr in label.expr.walk() if expr.op == _MADE_BY[label.type])


def _spelled_out(matched: Expr, deck: Deck) -> _Wanted:
    """Read back what `match_cards` made of one alternative."""
    # Where the number of cards can vary, a test of that number comes first.
    pattern = matched.args[-1] if matched.op == "and" else matched
    if pattern.op == "range":
        return _Wanted(hands=pattern.value)
    _cards, *items = pattern.args
    ranks = []
    has_open_item = has_suited_item = False
    for item in items:
        is_varying_rank = [arg.type for arg in item.args] == [Type.RANK]
        if is_varying_rank or item.value == deck.everything:
            has_open_item = True
        elif item.value in deck.of_rank:
            ranks.append(deck.of_rank.index(item.value))
        else:
            has_suited_item = True
    return _Wanted(frozenset(), tuple(ranks), has_open_item or NO_RANK in ranks, has_suited_item)


def _groups(left: Typed, option: Place, game: Game) -> Expr:
    """The code of a pattern (2-2-1) or a shape (4-4-3-2), if the cards can have it."""
    deck, text, name = game.deck, option.text, left.type.value
    numerals = list(text) if text.isdigit() else re.findall("[0-9]+", text)
    sizes = [int(numeral) for numeral in numerals]
    ordered = sorted(sizes, reverse=True)
    is_shape = left.type == Type.SHAPE
    if is_shape:
        groups, largest = len(deck.suits), deck.count(deck.of_suit[0])
    else:
        groups, largest = len(deck.ranks), deck.count(deck.of_rank[1])

    if is_shape and len(sizes) != groups:
        padded = _dashed(ordered + [0] * (groups - len(sizes)))
        hint = f"Write {padded}." if len(sizes) < groups else "Put - between lengths over 9."
        raise option.error(f"a shape gives the lengths of all {groups} suits", hint)
    if sizes != ordered:
        hint = f"Write {_dashed(ordered)}, or use count(...) for a particular suit."
        raise option.error(f"a {name} is written largest first", hint)
    held = card_count(_cards_behind(left), game)
    rankless = sum(card.copies for card in deck.cards if not card.rank)  # These are in no group.
    if not held.fewest - rankless <= sum(sizes) <= held.most:
        raise option.error(f"{text} adds up to {sum(sizes)} cards, but there are {held.most}")
    if sizes[0] > largest or len(sizes) > groups or (0 in sizes and not is_shape):
        raise option.error(f"no cards of this deck have the {name} {text}")
    return const(left.type, values.groups_code(sizes, groups))


def _dashed(sizes: list[int]) -> str:
    return "-".join(map(str, sizes))

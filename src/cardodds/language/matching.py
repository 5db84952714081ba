"""Read the right side of `is` where the left side is a value."""

import re
from collections.abc import Callable

from cardodds.cards.deck import Deck
from cardodds.cards.game import Game
from cardodds.cards.ranges import StartingHand
from cardodds.language import values
from cardodds.language.coercion import Typed, card_count, compare
from cardodds.language.patterns import Named, alternatives, match_cards
from cardodds.language.place import Place
from cardodds.language.tree import Expr, Type, const, joined, test

Evaluate = Callable[[Place], Typed]

_END = r"-?[\w.]+"
_SPAN = re.compile(rf"({_END})\s*(?:\+|[-–]\s*({_END}))")
GROUPS = re.compile(r"[0-9]{1,20}|[0-9]{1,3}(\s*[-–]\s*[0-9]{1,3})+")


def match_value(left: Typed, pattern: Place, game: Game, evaluate: Evaluate, named: Named) -> Expr:
    tests = []
    for option in alternatives(pattern):
        span = _SPAN.fullmatch(option.text)
        if left.type in (Type.RANKS, Type.STARTING_HAND) and named(option) is None:
            tests.append(_hand(left, option, game, named))
        elif left.type in (Type.PATTERN, Type.SHAPE) and GROUPS.fullmatch(option.text):
            tests.append(test("==", left.expr, _groups(left, option, game)))
        elif left.type == Type.RANK and option.text == "-":
            tests.append(test("==", left.expr, const(Type.RANK, 0)))
        elif left.type in (Type.NUMBER, Type.RANK, Type.CATEGORY) and span:
            ends = [evaluate(option.part(*span.span(i))) for i in (1, 2) if span[i]]
            tests.append(_within(left, ends, game))
        else:
            tests.append(compare("==", left, evaluate(option), game))
    return joined("or", tests)


def _within(left: Typed, ends: list[Typed], game: Game) -> Expr:
    if len(ends) == 1:
        return compare(">=", left, ends[0], game)
    spans = [
        test("and", compare(">=", left, first, game), compare("<=", left, last, game))
        for first, last in (ends, ends[::-1])
    ]
    return test("or", *spans)


def _hand(left: Typed, option: Place, game: Game, named: Named) -> Expr:
    """Ranks and starting hands match as the cards behind them do."""
    direct = left.expr.op in ("ranks", "starting_hand")
    cards = left.expr.args[0] if direct else _cards_behind(left)
    matched = match_cards(Typed(cards, left.place), option, True, game, named)
    hands, ranks = _spelled_out(matched, game.deck)
    suits_matter = any(hand.suited is not None for hand in hands)
    if None in ranks or (suits_matter and left.type == Type.RANKS):
        message = f"{left.place.brief} does not keep the suits that {option.brief} asks for"
        raise option.error(message, "Test the cards themselves: hero is AhKh.")
    if direct:
        return matched
    if 0 in ranks:
        raise option.error("x cannot be used here", "Write out the ranks.")
    known = [rank for rank in ranks if rank]
    if left.type == Type.RANKS:
        spellings = [[hand.high, hand.low] for hand in hands] or [known]
        codes = {values.ranks_code(each, game.deck) for each in spellings}
    else:
        codes = {
            values.starting_hand_code(hand._replace(suited=suited), game.deck)
            for hand in hands or [StartingHand(max(known), min(known), None)]
            for suited in (True, False)
            if hand.suited in (None, suited)
        }
    return joined("or", [test("==", left.expr, const(left.type, code)) for code in sorted(codes)])


def _cards_behind(label: Typed) -> Expr:
    """Cards of the size that a label was made from, which lets its literal be checked."""
    ops = {Type.RANKS: "ranks", Type.STARTING_HAND: "starting_hand"}
    op = ops.get(label.type, label.type.value)
    return next(expr.args[0] for expr in label.expr.walk() if expr.op == op)


def _spelled_out(matched: Expr, deck: Deck) -> tuple[frozenset[StartingHand], list[int | None]]:
    """A pattern's range, or the rank of each item: 0 for any card, None for anything else."""
    pattern = matched.args[-1] if matched.op == "and" else matched
    if pattern.op == "range":
        return pattern.value, []
    by_cards = {cards: rank for rank, cards in enumerate(deck.of_rank)} | {deck.everything: 0}
    ranked = [Type.RANK]
    return frozenset(), [
        0 if [arg.type for arg in item.args] == ranked else by_cards.get(item.value)
        for item in pattern.args[1:]
    ]


def _groups(left: Typed, option: Place, game: Game) -> Expr:
    deck, text, name = game.deck, option.text, left.type.value
    sizes = [int(size) for size in (text if text.isdigit() else re.findall("[0-9]+", text))]
    fewest, most = card_count(_cards_behind(left), game)
    fewest -= sum(card.copies for card in deck.cards if not card.rank)
    of_suits = left.type == Type.SHAPE
    groups = len(deck.suits) if of_suits else len(deck.ranks)
    largest = deck.count(deck.of_suit[0] if of_suits else deck.of_rank[1])
    ordered = sorted(sizes, reverse=True)
    if of_suits and len(sizes) != groups:
        padded = "-".join(map(str, ordered + [0] * (groups - len(sizes))))
        hint = f"Write {padded}." if len(sizes) < groups else "Put - between lengths over 9."
        raise option.error(f"a shape gives the lengths of all {groups} suits", hint)
    if sizes != ordered:
        hint = f"Write {'-'.join(map(str, ordered))}, or use count(...) for a particular suit."
        raise option.error(f"a {name} is written largest first", hint)
    if not fewest <= sum(sizes) <= most:
        raise option.error(f"{text} adds up to {sum(sizes)} cards, but there are {most}")
    if sizes[0] > largest or len(sizes) > groups or (0 in sizes and not of_suits):
        raise option.error(f"no cards of this deck have the {name} {text}")
    return const(left.type, values.groups_code(sizes, groups))

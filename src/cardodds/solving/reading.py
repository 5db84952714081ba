"""How a question was read, in words, since most disputes are about that."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import comb

from cardodds.cards.deck import JOKER, members
from cardodds.cards.game import Game
from cardodds.engine.count.accelerators import TooMuchWork
from cardodds.engine.strategy import count_tables
from cardodds.language.coercion import card_count, piles
from cardodds.language.tree import TRUE, Expr, Question, Range, Type
from cardodds.workers.pool import Workers

_RANGES_SHOWN = 12
_RANGE_SECONDS = 0.2


def reading(question: Question, tables: Sequence[int]) -> tuple[str, ...]:
    """The setting, the size of each range, then a line for each defined word."""
    ranges = (_range_line(each, question) for each in question.ranges[:_RANGES_SHOWN])
    words = (f"{word.head}: {word.about or word.body}" for word in question.words)
    return ("; ".join(_setting(question.game, tables)), *filter(None, ranges), *words)


def _setting(game: Game, tables: Sequence[int]) -> Iterator[str]:
    deck = game.deck
    sizes = " and ".join(filter(None, (", ".join(map(str, tables[:-1])), str(tables[-1]))))
    if len(tables) > 2 and tables[-1] - tables[0] < len(tables):
        sizes = f"{tables[0]} to {tables[-1]}"
    yield game.title + f", {sizes} player{'s' * (sizes != '1')}" * bool(game.seats.most)
    if game.name == "custom" and "dealing" not in game.title and not game.seats.most:
        yield ", ".join(f"{name} is {size} cards" for name, size in game.zones.items())
    if game.dead:
        yield f"dead: {deck.spell(game.dead)}"
    if wild := game.poker.wild:
        ranks = [r for r, cards in enumerate(deck.of_rank) if cards and not cards & ~wild]
        rest = [deck.cards[c] for c in members(wild) if deck.cards[c].rank not in ranks]
        names = [
            f"{c.copies} {JOKER}{'s' * (c.copies > 1)}" if c.name == JOKER else c.name for c in rest
        ]
        yield f"wild: {', '.join([*(f'every {deck.rank_name(r)}' for r in ranks), *names])}"


def _range_line(found: Range, question: Question) -> str | None:
    game, test = question.game, found.test
    patterns = [expr for expr in test.walk() if expr.op in ("has", "range")]
    cards = patterns[0].args[0]
    sources = piles(cards)
    fewest, most = card_count(cards, game)
    fixed = all(item.op == "const" for pattern in patterns for item in pattern.args[1:])
    if fewest != most or not fixed or cards.op not in ("seat", "each", "zone", "union"):
        return None
    if test.op == "has" and all(game.deck.count(item.value) == 1 for item in test.args[1:]):
        named = [item.value.bit_length() - 1 for item in test.args[1:]]
        return f"{found.subject} is {game.deck.spell(named)}"
    # The size of a range is itself a question, about one pile of that many cards.
    pile = Expr("zone", Type.CARDS, value="pile")
    alone = replace(game, zones={"pile": most})
    asked = Question(found.text, alone, test.replace({cards: pile}), TRUE)
    try:
        (weighed,) = count_tables(asked, [0], _RANGE_SECONDS, Workers(1))
    except TooMuchWork:
        return None
    share = sum(weight for keys, weight in weighed.tally.items() if keys[1])
    size = share * comb(sum(game.live), most) // weighed.tally.total()
    unit = "hand" if len(sources) == 1 and cards.op != "zone" else "combination"
    return f"{found.subject} is {found.text}: {size:,} {unit}{'s' * (size != 1)}"

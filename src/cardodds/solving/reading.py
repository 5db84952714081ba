"""How a question was read, in words, since most disputes are about that."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import comb

from cardodds.cards.deck import JOKER, members
from cardodds.cards.game import Game, Word
from cardodds.cards.ranges.spelling import write_extent
from cardodds.engine.count.budget import OverBudget
from cardodds.engine.strategy import count_tables
from cardodds.language.coercion import card_count, piles
from cardodds.language.tree import TRUE, Expr, Question, Range, Type
from cardodds.prose import counted, listed
from cardodds.workers import OutOfTime, Workers

_RANGES_SHOWN = 12
_LONGEST_RULE = 30
_RANGE_SECONDS = 0.2
_ALL_RANGES_SECONDS = 0.6
_SEQUENCES = ("run", "straight_ranks", "open_ended")


def reading(
    question: Question, tables: Sequence[int], dealt: Game | None = None
) -> tuple[str, ...]:
    """The setting, the size of each range, then a line for each defined word."""
    first, rest = question.ranges[:_RANGES_SHOWN], question.ranges[_RANGES_SHOWN:]
    weighted = [each for each in rest if each.test.op == "listed" and each.test.value.has_weights]
    workers = Workers(1)
    with workers.within(_ALL_RANGES_SECONDS):
        ranges = [_range_line(each, question, workers) for each in (*first, *weighted)]
    words = definitions(question)
    return (
        setting(dealt or question.game, tables),
        *filter(None, ranges),
        *words,
        *_runs(question),
    )


def definitions(question: Question) -> list[str]:
    """A line for each defined word that the question uses."""
    return [f"{_head(word)}: {word.about or word.body}" for word in question.words]


def _head(word: Word) -> str:
    """A game's rule, such as `hits_soft_17`, is shown with its value."""
    is_rule = word.built_in and word.about and not word.parameters
    return (
        f"{word.head} = {word.body}" if is_rule and len(word.body) <= _LONGEST_RULE else word.head
    )


def _runs(question: Question) -> Iterator[str]:
    """Outside poker, players differ on which ranks follow each other, so say how they do here."""
    game = question.game
    parts = (question.value, question.given, question.by or TRUE)
    if not game.poker.ace_low and any(e.op in _SEQUENCES for part in parts for e in part.walk()):
        *lower, top = game.deck.ranks
        order = " ".join(game.deck.ranks)
        yield f"ranks run in the order {order}, so {top}{''.join(lower[:2])} is no run"


def setting(game: Game, tables: Sequence[int] = ()) -> str:
    """The game, the table sizes if any are given, and the cards that are dead or wild."""
    return "; ".join(_setting_parts(game, tables))


def _setting_parts(game: Game, tables: Sequence[int]) -> Iterator[str]:
    if game.seats.most and tables:
        yield f"{game.title}, {_players(tables)}"
    else:
        yield game.title
    if game.name == "custom" and "dealing" not in game.title and not game.seats.most:
        yield ", ".join(f"{name} is {size} cards" for name, size in game.zones.items())
    if game.left_out:
        yield f"left out: {game.left_out}"
    if game.dead:
        yield f"dead: {game.deck.spell(game.dead)}"
    if game.poker.wild:
        yield f"wild: {', '.join(_wild_cards(game))}"


def _players(tables: Sequence[int]) -> str:
    if len(tables) == 1:
        return counted(tables[0], "player")
    is_span = tables[-1] - tables[0] < len(tables)
    if is_span and len(tables) > 2:
        return f"{tables[0]} to {tables[-1]} players"
    return f"{listed(tables)} players"


def _wild_cards(game: Game) -> Iterator[str]:
    deck, wild = game.deck, game.poker.wild
    whole_ranks = [rank for rank, cards in enumerate(deck.of_rank) if cards and not cards & ~wild]
    for rank in whole_ranks:
        yield f"every {deck.rank_name(rank)}"
    for card in (deck.cards[index] for index in members(wild)):
        if card.name == JOKER:
            yield counted(card.copies, JOKER)
        elif card.rank not in whole_ranks:
            yield card.name


def _range_line(found: Range, question: Question, workers: Workers) -> str | None:
    """None where a size would mean nothing, as for `hero has high(flop)`."""
    game, test = question.game, found.test
    if test.op == "listed":
        extent = write_extent(test.value.extent(game.live), _noun(test.args[0]))
        return f"{found.subject} is {found.text}: {extent}"
    patterns = [expr for expr in test.walk() if expr.op in ("has", "range")]
    cards = patterns[0].args[0]
    fewest, most = card_count(cards, game)
    is_fixed = all(item.op == "const" for pattern in patterns for item in pattern.args[1:])
    if fewest != most or not is_fixed or cards.op not in ("seat", "each", "zone", "union"):
        return None
    if test.op == "has" and all(game.deck.count(item.value) == 1 for item in test.args[1:]):
        named = [item.value.bit_length() - 1 for item in test.args[1:]]
        return f"{found.subject} is {game.deck.spell(named)}"
    size = _range_size(found, cards, most, game, workers)
    if size is None:
        return None
    return f"{found.subject} is {found.text}: {counted(size, _noun(cards))}"


def _noun(cards: Expr) -> str:
    is_hand = len(piles(cards)) == 1 and cards.op != "zone"
    return "hand" if is_hand else "combination"


def _range_size(found: Range, cards: Expr, size: int, game: Game, workers: Workers) -> int | None:
    """The size of a range is itself a question, about one pile of that many cards."""
    pile = Expr("zone", Type.CARDS, value="pile")
    alone = replace(game, zones={"pile": size}, varying=frozenset())
    asked = Question(found.text, alone, found.test.replace({cards: pile}), TRUE)
    try:
        (tallied,) = count_tables(asked, [0], _RANGE_SECONDS, workers)
    except (OverBudget, OutOfTime):
        return None
    tally = tallied.tally
    inside = sum(weight for keys, weight in tally.items() if tallied.query.read(keys)[1] == (1,))
    return inside * comb(sum(game.live), size) // tally.total()

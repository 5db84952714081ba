"""`outs`: the cards that improve a hand or put it ahead, and the chance that one comes."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from fractions import Fraction

from cardodds.cards.game import Game
from cardodds.cards.ranges import RANDOM
from cardodds.errors import ImpossibleError, OptionError, TooSlowError
from cardodds.games import configure
from cardodds.games.loader import GameSource
from cardodds.poker.holdings import KnownSeat, check_hands_left, extent_of, range_line, read_seat
from cardodds.poker.outs_result import Outs, Way
from cardodds.poker.runouts import (
    BOARD_ONLY,
    NOT_OUTS,
    Prospects,
    Runout,
    Spot,
    Standing,
    kinds_of_out,
)
from cardodds.poker.table import check_poker, streets
from cardodds.poker.taken import Cards, TakenCards, card_names, typed

_ANY_OUT = "any out"
_HAND_HINT = "Choose the game with --game. In a shell, put quotes round a hand with spaces."


def outs(
    hand: Cards,
    board: Cards,
    *,
    against: Cards | None = None,
    dead: Cards | None = None,
    game: GameSource | None = None,
    decks: int | None = None,
    syntax: str | None = None,
) -> Outs:
    """The cards that improve `hand` on a flop or turn, or that put it ahead of `against`, which
    is a hand or a range, or a list of them.

    >>> flush = outs("AhKh", "9h5h2c").ways[0]
    >>> flush.makes, len(flush.cards), flush.by_river
    ('flush', 9, Fraction(378, 1081))
    """
    rules = configure(game, decks=decks, dead=dead)
    check_poker(rules, "outs")
    if list(streets(rules).values())[1:] != [1, 1]:
        message = f"outs needs a turn and a river, and {rules.title} has none"
        raise OptionError(message, hint="For five-card draw, use `cardodds draw`.")
    taken = TakenCards(rules)
    size = rules.seats.cards[0]
    held = taken.cards(typed(hand, "the hand"), [size], _HAND_HINT)
    shown = taken.board(typed(board, "the board"), complete=False)
    rivals = [
        read_seat(number, typed(each, "--against"), taken, syntax)
        for number, each in enumerate(_listed(against), 2)
    ]
    spot = Spot(rules, held, rivals, shown)
    strength, standings, runouts = _prospects(spot)
    made = {name for runout in runouts for name in (runout.first, runout.end)}
    categories = [name for name in kinds_of_out(rules) if name in made]
    ahead_now = ahead_after = None
    if spot.faces_a_range:
        ahead_now = Fraction(standings[Standing.AHEAD], standings.total())
        chances = _chances_by_card(categories, runouts)
        ahead_after = dict(zip(card_names(chances, rules), chances.values(), strict=True))
    return Outs(
        game=rules.name,
        hand=card_names(held, rules),
        board=card_names(shown, rules),
        against=tuple(_names(rival, rules) for rival in rivals),
        now=str(strength),
        standing=max(standings, key=standings.__getitem__).value if rivals else None,
        unseen=taken.left,
        ways=[_way(name, [name], runouts, spot, taken) for name in categories],
        total=_way(_ANY_OUT, categories, runouts, spot, taken),
        others=[_way(name, [name], runouts, spot, taken) for name in NOT_OUTS if name in made],
        question=spot.question(),
        reading=tuple(_reading(rules, spot)),
        ahead_now=ahead_now,
        ahead_after=ahead_after,
    )


def _prospects(spot: Spot) -> Prospects:
    try:
        return spot.prospects()
    except ImpossibleError:
        check_hands_left(filter(None, spot.rivals), spot.board, spot.game)
        message = "the ranges of --against have no hands left beside the hand and the board"
        raise ImpossibleError(message) from None
    except TooSlowError as error:
        raise TooSlowError(error.message, hint="Narrow the ranges, or use `equity`.") from None


def _names(rival: KnownSeat | None, game: Game) -> tuple[str, ...]:
    """A hand's cards, or the one label of a range."""
    if rival is None:
        return (RANDOM,)
    if rival.written.is_one_hand:
        return card_names(rival.written.terms[0].cards, game)
    return (rival.written.label,)


def _chances_by_card(makes: Collection[str], runouts: Sequence[Runout]) -> dict[int, Fraction]:
    """The chance that each next card makes any of `makes`. Against known hands it is 0 or 1."""
    weights: Counter[int] = Counter()
    hits: Counter[int] = Counter()
    for runout in runouts:
        weights[runout.card] += runout.weight
        if runout.first in makes:
            hits[runout.card] += runout.weight
    return {card: Fraction(hits[card], weight) for card, weight in weights.items()}


def _listed(against: Cards | None) -> Sequence[Cards]:
    if isinstance(against, list | tuple):
        return against
    return [against] if against else []


def _way(
    name: str, makes: Collection[str], runouts: Sequence[Runout], spot: Spot, taken: TakenCards
) -> Way:
    """The row for the cards that make any of `makes`."""
    hits = [runout for runout in runouts if runout.first in makes]
    candidates: Iterable[int] = dict.fromkeys(runout.card for runout in hits)
    if spot.faces_a_range:
        chances = _chances_by_card(makes, runouts)
        candidates = [card for card in candidates if chances[card] > Fraction(1, 2)]
    cards = card_names(taken.copies_left(candidates), spot.game)
    endings = [runout for runout in runouts if runout.end in makes]
    total = _weight(runouts)
    by_river = Fraction(_weight(endings), total)
    if not spot.two_to_come:
        return Way(name, cards, turn=None, river=by_river, by_river=by_river, runner_runner=None)
    turn_misses = _weight(runout for runout in runouts if runout.missed)
    river_hits = _weight(runout for runout in endings if runout.missed)
    need_both = (each for each in endings if each.first not in makes and each.second not in makes)
    return Way(
        name,
        cards,
        turn=Fraction(_weight(hits), total),
        river=Fraction(river_hits, turn_misses) if turn_misses else None,
        by_river=by_river,
        runner_runner=Fraction(_weight(need_both), total),
    )


def _weight(runouts: Iterable[Runout]) -> int:
    return sum(runout.weight for runout in runouts)


def _reading(game: Game, spot: Spot) -> Iterator[str]:
    if game.dead:
        yield f"{game.title}; dead: {game.deck.spell(game.dead)}"
    else:
        yield game.title
    for rival in filter(None, spot.rivals):
        if extent := extent_of(rival.holding, game):
            yield range_line(f"seat {rival.number}", rival, extent)
        yield from (f"note: {note}" for note in rival.written.notes)
    if spot.faces_a_range:
        yield "out: a card after which the hand is ahead more often than not"
        yield "each chance is of being ahead, over every card and every hand of the range"
    elif spot.rivals:
        yield "out: a card after which the hand is ahead"
    elif game.poker.rankings[0].low:
        yield "out: a card that makes a better low, whether or not that wins"
        yield f"{BOARD_ONLY}: a better low that is the board's own, which every seat shares"
    else:
        also = " or makes a low" if game.poker.is_split else ""
        yield f"out: a card that raises the hand's category{also}, whether or not that wins"
        yield f"{BOARD_ONLY}: a rise that comes from the board, which every seat shares"
    if spot.two_to_come:
        yield "river: the chance on the river, when the turn was no out"
        yield "by the river: how the hand ends; runner-runner: the part that needs both cards"

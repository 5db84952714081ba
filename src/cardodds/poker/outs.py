"""`outs`: the cards that improve a hand or put it ahead, and the chance that one comes."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from fractions import Fraction

from cardodds.cards.game import Game
from cardodds.errors import OptionError
from cardodds.games import configure
from cardodds.games.loader import GameSource
from cardodds.poker.outs_result import Outs, Way
from cardodds.poker.runouts import BOARD_ONLY, NOT_OUTS, Runout, Spot
from cardodds.poker.table import check_poker, streets
from cardodds.poker.taken import Cards, TakenCards, card_names, typed

_ANY_OUT = "any out"
_HAND_HINT = "Put quotes round a hand with spaces, and choose the game with --game."


def outs(
    hand: Cards,
    board: Cards,
    *,
    against: Cards | None = None,
    dead: Cards | None = None,
    game: GameSource | None = None,
) -> Outs:
    """The cards that improve `hand` on a flop or turn, or that put it ahead of `against`, which
    is a hand or a list of hands.

    >>> flush = outs("AhKh", "9h5h2c").ways[0]
    >>> flush.makes, len(flush.cards), flush.by_river
    ('flush', 9, Fraction(378, 1081))
    """
    rules = configure(game, dead=dead)
    check_poker(rules, "outs")
    if list(streets(rules).values())[1:] != [1, 1]:
        message = f"outs needs a turn and a river, and {rules.title} has none"
        raise OptionError(message, hint="For five-card draw, use `cardodds draw`.")
    taken = TakenCards(rules)
    size = rules.seats.cards[0]
    held = taken.cards(typed(hand, "the hand"), [size], _HAND_HINT)
    shown = taken.board(typed(board, "the board"), complete=False)
    rivals = [taken.cards(typed(each, "--against"), [size]) for each in _listed(against)]
    spot = Spot(rules, held, rivals, shown)
    strength, standing = spot.now()
    runouts = spot.runouts(standing)
    made = {name for runout in runouts for name in (runout.first, runout.end)}
    categories = [name for name in reversed(rules.poker.order) if name in made]
    return Outs(
        game=rules.name,
        hand=card_names(held, rules),
        board=card_names(shown, rules),
        against=tuple(card_names(rival, rules) for rival in rivals),
        now=str(strength),
        standing=standing.value if standing else None,
        unseen=taken.left,
        ways=[_way(name, [name], runouts, spot) for name in categories],
        total=_way(_ANY_OUT, categories, runouts, spot),
        others=[_way(name, [name], runouts, spot) for name in NOT_OUTS if name in made],
        question=spot.as_one_question(),
        reading=tuple(_reading(rules, spot)),
    )


def _listed(against: Cards | None) -> Sequence[Cards]:
    if isinstance(against, list | tuple):
        return against
    return [against] if against else []


def _way(name: str, makes: Collection[str], runouts: Sequence[Runout], spot: Spot) -> Way:
    """The row for the cards that make any of `makes`."""
    hits = [runout for runout in runouts if runout.first in makes]
    cards = card_names(dict.fromkeys(runout.card for runout in hits), spot.game)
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
    if spot.rivals:
        yield "out: a card after which the hand is ahead"
    else:
        yield "out: a card that raises the hand's category, whether or not that wins"
        yield f"{BOARD_ONLY}: a rise that comes from the board, which every seat shares"
    if spot.two_to_come:
        yield "river: the chance on the river, when the turn was no out"
        yield "by the river: how the hand ends; runner-runner: the part that needs both cards"

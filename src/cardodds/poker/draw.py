"""`draw`: what each way to discard from five cards leads to."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import combinations

from cardodds.cards.game import Game
from cardodds.cards.ranges import Typed
from cardodds.errors import OptionError
from cardodds.games import configure
from cardodds.games.loader import GameSource
from cardodds.poker.draw_result import Choice, Draw
from cardodds.poker.payouts import Goal, Pay, read_goal, read_pay
from cardodds.poker.table import check_poker, streets
from cardodds.poker.taken import Cards, TakenCards, card_names, typed
from cardodds.render import figures
from cardodds.solving import Method, prepare
from cardodds.solving.reading import setting
from cardodds.solving.rows import kind_of
from cardodds.solving.values import Strength

_HAND = 5
_EXACTLY = Method(exact=True)

Prizes = Mapping[Goal, Fraction]


def draw(
    hand: Cards,
    *,
    target: str | None = None,
    pay: Pay | None = None,
    dead: Cards | None = None,
    game: GameSource | None = None,
    wild: Cards | None = None,
    jokers: int = 0,
    define: Cards = (),
) -> Draw:
    """Each way to discard, ranked by the chance of `target` or better, or by the mean of `pay`.

    With neither, the target is the next category up. `pay` is text or a mapping; it is read from a
    file only if it is a path object.

    >>> best = draw("9h 9d Kc 5s 2h", target="trips").best
    >>> best.keep, best.value
    (('9h', '9d'), Fraction(688, 5405))
    """
    if target is not None and pay is not None:
        raise OptionError("--target and --pay each rank the discards", hint="Use one of them.")
    rules = configure(game or "draw", dead=dead, wild=wild, jokers=jokers, define=define)
    check_poker(rules, "draw")
    if rules.seats.cards[0] != _HAND or streets(rules):
        raise OptionError(f"draw needs five cards and no board, and {rules.title} is not so dealt")
    taken = TakenCards(rules)
    held = taken.cards(typed(hand, "the hand"), [_HAND])
    if taken.left < _HAND:
        raise OptionError(f"the deck has only {taken.left} cards left to draw", source="--dead")
    now = _strength(held, rules)
    reading = [
        setting(rules),
        f"the draw is from the {taken.left} unseen cards, never the discards",
    ]
    paid: dict[str, Fraction] = {}
    if pay is None:
        aim = _next_up(now.category.name, rules) if target is None else target
        goal = read_goal(typed(aim, "--target"), rules, or_better=True)
        prizes = {goal: Fraction(1)}
        _check_goals(prizes, rules, "--target")
        target = goal.label
    else:
        prizes = read_pay(pay, rules)
        _check_goals(prizes, rules, "--pay")
        paid = {goal.label: amount for goal, amount in prizes.items()}
        lines = ", ".join(f"{name} {figures.number(amount)}" for name, amount in paid.items())
        reading.append(f"a hand is paid once, by the best line that it fits: {lines}")
    return Draw(
        game=rules.name,
        hand=card_names(held, rules),
        now=str(now),
        target=target,
        pay=paid,
        choices=_ranked(held, prizes, rules),
        reading=tuple(reading),
    )


def _strength(held: Sequence[int], game: Game) -> Strength:
    pat = configure(game, deal={"kept": _HAND})
    (weighed,) = prepare("strength(kept)", pat).weigh({"kept": held}, _EXACTLY)
    strength: Strength = next(iter(weighed.weights[None]))
    return strength


def _next_up(category: str, game: Game) -> str:
    """The best category has none above it, and stays as it is."""
    order = game.poker.order
    higher = order[order.index(category) + 1 :]
    possible = (name for name in higher if name != "five_of_a_kind" or game.poker.wild)
    return next(possible, category)


def _check_goals(prizes: Prizes, game: Game, source: str) -> None:
    pat = configure(game, deal={"kept": _HAND})
    for goal in prizes:
        if kind_of(prepare(goal.about("kept"), pat).question) != "probability":
            raise Typed(goal.name, source).error(f"{goal.name} is not a yes or no about a hand")


def _ranked(held: Sequence[int], prizes: Prizes, game: Game) -> list[Choice]:
    """Best first; of equals, the one that keeps more."""
    choices = [
        _choice(held, places, prizes, game)
        for size in reversed(range(_HAND + 1))
        for places in combinations(range(_HAND), size)
    ]
    choices.sort(key=lambda choice: -choice.value)
    # Every choice lists the same outcomes: those that any of them can reach.
    reached = {name for choice in choices for name in choice.outcomes}
    zeros = {name: Fraction(0) for name in game.poker.order if name in reached}
    return [replace(choice, outcomes={**zeros, **choice.outcomes}) for choice in choices]


def _choice(held: Sequence[int], places: Sequence[int], prizes: Prizes, game: Game) -> Choice:
    """What comes of keeping the cards in these places of the hand."""
    keep = [held[place] for place in places]
    discard = card_names((card for place, card in enumerate(held) if place not in places), game)
    sizes = {"kept": len(keep), "drawn": len(discard)}
    deal = {zone: size for zone, size in sizes.items() if size}
    new_hand = " + ".join(deal)
    parts = [f"category({new_hand})", *(goal.about(new_hand) for goal in prizes)]
    prepared = prepare(f"({', '.join(parts)})", configure(game, deal=deal, dead=discard))
    (weighed,) = prepared.weigh({"kept": keep} if keep else None, _EXACTLY)
    weights = weighed.weights[None]
    total = weights.total()
    value = Fraction(0)
    outcomes: dict[str, Fraction] = defaultdict(Fraction)
    for (category, *goals_met), weight in weights.items():
        chance = Fraction(weight, total)
        won = [amount for amount, met in zip(prizes.values(), goals_met, strict=True) if met]
        value += chance * max(won, default=0)
        outcomes[category.name] += chance
    return Choice(card_names(keep, game), discard, value, outcomes)

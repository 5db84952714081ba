"""`draw`: what each way to discard from a hand leads to."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import combinations

from cardodds.cards.deck import NO_RANK
from cardodds.cards.game import Game
from cardodds.cards.ranges import Typed
from cardodds.cards.rankings import MOST_CARDS
from cardodds.errors import OptionError
from cardodds.games import configure
from cardodds.games.loader import GameSource
from cardodds.poker.draw_result import Choice, Draw
from cardodds.poker.payouts import Goal, Pay, read_goal, read_pay
from cardodds.poker.table import check_poker, streets
from cardodds.poker.taken import Cards, TakenCards, card_names, typed
from cardodds.prose import counted
from cardodds.render import figures
from cardodds.solving import Method, prepare
from cardodds.solving.playing import prepare_play
from cardodds.solving.reading import setting
from cardodds.solving.rows import kind_of
from cardodds.solving.values import Strength, Value

_MADE_HANDS = ("straight", "flush")
_GOOD_LOW = "9"
_EXACTLY = Method(exact=True)

Prizes = Mapping[Goal, Fraction]
Endings = dict[tuple[int, ...], Counter[Value]]
"""For each set of discards: the weights of the final category, and of which prizes it wins."""


def draw(
    hand: Cards,
    *,
    target: str | None = None,
    pay: Pay | None = None,
    dead: Cards | None = None,
    game: GameSource | None = None,
    decks: int | None = None,
    wild: Cards | None = None,
    jokers: int = 0,
    define: Cards = (),
) -> Draw:
    """Each way to discard, ranked by the chance of `target` or better, or by the mean of `pay`.

    With neither, a straight or better stands pat, any other hand aims at the next category up, and
    a low game aims at a made low. `pay` is text or a mapping; it is read from a file only if it is
    a path object.

    >>> best = draw("9h 9d Kc 5s 2h", target="trips").best
    >>> best.keep, best.value
    (('9h', '9d'), Fraction(688, 5405))
    """
    if target is not None and pay is not None:
        raise OptionError("--target and --pay each rank the discards", hint="Use one of them.")
    rules = configure(
        game or "draw", decks=decks, dead=dead, wild=wild, jokers=jokers, define=define
    )
    check_poker(rules, "draw")
    size = rules.poker.rankings[0].cards
    if rules.seats.cards[0] != size or streets(rules):
        cards = "five cards" if size == MOST_CARDS else counted(size, "card")
        raise OptionError(f"draw needs {cards} and no board, and {rules.title} is not so dealt")
    taken = TakenCards(rules)
    held = taken.cards(typed(hand, "the hand"), [size])
    if taken.left < size:
        raise OptionError(f"the deck has only {taken.left} cards left to draw", source="--dead")
    now = _strength(held, rules)
    reading = [
        setting(rules),
        f"the draw is from the {taken.left} unseen cards, never the discards",
    ]
    if rules.poker.is_split:
        reading.append("only the first half of the split pot is considered")
    paid: dict[str, Fraction] = {}
    if pay is None:
        aim = _usual_target(now.category.name, rules) if target is None else target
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
    pat = configure(game, deal={"kept": len(held)})
    (weighed,) = prepare("strength(kept)", pat).weigh({"kept": held}, _EXACTLY)
    strength: Strength = next(iter(weighed.weights[None]))
    return strength


def _usual_target(category: str, game: Game) -> str:
    """What a hand of this category draws to. A hand that already meets its target stands pat."""
    ranking, order = game.poker.rankings[0], game.poker.order
    if ranking.low:
        # Five unpaired cards are too common to be worth drawing to. A badugi is not.
        is_common = not (ranking.unlike or ranking.qualifier) and _GOOD_LOW in game.deck.ranks
        return f"{_GOOD_LOW} low" if is_common else order[-1]
    if any(name in _MADE_HANDS for name in order[: order.index(category) + 1]):
        return category
    higher = order[order.index(category) + 1 :]
    possible = (name for name in higher if name != "five_of_a_kind" or game.poker.wild)
    return next(possible, category)


def _check_goals(prizes: Prizes, game: Game, source: str) -> None:
    pat = configure(game, deal={"kept": game.seats.cards[0]})
    for goal in prizes:
        if kind_of(prepare(goal.about("kept"), pat).question) != "probability":
            raise Typed(goal.name, source).error(f"{goal.name} is not a yes or no about a hand")


def _ranked(held: Sequence[int], prizes: Prizes, game: Game) -> list[Choice]:
    """Best first; of equals, the one that keeps more, and in a low game the lower cards."""
    kept = [
        places
        for size in reversed(range(len(held) + 1))
        for places in combinations(range(len(held)), size)
    ]
    ranking = game.poker.rankings[0]
    if ranking.low:
        line = (NO_RANK, *ranking.rank_line(len(game.deck.ranks)))
        heights = [line.index(game.deck.cards[card].rank) for card in held]
        kept.sort(key=lambda places: (-len(places), sum(heights[place] for place in places)))
    endings = _endings(held, prizes, game)
    choices = [_choice(held, places, endings, prizes, game) for places in kept]
    choices.sort(key=lambda choice: -choice.value)
    # Every choice lists the same outcomes: those that any of them can reach.
    reached = {name for choice in choices for name in choice.outcomes}
    zeros = {name: Fraction(0) for name in game.poker.order if name in reached}
    return [replace(choice, outcomes={**zeros, **choice.outcomes}) for choice in choices]


def _endings(held: Sequence[int], prizes: Prizes, game: Game) -> Endings:
    """Keeping cards at random, keyed by those left behind, weighs many options in one play."""
    table = configure(game, deal={"p1": len(held)})
    parts = ["category(kept)", *(goal.about("kept") for goal in prizes)]
    dealt = " ".join(card_names(held, game))
    question = f"({', '.join(parts)}) given dealt(p1) is {dealt} by p1"
    endings: Endings = {}
    for size in range(len(held) + 1):
        play = f"move {len(held) - size} of p1 to kept\ndraw {size} to kept"
        ((weighed, _),) = prepare_play(question, play, table).weigh(_EXACTLY)
        endings |= {tuple(sorted(key.cards)): own for key, own in weighed.weights.items()}
    return endings


def _choice(
    held: Sequence[int], places: Sequence[int], endings: Endings, prizes: Prizes, game: Game
) -> Choice:
    """What comes of keeping the cards in these places of the hand."""
    keep = [held[place] for place in places]
    discard = [card for place, card in enumerate(held) if place not in places]
    weights = endings[tuple(sorted(discard))]
    total = weights.total()
    value = Fraction(0)
    outcomes: dict[str, Fraction] = defaultdict(Fraction)
    for (category, *goals_met), weight in weights.items():
        chance = Fraction(weight, total)
        won = [amount for amount, met in zip(prizes.values(), goals_met, strict=True) if met]
        value += chance * max(won, default=0)
        outcomes[category.name] += chance
    return Choice(card_names(keep, game), card_names(discard, game), value, outcomes)

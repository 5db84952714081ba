"""`draw`: what each way to discard from five cards leads to."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import combinations, takewhile
from typing import Any

from cardodds.api import Answer, ask
from cardodds.cards.game import Game
from cardodds.errors import OptionError
from cardodds.games import configure
from cardodds.games.loader import GameSource
from cardodds.poker.payouts import Goal, Pay, read_goal, read_pay
from cardodds.poker.table import Cards, Table, Typed, check_poker, streets, typed
from cardodds.render import figures
from cardodds.render.blocks import Block, Column, Facts, Lines
from cardodds.render.blocks import Table as Grid
from cardodds.render.data import figure_data
from cardodds.render.printable import Printable
from cardodds.solving.results import exact_figure

_HAND = 5
_SHORT = {
    "high_card": "none",
    "two_pair": "2 pair",
    "straight": "str.",
    "full_house": "full",
    "straight_flush": "str.fl.",
    "five_of_a_kind": "five",
}


@dataclass(frozen=True)
class Choice:
    """One way to discard. `value` is the chance of the target, or the mean pay, and `outcomes` has
    the chance of ending in each category."""

    keep: tuple[str, ...]
    discard: tuple[str, ...]
    value: Fraction
    outcomes: Mapping[str, Fraction]


@dataclass(frozen=True, repr=False)
class Draw(Printable):
    """The 32 `choices`, best first. Either `target` or `pay` says what they are ranked by."""

    game: str
    hand: tuple[str, ...]
    now: str
    target: str | None
    pay: Mapping[str, Fraction]
    choices: Sequence[Choice]
    reading: tuple[str, ...]

    @property
    def best(self) -> Choice:
        return self.choices[0]

    def to_dict(self) -> dict[str, Any]:
        return {
            "game": self.game,
            "exact": True,
            "hand": list(self.hand),
            "now": self.now,
            "target": self.target,
            "pay": {name: str(amount) for name, amount in self.pay.items()} or None,
            "rows": [
                {
                    "keep": list(choice.keep),
                    "discard": list(choice.discard),
                    **figure_data("pay" if self.pay else "chance", choice.value),
                    "outcomes": {name: str(chance) for name, chance in choice.outcomes.items()},
                }
                for choice in self.choices
            ],
            "reading": list(self.reading),
        }

    def records(self) -> list[dict[str, Any]]:
        return [
            {key: cell for key, cell in row.items() if key != "outcomes"}
            | {k: v for n, p in choice.outcomes.items() for k, v in figure_data(n, p).items()}
            for row, choice in zip(super().records(), self.choices, strict=True)
        ]

    def _risk(self) -> list[str]:
        """A target counts only hits, so the best way to it may break up a good hand."""
        pat = next(choice for choice in self.choices if not choice.discard)
        lower = takewhile(lambda name: not pat.outcomes[name], pat.outcomes)
        worse = sum(self.best.outcomes[name] for name in lower)
        if self.pay or not worse:
            return []
        return [
            f"This breaks up the hand: it ends in a lower category {figures.percent(worse)} of the "
            "time. --pay weighs that loss too."
        ]

    def blocks(self) -> list[Block]:
        show = figures.number if self.pay else figures.percent
        values = [choice.value for choice in self.choices]
        keep = Column("keep", [_spell(choice.keep) for choice in self.choices], words=True)
        ranking = [
            keep,
            Column("discard", [_spell(choice.discard) for choice in self.choices], words=True),
            Column("mean pay" if self.pay else "chance", [show(value) for value in values]),
            Column("fraction", [figures.fraction(value) for value in values], spare=1),
        ]
        bars = [float(value / values[0]) for value in values] if 0 <= values[-1] < values[0] else []
        outcomes = [
            Column(
                _SHORT.get(name, name),
                [_cell(choice.outcomes[name]) for choice in self.choices],
            )
            for name in self.best.outcomes
        ]
        worth = (
            f"mean pay {show(values[0])}" if self.pay else f"{show(values[0])} for {self.target}"
        )
        equals = values.count(values[0]) - 1
        hand = f"{' '.join(self.hand)} is {self.now}"
        hand += f"; {figures.counted(equals, 'other ways')} can do as well" * bool(equals)
        return [
            Facts([f"keep {_spell(self.best.keep)}", worth, "exact"], [hand], lead=True),
            Lines(self._risk()),
            Grid(ranking, bars=bars),
            Grid([keep, *outcomes], "How the hand ends, in percent:"),
            Lines(self.reading, "aside"),
        ]


def _spell(cards: Sequence[str]) -> str:
    return " ".join(cards) or "nothing"


def _cell(chance: Fraction) -> str:
    return figures.percent(chance, 1, "") if chance else "-"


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
    held = Table(rules).cards(typed(hand, "the hand"), [_HAND])
    if (left := sum(rules.live) - _HAND) < _HAND:
        raise OptionError(f"the deck has only {left} cards left to draw", source="--dead")
    dealt = _ask("(strength({0}), category({0}))", held, held, rules)
    now, category = dealt.rows[0].value.split(", ")
    if pay is None:
        aim = _next_up(category, rules) if target is None else target
        prizes = {read_goal(typed(aim, "--target"), rules, or_better=True): Fraction(1)}
    else:
        prizes = read_pay(pay, rules)
    for goal in prizes:
        _check_goal(goal, held, rules, "--target" if pay is None else "--pay")
    choices = _ranked(held, prizes, rules)
    names = {goal.name.replace("_", " "): amount for goal, amount in prizes.items()}
    setting = [rules.title, *dealt.reading[0].split("; ")[1:]]
    reading = ["; ".join(setting), f"the draw is from the {left} unseen cards, never the discards"]
    if pay is not None:
        lines = ", ".join(f"{name} {figures.number(amount)}" for name, amount in names.items())
        reading.append(f"a hand is paid once, by the best line that it fits: {lines}")
    goal_name, paid = (next(iter(names)), {}) if pay is None else (None, names)
    return Draw(rules.name, held, now, goal_name, paid, choices, tuple(reading))


def _ranked(held: Sequence[str], prizes: Mapping[Goal, Fraction], game: Game) -> list[Choice]:
    """Best first; of equals, the one that keeps more."""
    keeps = (keep for size in range(_HAND, -1, -1) for keep in combinations(range(_HAND), size))
    choices = [_choice(held, keep, prizes, game) for keep in keeps]
    possible = [name for name in game.poker.order if any(name in c.outcomes for c in choices)]
    return [
        replace(c, outcomes={name: c.outcomes.get(name, Fraction(0)) for name in possible})
        for c in sorted(choices, key=lambda choice: -choice.value)
    ]


def _next_up(category: str, game: Game) -> str:
    order = [name for name in game.poker.order if name != "five_of_a_kind" or game.poker.wild]
    return order[min(order.index(category) + 1, len(order) - 1)] if category in order else category


def _check_goal(goal: Goal, held: Sequence[str], game: Game, source: str) -> None:
    if _ask(goal.condition, held, held, game).kind != "probability":
        raise Typed(goal.name, source).error(f"{goal.name} is not a yes or no about a hand")


def _ask(value: str, keep: Sequence[str], held: Sequence[str], game: Game) -> Answer:
    """Ask for `value`, in which `{0}` is the hand after the draw."""
    deal = {"kept": len(keep), "drawn": _HAND - len(keep)}
    deal = {zone: size for zone, size in deal.items() if size}
    discards = list(held)
    for card in keep:
        discards.remove(card)
    question = value.format(" + ".join(deal)) + f" given kept is {' '.join(keep)}" * bool(keep)
    return ask(question, game=game, deal=deal, dead=discards, exact=True)


def _choice(
    held: Sequence[str], places: Sequence[int], prizes: Mapping[Goal, Fraction], game: Game
) -> Choice:
    keep = tuple(held[i] for i in places)
    parts = ", ".join(["category({0})", *(goal.condition for goal in prizes)])
    value, outcomes = Fraction(0), dict[str, Fraction]()
    for row in _ask(f"({parts})", keep, held, game).rows:
        category, *met = row.value.split(", ")
        won = [amount for amount, fits in zip(prizes.values(), met, strict=True) if fits == "true"]
        value += exact_figure(row) * max(won, default=0)
        outcomes[category] = outcomes.get(category, 0) + exact_figure(row)
    discard = tuple(card for i, card in enumerate(held) if i not in places)
    return Choice(keep, discard, value, outcomes)

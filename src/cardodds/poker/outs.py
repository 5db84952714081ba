"""`outs`: the cards that improve a hand or put it ahead, and the chance that one comes."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple

from cardodds.api import Answer, ask
from cardodds.cards.game import Game
from cardodds.errors import OptionError
from cardodds.games import configure
from cardodds.games.loader import GameSource
from cardodds.poker.table import Cards, Table, check_poker, streets, typed
from cardodds.render import figures
from cardodds.render.blocks import Block, Column, Facts, Lines
from cardodds.render.blocks import Table as Grid
from cardodds.render.data import figure_data
from cardodds.render.printable import Printable
from cardodds.solving.results import exact_figure

_ANY = "any out"
_BOARD, _TIE, _BEHIND = "board only", "tie", "behind"
_STANDINGS = {"0": _BEHIND, "1": _TIE, "2": "ahead"}
_CHANCES = ("turn", "river", "by_river", "runner_runner")
_RUNS = "[straight, flush, straight_flush]"


@dataclass(frozen=True)
class Way:
    """One thing that a hand can become, and the next cards that make it so.

    `turn` is the chance on the turn, and `river` that on the river when the turn was no out.
    `by_river` is the chance of ending so, and `runner_runner` the part of it that needs both
    cards. A chance that does not apply is None.
    """

    makes: str
    cards: tuple[str, ...]
    turn: Fraction | None
    river: Fraction | None
    by_river: Fraction
    runner_runner: Fraction | None


@dataclass(frozen=True, repr=False)
class Outs(Printable):
    """`ways` has the outs by what they make, and `total` all of them together. `others` are worth
    knowing but are no outs: a better category from the board alone, a tie, a lost lead."""

    game: str
    hand: tuple[str, ...]
    board: tuple[str, ...]
    against: tuple[tuple[str, ...], ...]
    now: str
    standing: str | None
    unseen: int
    ways: Sequence[Way]
    total: Way
    others: Sequence[Way]
    question: str
    reading: tuple[str, ...]

    @property
    def cards(self) -> tuple[str, ...]:
        """Every out."""
        return self.total.cards

    def to_dict(self) -> dict[str, Any]:
        return {
            "question": self.question,
            "game": self.game,
            "exact": True,
            "hand": list(self.hand),
            "board": list(self.board),
            "against": [list(hand) for hand in self.against],
            "now": self.now,
            "standing": self.standing,
            "unseen": self.unseen,
            "outs": list(self.cards),
            "rows": [_way_data(way) for way in (*self.ways, self.total, *self.others)],
            "reading": list(self.reading),
        }

    def blocks(self) -> list[Block]:
        ways = [*self.ways, self.total, *self.others]
        columns = [
            Column("makes", [_words(way.makes) for way in ways], words=True),
            Column("cards", [str(len(way.cards)) for way in ways]),
        ]
        names = ["river"] if self.total.runner_runner is None else list(_CHANCES)
        for name in names:
            chances = [getattr(way, name) for way in ways]
            cells = ["-" if chance is None else figures.percent(chance) for chance in chances]
            columns.append(Column(name.replace("by_", "by the ").replace("_", "-"), cells))
        listed = (way for way in (*self.ways, *self.others) if way.cards)
        return [
            Facts(self._headline(), [self._position()], lead=True),
            Grid(columns),
            Lines([f"{_words(way.makes)}: {' '.join(way.cards)}" for way in listed]),
            Lines(self.reading, "aside"),
        ]

    def _headline(self) -> list[str]:
        chance = self.total.by_river
        outs = f"{figures.counted(len(self.cards), 'outs')} of {self.unseen} cards"
        return [outs, f"{figures.percent(chance)} by the river", figures.one_in(chance), "exact"]

    def _position(self) -> str:
        text = f"{' '.join(self.hand)} on {' '.join(self.board)} has {self.now}"
        if self.standing is None:
            return text
        verb = {_TIE: "ties with", "ahead": "is already ahead of", _BEHIND: "is behind"}
        others = " and ".join(" ".join(hand) for hand in self.against)
        return f"{text}, and {verb[self.standing]} {others}"


def _words(name: str) -> str:
    return name.replace("_", " ")


def _way_data(way: Way) -> dict[str, Any]:
    data: dict[str, Any] = {"makes": way.makes, "count": len(way.cards), "cards": list(way.cards)}
    for name in _CHANCES:
        data |= figure_data(name, getattr(way, name))
    return data


class _Runout(NamedTuple):
    """The next card, what it makes, what the last card would make alone, and the end."""

    card: str
    first: str | None
    second: str | None
    end: str | None
    chance: Fraction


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
    table, size = Table(rules), rules.seats.cards[:1]
    hint = "Put quotes round a hand with spaces, and choose the game with --game."
    held = table.cards(typed(hand, "the hand"), size, hint)
    shown = table.board(typed(board, "the board"), complete=False)
    listed = against if isinstance(against, list | tuple) else [against] if against else []
    others = tuple(table.cards(typed(each, "--against"), size) for each in listed)
    both = len(shown) == sum(streets(rules).values()) - 2
    answer = _ask(rules, (held, *others), shown, ["turn", "river"] if both else ["river"])
    now, mark = answer.rows[0].value.split(", ")[:2]
    standing = _STANDINGS[mark] if others else None
    runouts = _runouts(answer, rules, standing)
    made = {name for runout in runouts for name in (runout.first, runout.end)}
    categories = [name for name in reversed(rules.poker.order) if name in made]
    return Outs(
        game=rules.name,
        hand=held,
        board=shown,
        against=others,
        now=now,
        standing=standing,
        unseen=sum(rules.live) - sum(map(len, (held, shown, *others))),
        ways=[_way(name, [name], runouts, both) for name in categories],
        total=_way(_ANY, categories, runouts, both),
        others=[_way(n, [n], runouts, both) for n in (_BOARD, _TIE, _BEHIND) if n in made],
        question=answer.question,
        reading=_reading(rules, standing, both),
    )


def _ask(
    game: Game, hands: Sequence[Sequence[str]], board: Sequence[str], coming: Sequence[str]
) -> Answer:
    """Only the hands that are shown are dealt: an unseen one changes nothing."""
    piles = {f"p{seat}": cards for seat, cards in enumerate(hands, 1)} | {"seen": board}
    deal = {name: len(cards) for name, cards in piles.items()} | dict.fromkeys(coming, 1)
    given = " and ".join(f"{name} is {' '.join(cards)}" for name, cards in piles.items())
    value = ", ".join(_parts(game, coming, len(hands) - 1))
    return ask(f"({value}) given {given}", game=game, deal=deal, exact=True)


def _parts(game: Game, coming: Sequence[str], opponents: int) -> list[str]:
    """The hand now, the next card, then a mark and a category for each way the board can grow."""
    suit = " + ".join(f"{i} * count({coming[0]}, {s})" for i, s in enumerate(game.deck.suits))
    parts = ["strength(p1, seen)", _standing("seen") if opponents else "0"]
    parts += [f"high({coming[0]})", suit]
    for new in (coming[0], coming[-1], " + ".join(coming)):
        board = f"seen + {new}"
        parts += [_standing(board) if opponents else _gain(game, new), f"category(p1, {board})"]
    return parts


def _standing(board: str) -> str:
    """2 if ahead, 1 if tied for the lead, 0 if behind."""
    mine, best = f"strength(p1, {board})", f"max(strength(p, {board}) for p in opponents)"
    return f"(2 if {mine} > {best} else 1 if {mine} == {best} else 0)"


def _gain(game: Game, new: str) -> str:
    """2 for a better category that the hand's own cards help to make, 1 for any other, else 0."""
    board = f"seen + {new}"
    made = f"category(p1, {board})"
    plays = "" if game.poker.use else f" and strength(p1, {board}) > strength({board})"
    matched = f"any(count(p1, r) > 0 and count({new}, r) > 0 for r in ranks)"
    own = (
        f"{made} is {_RUNS}{plays} or {made} > category({board}) and ({made} > trips or {matched})"
    )
    return f"(0 if {made} <= category(p1, seen) else 2 if {own} else 1)"


def _runouts(answer: Answer, game: Game, standing: str | None) -> list[_Runout]:
    def outcome(mark: str, category: str) -> str | None:
        if mark == "1":
            return _TIE if standing else _BOARD
        return category if mark == "2" else _BEHIND if standing in ("ahead", _TIE) else None

    found = []
    for row in answer.rows:
        _, _, rank, suit, *rest = row.value.split(", ")
        first, second, end = map(outcome, rest[::2], rest[1::2])
        card = rank + game.deck.suits[int(suit)][0]
        found.append(_Runout(card, first, second, end, exact_figure(row)))
    return sorted(found, key=lambda runout: -game.deck.index[runout.card])


def _way(name: str, makes: Sequence[str], runouts: Sequence[_Runout], both: bool) -> Way:
    def chance(among: Iterable[_Runout], test: Callable[[_Runout], bool]) -> Fraction:
        return sum((runout.chance for runout in among if test(runout)), Fraction(0))

    cards = tuple(dict.fromkeys(runout.card for runout in runouts if runout.first in makes))
    ending = [runout for runout in runouts if runout.end in makes]
    by_river = chance(ending, lambda _: True)
    if not both:
        return Way(name, cards, None, by_river, by_river, None)
    missed = chance(runouts, _missed)
    return Way(
        name,
        cards,
        turn=chance(runouts, lambda runout: runout.first in makes),
        river=chance(ending, _missed) / missed if missed else None,
        by_river=by_river,
        runner_runner=chance(ending, lambda r: r.first not in makes and r.second not in makes),
    )


def _missed(runout: _Runout) -> bool:
    return runout.first in (None, _BOARD, _TIE, _BEHIND)


def _reading(game: Game, standing: str | None, both: bool) -> tuple[str, ...]:
    lines = [game.title + f"; dead: {game.deck.spell(game.dead)}" * bool(game.dead)]
    if standing:
        lines.append("out: a card after which the hand is ahead")
    else:
        lines.append("out: a card that raises the hand's category, whether or not that wins")
        lines.append(f"{_BOARD}: a rise that comes from the board, which every seat shares")
    if both:
        lines.append("river: the chance on the river, when the turn was no out")
        lines.append(
            "by the river: how the hand ends; runner-runner: the part that needs both cards"
        )
    return tuple(lines)

"""`hand_range`: ask the questions of a spot, and add up their answers."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any

from cardodds.cards.deck import Deck
from cardodds.errors import OptionError, suggestion
from cardodds.games import configure
from cardodds.games.loader import GameSource
from cardodds.poker.study import grid, pots, sorting
from cardodds.poker.study.groups import Combo, Group, Range
from cardodds.poker.study.result import RangeStudy
from cardodds.poker.study.sorting import OTHER, Sorted
from cardodds.poker.study.spot import Hand, Side, Spot, as_text, read_spot
from cardodds.poker.taken import Cards, card_names, typed
from cardodds.prose import counted
from cardodds.solving import Method, Progress


def hand_range(
    hands: Cards,
    *,
    board: Cards | None = None,
    against: str | Sequence[str] | None = None,
    keep: str | None = None,
    kinds: str | Sequence[str] | None = None,
    dead: Cards | None = None,
    game: GameSource | None = None,
    define: str | Sequence[str] | None = None,
    syntax: str | None = None,
    exact: bool = Method.exact,
    sample: int | None = None,
    seed: int = Method.seed,
    max_seconds: float = Method.max_seconds,
    threads: int | None = None,
    cluster: Any = None,
    progress: Progress | None = None,
) -> RangeStudy:
    """What a range holds, what it makes on a `board`, and its equity `against` other ranges.

    A hand is kept if it passes the test `keep` and is any of `kinds`, where these are given. The
    other keywords are `ask`'s.

    >>> study = hand_range("QQ+, AK", board="Kh7d7c")
    >>> study.kinds["top pair, top kicker"].share
    Fraction(4, 9)
    """
    rules = configure(game, dead=dead, define=define or ())
    spot = read_spot(hands, rules, _several(against, "--against"), board, syntax)
    method = Method(
        exact=exact,
        sample=sample,
        seed=seed,
        max_seconds=max_seconds,
        threads=threads,
        cluster=cluster,
        progress=progress,
    )
    with method.connected() as method:
        breakdown = _Breakdown(spot, method)
        # This goes before the long counts, so that a mistake in it is found at once.
        kept = _kept(spot, breakdown, keep, _several(kinds, "--kind"), method)
        by_hand = pots.by_hand(spot, method)
        by_card = pots.by_next_card(spot, method)
    return _study(spot, breakdown, kept, by_hand, by_card, method.seed)


def _several(texts: str | Sequence[str] | None, option: str) -> list[str]:
    if texts is None:
        return []
    if isinstance(texts, list | tuple):
        return [typed(text, option).text for text in texts]
    return [typed(texts, option).text]


class _Adder:
    """Adds up the weights and the pots of one range's hands."""

    def __init__(self, side: Side, won: pots.Pots) -> None:
        hands = side.hands
        self.label = side.label
        self.pots = won
        self.total = hands.total_weight
        self._scale = hands.scale
        pairs = zip(map(tuple, hands.hands.tolist()), hands.weights.tolist(), strict=True)
        self._weights: dict[Hand, int] = dict(pairs)

    @cached_property
    def hands(self) -> list[Hand]:
        """The highest first."""
        return sorted(self._weights, key=lambda hand: hand[::-1], reverse=True)

    def weight(self, hand: Hand) -> Fraction:
        return Fraction(self._weights[hand], self._scale)

    def weights(self, hands: Collection[Hand]) -> dict[Hand, Fraction]:
        return {hand: self.weight(hand) for hand in hands}

    def group(self, name: str, hands: Collection[Hand], out_of: Fraction | int) -> Group:
        weight = Fraction(sum(self._weights[hand] for hand in hands), self._scale)
        return Group(name, len(hands), weight, weight / out_of, self.pots.equity(hands))


class _Breakdown:
    """The kinds of each hand on the board. With no board, how often each kind is flopped."""

    def __init__(self, spot: Spot, method: Method) -> None:
        self.of_hand: dict[Hand, Sorted] = {}
        self.hands: dict[str, list[Hand]] = defaultdict(list)
        self.chances: dict[str, Fraction] = {}
        self.made: list[str] = []
        self.draws: list[str] = []
        streets = tuple(spot.dealt or spot.to_come[:1])
        if not streets or not spot.game.kinds.made:
            return
        sorter = sorting.sorter(spot.game, streets)
        if spot.board:
            self.of_hand = sorter.each_hand(spot, method)
        else:
            self.chances = sorter.chances(spot, method)
        for hand, kinds in self.of_hand.items():
            for name in kinds.names:
                self.hands[name].append(hand)
        self.made = list(sorter.made)
        self.draws = sorter.draws
        if OTHER in {*self.hands, *self.chances} and OTHER not in self.made:
            self.made.append(OTHER)

    def group(self, name: str, adder: _Adder) -> Group:
        if self.chances:
            return Group(name, None, None, self.chances.get(name, Fraction(0)))
        return adder.group(name, self.hands[name], out_of=adder.total)


def _kept(
    spot: Spot, breakdown: _Breakdown, keep: str | None, kinds: Sequence[str], method: Method
) -> set[Hand] | None:
    passes = []
    if kinds:
        names = [name for text in kinds for name in _kinds_called(text, spot)]
        passes.append({hand for name in names for hand in breakdown.hands[name]})
    if keep is not None:
        passes.append(sorting.passing(typed(keep, "--keep"), spot, method))
    return set.intersection(*passes) if passes else None


def _kinds_called(text: str, spot: Spot) -> list[str]:
    """A kind's name, or the part before its comma: `top pair` is that with any kicker."""
    if not spot.board:
        raise OptionError("a hand has no kind until there is a board", source="--kind")
    kinds = spot.game.kinds
    called = defaultdict(list)
    for name in [*(kind.name for kind in [*kinds.made, *kinds.draws]), OTHER]:
        family, _, _ = name.partition(",")
        for spelling in {name.lower(), family.lower()}:
            called[spelling].append(name)
    wanted = " ".join(text.lower().replace("_", " ").split())
    if wanted not in called:
        hint = suggestion(wanted, called) or f"The kinds are: {'; '.join(sorted(called))}."
        raise OptionError(f"there is no kind called {text[:80]}", hint=hint, source="--kind")
    return called[wanted]


def _study(
    spot: Spot,
    breakdown: _Breakdown,
    kept: set[Hand] | None,
    by_hand: Sequence[pots.Pots],
    by_card: pots.Pots,
    seed: int,
) -> RangeStudy:
    deck = spot.game.deck
    first, *others = (_Adder(side, won) for side, won in zip(spot.sides, by_hand, strict=True))
    estimates = [each for each in [*by_hand, by_card] if each.estimate]
    samples = [sample.deals for each in estimates if (sample := each.sample())]
    return RangeStudy(
        game=spot.game.name,
        board=card_names(spot.board, spot.game),
        ranges=[_range(first, breakdown.of_hand, spot), *(_range(a, {}, spot) for a in others)],
        made=[breakdown.group(name, first) for name in breakdown.made],
        draws=[breakdown.group(name, first) for name in breakdown.draws],
        squares=_squares(first, spot),
        next_cards={
            _spelled(card, deck): equity
            for card in sorted(by_card.by_cards, reverse=True)
            if (equity := by_card.equity([card])) is not None
        },
        kept=None if kept is None else first.group("kept", kept, out_of=first.total),
        kept_text=None if kept is None else as_text(first.weights(kept), spot.game),
        grid=grid.square_names(deck),
        ranks=deck.ranks[::-1],
        suits=[suit[0] for suit in reversed(deck.suits)],
        next_street=next(iter(spot.to_come), None),
        reading=tuple(_reading(spot, breakdown)),
        notes=(*spot.notes, *_notes(first, estimates)),
        samples=min(samples, default=None),
        seed=seed if samples else None,
    )


def _range(adder: _Adder, kinds: dict[Hand, Sorted], spot: Spot) -> Range:
    deck = spot.game.deck
    hands = adder.hands
    combos = [
        Combo(
            _spelled(hand, deck),
            grid.square_of(hand, deck),
            adder.weight(hand),
            adder.pots.equity([hand]),
            *kinds.get(hand, Sorted()),
        )
        for hand in hands
    ]
    whole = adder.group(adder.label, hands, out_of=len(spot.possible))
    sample = adder.pots.sample()
    return Range(whole, combos, sample.interval if sample else None)


def _squares(adder: _Adder, spot: Spot) -> list[Group]:
    possible = grid.by_square(spot.possible, spot.game.deck)
    held = grid.by_square(adder.hands, spot.game.deck)
    return [adder.group(name, hands, out_of=len(possible[name])) for name, hands in held.items()]


def _spelled(cards: Hand, deck: Deck) -> str:
    return "".join(deck.cards[card].name for card in reversed(cards))


def _reading(spot: Spot, breakdown: _Breakdown) -> Iterator[str]:
    game = spot.game
    setting = [game.title]
    if spot.board:
        setting.append(f"board {game.deck.spell(spot.board)}")
    if game.dead:
        setting.append(f"dead {game.deck.spell(game.dead)}")
    yield "; ".join(setting)
    yield f"a range's share is its weight over the {counted(len(spot.possible), 'possible hand')}"
    if breakdown.draws:
        yield "a hand is one of the made hands, and may have several draws"
    if len(spot.sides) > 1:
        yield "equity: the mean share of the pot, with nobody folding"


def _notes(first: _Adder, estimates: Sequence[pots.Pots]) -> Iterator[str]:
    if estimates:
        yield f"Equities are estimates, because {estimates[0].estimate}."
        yield "The equity of one hand or card rests on few of the deals, so it is much less sure."
    met = len(first.pots.by_cards)
    if met and (unmet := len(first.hands) - met):
        cause = "no sampled deal" if first.pots.estimate else "no deal against these ranges"
        yield f"There is {cause} for {counted(unmet, 'hand')}, and so no equity."

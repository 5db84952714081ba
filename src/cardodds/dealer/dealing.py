"""Seeded deals from a fair or a faulty shuffler, for trying the audit."""

from collections.abc import Iterator
from dataclasses import dataclass
from numbers import Real

import numpy as np
import polars as pl
from numpy.random import Generator

from cardodds.dealer import rigging, shufflers
from cardodds.dealer.players import all_pass, can_all_pass, seen_by_hero
from cardodds.errors import OptionError, check_whole, suggestion
from cardodds.games import load_game
from cardodds.games.loader import GameSource
from cardodds.logs.cells import text_keys
from cardodds.logs.deals import (
    LABELS,
    Cards,
    Deals,
    Layout,
    no_boards,
    no_text,
    no_times,
    table_size,
)
from cardodds.logs.identity import card_keys, deal_keys

MOST_DEALS = 1_000_000_000
_PLAIN: dict[str, shufflers.Shuffler] = {
    "fair": shufflers.fair,
    "naive": shufflers.naive,
    "sattolo": shufflers.sattolo,
    "sort": shufflers.sort,
    "modulo": shufflers.modulo,
}
_PLANTED_RATES = {"premium": 0.005, "flops": 0.05, "blitz": 0.1}
SHUFFLES = (*_PLAIN, "riffle", "seeds", *_PLANTED_RATES)
# Blocks grow on a fixed schedule, so that with one seed a longer log begins with the shorter.
_FIRST_BLOCK = 512
_CARDS_IN_A_BLOCK = 2**21


@dataclass(frozen=True)
class Shuffle:
    """A shuffler by name, with its settings. None is the default of each.

    carried: reshuffle the last deal's order and not a fresh deck; the default for `riffle` alone.
    riffles: how many, for `riffle` (3).
    seed_bits: `seeds` has 2 to this power possible shuffles (24).
    rate: the size of a planted fault: `premium` (0.005), `flops` (0.05) or `blitz` (0.1).
    """

    name: str = "fair"
    carried: bool | None = None
    riffles: int | None = None
    seed_bits: int | None = None
    rate: float | None = None

    def __post_init__(self) -> None:
        if self.name not in SHUFFLES:
            hint = (
                suggestion(str(self.name), SHUFFLES) or f"The shuffles are {', '.join(SHUFFLES)}."
            )
            raise OptionError(f"there is no shuffle called {self.name}", hint=hint)
        check_whole("--riffles", self.riffles)
        check_whole("--seed-bits", self.seed_bits)
        self._check_setting("--riffles", self.riffles, ["riffle"], least=1, most=60)
        self._check_setting("--seed-bits", self.seed_bits, ["seeds"], least=1, most=64)
        self._check_setting("--rate", self.rate, list(_PLANTED_RATES), least=0, most=1)

    def _check_setting(
        self, option: str, value: float | None, shuffles: list[str], least: int, most: int
    ) -> None:
        if value is None:
            return
        if self.name not in shuffles:
            raise OptionError(f"{option} goes with --shuffle {' or '.join(shuffles)}")
        if not (isinstance(value, Real) and least <= value <= most):
            raise OptionError(f"{option} must be from {least} to {most}, not {value!r}")

    def shuffler(self) -> shufflers.Shuffler:
        if self.name == "riffle":
            return shufflers.riffle(self.riffles or 3)
        if self.name == "seeds":
            return shufflers.seeds(self.seed_bits or 24)
        # A planted fault starts from a fair shuffle.
        return _PLAIN.get(self.name, shufflers.fair)


def dealt(
    n: int,
    game: GameSource = "holdem",
    *,
    players: int | None = None,
    seed: int | None = None,
    shuffle: Shuffle | str = "fair",
    hero_only: bool = False,
) -> Iterator[Deals]:
    """`n` deals at one table, in batches, just as they would be read from a log.

    With `hero_only` the players fold weak hands, and the log holds what the first seat saw.
    """
    rules = load_game(game)
    shuffle = Shuffle(shuffle) if isinstance(shuffle, str) else shuffle
    players = table_size(rules, players)
    check_whole("-n", n)
    check_whole("--seed", seed)
    if n is None or not 1 <= n <= MOST_DEALS:
        raise OptionError(f"the number of deals must be from 1 to {MOST_DEALS:,}, not {n}")
    if seed is not None and seed < 0:
        raise OptionError(f"--seed must be 0 or more, not {seed}")
    logged = ("p1",) if hero_only else tuple(rules.layout(players))
    layout = Layout(rules, players, logged)
    _check_fit(layout, shuffle, hero_only)
    return _batches(n, layout, shuffle, np.random.default_rng(seed), hero_only)


def _check_fit(layout: Layout, shuffle: Shuffle, hero_only: bool) -> None:
    """Refuse a fault, or a way of logging, that makes no sense in this game."""
    game = layout.game
    has_two_card_hands = game.seats.cards[:1] == (2,) and len(game.deck.ranks) > 2
    has_flop = "flop" in game.zones and layout.players >= 2 and bool(game.deck.ranks)
    has_blitzes = can_all_pass(game) and {"Qc", "Qs", "Qh", "Qd"} <= set(game.deck.index)

    def unfit(needs: str, example: str) -> OptionError:
        message = f"--shuffle {shuffle.name} needs a game with {needs}"
        return OptionError(message, hint=f"Try --game {example}.")

    if shuffle.name == "premium" and not has_two_card_hands:
        raise unfit("two-card hands", "holdem")
    if shuffle.name == "flops" and not has_flop:
        raise unfit("a flop", "holdem")
    if shuffle.name == "blitz" and not has_blitzes:
        raise unfit("queens, trump and a blind", "sheepshead")
    if hero_only and not has_flop:
        raise OptionError("--hero-only needs a game with a flop", hint="Try --game holdem.")


def _batches(
    n: int, layout: Layout, shuffle: Shuffle, rng: Generator, hero_only: bool
) -> Iterator[Deals]:
    done = 0
    for decks in _decks(layout, shuffle, rng):
        cards = decks[:, : layout.width]
        if hero_only:
            cards = seen_by_hero(rng, cards, layout)
        yield _as_deals(np.ascontiguousarray(cards[: n - done]), layout, done, hero_only)
        done += len(cards)
        if done >= n:
            return


def _decks(layout: Layout, shuffle: Shuffle, rng: Generator) -> Iterator[Cards]:
    """Shuffled decks without end, a block at a time. Zones are dealt off the top in turn."""
    live = layout.game.live
    deck = np.repeat(np.arange(len(live), dtype=np.int16), live)
    carried = shuffle.carried
    if carried is None:
        carried = shuffle.name == "riffle"
    rate = _PLANTED_RATES.get(shuffle.name, 0) if shuffle.rate is None else shuffle.rate
    rows, passed = _FIRST_BLOCK, False
    while True:
        orders = shuffle.shuffler()(rng, rows, len(deck))
        decks = shufflers.carry(deck, orders) if carried else deck[orders]
        if shuffle.name == "premium":
            rigging.premium(rng, decks, layout, rate)
        elif shuffle.name == "flops":
            rigging.action_flops(rng, decks, layout, rate)
        elif shuffle.name == "blitz":
            rigging.blitzes(rng, decks, layout, rate, passed)
            passed = bool(all_pass(decks[-1:], layout)[0])
        if carried:
            deck = decks[-1].copy()
        yield decks
        rows = min(2 * rows, _CARDS_IN_A_BLOCK // len(deck))


def _as_deals(cards: Cards, layout: Layout, before: int, hero_only: bool) -> Deals:
    rows = len(cards)
    number = pl.int_range(before + 1, before + rows + 1, eager=True)
    ids = number.cast(pl.String)
    table, time = np.zeros(rows, np.uint64), no_times(rows)
    labels = dict.fromkeys(LABELS, no_text(rows))
    labels |= {"id": ids, "line": number + 1, "record": number}  # Line 1 is the header.
    facts = {}
    if can_all_pass(layout.game):
        facts["all_passed"] = pl.Series("all_passed", all_pass(cards, layout)).cast(pl.String)
    return Deals(
        layout=layout,
        cards=cards,
        extra_boards=no_boards(rows, layout),
        hero=np.full(rows, hero_only),
        key=deal_keys(card_keys(cards, layout), text_keys(ids), table, time),
        table=table,
        time=time,
        labels=pl.DataFrame(labels, schema=LABELS),
        facts=facts,
    )

"""Seeded spots on small decks: seats with weighted ranges, counted by brute force."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations, product
from math import prod
from random import Random

import oracle

from cardodds.cards.ranges import HandRange
from cardodds.games import GameText, load_game

WEIGHTS = [Fraction(1), Fraction(1), Fraction(1, 4), Fraction(333, 1000)]
FINE_WEIGHTS = [Fraction(1), Fraction(123_456_789_012, 10**12), Fraction(1, 10**20)]


@dataclass
class Spot:
    """`ranges` maps each seat to its hands' weights. `shown` are the board's known cards."""

    table: oracle.Table
    ranges: dict
    shown: frozenset

    @property
    def game(self):
        zones = "\n".join(f"{name} = {size}" for name, size in self.table.zones.items())
        text = (
            f'extends = "holdem"\n[deck]\nranks = "{" ".join(self.table.ranks)}"\n'
            f'suits = "{" ".join(self.table.suits)}"\n[seats]\ncards = {self.table.hand}\n'
            f"[zones]\n{zones}"
        )
        return load_game(GameText(text))

    def known(self, game):
        def numbers(cards):
            return tuple(sorted(game.deck.index[card.name] for card in cards))

        size = self.table.hand
        seats = {
            seat: HandRange.of({numbers(hand): w for hand, w in hands.items()}, size)
            for seat, hands in self.ranges.items()
        }
        return seats | {"flop": numbers(self.shown)}

    def chances(self, value, by=lambda deal: None, given=lambda deal: True):
        """The chance of each value, for each key."""
        found = defaultdict(Counter)
        for hands in product(*(hands.items() for hands in self.ranges.values())):
            held = [card for hand, _ in hands for card in hand] + list(self.shown)
            if len(set(held)) < len(held):
                continue
            weight = prod(weight for _, weight in hands)
            seats = {seat: hand for seat, (hand, _) in zip(self.ranges, hands, strict=True)}
            left = [card for card in self.table.deck if card not in held]
            to_come = self.table.zones | {"flop": self.table.zones["flop"] - len(self.shown)}
            for deal in oracle.deals(left, to_come):
                deal["flop"] |= self.shown
                deal |= seats | {"board": deal["flop"] | deal["turn"] | deal["river"]}
                if given(deal):
                    found[by(deal)][value(deal)] += weight
        return {key: shares(weights) for key, weights in found.items()}

    def strength(self, deal, seat):
        return oracle.strength(self.table.rules, deal[seat] | deal["board"])

    def share(self, deal, seat):
        strengths = [self.strength(deal, each) for each in self.ranges]
        if self.strength(deal, seat) < max(strengths):
            return 0
        return Fraction(1, strengths.count(max(strengths)))


def shares(weights):
    return {value: Fraction(weight) / sum(weights.values()) for value, weight in weights.items()}


def random_spot(seed, seats=2, hand=2):
    random = Random(seed)
    ranks, suits = random.choice([("9TJQKA", 2), ("789TJQKA", 2), ("TJQKA", 3), ("JQKA", 4)])
    zones = {"flop": 3, "turn": 1, "river": random.choice([0, 1])}
    table = oracle.Table(ranks, oracle.SUITS[:suits], hand=hand, zones=zones)
    table.rules = oracle.Rules(top=len(ranks))
    shown = frozenset(random.sample(table.deck, random.choice([2, 3, 3]) if seats < 3 else 3))
    levels = random.choice([WEIGHTS, WEIGHTS, WEIGHTS[:1], FINE_WEIGHTS])
    ranges = {f"p{i + 1}": _random_range(table, levels, random) for i in range(seats)}
    return Spot(table, ranges, shown)


def _random_range(table, levels, random):
    """Either any hands, or whole kinds of hand, which treat the suits alike."""
    hands = list(map(frozenset, combinations(table.deck, table.hand)))
    if random.random() < 0.5:
        return {hand: random.choice(levels) for hand in random.sample(hands, 9)}
    kinds = defaultdict(list)
    for hand in hands:
        kinds[oracle.ranks(hand), oracle.shape(hand, table.suits)].append(hand)
    chosen = {kind: random.choice(levels) for kind in random.sample(sorted(kinds), 3)}
    return {hand: weight for kind, weight in chosen.items() for hand in kinds[kind]}

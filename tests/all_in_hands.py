"""Invented all-ins, settled by a plain oracle and written as each site would write them."""

import json
from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import combinations

RANKS = "23456789TJQKA"
DECK = [rank + suit for rank in RANKS for suit in "cdhs"]
NAMES = ["Hero", "Ann B", "Ann", "x: folds", "9 (lives)"]
BLINDS = (60, 120)
STREETS = {"flop": slice(0, 3), "turn": slice(3, 4), "river": slice(4, 5)}


def high(five):
    counts = Counter(RANKS.index(card[0]) for card in five)
    ranks = sorted(counts, key=lambda rank: (counts[rank], rank), reverse=True)
    if ranks == [12, 3, 2, 1, 0]:
        ranks = [3, 2, 1, 0, -1]
    shape = sorted(counts.values(), reverse=True)
    straight = len(ranks) == 5 and ranks[0] - ranks[4] == 4
    flush = len({card[1] for card in five}) == 1
    made = {(1, 1): [5], (0, 1): [3, 1, 3], (1, 0): [3, 1, 2]}
    return made.get((straight, flush), shape), ranks


def low(five):
    ranks = sorted({(RANKS.index(card[0]) + 1) % 13 for card in five}, reverse=True)
    return [-rank for rank in ranks] if len(ranks) == 5 and ranks[0] <= 7 else []


def fives(hand, board):
    if len(hand) == 2:
        return combinations(hand + board, 5)
    return [two + three for two in combinations(hand, 2) for three in combinations(board, 3)]


@dataclass
class Spot:
    """Everyone pays an ante and the blind. On `street`, the deepest bets all, and the rest call,
    but for the last seat, who folds."""

    stacks: list
    hands: list
    board: list
    street: str
    ante: int = 0
    hi_lo: bool = False

    @staticmethod
    def random(rng, cards=2, hi_lo=False, street="turn"):
        seats = rng.randint(3, 5)
        deck = rng.sample(DECK, 5 + cards * seats)
        stacks = [1200 * rng.randint(1, 6) for _ in range(seats)]
        hands = [deck[5 + cards * at :][:cards] for at in range(seats)]
        return Spot(stacks, hands, deck[:5], street, rng.choice((0, 120)), hi_lo)

    @property
    def live(self):
        return range(len(self.stacks) - 1)

    @property
    def bettor(self):
        return max(self.live, key=self.stacks.__getitem__)

    @cached_property
    def stakes(self):
        called = sorted(self.stacks[:-1])[-2]
        return [min(stack, called) for stack in self.stacks[:-1]] + [self.ante + BLINDS[1]]

    @property
    def uncalled(self):
        return self.stacks[self.bettor] - self.stakes[self.bettor]

    def takes(self, board):
        """Each layer of chips goes to the best of those who paid for it."""
        highs = [max(map(high, fives(hand, board))) for hand in self.hands[:-1]]
        lows = [self.hi_lo and max(map(low, fives(hand, board))) for hand in self.hands[:-1]]
        takes, below = [Fraction(0)] * len(self.stacks), 0
        for level in sorted(set(self.stakes)):
            layer = (level - below) * sum(stake >= level for stake in self.stakes)
            able = [seat for seat in self.live if self.stakes[seat] >= level]
            halves = [highs, lows] if any(lows[seat] for seat in able) else [highs]
            for scores in halves:
                winners = [seat for seat in able if scores[seat] == max(scores[s] for s in able)]
                for seat in winners:
                    takes[seat] += Fraction(layer, len(winners) * len(halves))
            below = level
        return takes

    @cached_property
    def won(self):
        return [int(take) for take in self.takes(self.board)]

    def expected(self, folded_known=False):
        """The hero's mean net."""
        seen = self.board[: STREETS[self.street].stop]
        gone = set(seen).union(*(self.hands if folded_known else self.hands[:-1]))
        rests = list(combinations([card for card in DECK if card not in gone], 5 - len(seen)))
        total = sum(self.takes(seen + list(rest))[0] for rest in rests)
        return total / len(rests) - self.stakes[0]

    def events(self):
        """(kind, seat or street, amount added, the seat's total in the round)."""
        seats = range(len(self.stacks))
        small, big = BLINDS
        yield from (("ante", seat, self.ante, 0) for seat in seats if self.ante)
        yield from [("small", 0, small, small), ("big", 1, big, big), ("deal", 0, 0, 0)]
        yield from (("call", seat, big, big) for seat in seats[2:])
        yield from [("call", 0, big - small, big), ("check", 1, 0, 0)]
        betting = True
        for street in STREETS:
            yield "street", street, 0, 0
            if street == self.street:
                left = [stack - self.ante - big for stack in self.stacks]
                for seat in sorted(self.live, key=lambda seat: seat != self.bettor):
                    yield "bet" if seat == self.bettor else "call", seat, left[seat], left[seat]
                yield "fold", seats[-1], 0, 0
                betting = False
            elif betting:
                yield from (("check", seat, 0, 0) for seat in seats)

    def collected(self, with_uncalled):
        wins = list(self.won)
        wins[self.bettor] += self.uncalled * with_uncalled
        return wins

    @property
    def game(self):
        name = "Hold'em" if len(self.hands[0]) == 2 else "Omaha"
        return f"{name} Hi/Lo" if self.hi_lo else name


VERBS = {
    "ante": "posts ante {}",
    "small": "posts small blind {}",
    "big": "posts big blind {}",
    "call": "calls {}",
    "bet": "bets {}",
    "check": "checks",
    "fold": "folds",
}


def _lines(spot, names, gap, money, dealing, street_line, verbs=VERBS):
    lines = []
    for kind, who, added, _ in spot.events():
        if kind == "deal":
            lines += dealing
        elif kind == "street":
            cards = STREETS[who]
            lines.append(street_line(who, spot.board[: cards.start], spot.board[cards]))
        else:
            lines.append(names[who] + gap + verbs[kind].format(money(added)))
    return lines


def _starred(street, before, new):
    groups = " ".join(f"[{' '.join(cards)}]" for cards in (before, new) if cards)
    return f"*** {street.upper()} *** {groups}"


def _dollars(cents):
    return f"${cents / 100:,.2f}"


def _euros(cents):
    return f"{cents / 100:.2f}€".replace(".", ",")


def _seats(spot, names, money):
    return [f"Seat {at + 1}: {names[at]} ({money(stack)})" for at, stack in enumerate(spot.stacks)]


def _shows(spot, gap):
    return [f"{NAMES[seat]}{gap}shows [{' '.join(spot.hands[seat])}]" for seat in spot.live]


def _wins(wins, line, money, names=NAMES):
    return [line.format(names[seat], money(won)) for seat, won in enumerate(wins) if won]


def _dealt(spot):
    return f"Dealt to Hero [{' '.join(spot.hands[0])}]"


def pokerstars(spot, number):
    return [
        f"PokerStars Hand #{number}: {spot.game} No Limit ($0.60/$1.20) - 2024/03/14 20:01:07",
        "Table 'Hilo' 6-max Seat #1 is the button",
        *_seats(spot, NAMES, _dollars),
        *_lines(spot, NAMES, ": ", _dollars, ["*** HOLE CARDS ***", _dealt(spot)], _starred),
        f"Uncalled bet ({_dollars(spot.uncalled)}) returned to {NAMES[spot.bettor]}",
        'Ann said, "Hero collected $5 from pot"',
        *_shows(spot, ": "),
        *_wins(spot.won, "{} collected {} from pot", _dollars),
        "*** SUMMARY ***",
        f"Total pot {_dollars(sum(spot.stakes))} | Rake $0",
    ]


def winamax(spot, number):
    return [
        f"Winamax Poker - CashGame - HandId: #1-2-{number} - {spot.game} no limit (0,60€/1,20€)"
        " - 2024/03/14 20:01:07 UTC",
        *_seats(spot, NAMES, _euros),
        *_lines(spot, NAMES, " ", _euros, [_dealt(spot), "*** PRE-FLOP ***"], _starred),
        *_shows(spot, " "),
        *_wins(spot.collected(True), "{} collected {} from pot", _euros),
        "*** SUMMARY ***",
        "Total pot 1€ | No rake",
    ]


def _dealing(spot, header, wins):
    def street_line(street, _, new):
        return f"** Dealing {street} ** [ {', '.join(new)} ]"

    dealing = ["** Dealing down cards **", _dealt(spot)]
    moves = _lines(spot, NAMES, " ", lambda cents: f"[{_dollars(cents)}]", dealing, street_line)
    return [*header, *_seats(spot, NAMES, _dollars), *moves, *_shows(spot, " "), *wins]


def poker888(spot, number):
    header = [
        f"***** 888poker Hand History for Game {number} *****",
        f"$0.60/$1.20 Blinds No Limit {spot.game} - *** 17 09 2023 20:41:08",
    ]
    wins = _wins(spot.collected(number % 2), "{} collected [ {} ]", _dollars)
    return _dealing(spot, header, wins)


def partypoker(spot, number):
    header = [
        f"***** Hand History for Game {number} *****",
        f"$120 USD NL {spot.game} - Monday, August 30, 16:08:09 EDT 2010",
    ]
    return _dealing(spot, header, _wins(spot.collected(True), "{} wins {} USD", _dollars))


def ignition(spot, number):
    names = ["Small Blind  [ME]", "Big Blind", "UTG", "UTG+1", "Dealer"]
    dealing = [
        f"{name} : Card dealt to a spot [{' '.join(hand)}]"
        for name, hand in zip(names, spot.hands, strict=False)
    ]
    verbs = VERBS | {"ante": "Ante chip {}", "small": "Small Blind {}", "bet": "All-in {}"}
    # Old files mark no streets.
    street_line = _starred if number % 2 else lambda *_: ""
    dealing.insert(0, "*** HOLE CARDS ***")
    return [
        f"Ignition Hand #{number} TBL#1 {spot.game} No Limit - 2016-10-16 13:55:35",
        *_seats(spot, [name.replace("  ", " ") for name in names], _dollars),
        *filter(None, _lines(spot, names, " : ", _dollars, dealing, street_line, verbs)),
        f"{names[spot.bettor]} : Return uncalled portion of bet {_dollars(spot.uncalled)}",
        *_wins(spot.won, "{} : Hand result {}", _dollars, names),
        "*** SUMMARY ***",
        f"Board [{' '.join(spot.board)}]",
    ]


def phh(spot, number):
    actions = [f"d dh p{at + 1} {''.join(hand)}" for at, hand in enumerate(spot.hands)]
    for kind, who, _, total in spot.events():
        if kind == "street":
            actions.append(f"d db {''.join(spot.board[STREETS[who]])}")
        elif verb := {"call": "cc", "check": "cc", "fold": "f", "bet": f"cbr {total / 100}"}.get(
            kind
        ):
            actions.append(f"p{who + 1} {verb}")
    seats = len(spot.stacks)
    variants = {"Hold'em": "NT", "Omaha": "PO", "Omaha Hi/Lo": "FO/8"}
    return [
        f"[{number}]\nvariant = '{variants[spot.game]}'\nhand = {number}\nactions = {actions}",
        f"antes = {[spot.ante / 100] * seats}\nplayers = {NAMES[:seats]}",
        f"blinds_or_straddles = {[0.6, 1.2, 0, 0, 0][:seats]}",
        f"starting_stacks = {[stack / 100 for stack in spot.stacks]}",
    ]


def ohh(spot, number):
    words = {"ante": "Post Ante", "small": "Post SB", "big": "Post BB", "deal": "Dealt Cards"}
    rounds = [{"street": "Preflop", "actions": []}]
    for kind, who, added, _ in spot.events():
        if kind == "street":
            rounds.append({"street": who.title(), "cards": spot.board[STREETS[who]], "actions": []})
        else:
            action = {"player_id": who, "action": words.get(kind, kind.title())}
            rounds[-1]["actions"].append(action | {"amount": added / 100, "cards": spot.hands[who]})
    shows = [{"player_id": s, "action": "Shows Cards", "cards": spot.hands[s]} for s in spot.live]
    wins = [{"player_id": at, "win_amount": won / 100} for at, won in enumerate(spot.won)]
    hand = {
        "game_number": number,
        "game_type": spot.game.replace(" Hi/Lo", "HiLo"),
        "hero_player_id": 0,
        "players": [
            {"id": at, "name": NAMES[at], "starting_stack": stack / 100}
            for at, stack in enumerate(spot.stacks)
        ],
        "rounds": [*rounds, {"street": "Showdown", "actions": shows}],
        "pots": [{"rake": 0, "player_wins": wins}],
    }
    return [json.dumps({"ohh": hand})]


def ipoker(spot, number):
    def cards(kind, player, held):
        return f'<cards type="{kind}" player="{player}">{" ".join(c[::-1] for c in held)}</cards>'

    paid = [*spot.stacks[:-1], spot.stakes[-1]]
    lines = [
        f"<session><gametype>{spot.game} NL $0.60/$1.20</gametype><nickname>Hero</nickname>",
        f'<game gamecode="{number}">',
        *(
            f'<player seat="{at}" name="{NAMES[at]}" chips="{_dollars(spot.stacks[at])}" '
            f'bet="{_dollars(paid[at])}" win="{_dollars(won)}"/>'
            for at, won in enumerate(spot.collected(True))
        ),
        '<round no="1">',
        *(cards("Pocket", NAMES[seat], spot.hands[seat]) for seat in spot.live),
    ]
    types = {"fold": 0, "small": 1, "big": 2, "call": 3, "check": 4, "bet": 7, "ante": 15}
    for kind, who, added, _ in spot.events():
        if kind == "street":
            lines.append(f'</round><round no="{STREETS[who].stop - 1}">')
            lines.append(cards(who.title(), "", spot.board[STREETS[who]]))
        elif kind in types:
            lines.append(
                f'<action player="{NAMES[who]}" type="{types[kind]}" sum="{added / 100}"/>'
            )
    return [*lines, "</round></game></session>"]


def pokernow(spot, number):
    """The entries, oldest first."""
    verbs = VERBS | {kind: f"posts a {kind} blind of {{}}" for kind in ("small", "big")}
    stacks = [f'#{at + 1} "{NAMES[at]}" ({stack / 100})' for at, stack in enumerate(spot.stacks)]
    entries = [
        f"-- starting hand #{number} (id: h{number}) (No Limit {spot.game}) --",
        f"Player stacks: {' | '.join(stacks)}",
        f"Your hand is {', '.join(spot.hands[0])}",
    ]
    for kind, who, added, total in spot.events():
        if kind == "street":
            entries.append(f"{who.title()}: [{', '.join(spot.board[STREETS[who]])}]")
        elif kind != "deal":
            entries.append(f'"{NAMES[who]}" {verbs[kind].format((total or added) / 100)}')
    return [
        *entries,
        f'Uncalled bet of {spot.uncalled / 100} returned to "{NAMES[spot.bettor]}"',
        *(f'"{NAMES[seat]}" shows a {", ".join(spot.hands[seat])}.' for seat in spot.live),
        *_wins(spot.won, '"{}" collected {} from pot', lambda cents: cents / 100),
    ]


WRITERS = [pokerstars, winamax, poker888, partypoker, ignition, phh, ohh, ipoker, pokernow]


def history(spots, writer):
    hands = [writer(spot, 70_000_000 + at) for at, spot in enumerate(spots)]
    if writer is pokernow:
        quoted = ['"' + entry.replace('"', '""') + '",,' for hand in hands for entry in hand]
        return "\n".join(["entry,at,order", *reversed(quoted)])
    return "\n\n\n".join("\n".join(hand) for hand in hands) + "\n"

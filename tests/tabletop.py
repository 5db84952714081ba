"""Poker cards by name, ranked by the oracle, for the tests of equity, outs and draw."""

import oracle

CARDS = {card.name: card for card in oracle.Table().deck}
RULES = {
    "holdem": oracle.Rules(),
    "omaha": oracle.Rules(use=(2, 3)),
    "shortdeck": oracle.Rules(
        top=9, order=(*oracle.ORDER[:5], "full_house", "flush", *oracle.ORDER[7:])
    ),
}
SHORT = {card.name: card for card in oracle.Table(ranks="6789TJQKA").deck}


def deck(game="holdem"):
    return list(SHORT if game == "shortdeck" else CARDS)


def strength(hand, board=None, game="holdem", wild=()):
    cards = SHORT if game == "shortdeck" else CARDS
    piles = (pile and frozenset(cards[name] for name in pile) for pile in (hand, board))
    return oracle.strength(RULES[game]._replace(wild=frozenset(wild)), *piles)


def category(hand, board=None, game="holdem", wild=()):
    return RULES[game].order[strength(hand, board, game, wild)[0]]

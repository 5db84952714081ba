"""The money of PokerNow's logs, whose entries are a text history with the names in quotes."""

import re
from collections import Counter
from dataclasses import replace

from cardodds.logs.betting.dialects import DIALECTS
from cardodds.logs.betting.hand import Hand
from cardodds.logs.betting.settling import settle
from cardodds.logs.betting.text import replay
from cardodds.logs.readers.records import RAW, Record

_QUOTED_NAME = re.compile(r'^(Uncalled bet of \S+ returned to )?"(.{1,200})"(?= [a-z]|$)', re.M)
_OWN = re.compile(r"^Your hand is (.*)", re.MULTILINE)
_SHOWS = re.compile(r'^"(.{1,200})" shows a (.*)\.$', re.MULTILINE)
_DEALER = re.compile(r'\(dealer: ".*')


def owner(records: list[Record]) -> str | None:
    """The log never names its owner, who is whoever shows the cards that it calls yours."""
    votes: Counter[str] = Counter()
    for record in records:
        if own := _OWN.search(record[RAW]):
            held = set(own[1].split(", "))
            shows = _SHOWS.findall(record[RAW])
            votes.update(name for name, cards in shows if held >= set(cards.split(", ")))
    return max(votes, key=votes.__getitem__, default=None)


def read_hand(record: Record, hero: str | None) -> Hand:
    text = record[RAW]
    table = replay(_QUOTED_NAME.sub(r"\1\2", _DEALER.sub("", text, 1)), DIALECTS["pokernow"])
    table.hero = hero
    hand = settle(table, record)
    if hand.showdown:
        # The record has had to guess whose the owner's cards are, from this hand alone.
        cards = dict(_SHOWS.findall(text))
        if hero and (own := _OWN.search(text)):
            cards[hero] = own[1]
        hand.showdown = replace(hand.showdown, cards=cards, folded="")
    return hand

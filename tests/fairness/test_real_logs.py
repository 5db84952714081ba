"""Other people's histories, read in place from the folder that CARDODDS_REAL_LOGS names.

Its `expected.json` maps each log's path in the folder to what another reader found there: `hands`,
`game`, and any of the keys that `poker` or `bridge` gives below.
"""

import json
import os
from pathlib import Path

import pytest

import cardodds
from cardodds.errors import LogError
from cardodds.logs.ledger import Ledger
from cardodds.logs.readers.options import Options
from cardodds.logs.reading import read_chunks

FOLDER = os.environ.get("CARDODDS_REAL_LOGS", "")
LOGS = Path(FOLDER)
EXPECTED = json.loads((LOGS / "expected.json").read_text("utf-8")) if FOLDER else {}
pytestmark = [
    pytest.mark.thorough,
    pytest.mark.skipif(not FOLDER, reason="CARDODDS_REAL_LOGS names no folder"),
]


def names(deals, zone):
    return [deals.game.deck.cards[card].name for card in deals.zone(zone)[0] if card >= 0]


def poker(first, batches):
    seats = [names(first, seat) for seat in first.layout.logged]
    return {
        "with_hero": sum(deals.hero.sum() for deals in batches),
        "with_flop": sum(deals.seen("flop").sum() for deals in batches if deals.layout.streets),
        "multi_board": sum((deals.extra_boards >= 0).any(axis=(1, 2)).sum() for deals in batches),
        "first_id": first.labels["id"][0],
        "first_hero": names(first, "hero") if first.hero[0] else None,
        "first_board": names(first, "board"),
        "first_holes": sorted(seats),
    }


def bridge(first, batches, ledger):
    north = names(first, "north")
    suits = ("".join(r for r in "AKQJT98765432" if r + suit in north) for suit in "shdc")
    return {
        "first_north": ".".join(suits),
        "distinct_real_deals": sum(deals.seen("north").sum() for deals in batches),
        "placeholder_records": ledger.placeholders,
    }


@pytest.mark.parametrize("name", EXPECTED)
def test_the_record_count_and_first_cards(name):
    expected, ledger = dict(EXPECTED[name]), Ledger()
    try:
        chunks = list(read_chunks(LOGS / name, Options(keep_empty=True), ledger))
    except LogError:
        assert ledger.records == ledger.empty == expected["hands"]
        assert expected["with_hero"] == expected["with_flop"] == 0
        return
    first = min(chunks[0], key=lambda deals: deals.labels["record"][0])
    batches = [deals for chunk in chunks for deals in chunk]
    games = ledger.variants.copy()
    for deals in batches:
        games[deals.game.name] += len(deals)
    found = bridge(first, batches, ledger) if "bridge" in games else poker(first, batches)
    found |= {"hands": ledger.records, "game": games if len(games) > 1 else first.game.name}
    expected.get("first_holes", []).sort()
    assert {key: expected.get(key, value) for key, value in found.items()} == found


@pytest.mark.parametrize("name", EXPECTED)
def test_no_real_log_is_called_inconsistent(name):
    try:
        assert cardodds.audit(LOGS / name).consistent
    except cardodds.Error as error:
        assert "no usable deal" in str(error)

"""Reading logs into plain values, for the tests of the readers."""

from pathlib import Path

from cardodds.logs.ledger import Ledger
from cardodds.logs.readers.options import Options
from cardodds.logs.reading import in_order_dealt, read_chunks

HISTORIES = Path(__file__).parent / "logs" / "histories"


def read_deals(paths, ledger, *, game=None, players=None, workers=None):
    """Every usable deal, as batches in the order dealt."""
    chunks = read_chunks(paths, Options.of(game, players), ledger, workers=workers)
    return in_order_dealt(deals for chunk in chunks for deals in chunk)


def spelled(deals, row):
    """The zones that were seen in one deal, as text."""
    zones = {zone: deals.zone(zone)[row] for zone in deals.layout.zones}
    return {zone: deals.game.deck.spell(cards) for zone, cards in zones.items() if cards[0] >= 0}


def read(paths, **options):
    """Each deal as a dict, and the ledger."""
    ledger, rows = Ledger(), []
    for deals in read_deals(paths, ledger, **options):
        numbers = {name: deals.numbers(name).tolist() for name in deals.facts}
        for row, labels in enumerate(deals.labels.select("id", "table").to_dicts()):
            rows.append(
                {
                    "game": deals.game.name,
                    "players": deals.layout.players,
                    "logged": deals.layout.logged,
                    "cards": spelled(deals, row),
                    "extra": [run for run in deals.extra_boards[row].tolist() if max(run) >= 0],
                    "hero": bool(deals.hero[row]),
                    "key": int(deals.key[row]),
                    "time": str(deals.time[row].astype("datetime64[s]")),
                    "facts": {name: str(values[row]) for name, values in numbers.items()},
                    **labels,
                }
            )
    assert ledger.deals == len(rows)
    return rows, ledger


def saved(folder, content, name="log.csv"):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path

"""How fast logs are read: PokerStars hands beside pokerkit, a large deal log, and many small ones.

Run `python benchmarks/reading.py`, with the `peers` extra installed. It writes its own hands,
checks that both readers find the same cards, and exits with 1 if a ratio misses.
"""

import argparse
import math
import random
import tempfile
import time
import warnings
from collections.abc import Callable
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

import cardodds
from cardodds.logs.deals import Deals
from cardodds.logs.ledger import Ledger
from cardodds.logs.readers.options import Options
from cardodds.logs.reading import in_order_dealt, read_chunks

TARGET = 100
MOST_FOR_MANY_FILES = 3
FILES, DEALS_IN_A_FILE = 500, 200
RUNS = 3
DECK = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"]
NAMES = ("Alder", "birch_77", "Cedar", "Hero", "elm.tree", "Fir2009")
STREETS = (("FLOP", 3), ("TURN", 4), ("RIVER", 5))


def pokerstars_hand(number: int, rng: random.Random) -> str:
    """A six-handed hand: a raise, and then folds, or a call and one to three streets."""
    cards = rng.sample(DECK, 17)
    holes = {name: " ".join(cards[5 + 2 * at : 7 + 2 * at]) for at, name in enumerate(NAMES)}
    button, small, big, *early = (NAMES[(number + at) % 6] for at in range(6))
    streets = rng.choice((0, 0, 1, 2, 3))
    when = datetime(2024, 1, 1) + timedelta(seconds=40 * number)
    lines = [
        f"PokerStars Hand #{200_000_000_000 + number}:  Hold'em No Limit ($1/$2 USD)"
        f" - {when:%Y/%m/%d %H:%M:%S} ET",
        f"Table 'Vega II' 6-max Seat #{number % 6 + 1} is the button",
        *(f"Seat {seat}: {name} ($200 in chips)" for seat, name in enumerate(NAMES, 1)),
        f"{small}: posts small blind $1",
        f"{big}: posts big blind $2",
        "*** HOLE CARDS ***",
        f"Dealt to Hero [{holes['Hero']}]",
        *(f"{name}: folds" for name in early),
        f"{button}: raises $4 to $6",
        f"{small}: folds",
        f"{big}: calls $4" if streets else f"{big}: folds",
    ]
    for at, (street, size) in enumerate(STREETS[:streets], 1):
        earlier = f"[{' '.join(cards[: size - 1])}] [{cards[size - 1]}]"
        lines.append(f"*** {street} *** " + (earlier if size > 3 else f"[{' '.join(cards[:3])}]"))
        answer = "folds" if at == streets < 3 else "calls $4"
        lines += [f"{big}: checks", f"{button}: bets $4", f"{big}: {answer}"]
    if streets == 3:
        lines += [
            "*** SHOW DOWN ***",
            *(f"{p}: shows [{holes[p]}] (a hand)" for p in (button, big)),
        ]
    else:
        lines.append(f"Uncalled bet ($4) returned to {button}")
    pot = (5, 13, 21, 37)[streets]
    lines += [
        f"{button} collected ${pot} from pot",
        "*** SUMMARY ***",
        f"Total pot ${pot} | Rake $0",
    ]
    if streets:
        lines.append(f"Board [{' '.join(cards[: streets + 2])}]")
    for seat, name in enumerate(NAMES, 1):
        if streets == 3 and name in (button, big):
            lines.append(f"Seat {seat}: {name} showed [{holes[name]}] and had a hand")
        else:
            fate = f"collected (${pot})" if name == button else "folded before Flop (didn't bet)"
            lines.append(f"Seat {seat}: {name} {fate}")
    return "\n".join(lines) + "\n\n\n\n"


def read_deals(path: Path, game: str | None = None) -> list[Deals]:
    chunks = read_chunks(path, Options.of(game, None), Ledger())
    return list(in_order_dealt(deals for chunk in chunks for deals in chunk))


def timed(work: Callable[[], Any]) -> tuple[float, Any]:
    """The processor time, summed over all threads, and the result."""
    start = time.process_time()
    result = work()
    return time.process_time() - start, result


def against_pokerkit(folder: Path, hands: int, peer_hands: int) -> float:
    from pokerkit import HandHistory

    warnings.filterwarnings("ignore", module="pokerkit")
    rng = random.Random(1)
    texts = [pokerstars_hand(number, rng) for number in range(hands)]
    path = folder / "hands.txt"
    path.write_text("".join(texts), "utf-8")
    sample = "".join(texts[:peer_hands])
    ours = theirs = math.inf
    # Taking turns gives both the same share of a busy machine.
    for _ in range(RUNS):
        seconds, batches = timed(lambda: read_deals(path))
        ours = min(ours, seconds)
        seconds, histories = timed(lambda: list(HandHistory.from_pokerstars(sample)))
        theirs = min(theirs, seconds)
    deals = Deals.concat(batches)
    assert (len(deals), len(histories)) == (hands, peer_hands)
    for history, hero, board in zip(
        histories, deals.zone("hero"), deals.zone("board"), strict=False
    ):
        spell = deals.game.deck.spell
        actions = [action.split() for action in history.actions]
        assert spell(hero).replace(" ", "") in [a[3] for a in actions if a[:2] == ["d", "dh"]]
        turned = "".join(a[2] for a in actions if a[:2] == ["d", "db"])
        assert spell(board[board >= 0]).replace(" ", "") == turned
    ratio = (hands / ours) / (peer_hands / theirs)
    print(f"PokerStars hands a second: {hands / ours:,.0f}")
    print(f"pokerkit: {peer_hands / theirs:,.0f}")
    print(f"{ratio:.0f} times as fast (target {TARGET})")
    return ratio


def deal_log(folder: Path, deals: int) -> None:
    for suffix in ("csv", "parquet", "jsonl"):
        path = folder / f"deals.{suffix}"
        cardodds.deal(deals, path, game="sheepshead", seed=1)
        seconds, count = timed(lambda path=path: sum(map(len, read_deals(path, game="sheepshead"))))
        print(f"{count:,} Sheepshead deals from {suffix}: {seconds:.2f} s")


def many_files(folder: Path) -> float:
    """How many times as long `convert` takes for small files as for the same deals in one."""
    deals = cardodds.deal(FILES * DEALS_IN_A_FILE, players=6, seed=1)
    assert deals is not None
    one, many, output = folder / "one.csv", folder / "many", folder / "out.csv"
    deals.write_csv(one)
    many.mkdir()
    for number, part in enumerate(deals.iter_slices(DEALS_IN_A_FILE)):
        part.write_csv(many / f"{number}.csv")
    seconds = {one: math.inf, many: math.inf}
    for _ in range(RUNS):
        for path in seconds:
            taken, account = timed(lambda path=path: cardodds.convert(path, output))
            assert account.deals == len(deals)
            seconds[path] = min(seconds[path], taken)
    ratio = seconds[many] / seconds[one]
    print(f"{len(deals):,} deals in one file: {seconds[one]:.2f} s")
    print(f"in {FILES} files: {ratio:.1f} times as long (target {MOST_FOR_MANY_FILES} at most)")
    return ratio


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=40_000)
    parser.add_argument("--peer-hands", type=int, default=400)
    parser.add_argument("--deals", type=int, default=430_000, help="0 leaves the deal log out")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        ratio = against_pokerkit(Path(folder), options.hands, options.peer_hands)
        slowdown = many_files(Path(folder))
        if options.deals:
            deal_log(Path(folder), options.deals)
    return int(ratio < TARGET or slowdown > MOST_FOR_MANY_FILES)


if __name__ == "__main__":
    raise SystemExit(main())

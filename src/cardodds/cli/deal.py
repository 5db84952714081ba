"""`cardodds deal`."""

from typing import Annotated

from cardodds.cli import options, terminal
from cardodds.cli.options import option
from cardodds.cli.progress import progress_bar
from cardodds.prose import counted

_SHUFFLES = (
    "fair; the bugs naive, sattolo, sort, modulo, riffle and seeds; or the rigged premium, flops "
    "and blitz. [fair]"
)
_CARRIED = "Reshuffle the last deal's order, or a fresh deck. [fresh; carried for riffle]"
_RATE = "The size of a rigging. [premium 0.005, flops 0.05, blitz 0.1]"

Deals = Annotated[int, options.count_option("-n", "--deals", about="How many. [1000]")]
Players = Annotated[int | None, option("--players", "N", "The table size. [the game's]")]
Seed = Annotated[int, option("--seed", "S", "One seed always gives the same log. [0]")]
Shuffle = Annotated[str, option("--shuffle", "NAME", _SHUFFLES)]
Carried = Annotated[bool | None, option("--carried/--fresh", None, _CARRIED)]
Riffles = Annotated[int | None, option("--riffles", "N", "Riffles in a shuffle. [3]")]
SeedBits = Annotated[
    int | None, option("--seed-bits", "B", "seeds has 2^B possible shuffles. [24]")
]
Rate = Annotated[float | None, option("--rate", "R", _RATE)]
HeroOnly = Annotated[
    bool, option("--hero-only", None, "Log what one player sees, as the others fold or stay.")
]


def command(
    n: Deals = 1000,
    output: options.LogOutput = None,
    game: options.Game = None,
    decks: options.Decks = None,
    players: Players = None,
    seed: Seed = 0,
    shuffle: Shuffle = "fair",
    carried: Carried = None,
    riffles: Riffles = None,
    seed_bits: SeedBits = None,
    rate: Rate = None,
    hero_only: HeroOnly = False,
) -> None:
    """Write a log of deals from a fair or a faulty shuffler, for trying the audit.

    \b
    cardodds deal -n 5000 --shuffle naive -o naive.csv
    cardodds audit naive.csv
    """
    from cardodds.dealer.api import deal

    with progress_bar() as progress:
        deal(
            n,
            terminal.data_output() if output is None else output,
            game=game or "holdem",
            decks=decks,
            players=players,
            seed=seed,
            shuffle=shuffle.lower(),
            carried=carried,
            riffles=riffles,
            seed_bits=seed_bits,
            rate=rate,
            hero_only=hero_only,
            progress=progress,
        )
    if output is not None:
        terminal.note(f"Wrote {counted(n, 'deal')} to {output}.")

"""`cardodds.luck`."""

from collections.abc import Sequence

from cardodds.allins.report import Luck
from cardodds.allins.tally import Tally
from cardodds.errors import LogError, OptionError, suggestion
from cardodds.logs.betting.reading import read_hands
from cardodds.logs.ledger import Ledger
from cardodds.logs.reading import Paths, path_list
from cardodds.prose import counted, visible
from cardodds.workers.pool import Progress

_NAMES_LISTED = 8


class NoPlayerError(OptionError):
    """The logs lack the player. `players` are those with the most hands, and how many."""

    players: Sequence[tuple[str, int]] = ()


def luck(logs: Paths, *, player: str | None = None, progress: Progress | None = None) -> Luck:
    """A player's all-in luck in poker hand histories: files, folders or archives.

    The player is each log's own hero, unless one is named.
    """
    if player is not None and not (isinstance(player, str) and player):
        raise OptionError(f"--player takes a name, not {player!r:.60}")
    paths = path_list(logs)
    if not paths:
        raise OptionError("name the hand histories to read", hint="cardodds luck hands/")
    ledger = Ledger()
    tally = Tally(player, ledger)
    for logged in read_hands(paths, ledger, progress):
        tally.add(logged)
    groups = tally.groups()
    if not groups:
        raise _nothing_found(tally)
    return Luck(
        players=[name for name, _ in tally.followed.most_common()],
        groups=groups,
        ledger=ledger,
        hands_without=tally.hands_without,
        folded_unknown=tally.folded_unknown,
    )


def _nothing_found(tally: Tally) -> LogError | OptionError:
    if not tally.others:
        reasons = "\n".join(tally.ledger.set_aside())
        return LogError("no poker hand with its betting was found", hint=reasons or None)
    likeliest = tally.others.most_common(_NAMES_LISTED)
    lines = [f"  {visible(name)}  ({counted(hands, 'hand')})" for name, hands in likeliest]
    hint = "\n".join(["The players with the most hands are:", *lines])
    if tally.player is None:
        message = "these logs have no hero: name one with --player"
    else:
        message = f"no hand was dealt to {visible(tally.player)[:80]}"
        if guess := suggestion(tally.player, map(visible, tally.others)):
            hint = f"{guess}\n{hint}"
    error = NoPlayerError(message, hint=hint)
    error.players = likeliest
    return error

"""What the user has said about the logs."""

from dataclasses import dataclass
from functools import cached_property

from cardodds.cards.game import Game
from cardodds.errors import check_whole
from cardodds.games import game_names, load_game
from cardodds.games.loader import GameSource, built_in_game
from cardodds.logs.deals import table_size


@dataclass(frozen=True)
class Options:
    """The audit's and `convert`'s options for reading.

    game: read only this game's deals; None detects the games.
    players: the table size, for a deal log that does not state it.
    keep_empty: pass on the records in which no card was seen.
    """

    game: Game | None = None
    players: int | None = None
    keep_empty: bool = False

    @staticmethod
    def of(game: GameSource | None, players: int | None, keep_empty: bool = False) -> "Options":
        rules = None if game is None else load_game(game)
        check_whole("--players", players)
        if rules:
            table_size(rules, players)
        return Options(rules, players, keep_empty)

    @cached_property
    def candidates(self) -> list[Game]:
        return [self.game] if self.game else [load_game(name) for name in game_names()]

    @cached_property
    def zone_names(self) -> set[str]:
        """Every heading that a column of cards could have."""
        return {
            name.lower()
            for game in self.candidates
            for name in (*game.seat_index, *game.zones, *game.unions)
        }

    def game_called(self, name: str) -> Game | None:
        """The game for records that a log calls `name`, or None if they are not to be read."""
        if self.game and name.lower() == self.game.name.lower():
            return self.game
        game = built_in(name)
        if game is None or self.game is None:
            return game
        # A user's game file may be a built-in game with more words and checks.
        return self.game if _deal_alike(game, self.game) else None


def _deal_alike(one: Game, other: Game) -> bool:
    same_hands = one.seats.cards[:1] == other.seats.cards[:1]
    return same_hands and one.deck == other.deck and one.zones == other.zones


def built_in(name: str) -> Game | None:
    """A built-in game by a name from a log, which is never taken for a path."""
    return built_in_game("".join(filter(str.isalnum, name)))

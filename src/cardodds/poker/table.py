"""What makes a game a poker game, and how its board is dealt."""

from cardodds.cards.game import Game
from cardodds.errors import OptionError
from cardodds.games import game_names, load_game


def check_poker(game: Game, command: str) -> None:
    if "share" not in game.words or len(set(game.seats.cards)) != 1:
        names = ", ".join(each.name for each in poker_games())
        raise OptionError(
            f"{command} needs a poker game, and {game.title} is not one",
            hint=f"The poker games are {names}.",
        )


def poker_games() -> list[Game]:
    """Those that are built in, and have an opponent."""
    games = map(load_game, game_names())
    return [game for game in games if "share" in game.words and game.seats.most > 1]


def streets(game: Game) -> dict[str, int]:
    """The zones of the board in the order dealt, with the size of each."""
    if "board" in game.zones:
        return {"board": game.zones["board"]}
    return {name: game.zones[name] for name in game.unions.get("board", ())}

"""Find the play that a user means: one of the game's, a file, or the steps themselves."""

import re
from os import PathLike
from pathlib import Path

from cardodds.cards.game import Game, PlayText, Word
from cardodds.errors import OptionError, suggestion
from cardodds.files import as_path
from cardodds.games.loader import is_file, read_small_file
from cardodds.language.names import game_name
from cardodds.prose import listed

PlaySource = str | PathLike[str] | PlayText

_FILE_NAME = re.compile(r"\S*[/\\]\S*|[^\n#:]*\.[A-Za-z]{1,5}")
_NAME = re.compile(r"[^\W\d]\w*")
_COMMENT = re.compile("#.*")
_ONE_WORD_PLAY = "stop"


def find_play(play: PlaySource, game: Game) -> PlayText:
    """Text is the name of one of the game's plays, or else its steps. It is never a file's name."""
    if isinstance(play, PlayText):
        return play
    if isinstance(play, PathLike):
        path = as_path(play)
        return PlayText(read_small_file(path), name=path.name, source=str(path))
    if not isinstance(play, str):
        raise OptionError(f"a play is text, a name or a Path, not {type(play).__name__}")
    name = play.strip()
    if name in game.plays:
        return game.plays[name]
    if not name:
        raise OptionError("the play is empty", hint=_offer(game))
    if _FILE_NAME.fullmatch(name):
        hint = suggestion(name, game.plays) or "From Python, give a file as a Path."
        raise OptionError(f"there is no play called {name[:200]}", hint=hint)
    near_miss = suggestion(name, game.plays)
    if near_miss or (len(name.split()) == 1 and name != _ONE_WORD_PLAY):
        message = f"{game.title} has no play called {name[:200]}"
        raise OptionError(message, hint=near_miss or _offer(game))
    return PlayText(play)


def typed_play(typed: str) -> str | Path:
    """What is typed after `--play`, where a file's name does mean that file."""
    is_bare_name = typed.isidentifier()
    if is_bare_name:
        return typed  # A stray file must not take the place of a game's play.
    return Path(typed) if _FILE_NAME.fullmatch(typed) or is_file(Path(typed)) else typed


def rules_of(play: PlayText, game: Game) -> list[Word]:
    """The words with no arguments that a play reads, itself or through other words.

    They are found by name, since a play cannot be checked until its deck has the sets it needs.
    """
    waiting = set(_NAME.findall(_COMMENT.sub("", play.steps)))
    read: set[str] = set()
    while waiting:
        name = waiting.pop()
        if name in game.words and game_name(name, game) is None:
            read.add(name)
            bodies = " ".join(form.body for form in game.words[name].forms)
            waiting |= set(_NAME.findall(bodies)) - read
    return [word for word in game.definitions if word.name in read and not word.parameters]


def _offer(game: Game) -> str:
    own = "Write the steps, or name a file such as ./my.play."
    return f"The game's plays: {listed(game.plays)}. {own}" if game.plays else own

"""The JSON that the API takes. No field is ever read as a path or an address."""

from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field

from cardodds.cards.game import Game
from cardodds.errors import GameError, OptionError, suggestion
from cardodds.fairness import defaults
from cardodds.games import GameOptions, GameText, game_names, load_game
from cardodds.games.decklist import DeckSource, read_spans
from cardodds.games.loader import built_in_game
from cardodds.games.sizes import configure_sizes
from cardodds.solving import Method

Texts = str | list[str]
Players = Annotated[
    int | str | list[int] | None, Field(description="A table size, or a range such as `2..9`.")
]


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, use_attribute_docstrings=True)

    def keywords(self, *kinds: type["Body"]) -> dict[str, Any]:
        """The fields that these classes declare, which the Python API takes as they are."""
        return {name: getattr(self, name) for kind in kinds for name in kind.model_fields}


class GameChoice(Body):
    game: str | None = None
    """A built-in game's name. The default is `holdem`."""
    game_text: str | None = None
    """The text of a game file, in place of `game`."""

    def rules(self) -> Game | None:
        if self.game_text is not None:
            if self.game is not None:
                raise OptionError("game and game_text each give a game", hint="Use one of them.")
            return load_game(GameText(self.game_text))
        if self.game is None:
            return None
        # Not `load_game`, which would take any other name as a path.
        if game := built_in_game(self.game):
            return game
        names = game_names()
        hint = f"The games are {', '.join(names)}; send a game file's text as game_text."
        message = f"there is no built-in game called {self.game[:200]}"
        raise GameError(message, hint=suggestion(self.game, names) or hint)


class Setting(GameChoice):
    deck: str | dict[str, int] | None = None
    """Counts such as `land=24, other=36`, or the text of a deck list."""
    deck_size: int | str | None = None
    """Fill the deck with `other`. A range here, in `deck` or in `deal` gives a table."""
    decks: int | str | None = None
    """The number of copies of each card, or a range."""
    deal: str | dict[str, int] | None = None
    """Zones and their sizes: `hand=7, draws=3`."""
    sets: Texts | dict[str, str] = []
    dead: Texts | None = None
    wild: Texts | None = None
    jokers: int = 0
    define: Texts = []

    def options(self) -> GameOptions:
        return GameOptions(
            game=self.rules(),
            deck=self._deck(),
            deck_size=self.deck_size,
            decks=self.decks,
            deal=self.deal,
            sets=self.sets,
            dead=self.dead,
            wild=self.wild,
            jokers=self.jokers,
            define=self.define,
        )

    def largest_game(self) -> Game:
        return configure_sizes(**self.options()).largest

    def _deck(self) -> DeckSource | None:
        """Never a plain string, which the Python API might take as a path."""
        if not isinstance(self.deck, str):
            return self.deck
        text = self.deck.strip()
        first_line = text.partition("\n")[0]
        if "=" in first_line:
            return read_spans(text.replace("\n", ","), "--deck")
        return GameText(self.deck, "the deck list")


class Counting(Body):
    """The options of `Method` that a request may set. `Method` checks them."""

    players: Players = None
    exact: bool = Method.exact
    """Refuse rather than estimate."""
    sample: int | None = Method.sample
    """Estimate from this many deals."""
    seed: int = Method.seed
    max_seconds: float = Method.max_seconds
    """Estimate if an exact count is predicted to take longer."""


class FollowUps(Body):
    claim: str | float | None = None
    """A figure to check: `16.5%`, `1 in 642`, `220:1`."""
    deals: int | None = None
    times: int | None = None
    """The chance of this many or more in those deals."""
    streak: int | None = None


class Question(Setting):
    question: str = Field(examples=["odds of flopping a set", "top_pair(hero, flop)"])
    play: str | None = None
    """What follows the deal: its steps, or the name of one of the game's plays."""


class Draft(FollowUps, Question):
    """A question as it is being typed, with the fields that its English may also name."""

    players: Players = None

    def stated(self) -> dict[str, Any]:
        """The keywords that English is read with."""
        named = {name: getattr(self, name) for name in ("players", "deals", "streak", "times")}
        return {**self.options(), **named}


class Ask(Counting, Draft):
    explain: bool = False
    """Add the working."""
    strategy: bool = False
    """Add the play's best choices."""


class Equity(Counting, GameChoice):
    hands: list[str] = Field(examples=[["AhAs", "QQ+, AK"]])
    """For each seat a hand, a range or `random`."""
    decks: int | None = None
    board: Texts | None = None
    dead: Texts | None = None
    syntax: str | None = None
    """`ppt` for ranges in ProPokerTools' notation."""
    pot: float | str | None = None
    call: float | str | None = None


class Outs(GameChoice):
    hand: Texts = Field(examples=["AhKh"])
    board: Texts = Field(examples=["9h5h2c"])
    against: Texts | None = None
    decks: int | None = None
    dead: Texts | None = None
    syntax: str | None = None


class Draw(GameChoice):
    hand: Texts = Field(examples=["9h 9d Kc 5s 2h"])
    decks: int | None = None
    target: str | None = None
    pay: str | None = None
    """A pay table's text: `flush=6, jacks or better=1`."""
    dead: Texts | None = None
    wild: Texts | None = None
    jokers: int = 0
    define: Texts = []


class Chart(Body):
    name: str = Field(examples=["top-pair"])
    rows: list[str] | None = None
    """Count only these entries of the chart's `each`."""


class Audit(GameChoice):
    decks: int | None = None
    players: int | None = None
    check: list[str] = []
    """Suspicions, as questions."""
    define: list[str] = []
    setting: list[str] = []
    sequence: str = defaults.SEQUENCE
    alpha: float = defaults.ALPHA
    player: str | None = None
    """Whose all-in luck a stream gives. The default is each log's own hero."""


class Mistake(BaseModel):
    """Why there is no answer. `start` and `end` count characters of `text`, from 0."""

    message: str
    hint: str | None
    source: str | None
    text: str | None
    start: int | None
    end: int | None
    nearest: list[str] = []
    """For English that was not understood: questions like it that can be answered."""
    instead: dict[str, str | None] = {}
    """For English that a field contradicts: the fields to change, or with null to leave out."""

"""The chips on the table while a hand is replayed. Every format's moves end up here."""

from dataclasses import dataclass, field
from decimal import Decimal

from cardodds.logs.betting.money import CHIPS, ZERO

BOARD_AFTER = {"flop": 3, "turn": 4, "river": 5}


@dataclass(slots=True)
class Win:
    """`pot` is 0 for the main pot, 1 for the first side pot, or None if the log does not say."""

    player: str
    amount: Decimal
    pot: int | None = None


@dataclass(slots=True)
class Table:
    """What the log says of one hand. The moves all take a player and an amount.

    stacks: those that are known.
    bets: live money in the whole hand, for every player who was dealt in.
    dead: missed blinds, which match no bet. `added` is the house's gift to the pot.
    wins: None if the log does not say who won.
    rake: with every other fee; None if it is not stated.
    listed_pots: each pot after its rake, if they are stated.
    wins_hold_uncalled: the site's habit, for when the amounts cannot tell.
    """

    stacks: dict[str, Decimal]
    unit: str = CHIPS
    hi_lo: bool = False
    hero: str | None = None
    big_blind: Decimal = ZERO
    bets: dict[str, Decimal] = field(default_factory=dict)
    this_round: dict[str, Decimal] = field(default_factory=dict)
    antes: dict[str, Decimal] = field(default_factory=dict)
    dead: dict[str, Decimal] = field(default_factory=dict)
    added: Decimal = ZERO
    folded: set[str] = field(default_factory=set)
    all_in: set[str] = field(default_factory=set)
    small_blind_posted: bool = False
    board: int = 0
    board_at_last_action: int = 0
    street_repeated: bool = False
    two_boards: bool = False
    wins: list[Win] | None = field(default_factory=list)
    side_deals: dict[str, Decimal] = field(default_factory=dict)
    rake: Decimal | None = None
    listed_pots: list[Decimal] = field(default_factory=list)
    wins_hold_uncalled: bool = False

    def paid(self, player: str) -> Decimal:
        forced = self.antes.get(player, ZERO) + self.dead.get(player, ZERO)
        return self.bets.get(player, ZERO) + forced

    def is_all_in(self, player: str) -> bool:
        return player in self.all_in or self.paid(player) >= self.stacks.get(player, ZERO)

    def deal(self, street: str) -> None:
        """Start a round of betting. In a game with a board, `street` is one of `BOARD_AFTER`."""
        self.this_round = {}
        if size := BOARD_AFTER.get(street):
            self.street_repeated |= size <= self.board
            self.board = size

    def sit(self, player: str, _: Decimal = ZERO) -> None:
        self.bets.setdefault(player, ZERO)

    def ante(self, player: str, amount: Decimal) -> None:
        self.sit(player)
        self.antes[player] = self.antes.get(player, ZERO) + amount

    def post_dead(self, player: str, amount: Decimal) -> None:
        self.sit(player)
        self.dead[player] = self.dead.get(player, ZERO) + amount

    def post_small_blind(self, player: str, amount: Decimal) -> None:
        """A second small blind is one that was missed."""
        if self.small_blind_posted:
            self.post_dead(player, amount)
        else:
            self.put(player, amount)
        self.small_blind_posted = True

    def post_big_blind(self, player: str, amount: Decimal) -> None:
        self.big_blind = self.big_blind or amount
        self.put(player, amount)

    def post_missed(self, player: str, amount: Decimal) -> None:
        """Missed blinds in one sum, of which only a whole big blind is live."""
        live = self.big_blind if amount >= self.big_blind else ZERO
        self.put(player, live)
        self.post_dead(player, amount - live)

    def put(self, player: str, amount: Decimal) -> None:
        """Any betting action. A check puts in nothing."""
        self.bets[player] = self.bets.get(player, ZERO) + amount
        self.this_round[player] = self.this_round.get(player, ZERO) + amount
        self.board_at_last_action = self.board
        self.two_boards = self.street_repeated

    def put_up_to(self, player: str, total: Decimal) -> None:
        self.put(player, total - self.this_round.get(player, ZERO))

    def fold(self, player: str, _: Decimal = ZERO) -> None:
        self.put(player, ZERO)
        self.folded.add(player)

    def draw(self, _player: str, _: Decimal = ZERO) -> None:
        self.deal("draw")

    def take_back(self, player: str, amount: Decimal) -> None:
        self.bets[player] = self.bets.get(player, ZERO) - amount

    def win(self, player: str, amount: Decimal, pot: int | None = None) -> None:
        if amount and self.wins is not None:
            self.wins.append(Win(player, amount, pot))

    def receive_aside(self, player: str, amount: Decimal) -> None:
        """A cash-out or an insurer's payment, which does not come from the pot."""
        self.side_deals[player] = self.side_deals.get(player, ZERO) + amount

    def pay_aside(self, player: str, amount: Decimal) -> None:
        self.receive_aside(player, -amount)

"""The hands that a target or a pay table names, as conditions in the question language."""

import re
from collections.abc import Iterator, Mapping
from fractions import Fraction
from os import PathLike
from typing import NamedTuple

from cardodds import limits
from cardodds.cards.game import Game
from cardodds.cards.notation import read_rank
from cardodds.errors import LimitError, OptionError, suggestion
from cardodds.files import read_text
from cardodds.play.table import Typed

Pay = str | PathLike[str] | Mapping[str, int | float | str | Fraction]

MOST_LINES = 30

_RANK_WORDS = "twos threes fours fives sixes sevens eights nines tens jacks queens kings aces"
_RANKS = dict(zip(_RANK_WORDS.split(), "23456789TJQKA", strict=True)) | {"deuces": "2"}
_OTHER_NAMES = {
    "high_card": "nothing no_pair",
    "pair": "one_pair 1_pair",
    "two_pair": "two_pairs 2_pair 2_pairs",
    "trips": "three_of_a_kind 3_of_a_kind set",
    "full_house": "boat fullhouse",
    "quads": "four_of_a_kind 4_of_a_kind",
    "five_of_a_kind": "5_of_a_kind",
    "royal": "royal_flush",
}
_SPELLINGS = {other: name for name, others in _OTHER_NAMES.items() for other in others.split()}
_PAIR_OR_BETTER = re.compile(r"(?:pair_of_)?(\w+?)(?:_or_better|\+)")
_GAP = r"[\s=:,;|\"']"
_AMOUNT = (
    r"-?(?:\d{1,3}(?:,\d{3})+(?![\d_]| of| pair)|\d+/[1-9]\d*|\d*[.,]\d+(?![\d_]| of| pair)|\d+)"
)
_ENTRY = re.compile(
    rf"{_GAP}*(?P<name>[^\s=:,;|\"'][^\n=:,;|\"'\t]*?)(?:(?!\n){_GAP})+(?P<amount>{_AMOUNT})(?={_GAP}|$)"
)
_PAY_HINT = 'Write --pay "royal=800, flush=6, jacks or better=1".'


class Goal(NamedTuple):
    """A kind of hand. `condition` has `{0}` where the cards go."""

    name: str
    condition: str


def read_goal(
    place: Typed, game: Game, or_better: bool, start: int = 0, end: int | None = None
) -> Goal:
    """A category, a pair such as `jacks or better`, or one of the game's words about a hand."""
    written = place.text[start:end].strip()
    plain = re.sub(r"[\s_-]+", "_", written.lower()).removeprefix("a_")
    base = plain.removesuffix("_or_better").removesuffix("+")
    name = written if written in game.words else _SPELLINGS.get(base, base)
    words = [word.name for word in game.words.values() if len(word.parameters) == 1]
    if name in words:
        return Goal(name, f"{name}({{0}})")
    if name in game.poker.order:
        if or_better or base != plain:
            return Goal(f"{name} or better", f"category({{0}}) >= {name}")
        return Goal(name, f"category({{0}}) is {name}")
    if found := _PAIR_OR_BETTER.fullmatch(plain):
        rank = _RANKS.get(found[1], re.sub(r"^(10|.)(\1|s)$", r"\1", found[1]))
        if number := read_rank(rank, game.deck):
            rank = game.deck.rank_name(number)
            pair = f"category({{0}}) is pair and lead({{0}}) >= {rank}"
            return Goal(f"{rank}{rank} or better", f"(category({{0}}) > pair or {pair})")
    known = [*game.poker.order, "royal", "jacks_or_better"]
    hint = suggestion(plain, [*known, *_SPELLINGS, *words]) or f"Use {', '.join(known)}."
    raise place.error(f"{written[:40] or 'this'} is not a kind of poker hand", hint, start, end)


def read_pay(pay: Pay, game: Game) -> dict[Goal, Fraction]:
    """What each kind of hand pays, from a list, a mapping, or a file given as a path object."""
    table: dict[Goal, Fraction] = {}
    for place, entry in _entries(pay):
        goal = read_goal(place, game, False, *entry.span("name"))
        if goal in table:
            raise place.error(f"{goal.name} is paid twice", None, *entry.span("name"))
        if len(table) == MOST_LINES or len(entry["amount"]) > limits.NUMBER_DIGITS:
            message = f"the limit is {MOST_LINES} lines, of {limits.NUMBER_DIGITS} digits each"
            raise LimitError(message, source=place.source)
        amount = re.sub(r",(?=\d{3}(,|$))", "", entry["amount"])
        table[goal] = Fraction(amount.replace(",", "."))
    if not table:
        raise OptionError("the pay table names no hand", hint=_PAY_HINT, source="--pay")
    return table


def _lines(pay: Pay) -> list[Typed]:
    if isinstance(pay, Mapping):
        return [Typed(f"{name}={amount}", "--pay") for name, amount in pay.items()]
    if isinstance(pay, str):
        return [Typed(line, "--pay") for line in pay.splitlines()]
    if not isinstance(pay, PathLike):
        raise OptionError(f"a pay table is text, not {pay!r:.80}", hint=_PAY_HINT, source="--pay")
    text = read_text(pay, max_bytes=limits.GAME_FILE_BYTES)
    lines = [Typed(line, f"{pay}, line {n}") for n, line in enumerate(text.split("\n"), 1)]
    # Titles and headings stand above the table, and have no amount.
    first = next((i for i, line in enumerate(lines) if _is_entry(line.text)), 0)
    return lines[first:]


def _is_entry(line: str) -> bool:
    return bool(re.search(rf"\d{_GAP}*$", line)) and not line.lstrip().startswith("#")


def _entries(pay: Pay) -> Iterator[tuple[Typed, re.Match[str]]]:
    for line in _lines(pay):
        if len(line.text) > 100 * MOST_LINES:
            raise LimitError(f"a line may have {100 * MOST_LINES:,} characters", source=line.source)
        at, text = 0, line.text.partition("#")[0]
        while not re.fullmatch(f"{_GAP}*", text[at:]):
            entry = _ENTRY.match(text, at)
            if entry is None:
                raise line.error("this is not a hand and one amount", _PAY_HINT, at)
            yield line, entry
            at = entry.end()

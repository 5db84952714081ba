"""The hands that a target or a pay table names, as conditions in the question language."""

import re
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from itertools import dropwhile
from os import PathLike
from typing import NamedTuple

from cardodds import limits
from cardodds.cards.game import Game
from cardodds.cards.notation import read_rank
from cardodds.cards.ranges import Typed
from cardodds.errors import LimitError, OptionError, QuestionError, suggestion
from cardodds.files import read_text

Pay = str | PathLike[str] | Mapping[str, int | float | str | Fraction]

MOST_LINES = 30
_LONGEST_LINE = 100 * MOST_LINES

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
_TWO_OF_A_RANK = re.compile(r"(?P<rank>10|.)(?:(?P=rank)|s)")
_GAP = r"[\s=:,;|\"']"
# In "flush=6,2 pair=2" the comma ends the amount.
_WITH_MARKS = r"(?:[1-9]\d{0,2}(?:,\d{3})+|\d*[.,]\d+)(?![\d_]| of| pair)"
_AMOUNT = rf"-?(?:{_WITH_MARKS}|\d+/[1-9]\d*|\d+)"
_NAME = r"[^\s=:,;|\"'][^=:,;|\"'\t]{0,60}?"
_ENTRY = re.compile(rf"{_GAP}*(?P<name>{_NAME}){_GAP}+(?P<amount>{_AMOUNT})(?={_GAP}|$)")
_CELL_END = r"[=:,;|\t\"']"
_ENDS_IN_AMOUNT = re.compile(r" [\d.]+\s*(#|$)")
_PAY_HINT = 'Write --pay "royal=800, flush=6, jacks or better=1".'


class Goal(NamedTuple):
    """A kind of hand. `condition` has `{0}` where the cards go."""

    name: str
    condition: str

    @property
    def label(self) -> str:
        return self.name.replace("_", " ")

    def about(self, cards: str) -> str:
        return self.condition.format(cards)


def read_goal(
    place: Typed, game: Game, or_better: bool, start: int = 0, end: int | None = None
) -> Goal:
    """A category, a pair such as `jacks or better`, a low, or a word about a hand."""
    written = place.text[start:end].strip()
    plain = re.sub(r"[\s_-]+", "_", written.lower()).removeprefix("a_")
    base = plain.removesuffix("_or_better").removesuffix("+")
    name = written if written in game.words else _SPELLINGS.get(base, base)
    words = [word.name for word in game.definitions if len(word.parameters) == 1]
    if name in words:
        return Goal(name, f"{name}({{0}})")
    if name in game.poker.order:
        if or_better or base != plain:
            return Goal(f"{name} or better", f"category({{0}}) >= {name}")
        return Goal(name, f"category({{0}}) is {name}")
    is_low = game.poker.rankings[0].low
    if goal := _low_or_better(base, game) if is_low else _pair_or_better(plain, game):
        return goal
    known = [*game.poker.order, *(["8_low"] if is_low else ["jacks_or_better"])]
    if "royal" in words:
        known.append("royal")
    spellings = [other for other, usual in _SPELLINGS.items() if usual in known]
    hint = suggestion(plain, [*known, *spellings, *words]) or f"Use {', '.join(known)}."
    raise place.error(f"{written[:40] or 'this'} is not a kind of poker hand", hint, start, end)


def _low_or_better(plain: str, game: Game) -> Goal | None:
    """The goal of `8`, `8_low` or `eight_low`: the best category, with no card above that rank."""
    written = plain.removesuffix("_low").removesuffix("_high")
    spelled = _RANKS.get(f"{written}s") or _RANKS.get(f"{written}es")
    number = read_rank(spelled or written, game.deck)
    is_low_ace = number == len(game.deck.ranks) and game.poker.ace_low
    if not number or is_low_ace:
        return None
    rank = game.deck.rank_name(number)
    made = f"category({{0}}) is {game.poker.order[-1]}"
    return Goal(f"{rank} low or better", f"({made} and lead({{0}}) <= {rank})")


def _pair_or_better(plain: str, game: Game) -> Goal | None:
    """The goal of `jacks_or_better`, `pair_of_10s_or_better` or `jj+`."""
    found = _PAIR_OR_BETTER.fullmatch(plain)
    if not found:
        return None
    written = _RANKS.get(found[1], found[1])
    if doubled := _TWO_OF_A_RANK.fullmatch(written):
        written = doubled["rank"]
    number = read_rank(written, game.deck)
    if not number:
        return None
    rank = game.deck.rank_name(number)
    pair = f"category({{0}}) is pair and lead({{0}}) >= {rank}"
    return Goal(f"{rank}{rank} or better", f"(category({{0}}) > pair or {pair})")


def read_pay(pay: Pay, game: Game) -> dict[Goal, Fraction]:
    """What each kind of hand pays, from a list, a mapping, or a file given as a path object."""
    table: dict[Goal, Fraction] = {}
    for place, entry in _entries(_lines(pay, game)):
        goal = read_goal(place, game, False, *entry.span("name"))
        if goal in table:
            raise place.error(f"{goal.name} is paid twice", None, *entry.span("name"))
        if len(table) == MOST_LINES or len(entry["amount"]) > limits.NUMBER_DIGITS:
            message = f"the limit is {MOST_LINES} lines, of {limits.NUMBER_DIGITS} digits each"
            raise LimitError(message, source=place.source)
        table[goal] = _amount(entry, place)
    if not table:
        raise OptionError("the pay table names no hand", hint=_PAY_HINT, source="--pay")
    return table


def _amount(entry: re.Match[str], place: Typed) -> Fraction:
    """A comma in an amount marks thousands or decimals, unless commas part the line's cells."""
    amount = entry["amount"]
    gap = place.text[entry.end("name") : entry.start("amount")]
    if "," in amount and "," in gap and not gap.endswith('"'):
        raise place.error("this is more than one amount", _PAY_HINT, *entry.span("amount"))
    thousands = re.fullmatch(r"-?[1-9]\d{0,2}(,\d{3})+", amount)
    return Fraction(amount.replace(",", "" if thousands else "."))


def _lines(pay: Pay, game: Game) -> list[Typed]:
    if isinstance(pay, Mapping):
        return [Typed(f"{name}={amount}", "--pay") for name, amount in pay.items()]
    if isinstance(pay, str):
        return [Typed(line, "--pay") for line in pay.splitlines()]
    if not isinstance(pay, PathLike):
        raise OptionError(f"a pay table is text, not {pay!r:.80}", hint=_PAY_HINT, source="--pay")
    text = read_text(pay, max_bytes=limits.GAME_FILE_BYTES)
    lines = [Typed(line, f"{pay}, line {n}") for n, line in enumerate(text.split("\n"), 1)]
    lines = [line for line in lines if not line.text.lstrip().startswith("#")]
    return _below_the_title(lines, game)


def _below_the_title(lines: list[Typed], game: Game) -> list[Typed]:
    """Skip to below a heading such as `Hand,Pays`; with none, skip only lines of bare words."""
    for i, line in enumerate(lines):
        cells = [cell.strip() for cell in re.split(_CELL_END, line.text) if cell.strip()]
        if any(re.fullmatch(_AMOUNT, cell) for cell in cells) or _ENDS_IN_AMOUNT.search(line.text):
            break
        if len(cells) > 1 and not _is_goal(cells[0], game):
            return lines[i + 1 :]
    return list(dropwhile(_is_bare_words, lines))


def _is_bare_words(line: Typed) -> bool:
    return not re.search(_CELL_END, line.text) and not _ENDS_IN_AMOUNT.search(line.text)


def _is_goal(text: str, game: Game) -> bool:
    try:
        read_goal(Typed(text, ""), game, or_better=False)
    except QuestionError:
        return False
    return True


def _entries(lines: Iterable[Typed]) -> Iterator[tuple[Typed, re.Match[str]]]:
    for line in lines:
        if len(line.text) > _LONGEST_LINE:
            raise LimitError(f"a line may have {_LONGEST_LINE:,} characters", source=line.source)
        text, _, _comment = line.text.partition("#")
        at = 0
        while not re.fullmatch(f"{_GAP}*", text[at:]):
            entry = _ENTRY.match(text, at)
            if entry is None:
                raise line.error("this is not a hand and one amount", _PAY_HINT, at)
            yield line, entry
            at = entry.end()

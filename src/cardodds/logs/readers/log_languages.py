"""The cards of a deal log in another language. `card_languages.py` knows the languages."""

import re

import polars as pl

from cardodds.logs.ledger import Ledger
from cardodds.logs.readers import card_languages
from cardodds.logs.readers.card_languages import Language
from cardodds.logs.readers.columns import EXTRA_BOARDS, PROBLEM, SHOWN
from cardodds.logs.readers.options import Options
from cardodds.logs.readers.sources import UnreadableError
from cardodds.logs.readers.zones import ENGLISH_CARD, NOTHING

_ROWS_TO_TELL = 2_000
_ENGLISH_CELL = rf"(?i)^(?:{ENGLISH_CARD}|p\d+:|[\W&&[^\p{{So}}]])*$"
_ENGLISH_WORD = re.compile(rf"(?i)(?:p\d+:)?(?:{ENGLISH_CARD}\W*)*")
_PUNCTUATION = re.compile(r"[\[\]'\";/\ufe0f]")
_PACKED = re.compile(r"(?i)\b(?:(?:10|\w)[cdhs♣♦♥♠]){2,}(?!\w)")
_PACKED_CARD = re.compile(r"(?:10|.).")


def has_strange_cards(frame: pl.DataFrame, options: Options) -> pl.Series:
    """The rows with a cell that is not plain English cards. This is quick."""
    cells = pl.col(_card_columns(frame, options))
    is_strange = ~cells.str.contains(f"{_ENGLISH_CELL}|^(?:{NOTHING.pattern})$")
    strange = pl.any_horizontal(pl.repeat(False, pl.len()), is_strange)
    return frame.select(strange.fill_null(False)).to_series()


def language_of(
    sample: pl.DataFrame, name: str, options: Options, ledger: Ledger
) -> Language | None:
    """The language of a file's cards, or None if they are to be read as they stand."""
    if _has_own_letters(options):
        return None
    sample = sample.head(_ROWS_TO_TELL)
    if not has_strange_cards(sample, options).any():
        return None
    columns = sample.select(_card_columns(sample, options))
    text = " ".join(_spaced(cell) for cells in columns for cell in cells.drop_nulls())
    # A single strange card is more likely a slip.
    if sum(not _ENGLISH_WORD.fullmatch(word) for word in text.split()) < 2:
        return None
    language = card_languages.language_of(text)
    foreign = {what: one for what, one in language._asdict().items() if one.language != "English"}
    if "suits" in foreign and language.suits.problem:
        # Read as English, a `c` would be clubs and might mean hearts.
        raise UnreadableError(language.suits.problem)
    if "ranks" in foreign and language.ranks.problem:
        if "suits" in foreign:
            raise UnreadableError(language.ranks.problem)
        ledger.note(f"{name}: {language.ranks.problem}.")
        return None
    for what, choice in foreign.items():
        ledger.note(f"The {what} in a deal log were read as {choice.language}.")
    return language if foreign else None


def in_english(frame: pl.DataFrame, language: Language | None, options: Options) -> pl.DataFrame:
    """The frame with its cards in English. A card that is not of the language damages its row."""
    if language is None:
        return frame
    schema = {"cell": pl.String, "cards": pl.String, "problem": pl.String}
    for name in _card_columns(frame, options):
        different = frame[name].drop_nulls().unique()
        rows = [(cell, *card_languages.translated(_spaced(cell), language)) for cell in different]
        read = frame.select(cell=name).join(
            pl.DataFrame(rows, schema, orient="row"), on="cell", how="left", maintain_order="left"
        )
        frame = frame.with_columns(
            read["cards"].alias(name), pl.col(PROBLEM).fill_null(read["problem"])
        )
    return frame


def _card_columns(frame: pl.DataFrame, options: Options) -> list[str]:
    return [n for n in frame.columns if n in options.zone_names or n in (SHOWN, EXTRA_BOARDS)]


def _has_own_letters(options: Options) -> bool:
    """Whether the user's game has cards that a usual deck does not."""
    cards = options.game.deck.cards if options.game else ()
    return not all(re.fullmatch(ENGLISH_CARD, card.name) for card in cards)


def _spaced(cell: str) -> str:
    """A cell with only spaces between its cards.

    >>> _spaced("[DhBs]/10c").split()
    ['Dh', 'Bs', '10c']
    """
    if NOTHING.fullmatch(cell):
        return ""
    words = _PUNCTUATION.sub(" ", cell.replace("\ufe0f", ""))
    return _PACKED.sub(lambda run: " ".join(_PACKED_CARD.findall(run[0])), words)

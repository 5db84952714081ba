"""Cards' names as questions spell them, and sizes given as `land=24, other=36` or `land=22..26`."""

import re
import unicodedata
from collections.abc import Mapping

from cardodds.errors import OptionError
from cardodds.games.rules import check_name
from cardodds.language.vocabulary import GROUPS, KEYWORDS

Size = int | range
Sizes = str | Mapping[str, Size | str]

_UP_TO = r"\s*(?:\.{2,3}|[-–…]|to)\s*"
# A range is never cut short. A possessive group would say so, but early Python 3.11 gets it wrong.
_SIZE = rf"(?P<first>[0-9]{{1,9}})(?:{_UP_TO}(?P<last>[0-9]{{1,9}})|(?!{_UP_TO}[0-9]))"
# One `name=number`. It ends at a comma or semicolon, or where a space leads on to the next name.
_PART = re.compile(rf"[^,;\s][^,;]*?[=:]\s*{_SIZE}(?=\s+[^\W\d])|[^,;\s][^,;]*")
_NAMED_SIZE = re.compile(rf"\s*(?P<name>[^=:]*?)\s*[=:]\s*{_SIZE}\s*")

# Some programs pad a Yu-Gi-Oh! passcode with zeros, and others do not.
_PASSCODE = re.compile(r"[0-9]{8,10}")
_SIGN_WORDS = str.maketrans({"♀": " f ", "♂": " m ", "★": " star ", "☆": " star ", "◇": " prism "})
_VOICING_MARKS = "\u3099\u309a"  # They make different letters of ハ, バ and パ.
_ACCENTS = re.compile("[\u0300-\u036f\ufe00-\ufe0f®©]")
_SIGN_CATEGORIES = ("Sm", "So", "Sc", "Mn", "Mc")


def read_spans(source: Sizes, option: str) -> dict[str, Size]:
    """Names with their sizes. Only a range may start from 0.

    >>> read_spans("hand=7, draws=0..3", "--deal")
    {'hand': 7, 'draws': range(0, 4)}
    """
    if isinstance(source, Mapping):
        source = ", ".join(f"{name}={_as_text(size)}" for name, size in source.items())
    if not isinstance(source, str) or not source.strip(" ,;"):
        raise OptionError(f"{option} takes names and numbers, such as hand=7, draws=3")
    sizes: dict[str, Size] = {}
    for part in _PART.finditer(source):
        match = _NAMED_SIZE.fullmatch(part[0])
        name, size = (match["name"], _size(match)) if match else ("", 0)
        if name in sizes:
            problem = f"{name} appears twice"
        elif size == 0:
            problem = "write a name, = and a number from 1, or a range such as 2..5"
        else:
            spelled = plain_name(name) if " " in name else name
            sizes[check_name(spelled, option)] = size
            continue
        raise OptionError(problem, text=source, start=part.start(), end=part.end(), source=option)
    return sizes


def read_size(source: Size | str, option: str) -> Size:
    """A number or a range, with no name."""
    match = re.fullmatch(_SIZE, _as_text(source).strip())
    if not match:
        raise OptionError(f"{option} takes a whole number or a range A..B, not {source!r:.60}")
    return _size(match)


def _as_text(size: Size | str) -> str:
    if isinstance(size, range) and size and size.step == 1:
        return f"{size[0]}..{size[-1]}"
    return str(size)


def _size(match: re.Match[str]) -> Size:
    first = int(match["first"])
    return first if match["last"] is None else span(first, int(match["last"]))


def span(one_end: int, other_end: int) -> range:
    """Both ends are included, and may come in either order."""
    return range(min(one_end, other_end), max(one_end, other_end) + 1)


def plain_name(name: str) -> str:
    """A card's name as a question spells it.

    >>> plain_name("Urza's Saga"), plain_name("Jötun Grunt")
    ('urzas_saga', 'jotun_grunt')
    >>> plain_name("Nidoran♀"), plain_name("05318639")
    ('nidoran_f', '_5318639')
    """
    if _PASSCODE.fullmatch(name.strip()):
        name = str(int(name))
    spelled = name.translate(_SIGN_WORDS)
    return _as_word(unicodedata.normalize("NFC", _unaccented(spelled, keep=_VOICING_MARKS)))


def bare_name(name: str) -> str:
    """The name with no sign or mark at all, which will do if no other card has it.

    >>> bare_name("Nidoran♀"), bare_name("05318639")
    ('nidoran', '_05318639')
    """
    return _as_word(_unaccented(name))


def lost_signs(name: str) -> list[str]:
    """What `plain_name` drops that may tell two cards apart, unlike commas and accents.

    >>> lost_signs("Strike+"), lost_signs("Lim-Dûl's Vault")
    (['+'], [])
    """
    letters = unicodedata.normalize("NFKC", name.translate(_SIGN_WORDS))
    return [
        letter
        for letter in _ACCENTS.sub("", letters)
        if letter in "!?" or unicodedata.category(letter) in _SIGN_CATEGORIES
    ]


def _unaccented(name: str, keep: str = "") -> str:
    letters = unicodedata.normalize("NFKD", name)
    return "".join(each for each in letters if each in keep or not unicodedata.combining(each))


def _as_word(name: str) -> str:
    without_apostrophes = re.sub("['’`]", "", name.lower())
    plain = "_".join(re.findall(r"\w+", without_apostrophes))
    if plain[:1].isdigit() or plain in KEYWORDS or plain in GROUPS:
        return f"_{plain}"  # As it is, it would read as a number or a word of the language.
    return plain

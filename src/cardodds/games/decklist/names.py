"""Cards' names as questions spell them, and sizes given as `land=24, other=36`."""

import re
import unicodedata
from collections.abc import Mapping

from cardodds.errors import OptionError
from cardodds.games.rules import check_name
from cardodds.language.vocabulary import GROUPS, KEYWORDS

# One `name=number`. It ends at a comma or semicolon, or where a space leads on to the next name.
_SIZE_PART = re.compile(r"[^,;\s][^,;]*?[=:]\s*[0-9]+(?=\s+[^\W\d])|[^,;\s][^,;]*")
_SIZE = re.compile(r"\s*([^=:]*?)\s*[=:]\s*([0-9]{1,9})\s*")


def read_sizes(source: str | Mapping[str, int], option: str) -> dict[str, int]:
    """`hand=7, draws=3` as a mapping."""
    if isinstance(source, Mapping):
        source = ", ".join(f"{name}={size}" for name, size in source.items())
    if not isinstance(source, str) or not source.strip(" ,;"):
        raise OptionError(f"{option} takes names and numbers, such as hand=7, draws=3")
    sizes: dict[str, int] = {}
    for part in _SIZE_PART.finditer(source):
        match = _SIZE.fullmatch(part[0])
        name, size = (match[1], int(match[2])) if match else ("", 0)
        if name in sizes:
            problem = f"{name} appears twice"
        elif size == 0:
            problem = "write a name, = and a number from 1"
        else:
            spelled = plain_name(name) if " " in name else name
            sizes[check_name(spelled, option)] = size
            continue
        raise OptionError(problem, text=source, start=part.start(), end=part.end(), source=option)
    return sizes


def plain_name(name: str) -> str:
    """A card's name as a question spells it.

    >>> plain_name("Urza's Saga"), plain_name("Jötun Grunt")
    ('urzas_saga', 'jotun_grunt')
    """
    letters = unicodedata.normalize("NFKD", name)
    unaccented = "".join(letter for letter in letters if not unicodedata.combining(letter))
    without_apostrophes = re.sub("['’`]", "", unaccented.lower())
    plain = "_".join(re.findall(r"\w+", without_apostrophes))
    if plain[:1].isdigit() or plain in KEYWORDS or plain in GROUPS:
        return f"_{plain}"  # As it is, it would read as a number or a word of the language.
    return plain

"""How each program's text differs from "4 Lightning Bolt" under headings such as "Sideboard".

To add a program, give it a line in `DIALECTS`.
"""

import re
from typing import NamedTuple


class Dialect(NamedTuple):
    """A list is of this dialect if any of its lines starts with the pattern `mark`.

    rewrites: patterns and their replacements, applied in turn to every line.
    """

    mark: str
    rewrites: dict[str, str]


_POKEMON_PRINTING = r" (?:[A-Z][A-Z0-9]{1,4}(?:-[A-Z]+)?|Energy) [A-Z]{0,4}\d{1,3}[a-z]?(?: PH)?$"

DIALECTS = {
    "Arena": Dialect(r"About$", {r"^Name .*": ""}),
    "Forge": Dialect(
        r"(?i)\[(metadata|main)\]",
        {
            r"^[\w ]+=.*": "",
            r"\+$": "",  # A foil.
            r"(?i)^\[main\]$": "Deck",
            r"^\[([\w ]+)\]$": r"Left out: \1",
        },
    ),
    "XMage": Dialect(r"NAME:|AUTHOR:|LAYOUT [A-Z]+:", {r"^(NAME:|AUTHOR:|LAYOUT [A-Z]+:).*": ""}),
    "YGOPro": Dialect(r"(?i)#main$", {r"^(\d+)( *(--|#).*)?$": r"1 \1"}),
    "Hearthstone": Dialect(
        r"(# *)?\d+x \(\d+\) ",
        {
            # The cards that another card brings with it are indented under it.
            r"^# {2,}(\d+)x \(\d+\) ": r"SB: \1 ",
            r"^#? ?(\d+)x \(\d+\) ": r"\1 ",
            r"^#.*|^AAE[\w+/=]+$": "",
        },
    ),
    "Pokémon": Dialect(
        rf"(?i:#*Pok[eé]mon *[-:(] *\d)|(\* )?\d+x? [^(\[]+{_POKEMON_PRINTING}",
        {r"^\*{3}.*": "", _POKEMON_PRINTING: ""},
    ),
}


def in_plain_dialect(lines: list[str]) -> list[str]:
    """The same number of lines, rewritten by every dialect whose mark they bear."""
    for dialect in DIALECTS.values():
        if any(map(re.compile(dialect.mark).match, lines)):
            for pattern, replacement in dialect.rewrites.items():
                lines = [re.sub(pattern, replacement, line) for line in lines]
    return lines

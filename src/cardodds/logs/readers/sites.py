"""The sites that write their histories as text, each as what sets it apart from PokerStars.

`site_files` cuts a file into hands, and `site_hands` reads one. Each pattern for a line starts at
the line end before it, which is quick to search for and keeps out what players type in the chat.
"""

import re
from dataclasses import dataclass

MARKS = {
    "#": re.compile(r"#(?:(?<=Hand #)|(?<=Game #)|(?<=HandId: #))"),
    "PokerStars": re.compile(r"PokerStars(?! Hand #)"),
    "Hand History ": re.compile("Hand History "),
    "Game started at: ": re.compile("Game started at: "),
}
"""Every header's first line has one of these. Each is under text that is quicker to look for."""

_DATE = r"\d{4}[-/]\d\d?[-/]\d\d? \d\d?:\d\d(?::\d\d)?(?: [A-Z]{2,5}\b)?"
_TIME = rf"(?P<time>{_DATE}(?: \[{_DATE})?)"
# The game is all that comes before the time, dashes and all. With no such time, it is the `title`.
_TITLE = rf"(?:(?P<game>(?:[^\n-]{{0,300}}+-){{0,9}}?) {_TIME}|(?P<title>[^\n]{{0,300}}))"
_QUOTED_TABLE = r"""(?:[^\n]*\n\w+:? ['"](?P<table>[^\n]{0,200})['"] )?"""
# What is left of a line of a hand that was cut off, with the next header straight after it.
_AFTER_A_CUT = r"(?P<cut>[^\n]*?)"
_AT_LINE_START = r"(?<=\n)(?P<cut>)"
_NUMBER_SIGN = r"(?:#|№|[Nn]\.?[º°or]?\.?) ?"

_STARRED = re.compile(r"\n\*\*\* (?:[A-Za-z]+ )?((?i:flop|turn|river))(?: \d)? \*\*\*([^\n]*)")
_DEALING = re.compile(r"\n\*\* ?Dealing (?:\w+ )?((?i:flop|turn|river)) ?\*\*([^\n]*)")


@dataclass(frozen=True)
class Site:
    """How one site writes a hand.

    name: empty where the header's `brand` gives it.
    header: has the groups `cut`, `id`, `game`, `time` and `table`, and `title` if `game` can fail.
    dealing: text that comes once in each hand, after the list of seats.
    street: a street's name, and the rest of its line.
    shows: a player and a hand, where the site has a way of its own to show one.
    open_seats: every seat's cards are given.
    translated: the lines may be in any language.
    short_clock: minutes and seconds may have one digit, as in 21:8:6.
    keyed_as: the name in the deals' keys, if not the site's. Monitors save keys, so it is fixed.
    """

    name: str
    header: re.Pattern[str]
    dealing: str = "\n*** HOLE CARDS"
    street: re.Pattern[str] = _STARRED
    shows: re.Pattern[str] | None = None
    open_seats: bool = False
    translated: bool = False
    short_clock: bool = False
    keyed_as: str = ""


def _starred(start: str, table: str = _QUOTED_TABLE, where: str = _AFTER_A_CUT) -> re.Pattern[str]:
    """The header of a site that writes `*** FLOP ***`, as PokerStars does."""
    return re.compile(where + start + _TITLE + table)


def _dealing(brand: str) -> re.Pattern[str]:
    """The header of a site that writes `** Dealing flop **`, as 888 does."""
    return re.compile(
        rf"{_AFTER_A_CUT}\*\*\*\*\* ?{brand}Hand History [fF]or Game (?P<id>\w+)[^\n]*"
        r"(?:\n+(?P<game>[^\n]{0,300})(?: - +| ?- ?(?=\*\*\*|[A-Z][a-z]+day))"
        r"(?:\*\*\* )?(?P<time>[^\n]*))?"
        r"(?:\n+(?:Table )?(?P<table>[^\n]{0,200}?) \( ?(?:Real|Play|Practice))?"
    )


# The first whose header fits a line reads the hand.
SITES = (
    Site("pokerstars", _starred(r"PokerStars (?:[A-Za-z]+ ){0,3}(?:Hand|Game) #(?P<id>\d+):")),
    Site(
        "pokerstars",
        _starred(
            r"(?=[^\n:]{0,80}PokerStars)[\w -]{0,60}?"
            rf"{_NUMBER_SIGN}(?P<id>\d+)[\w ]{{0,40}}:",
            where=_AT_LINE_START,
        ),
        translated=True,
    ),
    Site(
        "",
        _starred(r"(?P<brand>[A-Za-z]{1,30}Poker) Hand #(?P<id>\w+):", where=_AT_LINE_START),
        keyed_as="ggpoker",
    ),
    Site("ggpoker", _starred(r"Poker Hand #(?P<id>[A-Za-z]*\d+):")),
    Site("clubgg", _starred(r"Poker Hand #(?P<id>[A-Za-z]+_\w+):")),
    Site(
        "ignition",
        _starred(
            r"(?:Ignition|Bovada|Bodog[. a-zA-Z]{0,8}) Hand #(?P<id>\w+):?"
            r"(?=(?:[^\n]{0,300}?(?:TBL|ID)#(?P<table>\w+))?)",
            table="",
        ),
        open_seats=True,
    ),
    Site(
        "winamax",
        _starred(r"Winamax Poker - [^\n]{0,300}?HandId: #(?P<id>[-\d]+)"),
        dealing="\n*** PRE-FLOP",
    ),
    Site("888", _dealing(r"(?:[\w.-]+ ){1,4}"), "\n** Dealing down", _DEALING),
    Site(
        "partypoker",
        _dealing(""),
        "\n** Dealing down",
        _DEALING,
        shows=re.compile(r"\n([^\n]{1,80}?)(?: Cashed out)? balance [^\[\n]*\[([^\]\n]*)\]"),
    ),
    Site(
        "winning",
        _starred(
            r"(?:Game )?Hand #(?P<id>\d+) -",
            table=r"(?:[^\n]*\n(?P<table>[^\n]{0,200}?) \d+-max)?",
            where=_AT_LINE_START,
        ),
    ),
    Site(
        "winning",
        re.compile(
            rf"{_AFTER_A_CUT}Game started at: (?P<time>[^\n]*)\n+Game ID: (?P<id>\d+) \S* ?"
            r"(?P<table>[^\n]{0,200}) (?P<game>\([^()\n]*\))"
        ),
        dealing="\n------ Summary",
        short_clock=True,
        shows=re.compile(r"\n\*?Player ([^\n]{1,80}) shows: [^\[\n]*\[([^\]\n]*)\]"),
    ),
    Site(
        "unibet",
        _starred(
            r"(?:Unibet Hand|Game) #(?P<id>\d+)(?: -|:(?= (?:Table|Tournament)))",
            where=_AT_LINE_START,
        ),
        dealing="\n*** Hole cards",
    ),
    # Any other room with PokerStars' layout, such as PokerBros and Full Tilt.
    Site(
        "",
        _starred(
            r"(?P<brand>\w[\w. -]{0,40}?) (?:Hand|Game) #(?P<id>[\w-]+)(?::| -)(?=[^\n]*\d:\d\d)",
            where=_AT_LINE_START,
        ),
    ),
)

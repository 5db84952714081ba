"""Telling the formats apart by how a file begins."""

import re
from collections.abc import Callable

from cardodds.logs.readers import bridge, ipoker, phh, pokernow, sites
from cardodds.logs.readers.columns import GAME, PLAYERS, RESERVED
from cardodds.logs.readers.delimited import Header, find_header
from cardodds.logs.readers.options import Options
from cardodds.logs.readers.records import Reader
from cardodds.logs.readers.sources import UnreadableError
from cardodds.logs.readers.tables import json_object

HEAD_BYTES = 2**16
JSON_LINES = "jsonl"

_HISTORIES: tuple[tuple[Callable[[str], bool], Reader], ...] = (
    (phh.detect, phh.read),
    (sites.detect, sites.read),
    (ipoker.detect, ipoker.read),
    (pokernow.detect, pokernow.read),
    (bridge.detect_pbn, bridge.read_pbn),
    (bridge.detect_lin, bridge.read_lin),
)


def detect(head: str, options: Options) -> Reader | Header | str:
    """A history's reader, the header of a deal log in CSV, or `JSON_LINES`."""
    lines = head.lstrip().split("\n", 20)[:20]
    for line in lines:
        if line.lstrip().startswith("{") and options.zone_names & set(json_object(line) or ()):
            return JSON_LINES
    # A deal log's cells may quote anything, so a header on the first line outranks a history.
    if not find_header(lines[0], (), options.zone_names):
        for matches, reader in _HISTORIES:
            if matches(head):
                return reader
    if header := find_header(head, (*RESERVED, GAME, PLAYERS), options.zone_names):
        return header
    raise UnreadableError(_why_not(head, options))


def _why_not(head: str, options: Options) -> str:
    if not head.strip():
        return "it is empty"
    if head.startswith("PK\x03\x04"):
        return "it is an archive inside an archive; unpack it first"
    if "ustar" in head[:300]:
        return "it is a tar archive; unpack it first"
    if re.match(r"\s*(\[\s*)?\{\s*\"", head):
        return "it is JSON, but not with one deal on each line under keys such as p1 or hero"
    if find_header(head, (), ("question",)):
        return "it holds totals, not deals; give it with --counts"
    game = options.game
    zones = ", ".join(game.layout(game.seats.default)) if game else "p1, hero, north or flop"
    return f"it is not a known hand history, nor a deal log with columns such as {zones}"

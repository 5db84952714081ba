"""PokerStars' layout in any language. Its lines are told by their shape, so no word is needed."""

import re

from cardodds.logs.readers.records import card_count

_SECTION = re.compile(r"\*\*\* [^*]+ \*\*\*(.*)")
_SEAT = re.compile(r"\w+ (\d+) ?: (.*)")
_STACK = re.compile(r"(.{1,80}) \( ?[^\w]{0,4}\d[^()]*\)(.*)")
_CARDS = re.compile(r"(?: ?\[\w{2,12}(?: \w{2,12}){0,6}\])+")
_STREETS = {3: "FLOP", 4: "TURN", 5: "RIVER"}


def in_english(hand: str) -> str:
    """The lines of a hand that list its seats or hold its cards, as PokerStars words them."""
    header, *lines = hand.split("\n")
    english = [header]
    names: list[str] = []
    begun = dealing = False
    for line in lines:
        section, seat = _SECTION.match(line), _SEAT.match(line)
        if section:
            english.append(_street(section[1]) if begun else "*** HOLE CARDS ***")
            begun = dealing = True
        elif not begun:
            if seat and (stack := _STACK.match(seat[2])):
                names.append(stack[1])
                # All that a seat's line ever adds after the stack is that the player is away.
                away = " is sitting out" if stack[2].strip() else ""
                english.append(f"Seat {seat[1]}: {stack[1]} (0){away}")
        elif "[" not in line:
            dealing = False
        else:
            english.append(_cards_line(line, names, dealing))
    return "\n".join(english)


def _street(rest: str) -> str:
    street = _STREETS.get(card_count(rest.replace("][", " ")))
    return f"*** {street} ***{rest}" if street else ""


def _cards_line(line: str, names: list[str], dealing: bool) -> str:
    """Cards are dealt straight after a section's heading, and shown under a name or a seat."""
    found = list(_CARDS.finditer(line))
    if not found:
        return f"Dealt to [{line.rpartition('[')[2]}" if dealing else ""
    words, cards = line[: found[-1].start()], found[-1][0].lstrip()
    spaced = f" {words} ".replace(": ", " ")
    present = [name for name in names if f" {name} " in spaced]
    # A name such as "a" may also be one of the line's own words, so the line's ends go first.
    at_an_end = [name for name in present if words.startswith(name) or words.endswith(name)]
    named = max(at_an_end or present, key=len, default=None)
    if named is None or '"' in words.replace(named, ""):  # Chat is quoted.
        return ""
    if words.startswith((f"{named}:", f"{named} :")) or _SEAT.match(words):
        return f"{named}: shows {cards}"
    return f"Dealt to {named} {cards}" if dealing else ""

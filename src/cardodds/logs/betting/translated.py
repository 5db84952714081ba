"""The money of PokerStars' layout in any language. Its lines are told by their shape."""

import re

from cardodds.logs.betting.money import NUMBER

_SECTION = re.compile(r"\*\*\* [^*]+ \*\*\*(.*)")
_SEAT = re.compile(r"\w+ (\d+) ?: (.*)")
_STACK = re.compile(r"(.{1,80}) (\( ?[^\w]{0,4}\d[^()]*\)).*")
_NUMBER = re.compile(NUMBER)
_BRACKETED = re.compile(rf"\(\W{{0,3}}({NUMBER})\W{{0,3}}\)")
_TOURNAMENT = re.compile(r"Tourn[eo]\w+|Torne\w+|Turnier|Toernooi|Турнир")
_ANTE = re.compile(r"(?i)\bante\b|анте")
_STREETS = {3: "FLOP", 4: "TURN", 5: "RIVER"}


def money_in_english(hand: str) -> str:
    """The hand's seats, moves and winnings, as PokerStars words them.

    A move with no amount is written as a check: one who folded is known by the bet left unpaid.
    """
    top, *sections = re.split(r"\n(?=\*\*\* )", hand)
    header, *lines = top.split("\n")
    seats = [_STACK.fullmatch(seat[2]) for line in lines if (seat := _SEAT.match(line))]
    stacks = {seat[1]: seat[2] for seat in seats if seat}
    names = sorted(stacks, key=len, reverse=True)
    english = [_TOURNAMENT.sub("Tournament", header)]
    english += [f"Seat {n}: {name} {stack}" for n, (name, stack) in enumerate(stacks.items(), 1)]
    english += _posts(_moves(lines, names))
    for number, section in enumerate(sections[:-1]):
        heading, *lines = section.split("\n")
        cards = len(re.findall(r"\w+", heading.rpartition("***")[2]))
        if number and cards not in _STREETS:
            break  # The showdown.
        english.append(f"*** {_STREETS.get(cards, 'HOLE CARDS')} ***")
        english += [f"{name}: {_action(words)}" for name, words in _moves(lines, names)]
    if sections:
        english += _summary(sections[-1].split("\n")[1:], names)
    return "\n".join(english)


def _moves(lines: list[str], names: list[str]) -> list[tuple[str, str]]:
    moves = []
    for line in lines:
        name = next((name for name in names if line.startswith((f"{name}:", f"{name} :"))), None)
        if name is not None and "[" not in line:
            moves.append((name, line[len(name) :]))
    return moves


def _posts(moves: list[tuple[str, str]]) -> list[str]:
    """Antes go by much the same word everywhere, and the blinds come in order."""
    blinds = ["big blind", "small blind"]
    posts = []
    for name, words in moves:
        if found := _NUMBER.search(words):
            kind = "the ante" if _ANTE.search(words) else (blinds or ["dead"]).pop()
            posts.append(f"{name}: posts {kind} {found[0]}")
    return posts


def _action(words: str) -> str:
    match _NUMBER.findall(words):
        case [_, total]:
            return f"raises to {total}"
        case [added]:
            return f"bets {added}"
    return "checks"


def _summary(lines: list[str], names: list[str]) -> list[str]:
    english = ["*** SUMMARY ***"]
    pots, _, fees = "".join(lines[:1]).partition("|")
    if rake := _NUMBER.search(fees):
        amounts = _NUMBER.findall(re.sub(r"-\d+", "", pots))
        listed = " ".join(f"Side pot {each}." for each in amounts[1:])
        english.append(f"Total pot {listed} | Rake {rake[0]}")
    for seat in filter(None, map(_SEAT.match, lines)):
        if name := next((name for name in names if seat[2].startswith(f"{name} ")), None):
            wins = _BRACKETED.findall(seat[2], len(name))
            english += [f"Seat {seat[1]}: {name} won ({won})" for won in wins]
    return english

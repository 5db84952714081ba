"""One hand of a text history as a record: its labels, its seats and its board."""

import re
from functools import lru_cache, partial

from cardodds.logs.readers import columns as col
from cardodds.logs.readers.records import (
    CARD_READER,
    FORMAT,
    IDENTITY,
    RAW,
    Record,
    board_cards,
    card_count,
    is_hidden,
    own_cards,
    poker_game,
    seat_cards,
    site_name,
)
from cardodds.logs.readers.sites import Site
from cardodds.logs.readers.translated import in_english

_DAY = r"(?:\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{4})"
_CLOCK = r"(?P<clock>\d\d?:\d\d?(?::\d\d?)?(?: [AP]M)?)(?: \(?(?P<zone>[A-Z]{2,5})\b)?"
_TIMES = (
    re.compile(rf"(?P<day>{_DAY}),?(?: -)? {_CLOCK}"),
    re.compile(rf"{_CLOCK}(?: -)? (?P<day>{_DAY})"),
)
_TOURNAMENT = re.compile(r"(?:Tournament|Tourn[eo]\w+|Torne\w+|Turnier|Турнир) \D{1,5}(\d+)")
_OTHER_DEALING = re.compile(r"\n\*\*\* (?i:hole cards|dealing hands|3rd street|pre-?flop)")
_SEAT = re.compile(r"\n[Ss]eat ?(\d+): ?([^\n]{0,80}) \( ?[^\w\n]{0,3}\d[^()\n]*\)([^\n]*)")
_SEAT_START = re.compile(r"\nSeat \d+:")
_NAMELESS = "\n"  # No player's own name can start so.
_NOT_DEALT_IN = ("out of hand", "will be allowed", "waits for")
_ABSENT = ("sitting out", *_NOT_DEALT_IN)
_DEALT_TO_START = re.compile(r"\nDealt to [^\n\[]*\[(?! *\])")
_DEALT_TO = re.compile(r"\nDealt to ([^\n]{0,80}) \[ *+([^\[\]\n]*[^\[\]\n ]) *\](?! *\[)")
_DEALT_TO_SO_FAR = re.compile(r"\nDealt to ([^\n]{0,80}?) ((?:\[[\w ,]*\] ?)+)(?=\n|$)")
_SPOT = re.compile(r"\n([^\n:]{1,80}?) *: Card dealt to a spot \[([^\]\n]*)\]")
_ONE_CARD = re.compile(r"\nPlayer ([^\n]{1,80}) received card: \[([^\]\n]*)\]")
_BOARD = re.compile(r"\nBoard:? \[([^\]\n]*)\]")
_SHOWS = re.compile(
    r"\[(?:(?<=shows \[)|(?<=showed \[)|(?<=show \[)|(?<=mucks \[)|(?<=mucked \[)|(?<=shows\[))"
    r"([^\]\n]*)\]"
)


def read_hand(hand: str, site: Site, header: re.Match[str], line: int, dealing: int) -> Record:
    """The labels, with the cards left to `with_cards`.

    `dealing` is where the hand has the site's text of that name, or -1.
    """
    number, title, table, time = header.group("id", "game", "table", "time")
    if time is None:
        title, time = _split_off_time(header.groupdict().get("title") or "")
    elif site.short_clock:
        time = _padded(time)
    elif "[" in time:
        # PokerStars may give the player's own zone first. The one in brackets, ET, is always known.
        time = time.partition("[")[2]
    tournament = _tournament(title)
    if tournament and table and tournament not in table:
        table = f"{tournament} {table}"
    name = site.name or site_name(header["brand"])
    game = poker_game(title)
    record: Record = {
        FORMAT: name,
        RAW: hand,
        col.LINE: line,
        col.GAME: game,
        col.ID: number,
        col.TABLE: table or None,
        col.TIME: time,
        IDENTITY: f"{site.keyed_as or name} {number}",
    }
    if game:
        record[CARD_READER] = partial(_read_cards, site, dealing, bool(tournament))
    else:
        record[col.PROBLEM] = "the header names no game that is known"
    return record


def _read_cards(site: Site, dealing: int, tournament: bool, record: Record) -> None:
    hand, game = record[RAW], record[col.GAME]
    if site.open_seats and game != "stud":
        _read_open_seats(record, hand)
    else:
        if site.translated or (record[FORMAT] == "pokerstars" and "\nSeat " not in hand):
            hand, dealing = in_english(hand), -1
        if dealing < 0 and (other := _OTHER_DEALING.search(hand)):
            dealing = other.start()
        if game in ("stud", "draw"):
            _read_changing_hands(record, hand, hand[:dealing], tournament)
            return
        _read_seats(record, hand, site, dealing, tournament)
    _read_board(record, hand, site)


@lru_cache(maxsize=4096)
def _tournament(title: str) -> str | None:
    match = _TOURNAMENT.search(title)
    return match[1] if match else None


def _split_off_time(title: str) -> tuple[str, str | None]:
    """A title that ends with a time in any of the rarer spellings, as its two parts."""
    for pattern in _TIMES:
        if found := list(pattern.finditer(title)):
            last = found[-1]
            # A second time is PokerStars' own, in ET by whatever name the language has for it.
            zone = last["zone"] or ("ET" if len(found) > 1 else "")
            day = last["day"]
            return title[: found[0].start()], f"{day} {_padded(last['clock'])} {zone}".rstrip()
    return title, None


def _padded(clock: str) -> str:
    return re.sub(r":(\d)\b", r":0\1", clock)


def _read_open_seats(record: Record, hand: str) -> None:
    logged = dict(_SPOT.findall(hand))
    if len(logged) < hand.count(": Card dealt to a spot"):
        record[col.PROBLEM] = "a line of dealt cards is damaged or repeated"
    hero = next((name for name in logged if "[ME]" in name), None)
    seat_cards(record, [], hero, logged, shown={})


def _read_seats(record: Record, hand: str, site: Site, dealing: int, tournament: bool) -> None:
    top = hand[:dealing]
    # Patterns are slow over a whole hand, so they are kept to the part that has brackets.
    end = hand.rfind("]") + len("] [")
    dealt = dict(_DEALT_TO.findall(hand, dealing, end)) or _dealt_early(hand)
    shows = list(_SHOWS.finditer(hand, dealing, end))
    if len(dealt) == 1 and not shows and not site.shows and (players := _plain_seats(top)):
        # Most hands are like this, and need the seats only counted.
        own_cards(record, *dealt.values())
    else:
        seats = _seats(top, tournament)
        dealt = dealt or _one_by_one(hand)
        if not dealt and _DEALT_TO_START.search(hand, dealing if "[" in top else 0):
            record[col.PROBLEM] = "the line with the hero's cards is damaged or cut off"
        dealt = {name: cards for name, cards in dealt.items() if not is_hidden(cards)}
        shown = dict(site.shows.findall(hand)) if site.shows else {}
        shown |= _shown(hand, shows, seats, dealt)
        hero = next(iter(dealt)) if len(dealt) == 1 else "Hero"
        if 1 < len(dealt) < len(seats):
            # Some hands are given and some are not, so the others were shown by choice.
            shown |= dealt
            dealt = {hero: dealt[hero]} if hero in dealt else {}
        seat_cards(record, list(seats.values()), hero, dealt, shown)
        players = int(record[col.PLAYERS])
    # A hand may have lost its list of seats, but it was not dealt to one player.
    record[col.PLAYERS] = str(max(2, players))


def _plain_seats(top: str) -> int:
    """The number of seats, or 0 if any may not have been dealt in."""
    return 0 if _mentions(top, _ABSENT) else len(_SEAT_START.findall(top))


def _dealt_early(hand: str) -> dict[str, str]:
    """Hands given before the dealing. A single card there was drawn for the button."""
    return {name: cards for name, cards in _DEALT_TO.findall(hand) if card_count(cards) > 1}


def _read_changing_hands(record: Record, hand: str, top: str, tournament: bool) -> None:
    """Stud and draw, in which a player is dealt to several times."""
    seats = _seats(top, tournament)
    first: dict[str, str] = {}
    last: dict[str, str] = {}
    for name, groups in _DEALT_TO_SO_FAR.findall(hand, len(top)):
        last[name] = " ".join(re.findall(r"\w+", groups))
        first.setdefault(name, last[name])
    # In stud, the others are dealt one card that can be seen.
    own = {name: cards for name, cards in first.items() if card_count(cards) > 1}
    hero = next((name for name, cards in own.items() if not is_hidden(cards)), None)
    shown = _shown(hand, list(_SHOWS.finditer(hand, len(top))), seats, {})
    if record[col.GAME] == "stud":
        # What was dealt comes last, since a player who shows may hold some cards back.
        shown |= {name: cards for name, cards in last.items() if name == hero}
        logged = {}
    else:
        shown = {name: cards for name, cards in shown.items() if _stood_pat(name, hand)}
        logged = {hero: own[hero]} if hero is not None else {}
        if hero is None and _DEALT_TO_START.search(hand, len(top)):
            record[col.PROBLEM] = "the line with the hero's cards is damaged or cut off"
    seat_cards(record, list(seats.values()), hero, logged, shown)
    record[col.PLAYERS] = str(max(2, int(record[col.PLAYERS])))


def _stood_pat(name: str, hand: str) -> bool:
    moves = re.findall(rf"\n{re.escape(name)}:? (stands pat|discards)", hand)
    return set(moves) == {"stands pat"}


def _seats(top: str, tournament: bool) -> dict[str, str]:
    """The players who were dealt in, by seat. In a tournament that includes those sitting out."""
    absent = _NOT_DEALT_IN if tournament else _ABSENT
    seats = {
        seat: name
        for seat, name, rest in _SEAT.findall(top)
        if not rest or not _mentions(rest, absent)
    }
    if "" not in seats.values():
        return seats
    # Where names are left blank, one stays so for the hero, and the rest go by their seats.
    blank = [seat for seat, name in seats.items() if not name]
    return seats | {seat: _NAMELESS + seat for seat in blank[1:]}


def _mentions(text: str, phrases: tuple[str, ...]) -> bool:
    for phrase in phrases:  # noqa: SIM110 (quicker than `any`, and run for each hand)
        if phrase in text:
            return True
    return False


def _one_by_one(hand: str) -> dict[str, str]:
    dealt: dict[str, str] = {}
    for name, card in _ONE_CARD.findall(hand):
        dealt[name] = f"{dealt.get(name, '')} {card}".lstrip()
    return dealt


def _shown(
    hand: str, shows: list[re.Match[str]], seats: dict[str, str], dealt: dict[str, str]
) -> dict[str, str]:
    shown: dict[str, str] = {}
    for match in shows:
        at, cards = match.start(), match[1].strip()
        if is_hidden(cards):
            continue
        # The line up to its verb: `Ann:`, `Ann doesn't` or `Seat 3: Ann (button)`.
        who = hand[hand.rfind("\n", 0, at) + 1 : hand.rfind(" ", 0, at - 1)]
        if who.startswith("Seat "):
            who = seats.get(who.removeprefix("Seat ").partition(":")[0], who)
        elif not who and cards not in (*dealt.values(), *shown.values()):
            nameless = (name for name in seats.values() if name.startswith(_NAMELESS))
            who = next((name for name in nameless if name not in shown), who)
        elif who not in seats.values():
            who = who.removesuffix(":").removesuffix(" doesn't").rstrip()
        shown[who] = cards
    return shown


def _read_board(record: Record, hand: str, site: Site) -> None:
    # Patterns are slow over a whole hand, and every line of the board has a bracket.
    first = hand.find("[")
    if first == hand.rfind("[") and col.HERO in record:
        return  # The only cards are the hero's.
    start, end = max(hand.rfind("\n", 0, first), 0), hand.rfind("]") + 1
    streets = []
    for street, rest in site.street.findall(hand, start, end):
        before, _, last = rest.rpartition("[")
        cards, closed, _ = last.partition("]")
        # A line that was cut off ends in the middle of a street, or after the streets before it.
        follows_the_board = "[" in before
        if closed and (follows_the_board or street.lower() == "flop" or card_count(cards) < 3):
            streets.append((street, cards.strip()))
    if streets:
        board_cards(record, streets)
    elif (board := _BOARD.search(hand, start, end)) and board[1].strip():
        record["board"] = " ".join(board[1].split())

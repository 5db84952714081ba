"""The money of PokerStars' layout in any language. Its lines are told by their shape."""

import re
from collections import defaultdict

from cardodds.logs.betting.money import NUMBER, MoneyError, amount, currency

_SECTION = re.compile(r"\*\*\* [^*]+ \*\*\*(.*)")
_SEAT = re.compile(r"\w+ (\d+) ?: (.*)")
_STACK = re.compile(r"(.{1,80}) (\( ?[^\w]{0,4}\d[^()]*\)).*")
_NUMBER = re.compile(NUMBER)
_BRACKETED = re.compile(rf"\(\W{{0,3}}({NUMBER})\W{{0,3}}\)")
_TOURNAMENT = re.compile(r"Tourn[eo]\w+|Torne\w+|Turnier|Toernooi|Турнир")
_ANTE = re.compile(r"(?i)\bante\b|анте")
_STREETS = {3: "FLOP", 4: "TURN", 5: "RIVER"}
_POT_NUMBER = re.compile(r"-\d+")
_CASH_OUT = re.compile(rf"[^\d|]*({NUMBER})[^\d|]*\|\D*{NUMBER}\D*")
_UNKNOWN_PAYMENT = "a payment at the showdown is not in the summary, and may be a cash-out"

_Amounts = dict[str, list[str]]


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
    showdown: list[str] = []
    for number, section in enumerate(sections[:-1]):
        heading, *lines = section.split("\n")
        cards = len(re.findall(r"\w+", heading.rpartition("***")[2]))
        if number and cards not in _STREETS:
            showdown = "\n".join(sections[number:-1]).split("\n")
            break
        english.append(f"*** {_STREETS.get(cards, 'HOLE CARDS')} ***")
        english += [f"{name}: {_action(words)}" for name, words in _moves(lines, names)]
    if sections:
        summary = sections[-1].split("\n")[1:]
        # A tournament has no cash-outs, and its bounties are not chips.
        payments = [] if _TOURNAMENT.search(header) else _payments(showdown, names)
        english += _takings(payments, _wins(summary, names))
        english += _totals(summary)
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


def _payments(lines: list[str], names: list[str]) -> list[tuple[str, str]]:
    """The lines that start with a player and hold money. Chat is quoted."""
    payments = []
    for line in lines:
        name = next((name for name in names if line.startswith((f"{name} ", f"{name}:"))), None)
        if name is None:
            continue
        # A side pot's number is no amount.
        words = _POT_NUMBER.sub("", line[len(name) :])
        has_money = currency(words) or "|" in words
        if has_money and _NUMBER.search(words) and '"' not in words:
            payments.append((name, words))
    return payments


def _wins(summary: list[str], names: list[str]) -> _Amounts:
    wins = {}
    for seat in filter(None, map(_SEAT.match, summary)):
        if name := next((name for name in names if seat[2].startswith(f"{name} ")), None):
            wins[name] = _BRACKETED.findall(seat[2], len(name))
    return wins


def _takings(payments: list[tuple[str, str]], wins: _Amounts) -> list[str]:
    """A cash-out is an amount, a bar and a fee. With no fee it looks like any other payment."""
    english = []
    cashed_out = set()
    collected: _Amounts = defaultdict(list)
    for name, words in payments:
        if cash_out := _CASH_OUT.fullmatch(words):
            cashed_out.add(name)
            english.append(f"{name}: cashed out for {cash_out[1]}")
        else:
            collected[name].append(_NUMBER.findall(words)[0])
    # The summary also lists the pots that the house kept from those who cashed out.
    wins = wins | {name: collected[name] for name in cashed_out}
    for name, amounts in collected.items():
        if sum(map(amount, amounts)) != sum(map(amount, wins.get(name, ()))):
            raise MoneyError(_UNKNOWN_PAYMENT)
    for name, amounts in wins.items():
        english += [f"{name}: collected {won}" for won in amounts]
    return english


def _totals(summary: list[str]) -> list[str]:
    pots, _, fees = "".join(summary[:1]).partition("|")
    rake = _NUMBER.search(fees)
    if not rake:
        return []
    amounts = _NUMBER.findall(_POT_NUMBER.sub("", pots))
    listed = " ".join(f"Side pot: {each}." for each in amounts[1:])
    return ["*** SUMMARY ***", f"Total pot {listed} | Rake {rake[0]}"]

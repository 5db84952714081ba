"""Add a play's piles to its game, and find which piles may change in size, and how far.

Besides the zones that it names, a play has the stock, the cards drawn to a join such as `dealer`,
and a copy of each changing zone as it was dealt. No question can spell the names of the last two.
"""

import re
from collections.abc import Iterator
from dataclasses import replace

from cardodds import limits
from cardodds.cards.game import Game
from cardodds.errors import LimitError
from cardodds.language.names import game_name
from cardodds.language.place import Place
from cardodds.language.plays.parsing import Statement
from cardodds.language.plays.steps import Piles
from cardodds.language.vocabulary import GROUPS, KEYWORDS

STOCK = "stock"
_NAME = re.compile(r"[^\W\d]\w*")


def lay_out(statements: list[Statement], dealt: Game) -> Piles:
    every = [inner for statement in statements for inner in statement.walk()]
    stock = f"({STOCK})" if has_meaning(STOCK, dealt) else STOCK
    sizes = dealt.layout(dealt.seats.most)
    names = {pile: pile for pile in sizes}
    names |= {f"p{seat + 1}": dealt.seat_name(seat) for seat in range(dealt.seats.most)}
    names[stock] = STOCK
    unions = dict(dealt.unions)
    most = dict(sizes)
    varying = {stock}
    in_loops = [
        inner for each in every if each.kind in ("while", "repeat") for inner in each.walk()
    ]
    for statement in every:
        for name in _sources(statement, dealt):
            varying.update(piles_of(name, dealt))
        if "zone" not in statement.parts:
            continue
        zone = statement.parts["zone"]
        pile = target_pile(zone, dealt)
        names.setdefault(pile, zone.text)
        if zone.text in unions:
            unions[zone.text] = (*dealt.unions[zone.text], pile)
        varying.add(pile)
        count = statement.parts["count"].text if "count" in statement.parts else ""
        is_plain = count.isascii() and count.isdigit() and len(count) < 5
        added = int(count) if is_plain and statement not in in_loops else dealt.deck.size
        most[pile] = min(most.get(pile, 0) + added, dealt.deck.size)
    most[stock] = dealt.deck.size

    seats = [most.pop(f"p{seat + 1}") for seat in range(dealt.seats.most)]
    copies = {Game.as_dealt(pile): size for pile, size in sizes.items() if pile in varying}
    if len(most) + len(copies) > limits.ZONES:
        message = f"with the stock and the zones as dealt, a play may have {limits.ZONES} zones"
        raise statements[0].place.error(message, kind=LimitError)
    game = replace(
        dealt,
        zones=most | copies,
        unions=unions,
        seats=replace(dealt.seats, cards=tuple(seats)),
        varying=frozenset(varying),
    )
    return Piles(game, dealt, stock, names)


def has_meaning(name: str, game: Game) -> bool:
    """Whether the bare name already stands for something."""
    word = game.words.get(name)
    return game_name(name, game) is not None or (word is not None and word.form(0) is not None)


def piles_of(name: str, game: Game) -> tuple[str, ...]:
    """The piles of a seat, a zone or a join; of any other name, none."""
    if name in game.seat_index:
        return (f"p{game.seat_index[name] + 1}",)
    return (name,) if name in game.zones else game.unions.get(name, ())


def target_pile(zone: Place, dealt: Game) -> str:
    """The pile that takes the cards sent to a zone."""
    name = zone.text
    if name in dealt.unions:
        return f"({name} itself)"
    if piles := piles_of(name, dealt):
        return piles[0]
    if re.fullmatch(r"p\d+", name):
        raise zone.error(f"{dealt.title} has no seat {zone.brief}")
    if not _NAME.fullmatch(name) or name in KEYWORDS or name in GROUPS or has_meaning(name, dealt):
        hint = "Name a zone of the game, or make up a new name such as discards."
        raise zone.error(f"{zone.brief} cannot take cards", hint)
    return name


def _sources(statement: Statement, game: Game) -> Iterator[str]:
    """Every name that a statement's cards mention, through any words. Too many does no harm."""
    waiting = _NAME.findall(statement.parts["cards"].text) if "cards" in statement.parts else []
    found = set(waiting)
    while waiting:
        name = waiting.pop()
        yield name
        for form in game.words[name].forms if name in game.words else ():
            fresh = set(_NAME.findall(form.body)) - found
            found |= fresh
            waiting += fresh

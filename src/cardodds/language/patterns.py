"""Read the right side of `has` or `is` where the left side is cards."""

import re
from collections import Counter
from collections.abc import Callable

from cardodds import limits
from cardodds.cards.deck import CardSet, Deck, members
from cardodds.cards.game import Game
from cardodds.cards.notation import (
    card_at,
    deck_hint,
    is_foreign_card,
    rank_at,
    read_suit,
    suit_at,
    too_often,
)
from cardodds.cards.ranges import StartingHand, read_range
from cardodds.errors import LimitError, QuestionError, suggestion
from cardodds.language.coercion import Typed, card_count, coerce
from cardodds.language.lexer import split_outside_brackets
from cardodds.language.place import Place
from cardodds.language.tree import Expr, Type, const, joined, number, test
from cardodds.language.vocabulary import KEYWORDS

Named = Callable[[Place], Expr | None]
"""The meaning of text that is a name or a call; None for any other text."""

_BARE_RANKS_SUITED = re.compile(r"(10|[^\W_s]){3,}[so]", re.IGNORECASE)
_WORD_GAP = r"(?<![-–\s])\s+(?![-–\s])"


def alternatives(place: Place) -> list[Place]:
    """The members of `[a, b, c]`, or the text itself."""
    text = place.text
    if text[0] + text[-1] != "[]" or len(split_outside_brackets(place, r"(?<=\])\s*(?=\S)")) > 1:
        return [place]
    parts = split_outside_brackets(place.part(1, len(text) - 1), ",")
    if not all(part.text for part in parts[: max(1, len(parts) - 1)]):
        raise place.error("this list has an empty place", "Remove the extra comma.")
    return [member for part in parts if part.text for member in alternatives(part)]


def match_cards(cards: Typed, pattern: Place, whole: bool, game: Game, named: Named) -> Expr:
    """`cards is pattern` if `whole`, else `cards has pattern`."""
    subject = cards.expr
    fewest, most = card_count(subject, game)
    options = alternatives(pattern)
    tests: list[Expr] = []
    hands: set[StartingHand] = set()
    for option in options:
        found = _range(option, game) if named(option) is None else None
        items = [] if found else _items(option, game, named, alone=len(options) == 1)
        size = len(items) or 2
        if size > most or (whole and size < fewest):
            held = f"{'at most ' * (fewest < most)}{most}"
            raise option.error(
                f"{option.brief} is {_cards(size)}, but {cards.place.brief} holds {held}",
                _size_hint(cards.place, option, size < fewest),
            )
        matched = test("range", subject, value=found) if found else test("has", subject, *items)
        if whole and fewest < most:
            everything = const(Type.SET, game.deck.everything)
            count = Expr("count", Type.NUMBER, (subject, everything))
            tests.append(test("and", test("==", count, number(size)), matched))
        elif found:
            hands |= found
        else:
            tests.append(matched)
    if hands:
        tests.append(test("range", subject, value=frozenset(hands)))
    return joined("or", tests)


def _size_hint(subject: Place, option: Place, too_few: bool) -> str:
    if too_few:
        return f"Write {subject.brief} has {option.brief}, or add an x for each other card."
    if len(words := option.brief.split()) > 1 and min(map(len, words)) > 1:
        return f"For any one of them, write [{', '.join(words)}]."
    return "Write one item for each card, or join zones with +."


def _cards(count: int) -> str:
    return f"{count} card{'s' * (count != 1)}"


def _range(word: Place, game: Game) -> frozenset[StartingHand] | None:
    try:
        return read_range(word.text, game.deck) if game.deck.ranks else None
    except QuestionError as error:
        raise word.error(error.message, error.hint) from None


def _items(option: Place, game: Game, named: Named, alone: bool) -> list[Expr]:
    found: list[tuple[Expr, Place]] = []
    for word in split_outside_brackets(option, _WORD_GAP):
        if (meaning := named(word)) is not None:
            found.append((coerce(Typed(meaning, word), Type.SET, game), word))
        elif _range(word, game):
            hint = "Put commas between ranges: [QQ+, AKs]. For an ace and the king of spades: A Ks."
            raise word.error(f"the range {word.brief} is a whole pattern, not a part of one", hint)
        else:
            found += [(const(Type.SET, cards), at) for cards, at in _run_together(word, game)]
    _check_supply([(e.value, at) for e, at in found if e.op == "const"], game, alone)
    items = [item for item, _ in found]
    _check_overlap(items, option, game.deck)
    return items


def _run_together(word: Place, game: Game) -> list[tuple[CardSet, Place]]:
    deck, text = game.deck, word.text
    if len(named := [s for name, s in game.sets.items() if name.lower() == text.lower()]) == 1:
        return [(named[0], word)]
    if (suit := read_suit(text, deck)) is not None:
        return [(deck.of_suit[suit], word)]
    found, at = [], 0
    while at < len(text):
        item = _item_at(text, at, deck)
        if item is None:
            raise _unreadable(word, at, game)
        found.append((item[0], word.part(at, item[1])))
        at = item[1]
    bare = len(found) > 2 and not any(at.text[1:].strip("0") for _, at in found[:-1])
    if bare and _BARE_RANKS_SUITED.fullmatch(text):
        hint = f"Write {text[:-1]} and suited(...), or {text[:-2]} {text[-2:]} for one spade."
        raise word.error(f"{word.brief} is unclear: only two ranks can take an s", hint)
    return found


def _item_at(text: str, at: int, deck: Deck) -> tuple[CardSet, int] | None:
    if card := card_at(text, at, deck):
        return 1 << card[0], card[1]
    if rank := rank_at(text, at, deck):
        return deck.of_rank[rank[0]], rank[1]
    if text[at] not in "xX*":
        return None
    suit = suit_at(text, at + 1, deck)
    return (deck.of_suit[suit[0]], suit[1]) if suit else (deck.everything, at + 1)


def _unreadable(word: Place, at: int, game: Game) -> Exception:
    text = word.text
    for length in (3, 2, 1):
        part = text[at : at + length]
        if len(part) == length and is_foreign_card(part) and not (text.islower() and text[3:]):
            where = word.part(at, at + length)
            return where.error(f"{part} is not in this deck", deck_hint(game.deck))
    hint = None
    if len(text) > 2 or text.lower() in KEYWORDS:
        hint = suggestion(text, [*game.sets, *game.deck.suits, *KEYWORDS])
    if text.lower() in game.poker.order:
        hint = f"Write category(...) is {text.lower()}."
    elif text in game.words:
        hint = f"{text} is a word: write {game.words[text].head}."
    elif text.lower() == "no":
        hint = "To deny it, write: not hero has A."
    elif hint is None and at:
        where = word.part(at, len(text))
        return where.error(f"{where.brief} is not a card, rank or suit", deck_hint(game.deck))
    return word.error(
        f"{word.brief} is not a card, rank, suit or set", hint or deck_hint(game.deck)
    )


def _check_supply(items: list[tuple[CardSet, Place]], game: Game, alone: bool) -> None:
    """One range among several may be ruled out by dead cards, but a card that is named may not."""
    seen: Counter[CardSet] = Counter()
    for cards, place in items:
        seen[cards] += 1
        check_alive(cards, place, game)
        supply = game.live if alone else game.deck.copies
        for within in seen:
            if cards & ~within:
                continue
            wanted = sum(times for other, times in seen.items() if not other & ~within)
            if wanted > (held := sum(supply[card] for card in members(within))):
                if within == cards and wanted == seen[cards] > 1:
                    raise place.error(too_often(place.brief, wanted, held))
                raise place.error(
                    f"this asks for {wanted} cards of a kind, and the deck has {held}"
                )


def check_alive(cards: CardSet, place: Place, game: Game) -> None:
    if game.dead and cards.bit_count() == 1 and not game.live[cards.bit_length() - 1]:
        raise place.error(f"{place.brief} is a dead card", "Take it out of --dead to deal it.")


def _check_overlap(items: list[Expr], place: Place, deck: Deck) -> None:
    """Matching looks at every subset of the items that partly overlap."""
    sets = [item.value if item.op == "const" else None for item in dict.fromkeys(items)]
    fixed = [cards for cards in sets if cards is not None]
    crossing = sets.count(None) + sum(
        any(a & b and a & ~b and b & ~a for b in fixed) or None in sets for a in fixed
    )
    if crossing > limits.OVERLAPPING_ITEMS:
        message = f"a pattern may have {limits.OVERLAPPING_ITEMS} different items that overlap"
        raise place.error(message, "Use count(...) for some of them.", LimitError)

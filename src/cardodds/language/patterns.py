"""Read the right side of `has` or `is` where the left side is cards."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from cardodds import limits
from cardodds.cards.deck import CardSet, Deck
from cardodds.cards.game import Game
from cardodds.cards.notation import deck_hint, is_foreign_card, read_suit
from cardodds.cards.ranges import StartingHand, read_range
from cardodds.cards.ranges.items import check_clear, check_supply, read_items, read_to
from cardodds.errors import LimitError, QuestionError, suggestion
from cardodds.language.coercion import Typed, card_count, coerce
from cardodds.language.lexer import DENIAL, split_outside_brackets
from cardodds.language.place import Place
from cardodds.language.tree import FALSE, Expr, Type, const, joined, number, test
from cardodds.language.vocabulary import KEYWORDS
from cardodds.prose import counted

Named = Callable[[Place], Expr | None]
"""The meaning of text that is a name or a call; None for any other text."""

# Spaces part words, except round the dash of `A2s - A5s`.
_WORD_GAP = r"(?<![-–\s])\s+(?![-–\s])"
_AFTER_A_LIST = r"(?<=\])\s*(?=\S)"
_STARTING_SIZE = 2


class _Item(NamedTuple):
    """The set that one card of a pattern comes from, and where it is written."""

    cards: Expr
    place: Place


def alternatives(place: Place) -> list[Place]:
    """The members of `[a, b, c]`, or the text itself."""
    if not is_one_list(place):
        return [place]
    parts = split_outside_brackets(place.part(1, len(place.text) - 1), ",")
    if len(parts) > 1 and not parts[-1].text:
        parts = parts[:-1]  # A comma may follow the last member.
    if not all(part.text for part in parts):
        raise place.error("this list has an empty place", "Remove the extra comma.")
    return [member for part in parts for member in alternatives(part)]


def is_one_list(place: Place) -> bool:
    """`[A, K] [Q, J]` has the same ends, but is two."""
    if not (place.text.startswith("[") and place.text.endswith("]")):
        return False
    return len(split_outside_brackets(place, _AFTER_A_LIST)) == 1


def match_cards(cards: Typed, pattern: Place, whole: bool, game: Game, named: Named) -> Expr:
    """`cards is pattern` if `whole`, else `cards has pattern`."""
    subject = cards.expr
    fewest, most = card_count(subject, game)
    options = alternatives(pattern)
    tests: list[Expr] = []
    # Starting hands from all the options make one test, which the engine looks up in one table.
    starting: set[StartingHand] = set()
    for option in options:
        hands = _range(option, game) if named(option) is None else None
        if hands:
            size = _STARTING_SIZE
            matched = test("range", subject, value=hands)
        else:
            items = _items(option, game, named, alone=len(options) == 1)
            size = len(items)
            matched = test("has", subject, *items)
        if size > most and game.varying and fewest < most:
            # In a play, a zone's size is not the writer's to know.
            tests.append(FALSE)
            continue
        if size > most or (whole and size < fewest):
            raise _wrong_size(cards.place, option, size, fewest, most)
        if whole and fewest < most:
            tests.append(test("and", _holds_exactly(subject, size, game.deck), matched))
        elif hands:
            starting |= hands
        else:
            tests.append(matched)
    if starting:
        tests.append(test("range", subject, value=frozenset(starting)))
    return joined("or", tests)


def _holds_exactly(cards: Expr, size: int, deck: Deck) -> Expr:
    count = Expr("count", Type.NUMBER, (cards, const(Type.SET, deck.everything)))
    return test("==", count, number(size))


def _wrong_size(subject: Place, option: Place, size: int, fewest: int, most: int) -> Exception:
    held = f"at most {most}" if fewest < most else most
    message = f"{option.brief} is {counted(size, 'card')}, but {subject.brief} holds {held}"
    words = option.brief.split()
    if size < fewest:
        hint = f"Write {subject.brief} has {option.brief}, or add an x for each other card."
    elif len(words) > 1 and all(len(word) > 1 for word in words):
        hint = f"For any one of them, write [{', '.join(words)}]."
    else:
        hint = "Write one item for each card, or join zones with +."
    return option.error(message, hint)


@contextmanager
def _errors_at(place: Place) -> Iterator[None]:
    """The readers in `cards.ranges` see one word, and not where it stands in the question."""
    try:
        yield
    except QuestionError as error:
        raise place.error(error.message, error.hint) from None


def _range(word: Place, game: Game) -> frozenset[StartingHand] | None:
    if not game.deck.ranks:
        return None
    with _errors_at(word):
        return read_range(word.text, game.deck)


def _items(option: Place, game: Game, named: Named, alone: bool) -> list[Expr]:
    items: list[_Item] = []
    for word in split_outside_brackets(option, _WORD_GAP):
        if (meaning := named(word)) is not None:
            items.append(_Item(coerce(Typed(meaning, word), Type.SET, game), word))
        elif _range(word, game):
            hint = "Put commas between ranges: [QQ+, AKs]. For an ace and the king of spades: A Ks."
            raise word.error(f"the range {word.brief} is a whole pattern, not a part of one", hint)
        else:
            items += _run_together(word, game)
    _check_supply(items, game, alone)
    sets = [item.cards for item in items]
    _check_overlap(sets, option)
    return sets


def _run_together(word: Place, game: Game) -> list[_Item]:
    deck, text = game.deck, word.text
    sets = [cards for name, cards in game.sets.items() if name.lower() == text.lower()]
    if len(sets) == 1:
        return [_Item(const(Type.SET, sets[0]), word)]
    if (suit := read_suit(text, deck)) is not None:
        return [_Item(const(Type.SET, deck.of_suit[suit]), word)]
    items = read_items(text, deck)
    if read_to(items) < len(text):
        raise _unreadable(word, read_to(items), game)
    with _errors_at(word):
        check_clear(text, items)
    return [_Item(const(Type.SET, item.cards), word.part(item.start, item.end)) for item in items]


def _unreadable(word: Place, at: int, game: Game) -> Exception:
    """The error for a word whose items stop at `at`."""
    if foreign := _foreign_card(word, at):
        return foreign.error(f"{foreign.text} is not in this deck", deck_hint(game.deck))
    hint = _hint_for_word(word.text, game)
    if hint is None and at:
        rest = word.part(at, len(word.text))
        return rest.error(f"{rest.brief} is not a card, rank or suit", deck_hint(game.deck))
    message = f"{word.brief} is not a card, rank, suit or set"
    return word.error(message, hint or deck_hint(game.deck))


def _foreign_card(word: Place, at: int) -> Place | None:
    """A card or rank of the usual 52 at this point in the word, such as `10h`, `2c` or `2`."""
    text = word.text
    if text.islower() and len(text) > len("10h"):
        return None  # More likely a misspelt name.
    for end in (at + 3, at + 2, at + 1):
        if end <= len(text) and is_foreign_card(text[at:end]):
            return word.part(at, end)
    return None


def _hint_for_word(text: str, game: Game) -> str | None:
    lower = text.lower()
    if lower in game.poker.order:
        return f"Write category(...) is {lower}."
    if text in game.words:
        return f"{text} is a word: write {game.words[text].usage}."
    if "][" in text:
        return "For a card from each list, put a space between them. For either, make one list."
    if lower == "no":
        return DENIAL
    if len(text) > 2 or lower in KEYWORDS:
        return suggestion(text, [*game.sets, *game.deck.suits, *KEYWORDS])
    return None


def _check_supply(items: Sequence[_Item], game: Game, alone: bool) -> None:
    """One range among several may be ruled out by dead cards, but a card that is named may not."""
    supply = game.live if alone else game.deck.copies
    supply = game.most_copies or supply
    wanted: list[CardSet] = []
    for cards, place in items:
        if cards.op != "const":
            continue
        check_alive(cards.value, place, game)
        wanted.append(cards.value)
        with _errors_at(place):
            check_supply(place.brief, wanted, supply)


def check_alive(cards: CardSet, place: Place, game: Game) -> None:
    if game.dead and cards.bit_count() == 1 and not game.live[cards.bit_length() - 1]:
        raise place.error(f"{place.brief} is a dead card", "Take it out of --dead to deal it.")


def _check_overlap(items: Sequence[Expr], place: Place) -> None:
    """Matching looks at every subset of the items that partly overlap."""
    different = set(items)
    fixed = [item.value for item in different if item.op == "const"]
    if len(fixed) < len(different):
        overlapping = len(different)  # A set that depends on the deal may overlap any other.
    else:
        overlapping = sum(any(_partly_overlap(one, other) for other in fixed) for one in fixed)
    if overlapping > limits.OVERLAPPING_ITEMS:
        message = f"a pattern may have {limits.OVERLAPPING_ITEMS} different items that overlap"
        raise place.error(message, "Use count(...) for some of them.", LimitError)


def _partly_overlap(one: CardSet, other: CardSet) -> bool:
    return one & other not in (0, one, other)

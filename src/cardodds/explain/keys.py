"""The measures of the cards by which a breakdown might split a count, each with a plain name."""

from collections.abc import Iterator, Sequence

from cardodds.cards.game import Game
from cardodds.engine.inspection import pile_bits
from cardodds.explain import names
from cardodds.explain.scene import Scene
from cardodds.language.coercion import card_count, piles
from cardodds.language.tree import Expr, Question, Type

_POKER_HAND = 5
_READINGS = {
    "category": "the best hand of {}",
    "lead": "the leading rank of {}",
    "pattern": "the pattern of equal ranks in {}",
    "shape": "the suit shape of {}",
    "distinct": "the number of ranks in {}",
    "run": "the longest run in {}",
    "straight_ranks": "the number of ranks that would make a straight with {}",
    "ranks": "the set of ranks in {}",
    "starting_hand": "the starting hand of {}",
}


def candidate_keys(question: Question, scene: Scene) -> dict[Expr, str]:
    """What the question itself measures, then the usual measures of the cards that it reads."""
    measured = list(_measured(question.value))
    groups = [expr for expr in measured if expr.type in (Type.CARDS, Type.SEAT)]
    single_piles = [pile for group in groups for pile in sorted(piles(group), key=repr)]
    candidates = list(measured)
    for cards in dict.fromkeys(groups + single_piles):
        candidates += _usual(cards, question.game)
    keys = {key: words for key in candidates if (words := _words(key, scene))}
    seat_tests = [key for key in keys if key.op == "seats"]
    if len(seat_tests) > 1:
        for number, key in enumerate(seat_tests, 1):
            keys[key] = _seats_words(key, f"the question's test number {number}")
    return keys


def _measured(expr: Expr) -> Iterator[Expr]:
    """The parts of an expression, outermost first; of a test on seats, how many pass it."""
    if expr.op == "seats" and expr.args[1].type == Type.BOOL:
        yield Expr("seats", Type.NUMBER, expr.args, expr.value._replace(kind="sum"))
    # A part that speaks of "each" seat means nothing outside its loop.
    if not any(part.op == "each" for part in expr.walk()):
        yield expr
    if _is_points(expr):
        return  # The total is what matters, not the aces or the kings alone.
    for arg in dict.fromkeys(expr.args):
        for found in _measured(arg):
            is_inner_loop = expr.op == "seats" and found.op == "seats"
            if not is_inner_loop:
                yield found


def _usual(cards: Expr, game: Game) -> Iterator[Expr]:
    if not game.deck.ranks:
        return
    _, most_cards = card_count(cards, game)
    if game.poker.ace_low and most_cards >= _POKER_HAND:
        yield Expr("category", Type.CATEGORY, (Expr("strength", Type.STRENGTH, (cards,)),))
    yield Expr("pattern", Type.PATTERN, (cards,))
    yield Expr("nth", Type.RANK, (cards,), 1)
    yield Expr("shape", Type.SHAPE, (cards,))


def _is_points(expr: Expr) -> bool:
    """Whether it is a sum of numbers times counts of the same cards."""
    if expr.op != "add":
        return False
    if not all(term.op == "multiply" and term.args[0].op == "const" for term in expr.args):
        return False
    counts = [term.args[1] for term in expr.args]
    return all(count.op == "count" and count.args[0] == counts[0].args[0] for count in counts)


def _words(key: Expr, scene: Scene) -> str | None:
    """A name for the key, if it has a plain one."""
    if key.op == "seats":
        return _seats_words(key, "the test")
    if key.op == "count":
        return _count_words(key, scene)
    if _is_points(key):
        first_count = key.args[0].args[1]
        reading, parts = "the point count of {}", first_count.args[:1]
    elif key.op == "nth" and key.value == 1:
        reading, parts = "the highest card of {}", key.args
    elif key.op == "nth" and key.value == -1:
        reading, parts = "the lowest card of {}", key.args
    elif key.op in _READINGS:
        reading = _READINGS[key.op]
        parts = key.args[0].args if key.args[0].op == "strength" else key.args
    else:
        return None
    name = _piles_name(parts, scene)
    return reading.format(name) if name else None


def _seats_words(key: Expr, test: str) -> str:
    who = "opponents" if key.value.first else "players"
    return f"the number of {who} who pass {test}"


def _count_words(key: Expr, scene: Scene) -> str | None:
    where, what = key.args
    if what.op != "const" or what.type != Type.SET:
        return None
    name = _piles_name([where], scene)
    cards = what.value & scene.left
    if not name or not cards:
        return None
    return f"the number of {names.cards_noun(scene, cards).many} in {name}"


def _piles_name(parts: Sequence[Expr], scene: Scene) -> str | None:
    """A name for the cards, if they are whole zones and seats."""
    inside = [expr for part in parts for expr in part.walk()]
    if not inside or any(expr.op not in ("union", "zone", "seat") for expr in inside):
        return None
    bits = pile_bits(scene.game)
    zones = {bits[expr.value] for expr in inside if expr.op == "zone"}
    seats = {1 << expr.value for expr in inside if expr.op == "seat"}
    return names.pile_name(scene, sum(zones | seats))

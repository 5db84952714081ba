"""Every phrase that is understood: those in `phrases/`, and the `say` keys of a game.

In `phrases/`, a list is separated by commas. Capitals, apostrophes and hyphens make no difference,
and `a/b` stands for either word. The longest phrase that fits is taken.
"""

import re
import tomllib
from collections.abc import Iterator
from functools import cache, lru_cache, reduce
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

from cardodds.cards import game as games
from cardodds.cards.game import Game
from cardodds.english.meaning import Kind, Word
from cardodds.errors import Error
from cardodds.language.question import read_question
from cardodds.language.tree import Type


def _read_phrases() -> dict[str, Any]:
    """The files as one. Any of them may add to a table or a list that another has."""
    paths = sorted((Path(__file__).parent / "phrases").glob("*.toml"))
    files = (tomllib.loads(path.read_text("utf-8")) for path in paths)
    return dict(reduce(_merged, files))


def _merged(earlier: Any, later: Any) -> Any:
    if isinstance(earlier, str):
        return f"{earlier}, {later}"
    shared = {key: _merged(earlier[key], later[key]) for key in earlier.keys() & later.keys()}
    return earlier | later | shared


DATA = _read_phrases()
USUAL: dict[str, str] = DATA["usual"]
_NUMBERS = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")
_SLOTS = {"h": "{hand}", "c": "{cards}", "b": "{board}", "s": "{trump}"}


class Entry(NamedTuple):
    kind: str
    value: Any = None


Lexicon = dict[tuple[str, ...], Entry]


def words_of(phrase: str) -> tuple[str, ...]:
    return tuple(re.findall(r"[^\W_]+|[%+&]", re.sub("['’`]", "", phrase.lower())))


def phrases(text: str) -> Iterator[tuple[str, ...]]:
    """The phrases of one list in `phrases/`."""
    for phrase in text.split(","):
        yield from product(*(word.split("/") for word in phrase.split()))


def spoken(kind: str, value: str) -> str:
    """The first phrase for a value, which is the one that a reading uses."""
    return " ".join(next(phrases(DATA["valued"][kind][value])))


@cache
def general() -> Lexicon:
    lexicon: Lexicon = {}

    def add(text: str, entry: Entry) -> None:
        lexicon.update(dict.fromkeys(phrases(text), entry))

    for *first, last in phrases(DATA["chat"]):
        lexicon[(*first, f"{last}s")] = Entry("CHAT")
    for text in DATA["filler"].values():
        add(text, Entry("FILLER"))
    for kind in ("chat", "unreadable", "advice"):
        add(DATA[kind], Entry(kind.upper()))
    for number, name in enumerate(_NUMBERS.split()):
        add(name, Entry("NUM", number))
    for tens, name in enumerate(_TENS.split(), 2):
        add(name, Entry("NUM", 10 * tens))
        for units, unit in enumerate(_NUMBERS.split()[1:10], 1):
            add(f"{name} {unit}", Entry("NUM", 10 * tens + units))
    add("hundred, a/one hundred", Entry("NUM", 100))
    for place, name in enumerate(ORDINALS, 1):
        add(name, Entry("ORD", place))
    add("the", Entry("ARTICLE", "the"))
    add("my, your", Entry("ARTICLE", "my"))
    for kind, text in DATA["plain"].items():
        add(text, Entry(kind))
    for kind, values in DATA["valued"].items():
        for value, text in values.items():
            add(text, Entry(kind, value))
    for template, text in DATA["tests"].items():
        lexicon.update({_bare(each): Entry("TEST", shared(template)) for each in phrases(text)})
    for meaning, text in DATA["same"].items():
        add(text, Entry("SAME", meaning))
    for name, play in DATA["plays"].items():
        add(play["say"], Entry("PLAYED", name))
    return lexicon


def shared(template: str) -> Word:
    """One of the tests in `phrases/`."""
    name = " ".join(next(phrases(DATA["tests"][template])))
    if "{board}" in template:
        return Word(template, name, with_board=template)
    return Word(template, name, alone=template)


POCKET_PAIR = shared("paired({hand})")
SEQUENTIAL = shared("run({cards}) == {size}")
OVERCARD = shared("high({board}) > high({hand})")
SET_OR_BETTER = Word("set", "a set or better", with_board="hits({hand}, {board})")


def _bare(phrase: tuple[str, ...]) -> tuple[str, ...]:
    return phrase[1:] if phrase[0] in ("a", "an", "the") and len(phrase) > 1 else phrase


@lru_cache(maxsize=8)
def of_game(game: Game) -> Lexicon:
    """The general phrases, and over them the game's. A user's names need no `say`."""
    lexicon = dict(general())

    def add(names: tuple[str, ...], entry: Entry) -> None:
        for words in filter(None, map(words_of, names)):
            *first, last = _bare(words)
            lexicon.setdefault((*first, f"{last}s"), entry)
            lexicon[(*first, last)] = entry

    for name in (*game.zones, *game.unions):
        if name != "hand" and name != "draws":
            add(game.sayings.get(name, (name,)), Entry("ZONE", name))
    for name in game.seats.names:
        add((name,), Entry("WHO", name))
    for name in game.sets:
        names = game.sayings.get(name, (name.strip("_").replace("_", " "),))
        many = names[0] if names[0].endswith("s") else f"{names[0]}s"
        add(names, Entry("KIND", Kind((name,), names[0], many)))
    for name, word in game.words.items():
        own_name = () if word.built_in else (name,)
        add(game.sayings.get(name, own_name), Entry("WORD", name))
    for family in families_of(game):
        for kind, text in DATA["plain_in"].get(family, {}).items():
            lexicon.update(dict.fromkeys(phrases(text), Entry(kind)))
        for meaning, text in DATA["same_in"].get(family, {}).items():
            lexicon.update(dict.fromkeys(phrases(text), Entry("SAME", meaning)))
    return lexicon


def families_of(game: Game) -> list[str]:
    """The families that a game is in, from the widest down to the game itself."""
    families = [name for name, games in DATA["families"].items() if (game.name,) in phrases(games)]
    return [*families, game.name]


def word_entry(name: str, game: Game) -> Entry:
    """A game's word as a test, or as a measure if it is a number."""
    said = game.sayings.get(name, (name.replace("_", " "),))[0]
    templates = [_template(form) for form in game.words[name].forms]
    alone = next((each for each in templates if "{board}" not in each), "")
    with_board = next((each for each in templates if "{board}" in each), "")
    pile = next(iter(game.layout(1)))
    example = (alone or with_board).format(
        hand=pile, cards=pile, board=next(iter(game.zones), pile), trump="spades"
    )
    try:
        kind = read_question(example, game).value.type
    except Error:
        return Entry("UNREADABLE")
    token = {Type.BOOL: "TEST", Type.NUMBER: "MEASURE"}.get(kind, "UNREADABLE")
    return Entry(token, Word(name, said, alone, with_board))


def _template(form: games.Word) -> str:
    """By custom a parameter `h` is a hand, `b` a board, `c` any cards and `s` the trump suit."""
    if not form.parameters:
        return form.name
    first, *rest = form.parameters
    slots = [_SLOTS.get(first, "{hand}"), *(_SLOTS.get(name, "?") for name in rest)]
    return f"{form.name}({', '.join(slots)})"

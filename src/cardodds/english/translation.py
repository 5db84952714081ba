"""From a text to a formal question, its options and its reading."""

import copy
import shlex
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from os import PathLike
from typing import Any

from cardodds.cards.game import Game
from cardodds.english import rules, scenes
from cardodds.english.actors import without_idle_names
from cardodds.english.choosing import scanned
from cardodds.english.clauses import read_clauses
from cardodds.english.lexicon import DATA, words_of
from cardodds.english.meaning import NONE, Meaning, Token, Unclear
from cardodds.english.naming import with_names, with_person_as_you, without_the_decks_name
from cardodds.english.scanning import repaired, scan
from cardodds.english.scenes.scene import Scene
from cardodds.english.scenes.wording import all_of
from cardodds.english.small_talk import without_nicknames, without_small_talk
from cardodds.prose import counted, listed

_NOT_UNDERSTOOD = ("UNKNOWN", "UNREADABLE", "LOOSE", "CHAT", "DURATION")
_CHOICES = ("start", "keep", "discard")
_ADVICE = (
    "cardodds cannot say what to do. It can give the chances that the choice rests on: of making "
    "a hand, of an opponent holding one, or of one hand beating another."
)


@dataclass(frozen=True)
class OtherWay:
    """The question if a phrase that players read two ways is read `with` the less usual one."""

    taken: str
    other: str
    question: str


@dataclass(frozen=True)
class Translation:
    """`question` and `options` are what `ask` needs to answer the English that was `asked`.

    `target` is the chance in percent that a deck is to be built for. `stated` are the options
    that came with the text. With `is_equity`, the question is for a mean share of the pot.
    """

    asked: str
    question: str
    read_as: str
    options: Mapping[str, Any] = field(default_factory=dict)
    notes: tuple[str, ...] = ()
    other_way: OtherWay | None = None
    target: str | None = None
    stated: Mapping[str, Any] = field(default_factory=dict)
    is_equity: bool = False

    @property
    def command(self) -> str:
        """The same question, asked formally."""
        words = ["cardodds", "ask", f'"{self.question}"']
        for name, given in {**self.stated, **self.options}.items():
            flag = "--set" if name == "sets" else f"--{name.replace('_', '-')}"
            for value in given if isinstance(given, list | tuple) else [given]:
                if isinstance(value, str | int | PathLike):
                    words += [flag, _quoted(str(value))]
        return " ".join(words)


def _quoted(value: str) -> str:
    """A play's steps are kept on one line, as a shell reads them."""
    quoted = shlex.quote(value)
    return "$" + quoted.replace("\n", "\\n") if "\n" in value else quoted


def understand(text: str, given: Game | None, is_table_given: bool) -> Translation:
    """`given` is the game that the options chose, if they chose one."""
    game, is_named, tokens, words = scanned(text, given)
    if (mended := repaired(text, tokens, words)) != text:
        slips = [
            pair
            for pair in zip(words_of(text), words_of(mended), strict=False)
            if pair[0] != pair[1]
        ]
        try:
            understood = understand(mended, given, is_table_given)
        except Unclear as unclear:
            unclear.text = unclear.text or mended
            raise
        notes = [f"“{slip}” is read as “{word}”" for slip, word in slips]
        return replace(understood, asked=text, notes=(*notes, *understood.notes))
    if not game.deck.cards:
        tokens = without_the_decks_name(text, scan(text, with_names(text, tokens, words), game))
    tokens, idle = (tokens, []) if game.deck.ranks else without_idle_names(text, tokens)
    tokens, notes = without_small_talk(text, with_person_as_you(text, tokens))
    tokens, nicknames = without_nicknames(text, tokens) if game.deck.ranks else (tokens, [])
    notes += idle + nicknames
    tokens = _without_idle_shoulds(text, tokens)
    _check_understood(text, tokens)
    meaning = read_clauses(rules.parts_of(tokens, game), is_named_deck=not game.deck.ranks)
    kind = scenes.choose(meaning, game, is_named)
    usual = _staged(text, kind(copy.deepcopy(meaning), game, is_table_given=is_table_given))
    usual = replace(usual, notes=(*notes, *usual.notes))
    if usual.other_way is None:
        return usual
    other = _staged(text, kind(meaning, game, is_other_way=True))
    return replace(usual, other_way=replace(usual.other_way, question=other.question))


def _without_idle_shoulds(text: str, tokens: list[Token]) -> list[Token]:
    """In "what share of deals should have a void?", the should asks for no advice."""
    left = []
    is_asking = False
    for at, token in enumerate(tokens):
        is_asking = token.kind == "ASK" or (is_asking and token.kind not in ("STOP", "COMMA"))
        is_should = text[token.start : token.end].lower() == "should"
        if not (is_asking and is_should) or _is_my_choice(tokens[at + 1 :]):
            left.append(token)
    return left


def _is_my_choice(after_should: list[Token]) -> bool:
    """Should I open, but not should I get."""
    who, verb, *_ = [*after_should, Token(""), Token("")]
    is_luck = verb.kind in ("VERB", "ZONE", "OUTCOME", "MEAN") and verb.value not in _CHOICES
    return who.value == "me" and not is_luck


def _check_understood(text: str, tokens: list[Token]) -> None:
    if advice := [token for token in tokens if token.kind == "ADVICE"]:
        raise Unclear(_ADVICE, advice[0])
    for token in tokens:
        if token.kind == "PLAYED":
            play = DATA["plays"][token.value]
            raise Unclear(f"{play['what']} has no English. Ask a play: {play['command']}", token)
    if unknown := [token for token in tokens if token.kind in _NOT_UNDERSTOOD]:
        words = list(dict.fromkeys(f"“{text[each.start : each.end][:30]}”" for each in unknown))
        shown = words if len(words) <= 6 else [*words[:5], f"{len(words) - 5} more"]
        raise Unclear(f"cardodds does not understand {listed(shown)} here.", unknown[0])


def _staged(text: str, scene: Scene) -> Translation:
    scene.arrange()
    scene.take("one_card")  # It matters only to a pack.
    known = scene.known()
    asked = scene.asked()
    repeats = _repeats(scene)
    _check_all_used(scene.meaning)
    if asked.formal in (each.formal for each in known):
        raise Unclear("This asks for what it says is known.", scene.meaning.asked[0])
    givens = [*(each.formal for each in known), *scene.givens]
    question = f"{asked.formal} given {all_of(givens)}" if givens else asked.formal
    opening = [scene.opening, *([f"{scene.trump} are trumps"] if scene.trump else [])]
    if known:
        opening.append(" and ".join(each.english for each in known))
    options = dict(scene.options)
    target = options.pop("target", None)
    other_way = None
    if scene.doubts:
        taken = "; ".join(dict.fromkeys(doubt.taken for doubt in scene.doubts))
        other_way = OtherWay(taken, listed(dict.fromkeys(d.other for d in scene.doubts)), "")
    read_as = f"{', '.join(opening)}. {asked.english}{repeats}."
    notes = tuple(dict.fromkeys(scene.remarks))
    translation = Translation(text, question, read_as, options, notes, other_way, target)
    return replace(translation, is_equity=scene.is_equity)


def _repeats(scene: Scene) -> str:
    """Take up "twice in a row" and "in 100 hands", and give their reading."""
    streak, times, deals = map(scene.take, ("streak", "times", "deals"))
    if not (streak or times or deals):
        return ""
    is_never = all(f.denied or getattr(f.what, "amount", None) == NONE for f in scene.meaning.asked)
    if not scene.take("once") and is_never and not (streak or times):
        streak = deals  # No aces in 100 hands.
    if times and not deals:
        raise Unclear("In how many deals?")
    if scene.options.keys() & {"deals", "play"} or scene.meaning.asks_how_many():
        raise Unclear("Ask about repeated deals only for a chance.")
    stated = {"deals": deals or streak, "streak": streak, "times": times}
    scene.options |= {name: number for name, number in stated.items() if number}
    parts = {
        f"{streak} times in a row": streak,
        f"at least {times} times": times,
        f"in {counted(deals or 0, 'deal')}": deals,
    }
    return ", " + " ".join(words for words, number in parts.items() if number)


def _check_all_used(meaning: Meaning) -> None:
    if meaning.setting.pop("mean", None):
        raise Unclear("The average of what? Ask how many.")
    for key in meaning.setting:
        at = meaning.places.get(key)
        raise Unclear("This does not fit with the rest of the question.", at)

"""Rules that join neighbouring tokens into larger parts.

A rule's pattern is a regular expression over kinds of token, and `VERB:be` also asks for a value.
Alternatives go in brackets. Rules apply in the order written.
One that returns None leaves its tokens as they are.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from cardodds.cards.game import Game
from cardodds.english.lexicon import families_of
from cardodds.english.meaning import Token, Unclear


@dataclass(frozen=True)
class Found:
    """The tokens that a pattern matched, and the game that they are about."""

    tokens: Sequence[Token]
    game: Game

    def all(self, *kinds: str) -> list[Any]:
        return [token.value for token in self.tokens if token.kind in kinds]

    def has(self, *kinds: str) -> bool:
        return bool(self.all(*kinds))

    def __getitem__(self, kind: str) -> Any:
        return self.all(kind)[0]

    def get(self, kind: str) -> Any:
        return next(iter(self.all(kind)), None)

    def unclear(self, message: str) -> Unclear:
        return Unclear(message, replace(self.tokens[0], end=self.tokens[-1].end))


Build = Callable[[Found], Token | list[Token] | None]


def _code(token: Token) -> str:
    is_plain = isinstance(token.value, str | int) and str(token.value).replace("_", "").isalnum()
    return f"<{token.kind}:{token.value if is_plain else ''}>"


@dataclass(frozen=True)
class _Rule:
    pattern: str
    build: Build
    not_after: list[str]

    @cached_property
    def needs(self) -> set[str]:
        """The kinds that every match has. Most rules lack one, and are never compiled."""
        rest, brackets = self.pattern, 1
        while brackets:
            rest, brackets = re.subn(r"\([^()]*\)", " ", rest)
        return set(re.findall(r"\b([A-Z]+)(?::\w+)?\b(?![:?*])", rest))

    @cached_property
    def regex(self) -> re.Pattern[str]:
        def one(name: re.Match[str]) -> str:
            return f"(?:<{name[1]}:{name[2] or '[^>]*'}>)"

        return re.compile(re.sub(r"([A-Z]+)(?::(\w+))?", one, self.pattern).replace(" ", ""))

    def rewritten(self, tokens: list[Token], game: Game) -> list[Token]:
        codes = [_code(token) for token in tokens]
        text = "".join(codes)
        if not self.regex.search(text):
            return tokens
        result: list[Token] = []
        at = 0
        while at < len(tokens):
            match = self.regex.match(text, sum(map(len, codes[:at])))
            is_barred = bool(result) and result[-1].kind in self.not_after
            taken = tokens[at : at + match[0].count("<")] if match and not is_barred else []
            built = self.build(Found(taken, game)) if taken else None
            if built is None:
                result.append(tokens[at])
                at += 1
                continue
            result += [
                _placed(part, taken) for part in (built if isinstance(built, list) else [built])
            ]
            at += len(taken)
        return result


def _placed(part: Token, taken: list[Token]) -> Token:
    """A token that was passed through keeps its own place."""
    if part.end:
        return part
    return replace(part, start=taken[0].start, end=taken[-1].end, article=taken[0].article)


class Rules:
    """A list of rules. A rule does not apply just after any kind in its `not_after`.

    With a `family`, the rules are for those games alone.
    """

    def __init__(self, family: str = "") -> None:
        self._family = family
        self._rules: list[_Rule] = []

    def add(self, pattern: str, build: Build, not_after: str = "") -> None:
        self._rules.append(_Rule(pattern, build, not_after.split()))

    def on(self, pattern: str, not_after: str = "") -> Callable[[Build], Build]:
        def added(build: Build) -> Build:
            self.add(pattern, build, not_after)
            return build

        return added

    def apply(self, tokens: list[Token], game: Game) -> list[Token]:
        if self._family and self._family not in families_of(game):
            return tokens
        kinds = {token.kind for token in tokens}
        for rule in self._rules:
            if rule.needs <= kinds:
                tokens = rule.rewritten(tokens, game)
                kinds = {token.kind for token in tokens}
        return tokens

"""Rules that join neighbouring tokens into larger parts.

A rule's pattern is a regular expression over kinds of token, and `VERB:be` also asks for a value.
Rules apply in the order written. One that returns None leaves its tokens as they are.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from cardodds.cards.game import Game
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
    is_plain = isinstance(token.value, str | int) and re.fullmatch(r"\w+", str(token.value))
    return f"<{token.kind}:{token.value if is_plain else ''}>"


def _compiled(pattern: str) -> re.Pattern[str]:
    def one(name: re.Match[str]) -> str:
        return f"(?:<{name[1]}:{name[2] or '[^>]*'}>)"

    return re.compile(re.sub(r"([A-Z]+)(?::(\w+))?", one, pattern).replace(" ", ""))


class Rules:
    """A list of rules. `after` limits a rule to places that follow, or do not follow, a kind."""

    def __init__(self) -> None:
        self._rules: list[tuple[str, Build, list[str]]] = []

    def add(self, pattern: str, build: Build, not_after: str = "") -> None:
        self._rules.append((pattern, build, not_after.split()))

    def on(self, pattern: str, not_after: str = "") -> Callable[[Build], Build]:
        def added(build: Build) -> Build:
            self.add(pattern, build, not_after)
            return build

        return added

    def apply(self, tokens: list[Token], game: Game) -> list[Token]:
        for pattern, build, not_after in self._rules:
            tokens = _rewritten(tokens, _compiled(pattern), build, not_after, game)
        return tokens


def _rewritten(
    tokens: list[Token], pattern: re.Pattern[str], build: Build, not_after: list[str], game: Game
) -> list[Token]:
    codes = [_code(token) for token in tokens]
    text = "".join(codes)
    if not pattern.search(text):
        return tokens
    result: list[Token] = []
    at = 0
    while at < len(tokens):
        match = pattern.match(text, sum(map(len, codes[:at])))
        is_barred = bool(result) and result[-1].kind in not_after
        taken = tokens[at : at + match[0].count("<")] if match and not is_barred else []
        built = build(Found(taken, game)) if taken else None
        if built is None:
            result.append(tokens[at])
            at += 1
            continue
        for part in built if isinstance(built, list) else [built]:
            # A token that was passed through keeps its own place.
            place = {"start": taken[0].start, "end": taken[-1].end, "article": taken[0].article}
            result.append(part if part.end else replace(part, **place))  # type: ignore[arg-type]
        at += len(taken)
    return result

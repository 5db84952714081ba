"""What the rules share: pieces of pattern, and the parts that they build."""

from typing import Any

from cardodds.english.kinds import KIND_TOKENS, kind_of, of_either
from cardodds.english.meaning import Amount, Kind, Token, Word
from cardodds.english.rules.rewriting import Found

RANK_OF_NUMBER = {number: str(number) for number in range(2, 10)} | {10: "T"}
A_KIND = f"({' | '.join(KIND_TOKENS)})"
KINDS = f"{A_KIND} ((COMMA {A_KIND})* COMMA? OR {A_KIND})*"
QUANTITY = "(NUM | AMOUNT)"
ANY = "(?:<[^>]*>)"
IN_CLAUSE = f"(?:(?! STOP | COMMA | ASK | GIVEN | AND | OR | WITH){ANY})"
END = "(STOP | COMMA | ASK | GIVEN | AND | OR | WITH | OPEN | CLOSE | $)"
HAVE = Token("VERB", "have")


def nothing(_: Found) -> list[Token]:
    return []


def first(found: Found) -> Token:
    return found.tokens[0]


def last(found: Found) -> Token:
    return found.tokens[-1]


def thing(what: object) -> Token:
    return Token("THING", what)


def who(name: object) -> Token:
    return Token("WHO", name)


def joined_by(joiner: str, parts: list[Token]) -> list[Token]:
    return [each for part in parts for each in (Token(joiner), part)][1:]


def amount(least: int, most: int | None = None) -> Token:
    return Token("AMOUNT", Amount(least, most))


def setting(**facts: Any) -> Token:
    return Token("SET", facts)


def amount_in(found: Found) -> Amount:
    if found.has("AMOUNT"):
        stated: Amount = found["AMOUNT"]
        return stated
    return Amount(found["NUM"], found["NUM"], bare=True)


def has_board(found: Found) -> bool:
    return "flop" in found.game.zones


def has_two_cards(found: Found) -> bool:
    return found.game.seats.cards[:1] == (2,) and "flop" in found.game.zones


def kind_in(found: Found) -> Kind:
    return of_either([kind_of(token) for token in found.tokens if token.kind in KIND_TOKENS])


def counted_in(found: Found) -> Kind | Word | None:
    if found.has("MEASURE"):
        word: Word = found["MEASURE"]
        return word
    return kind_in(found) if found.has(*KIND_TOKENS) else None


def stock(kind: Kind, copies: int) -> Token:
    return Token("STOCK", (kind, copies))


def ranks_in(found: Found) -> tuple[str, ...] | None:
    """The ranks that the words and numbers stand for, if they all do."""
    ranks = [RANK_OF_NUMBER.get(each, each) for each in found.all("NUM", "RANK")]
    return tuple(ranks) if all(isinstance(rank, str) for rank in ranks) else None

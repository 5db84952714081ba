"""Rules that join a text's phrases into the parts of a question. Start at `rewriting`."""

from cardodds.cards.game import Game
from cardodds.english.meaning import Token
from cardodds.english.rules import cards, counts, deck, events, hands, senses, suits, table

_IN_ORDER = (senses, cards, hands, table, suits, deck, counts, events)


def parts_of(tokens: list[Token], game: Game) -> list[Token]:
    for module in _IN_ORDER:
        tokens = module.RULES.apply(tokens, game)
    return tokens

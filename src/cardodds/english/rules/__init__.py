"""Rules that join a text's phrases into the parts of a question. Start at `rewriting`."""

from dataclasses import replace

from cardodds.cards.game import Game
from cardodds.english.meaning import Token
from cardodds.english.rules import (
    board,
    built,
    cards,
    counts,
    dealing,
    deck,
    events,
    glosses,
    hands,
    honours,
    lengths,
    limiting,
    names,
    numbers,
    outs,
    padding,
    pairings,
    piles,
    pronouns,
    seats,
    senses,
    shapes,
    splits,
    stock,
    suits,
    table,
    tricks,
    trumps,
    wilds,
)

_IN_ORDER = (
    limiting,
    pronouns,
    dealing,
    seats,
    splits,
    shapes,
    glosses,
    pairings,
    senses,
    padding,
    board,
    wilds,
    numbers,
    lengths,
    cards,
    trumps,
    honours,
    hands,
    outs,
    table,
    suits,
    tricks,
    deck,
    stock,
    counts,
    events,
)


def parts_of(tokens: list[Token], game: Game) -> list[Token]:
    if any(token.kind == "ACELOW" for token in tokens):
        ranks = sorted(game.deck.ranks, key=lambda rank: rank != "A")
        game = replace(game, deck=replace(game.deck, ranks=tuple(ranks)))
    # The name of the game can stand anywhere, so it is kept out of the other rules' way.
    tokens = names.RULES.apply(tokens, game)
    aside = [token for token in tokens if token.kind == "SET"]
    tokens = [token for token in tokens if token.kind != "SET"]
    for module in _IN_ORDER if game.deck.ranks else (built, *_IN_ORDER, piles):
        tokens = module.RULES.apply(tokens, game)
    return aside + tokens

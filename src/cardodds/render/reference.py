"""What `cardodds games` and `cardodds words` print."""

import re
import textwrap
from collections.abc import Iterable

from cardodds.cards.deck import NO_RANK, members
from cardodds.cards.game import Game, Word
from cardodds.errors import QuestionError, suggestion
from cardodds.language.vocabulary import BUILT_INS, is_reserved
from cardodds.prose import counted

_WIDEST_TERM = 26


def list_games(games: Iterable[Game], width: int) -> str:
    entries = [(game.name, game.about or game.title) for game in games]
    footer = "`cardodds games NAME` describes one. Choose one with --game NAME."
    return f"{_glossary(entries, width)}\n\n{textwrap.fill(footer, width)}"


def describe_game(game: Game, width: int) -> str:
    zones = [f"{name} {size}" for name, size in game.zones.items()]
    unions = [f"{name} is {' + '.join(parts)}" for name, parts in game.unions.items()]
    sets = [
        f"{name} ({game.deck.count(cards)}): {game.deck.spell(list(members(cards)))}"
        for name, cards in game.sets.items()
    ]
    entries = [
        ("deck", _deck(game)),
        ("seats", _seats(game)),
        ("zones", "; ".join(filter(None, [", ".join(zones), *unions]))),
        *(("set", text) for text in sets),
        ("words", ", ".join(sorted(game.words))),
    ]
    heading = ": ".join(filter(None, [game.name, game.about or game.title]))
    filled = [(term, meaning) for term, meaning in entries if meaning]
    return f"{textwrap.fill(heading, width)}\n\n{_glossary(filled, width)}"


def _deck(game: Game) -> str:
    deck = game.deck
    parts = []
    if deck.ranks:
        copies = f", {deck.copies[0]} of each card" if deck.copies[0] > 1 else ""
        parts.append(f"{' '.join(deck.ranks)} (lowest first) in {', '.join(deck.suits)}{copies}")
    parts += [f"{card.copies} {card.name}" for card in deck.cards if card.rank == NO_RANK]
    return f"{counted(deck.size, 'card')}: {'; '.join(parts)}"


def _seats(game: Game) -> str:
    seats = game.seats
    if not seats.most:
        return ""
    sizes = str(seats.most)
    if seats.fewest < seats.most:
        sizes = f"{seats.fewest} to {seats.most} ({seats.default} unless --players says otherwise)"
    names = f" ({', '.join(seats.names)})" if seats.names else ""
    if len(set(seats.cards)) > 1:
        return f"{sizes}{names}, dealt {', '.join(map(str, seats.cards))} cards"
    return f"{sizes}{names}, {counted(seats.cards[0], 'card')} each"


def list_words(game: Game, width: int) -> str:
    defined = sorted((word.head, word.about or word.body) for word in game.definitions)
    return "\n\n".join(
        [
            "Built in",
            _glossary(list(BUILT_INS.values()), width),
            f"Defined for {game.title}",
            _glossary(defined, width),
            "`cardodds words WORD` shows a definition.",
        ]
    )


def explain_word(name: str, game: Game, others: Iterable[Game], width: int) -> str:
    """A word's meaning, then each word that it rests on. `others` are searched for a hint."""
    name = name.partition("(")[0].strip()
    if name not in game.words:
        name = re.sub(r"[ -]+", "_", name.lower())
    parts = []
    if is_reserved(name) or (name in BUILT_INS and name not in game.words):
        usage, about = BUILT_INS[name]
        parts.append(f"{usage}\n{_indented(f'built in: {about}', width)}")
    if name in game.words:
        parts += [_definition(word, width) for word in _with_parts(game.words[name], game)]
    if parts:
        return "\n\n".join(parts)
    homes = [other.name for other in others if name in other.words]
    if homes:
        hint = f"It is a word of {', '.join(homes)}: add --game {homes[0]}."
    else:
        hint = suggestion(name, [*game.words, *BUILT_INS]) or "`cardodds words` lists them."
    raise QuestionError(f"{game.title} has no word called {name[:200]}", hint=hint)


def _with_parts(word: Word, game: Game) -> list[Word]:
    """The word, the words that it uses, the words that those use, and so on."""
    words = list(word.forms)
    for user in words:  # The list grows as it is read.
        for name in re.findall(r"\w+", user.body):
            part = game.words.get(name)
            if part and name not in user.parameters and part not in words:
                words += part.forms
    return words


def _definition(word: Word, width: int) -> str:
    text = textwrap.fill(f"{word.head} = {word.body}", width, subsequent_indent=" " * 8)
    return f"{text}\n{_indented(word.about, width)}".rstrip()


def _indented(text: str, width: int) -> str:
    return textwrap.fill(text, width, initial_indent="    ", subsequent_indent="    ")


def _glossary(entries: Iterable[tuple[str, str]], width: int) -> str:
    """Terms down the left, and their meanings wrapped beside them."""
    pairs = list(entries)
    longest = max((len(term) for term, _ in pairs), default=0)
    margin = 2 + min(longest, _WIDEST_TERM, width // 3)
    lines = []
    for term, meaning in pairs:
        first, *rest = textwrap.wrap(meaning, width - margin, break_on_hyphens=False) or [""]
        if len(term) < margin:
            lines.append(term.ljust(margin) + first)
        else:
            lines += [term, " " * margin + first]
        lines += [" " * margin + line for line in rest]
    return "\n".join(lines)

"""Cards as other languages spell them.

One letter means different things in different languages: `c` is clubs in English and hearts in
Spanish, and `V` is a Dutch queen and a French jack. So a language is chosen for all of a site's
hands in a file. Sites may translate the ranks and not the suits, so each is chosen apart.
"""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from cardodds.logs.ledger import Ledger
from cardodds.logs.readers import columns as col
from cardodds.logs.readers.records import FORMAT, Record, with_cards

# The jack, queen, king and ace.
_RANKS = {
    "English": "J Q K A",
    "German": "B D K A",
    "Dutch": "B V H A",
    "Swedish": "Kn/J D K E/A",
    "Danish": "B/Kn D K E/A",
    "French or Portuguese": "V D R A",
    "Spanish": "J/S Q/D R A",
    "Italian": "F/J D R/K A",
    "Polish": "W D K A",
    "Russian": "В/J Д/Q К/K Т/A",
}
# Clubs, diamonds, hearts and spades. Any start of a name that only it has stands for it.
_SUITS = {
    "English": "clubs/♣ diamonds/♦ hearts/♥ spades/♠",
    "German": "kreuz/treff karo herz pik",
    "Dutch": "klaveren ruiten harten schoppen",
    "Swedish": "klöver ruter hjärter spader",
    "Danish": "klør/kløver ruder/ruter hjerter spar",
    "French": "trèfles/trefles carreaux cœurs/coeurs piques",
    "Spanish": "tréboles/treboles diamantes corazones picas",
    "Portuguese": "paus ouros copas espadas",
    "Italian": "fiori quadri cuori picche",
    "Polish": "trefl karo kier pik",
    "Russian": "трефы/крести бубны/буби червы/черви пики",
}
_HANDS_AT_ONCE = 250
_CARDS_TO_BE_SURE = 200
_MOST_UNREAD = 0.1
_CARD_COLUMN = re.compile(rf"p\d+|board|{col.HERO}|{col.SHOWN}|{col.EXTRA_BOARDS}")
# A word that starts a cell or follows a separator, and is no zone's name or run of English cards.
_CARD = re.compile(r"(?i)(?<![^\s,:|])(?!p\d+:|(?:\w[cdhs]){2,}\b)(10|kn|[^\s,:|])([^\s,:|]+)")

Spellings = dict[str, str]
"""The English letter for each way to write a rank or a suit, in lower case."""


class _Choice(NamedTuple):
    language: str
    spellings: Spellings
    problem: str | None = None


class Language(NamedTuple):
    ranks: _Choice
    suits: _Choice


def _spellings(names: str, letters: str) -> Spellings:
    # Cyrillic in cp1251 arrives as cp1252 reads it.
    garbled = names.encode("cp1251", "replace").decode("cp1252", "replace")
    return {
        spelling.lower(): letter
        for text in (garbled, names)
        for spellings, letter in zip(text.split(), letters, strict=True)
        for spelling in spellings.split("/")
        if "?" not in spelling
    }


def _with_starts(names: Spellings) -> Spellings:
    starts = {(name[: end + 1], suit) for name, suit in names.items() for end in range(len(name))}
    meanings = Counter(start for start, _ in starts)
    return {start: suit for start, suit in starts if meanings[start] == 1}


_NUMBERS = {rank: rank for rank in "23456789"} | {"t": "T", "10": "T"}
_RANK_SPELLINGS = {name: _NUMBERS | _spellings(text, "JQKA") for name, text in _RANKS.items()}
_SUIT_SPELLINGS = {name: _with_starts(_spellings(text, "cdhs")) for name, text in _SUITS.items()}


def with_english_cards(records: Iterator[Record], ledger: Ledger) -> Iterator[Record]:
    """One file's records, with their cards in English. Cards known to be so may be left unread."""
    settled: dict[str, Language] = {}
    while batch := list(islice(records, _HANDS_AT_ONCE)):
        for site in dict.fromkeys(record[FORMAT] for record in batch):
            hands = [record for record in batch if record[FORMAT] == site]
            language = settled.get(site)
            if language is None:
                cards = _cards(list(map(with_cards, hands)))
                language = _language(cards)
                if cards.total() >= _CARDS_TO_BE_SURE:
                    settled[site] = language
            if any(choice.language != "English" or choice.problem for choice in language):
                _note(language, site, ledger)
                for record in hands:
                    _translate(with_cards(record), language)
        yield from batch


def _cards(records: list[Record]) -> Counter[tuple[str, str]]:
    """How often each rank and suit were written together."""
    columns = list(filter(_CARD_COLUMN.fullmatch, set().union(*records)))
    text = " ".join(record.get(column) or "" for record in records for column in columns)
    return _cards_in(text)


def language_of(text: str) -> Language:
    """The language of a text that holds only cards."""
    return _language(_cards_in(text))


def _cards_in(text: str) -> Counter[tuple[str, str]]:
    return Counter(_CARD.findall(text.lower().replace("\ufe0f", "")))


def _language(cards: Counter[tuple[str, str]]) -> Language:
    ranks: Counter[str] = Counter()
    suits: Counter[str] = Counter()
    for (rank, suit), count in cards.items():
        ranks[rank] += count
        suits[suit] += count
    return Language(
        _choose(ranks, _RANK_SPELLINGS, "ranks"), _choose(suits, _SUIT_SPELLINGS, "suits")
    )


def _choose(written: Counter[str], languages: dict[str, Spellings], what: str) -> _Choice:
    """The language that reads the most of what is written. English wins a tie."""
    unread = {
        name: sum(count for text, count in written.items() if text not in spellings)
        for name, spellings in languages.items()
    }
    best, *as_good = (name for name in languages if unread[name] == min(unread.values()))
    spellings = languages[best]
    total = written.total()
    if total >= _CARDS_TO_BE_SURE and unread[best] > _MOST_UNREAD * total:
        # The hands that could be read would be a biased few, and perhaps misread too.
        strange = [text for text, _ in written.most_common() if text not in spellings]
        problem = f"the file's {what} are in no one language that is known: {' '.join(strange[:4])}"
        return _Choice(best, spellings, problem)
    if best != "English":
        for rival in as_good:
            if any(languages[rival].get(text) != spellings.get(text) for text in written):
                problem = f"too few cards to tell whether the {what} are {best} or {rival}"
                return _Choice(best, spellings, problem)
    return _Choice(best, spellings)


def _note(language: Language, site: str, ledger: Ledger) -> None:
    for what, choice in language._asdict().items():
        if choice.language != "English" and not choice.problem:
            ledger.note(f"The {what} in a history from {site} were read as {choice.language}.")


def _translate(record: Record, language: Language) -> None:
    for column in list(filter(_CARD_COLUMN.fullmatch, record)):
        if not record[column]:
            continue
        record[column], damage = translated(record[column], language)
        if problem := language.ranks.problem or language.suits.problem or damage:
            record.setdefault(col.PROBLEM, problem)


def translated(text: str, language: Language) -> tuple[str, str | None]:
    """A text's cards in English, and what is wrong if one of them is not of the language."""
    strange = []

    def english(card: re.Match[str]) -> str:
        rank = language.ranks.spellings.get(card[1].lower())
        suit = language.suits.spellings.get(card[2].lower())
        if rank and suit:
            return rank + suit
        strange.append(card[0])
        return card[0]

    text = _CARD.sub(english, text)
    return text, f"{strange[0]} is not a card in the file's language" if strange else None

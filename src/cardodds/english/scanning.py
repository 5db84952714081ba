"""Cut a text into phrases, cards and numbers, repairing slips of spelling."""

import re
from collections.abc import Iterator
from dataclasses import replace

from cardodds.cards.game import Game
from cardodds.english.lexicon import DATA, Entry, Lexicon, word_entry
from cardodds.english.meaning import Cards, Token

_RANK = "(?:10|[2-9TJQKA])"
_PIECE = re.compile(
    r"""(?P<FILLER>^\s*(?:(?:question|problem|exercise|ex|no)\.?\s?\d+[a-z]?\s?[.:)]|\#\d+|q1[.:)]
        |\(?(?:\d\d?|[a-e])\)|\d\.(?=\ [A-Z])))  # An exercise's label.
    |(?P<lengths>\d\d?(?:[-=]\d\d?){2,3})(?![\w-])
    |(?P<run>(?-i:(?=[\d-]*[TJQKA])(?:(?:10|[2-9TJQKA])-){2,4}(?:10|[2-9TJQKA])))(?![\w-])
    |(?P<parameter>(?-i:\b[NKn])\ ?=\ ?\d{1,9})\b
    |(?P<AND>\bi\.e\.)
    |(?P<MEAN>\bE[\[(]X[\])])
    |(?P<percent>\d+(?:\.\d+)?)\s?(?:%|percent\b)
    |(?P<span>(?-i:[2-9TJQKA]{2}[so]?-[2-9TJQKA]{2}[so]|[2-9TJQKA]{2}-[TJQKA]{2}))\b
    |(?P<number>\d{1,3}(?:,\d{3})+)\b
    |(?P<odd>\d*\.\d+|(?<=[a-z]\ )-\d+)
    |(?P<GIVEN>\|)
    |(?P<lettered>(?-i:\b[Cc]ard\ [ABCXY])\b(?![-♠♥♦♣]))
    |(?P<owner>(?-i:\b[2-9TJQKA]{2}[so]?))['’]s\b  # AK's equity is not that of AKs.
    |(?P<word>w/o\b|w/|and/or|\d+(?=(?:max|handed|cards?|outs|hcp|pts|players|lands)\b)
        |(?:[^\W_]|[♠♥♦♣]\ufe0f?)+(?:['’`][^\W_]+)?|[%+&])
    |(?P<DASH>(?<=\d)\s?[-–]\s?(?=\d))
    |(?P<STOP>[.?!;\n]+)
    |(?P<COMMA>[,:—–]|\s[-/]\s)
    |(?P<OPEN>\()|(?P<CLOSE>\))
    |(?P<between_ranks>(?<=\b[TJQKA])/(?=(?:10|[2-9TJQKA])[so]?\b)|/(?=low?\b)|__+)
    |(?P<mark>[^\s\-"“”'’\[\]~…\U0001f600-\U0001f64f])""",
    re.VERBOSE | re.IGNORECASE,
)
_SLASHED = {"w/": "with", "w/o": "without", "and/or": "or"}
_NOT_WERE = re.compile("(?i)^we['’`]re$")
_SUIT_LETTERS = str.maketrans("♠♥♦♣", "shdc", "\ufe0f")
_CARD = re.compile(rf"({_RANK})([shdc])", re.IGNORECASE)
_RANKS = re.compile(rf"((?:{_RANK}|x){{1,7}})([so]?)", re.IGNORECASE)
_ONE_STREET = re.compile(r"\b(turn|river) (is|was|came|comes|brings|brought)( the| a)?$")
_LONGEST_PHRASE = 10
_SHORTEST_REPAIR = 5
# Words that are also cards are cards only beside another card, or with a capital in mid-sentence.
_LOOKALIKES = ("as", "ah", "ad")
_SPELLED_LIKE_CARDS = ("asks", "acts")


def scan(text: str, lexicon: Lexicon, game: Game | None = None) -> list[Token]:
    """The tokens of a text, without its filler. A word that is not understood is UNKNOWN."""
    tokens = []
    article = ""
    for token in _phrases(list(_pieces(text)), lexicon, game):
        if token.kind == "ARTICLE":
            article = token.value
        elif token.kind != "FILLER":
            tokens.append(replace(token, article=article or token.article))
            article = ""
    return tokens


def _pieces(text: str) -> Iterator[Token]:
    for piece in _PIECE.finditer(text):
        kind = piece.lastgroup or ""
        word = re.sub("['’`]", "", _NOT_WERE.sub("weare", piece[kind]))
        at = Token(kind, word, *piece.span())
        match kind:
            case "lengths":
                kind = "SUITLENGTHS" if "=" in word else "LENGTHS"
                yield replace(at, kind=kind, value=tuple(map(int, re.split("[-=]", word))))
            case "parameter":
                letter, number = map(str.strip, word.split("="))
                yield replace(at, kind="SAME", value=DATA["parameters"][letter].format(number))
            case "percent":
                yield replace(at, kind="PERCENT")
            case "span":
                yield replace(at, kind="CARDS", value=Cards((word,), is_range=True))
            case "run":
                yield replace(at, kind="CARDS", value=Cards(tuple(map(_rank, word.split("-")))))
            case "number":
                yield replace(at, kind="word", value=word.replace(",", ""))
            case "lettered":
                yield replace(at, kind="NAME", value=word.lower().replace(" ", "_"))
            case "between_ranks":
                continue
            case "word" | "owner":
                yield replace(at, kind="word", value=_SLASHED.get(word.lower(), word))
            case "odd" | "mark":
                yield replace(at, kind="UNREADABLE")
            case _:
                yield at


def _phrases(pieces: list[Token], lexicon: Lexicon, game: Game | None) -> Iterator[Token]:
    words = [piece.value.lower() if piece.kind == "word" else "" for piece in pieces]
    at = 0
    while at < len(pieces):
        piece, length = pieces[at], 1
        if piece.kind != "word":
            entry = Entry(piece.kind, piece.value)
        elif _is_card_here(pieces, at):
            entry = _notation(piece.value, is_among_cards=True)
        else:
            entry, length = _longest(words[at : at + _LONGEST_PHRASE], lexicon)
            if entry.kind == "UNKNOWN":
                entry = _notation(piece.value, is_among_cards=False)
        end = pieces[at + length - 1].end
        if entry.kind == "WORD" and game:
            entry = word_entry(entry.value, game)
        if entry.kind == "SAME":
            others = {words: each for words, each in lexicon.items() if each != entry}
            for token in scan(entry.value, others, game):
                yield replace(token, start=piece.start, end=end)
        else:
            is_plural = words[at + length - 1].endswith("s")
            yield Token(entry.kind, entry.value, piece.start, end, is_plural=is_plural)
        at += length


def _longest(words: list[str], lexicon: Lexicon) -> tuple[Entry, int]:
    for length in range(len(words), 0, -1):
        if entry := lexicon.get(tuple(words[:length])):
            return entry, length
    return Entry("UNKNOWN"), 1


def _is_card_here(pieces: list[Token], at: int) -> bool:
    """Whether `As`, `9s`, `A` or `AT` is cards here, though it could be a word."""
    word = pieces[at].value
    near = [piece for piece in pieces[max(at - 2, 0) : at + 3] if piece.kind != "COMMA"]
    place = near.index(pieces[at])
    before = str(near[place - 1].value) if place else "."
    after = str(near[place + 1].value) if place + 1 < len(near) else "."
    if word == "AT":
        return not any(str(each).isupper() and len(each) > 3 for each in (before, after))
    if word == "A":
        return (
            before == "an"
            or any(re.fullmatch("10|[2-9TJQKA]", each) for each in [before])
            or (bool(re.fullmatch("[TJQKA]", after)) or (before != "." and after.isdigit()))
        )
    if word.lower() in _LOOKALIKES or re.fullmatch(r"(10|[2-9])s", word):
        is_beside_card = any(_CARD.fullmatch(e.translate(_SUIT_LETTERS)) for e in (before, after))
        is_a_title = word.istitle() and word.isalpha() and before != "."
        return is_beside_card or is_a_title or (word[0].isdigit() and _is_one_street(pieces[:at]))
    return False


def _is_one_street(before: list[Token]) -> bool:
    """The turn is one card, so in "the turn was the 2s" that is no pair of twos."""
    words = " ".join(str(piece.value).lower() for piece in before[-3:])
    return bool(_ONE_STREET.search(words))


def _notation(word: str, is_among_cards: bool) -> Entry:
    """A number, or cards as players write them."""
    plain = word.translate(_SUIT_LETTERS)
    if re.fullmatch("[0-9]{1,9}", plain):
        return Entry("NUM", int(plain))
    if ordinal := re.fullmatch("([0-9]{1,2})(?:st|nd|rd|th)", plain):
        return Entry("ORD", int(ordinal[1]))
    if re.fullmatch("[0-9]{1,2}x|x[0-9]{1,2}", plain):
        return Entry("NUM", int(plain.strip("x")))
    if re.fullmatch("(10|[2-9])s", word) and not is_among_cards:
        return Entry("RANKS", _rank(word[:-1]))
    if not _CARD.sub("", plain) and word not in _SPELLED_LIKE_CARDS:
        cards = tuple(_rank(rank) + suit.lower() for rank, suit in _CARD.findall(plain))
        return Entry("CARDS", Cards(cards))
    if (found := _RANKS.fullmatch(plain)) and plain[0] not in "xX":
        ranks = tuple(map(_rank, re.findall(f"{_RANK}|x", found[1], re.IGNORECASE)))
        if not found[2]:
            return Entry("RANK", ranks[0]) if len(ranks) == 1 else Entry("CARDS", Cards(ranks))
        if len(ranks) == 2:
            return Entry("CARDS", Cards(("".join(ranks) + found[2].lower(),), is_range=True))
    return Entry("UNKNOWN", word.lower())


def _rank(text: str) -> str:
    return {"10": "T", "X": "x"}.get(text.upper(), text.upper())


def repaired(text: str, tokens: list[Token], lexicon: Lexicon) -> str:
    """The text with each unknown word that is one slip from just one meaning put right."""
    if not any(token.kind == "UNKNOWN" for token in tokens):
        return text
    vocabulary = {word for phrase in lexicon for word in phrase}
    meanings = {
        word for phrase, entry in lexicon.items() if entry.kind != "CHAT" for word in phrase
    }
    for token in reversed(tokens):
        word = token.value
        if token.kind != "UNKNOWN" or word in vocabulary or len(word) < _SHORTEST_REPAIR - 1:
            continue
        if token.start and text[token.start].isupper():
            continue  # It may be a card's name.
        near = sorted(known for known in meanings if _is_slip(word, known))
        if len({known.removesuffix("s") for known in near}) == 1:
            likeliest = min(near, key=lambda known: known.endswith("s") != word.endswith("s"))
            text = text[: token.start] + likeliest + text[token.end :]
    return text


def _is_slip(typed: str, meant: str) -> bool:
    """One letter lost, doubled or swapped with the next. A long word may have one wrong too."""
    if typed[0] != meant[0] or abs(len(typed) - len(meant)) > 1 or not typed.isalpha():
        return False
    pairs = enumerate(zip(typed, meant, strict=False))
    at = next((at for at, (a, b) in pairs if a != b), min(len(typed), len(meant)))
    is_swapped = (
        typed[at : at + 2] == meant[at : at + 2][::-1] and typed[at + 2 :] == meant[at + 2 :]
    )
    is_lost = len(meant) >= _SHORTEST_REPAIR and typed[at:] == meant[at + 1 :]
    is_added = typed[at + 1 :] == meant[at:]
    is_doubled = is_added and typed[at] == typed[at - 1] and len(typed) >= _SHORTEST_REPAIR
    is_wrong = typed[at + 1 :] == meant[at + 1 :]
    is_long = len(meant) > _SHORTEST_REPAIR + 1
    return is_swapped or is_lost or is_doubled or (is_long and (is_added or is_wrong))

"""Learn names from the question: "I run four Lightning Bolts", "Maria takes two cards"."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise, takewhile

from cardodds.english.lexicon import DATA, Entry, Lexicon, general, phrases, words_of
from cardodds.english.meaning import Token
from cardodds.games.decklist import plain_name

Name = tuple[str, ...]

_MOST_WORDS = 4
_PRONOUNS = {"he", "she", "his", "her"}
_CAPITALISED = r"(?!I\b)[A-Z][A-Za-z'’]*(?:-[A-Za-z]+)*\b"
_TITLE = re.compile(
    rf"{_CAPITALISED}(?: (?:of |to |by |in |for |from )?(?:the )?{_CAPITALISED}| ex\b){{1,3}}"
)
_NAME_PARTS = ("UNKNOWN", "NAME", "COLOUR")
_LETTERS = {"UNKNOWN": "n", "COLOUR": "n", "CARD": "c", "DECK": "d", "OPEN": "(", "NUM": "#"}
_BEFORE_A_NAME = re.compile(
    r"""(NUM | ORMORE | BOTH | (copy|PLAYSET)\ OF                        # 4 copies of Opt
    | NUM (\ OF\ (IT | NUM | CARD | NUM\ CARD))? (\ IN\ DECK)? \ be  # 5 of them are elves
    | NUM (\ copy)? \ EACH\ OF (\ (UNKNOWN | NAME | COMMA))* (\ AND)?  # 4 each of Opt and Shock
    )$""",
    re.VERBOSE,
)
# What a name may begin with: 8 two drops, 12 2k counters, 10 one card starters, 9 non tuners.
_LEAD = re.compile(r"(NUM|CARDS)(?= UNKNOWN)|(NUM CARD|NON|TURN NUM)(?= UNKNOWN| NAME)")
_ONE_OR_NONE = ("A", "NO", "HOWMANY", "OF")
_PLURALS = (("y$", "ies"), ("f$", "ves"))
# After a number these are nouns: 12 hits, 9 bricks.
_NOUNS = (("VERB", "hit"), ("OUTCOME", "miss"))


def with_builders_words(lexicon: Lexicon) -> Lexicon:
    """Add what words mean to a deck builder. A list's own names come first."""
    own = {words: entry for words, entry in lexicon.items() if general().get(words) != entry}
    meanings = [
        *((text, Entry(kind)) for kind, text in DATA["built"]["plain"].items()),
        *((text, Entry("SAME", meant)) for meant, text in DATA["built"]["same"].items()),
    ]
    return lexicon | {words: entry for text, entry in meanings for words in phrases(text)} | own


def with_names(text: str, tokens: list[Token], lexicon: Lexicon) -> Lexicon:
    """A name is what a number counts, or is in capitals, so no clause is taken for one."""
    names = [name for at in range(len(tokens)) if (name := _name_after(text, tokens, at))]
    names += _before_its_copies(text, tokens)
    kinds = {token.kind for token in tokens}
    if "SINGLETON" in kinds or ("EACH" in kinds and not names):
        names += _titles(text, tokens)
    elif not names and _has_copies(tokens):
        names = _titles(text, tokens)[:1]
    elif not names and "NAME" not in kinds:
        names = (_uncounted(text, tokens) or _titles(text, tokens))[:1]
    names = [name for name in names if len(name) > 1 or not _is_short_for(name[0], names)]
    learnt = dict(lexicon)
    for name in names:
        entry = Entry("NAME", plain_name(" ".join(name)))
        for words in (*_short_for(name, names, lexicon), *_in_full(text, name, names)):
            learnt |= dict.fromkeys(_forms(words) - lexicon.keys(), entry)
    for name in names:
        learnt |= dict.fromkeys(_forms(name), Entry("NAME", plain_name(" ".join(name))))
    return learnt


def _short_for(name: Name, names: list[Name], lexicon: Lexicon) -> list[Name]:
    """Bolt is a Lightning Bolt. But a tuner is no non tuner, and not every drop is a two drop."""
    if name[0] == "non":
        return []
    unfinished = [name[:-1]] if len(name) > 2 else []
    if name[0].isdigit() or lexicon.get(name[:1], Entry("")).kind == "NUM":
        return unfinished
    uses = Counter(word for each in set(names) for word in set(each))
    own = (word for word in name if uses[word] == 1 and not word.isdigit())
    return [*unfinished, *((word,) for word in own if (word,) not in lexicon)]


def _forms(name: Name) -> set[Name]:
    """One or many, and with or without a word such as "cards"."""
    *first, last = name
    plurals = {f"{last}s", f"{last}es", *(re.sub(*pair, last) for pair in _PLURALS)}
    forms = {(*first, ending) for ending in (last, *plurals)}
    return forms | {(*name, *head) for head in phrases(DATA["built"]["heads"])}


def _in_full(text: str, name: Name, names: list[Name]) -> list[Name]:
    """The longer title of a card that is then counted by a short one: Rare Candy, and 4 Candy."""
    counted = re.search(rf"\d {name[0].title()}", text)
    if len(name) > 1 or name in general() or not counted:
        return []
    titles = {words_of(title) for title in _TITLE.findall(text[: counted.start()])}
    return [
        title
        for title in titles
        if name[0] in title and _singular(title) not in names and title[:1] not in general()
    ]


def _has_copies(tokens: list[Token]) -> bool:
    kinds = " ".join(token.kind for token in tokens)
    is_a_four_of = re.search("NUM OF (IN|COMMA|STOP|CLOSE)|PLAYSET", kinds)
    return bool(is_a_four_of) or any(token.value == "copy" for token in tokens)


def _before_its_copies(text: str, tokens: list[Token]) -> list[Name]:
    """A legendary (1 copy)."""
    letters = "".join(
        "y" if each.value == "copy" else _LETTERS.get(each.kind, ".") for each in tokens
    )
    runs = (tokens[run.start() : run.end()] for run in re.finditer(r"n{1,2}(?=\(#y)", letters))
    return [_singular(words_of(text[run[0].start : run[-1].end])) for run in runs]


def _titles(text: str, tokens: list[Token]) -> list[Name]:
    """Cards that are named apart from their number of copies."""
    titles, end = [], 1
    for at, token in enumerate(tokens):
        is_title = token.start >= end or (not token.start and _title_at(text, tokens))
        if token.kind == "UNKNOWN" and is_title and text[token.start].isupper():
            words = takewhile(lambda each: each.kind == "UNKNOWN", tokens[at : at + 2])
            title = _title_at(text, tokens[at:]) or [each.value for each in words]
            titles.append(_singular(title))
            end = token.start + len(" ".join(title))
    return titles


def _is_mine(tokens: list[Token]) -> bool:
    return any(token.article == "my" for token in tokens)


def _uncounted(text: str, tokens: list[Token]) -> list[Name]:
    """The one kind of card in "the chance of a searcher, if I run 8"."""
    leads = (at for at, token in enumerate(tokens) if token.kind in _ONE_OR_NONE)
    leads = (at for at in leads if tokens[at].kind != "OF" or _is_mine(tokens[at + 1 : at + 2]))
    return [name for at in leads if (name := _name_at(text, tokens[at + 1 :]))]


def _is_short_for(word: str, names: list[Name]) -> bool:
    return sum(word in name for name in set(names) if len(name) > 1 and name[0] != "non") == 1


def is_before_a_name(tokens: list[Token]) -> bool:
    kinds = [each.value if each.value in ("copy", "be") else each.kind for each in tokens]
    return bool(_BEFORE_A_NAME.search(" ".join(kinds)))


def _name_after(text: str, tokens: list[Token], at: int) -> Name:
    is_inside_a_name = tokens[at].kind in _NAME_PARTS
    if is_inside_a_name or not is_before_a_name(tokens[: at + 1]):
        return ()
    return _name_at(text, tokens[at + 1 :])


def _name_at(text: str, tokens: list[Token]) -> Name:
    if title := _title_at(text, tokens):
        return _singular(title)
    lead = _LEAD.match(" ".join(token.kind for token in tokens))
    count = len(lead[0].split()) if lead else 0
    words = [word for token in tokens[:count] for word in words_of(text[token.start : token.end])]
    has_new_word = bool(words)
    for token, after in pairwise([*tokens[count:], Token("")]):
        typed = text[token.start : token.end]
        is_noun = not words and (token.kind, token.value) in _NOUNS and typed.endswith("s")
        if token.kind not in _NAME_PARTS and not is_noun:
            break
        if token.value == "copy" or (words and is_modifier(typed)):
            break
        words += words_of(typed)
        has_new_word = has_new_word or token.kind != "NAME" or len(words) > len(words_of(typed))
        is_plural = typed.endswith("s") and not typed.endswith(("'s", "’s", "ss"))
        if is_plural and not (typed.istitle() and text[after.start : after.end].istitle()):
            break
    if not has_new_word or len(words) > _MOST_WORDS:
        return ()
    return _singular(words)


def _title_at(text: str, tokens: list[Token]) -> Name:
    """A name in capitals may hold words that mean something else: Path to Exile."""
    title = _TITLE.match(text, tokens[0].start) if tokens else None
    within = [token for token in tokens if title and token.start < title.end()]
    if title and any(token.kind in ("UNKNOWN", "CHAT") for token in within):
        return words_of(title[0])
    return ()


def _singular(words: Sequence[str]) -> Name:
    last = words[-1]
    one = DATA["built"]["singular"].get(last) or re.sub("(?<![su])s$|(?<=ch|sh|ss)es$", "", last)
    return (*words[:-1], re.sub("(?<=[rlt])ie$", "y", one) if one != last else one)


def is_modifier(word: str) -> bool:
    """A word such as "tapped" says something of the cards, and is not part of their name."""
    return word.islower() and len(word) > len("ring") and word.endswith(("ed", "ing", "ly"))


def with_person_as_you(text: str, tokens: list[Token]) -> list[Token]:
    """In "Maria takes two cards", she is the only person, and so stands where you do."""
    drawers = {
        name.value
        for name, verb, rest in zip(tokens, tokens[1:], tokens[2:], strict=False)
        if name.kind == "UNKNOWN" and text[name.start : name.end].istitle()
        if verb.value == "draw"
        or verb.kind == "DRAWS"
        or (verb.value, rest.value) == ("be", "dealt")
    }
    persons = [token for token in tokens if token.kind == "WHO" and token.value != "other"]
    if not {text[each.start : each.end].lower() for each in persons} <= _PRONOUNS:
        return tokens
    teller = list(takewhile(lambda token: token.kind == "CHAT", tokens))
    if teller and persons[:1] == tokens[len(teller) : len(teller) + 1]:
        tokens = tokens[len(teller) :]  # My uncle says that he was dealt four kings.
    elif len(drawers) != 1:
        return tokens

    def is_the_person(token: Token) -> bool:
        return token in persons or (token.kind == "UNKNOWN" and token.value in drawers)

    return [replace(t, kind="WHO", value="me") if is_the_person(t) else t for t in tokens]


def without_the_decks_name(text: str, tokens: list[Token]) -> list[Token]:
    """What "my 60 card burn deck" is called says nothing of what is in it."""
    kinds = "".join(_LETTERS.get(token.kind, ".") for token in tokens)
    for name in re.finditer("n{1,2}(?=d)", kinds):
        words = tokens[name.start() : name.end()]
        is_mine = words[0].article == "my" or kinds[: name.start()].endswith("c")
        is_mine = is_mine or text[words[0].start].isupper()
        if is_mine and not any(is_modifier(text[each.start : each.end]) for each in words):
            return tokens[: name.start()] + tokens[name.end() :]
    return tokens

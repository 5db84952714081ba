"""Tell a formal question, even a mistyped one, from English, without loading the English."""

import re

from cardodds.language.vocabulary import KEYWORDS

_TEXTBOOK_SIGNS = re.compile(r"\b[Pp]\(|\bE[\[(]X[\])]")
_FORMAL_SIGNS = re.compile(r"\w\(|[<>\[\]*]|(?<!_)_(?!_)|[=!]=|\s=\s")
_FORMAL_START = re.compile(r"[\s(]*(not\s+)?(hero|villain|p\d+|\w+\s+(is|has)\b|\w+\s*\+\s*[a-z])")
_ASKING = re.compile(
    r"\b(odds|chances?|prob\w*|likel\w+|how|what|whats|equity|vs|versus|against|average|expected"
    r"|percent\w*|frequen\w+|should|which|i|me|my|you|often|someone|somebody|anyone|nobody)\b"
    r"|\bP\(|\d cards\b",
    re.IGNORECASE,
)
_FEWEST_WORDS = 3


def could_be_english(text: object) -> bool:
    """False for text that is plainly meant as a formal question.

    >>> could_be_english("odds of a set"), could_be_english("hero is AAA")
    (True, False)
    """
    if not isinstance(text, str) or _FORMAL_SIGNS.search(_TEXTBOOK_SIGNS.sub("", text)):
        return False
    if _ASKING.search(text):
        return True
    words = [word for word in text.split() if word not in KEYWORDS]
    return len(words) >= _FEWEST_WORDS and not _FORMAL_START.match(text)

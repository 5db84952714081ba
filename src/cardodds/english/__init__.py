"""Questions in plain English, translated to a formal question and its options.

Start at `translation.understand`. It has `scanning` cut the text into the phrases of `lexicon`,
`rules` join those into parts, `clauses` sort the parts into what is known and what is
asked, and one of the `scenes` write both the formal question and the reading.
"""

from cardodds.english.entry import complete, nearest, translate
from cardodds.english.meaning import EnglishError
from cardodds.english.translation import Translation

__all__ = ["EnglishError", "Translation", "complete", "nearest", "translate"]

"""Read `[kinds]`: the made hands and draws that `cardodds range` sorts a range into."""

from cardodds.cards.game import Kinds, Word
from cardodds.games.entries import Entries
from cardodds.games.rules import read_head

KEYS = ("made", "draws", "words")
_MOST_KINDS = 40


def read_kinds(table: Entries) -> Kinds:
    """Order matters within each part, so a file's part replaces an inherited one whole."""
    made, draws = _tests(table, "made"), _tests(table, "draws")
    if draws and not made:
        raise table["draws"].error("draws need made hands beside them", "Add [kinds.made].")
    made_names = {kind.name for kind in made}
    for draw in draws:
        if draw.name in made_names:
            raise table["draws"].error(f"{draw.name} is a made hand too")
    words = []
    if "words" in table:
        for head, entry in table["words"].entries():
            name, parameters = read_head(head, entry.where)
            words.append(Word(name, parameters, entry.typed(str), source=entry.where))
    return Kinds(made, draws, tuple(words))


def _tests(table: Entries, key: str) -> tuple[Word, ...]:
    if key not in table:
        return ()
    entries = list(table[key].entries())
    if len(entries) > _MOST_KINDS:
        raise table[key].error(f"this may list {_MOST_KINDS} kinds, not {len(entries)}")
    return tuple(Word(name, (), entry.typed(str), source=entry.where) for name, entry in entries)

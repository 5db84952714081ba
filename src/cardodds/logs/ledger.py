"""The account of every record that was read: faults in the data, kept apart from the shuffle."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

LISTED = 100
_PRINTED = 5
_MOST_REASONS = 200
_WITHOUT_BETTING = {"csv", "jsonl", "parquet", "counts", "pbn", "lin"}
_OTHER_REASONS = "other damage"


class Skip(NamedTuple):
    file: str
    line: int
    reason: str


@dataclass
class Ledger:
    """Each of the `records` is used, or else counted under exactly one other heading.

    reasons: damaged records, of which `skipped` lists the first `LISTED`.
    variants: records of games that were not read, by name.
    copies: the same deal met again, in another export or at the other table of a match.
    placeholders: stand-ins for missing bridge boards.
    empty: sound records in which no card was seen, such as cancelled hands.
    unread: files, or ends of files, that gave no records, and why.
    notes: what had to be assumed in reading, as sentences for the report.
    """

    records: int = 0
    skipped: list[Skip] = field(default_factory=list)
    reasons: Counter[str] = field(default_factory=Counter)
    variants: Counter[str] = field(default_factory=Counter)
    copies: int = 0
    placeholders: int = 0
    empty: int = 0
    formats: Counter[str] = field(default_factory=Counter)
    unread: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    @property
    def deals(self) -> int:
        """How many records were used."""
        set_aside = self.copies + self.placeholders + self.empty + self.variants.total()
        return self.records - self.reasons.total() - set_aside

    @property
    def has_betting(self) -> bool:
        """Whether any record is from a poker hand history."""
        return not self.formats.keys() <= _WITHOUT_BETTING

    def found(self, format_name: str, records: int = 1) -> None:
        self.records += records
        self.formats[format_name] += records

    def skip(self, file: str, line: int, reason: str) -> None:
        reason = _printable(reason[:200])
        self._count(reason, 1)
        if len(self.skipped) < LISTED:
            self.skipped.append(Skip(file, line, reason))

    def note(self, sentence: str) -> None:
        if sentence not in self.notes and len(self.notes) < LISTED:
            self.notes.append(sentence)

    def add(self, later: "Ledger") -> None:
        """Take in the account of a later shard."""
        self.records += later.records
        self.copies += later.copies
        self.placeholders += later.placeholders
        self.empty += later.empty
        self.skipped += later.skipped[: LISTED - len(self.skipped)]
        self.variants.update(later.variants)
        self.formats.update(later.formats)
        self.unread.update(later.unread)
        for reason, count in later.reasons.items():
            self._count(reason, count)
        for sentence in later.notes:
            self.note(sentence)

    def _count(self, reason: str, count: int) -> None:
        # Reasons quote the log, so a bad enough file would give a new one for every line.
        full = reason not in self.reasons and len(self.reasons) >= _MOST_REASONS
        self.reasons[_OTHER_REASONS if full else reason] += count

    def set_aside(self) -> list[str]:
        """A line for each kind of record or file that was not used, then the notes."""
        counts = {
            "copies of deals already read": self.copies,
            "placeholders for missing boards": self.placeholders,
            "no card was seen": self.empty,
            **{f"another game, {name}": n for name, n in self.variants.most_common()},
            "damaged": self.reasons.total(),
        }
        lines = [f"{count:,} set aside: {why}" for why, count in counts.items() if count]
        lines += [
            f"  {file}, line {line}: {reason}" for file, line, reason in self.skipped[:_PRINTED]
        ]
        lines += [f"{file}: {why}" for file, why in list(self.unread.items())[:_PRINTED]]
        if len(self.unread) > _PRINTED:
            lines.append(f"{len(self.unread) - _PRINTED:,} more files were not read")
        return [_printable(line) for line in lines + self.notes]


def _printable(text: str) -> str:
    """A log must not be able to send commands to a terminal."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else "?" for c in text)

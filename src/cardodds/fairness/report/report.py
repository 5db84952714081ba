"""The report of an audit, as text, JSON and a page."""

from collections.abc import Iterable
from typing import Any

from cardodds.fairness.checks import tails
from cardodds.fairness.checks.findings import Check
from cardodds.fairness.report.layout import sections
from cardodds.fairness.report.outcome import Outcome
from cardodds.files import StrPath, write_file
from cardodds.render import blocks
from cardodds.render.printable import Shown


class Report(Shown, Outcome):
    """The verdict on some deals, and every check behind it. It prints as the command does."""

    def _repr_html_(self) -> str:
        return self.to_html(page=False)

    def to_text(self, width: int = 80, *, every_check: bool = False) -> str:
        parts = (
            part for section in sections(self, width, every_check) for part in section.as_blocks()
        )
        return blocks.as_text(parts, width)

    def to_html(self, *, page: bool = True) -> str:
        """One self-contained page with plots, or without `page`, a fragment of one."""
        # Plotting is slow to import, and text and JSON do not need it.
        from cardodds.fairness.report.page import as_fragment, as_page

        return as_page(self) if page else as_fragment(self)

    def save_html(self, path: StrPath, *, inputs: Iterable[StrPath] = ()) -> None:
        write_file(path, self.to_html(), inputs=inputs)

    def to_dict(self) -> dict[str, Any]:
        ledger = self.ledger
        outside, rates = self.outside_intervals()
        expected = round(rates * (1 - tails.CONFIDENCE), 2)
        return {
            "verdict": self.verdict,
            "alpha": self.alpha,
            "records": self.records,
            "deals": self.deals,
            "likely_fault": self.fault,
            "monitor": self.monitor and self.monitor._asdict(),
            "groups": [group._asdict() for group in self.groups],
            "skipped": [skip._asdict() for skip in self.skipped],
            "skipped_by_reason": dict(ledger.reasons),
            "damage_allowed_for": self.damaged,
            "copies": ledger.copies,
            "placeholders": ledger.placeholders,
            "without_cards": ledger.empty,
            "other_games": dict(ledger.variants),
            "unread_files": ledger.unread,
            "formats": dict(ledger.formats),
            "notes": [*ledger.notes, *self.notes],
            "intervals": {"rates": rates, "outside": outside, "expected_outside": expected},
            "readings": [each._asdict() | {"notes": list(each.notes)} for each in self.readings],
            "not_tested": [each._asdict() for each in self.untested],
            "checks": [_check_data(check) for check in self.checks],
        }


def _check_data(check: Check) -> dict[str, Any]:
    fields = {key: value for key, value in vars(check).items() if key != "cells"}
    if check.kind == "asked" and check.values:
        fields["values"] = check.values
    return fields

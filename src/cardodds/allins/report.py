"""The result of `luck`, as text, data, a plot and a page."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from cardodds.allins import layout
from cardodds.allins.plot import plot_spec
from cardodds.allins.results import AllIn, Group
from cardodds.files import StrPath, write_file
from cardodds.logs.ledger import Ledger
from cardodds.prose import listed, visible
from cardodds.render import pages
from cardodds.render.blocks import Block, Lines, Table, as_html
from cardodds.render.plots import Spec, as_svg, save_plot
from cardodds.render.printable import Printable

TITLE = "All-in luck"
_COLUMNS = "id time unit street hand against board equity stake net expected expected_fraction luck"


@dataclass(frozen=True, repr=False)
class Luck(Printable):
    """A player's results, with a group for each currency and one for tournament chips.

    players: the names that were followed. Each site's logs may have their own hero.
    hands_without: sound hands that the player was not dealt into.
    folded_unknown: some all-in was priced without the cards of those who had folded.
    """

    players: list[str]
    groups: list[Group]
    ledger: Ledger
    hands_without: int
    folded_unknown: bool

    @property
    def player(self) -> str:
        return listed(self.players)

    @property
    def all_ins(self) -> list[AllIn]:
        return [each for group in self.groups for each in group.all_ins]

    @property
    def notes(self) -> list[str]:
        """What was set aside, and what could bias the result."""
        aside = layout.set_aside(self.ledger, self.hands_without, self.players)
        return [*aside, *layout.biases(self.groups, self.folded_unknown)]

    def blocks(self) -> Sequence[Block]:
        parts = [Lines([self._title()], "lead"), *self._of_groups()]
        return [*parts, Lines(self.notes, "aside")] if self.notes else parts

    def _title(self) -> str:
        return f"{TITLE} of {visible(self.player)}"

    def _of_groups(self) -> list[Block]:
        return [
            block for group in self.groups for block in (*layout.top(group), *layout.details(group))
        ]

    def to_dict(self) -> dict[str, Any]:
        ledger = self.ledger
        return {
            "player": self.player,
            "groups": [_group_data(group) for group in self.groups],
            "all_ins": [_all_in_data(each) for each in self.all_ins],
            "records": ledger.records,
            "copies": ledger.copies,
            "hands_without_player": self.hands_without,
            "skipped": [skip._asdict() for skip in ledger.skipped],
            "skipped_by_reason": dict(ledger.reasons),
            "unread_files": ledger.unread,
            "notes": self.notes,
        }

    def records(self) -> Sequence[Mapping[str, Any]]:
        """A line for each all-in."""
        rows = [_all_in_data(each) | {"against": _against(each)} for each in self.all_ins]
        return [{key: row[key] for key in _COLUMNS.split()} for row in rows]

    def to_csv(self) -> str:
        return super().to_csv() if self.all_ins else ",".join(_COLUMNS.split()) + "\n"

    def to_html(self, *, page: bool = False) -> str:
        """A fragment with plots, or with `page`, a whole page that needs no other file."""
        sections = [
            {
                "top": layout.top(group),
                "plot": as_svg(plot_spec([group])),
                "details": layout.details(group),
            }
            for group in self.groups
        ]
        fragment = pages.fill(
            "luck.html",
            title=self._title(),
            sections=sections,
            notes=self.notes,
            as_html=as_html,
            is_table=lambda block: isinstance(block, Table),
        )
        return pages.whole_page(self._title(), fragment) if page else fragment

    def save_html(self, path: StrPath, *, inputs: Iterable[StrPath] = ()) -> None:
        write_file(path, self.to_html(page=True), inputs=inputs)

    def plot_spec(self) -> Spec:
        """The net and the adjusted net, hand by hand, as a Vega-Lite chart."""
        return plot_spec(self.groups) | {"title": {"text": [self._title()]}}

    def save_plot(self, path: StrPath) -> None:
        save_plot(self.plot_spec(), path)


def _group_data(group: Group) -> dict[str, Any]:
    return {
        "unit": group.unit,
        "hands": group.hands,
        "all_ins": len(group.all_ins),
        "net": f"{group.net:f}",
        "adjusted": float(group.adjusted),
        "luck": float(group.luck),
        "net_bb": group.net_bb,
        "adjusted_bb": group.adjusted_bb,
        "luck_bb": group.luck_bb,
        "chance_this_low": group.chance_this_low,
        "chance_this_high": group.chance_this_high,
        "sentence": layout.sentence(group),
        "kinds": [kind._asdict() for kind in group.kinds()],
        "leaders": group.leaders._asdict(),
        "not_adjusted": dict(group.not_adjusted),
    }


def _against(all_in: AllIn) -> str:
    return " ".join(all_in.price.hands[1:])


def _all_in_data(all_in: AllIn) -> dict[str, Any]:
    return {
        "id": all_in.id,
        "time": all_in.time,
        "file": all_in.file,
        "line": all_in.line,
        "unit": all_in.unit,
        "street": all_in.street,
        "hand": all_in.price.hands[0],
        "against": all_in.price.hands[1:],
        "board": " ".join(all_in.price.board),
        "run_again": all_in.run_again,
        "equity": float(all_in.equity),
        "stake": f"{all_in.stake:f}",
        "net": f"{all_in.net:f}",
        "expected": float(all_in.expected),
        "expected_fraction": str(all_in.expected),
        "luck": float(all_in.luck),
    }

"""Answers for programs and spreadsheets: JSON and CSV."""

import csv
import io
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any

from cardodds.cards.game import PlayText
from cardodds.explain.claims import Verdict
from cardodds.explain.repeats import Repeat
from cardodds.explain.streaks import AnyStreak
from cardodds.files import spreadsheet_text
from cardodds.render.figures import Number
from cardodds.solving.results import Result, Row

_OPTIONAL = ("count", "total", "low", "high", "samples")


def result_data(
    result: Result, repeats: Sequence[Repeat] = (), streaks: Sequence[AnyStreak] = ()
) -> dict[str, Any]:
    """What the JSON holds. Fractions are strings, so that no reader rounds them."""
    rows = [row_data(row) for row in result.rows]
    data = {
        "question": result.question,
        "game": result.game,
        "exact": result.exact,
        "kind": result.kind,
        "rows": rows,
        "unit": result.unit,
        "reading": list(result.reading),
        "notes": list(result.notes),
    }
    if not result.exact:
        data["seed"] = result.seed
    if repeats:
        data |= {"deals": repeats[0].deals, "streak": repeats[0].streak}
        if repeats[0].times:
            data["times"] = repeats[0].times
        for row, repeat in zip(rows, repeats, strict=True):
            row |= _repeat_data(repeat)
    if streaks:
        # Each row carries its distribution's figure, so that a CSV file has it too.
        chances = [
            streak.chance
            for streak, group in zip(streaks, result.groups(), strict=True)
            for _ in group
        ]
        for row, chance in zip(rows, chances, strict=True):
            row |= figure_data("any_in_a_row", chance)
    return data


def row_data(row: Row) -> dict[str, Any]:
    sizes = {"sizes": dict(row.sizes)} if row.sizes else {}
    return {
        **sizes,
        "players": row.players,
        "by": row.by,
        "value": row.value,
        "fraction": None if row.fraction is None else str(row.fraction),
        "decimal": row.decimal,
        **{key: row[key] for key in _OPTIONAL if row[key] is not None},
    }


def figure_data(name: str, figure: Number | None) -> dict[str, Any]:
    """A figure as a decimal, and as a fraction if it is exact.

    >>> figure_data("win", Fraction(1, 4))
    {'win': 0.25, 'win_fraction': '1/4'}
    """
    return {
        name: None if figure is None else float(figure),
        f"{name}_fraction": str(figure) if isinstance(figure, Fraction) else None,
    }


def _repeat_data(repeat: Repeat) -> dict[str, Any]:
    data: dict[str, Any] = {}
    for name, value in repeat.figures().items():
        data |= figure_data(name, value)
        if repeat.low and repeat.high:
            data[f"{name}_low"] = float(repeat.low.figures()[name])
            data[f"{name}_high"] = float(repeat.high.figures()[name])
    return data


def play_data(play: PlayText) -> dict[str, Any]:
    return {"name": play.name or None, "about": play.about or None, "steps": play.steps}


def claim_data(verdict: Verdict) -> dict[str, Any]:
    return {
        "text": verdict.claim.text,
        "decimal": float(verdict.claim.value),
        "right": verdict.right,
        "factor": verdict.factor,
        "slips": list(verdict.slips),
    }


def claim_columns(verdict: Verdict) -> dict[str, Any]:
    fields = claim_data(verdict) | {"slips": "; ".join(verdict.slips)}
    return {f"claim_{key}": value for key, value in fields.items()}


def as_csv(rows: Iterable[Mapping[str, Any]]) -> str:
    """A heading and a line for each row, with nothing that a spreadsheet would run."""
    records = [dict(_flattened(row)) for row in rows]
    out = io.StringIO()
    keys = list(dict.fromkeys(key for row in records for key in row))
    writer = csv.DictWriter(out, keys, lineterminator="\n")
    writer.writeheader()
    writer.writerows({key: _cell(value) for key, value in row.items()} for row in records)
    return out.getvalue()


def _flattened(row: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    """A mapping gets a column for each of its keys: `sizes_land`, `sizes_hand`."""
    for key, value in row.items():
        if isinstance(value, Mapping):
            yield from ((f"{key}_{name}", part) for name, part in value.items())
        else:
            yield key, value


def _cell(value: Any) -> Any:
    if isinstance(value, bool):
        return str(value).lower()
    return spreadsheet_text(value) if isinstance(value, str) else value

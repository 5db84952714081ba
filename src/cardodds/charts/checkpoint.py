"""The answers that a slow chart has so far, kept in a file so that an interruption loses one."""

import json
from dataclasses import asdict, fields
from fractions import Fraction
from pathlib import Path
from typing import Any

from cardodds.charts.schema import ChartError, Query
from cardodds.files import StrPath, check_output, read_text, write_file
from cardodds.solving.results import Clause, Result, Row

FORMAT = 1
_KIND = "cardodds chart progress"
_START_OVER = "Delete it to start again, or name another file with --resume."


class Checkpoint:
    """An answer is found by its question and options, so a changed question is counted afresh."""

    def __init__(self, path: StrPath) -> None:
        check_output(path)
        self._path = path
        self._saved: dict[str, Any] = self._load() if Path(path).exists() else {}
        # Find out now, not after the first long count, if the file cannot be written.
        self._write()

    def get(self, query: Query) -> Result | None:
        saved = self._saved.get(query.command)
        return None if saved is None else _restored(saved)

    def put(self, query: Query, result: Result) -> None:
        plain = Result(**{field.name: getattr(result, field.name) for field in fields(Result)})
        self._saved[query.command] = json.loads(json.dumps(asdict(plain), default=str))
        self._write()

    def _write(self) -> None:
        content = {"kind": _KIND, "format": FORMAT, "answers": self._saved}
        write_file(self._path, json.dumps(content))

    def _load(self) -> dict[str, Any]:
        try:
            content = json.loads(read_text(self._path))
            if content["kind"] != _KIND:
                raise ValueError
            if content["format"] != FORMAT:
                message = f"{self._path} has format {content['format']}, and this reads {FORMAT}"
                raise ChartError(message, hint=_START_OVER)
            for saved in content["answers"].values():
                _restored(saved)
        except (
            ValueError,
            LookupError,
            TypeError,
            AttributeError,
            ArithmeticError,
            RecursionError,
        ):
            message = f"{self._path} is damaged, or is not a chart's saved progress"
            raise ChartError(message, hint=_START_OVER) from None
        return dict(content["answers"])


def _restored(saved: dict[str, Any]) -> Result:
    rows = []
    for row in saved["rows"]:
        fraction, number = Fraction(row["fraction"]), row["number"] and Fraction(row["number"])
        if float(fraction) != row["decimal"]:
            raise ValueError
        rows.append(Row(**row | {"fraction": fraction, "number": number}))
    if not rows:
        raise ValueError
    tuples = {key: tuple(value) for key, value in saved.items() if isinstance(value, list)}
    clauses = {key: saved[key] and Clause(**saved[key]) for key in ("value", "by")}
    restored: dict[str, Any] = {**saved, **tuples, **clauses, "rows": rows}
    return Result(**restored)

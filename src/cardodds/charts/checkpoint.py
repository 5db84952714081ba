"""The answers that a slow chart has so far, kept in a file so that an interruption loses one."""

import json
from dataclasses import asdict, fields, replace
from fractions import Fraction
from pathlib import Path
from typing import Any

from cardodds.charts.schema import ChartError, Query
from cardodds.files import StrPath, check_output, read_text, write_file
from cardodds.solving.results import Clause, Result, Row

FORMAT = 1
_KIND = "cardodds chart progress"
# Whatever JSON of the wrong shape can raise as it is read.
_DAMAGE = (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RecursionError)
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
        # An `Answer` has more fields than are saved, and JSON holds a fraction as text.
        plain = Result(**{field.name: getattr(result, field.name) for field in fields(Result)})
        saved = json.loads(json.dumps(asdict(plain), default=str))
        for row in saved["rows"]:
            if not row["sizes"]:
                del row["sizes"]  # Only a table over sizes has the key.
        self._saved[query.command] = saved
        self._write()

    def _write(self) -> None:
        content = {"kind": _KIND, "format": FORMAT, "answers": self._saved}
        write_file(self._path, json.dumps(content))

    def _load(self) -> dict[str, Any]:
        try:
            content = json.loads(read_text(self._path))
            if content["kind"] != _KIND:
                raise ValueError("another kind of file")
            if content["format"] != FORMAT:
                message = f"{self._path} has format {content['format']}, and this reads {FORMAT}"
                raise ChartError(message, hint=_START_OVER)
            for saved in content["answers"].values():
                _restored(saved)
        except _DAMAGE:
            message = f"{self._path} is damaged, or is not a chart's saved progress"
            raise ChartError(message, hint=_START_OVER) from None
        return dict(content["answers"])


def _restored(saved: dict[str, Any]) -> Result:
    if not saved["rows"]:
        raise ValueError("an answer with no rows")
    values = dict(saved)
    for key, value in saved.items():
        if isinstance(value, list):
            values[key] = tuple(value)  # JSON has no tuples.
    values["rows"] = [_restored_row(row) for row in saved["rows"]]
    values["value"] = Clause(**saved["value"])
    values["by"] = Clause(**saved["by"]) if saved["by"] else None
    return Result(**values)


def _restored_row(saved: dict[str, Any]) -> Row:
    fraction = Fraction(saved["fraction"])
    if float(fraction) != saved["decimal"]:
        raise ValueError("a changed figure")
    number = Fraction(saved["number"]) if saved["number"] else None
    return replace(Row(**saved), fraction=fraction, number=number)

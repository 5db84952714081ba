"""Known answers, through the command. A case has `expect` (fractions), `near` or `error`."""

import json
from fractions import Fraction
from pathlib import Path

import pytest
from terminal import run

CASES = [
    json.loads(line)
    for path in sorted((Path(__file__).parent / "cases").glob("*.jsonl"))
    for line in path.read_text("utf-8").splitlines()
]
SLOW = {"solver-exports", "AA-v-table", "bridge-void-at-table", "hit-stand-double"}
# Further hands against a table, and two plays that tests/games solves too.
THOROUGH = {"72o-v-table", "JTs-v-table", "AKo-v-table", "blackjack-round", "jacks-or-better"}


def marks(case):
    if case["id"] in THOROUGH:
        return [pytest.mark.thorough]
    return [pytest.mark.slow] if case["id"] in SLOW else []


def figures(rows, options):
    """Each row's fraction by its key: any sizes, any table size, `by`, and the value."""
    swept = "--players" in options and ".." in options[options.index("--players") + 1]
    parts = (
        [*row.get("sizes", {}).values(), row["players"] if swept else None, row["by"], row["value"]]
        for row in rows
    )
    keys = (" | ".join(str(part) for part in key if part is not None) for key in parts)
    return {key: Fraction(row["fraction"]) for key, row in zip(keys, rows, strict=True)}


def equities(rows):
    return {str(row["seat"]): Fraction(row["equity_fraction"]) for row in rows}


@pytest.mark.parametrize("case", [pytest.param(c, id=c["id"], marks=marks(c)) for c in CASES])
def test_known_answer(case):
    options = case.get("options", [])
    is_equity = case.get("command") == "equity"
    command = ["equity"] if is_equity else ["ask", case["question"]]
    result = run(*command, *options, "--exact", "--format", "json")
    if "error" in case:
        assert (result.status, result.out) == (2, "")
        assert result.err.strip()
        return
    assert result.status == 0, result.err
    rows = json.loads(result.out)["rows"]
    got = equities(rows) if is_equity else figures(rows, options)
    assert case.get("expect") or case.get("near")
    for key, fraction in case.get("expect", {}).items():
        assert got.get(key) == Fraction(fraction), key
    for key, decimal in case.get("near", {}).items():
        last_digit = Fraction(1, 10 ** len(decimal.partition(".")[2]))
        assert abs(got[key] - Fraction(decimal)) <= last_digit, key

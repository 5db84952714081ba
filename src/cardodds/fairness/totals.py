"""An audit of published totals, each a question with how often it came true."""

import re
from dataclasses import replace
from math import sqrt

from cardodds.cards.game import Game
from cardodds.errors import Error, LogError, QuestionError
from cardodds.fairness.checks.expecting import ASKED_SECONDS, laws_of
from cardodds.fairness.checks.findings import Check, Finding, Untested
from cardodds.fairness.checks.probes import TOO_LONG
from cardodds.fairness.checks.splitting import Parted
from cardodds.fairness.checks.tails import binomial_p
from cardodds.fairness.report.outcome import Group, as_family
from cardodds.fairness.report.report import Report
from cardodds.files import StrPath
from cardodds.games import load_game
from cardodds.games.loader import GameSource
from cardodds.language.question import read_question
from cardodds.language.tree import Column, Type
from cardodds.logs.deals import table_size
from cardodds.logs.ledger import Ledger
from cardodds.logs.readers.counts import Count, read_counts
from cardodds.solving.tables import table_sizes
from cardodds.workers.pool import Progress

_PREVIOUS_FLAG = re.compile(r"previous\(\s*(?:not\s+)?(\w+)\s*\)")
# Rounding by less than this many standard deviations is ignored.
_HARMLESS_ROUNDING = 0.1


def audit_totals(
    path: StrPath, source: GameSource, players: int | None, alpha: float, progress: Progress | None
) -> Report:
    game, ledger = load_game(source), Ledger()
    table_size(game, players)
    rows = read_counts(path, ledger)
    findings: list[Finding] = []
    for done, row in enumerate(rows):
        if progress:
            progress("counting", done / len(rows))
        try:
            findings.append(_finding(row, game, players))
        except Error as error:
            ledger.skip(str(path), row.line, error.message)
    ledger.skipped.sort()
    checks = [replace(each, group=game.title) for each in findings if isinstance(each, Check)]
    # The few questions that make sense in the wrong game would get the wrong chances.
    if not checks or len(findings) < len(rows) / 2:
        share = "most" if checks else "all"
        hint = "\n".join([*ledger.set_aside(), "Check --game and --players."])
        message = f"{share} of its questions cannot be counted for {game.title}"
        raise LogError(message, hint=hint, source=str(path))
    checks = as_family(checks, alpha)
    deals = max(check.n for check in checks)
    return Report(
        consistent=not any(check.flagged for check in checks),
        alpha=alpha,
        deals=deals,
        checks=checks,
        ledger=ledger,
        untested=[each for each in findings if isinstance(each, Untested)],
        groups=[Group(game.title, game.name, deals)],
        notes=("Totals are taken on trust, and show only what their publisher chose to count.",),
    )


def _finding(row: Count, game: Game, players: int | None) -> Finding:
    # There is no log to say what columns exist, so a name alone in `previous` is taken as a flag.
    flags = {name: Column(name, Type.BOOL) for name in _PREVIOUS_FLAG.findall(row.question)}
    question = read_question(row.question, game, flags)
    parted = Parted.of(question)
    if question.value.type != Type.BOOL or question.by or parted.context:
        raise QuestionError("a total needs a yes-or-no question about one deal, with no by")
    laws = laws_of(parted.question, table_sizes(question, players)[0], ASKED_SECONDS)
    if laws is None:
        return Untested(row.question, TOO_LONG, game.title, asked=True)
    if not laws:
        raise QuestionError("no deal meets its condition")
    chance = float(laws[None].get(True, 0))
    p = float(binomial_p(_fairest_hits(row, chance), row.deals, chance))
    return Check(
        row.question,
        "asked",
        row.deals,
        p,
        observed=row.hits / row.deals,
        expected=chance,
        question=row.question,
        detail=row.note,
    )


def _fairest_hits(row: Count, chance: float) -> int:
    """Of the counts that round to the row's percentage, the one nearest to its expectation."""
    harmless = int(_HARMLESS_ROUNDING * sqrt(row.deals * chance * (1 - chance)))
    fewest = min(row.hits, row.fewest + harmless)
    most = max(row.hits, row.most - harmless)
    return min(max(round(row.deals * chance), fewest), most)

"""What is pinned. Each function looks at one public surface, and has one snapshot.

A set or a dict may gain members in a later release. Nothing else may differ.
"""

import inspect
import io
import re
from fractions import Fraction
from operator import attrgetter

from release.observing import FLOP, HAND, STORED, csv_rows, printed, printed_keys, run
from release.routes import web

import cardodds
from cardodds import errors

COMMANDS = "ask audit chart convert deal draw equity games outs serve words"
GAMES = """blackjack bridge doppelkopf draw euchre holdem omaha omaha5 pinochle sheepshead
    shortdeck skat stud"""
LOGS = """deals.csv deals.jsonl deals.parquet deals.csv.gz hero.csv converted.csv converted.jsonl
    converted.parquet"""
CHARTS = ("aces", "lands", "labelled", "keyed")


def signatures():
    public = {name: getattr(cardodds, name) for name in cardodds.__all__}
    return {name: _parameters(function) for name, function in public.items()}


def _parameters(function):
    described, required = set(), []
    for place, each in enumerate(inspect.signature(function).parameters.values()):
        default = "" if each.default is each.empty else f"={each.default!r}"
        if each.kind is each.VAR_POSITIONAL:
            described.add(f"place {place}: *")
        if each.kind in (each.POSITIONAL_ONLY, each.POSITIONAL_OR_KEYWORD):
            described.add(f"place {place}: {each.name}{default}")
        if each.kind in (each.KEYWORD_ONLY, each.POSITIONAL_OR_KEYWORD):
            described.add(f"keyword {each.name}{default}")
            if not default:
                required.append(each.name)
    return {"parameters": described, "required": required}


def game_keywords():
    """`ask` takes these as `**game_options`, so its signature does not show them."""
    own_deck = {"deck": {"land": 24, "bolt": 4, "other": 32}, "deal": {"hand": 7}}
    wild = {"game": "draw", "dead": ["Ah"], "wild": "2", "jokers": 1}
    answers = {
        "own deck": cardodds.ask("hand has good", sets={"good": "land, bolt"}, **own_deck),
        "wild": cardodds.ask("four(hero)", define="four(h) = category(h) is quads", **wild),
    }
    return {name: str(answer.probability) for name, answer in answers.items()}


def error_classes():
    classes = inspect.getmembers(errors, inspect.isclass)
    return {
        f"{name} is {base.__name__}"
        for name, kind in classes
        if issubclass(kind, cardodds.Error)
        for base in kind.__mro__[1:]
        if issubclass(base, Exception)
    }


def mistakes():
    calls = {
        "unknown word": lambda: cardodds.ask("top_piar(hero, flop)"),
        "impossible": lambda: cardodds.ask("hero is AA given hero is KK and hero is QQ"),
        "unknown game": lambda: cardodds.ask("hero is AA", game="no such game"),
        "bad option": lambda: cardodds.ask("hero is AA", sample=-1),
        "too long": lambda: cardodds.ask("1 + " * 100_000 + "1"),
        "no log": lambda: cardodds.audit(STORED / "base.toml"),
    }
    return {name: _public_classes(_raised(call)) for name, call in calls.items()}


def _raised(call):
    try:
        call()
    except cardodds.Error as error:
        return error
    raise AssertionError("the mistake was not refused")


def _public_classes(error):
    classes = inspect.getmembers(errors, inspect.isclass)
    return {name for name, kind in classes if isinstance(error, kind)}


def result_members():
    """The members that the manual lists, each with its type."""
    forms = "to_text to_markdown to_html to_dict to_json to_csv"
    answer = cardodds.ask("paired(hero)", claim="1 in 16", deals=3, streak=2, explain=True)
    estimate = cardodds.ask("paired(hero)", sample=100)
    equity = cardodds.equity("AhAs", "KdKc", board=FLOP)
    outs = cardodds.outs("AhKh", FLOP)
    draw = cardodds.draw(HAND)
    report = cardodds.audit(counts=STORED / "counts.csv")
    chart_file = STORED / "charts.toml"
    return {
        "answer": _types(answer, f"{forms} plot save_plot probability rows exact reading notes"),
        "answer's keys": _types(answer, "question game kind unit working repeats"),
        "mean": _types(cardodds.ask("mean(count(hero, A))"), "mean"),
        "row": _types(answer.rows[0], "players by value fraction decimal count total"),
        "row by key": cardodds.ask("paired(flop) by suited(hero)").rows[0]["by"],
        "estimate": _types(estimate, "probability seed"),
        "estimate's row": _types(estimate.rows[0], "fraction low high samples"),
        "claim": _types(answer.claim, "right factor slips"),
        "repeat": _types(answer.repeats[0], "expected at_least_once in_a_row"),
        "working": _types(answer.working, "cases value total.formula"),
        "case": _types(answer.working.cases[0], "formula"),
        "equity": _types(equity, f"{forms} exact seats question reading"),
        "seat": _types(equity.seats[0], "players seat hand win tie equity intervals"),
        "outs": _types(outs, f"{forms} cards ways total others question reading"),
        "way": _types(outs.ways[0], "makes cards turn river by_river runner_runner"),
        "draw": _types(draw, f"{forms} best choices"),
        "choice": _types(draw.best, "keep discard value outcomes"),
        "chart": _types(
            cardodds.chart("aces", file=chart_file), f"{forms} cells answers save_plot"
        ),
        "cell": str(cardodds.chart("aces", file=chart_file)["AK", 1]),
        "book": _types(cardodds.book(file=chart_file), "to_page"),
        "listed chart": _types(next(iter(cardodds.list_charts())), "name"),
        "report": _types(report, "to_text to_json to_dict to_html save_html"),
        "report's keys": _types(report, "verdict deals flagged checks"),
        "check": _types(report.checks[0], "name n p p_adjusted flagged observed expected"),
        "account": _types(_converted(), "records deals copies skipped"),
        "error": _types(
            _raised(lambda: cardodds.ask("top_piar(hero, flop)")),
            "message hint text start end source",
        ),
    }


def _converted():
    return cardodds.convert(STORED / "deals.csv", io.StringIO())


def _types(result, members):
    return {member: _type(attrgetter(member)(result)) for member in members.split()}


def _type(value):
    """A class of the package's own may be renamed, so only standard types are named."""
    if callable(value):
        return "method"
    for kind in (bool, int, float, Fraction, str, list, tuple, dict, type(None)):
        if isinstance(value, kind):
            return kind.__name__
    return "object"


def flags():
    return {command: _flags(printed(command, "--help")) for command in COMMANDS.split()}


def _flags(help_text):
    """Each flag, with `=` after it if it takes a value."""
    found = set()
    for spelling in re.findall(r"^  (-\S+(?: \S+)*)", help_text, re.MULTILINE):
        *names, last = spelling.split()
        mark = "" if last.startswith("-") else "="
        found |= {name.rstrip(",") + mark for name in [*names, last] if name.startswith("-")}
    return found


def exit_statuses():
    commands = {
        "help": ["--help"],
        "version": ["--version"],
        "answer": ["ask", "hero is AA"],
        "right claim": ["ask", "hero is AA", "--claim", "1 in 221"],
        "wrong claim": ["ask", "hero is AA", "--claim", "1 in 220"],
        "bad question": ["ask", "hero is"],
        "fair log": ["audit", STORED / "deals.csv"],
        "unfair totals": ["audit", "--counts", STORED / "counts.csv"],
        "no log": ["audit", STORED / "missing.csv"],
        "unknown command": ["no-such-command"],
        "games": ["games", "skat"],
        "words": ["words", "top_pair"],
        "unknown word": ["words", "no_such_word"],
    }
    commands |= {f"{name}, bad flag": [name, "--no-such-flag"] for name in COMMANDS.split()}
    return {name: run(*args).status for name, args in commands.items()}


def output_keys():
    follow_ups = ["--claim", "1 in 16", "--deals", 3, "--streak", 2]
    tables = {
        "ask": ["ask", "count(hero, A) by suited(hero)"],
        "ask, follow-ups": ["ask", "paired(hero)", *follow_ups],
        "ask, estimate": ["ask", "paired(hero)", "--sample", 100, *follow_ups],
        "ask, working": ["ask", "any(p is AA for p in players)", "--players", 3, "--explain"],
        "equity": ["equity", "AhAs", "KdKc", "--board", FLOP],
        "equity, estimate": ["equity", "AhAs", "KdKc", "--sample", 100],
        "outs": ["outs", "AhKh", FLOP],
        "outs, against": ["outs", "AhKh", FLOP, "--against", "9s9d"],
        "draw": ["draw", HAND],
        "draw, pay": ["draw", HAND, "--pay", "trips=3"],
        "chart, list": ["chart"],
        "chart": ["chart", "aces", "--file", STORED / "charts.toml"],
        "chart, all": ["chart", "--all", "--file", STORED / "charts.toml"],
    }
    audits = {
        "audit": ["audit", STORED / "deals.csv", STORED / "damaged.csv", "--game", "sheepshead"],
        "audit, totals": ["audit", "--counts", STORED / "counts.csv"],
    }
    return {
        "json": {name: printed_keys(*args) for name, args in (tables | audits).items()},
        "csv": {
            name: set(csv_rows(printed(*args, "--format", "csv"))[0])
            for name, args in tables.items()
        },
    }


def seeded_deals():
    options = [f"--game {game}" for game in GAMES.split()]
    options += [f"--shuffle {name}" for name in ("naive", "sattolo", "sort", "modulo", "riffle")]
    options += [
        "--players 3",
        "--hero-only --players 6",
        "--shuffle naive --carried",
        "--shuffle riffle --riffles 2 --fresh",
        "--shuffle seeds --seed-bits 8",
        "--shuffle premium --rate 0.9",
        "--shuffle flops --rate 0.9 --players 6",
        "--shuffle blitz --rate 1 --game sheepshead",
    ]
    return {each: _last_deal("--seed", 7, *each.split()) for each in options} | {
        "no seed": _last_deal()
    }


def _last_deal(*options):
    return csv_rows(printed("deal", "-n", 30, *options))[-1]


def seeded_samples():
    method = {"sample": 500, "seed": 7}
    results = {
        "distribution": cardodds.ask("count(flop, hearts)", **method),
        "condition": cardodds.ask("flop has A given paired(hero)", **method),
        "table sizes": cardodds.ask("any(p has A for p in players)", players="2..3", **method),
        "mean": cardodds.ask("mean(hcp(north))", game="bridge", **method),
        "no seed": cardodds.ask("suited(hero)", sample=500),
        "equity": cardodds.equity("AhAs", "KdKc", **method),
        "ranges": cardodds.equity("QQ+, AK", "22+", "random", **method),
    }
    return {name: result.to_dict()["rows"] for name, result in results.items()}


def game_files():
    questions = {
        "tricks.toml": [
            "nuts(elder)",
            "court(younger, 2)",
            "count(middle, wizard)",
            "stock has joker",
            "hero has acorns",
        ],
        "poker.toml": ["category(hero, board) given hero is 8c 9h Kh"],
    }
    return {
        question: _figures(cardodds.ask(question, game=STORED / file))
        for file, asked in questions.items()
        for question in asked
    }


def _figures(answer):
    rows = [f"{row.players} players, {row.value}: {row.fraction}" for row in answer.rows]
    return {"game": answer.game, "rows": rows}


def game_file_audit():
    report = cardodds.audit(STORED / "tricks.csv", game=STORED / "tricks.toml")
    names = {check.name for check in report.checks}
    return {"checks": names, "dropped check is made": "an inherited check" in names}


def deal_logs():
    """`convert` shows all that was read from a log, the key of each deal included."""
    return {log: csv_rows(printed("convert", STORED / log)) for log in LOGS.split()}


def chart_files():
    return {name: chart_cells(name) for name in CHARTS}


def chart_cells(name, **options):
    rows = cardodds.chart(name, file=STORED / "charts.toml", **options).to_dict()["rows"]
    keys = ("row", "column", "players", "by", "value", "fraction", "count", "total")
    return [" | ".join(str(row.get(key)) for key in keys) for row in rows]


SURFACES = [
    signatures,
    game_keywords,
    error_classes,
    mistakes,
    result_members,
    flags,
    exit_statuses,
    output_keys,
    seeded_deals,
    seeded_samples,
    game_files,
    game_file_audit,
    deal_logs,
    chart_files,
    web,
]

"""The `cardodds` command: find the subcommand, run it, and turn its failures into messages.

Start at `main`, then read `ask` as a sample of a command. A command only declares its options,
calls the library and prints. `options` and `counting` hold the options that commands share, and
`terminal`, `output` and `progress` do the printing. `failures` reports a crash.
"""

import errno
import os
import re
import sys
from collections.abc import Sequence
from importlib import import_module

import cardodds
from cardodds.cli import failures, terminal
from cardodds.cli.repeated import check_repeats
from cardodds.errors import Error, OptionError, suggestion
from cardodds.files import why

# The command NAME is the Typer function `command` in cardodds/cli/NAME.py. Only the one that is
# being run is imported.
COMMANDS = {
    "ask": "Answer a question about a deal.",
    "audit": "Test logs of real deals against a fair shuffle.",
    "chart": "Print the standard charts, or write them as a book.",
    "convert": "Turn hand histories into one deal log.",
    "deal": "Write a log of deals from a fair or a faulty shuffler.",
    "draw": "Rank the 32 ways to discard in five-card draw.",
    "equity": "Win, tie and equity for poker hands and ranges.",
    "games": "List the games, or describe one.",
    "luck": "How lucky your all-ins were, and how unusual that is.",
    "outs": "The cards that improve a poker hand, and the chance of one.",
    "range": "What a range holds, what it hits, and its equity hand by hand.",
    "serve": "Open the web page.",
    "words": "List the words that a question can use, or explain one.",
}

# A minus sign, and then something that is not the name of an option.
_NEGATED = re.compile(r"-(?!-|[A-Za-z]*$)")

_HELP = """\
Usage: cardodds COMMAND [OPTIONS]

  Exact odds for any question about a deal of cards.

Commands:
{commands}

Try:
  cardodds ask "odds of flopping a set"
  cardodds ask "AK against pocket queens"
  cardodds serve

`cardodds COMMAND --help` lists a command's options; `cardodds --version` gives
the version."""


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command line, or `argv` in its place, and return the exit status."""
    terminal.accept_any_text()
    if argv is not None:
        return _status(list(argv))  # The process is the caller's, so it must not end here.
    if failures.memory_limit():
        return failures.watched(_as_the_process)
    return _as_the_process()


def _as_the_process() -> int:
    status = _status(sys.argv[1:])
    if status == terminal.INTERRUPTED:
        terminal.stop_now()
    return status


def _status(args: list[str]) -> int:
    try:
        try:
            return _dispatch(args)
        finally:
            sys.stdout.flush()  # A closed pipe or a full disk may show only now.
    except KeyboardInterrupt:
        return terminal.INTERRUPTED
    except BrokenPipeError:
        _drop_output()
        return terminal.PIPE_CLOSED
    except Error as error:
        terminal.note(f"error: {error}")
    except OSError as error:
        if error.errno in (None, errno.ENOMEM):  # No file is at fault.
            return failures.report(error)
        terminal.note(f"error: {error.filename or 'the output'}: {why(error)}")
        _drop_output()
    except BaseException as error:  # A panic in Polars is not an Exception.
        return failures.report(error)
    return terminal.BAD_INPUT


def _drop_output() -> None:
    """Python flushes standard output again as it exits, and would complain again."""
    if sys.__stdout__ is not None and sys.stdout is sys.__stdout__:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _dispatch(args: list[str]) -> int:
    name, *rest = args or ["--help"]
    if name == "help" and rest:
        return _dispatch([rest[0], "--help"])
    if name in ("--help", "-h", "help"):
        lines = (f"  {name:<8}{about}" for name, about in COMMANDS.items())
        terminal.show(_HELP.format(commands="\n".join(lines)))
    elif name in ("--version", "-V"):
        terminal.show(f"cardodds {cardodds.__version__}")
    elif name in COMMANDS:
        return _run(name, rest)
    else:
        raise OptionError(f"there is no command called {name[:200]}", hint=_command_hint(name))
    return 0


def _command_hint(name: str) -> str:
    if name.startswith("-"):
        return suggestion(name, ["--help", "--version"]) or "Options go after the command."
    if re.search(r"[ (]", name):
        return f'To ask a question, write: cardodds ask "{name[:200]}"'
    return suggestion(name, COMMANDS) or f"The commands are {', '.join(COMMANDS)}."


def _run(name: str, args: list[str]) -> int:
    import typer

    app = typer.Typer(add_completion=False, rich_markup_mode=None)
    settings = {"help_option_names": ["-h", "--help"], "max_content_width": 100}
    module = import_module(f"cardodds.cli.{name}")
    app.command(name, context_settings=settings)(module.command)
    command = typer.main.get_command(app)
    valued: set[str] = set()  # The options that take a value. An argument has no `is_flag`.
    single: dict[str, str] = {}
    for parameter in command.params:
        if not getattr(parameter, "is_flag", True):
            valued.update(parameter.opts)
            if not parameter.multiple:
                single |= dict.fromkeys(parameter.opts, max(parameter.opts, key=len))
    check_repeats(args, valued, single)
    try:
        command.main(_minus_last(args, valued), prog_name=f"cardodds {name}")
    except SystemExit as stop:
        # Status 1 means a wrong claim or an unfair deal. Typer also gives it to a closed pipe and
        # to an EOFError, which it wraps.
        cause = stop.__context__ or stop
        if stop.code == terminal.VERDICT and not isinstance(cause, typer.Exit):
            raise (cause.__cause__ or cause) from None
        return int(stop.code or 0)
    return 0


def _minus_last(args: list[str], valued: set[str]) -> list[str]:
    """Put a question that starts with a minus sign after `--`, so that it is not an option.

    >>> _minus_last(["-hcp(north)", "--seed", "-1"], {"--seed"})
    ['--seed', '-1', '--', '-hcp(north)']
    """
    if "--" in args:
        return args
    for i, arg in enumerate(args):
        follows_option = i > 0 and args[i - 1] in valued
        is_joined_to_option = arg[:2] in valued  # As in -n5.
        if _NEGATED.match(arg) and not follows_option and not is_joined_to_option:
            return [*args[:i], *args[i + 1 :], "--", arg]
    return args

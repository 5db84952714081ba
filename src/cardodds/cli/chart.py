"""`cardodds chart`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cardodds.cli import options, terminal
from cardodds.cli.options import option
from cardodds.cli.output import show_result
from cardodds.cli.progress import progress_bar
from cardodds.errors import OptionError
from cardodds.files import check_output, write_file
from cardodds.prose import listed
from cardodds.render.formats import COMMAND_FORMATS, formatted

if TYPE_CHECKING:
    from cardodds.render.printable import Printable

_PAGES = (".html", ".htm")
_FORMAT_OF = {format.suffix: name for name, format in COMMAND_FORMATS.items()}
_ENDINGS = listed([".html", *reversed(_FORMAT_OF)], last="or")

Name = Annotated[str | None, typer.Argument(metavar="[NAME]", help="With none, list the charts.")]
All = Annotated[bool, option("--all", None, "Every chart but the slow ones.")]
Output = Annotated[str | None, options.output_option(f"Write {_ENDINGS}.")]
File = Annotated[str | None, option("--file", "FILE", "Use the charts of your own TOML file.")]
Resume = Annotated[
    str | None,
    option("--resume", "FILE", "Where a slow chart saves its work. [NAME.progress.json]"),
]


def command(
    name: Name = None,
    everything: All = False,
    output: Output = None,
    plot: options.Plot = None,
    format: options.Format = "text",
    file: File = None,
    resume: Resume = None,
    threads: options.Threads = None,
    cluster: options.Cluster = None,
) -> None:
    """List the standard charts, print one, or write them all as a printable book.

    \b
    cardodds chart top-pair --plot top-pair.png
    cardodds chart --all -o odds.html
    """
    from cardodds.charts.catalogue import list_charts

    _check_options(name, everything, output, plot)
    catalogue = list_charts(file)
    if name is None and not everything:
        show_result(catalogue, format)
        return
    if name is not None:
        recipe = catalogue.find(name)
        if recipe.slow and resume is None:
            resume = _progress_file(recipe.name)
    _check_files(output, plot, resume, file, format)
    if resume is not None:
        terminal.note(f"Answers are saved in {resume}; run this again to carry on from them.")
    with progress_bar() as progress:
        from cardodds.charts.book import Book
        from cardodds.charts.compute import book, chart

        if name is None:
            whole = book(
                file=file, resume=resume, threads=threads, cluster=cluster, progress=progress
            )
        else:
            one = chart(
                name, file=file, resume=resume, threads=threads, cluster=cluster, progress=progress
            )
            whole = Book([one])
        progress("drawing", None)
        page = whole.to_page() if _ending(output) in _PAGES else None
    result = whole if name is None else whole.charts[0]
    _deliver(result, page, output, format)
    if plot is not None:
        with progress_bar() as progress:
            progress("drawing", None)
            whole.charts[0].save_plot(plot)
        terminal.note(f"wrote {plot}")


def _progress_file(chart: str) -> str:
    """A user's chart may have any name, so only letters that are safe in a file's are kept."""
    safe = "".join(letter for letter in chart if letter.isalnum() or letter == "-")
    return f"{safe}.progress.json"


def _ending(output: str | None) -> str:
    return Path(output or "").suffix.lower()


def _check_options(
    name: str | None, everything: bool, output: str | None, plot: str | None
) -> None:
    if name is not None and everything:
        raise OptionError("--all is every chart, so it takes no name", hint="Use one of them.")
    if plot is not None and name is None:
        raise OptionError("--plot draws one chart", hint="Name one: `cardodds chart` lists them.")
    if output is not None and name is None and not everything:
        raise OptionError("there is no chart to write", hint="Name one, or add --all.")


def _check_files(
    output: str | None, plot: str | None, resume: str | None, file: str | None, format: str
) -> None:
    """Refuse a file that cannot be written now, not after the long work."""
    written = [path for path in (output, plot, resume) if path is not None]
    if len({Path(path).resolve() for path in written}) < len(written):
        raise OptionError("-o, --plot and --resume each need a file of their own")
    for path in written:
        check_output(path, [file] if file else [])
    if plot is not None:
        from cardodds.render.plots import check_plot_path

        check_plot_path(plot)
    ending = _ending(output)
    if output is not None and format == "text" and ending not in (*_PAGES, *_FORMAT_OF):
        hint = f"End its name with {_ENDINGS}. For a PDF, print the .html."
        raise OptionError(f"cannot tell what kind of file {output} should be", hint=hint)
    if ending in _PAGES and format != "text":
        raise OptionError(f"{output} is a page, and --format asks for {format}")


def _deliver(report: "Printable", page: str | None, output: str | None, format: str) -> None:
    if output is None:
        show_result(report, format)
        return
    if page is None:
        # Text is the default, so then the file's name decides.
        chosen = _FORMAT_OF[_ending(output)] if format == "text" else format
        page = formatted(report, chosen).rstrip("\n") + "\n"
    write_file(output, page)
    terminal.note(f"wrote {output}")

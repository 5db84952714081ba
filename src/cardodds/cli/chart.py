"""`cardodds chart`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cardodds.cli import options, terminal
from cardodds.cli.options import Formats, option
from cardodds.cli.output import formatted, show_result
from cardodds.cli.progress import progress_bar
from cardodds.errors import OptionError
from cardodds.files import check_output, write_file

if TYPE_CHECKING:
    from cardodds.render.printable import Printable

_PAGES = (".html", ".htm")
_ENDINGS = {
    ".txt": Formats.TEXT,
    ".json": Formats.JSON,
    ".csv": Formats.CSV,
    ".md": Formats.MARKDOWN,
}

Name = Annotated[str | None, typer.Argument(metavar="[NAME]", help="With none, list the charts.")]
All = Annotated[bool, option("--all", None, "Every chart but the slow ones.")]
Output = Annotated[
    str | None,
    typer.Option("-o", "--output", metavar="FILE", help="Write .html, .md, .csv, .json or .txt."),
]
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
    format: options.Format = Formats.TEXT,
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
    recipe = None if name is None else catalogue.find(name)
    if recipe and recipe.slow and resume is None:
        resume = "".join(c for c in recipe.name if c.isalnum() or c == "-") + ".progress.json"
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
        page = whole.to_page() if output and Path(output).suffix.lower() in _PAGES else None
    _deliver(whole if name is None else whole.charts[0], page, output, format)
    if plot is not None:
        with progress_bar() as progress:
            progress("drawing", None)
            whole.charts[0].save_plot(plot)
        terminal.note(f"wrote {plot}")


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
    output: str | None, plot: str | None, resume: str | None, file: str | None, format: Formats
) -> None:
    """Before the long work."""
    written = [path for path in (output, plot, resume) if path is not None]
    if len({Path(path).resolve() for path in written}) < len(written):
        raise OptionError("-o, --plot and --resume each need a file of their own")
    for path in written:
        check_output(path, [file] if file else [])
    if plot is not None:
        from cardodds.render.plots import check_plot_path

        check_plot_path(plot)
    ending = Path(output or "").suffix.lower()
    if output is not None and format == Formats.TEXT and ending not in (*_PAGES, *_ENDINGS):
        hint = "End its name with .html, .md, .csv, .json or .txt. For a PDF, print the .html."
        raise OptionError(f"cannot tell what kind of file {output} should be", hint=hint)
    if ending in _PAGES and format != Formats.TEXT:
        raise OptionError(f"{output} is a page, and --format asks for {format}")


def _deliver(report: "Printable", page: str | None, output: str | None, format: Formats) -> None:
    if output is None:
        show_result(report, format)
        return
    if page is None:
        chosen = _ENDINGS[Path(output).suffix.lower()] if format == Formats.TEXT else format
        page = formatted(report, chosen).rstrip("\n") + "\n"
    write_file(output, page)
    terminal.note(f"wrote {output}")

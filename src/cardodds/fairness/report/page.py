"""A report as HTML that needs no network, script or other file."""

from html import escape

from cardodds.fairness.report.layout import Section, sections
from cardodds.fairness.report.outcome import Outcome
from cardodds.fairness.report.plots import plots_of
from cardodds.render import blocks
from cardodds.render.plots import PAGE, as_svg

_COLOURS = {True: ("#1a7f37", "#eefaf0"), False: ("#b42318", "#fef1f0")}


def as_page(report: Outcome) -> str:
    return PAGE.format(title=f"Shuffle audit: {report.verdict}", svg="", below=as_fragment(report))


def as_fragment(report: Outcome) -> str:
    verdict, *rest = sections(report, None, every_check=True)
    edge, fill = _COLOURS[report.consistent]
    box = f"border-left:6px solid {edge};background:{fill};color:#111;padding:0.2em 1em"
    parts = [f'<div style="{box}">{blocks.as_html(verdict.blocks)}</div>']
    long = [section for section in rest if section.heading == "What was checked"]
    parts += [_section(section) for section in rest if section not in long]
    plots = (f'<figure style="margin:1em 0">{as_svg(spec)}</figure>' for spec in plots_of(report))
    parts += ["<h2>In pictures</h2>", *plots, *map(_section, long)]
    return "\n".join(['<div class="cardodds-audit">', *parts, "</div>"])


def _section(section: Section) -> str:
    return "\n".join([f"<h2>{escape(section.heading)}</h2>", *map(_block, section.blocks)])


def _block(block: blocks.Block) -> str:
    """A wide table scrolls. The same box round a paragraph would double its margins."""
    html = blocks.as_html([block])
    wide = isinstance(block, blocks.Table)
    return f'<div style="overflow-x:auto;margin:1em 0">{html}</div>' if wide else html

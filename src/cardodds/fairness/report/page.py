"""A report as HTML that needs no network, script or other file."""

from cardodds.fairness.report.layout import ALL_CHECKED, sections
from cardodds.fairness.report.outcome import Outcome
from cardodds.fairness.report.plots import plots_of
from cardodds.prose import visible
from cardodds.render import blocks
from cardodds.render.pages import fill, whole_page
from cardodds.render.plots import as_svg

_MOST_SOURCES = 20


def as_page(report: Outcome) -> str:
    return whole_page(f"Shuffle audit: {report.verdict}", as_fragment(report))


def _sources(report: Outcome) -> str:
    names = ", ".join(map(visible, report.sources[:_MOST_SOURCES]))
    more = len(report.sources) - _MOST_SOURCES
    return f"{names} and {more:,} more" if more > 0 else names


def as_fragment(report: Outcome) -> str:
    verdict, *rest = sections(report, width=None, every_check=True)
    return fill(
        "audit.html",
        finding=report.verdict,
        sources=_sources(report),
        made=report.made.isoformat(),
        verdict=verdict,
        before_plots=[section for section in rest if section.heading != ALL_CHECKED],
        plots=[as_svg(spec) for spec in plots_of(report)],
        # The list of every check is long, so it comes last.
        after_plots=[section for section in rest if section.heading == ALL_CHECKED],
        as_html=blocks.as_html,
        is_table=lambda block: isinstance(block, blocks.Table),
    )

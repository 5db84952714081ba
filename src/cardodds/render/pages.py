"""Fill the HTML templates in `templates/`.

Every value is escaped, unless the template marks it `| safe`. That is only for HTML that another
template made, and for plots.
"""

from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import jinja2


def fill(template: str, /, **values: object) -> str:
    """The template with this file name, filled with the values."""
    return _environment().get_template(template).render(values)


def call(template: str, macro: str, /, *values: object) -> str:
    """What one macro of a template makes of the values."""
    macros = _environment().get_template(template).module
    # A macro gives Markup, which would escape any plain string that a caller added to it.
    return str(getattr(macros, macro)(*values))


def whole_page(title: str, *fragments: str) -> str:
    """A page that needs no other file. The title is text, and the fragments are HTML."""
    return fill("page.html", title=title, fragments=fragments)


@cache
def _environment() -> "jinja2.Environment":
    # An answer that is printed as text should not wait for this import.
    import jinja2

    return jinja2.Environment(
        loader=jinja2.PackageLoader("cardodds.render"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )

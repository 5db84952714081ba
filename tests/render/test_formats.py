import subprocess
import sys

import pytest

import cardodds
from cardodds.render import pages
from cardodds.render.formats import FORMATS, formatted


@pytest.mark.parametrize("name", FORMATS)
def test_every_format_gives_the_exact_fraction(name):
    assert "1/221" in formatted(cardodds.ask("hero is AA"), name)


def test_a_page_escapes_its_title_and_not_its_fragments():
    page = pages.whole_page("<b>", "<p>one</p>", "<p>two</p>")
    assert "<title>&lt;b&gt;</title>" in page
    assert page.endswith("<p>one</p>\n<p>two</p>\n</html>\n")


def test_an_answer_as_text_does_not_import_the_templates():
    code = "import sys, cardodds; str(cardodds.ask('hero is AA')); print('jinja2' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"


def test_html_is_a_plain_string_that_other_html_can_be_added_to():
    assert ("<hr>" + cardodds.ask("hero is AA").to_html()).startswith("<hr><div")

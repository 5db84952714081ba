from cardodds.render.blocks import Facts, Lines
from cardodds.web import views


def test_a_headline_keeps_its_facts_whatever_spaces_they_hold():
    view = views.of_blocks([Facts(["9% for a   or b", "exact"], ["9 of 100"], lead=True)])
    assert (view["headline"], view["evidence"]) == (["9% for a   or b", "exact"], ["9 of 100"])


def test_a_title_with_wide_spaces_is_no_headline():
    view = views.of_blocks([Lines(["My   chart"], "lead")])
    assert view["headline"] == [] and "My   chart" in view["html"]

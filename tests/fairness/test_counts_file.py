import pytest
from log_reading import saved

from cardodds.errors import LogError
from cardodds.logs.ledger import Ledger
from cardodds.logs.readers.counts import read_counts


def totals(path, ledger=None):
    return [(c.question, c.deals, c.hits, c.fewest, c.most) for c in read_counts(path, ledger)]


@pytest.mark.parametrize(
    "content",
    [
        'question,deals,hits,percent\n"count(p1, Q) == 4",430000,,0.21\nblitz(p1),1200,1010,\n',
        "Totals\n\nQuestion;DEALS;Hits;Percent\ncount(p1, Q) == 4;430.000;;0,210 %\n"
        ";;;\nblitz(p1);1 200;1.010;\n".encode("utf-16"),
        'question,deals,hits,percent\n"count(p1, Q) == 4",4.3E+05,,.21%\nblitz(p1),"1,200",1010.0',
        "question;deals;hits;percent\n"
        "count(p1, Q) == 4;４３００００;;０．２１％\nblitz(p1);1200;１０１０;",
    ],
)
def test_totals_however_saved(content, tmp_path):
    assert totals(saved(tmp_path, content)) == [
        ("count(p1, Q) == 4", 430000, 903, 882, 924),
        ("blitz(p1)", 1200, 1010, 1010, 1010),
    ]


def test_damaged_rows_are_counted(tmp_path):
    ledger = Ledger()
    text = "question,deals,hits\na,10,11\nb,0,0\nc,ten,1\nd,10,1.5\ne,10,-1\nf(x, y),10,1\ng,10,1\n"
    assert totals(saved(tmp_path, text), ledger) == [("g", 10, 1, 1, 1)]
    assert [skip.line for skip in ledger.skipped] == [2, 3, 4, 5, 6, 7]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "question"),
        ("question,deals\na,1\n", "hits or percent"),
        ("question,deals,percent\na,5,101", "over 100"),
    ],
)
def test_an_unusable_file_is_an_error(text, said, tmp_path):
    with pytest.raises(LogError, match=said):
        read_counts(saved(tmp_path, text))

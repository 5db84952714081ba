import pytest
from terminal import run


@pytest.mark.parametrize(
    ("args", "name"),
    [
        (["equity", "AhKh", "QsQd", "--board", "2h7h9c", "--board", "Td"], "--board"),
        (["equity", "AhKh", "QQ", "--board=2h7h9c", "--board", "2h7h8c"], "--board"),
        (["ask", "paired(hero)", "--game", "draw", "--game=stud"], "--game"),
        (["deal", "-n5", "-n", "6"], ""),
    ],
)
def test_a_second_value_is_refused(args, name):
    status, out, err = run(*args)
    assert (status, out) == (2, "")
    assert f"{name} is given twice" in err


def test_the_same_value_and_options_that_add_up_may_be_repeated():
    words = ["--define", "f(h) = paired(h)", "--define", "g(h) = f(h)"]
    assert run("ask", "g(hero)", *words, "--players", "3", "--players=3").status == 0

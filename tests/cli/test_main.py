import os
import signal
import subprocess
import sys

import pytest
from terminal import run

import cardodds
from cardodds.cli import COMMANDS
from cardodds.cli.progress import progress_bar
from cardodds.games import game_names
from cardodds.workers import COMPILING

posix = pytest.mark.skipif(os.name != "posix", reason="needs signals and a pseudo-terminal")


def python(*args, env=(), **more):
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | more
    return subprocess.Popen([sys.executable, *args], env=os.environ | dict(env), **streams)


@pytest.mark.parametrize("name", COMMANDS)
def test_each_command_is_listed_and_has_help(name):
    assert f"  {name} " in run().out
    status, out, _ = run(name, "--help")
    assert (status, out.split()[:3]) == (0, ["Usage:", "cardodds", name])


def test_version():
    assert run("--version") == (0, f"cardodds {cardodds.__version__}\n", "")


def test_every_public_name_loads():
    assert all(getattr(cardodds, name) for name in cardodds.__all__)
    assert not hasattr(cardodds, "nothing")


@pytest.mark.parametrize(
    ("args", "said"),
    [
        (["aks"], "Did you mean ask?"),
        (["hero is AA"], 'cardodds ask "hero is AA"'),
        (["games", "holdum"], "Did you mean holdem?"),
        (["words", "top_piar"], "Did you mean top_pair?"),
        (["words", "hcp"], "--game bridge"),
        (["ask"], "QUESTION"),
    ],
)
def test_a_mistake_gets_a_hint_on_standard_error(args, said):
    status, out, err = run(*args)
    assert (status, out) == (2, "")
    assert said in err


@pytest.mark.parametrize("game", game_names())
def test_each_game_is_listed_and_described_in_80_columns(game):
    listed, described, words = run("games"), run("games", game), run("words", "--game", game)
    assert game in listed.out
    assert "\ndeck " in described.out
    assert "paired(c)" in words.out
    assert max(map(len, (listed.out + described.out + words.out).splitlines())) <= 80


def test_a_word_is_shown_with_the_words_that_it_rests_on():
    out = run("words", "blitz", "--game", "sheepshead").out
    assert "blitz(h) = black_blitz(h) or red_blitz(h)" in out
    assert "black_blitz(h) = h has Qc Qs" in out
    assert run("words", "Top Pair").out.startswith("top_pair(h, b) = ")
    assert "built in" in run("words", "strength").out


def test_with_no_terminal_only_compiling_is_announced(capsys):
    with progress_bar() as progress:
        for label in ("counting", COMPILING, COMPILING):
            progress(label, None)
    assert capsys.readouterr() == ("", f"{COMPILING}\n")


def test_an_ascii_terminal_gets_plain_bars():
    process = python("-m", "cardodds", "ask", "count(hero, A)", env={"PYTHONIOENCODING": "ascii"})
    out, err = process.communicate()
    assert (process.returncode, err) == (0, b"")
    assert b"###" in out


def test_a_closed_pipe_is_quiet():
    process = python("-m", "cardodds", "words")
    process.stdout.close()
    with process:
        assert (process.stderr.read(), process.wait()) == (b"", 141)


def test_a_small_question_loads_no_heavy_library():
    code = "import sys, cardodds.cli as c; c.main(['ask', 'hero is AA']); print(*sys.modules)"
    loaded = set(python("-c", code).communicate()[0].decode().split())
    assert "cardodds.api" in loaded
    assert not loaded & {"numba", "rich", "altair", "vl_convert", "polars", "scipy", "fastapi"}


STUCK = """
import hashlib
from cardodds.cli.progress import progress_bar
with progress_bar() as progress:
    progress("a long count", 0.25)
    hashlib.pbkdf2_hmac("sha512", b"", b"", 2**31 - 1)
"""


@posix
def test_a_bar_appears_and_ctrl_c_ends_work_that_is_deaf_to_it():
    screen, device = os.openpty()
    with python("-c", STUCK, stderr=device, env={"TERM": "xterm"}) as process:
        os.close(device)
        try:
            shown = b""
            while b"25%" not in shown:
                shown += os.read(screen, 4096)
            process.send_signal(signal.SIGINT)
            assert process.wait(10) == 130
        finally:
            process.kill()
            os.close(screen)
    assert b"a long count" in shown


def test_a_new_format_needs_only_its_entry_in_the_table():
    code = """
from cardodds.render import formats
formats.FORMATS["loud"] = formats.Format(".loud", "text/plain", lambda r, _: r.to_text().upper())
formats.COMMAND_FORMATS["loud"] = formats.FORMATS["loud"]
from cardodds.cli import main
main(["ask", "paired(hero)", "--format", "Loud"])
main(["chart", "--help"])
"""
    printed = python("-c", code).communicate()[0].decode()
    assert "1 IN 17" in printed
    assert "markdown or loud" in printed
    assert ".html, .loud, .md" in printed

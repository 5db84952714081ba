"""What Windows' shells and code pages do, simulated; and text that a terminal would obey."""

import io
import os
import re
from contextlib import redirect_stdout

import pytest
from terminal import run

import cardodds
from cardodds.cli import main
from cardodds.files import expand_wildcards
from cardodds.render.blocks import Column, Table, as_text
from cardodds.render.plots import as_svg

ESCAPE = "\x1b[2J\x9b\x07\r\u202e"
IN_TOML = r"\u001b[2J\u009b\u0007\r\u202e"


def is_plain(text):
    return not re.search("[\x1b\x9b\x07\r\u202e]", text)


def write_log(path, table, hand="Ah Kd"):
    path.write_bytes(f'table,p1,p2\n"{table}",{hand},2c 2d\n'.encode())
    return path


def test_wildcards_that_the_shell_left_are_expanded(tmp_path):
    folder = tmp_path / "hands [May]"
    folder.mkdir()
    logs = [write_log(folder / "a.csv", "A"), write_log(folder / "b.csv", "B", "Qs Qh")]
    (folder / "notes.txt").write_text("not a log")
    assert run("convert", folder / "*.csv") == run("convert", *logs)
    assert run("audit", folder / "?.csv") == run("audit", *logs)
    status, _, err = run("audit", folder / "*.phh")
    assert status == 2
    assert "*.phh" in err


@pytest.mark.skipif(os.name != "posix", reason="Windows allows no such name")
def test_a_file_named_like_a_wildcard_is_taken_as_it_is(tmp_path):
    for name in ("?.csv", "a.csv"):
        (tmp_path / name).touch()
    assert expand_wildcards([f"{tmp_path}/?.csv"]) == [f"{tmp_path}/?.csv"]


def on_windows(*args):
    """The bytes in a file that standard output was sent to."""
    out = io.TextIOWrapper(io.BytesIO(), "cp1252", newline="\r\n")
    with redirect_stdout(out):
        assert main([str(arg) for arg in args]) == 0
    return out.buffer.getvalue()


def test_a_redirected_log_is_the_same_as_a_written_one(tmp_path):
    log = write_log(tmp_path / "in.csv", "Стол Café")
    run("convert", log, "-o", tmp_path / "out.csv")
    assert on_windows("convert", log) == (tmp_path / "out.csv").read_bytes()
    assert "Стол Café" in on_windows("convert", log).decode()


def test_redirected_markdown_is_utf_8():
    assert "♥" in on_windows("ask", "hero has A♥", "--format", "markdown").decode()


def test_a_log_shown_on_a_terminal_has_no_escapes(tmp_path):
    class Terminal(io.StringIO):
        def isatty(self):
            return True

    with redirect_stdout(Terminal()) as screen:
        main(["convert", str(write_log(tmp_path / "in.csv", f"red{ESCAPE}table"))])
    assert "red" in screen.getvalue()
    assert is_plain(screen.getvalue())


def test_a_game_file_prints_no_escapes(tmp_path):
    game = tmp_path / "game.toml"
    game.write_text(f'extends = "holdem"\nname = "red{IN_TOML}"\n')
    for args in (["games", game], ["ask", "hero is AA", "--game", game, "--format", "markdown"]):
        shown = run(*args, merged=True)
        assert (shown.status, is_plain(shown.out)) == (0, True), shown.out


def test_an_error_prints_no_escapes():
    status, _, err = run("audit", f"red{ESCAPE}.csv")
    assert status == 2
    assert "red" in err
    assert is_plain(err)


def test_python_is_shown_no_escapes_either():
    with pytest.raises(cardodds.Error) as refusal:
        cardodds.audit(f"red{ESCAPE}.csv")
    assert is_plain(str(refusal.value))
    assert is_plain(as_text([Table([Column("table", [f"red{ESCAPE}"], words=True)])]))


def test_a_plot_takes_any_label():
    labels = [f"red{letter}{ord(letter)}" for letter in "\x00\x07\x1b\x7f\ufffe\uffff\ud800"]
    spec = {
        "title": "\x01",
        "data": {"values": [{"by": label} for label in labels]},
        "mark": "point",
        "encoding": {"y": {"field": "by", "type": "ordinal", "scale": {"domain": labels}}},
    }
    assert "red 27" in as_svg(spec)

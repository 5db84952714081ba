"""The examples in the README and the docs give the output that they show.

Each page runs in order, in an empty folder. In a `console` block, `$ ` starts a command, which a
backslash or a here-document continues. A `pycon` block is a doctest. `...` matches anything, and
a command with no output shown has only to succeed.
"""

import doctest
import os
import re
import shlex
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest
from terminal import run

from cardodds.workers import COMPILING

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(r"^( *)(`{3,})(\w*)[^\n]*\n(.*?)^\1\2$", re.M | re.S)
COMMAND = re.compile(
    r"^\$ ([^\n]*<< ?['\"]?(\w+)['\"]?[^\n]*\n.*?^\2$|(?:[^\n]*\\\n)*[^\n]*)\n(.*?)(?=^\$ |\Z)",
    re.M | re.S,
)
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def examples(text):
    for block in BLOCK.finditer(text):
        if block[3] in ("console", "pycon"):
            yield block[3], textwrap.dedent(block[4]), text.count("\n", 0, block.start()) + 1


def execute(command, last_status=0):
    """The status and output of a command: in this process, unless it needs a shell."""
    joined = command.replace("\\\n", " ")
    unquoted = re.sub(r"'[^']*'|\"[^\"$]*\"", "", joined)
    if joined.startswith("cardodds") and not re.search(r"[|&;<>*$\n]", unquoted):
        return run(*shlex.split(joined, comments=True)[1:], merged=True)[:2]
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(
        ["sh", "-c", f"(exit {last_status}); {command}"],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        env=os.environ | {"PATH": path, "PYTHONIOENCODING": "utf-8"},
        timeout=120,
    )
    return done.returncode, done.stdout


def console_faults(block):
    status = 0
    for command, _, shown in COMMAND.findall(block):
        status, output = execute(command, status)
        # Which example is the first to need the compiled loops depends on the order of the tests.
        output = output.replace(f"{COMPILING}\n", "")
        if shown.strip():
            right = doctest.OutputChecker().check_output(shown, output, FLAGS)
        else:
            right = status == 0
        if not right:
            yield f"$ {command}\nshown:\n{shown}got (status {status}):\n{output}"


def pycon_faults(block, names):
    test = doctest.DocTestParser().get_doctest(block, names, "example", None, 0)
    report = []
    doctest.DocTestRunner(optionflags=FLAGS, verbose=False).run(test, None, report.append, False)
    names.update(test.globs)
    return report


def faults(text):
    names = {}
    for kind, block, line in examples(text):
        found = console_faults(block) if kind == "console" else pycon_faults(block, names)
        yield from (f"in the block at line {line}:\n{fault}" for fault in found)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if any(examples(page.read_text("utf-8")))], ids=lambda p: p.name
)
def test_examples_give_what_they_show(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    found = list(faults(page.read_text("utf-8")))
    assert not found, "\n\n".join(found)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    prose = re.sub(r"`[^`\n]*`", "", BLOCK.sub("", page.read_text("utf-8")))
    targets = re.findall(r"\]\((?!\w+:|#)([^)#\s]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []


@pytest.mark.parametrize(
    ("kind", "block", "count"),
    [
        ("console", "$ cardodds --version\ncardodds ...", 0),
        ("console", "$ cardodds --version\ncardodds 0.0.0", 1),
        ("console", "$ cardodds nothing", 1),
        ("console", "$ cardodds \\\n  nothing\nerror: ...\n$ echo $?\n2", 0),
        ("console", "$ cat > a <<'EOF'\n$ text\nEOF\n$ wc -l < a\n1", 0),
        ("pycon", ">>> 1 + 1\n3", 1),
        ("sh", "$ false", 0),
    ],
)
def test_a_wrong_example_is_caught(kind, block, count, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert len(list(faults(f"```{kind}\n{block}\n```\n"))) == count

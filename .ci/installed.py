"""Check that an installed cardodds runs, and that it holds every file of the source."""

import json
import subprocess
import sys
from pathlib import Path

import cardodds

source = Path(__file__).parent.parent / "src" / "cardodds"
installed = Path(cardodds.__file__).parent
assert installed != source, "this is the checkout, not an installed copy"
tracked = subprocess.check_output(["git", "ls-files"], cwd=source, text=True).splitlines()
missing = [name for name in tracked if not (installed / name).is_file()]
assert tracked and not missing, missing


def run(*arguments):
    command = [Path(sys.executable).parent / "cardodds", *arguments]
    return subprocess.run(command, capture_output=True, text=True)


blitz = run("ask", "any(blitz(p) for p in players)", "--game", "sheepshead", "--format", "json")
assert json.loads(blitz.stdout)["rows"][0]["fraction"] == "1005/3596", blitz
for arguments in (
    ["deal", "-n", "500", "--seed", "1", "-o", "deals.csv"],
    ["audit", "deals.csv"],
    ["ask", "category(hero)", "--game", "draw", "--plot", "plot.svg"],
):
    done = run(*arguments)
    assert done.returncode == 0, done
without_dask = run("ask", "paired(hero)", "--cluster", "tcp://127.0.0.1:1")
assert without_dask.returncode == 2 and "cardodds[cluster]" in without_dask.stderr, without_dask
print(f"cardodds {cardodds.__version__} works from {installed}")

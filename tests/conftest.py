"""How the tests are shared among pytest-xdist's workers."""

import gc
from pathlib import Path

import pytest

TESTS = Path(__file__).parent
# These start first, so that the workers finish together.
LONGEST = ["web", "fairness", "games", "workers", "engine", "test_cases.py", "english"]


def group(item):
    """A folder's tests share fixtures and the engine's caches, so they stay on one worker."""
    if item.path.is_relative_to(TESTS):
        return item.path.relative_to(TESTS).parts[0]
    return "doctests"


def turn(item):
    place = LONGEST.index(group(item)) if group(item) in LONGEST else len(LONGEST)
    # Playwright holds the thread's event loop, so the folder's other tests run before it starts.
    return place, "browser" in item.fixturenames


def pytest_itemcollected(item):
    item.add_marker(pytest.mark.xdist_group(group(item)))


def pytest_collection_modifyitems(items):
    items.sort(key=turn)


def pytest_collection_finish():
    # The modules and tests last for the whole run, so the garbage collector need not walk them.
    # Running it less often saves about a tenth of the time of a large count.
    gc.freeze()
    gc.set_threshold(20_000)

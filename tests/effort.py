"""Parameters that only `make thorough` runs."""

import pytest


def thorough(*values, id=None):
    return pytest.param(*values, id=id, marks=pytest.mark.thorough)


def seeds(usual, in_all):
    """The first few seeds for every run, and the rest for a thorough one."""
    return [*range(usual), *map(thorough, range(usual, in_all))]

"""Numba's cache only saves time, so a kernel loads whatever state it is in."""

import errno

import numba
import pytest

from cardodds.engine.kernels import Kernel


def double(n):
    return 2 * n


def loaded():
    compiled = Kernel(double, "(int64,)").load()
    assert compiled(21) == 42
    return compiled


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path))
    return tmp_path


@pytest.mark.parametrize("suffix", ["nbi", "nbc"])
@pytest.mark.parametrize("kept", [0, 40, -5])
def test_a_damaged_cache_is_mended(cache, suffix, kept):
    loaded()
    (file,) = cache.rglob(f"*.{suffix}")
    file.write_bytes(file.read_bytes()[:kept])
    assert not loaded().stats.cache_hits
    assert loaded().stats.cache_hits


def test_a_cache_that_cannot_be_opened_is_passed_over(cache):
    loaded()
    (index,) = cache.rglob("*.nbi")
    index.unlink()
    index.mkdir()
    assert loaded().stats.cache_path is None


def test_a_full_disk_is_passed_over(cache, monkeypatch):
    def refuse(*args):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("os.replace", refuse)
    assert loaded().stats.cache_path is None

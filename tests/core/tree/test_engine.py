import io
import os
import subprocess
import sys
import threading
import zipfile
from concurrent.futures import Future

import pytest

from core.children import ChildError
from core.fit import fit
from core.formats.samples import open_sample
from core.places import ROOT
from core.progress import Cancelled, Progress
from core.tree import engine


def test_a_small_table_does_not_wait_for_the_compiler_and_a_large_one_can_give_up(monkeypatch):
    monkeypatch.setattr(engine, "_compiled", Future())
    assert len(fit(open_sample("iris")).tree) == 9
    progress = Progress()
    progress.cancel()
    with pytest.raises(Cancelled):
        engine.kernels_for(10**9, progress)


@pytest.fixture
def sound():
    assert engine.is_compiled()
    return engine._cache_file().read_bytes()


@pytest.fixture
def cache(sound, tmp_path, monkeypatch):
    """The cache file of an engine that has not started, as at launch."""
    path = tmp_path / "cache.zip"
    monkeypatch.setattr(engine, "_cache_file", lambda: path)
    monkeypatch.setattr(engine, "_compiled", Future())
    monkeypatch.setattr(engine, "_started", threading.Lock())
    return path


def with_a_zeroed_block(packed):
    """In the machine code, where Numba itself notices nothing."""
    archive = zipfile.ZipFile(io.BytesIO(packed))
    start = max(archive.infolist(), key=lambda part: part.file_size).header_offset + 4096
    return packed[:start] + bytes(4096) + packed[start + 4096 :]


def without_the_code(packed):
    out = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(packed)) as before, zipfile.ZipFile(out, "w") as after:
        for name in before.namelist():
            if not name.endswith(".nbc"):
                after.writestr(name, before.read(name))
    return out.getvalue()


@pytest.mark.parametrize(
    "damage", [with_a_zeroed_block, without_the_code, lambda packed: packed[:-100], lambda _: b""]
)
def test_a_damaged_cache_is_built_again_and_not_in_this_process(sound, cache, monkeypatch, damage):
    cache.write_bytes(damage(sound))
    monkeypatch.setattr(engine, "_compile_in_child", lambda: sound)
    kernels = engine.compiled()
    assert cache.read_bytes() == sound
    assert all(kernel.stats.cache_hits and not kernel.stats.cache_misses for kernel in kernels)


def test_a_failed_compile_leaves_the_interpreted_search(cache, monkeypatch, caplog):
    def fail():
        raise ChildError

    monkeypatch.setattr(engine, "_compile_in_child", fail)
    assert engine.kernels_for(10**9) == engine.INTERPRETED
    assert not engine.is_compiled()
    assert len(fit(open_sample("iris")).tree) == 9
    assert "could not be compiled" in caplog.text


def test_another_cpu_has_another_cache():
    def cache_name(**environment):
        ask = [sys.executable, "-c", "from core.tree import engine; print(engine._cache_file())"]
        return subprocess.check_output(ask, cwd=ROOT, env=os.environ | environment, text=True)

    assert cache_name().strip() == str(engine._cache_file())
    assert cache_name(NUMBA_CPU_NAME="generic").strip() != str(engine._cache_file())

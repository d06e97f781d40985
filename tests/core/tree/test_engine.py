import os
import shutil
import subprocess
import sys
import threading
from concurrent.futures import Future
from dataclasses import replace
from functools import partial

import pytest

from core.children import ChildError
from core.fit import fit
from core.forest.forest import grow_forest
from core.formats.samples import open_sample
from core.places import ROOT
from core.progress import Cancelled, Progress
from core.tree import engine, machine_code


@pytest.fixture
def sound():
    assert engine.is_compiled()
    return engine._cache_file().read_bytes()


@pytest.fixture
def cache(sound, tmp_path, monkeypatch):
    """The cache file of an engine that has not started, as at launch."""
    path = tmp_path / "search" / "cache.bin"
    path.parent.mkdir()
    monkeypatch.setattr(engine, "_cache_file", lambda: path)
    monkeypatch.setattr(engine, "SHIPPED", tmp_path / "shipped.bin")
    monkeypatch.setattr(engine, "_compiled", Future())
    monkeypatch.setattr(engine, "_started", threading.Lock())
    monkeypatch.setattr(engine, "_must_compile", threading.Event())
    monkeypatch.setattr(engine, "_loading", threading.Lock())
    monkeypatch.setattr(engine, "_cells_asked", 0)
    return path


@pytest.fixture
def finish_compiling(sound, cache, monkeypatch):
    """A compiler that takes until this is called."""
    may_end = threading.Event()
    monkeypatch.setattr(engine, "_compile_in_child", lambda: may_end.wait(60) and sound)

    def finish():
        may_end.set()
        engine.compiled()

    yield finish
    finish()


def test_only_a_large_table_waits_for_the_compiler_and_it_can_give_up(finish_compiling):
    assert len(fit(open_sample("iris")).tree) == 9
    assert not engine._started.locked()
    engine.kernels_for(640_000)  # 10,000 rows of 10
    assert engine._started.locked() and not engine.is_compiled()
    progress = Progress()
    progress.cancel()
    with pytest.raises(Cancelled):
        engine.kernels_for(10**9, progress)


def test_a_middling_table_waits_for_code_that_only_needs_loading(sound, cache):
    cache.write_bytes(sound)
    assert engine.kernels_for(640_000) == engine.compiled() != engine.INTERPRETED


def test_many_small_searches_start_the_compiler(finish_compiling):
    for _ in range(100):
        engine.kernels_for(50_000)
    assert engine._started.locked()


def test_work_begun_before_the_compiler_ends_turns_compiled(cache, monkeypatch):
    document = open_sample("iris")
    forest = grow_forest(replace(document, forest=replace(document.forest, trees=3)))
    early, before, calls = engine.kernels_for(1), forest.vectors(forest.recipe.cells), []

    def route(*arguments):
        calls.append("route")
        engine.INTERPRETED.route(*arguments)

    engine._compiled.set_result(engine.INTERPRETED._replace(route=route, gather=calls.append))
    early.gather("gather")
    assert (forest.vectors(forest.recipe.cells) == before).all()
    assert calls == ["gather", "route", "route", "route"]


@pytest.mark.parametrize(("cells", "carries_on"), [(640_000, True), (1000, False)])
def test_compiling_outlives_a_command_that_wanted_it(
    finish_compiling, cache, monkeypatch, cells, carries_on
):
    left = []
    monkeypatch.setattr(engine, "leave_running", left.append)
    engine.start_compiling()
    engine._must_compile.wait()
    engine.kernels_for(cells)
    engine._at_exit()
    engine._loading.release()
    assert [job.args for job in left] == [(cache,)] * carries_on


def with_a_zeroed_block(code):
    return code[:8192] + bytes(4096) + code[12288:]


@pytest.mark.parametrize("damage", [with_a_zeroed_block, lambda code: code[:-2], lambda _: b""])
def test_damaged_code_is_built_again_and_not_in_this_process(sound, cache, monkeypatch, damage):
    engine.SHIPPED.write_bytes(damage(sound))
    cache.write_bytes(damage(sound))
    monkeypatch.setattr(engine, "_compile_in_child", lambda: sound)
    monkeypatch.setattr(machine_code, "make", pytest.fail)
    assert len(fit(open_sample("iris")).tree) == 9
    kernels = engine.compiled()
    assert engine.is_compiled() and cache.read_bytes() == sound
    with pytest.raises(TypeError, match="No matching definition"):
        kernels.gather(1, 2, 3)


def test_a_shipped_search_needs_no_compiler_and_no_cache(sound, cache, monkeypatch):
    engine.SHIPPED.write_bytes(sound)
    monkeypatch.setattr(engine, "_cache_file", None)
    engine.compiled()
    assert engine.is_compiled()
    assert len(fit(open_sample("iris")).tree) == 9


def test_a_failed_compile_leaves_the_interpreted_search(cache, monkeypatch, caplog):
    def fail():
        raise ChildError

    monkeypatch.setattr(engine, "_compile_in_child", fail)
    assert engine.kernels_for(10**9) == engine.INTERPRETED
    assert not engine.is_compiled()
    assert len(fit(open_sample("iris")).tree) == 9
    assert "could not be compiled" in caplog.text


def test_the_key_goes_by_the_source_and_the_cpu_but_not_by_paths_or_times(tmp_path, monkeypatch):
    skip = shutil.ignore_patterns("__pycache__")
    shutil.copytree(ROOT / "core", tmp_path / "core", ignore=skip, copy_function=shutil.copyfile)
    ask = [sys.executable, "-c", "from core.tree.machine_code import key; print(key(), end='')"]
    moved = partial(subprocess.check_output, ask, cwd=tmp_path, encoding="utf-8")
    here = machine_code.key()
    assert moved() == here
    with (tmp_path / "core/tree/kernels/costs.py").open("a", encoding="utf-8") as source:
        source.write("# changed")
    assert moved() != here
    monkeypatch.setitem(os.environ, "NUMBA_CPU_NAME", "another")
    assert machine_code.key() != here

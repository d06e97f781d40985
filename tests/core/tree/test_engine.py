import os
import shutil
import subprocess
import sys
from concurrent.futures import Future

import pytest

from core.fit import fit
from core.formats.samples import open_sample
from core.places import ROOT
from core.task import Cancelled, Task
from core.tree import engine


def test_a_small_table_does_not_wait_for_the_compiler_and_a_large_one_can_give_up(monkeypatch):
    monkeypatch.setattr(engine, "_compiled", Future())
    assert len(fit(open_sample("iris")).tree) == 9
    task = Task()
    task.cancel()
    with pytest.raises(Cancelled):
        engine.kernels_for(10**9, task)


def test_a_truncated_cache_is_built_again(tmp_path):
    cache = engine._cache_folder()
    copy = tmp_path / cache.relative_to(os.environ["XDG_CACHE_HOME"])
    shutil.copytree(cache, copy)
    damaged = list(copy.rglob("*.nbc"))
    for path in damaged:
        path.write_bytes(path.read_bytes()[:100])
    load = [sys.executable, "-c", "from core.tree import engine; engine.compiled()"]
    subprocess.run(load, cwd=ROOT, env=os.environ | {"XDG_CACHE_HOME": str(tmp_path)}, check=True)
    assert damaged
    assert all(path.stat().st_size > 100 for path in damaged)

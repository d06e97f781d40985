import subprocess
import sys
from functools import partial

import psutil
import pytest

from core.children import ChildError, in_child
from core.places import ROOT
from core.progress import Cancelled, Progress
from tests.core import child_jobs

PARENT = """
from core.children import in_child
from tests.core.child_jobs import linger
with in_child(linger) as items:
    input(f"{next(items)}\\n")
"""
LEAVING_PARENT = """
import functools, pathlib, sys
from core.children import leave_running
from tests.core.child_jobs import answer
leave_running(functools.partial(answer, *map(pathlib.Path, sys.argv[1:])))
"""


def test_a_child_that_dies_is_not_taken_for_one_that_finished():
    with in_child(child_jobs.die) as items:
        assert next(items) == "so far"
        with pytest.raises(ChildError, match="status 3"):
            next(items)


def test_cancelling_kills_a_busy_child():
    progress = Progress()
    with in_child(child_jobs.linger, check=progress.check) as items:
        child = psutil.Process(next(items))
        progress.cancel()
        with pytest.raises(Cancelled):
            next(items)
        child.wait(timeout=30)


def test_a_child_dies_with_its_parent():
    command = [sys.executable, "-c", PARENT]
    with subprocess.Popen(
        command, cwd=ROOT, stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as parent:
        child = psutil.Process(int(parent.stdout.readline()))
        parent.kill()
    _, alive = psutil.wait_procs([child], timeout=30)
    assert not alive


def test_the_child_that_reads_workbooks_imports_little():
    with in_child(partial(child_jobs.imported_with, "core.formats.tables.workbook_cells")) as items:
        (modules,) = items
    assert not modules & {"numpy", "numba", "gui", "core.cli"}


def test_a_child_that_is_left_running_outlives_its_parent(tmp_path):
    go, done = tmp_path / "go", tmp_path / "done"
    # With its output captured, this would hang if the child held on to the parent's streams.
    parent = [sys.executable, "-c", LEAVING_PARENT, str(go), str(done)]
    subprocess.run(parent, cwd=ROOT, check=True, capture_output=True, timeout=60)
    go.touch()
    assert child_jobs.appears(done)

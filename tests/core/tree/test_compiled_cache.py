import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from core.places import ROOT
from core.tree.compiled_cache import load_or_build

BUILDS_FOR_EVER = """
import pathlib, sys
from core.tree.compiled_cache import load_or_build
load_or_build(pathlib.Path(sys.argv[1]), lambda: input("building\\n"), int)
"""


@pytest.fixture
def path(tmp_path):
    return tmp_path / "search" / "key.zip"


def test_one_builds_while_the_others_wait(path):
    builds = []

    def build():
        builds.append(True)
        time.sleep(0.2)
        return b"7"

    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(lambda _: load_or_build(path, build, int), range(3))) == [7, 7, 7]
    assert len(builds) == 1


def test_a_killed_builder_leaves_no_lock(path):
    command = [sys.executable, "-c", BUILDS_FOR_EVER, path]
    with subprocess.Popen(
        command, cwd=ROOT, stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as other:
        assert other.stdout.readline().strip() == b"building"
        other.kill()
    with ThreadPoolExecutor(1) as pool:
        assert pool.submit(load_or_build, path, lambda: b"7", int).result(timeout=60) == 7


def test_a_folder_that_cannot_be_written_is_done_without(tmp_path):
    (tmp_path / "a file").touch()
    assert load_or_build(tmp_path / "a file" / "search" / "key.zip", lambda: b"7", int) == 7


def test_only_the_caches_used_last_are_kept(path):
    (path.parent / "old folder" / "kernels").mkdir(parents=True)
    for number in range(12):
        path.with_name(str(number)).write_bytes(b"1")
        os.utime(path.with_name(str(number)), (number, number))
    load_or_build(path.with_name("0"), pytest.fail, int)
    load_or_build(path, lambda: b"7", int)
    kept = {one.name for one in path.parent.iterdir()}
    assert kept == {"key.zip", "0", "6", "7", "8", "9", "10", "11"}

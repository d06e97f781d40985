"""Chooses between the interpreted and the compiled kernels, and is the one user of Numba.

Compiling takes seconds, so it happens once, in a child process (a thread would stall the window),
and is cached. Small tables do not wait for it.
"""

import atexit
import hashlib
import inspect
import os
import shutil
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from core.places import ROOT, USER_FOLDERS
from core.table import ordering
from core.task import Task
from core.tree.kernels import categories, costs, growth, numbers, search, state

COMPILE_COMMAND = "--compile-search-into"
_MOST_INTERPRETED_CELLS = 100_000  # about as slow as loading the compiled form
_MODULES = (costs, numbers, categories, search, growth)


class Kernels(NamedTuple):
    gather: Callable[..., None]
    grow: Callable[..., tuple[int, int]]
    summarise: Callable[..., tuple[float, float]]
    scan: Callable[..., tuple[float, int, int]]


INTERPRETED = Kernels(growth.gather, growth.grow, search.summarise, search.scan)
_compiled: Future[Kernels] = Future()
_started = threading.Lock()
# Exit waits for this, since tearing LLVM down under a thread that is using it would crash.
_loading = threading.Lock()
atexit.register(_loading.acquire)


def is_compiled() -> bool:
    return _compiled.done()


def start_compiling() -> Future[Kernels]:
    if _started.acquire(blocking=False):
        threading.Thread(target=_prepare, name="compile", daemon=True).start()
    return _compiled


def compiled(task: Task | None = None) -> Kernels:
    start_compiling()
    while not wait([_compiled], timeout=0.05).done:
        if task:
            task.check()
    return _compiled.result()


def kernels_for(cells: int, task: Task | None = None) -> Kernels:
    """The quickest way to get through this many cells, counting the wait for the compiler."""
    if cells <= _MOST_INTERPRETED_CELLS and not is_compiled():
        return INTERPRETED
    return compiled(task)


def compile_into(folder: Path) -> None:
    """The child process's whole job."""
    _load(folder)
    (folder / "ready").touch()


def _prepare() -> None:
    try:
        folder = _cache_folder()
        try:
            _compiled.set_result(_build_and_load(folder))
        except Exception:  # a damaged cache fails in many ways, and rebuilding cures them all
            shutil.rmtree(folder, ignore_errors=True)
            _compiled.set_result(_build_and_load(folder))
    except Exception as error:
        _compiled.set_exception(error)


def _build_and_load(folder: Path) -> Kernels:
    if not (folder / "ready").exists():
        script = [] if getattr(sys, "frozen", False) else [str(ROOT / "main.py")]
        subprocess.run(
            [sys.executable, *script, COMPILE_COMMAND, str(folder)],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            check=False,  # if the child failed, loading compiles here instead
        )
    with _loading:
        return _load(folder)


def _cache_folder() -> Path:
    from importlib.metadata import version  # slow to import, and launch must not wait for it

    # Numba notices no change in a called module, and keys its cache by path and time stamp.
    digest = hashlib.sha256(f"{sys.version} {version('numba')} {np.__version__}".encode())
    for module in (*_MODULES, state, ordering, sys.modules[__name__]):
        source = Path(inspect.getfile(module))
        digest.update(f"{source} {source.stat().st_mtime}".encode() + source.read_bytes())
    folder = USER_FOLDERS.user_cache_path / "search" / digest.hexdigest()[:16]
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    if not os.access(folder, os.W_OK):
        folder = Path(tempfile.mkdtemp(prefix="leafwise-"))
        atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return folder


def _load(folder: Path) -> Kernels:
    import numba
    from numba.extending import register_jitable

    numba.config.CACHE_DIR = str(folder)
    # Without `_nrt`, every call would count references to each array in `Search`.
    options: dict[str, Any] = {"error_model": "numpy", "_nrt": False}
    for module in _MODULES:
        for function in vars(module).values():
            if inspect.isfunction(function) and function.__module__ == module.__name__:
                register_jitable(forceinline=True, **options)(function)

    sample = state.new_search(1, np.zeros(1, np.bool_), np.zeros(1), 1, 1, 1)
    rules = state.Rules(0, False, False, False, 0, 0, 0, 0.0, 0.0)
    keys, nodes = sample.keys[0], np.zeros(1, state.NODE)
    examples = (
        (keys, np.zeros(1, np.int16), keys),
        (sample, rules, nodes, np.zeros((1, 1), np.int32), 0, 0, 0, 0),
        (sample, rules, 0, 0),
        (sample, rules, 0, 0, 0),
    )
    loaded = []
    for function, example in zip(INTERPRETED, examples, strict=True):
        signature = tuple(map(numba.typeof, example))
        loaded.append(numba.njit([signature], cache=True, nogil=True, **options)(function))
    return Kernels(*loaded)

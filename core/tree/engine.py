"""Chooses between the interpreted and the compiled kernels, and is the one user of Numba.

Compiling takes seconds, so it happens once, in a child process (a thread would stall the window),
and is cached. Small tables do not wait for it, and if it fails, all tables do without.
"""

import atexit
import hashlib
import inspect
import io
import logging
import sys
import threading
import zipfile
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import numpy as np

from core.children import in_child
from core.language import tr
from core.places import USER_FOLDERS
from core.progress import Progress
from core.table import ordering
from core.tree.compiled_cache import load_or_build
from core.tree.kernels import (
    c45,
    categories,
    chance,
    confidence,
    costs,
    growth,
    numbers,
    search,
    slim,
    state,
)

_MOST_INTERPRETED_CELLS = 100_000  # about as slow as loading the compiled form
_MODULES = (chance, costs, numbers, categories, c45, search, growth, confidence, slim)


class Kernels(NamedTuple):
    """The search's entry points, either all interpreted or all compiled."""

    gather: Callable[..., None]
    grow: Callable[..., tuple[int, int]]
    summarise: Callable[..., tuple[float, float, float]]
    scan: Callable[..., tuple[float, int, int]]
    prune: Callable[..., None]
    slim_down: Callable[..., int]
    route: Callable[..., None]


INTERPRETED = Kernels(
    growth.gather,
    growth.grow,
    search.summarise,
    search.scan,
    confidence.prune,
    slim.slim_down,
    slim.route,
)
_compiled: Future[Kernels] = Future()
_started = threading.Lock()
# Exit waits for this, since tearing LLVM down under a thread that is using it would crash.
_loading = threading.Lock()
atexit.register(_loading.acquire)


def is_compiled() -> bool:
    """Whether the compiled kernels are ready."""
    return _compiled.done() and _compiled.result() != INTERPRETED


def start_compiling() -> Future[Kernels]:
    """Prepare the compiled kernels in the background. Later calls get the same future."""
    if _started.acquire(blocking=False):
        threading.Thread(target=_prepare, name="compile", daemon=True).start()
    return _compiled


def compiled(progress: Progress | None = None) -> Kernels:
    """Waits for the compiler. If that has failed, these are the interpreted kernels."""
    start_compiling()
    while not wait([_compiled], timeout=0.05).done:
        if progress:
            progress.check()
    return _compiled.result()


def kernels_for(cells: int, progress: Progress | None = None) -> Kernels:
    """The quickest way to get through this many cells, counting the wait for the compiler."""
    if cells <= _MOST_INTERPRETED_CELLS and not is_compiled():
        return INTERPRETED
    return compiled(progress)


def _prepare() -> None:
    try:
        kernels = load_or_build(_cache_file(), _compile_in_child, _load)
    except Exception as error:
        message = tr("The search could not be compiled, so large tables will be slow.")
        logging.getLogger(__name__).warning("%s %r", message, error)
        kernels = INTERPRETED
    _compiled.set_result(kernels)


def _cache_file() -> Path:
    with _loading:
        import numba  # slow to import, and launch must not wait for it
        from numba.core.registry import cpu_target

        cpu = cpu_target.target_context.codegen().magic_tuple()
    digest = hashlib.sha256(f"{sys.version} {numba.__version__} {np.__version__} {cpu}".encode())
    # Numba notices no change in a called module, and keys its cache by path and time stamp.
    for module in (*_MODULES, state, ordering, sys.modules[__name__]):
        source = Path(inspect.getfile(module))
        digest.update(f"{source} {source.stat().st_mtime}".encode() + source.read_bytes())
    if getattr(sys, "frozen", False):  # then it goes by the program, and a build has two
        digest.update(Path(sys.executable).name.encode())
    return USER_FOLDERS.user_cache_path / "search" / f"{digest.hexdigest()[:16]}.zip"


def _scratch_folder() -> TemporaryDirectory[str]:
    return TemporaryDirectory(prefix="leafwise-", ignore_cleanup_errors=True)


def _compile_in_child() -> bytes:
    with _scratch_folder() as folder, in_child(partial(_compile, Path(folder))) as archives:
        return next(archives)


def _compile(folder: Path) -> Iterator[bytes]:
    """The child's job. It yields Numba's files as a zip archive, which has a checksum for each."""
    _jit(folder)
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for path in folder.rglob("*"):
            archive.write(path, path.relative_to(folder))
    yield packed.getvalue()


def _load(packed: bytes) -> Kernels:
    """Raises if the archive is damaged or lacks a kernel. Numba would run damaged machine code."""
    from numba.core import event

    class NoCompiling(event.Listener):  # type: ignore[misc]
        def on_start(self, _: object) -> None:
            raise LookupError("A kernel is missing from the compiled search.")

        def on_end(self, _: object) -> None:
            pass

    with _loading, _scratch_folder() as folder:
        zipfile.ZipFile(io.BytesIO(packed)).extractall(folder)  # which verifies the checksums
        with event.install_listener("numba:compile", NoCompiling()):
            return _jit(Path(folder))


def _jit(folder: Path) -> Kernels:
    """Loads each kernel from Numba's files in `folder`, or else compiles it into them."""
    import numba
    from numba.extending import register_jitable

    numba.config.CACHE_DIR = str(folder)
    # Without `_nrt`, every call would count references to each array in `Search`.
    options: dict[str, Any] = {"error_model": "numpy", "_nrt": False}
    for module in _MODULES:
        for function in vars(module).values():
            if inspect.isfunction(function) and function.__module__ == module.__name__:
                register_jitable(forceinline=True, **options)(function)

    sample = state.new_search(1, np.zeros(1, np.int64), np.zeros(1), 1, 1, 1)
    rules = state.GrowthRules()
    keys, nodes = sample.keys[0], np.zeros(1, state.NODE)
    cells, slim_nodes, groups = np.zeros((1, 1)), np.zeros(1, slim.SLIM), np.zeros(1, np.int32)
    examples = (
        (keys, np.zeros(1, np.int16), keys),
        (sample, rules, nodes, np.zeros((1, 1), np.int32), 0, 0, 0, 0),
        (sample, rules, 0, 0),
        (sample, rules, 0, 0, 0),
        (sample, rules, confidence.SAMPLE, nodes, np.zeros((1, 1), np.int32)),
        (nodes, keys, cells, keys, slim_nodes, groups, keys),
        (slim_nodes, groups, cells, keys, groups),
    )
    loaded = []
    for function, example in zip(INTERPRETED, examples, strict=True):
        signature = tuple(map(numba.typeof, example))
        loaded.append(numba.njit([signature], cache=True, nogil=True, **options)(function))
    return Kernels(*loaded)

"""Chooses between the interpreted and the compiled kernels.

Compiling takes seconds, so it happens once, in a child process (a thread would stall the window),
and is cached; a build ships with it done. Only large tables wait for it, and if it fails, all
tables do without.
"""

import atexit
import logging
import threading
from collections.abc import Iterator
from concurrent.futures import Future, wait
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from core.children import in_child, leave_running
from core.language import tr
from core.places import RESOURCES, USER_FOLDERS, can_write_in
from core.progress import Progress
from core.tree import machine_code
from core.tree.compiled_cache import load_or_build
from core.tree.machine_code import INTERPRETED as INTERPRETED
from core.tree.machine_code import Kernels

SHIPPED = RESOURCES / "search.bin"  # only a build has it
_CELLS_WORTH_LOADING = 100_000  # interpreted, about as slow as loading the compiled form
_CELLS_WORTH_COMPILING = 4_000_000  # about half as slow as compiling, which may be half done

_compiled: Future[Kernels] = Future()
_started = threading.Lock()
_must_compile = threading.Event()  # there was nothing to load
_cells_asked = 0  # so far, without the compiled kernels
# Exit waits for this, since tearing LLVM down under a thread that is using it would crash.
_loading = threading.Lock()


def is_compiled() -> bool:
    """Whether the compiled kernels are ready."""
    return _compiled.done() and _compiled.result() != INTERPRETED


def is_compiling() -> bool:
    """Whether the compiler is at work, as it is only on a first launch."""
    return _must_compile.is_set() and not _compiled.done()


def start_compiling() -> Future[Kernels]:
    """Prepare the compiled kernels in the background. Later calls get the same future."""
    if _started.acquire(blocking=False):
        threading.Thread(target=_prepare, name="compile", daemon=True).start()
    return _compiled


def compiled(progress: Progress | None = None) -> Kernels:
    """Waits for the compiler. If that has failed, these are the interpreted kernels."""
    _wait(progress, is_patient=True)
    return _compiled.result()


def kernels_for(cells: int, progress: Progress | None = None) -> Kernels:
    """The quickest way through this many cells, counting the wait for the compiler.

    Kernels that are given out interpreted turn compiled as soon as they can.
    """
    global _cells_asked
    if _compiled.done():
        return _compiled.result()
    _cells_asked += cells
    if cells > _CELLS_WORTH_LOADING:
        _wait(progress, is_patient=cells > _CELLS_WORTH_COMPILING)
    elif _cells_asked > _CELLS_WORTH_COMPILING:  # many small searches add up
        start_compiling()
    return _compiled.result() if _compiled.done() else _FOR_NOW


def _call_the_best(place: int, *arguments: object) -> Any:
    return (_compiled.result() if _compiled.done() else INTERPRETED)[place](*arguments)


_FOR_NOW = Kernels(*(partial(_call_the_best, place) for place in range(len(INTERPRETED))))


def _wait(progress: Progress | None, *, is_patient: bool) -> None:
    """For the loading, and if patient for the compiler too."""
    start_compiling()
    while (is_patient or not _must_compile.is_set()) and not wait([_compiled], timeout=0.02).done:
        if progress:
            progress.check()


def _prepare() -> None:
    try:
        kernels = _shipped() or _cached()
    except Exception as error:
        message = tr("The search could not be compiled, so large tables will be slow.")
        logging.getLogger(__name__).warning("%s %r", message, error)
        kernels = INTERPRETED
    _compiled.set_result(kernels)


def _shipped() -> Kernels | None:
    with suppress(Exception):  # missing or damaged
        return _load(SHIPPED.read_bytes())
    return None


def _cached() -> Kernels:
    return load_or_build(_cache_file(), _compile_in_child, _load, _must_compile.set)


def _cache_file() -> Path:
    with _loading:
        return USER_FOLDERS.user_cache_path / "search" / f"{machine_code.key()}.bin"


def _load(code: bytes) -> Kernels:
    with _loading:
        return machine_code.load(code)


def _compile_in_child() -> bytes:
    with in_child(_compile) as made:
        return next(made)


def _compile() -> Iterator[bytes]:
    yield machine_code.make()


def _compile_into(path: Path) -> Iterator[object]:
    yield load_or_build(path, machine_code.make, lambda code: bool(machine_code.load(code)))


@atexit.register
def _at_exit() -> None:
    """A command that did without the compiler is over long before it, and would be every time."""
    if _must_compile.is_set() and not _compiled.done() and _cells_asked > _CELLS_WORTH_LOADING:
        path = _cache_file()
        if can_write_in(path.parent):
            leave_running(partial(_compile_into, path))
    _loading.acquire()


if __name__ == "__main__":  # for whoever installs it, to compile before the first launch
    from core.tree import engine  # under its own name, by which the child finds its job

    engine.compiled()

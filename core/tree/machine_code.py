"""The kernels as machine code: making it, and loading it. This is the one user of Numba.

Numba's own cache goes by the path of the source and the name of the program, and would run damaged
code. So the code is taken out of Numba as bytes, which can be checked, moved and shipped. That
rests on `CompileResult._reduce` and `_rebuild`, which is why Numba has an upper bound.
"""

import hashlib
import inspect
import os
import pickle
import sys
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from core.table import ordering
from core.tree.kernels import (
    c45,
    categories,
    chance,
    confidence,
    costs,
    growth,
    numbers,
    screening,
    search,
    slim,
    sorting,
    state,
)
from core.version import VERSION

_MODULES = (
    chance,
    costs,
    screening,
    numbers,
    categories,
    c45,
    sorting,
    search,
    growth,
    confidence,
    slim,
)
# Without `_nrt`, every call would count references to each array in `Search`.
_OPTIONS: dict[str, Any] = {"error_model": "numpy", "_nrt": False}


class Kernels(NamedTuple):
    """The search's entry points."""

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


def key() -> str:
    """It changes with all that the code depends on: the source, the versions and the processor."""
    from importlib.metadata import version

    import llvmlite.binding as llvm  # far quicker to import than Numba

    try:
        features = llvm.get_host_cpu_features().flatten()
    except RuntimeError:  # on some systems the processor's name has to do
        features = ""
    cpu = llvm.get_process_triple(), llvm.get_host_cpu_name(), features
    chosen = [os.environ.get(f"NUMBA_{name}") for name in ("CPU_NAME", "CPU_FEATURES")]
    versions = VERSION, sys.version, version("numba"), np.__version__
    digest = hashlib.sha256(f"{versions} {cpu} {chosen}".encode())
    if not getattr(sys, "frozen", False):  # a build has no source, and goes by its version
        for module in (*_MODULES, state, ordering, sys.modules[__name__]):
            digest.update(Path(inspect.getfile(module)).read_bytes())
    return digest.hexdigest()[:16]


def make() -> bytes:
    """Compiles the kernels, for this processor unless NUMBA_CPU_NAME names another. It is slow."""
    import llvmlite.binding as llvm
    import numba
    from numba.core.serialize import dumps
    from numba.extending import register_jitable

    # Most loops are short, so unrolling them slows the search as well as the compiler.
    llvm.set_option("", "--unroll-runtime=false")
    for module in _MODULES:
        for function in vars(module).values():
            if inspect.isfunction(function) and function.__module__ == module.__name__:
                register_jitable(forceinline=True, **_OPTIONS)(function)
    parts = []
    for function, example in zip(INTERPRETED, _examples(), strict=True):
        kernel, signature = _dispatcher(function), tuple(map(numba.typeof, example))
        kernel.compile(signature)
        parts.append(kernel.overloads[signature]._reduce())
    return zlib.compress(dumps(parts))


def load(code: bytes) -> Kernels:
    """Never compiles. Raises if `code` is damaged, which zlib's checksum shows."""
    pickled = zlib.decompress(code)

    from numba.core.compiler import CompileResult
    from numba.core.compiler_lock import global_compiler_lock

    kernels = Kernels(*map(_dispatcher, INTERPRETED))
    kernel: Any
    with global_compiler_lock:
        for kernel, parts in zip(kernels, pickle.loads(pickled), strict=True):
            kernel.targetctx.refresh()
            kernel.add_overload(CompileResult._rebuild(kernel.targetctx, *parts))
            kernel.disable_compile()
    return kernels


def _dispatcher(function: Callable[..., object]) -> Any:
    import numba

    return numba.njit(nogil=True, **_OPTIONS)(function)


def _examples() -> tuple[tuple[object, ...], ...]:
    """Arguments of the types that each kernel takes."""
    sample = state.new_search(1, np.zeros(1, np.int64), np.zeros(1), 1, 1, 1)
    rules = state.GrowthRules()
    keys, nodes = sample.keys[0], np.zeros(1, state.NODE)
    cells, slim_nodes, groups = np.zeros((1, 1)), np.zeros(1, slim.SLIM), np.zeros(1, np.int32)
    return (
        (keys, np.zeros(1, np.int16), keys),
        (sample, rules, nodes, np.zeros((1, 1), np.int32), 0, 0, 0, 0),
        (sample, rules, 0, 0),
        (sample, rules, 0, 0, 0),
        (sample, rules, confidence.SAMPLE, nodes, np.zeros((1, 1), np.int32)),
        (nodes, keys, cells, keys, slim_nodes, groups, keys),
        (slim_nodes, groups, cells, keys, groups),
    )

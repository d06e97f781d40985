# `make app`: a folder that runs with no Python installed.
from pathlib import Path

from PyInstaller.utils.hooks import copy_metadata

root = Path(SPECPATH).parent
found = Analysis(
    [str(root / "main.py")],
    datas=[(str(root / "resources"), "resources"), (str(root / "LICENSE"), "."), *copy_metadata("numba")],
    excludes=["matplotlib", "scipy", "sklearn", "PIL", "pytest", "hypothesis", "mypy", "tkinter"],
    # Numba keys its cache by the kernels' source files, so core ships as source.
    module_collection_mode={"core": "py"},
)
modules = PYZ(found.pure)
programs = [
    EXE(modules, found.scripts, exclude_binaries=True, name=name, console=console)
    for name, console in (("leafwise", True), ("leafwise-gui", False))
]
COLLECT(*programs, found.binaries, found.datas, name="leafwise")

# `make app`: a folder that runs with no Python installed, and on a Mac a bundle too.
import json
import subprocess
import sys
from pathlib import Path

import PyInstaller
from PyInstaller.utils.hooks import copy_metadata

sys.path.insert(0, str(Path(SPECPATH).parent))

from core.formats.licences import GATHERED
from core.places import RESOURCES, ROOT
from core.tree.engine import SHIPPED
from core.version import VERSION
from resources.packaging import gathering, mac
from resources.packaging.product import BUILD, CONSOLE, WINDOW

# Nothing draws with OpenGL, and Windows 10 has its own C library.
UNUSED = ("opengl32sw", "api-ms-win-", "ucrtbase")

subprocess.run([sys.executable, "-m", "resources.packaging.parts"], cwd=ROOT, check=True)
shipped = [
    (str(path), str(path.parent.relative_to(ROOT)))
    for path in [ROOT / "LICENSE", *RESOURCES.rglob("*")]
    if path.is_file()
    and path.suffix not in (".spec", ".pyc")
    and path.parent != RESOURCES / "packaging"
]
found = Analysis(
    [str(ROOT / "main.py")],
    datas=[*shipped, (str(BUILD / SHIPPED.name), RESOURCES.name), *copy_metadata("numba")],
    excludes=[
        *("matplotlib", "scipy", "sklearn", "PIL", "fontTools", "pytest", "hypothesis", "mypy"),
        *("tkinter", "setuptools", "pkg_resources", "pygments", "rich", "readline", "sqlite3"),
        *("threadpoolctl", "PySide6.QtNetwork"),
    ],
)
binaries = [entry for entry in found.binaries if not Path(entry[0]).name.startswith(UNUSED)]
datas = [*found.datas]

languages = sorted(path.stem for path in RESOURCES.glob("locale/*.po"))
names = {Path(name).name for name, _, _ in datas}
for language in languages:
    if lacking := {f"{language}.po", f"{language}.dat", f"qtbase_{language}.qm"} - names:
        sys.exit(f"The build lacks {sorted(lacking)}.")

sources = [
    source
    for _, source, kind in [*found.scripts, *found.pure, *binaries, *datas]
    if kind != "SYMLINK" and source not in (None, "-") and Path(source).name != "base_library.zip"
]
licences = gathering.gather([*sources, PyInstaller.__file__])  # whose loader starts each program
(BUILD / GATHERED.name).write_text(json.dumps(licences), encoding="utf-8")
datas.append((str(GATHERED.relative_to(ROOT)), str(BUILD / GATHERED.name), "DATA"))

icon = {"win32": str(BUILD / "leafwise.ico"), "darwin": str(BUILD / "leafwise.icns")}.get(sys.platform)
modules = PYZ(found.pure)
programs = [
    EXE(modules, found.scripts, exclude_binaries=True, name=name, console=name == CONSOLE, icon=icon)
    for name in (CONSOLE, WINDOW)
]
folder = COLLECT(*programs, binaries, datas, name="leafwise")
Path(folder.name, "LICENCES.txt").write_text(gathering.as_text(licences), encoding="utf-8")
if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="Leafwise.app",
        icon=icon,
        version=VERSION,
        bundle_identifier=mac.IDENTIFIER,
        info_plist=mac.info_plist(languages),
    )

"""A new kind of column takes its own module and the list of kinds, as the manual says."""

import shutil
import subprocess
import sys
from pathlib import Path

from core.places import ROOT

HERE = Path(__file__).parent
LISTING = {
    "\n__all__": "from core.table.columns.durations import DurationColumn\n\n__all__",
    "\nColumn = ": "\nColumn = DurationColumn | ",
    "    CATEGORY = ": "    DURATION = DurationColumn.kind\n    CATEGORY = ",
}


def test_a_copy_of_the_source_with_a_new_kind_works_throughout(tmp_path):
    for folder in ("core", "gui", "resources", "tests"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    for name in ("main.py", "pyproject.toml"):
        shutil.copy(ROOT / name, tmp_path)
    (tmp_path / "tests/conftest.py").write_text("")  # or it would compile the search again
    columns = tmp_path / "core/table/columns"
    shutil.copy(HERE / "durations.py", columns)
    listing = (columns / "__init__.py").read_text("utf-8")
    for old, new in LISTING.items():
        listing = listing.replace(old, new)
    (columns / "__init__.py").write_text(listing, "utf-8")

    command = [
        sys.executable,
        "-m",
        "pytest",
        "--tb=short",
        "--basetemp=scratch",
        "tests/new_kind/using_durations.py",
    ]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr

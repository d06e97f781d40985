"""Tries a built folder as a lab would: `python -m tests.frozen dist/leafwise`."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import psutil

from core.formats.tables.writing import csv_bytes
from core.places import ROOT
from tests.benchmarks.measuring import data

INTERPRETING = """
import main
from core.tree import engine
engine.kernels_for = lambda *_: engine.INTERPRETED
main.main()
"""


def output(command, *arguments, may_have_children=True):
    with tempfile.TemporaryFile() as said:
        process = psutil.Popen(
            [*command, *map(str, arguments)], stdin=subprocess.DEVNULL, stdout=said, stderr=said
        )
        while process.poll() is None:
            try:
                if not may_have_children and compilers(process):
                    process.kill()
                    sys.exit(f"{command[0]} started the compiler.")
                process.wait(0.1)
            except (psutil.TimeoutExpired, psutil.NoSuchProcess):
                pass
        said.seek(0)
        text = said.read().decode(errors="replace")
    if process.returncode or "could not be compiled" in text:
        sys.exit(f"{command[0]} {arguments} failed: {text}")
    return text


def compilers(process):
    return [child for child in process.children() if child.name() == process.name()]


def main(folder, scratch):
    os.environ["XDG_CACHE_HOME"] = str(scratch / "cache")  # empty, as in a wiped profile
    console, window = ([shutil.which(folder / name)] for name in ("leafwise", "leafwise-gui"))
    table = scratch / "table.csv"
    table.write_bytes(csv_bytes(data(5000, 10).document.table))
    fit = "fit", table, "--max-depth", "none", "--json"
    trees = [json.loads(output(one, *fit, may_have_children=False)) for one in (console, window)]
    os.chdir(ROOT)
    expected = json.loads(output([sys.executable, "-c", INTERPRETING], *fit))
    assert trees == [expected, expected], "The shipped search grows another tree."
    output(console, "forest", table, "--test-share", "0.3", may_have_children=False)
    for name in ("tree.png", "tree.svg", "tree.pdf"):
        output(console, "export", "sample:penguins", "-o", scratch / name)
        assert (scratch / name).stat().st_size > 1000
    output(
        window, "fit", ROOT / "tests/core/formats/tables/workbooks/plants.xlsx"
    )  # read by a child
    print("Both programs grow the right tree without compiling, draw, and read a workbook.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as made:
        main(Path(sys.argv[1]).resolve(), Path(made))

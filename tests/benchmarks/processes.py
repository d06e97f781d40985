"""Whole processes: launching, the command line, and memory."""

import os
import subprocess
import sys
import tempfile
import time
from functools import cache, partial
from pathlib import Path

from core.formats.tables.writing import csv_bytes
from core.places import ROOT
from tests.benchmarks.measuring import data, report, seconds

FOLDER = Path(tempfile.mkdtemp())
UNTIL_PAINTED = """
import os
def stop_once_painted():
    from PySide6.QtWidgets import QApplication
    QApplication.exec = lambda *_: (QApplication.processEvents(), os._exit(0))
"""
BARE = "stop_once_painted(); import pyqtgraph as pg; w = pg.plot([1, 2]); pg.mkQApp().exec()"
# Hooked where the app itself is about to import Qt.
OURS = "import main, gui.startup; gui.startup.check_display = stop_once_painted; main.main([])"
MEMORY = """
import sys
sys.modules["scipy"] = None  # as when installed: only the peer needs it, but Numba would load it
from core.formats.opening import open_named
from core.tree import engine
from gui import app
from tests.gui.user import User
app.application(); app.prepare_for_speed(); engine.compiled()
user = User(app.new_window(open_named(sys.argv[1]).document))
model = user.grid.model()
for turn in range(int(sys.argv[2])):
    model.setData(model.index(turn % 9, 1 + turn % (model.columnCount() - 3)), f"0.{turn}")
    user.settle()
print(open("/proc/self/status").read().split("VmHWM:")[1].split()[0], flush=True)
user.window.shut_down()
"""
FOREST_MEMORY = """
import sys
sys.modules["scipy"] = None
import main
main.main(["forest", sys.argv[1], "--test-share", "0.01"])
print(open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
"""


def python(*arguments, **environment):
    return subprocess.run(
        [sys.executable, *map(str, arguments)],
        cwd=ROOT,
        env=os.environ | environment,
        check=True,
        capture_output=True,
        text=True,
    ).stdout


@cache
def csv_of(*size):
    path = FOLDER / f"{'x'.join(map(str, size))}.csv"
    path.write_bytes(csv_bytes(data(*size).document.table))
    return path


def launch():
    """Launch to the first painted tree, beside a bare pyqtgraph window"""
    python("-m", "compileall", "-q", "core", "gui")  # as an install does
    bare = seconds(partial(python, "-c", UNTIL_PAINTED + BARE), budget=3)
    ours = partial(python, "-c", UNTIL_PAINTED + OURS)
    report("Usually", seconds(ours, budget=3), bare, "bare")
    report(
        "The very first time",
        seconds(lambda: ours(XDG_CACHE_HOME=tempfile.mkdtemp(dir=FOLDER)), budget=3),
        bare,
        "bare",
    )
    for name, *more in (("depth 3",), ("no depth limit", "--max-depth", "none")):
        fit = partial(python, "main.py", "fit", csv_of(10_000, 10), *more)
        later = seconds(fit)
        report(f"The very first fit, 10,000×10, {name}", _first_time(fit), later, "later")


def _first_time(command):
    """Once only, and then it waits for the compiler that the command leaves running."""
    cache = tempfile.mkdtemp(dir=FOLDER)
    start = time.perf_counter()
    command(XDG_CACHE_HOME=cache)
    taken = time.perf_counter() - start
    python("-m", "core.tree.engine", XDG_CACHE_HOME=cache)
    return taken


def commands():
    """The command line, from start to exit"""
    for size in ((150, 4), (10_000, 10), (100_000, 20)):
        path = csv_of(*size)
        for command, *more in (
            ["fit"],
            ["fit", "--max-depth", "none", "--json"],
            ["splits"],
            ["splits", "--json"],
            ["predict", path],
            ["evaluate"],
            ["forest", "--test-share", "0.3"],
            ["export", "-o", FOLDER / "t.png"],
            ["worksheet", "-o", FOLDER / "w.pdf"],
        ):
            what = "{:,}×{}: {}".format(*size, command)
            what += ", unlimited" * ("none" in more) + ", as JSON" * ("--json" in more)
            report(what, seconds(partial(python, "main.py", command, path, *more), budget=0.1))
    report("1,000,000×10: fit", seconds(partial(python, "main.py", "fit", csv_of(1_000_000, 10))))


def memory():
    """Peak memory of the window, and of a forest (Linux)"""
    for name, source, edits in (
        ("The churn sample", "sample:churn", 5),
        ("100,000×20 after 200 edits", csv_of(100_000, 20), 200),
        ("100,000×10", csv_of(100_000, 10), 1),
        ("1,000,000×10", csv_of(1_000_000, 10), 1),
    ):
        _report_memory(name, MEMORY, source, edits)
    for name, classes in (("classes", 2), ("a number", 0)):
        table = csv_of(100_000, 20, classes)
        _report_memory(f"forest: 100 trees at 100,000×20, for {name}", FOREST_MEMORY, table)


def _report_memory(name, *script):
    print(f"  {name:<58}{int(python('-c', *script).split()[-1]) / 1024:>9,.0f} MB", flush=True)

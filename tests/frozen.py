"""Tries a built folder as a lab would: `python -m tests.frozen dist/leafwise`."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from core.formats.tables.writing import csv_bytes
from core.places import ROOT
from tests.benchmarks.measuring import data

INTERPRETING = """
import main
from core.tree import engine
engine.kernels_for = lambda *_: engine.INTERPRETED
main.main()
"""

# The detector's compiled parts and its models are easily left out of a build.
OLD_ENCODINGS = {
    "cp1252": ("Größe", "Tier", "Möwe", "Käfer"),
    "cp932": ("大きさ", "どうぶつの種類", "かもめ", "てんとう虫"),
}


def output(command, *arguments):
    with tempfile.TemporaryFile() as out:  # a pipe could be held open by a helper of the system's
        words = [*command, *map(str, arguments)]
        status = subprocess.call(words, stdin=subprocess.DEVNULL, stdout=out, stderr=out)
        out.seek(0)
        said = out.read().decode(errors="replace")
    assert not status and "could not be compiled" not in said, said
    return said


def main(folder, scratch):
    os.environ["XDG_CACHE_HOME"] = str(scratch / "cache")  # empty, as in a wiped profile
    console, window = ([shutil.which(name, path=folder)] for name in ("leafwise", "leafwise-gui"))
    table = scratch / "table.csv"
    table.write_bytes(csv_bytes(data(5000, 10).document.table))
    fit = "fit", table, "--max-depth", "none", "--json"
    trees = [json.loads(output(one, *fit)) for one in (console, window)]
    os.chdir(ROOT)
    expected = json.loads(output([sys.executable, "-c", INTERPRETING], *fit))
    assert trees == [expected, expected], "The shipped search grows another tree."
    output(console, "forest", table, "--test-share", "0.3")
    assert not (scratch / "cache" / "leafwise" / "search").exists(), "It used the compiler."
    for name in ("tree.png", "tree.svg", "tree.pdf"):
        output(console, "export", "sample:penguins", "-o", scratch / name)
        assert (scratch / name).stat().st_size > 1000
    output(
        window, "fit", ROOT / "tests/core/formats/tables/workbooks/plants.xlsx"
    )  # read by a child
    for encoding, (feature, target, large, small) in OLD_ENCODINGS.items():
        rows = [f"{feature},{target}", *[f"40,{large}", f"1,{small}"] * 5]
        table.write_text("\n".join(rows), encoding=encoding)
        said = output(console, "fit", table)
        assert all(word in said for word in (feature, large, small)), said
    print("Both programs grow the right tree without compiling, draw, and read other formats.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as made:
        main(Path(sys.argv[1]).resolve(), Path(made))

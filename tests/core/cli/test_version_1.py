"""Scripts that were written for Leafwise 1.0."""

import json

import pytest

from core.cli import options
from tests.tables import CASES

SAMPLES = json.loads((CASES / "version-1-samples.json").read_text())  # as 1.0 printed them
FOR_EVERY_COMMAND = """
    --target a --task regression --ignore b --feature c --category d --class-order x,y
    --criterion log_loss --max-depth none --min-samples-split 3 --min-samples-leaf 2 --min-gain 0.1
    --ccp-alpha none --no-multiway --tie-rule prefer:x --encoding cp1252 --sheet s --separator ;
    --decimal , --header-row 2
"""


@pytest.mark.parametrize("name", SAMPLES)
def test_its_samples_keep_their_names_and_trees(leafwise, name):
    fitted = leafwise.json("fit", f"sample:{name}")
    assert SAMPLES[name] == {
        "columns": [column["name"] for column in fitted["columns"]],
        "classes": fitted["classes"],
        "sizes": [node["n"] for node in fitted["nodes"]],
    }


def test_cases_for_counts_name_their_leaf(leafwise, write):
    found = leafwise.json("predict", "sample:pooling", write("leaf\nB\nA\n"))["predictions"]
    assert [one["probabilities"] for one in found] == [[0.7, 0.3], [0.6, 0.4]]


@pytest.mark.parametrize(
    "line",
    [
        "fit t.csv --json --multiway",
        "splits t.csv --node 2 --json",
        "predict t.csv cases.csv --json",
        "evaluate t.csv --test-share 0.3 --folds 5 --seed 7 --json",
        "export t.csv -o t.png --node 2 --scale 3 --transparent --left-to-right --proportions",
        "worksheet t.csv -o t.pdf --versions 3 --seed 2 --paper letter",
    ],
)
def test_its_options_are_all_taken(line):
    words = line.split()
    parsed = options.parse([*words, *FOR_EVERY_COMMAND.split()])
    assert (parsed.command, parsed.target) == (words[0], "a")

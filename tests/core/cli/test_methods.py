import json

import pytest

from core.places import RESOURCES
from tests.tables import CASES

TEXTBOOK = CASES / "textbook"
SAMPLES = RESOURCES / "samples"
PETS = (
    "size,home,pet\n" + "small,flat,cat\n" * 3 + "small,house,dog\n" * 2 + "large,farm,horse\n" * 3
)
PETS += "large,flat,horse\nlarge,house,horse\nsmall,flat,cat\n"


def assert_same_tree(nodes, node, wanted):
    assert node["n"] == wanted["n"]
    for key in wanted.keys() & {"counts", "label"}:
        assert node[key] == wanted[key]
    assert len(node["children"]) == len(wanted.get("children", ()))
    if node["children"]:
        assert node["question"]["column"] == wanted["column"]
        assert node["question"].get("threshold") == pytest.approx(wanted.get("threshold"))
        ours = [nodes[child - 1] for child in node["children"]]
        ours, theirs = (
            sorted(side, key=lambda one: (one["n"], one.get("counts")))
            for side in (ours, wanted["children"])
        )
        for pair in zip(ours, theirs, strict=True):
            assert_same_tree(nodes, *pair)


@pytest.mark.parametrize(
    "case", json.loads((TEXTBOOK / "trees.json").read_text("utf-8")), ids=lambda case: case["name"]
)
def test_the_other_programs_tree(leafwise, case):
    folder = TEXTBOOK if case["file"].endswith(".arff") else SAMPLES
    nodes = leafwise.json("fit", folder / case["file"], *case["options"])["nodes"]
    assert_same_tree(nodes, nodes[0], case["tree"])


def test_an_empty_leaf_predicts_as_its_parent(leafwise, write):
    nodes = leafwise.json("fit", write(PETS), "--like", "id3")["nodes"]
    (empty,) = (node for node in nodes if node["n"] == 0)
    (parent,) = (node for node in nodes if empty["id"] in node["children"])
    assert (empty["stop"], empty["counts"], empty["label"]) == ("empty", [0, 0, 0], "cat")
    assert empty["probabilities"] == parent["probabilities"] == [4 / 6, 2 / 6, 0]


def test_any_other_option_wins_over_the_method(leafwise):
    for options in (["--like", "rpart", "--max-depth", 1], ["--max-depth", 1, "--like", "rpart"]):
        assert len(leafwise.json("fit", SAMPLES / "iris.csv", *options)["nodes"]) == 3
    unpruned = leafwise.json("fit", SAMPLES / "iris.csv", "--like", "rpart", "--cp", "none")
    assert len(unpruned["nodes"]) > 5


def test_under_mistakes_a_root_that_nothing_improves_stops(leafwise):
    loans = TEXTBOOK / "loans.csv"
    (root,) = leafwise.json("fit", loans, "--criterion", "misclassification")["nodes"]
    assert (root["stop"], root["impurity"]) == ("no_gain", pytest.approx(0.3))
    assert len(leafwise.json("fit", loans)["nodes"]) > 1


@pytest.mark.parametrize(
    ("table", "options", "cause"),
    [
        ("auto_mpg", ["--like", "j48"], "predicts only classes"),
        ("auto_mpg", ["--like", "id3"], "predicts only classes"),
        ("auto_mpg", ["--confidence", "0.25"], "is for classes"),
        ("iris", ["--like", "cart"], "scikit-learn, rpart"),
        ("iris", ["--confidence", "0.7"], "at most 0.5"),
        ("iris", ["--confidence", "0"], "above 0"),
        ("iris", ["--cp", "0.1", "--confidence", "0.25"], "only one of"),
        ("iris", ["--max-leaves", "0"], "1 or more"),
    ],
)
def test_what_cannot_be_grown_is_refused(leafwise, table, options, cause):
    assert cause in leafwise.refusal("fit", SAMPLES / f"{table}.csv", *options)


def test_the_heading_names_the_method_and_what_was_changed(leafwise):
    def heading(*options):
        return leafwise.text("fit", "sample:churn", *options).splitlines()[0]

    assert heading("--like", "id3") == heading("--criterion", "entropy") + " · like ID3"
    changed = heading("--like", "rpart", "--max-depth", 2)
    assert changed == heading() + " · like rpart, changed · Max depth: 30 → 2"


def test_a_method_warns_of_blanks_only_where_it_learns_from_them(leafwise):
    def warnings(*options):
        notes = leafwise.json("fit", "sample:penguins", *options)["notes"]
        return [note for note in notes if "may grow another tree" in note]

    (warning,) = warnings("--like", "j48", "--only", "island,sex")
    assert "blanks in “sex”." in warning and "Weka's J48" in warning
    assert warnings("--like", "j48", "--only", "island") == warnings() == []


def test_c45s_ratio_follows_from_the_columns_that_are_printed(leafwise):
    weather = TEXTBOOK / "weather.numeric.arff"
    _, heading, *lines = leafwise.text("splits", weather, "--like", "j48").splitlines()
    assert heading.split()[-3:] == ["Gain", "Penalty", "Ratio"]
    even = next(line for line in lines if "(7, 7)" in line)  # so the ratio divides by 1
    gain, penalty, ratio = map(float, even.split()[-3:])
    assert gain - penalty == pytest.approx(ratio, abs=1e-4) and ratio < 0
    assert "Penalty" not in leafwise.text("splits", weather, "--criterion", "gain_ratio")


def test_an_empty_leaf_says_where_its_answer_comes_from(leafwise, write, tmp_path):
    for ending in ("txt", "py", "dot", "mmd"):
        leafwise.text("export", write(PETS), "--like", "id3", "-o", tmp_path / f"pets.{ending}")
        assert (tmp_path / f"pets.{ending}").read_text("utf-8").count("taken from ") == 1

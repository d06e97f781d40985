import json
import subprocess
import sys

import pytest
from pytest import approx

from core.formats.samples import samples
from tests.tables import CASES

EXPECTED = json.loads((CASES / "expected.json").read_text("utf-8"))
CHURN = CASES / "churn.csv"


def assert_contains(found, wanted):
    if isinstance(wanted, dict):
        for key in wanted:
            assert_contains(found[key], wanted[key])
    elif isinstance(wanted, list):
        for pair in zip(found, wanted, strict=True):
            assert_contains(*pair)
    else:
        assert found == (approx(wanted, abs=1e-12) if isinstance(wanted, float) else wanted)


@pytest.mark.parametrize("case", EXPECTED, ids=lambda case: case["file"])
def test_the_expected_tree(leafwise, case):
    found = leafwise.json("fit", CASES / case["file"], *case["options"])
    assert_contains(found["nodes"], case["nodes"])


def test_what_is_said_of_the_table(leafwise):
    found = leafwise.json("fit", CHURN)
    assert_contains(
        found,
        {"task": "classification", "target": "label", "classes": ["churn", "stay"]}
        | {"training_rows": 6},
    )
    assert [tuple(column.values()) for column in found["columns"]] == [
        ("customer", "category", "name", 0),
        ("visits", "number", "feature", 0),
        ("late_payment", "number", "feature", 0),
        ("label", "category", "target", 0),
    ]


def test_results_and_notes_go_to_different_streams(leafwise):
    _, out, err = leafwise.run("fit", CHURN)
    assert "#1 visits ≤ 3 ?" in out and "tied split" in out and "note" not in out
    assert err.startswith("note: “customer” names the rows")


@pytest.mark.parametrize(
    ("name", "best_first"),
    [
        ("churn", {3: 2 / 9, 0.5: 2 / 9, 1.5: 4 / 15, 4.5: 1 / 3, 5.5: 2 / 5}),
        ("churn_f_flipped", {0.5: 0, 1.5: 2 / 5, 5.5: 2 / 5, 3: 4 / 9, 4.5: 1 / 2}),
    ],
)
def test_the_churn_lesson(leafwise, name, best_first):
    found = leafwise.json("splits", CASES / f"{name}.csv")["candidates"]
    assert [one["question"]["threshold"] for one in found] == list(best_first)
    assert [one["weighted_impurity"] for one in found] == approx(list(best_first.values()))


def test_the_splits_of_another_node(leafwise):
    found = leafwise.json("splits", CHURN, "--node", 2)["candidates"]
    assert [(one["question"]["text"], one["sizes"]) for one in found] == [
        ("late_payment ≤ 0.5", [1, 2]),
        ("visits ≤ 1.5", [1, 2]),
    ]


def test_splits_explain_themselves(leafwise):
    lines = leafwise.text("splits", CASES / "split_tie.csv").splitlines()
    assert sum(line.endswith("0.2000  0.3000  tie") for line in lines) == 3
    assert "Tied with water ≤ 3.5 and water ≤ 5.5; the earlier column wins" in lines[-1]
    assert "Every branch says keep" in leafwise.text("splits", CASES / "same_label_children.csv")
    assert "gains nothing by itself" in leafwise.text("splits", CASES / "zero_gain_xor.csv")


def test_play_tennis_by_gain_ratio(leafwise):
    options = "--multiway", "--criterion", "gain_ratio"
    found = leafwise.json("splits", CASES / "play_tennis.csv", *options)["candidates"]
    assert [
        (one["question"]["column"], round(one["gain"], 4), round(one["gain_ratio"], 4))
        for one in found
    ] == [
        ("Outlook", 0.2467, 0.1564),
        ("Humidity", 0.1518, 0.1518),
        ("Wind", 0.0481, 0.0488),
        ("Temperature", 0.0292, 0.0188),
    ]


def test_semicolons_and_decimal_commas(leafwise):
    found = leafwise.json("fit", CASES / "semicolon_comma.csv")
    assert (found["training_rows"], len(found["columns"])) == (5, 2)
    assert found["nodes"][0]["question"]["text"] == "Höhe ≤ 10"


def test_cases_are_matched_by_name(leafwise, write):
    cases = write("late_payment,extra,visits\n1,x,2\n0,y,2\n1,z,5\n")
    assert leafwise.json("predict", CHURN, cases)["predictions"] == [
        {"leaf": 5, "probabilities": [1, 0], "label": "churn"},
        {"leaf": 4, "probabilities": [0, 1], "label": "stay"},
        {"leaf": 3, "probabilities": [0, 1], "label": "stay"},
    ]
    first = leafwise.text("predict", CHURN, cases).splitlines()[1]
    assert first.split() == ["row", "1", "#5", "(1.0000,", "0.0000)", "churn"]
    assert "late_payment" in leafwise.refusal("predict", CHURN, write("visits\n2\n"))


def test_a_case_on_the_threshold_goes_to_yes(leafwise, write):
    cases = write("depth\n0.4\n0.4000001\n")
    found = leafwise.json("predict", CASES / "on_threshold.csv", cases)["predictions"]
    assert [one["leaf"] for one in found] == [2, 3]


def test_predicting_a_number(leafwise, write):
    table = write("x,y\n1,1.5\n1,2.5\n2,7.25\n")
    found = leafwise.json("predict", table, write("x\n0\n9\n", "cases.csv"))["predictions"]
    assert found == [{"leaf": 2, "mean": 2}, {"leaf": 3, "mean": 7.25}]


def test_the_pruning_path_is_exact(leafwise):
    found = leafwise.json("evaluate", CASES / "prune_path.csv")
    assert [(step["alpha"], step["leaves"]) for step in found["pruning_path"]] == [
        (0, 2),
        (3 / 25, 1),
    ]
    assert (found["training_score"], found["baseline_score"]) == (0.7, 0.7)
    assert "already seen" in found["notes"][0]


def test_evaluating_with_test_rows(leafwise):
    options = "--test-share", 0.2, "--folds", 4, "--seed", 7
    found = leafwise.json("evaluate", "sample:iris", *options)
    assert [found[key] for key in ("training_rows", "test_rows", "folds", "seed")] == [
        120,
        30,
        4,
        7,
    ]
    counts = found["confusion"]["test"]["counts"]
    assert list(map(sum, counts)) == [10, 10, 10]
    assert found["test_score"] == sum(counts[i][i] for i in range(3)) / 30
    assert "Cross-validated (4 folds, seed 7)" in leafwise.text("evaluate", "sample:iris", *options)


@pytest.mark.parametrize("name", samples())
def test_a_sample_saved_as_a_project_gives_the_same_tree(leafwise, tmp_path, name):
    leafwise.text("export", f"sample:{name}", "-o", tmp_path / "saved.leafwise")
    assert leafwise.json("fit", tmp_path / "saved.leafwise") == leafwise.json(
        "fit", f"sample:{name}"
    )


@pytest.mark.parametrize(
    ("suffix", "part"),
    [
        (".txt", "predict <5"),
        (".PY", "category(row, 'topping #1')"),
        (".mmd", "topping #35;1"),
        (".dot", "5 &amp; up"),
    ],
)
def test_text_exports(leafwise, tmp_path, suffix, part):
    leafwise.text("export", CASES / "awkward_labels.csv", "-o", tmp_path / f"tree{suffix}")
    assert part in (tmp_path / f"tree{suffix}").read_text("utf-8")


def test_printing_needs_no_qt(tmp_path):
    runs = [[command, str(CHURN)] for command in ("fit", "splits", "evaluate")]
    runs += [["predict", str(CHURN), str(CHURN)]]
    runs += [["export", str(CHURN), "-o", str(tmp_path / n)] for n in ("a.dot", "a.leafwise")]
    script = (
        f"import sys, main; assert not any(map(main.main, {runs!r}));"
        "assert not {'PySide6', 'pyqtgraph'} & set(sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", script], cwd=CASES.parents[1], capture_output=True)
    assert done.returncode == 0, done.stderr


def test_evaluate_says_that_its_depth_curve_is_not_pruned(leafwise):
    pruned = ("evaluate", "sample:iris", "--ccp-alpha", "0.3")
    figures = leafwise.json(*pruned)
    assert figures["cross_validated_score"] == pytest.approx(2 / 3)
    assert figures["depth_curve"] == leafwise.json(*pruned[:2])["depth_curve"]
    assert any("before pruning" in note for note in figures["notes"])
    assert "before pruning" in leafwise.text(*pruned)


def test_evaluate_gives_cp_s_path(leafwise):
    found = leafwise.json("evaluate", "sample:iris", "--cp", 0.45)
    steps = found["cp_path"]
    assert [(step["cp"], step["leaves"]) for step in steps[-2:]] == [(0.44, 2), (0.5, 1)]
    assert found["cross_validated_score"] == steps[-2]["cross_validated_score"]
    assert found["best_cp_step"] <= found["one_standard_error_cp_step"]
    assert "cp 0.44         leaves 2" in leafwise.text("evaluate", "sample:iris")


def test_evaluate_goes_by_the_measure_that_is_asked_for(leafwise):
    command = "evaluate", "sample:penguins", "--test-share", 0.3, "--measure", "balanced_accuracy"
    found = leafwise.json(*command)
    assert (found["score"], found["baseline_score"]) == ("balanced_accuracy", pytest.approx(1 / 3))
    assert found["test_score"] == pytest.approx(sum(found["confusion"]["test"]["recall"]) / 3)
    assert found["test_score"] == pytest.approx(found["depth_curve"][2]["test_score"])
    assert "go by: Balanced accuracy" in leafwise.text(*command)

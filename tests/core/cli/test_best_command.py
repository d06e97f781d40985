"""`leafwise best`."""

import pytest

TENNIS = ("best", "sample:play_tennis", "--max-leaves", 7)


def test_json_has_the_keys_of_fit_and_the_proof(leafwise):
    best = leafwise.json(*TENNIS)
    assert best.keys() == leafwise.json("fit", "sample:play_tennis").keys() | {"mistakes", "proven"}
    assert (best["mistakes"], best["proven"]) == (0, True)
    assert [node["stop"] for node in best["nodes"] if not node["children"]] == ["pure"] * 5
    assert not any(node["pinned"] for node in best["nodes"])


def test_text_sets_it_beside_the_greedy_tree(leafwise):
    assert leafwise.text(*TENNIS).splitlines()[-2:] == [
        "The best possible, proven: 0 mistakes, 5 leaves.",
        "The greedy search: 0 mistakes, 7 leaves.",
    ]


def test_the_shared_options_choose_its_columns(leafwise):
    best = leafwise.json("best", "sample:penguins", "--max-leaves", 2, "--only", "island")
    assert best["nodes"][0]["question"]["column"] == "island"
    assert {node["stop"] for node in best["nodes"]} == {None, "max_leaves"}


def test_it_admits_when_the_time_ran_out(leafwise):
    hurried = ("best", "sample:credit", "--max-leaves", 9, "--seconds", 0.01)
    assert leafwise.json(*hurried)["proven"] is False
    assert "The best so far, not proven" in leafwise.text(*hurried)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("sample:churn", "--max-leaves 5"),
        ("sample:churn --max-leaves none", "--max-leaves 5"),
        ("sample:churn --max-leaves 0", "1 or more"),
        ("sample:churn --max-leaves 2.5", "not a whole number"),
        *(
            (f"sample:churn --max-leaves 2 --seconds={bad}", "above 0")
            for bad in (0, -1, "nan", "inf")
        ),
        ("sample:churn --max-leaves 2 --seconds soon", "--seconds"),
        ("sample:auto_mpg --max-leaves 2", "only for classes"),
    ],
)
def test_refusals(leafwise, options, cause):
    assert cause in leafwise.refusal("best", *options.split())

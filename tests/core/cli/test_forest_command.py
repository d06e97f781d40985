import pytest

PENGUINS = ("forest", "sample:penguins", "--trees", 20)


def test_the_scores_beside_the_tree_and_the_line(leafwise):
    split = ("--test-share", 0.3, "--seed", 4)
    found = leafwise.json(*PENGUINS, *split)
    assert (
        found["tree_test_score"]
        == leafwise.json("evaluate", "sample:penguins", *split)["test_score"]
    )
    assert min(found[f"{kind}_score"] for kind in ("out_of_bag", "test", "line_test")) > 0.93
    assert [point["trees"] for point in found["curve"]] == [*range(1, 21)]
    assert found["curve"][-1].items() <= found.items()
    assert sum(found["importances"].values()) == pytest.approx(1)
    assert found["importances"].keys() == found["shuffled_importances"].keys()
    fewer = leafwise.json(*PENGUINS[:-1], 5, *split)
    assert fewer["curve"] == found["curve"][:5]
    assert "Straight line" in leafwise.text(*PENGUINS, *split)


def test_without_test_rows_there_is_only_the_out_of_bag_score(leafwise):
    found = leafwise.json("forest", "sample:auto_mpg", "--trees", 10)
    assert (found["score"], found["test_score"], found["line_test_score"]) == ("rmse", None, None)
    assert 2 < found["out_of_bag_score"] < 4 and "--test-share" in found["notes"][-1]


def test_the_forests_own_options(leafwise):
    usual = leafwise.json(*PENGUINS)
    assert (usual["columns_per_split"], usual["max_depth"]) == (2, None)
    bagged = leafwise.json(*PENGUINS, "--columns-per-split", "all", "--max-depth", 1)
    assert (bagged["columns_per_split"], bagged["max_depth"]) == (len(usual["importances"]), 1)
    assert bagged["out_of_bag_score"] < 0.85 < usual["out_of_bag_score"]
    assert leafwise.json(*PENGUINS, "--seed", 2)["curve"] != usual["curve"]


def test_one_row_is_never_out_of_the_bag(leafwise, write):
    table = write("x,y\n1,a\n")
    assert leafwise.json("forest", table)["out_of_bag_score"] is None
    assert "–" in leafwise.text("forest", table)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--trees", 0], "1 to 1,000 trees"),
        (["--trees", 5000], "1 to 1,000 trees"),
        (["--columns-per-split", 0], "at least one column"),
        (["--columns-per-split", 30], "cannot try 30 columns"),
        (["--columns-per-split", "some"], "not a whole number"),
        (["--seed", -1], "The seed"),
    ],
)
def test_bad_options_are_refused(leafwise, options, cause):
    assert cause in leafwise.refusal("forest", "sample:penguins", *options)

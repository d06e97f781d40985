"""`--add`, with the other options and with new cases."""

import itertools
import math

import pytest

SHOPS = "Sales,Price,Shelf\n9.5,80,good\n11,83,good\n4,120,bad\n7,97,bad\n8,128,good\n10,72,bad\n"


def test_a_computed_target_is_not_predicted_from_its_source(leafwise, write):
    options = [("--add", "High = Sales > 8"), ("--target", "High"), ("--class-order", "yes,no")]
    for order in itertools.permutations(options):
        status, out, err = leafwise.run("fit", write(SHOPS), *itertools.chain(*order))
        assert (status, "class order (yes, no)" in out, "#1 Price ≤ 90" in out) == (0, True, True)
        assert "“Sales” is set aside, because the target “High” is computed from it." in err


def test_an_option_can_take_the_source_back(leafwise, write):
    options = "--add", "High = Sales > 8", "--target", "High", "--feature", "Sales"
    assert "#1 Sales ≤ 8.75" in leafwise.text("fit", write(SHOPS), *options)


def test_the_logarithm_of_a_target_is_predicted_by_regression(leafwise, write):
    options = "--add", "[a = b]=log(Sales)", "--target", "a = b", "--max-depth", "1"
    found = leafwise.json(
        "predict", write(SHOPS), write("Price,Shelf\n70,bad\n", "c.csv"), *options
    )
    assert found["predictions"][0]["mean"] == pytest.approx(math.log(9.5 * 11 * 10) / 3, abs=1e-10)


def test_formulas_and_kinds_come_in_any_order(leafwise, write):
    options = "--category", "tens", "--add", "b = tens = 8", "--add", "tens = round(Price / 10)"
    assert "Predicting b" in leafwise.text("fit", write(SHOPS), *options, "--target", "b")


@pytest.mark.parametrize(
    ("added", "said"),
    [
        (["Sales >= 8"], "NAME = FORMULA"),
        (["= 8"], "NAME = FORMULA"),
        (["Sales = 8"], "already a column called “Sales”"),
        (["a = 1", "a = 2"], "already a column called “a”"),
        (["a = b", "b = a"], "circle"),
        (["a = 2 * Sale"], "“2 * Sale”, is wrong at character 5. There is no column “Sale”"),
    ],
)
def test_bad_additions(leafwise, write, added, said):
    assert said in leafwise.refusal("fit", write(SHOPS), *(f"--add={one}" for one in added))


def test_an_option_replaces_a_project_s_formula(leafwise, write, tmp_path):
    saved = tmp_path / "shops.leafwise"
    leafwise.text("export", write(SHOPS), "--add", "High=Sales>8", "--target", "High", "-o", saved)
    assert "counts (3, 3)" in leafwise.text("fit", saved)
    assert "counts (1, 5)" in leafwise.text("fit", saved, "--add", "High = Sales > 5")


CLUBS = 'does,fit\n"Sport, Art",y\nMotor sport,n\n"Art, Motor sport",n\nSport,y\nArt,n\n'
SPORT = "--add", 'sport = contains(does, "Sport")', "--ignore", "does"


@pytest.mark.parametrize(
    ("cases", "labels"),
    [
        ("does\nMotor sport\n", "n"),
        ('does,sport\n"Chess, sport",no\n', "y"),
        ("sport\nyes\nno\n", "yn"),
    ],
)
def test_cases_are_computed_as_the_table_was(leafwise, write, cases, labels):
    found = leafwise.json("predict", write(CLUBS), write(cases, "cases.csv"), *SPORT)
    assert [case["label"] for case in found["predictions"]] == list(labels)


def test_cases_are_asked_for_the_source(leafwise, write):
    said = leafwise.refusal("predict", write(CLUBS), write("fit\ny\n", "cases.csv"), *SPORT)
    assert "lacks the column “does”" in said


def test_a_source_s_order_and_the_only_features_come_in_any_order(leafwise, write):
    options = [
        ("--add", 'nice = Shelf > "bad"'),
        ("--order", "Shelf=bad,good"),
        ("--order", "nice=yes,no"),
        ("--only", "nice"),
    ]
    for order in itertools.permutations(options):
        said = leafwise.text("fit", write(SHOPS), "--target", "Sales", *itertools.chain(*order))
        assert "#1 nice up to yes" in said


def test_a_group_that_is_itself_a_range_is_quoted(leafwise):
    said = leafwise.text("fit", "sample:churn", "--add", "g = cut(visits, 3)", "--only", "g")
    assert "g up to “≤ 3”" in said
    assert "savings up to “500 to 999”" in leafwise.text("fit", "sample:credit")

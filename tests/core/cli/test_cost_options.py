import pytest

CREDIT = "sample:credit"


def labels(leafwise, *arguments):
    return [node["label"] for node in leafwise.json("fit", *arguments)["nodes"]]


def test_a_cutoff_is_the_same_as_its_costs(leafwise):
    by_cost = labels(leafwise, CREDIT, "--cost", "bad:good=5")
    assert by_cost != labels(leafwise, CREDIT)
    assert by_cost == labels(leafwise, CREDIT, "--cutoff", "1/6")
    assert by_cost == labels(leafwise, CREDIT, "--cutoff", "5/6", "--positive", "good")


def test_evaluate_gives_the_total_costs_and_the_roc_curve(leafwise):
    options = CREDIT, "--cost", "bad:good=5", "--cost", "good:bad=0.5", "--test-share", "0.3"
    found = leafwise.json("evaluate", *options)
    for rows in ("training", "test"):
        (_, missed), (false_alarms, _) = found["confusion"][rows]["counts"]
        assert found[f"{rows}_cost"] == 5 * missed + false_alarms / 2
    roc = found["roc"]
    assert (found["positive"], roc["rows"]) == ("bad", "test")
    assert (roc["points"][0], roc["points"][-1]) == ([0, 0], [1, 1])
    text = leafwise.text("evaluate", *options)
    assert f"On the test rows, the area under the ROC curve is {roc['auc']:.4f}." in text
    assert all(word in text for word in ("These costs", "Always say bad", "Specificity", "F1"))


def test_there_is_no_curve_without_both_of_two_classes(leafwise, write):
    assert leafwise.json("evaluate", "sample:iris")["roc"] is None
    assert leafwise.json("evaluate", "sample:auto_mpg")["training_cost"] is None
    table = write("x,y\n" + "".join(f"{x % 4},{'ab'[x == 0]}\n" for x in range(10)))
    found = leafwise.json("evaluate", table, "--test-share", "0.2")
    assert found["roc"] is None
    assert "There is no ROC curve, since the test rows are all of one class." in found["notes"]


@pytest.mark.parametrize(
    ("rare", "common", "option"),
    [("a:b", "c=d", "a:b:c=d=9"), ("<=50K", ">50K", "<=50K:>50K=9"), ("-1", "1", "-1.0:1=9")],
)
def test_class_names_may_hold_anything(leafwise, write, rare, common, option):
    table = write(f"x,y\n1,{rare}\n1,{common}\n1,{common}\n")
    assert labels(leafwise, table, "--target=y", "--task=classification", f"--cost={option}") == [
        rare
    ]


def test_a_project_keeps_its_costs_under_further_options(leafwise, tmp_path):
    saved = tmp_path / "a.leafwise"
    leafwise.text("export", CREDIT, "--cost", "bad:good=5", "-o", saved)
    assert labels(leafwise, saved, "--cost", "good:bad=5") == labels(leafwise, CREDIT)


@pytest.mark.parametrize(
    ("arguments", "why"),
    [
        ("credit --cost bad=5", "ACTUAL:PREDICTED=X"),
        ("credit --cost bad:god=5", "no class “god”"),
        ("credit --cost bad:bad=5", "always costs 0"),
        ("credit --cost bad:good=-5", "negative"),
        ("credit --cost bad:good=lots", "not a number"),
        ("credit --cost bad:good=0 --cost good:bad=0", "cannot all be 0"),
        ("credit --cost bad:good=0 --grow-for-costs", "No mistake about “bad”"),
        ("credit --cutoff 0 --grow-for-costs", "No mistake about “good”"),
        ("credit --cutoff 1.5", "from 0 to 1"),
        ("credit --cutoff 0.2 --cost bad:good=5", "either"),
        ("credit --positive god", "no class “god”"),
        ("iris --cutoff 0.2", "needs two classes"),
        *(
            (f"auto_mpg {option}", "not for regression")
            for option in ("--cost 18:15=2", "--cutoff 0.2", "--positive 18", "--grow-for-costs")
        ),
    ],
)
def test_refusals_give_the_reason(leafwise, arguments, why):
    assert why in leafwise.refusal("fit", *f"sample:{arguments}".split())

import pytest

from tests.tables import CASES

TABLE = """pupil,level,stamp,mark,y,day
Ann,b=2,20240501,1,P,20240601
Bo,"a, first",20240503,2,P,20240601
Cy,c,20240509,3,Q,20240602
Di,d,20240511,4,Q,20240602
"""
ORDER = 'level="a, first",b=2,unused,c,d'


@pytest.fixture(params=["table", "project"])
def file(request, leafwise, write):
    path = write(TABLE)
    if request.param == "project":
        leafwise.text("export", path, "-o", path := path.with_suffix(".leafwise"))
    return path


def column(found, name):
    return next((one["kind"], one["role"]) for one in found["columns"] if one["name"] == name)


def test_an_order_makes_a_feature_of_text_that_was_set_aside(leafwise, file):
    found = leafwise.json("fit", file, "--order", ORDER, "--target", "y")
    assert column(found, "level") == ("ordered", "feature")
    assert found["nodes"][0]["question"] == {
        "column": "level",
        "up_to": "b=2",
        "text": "level up to b=2",
    }


def test_an_ordered_target_gives_the_class_order(leafwise, file):
    found = leafwise.json("fit", file, "--order", "mark=4,3,2,1", "--target", "mark")
    assert found["classes"] == ["4", "3", "2", "1"]


def test_a_guessed_target_gives_way_to_a_date(leafwise, file):
    found = leafwise.json("fit", file, "--date", "day", "--date", "stamp")
    assert (found["target"], column(found, "day")) == ("y", ("date", "feature"))
    assert found["nodes"][0]["question"]["up_to"] == "2024-05-06"


def test_only_leaves_these_features(leafwise, file):
    found = leafwise.json("fit", file, "--only", "day, pupil")
    assert [one["name"] for one in found["columns"] if one["role"] == "feature"] == ["pupil", "day"]
    assert found["target"] == "y"


def test_number_beats_a_guess_of_codes(leafwise, write):
    path = write("zip,y\n01,P\n02,P\n10,Q\n11,Q\n")
    project = path.with_suffix(".leafwise")
    leafwise.text("export", path, "-o", project)
    for file in (path, project):
        found = leafwise.json("fit", file, "--number", "zip")
        assert found["nodes"][0]["question"]["threshold"] == 6


def test_samples_take_them_too(leafwise):
    order = "account=overdrawn,under 200,200 or more,none"
    found = leafwise.json("fit", "sample:credit", "--order", order, "--only", "account,savings")
    assert found["nodes"][0]["question"]["text"] == "account up to under 200"
    assert column(found, "savings") == ("ordered", "feature")
    assert column(found, "years employed") == ("ordered", "ignored")


def test_predict_reads_cases_as_the_table_was_read(leafwise, write):
    table = write("day,y\n01/20/2024,P\n03/20/2024,Q\n")
    found = leafwise.json("predict", table, write("day\n02/12/2024\n03/01/2024\n", "cases.csv"))
    assert [case["label"] for case in found["predictions"]] == ["P", "Q"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--order", "level"], "has no ="),
        (["--order", "level="], "--order takes one line of names"),
        (["--order", "lvl=a,b"], "no column “lvl”"),
        (["--order", "level=c,d"], "lacks “a, first” and “b=2”"),
        (["--order", "y=P,Q,P"], "names a value twice"),
        (["--date", "level"], "“b=2” is not a date"),
        (["--number", "y"], "“y”"),
        (["--number", "dy"], "no column “dy”"),
        (["--date", "day", "--number", "day"], "“day” in two ways"),
        (["--date", "day", "--target", "day"], "“day” cannot be the target"),
        (["--only", "mark,y", "--target", "y"], "both the target and a feature"),
        (["--only", "mark", "--ignore", "mark"], "both a feature and ignored"),
        (["--only", "mark", "--feature", "stamp"], "--only leaves it out"),
        (["--only", "mark,,y"], "--only takes one line of names"),
        (["--only", "marks"], "no column “marks”"),
    ],
)
def test_refusals(leafwise, file, options, cause):
    assert cause in leafwise.refusal("fit", file, *options)


def test_a_guessed_date_is_refused_as_the_target(leafwise):
    options = "fit", CASES.parent.parent / "resources/samples/seattle_rain.csv", "--target", "date"
    assert "“date” cannot be the target" in leafwise.refusal(*options)

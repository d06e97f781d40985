import pytest

from tests.tables import CASES

CHURN, TIE = CASES / "churn.csv", CASES / "label_tie.csv"


def stops(found):
    return [node["stop"] for node in found["nodes"]]


def roles(found):
    return [column["role"] for column in found["columns"]]


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("--max-depth 0", ["max_depth"]),
        ("--max-depth 1", [None, "max_depth", "pure"]),
        (f"--max-depth {10**30}", [None, None, "pure", "pure", "pure"]),
        ("--min-samples-split 4", [None, "min_samples_split", "pure"]),
        ("--min-samples-leaf 2", [None, "min_samples_leaf", "pure"]),
        ("--min-gain 0.23", ["min_gain"]),
        ("--ccp-alpha 0.23", ["pruned"]),
    ],
    ids=lambda value: str(value)[:24],
)
def test_limits(leafwise, options, expected):
    assert stops(leafwise.json("fit", CHURN, *options.split())) == expected


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("--target late_payment", "name feature target feature"),
        ("--ignore visits --ignore customer", "ignored ignored feature target"),
        ("--feature customer", "feature feature feature target"),
        ("--ignore label", "name feature target ignored"),
    ],
)
@pytest.mark.parametrize("file", [CHURN, "sample:churn"])
def test_roles(leafwise, file, options, expected):
    assert roles(leafwise.json("fit", file, *options.split())) == expected.split()


@pytest.mark.parametrize("file", [CHURN, "sample:churn"])
def test_numbers_as_categories(leafwise, file):
    found = leafwise.json("fit", file, "--category", "visits")
    assert found["nodes"][0]["question"]["groups"] == [["1", "2"], ["4", "5", "6"]]


def test_a_column_read_as_categories_keeps_its_stray_text(leafwise, write):
    table = write("doors,y\n" + "2,a\n4,a\n" * 6 + "5 or more,b\n")
    found = leafwise.json("fit", table, "--category", "doors")
    assert found["nodes"][0]["question"]["text"] == "doors is 5 or more"
    assert found["notes"] == []


def test_a_column_read_as_categories_keeps_its_role(leafwise, write):
    table = write("x,y\n1,5.5\n2,6.5\n3,7.5\n")
    found = leafwise.json("fit", table, "--category", "x", "--category", "y")
    assert (roles(found), found["notes"]) == (["feature", "target"], [])
    assert found["classes"] == ["5.5", "6.5", "7.5"]


def test_the_task(leafwise):
    visits = CHURN, "--target", "visits"
    assert leafwise.json("fit", *visits)["nodes"][0]["mean"] == pytest.approx(20 / 6)
    assert leafwise.json("fit", *visits, "--task", "classification")["classes"] == [*"12456"]
    late = CHURN, "--target", "late_payment"
    assert leafwise.json("fit", *late, "--task", "regression")["nodes"][0]["mean"] == 0.5


def test_log_loss_is_entropy(leafwise):
    found = leafwise.json("fit", CASES / "on_threshold.csv", "--criterion", "log_loss")
    assert found["nodes"][0]["impurity"] == pytest.approx(1)


@pytest.mark.parametrize(
    ("options", "label"),
    [
        ([], "Class 1"),
        (["--tie-rule", "last"], "Class 2"),
        (["--tie-rule", "parent"], "Class 1"),
        (["--tie-rule", "prefer:Class 2"], "Class 2"),
        (["--tie-rule", "prefer:Class 3"], "Class 1"),
        (["--class-order", "Class 3, Class 2"], "Class 2"),
    ],
)
def test_tie_rules(leafwise, options, label):
    (leaf,) = (n for n in leafwise.json("fit", TIE, *options)["nodes"][1:] if n["tied_classes"])
    assert (leaf["label"], sorted(leaf["probabilities"])) == (label, [0.2, 0.4, 0.4])


def test_a_class_order_with_commas_or_numbers(leafwise, write):
    table = write('x,y\n1,"a, b"\n2,c\n3,c\n')
    assert leafwise.json("fit", table, "--class-order", 'c,"a, b"')["classes"] == ["c", "a, b"]
    late = CHURN, "--target", "late_payment", "--class-order", "1.0,0"
    assert leafwise.json("fit", *late)["classes"] == ["1", "0"]


def test_reading_options(leafwise, tmp_path):
    (tmp_path / "t.csv").write_bytes("x:y\nрост:y\n1,234:a\n3:b\n3:b\n".encode("koi8-r"))
    options = "--encoding", "koi8-r", "--separator", ":", "--decimal", ",", "--header-row", 2
    found = leafwise.json("fit", tmp_path / "t.csv", *options)
    assert found["nodes"][0]["question"]["text"] == "рост ≤ 2.117"
    book = CASES.parent / "core/formats/tables/workbooks/plants.xlsx"
    assert leafwise.json("fit", book, "--sheet", "Years")["target"] == "2020"


def test_an_option_wins_over_a_sample(leafwise):
    def root(*options):
        node = leafwise.json("fit", "sample:play_tennis", *options)["nodes"][0]
        return len(node["children"]), round(node["impurity"], 4)

    assert root() == (3, 0.9403)
    assert root("--criterion", "gini") == (3, 0.4592)
    assert root("--no-multiway") == (2, 0.9403)


@pytest.mark.parametrize(
    ("saved", "given"),
    [
        ("--max-depth 1", "--max-depth none"),
        ("--min-samples-split 4", "--min-samples-split 2"),
        ("--min-samples-leaf 2", "--min-samples-leaf 1"),
        ("--min-gain 0.3", "--min-gain 0"),
        ("--ccp-alpha 0.3", "--ccp-alpha none"),
        ("--criterion entropy", "--criterion gini"),
        ("--ignore visits", "--feature visits"),
        ("--target visits", "--target label"),
        ("--class-order stay", "--class-order churn"),
    ],
)
def test_a_project_keeps_its_setting_unless_an_option_is_given(leafwise, tmp_path, saved, given):
    project = tmp_path / "saved.leafwise"
    leafwise.text("export", CHURN, "-o", project, *saved.split())
    plain, changed = (leafwise.json("fit", CHURN, *own)["nodes"] for own in ([], saved.split()))
    assert leafwise.json("fit", project)["nodes"] == changed != plain
    assert leafwise.json("fit", project, *given.split())["nodes"] == plain

import shlex

import pytest

from tests.systems import WINDOWS, made_link
from tests.tables import CASES

CHURN = CASES / "churn.csv"
ODD_VALUES = ["", " ", "nan", "inf", "-1", "1e999", "9" * 400, "none", "a\nb", '"', "\udcff", "hex"]
OPTIONS = """target task ignore feature category class-order encoding sheet separator decimal
    header-row criterion max-depth min-samples-split min-samples-leaf min-gain ccp-alpha tie-rule
    test-share folds seed"""
COMMANDS = ("fit", "splits", "evaluate")


@pytest.fixture(autouse=True)
def few_draws(monkeypatch):
    monkeypatch.setattr("core.evaluate.stability.DRAWS", 3)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("fit --target nope", "“nope”"),
        ("fit --ignore nope", "There are customer, visits"),
        ("fit --category nope", "no column “nope”"),
        ("fit --ignore visits --feature visits", "both"),
        ("fit --target visits --ignore visits", "both"),
        ("fit --task regression", "“label” is text"),
        ("fit --task regression --criterion gini", "not one for regression"),
        ("fit --target visits --criterion gini", "--task classification"),
        ("fit --target visits --class-order 1,2", "no classes"),
        ("fit --criterion best", "gini, entropy"),
        ("fit --criterion ''", "gini, entropy"),
        ("fit --max-depth -1", "--max-depth: The maximum depth must be 0 or more, not -1. See"),
        ("fit --max-depth 1.5", "--max-depth: “1.5” is not a whole number."),
        ("fit --min-gain much", "--min-gain: “much” is not a number."),
        ("fit --min-gain nan", "minimum gain"),
        ("fit --ccp-alpha inf", "pruning alpha"),
        ("fit --class-order stay,stay", "twice"),
        ("fit --class-order stay,go", "no class “go”"),
        ("fit --tie-rule prefer:go", "no class “go”"),
        ("fit --tie-rule prefer", "prefer:CLASS"),
        ("fit --colour", "--colour"),
        ("splits --node 0", "1 to 5"),
        ("splits --node 6", "1 to 5"),
        ("evaluate --test-share 1", "test share"),
        ("evaluate --folds 1", "folds"),
        ("predict", "CASES"),
        ("export", "--output"),
        ("export -o tree.docx", ".leafwise"),
        ("export -o tree.txt --node 2", "--node"),
        ("evaluate --measure recall", "balanced_accuracy"),
        ("evaluate --target visits --task regression --measure cost", "RMSE"),
    ],
)
def test_a_refusal_names_its_cause(leafwise, monkeypatch, tmp_path, arguments, cause):
    monkeypatch.chdir(tmp_path)
    command, *options = shlex.split(arguments)
    assert cause in leafwise.refusal(command, CHURN, *options)


@pytest.mark.parametrize("option", OPTIONS.split())
def test_an_odd_value_works_or_is_refused(leafwise, option):
    for value in ODD_VALUES:
        status, out, err = leafwise.run("evaluate", CHURN, f"--{option}={value}")
        assert status == 0 or (status, out, len(err.splitlines())) == (2, "", 1)


@pytest.mark.parametrize("suffix", [".csv", ".leafwise"])
def test_files_that_cannot_be_read(leafwise, tmp_path, suffix):
    (tmp_path / f"folder{suffix}").mkdir()
    (tmp_path / f"empty{suffix}").touch()
    loop = ["loop"] * made_link(tmp_path / f"loop{suffix}", f"loop{suffix}")
    for name in ("missing", "folder", "empty", *loop, "x" * 300, "nul\0"):
        path = tmp_path / f"{name}{suffix}"
        assert name[:3] in leafwise.refusal("fit", path)
        assert name[:3] in leafwise.refusal("predict", CHURN, path)
    assert "play_tennis" in leafwise.refusal("fit", "sample:nope")


@pytest.mark.parametrize("suffix", [".txt", ".leafwise"])
def test_files_that_cannot_be_written(leafwise, tmp_path, suffix):
    (tmp_path / f"folder{suffix}").mkdir()
    loop = ["loop"] * made_link(tmp_path / f"loop{suffix}", f"loop{suffix}")
    forbidden = ["what?", "a|b"] * WINDOWS
    for name in ("missing/tree", "folder", *loop, *forbidden, "x" * 300, "nul\0"):
        path = tmp_path / f"{name}{suffix}"
        assert "could not be saved" in leafwise.refusal("export", CHURN, "-o", path)
    assert not list(tmp_path.glob("*.part"))


def test_a_file_whose_name_is_not_unicode(leafwise, write, tmp_path):
    try:
        table = write(CHURN.read_text("utf-8"), "caf\udce9.csv")
    except OSError:
        pytest.skip("this file system allows no such name")
    leafwise.text("export", table, "-o", tmp_path / "saved.leafwise")
    assert leafwise.json("fit", tmp_path / "saved.leafwise")["training_rows"] == 6


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("x,y\n1,a\n", "One row"),
        ("x,label\n1,a\n2,a\n", "the same “label”"),
        ("x,z,y\n1,,a\n1,,b\n1,,b\n", "constant or blank"),
        ("y\na\nb\nb\n", "No column is a feature"),
        ("y\n1.5\n2.5\n", "No column is a feature"),
    ],
)
def test_a_table_that_grows_only_a_root_says_what_it_needs(leafwise, write, text, note):
    for command in COMMANDS:
        status, _, err = leafwise.run(command, write(text))
        assert status == 0 and note in err
        assert leafwise.json(command, write(text))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("x,y\n", "no rows"),
        ("x,label\n1,?\n2,?\n", "No row has a value"),
        ("x,y\n1,1e200\n2,0.5\n", "too large or too small"),
        ("y\n" + "".join(f"c{n % 51}\n" for n in range(102)), "50 classes"),
    ],
    ids=range(4),
)
def test_a_table_that_grows_nothing(leafwise, write, text, cause):
    assert cause in leafwise.refusal("fit", write(text))


@pytest.mark.parametrize(
    "text",
    [
        "x,y\n-1.7e308,a\n1.7e308,b\n5e-324,a\n0,b\n",
        "x,y\n1,1e100\n2,-1e100\n3,1e-100\n4,0.5\n",
        '"a\nb",{y}\n"p\nq",%s\n"p\nq",%s\nr,"u\nv"\nr,"u\nv"\n',
    ],
)
def test_extreme_numbers_and_awkward_names(leafwise, write, text):
    table = write(text)
    assert leafwise.json("evaluate", table)["training_score"] in (0, 1)
    nodes = leafwise.json("fit", table)["nodes"]
    assert len(leafwise.text("fit", table).splitlines()) == len(nodes) + 2
    assert len(leafwise.text("predict", table, table).splitlines()) == 5
    assert "nan" not in leafwise.text("splits", table) + leafwise.text("evaluate", table)


def test_a_chain_2000_levels_deep(leafwise, write, tmp_path):
    table = write("x,y\n" + "".join(f"{n},{'ab'[n % 2]}\n" for n in range(2001)))
    chain = table, "--max-depth", "none"
    assert "4,001 nodes" in leafwise.text("fit", *chain)
    assert "earlier conditions" in leafwise.text("splits", *chain, "--node", 4001)
    predictions = leafwise.json("predict", table, *chain)["predictions"]
    assert "".join(one["label"] for one in predictions) == "ab" * 1000 + "a"
    for name in ("tree.txt", "tree.mmd", "tree.dot"):
        leafwise.text("export", *chain, "-o", tmp_path / name)
        assert "4001" in (tmp_path / name).read_text("utf-8")
    assert "2,000 levels deep" in leafwise.refusal("export", *chain, "-o", tmp_path / "tree.py")


@pytest.mark.parametrize("output", ["data.txt", "./data.txt", "link.txt"])
def test_nothing_is_written_over_its_source(leafwise, write, monkeypatch, output):
    table = write("x,y\n1,a\n2,b\n3,b\n", "data.txt")
    monkeypatch.chdir(table.parent)
    table.with_name("link.txt").hardlink_to(table)
    assert "the file being read" in leafwise.refusal("export", table, "-o", output)
    assert table.read_text("utf-8").startswith("x,y")

import pytest

from tests.core.formats.scripts import run_python

TABLE = "x,y\n1,a\n2,a\n3,b\n"
CODE = ("--code", "scikit-learn")


def names(folder):
    return sorted(path.name for path in folder.iterdir())


def test_each_ending_and_the_options_that_reach_the_script(leafwise, tmp_path):
    options = ("--like", "r-tree", "--only", "flipper_length_mm", "--add", "kg = body_mass_g/1000")
    leafwise.text("export", "sample:penguins", "-o", tmp_path / "plain.py")
    leafwise.text("export", "sample:penguins", "-o", tmp_path / "t.py", *CODE, *options)
    leafwise.text("export", "sample:penguins", "-o", tmp_path / "t.R", *options)
    assert names(tmp_path) == ["plain.py", "t-training.csv", "t.R", "t.py"]
    assert "def predict" in (tmp_path / "plain.py").read_text("utf-8")
    assert "minsplit = 10, minbucket = 5" in (tmp_path / "t.R").read_text("utf-8")
    ours = leafwise.json("fit", "sample:penguins", *options)["nodes"]
    theirs = run_python(tmp_path / "t.py")["tree"].tree_
    assert sorted(theirs.n_node_samples) == sorted(node["n"] for node in ours)


@pytest.mark.parametrize("output", ["t.R", "t.png", "t.txt"])
def test_the_ending_must_suit_the_program(leafwise, tmp_path, output):
    assert "ends in .py" in leafwise.refusal(
        "export", "sample:iris", "-o", tmp_path / output, *CODE
    )
    assert names(tmp_path) == []


def test_the_rows_never_replace_the_source(leafwise, write, tmp_path):
    source = write(TABLE, "t-training.csv")
    assert "being read" in leafwise.refusal("export", source, "-o", tmp_path / "t.R")
    assert names(tmp_path) == [source.name] and source.read_text("utf-8") == TABLE


def test_another_file_is_kept_and_the_script_s_own_rows_are_replaced(leafwise, write, tmp_path):
    other, script = write("mine", "t-training.csv"), tmp_path / "t.py"
    for rows, table in ((3, TABLE), (4, TABLE + "4,b\n")):
        _, _, notes = leafwise.run("export", write(table), "-o", script, *CODE)
        assert "went to “t-training (2).csv”" in notes
        assert len(run_python(script)["y"]) == rows
    assert other.read_text("utf-8") == "mine" and len(names(tmp_path)) == 4


@pytest.mark.parametrize("is_shared", [False, True])
def test_rows_that_were_edited_or_that_another_script_reads_are_kept(
    leafwise, write, tmp_path, is_shared
):
    leafwise.text("export", write(TABLE), "-o", tmp_path / "t.py", *CODE)
    rows = tmp_path / "t-training.csv"
    if is_shared:
        leafwise.text("export", write(TABLE), "-o", tmp_path / "t.R")
    else:
        rows.write_bytes(rows.read_bytes() + b"9,a\r\n")
    before = rows.read_bytes()
    leafwise.text("export", write(TABLE + "4,b\n"), "-o", tmp_path / "t.py", *CODE)
    assert rows.read_bytes() == before and len(run_python(tmp_path / "t.py")["y"]) == 4


def test_a_name_that_would_hide_a_module_gets_a_note(leafwise, tmp_path):
    assert "rename" in leafwise.run("export", "sample:iris", "-o", tmp_path / "csv.py", *CODE)[2]


def test_exporting_both_again_and_again_piles_up_no_files(leafwise, write, tmp_path):
    for extra in range(4):
        source = write(TABLE + "4,b\n" * extra)
        leafwise.text("export", source, "-o", tmp_path / "t.R")
        leafwise.text("export", source, "-o", tmp_path / "t.py", *CODE)
    assert len(list(tmp_path.glob("t-training*"))) == 2
    assert len(run_python(tmp_path / "t.py")["y"]) == 6

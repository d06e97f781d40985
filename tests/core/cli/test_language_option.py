"""What `--language` changes, and what is the same in every language."""

import re

import pytest

from core import catalogues
from core.language import language

pytestmark = pytest.mark.parametrize("code", catalogues.codes())
TABLE = "size,day,colour,y\n" + "".join(
    f"{n * 400.25},2026-0{n % 9 + 1}-11,{'red' if n % 3 else ''},{'ab'[n % 4 < 2]}\n"
    for n in range(1, 15)
)
ADDED = [
    *("--add", "big = size > 1500.5"),
    *("--add", "band = cut(size, 1000.5, 3000)"),
    *("--add", "when = weekday(day)"),
    *("--cost", "a:b=2.5"),
]


@pytest.mark.parametrize("name", ["tree.py", "grow.py", "tree.R", "tree.leafwise"])
def test_code_and_projects_are_the_same_bytes(leafwise, write, tmp_path, code, name):
    table, how = write(TABLE), ["--code", "scikit-learn"] * (name == "grow.py")

    def files(own):
        (folder := tmp_path / own).mkdir()
        leafwise.text("export", table, *ADDED, *how, "--language", own, "-o", folder / name)
        any_id = re.compile(rb"\b[0-9a-f]{32}\b")  # a table's is drawn as it is opened
        return {path.name: any_id.sub(b"", path.read_bytes()) for path in folder.iterdir()}

    assert files(code) == files("en") != {}


@pytest.mark.parametrize("command", ["fit", "splits", "evaluate"])
def test_json_is_the_same_bytes(leafwise, write, code, command):
    for given in (["sample:churn", "--target", "label"], [write(TABLE), *ADDED]):
        english = leafwise.text(command, *given, "--json")
        assert leafwise.text(command, *given, "--json", "--language", code) == english


def test_a_project_opens_in_another_language(leafwise, tmp_path, code):
    leafwise.text("export", "sample:animals", "--language", code, "-o", tmp_path / "a.leafwise")
    own, english = (
        leafwise.text("fit", one) for one in (tmp_path / "a.leafwise", "sample:animals")
    )
    assert "lays eggs" in english and "lays eggs" not in own
    assert re.findall(r"\[.*\]", own) == re.findall(r"\[.*\]", english)


def test_text_help_and_refusals_are_in_the_language(leafwise, capsys, code):
    printed = leafwise.text("splits", "sample:iris", f"--language={code.upper()}")
    assert "≤ 2,45" in printed and not re.search(r"\d\.\d", printed)
    assert "unrecognized" not in leafwise.refusal("fit", "x", "--x", "--language", code)
    with pytest.raises(SystemExit):
        leafwise.run("--help", "--language", code)
    assert "usage:" not in capsys.readouterr().out
    assert language().code == "en"
    assert code in leafwise.refusal("fit", "sample:churn", "--language", "xx")

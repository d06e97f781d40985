from tests.core.formats.scripts import run_python
from tests.gui.test_main_job import export
from tests.tables import document_of


def test_the_preview_is_the_script_that_is_saved(user, replies, tmp_path):
    user.click("exportButton")
    user.choose("exportFormat", "scikit-learn script")
    shown = user.find("exportScript").toPlainText()
    assert "Questions tie at #1" in shown
    assert not user.find("exportScale").isVisible() and not user.find("exportCopy").isVisible()
    replies.file = tmp_path / user.workspace.document.title
    user.click("go")
    (script,) = tmp_path.glob("*.py")
    assert script.read_text("utf-8").startswith(shown)
    assert run_python(script)["tree"].get_n_leaves() == 3
    assert "-training.csv beside it" in user.workspace.message


def test_the_table_s_own_file_is_never_replaced(user, replies, tmp_path):
    source = tmp_path / "t-training.csv"
    source.write_text("x,y\n1,a\n2,a\n3,b\n")
    user.window.files.open(source)
    user.settle()
    export(user, replies, tmp_path / "t.R", "rpart script, for R")
    assert "being read" in user.text("notices")
    export(user, replies, tmp_path / "u.R", "rpart script, for R")
    assert {one.name for one in tmp_path.glob("?[.-]*")} == {source.name, "u.R", "u-training.csv"}


def test_a_script_that_cannot_be_written_says_why(launch):
    user = launch(document_of({"x": [1, 2], "y": ["a", "a"]}))
    user.click("exportButton")
    user.choose("exportFormat", "rpart script, for R")
    assert "two classes" in user.text("exportDialog") and not user.find("go").isEnabled()
    user.choose("exportFormat", "PDF")
    assert user.find("go").isEnabled() and user.find("exportDirection").isVisible()

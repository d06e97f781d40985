"""Opening what teachers have, and never losing work."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QFileDialog, QMessageBox

from core.errors import InputError
from core.places import ROOT, USER_FOLDERS
from gui import preferences, startup
from gui.export.saving import file_stem
from gui.files.crash_log import exception_hook
from tests.gui.user import CTRL, LEFT, NONE, SHIFT, Key
from tests.systems import only_on_windows
from tests.tables import CASES

Answer = QMessageBox.StandardButton


def open_file(user, replies, path):
    replies.file = path
    user.press(Key.Key_O, CTRL)


def test_saving_and_reopening_from_recent_files(user, replies, tmp_path):
    user.edit(5, "label", "churn")
    tree, replies.file = user.tree, tmp_path / "work"
    assert user.window.isWindowModified()
    user.press(Key.Key_S, CTRL)
    assert not user.window.isWindowModified()
    user.open_sample("iris")
    user.menu("File", "Recent files", "work.leafwise")
    assert user.tree == tree
    assert replies.questions == []


def test_unsaved_work_is_asked_about(user, replies, tmp_path):
    user.edit(5, "label", "churn")
    tree, replies.button = user.tree, Answer.Cancel
    user.open_sample("iris")
    assert not user.window.close()
    replies.button, replies.file = Answer.Save, tmp_path / "no such folder" / "work.leafwise"
    user.open_sample("iris")
    assert "could not be saved" in user.text("notices")
    assert user.tree == tree
    replies.file = tmp_path / "work.leafwise"
    assert user.window.close()
    assert replies.file.exists()


def test_a_refused_file_leaves_the_document_and_offers_options(user, replies, tmp_path):
    tree, path = user.tree, tmp_path / "picture.csv"
    path.write_bytes(b"\x89PNG\r\n\x1a\n" + bytes(200))
    open_file(user, replies, path)
    assert "picture.csv" in user.text("notices")
    assert user.find("noticeChoice0").text() == "Import options…"
    assert user.tree == tree


def test_notes_can_be_overruled_in_one_click(user, replies):
    open_file(user, replies, CASES / "churn.csv")
    assert "“customer” names the rows" in user.text("notices")
    user.click("noticeChoice0")
    assert user.headings()[0] == "customer\ncategory"
    assert not user.find("notices").isVisible()


def test_import_options(user, replies, tmp_path):
    path = tmp_path / "greek.csv"
    path.write_bytes("size;colour\n1,5;κόκκινο\n2,5;κόκκινο\n7;μπλε\n8;μπλε\n".encode("cp1253"))
    open_file(user, replies, path)
    user.edit(0, "size", "3")
    user.menu("File", "Import options")
    user.choose("encoding", "Greek")
    assert user.table("importPreview")[1] == ["2", "1,5", "κόκκινο"]
    user.click("go")
    user.activate()
    assert user.tree.startswith("4 rows (κόκκινο 2, μπλε 2). First question: size ≤ 4.75")
    user.undo()
    assert user.column("size")[0] == "3"


@pytest.mark.filterwarnings("ignore:.*QDragEnterEvent")  # the form that older Qt has too
def test_dropping_and_pasting_a_table(user):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(CASES / "semicolon_comma.csv"))])
    copy = Qt.DropAction.CopyAction
    QApplication.sendEvent(user.window, QDragEnterEvent(QPoint(9, 9), copy, data, LEFT, NONE))
    QApplication.sendEvent(user.window, QDropEvent(QPointF(9, 9), copy, data, LEFT, NONE))
    user.wait_until(lambda: "Höhe ≤ 10" in user.tree)
    QApplication.clipboard().setText("age\tbuys\n20\tno\n22\tno\n40\tyes\n44\tyes\n")
    user.press(Key.Key_V, CTRL | SHIFT)
    assert "age ≤ 31" in user.tree
    assert user.workspace.is_unsaved


def test_csv_with_predictions(user, replies, tmp_path):
    user.edit(0, "customer", "=1+1")
    replies.file = tmp_path / "out.csv"
    user.menu("File", "Save as CSV with predictions")
    assert "\n=1+1" not in replies.file.read_text("utf-8")
    cells = user.column("customer"), user.column("predicted")
    open_file(user, replies, replies.file)
    table = user.workspace.document.table
    assert (table.named("customer").texts(), table.named("predicted").texts()) == cells


@pytest.mark.parametrize(
    ("title", "stem"),
    [
        ('Who: "A/B"?\x07', "Who A B"),
        ("Con", "Con_"),
        ("aux.2024", "aux_.2024"),
        ("Contest", "Contest"),
        ("x" * 79 + ". More", "x" * 79),
        ("???", "tree"),
    ],
    ids=range(6),
)
def test_a_suggested_name_is_one_that_windows_allows(title, stem):
    assert file_stem(title) == stem


@only_on_windows
def test_saving_over_a_table_that_a_spreadsheet_has_open(user, replies, tmp_path):
    replies.file = tmp_path / "out.csv"
    replies.file.write_bytes(b"old")
    with replies.file.open("r+b"):
        user.menu("File", "Save the table as CSV")
        user.wait_until(lambda: "open in another program" in user.text("notices"))
    assert replies.file.read_bytes() == b"old"


EDIT_AND_DIE = """
import psutil
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QTableView
from core.formats.samples import open_sample
from core.places import USER_FOLDERS
from gui import app
application = app.application()
windows = [app.new_window(open_sample("churn")) for _ in range(2)]
for window, visits in zip(windows, ("71", "72")):
    model = window.findChild(QTableView, "dataGrid").model()
    model.setData(model.index(0, 1), visits)
    window.findChild(QTableView, "dataGrid").edit(model.index(1, 1))
def die_once_saved():
    if len(list(USER_FOLDERS.user_state_path.glob("autosave/*.leafwise"))) == 2:
        print("saved", flush=True)
        psutil.Process().kill()
timer = QTimer(interval=20, timeout=die_once_saved)
timer.start()
application.exec()
"""


def test_work_is_offered_back_after_a_kill(launch):
    killed = subprocess.run(
        [sys.executable, "-c", EDIT_AND_DIE], cwd=ROOT, timeout=120, stdout=subprocess.PIPE
    )
    assert killed.returncode and killed.stdout.strip() == b"saved"
    user, other = launch(), launch()
    for one in (user, other):
        one.window.autosave.offer_what_was_left()
    assert not other.find("notices").isVisible()
    assert user.column("visits")[0] == "1"
    user.activate()
    recovered = set()
    for _ in range(2):
        assert "unsaved work" in user.text("notices")
        user.click("noticeChoice0")
        recovered.add(user.column("visits")[0])
        assert user.workspace.is_unsaved
    assert recovered == {"71", "72"}
    assert user.window.close()
    assert not list(USER_FOLDERS.user_state_path.glob("autosave/*.leafwise"))


def test_a_living_windows_work_is_not_offered(launch):
    user = launch()
    user.edit(0, "visits", "9")
    user.wait_until(lambda: list(USER_FOLDERS.user_state_path.glob("autosave/*.leafwise")))
    other = launch()
    other.window.autosave.offer_what_was_left()
    assert not other.find("notices").isVisible()


def test_an_unexpected_error_is_logged_and_the_document_lives(user, capsys):
    exception_hook(user.workspace.say)(ZeroDivisionError, ZeroDivisionError("deep inside"), None)
    assert "your work is still here" in user.text("notices")
    assert "deep inside" in (USER_FOLDERS.user_log_path / "errors.log").read_text("utf-8")
    user.edit(5, "label", "churn")
    assert "late_payment" in user.tree


def run_without_display(*arguments, **more):
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    environment = {name: value for name, value in os.environ.items() if name not in hidden}
    return subprocess.run(
        [sys.executable, ROOT / "main.py", *arguments],
        env=environment | more,
        capture_output=True,
        encoding="utf-8",
        timeout=120,
        check=False,
    )


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_with_no_display_the_app_points_to_export():
    refused = run_without_display()
    assert refused.returncode == 2
    assert "no display" in refused.stderr and "export" in refused.stderr


def test_export_needs_no_display(tmp_path):
    assert run_without_display("export", "sample:iris", "-o", tmp_path / "t.png").returncode == 0
    assert (tmp_path / "t.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere Qt brings its libraries")
def test_a_missing_library_is_named_by_its_package():
    with pytest.raises(InputError, match=r"apt-get install libnone0$"):
        startup.check_libraries({"libc.so.6": "libc6", "libnone.so.0": "libnone0"})


@only_on_windows
@pytest.mark.parametrize("plot", [(), ("--plot", "regions")], ids=["tree", "plot"])
def test_a_picture_from_the_command_line_has_the_systems_fonts(tmp_path, monkeypatch, plot):
    """Two letters that Inter lacks would otherwise be drawn as the same box."""
    monkeypatch.delenv("QT_QPA_FONTDIR", raising=False)
    pictures = []
    for letter in "אב":  # every system has a font for Hebrew, and not all for Japanese
        (tmp_path / "t.csv").write_text(
            f"x,z,y\n1,2,a\n1,1,a\n7,2,{letter}\n5,9,{letter}\n", "utf-8"
        )
        done = run_without_display("export", tmp_path / "t.csv", "-o", tmp_path / "t.png", *plot)
        assert done.returncode == 0, done.stderr
        pictures.append((tmp_path / "t.png").read_bytes())
    assert pictures[0] != pictures[1]


@pytest.mark.parametrize("has_documents", [True, False])
def test_the_first_save_is_offered_in_documents(user, monkeypatch, tmp_path, has_documents):
    documents, offered = tmp_path / "Documents", []
    if has_documents:
        documents.mkdir()

    def cancel(parent, title, start, filters):
        offered.append(Path(start).parent)
        return "", ""

    monkeypatch.setattr(preferences, "user_documents_path", lambda: documents)
    monkeypatch.setattr(QFileDialog, "getSaveFileName", cancel)
    user.press(Key.Key_S, CTRL)
    assert offered == [documents if has_documents else Path.home()]

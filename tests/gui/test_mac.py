"""What a Mac asks of the window, as far as any system can try it."""

import re

import pytest
from PySide6.QtGui import QAction, QFileOpenEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMessageBox

from core.formats.project.writing import save_project
from core.formats.samples import open_sample
from core.places import ROOT
from core.teach.lesson_file import built_in
from gui import app
from gui.window import Window
from main import main
from tests.gui.user import CTRL, Key, User
from tests.messages import catalogue
from tests.tables import CASES

Role = QAction.MenuRole


def windows():
    return [
        one for one in QApplication.topLevelWidgets() if type(one) is Window and one.isVisible()
    ]


def double_click(path):
    """In the Finder. Returns the windows that it opened."""
    before = windows()
    assert QApplication.sendEvent(QApplication.instance(), QFileOpenEvent(str(path)))
    return [User(one) for one in windows() if one not in before]


@pytest.fixture
def project(tmp_path):
    save_project(open_sample("iris"), tmp_path / "flowers.leafwise")
    return tmp_path / "flowers.leafwise"


def test_a_double_clicked_project_gets_one_window_and_leaves_open_work(user, replies, project):
    user.edit(5, "label", "churn")
    tree = user.tree
    (other,) = double_click(project)
    other.wait_until(lambda: "petal" in other.tree)
    assert (user.tree, replies.questions) == (tree, [])
    assert double_click(project) == []


def test_a_double_clicked_lesson_starts(user):
    (other,) = double_click(next(iter(built_in().values())))
    other.wait_until(lambda: other.find("coach").isVisible())


def test_at_launch_the_first_file_takes_the_samples_place(launch, project, monkeypatch):
    for process_wide in ("sys.excepthook", "signal.signal", "gui.app.prepare_for_speed"):
        monkeypatch.setattr(process_wide, lambda *_: None)

    def hear_of_two_files():
        first = User(*windows())
        assert double_click(project) == []
        (second,) = double_click(CASES / "semicolon_comma.csv")
        first.wait_until(lambda: "petal" in first.tree and "Höhe" in second.tree)
        assert not first.find("welcome").isVisible()
        return 7

    monkeypatch.setattr(app.application(), "exec", hear_of_two_files)
    assert main([]) == 7


def test_about_and_quit_are_placed_by_role_and_nothing_by_its_words(user):
    menus = [top.menu() for top in user.window.menuBar().actions()]
    roles = {
        action.objectName(): action.menuRole()
        for menu in menus
        for action in menu.actions()
        if action.menuRole() != Role.NoRole and menu.objectName() != "editMenuBar"
    }
    assert roles == {"about": Role.AboutRole, "quit": Role.QuitRole}


def test_quitting_closes_every_window_unless_work_is_kept(launch, replies):
    launch()
    user = launch()
    user.edit(5, "label", "churn")
    replies.button = QMessageBox.StandardButton.Cancel
    user.menu("File", "Quit")
    assert user.window in windows()
    launch()
    user.activate()
    replies.button = QMessageBox.StandardButton.Discard
    QTest.keyClick(user.window, Key.Key_Q, CTRL)
    assert windows() == []


def test_no_text_names_a_key_that_differs():
    differs = re.compile(r"\b(Ctrl|Alt|F[2-9])\b(?!\+C\b)")  # a terminal's Ctrl+C is the same
    assert [one.id for one in catalogue() if differs.search(str(one.id))] == []
    pages = ROOT / "README.md", *(ROOT / "docs").glob("*.md")
    assert [page.name for page in pages if "Ctrl-click" in page.read_text("utf-8")] == []

"""The projector mode."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QWidget

from gui import theme
from gui.shell import present_bar
from tests.gui.user import CTRL, Key

PANES = {
    "Tree": "canvasPane",
    "Table": "gridPane",
    "Splits": "splitsPanel",
    "Regions": "regionsPanel",
    "Node": "nodePage",
    "Tree size": "treeSizePage",
}


@pytest.fixture
def teacher(user):
    user.press(Key.Key_F5)
    assert user.window.isFullScreen()
    user.window.resize(1366, 768)  # the offscreen platform's screen is a small square
    user.window.presenter.restyle()
    user.settle()
    return user


def on_show(user):
    return [
        title
        for title, name in PANES.items()
        if any(one.isVisible() for one in user.window.findChildren(QWidget, name))
    ]


def hidden(user):
    return [node + 1 for node in user.canvas.drawing.placed if user.card(node + 1).title == "?"]


@pytest.mark.parametrize("subject", PANES)
def test_one_thing_fills_the_screen_in_large_text(teacher, subject):
    teacher.tab(subject)
    assert on_show(teacher) == [subject]
    pane = teacher.find(PANES[subject])
    assert pane.width() * pane.height() > 0.88 * 1366 * 768
    assert theme.look.scale >= 1.3
    teacher.press(Key.Key_Escape)
    assert not teacher.window.isFullScreen() and theme.look.scale == 1
    assert teacher.grid.isVisible() and teacher.find("toolbar").isVisible()


@pytest.mark.parametrize(("page", "shown"), [("Tree size", "Tree size"), ("Stability", "Tree")])
def test_presenting_starts_with_the_page_on_show_if_it_can(user, page, shown):
    user.tab("Test", page)
    user.press(Key.Key_F5)
    assert on_show(user) == [shown]


def test_a_clicker_reveals_one_node_at_a_time(teacher):
    teacher.tab("Leaves")
    seen = [hidden(teacher)]
    for key in (Key.Key_Space, Key.Key_PageDown, Key.Key_PageUp, Key.Key_Space, Key.Key_Space):
        teacher.press(key)
        seen.append(hidden(teacher))
    assert seen == [[3, 4, 5], [4, 5], [5], [4, 5], [5], []]
    teacher.tab("All below the root")
    assert hidden(teacher) == [2, 3]
    teacher.click("revealButton")
    assert hidden(teacher) == [3, 4, 5]
    teacher.click("leavePresenting")
    assert hidden(teacher) == []


def test_space_folds_again_afterwards(teacher):
    teacher.press(Key.Key_F5)
    teacher.canvas.setFocus()
    teacher.press(Key.Key_Space)
    assert len(teacher.canvas.drawing.placed) == 1


def test_editing_the_table_shows_the_tree_beside_it(teacher):
    teacher.tab("Table")
    teacher.edit(5, "label", "churn")
    assert on_show(teacher) == ["Tree", "Table"]
    assert "late_payment" in teacher.tree


def test_a_panes_key_shows_it_and_then_the_tree(teacher):
    for expected in ("Splits", "Tree"):
        teacher.press(Key.Key_3, CTRL)
        assert on_show(teacher) == [expected]


def test_the_bar_fades_until_the_pointer_moves(monkeypatch, teacher):
    bar = teacher.find("presentBar")
    monkeypatch.setattr(present_bar, "_LOOKS_BEFORE_FADING", 3)
    QCursor.setPos(QPoint(200, 200))
    teacher.wait_until(lambda: bar.opacity.opacity() == 0)
    monkeypatch.setattr(present_bar, "_LOOKS_BEFORE_FADING", 999)
    QCursor.setPos(QPoint(300, 300))
    teacher.wait_until(lambda: bar.opacity.opacity() == 1)


def test_a_pages_key_presents_that_page(user):
    user.press(Key.Key_F5)
    user.press(Key.Key_2, Qt.KeyboardModifier.AltModifier)
    assert user.find("regionPlot").isVisible() and not user.canvas.isVisible()


def test_notes_on_the_file_wait_until_presenting_ends(user, replies, tmp_path):
    replies.file = tmp_path / "plants.csv"
    replies.file.write_text("My plants\n\nheight,label\n1,a\n2,a\n3,b\n4,b\n")
    user.press(Key.Key_O, CTRL)
    note = user.text("notices")
    assert "My plants" in note
    user.press(Key.Key_F5)
    assert not user.find("notices").isVisible()
    replies.file = tmp_path / "nowhere" / "plants.leafwise"
    user.press(Key.Key_S, CTRL)
    assert user.find("notices").isVisible() and "plants.leafwise" in user.text("notices")
    user.click("dismissNotice")
    user.press(Key.Key_F5)
    assert user.text("notices") == note

"""What a pupil with no manual trips on."""

import pytest
from PySide6.QtCore import QEvent, QPoint, QRect, Qt
from PySide6.QtGui import QImage, QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QScrollArea, QWidget

from core.formats.samples import open_sample
from core.teach.practice import typed_values
from core.teach.split_exercises import where_it_lands
from gui.data.pane import DataPane
from gui.widgets.controls import part_in_sight
from tests.gui.user import CTRL, NONE, SHIFT, Key


def begin(user, lesson, steps=0):
    user.window.commands[f"lesson:{lesson}"].trigger()
    user.settle()
    for _ in range(steps):
        user.window.commands["nextStep"].trigger()
        user.settle()


def is_in_full_view(widget):
    return part_in_sight(widget) == widget.rect()


@pytest.mark.parametrize(("heading", "first", "second"), [("label", "a", "b"), ("visits", *"78")])
def test_keys_that_wait_behind_enter_go_to_the_next_cell(user, heading, first, second):
    user.click_cell(user.grid, 0, heading)
    for text in (first, "\r", second, "\r"):  # with no pause in which a queued call could run
        key = Key.Key_Return if text == "\r" else Key(ord(text.upper()))
        press = QKeyEvent(QEvent.Type.KeyPress, key, NONE, text)
        QApplication.sendEvent(QApplication.focusWidget(), press)
    user.settle()
    assert user.column(heading)[:2] == [first, second]


def test_practice_shows_its_whole_question_and_says_why_commands_are_off(user):
    user.press(Key.Key_P, CTRL)
    user.come_to_rest()
    assert user.find("coach").findChild(QScrollArea).verticalScrollBar().maximum() == 0
    assert "some commands are off" in user.window.status.line.whole
    user.press(Key.Key_B, CTRL)  # which would be off anyway
    assert not user.find("notices").isVisible()
    user.press(Key.Key_E, CTRL)
    assert "Answer it, or click Leave" in user.text("notices")
    user.click("leaveLesson")
    assert not user.find("notices").isVisible()


def test_the_test_tab_says_why_it_is_shut_and_leads_back_to_the_question(user):
    begin(user, 3)
    user.tab("Test")
    assert "would give the answer away" in user.text("accuracyPanel")
    user.click("toTree")
    assert user.grid.isVisible()


def test_one_undo_too_many_stays_on_the_lessons_table(user):
    begin(user, 1)
    begin(user, 2)
    user.undo()
    assert user.workspace.document.title == "Customer churn"
    assert "as far back as this lesson goes" in user.text("notices")
    user.click("leaveLesson")
    user.undo()
    assert user.workspace.document.title == "Sixteen animals"


def test_on_a_wordy_table_the_verdict_and_the_tree_stay_in_view(launch):
    user = launch(open_sample("credit"))
    user.window.resize(1366, 720)
    user.come_to_rest()
    assert is_in_full_view(user.find("verdict"))
    user.press(Key.Key_U, CTRL)
    user.come_to_rest()
    card = user.find("askCard")
    covered = QRect(card.mapToGlobal(card.rect().topLeft()), card.size())
    nodes = map(user.canvas.place_on_screen, user.canvas.drawing.placed)
    assert card.isVisible() and not any(map(covered.intersects, nodes))


def test_beside_a_lesson_the_worked_leaf_needs_no_scrolling(user):
    user.window.resize(1366, 720)
    begin(user, 9, steps=6)
    user.come_to_rest()
    user.click("showWorkedLeaf")
    user.come_to_rest()
    assert all(is_in_full_view(user.find(one)) for one in ("costsTile", "workedLeaf"))
    user.click("showRocCurve")
    assert user.find("rocTile").isVisible() and not user.find("workedLeaf").isVisible()


def test_a_survey_reads_plainly(launch):
    user = launch(open_sample("class_survey"))
    assert "12 of the 32 rows are yes." in user.text("inspector")
    fit = user.workspace.fit
    asked = where_it_lands(fit, typed_values(fit.table, 0), fit.table.row_name(0))
    assert asked.text.splitlines()[:2] == ["The answers of row 1:", "• hours of sleep = 8"]


def test_a_kept_tree_is_not_compared_with_one_of_another_table(user):
    user.press(Key.Key_J, CTRL)
    user.open_sample("animals")
    user.press(Key.Key_J, CTRL)
    assert user.workspace.document.notebook.entries[-1].change == "Another table, Sixteen animals."


def test_no_menu_is_longer_than_sixteen_lines(user):
    for title in user.window.menuBar().actions():
        lines = [one for one in title.menu().actions() if one.isVisible() and one.text()]
        assert len(lines) <= 16, title.text()


def test_the_second_lesson_stays_as_simple_as_the_first(user):
    begin(user, 2)
    for _ in user.find("coach").activity.lesson.steps:
        assert user.workspace.is_simple
        user.press(Key.Key_Right, Qt.KeyboardModifier.AltModifier)


def test_a_row_is_followed_down_the_tree_that_shows_its_conditions(user):
    user.tab("Test")
    begin(user, 4, steps=2)
    assert user.grid.isVisible() and user.canvas.hasFocus()


def test_a_panes_tools_wait_for_the_pointer(user):
    def is_drawn():
        picture = user.window.grab(QRect(arrows.mapTo(user.window, QPoint()), arrows.size()))
        return picture.toImage().convertToFormat(QImage.Format.Format_Indexed8).colorCount() > 1

    arrows = user.find("canvasPane").findChild(QWidget, "enlarge")
    for under, is_wanted in ((user.grid, False), (user.canvas, True), (user.grid, False)):
        QTest.mouseMove(user.window.windowHandle(), under.mapTo(user.window, QPoint(30, 90)))
        user.settle()
        assert is_drawn() == user.find("zoomTools").isVisible() == is_wanted


def test_the_menus_act_on_the_table_as_it_is_while_no_grid_is_on_show(user):
    user.open_sample("credit")
    user.click_cell(user.grid, 500, 8)
    user.tab("Test")
    user.open_sample("churn")
    user.tab("Test")
    QApplication.clipboard().setText("J\t7\t1\tstay")
    user.menu("Edit", "Paste")
    user.tab("Tree")
    assert user.column("customer") == list("ABCDEFGHIJ")


def test_a_column_can_be_selected_while_presenting(user):
    user.click_cell(user.grid, 0, "visits")
    user.press(Key.Key_F5)
    user.press(Key.Key_Space, CTRL | SHIFT)
    user.press(Key.Key_F5)
    assert user.window.stage.pane(DataPane).sheet.headers.current == 1

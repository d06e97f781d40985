"""The window without a mouse."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from core.formats.samples import open_sample
from tests.gui.user import CTRL, NONE, SHIFT, Key

ALT = Qt.KeyboardModifier.AltModifier


def focus():
    return QApplication.focusWidget().objectName()


def stops(user, key, count, modifier=NONE):
    names = []
    for _ in range(count):
        user.press(key, modifier)
        names.append(focus())
    return names


def hold(user, key, repeats):
    """As a busy X11 desktop reports it: some repeats look like real releases."""
    widget = QApplication.focusWidget()
    for repeat in range(repeats):
        for kind in (QEvent.Type.KeyPress, QEvent.Type.KeyRelease):
            is_repeat = repeat % 2 == 1 and repeat < repeats - 1
            QApplication.sendEvent(widget, QKeyEvent(kind, key, NONE, "", is_repeat))
    user.settle()


def test_tab_follows_the_screen_even_for_pages_made_later(user):
    user.press(Key.Key_3, ALT)
    user.reach("accuracyPanelTabs").setFocus()
    forwards = stops(user, Key.Key_Tab, 3)
    assert forwards == ["holdOut", "reshuffle", "seed"]
    assert user.find("scoresPage").isAncestorOf(user.find(stops(user, Key.Key_Tab, 1)[0]))
    assert stops(user, Key.Key_Backtab, 3, SHIFT) == forwards[::-1]


def test_f6_visits_the_panes_on_show_and_rings_the_tree(user):
    user.press(Key.Key_2, CTRL)
    assert not user.find("focusRing").isVisible()
    assert stops(user, Key.Key_F6, 4) == ["drawerTabs", "tabs", "dataGrid", "treeCanvas"]
    assert user.find("focusRing").target is user.canvas
    assert stops(user, Key.Key_F6, 2, SHIFT) == ["dataGrid", "tabs"]
    assert not user.find("focusRing").isVisible()


def test_a_control_that_hides_hands_the_keys_to_nothing_that_acts(user):
    user.click_node(2)
    user.reach("makeLeafButton").setFocus()
    user.press(Key.Key_Return)
    assert focus() == "drawerTabs"
    user.grid.setFocus()
    user.press(Key.Key_1, CTRL)
    assert focus() == "treeCanvas"


def test_arrow_keys_turn_the_pages(user):
    user.reach("drawerTabs").setFocus()
    user.press(Key.Key_Right)
    assert user.find("flipTable").isVisible()


def test_the_limits_can_be_reached_and_left(user):
    user.menu("Tree", "Limits")
    assert stops(user, Key.Key_Tab, 2) == ["min_samples_split", "min_samples_leaf"]
    user.type("3")
    assert stops(user, Key.Key_Tab, 3) == ["min_gain", "min_relative_gain", "pruningChoice"]
    user.press(Key.Key_Down)
    assert stops(user, Key.Key_Tab, 2) == ["ccp_alpha", "multiway"]
    user.press(Key.Key_Backtab, SHIFT)
    user.type("0,5")
    user.press(Key.Key_Escape)
    assert QApplication.activePopupWidget() is None
    settings = user.workspace.document.settings
    assert (settings.min_samples_leaf, settings.ccp_alpha) == (3, 0.5)


def test_a_held_arrow_is_one_undo_step(launch):
    user = launch(open_sample("penguins"))
    start = user.workspace.document
    user.click_cell(user.grid, 0, "island")
    for tab, plot in (("Splits", "thresholdPlot"), ("Regions", "regionPlot")):
        user.tab(tab)
        user.reach(plot).setFocus()
        hold(user, Key.Key_Right, 6)
        assert user.workspace.document is not start
        user.undo()
        assert user.workspace.document is start


def test_words_after_keeping_a_tree_go_to_the_journal_and_undo(user):
    user.click_cell(user.grid, 0, "label")
    user.press(Key.Key_J, CTRL)
    user.type("F matters")
    assert user.workspace.document.notebook.entries[0].sentence == "F matters"
    user.press(Key.Key_Z, CTRL)
    assert user.find("journalSentence").toPlainText() == ""


def test_a_new_table_is_typed_row_by_row_and_grows(user):
    user.press(Key.Key_N, CTRL)
    for row in range(10):
        for text in (str(row), "5"):
            user.type(text)
            user.press(Key.Key_Tab)
        user.type("ab"[row > 4])
        user.press(Key.Key_Return if row % 2 else Key.Key_Tab)
    assert user.column("feature 1") == [*"0123456789", ""]
    assert user.column("label") == [*"aaaaabbbbb", ""]


def test_tab_does_not_pass_over_a_refusal(user):
    user.click_cell(user.grid, 0, "visits")
    user.type("many")
    user.press(Key.Key_Tab)
    assert user.grid.refusal.isVisible()
    user.type("9")
    user.press(Key.Key_Return)
    assert user.column("visits")[0] == "9"


def test_a_dialogs_first_number_is_typed_over(user):
    user.menu("Lessons", "Make a worksheet")
    assert QTest.qWaitForWindowActive(QApplication.activeModalWidget())
    user.type("2")
    assert QApplication.focusWidget().text() == "2"

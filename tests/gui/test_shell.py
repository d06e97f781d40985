"""The menu bar, tabs, enlarging, hiding, the toolbar and the welcome card."""

from collections import Counter

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QSplitter, QToolButton

from gui.teaching.welcome import Welcome
from tests.gui.user import CTRL, LEFT, SHIFT, Key

THE_MACS_OWN = [
    f"Ctrl+{key}"
    for key in [
        "H",
        "Alt+H",
        "M",
        "Alt+M",
        "Space",
        "Alt+Space",
        "Tab",
        "`",
        ",",
        ".",
        "Alt+D",
        "Shift+Q",
        "Shift+3",
        "Shift+4",
    ]
]


def enlarge_button(user, pane):
    return next(
        one
        for one in user.find(pane).findChildren(QToolButton, "enlarge")
        if one.target is user.find(pane)
    )


def sizes(user):
    user.settle()
    return {
        name: user.find(name).size() for name in ("gridPane", "canvasPane", "drawer", "inspector")
    }


def test_every_command_is_in_the_menu_bar_under_a_name_of_its_own(user):
    def entries(menu):
        for action in menu.actions():
            if action.menu():
                yield from ((menu, action.text(), *rest[1:]) for rest in entries(action.menu()))
            elif action.text():
                yield menu, action.text().partition("\t")[0]

    listed = Counter(
        entry[1:] for top in user.window.menuBar().actions() for entry in entries(top.menu())
    )
    assert max(listed.values()) == 1
    texts = {entry[-1] for entry in listed}
    commands = user.window.commands.commands
    assert [
        name for name in commands if user.window.findChild(QAction, name).text() not in texts
    ] == []


@pytest.mark.parametrize("platform", ["linux", "darwin"])
def test_no_two_commands_share_a_key(user, platform):
    commands = user.window.commands.commands.values()
    keys = [(key.toString(), one.within) for one in commands for key in one.shortcuts(platform)]
    everywhere = [key for key, within in keys if within is None]
    assert len(set(keys)) == len(keys)
    assert not [key for key, within in keys if within is not None and key in everywhere]


def test_keys_suit_a_mac(user):
    """There Option types letters and moves by words, and function keys need another finger."""
    option, command = Qt.KeyboardModifier.AltModifier, CTRL
    for one in user.window.commands.commands.values():
        first = one.keys[0] if isinstance(one.keys, tuple) and one.keys else one.keys
        if isinstance(first, QKeySequence.StandardKey):  # Qt has the Mac's own for these
            continue
        for key in one.shortcuts("darwin")[:1]:
            held = key[0].keyboardModifiers()
            assert not (held & option) or held & command or key[0].key() == Key.Key_Down, one.name
            assert not Key.Key_F1 <= key[0].key() <= Key.Key_F12, one.name
            assert key not in map(QKeySequence, THE_MACS_OWN), one.name


@pytest.mark.parametrize("pane", ["gridPane", "canvasPane", "drawer", "inspector"])
def test_a_pane_fills_the_window_and_comes_back(user, pane):
    before = sizes(user)
    user.click(enlarge_button(user, pane))
    assert user.find(pane).size() == user.window.stage.size()
    user.press(Key.Key_Escape)
    assert sizes(user) == before


@pytest.mark.parametrize("name", ["thresholdPlot", "probabilityChart"])
def test_a_plot_fills_the_window_stays_live_and_comes_back(user, name):
    plot = user.reach(name)
    before = plot.geometry(), plot.parent()
    plot.setFocus()
    user.press(Key.Key_E, CTRL | SHIFT)
    assert plot.width() > 1300 and plot.height() > 550
    picture = plot.grab().toImage()
    user.grid.model().setData(user.grid.model().index(5, user.place("label")), "churn")
    user.settle()
    assert plot.height() > 550 and plot.grab().toImage() != picture
    user.undo()
    user.press(Key.Key_Escape)
    user.settle()
    assert (plot.geometry(), plot.parent()) == before


def test_an_enlarged_plot_does_not_outlast_its_hiding(user):
    user.reach("thresholdPlot").setFocus()
    user.press(Key.Key_E, CTRL | SHIFT)
    user.press(Key.Key_B, CTRL | SHIFT)
    assert not user.find("thresholdPlot").isVisible() and not user.find("spotlight").isVisible()
    user.press(Key.Key_B, CTRL | SHIFT)
    assert user.find("thresholdPlot").isVisible()


def test_hiding_a_pane_gives_its_room_to_the_tree(user):
    before = sizes(user)
    for key in (Key.Key_1, Key.Key_2, Key.Key_3):
        user.press(key, CTRL)
    tree, room = user.find("canvasPane").size(), user.window.stage.size()
    assert tree.width() == room.width() and room.height() - tree.height() < 45
    for key in (Key.Key_1, Key.Key_2, Key.Key_3):
        user.press(key, CTRL)
    assert sizes(user) == before


def test_the_layout_is_remembered(launch):
    user = launch()
    usual = sizes(user)
    handle = user.window.stage.findChild(QSplitter).handle(2)  # at the right of the grid
    QTest.mousePress(handle, LEFT, pos=QPoint(0, 50))
    QTest.mouseMove(handle, QPoint(-90, 50))
    QTest.mouseRelease(handle, LEFT, pos=QPoint(0, 50))
    user.press(Key.Key_2, CTRL)
    width = user.find("gridPane").width()
    assert width < usual["gridPane"].width() - 80
    user.tab("Test", "Tree")
    assert user.find("gridPane").width() == width
    user.window.close()
    again = launch()
    assert again.find("gridPane").width() == width
    assert not again.find("inspector").isVisible()


def test_a_narrow_toolbar_folds_its_settings_into_one_button(user):
    assert not user.find("settingsButton").isVisible()
    user.window.resize(900, 700)
    user.settle()
    assert not user.find("depthChoice").isVisible()
    user.window.point_at("max_depth")
    assert user.find("pointer").target is user.find("settingsButton")
    user.click("settingsButton")
    user.choose("depthChoice", "1")
    assert user.tree.endswith("2 leaves.")
    assert user.find("min_samples_leaf").isVisible()
    QApplication.activePopupWidget().close()


@pytest.mark.parametrize("answer", ["firstLesson", "dismissWelcome"])
def test_the_welcome_card_shows_until_it_is_answered(launch, answer):
    user = launch()
    user.window.stage.pane(Welcome).greet()
    user.edit(0, "visits", "2")
    user.undo()
    assert "visits ≤ 3" in user.tree
    user.click(answer)
    assert user.find("coach").isVisible() == (answer == "firstLesson")
    assert not user.find("welcome").isVisible()
    again = launch()
    again.window.stage.pane(Welcome).greet()
    assert not again.find("welcome").isVisible()


def test_a_lesson_stays_in_sight_on_every_tab(user):
    user.menu("Lessons", "3.")
    for tab in ("Test", "Journal", "Tree"):
        user.tab(tab)
        assert user.reach("answer").visibleRegion().boundingRect().height() > 20

"""Nothing is cut off, covered or moved from under the pointer."""

import pytest
from PySide6.QtCore import QPoint, QRect, QSize
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel, QToolButton

from core.formats.samples import open_sample
from gui import app
from tests.gui.seeing import painted
from tests.gui.user import CTRL, LEFT, Key


def place(widget):
    return QRect(widget.mapTo(widget.window(), QPoint()), widget.size())


def settle_layout(user):
    for _ in range(5):
        user.settle()


@pytest.fixture
def cramped(launch):
    """A 1366 by 768 screen at 125%."""
    user = launch(open_sample("penguins"))
    user.window.resize(1093, 590)
    settle_layout(user)
    return user


def test_a_small_screen_is_filled_not_overrun(user):
    user.window.hide()
    app.show_within(user.window, QSize(1366, 768))
    assert user.window.isMaximized()


def test_class_names_keep_their_room(cramped):
    assert {"Adelie", "Chinstrap", "Gentoo"} <= {
        one.text for one in painted(cramped.find("probabilityChart"))
    }


def test_a_long_story_is_shown_whole(cramped):
    cramped.reach("thresholdPlot").setFocus()
    cramped.press(Key.Key_Left)
    settle_layout(cramped)
    text = cramped.find("changeStrip").text
    assert text.height() >= text.heightForWidth(text.width())


def test_the_narrowest_toolbar_cuts_no_button_short(user):
    user.window.resize(100, 500)
    settle_layout(user)
    for own in user.find("toolbar").findChildren(QToolButton):
        assert not own.isVisible() or own.width() >= own.sizeHint().width()


def test_good_news_moves_nothing(user, replies, tmp_path):
    before, replies.file = place(user.grid), tmp_path / "mine.leafwise"
    user.press(Key.Key_S, CTRL)
    assert "Saved" in user.text("status")
    assert place(user.grid) == before
    user.edit(5, "label", "churn")
    assert "2 leaves" in user.text("status")


def test_a_carried_header_is_a_small_tag(user):
    viewport, start = user.header_point("visits")
    user.drag(viewport, start, start + QPoint(400, 200), release=False)
    (ghost,) = (one for one in user.window.findChildren(QLabel) if one.property("role") == "ghost")
    assert ghost.width() < 100
    assert ghost.height() < 40
    QTest.mouseRelease(viewport, LEFT, pos=start)


def test_an_axis_widens_with_its_text(user):
    plot = user.find("thresholdPlot")
    before = plot.ticks_width
    user.menu("View", "Text size", "Larger")
    assert plot.ticks_width > before

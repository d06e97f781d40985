"""What a pupil with no manual trips on."""

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from gui.widgets.ring import part_in_view
from tests.gui.user import NONE, Key


def begin(user, lesson, steps=0):
    user.window.commands[f"lesson:{lesson}"].trigger()
    user.settle()
    for _ in range(steps):
        user.window.commands["nextStep"].trigger()
        user.settle()


def is_in_full_view(widget):
    return part_in_view(widget) == widget.rect()


@pytest.mark.parametrize(("heading", "first", "second"), [("label", "a", "b"), ("visits", *"78")])
def test_keys_that_wait_behind_enter_go_to_the_next_cell(user, heading, first, second):
    user.click_cell(user.grid, 0, heading)
    for text in (first, "\r", second, "\r"):  # with no pause in which a queued call could run
        key = Key.Key_Return if text == "\r" else Key(ord(text.upper()))
        press = QKeyEvent(QEvent.Type.KeyPress, key, NONE, text)
        QApplication.sendEvent(QApplication.focusWidget(), press)
    user.settle()
    assert user.column(heading)[:2] == [first, second]

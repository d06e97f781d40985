"""Workbooks that would take the window down, or hold it up."""

from dataclasses import replace

from PySide6.QtTest import QTest

from core.formats.tables import workbooks
from tests.core import child_jobs
from tests.core.formats.tables.helpers import WORKBOOKS
from tests.core.formats.tables.made_workbooks import far_cells_ods
from tests.gui.user import CTRL, Key
from tests.systems import living_children


def make_reading_endless(monkeypatch):
    monkeypatch.setattr(workbooks, "read_cells", child_jobs.never_answer)


def test_a_workbook_that_needs_too_much_memory_is_refused(user, replies, tmp_path, monkeypatch):
    monkeypatch.setattr(workbooks, "LIMITS", replace(workbooks.LIMITS, memory=100_000_000))
    tree, replies.file = user.tree, tmp_path / "tiny.ods"
    replies.file.write_bytes(far_cells_ods(rows=100_000))
    user.press(Key.Key_O, CTRL)
    assert "“tiny.ods” needs more than 100 MB of memory" in user.text("notices")
    assert user.tree == tree


def test_cancel_stops_the_reading_of_even_a_small_workbook(user, replies, monkeypatch):
    make_reading_endless(monkeypatch)
    tree, replies.file = user.tree, WORKBOOKS / "plants.xlsx"
    QTest.keyClick(user.window, Key.Key_O, CTRL)
    user.wait_until(lambda: living_children() and user.find("cancel").isVisible())
    user.click("cancel")
    assert not living_children()
    assert user.tree == tree


def test_closing_import_options_stops_its_preview(user, replies, monkeypatch):
    replies.file = WORKBOOKS / "plants.xlsx"
    user.press(Key.Key_O, CTRL)
    make_reading_endless(monkeypatch)
    user.window.commands["importOptions"].trigger()
    user.wait_until(living_children)
    QTest.keyClick(user.find("importDialog"), Key.Key_Escape)
    user.settle()
    assert not living_children()

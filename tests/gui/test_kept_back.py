"""By hand, nothing tells a test row's answer before the tree is tested."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from core.evaluate.sampling import hold_out
from core.explain.regions import Plane
from core.explain.rows import Sort
from core.formats.samples import open_sample
from tests.gui.user import CTRL, Key


def test_it_cannot_be_edited_copied_sorted_by_or_seen_in_regions(user):
    document = hold_out(open_sample("iris"), 0.2, 1).document
    user.workspace.open(replace(document, settings=document.settings.changed(by_hand=True)))
    user.settle()
    model, target, held = user.grid.rows, document.table.target, np.flatnonzero(document.is_test)

    def copied():
        user.click_cell(user.grid, 0, target.name)
        user.press(Key.Key_A, CTRL)
        user.press(Key.Key_C, CTRL)
        return [line.split("\t")[-1] for line in QApplication.clipboard().text().splitlines()[1:]]

    cell = model.index(int(held[0]), model.place_of(target.id))
    assert not cell.data(Qt.ItemDataRole.EditRole)
    assert not cell.flags() & Qt.ItemFlag.ItemIsEditable
    assert [not text for text in copied()] == document.is_test.tolist()
    assert not document.is_test[Plane(user.workspace.fit, *document.table.features[:2]).rows].any()
    model.sorting = Sort(target.id)
    model.rebuild()
    assert model.rows[-len(held) :].tolist() == held.tolist()
    user.workspace.show_test()
    user.settle()
    assert all(copied())

"""Views repaint only what has changed, so what is on the screen is checked against a new paint."""

import numpy as np
import pytest
from PySide6.QtGui import QImage

from core.document import cell_edits
from core.evaluate.sampling import hold_out
from core.formats.samples import open_sample
from tests.benchmarks.window import Paints


def stale_pixels(user):
    user.come_to_rest()
    user.settle()
    window, kind = user.window, QImage.Format.Format_RGB32
    shown = window.screen().grabWindow(window.winId()).toImage().convertToFormat(kind)
    fresh = window.grab().toImage().convertToFormat(kind)
    one, other = (np.frombuffer(image.constBits(), np.uint8) for image in (shown, fresh))
    return np.count_nonzero(np.abs(one.astype(np.int16) - other) > 48)


def relabel(user, row):
    target = user.workspace.document.table.target
    other = next(text for text in map(target.text, range(999)) if text != target.text(row))
    user.workspace.attempt(cell_edits.set_cell, row, target.id, other)


@pytest.mark.parametrize("sample", ["churn", "penguins", "auto_mpg"])
def test_nothing_stale_stays_on_the_screen(launch, sample):
    user = launch(open_sample(sample))
    workspace = user.workspace
    for name, act in {
        "an edit": lambda: relabel(user, 1),
        "focus on a plot": lambda: user.find("thresholdPlot").setFocus(),
        "focus elsewhere": user.canvas.setFocus,
        "a node": lambda: workspace.select(2),
        "holding out": lambda: workspace.attempt(hold_out, 0.3, 1),
        "other test rows": lambda: workspace.attempt(hold_out, 0.3, 2),
        "a deletion": lambda: workspace.attempt(
            cell_edits.delete_rows, workspace.document.table.row_ids[:1]
        ),
        "undo": workspace.undo,
    }.items():
        act()
        assert not stale_pixels(user), name


def test_an_edit_paints_each_view_once(launch):
    user = launch(open_sample("penguins"))
    relabel(user, 0)  # the first makes room for the strip under the tree
    user.come_to_rest()
    names = "thresholdPlot", "probabilityChart", "candidateTable"
    paints = [Paints(user.find(name)) for name in names]
    relabel(user, 1)
    user.come_to_rest()
    assert [one.count for one in paints] == [1, 1, 1]

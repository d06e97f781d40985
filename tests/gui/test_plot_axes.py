import pytest
from PySide6.QtTest import QTest


@pytest.mark.parametrize("before", ["", "90%", "1,000,000"])
def test_an_axis_that_changes_its_width_is_painted_afresh(user, before):
    """The screen may ask for a paint before the layout has caught up."""

    def on_screen():
        QTest.qWait(10)
        return plot.screen().grabWindow(user.window.winId()).toImage()

    plot = user.reach("thresholdPlot")
    for label in (before, "100%"):
        plot.frame(plot.x_range, (0, 1), y_ticks=[(0.5, label)])
        plot.viewport().repaint()
        painted = on_screen()
    plot.restyle()
    assert on_screen() == painted

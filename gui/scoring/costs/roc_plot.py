"""The ROC curve. Each point is a leaf changing sides; the large one is the tree as it stands."""

import numpy as np
from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPen

from core.evaluate.outcomes import LeafTally, Roc
from core.explain import outcomes
from core.explain.figure import PlotKind
from core.explain.plot_choice import PlotChoice
from core.language import tr
from core.words import decimals
from gui.plot import KEY_STEPS, share_ticks
from gui.plots.key import dot_swatch, line_swatch
from gui.plots.tile_plot import TilePlot
from gui.theme import colour, px
from gui.widgets import paint

_SPAN = (-0.04, 1.04)
_REACH, _MOST_DOTTED = 14, 60


class RocPlot(TilePlot):
    """Of a tree with two classes."""

    picked = Signal(int)  # a point of the curve
    least_height, above_axes = 200, 2
    choice = PlotChoice(PlotKind.ROC)

    def __init__(self) -> None:
        super().__init__("rocPlot", tr("ROC curve"))
        self.explain(tr("Click a point, or press the arrow keys, to move the cut-off there."))
        self._roc: Roc | None = None
        self._own = (0.0, 0.0)

    def show_curve(self, tally: LeafTally) -> None:
        """Or why there is none."""
        self._roc = tally.roc
        if self._roc is None:
            self.show_instead(outcomes.about_the_roc(tally))
            return
        self._own = tally.own.rates
        key, ticks = {}, share_ticks()
        if self.is_figure:  # which has no heading to say so
            rows = tr("test rows") if tally.is_test else tr("training rows")
            key[rows] = line_swatch("ink", 2, Qt.PenStyle.SolidLine)
            key[tr("this tree")] = dot_swatch("accent", 7)
            key[tr("guessing")] = line_swatch("edge", 1, Qt.PenStyle.DashLine)
            ticks = [(fifths / 5, decimals(fifths / 5, 1)) for fifths in range(6)]
        self.show_axes(tr("False positive rate"), tr("True positive rate (recall)"), key)
        self.frame(_SPAN, _SPAN, ticks, ticks)
        self.setAccessibleDescription(outcomes.about_the_roc(tally))

    def draw_figures(self, painter: QPainter) -> None:
        if (roc := self._roc) is None:
            return
        ends, ink = np.array([0.0, 1.0]), colour("ink")
        self.draw_line(painter, ends, ends, QPen(colour("edge"), 1, Qt.PenStyle.DashLine))
        self.draw_line(painter, roc.false_rates, roc.true_rates, QPen(ink, 2))
        if len(roc.false_rates) <= _MOST_DOTTED:
            self.draw_dots(painter, roc.false_rates, roc.true_rates, ink, px(7))
        own = self._place(*self._own)
        paint.draw_dot(painter, own.x(), own.y(), px(9), colour("paper"))
        paint.draw_dot(painter, own.x(), own.y(), px(7), colour("accent"))
        # A curve under the diagonal leaves the opposite corner free.
        at, align = ((1, 0.07), paint.RIGHT) if roc.area >= 0.5 else ((0, 0.93), paint.LEFT)
        corner, text = self._place(*at), outcomes.area_text(roc.area)
        paint.draw_text(painter, corner.x(), corner.y(), text, px(12), colour("muted"), align=align)

    def _place(self, false_rate: float, true_rate: float) -> QPointF:
        return QPointF(self.x_pixel(false_rate), self.y_pixel(true_rate))

    def _nearest(self, roc: Roc, to: QPointF) -> tuple[int, float]:
        """A point of the curve, and how many pixels away it is."""
        across, up = self.x_pixel(roc.false_rates), self.y_pixel(roc.true_rates)
        distances = np.hypot(across - to.x(), up - to.y())
        return int(distances.argmin()), float(distances.min())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._roc is not None and event.button() == Qt.MouseButton.LeftButton:
            point, distance = self._nearest(self._roc, event.position())
            if distance <= px(_REACH):
                self.picked.emit(point)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._roc is not None and (step := KEY_STEPS.get(event.key())):
            point, _ = self._nearest(self._roc, self._place(*self._own))
            self.picked.emit(min(max(point + step, 0), len(self._roc.probabilities)))
        else:
            event.ignore()

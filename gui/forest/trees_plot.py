"""Out-of-bag and test scores against the number of trees."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPen

from core.arrays import Floats
from core.evaluate.forests import ForestCurve
from core.explain.figure import PlotKind
from core.explain.plot_choice import PlotChoice
from core.language import Message, tr, whole
from gui.plot import Ticks, padded
from gui.plots.key import line_swatch
from gui.plots.tile_plot import TilePlot
from gui.theme import colour, px

_TEST, _OUT_OF_BAG = Message("test"), Message("out of bag")
_STROKES = {
    _TEST: ("ink", 1.8, Qt.PenStyle.SolidLine),
    _OUT_OF_BAG: ("accent", 1.8, Qt.PenStyle.DashLine),
}
_MOST_DOTS = 20
_LEAST_SPAN = 0.05  # of a share, so that one row in hundreds does not look like a cliff


class TreesPlot(TilePlot):
    """It ends at the forest on show."""

    least_height = 90
    choice = PlotChoice(PlotKind.FOREST_CURVE)

    def __init__(self) -> None:
        super().__init__("forestCurve", tr("Scores against the number of trees"))
        self.series: dict[Message, Floats] = {}
        self._shown: object = None

    def show_instead(self, notice: str) -> None:
        self.series = {}
        super().show_instead(notice)

    def show_curve(self, curve: ForestCurve) -> None:
        """A line that has no scores is left out."""
        scores = [own.tobytes() for own in (curve.out_of_bag, curve.test) if own is not None]
        shown, self._shown = self._shown, (curve.yardstick, scores)
        if self.series and shown == self._shown:
            return
        both = {_TEST: curve.test, _OUT_OF_BAG: curve.out_of_bag}
        self.series = {
            name: own for name, own in both.items() if own is not None and not np.isnan(own).all()
        }
        if not self.series:
            self.show_instead(tr("Every tree drew every row, so there is no out-of-bag score."))
            return
        yardstick, trees = curve.yardstick, len(curve.out_of_bag)
        key = {name(): line_swatch(*_STROKES[name]) for name in self.series}
        self.show_axes(tr("Number of trees"), yardstick.name, key)
        self.setAccessibleDescription("")
        low, high = (end([*self.series.values()]) for end in (np.nanmin, np.nanmax))
        up = padded(min(low, high - _LEAST_SPAN) if yardstick.is_share else low, high, 0.1)
        ticks = self.percent_ticks if yardstick.is_share else self.round_ticks
        across = padded(1, max(trees, 2), 0.05)
        self.frame(across, up, self._tree_ticks(trees), ticks(*up))

    def _tree_ticks(self, trees: int) -> Ticks:
        counts = (round(one) for one, _ in self.round_ticks(0, trees, 120) if one == round(one))
        return [(one, whole(one)) for one in sorted({1, *counts}) if 1 <= one <= trees]

    def draw_figures(self, painter: QPainter) -> None:
        for name, scores in self.series.items():
            tone, weight, dash = _STROKES[name]
            known = np.flatnonzero(~np.isnan(scores))
            painter.setPen(QPen(colour(tone), weight, dash))
            painter.drawPolyline(self.points(known + 1, scores[known]))
            if len(scores) <= _MOST_DOTS:
                self.draw_dots(painter, known + 1, scores[known], colour(tone), px(5))

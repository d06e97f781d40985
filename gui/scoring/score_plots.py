"""The Scores page's plots: the tree beside its baseline, and predicted against actual."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QLinearGradient, QPainter, QPen

from core.arrays import Mask
from core.evaluate.scores import Scores
from core.explain import accuracy, plain
from core.explain.figure import PlotKind
from core.explain.plot_choice import PlotChoice
from core.fit import Fit
from core.language import tr
from core.tree.tasks import CLASSIFICATION
from gui.plot import padded
from gui.plots.key import block_swatch, line_swatch
from gui.plots.tile_plot import TilePlot
from gui.theme import PRINT, colour, faded, look, px, value_colour
from gui.widgets import paint

_MOST_POINTS, _MOST_LARGE_POINTS = 5_000, 1_500
_SHADES = 32  # points of one shade are drawn in one call
_DIAGONAL = ("neutral", 1.0, Qt.PenStyle.DashLine)


class AgainstBaseline(TilePlot):
    """A pair of bars for the training rows, and another for any test rows."""

    least_height, above_axes = 110, 14
    choice = PlotChoice(PlotKind.BASELINE)

    def __init__(self) -> None:
        super().__init__("baselinePlot", "")
        self._scores: Sequence[Scores] = ()

    def show_scores(self, scores: Sequence[Scores], *, is_simple: bool) -> None:
        """The axis starts at 0, so that the bars compare fairly."""
        self._scores, task = scores, scores[0].task
        highest = max(max(one.score, one.baseline) for one in scores)
        up = 0.0, 1.0 if task is CLASSIFICATION else padded(0, highest)[1]
        baseline = tr("no tree") if is_simple else tr("baseline")
        key = {tr("this tree"): block_swatch("accent"), baseline: block_swatch(_baseline_tone())}
        self.show_axes(
            tr("Rows scored"), plain.score_name(task) if is_simple else task.score_name(), key
        )
        self.setAccessibleName(
            tr("With the tree and without") if is_simple else tr("The tree beside its baseline")
        )
        names = list(enumerate(map(accuracy.rows_name, scores)))
        self.frame((-0.5, len(scores) - 0.5), up, names, self.score_ticks(task, *up))

    def draw_figures(self, painter: QPainter) -> None:
        width, foot = min(self.area.width() / 7, px(64)), self.area.bottom()
        painter.setPen(paint.NO_PEN)
        for place, one in enumerate(self._scores):
            x = self.x_pixel(place)
            for left, score, tone in (
                (x - width - 2, one.score, "accent"),
                (x + 2, one.baseline, _baseline_tone()),
            ):
                top = self.y_pixel(score)
                painter.setBrush(colour(tone))
                painter.drawRoundedRect(QRectF(left, top, width, foot - top), 3, 3)
                if self.is_figure:  # on screen, the table above has them
                    text, y = one.task.score_text(score), top - px(8)
                    ink, middle = colour("ink"), left + width / 2
                    paint.draw_text(painter, middle, y, text, px(11), ink, True, paint.CENTRE)
                    painter.setPen(paint.NO_PEN)


def _baseline_tone() -> str:
    return "line" if look.theme is PRINT else "edge"


class AgainstActual(TilePlot):
    """A point for each row, in its prediction's colour. A strip up the axis is the key to those."""

    least_height = 240

    def __init__(self) -> None:
        super().__init__("predictedPlot", tr("Predicted against actual"), is_ruled=False)
        self._actual = self._predicted = self._shades = self._scale = np.zeros(0)

    def show_rows(self, fit: Fit, among: Mask) -> None:
        """Of very many rows, an even selection."""
        data, rows = fit.data, np.flatnonzero(among)
        rows = rows[:: len(rows) // _MOST_POINTS + 1]
        self._actual, self._predicted = data.values[rows], fit.tree.means[fit.leaf_of_row[rows]]
        self._shades = (data.value_positions(self._predicted) * _SHADES).round()
        self.show_axes(
            tr("Actual {target}", target=data.target.name),
            tr("Predicted {target}", target=data.target.name),
            {tr("a perfect prediction"): line_swatch(*_DIAGONAL)},
        )
        both = np.concatenate([self._actual, self._predicted])
        span = padded(both.min(), both.max())
        ticks = self.round_ticks(*span)
        self.frame(span, span, ticks, ticks)
        self._scale = data.value_positions(np.linspace(*self.y_range, _SHADES + 1))

    def draw_figures(self, painter: QPainter) -> None:
        area, (tone, weight, dash) = self.area, _DIAGONAL
        painter.setPen(QPen(colour(tone), weight, dash))
        painter.drawLine(QLineF(area.bottomLeft(), area.topRight()))
        size = px(6) if len(self._actual) < _MOST_LARGE_POINTS else 3
        if look.theme is PRINT:  # a point's height says all that its colour would
            self.draw_dots(painter, self._actual, self._predicted, faded("ink", 0.5), size - 1)
            return
        key = QLinearGradient(area.bottomLeft(), area.topLeft())
        for step, position in enumerate(self._scale.tolist()):
            key.setColorAt(step / _SHADES, value_colour(position))
        painter.fillRect(QRectF(area.left(), area.top(), px(6), area.height()), key)
        for shade in np.unique(self._shades).tolist():
            own, ink = self._shades == shade, value_colour(shade / _SHADES)
            self.draw_dots(painter, self._actual[own], self._predicted[own], ink, size)

"""A node's rows along one column, under the score of each threshold."""

from itertools import groupby
from math import ceil

from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from core.explain.thresholds import MOST_DOTS, ThresholdLine
from core.fit import Fit
from core.language import tr, whole
from core.table.columns.cuts import CutQuestion
from gui.plot import Plot, padded
from gui.plots.label_room import uncrowded_ticks
from gui.theme import PRINT, colour, look, px
from gui.widgets import paint
from gui.widgets.inks import class_ink, value_ink
from gui.widgets.markers import draw_marker
from gui.widgets.text import name_shortened, width_of

_ROWS_SHARE = 0.42  # of the height; the score curve has the rest
_DOT_RADII = (14, 9, 7, 5, 3)


class ThresholdDrawing(Plot):
    """What the plot on screen and the figure share."""

    line: ThresholdLine | None = None

    def __init__(self) -> None:
        super().__init__("thresholdPlot", tr("Threshold"))
        self.area_resized.connect(self._frame_line)

    def headroom(self) -> int:
        return 26

    def take_line(self, line: ThresholdLine) -> None:
        """Fit the axes to it."""
        self.line, self._steps = line, line.steps()
        score = line.candidates.tree.settings.criterion.impurity.weighted()
        self.setAccessibleName(tr("{score} along {column}", score=score, column=line.column.name))
        self.name_axes(line.column.name, score)
        self._frame_line()

    def _frame_line(self) -> None:
        """The curve stands over the rows, with as many ticks as its height has room for."""
        if self.line is None:
            return
        least, most = self._steps[1].min(), self._steps[1].max()
        low, high = padded(least, most, 0.08)
        foot = low - (high - low) * _ROWS_SHARE / (1 - _ROWS_SHARE)
        ticks = (
            self.round_ticks(max(low, 0), high, 140 if self.is_figure else 70)
            if most
            else [(0, "0")]
        )
        scale = self.line.column.scale
        across = padded(*scale.widened(self.line.values[0], self.line.values[-1]))
        up = foot, high
        self.frame(across, up, *uncrowded_ticks(self, across, up, scale, ticks))

    def draw_scores(
        self, painter: QPainter, fit: Fit, line: ThresholdLine, cut: QPen, x: float, lit: int | None
    ) -> None:
        """The curve, the cut at `x`, and the rows. Those beside position `lit` stand out."""
        area = self.area
        self.draw_line(painter, *self._steps, QPen(colour("ink"), 1.5))
        painter.setPen(cut)
        painter.drawLine(QLineF(x, px(20 if self.is_figure else 12), x, area.bottom()))
        if len(line.rows) <= MOST_DOTS:
            self._draw_rows(
                painter, fit, line, [] if lit is None else line.nearest_rows(lit).tolist()
            )
            return
        self.draw_histogram(painter, line.histogram, fit.colours, area.height() * _ROWS_SHARE - 4)
        for value in () if lit is None else line.nearest_values(lit):
            paint.draw_dot(painter, self.x_pixel(value), area.bottom(), 3, colour("accent"))

    def _draw_rows(
        self, painter: QPainter, fit: Fit, line: ThresholdLine, nearest: list[int]
    ) -> None:
        """As the largest dots that stack without touching, named if every name fits."""
        places, room = self.x_pixel(line.values).tolist(), self.area.height() * _ROWS_SHARE - 2
        width = (
            self.x_pixel(line.column.scale.spread) - self.x_pixel(0)
            if line.column.scale.spread
            else 0
        )
        for radius in map(px, _DOT_RADII[0 if room > px(90) else 1 :]):
            xs = _abreast(places, 2 * radius + 0.1, width, room)
            levels = _stacked(xs, 2 * radius)
            if (max(levels) + 1) * 2 * radius <= room:
                break
        rise = min(2 * radius, (room - 2 * radius) / max(*levels, 1))
        rows = line.rows.tolist()
        names, size = [fit.table.own_name(row) or whole(row + 1) for row in rows], int(radius * 1.3)
        is_named = radius >= px(9 if self.is_figure else 7) and all(
            width_of(n, size, True) < 1.8 * radius for n in names
        )
        data, is_named = fit.tree.data, is_named and not has_shapes(fit)
        for row, name, x, level in zip(rows, names, xs, levels, strict=True):
            y = self.area.bottom() - radius - 2 - rise * level
            place = fit.colours[data.labels[row]] if fit.colours else 0
            fill = (
                class_ink(place, look.theme)
                if fit.colours
                else value_ink(float(data.value_positions(data.values[row])), look.theme)
            )
            if row in nearest:
                paint.draw_dot(painter, x, y, radius + 0.5, colour("accent"))
            shape = place if has_shapes(fit) else 0
            draw_marker(painter, QPointF(x, y), (radius - 1) * (0.8 if shape else 1), shape, fill)
            if is_named:
                ink = QColor("black" if fill.lightnessF() > 0.4 else "white")
                paint.draw_text(painter, x, y, name, size, ink, True, paint.CENTRE)


class ThresholdFigure(ThresholdDrawing):
    """The cut is a dashed line under its question."""

    def show_cut(self, fit: Fit, line: ThresholdLine, question: CutQuestion) -> None:
        """Draw this from now on."""
        self._shown = fit, line, question
        self.take_line(line)

    def draw(self, painter: QPainter) -> None:
        fit, line, question = self._shown
        x, size, accent = self.x_pixel(question.cut_at), px(12), colour("accent")
        self.draw_scores(painter, fit, line, QPen(accent, 1.5, Qt.PenStyle.DashLine), x, None)
        text = name_shortened(question.condition(0), line.column.name, size, True, self.width() - 4)
        half = width_of(text, size, True) / 2 + 2
        x = min(max(x, half), self.width() - half)
        paint.draw_text(painter, x, px(10), text, size, accent, True, paint.CENTRE)


def has_shapes(fit: Fit) -> bool:
    """Whether its rows need shapes. Black and white do for two classes, and have room for names."""
    return look.theme is PRINT and not set(fit.colours) <= {0, 1}


def _abreast(xs: list[float], apart: float, width: float, height: float) -> list[float]:
    """These ascending places. Where a stack would pass the height, it is widened, up to `width`."""
    spread = []
    for x, same in groupby(xs):
        count = len([*same])
        across = min(ceil(count / max(height // apart, 1)), int(width // apart) + 1)
        spread += [x + (place % across - (across - 1) / 2) * apart for place in range(count)]
    return spread


def _stacked(xs: list[float], apart: float) -> list[int]:
    """For each of these ascending places, the lowest level at which it is clear of the others."""
    last: dict[int, float] = {}
    levels = []
    for x in xs:
        level = next((level for level, own in last.items() if x - own >= apart), len(last))
        last[level] = x
        levels.append(level)
    return levels

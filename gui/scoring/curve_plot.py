"""Training, test and cross-validated scores at each value of a setting."""

from collections.abc import Mapping, Sequence

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPen

from core.evaluate.curves import Curve, Series
from core.explain.accuracy import SERIES_NAMES
from core.tree.tasks import CLASSIFICATION
from core.words import measure
from gui.plot import KEY_STEPS, Plot, padded
from gui.theme import colour, px
from gui.widgets import paint
from gui.widgets.text import width_of

# Colour is for classes, so the lines differ by weight and dash.
_STROKES = {
    Series.TRAINING: ("muted", 1.5, Qt.PenStyle.DotLine),
    Series.TEST: ("ink", 2.0, Qt.PenStyle.SolidLine),
    Series.VALIDATED: ("accent", 2.0, Qt.PenStyle.DashLine),
}
_MOST_POINTS, _MOST_DOTS = 500, 40


class CurvePlot(Plot):
    picked = Signal(int)

    def __init__(self, name: str) -> None:
        super().__init__(name, "Scores")
        self.explain("Click a point, or press the arrow keys, to use that value.")
        self.curve: Curve | None = None
        self.current: int | None = None
        self._marks: Mapping[str, int | None] = {}

    def headroom(self) -> int:
        return 20

    def show_curve(
        self,
        curve: Curve | None,
        names: Sequence[str] = (),
        current: int | None = None,
        marks: Mapping[str, int | None] | None = None,
    ) -> None:
        self.curve, self.current, self._marks = curve, current, marks or {}
        if curve is not None:
            span = padded(*curve.span, 0.1)
            ticks = self.round_ticks(*span)
            if curve.task is CLASSIFICATION:
                ticks = [
                    (value, f"{measure(value * 100, 2)}%") for value, _ in ticks if value <= 1.0001
                ]
            every = -(-len(names) // 17)
            self.frame((-0.5, len(names) - 0.5), span, list(enumerate(names))[::every], ticks)
        self.viewport().update()

    def draw(self, painter: QPainter) -> None:
        if (curve := self.curve) is None:
            return
        area, x = self.area, self.area.left()
        places = np.unique(np.linspace(0, len(curve.values) - 1, _MOST_POINTS).round().astype(int))
        if self.current is not None:
            at = self.x_pixel(self.current)
            painter.setPen(QPen(colour("accent_wash"), px(12), c=Qt.PenCapStyle.FlatCap))
            painter.drawLine(QLineF(at, area.top(), at, area.bottom()))
        for series, scores in curve.series.items():
            (tone, weight, dash), name = _STROKES[series], SERIES_NAMES[series]()
            painter.setPen(QPen(colour(tone), weight, dash))
            painter.drawPolyline(self.points(places, scores[places]))
            painter.drawLine(QLineF(x, px(9), x + px(20), px(9)))
            paint.draw_text(painter, x + px(25), px(9), name, px(11), colour("ink"))
            x += px(38) + width_of(name, px(11))
            if len(places) <= _MOST_DOTS:
                self.draw_dots(painter, places, scores[places], colour(tone), px(5))
        for text, (point, caption) in self.marked().items():
            painter.setPen(QPen(colour("accent"), 1.5))
            painter.setBrush(paint.NO_BRUSH)
            painter.drawEllipse(point, px(6), px(6))
            x, y = caption.center().x(), caption.center().y()
            paint.draw_text(painter, x, y, text, px(11), colour("accent"), True, paint.CENTRE)

    def marked(self) -> dict[str, tuple[QPointF, QRectF]]:
        """Each mark's point, and its caption's place: clear of the legend and of the others."""
        found, taken = {}, [QRectF(0, 0, self.width(), px(16))]
        for text, place in self._marks.items():
            if place is None or self.curve is None or self.curve.validated is None:
                continue
            point = QPointF(self.x_pixel(place), self.y_pixel(self.curve.validated[place]))
            box = QRectF(0, 0, width_of(text, px(11), True), px(12))
            box.moveCenter(QPointF(min(point.x(), self.area.right() - px(12)), point.y()))
            tries = [box.translated(0, px(down)) for down in (-13, 14, 28)]
            taken.append(next((t for t in tries if not any(map(t.intersects, taken))), tries[-1]))
            found[text] = point, taken[-1]
        return found

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._pick(round(self.data_at(event.position())[0]))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step := KEY_STEPS.get(event.key()):
            self._pick((self.current or 0) + step)
        else:
            event.ignore()

    def _pick(self, place: int) -> None:
        if self.curve is not None:
            self.picked.emit(min(max(place, 0), len(self.curve.values) - 1))

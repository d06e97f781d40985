"""A node's rows along one column, under the score of each threshold, with a line to drag."""

from collections import Counter
from dataclasses import dataclass

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QHideEvent, QKeyEvent, QMouseEvent, QPainter, QPen
from PySide6.QtWidgets import QApplication

from core.arrays import NO_ROWS
from core.explain.thresholds import MOST_DOTS, ThresholdLine
from core.table.columns.numbers import ThresholdQuestion
from core.words import exact
from gui.below.splits.exploration import Exploration
from gui.plot import KEY_STEPS, Plot, padded
from gui.theme import class_colour, colour, px
from gui.widgets import paint
from gui.widgets.held_key import HeldKey

_ROWS_SHARE = 0.42  # of the height; the score curve has the rest
_ARROW_WIDTH = 16  # at each end of the pill


@dataclass(frozen=True)
class _PillPress:
    """A press on the pill, which is a click unless the pointer moves away."""

    point: QPointF
    step: int  # -1 or 1 on an arrow, and 0 between them

    def is_near(self, point: QPointF) -> bool:
        return (point - self.point).manhattanLength() < QApplication.startDragDistance()


class ThresholdPlot(Plot):
    def __init__(self, exploration: Exploration) -> None:
        super().__init__("thresholdPlot", "Threshold")
        self.explain(
            "Drag the line, click ‹ or ›, or press the arrow keys, to try another threshold."
        )
        self.setCursor(Qt.CursorShape.SizeHorCursor)
        self._exploration = exploration
        self.line: ThresholdLine | None = None
        self.position = 0
        self._is_moving = False
        self._press: _PillPress | None = None
        self._drag_offset = 0.0  # from the pointer to the line
        self._key = HeldKey(self, self._let_go)
        exploration.dropped.connect(self._drop_line)

    def _drop_line(self) -> None:
        self.line = None

    def headroom(self) -> int:
        return 22

    def show_line(self, line: ThresholdLine) -> None:
        chosen = self._exploration.chosen
        assert chosen is not None
        if line is not self.line:
            self.line, self._steps = line, line.steps()
            name = line.candidates.tree.settings.criterion.impurity.in_sentence()
            self.setAccessibleName(f"Weighted {name} along {line.column.name}")
            least, most = self._steps[1].min(), self._steps[1].max()
            low, high = padded(least, most, 0.08)
            foot = low - (high - low) * _ROWS_SHARE / (1 - _ROWS_SHARE)
            self.frame(
                padded(line.values[0], line.values[-1]),
                (foot, high),
                None,
                self.round_ticks(max(low, 0), high, 70) if most else [(0, "0")],
            )
        self.position = line.position_of(chosen.question)
        self._exploration.workspace.mark(nearest_rows=line.nearest_rows(self.position))
        self.viewport().update()

    def hideEvent(self, event: QHideEvent) -> None:
        self._exploration.workspace.mark(nearest_rows=NO_ROWS)

    def draw(self, painter: QPainter) -> None:
        line, fit, area = self.line, self._exploration.fit, self.area
        if line is None or fit is None or fit.tree is not line.candidates.tree:
            return
        self.draw_line(painter, *self._steps, QPen(colour("ink"), 1.5))
        if len(line.rows) <= MOST_DOTS:
            self._draw_rows(painter, line)
        else:
            self.draw_histogram(
                painter, line.histogram, fit.colours, area.height() * _ROWS_SHARE - 4
            )
            for value in line.nearest_values(self.position):
                paint.draw_dot(painter, self.x_pixel(value), area.bottom(), 3, colour("accent"))
        x, text, pill = self._handle(line)
        painter.setPen(QPen(colour("accent"), 3 if self.hasFocus() else 2))
        painter.drawLine(QLineF(x, px(12), x, area.bottom()))
        paint.draw_pill(
            painter,
            pill.center().x(),
            pill.center().y(),
            text,
            px(12),
            colour("accent"),
            colour("accent"),
            colour("on_accent"),
        )

    def _handle(self, line: ThresholdLine) -> tuple[float, str, QRectF]:
        """The line's x, and the text and place of the pill on top of it."""
        question = line.candidate(self.position).question
        assert isinstance(question, ThresholdQuestion)
        x, text = self.x_pixel(question.threshold), f"‹ {exact(question.threshold)} ›"
        width = paint.pill_width(text, px(12))
        left = min(max(x - width / 2, 0), self.width() - width - 1)
        return x, text, QRectF(left, 0, width, 2 * px(11))

    def _draw_rows(self, painter: QPainter, line: ThresholdLine) -> None:
        fit, area = self._exploration.fit, self.area
        assert fit is not None
        radius = px(9 if len(line.rows) <= 16 else 5)
        xs = self.x_pixel(line.values).tolist()
        slots = [round(x / (2 * radius)) for x in xs]
        rise = min(
            2 * radius + 1,
            (area.height() * _ROWS_SHARE - 2 * radius) / max(max(Counter(slots).values()) - 1, 1),
        )
        stacked, nearest = Counter[int](), line.nearest_rows(self.position).tolist()
        for row, x, slot in zip(line.rows.tolist(), xs, slots, strict=True):
            y = area.bottom() - radius - 3 - rise * stacked[slot]
            stacked[slot] += 1
            fill = (
                class_colour(fit.colours[fit.tree.data.labels[row]])
                if fit.colours
                else colour("neutral")
            )
            if row in nearest:
                paint.draw_dot(painter, x, y, radius + 1.5, colour("accent"))
            paint.draw_dot(painter, x, y, radius - 0.5, fill)
            if radius > px(5):
                name = (fit.table.own_name(row) or str(row + 1))[:3]
                ink = QColor("black" if fill.lightnessF() > 0.4 else "white")
                paint.draw_text(
                    painter, x, y, name, px(11 if len(name) < 3 else 9), ink, True, paint.CENTRE
                )

    def _move_to(self, position: int) -> None:
        if self.line is not None and 0 <= position < len(self.line) and position != self.position:
            self._is_moving = True
            self._exploration.try_out(self.line.candidate(position))

    def _let_go(self) -> None:
        if self._is_moving:
            self._is_moving = False
            self._exploration.use_if_tried()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton or self.line is None:
            return
        point, (x, _, pill) = event.position(), self._handle(self.line)
        # A step moves the pill from under the pointer, so a click in the same place steps again.
        if self._press is None or not self._press.is_near(point):
            on_left = point.x() < pill.left() + px(_ARROW_WIDTH)
            on_right = point.x() > pill.right() - px(_ARROW_WIDTH)
            self._press = _PillPress(point, on_right - on_left) if pill.contains(point) else None
        self._drag_offset = x - point.x() if self._press else 0.0
        self.mouseMoveEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._press is not None and self._press.is_near(event.position()):
            return
        self._press = None
        if event.buttons() & Qt.MouseButton.LeftButton and self.line is not None:
            value, _ = self.data_at(event.position() + QPointF(self._drag_offset, 0))
            self._move_to(self.line.position_at(value))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and self._press is not None:
            self._move_to(self.position + self._press.step)
        self._let_go()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step := KEY_STEPS.get(event.key()):
            self._key.press()
            self._move_to(self.position + step)
        else:
            event.ignore()

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if event.key() in KEY_STEPS:
            self._key.release(event)

"""A node's rows along one column, under the score of each threshold, with a line to drag."""

from dataclasses import dataclass
from itertools import groupby
from math import ceil

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QHideEvent, QKeyEvent, QMouseEvent, QPainter, QPen
from PySide6.QtWidgets import QApplication

from core.arrays import NO_ROWS
from core.errors import InputError
from core.explain.thresholds import MOST_DOTS, ThresholdLine
from core.fit import Fit
from core.language import tr, whole
from core.table.columns import CutColumn
from core.table.columns.cuts import Comparison, CutQuestion
from core.words import one_line
from gui.below.splits.exploration import Exploration
from gui.plot import KEY_STEPS, Plot, padded
from gui.plots.label_room import frame_uncrowded
from gui.theme import class_colour, colour, px, value_colour
from gui.widgets import paint
from gui.widgets.held_key import HeldKey
from gui.widgets.text import elided, width_of
from gui.widgets.value_field import ValueField

_ROWS_SHARE = 0.42  # of the height; the score curve has the rest
_ARROW_WIDTH = 16  # at each end of the pill
_CORNER = 26  # the pill keeps out of it, for the Enlarge button's sake
_AXIS_TITLE = 17  # and out of this, on the left
_DOT_RADII = (14, 9, 7, 5, 3)
_STARTS_A_NUMBER = frozenset("0123456789+-−.,")


@dataclass(frozen=True)
class _PillPress:
    """A press on the pill, which is a click unless the pointer moves away."""

    point: QPointF
    step: int  # -1 or 1 on an arrow, and 0 between them

    def is_near(self, point: QPointF) -> bool:
        """Whether the pointer has not yet begun a drag."""
        return (point - self.point).manhattanLength() < QApplication.startDragDistance()


class ThresholdPlot(Plot):
    """Moving the line previews a threshold, and letting go pins it."""

    line: ThresholdLine | None = None

    def __init__(self, exploration: Exploration) -> None:
        super().__init__("thresholdPlot", tr("Threshold"))
        self.explain(
            tr(
                "Drag the line, click ‹ or ›, press the arrow keys, or type a value, to try "
                "another threshold."
            )
        )
        self.setCursor(Qt.CursorShape.SizeHorCursor)
        self._exploration = exploration
        self.position = 0
        self._is_moving = False
        self._press: _PillPress | None = None
        self._drag_offset = 0.0  # from the pointer to the line
        self._key = HeldKey(self, self._let_go)
        self._field = ValueField(self, "thresholdValue", tr("Threshold"))
        self._field.entered.connect(self._move_to_typed)
        self.plotItem.vb.sigResized.connect(self._frame_line)
        exploration.dropped.connect(self._drop_line)

    def _drop_line(self) -> None:
        self.line = None

    def headroom(self) -> int:
        return 26

    def show_line(self, line: ThresholdLine) -> None:
        """With the line at the chosen candidate."""
        chosen = self._exploration.chosen
        assert chosen is not None
        if line is not self.line:
            self.line, self._steps = line, line.steps()
            score, name = (
                line.candidates.tree.settings.criterion.impurity.weighted(),
                line.column.name,
            )
            self.setAccessibleName(tr("{score} along {column}", score=score, column=name))
            self.name_axes(name, score)
            self._frame_line()
        self.position = line.position_of(chosen.question)
        self._exploration.workspace.mark(nearest_rows=line.nearest_rows(self.position))
        self.viewport().update()

    def _frame_line(self) -> None:
        """The curve stands over the rows, with as many ticks as its height has room for."""
        if self.line is None:
            return
        least, most = self._steps[1].min(), self._steps[1].max()
        low, high = padded(least, most, 0.08)
        foot = low - (high - low) * _ROWS_SHARE / (1 - _ROWS_SHARE)
        ticks = self.round_ticks(max(low, 0), high, 70) if most else [(0, "0")]
        scale = self.line.column.scale
        across = padded(*scale.widened(self.line.values[0], self.line.values[-1]))
        frame_uncrowded(self, across, (foot, high), scale, ticks)

    def hideEvent(self, event: QHideEvent) -> None:
        self._exploration.workspace.mark(nearest_rows=NO_ROWS)

    def draw(self, painter: QPainter) -> None:
        line, fit, area = self.line, self._exploration.fit, self.area
        if line is None or fit is None or fit.tree is not line.candidates.tree:
            return
        self.draw_line(painter, *self._steps, QPen(colour("ink"), 1.5))
        x, text, pill = self._handle(line)
        painter.setPen(QPen(colour("accent"), 3 if self.hasFocus() else 2))
        painter.drawLine(QLineF(x, px(12), x, area.bottom()))
        if len(line.rows) <= MOST_DOTS:
            self._draw_rows(painter, fit, line)
        else:
            self.draw_histogram(
                painter, line.histogram, fit.colours, area.height() * _ROWS_SHARE - 4
            )
            for value in line.nearest_values(self.position):
                paint.draw_dot(painter, self.x_pixel(value), area.bottom(), 3, colour("accent"))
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
        question = self._question(line)
        room = self.width() - px(_CORNER + _AXIS_TITLE)
        x, text = self.x_pixel(question.cut_at), _pill_text(line.column, question, room)
        width = paint.pill_width(text, px(12))
        left = max(min(max(x - width / 2, px(_AXIS_TITLE)), self.width() - width - px(_CORNER)), 0)
        return x, text, QRectF(left, 0, width, 2 * px(11))

    def _question(self, line: ThresholdLine) -> CutQuestion:
        """The chosen one, which may be the user's own; or else the search's at this position."""
        chosen = self._exploration.chosen
        if chosen is None or not isinstance(chosen.question, CutQuestion):
            chosen = line.candidate(self.position)
        assert isinstance(chosen.question, CutQuestion)
        return chosen.question

    def _draw_rows(self, painter: QPainter, fit: Fit, line: ThresholdLine) -> None:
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
        rows, nearest = line.rows.tolist(), line.nearest_rows(self.position).tolist()
        names, size = [fit.table.own_name(row) or whole(row + 1) for row in rows], int(radius * 1.3)
        is_named = radius >= px(7) and all(width_of(n, size, True) < 1.8 * radius for n in names)
        data = fit.tree.data
        for row, name, x, level in zip(rows, names, xs, levels, strict=True):
            y = self.area.bottom() - radius - 2 - rise * level
            fill = (
                class_colour(fit.colours[data.labels[row]])
                if fit.colours
                else value_colour(float(data.value_positions(data.values[row])))
            )
            if row in nearest:
                paint.draw_dot(painter, x, y, radius + 0.5, colour("accent"))
            paint.draw_dot(painter, x, y, radius - 1, fill)
            if is_named:
                ink = QColor("black" if fill.lightnessF() > 0.4 else "white")
                paint.draw_text(painter, x, y, name, size, ink, True, paint.CENTRE)

    def _start_typing(self, line: ThresholdLine, text: str) -> None:
        _, _, pill = self._handle(line)
        width = max(pill.width(), px(90))
        left = max(min(pill.center().x() - width / 2, self.width() - width), 0)
        self._field.open_at(QRectF(left, 0, width, px(self.headroom())).toRect(), text)

    def _move_to_typed(self, typed: str) -> None:
        if self.line is None or not typed.strip():
            self.setFocus()
            return
        try:
            place = self.line.column.scale.read(typed)
        except InputError as error:
            self._exploration.workspace.say(str(error))
            self._field.selectAll()
            return
        self.setFocus()
        self._move_to(self.line.position_at(place))
        self._let_go()

    def _move_to(self, position: int) -> None:
        if self.line is not None and 0 <= position < len(self.line) and position != self.position:
            self._is_moving = True
            self._exploration.try_out(self.line.worded_like(position, self._question(self.line)))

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
        if self.line is not None and self._press is not None and not self._press.step:
            self._start_typing(
                self.line, self.line.column.scale.text(self._question(self.line).place)
            )
            self._field.selectAll()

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
        if self._field.hasFocus():  # it passes on keys that it has no more use for
            event.accept()
        elif self.line is not None and _starts_a_value(self.line, event.text()):
            self._start_typing(self.line, event.text())
        elif step := KEY_STEPS.get(event.key()):
            self._key.press()
            self._move_to(self.position + step)
        else:
            event.ignore()

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if event.key() in KEY_STEPS:
            self._key.release(event)


def _pill_text(column: CutColumn, question: CutQuestion, room: float) -> str:
    """Short of room it has the value alone. A category's name may be shortened, but no number."""
    room -= paint.pill_width("‹  ›", px(12))
    value = one_line(column.scale.text(question.place))
    label = one_line(column.scale.cut_text(question.place))
    if question.comparison is not Comparison.AT_MOST:
        label = f"{question.comparison.sign(0)} {value}"
    if width_of(label, px(12), True) > room:
        label = value
    return f"‹ {elided(label, px(12), True, room) if column.category_count else label} ›"


def _starts_a_value(line: ThresholdLine, key_text: str) -> bool:
    return key_text in _STARTS_A_NUMBER or (key_text.isalpha() and not line.column.holds_amounts)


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

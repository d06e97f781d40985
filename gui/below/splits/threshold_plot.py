"""The scores of a column's thresholds on screen, with a line to drag."""

from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFocusEvent, QHideEvent, QKeyEvent, QMouseEvent, QPainter, QPen
from PySide6.QtWidgets import QApplication

from core.arrays import NO_ROWS
from core.errors import InputError
from core.explain.figure import PlotKind
from core.explain.plot_choice import PlotChoice
from core.explain.thresholds import ThresholdLine
from core.language import tr
from core.table.columns import CutColumn
from core.table.columns.cuts import Comparison, CutQuestion
from core.words import one_line
from gui.below.splits.exploration import Exploration
from gui.below.splits.threshold_drawing import ThresholdDrawing
from gui.plot import KEY_STEPS
from gui.theme import colour, px
from gui.widgets import paint
from gui.widgets.held_key import HeldKey
from gui.widgets.text import elided, width_of
from gui.widgets.value_field import ValueField

_ARROW_WIDTH = 16  # at each end of the pill
_CORNER = 26  # the pill keeps out of it, for the Enlarge button's sake
_AXIS_TITLE = 17  # and out of this, on the left
_STARTS_A_NUMBER = frozenset("0123456789+-−.,")


@dataclass(frozen=True)
class _PillPress:
    """A press on the pill, which is a click unless the pointer moves away."""

    point: QPointF
    step: int  # -1 or 1 on an arrow, and 0 between them

    def is_near(self, point: QPointF) -> bool:
        """Whether the pointer has not yet begun a drag."""
        return (point - self.point).manhattanLength() < QApplication.startDragDistance()


class ThresholdPlot(ThresholdDrawing):
    """Moving the line previews a threshold, and letting go pins it."""

    def __init__(self, exploration: Exploration) -> None:
        super().__init__()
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
        exploration.dropped.connect(self._drop_line)

    def _drop_line(self) -> None:
        self.line = None

    def show_line(self, line: ThresholdLine) -> None:
        """With the line at the chosen candidate."""
        chosen = self._exploration.chosen
        assert chosen is not None
        if line is not self.line:
            self.take_line(line)
            self.choice = PlotChoice(PlotKind.THRESHOLD, line.candidates.node, (line.column.id,))
        self.position = line.position_of(chosen.question)
        self._exploration.workspace.mark(nearest_rows=line.nearest_rows(self.position))
        self.viewport().update()

    def hideEvent(self, event: QHideEvent) -> None:
        self._exploration.workspace.mark(nearest_rows=NO_ROWS)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.viewport().update()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.viewport().update()

    def draw(self, painter: QPainter) -> None:
        line, fit = self.line, self._exploration.fit
        if line is None or fit is None or fit.tree is not line.candidates.tree:
            return
        x, text, pill = self._handle(line)
        pen = QPen(colour("accent"), 3 if self.hasFocus() else 2)
        self.draw_scores(painter, fit, line, pen, x, self.position)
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

"""The grid's headers: wrapped column names, and a gutter of row numbers."""

from functools import lru_cache

from PySide6.QtCore import QPoint, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QMouseEvent, QPainter, QRegion
from PySide6.QtWidgets import QHeaderView

from core.explain.member import copies_tag
from core.language import Message, whole
from core.table.columns import Role
from gui.grid.model import GridModel
from gui.theme import colour, faded, look, px
from gui.widgets import paint
from gui.widgets.cell_table import CellHeader, CellTable
from gui.widgets.cells import PAD
from gui.widgets.text import Label, elided, width_of, wrapped

_LINES, _LINE_HEIGHT = 3, 13.5
_WIDEST_NAME = 8  # text sizes, for the target, which never scrolls out of the way
_LEFT_OUT, _TEST = Message("out", "a row that is left out"), Message("test")


@lru_cache(4096)
def header_width(caption: str, note: str, size: int, most: int) -> float:
    """The least room in which a header wraps whole, or `most` if that would be more."""
    lines, caption = _LINES - bool(note), caption[:200]
    width = max((width_of(word, size, True) for word in caption.split()), default=0)
    most_for_name = min(most, _WIDEST_NAME * size) if note else most
    while width < most_for_name and len(wrapped(caption, size, True, width)) > lines:
        width += size / 2
    return min(max(width, width_of(note, size)), most)


class ColumnHeader(CellHeader):
    """A click opens a column's menu. A drag carries the column, to another place or to a node."""

    menu_wanted = Signal(int, QPoint)
    carried = Signal(QPoint)
    dropped = Signal(int, QPoint)

    def __init__(self, table: CellTable, model: GridModel) -> None:
        super().__init__(table)
        self._model = model
        self._pressed: tuple[int, QPoint] | None = None
        self._ghost: Label | None = None
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def sizeHint(self) -> QSize:
        return QSize(0, px(46))

    @paint.painting
    def paintEvent(self, painter: QPainter, exposed: QRegion) -> None:
        painter.fillRect(self.viewport().rect(), colour("wash"))
        painter.fillRect(0, self.height() - 1, self.width(), 1, colour("line"))
        for place, x, width in self.table.visible_columns():
            if place == self._model.lit_place:
                painter.fillRect(x, 0, width, self.height(), faded("accent", 0.13))
            self._paint_name(painter, place, x + PAD, width - 2 * PAD)

    def _paint_name(self, painter: QPainter, place: int, x: int, room: int) -> None:
        model, size = self._model, px(12)
        column, note = model.own_column(place), model.note(place)
        note = note if width_of(note, size) <= room else ""
        ink = colour("ink" if column and column.role is not Role.IGNORED else "muted")
        if column and column.id in model.barred:
            ink = faded("muted", 0.5)
        lines = wrapped(model.caption(place), size, True, room, _LINES - bool(note))
        right, step = model.headings[place].right, _LINE_HEIGHT * size / 12
        y = (self.height() - 1 - step * (len(lines) + bool(note) - 1)) / 2
        for line in lines:
            paint.draw_text(painter, x + room * right, y, line, size, ink, True, right)
            y += step
        if note:  # beside numbers, the answers stand on the right
            right = not model.document.classes
            paint.draw_text(painter, x + room * right, y, note, size, colour("muted"), False, right)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        place = self.logicalIndexAt(event.position().toPoint())
        if place >= 0 and event.button() == Qt.MouseButton.LeftButton:
            self._pressed = place, event.position().toPoint()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed is None or self._model.own_column(self._pressed[0]) is None:
            return
        place, start = self._pressed
        if self._ghost is None and (event.position().toPoint() - start).manhattanLength() > 8:
            self._ghost = Label(elided(self._model.headings[place].text, 13, False, 240), "ghost")
            self._ghost.setParent(self.window())
            self._ghost.adjustSize()
            self._ghost.show()
        if self._ghost is not None:
            at = self.viewport().mapToGlobal(event.position().toPoint())
            self._ghost.move(self.window().mapFromGlobal(at) + QPoint(10, 10))
            self.carried.emit(at)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed, ghost = self._pressed, self._ghost
        self._pressed = self._ghost = None
        if pressed is not None and ghost is not None:
            ghost.deleteLater()
            self.dropped.emit(pressed[0], self.viewport().mapToGlobal(event.position().toPoint()))
        elif pressed is not None:
            self.open_menu(pressed[0])

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self.open_menu(self.logicalIndexAt(event.pos()))

    def open_menu(self, place: int) -> None:
        """Ask for this column's menu, under its header."""
        if place >= 0:
            corner = QPoint(min(self.sectionViewportPosition(place), self.width()), self.height())
            self.menu_wanted.emit(place, self.viewport().mapToGlobal(corner))


class Gutter(QHeaderView):
    """Numbers the rows if nothing names them, and tags those that do not count just once."""

    def __init__(self, table: CellTable, model: GridModel) -> None:
        super().__init__(Qt.Orientation.Vertical, table)
        self._table, self._model, self._width = table, model, 0
        self.is_always_numbered = False
        self._painted: object = None
        self.setSectionsClickable(True)
        self.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.setMinimumSectionSize(8)

    def refresh(self) -> None:
        """Take the room that the numbers and the tags need, side by side."""
        document, size, width = self._model.document, px(11), float(px(6))
        width += px(8) * self.is_always_numbered
        if self.is_always_numbered or document.table.names is None:
            widest = "".join("0" if one.isdigit() else one for one in whole(len(document.table)))
            width += width_of(widest, size) + px(4)
        tags = (
            [_LEFT_OUT(), _TEST()] if len(document.test_ids) or len(document.left_out_ids) else []
        )
        if self._model.copies is not None:
            tags += map(copies_tag, (0, 10))
        if tags:
            width += max(width_of(tag, size, True) for tag in tags) + px(4)
        if round(width) != self._width:
            self._width = round(width)
            self._table.updateGeometries()
        self.repaint_if_changed()

    def repaint_if_changed(self) -> None:
        """Most edits leave it as it is."""
        if self._looks() != self._painted:
            self.viewport().update()

    def _looks(self) -> object:
        """All that its picture depends on, but for scrolling."""
        model, lines = self._model, self._table.visible_rows()
        document, copies, rows = model.document, model.copies, model.rows[lines.start : lines.stop]
        uses = document.is_left_out, document.is_test, document.is_training
        return (
            (look.theme, look.scale, self._width, document.table.names is None),
            [one.tolist() for one in (rows, *(use[rows] for use in uses))],
            None if copies is None else copies[rows].tolist(),
            model.nearest_rows.intersection(rows.tolist()),
        )

    def sizeHint(self) -> QSize:
        return QSize(self._width, 0)

    @paint.painting
    def paintEvent(self, painter: QPainter, exposed: QRegion) -> None:
        model, size, height = self._model, px(11), self.defaultSectionSize()
        self._painted = self._looks()
        document, muted = model.document, colour("muted")
        painter.fillRect(self.viewport().rect(), colour("paper"))
        for line in self._table.visible_rows():
            top, row = self.sectionViewportPosition(line), model.rows.item(line)
            painter.fillRect(0, top + height - 1, self._width, 1, colour("line"))
            middle = top + height / 2
            if row in model.nearest_rows:
                painter.fillRect(QRectF(0, top + 5, 2.5, height - 10), colour("accent"))
            if self.is_always_numbered or document.table.names is None:
                right = self._width - px(3)
                paint.draw_text(
                    painter, right, middle, whole(row + 1), size, muted, False, paint.RIGHT
                )
            if document.is_left_out[row] or document.is_test[row]:
                tag = _TEST if document.is_test[row] else _LEFT_OUT
                paint.draw_text(painter, px(6), middle, tag(), size, colour("accent"), True)
            elif model.copies is not None and document.is_training[row]:
                copies = model.copies.item(row)
                ink = colour("ink") if copies else muted
                paint.draw_text(painter, px(6), middle, copies_tag(copies), size, ink, copies > 1)

"""The grid's headers: columns with their kind and role, and a gutter of row numbers."""

from PySide6.QtCore import QPoint, QSize, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QMouseEvent, QPainter, QRegion
from PySide6.QtWidgets import QHeaderView

from gui.grid.model import GridModel
from gui.theme import colour, px
from gui.widgets import paint
from gui.widgets.cell_table import CellHeader, CellTable
from gui.widgets.cells import PAD
from gui.widgets.text import Label, elided, width_of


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
        return QSize(0, px(42))

    @paint.painting
    def paintEvent(self, painter: QPainter, exposed: QRegion) -> None:
        model = self._model
        painter.fillRect(self.viewport().rect(), colour("wash"))
        painter.fillRect(0, self.height() - 1, self.width(), 1, colour("line"))
        for place, x, width in self.table.visible_columns():
            heading, sort = model.headings[place], model.sorting
            arrow = "↑↓"[sort.descending] if sort and sort.by == model.key_of(place) else ""
            for text, middle, size, strong, tone in (
                (heading.text, 14, 12, True, "ink"),
                (f"{arrow} {heading.below}".strip(), 29, 11, False, "accent" if arrow else "muted"),
            ):
                shown = elided(text, px(size), strong, width - PAD - 2)
                at = x + width - PAD if heading.right else x + PAD
                paint.draw_text(
                    painter, at, px(middle), shown, px(size), colour(tone), strong, heading.right
                )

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
        if place >= 0:
            corner = QPoint(self.sectionViewportPosition(place), self.height())
            self.menu_wanted.emit(place, self.viewport().mapToGlobal(corner))


class Gutter(QHeaderView):
    """Numbers the rows if nothing names them, and tags test rows and rows that are left out."""

    def __init__(self, table: CellTable, model: GridModel) -> None:
        super().__init__(Qt.Orientation.Vertical, table)
        self._model, self._width = model, 0
        self._shown: object = None
        self.setSectionsClickable(True)
        self.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.setMinimumSectionSize(8)

    def refresh(self) -> None:
        document = self._model.document
        digits = len(str(len(document.table))) * (document.table.names is None)
        has_tags = len(document.test_ids) or len(document.left_out_ids)
        self._width = round(px(8) + width_of("0" * digits, px(11)) + px(27) * bool(has_tags))
        self.setFixedWidth(self._width)
        shown = (digits, self._model.count, has_tags)
        is_plain = self._model.sorting is None and self._model.count == len(document.table)
        if shown != self._shown or has_tags or not is_plain:
            self.viewport().update()
        self._shown = shown if is_plain else None

    def sizeHint(self) -> QSize:
        return QSize(self._width, 0)

    @paint.painting
    def paintEvent(self, painter: QPainter, exposed: QRegion) -> None:
        document, size = self._model.document, px(11)
        painter.fillRect(self.viewport().rect(), colour("paper"))
        y, height = 0, self.defaultSectionSize()
        while y < self.height() and (line := self.logicalIndexAt(y)) >= 0:
            y, row = self.sectionViewportPosition(line) + height, self._model.rows.item(line)
            painter.fillRect(0, y - 1, self._width, 1, colour("line"))
            if document.table.names is None:
                paint.draw_text(
                    painter,
                    self._width - 3,
                    y - height / 2,
                    str(row + 1),
                    size,
                    colour("muted"),
                    align=paint.RIGHT,
                )
            if tag := "out" if document.is_left_out[row] else "test" * bool(document.is_test[row]):
                paint.draw_text(painter, 4, y - height / 2, tag, size, colour("accent"), True)

"""A table that asks for each visible cell once and paints it directly.

Qt's own painting asks a Python model for seven roles a cell, which alone would cost a frame.
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import (
    QAbstractTableModel,
    QModelIndex,
    QPersistentModelIndex,
    QRect,
    QRectF,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import QKeyEvent, QPainter, QPen, QRegion, QResizeEvent
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableView, QWidget

from gui.theme import class_colour, colour, px
from gui.widgets import paint
from gui.widgets.text import elided, tip, width_of

Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()
DISPLAY, EDIT, TOOLTIP = (
    int(role)
    for role in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.EditRole, Qt.ItemDataRole.ToolTipRole)
)
HORIZONTAL = Qt.Orientation.Horizontal
PAD = 6
_ROOMY = 112


class Cell(NamedTuple):
    text: str = ""
    right: bool = False
    tone: str = "ink"
    strong: bool = False
    dot: int | None = None  # a class colour
    mix: paint.Mix = ()
    bar: float = 0.0  # its length, as a share of the room for it; without a mix it is neutral
    parts: tuple["Cell", ...] = ()  # several bars in a row, across this cell and the next
    pill: bool = False
    fill: str = ""
    mark: str = ""  # at the right edge, where a long text cannot push it out
    hint: str = ""


class Heading(NamedTuple):
    text: str
    width: int = 0  # 0 shares out what is left
    right: bool = False
    below: str = ""  # a second line
    is_optional: bool = False  # gives way, from the right, when the table is too narrow


class CellModel(QAbstractTableModel):
    refilled = Signal()

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.headings: Sequence[Heading] = ()
        self.count = 0
        self.cell: Callable[[int, int], Cell] = lambda row, column: Cell()

    def fill(
        self, headings: Sequence[Heading], count: int, cell: Callable[[int, int], Cell]
    ) -> None:
        is_reshaped = (len(headings), count) != (len(self.headings), self.count)
        if is_reshaped:
            self.beginResetModel()
        is_reheaded = headings != self.headings
        self.headings, self.count, self.cell = headings, count, cell
        if is_reshaped:
            self.endResetModel()
        else:
            self.refilled.emit()
        if is_reheaded and headings:
            self.headerDataChanged.emit(HORIZONTAL, 0, len(headings) - 1)

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else self.count

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.headings)

    def data(self, index: Index, role: int = DISPLAY) -> Any:
        if role not in (DISPLAY, EDIT, TOOLTIP) or not index.isValid():
            return None
        cell = self.cell(index.row(), index.column())
        return tip(cell.hint or cell.text) if role == TOOLTIP else cell.text

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = DISPLAY) -> Any:
        if (
            role not in (DISPLAY, TOOLTIP)
            or orientation != HORIZONTAL
            or section >= len(self.headings)
        ):
            return None
        text = "\n".join(filter(None, (self.headings[section].text, self.headings[section].below)))
        return text if role == DISPLAY else tip(text)


class CellHeader(QHeaderView):
    def __init__(self, table: "CellTable") -> None:
        super().__init__(HORIZONTAL, table)
        self.table = table
        self.setMinimumSectionSize(8)
        self.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(0, px(22))

    @paint.painting
    def paintEvent(self, painter: QPainter, exposed: QRegion) -> None:
        size = px(12)
        painter.fillRect(self.viewport().rect(), colour("paper"))
        for place, x, width in self.table.visible_columns():
            heading = self.table.cells.headings[place]
            text = elided(heading.text, size, False, width - PAD - 1)
            at = x + width - PAD if heading.right else x + PAD
            paint.draw_text(
                painter, at, self.height() / 2, text, size, colour("muted"), False, heading.right
            )


class CellTable(QTableView):
    picked = Signal(int, int)  # by a click, Enter or Space
    row_height = 24
    text_size = 13
    is_ruled = False

    def __init__(
        self, name: str, caption: str, cells: CellModel | None = None, selects: bool = False
    ) -> None:
        super().__init__()
        self.setObjectName(name)
        self.setAccessibleName(caption)
        self.cells, self._selects = cells or CellModel(self), selects
        self.setHorizontalHeader(self.make_header())
        self.setModel(self.cells)
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setMinimumSectionSize(8)
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        if selects:
            self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self._painted: dict[int, tuple[list[Cell], object]] = {}  # by row, as last seen
        self.cells.refilled.connect(self.repaint_what_changed)
        self.clicked.connect(lambda index: self.picked.emit(index.row(), index.column()))

    def make_header(self) -> CellHeader:
        return CellHeader(self)

    def fill(
        self, headings: Sequence[Heading], count: int, cell: Callable[[int, int], Cell]
    ) -> None:
        self.cells.fill(headings, count, cell)
        self.lay_out_rows()
        self.lay_out_columns()

    def lay_out_rows(self) -> None:
        if self.verticalHeader().defaultSectionSize() != px(self.row_height):
            self.verticalHeader().setDefaultSectionSize(px(self.row_height))  # repaints them all

    def show_rows(
        self, headings: Sequence[Heading], rows: Sequence[Sequence[Cell]], whole: bool = True
    ) -> None:
        """With `whole`, the table is as tall as its rows and never scrolls."""
        self.fill(headings, len(rows), lambda row, column: rows[row][column])
        if whole and self.maximumHeight() != self.content_height():
            self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
            self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
            self.setFixedHeight(self.content_height())

    def content_height(self) -> int:
        header = self.horizontalHeader()
        return (0 if header.isHidden() else header.sizeHint().height()) + self.cells.count * px(
            self.row_height
        )

    def lay_out_columns(self) -> None:
        headings = self.cells.headings
        widths = {place: px(heading.width) for place, heading in enumerate(headings)}
        flexible = [*widths.values()].count(0) or 1
        room = self.viewport().width() - sum(widths.values())
        for place in reversed(range(len(headings))):
            gives_way = headings[place].is_optional and room < px(_ROOMY) * flexible
            room += widths.pop(place) if gives_way else 0
            if gives_way != self.isColumnHidden(place):
                self.setColumnHidden(place, gives_way)
        for place, width in widths.items():
            self.setColumnWidth(place, width or max(room // flexible, px(44)))

    def visible_columns(self) -> list[tuple[int, int, int]]:
        """(column, x, width)."""
        header, found, x = self.horizontalHeader(), [], 0
        while x < self.viewport().width() and (place := header.logicalIndexAt(x)) >= 0:
            left, width = header.sectionViewportPosition(place), header.sectionSize(place)
            found.append((place, left, width))
            x = left + width
        return found

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.lay_out_columns()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        index = self.currentIndex()
        is_pick = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space)
        if is_pick and index.isValid() and not index.flags() & Qt.ItemFlag.ItemIsEditable:
            self.picked.emit(index.row(), index.column())
            if event.key() != Qt.Key.Key_Space:
                self.doubleClicked.emit(index)
        else:
            super().keyPressEvent(event)

    def visible_rows(self) -> range:
        first = self.rowAt(0)
        if first < 0:
            return range(0)
        count = (self.viewport().height() - self.rowViewportPosition(first)) // px(self.row_height)
        return range(first, min(first + count + 1, self.cells.count))

    def repaint_what_changed(self, only_marks: bool = False) -> None:
        columns, last = self.visible_columns(), len(self.cells.headings) - 1
        for row in self.visible_rows():
            cells, marks = self._painted.get(row, ([], None))
            if marks != self.row_marks(row) or not (
                only_marks or cells == self._cells_of(row, columns)
            ):
                self.cells.dataChanged.emit(self.cells.index(row, 0), self.cells.index(row, last))

    def dataChanged(self, first: Index, last: Index, roles: Sequence[int] = ()) -> None:
        top = self.rowViewportPosition(first.row())
        self.viewport().update(0, top, self.viewport().width(), px(self.row_height))

    def row_marks(self, row: int) -> object:
        """Whatever `paint_behind` shows that its cells do not."""
        return None

    def _cells_of(self, row: int, columns: list[tuple[int, int, int]]) -> list[Cell]:
        return [self.cells.cell(row, place) for place, _, _ in columns]

    @paint.painting
    def paintEvent(self, painter: QPainter, exposed: QRegion) -> None:
        columns, rows, size = self.visible_columns(), self.visible_rows(), px(self.text_size)
        width, height = self.viewport().width(), px(self.row_height)
        self._painted = {row: looks for row, looks in self._painted.items() if row in rows}
        for row in rows:
            y = self.rowViewportPosition(row)
            if not exposed.intersects(QRect(0, y, width, height)):
                continue
            cells = self._cells_of(row, columns)
            self._painted[row] = cells, self.row_marks(row)
            for cell, (_, x, own) in zip(cells, columns, strict=True):
                if cell.fill:
                    painter.fillRect(x, y, own, height, colour(cell.fill))
            self.paint_behind(painter, row, QRectF(0, y, width, height))
            for cell, (_, x, own) in zip(cells, columns, strict=True):
                _paint_cell(painter, cell, x + PAD, y + height / 2, own - 2 * PAD, size)
            if self.is_ruled:
                painter.fillRect(0, y + height - 1, width, 1, colour("line"))
        self.paint_in_front(painter)

    def paint_behind(self, painter: QPainter, row: int, rect: QRectF) -> None:
        if self._selects and row == self.currentIndex().row():
            painter.setPen(colour("accent") if self.hasFocus() else paint.NO_PEN)
            painter.setBrush(colour("accent_wash"))
            painter.drawRoundedRect(rect.adjusted(0.5, 0.5, -0.5, -0.5), 5, 5)

    def paint_in_front(self, painter: QPainter) -> None:
        if not self._selects and self.hasFocus():
            self.frame_current(painter)

    def frame_current(self, painter: QPainter) -> None:
        painter.setPen(QPen(colour("accent"), 2))
        painter.setBrush(paint.NO_BRUSH)
        if (rect := self.visualRect(self.currentIndex())).isValid():
            painter.drawRoundedRect(QRectF(rect).adjusted(1, 1, -1, -1), 3, 3)


def cell_width(cell: Cell, size: int) -> float:
    return (
        width_of(cell.text[:80], size, cell.strong)
        + (size + 1) * (cell.dot is not None)
        + 2 * PAD
        + 1
    )


def _paint_cell(
    painter: QPainter, cell: Cell, x: float, middle: float, room: float, size: int
) -> None:
    if cell.dot is not None:
        paint.draw_dot(painter, x + size * 0.32, middle, size * 0.32, class_colour(cell.dot))
        x, room = x + size + 1, room - size - 1
    for part in cell.parts:
        length = (2 * room + 2 * PAD - 4 * len(cell.parts)) * part.bar
        _paint_cell(painter, part._replace(text="", bar=1.0), x, middle, length, size)
        x += length + 4
    if cell.mark:
        paint.draw_text(
            painter, x + room + 2, middle, cell.mark, size, colour(cell.tone), True, paint.RIGHT
        )
        room -= size * 0.7
    if cell.bar:
        size -= 2
        for_text = min(width_of(cell.text, size) + 4, room * 0.7) if cell.text else 0
        bar = QRectF(
            x, middle - size / 3, max(min(room * cell.bar, room - for_text), 4), size / 1.5
        )
        if cell.mix:
            paint.draw_mix(painter, bar, cell.mix)
        else:
            painter.fillRect(bar, colour("neutral"))
        x, room = bar.right() + 4, room - bar.width() - 4
    if cell.pill:
        badge = (colour("badge"), colour("badge_edge"), colour("badge_ink"))
        paint.draw_pill(painter, x + room / 2, middle, cell.text, size - 2, *badge)
    elif cell.text:
        # Long names and questions tend to differ at their ends.
        text = elided(cell.text, size, cell.strong, room, keeps_end=not (cell.right or cell.bar))
        paint.draw_text(
            painter,
            x + room * cell.right,
            middle,
            text,
            size,
            colour(cell.tone),
            cell.strong,
            cell.right,
        )

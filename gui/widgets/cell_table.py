"""A table that asks for each visible cell once and paints it directly.

Qt's own painting asks a Python model for seven roles a cell, which alone would cost a frame.
"""

import itertools
from collections.abc import Callable, Mapping, Sequence

from PySide6.QtCore import (
    QRect,
    QRectF,
    QSignalBlocker,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import QKeyEvent, QPainter, QPen, QRegion, QResizeEvent
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableView

from gui.theme import colour, px
from gui.widgets import paint
from gui.widgets.cell_model import HORIZONTAL, CellModel
from gui.widgets.cells import PAD, Cell, Heading, paint_cell
from gui.widgets.text import elided


class CellHeader(QHeaderView):
    """One quiet line of headings."""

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
    """With `selects`, the current row is lit; otherwise the current cell is framed."""

    picked = Signal(int, int)  # by a click, Enter or Space
    row_height = 24
    text_size = 13
    is_ruled = False
    is_opaque = False  # then nothing behind it need be painted

    def __init__(
        self, name: str, caption: str, cells: CellModel | None = None, *, selects: bool = False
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
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent, self.is_opaque)
        self.setTabKeyNavigation(False)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        if selects:
            self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self._painted: dict[int, tuple[list[Cell], object]] = {}  # by row, as last seen
        self.cells.refilled.connect(self.repaint_what_changed)
        self.clicked.connect(lambda index: self.picked.emit(index.row(), index.column()))

    def make_header(self) -> CellHeader:
        """Called once, as the table is made."""
        return CellHeader(self)

    def fill(
        self, headings: Sequence[Heading], count: int, cell: Callable[[int, int], Cell]
    ) -> None:
        """Show `count` rows, asking `cell(row, column)` only for those in view."""
        self.cells.fill(headings, count, cell)
        self.lay_out_rows()
        self.lay_out_columns()

    def lay_out_rows(self) -> None:
        """Give the rows their height at the text size in force."""
        if self.verticalHeader().defaultSectionSize() != px(self.row_height):
            self.verticalHeader().setDefaultSectionSize(px(self.row_height))  # repaints them all

    def show_rows(
        self, headings: Sequence[Heading], rows: Sequence[Sequence[Cell]], *, whole: bool = True
    ) -> None:
        """With `whole`, the table is as tall as its rows and never scrolls."""
        self.fill(headings, len(rows), lambda row, column: rows[row][column])
        if whole and self.maximumHeight() != self.content_height():
            self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
            self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
            self.setFixedHeight(self.content_height())

    def content_height(self) -> int:
        """The height at which nothing scrolls."""
        header = self.horizontalHeader()
        return (0 if header.isHidden() else header.sizeHint().height()) + self.cells.count * px(
            self.row_height
        )

    def lay_out_columns(self) -> None:
        """Share out the width, and drop optional columns if there is too little."""
        headings = self.cells.headings
        widths = {place: px(heading.width) for place, heading in enumerate(headings)}
        flexible = [*widths.values()].count(0) or 1
        room = self.viewport().width() - sum(widths.values())
        wanted = sum(px(heading.least) for heading in headings if not heading.width)
        for place in reversed(range(len(headings))):
            gives_way = headings[place].is_optional and room < wanted
            room += widths.pop(place) if gives_way else 0
        shared = max(room // flexible, px(44))
        self.set_widths({place: width or shared for place, width in widths.items()})

    def set_widths(self, widths: Mapping[int, int]) -> None:
        """By column. Those that have none are hidden."""
        header, places = self.horizontalHeader(), range(len(self.cells.headings))
        if all(header.sectionSize(place) == widths.get(place, 0) for place in places):
            return
        with QSignalBlocker(header):  # or the table would follow on a timer, and paint twice
            for place in places:
                header.setSectionHidden(place, place not in widths)
                if place in widths:
                    header.resizeSection(place, widths[place])
        self.updateGeometries()
        self.viewport().update()

    def visible_columns(self) -> list[tuple[int, int, int]]:
        """Each column in view, with its left edge and its width."""
        header, found, x, end = self.horizontalHeader(), [], 0, self.viewport().width()
        while x < end and (place := header.logicalIndexAt(x)) >= 0:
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
        """The rows that are in view, if only in part."""
        first = self.rowAt(0)
        if first < 0:
            return range(0)
        count = (self.viewport().height() - self.rowViewportPosition(first)) // px(self.row_height)
        return range(first, min(first + count + 1, self.cells.count))

    def repaint_what_changed(self) -> None:
        """Repaint the rows that would now look different."""
        columns, viewport, height = self.visible_columns(), self.viewport(), px(self.row_height)
        for row in self.visible_rows():
            cells, marks = self._painted.get(row, ([], None))
            if marks != self.row_marks(row) or cells != self._cells_of(row, columns):
                viewport.update(0, self.rowViewportPosition(row), viewport.width(), height)

    def row_marks(self, row: int) -> object:
        """Whatever `paint_behind` shows that its cells do not."""
        return None

    def row_opacity(self, row: int) -> float:
        """Below 1 for a row that is dimmed."""
        return 1

    def _cells_of(self, row: int, columns: list[tuple[int, int, int]]) -> list[Cell]:
        cell = self.cells.cell
        return [cell(row, place) for place, _, _ in columns]

    @paint.painting
    def paintEvent(self, painter: QPainter, exposed: QRegion) -> None:
        columns, rows, size = self.visible_columns(), self.visible_rows(), px(self.text_size)
        width, height = self.viewport().width(), px(self.row_height)
        self._painted = {row: looks for row, looks in self._painted.items() if row in rows}
        top, line = self.rowViewportPosition(rows.start), colour("line")
        if self.is_opaque:
            painter.fillRect(exposed.boundingRect(), colour("paper"))
        for row, y in zip(rows, itertools.count(top, height)):
            if not exposed.intersects(QRect(0, y, width, height)):
                continue
            cells = self._cells_of(row, columns)
            self._painted[row] = cells, self.row_marks(row)
            for cell, (_, x, own) in zip(cells, columns, strict=True):
                if cell.fill:
                    painter.fillRect(x, y, own, height, colour(cell.fill))
            self.paint_behind(painter, row, QRectF(0, y, width, height))
            if is_dimmed := (opacity := self.row_opacity(row)) < 1:
                painter.setOpacity(opacity)
            for cell, (_, x, own) in zip(cells, columns, strict=True):
                paint_cell(painter, cell, x + PAD, y + height / 2, own - 2 * PAD, size)
            if is_dimmed:
                painter.setOpacity(1)
            if self.is_ruled:
                painter.fillRect(0, y + height - 1, width, 1, line)
        self.paint_in_front(painter)

    def paint_behind(self, painter: QPainter, row: int, rect: QRectF) -> None:
        """Paint what lies under one row's cells."""
        if self._selects and row == self.currentIndex().row():
            painter.setPen(colour("accent") if self.hasFocus() else paint.NO_PEN)
            painter.setBrush(colour("accent_wash"))
            painter.drawRoundedRect(rect.adjusted(0.5, 0.5, -0.5, -0.5), 5, 5)

    def paint_in_front(self, painter: QPainter) -> None:
        """Paint what lies over all the rows."""
        if not self._selects and self.hasFocus():
            self.frame_current(painter)

    def frame_current(self, painter: QPainter) -> None:
        """Outline the current cell."""
        painter.setPen(QPen(colour("accent"), 2))
        painter.setBrush(paint.NO_BRUSH)
        if (rect := self.visualRect(self.currentIndex())).isValid():
            painter.drawRoundedRect(QRectF(rect).adjusted(1, 1, -1, -1), 3, 3)

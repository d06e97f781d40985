"""The data grid: following the workspace, sharing its selection, and marking rows."""

import numpy as np
from PySide6.QtCore import (
    QItemSelection,
    QItemSelectionModel,
    QModelIndex,
    QRectF,
)
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QAbstractItemView

from core.arrays import NO_ROWS, Ints, Mask
from core.explain.rows import Sort
from core.workspace.changes import Change
from gui.grid.entry import EntryTable
from gui.grid.headers import ColumnHeader, Gutter
from gui.grid.model import GridModel
from gui.theme import colour, faded, px

_Select = QItemSelectionModel.SelectionFlag
_MOST_MARKED = 5_000


class DataGrid(EntryTable):
    row_height = 28
    is_ruled = True

    def __init__(self, model: GridModel) -> None:
        self._is_following = False  # so a selection that came from the workspace is not sent back
        self.workspace = model.workspace
        super().__init__("dataGrid", "Data table", model)
        self.gutter = Gutter(self, model)
        self.setVerticalHeader(self.gutter)
        self.gutter.show()
        self.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.in_node: Mask | None = None
        self._nearest: set[int] = set()
        model.refilled.disconnect(self.repaint_what_changed)  # not until the marks are ready too

    def make_header(self) -> ColumnHeader:
        self.column_header = ColumnHeader(self, self.rows)
        return self.column_header

    def refresh(self, change: Change) -> None:
        model, workspace = self.rows, self.workspace
        if change & Change.OPENED:
            model.sorting, model.only_selected_nodes = None, False
            self.reset()
            self.start_afresh()
        if change & Change.DOCUMENT:
            self.refusal.hide()
        is_filtered = model.only_selected_nodes and change & Change.SELECTION
        was_isolated = model.count < len(model.document.table) and not model.only_selected_nodes
        is_isolated = change & Change.ROWS and (workspace.isolates_rows or was_isolated)
        if change & (Change.DOCUMENT | Change.FIT) or is_filtered or is_isolated:
            self._rebuild()
        if change & Change.ROWS:
            self._follow_rows()
        if change & ~(Change.MARKS | Change.ROWS):
            is_part = workspace.nodes != [0] and not model.only_selected_nodes
            self.in_node = model.fit.reaching(*workspace.nodes) if model.fit and is_part else None
        nearest = workspace.marks.nearest_rows
        self._nearest = set(nearest[:_MOST_MARKED].tolist())
        if change & Change.MARKS and workspace.previewed and model.fit and len(nearest):
            line = model.line_of(model.document.table.row_ids[nearest[0]]) or 0
            self.scrollTo(model.index(line, self.sideways.value()))
        self.repaint_what_changed(only_marks=change == Change.MARKS)

    def _rebuild(self) -> None:
        """The current cell stays with its row and column, wherever they move."""
        model, current = self.rows, self.currentIndex()
        held = (
            (model.row_id(current.row()), model.key_of(current.column()))
            if current.isValid()
            else None
        )
        shape, top = (model.count, len(model.columns)), self.verticalScrollBar().value()
        self._is_following = True
        model.rebuild()
        self._is_following = False
        self.lay_out_rows()
        self.gutter.refresh()
        self.setMaximumHeight(min(self.content_height(), 100_000))
        if shape != (model.count, len(model.columns)):
            self.updateGeometries()
            self.verticalScrollBar().setValue(top)
        self.lay_out_columns()
        if held is not None and model.count and model.columns:
            stays = current.row() < model.count and model.row_id(current.row()) == held[0]
            line = current.row() if stays else model.line_of(held[0])
            place = model.place_of(held[1])
            line = min(current.row(), model.count - 1) if line is None else line
            place = min(current.column(), len(model.columns) - 1) if place is None else place
            if (
                model.index(line, place) != self.currentIndex()
                and self.state() != self.State.EditingState
            ):
                self._quietly_select(model.index(line, place))

    def sort_by(self, sort: Sort | None) -> None:
        self.rows.sorting = sort
        self.column_header.viewport().update()
        self.refresh(Change.FIT)

    def _follow_rows(self) -> None:
        ids = self.workspace.row_ids
        if np.array_equal(ids, self._selected_ids()):
            return
        if self.workspace.isolates_rows:
            self.selectAll()
            return
        line = self.rows.line_of(int(ids[0])) if len(ids) else None
        self._quietly_select(
            QModelIndex() if line is None else self.rows.index(line, self.sideways.value()),
            _Select.Rows,
        )

    def _quietly_select(self, index: QModelIndex, how: _Select = _Select.NoUpdate) -> None:
        self._is_following = True
        self.selectionModel().setCurrentIndex(index, _Select.ClearAndSelect | how)
        self._is_following = False

    def selected_lines(self) -> Ints:
        spans = [np.arange(span.top(), span.bottom() + 1) for span in self.spans()]
        return spans[0] if len(spans) == 1 else np.unique(np.concatenate([NO_ROWS, *spans]))

    def selection_in(self, place: int) -> Mask:
        """By line."""
        chosen = np.zeros(self.rows.count, bool)
        for span in self.spans():
            if span.left() <= place <= span.right():
                chosen[span.top() : span.bottom() + 1] = True
        return chosen

    def selected_places(self) -> list[int]:
        return sorted(
            {place for span in self.spans() for place in range(span.left(), span.right() + 1)}
        )

    def _selected_ids(self) -> Ints:
        return self.rows.document.table.row_ids[self.rows.rows[self.selected_lines()]]

    def selectionChanged(self, selected: QItemSelection, deselected: QItemSelection) -> None:
        self.viewport().update()
        if not self._is_following and not self.workspace.isolates_rows:
            self.workspace.select_rows(self._selected_ids())

    def row_marks(self, row: int) -> tuple[bool, bool]:
        """Whether it is in the selected node, and whether it is nearest the threshold."""
        own, has_fit = self.rows.rows.item(row), self.rows.fit is not None
        return (
            has_fit and self.in_node is not None and bool(self.in_node[own]),
            has_fit and own in self._nearest,
        )

    def paint_behind(self, painter: QPainter, row: int, rect: QRectF) -> None:
        is_in_node, is_nearest = self.row_marks(row)
        if is_in_node:
            painter.fillRect(rect, faded("accent", 0.1))
        if is_nearest:
            painter.fillRect(QRectF(0, rect.y() + 5, 2.5, rect.height() - 10), colour("accent"))

    def paint_in_front(self, painter: QPainter) -> None:
        columns, height = self.visible_columns(), px(self.row_height)
        for span in self.spans():
            top = max(self.rowViewportPosition(span.top()), -height)
            bottom = min(self.rowViewportPosition(span.bottom()), self.height()) + height
            for place, x, width in columns:
                if span.left() <= place <= span.right() and bottom > top:
                    painter.fillRect(x, top, width, bottom - top, faded("accent", 0.12))
        if self.sideways.maximum():
            x = self.columnViewportPosition(self.rows.scrolling_count)
            painter.fillRect(x - 1, 0, 1, self.height(), colour("edge"))
        if self.hasFocus() or self.selectionModel().hasSelection():
            self.frame_current(painter)
        self.paint_list_button(painter)

"""The data grid: following the workspace, ordering the columns, and sharing the selection."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QItemSelection, QItemSelectionModel, QModelIndex

from core.arrays import NO_ROWS, Ints, Mask
from core.document.document import Document, Edit
from core.explain.rows import Sort, leading_columns
from core.workspace.changes import Change
from gui.grid.entry import EntryTable
from gui.grid.headers import Gutter
from gui.grid.model import GridModel

_Select = QItemSelectionModel.SelectionFlag


class DataGrid(EntryTable):
    """Its columns follow the tree, but never move while someone is working in it."""

    def __init__(self, model: GridModel, name: str, caption: str) -> None:
        self._is_following = True  # so a selection that came from the workspace is not sent back
        self._awaits_tree = False  # to order the columns by
        self._was_hidden = False
        self.workspace = model.workspace
        super().__init__(name, caption, model)
        self.gutter = Gutter(self, model)
        self.setVerticalHeader(self.gutter)
        self.gutter.show()
        self.setSelectionMode(self.SelectionMode.ExtendedSelection)
        self._is_following = False

    def refresh(self, change: Change) -> None:
        """Catch up with the workspace."""
        model, workspace = self.rows, self.workspace
        if change & Change.OPENED:
            model.sorting, model.only_selected_nodes = None, False
            self.start_afresh()
        if change & Change.DOCUMENT:
            self.refusal.hide()
        leading, lit = model.leading, model.lit_place
        is_edited = workspace.shown.table is not model.document.table
        follows_tree = self._order_columns(change)
        is_filtered = model.only_selected_nodes and change & Change.SELECTION
        was_isolated = model.count < len(model.document.table) and not model.only_selected_nodes
        is_isolated = change & Change.ROWS and (model.is_isolating or was_isolated)
        is_reordered = model.leading != leading
        if change & (Change.DOCUMENT | Change.FIT) or is_filtered or is_isolated or is_reordered:
            self._rebuild()
        if change & Change.ROWS:
            self._follow_rows()
        if change & ~(Change.MARKS | Change.ROWS):
            model.find_selected_node()
            for view in (self, self.frozen):
                view.column_header.viewport().update()
        is_worked_in = self.hasFocus() and workspace.asked_column is None  # not by a dragged header
        is_newly_lit = model.lit_place != lit and not is_edited and not is_worked_in
        if model.lit_place is not None and (follows_tree or is_newly_lit) and not self.is_editing:
            self.scroll_to_column(model.lit_place)
        self._mark_nearest_rows(change)
        if change != Change.MARKS:  # which only the gutter shows
            for view in (self, self.frozen):
                view.repaint_what_changed()

    def _order_columns(self, change: Change) -> bool:
        """Order them by the tree, if that is due and the tree is ready. True if it was done."""
        model, workspace = self.rows, self.workspace
        before, now, is_hidden = model.document, workspace.shown, bool(workspace.hidden_because)
        is_set_anew = before.settings != now.settings and before.table is now.table
        if change & (Change.OPENED | Change.SELECTION) or is_hidden != self._was_hidden:
            self._awaits_tree = True
        elif before.table is not now.table or is_set_anew:
            self._awaits_tree = is_set_anew or _roles_differ(before, now)
        self._was_hidden = is_hidden
        self._awaits_tree &= not self.is_editing
        if not self._awaits_tree or workspace.previewed:
            return False
        fit = workspace.fit_to_explore  # None while it is hidden, so the order gives nothing away
        if fit or is_hidden or change & Change.OPENED:
            model.leading = leading_columns(now.table, fit.tree if fit else None)
        self._awaits_tree = workspace.is_stale
        return not self._awaits_tree

    def rearrange(self, make: Callable[..., Edit], *arguments: object) -> None:
        """Move or insert a column, showing the table's own order, which is what that changes."""
        self.rows.leading, self._awaits_tree = [], False
        self.refresh(Change.FIT)
        self.workspace.attempt(make, *arguments)

    def _mark_nearest_rows(self, change: Change) -> None:
        model, marked = self.rows, self.rows.nearest_rows
        model.find_nearest_rows()
        if model.nearest_rows != marked:
            self.gutter.repaint_if_changed()
        if change & Change.MARKS and self.workspace.previewed and model.nearest_rows:
            first = model.document.table.row_ids[self.workspace.marks.nearest_rows[0]]
            self.scrollTo(self._in_view(model.line_of(first) or 0))

    def _in_view(self, line: int) -> QModelIndex:
        """A cell of this line that it takes no sideways scrolling to show."""
        places = (place for place, x, _ in self.visible_columns() if x >= 0)
        return self.rows.index(line, next(places, len(self.rows.columns) - 1))

    def _rebuild(self) -> None:
        """The current cell stays with its row and column, wherever they move."""
        model, current = self.rows, self.currentIndex()
        held = (
            (model.row_id(current.row()), model.key_of(current.column()))
            if current.isValid()
            else None
        )
        shape = (model.count, len(model.columns))
        scrolled = {
            bar: bar.value() for bar in (self.horizontalScrollBar(), self.verticalScrollBar())
        }
        top, height = self.rowAt(0), self.gutter.defaultSectionSize()
        self._is_following = True
        model.rebuild()
        self._is_following = False
        self.lay_out_rows()
        self.gutter.refresh()
        self.lay_out_columns()
        if shape != (model.count, len(model.columns)):
            self.updateGeometries()
            for bar, value in scrolled.items():
                bar.setValue(value)
        if height != self.gutter.defaultSectionSize():  # the text has another size
            self.scrollTo(self._in_view(top), self.ScrollHint.PositionAtTop)
        if held is not None and model.count and model.columns:
            stays = current.row() < model.count and model.row_id(current.row()) == held[0]
            line = current.row() if stays else model.line_of(held[0])
            place = model.place_of(held[1])
            line = min(current.row(), model.count - 1) if line is None else line
            place = min(current.column(), len(model.columns) - 1) if place is None else place
            if model.index(line, place) != self.currentIndex() and not self.is_editing:
                self._quietly_select(model.index(line, place))

    def current_place(self) -> int:
        """The column that the keys act on; -1 if there is none."""
        return self.currentIndex().column()

    def rename_in_place(self, place: int) -> bool:
        """Open a column's header for typing. False if its headers cannot be typed in."""
        return False

    def sort_by(self, sort: Sort | None) -> None:
        """Sort the rows on show. None goes back to the table's order."""
        self.rows.sorting = sort
        self.refresh(Change.FIT)

    def go_to(self, index: QModelIndex) -> None:
        """Select this cell alone, whatever keys are held, and show it."""
        self.selectionModel().setCurrentIndex(index, _Select.ClearAndSelect)
        self.scrollTo(index)

    def _follow_rows(self) -> None:
        ids = self.workspace.row_ids
        if np.array_equal(ids, self._selected_ids()):
            return
        if self.rows.is_isolating:
            self.selectAll()
            return
        line = self.rows.line_of(int(ids[0])) if len(ids) else None
        self._quietly_select(
            QModelIndex() if line is None else self._in_view(line),
            _Select.Rows,
        )

    def _quietly_select(self, index: QModelIndex, how: _Select = _Select.NoUpdate) -> None:
        self._is_following = True
        self.selectionModel().setCurrentIndex(index, _Select.ClearAndSelect | how)
        self._is_following = False

    def selected_lines(self) -> Ints:
        """The lines that have a selected cell, from the top."""
        spans = [np.arange(span.top(), span.bottom() + 1) for span in self.spans()]
        return spans[0] if len(spans) == 1 else np.unique(np.concatenate([NO_ROWS, *spans]))

    def selection_in(self, place: int) -> Mask:
        """For each line, whether its cell in this column is selected."""
        chosen = np.zeros(self.rows.count, bool)
        for span in self.spans():
            if span.left() <= place <= span.right():
                chosen[span.top() : span.bottom() + 1] = True
        return chosen

    def selected_places(self) -> list[int]:
        """The places that have a selected cell, from the left."""
        return sorted(
            {place for span in self.spans() for place in range(span.left(), span.right() + 1)}
        )

    def _selected_ids(self) -> Ints:
        return self.rows.document.table.row_ids[self.rows.rows[self.selected_lines()]]

    def selectionChanged(self, selected: QItemSelection, deselected: QItemSelection) -> None:
        super().selectionChanged(selected, deselected)
        if self._is_following:
            return
        self._awaits_tree = False  # a slow tree must not move the columns under the cursor
        if not self.rows.is_isolating:
            self.workspace.select_rows(self._selected_ids())


def _roles_differ(before: Document, now: Document) -> bool:
    """Whether a column that both have plays another role."""
    roles = {column.id: column.role for column in before.table.columns}
    return any(roles.get(column.id, column.role) is not column.role for column in now.table.columns)

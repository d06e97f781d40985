"""Editing a table as counts by leaf and class. Every change is an edit, so the bars follow."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent

from core.document.counts import Counts, set_counts
from core.language import Message, tr
from core.workspace.changes import Change
from core.workspace.workspace import Workspace
from gui.frame.actions import Actions, Command
from gui.frame.pane import Pane, Place
from gui.frame.sections import Section
from gui.theme import px
from gui.widgets.cell_model import EDIT, CellModel, Index
from gui.widgets.cell_table import CellTable
from gui.widgets.cells import Cell, Heading
from gui.widgets.controls import STRETCH, Button, column, row
from gui.widgets.text import Label, Line


class _CountsModel(CellModel):
    """Class names run along the first row, and leaf names down the first column."""

    def __init__(self, change: Callable[[Callable[[Counts], Counts]], bool]) -> None:
        super().__init__()
        self._change = change

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
        return flags | Qt.ItemFlag.ItemIsEditable if index.row() or index.column() else flags

    def setData(self, index: Index, value: Any, role: int = EDIT) -> bool:
        leaf, label, typed = index.row() - 1, index.column() - 1, str(value)
        if leaf < 0:
            return self._change(lambda counts: counts.with_class_name(label, typed))
        if label < 0:
            return self._change(lambda counts: counts.with_leaf_name(leaf, typed))
        return self._change(lambda counts: counts.with_count(leaf, label, typed))


class CountsEditor(Pane):
    """It stands under the grid, for a table that is nothing but leaves and classes."""

    id, place, title, role = "countsEditor", Place.TABLE, Message("Leaves as counts"), "status"
    watches = Change.DOCUMENT

    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__(workspace, actions)
        actions.add(
            Command(
                "editCounts",
                tr("Edit as counts"),
                self.start_editing,
                Section.COLUMNS,
                enabled=lambda: Counts.of(workspace.document),
            )
        )
        self.table = CellTable(
            "countsTable", tr("Counts by leaf and class"), _CountsModel(self._change)
        )
        self.table.cells.setParent(self.table)
        self.table.horizontalHeader().hide()
        self.table.is_ruled, self.table.row_height = True, 26
        self._counts: Counts | None = None

        def tool(
            text: str, changed: Callable[[Counts], Counts], name: str, hint: str = ""
        ) -> Button:
            return Button(text, lambda: self._change(changed), "quiet", name, hint)

        self._tools = row(
            row(
                tool(tr("+ Leaf"), Counts.with_another_leaf, "addLeaf"),
                tool(
                    tr("− Leaf"), self._without_leaf, "removeLeaf", tr("Remove the selected leaf")
                ),
                STRETCH,
            ),
            row(
                tool(tr("+ Class"), Counts.with_another_class, "addClass"),
                tool(
                    tr("− Class"),
                    self._without_class,
                    "removeClass",
                    tr("Remove the selected class"),
                ),
                STRETCH,
            ),
            gap=0,
        )
        self.setLayout(
            column(
                row(
                    Label(self.title(), "heading"),
                    STRETCH,
                    Button(tr("Done"), self.hide, name="countsDone"),
                ),
                Line(tr("Click a count or a name, and type. Classes are in class order."), "small"),
                self.table,
                self._tools,
                margins=(12, 8, 8, 4),
            )
        )
        self.hide()

    def resizeEvent(self, event: QResizeEvent) -> None:
        way = self._tools.Direction
        self._tools.setDirection(way.TopToBottom if self.width() < px(280) else way.LeftToRight)

    def start_editing(self) -> None:
        """Come on show, with the keys."""
        self.miss(Change.DOCUMENT)
        self.wants_to_be_seen.emit()
        self.table.setFocus()

    def refresh(self, change: Change) -> None:
        document = self.workspace.document
        counts = self._counts = Counts.of(document)
        if counts is None:
            self.hide()
            return
        rows = [
            [
                Cell(tr("Leaf"), tone="muted"),
                *(Cell(name, strong=True, dot=document.colours[name]) for name in counts.classes),
            ]
        ]
        for leaf, line in zip(counts.leaves, counts.counts, strict=True):
            rows.append([Cell(leaf, strong=True), *(Cell(str(count)) for count in line)])
        width = 0 if len(counts.classes) <= 3 else 84
        self.table.show_rows(
            [Heading("", 64), *[Heading("", width)] * len(counts.classes)], rows, whole=False
        )
        self.table.setFixedHeight(min(self.table.content_height() + 12, px(210)))

    def _without_leaf(self, counts: Counts) -> Counts:
        return counts.without_leaf(_selected(self.table.currentIndex().row(), len(counts.leaves)))

    def _without_class(self, counts: Counts) -> Counts:
        return counts.without_class(
            _selected(self.table.currentIndex().column(), len(counts.classes))
        )

    def _change(self, changed: Callable[[Counts], Counts]) -> bool:
        counts = self._counts
        return counts is not None and self.workspace.attempt(
            lambda document: set_counts(document, changed(counts))
        )


def _selected(place: int, count: int) -> int:
    """The leaf or class at this place of the editor, where names come first; or else the last."""
    return place - 1 if place > 0 else count - 1

"""Views change things through the workspace and hear of changes from it, never from each other."""

from collections.abc import Callable, Mapping
from typing import Self

import numpy as np

from core.arrays import NO_ROWS, Ints
from core.document.document import Document
from core.explain.trace import case_retyped, case_reworded
from core.explain.veil import Veil
from core.fit import Fit
from core.language import language
from core.progress import Runner
from core.table.columns import Column
from core.tree.tree import Address
from core.workspace.changes import Change
from core.workspace.showing import Showing


class Workspace(Showing):
    """The open document with its history and its tree, to which this layer adds the selection."""

    def __init__(self, runner: Runner, document: Document) -> None:
        super().__init__(runner)
        self._language = language().code  # a change of language makes a new workspace
        self.open(document)

    def _start_afresh(self) -> None:
        super()._start_afresh()
        self._case: tuple[str, Mapping[int, str]] | None = None  # with its table's id
        self.row_ids: Ints = NO_ROWS
        self._column_ids: tuple[int, ...] = ()
        self.asked_column: int | None = None
        self.isolates_rows = False

    def _turn_to_another_tree(self) -> None:
        super()._turn_to_another_tree()
        self._addresses: tuple[Address, ...] = ((),)

    def _take_view_of(self, old: Self) -> None:
        super()._take_view_of(old)
        self._addresses, self._column_ids = old._addresses, old._column_ids
        self.row_ids, self.isolates_rows = old.row_ids, old.isolates_rows
        if (typed := old.typed_case) is not None:
            self.try_case(case_retyped(self.document.table, typed, old._language))

    def restate(self, change: Callable[[Document], Document]) -> None:
        before = self.document.table
        with self._listeners.held():
            super().restate(change)
            if (typed := self.typed_case) is not None:
                self.try_case(case_reworded(before, self.document.table, typed))

    # Nodes

    @property
    def nodes(self) -> list[int]:
        """The selected nodes of the tree on show."""
        fit = self._source.shown
        return [] if fit is None else list(dict.fromkeys(map(fit.tree.find, self._addresses)))

    @property
    def node(self) -> int:
        """The selected node, or of several, the one that was added last."""
        return 0 if self._source.shown is None else self.node_in(self._source.shown)

    def node_in(self, other: Fit) -> int:
        """Where `node` is in another tree."""
        return other.tree.find(self._addresses[-1])

    def select(self, *nodes: int) -> None:
        """Select these nodes, and end any preview."""
        if self._source.shown is not None and nodes:
            self._addresses = tuple(map(self._source.shown.tree.address, nodes))
            self._listeners.untold |= Change.SELECTION
            self.preview(None)
            self._tell()

    def toggle(self, node: int) -> None:
        """Add the node to the selection, or take it out."""
        nodes = self.nodes
        self.select(
            *([other for other in nodes if other != node] if node in nodes else [*nodes, node])
        )

    @property
    def fit_at_selection(self) -> Fit | None:
        """`fit`, for a view of the selected nodes alone: None only if one of those is hidden."""
        fit, veil = self._source.shown, self.veil
        if fit and veil.is_down and any(veil.covers(fit.tree.address(node)) for node in self.nodes):
            return None
        return fit

    def reveal_next(self) -> None:
        """Select and reveal the first node that is hidden. Once none is, stop hiding altogether."""
        tree = self.visible_tree
        if tree is not None and (node := tree.first_hidden()) is not None:
            self.select(node)
            self.reveal(tree.address(node))
        elif not self.veil.locked:
            self.set_veil(Veil())

    # Rows and columns

    def select_rows(self, row_ids: Ints, isolate: bool = False) -> None:
        """With `isolate`, the grid shows no other rows."""
        self.row_ids = row_ids
        self.isolates_rows = isolate
        if len(row_ids) == 1:
            self._case = None
        self._tell(Change.ROWS)

    @property
    def typed_case(self) -> Mapping[int, str] | None:
        """Values by column id, which are tried in place of the selected row until another is."""
        return self._case[1] if self._case and self._case[0] == self.document.table_id else None

    def try_case(self, typed: Mapping[int, str] | None) -> None:
        """None goes back to the selected row."""
        self._case = None if typed is None else (self.document.table_id, typed)
        self._tell(Change.CASE)

    @property
    def lit_leaf(self) -> int | None:
        """The end of the path to light: a traced case's, or else the one selected row's."""
        if (fit := self.fit_for_pictures) is None:
            return None
        if self.marks.trace is not None or len(self.row_ids) != 1:
            return self.marks.trace.leaf if self.marks.trace else None
        rows = np.flatnonzero(fit.table.row_ids == self.row_ids[0])
        return int(fit.leaf_of_row[rows[0]]) if len(rows) else None

    @property
    def columns(self) -> list[Column]:
        """The selected ones, in the order that they were selected."""
        table = self.document.table
        return [table.column(id) for id in self._column_ids if table.has_column(id)]

    def select_columns(self, *column_ids: int) -> None:
        self._column_ids = column_ids
        self._tell(Change.COLUMNS)

    def ask_about(self, column_id: int | None) -> None:
        """Point out the column of a question that the user is putting together."""
        if column_id != self.asked_column:
            self.asked_column = column_id
            self._tell(Change.COLUMNS)

"""The document as rows and columns: the features, then the target with the tree's answer."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any

import numpy as np
from PySide6.QtCore import Qt, Signal

from core.arrays import NO_ROWS, Ints, Mask
from core.document import cell_edits
from core.document.document import Document
from core.document.guesses import set_aside_note
from core.errors import InputError
from core.explain import member
from core.explain.rows import Derived, Sort, columns_in_view, derived_text, rows_in_view
from core.explain.veil import HIDDEN
from core.fit import Fit
from core.formats.tables.clipboard import Reader
from core.language import Message, tr
from core.table.cells import tidy
from core.table.columns import Column, Role
from core.table.entry import CellError
from core.words import node_name, quoted, sentences
from core.workspace.workspace import Workspace
from gui.frame.notices import EditNote
from gui.widgets.cell_model import DISPLAY, EDIT, HORIZONTAL, TOOLTIP, CellModel, Index
from gui.widgets.cells import Cell, Heading
from gui.widgets.text import tip

WRONG = Message("✗ {answer}")
_MOST_MARKED = 5_000
_MOST_KEPT = 200  # cells of one column
_READ_ONLY = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
_EDITABLE = _READ_ONLY | Qt.ItemFlag.ItemIsEditable


class GridModel(CellModel):
    """A line and a place are a row and a column as they are seen, not as the table has them."""

    refused = Signal(int, int, str)  # line, place, reason
    shows_answers = True  # the tree's, beside the target

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        self.sorting: Sort | None = None
        self.only_selected_nodes = self.shows_probability = False
        self.document = workspace.shown
        self.table_as_seen = self.document.table  # to copy, sort, search and edit from
        self.columns: list[Column | Derived] = []  # by place in the view
        self._own_cells: dict[Column, Callable[[int, bool], Cell]] = {}
        self._beside_answer = lru_cache(_MOST_KEPT)(_beside_answer)
        self.rows: Ints = NO_ROWS  # by line in the view
        self.fit: Fit | None = None  # only while it is about these very rows
        self.leading: list[int] = []  # the ids of the columns that come first
        self.in_node: Mask | None = None  # by row; None while no row is dimmed
        self.nearest_rows: set[int] = set()  # to the threshold
        self.lit_place: int | None = None  # of the column that the selected node asks about
        self.barred: set[int] = set()  # the ids of those that it was not allowed to ask about

    @property
    def is_isolating(self) -> bool:
        """Whether it shows the selected rows alone."""
        return self.workspace.isolates_rows

    def find_selected_node(self) -> None:
        """Bring `in_node`, `lit_place` and `barred` up to date."""
        workspace, fit = self.workspace, self.workspace.fit_at_selection
        is_part = workspace.nodes != [0] and not self.only_selected_nodes
        self.in_node = self.fit.reaching(*workspace.nodes) if self.fit and is_part else None
        question = fit.tree.question(workspace.node) if fit else None
        lit = workspace.asked_column
        lit = question.column if question and lit is None else lit
        self.lit_place = None if lit is None else self.place_of(lit)
        self.barred = member.barred_columns(fit, workspace.node) if fit else set()

    @property
    def copies(self) -> Ints | None:
        """How often the tree drew each row, if it is one of the forest's."""
        return self.fit.member.copies if self.fit and self.fit.member else None

    def find_nearest_rows(self) -> None:
        """Bring `nearest_rows` up to date."""
        nearest = self.workspace.marks.nearest_rows if self.fit else NO_ROWS
        self.nearest_rows = set(nearest[:_MOST_MARKED].tolist())

    def rebuild(self) -> None:
        """Bring the rows and columns up to date."""
        workspace = self.workspace
        self.document = workspace.shown
        table, fit = self.document.table, workspace.fit
        self.table_as_seen = table if workspace.shows_test else self.document.without_test_answers
        self.fit = fit if fit and fit.table.row_ids is table.row_ids else None
        only = None
        if self.is_isolating:
            only = table.mask_of(workspace.row_ids)
        elif self.only_selected_nodes and self.fit:
            only = self.fit.reaching(*workspace.nodes)
        self.rows = rows_in_view(self.table_as_seen, self.fit, self.sorting, only)
        self.columns = [*columns_in_view(table, self.leading)]
        if self.shows_probability and self.document.classes and not self.workspace.is_simple:
            self.columns.append(Derived.PROBABILITY)
        self._fill()

    def _fill(self) -> None:
        """A column that an edit has left alone keeps its cells."""
        self._own_cells = {
            column: self._own_cells.get(column) or lru_cache(_MOST_KEPT)(partial(_own_cell, column))
            for column in self.document.table.columns
        }
        self.fill([self._heading(column) for column in self.columns], len(self.rows), self._cell)

    @property
    def scrolling_count(self) -> int:
        """How many columns scroll; the rest always stay in view."""
        table = self.document.table
        return len(table.columns) - (table.target is not None)

    def is_frozen(self, place: int) -> bool:
        """Whether this column stays in view while the others scroll."""
        return place >= self.scrolling_count

    def own_column(self, place: int) -> Column | None:
        """The table's column at this place; None for the probability, or past the ends."""
        column = self.columns[place] if 0 <= place < len(self.columns) else None
        return None if isinstance(column, Derived) else column

    def key_of(self, place: int) -> int | Derived:
        """What a column is known by, wherever it moves."""
        column = self.columns[place]
        return column if isinstance(column, Derived) else column.id

    def place_of(self, key: int | Derived) -> int | None:
        """The reverse of `key_of`."""
        return next(
            (place for place in range(len(self.columns)) if self.key_of(place) == key), None
        )

    def line_of(self, row_id: int) -> int | None:
        """Where this row is on show, if it is."""
        found = np.flatnonzero(self.document.table.row_ids[self.rows] == row_id)
        return int(found[0]) if len(found) else None

    def row_id(self, line: int) -> int:
        """The id of the row on this line."""
        return int(self.document.table.row_ids[self.rows[line]])

    def reader(self, place: int) -> Reader:
        """Reads this column's texts as they are now, so it can be used in the background."""
        column, fit = self.columns[place], self.fit
        if not isinstance(column, Derived):
            return self._as_seen(column).all_shown
        return lambda rows: [derived_text(fit, column, row) if fit else "" for row in rows.tolist()]

    def _as_seen(self, column: Column) -> Column:
        return self.table_as_seen.column(column.id) if column.role is Role.TARGET else column

    def flags(self, index: Index) -> Qt.ItemFlag:
        column = self.own_column(index.column())
        is_kept_back = (
            column is not None
            and column.role is Role.TARGET
            and not self.workspace.shows_truth(self.document, self.rows.item(index.row()))
        )
        return _READ_ONLY if column is None or is_kept_back else _EDITABLE

    def data(self, index: Index, role: int = DISPLAY) -> Any:
        """An editor gets the cell's own text, so that it never enters what stands in for that."""
        if role == EDIT and (column := self.own_column(index.column())) is not None:
            return self._as_seen(column).shown(self.rows.item(index.row()))
        return super().data(index, role)

    def setData(self, index: Index, value: Any, role: int = EDIT) -> bool:
        column = self.own_column(index.column())
        if role != EDIT or column is None:
            return False
        return self.enter(self.row_id(index.row()), column.id, "" if value is None else str(value))

    def enter(self, row_id: int, column_id: int, typed: str) -> bool:
        """Type into a cell, known by ids since the view may be sorted anew under an editor."""
        document = self.workspace.document
        rows = np.flatnonzero(document.table.row_ids == row_id)
        if len(rows) == 0 or not document.table.has_column(column_id):
            return False
        usual = cell_edits.usual_spelling(document, rows, column_id, typed)
        try:
            edit = cell_edits.set_cell(document, int(rows[0]), column_id, usual or typed)
            self.workspace.apply(edit)
        except InputError as error:
            reason = (
                sentences(error.reason, tr("The cell keeps its value."))
                if isinstance(error, CellError)
                else str(error)
            )
            self.refused.emit(self.line_of(row_id) or 0, self.place_of(column_id) or 0, reason)
            return False
        self._note_if_set_aside(document)
        if usual:
            self._offer_as_typed(int(rows[0]), column_id, tidy(typed), usual)
        return True

    def _note_if_set_aside(self, before: Document) -> None:
        workspace, now = self.workspace, self.workspace.document
        for old, column in zip(before.table.columns, now.table.columns, strict=False):
            if old.role is not column.role and (note := set_aside_note(column)):
                choices = {note.choice: partial(workspace.attempt, note.edit)} if note.edit else {}
                workspace.add_note(EditNote(note.text, stands=note.stands, choices=choices))

    def _offer_as_typed(self, row: int, column_id: int, typed: str, usual: str) -> None:
        workspace, table = self.workspace, self.workspace.document.table
        text = tr(
            "{typed} is entered as {usual}, which the column already has.",
            typed=quoted(typed),
            usual=quoted(usual),
        )
        insist = partial(workspace.attempt, cell_edits.set_cell, row, column_id, typed)
        choices = {tr("Keep {typed}", typed=quoted(typed)): insist}
        workspace.add_note(EditNote(text, stands=lambda now: now.table is table, choices=choices))

    # Headers

    def caption(self, place: int) -> str:
        """A column's name as its header has it: free to wrap, and with an arrow if it sorts."""
        return self.with_arrow(self.headings[place].text.replace("_", " "), self.key_of(place))

    def note(self, place: int) -> str:
        """The line under the target's name, which says what else is in its cells."""
        if self.columns[place] is not self.document.table.target:
            return ""
        answer = tr("tree’s answer")
        marked = WRONG(answer=answer) if self.document.classes else answer
        return self.with_arrow(marked, Derived.PREDICTED)

    def with_arrow(self, text: str, key: int | Derived) -> str:
        """With an arrow after it, if the rows are sorted by this."""
        sort = self.sorting
        return f"{text} {'↑↓'[sort.descending]}" if sort and sort.by == key else text

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = DISPLAY) -> Any:
        if role == TOOLTIP and orientation == HORIZONTAL and (column := self.own_column(section)):
            about = tr("{kind}, {role}", kind=column.kind_caption(), role=column.role.caption)
            if column.id in self.barred:
                about += "\n" + tr("The selected node was not allowed this column.")
            return tip(f"{column.name}\n{about}")
        return super().headerData(section, orientation, role)

    def _heading(self, column: Column | Derived) -> Heading:
        if isinstance(column, Derived):
            return Heading(tr("probability"), right=True, below=tr("of the tree’s answer"))
        if column.role is Role.TARGET:
            return Heading(column.name, below=column.role.caption)
        below = column.kind_caption() if column.role is Role.FEATURE else column.role.caption
        return Heading(column.name, right=column.holds_amounts, below=below)

    # Cells

    def answer(self, line: int) -> str:
        """What the tree predicts for the row on this line, as far as that may be seen."""
        if self.fit is None:
            return HIDDEN if self.workspace.hidden_because else ""
        return derived_text(self.fit, Derived.PREDICTED, self.rows.item(line))

    def _cell(self, line: int, place: int) -> Cell:
        column, row = self.columns[place], self.rows.item(line)
        if isinstance(column, Derived):
            return self._probability(row)
        copies = self.copies
        is_unused = self.document.is_left_out.item(row) or (copies is not None and not copies[row])
        cell = self._own_cells[column](row, is_unused)
        if column.role is not Role.TARGET:
            return cell
        if cell.text and not self.workspace.shows_truth(self.document, row):
            hint = tr("A test row. Its answer is kept back until you test your tree.")
            return Cell(HIDDEN, not self.document.classes, "muted", hint=hint)
        return self._with_answer(cell, column, line)

    def _with_answer(self, cell: Cell, target: Column, line: int) -> Cell:
        """The target's cell, with the tree's answer beside it unless the two agree."""
        fit, row, answer = self.fit, self.rows.item(line), self.answer(line)
        if self.document.classes:
            dot = self.document.colours.get(target.as_categories.text(row))
            cell = cell._replace(right=False, dot=dot)
        if fit is None:
            is_said = answer and not cell.text
            return cell._replace(aside=Cell(answer, cell.right, "muted") if is_said else Cell())
        leaf, is_wrong = fit.leaf_of_row.item(row), fit.is_wrong.item(row)
        return self._beside_answer(cell, leaf, answer, is_wrong, fit.tree.is_regression)

    def _probability(self, row: int) -> Cell:
        if self.fit is None:
            return Cell(HIDDEN if self.workspace.hidden_because else "", True, "muted")
        cell = Cell(derived_text(self.fit, Derived.PROBABILITY, row), True, "muted")
        if self.fit.needs_review[self.fit.leaf_of_row.item(row)]:
            return cell._replace(fill="badge", hint=tr("Mixed: review"))
        return cell


def _own_cell(column: Column, row: int, is_unused: bool) -> Cell:
    """What the table has there, with nothing of the tree."""
    tone = "muted" if is_unused or column.role is Role.IGNORED else "ink"
    cell = Cell(
        column.shown(row), column.holds_amounts, tone, is_italic=bool(column.origin.formula)
    )
    if column.holds_amounts and column.strays[row]:
        hint = tr("{text} is not a number, so it counts as blank.", text=quoted(cell.text))
        return cell._replace(tone="bad", is_struck=True, hint=hint)
    return cell


def _beside_answer(cell: Cell, leaf: int, answer: str, is_wrong: bool, is_amount: bool) -> Cell:
    if is_wrong:
        aside = Cell(WRONG(answer=answer), tone="bad")
        hint = tr("Wrong: leaf {leaf} says {answer}", leaf=node_name(leaf), answer=answer)
    else:
        said = answer if is_amount else f"→ {answer}"
        aside = Cell(said, cell.right, "muted") if cell.dot is None else Cell()
        hint = tr("Leaf {leaf} says {answer}", leaf=node_name(leaf), answer=answer)
    return cell._replace(aside=aside, hint=f"{cell.hint or cell.text}\n{hint}".lstrip())

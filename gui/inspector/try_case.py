"""Try a case: type values, and watch it walk down the tree."""

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QFormLayout, QLineEdit, QSizePolicy, QWidget

from core.document import cell_edits
from core.evaluate.scores import importances
from core.explain.trace import trace, typed_values
from core.fit import Fit
from core.language import Message
from core.table.columns import Column
from core.table.entry import CellError
from core.table.limits import MAX_FEATURE_CATEGORIES
from core.workspace.changes import Change
from core.workspace.workspace import Workspace
from gui.frame.actions import Actions
from gui.frame.pane import Page, Place, pointed_at
from gui.theme import px
from gui.widgets.controls import STRETCH, Button, boxed, column, named, open_choice, row, scrolling
from gui.widgets.text import Line, Paragraph

_MOST_FIELDS = 40


class RowPage(Page):
    id, place, title = "tryCaseForm", Place.INSPECTOR, Message("Row")
    keys = "Ctrl+K"
    watches = Change.OPENED | Change.FIT | Change.ROWS

    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__(workspace, actions)
        self._typed: dict[int, str] = {}
        self._fields: dict[int, QLineEdit] = {}
        self._table_id = ""  # of the table that the case is for
        self._shape: list[object] = []
        self._form = QFormLayout()
        self._form.setSpacing(4)
        self._steps, self._outcome = Paragraph(role="figures"), Paragraph(role="heading")
        self._refusal = Paragraph(role="bad")
        self._keep = Button("Keep as a row to predict", self._keep_as_row, name="keepCase")
        hint = Paragraph("Type values, or select a row in the table to start from it.", "small")
        self.setLayout(
            column(
                scrolling(
                    boxed(
                        column(
                            hint,
                            self._form,
                            self._refusal,
                            self._steps,
                            self._outcome,
                            row(self._keep, STRETCH),
                            STRETCH,
                            margins=(16, 10, 12, 12),
                        )
                    )
                )
            )
        )

    def refresh(self, change: Change) -> None:
        fit = self.workspace.fit
        if change & Change.OPENED or self._table_id != self.workspace.document.table_id:
            self._typed, self._table_id = {}, self.workspace.document.table_id
        if fit is None:
            return
        rows = fit.table.rows_of(self.workspace.row_ids[:2])
        if change & Change.ROWS and len(rows) == 1:
            self._typed = typed_values(fit, int(rows[0]))
        self._make_fields(fit)
        for column_id, field in self._fields.items():
            if field.text() != self._typed.get(column_id, ""):
                with QSignalBlocker(field):
                    field.setText(self._typed.get(column_id, ""))
        self._walk()

    def hideEvent(self, event: QHideEvent) -> None:
        self.miss(Change.FIT)
        if self.workspace.marks.trace is not None:
            self.workspace.mark(trace=None)

    def _make_fields(self, fit: Fit) -> None:
        """In a very wide table, only for the columns that the tree leans on most."""
        wanted = set(list(importances(fit.tree))[:_MOST_FIELDS])
        columns = [one for one in fit.tree.data.features if one.name in wanted]
        shape: list[object] = [(one.id, one.name, _offered(one)) for one in columns]
        if shape == self._shape:
            return
        self._shape, self._fields = shape, {}
        while self._form.rowCount():
            self._form.removeRow(0)
        for one in columns:
            self._add_field(one)

    def _add_field(self, feature: Column) -> None:
        field = named(QLineEdit(placeholderText="blank"), f"case:{feature.name}", feature.name)
        editor = open_choice(field, _offered(feature)) if _offered(feature) else field
        column_id = feature.id
        field.textChanged.connect(lambda text: self._type(column_id, text))
        name = Line(feature.name, "figures")
        name.setFixedWidth(px(126))
        name.setSizePolicy(QSizePolicy())
        self._form.addRow(row(name, editor, grow=editor))
        self._fields[feature.id] = field

    def _type(self, column_id: int, text: str) -> None:
        self._typed[column_id] = text
        self._walk()

    def _walk(self) -> None:
        fit, walk, refusal = self.workspace.fit, None, ""
        try:
            walk = trace(fit, self._typed) if fit and any(self._typed.values()) else None
        except CellError as error:
            refusal = f"{error.column_name}: {error.reason}"
        self._refusal.say(refusal)
        self._steps.say("\n".join(walk.steps) if walk else "")
        self._outcome.say(walk.outcome if walk else "")
        self._keep.setVisible(walk is not None)
        if walk != self.workspace.marks.trace:
            self.workspace.mark(trace=walk)

    def _keep_as_row(self) -> None:
        features = {one.id for one in self.workspace.document.table.features}
        typed = {
            column_id: text for column_id, text in self._typed.items() if column_id in features
        }
        if self.workspace.attempt(cell_edits.add_row, typed):
            self.workspace.select_rows(self.workspace.document.table.row_ids[-1:])

    @pointed_at("try_a_case")
    def _show_try_a_case(self) -> QWidget:
        return self


def _offered(feature: Column) -> tuple[str, ...]:
    return feature.choices(MAX_FEATURE_CATEGORIES)

"""The fields in which a case's values are typed."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QBoxLayout, QLineEdit, QSizePolicy, QWidget

from core.evaluate.importance import importances
from core.fit import Fit
from core.table.columns import Column
from core.table.columns.categories import category_text
from core.table.limits import MAX_FEATURE_CATEGORIES
from core.table.table import Table
from gui.widgets.controls import STRETCH, boxed, column, named, open_choice, row, scrolling
from gui.widgets.text import Paragraph

_MOST_FIELDS = 40


class CaseForm(QWidget):
    """`typed` is called with a column's id and its new text, only when the user changes it."""

    def __init__(self, typed: Callable[[int, str], None], name: str = "case") -> None:
        super().__init__()
        self._typed, self._name = typed, name
        self._fields: dict[int, QLineEdit] = {}
        self._shape: object = None
        self._scroller = scrolling(QWidget())
        self.setLayout(column(self._scroller))

    def show_case(self, fit: Fit, values: Mapping[int, str]) -> None:
        """Columns that the tree asks about come first."""
        self.show_fields(fit.table, importances(fit.tree), fit.tree.asked_columns, values)

    def show_fields(
        self,
        table: Table,
        ranked: Iterable[str],
        first: Iterable[Column],
        values: Mapping[int, str],
    ) -> None:
        """A wide table has fields only for the features whose names are `ranked` highest.

        A computed column has no field, and its sources stand in for it.
        """
        leading = {one.id for one in table.inputs_of(one.id for one in first)}
        wanted = set(list(ranked)[:_MOST_FIELDS])
        columns = table.inputs_of(one.id for one in table.features if one.name in wanted)
        columns.sort(key=lambda one: one.id not in leading)
        shape = [(one.id, one.name, one.choices(MAX_FEATURE_CATEGORIES)) for one in columns]
        if shape != self._shape:
            self._shape, self._fields = shape, {}
            lines = [self._field_for(one) for one in columns]
            fields = boxed(column(*lines, STRETCH, gap=4, margins=(16, 0, 12, 0)), "paper")
            self._scroller.setWidget(fields)
        for column_id, field in self._fields.items():
            if field.text() != values.get(column_id, ""):
                with QSignalBlocker(field):
                    field.setText(values.get(column_id, ""))
                    field.setCursorPosition(0)

    def _field_for(self, feature: Column) -> QBoxLayout:
        field = QLineEdit(placeholderText=category_text(None))
        named(field, f"{self._name}:{feature.name}", feature.name)
        offered = feature.choices(MAX_FEATURE_CATEGORIES)
        editor = open_choice(field, offered) if offered else field
        editor.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        field.textChanged.connect(partial(self._typed, feature.id))
        self._fields[feature.id] = field
        line = row()
        name = Paragraph(feature.name, "figures")
        name.setAlignment(Qt.AlignmentFlag.AlignVCenter)
        line.addWidget(name, 1)
        line.addWidget(editor, 1)
        return line

import pytest
from PySide6.QtGui import QAccessible

from gui.widgets.cell_table import CellTable
from gui.widgets.cells import Cell, Heading


@pytest.mark.parametrize(
    ("cell", "said"),
    [
        (Cell("0.25"), "0.25"),
        (Cell("0.25", hint="Gini: 0.25"), "Gini: 0.25"),
        (Cell("ABC", bar=0.5, hint="Yes: 3 churn"), "ABC, Yes: 3 churn"),
        (Cell(dot=1, hint="stay"), "stay"),
        (Cell(bar=0.5), "50%"),
    ],
)
def test_a_screen_reader_can_read_any_cell(user, cell, said):
    table = CellTable("table", "A table")
    table.setParent(user.window)
    table.show_rows([Heading("Only")], [[cell]])
    reader = QAccessible.queryAccessibleInterface(table)
    assert reader.child(reader.childCount() - 1).text(QAccessible.Text.Name) == said

"""The list of pins, awake and asleep."""

from PySide6.QtWidgets import QPushButton, QWidget

from core.document import tree_edits
from core.explain.summary import pin_text
from core.language import tr, tr_as
from core.words import node_name
from core.workspace.workspace import Workspace
from gui.dialogs.dialog import MARGINS, Dialog
from gui.theme import px
from gui.widgets.cell_table import CellTable
from gui.widgets.cells import Cell, Heading
from gui.widgets.controls import column, named
from gui.widgets.text import Paragraph


class Pins(Dialog):
    """Every pinned question and label, with a way to remove each."""

    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        super().__init__(parent, tr("Pins"), "pinsDialog")
        self._workspace = workspace
        self._table = CellTable("pinTable", tr("Pins"), selects=True)
        one = named(QPushButton(tr("Remove"), autoDefault=False), "removePin")
        every = QPushButton(tr("Remove all"), autoDefault=False)
        one.clicked.connect(self._remove)
        every.clicked.connect(self._remove_all)
        note = Paragraph(
            tr(
                "A pin sleeps while the way to its node is gone, a branch would be empty, or "
                "its label is no class. It wakes when they return."
            ),
            "small",
        )
        self.setLayout(column(self._table, note, self.buttons(one, every), margins=MARGINS))
        self.resize(px(640), px(300))
        self._list()

    def _list(self) -> None:
        document, fit = self._workspace.document, self._workspace.fit_for_commands
        nodes = (
            {pin: tr("At {node}", node=node_name(node)) for node, pin in fit.tree.pins.items()}
            if fit
            else {}
        )
        lines = [
            [
                Cell(nodes.get(pin, tr("Asleep") if fit else ""), tone="muted"),
                Cell(pin_text(document, pin)),
            ]
            for pin in document.pins
        ]
        self._table.show_rows(
            [Heading(tr("Now"), 70), Heading(tr_as("noun", "Pin"))], lines, whole=False
        )
        self._table.selectRow(0)

    def _remove_all(self) -> None:
        self._workspace.attempt(tree_edits.forget_pins)
        self.reject()

    def _remove(self) -> None:
        if (line := self._table.currentIndex().row()) >= 0:
            self._workspace.attempt(tree_edits.forget_pin, self._workspace.document.pins[line])
            self._list()

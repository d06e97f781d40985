"""The small dialogs: About, the list of keys, the pins, and a worksheet's options."""

from collections.abc import Callable

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QApplication, QFormLayout, QLabel, QPushButton, QWidget

from core.document import tree_edits
from core.document.records import LARGEST_SEED
from core.explain.summary import pin_text
from core.formats.samples import samples
from core.teach.worksheet import MOST_VERSIONS
from core.version import VERSION
from core.workspace.workspace import Workspace
from gui.dialogs.dialog import Dialog
from gui.export.papers import local_paper
from gui.frame.actions import Actions
from gui.theme import px
from gui.widgets.cell_table import CellTable
from gui.widgets.cells import Cell, Heading
from gui.widgets.controls import STRETCH, Choice, Whole, boxed, column, named, row, scrolling
from gui.widgets.text import Label, Paragraph

_MARGINS = (16, 14, 16, 12)
_OTHER_KEYS = (
    ("Move between controls", "Tab"),
    ("Tree: walk it, and add to the selection", "Arrows, Shift+arrows"),
    ("Tree: the root; fold; reveal", "Home; Space; Enter"),
    ("Table: edit a cell", "F2, or just type"),
    ("Table: while editing, next cell; list the values", "Tab; F4"),
    ("Candidates: preview; use", "Arrows; Enter"),
    ("Plots: move the line or the point", "Arrows"),
    ("Any menu of the right mouse button", "Menu"),
)
_BUILT_WITH = (
    "Leafwise is free software under the MIT licence. It is built with Qt and PySide6 (LGPL), "
    "pyqtgraph, NumPy, Numba, calamine, chardet, platformdirs, filelock and psutil. The type is "
    "Inter (SIL Open Font License), and the class colours are Okabe and Ito's."
)


class About(Dialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "About Leafwise", "aboutDialog")
        icon = QLabel(pixmap=QApplication.windowIcon().pixmap(px(48)))
        credits = "\n\n".join(
            f"{one.title}: {one.full_credit}" for one in samples().values() if one.kind == "file"
        )
        text = column(
            Paragraph(_BUILT_WITH),
            Label("Sample tables", "heading"),
            Paragraph(credits, "small"),
            STRETCH,
            gap=8,
        )
        heading = row(
            icon,
            column(
                Label(f"Leafwise {VERSION}", "large"),
                Label("See why a decision tree is what it is.", "muted"),
                gap=0,
            ),
            STRETCH,
            gap=12,
        )
        self.setLayout(
            column(heading, scrolling(boxed(text)), self.buttons(), gap=10, margins=_MARGINS)
        )
        self.resize(px(560), min(px(540), parent.window().height()))


class Keys(Dialog):
    def __init__(self, parent: QWidget, actions: Actions) -> None:
        super().__init__(parent, "Keys", "keysDialog")
        keys = []
        for name, command in actions.commands.items():
            where = f"{command.within.accessibleName()}: " if command.within else ""
            if key := actions[name].shortcut().toString(QKeySequence.SequenceFormat.NativeText):
                keys.append((where + command.text.rstrip("…"), key))
        table = CellTable("keyTable", "Keys")
        table.is_ruled = True
        table.show_rows(
            [Heading("To"), Heading("Press", 170)],
            [[*map(Cell, line)] for line in (*_OTHER_KEYS, *keys)],
            whole=False,
        )
        self.setLayout(column(table, self.buttons(), margins=_MARGINS))
        self.resize(px(520), min(px(620), parent.window().height()))


class Pins(Dialog):
    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        super().__init__(parent, "Pins", "pinsDialog")
        self._workspace = workspace
        self._table = CellTable("pinTable", "Pins", selects=True)
        one = named(QPushButton("Remove", autoDefault=False), "removePin")
        every = QPushButton("Remove all", autoDefault=False)
        one.clicked.connect(self._remove)
        every.clicked.connect(self._remove_all)
        note = Paragraph(
            "A pin sleeps while the way to its node is gone, or a branch would be "
            "empty. It wakes when they return.",
            "small",
        )
        self.setLayout(column(self._table, note, self.buttons(one, every), margins=_MARGINS))
        self.resize(px(640), px(300))
        self._list()

    def _list(self) -> None:
        document, fit = self._workspace.document, self._workspace.fit_for_commands
        nodes = {pin: f"At #{node + 1}" for node, pin in fit.tree.pins.items()} if fit else {}
        lines = [
            [
                Cell(nodes.get(pin, "Asleep" * bool(fit)), tone="muted"),
                Cell(pin_text(document, pin)),
            ]
            for pin in document.pins
        ]
        self._table.show_rows([Heading("Now", 70), Heading("Pin")], lines, whole=False)
        self._table.selectRow(0)

    def _remove_all(self) -> None:
        self._workspace.attempt(tree_edits.forget_pins)
        self.reject()

    def _remove(self) -> None:
        if (line := self._table.currentIndex().row()) >= 0:
            self._workspace.attempt(tree_edits.forget_pin, self._workspace.document.pins[line])
            self._list()


class WorksheetOptions(Dialog):
    def __init__(self, parent: QWidget, chosen: Callable[[int, int, str], None]) -> None:
        super().__init__(parent, "Make a worksheet", "worksheetDialog")
        versions = Whole("versions", "Versions", 1, MOST_VERSIONS, lambda _: None)
        seed = Whole("worksheetSeed", "Seed", 1, LARGEST_SEED, lambda _: None)
        paper = Choice("paper", "Paper", lambda _: None)
        paper.offer([("A4", "a4"), ("Letter", "letter")], local_paper())
        form = QFormLayout()
        for field in (versions, seed, paper):
            form.addRow(field.accessibleName(), field)
        note = Paragraph(
            "Version 1 uses the table as it is, and the others use other samples of its "
            "rows. The key is saved beside the worksheet.",
            "small",
        )
        self.setLayout(column(form, note, self.buttons(accept="Save…"), gap=10, margins=_MARGINS))
        self.setMinimumWidth(px(360))
        self.accepted.connect(lambda: chosen(versions.value(), seed.value(), paper.value))

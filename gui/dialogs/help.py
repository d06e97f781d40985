"""About, the licences, and the list of keys."""

import sys
from math import ceil

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import (
    QApplication,
    QLabel,
    QListWidget,
    QPlainTextEdit,
    QPushButton,
    QWidget,
)

from core.formats.licences import licences
from core.formats.samples import samples
from core.language import Message, tr, tr_as
from core.version import VERSION
from core.words import in_a_row
from gui.dialogs.dialog import MARGINS, Dialog
from gui.frame.actions import Actions
from gui.theme import px
from gui.widgets.cell_table import CellTable
from gui.widgets.cells import Cell, Heading, cell_width
from gui.widgets.controls import STRETCH, boxed, column, named, row, scrolling
from gui.widgets.text import Label, Paragraph

_MENU_KEYS = () if sys.platform == "darwin" else ("Menu",)  # not a message
# Keys that no command has, since they mean something only in one place.
_OTHER_KEYS = (
    (Message("Move between controls"), ("Tab",)),  # not a message
    (Message("Tree: walk it"), ("Up", "Down", "Left", "Right")),  # not a message
    (Message("Tree: add to the selection"), ("Shift+Left", "Shift+Right")),
    (Message("Tree: go to the root"), ("Home",)),  # not a message
    (Message("Tree: fold or unfold"), ("Space",)),  # not a message
    (Message("Tree: reveal a node"), ("Return",)),  # not a message
    (Message("Table: edit a cell, or just type"), ("F2",)),
    (Message("Table: while editing, list the values"), ("F4",)),
    (Message("Candidates: preview one"), ("Up", "Down")),  # not a message
    (Message("Candidates: use it"), ("Return",)),  # not a message
    (Message("Plots: move the line or the point"), ("Left", "Right")),  # not a message
    (Message("Presenting: reveal next"), ("Space", "PgDown")),  # not a message
    (Message("Presenting: hide the last again"), ("PgUp",)),
    (Message("Any menu of the right mouse button"), _MENU_KEYS),
)
_BUILT_WITH = Message(
    "Leafwise is free software under the MIT licence. It is built with Qt and PySide6 (LGPL), "
    "pyqtgraph, NumPy, Numba, calamine, chardet, platformdirs, filelock, psutil, pypdf, "
    "msgspec and "
    "Babel. The type is "
    "Inter (SIL Open Font License), and the class colours are Okabe and Ito's."
)
_TRANSLATIONS = Message(
    "The translations were made by a language model, and no native speaker has checked them. "
    "Corrections are welcome, and so are more languages: see docs/languages.md."
)


class About(Dialog):
    """The version, and the credits and licences of all that Leafwise includes."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, tr("About Leafwise"), "aboutDialog")
        icon = QLabel(pixmap=QApplication.windowIcon().pixmap(px(48)))
        credits = "\n\n".join(
            f"{one.title}: {one.full_credit}" for one in samples().values() if one.kind == "file"
        )
        text = column(
            Paragraph(_BUILT_WITH()),
            Paragraph(_TRANSLATIONS()),
            Label(tr("Sample tables"), "heading"),
            Paragraph(credits, "small"),
            STRETCH,
            gap=8,
        )
        heading = row(
            icon,
            column(
                Label(f"Leafwise {VERSION}", "large"),
                Label(tr("See why a decision tree is what it is."), "muted"),
                gap=0,
            ),
            STRETCH,
            gap=12,
        )
        more = named(QPushButton(tr("Licences"), autoDefault=False), "showLicences")
        more.clicked.connect(lambda: Licences(self).open())
        self.setLayout(
            column(heading, scrolling(boxed(text)), self.buttons(more), gap=10, margins=MARGINS)
        )
        self.resize(px(560), min(px(540), parent.window().height()))


class Licences(Dialog):
    """Each part that Leafwise is made of, and its licence in full."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, tr("Licences"), "licencesDialog")
        texts = licences()
        parts = named(QListWidget(), "licencedParts", tr("Licences"))
        parts.addItems([*texts])
        parts.setFixedWidth(px(230))
        parts.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        text = named(QPlainTextEdit(readOnly=True), "licenceText", tr("Licences"))
        parts.currentTextChanged.connect(lambda part: text.setPlainText(texts[part]))
        parts.setCurrentRow(0)
        self.setLayout(column(row(parts, text, gap=10), self.buttons(), gap=10, margins=MARGINS))
        self.resize(QSize(px(940), px(560)).boundedTo(self.screen().availableSize() * 0.9))


class Keys(Dialog):
    """Every command that has a key."""

    def __init__(self, parent: QWidget, actions: Actions) -> None:
        super().__init__(parent, tr("Keys"), "keysDialog")
        lines = [(does(), [*map(QKeySequence, keys)]) for does, keys in _OTHER_KEYS]
        for command in actions.commands.values():
            where = f"{command.within.accessibleName()}: " if command.within else ""
            lines.append((where + command.text.rstrip("…"), command.shortcuts()[:1]))
        native = QKeySequence.SequenceFormat.NativeText
        table = CellTable("keyTable", tr("Keys"))
        table.is_ruled = True
        rows = [
            [Cell(does), Cell(in_a_row(key.toString(native) for key in keys))]
            for does, keys in lines
            if keys
        ]
        left, right = (
            ceil(max(cell_width(cell, table.text_size) for cell in cells))
            for cells in zip(*rows, strict=True)
        )
        headings = [Heading(tr_as("in order to", "To")), Heading(tr("Press"), right + 1)]
        table.show_rows(headings, rows, whole=False)
        self.setLayout(column(table, self.buttons(), margins=MARGINS))
        self.resize(px(max(560, left + right + 64)), min(px(620), parent.window().height()))

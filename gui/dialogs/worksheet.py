"""A worksheet's options."""

from collections.abc import Callable

from PySide6.QtWidgets import QFormLayout, QWidget

from core.document.records import LARGEST_SEED
from core.language import tr
from core.teach.worksheet import MOST_VERSIONS
from gui.dialogs.dialog import MARGINS, Dialog
from gui.export.papers import local_paper
from gui.theme import px
from gui.widgets.controls import Choice, Whole, column
from gui.widgets.text import Paragraph


class WorksheetOptions(Dialog):
    """`chosen` gets the number of versions, the seed and the paper."""

    def __init__(self, parent: QWidget, chosen: Callable[[int, int, str], None]) -> None:
        super().__init__(parent, tr("Make a worksheet"), "worksheetDialog")
        versions = Whole("versions", tr("Versions"), 1, MOST_VERSIONS, lambda _: None)
        seed = Whole("worksheetSeed", tr("Seed"), 1, LARGEST_SEED, lambda _: None)
        paper = Choice("paper", tr("Paper"), lambda _: None)
        paper.offer([("A4", "a4"), (tr("Letter"), "letter")], local_paper())
        form = QFormLayout()
        for field in (versions, seed, paper):
            form.addRow(field.accessibleName(), field)
        note = Paragraph(
            tr(
                "Version 1 uses the table as it is, and the others use other samples of its "
                "rows. The key is saved beside the worksheet."
            ),
            "small",
        )
        self.setLayout(
            column(form, note, self.buttons(accept=tr("Save…")), gap=10, margins=MARGINS)
        )
        self.setMinimumWidth(px(360))
        self.accepted.connect(lambda: chosen(versions.value(), seed.value(), paper.value))

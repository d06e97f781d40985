"""Ambiguous cases: each row's probability, and a cut-off that marks mixed leaves."""

import numpy as np

from core.document import tree_edits
from core.explain.calibration import review_cells
from core.explain.summary import review_line
from core.language import tr, tr_as
from core.words import with_percent_sign
from core.workspace.changes import Change
from core.workspace.workspace import Workspace
from gui.frame.actions import Actions
from gui.frame.view import View
from gui.widgets.cell_table import CellTable
from gui.widgets.cells import Cell, Heading
from gui.widgets.controls import STRETCH, Button, Whole, boxed, column, row
from gui.widgets.text import Label, Paragraph


class Review(View):
    """The cut-off, the leaves that it marks, and a way to the grid's probability column."""

    watches = Change.FIT

    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__(workspace)
        self._cutoff = Whole("reviewCutoff", tr("Review leaves below"), 0, 100, self._set)
        self._cutoff.setSuffix(with_percent_sign(""))
        self._cutoff.setSingleStep(10)
        self._cutoff.setSpecialValueText(tr("Off"))
        self._effect = Paragraph(role="small")
        self._leaves: list[int] = []
        self._table = CellTable("reviewTable", tr("Leaves to review"), selects=True)
        self._table.is_ruled, self._table.row_height = True, 28
        self._table.picked.connect(lambda line: workspace.select(self._leaves[line]))
        listing = boxed(column(self._table))
        self.setLayout(
            column(
                row(Label(tr("Review leaves below")), self._cutoff, grow=self._cutoff),
                self._effect,
                row(
                    Button(
                        tr("Probability column"),
                        actions.runner("probabilityColumn"),
                        "inline",
                        "probabilityButton",
                    ),
                    STRETCH,
                ),
                listing,
                grow=listing,
            )
        )

    def refresh(self, change: Change) -> None:
        self._cutoff.show_value(round((self.workspace.document.review_below or 0) * 100))
        fit = self.workspace.fit
        self._effect.say(review_line(fit) if fit else "")
        leaves = self._leaves = np.flatnonzero(fit.needs_review).tolist() if fit else []
        self._table.setVisible(bool(leaves))
        if fit is None:
            return
        headings = [
            Heading(tr("Leaf"), 52),
            Heading(tr("Label"), least=70),
            Heading(tr_as("proportion", "Share"), 64, right=True),
            Heading(tr("Rows"), 64, right=True),
        ]
        self._table.fill(
            headings,
            len(leaves),
            lambda line, place: Cell(review_cells(fit.tree, leaves[line])[place], right=place > 1),
        )

    def _set(self, percentage: int) -> None:
        self.workspace.attempt(tree_edits.set_review_cutoff, percentage / 100 or None)

"""Ambiguous cases: each row's probability, and a cut-off that marks mixed leaves."""

from core.document import tree_edits
from core.explain.summary import review_line
from core.language import tr
from core.words import with_percent_sign
from core.workspace.changes import Change
from core.workspace.workspace import Workspace
from gui.frame.actions import Actions
from gui.frame.view import View
from gui.widgets.controls import STRETCH, Button, Whole, column, row
from gui.widgets.text import Label, Paragraph


class Review(View):
    """The cut-off, what it marks, and a way to the grid's probability column."""

    watches = Change.FIT

    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__(workspace)
        self._cutoff = Whole("reviewCutoff", tr("Review leaves below"), 0, 100, self._set)
        self._cutoff.setSuffix(with_percent_sign(""))
        self._cutoff.setSingleStep(10)
        self._cutoff.setSpecialValueText(tr("Off"))
        self._effect = Paragraph(role="small")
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
            )
        )

    def refresh(self, change: Change) -> None:
        self._cutoff.show_value(round((self.workspace.document.review_below or 0) * 100))
        self._effect.say(review_line(self.workspace.fit) if self.workspace.fit else "")

    def _set(self, percentage: int) -> None:
        self.workspace.attempt(tree_edits.set_review_cutoff, percentage / 100 or None)

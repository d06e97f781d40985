"""The strip under a tree that is grown by hand: its mistakes, and the way to compare it."""

from PySide6.QtCore import Qt

from core.explain.contest import standing
from core.language import tr
from core.workspace.changes import Change
from core.workspace.workspace import Workspace
from gui.frame.actions import Actions
from gui.frame.pane import Manner
from gui.frame.view import View
from gui.widgets.controls import Button, boxed, column, row, rule
from gui.widgets.text import Paragraph


class AttemptStrip(View):
    """It takes no room unless the tree is by hand and in plain sight."""

    watches = Change.FIT

    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__(workspace, "attemptStrip", "paper")
        self._standing = Paragraph(role="heading")
        self._standing.setAlignment(Qt.AlignmentFlag.AlignVCenter)
        self._next = Button(tr("Next split"), actions.runner("nextSplit"), name="nextSplitButton")
        self.compare = Button(
            tr("Compare with the computer"), actions.runner("compare"), "", "compareButton"
        )
        line = row(
            self._standing, self._next, self.compare, margins=(16, 6, 16, 6), grow=self._standing
        )
        self._body, self._manner = boxed(column(rule(), line, gap=0)), Manner.USUAL
        self.setLayout(column(self._body))
        self._body.hide()

    def take_manner(self, manner: Manner) -> None:
        """It stays out of a canvas that is only an aside."""
        self._manner = manner
        self.refresh(Change.FIT)

    def refresh(self, change: Change) -> None:
        fit = self.workspace.fit
        has_room = self._manner not in (Manner.BESIDE, Manner.CORNER)
        if fit is None or not fit.document.settings.by_hand or not has_room:
            self._body.hide()
            return
        self._standing.say(tr("Your tree: {standing}", standing=standing(fit)))
        self._next.setVisible(not self.workspace.is_simple and self._manner is not Manner.PRESENTED)
        self._body.show()

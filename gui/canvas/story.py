"""The quiet strip under the tree: what just changed, what is previewed, and by-hand scores."""

from PySide6.QtCore import Qt

from core.explain import by_hand, summary
from core.fit import cells_to_fit
from core.words import sentence
from core.workspace.changes import Change
from core.workspace.jobs import Latest
from core.workspace.workspace import Workspace
from gui.frame.actions import Actions
from gui.frame.view import View
from gui.theme import px
from gui.widgets.controls import Button, row
from gui.widgets.text import Paragraph, tip


class StoryStrip(View):
    watches = Change.FIT | Change.DOCUMENT | Change.JOBS

    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__(workspace, "changeStrip")
        self.text = Paragraph(role="small")
        self.text.setAlignment(Qt.AlignmentFlag.AlignVCenter)
        self._compare = Button(
            "Before and after", actions.runner("beforeAfter"), name="beforeAfterButton"
        )
        self._back = Button("Back", lambda: workspace.preview(None), hint="End the preview (Esc)")
        self._next = Button("Next split", actions.runner("nextSplit"), "primary", "nextSplitButton")
        self._scoring = Latest(workspace.jobs, "Growing the automatic tree")
        self._scores = ""
        self.setLayout(
            row(
                self.text,
                None,
                self._compare,
                self._back,
                self._next,
                margins=(14, 0, 10, 2),
                grow=self.text,
            )
        )

    def refresh(self, change: Change) -> None:
        fit = self.workspace.fit
        self.setMinimumHeight(px(34))  # two lines, so that most stories leave the tree its room
        self.setMaximumHeight(px(66))
        if change & Change.FIT:
            self._scores = ""
            if fit is not None and fit.document.settings.by_hand:
                self._scoring.run(
                    lambda progress: by_hand.comparison(fit, progress),
                    self._scored,
                    cells_to_fit(fit.document),
                )
            else:
                self._scoring.drop()
        self._tell()

    def _scored(self, scores: str) -> None:
        self._scores = scores
        self._tell()

    def _tell(self) -> None:
        workspace, fit, edit = self.workspace, self.workspace.fit, self.workspace.last_edit
        can_compare = False
        if fit is None:
            text = "Predict, then click a node to see it." if workspace.fit_for_pictures else ""
        elif workspace.previewed:
            text = sentence(f"Preview: {workspace.previewed.name}")
        elif workspace.is_stale:
            text = "Searching again. This is the tree from before the last edit."
        elif fit.document.settings.by_hand:
            text = self._scores
        elif not (text := summary.advice(fit.tree)) and edit:
            text, can_compare = f"{sentence(edit.name)} {edit.difference.effect}", True
        self.text.say(text)
        self.setToolTip(tip(text))
        self._compare.setVisible(can_compare)
        self._back.setVisible(workspace.previewed is not None)
        self._next.setVisible(fit is not None and workspace.document.settings.by_hand)

"""The quiet strip under the tree: what just changed, and what is previewed."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent

from core.explain import summary
from core.language import tr
from core.words import sentence, sentences
from core.workspace.changes import Change
from core.workspace.workspace import Workspace
from gui.frame.actions import Actions
from gui.frame.pane import Manner
from gui.frame.view import View
from gui.theme import px
from gui.widgets.controls import Button, row
from gui.widgets.text import Paragraph, tip

_LEAST_HEIGHT, _MOST_HEIGHT = 34, 96  # the least holds two lines


class StoryStrip(View):
    """It takes no room until it has something to say. Then it keeps it, so the tree stays still."""

    watches = Change.OPENED | Change.FIT | Change.DOCUMENT | Change.JOBS
    height_changed = Signal()

    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__(workspace, "changeStrip")
        self.text = Paragraph(role="small")
        self.text.setAlignment(Qt.AlignmentFlag.AlignVCenter)
        self._compare = Button(
            tr("Before and after"), actions.runner("beforeAfter"), name="beforeAfterButton"
        )
        self._why = Button(
            tr("Why do they differ?"), actions.runner("whyDifferent"), name="whyDifferentButton"
        )
        self._back = Button(
            tr("Back"), lambda: workspace.preview(None), hint=tr("End the preview (Esc)")
        )
        self._manner = Manner.USUAL
        self.setLayout(
            row(
                self.text,
                None,
                self._compare,
                self._why,
                self._back,
                margins=(16, 0, 10, 2),
                grow=self.text,
            )
        )
        self.setFixedHeight(0)

    @property
    def height_to_come(self) -> int:
        """The room that it will take at the first edit, if it has none yet."""
        return 0 if self.maximumHeight() or self._is_brief else px(_LEAST_HEIGHT)

    @property
    def _is_brief(self) -> bool:
        """Whether it tells only why the tree is not the one expected."""
        return self._manner in (Manner.BESIDE, Manner.CORNER, Manner.PRESENTED)

    def take_manner(self, manner: Manner) -> None:
        """Give back any room that it no longer needs."""
        self._manner = manner
        self._tell(keeps_room=False)

    def refresh(self, change: Change) -> None:
        self._tell(keeps_room=not change & Change.OPENED)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._make_room(keeps_room=False)

    def _tell(self, *, keeps_room: bool) -> None:
        workspace, fit, edit = self.workspace, self.workspace.fit, self.workspace.last_edit
        is_full, can_compare = not self._is_brief, False
        if fit is None:
            can_reveal = is_full and workspace.fit_for_pictures
            text = tr("Predict, then click a node to see it.") if can_reveal else ""
        elif workspace.previewed:
            text = sentence(tr("Preview: {edit}", edit=workspace.previewed.name))
        elif workspace.is_stale:
            text = tr("Searching again. This is the tree from before the last edit.")
        elif fit.document.settings.by_hand:
            text = summary.advice(fit.tree)
        elif not (text := summary.advice(fit.tree)) and edit and is_full:
            text, can_compare = sentences(sentence(edit.name), edit.difference.effect), True
        elif not text and edit and self._manner is Manner.BESIDE and edit.difference.is_by_method:
            text, can_compare = sentence(edit.name), True
        self.text.say(text)
        self.setToolTip(tip(text))
        has_cause = bool(can_compare and edit and edit.difference.comes_from_settings)
        self._compare.setVisible(can_compare and not has_cause)
        self._why.setVisible(has_cause)
        self._back.setVisible(workspace.previewed is not None)
        self._make_room(keeps_room=keeps_room)

    def _make_room(self, *, keeps_room: bool) -> None:
        height = self.maximumHeight() if keeps_room else 0
        if self.text.text():
            needs = min(self.heightForWidth(self.width()), px(_MOST_HEIGHT))
            height = max(height, needs, px(_LEAST_HEIGHT))
        if height != self.maximumHeight():
            self.setFixedHeight(height)
            self.height_changed.emit()

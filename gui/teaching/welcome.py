"""The card that a newcomer sees, under the table, until they have chosen a way in."""

from PySide6.QtWidgets import QMenu

from core.language import Message, tr
from core.workspace.changes import Change
from core.workspace.workspace import Workspace
from gui import preferences
from gui.frame.actions import Actions
from gui.frame.pane import Manner, Pane, Place
from gui.frame.sections import Section
from gui.widgets.controls import STRETCH, Button, boxed, column, menu_button, row
from gui.widgets.icons import IconButton
from gui.widgets.text import Line, Paragraph
from gui.widgets.tile import Abreast


class Welcome(Pane):
    """Opening anything answers it, and so does its cross."""

    id, place, title = "welcome", Place.TABLE, Message("New to Leafwise?")
    watches = Change.OPENED

    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__(workspace, actions)

        def list_samples(menu: QMenu) -> None:
            actions.fill(menu, Section.SAMPLES)

        heading = Line(self.title(), "heading")
        close = IconButton("close", tr("Dismiss"), self._leave, "dismissWelcome")
        lesson = Button(
            tr("Start the first lesson"), actions.runner("lesson:1"), "primary", "firstLesson"
        )
        other_ways = (
            Button(tr("Open your own data…"), actions.runner("open"), name="ownData"),
            menu_button(tr("Try another sample"), list_samples, "link", "welcomeSamples"),
        )
        card = column(
            row(heading, close, grow=heading),
            Paragraph(
                tr("This tree is live: change a cell, or click a card to see why it asks that."),
                "muted",
            ),
            4,
            row(lesson, STRETCH),
            Abreast(
                {boxed(row(way, STRETCH)): share for share, way in enumerate(other_ways)}, gap=4
            ),
            gap=4,
            margins=(14, 8, 8, 10),
        )
        self.setLayout(column(boxed(card, "card"), margins=(12, 4, 12, 12)))
        self._greeted = workspace.history
        self.hide()

    def greet(self) -> None:
        """Show the card, unless it has been answered before."""
        self._greeted = self.workspace.history
        self.setVisible(preferences.is_first_launch())

    def take_manner(self, manner: Manner) -> None:
        super().take_manner(manner)
        if manner is Manner.PRESENTED:
            self.hide()

    def refresh(self, change: Change) -> None:
        if self.workspace.history is not self._greeted:
            self._leave()

    def _leave(self) -> None:
        preferences.set_welcomed()
        self.hide()

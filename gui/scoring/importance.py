"""Which columns the tree's gain comes from."""

from core.evaluate.importance import importances
from core.language import Message, tr
from core.words import sentences
from core.workspace.changes import Change
from core.workspace.workspace import Workspace
from gui.frame.actions import Actions
from gui.frame.pane import Page, Place
from gui.scoring.share_bars import MOST_BARS, Bar, ShareBars
from gui.widgets.controls import boxed, column, scrolling
from gui.widgets.text import Paragraph
from gui.widgets.tile import Tile, tiled


class ImportancePage(Page):
    """A bar for each feature, the longest first."""

    id, place, title, role = "importancePage", Place.TEST, Message("Importance"), "canvas"
    full_only = True
    watches = Change.FIT

    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__(workspace, actions)
        self._plot, self._note = ShareBars("importancePlot"), Paragraph(role="small")
        bars, heading = scrolling(boxed(column(self._plot))), tr("Which columns matter")
        self.setLayout(tiled(Tile("importanceTile", heading, self._note, bars, grow=bars)))

    def refresh(self, change: Change) -> None:
        if fit := self.workspace.fit:
            bars = [Bar(*pair) for pair in importances(fit.tree).items()]
            title = tr("Share of the total gain")
            self._plot.show_bars(title, title, bars)
            cut = tr("These are the first {most} of {count}.", most=MOST_BARS, count=len(bars))
            self._note.say(
                sentences(
                    tr("A column can score 0 just because another says the same."),
                    cut if len(bars) > MOST_BARS else "",
                )
            )

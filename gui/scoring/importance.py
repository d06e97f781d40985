"""Which columns matter: by the gain of their questions, and by the loss when each is shuffled."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from core.document.document import Document
from core.evaluate import curves
from core.evaluate.importance import (
    Shuffling,
    forest_importances,
    importances,
    shuffled_in_forest,
    shuffled_in_tree,
)
from core.explain import importance as about
from core.explain.figure import PlotKind
from core.explain.plot_choice import PlotChoice
from core.fit import Fit
from core.forest.forest import Forest, grow_forest
from core.language import Message, tr
from core.progress import Progress
from core.words import sentences
from core.workspace.changes import Change
from core.workspace.workspace import Workspace
from gui.frame.actions import Actions
from gui.frame.pane import Place, pointed_at
from gui.scoring.share_bars import MOST_BARS, Bar, ShareBars
from gui.scoring.slow_page import SlowPage
from gui.widgets.controls import STRETCH, boxed, column, row, scrolling
from gui.widgets.segments import Segments
from gui.widgets.text import Paragraph
from gui.widgets.tile import Abreast, Tile, tiled


class _Figures(NamedTuple):
    gains: dict[str, float]
    shuffling: Shuffling


def _of_the_tree(fit: Fit, progress: Progress) -> _Figures:
    return _Figures(importances(fit.tree), shuffled_in_tree(fit, progress))


def _of_the_forest(document: Document, earlier: Forest | None, progress: Progress) -> _Figures:
    forest = grow_forest(document, progress.share(0, 2), earlier)
    return _Figures(forest_importances(forest), shuffled_in_forest(forest, progress.share(1, 2)))


class _Measure:
    """A tile with a bar for each feature, the longest first."""

    def __init__(self, name: str, plot_name: str, heading: str) -> None:
        self.plot, self._note = ShareBars(plot_name), Paragraph(role="small")
        bars = scrolling(boxed(column(self.plot)))
        self.tile = Tile(name, heading, bars, self._note, grow=bars)

    def show(
        self,
        title: str,
        amounts: Mapping[str, float],
        note: str,
        written: Callable[[float], str] | None = None,
    ) -> None:
        self.plot.show_bars(title, title, [Bar(*pair) for pair in amounts.items()], written)
        cut = tr("These are the first {most} of {count}.", most=MOST_BARS, count=len(amounts))
        self._note.say(sentences(note, cut if len(amounts) > MOST_BARS else ""))

    def show_instead(self, notice: str) -> None:
        self.plot.show_instead(notice)
        self._note.say("")


class ImportancePage(SlowPage[_Figures]):
    """Both measures side by side, for the tree or for the forest."""

    id, place, title = "importancePage", Place.TEST, Message("Importance")
    full_only = True

    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__(workspace, actions, tr("Shuffling each column"))
        self._wants_forest = False
        models = {False: tr("This tree"), True: tr("The forest")}
        self._model = Segments("importanceModel", tr("Importance in"), models, self._choose)
        self._gain = _Measure("importanceTile", "importancePlot", tr("Gain from its questions"))
        self._loss = _Measure("shuffledTile", "shuffledPlot", tr("Loss when it is shuffled"))
        both = Abreast({self._gain.tile: 1, self._loss.tile: 1}, least=570)
        self._choice = boxed(row(self._model, STRETCH))
        self.setLayout(tiled(self._choice, both, grow=both))

    @property
    def _is_forest(self) -> bool:
        return self._wants_forest and not self.workspace.hides_forest

    def subject(self, document: Document) -> object:
        return curves.subject(document, ""), document.settings, self._is_forest and document.forest

    def work(self, fit: Fit) -> Callable[[Progress], _Figures]:
        if self._is_forest:
            return partial(_of_the_forest, fit.document, self.workspace.forester.last_grown)
        return partial(_of_the_tree, fit)

    def refresh(self, change: Change) -> None:
        self._choice.setVisible(not self.workspace.hides_forest)
        self._gain.plot.choice = PlotChoice(PlotKind.IMPORTANCE, of_forest=self._is_forest)
        self._loss.plot.choice = PlotChoice(PlotKind.SHUFFLED, of_forest=self._is_forest)
        super().refresh(change)

    def show_instead(self, notice: str) -> None:
        self._loss.show_instead(notice)
        if (fit := self.workspace.fit) and not self._is_forest:  # which takes no time
            self._show_gains(importances(fit.tree))
        else:
            self._gain.show_instead(notice)

    def show_figures(self, figures: _Figures) -> None:
        self._show_gains(figures.gains)
        shuffling, note = figures.shuffling, about.about_the_shuffling(figures.shuffling)
        if shuffling.count:
            title = about.loss_title(shuffling)
            self._loss.show(title, shuffling.losses, note, about.loss_format(shuffling))
        else:
            self._loss.show_instead(note)

    def _show_gains(self, gains: Mapping[str, float]) -> None:
        note = about.about_the_gain(is_forest=self._is_forest)
        self._gain.show(tr("Share of the total gain"), gains, note)

    def _choose(self, wants_forest: bool) -> None:
        self._wants_forest = wants_forest
        self.refresh(Change.FIT)

    @pointed_at("importance")
    def _show_importance(self) -> QWidget:
        return self

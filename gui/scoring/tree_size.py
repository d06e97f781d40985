"""How large a tree should be: its scores as pruning, depth or leaf size makes it grow."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QWidget

from core.document import tree_edits
from core.document.document import Document
from core.evaluate import curves, sampling
from core.evaluate.curves import Curve
from core.explain import accuracy
from core.fit import Fit
from core.language import Message, tr
from core.progress import Progress
from core.tree.pruning import ByAlpha, Pruning
from core.words import sentences
from core.workspace.changes import Change
from core.workspace.workspace import Workspace
from gui.frame.actions import Actions
from gui.frame.pane import Place, pointed_at
from gui.scoring.curve_plot import CurvePlot
from gui.scoring.slow_page import SlowPage
from gui.widgets.controls import STRETCH, Button, Choice, Whole, boxed, named, row
from gui.widgets.text import Label, Paragraph
from gui.widgets.tile import Abreast, Tile, tiled

_ALPHA, _DEPTH = "ccp_alpha", "max_depth"
_SETTINGS: dict[str, tuple[Message, Callable[[Fit, Progress], Curve]]] = {
    _ALPHA: (Message("Pruning"), curves.pruning_curve),
    _DEPTH: (Message("Max depth"), curves.depth_curve),
    "min_samples_leaf": (Message("Fewest rows in a leaf"), curves.leaf_size_curve),
}


class _Figures(NamedTuple):
    curve: Curve
    pruning: Pruning | None  # if that is what the curve varies


class TreeSizePage(SlowPage[_Figures]):
    """One plot, whose every point is a tree that can be grown."""

    id, place, title = "treeSizePage", Place.TEST, Message("Tree size")

    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__(workspace, actions, tr("Cross-validating"))
        self._setting = Choice("curveSetting", tr("Size set by"), self._vary)
        self._folds = Whole(
            "folds", tr("Folds"), 2, 100, partial(workspace.attempt, sampling.set_folds)
        )
        self._best = Button(
            tr("Best"),
            lambda: self._use(self.figures.curve.best if self.figures else None),
            "",
            "pruneBest",
            tr("Grow the tree with the best cross-validated score"),
        )
        self._simplest = Button(
            tr("One standard error"),
            lambda: self._use(self.figures.curve.within_one_error if self.figures else None),
            "",
            "pruneOneError",
            tr("Grow the smallest tree within one standard error of the best"),
        )
        self._unprune = Button(
            tr("No pruning"),
            partial(workspace.attempt, tree_edits.change_setting, _ALPHA, None),
            name="pruneOff",
        )
        self._plot = CurvePlot("sizePlot")
        self._plot.tried.connect(lambda _: self.refresh(Change.FIT))
        self._plot.picked.connect(self._use)
        self._reading = named(Paragraph(), "sizeReading")
        self._note = Paragraph(role="small")
        setting = boxed(row(Label(tr("Size set by"), "muted"), self._setting, STRETCH))
        choices = boxed(row(self._unprune, self._best, self._simplest, STRETCH))
        self._tile = Tile(
            "sizeTile",
            tr("Scores by size"),
            Abreast({setting: 1, choices: 0}, gap=6),
            self._plot,
            self._reading,
            self._note,
            grow=self._plot,
            tools=(Label(tr("Folds"), "muted"), self._folds),
        )
        self.setLayout(tiled(self._tile))
        self._vary(_DEPTH if workspace.document.settings.ccp_alpha is None else _ALPHA)

    def refresh(self, change: Change) -> None:
        document = self.workspace.document
        self._folds.show_value(document.sampling.folds)
        self._unprune.setVisible(document.settings.ccp_alpha is not None)
        super().refresh(change)

    def subject(self, document: Document) -> object:
        return curves.subject(document, self._setting.value)

    def work(self, fit: Fit) -> Callable[[Progress], _Figures]:
        setting = self._setting.value
        _, draw_curve = _SETTINGS[setting]
        return lambda progress: _Figures(
            draw_curve(fit, progress), ByAlpha(fit.unpruned) if setting == _ALPHA else None
        )

    def show_instead(self, notice: str) -> None:
        self._plot.show_instead(notice)
        self._reading.say("")
        self._note.say("")
        self._offer_choices(can_choose=False)
        self._fade(frozenset())

    def show_figures(self, figures: _Figures) -> None:
        (curve, pruning), document, dragged = figures, self.workspace.document, self._plot.dragged
        place = curves.current_place(curve, document) if dragged is None else dragged
        caption = "" if place is None else accuracy.point_name(curve, place)
        if pruning and place is None:
            # The first step cuts only what gains nothing, so the handle waits there.
            place, caption = 0, tr("not pruned")
        self._plot.show_curve(curve, place, caption)
        self._plot.setAccessibleName(
            tr("{score} against the number of leaves", score=curve.task.score_name())
        )
        reading = accuracy.about_the_point(curve, place)
        self._plot.setAccessibleDescription(reading)
        self._reading.say(reading)
        about = accuracy.about_the_pruning if pruning else accuracy.about_the_curve
        self._note.say(sentences(*about(document), curve.note))
        self._offer_choices(can_choose=curve.best is not None)
        alpha = None if dragged is None else curve.values[dragged]
        fit = self.workspace.current_fit
        if pruning and alpha is not None and fit and fit is self.workspace.fit:
            self._fade(pruning.going(fit.tree, alpha))
        else:
            self._fade(frozenset())

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        self._plot.dragged = None
        self._fade(frozenset())

    def _fade(self, nodes: frozenset[int]) -> None:
        if nodes != self.workspace.marks.fading_nodes:
            self.workspace.mark(fading_nodes=nodes)

    def _offer_choices(self, *, can_choose: bool) -> None:
        self._best.setEnabled(can_choose)
        self._simplest.setEnabled(can_choose)

    def _vary(self, setting: str) -> None:
        self._setting.offer([(name(), one) for one, (name, _) in _SETTINGS.items()], setting)
        if self.isVisible():
            self.refresh(Change.FIT)
        else:
            self.miss(Change.FIT)

    def _use(self, place: int | None) -> None:
        if self.figures is not None and place is not None:
            self._fade(frozenset())  # they are numbered as in the tree that is about to go
            self.workspace.attempt(curves.use_point, self.figures.curve, place)
            self.refresh(Change.FIT)

    @pointed_at("overfitting")
    def _show_overfitting(self) -> QWidget:
        self._vary(_DEPTH)
        return self._plot

    @pointed_at("prune")
    def _show_pruning(self) -> QWidget:
        self._vary(_ALPHA)
        return self._tile

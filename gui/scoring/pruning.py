"""Pruning, on a slider over the exact steps. Its far left is no pruning."""

from collections.abc import Callable

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QSlider, QWidget

from core.document import tree_edits
from core.evaluate import curves
from core.evaluate.curves import Curve
from core.explain import accuracy
from core.fit import Fit
from core.language import Message
from core.progress import Progress
from core.tree.pruning import Pruning, PruningStep
from core.workspace.workspace import Workspace
from gui.frame.actions import Actions
from gui.frame.pane import Place, pointed_at
from gui.scoring.curve_plot import CurvePlot
from gui.scoring.slow_page import SlowPage
from gui.widgets.controls import Button, column, named, row
from gui.widgets.text import Label

_OFF = -1
_Figures = tuple[Pruning, list[PruningStep], Curve]


class PrunePage(SlowPage[_Figures]):
    id, place, title = "prunePage", Place.TEST, Message("Prune")

    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__(workspace, actions, "Cross-validating the pruning steps")
        self.plot = CurvePlot("pruningPlot")
        self.plot.picked.connect(self._use)
        self.slider = named(QSlider(Qt.Orientation.Horizontal), "pruneSlider", "Pruning step")
        self.slider.setPageStep(1)
        self.slider.setTracking(False)  # so a whole drag is one undo step
        self.slider.sliderMoved.connect(self._try)
        self.slider.valueChanged.connect(self._use)
        self.slider.sliderReleased.connect(lambda: self._use(self.slider.sliderPosition()))
        self._best = Button(
            "Best",
            lambda: self._use(self.figures[2].best if self.figures else None),
            name="pruneBest",
            hint="The step with the best cross-validated score",
        )
        self._simplest = Button(
            "One standard error",
            lambda: self._use(self.figures[2].within_one_error if self.figures else None),
            name="pruneOneError",
            hint="The smallest tree within one standard error of the best",
        )
        controls = row(
            Label("Off", "small"), self.slider, self._best, self._simplest, grow=self.slider
        )
        self.setLayout(column(self.plot, controls, self.note, gap=1, grow=self.plot))

    def subject(self, fit: Fit) -> object:
        return curves.subject(fit.document, "ccp_alpha")

    def work(self, fit: Fit) -> Callable[[Progress], _Figures]:
        def work(progress: Progress) -> _Figures:
            pruning = Pruning(fit.unpruned)
            return pruning, pruning.path(), curves.pruning_curve(fit, progress)

        return work

    def show_figures(self) -> None:
        has_folds = self.figures is not None and self.figures[2].best is not None
        self.slider.setEnabled(self.figures is not None)
        for choice in (self._best, self._simplest):
            choice.setEnabled(has_folds)
        if self.figures is None:
            self.plot.show_curve(None)
        elif not self.slider.isSliderDown():
            place = self.figures[2].place_of(self.workspace.document.settings.ccp_alpha)
            with QSignalBlocker(self.slider):
                self.slider.setRange(_OFF, len(self.figures[1]) - 1)
                self.slider.setValue(_OFF if place is None else place)
            self._show_step(self.slider.value())

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        self.workspace.mark(fading_nodes=frozenset())

    def _show_step(self, place: int) -> None:
        assert self.figures is not None
        pruning, path, curve = self.figures
        self.plot.setAccessibleName(
            f"{curve.task.score_name()} against the leaves left after pruning"
        )
        marks = {"best": curve.best, "1 SE": curve.within_one_error}
        self.plot.show_curve(
            curve, [str(step.leaves) for step in path], None if place == _OFF else place, marks
        )
        self.note.say(accuracy.pruning_line(curve, path, None if place == _OFF else place))
        fit, fading = self.workspace.fit, frozenset[int]()
        is_trying_a_step = self.slider.isSliderDown() and place != _OFF
        if is_trying_a_step and fit is not None and not self.workspace.is_stale:
            fading = pruning.going(fit.document.settings.ccp_alpha, path[place].alpha)
        self.workspace.mark(fading_nodes=fading)

    def _try(self, place: int) -> None:
        if self.figures is not None:
            self._show_step(place)

    def _use(self, place: int | None) -> None:
        if self.figures is not None and place is not None:
            alpha = None if place == _OFF else self.figures[1][place].alpha
            self.workspace.attempt(tree_edits.change_setting, "ccp_alpha", alpha)
            self.show_figures()

    @pointed_at("prune")
    def _show_prune(self) -> QWidget:
        return self.slider

"""The overfitting curve."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from core.evaluate import curves
from core.evaluate.curves import Curve
from core.explain import accuracy
from core.fit import Fit
from core.language import Message
from core.progress import Progress
from core.workspace.changes import Change
from core.workspace.workspace import Workspace
from gui.frame.actions import Actions
from gui.frame.pane import Place, pointed_at
from gui.scoring.curve_plot import CurvePlot
from gui.scoring.slow_page import SlowPage
from gui.widgets.controls import Choice, column, row

_SETTINGS = {
    "max_depth": ("Max depth", curves.depth_curve),
    "min_samples_leaf": ("Fewest in a leaf", curves.leaf_size_curve),
}


class Overfitting(SlowPage[Curve]):
    id, place, title = "overfittingPage", Place.TEST, Message("Overfitting")

    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__(workspace, actions, "Cross-validating")
        self._setting = Choice("curveSetting", "Against", lambda _: self.refresh(Change.FIT))
        self._setting.offer(
            [(name, setting) for setting, (name, _) in _SETTINGS.items()], "max_depth"
        )
        self.plot = CurvePlot("overfittingPlot")
        self.plot.picked.connect(self._use)
        self.setLayout(
            column(
                self.plot,
                row(self._setting, self.note, gap=10, grow=self.note),
                gap=2,
                grow=self.plot,
            )
        )

    def subject(self, fit: Fit) -> object:
        return curves.subject(curves.as_the_search_grows(fit.document), self._setting.value)

    def work(self, fit: Fit) -> Callable[[Progress], Curve]:
        return partial(_SETTINGS[self._setting.value][1], fit)

    def show_figures(self) -> None:
        if (curve := self.figures) is None:
            self.plot.show_curve(None)
            return
        document = self.workspace.document
        place = curves.current_place(curve, document)
        self.plot.setAccessibleName(
            f"{curve.task.score_name()} against {self._setting.currentText().lower()}"
        )
        self.plot.show_curve(
            curve, [*map(accuracy.setting_text, curve.values)], place, {"best": curve.best}
        )
        now = (
            "Click a point to grow that tree."
            if place is None
            else f"Now: {accuracy.reading(curve, place)}."
        )
        self.note.say(" ".join([*accuracy.about_the_curve(document), now, curve.note]))

    def _use(self, place: int) -> None:
        if self.figures is not None:
            self.workspace.attempt(curves.use_point, self.figures, place)

    @pointed_at("overfitting")
    def _show_overfitting(self) -> QWidget:
        return self.plot

"""Each kind of plot as a subject to export."""

from collections.abc import Callable
from dataclasses import replace

from core.errors import InputError
from core.explain.figure import FigureOptions, PlotKind
from core.explain.plot_choice import NAMES, PlotChoice, why_not
from core.explain.veil import Veil
from core.fit import Fit
from core.progress import Progress
from gui.export.images import Picture
from gui.plot import Plot
from gui.plot_figures import keys, of_rows, of_scores, of_trials
from gui.plot_figures.sheet import Panel, Sheet

_SHEETS: dict[PlotKind, Callable[[Fit, PlotChoice, Progress], Sheet]] = {
    PlotKind.REGIONS: of_rows.regions,
    PlotKind.THRESHOLD: of_rows.threshold,
    PlotKind.FOREST: of_rows.three_models,
    PlotKind.SCORES: of_scores.score_table,
    PlotKind.BASELINE: of_scores.baseline,
    PlotKind.CONFUSION: of_scores.confusion,
    PlotKind.PREDICTED: of_scores.predicted,
    PlotKind.ROC: of_scores.roc,
    PlotKind.CUTOFF: of_scores.cutoff,
    PlotKind.COSTS: of_scores.costs,
    PlotKind.TRUTH: of_scores.truth,
    PlotKind.PROBABILITIES: of_scores.probabilities,
    PlotKind.SIZE: of_trials.size,
    PlotKind.IMPORTANCE: of_trials.importance,
    PlotKind.SHUFFLED: of_trials.shuffled,
    PlotKind.STABILITY: of_trials.first_questions,
    PlotKind.FOREST_CURVE: of_trials.more_trees,
}


class PlotOfKind:
    """Its numbers are worked out once, by `prepare`, and then serve every size and style."""

    cost = 0  # widgets draw it, and they belong to the window's thread

    def __init__(self, fit: Fit, choice: PlotChoice) -> None:
        self.name, self.choice, self._fit = NAMES[choice.kind](), choice, fit
        self._sheet: Sheet | None = None
        self.is_prepared = False
        self.has_decimals = choice.kind is PlotKind.REGIONS and fit.tree.is_regression

    def prepare(self, progress: Progress) -> Sheet:
        """On any thread. Raises InputError if there can be no such plot."""
        if self._sheet is None:
            if reason := why_not(self.choice.kind, self._fit):
                raise InputError(reason)
            self._sheet = _SHEETS[self.choice.kind](self._fit, self.choice, progress)
            self.is_prepared = True
        return self._sheet

    def picture(self, options: FigureOptions, progress: Progress) -> Picture:
        """Raises InputError if it cannot be drawn so."""
        return self.prepare(progress).picture(self.name, options)


class ChartSubject:
    """A small chart that has no kind, as it stands on screen."""

    cost, has_decimals, is_prepared = 0, False, True

    def __init__(self, fit: Fit, name: str, twin: Callable[[], Plot]) -> None:
        self.name, self._fit, self._twin = name, fit, twin

    def prepare(self, progress: Progress) -> None:
        """It has its numbers already."""

    def picture(self, options: FigureOptions, progress: Progress) -> Picture:
        """Raises InputError if it cannot be drawn so."""
        made: list[Plot] = []

        def panels(options: FigureOptions) -> list[Panel]:
            made.append(plot := self._twin())
            return [Panel(plot, (self.name,), least_height=max(plot.sizeHint().height(), 170))]

        sheet = Sheet(
            panels=panels,
            key=lambda _: keys.of_bars(self._fit) if made[0].needs_key else {},
            shape=(440, 290),
            widest=2,
        )
        # It is on screen, so its own node is not hidden.
        return sheet.picture(self.name, replace(options, veil=Veil()))

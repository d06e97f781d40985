"""One tree, the forest and the straight line side by side, kept in step with the workspace."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from core.arrays import Ints
from core.document.document import Document
from core.evaluate.forests import ForestCurve, forest_curve, score_on
from core.evaluate.measures import Yardstick
from core.explain.regions import Plane
from core.explain.slices import Field, Slice, case_to_plot, typical_rows
from core.fit import Fit
from core.forest.forest import Forest
from core.forest.line import Line, fit_line
from core.language import tr
from core.progress import Progress
from core.table.columns import CutColumn
from core.table.table import Table
from core.tree import engine
from core.workspace.jobs import Derived
from core.workspace.workspace import Workspace

_MOST_POINTS = 4_000  # in each of three small plots
_ROUGH = 18  # points across, which even the interpreted kernels draw in a moment


@dataclass(frozen=True, eq=False)
class _Subject:
    """Equals another if all but the forest's settings and the notebook are the same."""

    document: Document

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Subject) and self.document.differs_only_in(
            other.document, "forest", "notebook"
        )

    def __hash__(self) -> int:
        return id(self.document.table)


class Comparison:
    """Each figure comes when it is ready, so a slow forest holds up neither tree nor line.

    Scores are on the test rows if there are some and they may be shown, or else the training rows.
    """

    def __init__(self, workspace: Workspace, changed: Callable[[], None]) -> None:
        self._workspace, self._changed, jobs = workspace, changed, workspace.jobs
        fitting, scoring = tr("Fitting the straight line"), tr("Scoring the forest")
        self._line: Derived[tuple[Line, float]] = Derived(jobs, fitting, self._line_arrived)
        self.line_field: Derived[Field] = Derived(jobs, fitting, changed)
        self.forest_field: Derived[Field] = Derived(jobs, tr("Drawing the forest"), changed)
        self._rough_field: Derived[Field] = Derived(jobs, tr("Drawing the forest"), changed)
        self._curve: Derived[ForestCurve] = Derived(jobs, scoring, changed)
        self._training_score: Derived[float] = Derived(jobs, scoring, changed)
        self._figures: tuple[Derived[Any], ...] = (
            *(self._line, self.line_field),
            *(self.forest_field, self._rough_field, self._curve, self._training_score),
        )
        self.is_on_test_rows = False
        self.tree_score: float | None = None
        self.slice: Slice | None = None
        self.plane: Plane | None = None
        self._typical: tuple[Table, dict[int, int]] | None = None
        self._detail = 0
        self._scored: object = None

    @property
    def fit(self) -> Fit | None:
        """The one tree, if the three may be seen."""
        workspace = self._workspace
        is_own = workspace.opened_tree is None
        return workspace.fit if is_own and not workspace.hides_forest else None

    @property
    def curve(self) -> ForestCurve | None:
        """As far as the forest on show goes, and without test scores that may not be shown."""
        if (curve := self._curve.value) is None:
            return None
        curve = curve.up_to(self._workspace.shown.forest.trees)
        return curve if self._workspace.shows_test else replace(curve, test=None)

    @property
    def forest_score(self) -> float | None:
        if self.is_on_test_rows:
            return curve.test_score if (curve := self.curve) else None
        return self._training_score.value

    @property
    def best_forest_field(self) -> Field | None:
        """While the search is being compiled, a rough one comes first."""
        return self.forest_field.value or self._rough_field.value

    @property
    def waits_for_the_compiler(self) -> bool:
        """Whether that is why the forest is not drawn yet."""
        return engine.is_compiling() and self.best_forest_field is None and not self.has_failed

    @property
    def line_score(self) -> float | None:
        return None if self._line.value is None else self._line.value[1]

    @property
    def is_behind(self) -> bool:
        """Whether some figure is still that of an earlier document, slice or forest."""
        return any(one.is_behind and one.value is not None for one in self._figures)

    @property
    def has_failed(self) -> bool:
        """Whether the forest or some figure was cancelled."""
        return self._workspace.forester.is_cancelled or any(one.has_failed for one in self._figures)

    def follow(self, axes: tuple[CutColumn, CutColumn] | None, detail: int) -> None:
        """Catch up with the workspace. The axes are `fit`'s, and `detail` is points across."""
        self._detail = detail
        workspace, fit = self._workspace, self.fit
        if fit is None:
            self.forget()
            return
        is_on_test_rows = workspace.shows_test and bool(fit.document.is_test.any())
        scored = fit.document.table_id, is_on_test_rows, Yardstick.of(fit.document)
        if (scored, fit.data.classes) != self._scored:
            self.forget()  # old figures would be misread, even for a moment
        self._scored, self.is_on_test_rows = (scored, fit.data.classes), is_on_test_rows
        self._follow_the_tree(fit, axes)
        self._follow_the_line(fit.document)
        forest = workspace.forest
        if forest is not None and _Subject(forest.document) == _Subject(fit.document):
            self._follow_the_forest(forest)
        else:
            for figure in (self.forest_field, self._rough_field, self._curve, self._training_score):
                figure.wait()

    def drop_what_is_behind(self) -> None:
        """Old figures may stand in for a moment, so that nothing flickers, but no longer."""
        for figure in self._figures:
            if figure.is_behind:
                figure.value = None

    def pause(self) -> None:
        """Stop all work, until the next `follow`."""
        for figure in self._figures:
            figure.pause()

    def forget(self) -> None:
        """`pause`, and keep nothing."""
        for figure in self._figures:
            figure.wait()
            figure.value = None
        self.tree_score = self.slice = self.plane = self._typical = None

    def _line_arrived(self) -> None:
        if self.fit is not None and self.tree_score is not None:
            self._follow_the_line(self.fit.document)
        self._changed()

    def _rows(self, document: Document) -> Ints:
        return np.flatnonzero(document.is_test if self.is_on_test_rows else document.is_training)

    def _follow_the_tree(self, fit: Fit, axes: tuple[CutColumn, CutColumn] | None) -> None:
        document, table = fit.document, fit.table
        self.tree_score = score_on(document, fit.data, fit.predictions, self._rows(document))
        if axes is None:
            self.slice = self.plane = None
            return
        if self._typical is None or self._typical[0] is not table:
            self._typical = table, typical_rows(table)
        selected = table.rows_of(self._workspace.row_ids)
        row = selected.item() if len(selected) == 1 else None
        case = case_to_plot(table, self._workspace.typed_case)
        before, self.slice = self.slice, Slice(table, *axes, self._typical[1], row, case)
        if before and (before.x.id, before.y.id) != (self.slice.x.id, self.slice.y.id):
            for field in (self.line_field, self.forest_field, self._rough_field):
                field.wait()
                field.value = None
        is_same = before and before.table is table and before.gist == self.slice.gist
        if not (is_same and self.plane and self.plane.fit.tree is fit.tree):
            self.plane = self.slice.plane_of(fit, _MOST_POINTS)

    def _follow_the_line(self, document: Document) -> None:
        rows = self._rows(document)

        def fitted(progress: Progress) -> tuple[Line, float]:
            line = fit_line(document, progress)
            return line, score_on(document, line.data, line.predictions, rows)

        self._line.follow(_Subject(document), fitted, is_drag=self._workspace.previewed is not None)
        if self._line.value is None or self._line.is_behind:
            self.line_field.wait()
        else:
            self._follow_a_field(
                self.line_field, self._line.value[0], self._line.value[0], self._detail
            )

    def _follow_the_forest(self, forest: Forest) -> None:
        document, is_drag = forest.document, self._workspace.previewed is not None
        trees = _Subject(document), forest.recipe
        # Of all that are grown, so that the slider moves among those with no more work.
        largest = replace(
            forest,
            document=replace(document, forest=replace(document.forest, trees=len(forest.grown))),
        )
        self._curve.follow(
            (trees, len(forest.grown)), lambda own: forest_curve(largest, own), is_drag=is_drag
        )

        def training_score(progress: Progress) -> float:
            predictions = forest.predict(forest.recipe.cells, progress)
            return score_on(document, forest.data, predictions, forest.recipe.rows)

        if not self.is_on_test_rows:
            self._training_score.follow((trees, len(forest.trees)), training_score, is_drag=is_drag)
        gist = trees, len(forest.trees)
        if engine.is_compiling():
            self._follow_a_field(self._rough_field, forest, gist, _ROUGH)
        else:
            self._rough_field.wait()
        self._follow_a_field(self.forest_field, forest, gist, self._detail)

    def _follow_a_field(
        self, field: Derived[Field], model: Forest | Line, gist: object, detail: int
    ) -> None:
        own = self.slice
        if own is None:
            field.wait()
            field.value = None
        else:
            field.follow(
                (gist, own.gist, detail),
                lambda progress: own.field_of(model, detail, progress),
                is_drag=self._workspace.previewed is not None,
            )

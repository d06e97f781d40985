"""A lesson's figures that take time: the forest's, the line's, and what an edit changed."""

from collections.abc import Callable, Collection
from functools import cached_property

import numpy as np

from core.document.document import Document
from core.errors import InputError
from core.evaluate.forests import forest_curve, held_out_score
from core.evaluate.measures import Yardstick
from core.fit import fit
from core.forest.forest import Forest, grow_forest
from core.forest.line import fit_line
from core.language import whole
from core.progress import Progress
from core.tree.tasks import Predictions


class _Models:
    """Each is made only if a figure needs it. A figure that cannot be given is None."""

    def __init__(self, now: Document, start: Document, earlier: Forest | None, progress: Progress):
        self.now, self._start, self._earlier, self.progress = now, start, earlier, progress

    @cached_property
    def forest(self) -> Forest:
        return grow_forest(self.now, self.progress, self._earlier)

    def by_forest(self, document: Document) -> Predictions:
        is_now = document is self.now
        forest = self.forest if is_now else grow_forest(document, self.progress, self._earlier)
        return forest.predict(forest.recipe.cells, self.progress)

    def by_tree(self, document: Document) -> Predictions:
        return fit(document, self.progress).predictions

    def text(self, score: float | None) -> str | None:
        return None if score is None else Yardstick.of(self.now).text(score)

    def line_score(self) -> str | None:
        line = fit_line(self.now, self.progress)
        return self.text(held_out_score(self.now, line.data, line.predictions))

    def forest_score(self) -> str | None:
        return self.text(held_out_score(self.now, self.forest.data, self.by_forest(self.now)))

    def changed(self, predict: Callable[[Document], Predictions]) -> str | None:
        """How many test rows, or without any how many rows, the table's edits have relabelled."""
        now, start = self.now, self.now.with_table(self._start.table)
        if not (now.table_id == self._start.table_id and now.classes and start.classes):
            return None
        _, news, olds = np.intersect1d(now.table.row_ids, start.table.row_ids, return_indices=True)
        after, before = (np.take(one.classes, predict(one).astype(int)) for one in (now, start))
        differs = after[news] != before[olds]
        return whole(int((differs[now.is_test[news]] if now.is_test.any() else differs).sum()))


SLOW_FIGURES: dict[str, Callable[[_Models], str | None]] = {
    "changed": lambda own: own.changed(own.by_tree),
    "forest.changed": lambda own: own.changed(own.by_forest),
    "forest.trees": lambda own: whole(own.now.forest.trees),
    "forest.test_score": _Models.forest_score,
    "forest.out_of_bag_score": lambda own: own.text(
        forest_curve(own.forest, own.progress).out_of_bag_score
    ),
    "line.test_score": _Models.line_score,
}


def slow_figures(
    slots: Collection[str],
    now: Document,
    start: Document,
    earlier: Forest | None,
    progress: Progress,
) -> dict[str, str]:
    """Those of these that can be given. `earlier` is a forest whose trees may serve again."""
    models = _Models(now, start, earlier, progress)
    try:
        return {slot: text for slot in slots if (text := SLOW_FIGURES[slot](models))}
    except InputError:
        return {}

"""What curves and the choice of tree size go by: accuracy, balanced accuracy or cost."""

from dataclasses import dataclass, replace

import numpy as np

from core.arrays import Floats, Ints
from core.document.document import Document, Edit, no_change
from core.document.records import Measure
from core.language import Message, tr
from core.tree.costs import Costs
from core.tree.dataset import Dataset
from core.tree.tasks import CLASSIFICATION, Predictions, Task
from core.tree.tree import Tree
from core.words import decimals, measure

NAMES = {
    Measure.ACCURACY: Message("Accuracy"),
    Measure.BALANCED_ACCURACY: Message("Balanced accuracy"),
    Measure.COST: Message("Cost per row"),
}


def set_measure(document: Document, chosen: Measure) -> Edit:
    """Judge trees by this measure."""
    if chosen is document.sampling.measure:
        return no_change(document)
    after = replace(document, sampling=replace(document.sampling, measure=chosen))
    return Edit(tr("Judge by: {measure}", measure=NAMES[chosen]()), after)


def overlooks_costs(document: Document) -> bool:
    """Whether labels are chosen by costs, which the chosen measure leaves out."""
    measure = Yardstick.of(document).measure
    return measure not in (None, Measure.COST) and document.settings.costs.apply_to(
        document.classes
    )


@dataclass(frozen=True)
class Yardstick:
    """A measure as it applies to one task. Regression has only its own score."""

    task: Task
    measure: Measure | None  # None for regression
    costs: Costs

    @classmethod
    def of(cls, document: Document) -> "Yardstick":
        """The one that the document has chosen."""
        task = document.settings.criterion.task
        chosen = document.sampling.measure if task is CLASSIFICATION else None
        return cls(task, chosen, document.settings.costs)

    @property
    def name(self) -> str:
        """For an axis or a heading."""
        return NAMES[self.measure]() if self.measure else self.task.score_name()

    @property
    def key(self) -> str:
        """Its name in JSON."""
        return self.measure.value if self.measure else self.task.score_key

    @property
    def is_share(self) -> bool:
        """Whether it runs from 0 up to a perfect 1. The others run down to a perfect 0."""
        return self.measure in (Measure.ACCURACY, Measure.BALANCED_ACCURACY)

    def shortfall(self, scores: Floats) -> Floats:
        """How far each score is from perfect, so that lower is better."""
        return 1 - scores if self.is_share else scores

    def text(self, score: float) -> str:
        """A score as a reader sees it."""
        if self.measure is not Measure.COST:
            return self.task.score_text(score)
        return decimals(score, 3) if 0.01 <= score < 1e6 else measure(score)


class Marking:
    """A yardstick on one set of rows. Losses add up over its parts, and then give a score."""

    def __init__(self, yardstick: Yardstick, data: Dataset, rows: Ints) -> None:
        self.rows, self._yardstick, self._data = rows, yardstick, data
        self._table: Floats | None = None  # of one row's loss, by [actual, predicted]
        if yardstick.measure is Measure.COST:
            self._table = np.array(yardstick.costs.matrix(data.classes), np.float64)
        elif yardstick.measure is not None:
            self._table = 1 - np.eye(len(data.classes))
        if self._table is not None and yardstick.measure is Measure.BALANCED_ACCURACY:
            # Each class that is present weighs the same in all, and together they weigh the rows.
            sizes = np.bincount(data.labels[rows], minlength=len(data.classes))
            self._table *= (len(rows) / np.maximum(sizes * np.count_nonzero(sizes), 1))[:, None]

    def losses(self, predicted: Predictions | float, rows: Ints) -> Floats:
        """Of these predictions for some of its rows."""
        if self._table is None:
            return self._yardstick.task.losses(predicted, self._data.actual[rows])
        return np.asarray(self._table[self._data.labels[rows], np.asarray(predicted, np.int64)])

    def own_losses(self, tree: Tree) -> Floats:
        """Each node's loss on its own rows, in a tree that was grown on these."""
        if self._table is None:
            return tree.impurities * tree.sizes
        return np.asarray((tree.counts * self._table.T[tree.labels]).sum(axis=1))

    def score(self, loss: Floats | float) -> Floats:
        """From the total loss on all its rows."""
        if self._yardstick.measure is Measure.COST:
            return np.asarray(loss / len(self.rows))
        return self._yardstick.task.score(loss, len(self.rows))

    def score_of(self, predicted: Predictions | float) -> float:
        """Of a prediction for each of its rows, or of one for them all."""
        return float(self.score(float(self.losses(predicted, self.rows).sum())))

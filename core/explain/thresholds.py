"""A node's rows along one number column, and the score of each threshold between them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core.arrays import Floats, Ints
from core.table.columns import NumberColumn
from core.table.ordering import RANK_SHIFT, rows_of
from core.tree.candidates import Candidate, Candidates, ColumnScan
from core.tree.questions import Question, ThresholdQuestion

MOST_DOTS = 40
_MOST_STEPS = 600  # about one a pixel
_BINS = 36


@dataclass(frozen=True)
class Histogram:
    edges: Floats
    counts: Ints  # [class, bin]; one line for regression


def histogram(
    values: Floats, labels: Ints | None = None, classes: int = 1, bins: int = _BINS
) -> Histogram:
    low, high = float(values.min()), float(values.max())
    if low == high:
        low, high = low - (abs(low) or 1) / 20, high + (abs(high) or 1) / 20
    # Halved first, so that the width of the widest range is still a float.
    places = np.minimum(
        ((values / 2 - low / 2) / (high / 2 - low / 2 or 1) * bins).astype(np.int64), bins - 1
    )
    cells = places if labels is None else labels * bins + places
    counts = np.bincount(cells, minlength=classes * bins).reshape(classes, bins)
    return Histogram(np.linspace(low / 2, high / 2, bins + 1) * 2, counts)


class ThresholdLine:
    """A position is one of the thresholds that the search may use, counted from the lowest."""

    def __init__(self, candidates: Candidates, scan: ColumnScan) -> None:
        assert isinstance(scan.column, NumberColumn)
        self.candidates, self.scan, self.column = candidates, scan, scan.column
        keys = scan.keys[: scan.filled]
        self.rows = candidates.rows[rows_of(keys)]  # ascending by value, without the blanks
        self.values = self.column.ordering.levels[keys >> RANK_SHIFT]
        self.blanks = len(scan.keys) - scan.filled
        ways = 2 if self.blanks else 1
        costs = scan.costs[: (scan.filled - 1) * ways].reshape(-1, ways)
        lowest = costs.min(axis=1)
        self._gaps = np.flatnonzero(lowest < np.inf)
        # With blanks, each threshold stands for the better way to send them.
        to_yes = costs[self._gaps, 0] - lowest[self._gaps] > candidates.tolerance * len(scan.keys)
        self._slots = self._gaps * ways + to_yes
        self.scores = candidates.weighted_impurities(lowest[self._gaps])

    def __len__(self) -> int:
        return len(self._gaps)

    def candidate(self, position: int) -> Candidate:
        return self.candidates.at(self.scan, int(self._slots[position]))

    def position_at(self, value: float) -> int:
        """The gap that holds this value, or the nearest allowed one."""
        after = np.searchsorted(self.values[self._gaps], value, "right")
        return max(int(after) - 1, 0)

    def position_of(self, question: Question) -> int:
        if isinstance(question, ThresholdQuestion):
            return self.position_at(question.threshold)
        return int(self.scores.argmin())

    def nearest_rows(self, position: int) -> Ints:
        """The rows that hold the last value below the threshold and the first above it."""
        gap = self._gaps[position]
        start = np.searchsorted(self.values, self.values[gap], "left")
        return self.rows[start : np.searchsorted(self.values, self.values[gap + 1], "right")]

    def nearest_values(self, position: int) -> tuple[float, float]:
        gap = self._gaps[position]
        return float(self.values[gap]), float(self.values[gap + 1])

    def steps(self) -> tuple[Floats, Floats]:
        """The score curve, as the corners of a staircase. Thinning keeps each stretch's best."""
        starts = np.arange(0, len(self), -(-len(self) // _MOST_STEPS))
        edges = np.append(self.values[self._gaps[starts]], self.values[self._gaps[-1] + 1])
        return np.repeat(edges, 2)[1:-1], np.repeat(np.minimum.reduceat(self.scores, starts), 2)

    @cached_property
    def histogram(self) -> Histogram:
        tree = self.candidates.tree
        if tree.is_regression:
            return histogram(self.values)
        return histogram(self.values, tree.data.labels[self.rows], len(tree.classes))

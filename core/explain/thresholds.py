"""A node's rows along one column that is cut, and the score of each threshold between them."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from core.arrays import Floats, Ints
from core.explain.arithmetic import score_unit
from core.table.columns import CutColumn
from core.table.columns.base import Question
from core.table.columns.cuts import Comparison, CutQuestion
from core.table.ordering import rows_of
from core.tree.candidates import Candidate, Candidates, ColumnScan

MOST_DOTS = 40
_MOST_STEPS = 300  # about one a pixel
_BINS = 36


@dataclass(frozen=True)
class Histogram:
    """How many rows fall in each of some equal bins."""

    edges: Floats
    counts: Ints  # [class, bin]; one line for regression


def histogram(
    values: Floats,
    labels: Ints | None = None,
    classes: int = 1,
    bins: int = _BINS,
    grain: float = 0,
) -> Histogram:
    """Over the values' whole range, and by class if there are `labels`.

    Values that are a few steps of `grain` apart get a bin each.
    """
    low, high = float(values.min()), float(values.max())
    if high - low < grain * bins:
        bins, low, high = round((high - low) / grain) + 1, low - grain / 2, high + grain / 2
    elif low == high:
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
        assert isinstance(scan.column, CutColumn)
        self.candidates, self.scan, self.column = candidates, scan, scan.column
        keys = scan.keys[: scan.filled]
        self.rows = rows_of(keys)  # ascending by value, without the blanks
        self.values = self.column.values.take(self.rows)
        ways = 1 if scan.filled == len(scan.keys) else 2
        costs = scan.costs[: (scan.filled - 1) * ways].reshape(-1, ways)
        lowest = np.minimum(costs[:, 0], costs[:, -1])
        self._gaps = np.flatnonzero(lowest < np.inf)
        self._costs, self._lows = costs, self.values.take(self._gaps)
        self._lowest = lowest.take(self._gaps)

    def __len__(self) -> int:
        return len(self._gaps)

    def candidate(self, position: int) -> Candidate:
        """With blanks, each threshold stands for the better way to send them."""
        gap, slack = int(self._gaps[position]), self.candidates.tolerance * len(self.scan.keys)
        to_yes = bool(self._costs[gap, 0] - self._lowest[position] > slack)
        return self.candidates.at(self.scan, gap * self._costs.shape[1] + to_yes)

    def worded_like(self, position: int, model: Question) -> Candidate:
        """`candidate`, with the comparison of a question that the user has worded."""
        found = self.candidate(position)
        if not isinstance(model, CutQuestion) or model.comparison is Comparison.AT_MOST:
            return found
        question, comparison = found.question, model.comparison
        assert isinstance(question, CutQuestion)
        low, high = self.nearest_values(position)
        has_no_between = comparison.cuts_before and question.cut_at == low
        swaps, blanks_to = comparison.low_branch, question.blanks_to
        reworded = self.column.question_worded(
            comparison,
            high if has_no_between else question.cut_at,
            None if blanks_to is None else blanks_to ^ swaps,
        )
        return replace(found, question=reworded, sizes=found.sizes[:: -1 if swaps else 1])

    def position_at(self, value: float) -> int:
        """The gap that holds this value, or the nearest allowed one."""
        after = np.searchsorted(self._lows, value, "right")
        return max(int(after) - 1, 0)

    def position_of(self, question: Question) -> int:
        """Where the question cuts, or the best position if it cuts nowhere."""
        if question.cut_at is not None:
            return self.position_at(question.cut_at)
        return int(self._lowest.argmin())

    def nearest_rows(self, position: int) -> Ints:
        """The rows that hold the last value below the threshold and the first above it."""
        gap = self._gaps[position]
        start = np.searchsorted(self.values, self.values[gap], "left")
        return self.rows[start : np.searchsorted(self.values, self.values[gap + 1], "right")]

    def nearest_values(self, position: int) -> tuple[float, float]:
        """The last value below the threshold and the first above it."""
        gap = self._gaps[position]
        return float(self.values[gap]), float(self.values[gap + 1])

    def steps(self) -> tuple[Floats, Floats]:
        """The score curve, as the corners of a staircase. Thinning keeps each stretch's best."""
        starts = np.arange(0, len(self), -(-len(self) // _MOST_STEPS))
        scores = self.candidates.weighted_impurities(np.minimum.reduceat(self._lowest, starts))
        scores *= score_unit(self.candidates.tree, self.candidates.node)
        edges = np.append(self._lows[starts], self.values[self._gaps[-1] + 1])
        return np.repeat(edges, 2)[1:-1], np.repeat(scores, 2)

    @cached_property
    def histogram(self) -> Histogram:
        """Of the node's rows along the column."""
        tree, grain = self.candidates.tree, self.column.scale.grain
        if tree.is_regression:
            return histogram(self.values, grain=grain)
        return histogram(self.values, tree.data.labels[self.rows], len(tree.classes), grain=grain)

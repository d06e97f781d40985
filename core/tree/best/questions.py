"""The two-way questions of each feature, and their class counts on any set of rows."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from core.arrays import Floats, Ints
from core.progress import heed_cancel
from core.table.ordering import BLANK_RANK
from core.tree.best.plan import Rows, Split
from core.tree.best.training import Training, bits_of
from core.tree.kernels.state import MOST_FOR_ALL_SUBSETS

_MOST_COUNTS = 4_000_000  # held at once, and counted between two looks at the clock
_BYTES_OF_SETS = 30_000_000

# From the class counts of each question's two branches, [class, question]: higher is better.
Merit = Callable[[Ints, Ints], Ints | Floats]


class Feature:
    """A feature's rows in numbered bins: places along a line, or else categories."""

    def __init__(self, index: int, bins: Ints, most_kept: int) -> None:
        self.index, self.bins, self.count = index, bins, int(bins.max()) + 1
        self.before: Callable[[int], Rows] = lru_cache(most_kept)(lambda cut: bits_of(bins < cut))

    def among(self, chosen: Ints) -> Rows:
        """The rows of these bins."""
        is_chosen = np.zeros(self.count, np.bool_)
        is_chosen[chosen] = True
        return bits_of(is_chosen[self.bins])

    def parts(self, rows: Rows) -> list[Rows]:
        """These rows, bin by bin, leaving out the empty bins."""
        sides = (self.before(place + 1) ^ self.before(place) for place in range(self.count))
        return [part for side in sides if (part := rows & side)]


class Scored(NamedTuple):
    """A question, and its merit."""

    merit: float
    split: Split


class _Counter:
    """Several features' bins laid end to end, so that one pass counts them all."""

    def __init__(self, training: Training, features: list[Feature], sizes: list[int]) -> None:
        self._effort, self._shape = training.effort, (len(training.classes), sum(sizes))
        self.starts = np.cumsum([0, *sizes])
        self._cells = np.empty((len(training.rows), len(features)), np.int32)
        for place, feature in enumerate(features):
            training.effort.spend(len(feature.bins) // 100)
            self._cells[:, place] = training.labels * sum(sizes) + self.starts[place] + feature.bins

    def count(self, places: Ints) -> Ints:
        """These rows' counts: [class, bin]."""
        counts, step = np.zeros(self._shape, np.int64), _MOST_COUNTS // self._cells.shape[1]
        for start in range(0, len(places), step):
            cells = self._cells.take(places[start : start + step], axis=0).ravel()
            self._effort.spend(40 + len(cells) // 200 + counts.size // 60)
            counts += np.bincount(cells, minlength=counts.size).reshape(self._shape)
        return counts


class Questions:
    """Each cut of one of the `lines` is a question, and so is each parting of the `grouped`.

    A column with blanks is two lines, with the blanks last and with them first. A line with more
    than `most_bins` values, or than memory allows, is thinned out; then `is_complete` is false.
    """

    def __init__(self, training: Training, most_bins: int = _MOST_COUNTS) -> None:
        self._training, features = training, training.data.features
        most_bins = min(most_bins, _MOST_COUNTS // (len(training.classes) * len(features) or 1))
        kept = _BYTES_OF_SETS // (len(training.rows) // 8 + 100) // (len(features) or 1) + 2
        self.lines: list[Feature] = []
        self.grouped: list[Feature] = []
        self.is_complete = True
        for index, column in enumerate(features):
            levels, bins = np.unique(training.ranks(index), return_inverse=True)
            bins = bins.astype(np.int32)
            if len(levels) > 2 and column.is_grouped(multiway=False):
                self.grouped.append(Feature(index, bins, kept))
            elif len(levels) > 1:
                is_blank = levels[bins] == BLANK_RANK
                if len(levels) > most_bins:
                    self.is_complete = False
                    thinned = bins.astype(np.int64) * (most_bins - 1) // len(levels)
                    bins = np.where(is_blank, most_bins - 1, thinned).astype(np.int32)
                self.lines.append(Feature(index, bins, kept))
                if is_blank.any() and len(levels) > 2:
                    self.lines.append(Feature(index, np.where(is_blank, 0, bins + 1), kept))
        self.long_lists = [one for one in self.grouped if one.count > MOST_FOR_ALL_SUBSETS]
        self._short_lists = [one for one in self.grouped if one not in self.long_lists]
        widest = max((one.count for one in self._short_lists), default=0)
        self._in_lists = _Counter(training, self._short_lists, [widest] * len(self._short_lists))
        sizes = [line.count for line in self.lines]
        self._in_lines = _Counter(training, self.lines, sizes)
        self._starts = self._in_lines.starts
        self._line_of_bin = np.repeat(np.arange(len(sizes)), sizes)

    def has_every_parting(self, rows: Rows) -> bool:
        """Whether no column has so many categories here that only its sorted cuts are asked."""
        if not self.long_lists:
            return True
        places = self._training.places(rows)
        self._training.effort.spend(len(self.long_lists) * (5 + len(places) // 200))
        counts = (np.count_nonzero(np.bincount(one.bins[places])) for one in self.long_lists)
        return all(count <= MOST_FOR_ALL_SUBSETS for count in counts)

    def most_right(self, rows: Rows) -> Scored | None:
        """The question whose two leaves get the most of these rows right."""
        places, found = self._training.places(rows), []
        if self.lines:
            merits = rows_right(*self._line_counts(places))
            found.append(self._cut(rows, merits, int(merits.argmax())))
        if self._short_lists:
            tally = self._in_lists.count(places)
            tallies = tally.reshape(len(tally), len(self._short_lists), -1)
            found.append(_best_parting(rows, self._short_lists, tallies))
        for feature in self.long_lists:
            present, tally = self._tally(feature, places)
            if len(present) > MOST_FOR_ALL_SUBSETS:
                found.append(self._sorted_cut(rows, feature, present, tally, rows_right))
            else:
                tallies = np.zeros((len(tally), 1, feature.count), np.int64)
                tallies[:, 0, present] = tally
                found.append(_best_parting(rows, [feature], tallies))
        return max(found, key=lambda one: one.merit, default=None)

    def promising(self, rows: Rows) -> list[Split]:
        """Each feature's purest question, purest first, and then others spread along each line."""
        places, leaders, others = self._training.places(rows), [], []
        if self.lines:
            first, second = self._line_counts(places)
            merits, sizes = purity(first, second), first.sum(axis=0)
            for start, end in zip(self._starts, self._starts[1:], strict=False):
                leaders.append(self._cut(rows, merits, start + merits[start:end].argmax()))
                for share in (0.25, 0.5, 0.75):
                    cut = start + sizes[start:end].searchsorted(share * len(places))
                    others.append(self._cut(rows, merits, cut))
        for feature in self.grouped:
            present, tally = self._tally(feature, places)
            leaders.append(self._sorted_cut(rows, feature, present, tally, purity))
        ranked = (sorted(some, key=lambda one: -one.merit) for some in (leaders, others))
        splits = dict.fromkeys(one.split for some in ranked for one in some)
        return [split for split in splits if 0 != split.side != rows]

    def every(self, rows: Rows) -> Iterator[Split]:
        """All the questions that the greedy search could ask of these rows, and some idle ones."""
        places = self._training.places(rows)
        for feature in self.grouped:
            present, tally = self._tally(feature, places)
            if len(present) > MOST_FOR_ALL_SUBSETS:
                orders = present[_sortings(tally)]
                groups = (order[:cut] for order in orders for cut in range(1, len(order)))
            else:
                choices = range(1, 1 << len(present) - 1)
                groups = (present[one >> np.arange(len(present)) & 1 == 1] for one in choices)
            yield from (Split(feature.index, rows & feature.among(group)) for group in groups)
        for line in self.lines:
            for cut in np.unique(line.bins[places])[1:].tolist():
                yield Split(line.index, rows & line.before(cut))

    def _line_counts(self, places: Ints) -> tuple[Ints, Ints]:
        """[class, bin]: the rows as far as each bin of each line, and the rest."""
        heed_cancel()
        running = self._in_lines.count(places).cumsum(axis=1)
        total = running[:, self._starts[1] - 1, None]
        first = running - total * self._line_of_bin
        return first, total - first

    def _cut(self, rows: Rows, merits: Ints | Floats, after_bin: int) -> Scored:
        place = self._line_of_bin[after_bin]
        line, cut = self.lines[place], int(after_bin - self._starts[place]) + 1
        self._training.effort.spend(self._training.step_cost)
        return Scored(merits.item(after_bin), Split(line.index, rows & line.before(cut)))

    def _tally(self, feature: Feature, places: Ints) -> tuple[Ints, Ints]:
        """The categories that these rows have, and their counts: [class, category]."""
        labels, classes = self._training.labels, len(self._training.classes)
        self._training.effort.spend(25 + len(places) // 100 + classes**2 * feature.count // 50)
        cells = labels[places] * feature.count + feature.bins[places]
        tally = np.bincount(cells, minlength=classes * feature.count).reshape(classes, -1)
        present = tally.sum(axis=0).nonzero()[0]
        return present, tally[:, present]

    def _sorted_cut(
        self, rows: Rows, feature: Feature, present: Ints, tally: Ints, merit: Merit
    ) -> Scored:
        orders = _sortings(tally)
        first = tally[:, orders].cumsum(axis=2).reshape(len(tally), -1)
        merits = merit(first, tally.sum(axis=1, keepdims=True) - first)
        sorting, last = divmod(int(merits.argmax()), len(present))
        side = feature.among(present[orders[sorting, : last + 1]])
        return Scored(merits.max(), Split(feature.index, rows & side))


def _best_parting(rows: Rows, features: list[Feature], tallies: Ints) -> Scored:
    """Whichever two classes the leaves name, each category joins its commoner one.

    `tallies` is [class, feature, category].
    """
    right = np.array([np.maximum(own, tallies).sum(axis=2) for own in tallies])
    first, second, place = np.unravel_index(right.argmax(), right.shape)
    chosen = (tallies[first, place] > tallies[second, place]).nonzero()[0]
    feature = features[place]
    return Scored(
        right.item(first, second, place), Split(feature.index, rows & feature.among(chosen))
    )


def _sortings(tally: Ints) -> Ints:
    """The categories in order of their share of each class that is present."""
    return np.argsort(tally[tally.any(axis=1)] / tally.sum(axis=0), axis=1, kind="stable")


def rows_right(first: Ints, second: Ints) -> Ints:
    """A `Merit`: the rows that two leaves get right."""
    return np.asarray(first.max(axis=0) + second.max(axis=0))


def purity(first: Ints, second: Ints) -> Floats:
    """A `Merit`, which ranks questions as Gini does."""
    one, other = ((side**2).sum(axis=0) / side.sum(axis=0).clip(1) for side in (first, second))
    return np.asarray(one + other)

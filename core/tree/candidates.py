"""Every question that a node could ask, scored by the same scan that grew the tree."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import islice
from math import inf

import numpy as np

from core.arrays import Floats, Ints, Mask
from core.progress import Progress, heed_cancel
from core.table.columns.base import Question
from core.table.ordering import BLANK_RANK, CLASS_MASK, RANK_SHIFT
from core.tree.criteria import Criterion
from core.tree.dataset import gap_of
from core.tree.kernels import state
from core.tree.kernels.c45 import AVERAGE_MARGIN, fewest_on_a_side, penalty
from core.tree.kernels.categories import read_groups
from core.tree.kernels.numbers import read_slot
from core.tree.kernels.search import is_entered, split_information
from core.tree.node_search import NodeSearch
from core.tree.tree import Tree


@dataclass(frozen=True)
class Candidate:
    """A question that a node could ask, the sizes of its branches, and its scores."""

    question: Question
    sizes: tuple[int, ...]
    weighted_impurity: float
    gain: float
    weights: tuple[float, ...] = ()  # of the branches, under gain ratio in a tree grown for costs
    cuts: int = 1  # how many C4.5 allows its column, if it charges for the choice

    @property
    def net_gain(self) -> float:
        """What the gain ratio is worked from."""
        return self.gain - penalty(self.cuts, sum(self.sizes))

    @property
    def split_information(self) -> float:
        """The entropy of the branches' sizes, in bits."""
        weights = self.weights or self.sizes
        return float(split_information(np.array(weights), sum(weights)))

    @property
    def ratio(self) -> float:
        """The gain ratio."""
        return self.net_gain / self.split_information


class ColumnScan:
    """One column's candidates, by the kernels' slot numbers."""

    def __init__(
        self,
        owner: NodeSearch,
        search: state.Search,
        rules: state.GrowthRules,
        feature: int,
        slack: float,
    ) -> None:
        heed_cancel()
        self.column = owner.data.features[feature]
        self.is_cut = bool(search.categories[feature] == state.IS_CUT)
        self.keys = search.keys[feature]
        self._scan = partial(owner.kernels.scan, search, rules, feature, 0, len(self.keys))
        self.best, slots, self.category_count = self._scan()
        self.cuts = int(search.cuts[feature])  # that C4.5 allows and charges for
        self.is_averaged = bool(search.is_averaged[feature])
        self._empty_branches, self._class_weights = rules.empty_branches, rules.weights
        self._tally = search.tally[: self.category_count].copy()
        self._scratch: Floats = search.costs[:slots]  # until the next column is scanned
        self._rows, self._multiway, self._subsets = owner.rows, rules.multiway, search.subsets
        self._sizes = search.sizes[: self.category_count].copy()
        self._order = search.order[:, : self.category_count].copy()
        first = self._in_tie_order(self._scratch <= self.best + slack)[:1].tolist()
        self._leading_cost: dict[int, float] = {slot: self._scratch.item(slot) for slot in first}
        self._allowed = int(np.count_nonzero(self._scratch < inf))

    @cached_property
    def costs(self) -> Floats:
        """Scanned again when asked for, since most columns are wanted only for their best."""
        heed_cancel()
        self._scan()
        return self._scratch.copy()

    @property
    def leading_slot(self) -> int:
        """The slot of the column's best question: the first in tie order, if several are level."""
        return next(iter(self._leading_cost))

    def cost(self, slot: int) -> float:
        """The cost of the question in this slot."""
        known = self._leading_cost.get(slot)
        return self.costs.item(slot) if known is None else known

    @property
    def is_shortlisted(self) -> bool:
        """Whether there are too many categories to try every way to part them."""
        return not self._multiway and self.category_count > state.MOST_FOR_ALL_SUBSETS

    @cached_property
    def filled(self) -> int:
        """How many of the node's rows are not blank in this column."""
        return int(np.searchsorted(self.keys, BLANK_RANK << RANK_SHIFT))

    @property
    def count(self) -> int:
        """How many distinct questions the column offers."""
        return len(self.slots()) if self.is_shortlisted else self._allowed

    def slots(self, limit: float = inf) -> Ints:
        """The distinct candidates that cost no more than this, in tie order."""
        return self._in_tie_order(self.costs < inf if limit == inf else self.costs <= limit)

    def _in_tie_order(self, wanted: Mask) -> Ints:
        slots = np.flatnonzero(wanted)
        if not self.is_shortlisted:
            return slots
        by_parting = {}
        for slot in slots.tolist():
            group = self._groups(slot)
            by_parting[-group.sum(), np.packbits(group).tobytes()] = slot
        return np.array([by_parting[parting] for parting in sorted(by_parting)], np.int64)

    def read(self, slot: int) -> tuple[Question, tuple[int, ...]]:
        """The question in this slot, and the sizes of its branches."""
        if self.is_cut:
            *gap, yes = read_slot(self.keys, self.filled, slot)
            return self.column.question_at(gap_of(*gap)), (yes, len(self.keys) - yes)
        if self._empty_branches:
            size_of = dict(zip(self._present, self._sizes.tolist(), strict=True))
            every = dict.fromkeys(self.column.as_categories.categories, 0) | size_of
            question = self.column.as_categories.question_for(zip(every), multiway=True)
            return question, tuple(every.values())
        group = self._groups(slot)
        sizes = tuple(np.bincount(group, self._sizes).astype(np.int64).tolist())
        members: list[list[str | None]] = [[] for _ in sizes]
        for name, branch in zip(self._present, group.tolist(), strict=True):
            members[branch].append(name)
        groups = map(tuple, members)
        return self.column.as_categories.question_for(groups, multiway=self._multiway), sizes

    def gaps(self, slots: Ints) -> tuple[Ints, Ints, Ints, Ints]:
        """The kernels' `read_slot` for many slots of a column that is cut."""
        blanks = len(self.keys) - self.filled
        gap = slots // 2 if blanks else slots
        low, high = self.keys[gap] >> RANK_SHIFT, self.keys[gap + 1] >> RANK_SHIFT
        if not blanks:
            return low, high, np.full(len(slots), state.NO_BLANKS), gap + 1
        blanks_to = np.where(high == BLANK_RANK, 0, 1 - slots % 2)
        return low, high, blanks_to, (gap + 1) * (high != BLANK_RANK) + blanks * (blanks_to == 0)

    def branch_weights(self, slot: int) -> tuple[float, ...]:
        """What the rows on each branch weigh, leaving out empty ones. Empty if rows weigh alike."""
        if not len(self._class_weights):
            return ()
        if not self.is_cut:
            return tuple(
                np.bincount(self._groups(slot), self._tally @ self._class_weights).tolist()
            )
        running, (_, high, blanks_to, yes) = (
            self._running_weights,
            read_slot(self.keys, self.filled, slot),
        )
        on_yes = running[yes]
        if blanks_to == 0:
            low_side = 0 if high == BLANK_RANK else yes - (len(self.keys) - self.filled)
            on_yes = running[low_side] + running[-1] - running[self.filled]
        return float(on_yes), float(running[-1] - on_yes)

    @cached_property
    def _running_weights(self) -> Floats:
        return np.append(0.0, self._class_weights[self.keys & CLASS_MASK].cumsum())

    @cached_property
    def _present(self) -> tuple[str | None, ...]:
        return self.column.as_categories.present(self._rows)

    def _groups(self, slot: int) -> Ints:
        heed_cancel()
        group = np.empty(self.category_count, np.int64)
        read_groups(self._multiway, self._subsets, self._order, len(group), slot, group)
        return group


class Candidates:
    """A node's candidates. Indexing ranks them all, best first; `leaders` is much cheaper."""

    def __init__(self, tree: Tree, node: int, progress: Progress | None = None) -> None:
        self.tree, self.node = tree, node
        self.rows = tree.rows(node)
        self.by_ratio = tree.settings.criterion.by_ratio
        self._is_c45 = tree.settings.criterion is Criterion.C45
        self.impurity, self._weight = float(tree.impurities[node]), float(tree.weights[node])
        self.tolerance = state.TIE_TOLERANCE * self.impurity
        self._slack = self.tolerance * self._weight
        self.scans: list[ColumnScan] = []
        if not len(self.rows):
            return
        owner = NodeSearch(tree, self.rows, 1, progress)
        search, rules = owner.load()
        self._whole = float(owner.kernels.summarise(search, rules, 0, len(self.rows))[1])
        scans = (
            ColumnScan(owner, search, rules, f, self._slack) for f in tree.allowed_features(node)
        )
        self.scans = [scan for scan in scans if scan.best < inf]

    def scan_of(self, column_id: int) -> ColumnScan | None:
        """The column's scan, or None if it offers no question here."""
        return next((scan for scan in self.scans if scan.column.id == column_id), None)

    def weighted_impurities(self, costs: Floats) -> Floats:
        """A scan's costs as weighted impurities."""
        weighted = self.impurity - (self._whole - costs) / self._weight
        return np.where(weighted <= self.tolerance, 0.0, weighted)

    def gains(self, costs: Floats | float) -> Floats:
        """A scan's costs as gains. One within rounding noise of none or of all is just that."""
        gains = (self._whole - costs) / self._weight
        whole = np.where(gains >= self.impurity - self.tolerance, self.impurity, gains)
        return np.where(gains <= self.tolerance, 0.0, whole)

    def at(self, scan: ColumnScan, slot: int) -> Candidate:
        """The candidate in one slot of one scan."""
        heed_cancel()
        gain = float(self.gains(scan.cost(slot)))
        question, sizes = scan.read(slot)
        return Candidate(
            self.tree.placed(question),
            sizes,
            self.impurity - gain,
            gain,
            weights=scan.branch_weights(slot) if self.by_ratio else (),
            cuts=scan.cuts,
        )

    def class_counts(self, candidate: Candidate) -> Ints | None:
        """[branch, class] for one of these, if its column's order gives that at little cost."""
        scan, tree = self.scan_of(candidate.question.column), self.tree
        if tree.is_regression or scan is None or not scan.is_cut or scan.filled < len(scan.keys):
            return None
        low = np.bincount(scan.keys[: candidate.sizes[0]] & CLASS_MASK, minlength=len(tree.classes))
        return np.array([low, tree.counts[self.node] - low])

    @cached_property
    def _bests(self) -> dict[int, Candidate]:
        """Each column's best question by gain, by the column's id."""
        return {scan.column.id: self.at(scan, scan.leading_slot) for scan in self.scans}

    @cached_property
    def _leading(self) -> list[tuple[int, int]]:
        """(scan, slot) of each column's best question, best first."""
        slots = [scan.leading_slot for scan in self.scans]
        costs = np.array([scan.best for scan in self.scans])
        if not self.by_ratio or not slots:
            order = _best_first(costs, self._slack)
        else:
            bests = list(self._bests.values())
            order = _best_first(-np.array([best.ratio for best in bests]), self.tolerance)
            # Those under the average gain cannot win, so the winner may have to overtake them.
            winner = int(np.argmax([self.is_in_the_running(bests[place]) for place in order]))
            order = np.append(order[winner], np.delete(order, winner))
        return [(place, slots[place]) for place in order.tolist()]

    @cached_property
    def leaders(self) -> list[Candidate]:
        """Each column's best question, best first."""
        return [self._bests[self.scans[place].column.id] for place, _ in self._leading]

    @property
    def winner(self) -> Candidate | None:
        """The candidate that the search chooses, or None if there are none."""
        return next(self._level_with_best(), None)

    @cached_property
    def averaged(self) -> list[Candidate]:
        """The columns' best questions whose gains make the average: under C4.5, not all do."""
        scans = (scan for scan in self.scans if scan.is_averaged and self.is_entered(scan))
        return [self._bests[scan.column.id] for scan in scans]

    @cached_property
    def average_gain(self) -> float:
        """The mean net gain of those; infinite if there are none, so that nothing reaches it."""
        return float(np.mean([one.net_gain for one in self.averaged])) if self.averaged else inf

    def is_entered(self, scan: ColumnScan) -> bool:
        """Under C4.5, a column drops out if its penalty leaves it no gain."""
        gain = self._bests[scan.column.id].net_gain
        return is_entered(self._is_c45, scan.is_cut, gain if gain > self.tolerance else 0.0)

    def is_in_the_running(self, candidate: Candidate) -> bool:
        """Under gain ratio: whether it is its column's best, with at least the average gain."""
        scan = self.scan_of(candidate.question.column)
        if scan is None or candidate != self._bests[scan.column.id] or not self.is_entered(scan):
            return False
        margin = self.tolerance + (AVERAGE_MARGIN if self._is_c45 else 0.0)
        return candidate.net_gain >= self.average_gain - margin

    def has_enough_rows(self, candidate: Candidate) -> bool:
        """Whether its branches are large enough for the search to try it."""
        sizes, least = sorted(filter(None, candidate.sizes)), self.tree.settings.min_samples_leaf
        if not self._is_c45:
            return sizes[0] >= least
        if candidate.question.is_cut:
            return sizes[0] >= fewest_on_a_side(len(self.rows), len(self.tree.classes), least)
        return sizes[-2] >= least

    def rivals(self, most: int | None = None) -> list[Candidate]:
        """The questions that tie with the winner, in tie order."""
        return list(islice(self._level_with_best(), 1, None if most is None else most + 1))

    def is_level(self, candidate: Candidate) -> bool:
        """Whether it scores as well as the winner."""
        if not self.by_ratio:
            return candidate.gain >= self.least_level_gain
        return any(
            candidate.question.column == leader.question.column
            and candidate.gain >= leader.gain - self.tolerance
            and (candidate == leader or leader is self.leaders[0])
            for leader in self._level_leaders
        )

    @property
    def least_level_gain(self) -> float:
        """The lowest gain that ties with the winner's."""
        return self.leaders[0].gain - self.tolerance

    @cached_property
    def _level_leaders(self) -> list[Candidate]:
        least = self.leaders[0].ratio - self.tolerance
        return [one for one in self.leaders if one.ratio >= least and self.is_in_the_running(one)]

    def _level_with_best(self) -> Iterator[Candidate]:
        if not self.scans:
            return
        scans = [self.scans[self._leading[0][0]]] if self.by_ratio else self.scans
        limit = min(scan.best for scan in scans) + self._slack
        for scan in scans:
            if scan.best <= limit:
                yield from (self.at(scan, slot) for slot in scan.slots(limit).tolist())
        if self.by_ratio:
            yield from self._level_leaders[1:]

    @cached_property
    def count(self) -> int:
        """How many distinct questions all the columns offer."""
        return sum(scan.count for scan in self.scans)

    @cached_property
    def _slots(self) -> list[Ints]:
        return [scan.slots() for scan in self.scans]

    @cached_property
    def ranking(self) -> tuple[Ints, Ints]:
        """(scan, slot) of every candidate, best first."""
        places = np.repeat(np.arange(len(self.scans)), [len(slots) for slots in self._slots])
        if not self.scans:
            return places, places
        slots = np.concatenate(self._slots)
        costs = [scan.costs[own] for scan, own in zip(self.scans, self._slots, strict=True)]
        heed_cancel()
        order = _best_first(np.concatenate(costs), self._slack)
        if self.by_ratio:
            first = [np.flatnonzero((places == p) & (slots == s))[0] for p, s in self._leading]
            order = np.concatenate([first, order[~np.isin(order, first)]])
        return places[order], slots[order]

    def __iter__(self) -> Iterator[Candidate]:
        return (self[rank] for rank in range(self.count))

    def __getitem__(self, rank: int) -> Candidate:
        places, slots = self.ranking
        return self.at(self.scans[places[rank]], int(slots[rank]))


def _best_first(costs: Floats, slack: float) -> Ints:
    """Lowest first, keeping the given order among those that tie."""
    order = np.argsort(costs)
    if len(order) == 0:
        return order
    heed_cancel()
    ascending = costs[order]
    starts_level = np.diff(ascending, prepend=-inf) > slack
    # A chain of small steps must not stretch the first level: that one decides the winner.
    starts_level[np.searchsorted(ascending, ascending[0] + slack, "right") :][:1] = True
    heed_cancel()
    return np.asarray(np.sort(np.cumsum(starts_level) * len(costs) + order) % len(costs))

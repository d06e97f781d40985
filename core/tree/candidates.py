"""Every question that a node could ask, scored by the same scan that grew the tree."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import islice
from math import inf

import numpy as np

from core.arrays import Floats, Ints, Mask
from core.progress import Progress
from core.table.columns.base import Question
from core.table.ordering import BLANK_RANK, RANK_SHIFT
from core.tree.criteria import Criterion
from core.tree.dataset import gap_of
from core.tree.kernels import state
from core.tree.kernels.categories import read_groups
from core.tree.kernels.numbers import read_slot
from core.tree.kernels.search import split_information
from core.tree.node_search import NodeSearch
from core.tree.tree import Tree


@dataclass(frozen=True)
class Candidate:
    """A question that a node could ask, the sizes of its branches, and its scores."""

    question: Question
    sizes: tuple[int, ...]
    weighted_impurity: float
    gain: float

    @property
    def split_information(self) -> float:
        """The entropy of the branches' sizes, in bits."""
        return float(split_information(np.array(self.sizes), sum(self.sizes)))

    @property
    def ratio(self) -> float:
        """The gain ratio."""
        return self.gain / self.split_information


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
        self.column = owner.data.features[feature]
        self.is_cut = not search.is_category[feature]
        self.keys = search.keys[feature]
        self._scan = partial(owner.kernels.scan, search, rules, feature, 0, len(self.keys))
        self.best, slots, self.category_count = self._scan()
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
        group = self._groups(slot)
        sizes = tuple(np.bincount(group, self._sizes).astype(np.int64).tolist())
        members: list[list[str | None]] = [[] for _ in sizes]
        for name, branch in zip(self._present, group.tolist(), strict=True):
            members[branch].append(name)
        groups = map(tuple, members)
        return self.column.as_categories.question_for(groups, multiway=self._multiway), sizes

    @cached_property
    def _present(self) -> tuple[str | None, ...]:
        return self.column.as_categories.present(self._rows)

    def _groups(self, slot: int) -> Ints:
        group = np.empty(self.category_count, np.int64)
        read_groups(self._multiway, self._subsets, self._order, len(group), slot, group)
        return group


class Candidates:
    """A node's candidates. Indexing ranks them all, best first; `leaders` is much cheaper."""

    def __init__(self, tree: Tree, node: int, progress: Progress | None = None) -> None:
        self.tree, self.node = tree, node
        self.rows = tree.rows(node)
        self.by_ratio = tree.settings.criterion is Criterion.GAIN_RATIO
        owner = NodeSearch(tree.data, self.rows, tree.settings, 1, progress)
        search, rules = owner.load()
        self._whole = float(owner.kernels.summarise(search, rules, 0, len(self.rows))[1])
        self.impurity = float(tree.impurities[node])
        self.tolerance = state.TIE_TOLERANCE * self.impurity
        self._slack = self.tolerance * len(self.rows)
        scans = (
            ColumnScan(owner, search, rules, f, self._slack) for f in range(len(tree.data.features))
        )
        self.scans = [scan for scan in scans if scan.best < inf]

    def scan_of(self, column_id: int) -> ColumnScan | None:
        """The column's scan, or None if it offers no question here."""
        return next((scan for scan in self.scans if scan.column.id == column_id), None)

    def weighted_impurities(self, costs: Floats) -> Floats:
        """A scan's costs as weighted impurities."""
        weighted = self.impurity - (self._whole - costs) / len(self.rows)
        return np.where(weighted <= self.tolerance, 0.0, weighted)

    def at(self, scan: ColumnScan, slot: int) -> Candidate:
        """The candidate in one slot of one scan."""
        gain = (self._whole - scan.cost(slot)) / len(self.rows)
        if gain <= self.tolerance:
            gain = 0.0
        elif gain >= self.impurity - self.tolerance:
            gain = self.impurity
        return Candidate(*scan.read(slot), self.impurity - gain, gain)

    @cached_property
    def _leading(self) -> list[tuple[int, int]]:
        """(scan, slot) of each column's best question, best first."""
        slots = [scan.leading_slot for scan in self.scans]
        costs = np.array([scan.best for scan in self.scans])
        if not self.by_ratio or not slots:
            order = _best_first(costs, self._slack)
        else:
            ratios = np.array(
                [self.at(*pair).ratio for pair in zip(self.scans, slots, strict=True)]
            )
            order = _best_first(-ratios, self.tolerance)
            # Those under the average gain cannot win, so the winner may have to overtake them.
            winner = int(np.argmax(costs[order] <= costs.mean() + self._slack))
            order = np.append(order[winner], np.delete(order, winner))
        return [(place, slots[place]) for place in order.tolist()]

    @cached_property
    def leaders(self) -> list[Candidate]:
        """Each column's best question, best first."""
        return [self.at(self.scans[place], slot) for place, slot in self._leading]

    @property
    def winner(self) -> Candidate | None:
        """The candidate that the search chooses, or None if there are none."""
        return next(self._level_with_best(), None)

    @property
    def average_gain(self) -> float:
        """The mean gain of each column's best question."""
        return float(np.mean([leader.gain for leader in self.leaders]))

    def is_in_the_running(self, candidate: Candidate) -> bool:
        """Under gain ratio: whether it is its column's best, with at least the average gain."""
        return candidate in self.leaders and candidate.gain >= self.average_gain - self.tolerance

    def rivals(self, most: int | None = None) -> list[Candidate]:
        """The questions that tie with the winner, in tie order."""
        return list(islice(self._level_with_best(), 1, None if most is None else most + 1))

    def is_level(self, candidate: Candidate) -> bool:
        """Whether it scores as well as the winner."""
        if not self.by_ratio:
            return candidate.gain >= self.leaders[0].gain - self.tolerance
        return any(
            candidate.question.column == leader.question.column
            and candidate.gain >= leader.gain - self.tolerance
            and (candidate == leader or leader is self.leaders[0])
            for leader in self._level_leaders
        )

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
    ascending = costs[order]
    starts_level = np.diff(ascending, prepend=-inf) > slack
    # A chain of small steps must not stretch the first level: that one decides the winner.
    starts_level[np.searchsorted(ascending, ascending[0] + slack, "right") :][:1] = True
    return np.asarray(np.sort(np.cumsum(starts_level) * len(costs) + order) % len(costs))

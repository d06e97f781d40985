"""A grown tree, in flat arrays. Nodes are indexed breadth first from 0, and shown from #1."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from itertools import pairwise
from typing import cast

import numpy as np

from core.arrays import Floats, Ints, Mask
from core.progress import heed_cancel
from core.table.columns import Column
from core.table.columns.base import UNSEEN, Question, Step
from core.table.columns.cuts import CutColumn, CutQuestion
from core.table.ordering import rows_of
from core.table.table import Table
from core.tree.criteria import Criterion
from core.tree.dataset import Dataset, gap_of
from core.tree.decisions import Decisions
from core.tree.estimates import Estimates
from core.tree.kernels import state
from core.tree.kernels.chance import draw_column
from core.tree.pins import Pin
from core.tree.routing import Thresholds
from core.tree.settings import Settings
from core.tree.tasks import Predictions, Task
from core.tree.ties import TieRule

Address = tuple[int, ...]  # the branches taken from the root: a node's identity from fit to fit
_WORTH_ROUTING_BY_LEVEL = 100  # nodes, and rows


class Stop(StrEnum):
    """Why a node is a leaf."""

    EMPTY = "empty"
    BY_HAND = "by_hand"
    PURE = "pure"
    MAX_DEPTH = "max_depth"
    MIN_SAMPLES_SPLIT = "min_samples_split"
    NO_QUESTION = "no_question"
    MIN_SAMPLES_LEAF = "min_samples_leaf"
    NO_GAIN = "no_gain"
    MIN_GAIN = "min_gain"
    MIN_RELATIVE_GAIN = "min_relative_gain"
    MAX_LEAVES = "max_leaves"
    NO_FEWER_MISTAKES = "no_fewer_mistakes"
    PRUNED = "pruned"
    RAISED = "raised"  # it was a leaf already when raising gave it more rows


_STOPS = (None, *Stop)  # indexed by the kernels' codes


@dataclass(frozen=True, eq=False)
class Tree:
    """The nodes, with the data and the settings that grew them."""

    data: Dataset
    settings: Settings
    nodes: state.Nodes
    counts: Ints  # [node, class]
    target_keys: Ints  # the training rows, arranged so that each node's are contiguous
    pins: Mapping[int, Pin] = field(default_factory=dict)  # the awake ones, by node
    known_questions: dict[int, Question] = field(default_factory=dict)  # the pinned, and a cache
    estimates: Estimates | None = None  # if it was pruned by confidence
    is_drawn: bool = False  # whether its rows were drawn with replacement, and so may repeat

    def __len__(self) -> int:
        return len(self.nodes)

    @property
    def classes(self) -> tuple[str, ...]:
        """In class order; empty for regression."""
        return self.data.classes

    @property
    def task(self) -> Task:
        """How it is scored, and the words that depend on that."""
        return self.settings.criterion.task

    @cached_property
    def is_regression(self) -> bool:
        """Whether it has means, and no classes, labels or vectors."""
        return self.settings.is_regression

    # One entry a node

    @cached_property
    def sizes(self) -> Ints:
        """Each node's number of training rows."""
        return np.asarray(self.nodes["end"] - self.nodes["start"], np.int64)

    @property
    def weights(self) -> Floats:
        """What each node's training rows weigh: their number, unless grown for the costs."""
        return self.nodes["weight"]

    @property
    def parents(self) -> Ints:
        """Each node's parent."""
        return self.nodes["parent"]

    @property
    def depths(self) -> Ints:
        """Each node's depth; the root's is 0."""
        return self.nodes["depth"]

    @property
    def impurities(self) -> Floats:
        """Each node's impurity, by the tree's criterion."""
        return self.nodes["impurity"]

    @property
    def means(self) -> Floats:
        """Each node's mean target, for regression."""
        return self.nodes["mean"]

    @cached_property
    def is_leaf(self) -> Mask:
        """Which nodes ask no question."""
        return np.asarray(self.nodes["stop"] != state.ASKS)

    @cached_property
    def leaves(self) -> Ints:
        """The indices of the leaves, ascending."""
        return np.flatnonzero(self.is_leaf)

    @cached_property
    def probabilities(self) -> Floats:
        """Each class's share of each node's training rows: [node, class]."""
        return self.counts[self.stand_ins] / self.sizes[self.stand_ins, None]

    @cached_property
    def stand_ins(self) -> Ints:
        """The node whose rows each node predicts from: itself, or an empty leaf's parent."""
        return np.where(self.sizes > 0, np.arange(len(self)), self.parents)

    @cached_property
    def decisions(self) -> Decisions:
        """Each node's label, with its share and the reason for it. Classification only."""
        return self.decided_by(self.settings.tie_rule)

    def decided_by(self, rule: TieRule) -> Decisions:
        """`decisions`, as they would be under this tie rule."""
        pins = self.pins.items()
        by_hand = {node: self.classes.index(pin.label) for node, pin in pins if pin.label}
        return Decisions(
            self.counts, self.parents, self.classes, rule, self.settings.costs, by_hand
        )

    @property
    def labels(self) -> Ints:
        """As places in the class order. Classification only."""
        return self.decisions.labels

    @property
    def predictions(self) -> Predictions:
        """What each node would predict if it were a leaf."""
        return self.means if self.is_regression else self.labels

    @property
    def own_losses(self) -> Floats:
        """The loss of that prediction on the node's own training rows."""
        if self.is_regression:
            return self.impurities * self.sizes
        return np.asarray(self.sizes - self.decisions.rows_right, np.float64)

    @cached_property
    def gains(self) -> Floats:
        """Zero at a leaf, and exactly zero where a question gains nothing."""
        costs = self.impurities * self.weights
        below = np.bincount(self.parents[1:], costs[1:], minlength=len(self))
        gains = self.impurities - below / self.weights[self.stand_ins]
        return np.where(self.is_leaf | (gains <= state.TIE_TOLERANCE * self.impurities), 0.0, gains)

    # One node

    def children(self, node: int) -> range:
        """The node's children, in branch order; none for a leaf."""
        record = self.nodes[node]
        first = int(record["first_child"])
        return range(first, first + int(record["branches"]))

    def stop(self, node: int) -> Stop | None:
        """Why the node is a leaf, or None if it is not one."""
        return _STOPS[int(self.nodes[node]["stop"])]

    def has_rivals(self, node: int) -> bool:
        """Whether the search chose this node's question from several that tied."""
        return bool(self.nodes[node]["tied"])

    def prediction(self, node: int) -> str | float:
        """The name of its label, or its mean."""
        return float(self.means[node]) if self.is_regression else self.classes[self.labels[node]]

    def rows(self, node: int) -> Ints:
        """The node's training rows, in no particular order."""
        record = self.nodes[node]
        return rows_of(self.target_keys[record["start"] : record["end"]])

    def column(self, node: int) -> Column:
        """The column that this node asks about."""
        return self.data.features[int(self.nodes[node]["feature"])]

    def question(self, node: int) -> Question | None:
        """What the node asks, or None for a leaf."""
        if node not in self.known_questions:
            heed_cancel()
            if (found := self.question_as_found(node)) is None:
                return None
            self.known_questions[node] = self.placed(found)
        return self.known_questions[node]

    def question_as_found(self, node: int) -> Question | None:
        """What the kernels recorded for the node, before it is `placed`."""
        record = self.nodes[node]
        if record["stop"] != state.ASKS:
            return None
        column = self.column(node)
        if not column.is_grouped(multiway=self.settings.multiway):
            return column.question_at(gap_of(record["low"], record["high"], record["blanks_to"]))
        grouped = column.as_categories
        groups = (
            grouped.present(self.rows(child)) or (grouped.categories[branch],)
            for branch, child in enumerate(self.children(node))
        )
        return grouped.question_for(groups, multiway=self.settings.multiway)

    def placed(self, found: Question, without: int | None = None) -> Question:
        """C4.5 lowers a threshold from the midpoint to a value that the training rows have.

        `without` is a row to place it as if that were gone.
        """
        column = self.data.feature(found.column)
        if self.settings.criterion is not Criterion.C45 or not isinstance(found, CutQuestion):
            return found
        assert isinstance(column, CutColumn)
        if column.id not in self._training_values:
            self._training_values[column.id] = np.sort(column.values[self.rows(0)])
        values = self._training_values[column.id]
        place = int(values.searchsorted(found.last_low, "right")) - 1
        place -= without is not None and bool(values[place] == column.values[without])
        return column.question_up_to(values.item(place), found.blanks_to)

    @cached_property
    def _training_values(self) -> dict[int, Floats]:
        return {}

    def allowed_features(self, node: int) -> list[int]:
        """Those that the node could ask about, in order: all, unless the tree is of a forest."""
        record, columns = self.nodes[node], np.arange(len(self.data.features))
        drawn = [draw_column(columns, int(record["luck"]), turn) for turn in range(record["tried"])]
        return sorted(drawn) or columns.tolist()

    def largest_branch(self, node: int) -> int:
        """The node's branch with the most training rows; the first, on a tie."""
        children = self.children(node)
        return int(self.sizes[children.start : children.stop].argmax())

    def lineage(self, node: int) -> list[int]:
        """The nodes from the root down to this one."""
        line, parents = [int(node)], self.parents
        while line[-1]:
            line.append(parents.item(line[-1]))
        return line[::-1]

    def turns(self, node: int, last: int | None = None) -> Iterator[tuple[int, Question, int]]:
        """(ancestor, its question, the branch taken) on the way to this node, or the `last` few."""
        line = self.lineage(node)
        for ancestor, child in pairwise(line if last is None else line[-last - 1 :]):
            question = self.question(ancestor)
            assert question is not None
            yield ancestor, question, child - self.children(ancestor).start

    def address(self, node: int) -> Address:
        """The branch taken at each question, from the root to the node."""
        line = np.array(self.lineage(node))
        return tuple((line[1:] - self.nodes["first_child"][line[:-1]]).tolist())

    def steps(self, node: int) -> tuple[Step, ...]:
        """The answers that lead from the root to the node, as a pin records them."""
        return tuple(question.step(branch) for _, question, branch in self.turns(node))

    def find(self, address: Address) -> int:
        """The node at this address, or the deepest one on the way that exists."""
        asked, node = self._last_found[0]
        if address is asked:  # every view asks for the selected node, which may be thousands deep
            return node
        node, firsts, counts = 0, self.nodes["first_child"], self.nodes["branches"]
        for branch in address:
            if branch >= counts.item(node):
                break
            node = firsts.item(node) + branch
        self._last_found[0] = address, node
        return node

    @cached_property
    def _last_found(self) -> list[tuple[Address, int]]:
        return [((), 0)]

    def is_within(self, nodes: Ints | slice, ancestor: int) -> Mask:
        """Which of these nodes are the ancestor or lie below it."""
        if self.sizes[ancestor] == 0:
            return np.asarray(np.arange(len(self))[nodes] == ancestor)
        start, end, own = self.nodes["start"], self.nodes["end"], self.stand_ins[nodes]
        return np.asarray((start[own] >= start[ancestor]) & (end[own] <= end[ancestor]))

    # The whole tree

    @property
    def asked_columns(self) -> list[Column]:
        """The features that some node asks about, in order."""
        asked = np.unique(self.nodes["feature"][~self.is_leaf])
        return [self.data.features[feature] for feature in asked.tolist()]

    @property
    def pinned_or_above(self) -> set[int]:
        """The nodes that no pruning may touch."""
        return {ancestor for node in self.pins for ancestor in self.lineage(node)}

    def summed_over_leaves(self, figures: Ints) -> Ints:
        """For each node, the total of these figures at its leaves. Empty leaves do not count."""
        start, leaves = self.nodes["start"], self.leaves[self.sizes[self.leaves] > 0]
        running = np.zeros(len(self.target_keys) + 1, np.int64)
        running[start[leaves] + 1] = figures[leaves]
        running = running.cumsum()
        return np.asarray(running[self.nodes["end"]] - running[start])

    def route(
        self, rows: Ints, table: Table | None = None, *, swapped: Mapping[int, Ints] | None = None
    ) -> Ints:
        """The leaf that each row reaches, in the tree's own table or one with its column ids.

        `swapped` has, by column id, other rows to read that column from.
        """

        def read(column: Column) -> tuple[Column, Ints]:
            own = column if table is None else table.column(column.id)
            return own, (swapped or {}).get(column.id, rows)

        leaves = np.zeros(len(rows), np.int64)
        pending = [(0, np.arange(len(rows)))] if len(rows) else []
        is_large = min(len(self), len(rows)) > _WORTH_ROUTING_BY_LEVEL
        if is_large and self.settings.criterion is not Criterion.C45:  # which moves its thresholds
            thresholds = Thresholds(self.data, self.nodes, but=self.pins)
            asked = (read(self.data.features[feature]) for feature in thresholds.asked)
            cells = [cast(CutColumn, column).values[own] for column, own in asked]
            leaves = thresholds.descend(np.array(cells).reshape(len(cells), len(rows)))
            stopped = np.flatnonzero(~self.is_leaf[leaves])
            stopped = stopped[np.argsort(leaves[stopped])]
            nodes, starts = np.unique(leaves[stopped], return_index=True)
            pending = list(zip(nodes.tolist(), np.split(stopped, starts)[1:], strict=True))
        while pending:
            heed_cancel()
            node, places = pending.pop()
            question = self.question(node)
            if question is None:
                leaves[places] = node
                continue
            column, own = read(self.column(node))
            branches = question.branches(column, own[places])
            if branches.min() == UNSEEN:
                branches[branches == UNSEEN] = self.largest_branch(node)
            for branch, child in enumerate(self.children(node)):
                if len(arrivals := places[branches == branch]):
                    pending.append((child, arrivals))
        return leaves

    def training_leaves(self) -> tuple[Ints, Ints]:
        """The training rows, and the leaf that each is in."""
        left_to_right = self.leaves[np.argsort(self.nodes["start"][self.leaves])]
        return self.rows(0), np.repeat(left_to_right, self.sizes[left_to_right])

    def kept(self, closed: Mask) -> Mask:
        """The nodes that remain when these are closed."""
        kept = ~closed[self.parents]
        kept[0] = True
        return kept

    def cut(self, closed: Mask, stop: int = state.PRUNED) -> Tree:
        """With these nodes as leaves. All that asks below a closed node must be closed."""
        closed = closed & ~self.is_leaf
        nodes = self.nodes.copy()
        nodes["stop"][closed] = stop
        return replace(self, nodes=nodes).taking(np.flatnonzero(self.kept(closed)))

    def breadth_first(self) -> Ints:
        """The nodes that can be reached from the root, in the order of their numbers."""
        first_child = self.nodes["first_child"]
        branches = np.where(self.is_leaf, 0, self.nodes["branches"])
        levels = [np.zeros(1, np.int64)]
        while (below := branches[levels[-1]]).any():
            offsets = first_child[levels[-1]] - (below.cumsum() - below)
            levels.append(offsets.repeat(below) + np.arange(below.sum()))
        return np.concatenate(levels)

    def taking(self, order: Ints) -> Tree:
        """Only these nodes, numbered in this order."""
        new_index = np.zeros(len(self), np.int64)
        new_index[order] = np.arange(len(order))
        nodes = self.nodes[order]
        for name in ("branches", "tied"):
            nodes[name][nodes["stop"] != state.ASKS] = 0
        for name in ("parent", "first_child"):
            nodes[name] = new_index[nodes[name]]
        return replace(
            self,
            nodes=nodes,
            counts=self.counts[order],
            pins={int(new_index[node]): pin for node, pin in self.pins.items()},
            known_questions={
                int(new_index[node]): self.known_questions[node]
                for node, pin in self.pins.items()
                if pin.question
            },
        )

"""The search, set up again for one node's rows, to ask it more than growth kept."""

from dataclasses import replace
from functools import cached_property

import numpy as np

from core.arrays import Ints
from core.progress import Progress
from core.table.columns.base import Question
from core.table.ordering import ROW_SHIFT, sorted_keys
from core.tree import engine
from core.tree.grow import new_nodes
from core.tree.kernels import state
from core.tree.tree import Tree

_SHARE_WORTH_SORTING = 0.2


class NodeSearch:
    """One thread may use it at a time."""

    def __init__(self, tree: Tree, rows: Ints, searches: int, progress: Progress | None) -> None:
        self._tree, self.rows = tree, rows
        self.data = data = tree.data
        # The best question is the same whatever limits stop the node from asking it.
        self.settings = replace(
            tree.settings,
            max_depth=1,
            max_leaves=None,
            min_samples_split=2,
            min_gain=0.0,
            min_relative_gain=0.0,
            by_hand=False,
        )
        self.kernels = engine.kernels_for(searches * len(rows) * (len(data.features) + 1), progress)
        self._tags = np.zeros(len(data.target), np.int16)
        self._tags[rows] = data.tags(np.ones(len(rows), np.int32), rows)
        self._memory: dict[int, tuple[state.Search, state.GrowthRules]] = {}
        # A large node is picked out of the columns' own orders, and a small one is sorted anew.
        self._sources = [ordering.keys for ordering in data.orderings]
        has_repeats = np.count_nonzero(self._tags) < len(rows)
        if searches > 1 or has_repeats or len(rows) < _SHARE_WORTH_SORTING * len(data.target):
            self._sources = [sorted_keys(self.ranks, rows).ravel()]

    @cached_property
    def ranks(self) -> Ints:
        """[column, place in `rows`]"""
        return np.array([ordering.ranks[self.rows] for ordering in self.data.orderings])

    def load(
        self, place: int | None = None, label: int | None = None
    ) -> tuple[state.Search, state.GrowthRules]:
        """The node's rows, with the one at `place` relabelled or, given no label, removed."""
        row = self.rows[place or 0]
        tag, size = self._tags[row], len(self.rows)
        if place is not None:
            self._tags[row] = 0 if label is None else 1 << ROW_SHIFT | label
            size -= label is None
        if size not in self._memory:
            whole = len(self._tree.target_keys) - (len(self.rows) - size)
            self._memory[size] = self.data.prepare(self.settings, size, whole)
        search, rules = self._memory[size]
        for keys, line in zip(
            self._sources, search.keys.reshape(len(self._sources), -1), strict=True
        ):
            self.kernels.gather(keys, self._tags, line)
        self._tags[row] = tag
        return search, rules

    def best_question(self, place: int | None = None, label: int | None = None) -> Question | None:
        """What growth would ask of the rows that `load` gives."""
        search, rules = self.load(place, label)
        nodes, counts = new_nodes(
            search.keys.shape[1], len(self.data.classes), len(search.sizes) + 1
        )
        self.kernels.grow(search, rules, nodes, counts, 0, 1, 1, 0)
        found = Tree(self.data, self.settings, nodes, counts, search.keys[-1]).question_as_found(0)
        removed = int(self.rows[place]) if place is not None and label is None else None
        return found and self._tree.placed(found, without=removed)

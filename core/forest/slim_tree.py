"""A forest keeps its trees slim, and grows one again in full when it is opened."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from core.arrays import Floats, Ints
from core.table.columns import CutColumn, NumberColumn
from core.table.ordering import BLANK_RANK
from core.tree import engine
from core.tree.dataset import Dataset
from core.tree.kernels import state
from core.tree.kernels.slim import LEAF, SLIM
from core.tree.machine_code import Kernels
from core.tree.tree import Tree


@dataclass(frozen=True, eq=False)
class SlimTree:
    """Its nodes are numbered as in the full tree."""

    nodes: state.Nodes  # of SLIM
    groups: Ints
    vectors: Floats  # its leaves', of which pure leaves share theirs; for regression, [leaf, mean]
    gains: Floats  # [feature]: the sum of gain × rows

    def leaves_of(self, cells: Floats, rows: Ints) -> Ints:
        """The leaf that each of these rows reaches."""
        leaves = np.empty(len(rows), np.int32)
        engine.kernels_for(len(rows)).route(self.nodes, self.groups, cells, rows, leaves)
        return leaves

    def vectors_at(self, leaves: Ints) -> Floats:
        """[leaf, class]"""
        return self.vectors.take(self.nodes["next"][leaves], axis=0)

    def children(self, node: int) -> range:
        """In branch order; none for a leaf."""
        first, branches = self.nodes[["next", "branches"]][node].tolist()
        return range(first, first + branches)


class Slimmer:
    """Slims trees that were grown on one dataset. One thread may use it at a time."""

    def __init__(self, data: Dataset, cells: Floats, multiway: bool, kernels: Kernels) -> None:
        self._data, self._cells, self._kernels = data, cells, kernels
        self._categories = data.category_counts(multiway=multiway)
        self._seen = np.zeros(self._categories.max(initial=0) + 1, np.int64)
        # Number columns are all cut alike, so the first of them does it for the rest.
        is_number = np.array([isinstance(one, NumberColumn) for one in data.features], bool)
        self._cutters = np.arange(len(is_number))
        self._cutters[is_number] = self._cutters[is_number][:1]

    def slimmed(self, trees: Iterable[Tree]) -> list[SlimTree]:
        """Several at once, since finding the thresholds has a price for each call."""
        pairs = [self._without_cuts(tree) for tree in trees]
        cuts = self._cuts(np.hstack([gaps for _, gaps in pairs]))
        ends = np.cumsum([gaps.shape[1] for _, gaps in pairs])
        for (slim, _), own in zip(pairs, np.split(cuts, ends), strict=False):
            slim.nodes["cut"][slim.nodes["feature"] != LEAF] = own
        return [slim for slim, _ in pairs]

    def _without_cuts(self, tree: Tree) -> tuple[SlimTree, Ints]:
        """Also the feature, the low rank and the high rank of each question, as three lines."""
        asking = np.flatnonzero(~tree.is_leaf)
        gaps = np.array([tree.nodes[name][asking] for name in ("feature", "low", "high")])
        most_seen = np.minimum(self._categories[gaps[0]] + 1, tree.sizes[asking])
        nodes = np.zeros(len(tree), SLIM)
        groups = np.empty(most_seen.sum() + np.count_nonzero(most_seen), np.int32)
        used = self._kernels.slim_down(
            tree.nodes, tree.target_keys, self._cells, self._categories, nodes, groups, self._seen
        )
        vectors, nodes["next"][tree.leaves] = _leaf_vectors(tree)
        if not tree.is_regression:
            nodes["label"] = tree.labels
        savings = np.maximum(tree.nodes["saving"][asking], 0)
        gains = np.bincount(gaps[0], savings, minlength=len(self._categories))
        return SlimTree(nodes, groups[:used].copy(), vectors, gains.astype(np.float64)), gaps

    def _cuts(self, gaps: Ints) -> Floats:
        features, lows, highs = gaps
        cuts = np.full(len(features), -np.inf)  # which suits "is it blank?"
        is_gap = (self._categories[features] == state.IS_CUT) & (highs != BLANK_RANK)
        cutters = np.where(is_gap, self._cutters[features], -1)
        for cutter in np.flatnonzero(np.bincount(cutters[is_gap])).tolist():
            column, own = self._data.features[cutter], np.flatnonzero(cutters == cutter)
            assert isinstance(column, CutColumn)
            levels, lines = self._data.levels, features[own]
            cuts[own] = column.cuts_between(levels[lines, lows[own]], levels[lines, highs[own]])
        return cuts


def _leaf_vectors(tree: Tree) -> tuple[Floats, Ints]:
    """The vectors, and each leaf's line among them."""
    if tree.is_regression:
        return tree.means[tree.leaves, None], np.arange(len(tree.leaves))
    counts, classes = tree.counts.take(tree.leaves, axis=0), len(tree.classes)
    lines, is_mixed = counts.argmax(axis=1), tree.impurities[tree.leaves] > 0
    shares = counts[is_mixed] / tree.sizes[tree.leaves[is_mixed], None]
    lines[is_mixed] = classes + np.arange(len(shares))
    return np.vstack([np.eye(classes), shares]), lines

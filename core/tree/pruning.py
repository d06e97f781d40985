"""Weakest-link pruning: by alpha on impurity, as in scikit-learn, or by cp on risk, as in rpart."""

import heapq
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, NamedTuple

import numpy as np

from core.arrays import Floats, Ints, Mask
from core.progress import heed_cancel
from core.tree.confidence import pruned_by_confidence
from core.tree.kernels.state import TIE_TOLERANCE
from core.tree.tree import Tree


@dataclass(frozen=True)
class PruningStep:
    """An alpha or a cp on the pruning path, and how many leaves it leaves."""

    value: float
    leaves: int


class Link(NamedTuple):
    """Of all the subtrees that a node could keep, the one that saves most for each added leaf."""

    node: int
    saving: float  # the node's risk as a leaf, less the subtree's
    added_leaves: int


class Pruning:
    """Every pruning of one unpruned tree.

    At any value, the smallest subtree is kept that minimises risk + value × `scale` × leaves.
    """

    setting: ClassVar[str]

    def __init__(self, tree: Tree, risks: Floats, scale: float, *, is_exact: bool) -> None:
        """`risks` are each node's as a leaf. Unless they are exact, rounding noise is ignored."""
        self.tree, self.risks, self.scale = tree, risks, scale
        self._noise = risks * (0.0 if is_exact else TIE_TOLERANCE)
        savings = risks - np.bincount(tree.parents[1:], risks[1:], minlength=len(tree))
        self._savings = np.where(savings > self._noise, savings, 0.0)

    @cached_property
    def closing(self) -> Floats:
        """The value from which each node asks nothing.

        It is 0 for a leaf, infinite for a pin and its ancestors, and never above the parent's.
        """
        tree = self.tree
        asking, parents = np.flatnonzero(~tree.is_leaf), tree.parents.tolist()
        prices = np.where(tree.is_leaf, 0.0, np.inf).tolist()
        for node, saving, leaves in reversed(list(self._links(asking))):
            prices[node] = min(saving / leaves, prices[parents[node]])
        return self._without_noise(np.array(prices))

    def link(self, node: int) -> Link:
        """What decides whether this node is pruned. It must ask, and have no pin at or below it."""
        asking = np.flatnonzero(~self.tree.is_leaf)
        *_, own = self._links(asking[self.tree.is_within(asking, node) & (asking >= node)])
        return own

    def closed(self, value: float) -> Mask:
        """Which nodes ask nothing at this value."""
        return self.closing <= value * (1 + TIE_TOLERANCE)

    def pruned(self, value: float) -> Tree:
        """The tree pruned at this value."""
        return self.tree.cut(self.closed(value))

    def path(self) -> list[PruningStep]:
        """Each value at which the tree shrinks, after 0."""
        can_close = ~self.tree.is_leaf & np.isfinite(self.closing)
        values, step = np.unique(np.append(self.closing[can_close], 0.0), return_inverse=True)
        lost = np.bincount(step, np.append(self.tree.nodes["branches"][can_close] - 1, 0))
        leaves = len(self.tree.leaves) - np.cumsum(lost).astype(np.int64)
        return [PruningStep(*step) for step in zip(values.tolist(), leaves.tolist(), strict=True)]

    def going(self, shown: Tree, value: float) -> frozenset[int]:
        """The nodes of `shown`, which is its tree pruned or not, that this value cuts off."""
        if shown.settings.confidence is not None:
            return frozenset()  # it may have raised branches, and so be no subtree

        def places(tree: Tree) -> Ints:
            """Depth and first row, which no pruning changes and no two asking nodes share."""
            return np.asarray(tree.depths * self.tree.sizes[0] + tree.nodes["start"], np.int64)

        closed = places(self.tree)[self.closed(value) & ~self.tree.is_leaf]
        return frozenset(np.flatnonzero(~shown.kept(np.isin(places(shown), closed))).tolist())

    def _links(self, asking: Ints) -> Iterator[Link]:
        """Bottom up, the link of each of these nodes that no pin protects."""
        tree = self.tree
        savings, parents = self._savings.tolist(), tree.parents.tolist()
        branches = tree.nodes["branches"].tolist()
        protected = tree.pinned_or_above
        below: dict[int, list[tuple[float, float, int]]] = {}  # heaps of (-price, saving, leaves)
        for node in reversed(asking.tolist()):
            if node in protected:
                continue
            heed_cancel()
            heap = below.pop(node, [])
            saving, leaves = savings[node], branches[node] - 1
            while heap and -heap[0][0] > saving / leaves:
                _, more_saving, more_leaves = heapq.heappop(heap)
                saving, leaves = saving + more_saving, leaves + more_leaves
            yield Link(node, saving, leaves)
            heapq.heappush(heap, (-saving / leaves, saving, leaves))
            smaller, larger = sorted((heap, below.get(parents[node], [])), key=len)
            for entry in smaller:
                heapq.heappush(larger, entry)
            below[parents[node]] = larger

    def _without_noise(self, prices: Floats) -> Floats:
        """From the price of a leaf to the setting's value, which is one for all that are level."""
        nodes = np.flatnonzero((prices > 0) & np.isfinite(prices))
        nodes = nodes[np.argsort(prices[nodes])]
        is_new = np.diff(prices[nodes], prepend=-np.inf) > self._noise[nodes]
        values = (prices[nodes[is_new]] / self.scale).tolist()
        trimmed = np.array([float(f"{value:.13g}") for value in values])
        prices[nodes] = trimmed[np.cumsum(is_new) - 1]
        return prices


class ByAlpha(Pruning):
    """A node's risk is its impurity × its share of the rows."""

    setting = "ccp_alpha"

    def __init__(self, tree: Tree) -> None:
        risks = tree.impurities * tree.weights / tree.weights[0]
        super().__init__(tree, risks, 1.0, is_exact=False)


class ByCp(Pruning):
    """A node's risk is its mistakes, their cost if grown for the costs, or its squared errors."""

    setting = "cp"

    def __init__(self, tree: Tree) -> None:
        self.by_cost = tree.settings.grow_for_costs and tree.settings.costs.apply_to(tree.classes)
        if tree.is_regression:
            risks = tree.impurities * tree.sizes
        elif self.by_cost:
            risks = (tree.counts @ np.array(tree.settings.costs.matrix(tree.classes), float)).min(1)
        else:
            risks = (tree.sizes - tree.counts.max(axis=1)).astype(np.float64)
        is_exact = not tree.is_regression and bool((risks % 1 == 0).all())
        super().__init__(tree, risks, float(risks[0]), is_exact=is_exact)


WEAKEST_LINK: dict[str, type[ByAlpha | ByCp]] = {way.setting: way for way in (ByAlpha, ByCp)}


class PruningInUse(NamedTuple):
    """The weakest-link pruning that a tree's settings ask for, and how far it goes."""

    pruning: Pruning
    value: float


def pruning_in_use(unpruned: Tree) -> PruningInUse | None:
    """None unless its settings hold an alpha or a cp."""
    for setting, way in WEAKEST_LINK.items():
        if (value := getattr(unpruned.settings, setting)) is not None:
            return PruningInUse(way(unpruned), value)
    return None


def pruned(tree: Tree) -> Tree:
    """A newly grown tree, pruned as its own settings ask."""
    if tree.settings.confidence is not None:
        return pruned_by_confidence(tree, tree.settings.confidence)
    in_use = pruning_in_use(tree)
    return in_use.pruning.pruned(in_use.value) if in_use else tree

"""Minimal cost-complexity pruning, with scikit-learn's meaning of alpha."""

import heapq
from dataclasses import dataclass

import numpy as np

from core.arrays import Floats, Mask
from core.tree.kernels.state import TIE_TOLERANCE
from core.tree.tree import Tree


@dataclass(frozen=True)
class PruningStep:
    """An alpha on the pruning path, and how many leaves it leaves."""

    alpha: float
    leaves: int


class Pruning:
    """Every pruning of one unpruned tree."""

    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        # The alpha from which each node asks nothing: 0 for a leaf, infinite for a pin and its
        # ancestors, and never more than its parent's.
        self.alphas = _merge_ties(tree, _closing_alphas(tree))

    def closed(self, alpha: float) -> Mask:
        """Which nodes ask nothing at this alpha."""
        return self.alphas <= alpha * (1 + TIE_TOLERANCE)

    def pruned(self, alpha: float) -> Tree:
        """The tree pruned at this alpha."""
        return self.tree.cut(self.closed(alpha))

    def going(self, now: float | None, then: float) -> frozenset[int]:
        """The nodes that alpha `then` cuts off, numbered as in the tree pruned at `now`."""
        present = (
            np.ones(len(self.tree), np.bool_) if now is None else self.tree.kept(self.closed(now))
        )
        return frozenset(np.flatnonzero(~self.tree.kept(self.closed(then))[present]).tolist())

    def path(self) -> list[PruningStep]:
        """Each alpha once, starting at 0."""
        can_close = ~self.tree.is_leaf & np.isfinite(self.alphas)
        alphas, step = np.unique(np.append(self.alphas[can_close], 0.0), return_inverse=True)
        lost = np.bincount(step, np.append(self.tree.nodes["branches"][can_close] - 1, 0))
        leaves = len(self.tree.leaves) - np.cumsum(lost).astype(np.int64)
        return [PruningStep(*step) for step in zip(alphas.tolist(), leaves.tolist(), strict=True)]


def _closing_alphas(tree: Tree) -> Floats:
    """Bottom up: a node closes at the gain per leaf of all that is still open below it."""
    savings = (tree.gains * tree.sizes / tree.sizes[0]).tolist()
    parents, branches = tree.parents.tolist(), tree.nodes["branches"].tolist()
    protected = {ancestor for node in tree.pins for ancestor in tree.lineage(node)}
    asking = np.flatnonzero(~tree.is_leaf).tolist()
    alphas = [0.0] * len(tree)
    below: dict[int, list[tuple[float, float, int]]] = {}  # heaps of (-alpha, saving, leaves)
    for node in reversed(asking):
        if node in protected:
            alphas[node] = np.inf
            continue
        heap = below.pop(node, [])
        saving, leaves = savings[node], branches[node] - 1
        while heap and -heap[0][0] > saving / leaves:
            _, more_saving, more_leaves = heapq.heappop(heap)
            saving, leaves = saving + more_saving, leaves + more_leaves
        alphas[node] = saving / leaves
        heapq.heappush(heap, (-alphas[node], saving, leaves))
        smaller, larger = sorted((heap, below.get(parents[node], [])), key=len)
        for entry in smaller:
            heapq.heappush(larger, entry)
        below[parents[node]] = larger
    for node in asking:
        alphas[node] = min(alphas[node], alphas[parents[node]])
    return np.array(alphas)


def _merge_ties(tree: Tree, alphas: Floats) -> Floats:
    """Give alphas that differ only by rounding noise one value, with the noise trimmed off."""
    nodes = np.flatnonzero((alphas > 0) & np.isfinite(alphas))
    nodes = nodes[np.argsort(alphas[nodes])]
    noise = TIE_TOLERANCE * (tree.impurities * tree.sizes / tree.sizes[0])[nodes]
    is_new = np.diff(alphas[nodes], prepend=-np.inf) > noise
    trimmed = np.array([float(f"{alpha:.13g}") for alpha in alphas[nodes[is_new]].tolist()])
    alphas[nodes] = trimmed[np.cumsum(is_new) - 1]
    return alphas

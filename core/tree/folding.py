"""Which nodes of a tree are on show."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from core.tree.tree import Address, Tree

MOST_SHOWN = 800  # nodes: more could not be told apart on a screen, and would slow every edit

DEEPEST_SHOWN = 200  # levels, unless the user opens more: by then they are a pixel or two apart


@dataclass(frozen=True)
class Unfolded:
    """The nodes on show, with their children and their addresses."""

    children: dict[int, range]  # of every node on show, parents first; empty where folded
    addresses: dict[int, Address]


def unfolded(tree: Tree, is_open: Callable[[Address], bool], root: int = 0) -> Unfolded:
    """The nodes that can be reached from `root` through open ones."""
    children, addresses = {}, {root: tree.address(root)}
    queue = [root]
    for node in queue:
        children[node] = tree.children(node) if is_open(addresses[node]) else range(0)
        for branch, child in enumerate(children[node]):
            addresses[child] = (*addresses[node], branch)
            queue.append(child)
    return Unfolded(children, addresses)


def depth_shown(tree: Tree) -> int:
    """The depth at which the tree starts folded: the deepest that keeps it to MOST_SHOWN nodes."""
    return max(int(tree.depths[MOST_SHOWN]) - 1, 1) if len(tree) > MOST_SHOWN else len(tree)


def count_below(tree: Tree, node: int) -> int:
    """How many descendants the node has."""
    return counts_below(tree, [node])[node]


def counts_below(tree: Tree, nodes: Sequence[int]) -> dict[int, int]:
    """`count_below`, for many nodes at once."""
    # Sorted by first row and then by index, each node is followed by its descendants.
    keys = tree.nodes["start"].astype(np.int64) * len(tree) + np.arange(len(tree))
    ends = tree.nodes["end"][nodes].astype(np.int64) * len(tree)
    first, beyond = np.searchsorted(np.sort(keys), [keys[nodes], ends])
    return dict(zip(nodes, (beyond - first - 1).tolist(), strict=True))


def folds_around(tree: Tree, nodes: Sequence[int]) -> dict[Address, bool]:
    """Open only these nodes and the way to them."""
    way = {above for node in nodes for above in tree.lineage(node)}
    beside = {child for node in way for child in tree.children(node)} - way
    return {tree.address(node): node in way for node in way | beside}

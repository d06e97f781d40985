"""Which nodes of a tree are on show."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from core.tree.tree import Address, Tree

_MOST_SHOWN_WHOLE = 31
_DEPTH_SHOWN = 3  # of a larger tree: as much as stays readable
_MOST_WITHIN_THAT_DEPTH = 64


@dataclass(frozen=True)
class Unfolded:
    """The nodes on show, with their children and their addresses."""

    children: dict[int, range]  # of every node on show, parents first; empty where folded
    addresses: dict[int, Address]


def unfolded(
    tree: Tree, choices: Mapping[Address, bool], root: int = 0, whole: bool = False
) -> Unfolded:
    """`choices` says where the user opened or closed a node. A large tree starts folded."""
    open_depth = len(tree) if whole else _depth_that_fits(tree)
    children, addresses = {}, {root: tree.address(root)}
    queue = [root]
    for node in queue:
        is_open = choices.get(addresses[node], len(addresses[node]) < open_depth)
        children[node] = tree.children(node) if is_open else range(0)
        for branch, child in enumerate(children[node]):
            addresses[child] = (*addresses[node], branch)
            queue.append(child)
    return Unfolded(children, addresses)


def count_below(tree: Tree, node: int) -> int:
    """How many descendants the node has."""
    return int(np.count_nonzero(tree.is_within(slice(None), node))) - 1


def _depth_that_fits(tree: Tree) -> int:
    if len(tree) <= _MOST_SHOWN_WHOLE:
        return len(tree)
    down_to = np.cumsum(np.bincount(tree.depths))[: _DEPTH_SHOWN + 1]
    return max(int(np.searchsorted(down_to, _MOST_WITHIN_THAT_DEPTH, "right")) - 1, 1)

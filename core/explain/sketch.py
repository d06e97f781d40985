"""A tree of the forest at the size of a stamp: its top levels, and one path to the end."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core.arrays import Ints
from core.forest.slim_tree import SlimTree
from core.tree.kernels.slim import LEAF

MOST_TIPS = 20
DEEPEST = 7


@dataclass(frozen=True, eq=False)
class Sketch:
    """Nodes are numbered breadth first, so the top levels are the first so many."""

    tree: SlimTree
    parents: list[int]  # of the nodes that are drawn; the root is its own
    places: list[tuple[float, float]]  # across and down, each from 0 to 1
    leaves: list[int]
    folded: list[int]  # they ask a question, but what is below them is left out

    @classmethod
    def of(cls, tree: SlimTree) -> "Sketch":
        """As many whole levels as stay legible, and always the root's branches."""
        parents, depths, level, tips = [0], [0], range(1), 1
        while depths[-1] < DEEPEST:
            below = [(node, child) for node in level for child in tree.children(node)]
            tips += len(below) - len({node for node, _ in below})
            if not below or (tips > MOST_TIPS and level.start):
                break
            level = range(len(parents), len(parents) + len(below))
            parents += [node for node, _ in below]
            depths += [depths[-1] + 1] * len(below)
        across = _spread(tree, level.start)
        is_leaf = (tree.nodes["feature"][: len(parents)] == LEAF).tolist()
        folded = [node for node in level if not is_leaf[node]]
        deepest = depths[-1] + bool(folded)  # a level is kept for the end of a longer path
        places = [
            (across[node], depth / deepest if deepest else 0.5) for node, depth in enumerate(depths)
        ]
        return cls(tree, parents, places, np.flatnonzero(is_leaf).tolist(), folded)

    def path_to(self, leaf: int) -> list[int]:
        """From the root to the leaf, or to the folded node that it is below."""
        first_children, asking = self._asking
        node = leaf
        while node >= len(self.parents):
            node = asking.item(first_children.searchsorted(node, "right") - 1)
        path = [node]
        while path[-1]:
            path.append(self.parents[path[-1]])
        return path[::-1]

    @cached_property
    def _asking(self) -> tuple[Ints, Ints]:
        asking = np.flatnonzero(self.tree.nodes["feature"] != LEAF).astype(np.int32)
        return self.tree.nodes["next"][asking], asking


def _spread(tree: SlimTree, last_level: int) -> dict[int, float]:
    """The tips stand evenly apart, and every other node over the middle of its children."""
    across: dict[int, float] = {}
    tips = 0

    def place(node: int) -> float:
        nonlocal tips
        below = [place(child) for child in tree.children(node)] if node < last_level else []
        across[node] = (below[0] + below[-1]) / 2 if below else tips + 0.5
        tips += not below
        return across[node]

    place(0)
    return {node: own / tips for node, own in across.items()}

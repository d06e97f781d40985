"""Growing a tree. The kernels do the search; only the nodes on the way to a pin stop here."""

import heapq
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from core.arrays import Ints
from core.errors import InputError
from core.language import tr
from core.progress import Progress
from core.table.columns import Column
from core.table.limits import MAX_EMPTY_BRANCHES
from core.tree import engine
from core.tree.criteria import Criterion
from core.tree.dataset import Dataset
from core.tree.kernels import state
from core.tree.kernels.sorting import PARTINGS_A_SORT
from core.tree.pins import Pin
from core.tree.settings import Settings
from core.tree.tree import Tree

_USUAL_DEPTH = 20
_CATEGORIES_SLOW_TO_SORT = 200


class Chance(NamedTuple):
    """For a tree of a forest: each split tries only so many columns, drawn from the seed."""

    columns: int
    seed: int


def estimate_cells(rows: int, features: Sequence[Column], settings: Settings) -> int:
    """Roughly how many cells a fit visits. Sorting many categories counts as their square."""
    depth = _USUAL_DEPTH if settings.max_depth is None else min(settings.max_depth, _USUAL_DEPTH)
    grouped = (one for one in features if one.is_grouped(multiway=settings.multiway))
    pairs = sum(len(one.as_categories.words) ** 2 for one in grouped)
    levels = min(depth, settings.max_leaves or depth, rows.bit_length() + 3) + 1
    unsorted = sum(not one.is_sorted for one in features)
    return (rows * (len(features) + 1) + pairs) * levels + 2 * rows * unsorted


def grow(
    data: Dataset,
    rows: Ints,
    settings: Settings,
    pins: Sequence[Pin] = (),
    progress: Progress | None = None,
    chance: Chance | None = None,
) -> Tree:
    """The unpruned tree for these training rows, which may repeat."""
    progress = progress or Progress()
    growth = _Growth(data, rows, settings, pins, progress, chance)
    while growth.index < growth.made:
        growth.decide_next()
        if settings.max_leaves is not None and growth.index == growth.made:
            growth.split_the_best(settings.max_leaves)
        progress.report(growth.share_done)
    tree = growth.finished()
    return _without_idle_subtrees(tree) if settings.criterion is Criterion.C45 else tree


class _Growth:
    """A tree while it grows. Nodes before `index` are decided, and those before `made` exist."""

    def __init__(
        self,
        data: Dataset,
        rows: Ints,
        settings: Settings,
        pins: Sequence[Pin],
        progress: Progress,
        chance: Chance | None,
    ) -> None:
        cells = estimate_cells(len(rows), data.features, settings)
        self._kernels = engine.kernels_for(cells, progress)
        self._search, self._rules = data.prepare(settings, len(rows), len(rows))
        first_line = 0
        if chance:
            self._rules = self._rules._replace(columns_per_split=chance.columns)
            if len(data.features) > PARTINGS_A_SORT * chance.columns:
                self._search = self._search._replace(ranks=data.ranks)
                first_line = len(data.features)
        tags = data.tags(np.bincount(rows, minlength=len(data.target)))
        for line in range(first_line, len(data.orderings)):
            progress.check()
            self._kernels.gather(data.orderings[line].keys, tags, self._search.keys[line])
        room = _most_nodes(len(rows), settings, pins)
        nodes, counts = new_nodes(len(rows), len(data.classes), room)
        nodes[0]["luck"] = chance.seed if chance else 0
        self._awake: dict[int, Pin] = {}
        self._tree = Tree(data, settings, nodes, counts, self._search.keys[-1], pins=self._awake)
        self._pins_at = {0: list(pins)} if pins else {}  # those for a node or for one below it
        self.index, self.made = 0, 1
        # For growing best first:
        self._leaves = 1
        self._queued = 0  # nodes before this one are in `_queue`, if they could split
        self._queue: list[tuple[int, int, int, int]] = []

    def decide_next(self) -> None:
        """Decide at least one node, and stop before any that pins have reached."""
        node = self.index
        if node in self._pins_at:
            self.index = self._decide(node, node + 1, self._wake(node))
            self._send_pins_down(node)
        else:
            ahead = [waiting for waiting in self._pins_at if waiting > node]
            if len(self._search.sizes) > _CATEGORIES_SLOW_TO_SORT:
                ahead.append(2 * node + 1)  # about a level a turn, so that Cancel is heeded
            self.index = self._decide(node, min(ahead, default=len(self._tree)), 0)

    def split_the_best(self, most_leaves: int) -> None:
        """Split the leaf that gains most for the whole tree, of those that the limit allows."""
        nodes = self._tree.nodes
        grain = state.TIE_TOLERANCE * float(nodes[0]["impurity"] * nodes[0]["weight"])
        fresh = nodes[self._queued : self.made][["stop", "saving", "depth", "start"]].tolist()
        for node, (stop, saving, depth, start) in enumerate(fresh, self._queued):
            if stop == state.MAX_LEAVES:  # of equals, the one that is numbered first goes first
                heapq.heappush(self._queue, (-round(saving / grain), depth, start, node))
        self._queued = self.made
        while self._queue and self._leaves < most_leaves:
            node = heapq.heappop(self._queue)[-1]
            branches = int(nodes[node]["branches"])
            if self._leaves + branches - 1 <= most_leaves:
                self._decide(node, node + 1, branches)
                self._send_pins_down(node)
                return

    @property
    def share_done(self) -> float:
        """An estimate, from 0 to 1."""
        nodes, settings = self._tree.nodes, self._tree.settings
        if self.index == self.made:
            return 1.0
        if settings.max_leaves is not None:
            return min(self._leaves / min(settings.max_leaves, int(nodes[0]["end"])), 1.0)
        levels = nodes[self.index]["depth"] + nodes[self.index]["start"] / nodes[0]["end"]
        if settings.max_depth is not None and settings.max_depth <= _USUAL_DEPTH:
            return float(min(levels / max(settings.max_depth, 1), 1.0))
        return float(1 - 0.5 ** (levels / 8))

    def finished(self) -> Tree:
        """The tree, free of the search's memory."""
        tree = replace(
            self._tree,
            nodes=_first(self._tree.nodes, self.made),
            counts=self._tree.counts[: self.made].copy(),
            target_keys=self._tree.target_keys.copy(),
        )
        return tree.taking(tree.breadth_first()) if self._rules.best_first else tree

    def _decide(self, node: int, until: int, pinned_branches: int) -> int:
        if self._rules.empty_branches:
            self._make_room()
        tree = self._tree
        decided, self.made = self._kernels.grow(
            self._search,
            self._rules,
            tree.nodes,
            tree.counts,
            node,
            until,
            self.made,
            pinned_branches,
        )
        self._leaves += max(pinned_branches - 1, 0)
        return decided

    def _make_room(self) -> None:
        """Only empty branches can make more nodes than twice the rows."""
        tree, needed = self._tree, self.made + len(self._search.branch_sizes)
        if self.made > 2 * len(tree.target_keys) + MAX_EMPTY_BRANCHES:
            raise InputError(
                tr(
                    "This tree would have over {most} empty branches. Turn empty branches off, "
                    "limit the depth, or ignore the columns with the most categories.",
                    most=MAX_EMPTY_BRANCHES,
                )
            )
        if needed > len(tree):
            nodes, counts = new_nodes(0, len(tree.classes), 2 * needed)
            nodes[: len(tree)], counts[: len(tree)] = tree.nodes, tree.counts
            self._tree = replace(tree, nodes=nodes, counts=counts)

    def _wake(self, node: int) -> int:
        """Set up the newest pin that fits this node. Returns its branches, or 0 if none does."""
        tree = self._tree
        for pin in reversed(self._pins_at[node]):
            if len(pin.steps) != tree.depths[node]:
                continue
            if pin.question is None:
                if pin.label is not None and pin.label not in tree.classes:
                    continue
                self._awake[node] = pin
                return 1
            column, rows = tree.data.feature(pin.question.column), tree.rows(node)
            may_be_empty = tree.settings.keeps_empty_branches
            question = None
            if column is not None:
                question = pin.question.settled(column, rows, may_be_empty=may_be_empty)
            if column is None or question is None:
                continue
            self._search.branch[rows] = question.branches(column, rows)
            tree.nodes[node]["feature"] = tree.data.features.index(column)
            tree.known_questions[node], self._awake[node] = question, pin
            return question.branch_count
        return 0

    def _send_pins_down(self, node: int) -> None:
        tree = self._tree
        if node not in self._pins_at or (question := tree.question(node)) is None:
            return
        depth = int(tree.depths[node])
        for pin in self._pins_at.pop(node):
            if (
                len(pin.steps) > depth
                and (branch := question.branch_of(pin.steps[depth])) is not None
            ):
                self._pins_at.setdefault(tree.children(node)[branch], []).append(pin)


def _without_idle_subtrees(tree: Tree) -> Tree:
    """C4.5 makes a leaf of any subtree that lowers no training mistakes."""
    mistakes = tree.sizes - tree.counts.max(axis=1)
    is_idle = tree.summed_over_leaves(mistakes) >= mistakes
    is_idle[list(tree.pinned_or_above)] = False
    return tree.cut(is_idle, state.NO_FEWER_MISTAKES)


def new_nodes(rows: int, classes: int, room: int) -> tuple[state.Nodes, Ints]:
    """Records and counts, with the root ready."""
    nodes = np.zeros(room, state.NODE)
    nodes[0]["end"] = rows
    return nodes, np.zeros((len(nodes), classes), np.int32)


def _first(nodes: state.Nodes, count: int) -> state.Nodes:
    """So many of the nodes, without holding on to much more memory than they need."""
    if count > 0.9 * len(nodes):
        return nodes[:count]
    # As bytes, since NumPy copies records a field at a time.
    return nodes[:count].view(np.uint8).copy().view(state.NODE)


def _most_nodes(rows: int, settings: Settings, pins: Sequence[Pin]) -> int:
    if pins or settings.multiway or settings.max_depth is None:
        return 2 * rows
    return min(2 * rows, 2 << min(settings.max_depth, rows.bit_length()))

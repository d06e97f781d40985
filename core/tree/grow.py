"""Growing a tree. The kernels do the search; only the nodes on the way to a pin stop here."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from core.arrays import Ints
from core.progress import Progress
from core.table.columns import Column
from core.tree import engine
from core.tree.dataset import Dataset
from core.tree.kernels import state
from core.tree.pins import Pin
from core.tree.settings import Settings
from core.tree.tree import Tree

_USUAL_DEPTH = 20


def estimate_cells(rows: int, features: Sequence[Column], settings: Settings) -> int:
    """Roughly how many cells a fit visits. Sorting many categories counts as their square."""
    depth = _USUAL_DEPTH if settings.max_depth is None else min(settings.max_depth, _USUAL_DEPTH)
    grouped = (one for one in features if one.is_grouped(multiway=settings.multiway))
    pairs = sum(len(one.as_categories.words) ** 2 for one in grouped)
    levels = min(depth, rows.bit_length() + 3) + 1
    unsorted = sum(not one.is_sorted for one in features)
    return (rows * (len(features) + 1) + pairs) * levels + 2 * rows * unsorted


def grow(
    data: Dataset,
    rows: Ints,
    settings: Settings,
    pins: Sequence[Pin] = (),
    progress: Progress | None = None,
) -> Tree:
    """The unpruned tree for these training rows, which may repeat."""
    progress = progress or Progress()
    kernels = engine.kernels_for(estimate_cells(len(rows), data.features, settings), progress)
    search, rules = data.prepare(settings, len(rows))
    tags = data.tags(np.bincount(rows, minlength=len(data.target)))
    for ordering, line in zip(data.orderings, search.keys, strict=True):
        progress.check()
        kernels.gather(ordering.keys, tags, line)

    nodes, counts = new_nodes(
        len(rows), len(data.classes), room=_most_nodes(len(rows), settings, pins)
    )
    awake: dict[int, Pin] = {}
    tree = Tree(data, settings, nodes, counts, search.keys[-1], pins=awake)
    waiting = {0: list(pins)} if pins else {}
    index, made = 0, 1
    while index < made:
        if index in waiting:
            node, arrived = index, waiting.pop(index)
            pinned_branches = _wake(tree, node, arrived, search, awake)
            index, made = kernels.grow(
                search, rules, nodes, counts, node, node + 1, made, pinned_branches
            )
            _send_down(tree, node, arrived, waiting)
        else:
            until = min(waiting, default=len(nodes))
            index, made = kernels.grow(search, rules, nodes, counts, index, until, made, 0)
        progress.report(_progress(nodes, index, made, settings))
    return replace(
        tree,
        nodes=nodes[:made].copy(),
        counts=counts[:made].copy(),
        target_keys=tree.target_keys.copy(),
    )


def new_nodes(rows: int, classes: int, room: int) -> tuple[state.Nodes, Ints]:
    """Records and counts, with the root ready."""
    nodes = np.zeros(room, state.NODE)
    nodes[0]["end"] = rows
    return nodes, np.zeros((len(nodes), classes), np.int32)


def _most_nodes(rows: int, settings: Settings, pins: Sequence[Pin]) -> int:
    if pins or settings.multiway or settings.max_depth is None:
        return 2 * rows
    return min(2 * rows, 2 << min(settings.max_depth, rows.bit_length()))


def _wake(
    tree: Tree, node: int, arrived: list[Pin], search: state.Search, awake: dict[int, Pin]
) -> int:
    """Set up the newest pin that fits this node. Returns its branches, or 0 if there is none."""
    for pin in reversed(arrived):
        if len(pin.steps) != tree.depths[node]:
            continue
        if pin.question is None:
            if pin.label is not None and pin.label not in tree.classes:
                continue
            awake[node] = pin
            return 1
        column, rows = tree.data.feature(pin.question.column), tree.rows(node)
        if column is None or (question := pin.question.settled(column, rows)) is None:
            continue
        branches = question.branches(column, rows)
        search.branch[rows] = branches
        search.branch_sizes[: question.branch_count] = np.bincount(branches)
        tree.nodes[node]["feature"] = tree.data.features.index(column)
        tree.known_questions[node], awake[node] = question, pin
        return question.branch_count
    return 0


def _send_down(tree: Tree, node: int, arrived: list[Pin], waiting: dict[int, list[Pin]]) -> None:
    question, depth = tree.question(node), int(tree.depths[node])
    for pin in arrived:
        if question and len(pin.steps) > depth:
            branch = question.branch_of(pin.steps[depth])
            if branch is not None:
                waiting.setdefault(tree.children(node)[branch], []).append(pin)


def _progress(nodes: state.Nodes, index: int, made: int, settings: Settings) -> float:
    if index == made:
        return 1.0
    levels = nodes[index]["depth"] + nodes[index]["start"] / nodes[0]["end"]
    if settings.max_depth is not None and settings.max_depth <= _USUAL_DEPTH:
        return float(min(levels / max(settings.max_depth, 1), 1.0))
    return float(1 - 0.5 ** (levels / 8))

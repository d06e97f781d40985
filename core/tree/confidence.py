"""Pruning by confidence, as in C4.5. A branch may be raised, so the result need be no subtree."""

from dataclasses import replace

import numpy as np

from core.table.columns.cuts import CutColumn
from core.table.ordering import BLANK_RANK
from core.tree import engine
from core.tree.estimates import Estimates, z_for
from core.tree.kernels import state
from core.tree.kernels.confidence import CHOICE, Pruner
from core.tree.tree import Tree


def pruned_by_confidence(tree: Tree, confidence: float) -> Tree:
    """For classification. A lower confidence prunes more."""
    size = len(tree.target_keys)
    search, rules = tree.data.prepare(tree.settings, size, size)
    # Only the line of the target's keys is arranged anew.
    search = search._replace(keys=tree.target_keys[None].copy())
    nodes, counts, pruner = tree.nodes.copy(), tree.counts.copy(), _pruner(tree, confidence)
    engine.kernels_for(size * int(tree.depths[-1])).prune(search, rules, pruner, nodes, counts)

    has_moved = pruner.choices["has_moved"]
    nodes["tied"][has_moved] = 0
    grew = has_moved & (nodes["end"] - nodes["start"] > tree.sizes) & tree.is_leaf
    nodes["stop"][grew] = np.where(nodes["impurity"][grew] > 0, state.RAISED, state.PURE)
    worked = replace(tree, nodes=nodes, counts=counts, target_keys=search.keys[0])
    order = worked.breadth_first()
    estimates = Estimates(confidence, nodes, counts, pruner.choices, order)
    return replace(worked.taking(order), estimates=estimates)


def _pruner(tree: Tree, confidence: float) -> Pruner:
    choices = np.zeros(len(tree), CHOICE)
    choices["is_kept"][list(tree.pinned_or_above)] = True
    choices["groups"], choices["last_low"] = state.IS_CUT, -1  # -1 suits "is it blank?"
    ranks = np.zeros((len(tree.data.features), len(tree.data.target)), np.int32)
    is_open, groups = ~tree.is_leaf & ~choices["is_kept"], 0
    for feature in np.unique(tree.nodes["feature"][is_open]).tolist():
        column = tree.data.features[feature]
        ranks[feature] = column.ordering.ranks
        asking = np.flatnonzero(is_open & (tree.nodes["feature"] == feature))
        if column.is_grouped(multiway=tree.settings.multiway):
            width = column.ordering.count + 1
            choices["groups"][asking] = groups + width * np.arange(len(asking))
            groups += width * len(asking)
        else:
            assert isinstance(column, CutColumn)
            cuts = asking[tree.nodes["high"][asking] != BLANK_RANK]
            lows, highs = tree.nodes["low"][cuts], tree.nodes["high"][cuts]
            choices["last_low"][cuts] = column.last_ranks_below(lows, highs)
    return Pruner(
        confidence=float(confidence),
        z=z_for(confidence),
        ranks=ranks,
        groups=np.full(groups, -1, np.int16),
        choices=choices,
        arrivals=np.zeros_like(tree.counts),
        stack=np.empty(len(tree) + 1, np.int64),
        reached=np.empty(len(tree.target_keys), np.int64),
    )

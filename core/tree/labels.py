"""From counts to labels, under a tie rule."""

import numpy as np

from core.arrays import Ints, Mask
from core.tree.settings import TieKind, TieRule


def label_nodes(counts: Ints, parents: Ints, classes: tuple[str, ...], rule: TieRule) -> Ints:
    level: Mask = counts == counts.max(axis=1, keepdims=True)
    if rule.kind is TieKind.LAST:
        return np.asarray(len(classes) - 1 - level[:, ::-1].argmax(axis=1))
    if rule.kind is TieKind.PARENT:
        _narrow_by_ancestors(level, counts, parents)
    labels: Ints = level.argmax(axis=1)
    if rule.kind is TieKind.PREFER and rule.preferred in classes:
        preferred = classes.index(rule.preferred)
        labels[level[:, preferred]] = preferred
    return labels


def _narrow_by_ancestors(level: Mask, counts: Ints, parents: Ints) -> None:
    nodes = ancestors = np.arange(len(level))
    while True:
        undecided = (level[nodes].sum(axis=1) > 1) & (ancestors > 0)
        if not undecided.any():
            return
        nodes, ancestors = nodes[undecided], parents[ancestors[undecided]]
        contest = np.where(level[nodes], counts[ancestors], -1)
        level[nodes] = contest == contest.max(axis=1, keepdims=True)

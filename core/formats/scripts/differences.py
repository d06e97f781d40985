"""Sentences on what neither program can do as Leafwise did. Each is empty unless it applies."""

from collections.abc import Iterable, Iterator

import numpy as np

from core.arrays import Floats, Ints, Mask
from core.fit import Fit
from core.formats.scripts.training import Field, Training
from core.language import tr, tr_n
from core.table.columns.base import Group
from core.tree.criteria import Criterion
from core.tree.kernels import state
from core.tree.tree import Tree
from core.words import listed, node_name, quoted

_MOST_NAMED = 6


def nodes_named(nodes: Mask) -> str:
    """As in "#2, #5 and 7 more"."""
    return listed([node_name(node) for node in np.flatnonzero(nodes).tolist()], _MOST_NAMED)


def fields_named(fields: Iterable[Field]) -> str:
    """As in "“age” and “height”"; empty for none."""
    names = [quoted(one.name) for one in fields]
    return listed(names, _MOST_NAMED) if names else ""


def uses_entropy(criterion: Criterion) -> bool:
    """Whether entropy is the nearer of the two scores that both programs have."""
    return criterion is Criterion.ENTROPY or criterion.by_ratio


def in_either(fit: Fit, training: Training, program: str) -> Iterator[str]:
    """The settings and the choices by hand that both programs lack."""
    tree, settings = fit.tree, fit.tree.settings
    nearest = Criterion.ENTROPY if uses_entropy(settings.criterion) else Criterion.GINI
    if not tree.is_regression and settings.criterion is not nearest:
        yield tr(
            "{program} lacks the score {score}, so this uses {nearest}. Any question may differ.",
            program=program,
            score=quoted(settings.criterion.caption),
            nearest=quoted(nearest.caption),
        )
    if settings.by_hand:
        yield tr("This tree was grown by hand. {program} chooses every question.", program=program)
    elif tree.pins:
        yield tr(
            "{program} has no pins, so its search decides at {nodes}.",
            program=program,
            nodes=nodes_named(np.isin(np.arange(len(tree)), list(tree.pins))),
        )
    if settings.multiway and (columns := fields_named(_asked_many_ways(fit.unpruned, training))):
        yield tr(
            "{program} asks only two-way questions, where Leafwise gives each category of "
            "{columns} a branch.",
            program=program,
            columns=columns,
        )
    if settings.confidence is not None and len(tree) < len(fit.unpruned):
        yield tr(
            "{program} cannot prune by confidence, so its tree is left unpruned.", program=program
        )


def _asked_many_ways(tree: Tree, training: Training) -> list[Field]:
    """A limit may also have barred such a question, where it would allow one with two branches."""
    asked = {tree.column(node).name for node in np.flatnonzero(tree.nodes["branches"] > 2).tolist()}
    is_limited = tree.settings.min_samples_leaf > 1 or tree.settings.max_leaves is not None
    return [
        one
        for one in training.features
        if one.name in asked or (is_limited and len(one.categories or ()) + one.has_blanks > 2)
    ]


def stopped_by(tree: Tree, *reasons: int) -> Mask:
    """The leaves that have one of these of the kernels' reasons."""
    return np.isin(tree.nodes["stop"], reasons)


def ties(tree: Tree) -> Mask:
    """The nodes whose question was the first of several equally good ones."""
    return np.asarray((tree.nodes["tied"] != 0) & ~tree.is_leaf)


def grouped_nodes(tree: Tree) -> Iterator[tuple[int, tuple[Group, ...]]]:
    """Each two-way question that goes by groups of unordered categories, with its groups."""
    if tree.settings.multiway:
        return
    grouped = [place for place, column in enumerate(tree.data.features) if not column.is_cut]
    for node in np.flatnonzero(~tree.is_leaf & np.isin(tree.nodes["feature"], grouped)).tolist():
        if question := tree.question(node):
            yield node, question.named_categories


def with_many_categories(tree: Tree, training: Training) -> str:
    """The names of the columns whose groupings Leafwise does not try in full."""
    return fields_named(
        one
        for one in training.features
        if not (one.is_cut or tree.settings.multiway)
        and len(one.distinct) > state.MOST_FOR_ALL_SUBSETS
    )


def other_labels(
    tree: Tree, merits: Ints | Floats, order: Ints | None, program: str
) -> Iterator[str]:
    """Where a program labels leaves otherwise, which takes the class of most merit [node, class].

    Of equals it takes the first in `order`, or with no order, whichever rounding favours.
    """
    best = merits == merits.max(axis=1, keepdims=True)
    is_ours = best[np.arange(len(tree)), tree.labels]
    if order is None:
        is_unsure = best.sum(axis=1) > 1
    else:
        is_unsure = order[best[:, order].argmax(axis=1)] != tree.labels
    leaves = tree.is_leaf & (tree.sizes > 0) & (tree.labels == tree.decisions.labels_by_rule)
    if (by_cost := leaves & ~is_ours).any():
        yield tr_n(
            "{program} does not label by your costs here, so leaf {nodes} has another label.",
            "{program} does not label by your costs here, so leaves {nodes} have other labels.",
            int(by_cost.sum()),
            program=program,
            nodes=nodes_named(by_cost),
        )
    if (by_tie := leaves & is_ours & is_unsure).any():
        yield tr(
            "Classes tie for the label at {nodes}, and {program} may choose another.",
            program=program,
            nodes=nodes_named(by_tie),
        )

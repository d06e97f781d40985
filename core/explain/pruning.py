"""Why a node was pruned by alpha or cp, in figures that a pencil can check."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from core.fit import Fit
from core.language import Message, tr, tr_n
from core.tree.pruning import ByCp, Pruning, pruning_in_use
from core.tree.settings import Settings
from core.tree.tree import Stop
from core.words import measure, sentences

_DIGITS = 6
_BY_ROWS = Message(
    "As a leaf, its risk is impurity × share of the rows = {impurity} × {rows} ÷ {all} = {risk}."
)
_BY_WEIGHT = Message(
    "As a leaf, its risk is impurity × share of the weight = {impurity} × {rows} ÷ {all} = {risk}."
)


@dataclass(frozen=True)
class Weighing:
    """A node as a leaf, against a subtree below it."""

    pruning: Pruning
    value: float  # alpha, or cp
    node: int  # as numbered in the unpruned tree
    leaf_risk: float
    subtree_risk: float
    added_leaves: int

    @property
    def saving(self) -> float:
        """For each added leaf."""
        return (self.leaf_risk - self.subtree_risk) / self.added_leaves

    @property
    def price(self) -> float:
        """What a leaf has to save more than."""
        return self.value * self.pruning.scale

    def figure(self, risk: float) -> str:
        """Its risks share their decimals, so that a reader's subtraction agrees."""
        return measure(risk, places(self.leaf_risk))


def whole_branches(pruning: Pruning, nodes: Iterable[int]) -> list[Weighing]:
    """Each of these nodes, which must ask, against all that has grown below it."""
    tree = pruning.tree
    below = np.column_stack([pruning.risks * tree.is_leaf, tree.is_leaf])
    for depth in range(int(tree.depths.max()), 0, -1):
        level = np.flatnonzero(tree.depths == depth)
        np.add.at(below, tree.parents[level], below[level])
    weighings = []
    for node in nodes:
        risk, (left, leaves) = pruning.risks.item(node), below[node].tolist()
        left = risk if math.isclose(left, risk) else left
        weighings.append(Weighing(pruning, 0.0, node, risk, left, round(leaves) - 1))
    return weighings


def weighing(fit: Fit, node: int) -> Weighing | None:
    """Against the subtree that saves most for each added leaf. None unless alpha or cp cut it."""
    if fit.tree.stop(node) is not Stop.PRUNED or not (in_use := pruning_in_use(fit.unpruned)):
        return None
    link = in_use.pruning.link(fit.unpruned.find(fit.tree.address(node)))
    risk = float(in_use.pruning.risks[link.node])
    left = risk - link.saving if link.saving < risk * (1 - 1e-12) else 0.0  # less rounding noise
    return Weighing(*in_use, link.node, risk, left, link.added_leaves)


def why_it_was_pruned(settings: Settings) -> str:
    """The stop reason of a node that alpha or cp closed."""
    if settings.cp is not None:
        return tr("What grew below it was pruned, at cp {cp}.", cp=measure(settings.cp))
    alpha = measure(settings.ccp_alpha or 0)
    return tr("What grew below it was pruned, at alpha {alpha}.", alpha=alpha)


def pruning_worked(fit: Fit, node: int) -> str:
    """The node's `weighing` in sentences, or nothing if it has none."""
    if (own := weighing(fit, node)) is None:
        return ""
    value = measure(own.value, places(own.value))
    if isinstance(own.pruning, ByCp):
        verdict = tr(
            "That is not above cp × the root's risk = {cp} × {root} = {price}.",
            cp=value,
            root=own.figure(own.pruning.scale),
            price=own.figure(own.price),
        )
    else:
        verdict = tr("That is not above alpha, {alpha}.", alpha=value)
    return sentences(
        risk_as_a_leaf(own),
        tr_n(
            "The best subtree below it has {count} leaf and risk {risk}.",
            "The best subtree below it has {count} leaves and risk {risk}.",
            own.added_leaves + 1,
            risk=own.figure(own.subtree_risk),
        ),
        saving_worked(own),
        verdict,
    )


def places(figure: float, digits: int = _DIGITS) -> int:
    """The decimals that give it enough digits to work with."""
    return min(max(digits - 1 - math.floor(math.log10(figure or 1)), 2), 9)


def saving_worked(own: Weighing) -> str:
    """What each added leaf saves, as a sum."""
    return tr(
        "Each added leaf saves ({leaf} − {subtree}) ÷ {added} = {saving}.",
        leaf=own.figure(own.leaf_risk),
        subtree=own.figure(own.subtree_risk),
        added=own.added_leaves,
        saving=own.figure(own.saving),
    )


def risk_as_a_leaf(own: Weighing) -> str:
    """A sentence that says what its risk is, and how much."""
    tree, risk = own.pruning.tree, own.figure(own.leaf_risk)
    if not isinstance(own.pruning, ByCp):
        worked = _BY_WEIGHT if tree.data.class_weights(tree.settings) else _BY_ROWS
        return worked(
            impurity=measure(tree.impurities[own.node], places(tree.impurities[own.node])),
            rows=measure(tree.weights[own.node]),
            all=measure(tree.weights[0]),
            risk=risk,
        )
    if tree.is_regression:
        return tr("As a leaf, its risk is its sum of squared errors, {risk}.", risk=risk)
    if own.pruning.by_cost:
        return tr("As a leaf, its risk is the cost of its mistakes, {risk}.", risk=risk)
    return tr("As a leaf, its risk is the number of rows outside its majority, {risk}.", risk=risk)

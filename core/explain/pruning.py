"""Why a node was pruned by alpha or cp, in figures that a pencil can check."""

import math
from dataclasses import dataclass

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
    """A pruned node as a leaf, against its subtree that saves most for each added leaf."""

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


def weighing(fit: Fit, node: int) -> Weighing | None:
    """None unless alpha or cp made this node a leaf."""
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
    # The risks share their decimals, so that a reader's subtraction agrees.
    leaf, subtree, saving, price = (
        measure(figure, _places(own.leaf_risk))
        for figure in (own.leaf_risk, own.subtree_risk, own.saving, own.price)
    )
    value = measure(own.value, _places(own.value))
    if isinstance(own.pruning, ByCp):
        verdict = tr(
            "That is not above cp × the root's risk = {cp} × {root} = {price}.",
            cp=value,
            root=measure(own.pruning.scale, _places(own.leaf_risk)),
            price=price,
        )
    else:
        verdict = tr("That is not above alpha, {alpha}.", alpha=value)
    return sentences(
        _risk_as_a_leaf(own, leaf),
        tr_n(
            "The best subtree below it has {count} leaf and risk {risk}.",
            "The best subtree below it has {count} leaves and risk {risk}.",
            own.added_leaves + 1,
            risk=subtree,
        ),
        tr(
            "Each added leaf saves ({leaf} − {subtree}) ÷ {added} = {saving}.",
            leaf=leaf,
            subtree=subtree,
            added=own.added_leaves,
            saving=saving,
        ),
        verdict,
    )


def _places(figure: float) -> int:
    """The decimals that give it enough digits to work with."""
    return min(max(_DIGITS - 1 - math.floor(math.log10(figure or 1)), 2), 9)


def _risk_as_a_leaf(own: Weighing, risk: str) -> str:
    tree = own.pruning.tree
    if not isinstance(own.pruning, ByCp):
        worked = _BY_WEIGHT if tree.data.class_weights(tree.settings) else _BY_ROWS
        return worked(
            impurity=measure(tree.impurities[own.node], _places(tree.impurities[own.node])),
            rows=measure(tree.weights[own.node]),
            all=measure(tree.weights[0]),
            risk=risk,
        )
    if tree.is_regression:
        return tr("As a leaf, its risk is its sum of squared errors, {risk}.", risk=risk)
    if own.pruning.by_cost:
        return tr("As a leaf, its risk is the cost of its mistakes, {risk}.", risk=risk)
    return tr("As a leaf, its risk is the number of rows outside its majority, {risk}.", risk=risk)

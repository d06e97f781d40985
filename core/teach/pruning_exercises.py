"""Questions about pruning: what a branch is worth, which goes first, and what size is best."""

import numpy as np

from core.errors import InputError
from core.evaluate.curves import Curve, pruning_curve
from core.explain import pruning as worked
from core.explain.pruning import Weighing
from core.fit import Fit
from core.language import tr, tr_n
from core.progress import Progress
from core.teach import marking
from core.teach.exercise import HIDE_ANSWERS, Choice, Exercise, Reply
from core.teach.marking import RIGHT, WRONG, Verdict, slipped
from core.teach.slips import Slip
from core.tree.pruning import ByCp, Pruning
from core.words import decimals, measure, node_name

_MOST_BRANCHES, _MOST_SIZES = 3, 5  # on offer
_CLEAR_GAP = 1.02  # between two savings, so that rounding on the way cannot swap them
_PLACES = 4


def branch_worth(pruning: Pruning, node: int) -> Exercise:
    """Ask for the alpha, or the cp, at which a node is as good as the whole branch below it."""
    if pruning.tree.is_leaf[node]:
        raise InputError(tr("Node {node} is a leaf, with nothing to prune.", node=node_name(node)))
    if not pruning.scale:
        raise InputError(tr("The root has no risk, so there is no cp."))
    [own] = worked.whole_branches(pruning, [node])
    value, saved = own.saving / pruning.scale, own.saving * own.added_leaves / pruning.scale
    slips = [(Slip.WHOLE_SAVING, saved), (Slip.ALL_THE_LEAVES, saved / (own.added_leaves + 1))]
    given = [
        tr("Take the branch that starts at node {node}.", node=node_name(node)),
        worked.risk_as_a_leaf(own),
        tr(
            "Its {leaves} leaves have risk {risk} in all.",
            leaves=own.added_leaves + 1,
            risk=own.figure(own.subtree_risk),
        ),
    ]
    prompt = tr("At what alpha is the branch worth no more than one leaf?")
    working = [worked.saving_worked(own)]
    if isinstance(pruning, ByCp):
        root = own.figure(pruning.scale)
        prompt = tr("At what cp is the branch worth no more than one leaf?")
        given.append(tr("The root's risk is {risk}.", risk=root))
        working.append(
            tr(
                "As a share of the root's risk, that is {saving} ÷ {root} = {cp}.",
                saving=own.figure(own.saving),
                root=root,
                cp=_in_figures(value),
            )
        )
        slips.append((Slip.SAVING_FOR_CP, own.saving))
    return Exercise(
        prompt=prompt,
        judge=marking.figure_judge(value, slips),
        given=tuple(given),
        form=marking.figure_form(),
        answer=_in_figures(value),
        working=tuple(working),
        veil=HIDE_ANSWERS,
    )


def pruned_first(pruning: Pruning) -> Exercise:
    """Ask which of a few branches is the weakest link. The whole tree's is among them."""
    tree, protected = pruning.tree, pruning.tree.pinned_or_above
    nodes = [node for node in np.flatnonzero(~tree.is_leaf).tolist() if node not in protected]
    branches = sorted(worked.whole_branches(pruning, nodes), key=lambda one: one.saving)
    others = [one for one in branches if one.saving > branches[0].saving * _CLEAR_GAP]
    if not others:
        raise InputError(tr("It takes two branches that can be pruned, and that save differently."))

    def saved(one: Weighing) -> float:
        return one.leaf_risk - one.subtree_risk

    # Those that save least in all are the likeliest to be picked by mistake.
    different = {one.figure(one.saving): one for one in others}.values()
    weakest, others = branches[0], sorted(different, key=saved)[: _MOST_BRANCHES - 1]
    offered = {node_name(one.node): one for one in sorted([weakest, *others], key=_node_of)}
    form = tr("Choose one.")

    def judge(text: str) -> Verdict:
        number = marking.read_leaf_number(text)
        chosen = next((one for one in offered.values() if one.node + 1 == number), None)
        if chosen is None:
            return marking.unreadable(form)
        if chosen is weakest:
            return RIGHT
        if saved(chosen) <= min(map(saved, offered.values())):
            return slipped(Slip.WHOLE_SAVING)
        is_strongest = chosen.saving == max(one.saving for one in others)
        return slipped(Slip.STRONGEST_LINK) if is_strongest else WRONG

    return Exercise(
        prompt=tr("Which of these branches is pruned first?"),
        judge=judge,
        given=tuple(
            tr(
                "{node} has risk {leaf} as a leaf, and {branch} with its {leaves} leaves.",
                node=name,
                leaf=one.figure(one.leaf_risk),
                branch=one.figure(one.subtree_risk),
                leaves=one.added_leaves + 1,
            )
            for name, one in offered.items()
        ),
        form=form,
        answer=node_name(weakest.node),
        working=tuple(
            tr("{node}: {cost}", node=name, cost=worked.saving_worked(one))
            for name, one in offered.items()
        ),
        veil=HIDE_ANSWERS,
        reply=Reply.CHOICE,
        choices=tuple(map(Choice, offered)),
    )


def best_size(fit: Fit, setting: str, *, within_one_error: bool) -> Exercise:
    """Ask which step of the pruning path cross-validation picks, by its number of leaves."""
    curve = pruning_curve(fit, Progress(), setting)
    best, modest, scores = curve.best, curve.within_one_error, curve.validated
    if best is None or modest is None or scores is None or curve.band is None:
        raise InputError(curve.note)
    right, limit = (modest, curve.band[1]) if within_one_error else (best, curve.band[0])
    sizes = {str(curve.leaves[place]): place for place in _to_offer(curve, right, limit)}
    if len(sizes) < 2:
        raise InputError(tr("The tree can be pruned to only one size."))
    slips = {0: Slip.BEST_ON_TRAINING, modest: Slip.SIMPLEST_FOR_BEST, best: Slip.BEST_FOR_SIMPLEST}
    form, error = tr("Choose one."), _score(curve.standard_errors[best])

    def judge(text: str) -> Verdict:
        if (size := marking.named(text, sizes)) is None:
            return marking.unreadable(form)
        if sizes[size] == right:
            return RIGHT
        return slipped(slips[sizes[size]]) if sizes[size] in slips else WRONG

    given = [
        tr("{score}, on the training rows and then cross-validated:", score=curve.yardstick.name),
        *(
            tr_n(
                "{count} leaf: {training} and {validated}",
                "{count} leaves: {training} and {validated}",
                int(curve.leaves[place]),
                training=_score(curve.training[place]),
                validated=_score(scores[place]),
            )
            for place in sizes.values()
        ),
    ]
    prompt = tr("How many leaves should do best on new rows? Of equals, take the fewest.")
    working = [tr("The best cross-validated score is {score}.", score=_score(scores[best]))]
    if within_one_error:
        given.append(tr("The best score's standard error is {error}.", error=error))
        prompt = tr("How many leaves does the one-standard-error rule keep?")
        working.append(
            tr(
                "One standard error worse is {limit}. Take the smallest tree that does as well.",
                limit=_score(limit),
            )
        )
    return Exercise(
        prompt=prompt,
        judge=judge,
        given=tuple(given),
        form=form,
        answer=str(curve.leaves[right]),
        working=tuple(working),
        veil=HIDE_ANSWERS,
        reply=Reply.CHOICE,
        choices=tuple(map(Choice, sizes)),
    )


def _to_offer(curve: Curve, right: int, limit: float) -> list[int]:
    """A few places, from the smallest tree. None of them is wrong by less than rounding."""
    assert curve.validated is not None and curve.best is not None
    last = len(curve.values) - 1
    is_clear = np.abs(curve.validated - limit) > abs(limit) / 10**_PLACES * 2 + 2 / 10**_PLACES
    wanted = (0, curve.within_one_error or 0, right + 1, last, right - 1, right // 2)
    places = [one for one in wanted if 0 <= one <= last and (one < right or is_clear[one])]
    by_size = {int(curve.leaves[right]): right}
    for place in (curve.best, *places):
        by_size.setdefault(int(curve.leaves[place]), place)
    return sorted([*by_size.values()][:_MOST_SIZES], reverse=True)


def _node_of(branch: Weighing) -> int:
    return branch.node


def _score(score: float) -> str:
    return decimals(score, _PLACES)


def _in_figures(value: float) -> str:
    return measure(value, worked.places(value, digits=4))

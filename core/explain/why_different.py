"""“Why do they differ?”, in words and figures."""

from typing import NamedTuple

from core.document.tree_edits import setting_change
from core.explain import node as about
from core.explain.arithmetic import gain_text
from core.explain.divergence import Cause, Divergence, Kind, Side, divergences, empty_branches
from core.explain.estimates import why_it_was_raised
from core.explain.labels import why_this_label
from core.explain.objections import Ground, name_of, objection
from core.explain.pruning import pruning_worked
from core.explain.stops import why_it_stopped
from core.fit import Fit
from core.language import Message, tr, tr_n
from core.progress import Progress
from core.table.columns.base import Question
from core.table.columns.categories import group_text
from core.tree.candidates import Candidates
from core.tree.criteria import Criterion
from core.tree.estimates import Alternatives
from core.tree.kernels.confidence import ALLOWANCE
from core.tree.tree import Stop
from core.words import in_full, listed, measure, node_name, quoted, sentence, sentences


class Answer(NamedTuple):
    """One place where the trees part. Each pair is (before, after)."""

    nodes: tuple[int, int]
    verdict: str  # where, and by what kind of rule
    trial: str  # the settings that do it, or nothing
    reasons: tuple[str, str]  # what each tree does there, and why, with the figures


def why_different(before: Fit, after: Fit, progress: Progress) -> list[Answer]:
    """For fits that `differ_in_settings_alone`. Empty if their trees are the same."""
    return [
        Answer(
            (one.before.node, one.after.node),
            _verdict(one, is_first=place == 0),
            _trial(one),
            (
                _reason(one, one.before, one.after, progress),
                _reason(one, one.after, one.before, progress),
            ),
        )
        for place, one in enumerate(divergences(before, after, progress))
    ]


def _verdict(found: Divergence, *, is_first: bool) -> str:
    old, new = found.before.node, found.after.node
    if is_first:
        at_one = Message("They first differ at {node}. The cause: {cause}.")
        at_two = Message(
            "They first differ at {node} on the left and {twin} on the right. The cause: {cause}."
        )
    else:
        at_one = Message("The training rows first go different ways at {node}. The cause: {cause}.")
        at_two = Message(
            "The training rows first go different ways at {node} on the left and {twin} on the "
            "right. The cause: {cause}."
        )
    causes = listed([cause.value() for cause in found.causes])
    return (at_one if old == new else at_two)(
        node=node_name(old), twin=node_name(new), cause=causes
    )


def _trial(found: Divergence) -> str:
    old, new = found.before.tree.settings, found.after.tree.settings
    changes = [
        quoted(setting_change(name, getattr(old, name), getattr(new, name)), None)
        for name in found.settings
    ]
    if not changes:
        return ""
    if found.kind is Kind.WORDING:
        return tr("It comes from {change}, and moves no training row.", change=changes[0])
    if found.was_tried_backwards:
        return tr("Taking back {changes} is enough to undo it.", changes=listed(changes))
    return tr_n(
        "{changes} is enough to do it.",
        "{changes} are enough to do it together.",
        len(changes),
        changes=listed(changes),
    )


def _reason(found: Divergence, own: Side, other: Side, progress: Progress) -> str:
    tree, node, question = own.tree, own.node, own.question
    if found.kind is Kind.LABEL:
        says = tr("{node} says {label}.", node=node_name(node), label=about.prediction(tree, node))
        return sentences(says, why_this_label(tree, node))
    if question is None:
        return _about_the_leaf(own, other, progress)
    if node in tree.pins:
        why = tr("It is pinned there.")
    elif own.is_raised and Cause.PRUNING in found.causes:
        why = why_it_was_raised(tree, node) or tr(
            "It was chosen further down, for fewer rows, and pruning raised it."
        )
    elif found.kind is Kind.WORDING:
        why = _about_the_wording(own, question, found.causes[0])
    elif other.question and (passed := objection(Candidates(tree, node, progress), other.question)):
        why = passed.text
    elif other.question:
        why = tr("Its search prefers {other}.", other=name_of(other.question))
    else:
        why = tr("That is worth {gain}.", gain=gain_text(tree, node, float(tree.gains[node])))
    asks = tr("{node} asks {question}", node=node_name(node), question=name_of(question))
    return sentences(sentence(asks), why)


def _about_the_leaf(own: Side, other: Side, progress: Progress) -> str:
    tree, node, stop = own.tree, own.node, own.tree.stop(own.node)
    leaf = tr_n(
        "{node} is a leaf of {count} row.",
        "{node} is a leaf of {count} rows.",
        int(tree.sizes[node]),
        node=node_name(node),
    )
    if own.is_raised:
        return sentences(leaf, tr("It stopped growing further down, and pruning raised it."))
    figures = pruning_worked(own.fit, node)
    if not figures and stop is Stop.PRUNED and tree.estimates:
        figures = _estimates(tree.estimates.weighed(node))
    elif stop is Stop.MIN_GAIN and (best := Candidates(tree, node, progress).winner):
        figures = tr(
            "Its best gain × its share of the rows is {gain} × {rows} ÷ {all} = {product}.",
            gain=measure(best.gain),
            rows=measure(tree.weights[node]),
            all=measure(tree.weights[0]),
            product=measure(best.gain * tree.weights[node] / tree.weights[0]),
        )
    elif stop in (Stop.MIN_SAMPLES_LEAF, Stop.NO_GAIN) and other.question:
        passed = objection(Candidates(tree, node, progress), other.question)
        figures = passed.text if passed and passed.ground is not Ground.TIE else ""
    return sentences(leaf, why_it_stopped(tree, node), figures)


def _estimates(weighed: Alternatives | None) -> str:
    if weighed is None:
        return ""
    leaf, subtree, branch = (measure(figure) for figure in weighed)
    return tr(
        "Estimated mistakes: {leaf} as a leaf, {subtree} as it grew, and {branch} as its largest "
        "branch. A smaller form wins if it is within {allowance}.",
        allowance=in_full(ALLOWANCE),
        leaf=leaf,
        subtree=subtree,
        branch=branch,
    )


def _about_the_wording(own: Side, question: Question, cause: Cause) -> str:
    tree = own.tree
    if cause is Cause.THRESHOLD:
        if tree.settings.criterion is Criterion.C45:
            return tr(
                "C4.5 lowers the threshold to the largest training value that is not above the "
                "middle of the gap."
            )
        return tr("The threshold is the middle of the gap between the rows on either side.")
    if empty := [*map(group_text, empty_branches(tree, own.node))]:
        return tr(
            "It keeps a branch for every category, though no row here is {categories}.",
            categories=listed(empty, most=4),
        )
    if question.named_branches:
        return tr("It has a branch for each category that its rows have.")
    return tr("Its questions are two-way.")

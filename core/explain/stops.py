"""Why a node is a leaf."""

from dataclasses import replace

from core.explain import labels
from core.explain.arithmetic import four_places, gain_text
from core.explain.pruning import why_it_was_pruned
from core.language import tr, tr_n
from core.progress import Progress
from core.tree.criteria import Criterion
from core.tree.grow import grow
from core.tree.kernels.c45 import fewest_on_a_side
from core.tree.kernels.growth import held_back
from core.tree.kernels.state import ASKS, GrowthRules
from core.tree.tree import Stop, Tree
from core.words import in_full, sentence, sentences


def why_it_stopped(tree: Tree, node: int) -> str:
    """Empty unless the node is a leaf."""
    settings = tree.settings
    is_c45 = settings.criterion is Criterion.C45
    match tree.stop(node):
        case Stop.EMPTY:
            return tr("No training row takes this branch.")
        case Stop.BY_HAND if labels.is_chosen_by_hand(tree, node):
            return tr("You chose its label.")
        case Stop.BY_HAND:
            return (
                tr("You made it a leaf.") if node in tree.pins else tr("You have not split it yet.")
            )
        case Stop.PURE:
            return tree.task.purity()
        case Stop.MAX_DEPTH:
            return tr("It has reached the maximum depth, {depth}.", depth=settings.max_depth)
        case Stop.MIN_SAMPLES_SPLIT:
            least = settings.fewest_to_split
            return tr("It has fewer than the {least} rows needed to split.", least=least)
        case Stop.NO_QUESTION:
            return tr("No column tells its rows apart.")
        case Stop.MIN_SAMPLES_LEAF:
            return _too_few_rows(tree, node, is_c45=is_c45)
        case Stop.NO_GAIN if is_c45:
            return tr("No column that C4.5 compares has a gain ratio above 0.")
        case Stop.NO_GAIN:
            return tr("No question saves a mistake.")
        case Stop.MIN_GAIN:
            gain = in_full(settings.min_gain)
            return tr(
                "Its best gain, weighted by its share of the rows, is below {gain}.", gain=gain
            )
        case Stop.MIN_RELATIVE_GAIN:
            return _below_the_relative_gain(tree, node)
        case Stop.MAX_LEAVES:
            return _out_of_leaves(tree, node)
        case Stop.NO_FEWER_MISTAKES:
            return tr("What grew below it made no fewer training mistakes, so C4.5 dropped it.")
        case Stop.PRUNED if settings.confidence is not None:
            confidence = in_full(settings.confidence)
            return tr("What grew below it was pruned, at confidence {value}.", value=confidence)
        case Stop.PRUNED:
            return why_it_was_pruned(settings)
        case Stop.RAISED:
            return tr("It was already a leaf when its branch was raised and it got more rows.")
    return ""


def why_it_is_a_leaf(tree: Tree, node: int) -> str:
    """`why_it_stopped`, to stand by itself."""
    reason = why_it_stopped(tree, node)
    return tr("Why it is a leaf: {reason}", reason=reason) if reason else ""


def has_stalled_on_mistakes(tree: Tree, node: int) -> bool:
    """Whether `what_gini_would_do` applies."""
    return tree.settings.criterion is Criterion.MISTAKES and tree.stop(node) is Stop.NO_GAIN


def what_gini_would_do(tree: Tree, node: int, progress: Progress) -> str:
    """Empty if Gini would stop at these rows too, under the same limits."""
    settings = tree.settings
    gini = replace(settings, criterion=Criterion.GINI, max_depth=1, max_leaves=None)
    unlimited = replace(gini, min_gain=0.0, min_relative_gain=0.0)
    stump = grow(tree.data, tree.rows(node), unlimited, progress=progress)
    root = grow(tree.data, tree.rows(0), replace(gini, max_depth=0), progress=progress)
    limits = GrowthRules(min_gain=settings.min_gain, min_relative_gain=settings.min_relative_gain)
    question = stump.question(0)
    if question is None or held_back(limits, stump.nodes[0], root.nodes[0]) != ASKS:
        return ""
    return sentences(
        sentence(tr("Gini would have gone on, with {question}", question=question.text)),
        tr("It rewards purer branches even when their labels stay the same.")
        if stump.gains[0]
        else tr("It asks even a question that gains nothing, as those below may gain."),
    )


def _too_few_rows(tree: Tree, node: int, *, is_c45: bool) -> str:
    least = tree.settings.min_samples_leaf
    if not is_c45:
        return tr("Every question would leave a branch with fewer than {least} rows.", least=least)
    return tr(
        "C4.5 allows no question here: a cut needs {fewest} or more rows on each side, and "
        "categories need two branches of {least} or more.",
        fewest=fewest_on_a_side(int(tree.sizes[node]), len(tree.classes), least),
        least=least,
    )


def _below_the_relative_gain(tree: Tree, node: int) -> str:
    share, root = tree.settings.min_relative_gain, float(tree.impurities[0])
    return tr(
        "Its best gain, weighted by its share of the rows, is {gain}. That is below {share} × the "
        "root's impurity = {share} × {root} = {least}.",
        gain=four_places(max(float(tree.nodes[node]["saving"] / tree.weights[0]), 0)),
        share=in_full(share),
        root=four_places(root),
        least=four_places(share * root),
    )


def _out_of_leaves(tree: Tree, node: int) -> str:
    most = tree.settings.max_leaves or 0
    gain = max(float(tree.nodes[node]["saving"] / tree.weights[node]), 0)
    return sentences(
        tr_n(
            "The tree may have only {count} leaf.",
            "The tree may have only {count} leaves, and the largest gain × rows is split first.",
            most,
        ),
        tr("Its best question is worth {gain}.", gain=gain_text(tree, node, gain)),
        tr("A question with more branches than there is room for is passed over.")
        if tree.settings.multiway and most > 1
        else "",
    )

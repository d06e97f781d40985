"""C4.5's estimated mistakes at a node, and what its pruning made of them, for a pencil to check."""

from core.explain.arithmetic import four_places
from core.language import tr
from core.tree.estimates import Alternatives, Estimates, Tally, z_for
from core.tree.kernels.confidence import ALLOWANCE, estimated_mistakes
from core.tree.tree import Stop, Tree
from core.words import in_a_row, in_full, measure, quoted

_MOST_LEAVES_WRITTEN = 8


def estimates_compared(tree: Tree, node: int) -> str:
    """The node's three forms, and which it took. Empty unless the pruning weighed it up."""
    if (estimates := tree.estimates) is None:
        return ""
    paragraphs = [why_it_was_raised(tree, node)]
    if weighed := _weighed(tree, estimates, node):
        forms = tr(
            "As a leaf: {leaf}\nAs a subtree: {subtree}\nAs its largest branch: {branch}",
            leaf=four_places(weighed.as_leaf),
            subtree=four_places(weighed.as_subtree),
            branch=four_places(weighed.as_branch),
        )
        paragraphs.append(f"{forms}\n{_outcome(is_pruned=tree.stop(node) is Stop.PRUNED)}")
    return "\n\n".join(filter(None, paragraphs))


def estimates_worked(tree: Tree, node: int) -> str:
    """The arithmetic of its estimates. Empty unless the tree is pruned by confidence."""
    if (estimates := tree.estimates) is None or not tree.sizes[node]:
        return ""
    paragraphs = [_as_a_leaf(_tally(tree, node), estimates.confidence)]
    if weighed := _weighed(tree, estimates, node):
        paragraphs.append(_as_a_subtree(estimates, node, weighed))
    return "\n\n".join(paragraphs)


def _tally(tree: Tree, node: int) -> Tally:
    size = int(tree.sizes[node])
    return Tally(size, size - int(tree.counts[node].max()))


def _weighed(tree: Tree, estimates: Estimates, node: int) -> Alternatives | None:
    """None too if raising has given it more rows since."""
    return estimates.weighed(node) if estimates.tally(node) == _tally(tree, node) else None


def why_it_was_raised(tree: Tree, node: int) -> str:
    """Empty unless the node's largest branch took its place."""
    estimates = tree.estimates
    if not estimates or tree.is_leaf[node] or (weighed := estimates.raised(node)) is None:
        return ""
    return tr(
        "This node first asked about {column}, with {subtree} estimated mistakes. Its largest "
        "branch, given all its rows, had {branch}. That is no more than {allowance} worse, so the "
        "branch was raised.",
        column=quoted(tree.data.features[estimates.replaced_feature(node)].name),
        subtree=four_places(weighed.as_subtree),
        branch=four_places(weighed.as_branch),
        allowance=in_full(ALLOWANCE),
    )


def _as_a_leaf(tally: Tally, confidence: float) -> str:
    n, total = tally.rows, four_places(_estimate(tally, confidence))
    if not tally.mistakes:
        working = f"{n} × (1 − {in_full(confidence)}^(1/{n})) = {total}"
        return tr("As a leaf, with no mistakes:\n{working}", working=working)
    z, f = measure(z_for(confidence)), measure((tally.mistakes + 0.5) / n, 6)
    bound = f"({f} + {z}²/{2 * n} + {z} × √({f} × (1 − {f})/{n} + {z}²/{4 * n * n}))"
    return tr(
        "As a leaf, with {mistakes} of {rows} wrong, and z = {z} for confidence {confidence}:"
        "\n{share}\n{working}",
        mistakes=tally.mistakes,
        rows=n,
        z=z,
        confidence=in_full(confidence),
        share=f"({tally.mistakes} + {in_full(0.5)})/{n} = {f}",
        working=f"{n} × {bound} / (1 + {z}²/{n}) = {total}",
    )


def _as_a_subtree(estimates: Estimates, node: int, weighed: Alternatives) -> str:
    leaves = [leaf for leaf in estimates.leaves_below(node) if leaf.rows]
    total = four_places(weighed.as_subtree)
    if len(leaves) > _MOST_LEAVES_WRITTEN:
        return tr("Its subtree's leaves add up to {total}.", total=total)
    terms = " + ".join(four_places(_estimate(leaf, estimates.confidence)) for leaf in leaves)
    return tr(
        "Its subtree, with {tallies} wrong:\n{working}",
        tallies=in_a_row(f"{leaf.mistakes}/{leaf.rows}" for leaf in leaves),
        working=f"{terms} = {total}",
    )


def _outcome(*, is_pruned: bool) -> str:
    allowance = in_full(ALLOWANCE)
    if is_pruned:
        return tr(
            "The leaf is no more than {allowance} worse than either, so it is pruned.",
            allowance=allowance,
        )
    return tr(
        "The subtree is better than both by over {allowance}, so it stays.", allowance=allowance
    )


def _estimate(tally: Tally, confidence: float) -> float:
    return estimated_mistakes(*tally, confidence, z_for(confidence))

"""C4.5's estimated mistakes at a node, and what its pruning made of them, for a pencil to check."""

from core.explain.arithmetic import four_places
from core.language import tr
from core.tree.estimates import Alternatives, Estimates, Tally, z_for
from core.tree.kernels.confidence import ALLOWANCE, estimated_mistakes
from core.tree.tree import Stop, Tree
from core.words import in_a_row, in_full, measure, quoted

_MOST_LEAVES_WRITTEN = 8


def estimates_worked(tree: Tree, node: int) -> list[str]:
    """Its paragraphs. There are none unless the tree is pruned by confidence."""
    if (estimates := tree.estimates) is None or not tree.sizes[node]:
        return []
    size, weighed = int(tree.sizes[node]), estimates.weighed(node)
    tally = Tally(size, size - int(tree.counts[node].max()))
    if weighed is None or estimates.tally(node) != tally:  # it has been given rows since
        return [_as_a_leaf(tally, estimates.confidence)]
    return [
        _as_a_leaf(tally, estimates.confidence),
        _as_a_subtree(estimates, node, weighed),
        tr(
            "Its largest branch, given all its rows: {total}.", total=four_places(weighed.as_branch)
        ),
        _outcome(is_pruned=tree.stop(node) is Stop.PRUNED),
    ]


def why_it_was_raised(tree: Tree, node: int) -> str:
    """Empty unless the node's question was chosen lower down, for fewer rows."""
    estimates = tree.estimates
    if estimates is None or tree.is_leaf[node] or not estimates.has_moved(node):
        return ""
    if (weighed := estimates.raised(node)) is None:
        return tr("Its question was chosen for fewer rows, before its branch was raised.")
    return tr(
        "It was raised. This node asked about {column}, with {subtree} estimated mistakes. Its "
        "largest branch, given all its rows, has {branch}. That is no more than {allowance} "
        "worse, so the branch took its place.",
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
        "Both are more than {allowance} worse than the subtree, so it stays.", allowance=allowance
    )


def _estimate(tally: Tally, confidence: float) -> float:
    return estimated_mistakes(*tally, confidence, z_for(confidence))

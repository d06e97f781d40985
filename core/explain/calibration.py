"""Words for how far the leaves' probabilities hold on test rows."""

from core.evaluate.calibration import CONFIDENCE, Calibration
from core.language import tr, tr_n, whole
from core.tree.tree import Tree
from core.words import decimals, node_name, percent, sentences


def axis_titles(tree: Tree, figures: Calibration) -> tuple[str, str]:
    """Across, and up."""
    if figures.positive is None:
        return tr("Training share of the leaf's label"), tr("Test share")
    return tr("Training share of {name}", name=tree.classes[figures.positive]), tr("Test share")


def about_the_leaves(figures: Calibration) -> str:
    """How many of them hold, and how many cannot be checked."""
    holding = tr_n(
        "In {holding} of {count} leaf, the training share is within the test rows' interval.",
        "In {holding} of {count} leaves, the training share is within the test rows' interval.",
        len(figures.leaves),
        holding=int(figures.holds.sum()),
    )
    untested = tr_n(
        "No test row reaches {count} other leaf.",
        "No test row reaches {count} other leaves.",
        figures.untested,
    )
    return sentences(holding, untested if figures.untested else "")


def about_one_leaf(tree: Tree, figures: Calibration, place: int) -> str:
    """Its two shares and its interval."""
    low, high = (decimals(end[place], 2) for end in figures.intervals)
    return tr_n(
        "Leaf {leaf} gives {name} {share}. In testing it is {hits} of {count} row, or {found}, "
        "with a {confidence} interval of {low} to {high}.",
        "Leaf {leaf} gives {name} {share}. In testing it is {hits} of {count} rows, or {found}, "
        "with a {confidence} interval of {low} to {high}.",
        int(figures.rows[place]),
        leaf=node_name(int(figures.leaves[place])),
        name=tree.classes[figures.classes[place]],
        share=decimals(figures.training_shares[place], 2),
        hits=int(figures.hits[place]),
        found=decimals(figures.test_shares[place], 2),
        confidence=percent(CONFIDENCE),
        low=low,
        high=high,
    )


def review_cells(tree: Tree, leaf: int) -> list[str]:
    """A leaf's name, its label, the label's share and its training rows."""
    label, share = tree.classes[tree.labels[leaf]], percent(tree.decisions.shares[leaf], 1)
    return [node_name(leaf), label, share, whole(tree.sizes[leaf])]

"""What each node's card says, on screen and in exported pictures."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import sqrt

from core.explain import node as about
from core.explain.arithmetic import four_places
from core.fit import Fit
from core.language import tr, whole
from core.words import decimals, in_a_row, measure, node_name


@dataclass(frozen=True)
class Card:
    """One node's texts and bar, in no particular size or place."""

    number: str
    title: str
    is_leaf: bool
    size: str
    share_of_root: float
    colour: int | None = None  # of a leaf's label
    mix: tuple[tuple[int, float], ...] = ()  # (colour, share) of each class that is present
    position: float | None = None  # of a mean, from the lowest target to the highest
    figures: str = ""
    named_counts: str = ""  # for a card with room to say so, if the figures are counts
    notes: tuple[str, ...] = ()
    badges: tuple[str, ...] = ()


def coloured_shares(fit: Fit, counts: Sequence[int]) -> tuple[tuple[int, float], ...]:
    """(colour, share) of each class that is present: the parts of a bar."""
    size = sum(counts)
    return tuple((fit.colours[label], count / size) for label, count in enumerate(counts) if count)


def card(fit: Fit, node: int, proportions: bool) -> Card:
    """With `proportions`, shares take the place of counts."""
    tree = fit.tree
    question, size = tree.question(node), int(tree.sizes[node])
    is_leaf = question is None
    names = (
        about.row_names(fit, tree.rows(node)) if is_leaf and size <= about.MOST_ROWS_NAMED else ""
    )
    plain = Card(
        number=node_name(node),
        title=question.asked if question else about.prediction(tree, node),
        is_leaf=is_leaf,
        size=f"n = {whole(size)}",
        share_of_root=size / int(tree.sizes[0]),
        notes=(names,) if names else (),
        badges=_badges(fit, node),
    )
    if tree.is_regression:
        targets, mean = tree.data.target.ordering, float(tree.means[node])
        low, high = targets.level(0), targets.level(targets.count - 1)
        spread = tr("sd {sd}", sd=measure(sqrt(tree.impurities[node]), 2))
        return replace(
            plain,
            title=measure(mean, 2) if is_leaf else plain.title,
            position=(mean - low) / (high - low or 1.0),
            figures=spread if is_leaf else tr("mean {mean}", mean=measure(mean, 2)),
        )
    counts = tree.counts[node].tolist()
    figures = in_a_row(decimals(count / size, 2) if proportions else count for count in counts)
    return replace(
        plain,
        colour=fit.colours[tree.labels[node]] if is_leaf else None,
        mix=coloured_shares(fit, counts),
        figures=figures,
        named_counts="" if proportions else tr("counts {counts}", counts=figures),
    )


def _badges(fit: Fit, node: int) -> tuple[str, ...]:
    tree, badges = fit.tree, []
    if node in tree.pins:
        loss = about.pin_loss(fit, node)
        badges.append(tr("pinned, loses {gain}", gain=four_places(loss)) if loss else tr("pinned"))
    badges += about.tie_marks(tree, node)
    if fit.needs_review[node]:
        badges.append(tr("mixed: review"))
    if not tree.is_leaf[node] and tree.gains[node] == 0:
        badges.append(tr("no gain"))
    return tuple(badges)

"""What each node's card says, on screen and in exported pictures."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import sqrt

from core.explain import node as about
from core.explain.arithmetic import four_places
from core.fit import Fit
from core.tree.tree import Path
from core.words import decimals, measure

HIDDEN = "?"


@dataclass(frozen=True)
class Veil:
    """What is hidden for "predict, then see", or while a question waits for its answer."""

    labels: bool = False
    vectors: bool = False
    depth: int | None = None  # nodes from this depth down keep their question to themselves
    revealed: frozenset[Path] = frozenset()
    locked: bool = False  # clicking reveals nothing

    @property
    def is_down(self) -> bool:
        return self.labels or self.vectors or self.depth is not None

    def closes(self, path: Path) -> bool:
        return self.depth is not None and len(path) >= self.depth and path not in self.revealed

    def covers(self, path: Path) -> bool:
        return self.closes(path) or ((self.labels or self.vectors) and path not in self.revealed)

    def revealing(self, path: Path) -> "Veil":
        return self if self.locked else replace(self, revealed=self.revealed | {path})


@dataclass(frozen=True)
class Card:
    number: str
    title: str
    is_leaf: bool
    size: str
    share_of_root: float
    colour: int | None = None  # of a leaf's label
    mix: tuple[tuple[int, float], ...] = ()  # (colour, share) of each class that is present
    position: float | None = None  # of a mean, from the lowest target to the highest
    caption: str = ""  # what `figures` are
    figures: str = ""
    notes: tuple[str, ...] = ()
    badges: tuple[str, ...] = ()


def coloured_shares(fit: Fit, counts: Sequence[int]) -> tuple[tuple[int, float], ...]:
    """(colour, share) of each class that is present: the parts of a bar."""
    size = sum(counts)
    return tuple((fit.colours[label], count / size) for label, count in enumerate(counts) if count)


def card(fit: Fit, node: int, proportions: bool) -> Card:
    tree = fit.tree
    question, size = tree.question(node), int(tree.sizes[node])
    is_leaf = question is None
    names = (
        about.row_names(fit, tree.rows(node)) if is_leaf and size <= about.MOST_ROWS_NAMED else ""
    )
    plain = Card(
        number=f"#{node + 1}",
        title=question.asked if question else about.prediction(tree, node),
        is_leaf=is_leaf,
        size=f"n = {size:,}",
        share_of_root=size / int(tree.sizes[0]),
        notes=(names,) if names else (),
        badges=_badges(fit, node),
    )
    if tree.is_regression:
        targets, mean = tree.data.target.ordering, float(tree.means[node])
        low, high = targets.level(0), targets.level(targets.count - 1)
        figure = sqrt(tree.impurities[node]) if is_leaf else mean
        return replace(
            plain,
            title=measure(mean, 2) if is_leaf else plain.title,
            position=(mean - low) / (high - low or 1.0),
            figures=f"{'sd' if is_leaf else 'mean'} {measure(figure, 2)}",
        )
    counts = tree.counts[node].tolist()
    return replace(
        plain,
        colour=fit.colours[tree.labels[node]] if is_leaf else None,
        mix=coloured_shares(fit, counts),
        caption="" if proportions else "counts ",
        figures=", ".join(
            decimals(count / size, 2) if proportions else str(count) for count in counts
        ),
    )


def veiled(shown: Card, veil: Veil, path: Path) -> Card:
    if not veil.covers(path):
        return shown
    shown = replace(shown, badges=())
    if veil.vectors:
        shown = replace(shown, mix=(), position=None, caption="", figures=HIDDEN, notes=())
    if veil.closes(path):
        return replace(shown, title=HIDDEN, is_leaf=False, colour=None, notes=())
    return replace(shown, title=HIDDEN, colour=None) if veil.labels and shown.is_leaf else shown


def _badges(fit: Fit, node: int) -> tuple[str, ...]:
    tree, badges = fit.tree, []
    if node in tree.pins:
        loss = about.pin_loss(fit, node)
        badges.append(f"pinned, loses {four_places(loss)}" if loss else "pinned")
    if tree.has_rivals(node):
        badges.append("tied split")
    if tree.is_leaf[node]:
        if tree.tied_classes(node):
            badges.append("tied label")
        if fit.needs_review[node]:
            badges.append("mixed: review")
    elif tree.gains[node] == 0:
        badges.append("no gain")
    return tuple(badges)

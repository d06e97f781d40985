"""What each node's card says, on screen and in exported pictures."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum
from math import sqrt
from typing import NamedTuple

from core.explain import labels, plain
from core.explain import node as about
from core.explain.arithmetic import score_text
from core.explain.level import Level
from core.fit import Fit
from core.language import tr, whole
from core.words import decimals, in_a_row, measure, node_name

_NAMES_SAMPLED = 20


class Part(Enum):
    """What cards may carry besides their question or label, and the words under a figure."""

    COUNTS = "counts"  # or the mean and spread of numbers
    PROPORTIONS = "proportions"
    BAR = "bar"
    N = "n"
    IMPURITY = "impurity"
    NUMBERS = "numbers"  # of the nodes
    NAMES = "names"  # of a leaf's rows
    MARKS = "marks"
    CAPTION = "caption"


USUAL_PARTS = frozenset(Part) - {Part.PROPORTIONS, Part.IMPURITY}


class Tint(NamedTuple):
    """What a colour stands for: a class, a value or, with neither, nothing."""

    colour: int | None = None  # a class's place in the palette
    position: float | None = None  # of a mean, from the lowest target to the highest


class Sign(Enum):
    """What stands in the round mark on a card's corner."""

    PIN = ""  # drawn, since the font has none
    TIE = "="
    REVIEW = "!"
    NO_GAIN = "0"
    NOT_THE_MAJORITY = "≠"


class Mark(NamedTuple):
    """Something to notice about a node, and a few words for it."""

    sign: Sign
    text: str


@dataclass(frozen=True)
class Card:
    """One node's texts and bar, in no particular size or place."""

    number: str
    title: str
    column: str = ""  # the name of the one that it asks about, which is part of the title
    is_leaf: bool = False
    is_hidden: bool = False
    has_label: bool = False  # whether its title is a class, which the user may choose
    size: str = ""
    tint: Tint = Tint()
    mix: tuple[tuple[int, float], ...] = ()  # (colour, share) of each class that is present
    figures: str = ""
    named_counts: str = ""  # the figures with their classes' names, if they are counts
    verdict: str = ""  # at the Simple level, which has no figures: how right a leaf is
    has_mistakes: bool = False
    names: str = ""  # of its rows
    notes: tuple[str, ...] = ()
    marks: tuple[Mark, ...] = ()

    @property
    def badges(self) -> tuple[str, ...]:
        """Its marks in words."""
        return tuple(mark.text for mark in self.marks)


@dataclass(frozen=True)
class ColourKey:
    """What a tree's colours mean: its classes, or else the two ends of its target's values."""

    classes: tuple[tuple[str, int], ...] = ()  # (name, colour), in class order
    target: str = ""
    lowest: str = ""
    highest: str = ""


def colour_key(fit: Fit) -> ColourKey:
    """For the legend."""
    if not fit.tree.is_regression:
        return ColourKey(tuple(fit.document.colours.items()))
    lowest, highest = (measure(end, 2) for end in fit.data.value_range)
    return ColourKey((), fit.data.target.name, lowest, highest)


def coloured_shares(fit: Fit, counts: Sequence[int]) -> tuple[tuple[int, float], ...]:
    """(colour, share) of each class that is present: the parts of a bar."""
    size = sum(counts)
    return tuple((fit.colours[label], count / size) for label, count in enumerate(counts) if count)


def tint(fit: Fit, node: int) -> Tint:
    """A leaf's label, or any node's mean."""
    tree = fit.tree
    if tree.is_regression:  # rounded, so that one row in thousands repaints nothing
        return Tint(position=round(float(fit.data.value_positions(tree.means[node])), 2))
    return Tint(colour=fit.colours[tree.labels[node]]) if tree.is_leaf[node] else Tint()


def card(fit: Fit, node: int, *, proportions: bool = False, level: Level = Level.FULL) -> Card:
    """With `proportions`, shares take the place of counts."""
    tree = fit.tree
    question, size = tree.question(node), int(tree.sizes[node])
    is_leaf = question is None
    bare = Card(
        number=node_name(node),
        title=plain.wording(tree, node, level).asked if question else about.prediction(tree, node),
        column=question.name if question else "",
        is_leaf=is_leaf,
        has_label=is_leaf and not tree.is_regression,
        size=tr("n = {count}", count=size),
        tint=tint(fit, node),
        names=row_names(fit, node) if is_leaf else "",
        marks=_marks(fit, node, level),
    )
    if level is Level.SIMPLE:
        return _simplified(bare, fit, node)
    if tree.is_regression:
        mean = _amount(float(tree.means[node]))
        if is_leaf:
            spread = _amount(sqrt(tree.impurities[node]))
            return replace(bare, title=mean, figures=tr("sd {sd}", sd=spread) if size else "")
        return replace(bare, figures=tr("mean {mean}", mean=mean))
    counts = tree.counts[node].tolist()
    mix = coloured_shares(fit, counts)
    if proportions:
        shares = tree.probabilities[node].tolist()
        return replace(bare, mix=mix, figures=in_a_row(decimals(share, 2) for share in shares))
    # "1,490, 711" would read as three counts.
    joined = " · ".join if max(tree.counts[0].tolist()) >= 1000 else in_a_row
    named = (
        named_count(count, name) for count, name in zip(counts, tree.classes, strict=True) if count
    )
    return replace(bare, mix=mix, figures=joined(map(whole, counts)), named_counts=in_a_row(named))


def _simplified(bare: Card, fit: Fit, node: int) -> Card:
    """Rows and mistakes, in place of counts."""
    tree, size = fit.tree, int(fit.tree.sizes[node])
    bare = replace(bare, size=plain.rows(size))
    if tree.is_regression:
        if not bare.is_leaf:
            return bare
        miss = tr("± {miss}", miss=_amount(sqrt(tree.impurities[node])))
        return replace(bare, title=_amount(float(tree.means[node])), verdict=miss if size else "")
    bare = replace(bare, mix=coloured_shares(fit, tree.counts[node].tolist()))
    if not bare.is_leaf or not size:
        return bare
    wrong = size - tree.decisions.rows_right.item(node)
    return replace(bare, verdict=plain.mistakes(wrong), has_mistakes=wrong > 0)


def row_names(fit: Fit, node: int) -> str:
    """The node's rows, if they are few and are named by words or letters, not by numbers."""
    names = fit.table.names
    if names is None or fit.tree.sizes[node] > about.MOST_ROWS_NAMED:
        return ""
    sample = "".join(names.texts(slice(_NAMES_SAMPLED)))
    are_words = sum(map(str.isalpha, sample)) > sum(map(str.isdigit, sample))
    return about.row_names(fit, fit.tree.rows(node)) if are_words else ""


def _amount(value: float) -> str:
    """Two decimals on every card, unless the number is far too small or large for that."""
    return decimals(value, 2) if not value or 0.1 <= abs(value) < 1e15 else measure(value, 2)


def named_count(count: int, label: str) -> str:
    """As in "5 bird"."""
    if label[:1].isalpha():
        return tr("{count} {label}", count=count, label=label)
    return tr("{count} of class {label}", count=count, label=label)


def _marks(fit: Fit, node: int, level: Level) -> tuple[Mark, ...]:
    """A tree that is grown by hand is all the user's choice, and no mark judges that."""
    tree, marks = fit.tree, []
    is_full, is_searched = level is Level.FULL, not tree.settings.by_hand
    if node in tree.pins and is_searched:
        marks.append(Mark(Sign.PIN, _pinned(fit, node, level)))
    if is_full:
        marks += [Mark(Sign.TIE, text) for text in about.tie_marks(tree, node)]
    if (is_full or node not in tree.pins) and labels.is_against_the_majority(tree, node):
        marks.append(Mark(Sign.NOT_THE_MAJORITY, tr("not the majority")))
    if fit.needs_review[node]:
        marks.append(Mark(Sign.REVIEW, tr("mixed: review")))
    if is_full and is_searched and not tree.is_leaf[node] and tree.gains[node] == 0:
        marks.append(Mark(Sign.NO_GAIN, tr("no gain")))
    return tuple(marks)


def _pinned(fit: Fit, node: int, level: Level) -> str:
    if labels.is_chosen_by_hand(fit.tree, node):
        return tr("label chosen by hand")
    loss = level is Level.FULL and about.pin_loss(fit, node)
    return (
        tr("pinned, loses {gain}", gain=score_text(fit.tree, node, loss)) if loss else tr("pinned")
    )

"""What each node's card says, on screen and in exported pictures."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum
from math import sqrt
from typing import NamedTuple

from core.explain import labels, plain
from core.explain import node as about
from core.explain.arithmetic import in_column, score_text
from core.explain.level import Level
from core.fit import Fit
from core.language import tr, tr_as, whole
from core.tree.criteria import Criterion
from core.tree.tree import Tree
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

    @property
    def caption(self) -> str:
        """Beside its tick."""
        return {
            Part.COUNTS: tr("Counts"),
            Part.PROPORTIONS: tr("Proportions"),
            Part.BAR: tr_as("a card's bar of class shares", "Bar"),
            Part.N: tr("Row total"),
            Part.IMPURITY: tr("Impurity"),
            Part.NUMBERS: tr("Node numbers"),
            Part.NAMES: tr("Row names"),
            Part.MARKS: tr_as("signs on a card, such as a pin", "Marks"),
            Part.CAPTION: tr("Caption"),
        }[self]

    def caption_for(self, tree: Tree, level: Level) -> str:
        """`caption`, or what this tree has in the place of counts."""
        if self is not Part.COUNTS:
            return self.caption
        if level is Level.SIMPLE:
            return (
                tr_as("noun: how far off a prediction is", "Misses")
                if tree.is_regression
                else tr("Mistakes")
            )
        return tr("Mean and sd") if tree.is_regression else self.caption


USUAL_PARTS = frozenset(Part) - {Part.PROPORTIONS, Part.IMPURITY}
_TELL_THE_MIX = frozenset({Part.COUNTS, Part.PROPORTIONS, Part.BAR})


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
    title: str  # empty if it is left to be filled in
    column: str = ""  # the name of the one that it asks about, which is part of the title
    is_leaf: bool = False
    is_hidden: bool = False
    has_label: bool = False  # whether its title is a class, which the user may choose
    size: str = ""
    tint: Tint = Tint()
    mix: tuple[tuple[int, float], ...] = ()  # (colour, share) of each class that is present
    has_bar: bool = True
    figures: str = ""
    more: tuple[str, ...] = ()  # further lines of figures: proportions, impurity
    has_gaps: bool = False  # among its figures, for a pupil to write in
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

    def without_figures(self) -> "Card":
        """With nothing that tells what its rows are, but for their number and a leaf's label."""
        return replace(
            self,
            tint=self.tint if self.is_leaf else Tint(),
            mix=(),
            figures="",
            more=(),
            named_counts="",
            verdict="",
            has_mistakes=False,
            names="",
            marks=(),
        )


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


def tint(fit: Fit, node: int, *, as_leaf: bool = False) -> Tint:
    """A leaf's label, or any node's mean."""
    tree = fit.tree
    if tree.is_regression:  # rounded, so that one row in thousands repaints nothing
        return Tint(position=round(float(fit.data.value_positions(tree.means[node])), 2))
    return Tint(colour=fit.colours[tree.labels[node]]) if as_leaf or tree.is_leaf[node] else Tint()


def card(
    fit: Fit,
    node: int,
    *,
    show: frozenset[Part] = USUAL_PARTS,
    places: int | None = None,
    level: Level = Level.FULL,
    as_leaf: bool = False,
) -> Card:
    """With `places` decimals, if that is given. `as_leaf` is the node before it was split."""
    tree = fit.tree
    question, size = None if as_leaf else tree.question(node), int(tree.sizes[node])
    is_leaf = question is None
    if question:
        title = plain.wording(tree, node, level, places).asked
    elif tree.is_regression:
        title = amount(float(tree.means[node]), places)
    else:
        title = about.prediction(tree, node)
    has_mix = not tree.is_regression and show & _TELL_THE_MIX
    bare = Card(
        number=node_name(node) if Part.NUMBERS in show else "",
        title=title,
        column=question.name if question else "",
        is_leaf=is_leaf,
        has_label=is_leaf and not tree.is_regression,
        size=size_text(size, level) if Part.N in show else "",
        tint=tint(fit, node, as_leaf=as_leaf),
        mix=coloured_shares(fit, tree.counts[node].tolist()) if has_mix else (),
        has_bar=Part.BAR in show,
        names=row_names(fit, node) if Part.NAMES in show and tree.is_leaf[node] else "",
        marks=_marks(fit, node, level) if Part.MARKS in show and not as_leaf else (),
    )
    if level is Level.SIMPLE:
        return _with_verdict(bare, fit, node, places) if Part.COUNTS in show else bare
    figures, named = _figures(fit, node, places, is_leaf) if Part.COUNTS in show else ("", "")
    more = []
    if Part.PROPORTIONS in show and not tree.is_regression:
        shares = tree.probabilities[node].tolist()
        more.append(in_a_row(decimals(share, 2 if places is None else places) for share in shares))
        figures = figures or more.pop()
    if Part.IMPURITY in show and size:
        more.append(impurity_text(tree, _impurity(tree, node, places)))
    return replace(bare, figures=figures, named_counts=named, more=tuple(more))


def parts_for(fit: Fit, level: Level) -> list[Part]:
    """Those that can make a difference to this tree's cards."""
    left_out = {Part.PROPORTIONS} if fit.tree.is_regression else set()
    if level is Level.SIMPLE:
        left_out = {Part.PROPORTIONS, Part.IMPURITY}
    if fit.table.names is None:
        left_out.add(Part.NAMES)
    return [part for part in Part if part not in left_out]


def size_text(size: int, level: Level) -> str:
    """As in "n = 11"."""
    return plain.rows(size) if level is Level.SIMPLE else tr("n = {count}", count=size)


def impurity_text(tree: Tree, value: str) -> str:
    """As in "Gini 0.4444"."""
    return tr("{impurity} {value}", impurity=tree.settings.criterion.impurity.short(), value=value)


def _impurity(tree: Tree, node: int, places: int | None) -> str:
    value = float(tree.impurities[node])
    if tree.settings.criterion is Criterion.MISTAKES:
        return score_text(tree, node, value)
    return in_column(value, tree.impurities.item(0)) if places is None else decimals(value, places)


def _figures(fit: Fit, node: int, places: int | None, is_leaf: bool) -> tuple[str, str]:
    """Its counts, without and with their classes' names; or else its mean or its spread."""
    tree = fit.tree
    if tree.is_regression and is_leaf:
        spread = amount(sqrt(tree.impurities[node]), places)
        return tr("sd {sd}", sd=spread) if tree.sizes[node] else "", ""
    if tree.is_regression:
        return tr("mean {mean}", mean=amount(float(tree.means[node]), places)), ""
    counts = tree.counts[node].tolist()
    # "1,490, 711" would read as three counts.
    joined = " · ".join if max(tree.counts[0].tolist()) >= 1000 else in_a_row
    named = (
        named_count(count, name) for count, name in zip(counts, tree.classes, strict=True) if count
    )
    return joined(map(whole, counts)), in_a_row(named)


def _with_verdict(bare: Card, fit: Fit, node: int, places: int | None) -> Card:
    """A leaf's mistakes, which the Simple level has in place of counts."""
    tree, size = fit.tree, int(fit.tree.sizes[node])
    if not bare.is_leaf or not size:
        return bare
    if tree.is_regression:
        miss = amount(sqrt(tree.impurities[node]), places)
        return replace(bare, verdict=tr("± {miss}", miss=miss))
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


def amount(value: float, places: int | None) -> str:
    """Unless told, two decimals on every card, if the number is not far too small or large."""
    if places is not None and abs(value) < 1e15:
        return decimals(value, places)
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

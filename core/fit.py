"""A document and the tree that it grows."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from core.arrays import Ints, Mask
from core.document.document import Document
from core.errors import InputError
from core.language import tr
from core.progress import Progress
from core.table.table import Table
from core.tree.candidates import Candidate, Candidates
from core.tree.dataset import Dataset
from core.tree.grow import estimate_cells, grow
from core.tree.pins import Pin
from core.tree.pruning import pruned
from core.tree.tasks import Predictions
from core.tree.tree import Tree
from core.words import quoted


@dataclass(frozen=True, eq=False)
class Member:
    """A tree's place in the forest, and what it drew."""

    number: int  # from 0
    copies: Ints  # of each row of the table


@dataclass(frozen=True, eq=False)
class Fit:
    """A document, its tree, and where each of its rows lands."""

    document: Document
    tree: Tree
    unpruned: Tree
    leaf_of_row: Ints  # for every row of the table, trained on or not
    best_at_pins: dict[int, Candidate | None]  # what the search would ask at each pinned node
    member: Member | None = None  # unless it is the document's own tree

    @property
    def table(self) -> Table:
        """The document's table."""
        return self.document.table

    @cached_property
    def colours(self) -> tuple[int, ...]:
        """Each class's place in the palette."""
        return tuple(self.document.colours.values())

    def relabelled(self, document: Document) -> Fit | None:
        """That document's fit with no search or routing, if it has this very tree."""
        settings = document.settings
        if not (
            self.document.differs_only_in(document, "settings", "forest", "notebook")
            and self.document.settings.grow_the_same_as(settings)
        ):
            return None
        if settings is self.document.settings:
            return replace(self, document=document)
        tree = replace(self.tree, settings=settings)
        unpruned = tree if self.unpruned is self.tree else replace(self.unpruned, settings=settings)
        return replace(self, document=document, tree=tree, unpruned=unpruned)

    # As a `Predictor`

    @property
    def data(self) -> Dataset:
        """The features and the target."""
        return self.tree.data

    @cached_property
    def predictions(self) -> Predictions:
        """For every row of the table."""
        return self.tree.predictions[self.leaf_of_row]

    @property
    def baseline(self) -> float:
        """The best single answer: the training mean, or the class that costs least."""
        tree = self.tree
        return (tree.means if tree.is_regression else tree.decisions.labels_by_rule).item(0)

    # By row, and by node

    @cached_property
    def is_wrong(self) -> Mask:
        """Rows whose class is known and is not the predicted one."""
        if self.tree.is_regression:
            return np.zeros(len(self.table), np.bool_)
        return np.asarray((self.predictions != self.tree.data.labels) & ~self.document.is_case)

    @cached_property
    def needs_review(self) -> Mask:
        """Leaves whose label has a share below the document's cut-off."""
        cutoff = self.document.review_below
        if cutoff is None or self.tree.is_regression:
            return np.zeros(len(self.tree), np.bool_)
        return self.tree.is_leaf & (self.tree.decisions.shares < cutoff)

    @property
    def sleeping_pins(self) -> list[Pin]:
        """The document's pins that no node of this tree uses."""
        return [pin for pin in self.document.pins if pin not in self.tree.pins.values()]

    def reaching(self, *nodes: int) -> Mask:
        """The rows of any kind that pass through one of these nodes."""
        below = np.zeros(len(self.tree), np.bool_)
        for node in nodes:
            below |= self.tree.is_within(slice(None), node)
        return below[self.leaf_of_row]

    def row_names(self, rows: Ints) -> list[str]:
        """The names of these rows, in the table's order."""
        return [self.table.row_name(row) for row in np.sort(rows).tolist()]


def fit(document: Document, progress: Progress | None = None) -> Fit:
    """Raises InputError, saying what is needed, if there is nothing to grow a tree on."""
    unpruned = grow(*training_data(document), document.settings, document.pins, progress)
    return fit_of(document, pruned(unpruned), unpruned, progress)


def training_data(document: Document) -> tuple[Dataset, Ints]:
    """The columns and the rows to learn from. Raises InputError if there are none."""
    if len(document.table) == 0:
        raise InputError(tr("The table has no rows. Add some, or open a file or a sample."))
    data = Dataset.of(document.table, document.settings.criterion.task)
    rows = np.flatnonzero(document.is_training)
    if len(rows) == 0 and document.is_case.all():
        raise InputError(
            tr(
                "No row has a value for {column} yet. Fill some in.",
                column=quoted(data.target.name),
            )
        )
    if len(rows) == 0:
        raise InputError(tr("Every row is a test row or is left out. Give some back to training."))
    return data, rows


def fit_of(document: Document, tree: Tree, unpruned: Tree, progress: Progress | None) -> Fit:
    """Send the rows that the tree did not grow on down it."""
    leaf_of_row = np.full(len(document.table), -1, np.int32)
    trained, leaves = tree.training_leaves()
    leaf_of_row[trained] = leaves
    others = np.flatnonzero(leaf_of_row < 0)
    leaf_of_row[others] = tree.route(others)
    best_at_pins = {node: Candidates(tree, node, progress).winner for node in tree.pins}
    return Fit(document, tree, unpruned, leaf_of_row, best_at_pins)


def cells_to_fit(document: Document) -> int:
    """About how many cells growing this document's tree reads, as a measure of the work."""
    return estimate_cells(len(document.table), document.table.features, document.settings)

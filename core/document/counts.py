"""Leaves given as counts, as in a textbook exercise, and the table that has just those leaves."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from itertools import count
from typing import TypeVar

import numpy as np

from core.arrays import NO_ROWS
from core.document.column_edits import following_class
from core.document.document import Document, Edit, no_change
from core.errors import InputError
from core.language import tr
from core.table.cells import category_entry
from core.table.columns import CategoryColumn, Role
from core.table.columns.categories import GroupQuestion
from core.table.limits import MAX_CLASSES, check_size
from core.table.table import Table
from core.tree.pins import Pin
from core.tree.settings import Settings
from core.words import quoted

MAX_LEAVES = 50
T = TypeVar("T")


@dataclass(frozen=True)
class Counts:
    """How many rows of each class each leaf has. Raises InputError if no table could have them."""

    classes: tuple[str, ...] = field(default_factory=lambda: (_class_name(1), _class_name(2)))
    leaves: tuple[str, ...] = ("A", "B")
    counts: tuple[tuple[int, ...], ...] = ((4, 1), (1, 4))  # [leaf][class]

    def __post_init__(self) -> None:
        if not 1 <= len(self.classes) <= MAX_CLASSES:
            raise InputError(
                tr("There must be at least one class, and at most {most}.", most=MAX_CLASSES)
            )
        if not 1 <= len(self.leaves) <= MAX_LEAVES:
            raise InputError(
                tr("There must be at least one leaf, and at most {most}.", most=MAX_LEAVES)
            )
        if len(set(self.classes) - {""}) < len(self.classes):
            raise InputError(tr("Each class needs a name of its own."))
        if len(set(self.leaves) - {""}) < len(self.leaves):
            raise InputError(tr("Each leaf needs a name of its own."))
        for leaf, line in zip(self.leaves, self.counts, strict=True):
            if sum(line) == 0:
                raise InputError(tr("Leaf {name} needs at least one row.", name=quoted(leaf)))
        check_size(sum(map(sum, self.counts)), 2)

    @classmethod
    def of(cls, document: Document) -> Counts | None:
        """The counts of a table that holds nothing else: two full category columns."""
        table = document.table
        if len(table.columns) != 2 or len(table.features) != 1 or not document.is_training.all():
            return None
        leaf, target = table.features[0], table.target
        if not isinstance(leaf, CategoryColumn) or not isinstance(target, CategoryColumn):
            return None
        if leaf.blanks.any() or not document.classes or not 0 < leaf.category_count <= MAX_LEAVES:
            return None
        tally = np.zeros((len(leaf.categories), len(target.categories)), np.int64)
        np.add.at(tally, (leaf.codes, target.codes), 1)
        lines = {
            name: tuple(line)
            for name, line in zip(leaf.categories, tally.tolist(), strict=True)
            if any(line)
        }
        return cls(target.categories, tuple(lines), tuple(lines.values()))

    def with_count(self, leaf: int, label: int, typed: str) -> Counts:
        """With one leaf's count of one class changed. Raises InputError if it is no count."""
        text = typed.strip() or "0"
        if not (text.isascii() and text.isdigit() and len(text) < 10):
            raise InputError(
                tr("A count is a whole number of rows, 0 or more, not {text}.", text=quoted(text))
            )
        line = _replaced(self.counts[leaf], label, int(text))
        return replace(self, counts=_replaced(self.counts, leaf, line))

    def with_class_name(self, label: int, typed: str) -> Counts:
        """With the class at this position renamed."""
        return replace(self, classes=_replaced(self.classes, label, category_entry(typed)))

    def with_leaf_name(self, leaf: int, typed: str) -> Counts:
        """With the leaf at this position renamed."""
        return replace(self, leaves=_replaced(self.leaves, leaf, category_entry(typed)))

    def with_another_class(self) -> Counts:
        """With one more class, of which no leaf has any rows."""
        name = next(
            name
            for n in count(len(self.classes) + 1)
            if (name := _class_name(n)) not in self.classes
        )
        return replace(
            self, classes=(*self.classes, name), counts=tuple((*line, 0) for line in self.counts)
        )

    def with_another_leaf(self) -> Counts:
        """With one more leaf, which has a row of each class."""
        names = (chr(ord("A") + n % 26) * (n // 26 + 1) for n in count())
        name = next(name for name in names if name not in self.leaves)
        return replace(
            self, leaves=(*self.leaves, name), counts=(*self.counts, (1,) * len(self.classes))
        )

    def without_class(self, label: int) -> Counts:
        """Without the class at this position."""
        counts = tuple(_without(line, label) for line in self.counts)
        return replace(self, classes=_without(self.classes, label), counts=counts)

    def without_leaf(self, leaf: int) -> Counts:
        """Without the leaf at this position."""
        return replace(self, leaves=_without(self.leaves, leaf), counts=_without(self.counts, leaf))

    def document(self, names: tuple[str, str] | None = None) -> Document:
        """A table of two columns, with these names, whose tree has just these leaves."""
        names = names or (tr("leaf"), tr("class"))
        cells = np.repeat(np.arange(len(self.leaves) * len(self.classes)), np.ravel(self.counts))
        columns = [
            CategoryColumn(
                id=id,
                name=names[id],
                role=role,
                declared=words,
                words=words,
                word_of_row=codes.astype(np.int32),
            )
            for id, role, words, codes in zip(
                (0, 1),
                (Role.FEATURE, Role.TARGET),
                (self.leaves, self.classes),
                np.divmod(cells, len(self.classes)),
                strict=True,
            )
        ]
        # The search leaves a pure root alone, so only a pin can give it leaves.
        is_pure = np.count_nonzero(np.sum(self.counts, axis=0)) == 1
        question = GroupQuestion(0, names[0], tuple((leaf,) for leaf in self.leaves), multiway=True)
        pins = (Pin((), question),) if is_pure and len(self.leaves) > 1 else ()
        return Document(tr("Table from counts"), Table.of(columns), Settings(multiway=True), pins)


def set_counts(document: Document, counts: Counts) -> Edit:
    """Replace the table by one with just these leaves. The criterion, tie rule and costs stay."""
    table = document.table
    if table.target is None or counts == Counts.of(document):
        return no_change(document)
    made = counts.document(names=(table.features[0].name, table.target.name))
    kept = ("criterion", "tie_rule", "costs", "grow_for_costs", "positive")
    settings = replace(made.settings, **{name: getattr(document.settings, name) for name in kept})
    after = replace(
        document.with_table(made.table),
        settings=settings,
        pins=made.pins,
        left_out_ids=NO_ROWS,
        test_ids=NO_ROWS,
    )
    for old, new in zip(document.classes, after.classes, strict=False):
        if old not in after.classes and new not in document.classes:
            after = following_class(after, old, new, merges=False)
    return Edit(tr("Change the counts"), after.with_usable_costs())


def _class_name(number: int) -> str:
    return tr("Class {number}", number=number)


def _replaced(items: tuple[T, ...], place: int, item: T) -> tuple[T, ...]:
    return (*items[:place], item, *items[place + 1 :])


def _without(items: tuple[T, ...], place: int) -> tuple[T, ...]:
    return items[:place] + items[place + 1 :]

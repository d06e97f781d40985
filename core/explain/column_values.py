"""What one column holds: its values with their counts by class, or else a summary."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from core.arrays import Ints
from core.document.document import Document
from core.language import tr, tr_n
from core.table.columns import CategoryColumn, Column, NumberColumn, Role
from core.words import measure, sentences

_MOST_CATEGORIES = 100  # past which only the commonest are listed
_COMMONEST = 10
_MOST_NUMBERS = 10  # past which they are summed up instead


class Value(NamedTuple):
    """One of a column's values, and the rows that have it."""

    name: str
    rows: int
    length: float  # of its bar, as a share of the longest; rows without a target add nothing
    mix: tuple[tuple[int, float], ...]  # each class's colour and share
    position: float | None  # of the rows' mean target on the colour scale, for regression
    detail: str  # the bar in words


@dataclass(frozen=True)
class ColumnValues:
    """All that the side panel says of a column's cells."""

    values: tuple[Value, ...] = ()
    can_reorder: bool = False
    figures: tuple[tuple[str, str], ...] = ()  # captions and amounts, in place of values
    remark: str = ""  # on the blanks, and on values that are not listed


def values_of(document: Document, column: Column) -> ColumnValues:
    """Over all the table's rows. It never sorts the texts of a column that has many."""
    blanks = int(np.count_nonzero(column.blanks))
    remark = tr_n("{count} row is blank.", "{count} rows are blank.", blanks) if blanks else ""
    if isinstance(column, CategoryColumn) and column.category_count > _MOST_CATEGORIES:
        unlisted = tr(
            "These are the commonest of {count} different values.", count=column.category_count
        )
        return ColumnValues(_commonest(document, column), remark=sentences(unlisted, remark))
    if not isinstance(column, CategoryColumn) and blanks == len(column):
        return ColumnValues(remark=remark)
    has_classes = column.role is Role.TARGET and bool(document.classes)
    can_reorder = isinstance(column, CategoryColumn) or has_classes
    if can_reorder or (column.holds_amounts and column.ordering.count <= _MOST_NUMBERS):
        listed = column.as_categories
        values = _tallied(document, listed.categories, listed.codes)
        return ColumnValues(values, can_reorder and len(values) > 1, remark=remark)
    assert not isinstance(column, CategoryColumn)
    return ColumnValues(figures=tuple(column.figures.items()), remark=remark)


def _commonest(document: Document, column: CategoryColumn) -> tuple[Value, ...]:
    counts = np.bincount(column.word_of_row + 1)[1:]
    words = np.argsort(-counts, kind="stable")[:_COMMONEST]
    places = np.full(len(column.words) + 1, -1)
    places[words] = np.arange(len(words))
    names = tuple(column.words[word] for word in words.tolist())
    return _tallied(document, names, places[column.word_of_row])


def _tallied(document: Document, names: tuple[str, ...], codes: Ints) -> tuple[Value, ...]:
    """`codes` has each row's place in `names`, or -1."""
    target, is_listed = document.table.target, codes >= 0
    counts = np.bincount(codes[is_listed], minlength=len(names))
    rows = np.flatnonzero(is_listed & ~document.is_case)
    sizes = np.bincount(codes[rows], minlength=len(names))
    values = [
        Value(name, int(count), float(size / max(sizes.max(), 1)), (), None, "")
        for name, count, size in zip(names, counts, sizes, strict=True)
    ]
    if target is not None and (classes := len(document.classes)):
        pairs = codes[rows] * classes + target.as_categories.codes[rows]
        by_class = np.bincount(pairs, minlength=len(names) * classes).reshape(-1, classes)
        return tuple(_by_class(document, *both) for both in zip(values, by_class, strict=True))
    if isinstance(target, NumberColumn) and len(rows):
        means = np.bincount(codes[rows], target.values[rows] / sizes[codes[rows]], len(names))
        return tuple(_by_mean(target, *both) for both in zip(values, means.tolist(), strict=True))
    return tuple(values)


def _by_class(document: Document, value: Value, counts: Ints) -> Value:
    present = [(document.classes[label], int(counts[label])) for label in np.flatnonzero(counts)]
    total = int(counts.sum())
    return value._replace(
        mix=tuple((document.colours[name], count / total) for name, count in present),
        detail="\n".join(tr("{name}: {count}", name=name, count=count) for name, count in present),
    )


def _by_mean(target: NumberColumn, value: Value, mean: float) -> Value:
    if not value.length:
        return value
    low, high = target.ordering.level(0), target.ordering.level(target.ordering.count - 1)
    return value._replace(
        position=float(np.clip((mean - low) / (high - low or 1.0), 0, 1)),
        detail=tr("Mean {target}: {mean}", target=target.name, mean=measure(mean, 2)),
    )

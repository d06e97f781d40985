"""Features that alone give the target away, as one that was recorded after the event does."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from core.arrays import Floats, Ints
from core.document.column_edits import set_role
from core.document.document import Document
from core.document.note import Note
from core.language import tr
from core.table.columns import CategoryColumn, Column, NumberColumn, Role
from core.table.limits import MAX_CLASSES
from core.words import quoted

_FEWEST_ROWS = 20  # in fewer, a perfect feature is what a worked example is made to have
_FEWEST_OUTSIDE_THE_COMMONEST = 5
_ROWS_A_VALUE = 4  # with fewer, values tell rows apart and so are pure by luck
_TRIED_FIRST = 100  # rows, which are enough to clear nearly every column


def leak_notes(document: Document, columns: Sequence[Column]) -> list[Note]:
    """For each of these that is a feature, and predicts every row's target by itself.

    A sample's own columns and generated ones are known to be sound, and are passed over.
    """
    target, is_ours = document.table.target, bool(document.credit or document.population)
    suspects = [c for c in columns if c.role is Role.FEATURE and (c.origin.formula or not is_ours)]
    if target is None or not suspects:
        return []
    return [
        Note(
            tr(
                "{column} alone predicts {target} perfectly. If it is only known afterwards, "
                "it is a leak.",
                column=quoted(column.name),
                target=quoted(target.name),
            ),
            tr("Ignore it"),
            partial(set_role, column_id=column.id, role=Role.IGNORED),
            partial(_stands, target, column),
            caption=tr("a leak?"),
        )
        for column in _perfect(document, suspects)
    ]


class LeakWatch:
    """It looks at each feature of one table once for each target, so edits cost it nothing."""

    def __init__(self) -> None:
        self._table_id = ""
        self._seen: set[tuple[int, int]] = set()
        self._found: list[Note] = []

    def notes(self, document: Document) -> list[Note]:
        """On the leaks that stand, and have not been dismissed."""
        if document.table_id != self._table_id:
            self._table_id, self._seen, self._found = document.table_id, set(), []
        if (target := document.table.target) is None:
            return []
        unseen = [one for one in document.table.features if (target.id, one.id) not in self._seen]
        self._seen.update((target.id, one.id) for one in unseen)
        self._found += leak_notes(document, unseen)
        return [note for note in self._found if note.stands(document)]

    def dismiss(self, note: Note) -> None:
        self._found = [other for other in self._found if other is not note]


def _stands(target: Column, column: Column, document: Document) -> bool:
    table = document.table
    if table.target is None or table.target.id != target.id or not table.has_column(column.id):
        return False
    now = table.column(column.id)
    is_unchanged = now is column and table.target is target
    return is_unchanged or (now.role is Role.FEATURE and bool(_perfect(document, [now])))


def _perfect(document: Document, columns: Sequence[Column]) -> list[Column]:
    target, rows = document.table.target, np.flatnonzero(document.is_training)
    if target is None or len(rows) < _FEWEST_ROWS:
        return []
    if document.classes:
        labels = target.as_categories.codes[rows]
    elif isinstance(target, NumberColumn):
        labels = target.ordering.ranks[rows]
    else:
        return []
    is_commonest = labels == np.bincount(labels).argmax()
    groups = np.flatnonzero(is_commonest), np.flatnonzero(~is_commonest)
    if len(groups[1]) < _FEWEST_OUTSIDE_THE_COMMONEST:
        return []
    some = np.concatenate([group[:: len(group) // _TRIED_FIRST + 1] for group in groups])
    few = min(MAX_CLASSES, len(rows) // _ROWS_A_VALUE)
    tells = partial(_tells, few=few, has_few_classes=0 < len(document.classes) <= few)
    return [
        column
        for column in columns
        if tells(column, rows[some], labels[some]) and tells(column, rows, labels)
    ]


def _tells(column: Column, rows: Ints, labels: Ints, *, few: int, has_few_classes: bool) -> bool:
    """Whether each value has one label, and they are few or else follow the labels' order."""
    cells: Floats | Ints = (
        column.word_of_row if isinstance(column, CategoryColumn) else column.values
    )
    values = np.where(column.blanks[rows], np.inf, cells[rows])
    order = np.argsort(values)
    values, labels = values[order], labels[order]
    is_step, rises = values[1:] != values[:-1], np.diff(labels)
    if rises[~is_step].any():
        return False
    if np.count_nonzero(is_step) < few:
        return True
    if isinstance(column, CategoryColumn):
        return False
    filled = labels[values < np.inf]
    rises = np.diff(filled)
    if has_few_classes:  # each has one stretch of the column to itself
        return bool(np.count_nonzero(rises) < len(np.unique(filled)))
    return bool(np.all(rises >= 0) or np.all(rises <= 0))

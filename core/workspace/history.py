"""Undo and redo: a list of documents, bounded by the memory that they hold."""

from collections.abc import Callable
from dataclasses import replace

from core.document.document import Document, Edit, no_change
from core.table.columns import Column

MOST_BYTES = 56 * 2**20
MOST_STEPS = 5_000


class History:
    """Every step that can be undone or redone, and which of them is the present one."""

    def __init__(self, document: Document) -> None:
        self._steps = [no_change(document)]
        self._costs = [0]  # what each step keeps alive that the next has replaced
        self._now = 0

    @property
    def document(self) -> Document:
        return self._steps[self._now].document

    @property
    def undo_name(self) -> str | None:
        """Of the edit that undo would take back; None if there is none."""
        return self._steps[self._now].name if self._now else None

    @property
    def previous(self) -> Document:
        """What undo would go back to."""
        return self._steps[max(self._now - 1, 0)].document

    @property
    def redo_name(self) -> str | None:
        return self._steps[self._now + 1].name if self._now + 1 < len(self._steps) else None

    def push(self, edit: Edit) -> None:
        """Add a step, in place of any that were undone."""
        if self._now and edit.run is not None and edit.run == self._steps[self._now].run:
            self._now -= 1
        if self._now:  # the step just before keeps its orders, so that one undo is instant
            for column in _replaced(self._steps[self._now - 1].document, self.document):
                column.forget_ordering()
        self._costs[self._now :] = [_replaced_bytes(self.document, edit.document), 0]
        self._steps[self._now + 1 :] = [edit]
        # However large the last edit was, it can be undone.
        while len(self._steps) > 2 and (
            sum(self._costs) > MOST_BYTES or len(self._steps) > MOST_STEPS
        ):
            del self._steps[0], self._costs[0]
        self._now = len(self._steps) - 1

    def move(self, by: int) -> None:
        """Undo is -1, and redo 1."""
        self._now += by

    def amend(self, change: Callable[[Document], Document]) -> None:
        """Change every step alike, so that no undo takes the change back."""
        self._steps = [replace(step, document=change(step.document)) for step in self._steps]


def _replaced(old: Document, new: Document) -> set[Column]:
    return set(old.table.columns).difference(new.table.columns)


def _replaced_bytes(old: Document, new: Document) -> int:
    columns = sum(column.nbytes for column in _replaced(old, new))
    marks = (
        (old.test_ids, new.test_ids),
        (old.left_out_ids, new.left_out_ids),
        (old.table.row_ids, new.table.row_ids),
    )
    return columns + 4 * len(old.table) + sum(was.nbytes for was, now in marks if was is not now)

"""The draft on the desk: its undo history, the step that is open, and whether it is saved."""

from collections.abc import Hashable
from dataclasses import replace
from pathlib import Path

from core.document.document import Document
from core.teach.authoring.draft import Draft, DraftStep, new_lesson_id
from core.teach.authoring.set_ups import are_alike

_MOST_STEPS = 1_000


class Desk:
    """A draft's history is its own, so that undoing in the window never takes words away."""

    def __init__(self, draft: Draft, path: Path | None = None, *, is_saved: bool = True) -> None:
        self.path = path  # where Save writes
        self.saved = draft if is_saved else None
        self.place = 0
        self._drafts, self._now = [draft], 0
        self._places = [(0, 0)]  # for each draft: that was open before its edit, and after
        self._run: Hashable = None

    @property
    def draft(self) -> Draft:
        return self._drafts[self._now]

    @property
    def step(self) -> DraftStep | None:
        """The one that is open, if there are any."""
        return self.draft.steps[self.place] if self.draft.steps else None

    @property
    def is_unsaved(self) -> bool:
        """A title alone is nothing to save."""
        return self.draft is not self.saved and bool(self.draft.steps)

    @property
    def can_undo(self) -> bool:
        return self._now > 0

    @property
    def can_redo(self) -> bool:
        return self._now + 1 < len(self._drafts)

    def turn_to(self, place: int) -> None:
        """Open that step, or the nearest that there is."""
        self.place, self._run = max(min(place, len(self.draft.steps) - 1), 0), None

    def change(self, draft: Draft, place: int | None = None, run: Hashable = None) -> None:
        """Edits in a row that have the same `run`, such as letters in one box, undo as one."""
        before = self.place
        if run is None or run != self._run or self.draft is self.saved:
            self._now += 1
        self._drafts[self._now :] = [draft]
        self.turn_to(before if place is None else place)
        self._places[self._now :], self._run = [(before, self.place)], run
        if self._now > _MOST_STEPS:
            del self._drafts[0], self._places[0]
            self._now -= 1

    def undo(self) -> None:
        if self.can_undo:
            self._now -= 1
            self.turn_to(self._places[self._now + 1][0])

    def redo(self) -> None:
        if self.can_redo:
            self._now += 1
            self.turn_to(self._places[self._now][1])

    def mark_saved(self, draft: Draft, path: Path, lesson_id: str) -> None:
        """`draft` was written under this id, which it keeps whatever is undone."""
        renamed = {one: replace(one, id=lesson_id) for one in (draft, *self._drafts)}
        self._drafts = [renamed[one] for one in self._drafts]
        self.saved, self.path = renamed[draft], path

    def has_saved(self, document: Document) -> bool:
        """Whether the lesson's file has all of this, as the set-up of one of its steps."""
        if not (self.saved and self.path) or document.title in dict(self.saved.left_out):
            return False
        return any(are_alike(step.set_up, document) for step in self.saved.steps)

    def id_for(self, path: Path) -> str:
        """A copy under another name is another lesson, whose answers must be kept apart."""
        return self.draft.id if self.path in (None, path) else new_lesson_id()

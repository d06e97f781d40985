"""A lesson that is being written. It is immutable, and its steps need not be finished."""

import uuid
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from core.document.document import Document
from core.errors import InputError
from core.explain.level import Level
from core.formats.disk import write_whole
from core.language import tr
from core.progress import Progress
from core.teach.authoring import privacy
from core.teach.authoring.set_ups import are_alike, captured
from core.teach.lesson_file import (
    SET_UP_KEYS,
    Lesson,
    LessonStep,
    check_length,
    lesson_from_text,
    load_unfinished,
    set_up_part,
)
from core.teach.lesson_writing import text_of
from core.teach.schema import read
from core.words import one_line

_LETTERS_IN_A_NAME = 60


def new_lesson_id() -> str:
    """An id that no other lesson has."""
    return uuid.uuid4().hex


@dataclass(frozen=True, eq=False)
class DraftStep:
    """A step with its whole set-up, so that moving or deleting another never changes it."""

    set_up: Document
    keys: Mapping[str, Any] = field(default_factory=dict)  # as a file has them, but for `table`
    restarts: bool = False  # even where it could carry on from the step before

    @property
    def name(self) -> str:
        """Its title, or else how its words start."""
        words = self.keys.get("text") or self.keys.get("ask", {}).get("text", "")
        return one_line(self.keys.get("title") or words[:_LETTERS_IN_A_NAME])

    def finished(self) -> LessonStep:
        """Raises InputError, saying what it lacks."""
        return read(dict(self.keys), LessonStep)

    def after(self, earlier: Document) -> Document:
        """That set-up, with the changes that a step written by hand may make to it."""
        return set_up_part(self.keys).applied_to(earlier)


@dataclass(frozen=True, eq=False)
class Draft:
    """Steps are given by their places, from 0."""

    title: str = ""
    level: Level | None = None
    steps: tuple[DraftStep, ...] = ()
    id: str = field(default_factory=new_lesson_id)
    own_table: bool = False  # as a lesson's
    extra_columns: tuple[str, ...] = ()  # the spare ones that pupils are to get all the same

    @classmethod
    def load(cls, path: Path, progress: Progress | None = None) -> "Draft":
        """Any lesson's file, finished or not. One of our own becomes a copy."""
        lesson, written = load_unfinished(path, progress)
        steps, set_up = [], lesson.document
        for step, table, keys in zip(lesson.steps, lesson.tables, written, strict=True):
            restarts = step.table is not None
            set_up = step.applied_to(table if restarts else set_up)
            steps.append(DraftStep(set_up, _without(keys, "table"), restarts))
        own_id = new_lesson_id() if lesson.is_built_in else lesson.id
        return cls(
            lesson.title, lesson.level, tuple(steps), own_id, lesson.own_table, lesson.extra_columns
        )

    def carries_on(self, place: int) -> bool:
        """Whether the pupil keeps what they did in the step before."""
        step = self.steps[place]
        if place == 0 or step.restarts:
            return False
        try:
            return are_alike(step.after(self.steps[place - 1].set_up), step.set_up)
        except InputError:
            return False

    # Edits

    def with_new_step(self, place: int, window: Document, **keys: object) -> "Draft":
        """It starts as the window is now."""
        before, after = self.steps[:place], self.steps[place:]
        is_same = before and are_alike(before[-1].set_up, window)
        step = DraftStep(before[-1].set_up if is_same else captured(window), _given(keys))
        return replace(self, steps=(*before, step, *after))

    def with_keys(self, place: int, **keys: object) -> "Draft":
        """A key that is given as None, or empty, is taken away."""
        step = self.steps[place]
        return self._with_step(place, replace(step, keys=_given({**step.keys, **keys})))

    def with_set_up(self, place: int, window: Document) -> "Draft":
        """The step starts as the window is now."""
        step = self.steps[place]
        row = step.keys.get("select_row")
        is_kept = window.title == step.set_up.title and len(window.table) >= len(step.set_up.table)
        keys = _without(step.keys, *SET_UP_KEYS) | {"select_row": row if is_kept else None}
        return self._followed(place, replace(step, set_up=captured(window), keys=_given(keys)))

    def with_carrying_on(self, place: int, *, carries_on: bool) -> "Draft":
        """To carry on, a step gives up its own set-up for that of the step before."""
        step = replace(self.steps[place], restarts=not carries_on)
        if carries_on:
            step = replace(step, set_up=step.after(self.steps[place - 1].set_up))
        return self._followed(place, step)

    def moved(self, place: int, to: int) -> "Draft":
        """With the step at another place."""
        steps = list(self.steps)
        steps.insert(to, steps.pop(place))
        return replace(self, steps=tuple(steps))

    def without(self, place: int) -> "Draft":
        """With the step deleted."""
        return replace(self, steps=self.steps[:place] + self.steps[place + 1 :])

    def _with_step(self, place: int, step: DraftStep) -> "Draft":
        return replace(self, steps=(*self.steps[:place], step, *self.steps[place + 1 :]))

    def _followed(self, place: int, step: DraftStep) -> "Draft":
        """With this step replaced, and its new set-up passed to the steps that carry on from it."""
        draft = self._with_step(place, step)
        for later in range(place + 1, len(self.steps)):
            if not self.carries_on(later):
                break
            own = self.steps[later]
            try:
                step = replace(own, set_up=own.after(step.set_up))
            except InputError:  # its own changes do not suit the new table, so it keeps the old
                break
            draft = draft._with_step(later, step)
        return draft

    # As a lesson

    @property
    def full_title(self) -> str:
        """Its title, or a stand-in while it has none."""
        return self.title.strip() or tr("My lesson")

    @property
    def flaw(self) -> tuple[int, str] | None:
        """The place of the first step that is not finished, and what it lacks."""
        for place, step in enumerate(self.steps):
            try:
                step.finished()
            except InputError as error:
                return place, str(error)
        return None

    @property
    def spare_columns(self) -> list[tuple[str, str]]:
        """Each by its table's title and its name: those that no step uses."""
        return privacy.spare_columns((step.set_up, step.keys) for step in self.steps)

    @property
    def left_out(self) -> list[tuple[str, str]]:
        """The spare columns that pupils do not get."""
        return [one for one in self.spare_columns if one[1] not in self.extra_columns]

    def text(self, progress: Progress | None = None, *, is_whole: bool = False) -> str:
        """The text of its file. Raises InputError if there can be none.

        Only a copy that stays with its writer `is_whole`, with the columns that are left out.
        """
        if not self.steps:
            raise InputError(tr("Add a step first."))
        left_out = [] if is_whole else self.left_out
        tables: dict[Document, Document] = {}
        starts = [None if self.carries_on(at) else one.set_up for at, one in enumerate(self.steps)]
        for own in filter(None, starts):
            # Steps that were written by hand, and then moved, can differ under one id.
            is_taken = any(own.table_id == other.table_id for other in tables)
            unique = f"{own.table_id}-{len(tables)}"
            given = privacy.without(left_out, own)
            tables.setdefault(own, replace(given, table_id=unique) if is_taken else given)
        first, *later = (own and tables[own] for own in starts)
        spare = {name for _, name in self.spare_columns}
        text = text_of(
            {
                "id": self.id,
                "title": self.full_title,
                "level": self.level,
                "table": first,
                "own_table": self.own_table or None,
                "extra_columns": [one for one in self.extra_columns if one in spare] or None,
            },
            [
                {**privacy.with_rows_numbered(left_out, step.set_up, step.keys), "table": table}
                for step, table in zip(self.steps, [None, *later], strict=True)
            ],
            progress,
        )
        try:
            check_length(text)
        except InputError as error:
            raise InputError(tr("The lesson could not be saved. {cause}", cause=error)) from None
        return text

    def save(self, path: Path, progress: Progress | None = None, *, is_whole: bool = False) -> None:
        """Write its `text`, or raise InputError and leave the path untouched."""
        write_whole(path, [self.text(progress, is_whole=is_whole).encode("utf-8")])

    def lesson(self, progress: Progress | None = None) -> Lesson:
        """Just as a pupil would get it from the file. Raises InputError if it is not finished."""
        return lesson_from_text(self.text(progress), self.full_title, progress)


def _given(keys: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in keys.items() if value not in (None, "", {}, [])}


def _without(keys: Mapping[str, Any], *names: str) -> dict[str, Any]:
    return {key: value for key, value in keys.items() if key not in names}

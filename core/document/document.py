"""The immutable document. Every change is a function from one to the next."""

from __future__ import annotations

import uuid
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from itertools import count

import numpy as np

from core.arrays import NO_ROWS, Ints, Mask
from core.document.records import (
    ForestSettings,
    KeptPlot,
    LessonProgress,
    Mistakes,
    Population,
    Sampling,
)
from core.errors import InputError
from core.table.origin import Origin
from core.table.table import Table
from core.tree.costs import Costs
from core.tree.dataset import classes_of
from core.tree.pins import Pin
from core.tree.settings import Settings

FROM_A_LESSON = "lesson:"  # starts the id of a table that a lesson brought


def new_table_id() -> str:
    """An id that no other table has."""
    return uuid.uuid4().hex


@dataclass(frozen=True, eq=False)
class JournalEntry:
    """A tree that the student kept, with what was said of it then."""

    snapshot: Document  # with an empty notebook of its own
    first_question: str
    scores: str
    change: str  # since the entry before
    sentence: str = ""  # the student's own
    mistakes: Mistakes | None = None  # None for regression, and in the oldest files
    plot: KeptPlot | None = None  # if that is what was kept, rather than the tree itself


@dataclass(frozen=True)
class Answer:
    """One question put to the student, in practice or in a lesson. It may have no attempts."""

    question: str
    attempts: tuple[str, ...]  # as the judge reads them; none are taken after Show me
    is_right: bool | None  # of the last attempt; None for an essay, or if it could not be read
    working: str = ""  # only once the student has seen it
    lesson_id: str = ""  # empty in practice
    lesson_title: str = ""
    step: int = 0  # from 1; 0 in practice
    language: str = ""  # the code of the one that it was asked in
    is_first_right: bool | None = None
    was_shown: bool = False  # by Show me
    is_late: bool = False  # it was skipped, and its answer came into view, so it earns no mark
    is_essay: bool = False
    captions: tuple[str, ...] = ()  # of the attempts, where they are stored in another form
    written_at: float = field(default=0.0, compare=False)  # an essay's last change, in seconds
    # The document as it stood at the last attempt, with an empty notebook. None in older files.
    asked_of: Document | None = field(default=None, compare=False)

    @property
    def key(self) -> tuple[str, int | str]:
        """A lesson's step has one answer, however it is worded. Practice has only the words."""
        return self.lesson_id, self.step if self.lesson_id else self.question

    @property
    def is_skipped(self) -> bool:
        return not self.attempts

    @property
    def said(self) -> tuple[str, ...]:
        """The attempts as a reader is shown them."""
        return self.captions or self.attempts


@dataclass(frozen=True)
class Notebook:
    """The student's own work, which stays with them when another table takes over."""

    student: str = ""
    entries: tuple[JournalEntry, ...] = ()
    answers: tuple[Answer, ...] = ()
    lessons: tuple[LessonProgress, ...] = ()  # in the order that they were begun
    running: str = ""  # the id of the lesson that is on show, and resumes with the project
    # Given at the first attempt, so that two students' work is never taken for one's.
    id: str = field(default="", compare=False)
    set_aside: tuple[Document, ...] = ()  # lessons' tables and trees, as the student left them

    @property
    def work(self) -> tuple[object, ...]:
        """What it would be a loss to lose. The step that a lesson is open at is not."""
        come = [(one.id, one.reached, one.is_finished) for one in self.lessons]
        return self.student, self.entries, self.answers, [one for one in come if any(one[1:])]

    @property
    def has_work(self) -> bool:
        return any(self.work)

    @property
    def trees(self) -> list[JournalEntry]:
        """The entries that are not plots."""
        return [entry for entry in self.entries if entry.plot is None]

    def lesson(self, lesson_id: str) -> LessonProgress | None:
        """None if it has not been begun."""
        return next((one for one in self.lessons if one.id == lesson_id), None)

    def answer(self, lesson_id: str, step: int) -> Answer | None:
        """To this step of a lesson, counted from 1."""
        own = (one for one in self.answers if (one.lesson_id, one.step) == (lesson_id, step))
        return next(own, None)


@dataclass(frozen=True, eq=False)
class Document:
    """All that a project file holds."""

    title: str
    table: Table
    settings: Settings = Settings()
    pins: tuple[Pin, ...] = ()
    kept_colours: Mapping[str, int] = field(default_factory=dict)
    left_out_ids: Ints = field(default_factory=lambda: NO_ROWS)
    test_ids: Ints = field(default_factory=lambda: NO_ROWS)
    sampling: Sampling = Sampling()
    forest: ForestSettings = ForestSettings()
    review_below: float | None = None  # leaves less sure than this are marked for review
    population: Population | None = None
    credit: str = ""
    notebook: Notebook = Notebook()
    # Given when a table is opened, and kept by every edit. Titles can clash, and row and column
    # ids mean something only between documents that share this.
    table_id: str = field(default_factory=new_table_id)

    @cached_property
    def classes(self) -> tuple[str, ...]:
        """In class order; empty for regression, or while there is no usable target."""
        if self.table.target is None or self.settings.is_regression:
            return ()
        try:
            return classes_of(self.table.target).categories
        except InputError:
            return ()

    @cached_property
    def colours(self) -> dict[str, int]:
        """Each class's place in the palette, in class order. A newcomer takes an unused one."""
        kept = {name: self.kept_colours[name] for name in self.classes if name in self.kept_colours}
        unused = (colour for colour in count() if colour not in kept.values())
        return {name: kept[name] if name in kept else next(unused) for name in self.classes}

    def with_table(self, table: Table) -> Document:
        """With another table, whose classes keep the colours that they had."""
        colours = self.colours or self.kept_colours
        return replace(self, table=table, kept_colours=colours).with_usable_costs()

    def with_usable_costs(self) -> Document:
        """The costs of a class that has gone wait for its return, unless the rest cannot stand."""
        settings = self.settings
        if not settings.costs.listed or not settings.costs.weightless(self.classes):
            return self
        if settings.costs.are_all_zero(self.classes):
            return replace(self, settings=replace(settings, costs=Costs()))
        return replace(self, settings=replace(settings, grow_for_costs=False))

    @cached_property
    def class_sizes(self) -> list[int]:
        """How many training rows each class has. There must be classes."""
        assert self.table.target is not None
        labels = self.table.target.as_categories.codes[self.is_training]
        return list(np.bincount(labels, minlength=len(self.classes)).tolist())

    @cached_property
    def positive(self) -> int:
        """The chosen class's place in the class order; or else the rarest's, the last of equals."""
        if self.settings.positive in self.classes:
            return self.classes.index(self.settings.positive)
        return min(reversed(range(len(self.classes))), key=self.class_sizes.__getitem__)

    def differs_only_in_notebook(self, other: Document) -> bool:
        """Whether all but the notebook are the very same objects in both."""
        return self.differs_only_in(other, "notebook")

    def differs_only_in(self, other: Document, *parts: str) -> bool:
        """Whether all but these fields are the very same objects in both."""
        names = (own.name for own in fields(self) if own.name not in parts)
        return all(getattr(self, name) is getattr(other, name) for name in names)

    @property
    def is_a_lessons(self) -> bool:
        """Whether its table is the one that a lesson was last at."""
        return any(one.table_id == self.table_id for one in self.notebook.lessons)

    @property
    def notebook_to_carry(self) -> Notebook:
        """The notebook, for another table. A lesson's own goes inside it, to be taken up again."""
        wanted = {one.table_id for one in self.notebook.lessons}
        earlier = (one.table_id for one in self.notebook.set_aside)  # of other steps, too
        wanted |= {one for one in earlier if one.startswith(FROM_A_LESSON)}
        own = replace(self, notebook=Notebook())
        tables = {one.table_id: one for one in (*self.notebook.set_aside, own)}
        kept = tuple(one for one in tables.values() if one.table_id in wanted)
        is_same = kept == self.notebook.set_aside
        return self.notebook if is_same else replace(self.notebook, set_aside=kept)

    @cached_property
    def without_test_answers(self) -> Table:
        """The table, with the target blank in the test rows."""
        target = self.table.target
        if target is None or not self.is_test.any():
            return self.table
        rows = np.where(self.is_test, -1, np.arange(len(self.table)))
        plain = target.taking(rows).headed(origin=Origin())  # or a formula would fill them in
        return self.table.replacing(plain)

    # One entry a row

    @cached_property
    def is_case(self) -> Mask:
        """Rows with a blank target, which are there to be predicted."""
        target = self.table.target
        return np.zeros(len(self.table), np.bool_) if target is None else target.blanks

    @cached_property
    def is_left_out(self) -> Mask:
        """Rows that the user has left out of training and testing."""
        return self.table.mask_of(self.left_out_ids)

    @cached_property
    def is_test(self) -> Mask:
        """Rows that are held out to score the tree, less cases and rows that are left out."""
        return self.table.mask_of(self.test_ids) & ~self.is_case & ~self.is_left_out

    @cached_property
    def is_training(self) -> Mask:
        """Rows that the tree is grown from."""
        return ~(self.is_case | self.is_left_out | self.is_test)


@dataclass(frozen=True)
class Edit:
    """One named undo step."""

    name: str
    document: Document
    # Edits in a row that have the same `run`, such as letters typed in one box, undo as one.
    run: Hashable = None
    changes_notebook: bool = False  # otherwise it gets the notebook as it is when it is applied
    only_confirms: bool = False  # a guess, so that there is no change of the tree to tell of


def no_change(document: Document) -> Edit:
    """What an edit gives when there is nothing to do. It makes no undo step."""
    return Edit("", document)

"""The fields of a project file, in today's version. A new field needs a default, or a migration."""

from typing import Annotated, Any

from msgspec import Meta, Raw, Struct

from core.document.records import (
    ForestSettings,
    KeptPlot,
    LessonProgress,
    Mistakes,
    Population,
    Sampling,
)
from core.table.columns import Kind, Role
from core.table.columns.base import Step
from core.table.origin import Origin

Id = Annotated[int, Meta(ge=0, le=2**62)]
Share = Annotated[float, Meta(ge=0, le=1)]


class SavedColumn(Struct, kw_only=True, omit_defaults=True):
    """A column, with its cells as they were typed. A computed one has its formula, and no cells."""

    id: Id
    name: str
    kind: Kind
    role: Role
    declared: tuple[str, ...] = ()
    origin: Origin = Origin()
    extras: dict[str, Any] = {}  # the kind's own
    cells: Raw  # a list of texts, left as JSON until its turn, so that no step takes long


class SavedPin(Struct):
    """A pin: the way to its node, and its question, or None for a leaf."""

    steps: tuple[Step, ...]
    question: dict[str, Any] | None  # its `form`, and the fields of that form's class
    label: str | None = None


class SavedDocument(Struct):
    """A document, less its notebook and the cells of its columns."""

    table_id: str
    title: str
    credit: str
    columns: list[Id]  # places in the project's `columns`
    row_ids: list[Id]
    next_row_id: Id
    next_column_id: Id
    settings: dict[str, Any]
    pins: list[SavedPin]
    colours: dict[str, Id]
    left_out_ids: list[Id]
    test_ids: list[Id]
    sampling: Sampling
    review_below: Share | None
    population: Population | None
    forest: ForestSettings = ForestSettings()


class SavedEntry(Struct):
    """A journal entry."""

    snapshot: SavedDocument
    first_question: str
    scores: str
    change: str
    sentence: str
    mistakes: Mistakes | None = None
    plot: KeptPlot | None = None


class SavedAnswer(Struct):
    """An answer, with the same fields."""

    question: str
    attempts: tuple[str, ...]
    is_right: bool | None
    working: str = ""
    lesson_id: str = ""
    lesson_title: str = ""
    step: Id = 0
    language: str = ""
    is_first_right: bool | None = None
    was_shown: bool = False
    is_late: bool = False
    is_essay: bool = False
    captions: tuple[str, ...] = ()
    written_at: float = 0.0
    asked_of: Id | None = None  # a place in the project's `asked_of`


class Project(Struct):
    """The whole file."""

    format: str
    version: int
    document: SavedDocument
    student: str
    answers: list[SavedAnswer]
    journal: list[SavedEntry]
    columns: list[SavedColumn]  # each once, since journal entries share most with the document
    asked_of: list[SavedDocument] = []  # each once, since several questions are put to one tree
    lessons: tuple[LessonProgress, ...] = ()
    running: str = ""
    notebook_id: str = ""
    set_aside: list[SavedDocument] = []

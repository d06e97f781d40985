"""Running a lesson on the class's own table, in place of its example."""

from dataclasses import replace

from core.document.document import Document, Notebook
from core.document.records import LessonProgress
from core.errors import InputError
from core.fit import training_data
from core.formats.samples import samples
from core.language import tr
from core.teach.lesson_file import Lesson

_FEWEST_ROWS = 10  # so that some can be held out, and a tree still grown


def is_users_table(document: Document) -> bool:
    """Whether its table is neither a sample nor one that a lesson is at."""
    is_a_sample = any(sample.is_source_of(document) for sample in samples().values())
    return not (is_a_sample or document.is_a_lessons)


def why_unsuitable(document: Document) -> str:
    """Empty if a lesson can run on it."""
    try:
        training_data(document)
    except InputError as error:
        return str(error)
    if not document.table.features:
        return tr("The lesson needs a column to ask about, besides the one to predict.")
    if (document.is_training | document.is_test).sum() < _FEWEST_ROWS:
        return tr("The lesson needs at least {fewest} rows with an answer.", fewest=_FEWEST_ROWS)
    return ""


def fitted_to(lesson: Lesson, document: Document) -> tuple[Lesson, LessonProgress | None]:
    """The lesson on the table that it should have now, and how far it has come on that table."""
    left = document.notebook.lesson(lesson.id)
    if not lesson.own_table:
        return lesson, left
    if is_users_table(document) and not why_unsuitable(document):
        return _with_table(lesson, document), None
    if left is not None and left.table_id not in {one.table_id for one in lesson.tables}:
        for earlier in (document, *document.notebook.set_aside):
            if earlier.table_id == left.table_id:
                return _with_table(lesson, earlier), left
    return lesson, left


def _with_table(lesson: Lesson, document: Document) -> Lesson:
    own = replace(document, notebook=Notebook())
    tables = tuple(own if one is lesson.document else one for one in lesson.tables)
    return replace(lesson, document=own, tables=tables)

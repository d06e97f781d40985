"""Taking a lesson up again from the notebook."""

from collections.abc import Collection
from dataclasses import replace

from core.document.document import Document, new_table_id
from core.document.records import LessonProgress
from core.errors import InputError
from core.language import tr
from core.progress import Progress
from core.teach.lesson_file import Lesson, built_in_by_id, lesson_from_text, load_lesson
from core.words import quoted


def lesson_of(
    own: LessonProgress, progress: Progress | None = None, controls: Collection[str] | None = None
) -> Lesson:
    """With no need of a teacher's file. Raises InputError if it cannot be had."""
    if own.text:
        return lesson_from_text(own.text, own.title, progress, controls=controls)
    if path := built_in_by_id().get(own.id):
        return load_lesson(path, progress, controls=controls)
    raise InputError(
        tr(
            "To go on with {title}, open its lesson file. Your answers to it are kept.",
            title=quoted(own.title),
        )
    )


def table_to_resume(document: Document, lesson: Lesson, own: LessonProgress) -> Document:
    """The lesson's table and tree as the student left them, which may be the very document."""
    left = (one for one in (document, *document.notebook.set_aside) if one.table_id == own.table_id)
    # Under a strange id, the lesson sees that its table is not there, and sets it up again.
    return next(left, None) or replace(lesson.document, table_id=new_table_id())

"""A lesson as one text that carries its tables, and back."""

from dataclasses import replace

import pytest
from msgspec import structs

from core.document.document import Notebook
from core.errors import InputError
from core.formats.project.writing import project_bytes
from core.places import ROOT
from core.progress import Progress
from core.teach.lesson_file import built_in_by_id, lesson_from_text, load_lesson
from core.teach.lesson_writing import lesson_text


def contents(lesson):
    """All that a lesson is, in a form that compares."""
    return (
        (lesson.id, lesson.title, lesson.track, lesson.level, lesson.own_table),
        [structs.replace(step, table=step.table and "own") for step in lesson.steps],
        [project_bytes(one, Progress()) for one in (lesson.document, *lesson.tables)],
    )


@pytest.mark.parametrize(
    "path",
    [*built_in_by_id().values(), ROOT / "tests" / "cases" / "version-1.toml"],
    ids=lambda path: path.stem,
)
def test_a_lesson_comes_back_from_its_text(path):
    lesson = load_lesson(path)
    assert contents(lesson_from_text(lesson_text(lesson))) == contents(lesson)


def test_a_lesson_has_the_same_ids_at_every_opening():
    for lesson_id, path in list(built_in_by_id().items())[:2]:
        one, other = load_lesson(path), load_lesson(path)
        assert (one.id, one.is_built_in) == (lesson_id, True)
        assert one.document.table_id == other.document.table_id
        assert not lesson_from_text(path.read_text("utf-8")).is_built_in


def test_a_text_opens_no_file(tmp_path):
    table = tmp_path / "table.csv"
    table.write_text("a,b\n1,x\n2,y\n", "utf-8")
    text = f"title = 'T'\ntable = '{table}'\n[[step]]\ntext = 'Look.'"
    (tmp_path / "mine.toml").write_text(text, "utf-8")
    assert len(load_lesson(tmp_path / "mine.toml").document.table) == 2
    with pytest.raises(InputError, match="does not carry the table"):
        lesson_from_text(text)


def test_no_notebook_rides_along():
    lesson = lesson_from_text("title = 'T'\ntable = 'sample:churn'\n[[step]]\ntext = 'Look.'")
    signed = replace(lesson.document, notebook=Notebook("The teacher"))
    assert lesson_text(replace(lesson, document=signed, tables=(signed,))) == lesson_text(lesson)

import pytest

from core.marks.marking import mark_folder
from core.progress import Progress
from core.teach.lesson_file import load_lesson
from tests.pupils import HOMEWORK, Pupil


class Class:
    """A teacher's lesson, and the folder that its hand-ins go to."""

    def __init__(self, tmp_path):
        self.file, self.folder = tmp_path / "homework.toml", tmp_path / "class"
        self.folder.mkdir()
        self.sets(HOMEWORK)

    def sets(self, text):
        self.file.write_text(text, encoding="utf-8")
        self.lesson = load_lesson(self.file)

    def pupil(self, name):
        return Pupil(self.lesson, name)

    def __truediv__(self, name):
        return self.folder / name

    def mark(self, afresh=True):
        self.sheet = mark_folder(self.folder, Progress(), self.file if afresh else None)
        return self.sheet

    def marks(self, afresh=True):
        """By file."""
        sheet = self.mark(afresh)
        return {
            pupil.hand_in.file: [sheet.mark(pupil, question) for question in sheet.questions]
            for pupil in sheet.pupils
        }

    @property
    def notes(self):
        return {one.hand_in.file: " ".join(self.sheet.notes(one)) for one in self.sheet.doubted}

    @property
    def unmarked(self):
        return {one.file: one.cause for one in self.sheet.unmarked}


@pytest.fixture
def room(tmp_path):
    return Class(tmp_path)

"""Pupils who work through a lesson with no window, and leave their work in a folder."""

import io
import json
import random

from core.document import tree_edits
from core.document.cell_edits import set_cell
from core.fit import fit
from core.formats.opening import open_source
from core.formats.project.attachment import with_project
from core.formats.project.writing import project_bytes
from core.formats.tables.options import ImportOptions
from core.formats.tables.source import Source
from core.progress import Progress
from core.teach.activities import LessonActivity
from core.teach.journal import signed
from core.teach.live_text import row_named
from core.tree.candidates import Candidates
from core.workspace.workspace import Workspace
from tests.core.hand_runner import HandRunner

RIGHT, SHOW = object(), object()  # in place of what is typed

# On the churn table, the root's Gini is 4/9. It is 1/2 once F has left.
HOMEWORK = """
version = 2
id = "homework"
title = "Who leaves?"
table = "sample:churn"

[[step]]
title = "Impurity"
ask = { kind = "impurity", node = 1 }

[[step]]
text = "Change F to churn."
done_when = { cell = ["F", "label", "churn"] }

[[step]]
title = "Again"
ask = { kind = "vector", node = 1 }

[[step]]
title = "Choose"
ask = { kind = "choice", text = "Which is purer?", choices = ["5 and 1", "3 and 3"], answer = 1 }

[[step]]
title = "Why"
ask = { text = "Why does one row matter so much?" }
"""


def survey():
    """A class's own table, with names and addresses that no lesson should give out."""
    rows = [f"Pupil {chr(65 + n)}x,p{n}@school.example,{5 + n % 5},{n % 5 < 2}" for n in range(24)]
    text = "\n".join(["name,email,hours,tired", *rows])
    return open_source(Source.from_text("Survey", text), ImportOptions()).document


class Pupil:
    def __init__(self, lesson, name):
        self.name, self.workspace = name, Workspace(HandRunner(), lesson.document)
        self.activity = LessonActivity(self.workspace, lesson)
        self.workspace.subscribe(lambda _: self.activity.follow())

    def at(self, step):
        while self.activity.place + 1 < step:
            self.activity.move(1)
        return self

    def answers(self, step, *attempts):
        activity = self.at(step).activity
        for typed in attempts:
            if typed is SHOW:
                activity.show_answer()
            else:
                activity.answer(right_answer(activity.exercise) if typed is RIGHT else typed)
        return self

    def does(self, edit, *arguments):
        self.workspace.apply(edit(self.workspace.document, *arguments))
        return self

    def types(self, row, column, text):
        table = self.workspace.document.table
        return self.does(set_cell, row_named(table, row), table.named(column).id, text)

    def asks(self, node, column):
        """By hand: the best question about that column."""
        tree = fit(self.workspace.document).tree
        best = next(one for one in Candidates(tree, node).leaders if one.question.name == column)
        return self.does(tree_edits.pin, tree, node, best.question)

    @property
    def document(self):
        return signed(self.workspace.document, self.name)

    def saves(self, path):
        return saved(self.document, path)


def right_answer(exercise):
    ways = (exercise.answer, exercise.answer.split(" = ")[0], *(c.key for c in exercise.choices))
    return next(one for one in reversed(ways) if exercise.judge(one).is_right)


def saved(document, path):
    """As a project, or inside a PDF, by the path's ending."""
    contents = project_bytes(document, Progress())
    if path.suffix == ".pdf":
        contents = with_project(blank_pdf(), contents)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(contents)
    return path


def blank_pdf():
    from pypdf import PdfWriter

    writer, written = PdfWriter(), io.BytesIO()
    writer.add_blank_page(595, 842)
    writer.write(written)
    return written.getvalue()


def edit_file(path, change):
    """As a pupil would in a text editor."""
    fields = json.loads(path.read_bytes())
    change(fields)
    path.write_text(json.dumps(fields), encoding="utf-8")


def at_random(lesson, name, seed, essay="Because it has so few rows."):
    """Right, wrong, shown or skipped, by chance. Some explore on the way."""
    draw, pupil = random.Random(seed), Pupil(lesson, name)
    for number, step in enumerate(lesson.steps, 1):
        pupil.at(number)
        if step.done_when.cell:
            pupil.types(*map(str, step.done_when.cell))
        elif draw.random() < 0.05:
            pupil.does(tree_edits.change_setting, "max_depth", draw.randint(2, 5))
        if (exercise := pupil.activity.exercise) is None or draw.random() < 0.08:
            continue
        wrong = [one.key for one in exercise.choices] or ["5/9", "0.5", "2 4", "0.25", "1/3"]
        slip = draw.choice([one for one in wrong if exercise.judge(one).is_attempt] or ["1"])
        ways = [[RIGHT]] * 5 + [[slip, RIGHT]] * 2 + [[slip, SHOW], [slip]]
        pupil.answers(number, *(draw.choice(ways) if exercise.is_marked else [essay]))
    return pupil

"""Marking a year group's hand-ins, as a whole command."""

import tempfile
from dataclasses import replace
from functools import partial
from pathlib import Path

from core.teach.lesson_file import built_in_by_id, load_lesson
from core.teach.lesson_writing import lesson_text
from tests.benchmarks.measuring import report, seconds
from tests.benchmarks.processes import python
from tests.pupils import at_random, saved

PUPILS, DIFFERENT = 200, 25
LESSONS = {"6 rows": "first-question", "1,000 rows": "when-mistakes-cost"}


def mark():
    """`leafwise mark` on 200 hand-in PDFs of a teacher's lesson, which should take under 10 s"""
    for size, name in LESSONS.items():
        with tempfile.TemporaryDirectory() as place:
            folder, file = Path(place, "class"), Path(place, "homework.leafwise-lesson")
            own = replace(load_lesson(built_in_by_id()[f"leafwise:{name}"]), id="homework")
            file.write_text(lesson_text(own), encoding="utf-8")
            lesson = load_lesson(file)
            work = [at_random(lesson, "", seed).document for seed in range(DIFFERENT)]
            for number in range(PUPILS):
                document = work[number % DIFFERENT]
                notebook = replace(document.notebook, student=f"Pupil {number}", id=str(number))
                saved(replace(document, notebook=notebook), folder / str(number) / "work.pdf")
            command = partial(python, "main.py", "mark", folder, "-o", Path(place, "marks.csv"))
            assert command().startswith(f"{PUPILS} pupils.")
            report(f"On {size}, as the files say", seconds(command))
            report(f"On {size}, afresh with --lesson", seconds(partial(command, "--lesson", file)))

"""The command that marks a folder of hand-ins."""

from argparse import Namespace
from pathlib import Path

from core.formats.disk import size_of
from core.marks import wording
from core.marks.marking import mark_folder
from core.marks.saving import check_name, save_marks
from core.progress import Progress
from core.words import one_line


def run(options: Namespace) -> list[str]:
    """Write the marks, print what was marked, and return the notes to tell the user."""
    output = Path(options.output)
    check_name(output)
    lesson = Path(options.lesson) if options.lesson is not None else None
    unwritten = [] if size_of(output) else [output]
    sheet = mark_folder(Path(options.folder), Progress(), lesson, unwritten)
    save_marks(sheet, output)
    print(one_line(wording.summary(sheet)))
    notes = [wording.about_file(one.file, one.cause) for one in sheet.unmarked]
    notes += [
        wording.about_file(pupil.hand_in.file, note)
        for pupil in sheet.pupils
        for note in sheet.notes(pupil)
    ]
    return list(filter(None, [*notes, wording.on_trust(sheet), sheet.given.trouble]))

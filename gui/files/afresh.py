"""Handing the window to another student. Whatever is answered, unsaved work is not destroyed."""

from functools import partial

from core.formats import recovery
from core.formats.samples import open_sample
from core.language import tr, tr_n
from core.progress import Progress
from core.workspace.workspace import Workspace
from gui.files.files import Files
from gui.frame.actions import Command
from gui.frame.sections import Section


def afresh_command(workspace: Workspace, files: Files) -> Command:
    """It leaves no name, answers, journal or tree, and no undo that would bring them back."""

    def clear() -> None:
        workspace.open(open_sample("churn"))
        workspace.announce(tr("Started afresh, with no name, answers or journal."))

    def put_away_and_clear() -> None:
        document = workspace.document
        if not workspace.is_unsaved:
            clear()
            return
        workspace.jobs.start(
            Progress(tr("Saving"), writes_file=True),
            partial(recovery.put_away_a_copy, document, workspace.file),
            lambda _: clear() if workspace.document is document else run(),
        )

    def run() -> None:
        workspace.keep_typing()
        question = tr_n(
            "Save this work before starting afresh? If not, it stays under File → Earlier "
            "unsaved work for {count} day.",
            "Save this work before starting afresh? If not, it stays under File → Earlier "
            "unsaved work for {count} days.",
            recovery.DAYS_KEPT,
        )
        if workspace.is_unsaved:
            files.offer_to_save(question, put_away_and_clear)
        else:
            clear()

    return Command("startAfresh", tr("Start afresh as someone else…"), run, Section.JOURNAL)

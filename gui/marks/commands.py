"""The command that opens a folder of hand-ins."""

from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from core.language import tr
from core.workspace.jobs import Jobs
from gui import preferences
from gui.frame.actions import Command
from gui.frame.sections import Section


def marking_command(window: QWidget, jobs: Jobs) -> Command:
    """It asks for the folder, and opens a marking window on it."""

    def choose_folder() -> None:
        from gui.marks.window import MarkingWindow  # not at launch

        title = tr("Choose the folder of hand-ins")
        if name := QFileDialog.getExistingDirectory(window, title, str(preferences.folder())):
            preferences.set_folder(Path(name))
            MarkingWindow(window, jobs, Path(name)).show()

    return Command("markHandIns", tr("Mark hand-ins…"), choose_folder, Section.MARKING)

"""Hand in: the numbers on a thread, the plots on the window's, and the file on a thread again."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QInputDialog, QWidget

from core.document.document import JournalEntry
from core.formats.disk import refuse_to_replace, write_whole
from core.formats.project import attachment
from core.language import tr
from core.progress import Progress
from core.teach import journal
from core.teach.hand_in import HandIn
from core.teach.paper import Drawn, Text
from core.workspace.workspace import Workspace
from gui.export import papers
from gui.export.images import Picture
from gui.export.saving import ask_where
from gui.journal import kept_plots

_Prepared = dict[JournalEntry, Callable[[], Picture | str]]


def hand_in(window: QWidget, workspace: Workspace) -> None:
    """Ask for a name if there is none, and for a file, and write it."""
    if not workspace.document.notebook.student:
        name, _ = QInputDialog.getText(window, tr("Hand in"), tr("Your name:"))
        if not name.strip():
            return
        workspace.amend(partial(journal.signed, student=name))
    document, work = workspace.document, HandIn.of(workspace)
    path = ask_where(
        window, f"{document.notebook.student} {work.title}", {attachment.SUFFIX: "PDF"}
    )
    if path is None:
        return
    if workspace.source is not None:
        refuse_to_replace(workspace.source, path)
    kept = [one for one in document.notebook.entries if one.plot and work.may_show(one)]

    def prepare(progress: Progress) -> _Prepared:
        return {entry: kept_plots.prepared(entry, progress) for entry in kept}

    def draw(ready: _Prepared) -> None:
        plots = {entry: _part(picture()) for entry, picture in ready.items()}
        workspace.write(path, partial(save_hand_in, work, path, papers.local_paper(), plots=plots))

    if kept:
        workspace.jobs.start(Progress(tr("Drawing"), writes_file=True), prepare, draw)
    else:
        draw({})


def save_hand_in(
    work: HandIn,
    path: Path,
    size: str,
    progress: Progress,
    plots: dict[JournalEntry, Drawn | Text] | None = None,
) -> None:
    """Write the PDF, with the project inside. `size` is a key in `papers.PAPERS`."""
    pdf = papers.pdf_of(work.paper(progress, plots), size, progress)
    write_whole(path, [work.with_project(pdf, progress)])


def _part(picture: Picture | str) -> Drawn | Text:
    if isinstance(picture, str):
        return Text(picture, "small")
    return Drawn(picture.width, picture.height, picture.draw)

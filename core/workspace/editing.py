"""The first layer of the workspace: the document, its history, and what the user is told."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

from core.document.computed import notes_on_formulas
from core.document.document import Document, Edit, Notebook
from core.document.opening import Note
from core.errors import InputError
from core.formats.project.file import ProjectFile
from core.language import tr
from core.progress import Progress, Runner
from core.words import quoted
from core.workspace.changes import Change, Listeners
from core.workspace.history import History
from core.workspace.jobs import SEARCHED_FOR_ONE_READ, Jobs
from core.workspace.work_file import WorkFile


class Editing(ABC):
    """It knows nothing of trees. The layer above hears of every change through `_refit`."""

    def __init__(self, runner: Runner) -> None:
        self._listeners = Listeners()
        self._tell = self._listeners.tell
        self.typing_keepers: list[Callable[[], None]] = []  # see `keep_typing`
        self.jobs = Jobs(runner, lambda: self._tell(Change.JOBS), self.say)

    def open(
        self, document: Document, file: ProjectFile | None = None, unsaved: bool = False
    ) -> None:
        """Start afresh on this document, with no history, selection or notices."""
        self.history, self._files = History(document), {document.table_id: file}
        self.source: Path | None = None  # the table's file, which no export may replace
        self._saved = None if unsaved else document
        self._work_file = WorkFile.of(file, document)
        self._saved_work: object = (Notebook() if unsaved else document.notebook).work
        self._notes: list[Note] = []
        self.lesson_tables: frozenset[str] = frozenset()  # by id; undo does not leave them
        self.message, self.is_trouble = "", False
        self.previewed: Edit | None = None
        self._start_afresh()
        self._refit(~Change(0))

    def take_over(self, old: Self) -> None:
        """Carry on where another workspace is, which is about to close."""
        with self._listeners.held():
            self.open(old.document)
            self.history, self._files, self._saved = old.history, old._files, old._saved
            self.source, self._saved_work = old.source, old._saved_work
            self._work_file = old._work_file
            self._take_view_of(old)

    @abstractmethod
    def _take_view_of(self, old: Self) -> None:
        """The part of `take_over` that is about what is selected and shown."""

    def turn_to(self, table: Document, unsaved: bool = False) -> None:
        """`open`, but the notebook comes along, and is as saved or unsaved as it was."""
        takes_changes = self._is_table_unsaved and self.document.is_a_lessons
        saved_work = None if takes_changes else self._saved_work
        notebook = replace(self.document.notebook_to_carry, running="")
        work_file = self._work_file
        with self._listeners.held():
            self.open(replace(table, notebook=notebook), None, unsaved)
            self._saved_work, self._work_file = saved_work, work_file

    @abstractmethod
    def _start_afresh(self) -> None:
        """Forget all that was of the document before."""

    @abstractmethod
    def _refit(self, change: Change, edit: str | None = None) -> None:
        """Catch up with `shown`, and tell the listeners. `edit` names one that was just made."""

    def subscribe(self, listener: Callable[[Change], None]) -> None:
        """Have it called after every change, with what changed."""
        self._listeners.all.append(listener)

    # The document

    @property
    def document(self) -> Document:
        return self.history.document

    @property
    def shown(self) -> Document:
        """The previewed document while there is one, and otherwise the document."""
        return self.previewed.document if self.previewed else self.document

    @property
    def is_unsaved(self) -> bool:
        return self._is_table_unsaved or self.document.notebook.work != self._saved_work

    @property
    def _is_table_unsaved(self) -> bool:
        return self._saved is None or not self.document.differs_only_in_notebook(self._saved)

    @property
    def would_leave_work_behind(self) -> bool:
        """Whether `turn_to` would lose changes. A lesson's come along, but miss their file."""
        return self._is_table_unsaved and bool(self.file or not self.document.is_a_lessons)

    @property
    def file(self) -> ProjectFile | None:
        """Where Save writes. It follows a notebook to another table, if that loses no table."""
        document, work = self.document, self._work_file
        following = work.file if work and work.follows(document.notebook) else None
        return self._files.get(document.table_id) or following

    def is_still(self, document: Document) -> bool:
        """Whether that is the document as it now is, whatever the notebook has gained since."""
        return self.document.differs_only_in_notebook(document)

    def keep_typing(self) -> None:
        """Have whatever is typed, but not yet entered, count. Call it before the work leaves."""
        for keep in self.typing_keepers:
            keep()

    def apply(self, edit: Edit) -> None:
        """Make the edit, as an undo step."""
        if edit.document is self.document or (
            not edit.changes_notebook and self.is_still(edit.document)
        ):
            self.preview(None)
            return
        if not edit.changes_notebook and edit.document.notebook is not self.document.notebook:
            edit = replace(edit, document=replace(edit.document, notebook=self.document.notebook))
        told = {note.text for note in notes_on_formulas(self.document)}
        news = {one.text: one for one in notes_on_formulas(edit.document) if one.text not in told}
        self._notes = [*news.values(), *(note for note in self._notes if note.text not in news)]
        self.history.push(edit)
        self._changed(None if edit.only_confirms else edit.name)

    def attempt(self, make: Callable[..., Edit], *arguments: Any) -> bool:
        """Apply `make(document, *arguments)`, or say why it cannot be done."""
        try:
            edit = make(self.document, *arguments)
        except InputError as error:
            self.say(str(error))
            return False
        self.apply(edit)
        return True

    def work_out(self, make: Callable[[Document], Edit], cells: int) -> None:
        """`attempt`, for an edit that reads this many cells one by one and so may take long."""
        history, document = self.history, self.document

        def done(edit: Edit) -> None:
            if self.is_still(document):
                self.apply(edit)
            elif self.history is history:
                self.say(
                    tr(
                        "{edit} was not done, because the table changed meanwhile.",
                        edit=quoted(edit.name, None),
                    )
                )

        self.jobs.start(
            Progress(tr("Changing the table")),
            lambda _: make(document),
            done,
            cells * SEARCHED_FOR_ONE_READ,
        )

    def undo(self) -> None:
        before, own = self.history.previous, self.lesson_tables
        if self.document.table_id in own and before.table_id not in own:
            text = tr(
                "That is as far back as this lesson goes. Leave it to go back to {title}.",
                title=quoted(before.title),
            )
            self.say(text)
        elif (name := self.history.undo_name) is not None:
            self.history.move(-1)
            self._changed(tr("Undid {edit}", edit=quoted(name, None)))

    def redo(self) -> None:
        if (name := self.history.redo_name) is not None:
            self.history.move(1)
            self._changed(name)

    def amend(self, change: Callable[[Document], Document]) -> None:
        """Change what undo must not take back, such as a first attempt. It cannot move the tree."""
        self.history.amend(change)
        self.previewed = None
        self._refit(Change.DOCUMENT | Change.FILE)

    def restate(self, change: Callable[[Document], Document]) -> None:
        """Put every step of the history in other words. Only a file is left behind by that."""
        if change(self.document) is self.document:
            return
        is_saved = not self.is_unsaved and self.file is None
        self.history.amend(change)
        self._saved = self.document if is_saved else None
        self._saved_work = self.document.notebook.work if is_saved else self._saved_work
        self._refit(Change.DOCUMENT | Change.FILE)

    def preview(self, edit: Edit | None) -> None:
        """Show an edit without making it; None goes back to the document."""
        if edit is None and self.previewed is None:
            return
        self.previewed = edit
        self._refit(Change.DOCUMENT)

    def mark_saved(self, document: Document, file: ProjectFile) -> None:
        """`document` is what was written, which later edits may have left behind."""
        others = {id: own for id, own in self._files.items() if own and own.path != file.path}
        self._saved, self._files = document, {**others, document.table_id: file}
        self._saved_work, self._work_file = document.notebook.work, WorkFile.of(file, document)
        self._tell(Change.FILE)

    def _changed(self, name: str | None) -> None:
        self.previewed, self.message = None, ""
        self._refit(Change.DOCUMENT | Change.FILE | Change.NOTICES, name)

    # Notices

    @property
    def notes(self) -> list[Note]:
        """About how the table was read, leaving out those that edits have settled."""
        return [note for note in self._notes if note.stands(self.document)]

    def set_notes(self, notes: Sequence[Note]) -> None:
        self._notes = list(notes)
        self._tell(Change.NOTICES)

    def add_note(self, note: Note) -> None:
        """Put a note before the others, in place of any earlier one of its class."""
        self.set_notes([note, *(old for old in self._notes if type(old) is not type(note))])

    def dismiss(self, note: Note) -> None:
        self.set_notes([other for other in self._notes if other is not note])

    def write(
        self, path: Path, work: Callable[[Progress], object], cells: float = math.inf
    ) -> None:
        """Run work that writes a file, and say how it went."""
        self.jobs.start(
            Progress(tr("Saving {file}", file=path.name), writes_file=True),
            work,
            lambda _: self.announce(tr("Saved {file}.", file=path)),
            cells,
        )

    def say(self, trouble: str) -> None:
        """Tell the user why something could not be done. Empty text takes the message away."""
        self.message, self.is_trouble = trouble, True
        self._tell(Change.NOTICES)

    def announce(self, news: str) -> None:
        """Tell the user, quietly, of something that went well."""
        self.message, self.is_trouble = news, False
        self._tell(Change.NOTICES)

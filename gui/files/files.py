"""Opening and saving. Nothing replaces unsaved work without asking."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QApplication, QFileDialog, QMenu, QWidget

from core.document.document import Document, Edit, Notebook
from core.document.first_notes import first_notes
from core.formats import project
from core.formats.disk import write_whole
from core.formats.opening import Opened, UnreadTableError, open_named, open_source
from core.formats.predictions import prediction_columns
from core.formats.project import attachment
from core.formats.project.file import ChangedElsewhereError, ProjectFile
from core.formats.samples import Sample, samples
from core.formats.tables.options import ImportOptions
from core.formats.tables.reading import SUFFIXES, Source
from core.formats.tables.workbooks import reading_cost
from core.formats.tables.writing import csv_bytes
from core.language import tr
from core.progress import Progress
from core.teach import lesson_file
from core.teach.lesson_file import is_a_lesson
from core.words import quoted
from core.workspace.changes import Change
from core.workspace.jobs import SEARCHED_FOR_ONE_READ, Latest
from core.workspace.workspace import Workspace
from gui import preferences
from gui.dialogs.import_options import ImportDialog
from gui.export.saving import ask_where
from gui.frame.actions import Actions, Command
from gui.frame.notices import EditNote, NoticeStrip
from gui.frame.sections import Section
from gui.widgets.controls import ask_to_save, offer
from gui.widgets.text import tip

_Standard = QKeySequence.StandardKey


class Files:
    """The File menu's commands, for one window."""

    open_lesson: Callable[[Path], None]  # the window gives it this

    def __init__(
        self,
        window: QWidget,
        workspace: Workspace,
        actions: Actions,
        notices: NoticeStrip,
        show_journal: Callable[[], object],
    ) -> None:
        self._notices, self._show_journal = notices, show_journal
        self._window, self._workspace = window, workspace
        self._reading = Latest(workspace.jobs, tr("Reading the file"))
        self._saving: dict[Path, Latest] = {}  # so that an older save never lands last
        # Where the open table came from.
        self._last_read: tuple[Source, ImportOptions] | None = None
        workspace.subscribe(self._hear)
        notices.read_again.connect(self.read_again)
        actions.add_list(Section.RECENT, self._list_recent_files)
        actions.add(
            Command(
                "open", tr("Open a file…"), self._choose_file, Section.OPEN, keys=_Standard.Open
            ),
            Command(
                "pasteTable",
                tr("Paste as a new table"),
                self._paste,
                Section.OPEN,
                keys="Ctrl+Shift+V",
            ),
            Command(
                "importOptions",
                tr("Import options…"),
                self._show_import_options,
                Section.OPEN,
                enabled=lambda: self._last_read,
            ),
            Command("save", tr("Save project"), self.save, Section.SAVE, keys=_Standard.Save),
            Command(
                "saveAs",
                tr("Save project as…"),
                partial(self.save, as_new=True),
                Section.SAVE,
                keys="Ctrl+Shift+S",
            ),
            Command(
                "saveCsv",
                tr("Save the table as CSV…"),
                partial(self._save_csv, with_predictions=False),
                Section.EXPORT,
            ),
            Command(
                "savePredictions",
                tr("Save as CSV with predictions…"),
                partial(self._save_csv, with_predictions=True),
                Section.EXPORT,
                enabled=lambda: workspace.fit_for_commands,
                waits_for_tree=True,
            ),
        )
        for one in (own for own in samples().values() if own.is_listed):
            opens = partial(self._open_sample, one)
            actions.add(
                Command(
                    f"sample:{one.name}", one.title, opens, Section.SAMPLES, hint=one.full_credit
                )
            )

    def _list_recent_files(self, menu: QMenu) -> None:
        for path in preferences.recent_files():
            offer(menu, path.name, partial(self.open, path)).setToolTip(tip(str(path)))

    # Opening

    def open(self, path: Path) -> None:
        if is_a_lesson(path):
            self.open_lesson(path)
            return
        self.read(
            lambda progress: open_named(str(path), progress=progress), path, reading_cost(path)
        )

    def read(self, work: Callable[[Progress], Opened], path: Path | None, size: float) -> None:
        """Reading a byte takes about as long as searching a cell, so `size` is in bytes."""

        def arrived(opened: Opened) -> None:
            if path is not None:
                preferences.add_recent_file(path)
            self.show(opened, unsaved=path is None)

        self._reading.run(work, arrived, size, self.refused)

    def refused(self, error: Exception) -> None:
        """Say why a file was not opened or saved, with the way on if there is one."""
        self._workspace.jobs.report(error)
        if isinstance(error, ChangedElsewhereError):
            self._notices.add_to_message(tr("Save a copy…"), partial(self.save, as_new=True))
        elif isinstance(error, UnreadTableError):
            retry = partial(self._choose_options, error.source, ImportOptions(), self._read_source)
            self._notices.add_to_message(tr("Import options…"), retry)

    def show(
        self, opened: Opened, unsaved: bool = False, then: Callable[[], None] = lambda: None
    ) -> None:
        """Put this in the open document's place, once the user agrees to lose any work.

        A table takes the open notebook. Saved work has its own, and the two are never mixed.
        """
        workspace = self._workspace

        def open_theirs() -> None:
            before = workspace.document.notebook_to_carry
            workspace.open(opened.document, opened.project, unsaved)
            self._remember(opened)
            if before.has_work and not opened.document.notebook.has_work:
                self._offer_to_bring(before)
            then()

        def turn() -> None:
            workspace.turn_to(opened.document, unsaved)
            self._remember(opened)
            if workspace.document.notebook.has_work:
                workspace.announce(tr("Your answers and journal have come along."))
            then()

        if opened.has_own_notebook:
            self.when_safe(open_theirs)
        else:
            self.when_safe_to_turn(turn)

    def _offer_to_bring(self, notebook: Notebook) -> None:
        """For a project that a teacher gives out as a table to work on."""
        workspace, own = self._workspace, replace(notebook, running="")
        note = EditNote(
            tr("This project has no answers or journal, and yours are not in it."),
            stands=lambda document: not document.notebook.has_work,
            choices={tr("Bring mine along"): lambda: self._bring(own)},
        )
        workspace.add_note(note)

    def _bring(self, notebook: Notebook) -> None:
        self._workspace.amend(lambda document: replace(document, notebook=notebook))
        self._workspace.announce(tr("Your answers and journal have come along."))

    def adopt(self, opened: Opened, path: Path | None) -> None:
        """Take over a document that was read before there was a window to open it in."""
        self._remember(opened)
        if opened.project is not None:
            self._workspace.mark_saved(opened.document, opened.project)
        if path is not None:
            preferences.add_recent_file(path)

    def take_over(self, old: "Files") -> None:
        """Any notes on how the table was read are worded afresh, by reading it again."""
        self._last_read = old._last_read
        if self._last_read is not None and old._workspace.notes:
            source, options = self._last_read
            reads = partial(open_source, source, options)
            self._reading.run(reads, self._remember, reading_cost(source))

    def read_again(self, options: ImportOptions) -> None:
        """Over edits it is one more edit, so that undo brings them back."""

        def arrived(opened: Opened) -> None:
            workspace = self._workspace
            workspace.keep_typing()
            if workspace.file is None and not workspace.would_leave_work_behind:
                self.show(opened)
                return
            again = replace(opened.document, notebook=workspace.document.notebook)
            workspace.apply(Edit(tr("Read the file again"), again))
            self._remember(opened)

        if self._last_read is not None:
            source = self._last_read[0]
            self._reading.run(partial(open_source, source, options), arrived, reading_cost(source))

    def _remember(self, opened: Opened) -> None:
        self._last_read = (opened.source, opened.options) if opened.source else None
        self._workspace.source = opened.source.path if opened.source else opened.hand_in
        notes = (
            opened.notes if opened.has_own_notebook else first_notes(opened.document, opened.notes)
        )
        self._workspace.set_notes(notes)
        if opened.hand_in:
            text = tr(
                "This is the work that {student} handed in. Nothing you do here changes the PDF.",
                student=quoted(opened.document.notebook.student),
            )
            self._workspace.add_note(EditNote(text))
            self._show_journal()

    def _hear(self, change: Change) -> None:
        if change & Change.OPENED:
            self._last_read = None

    def _choose_file(self) -> None:
        endings = " ".join(
            f"*{suffix}"
            for suffix in (project.SUFFIX, attachment.SUFFIX, *SUFFIXES, *lesson_file.SUFFIXES)
        )
        ours, any_kind = tr("Tables, projects, lessons and hand-ins"), tr("All files")
        filters = f"{ours} ({endings});;{any_kind} (*)"
        name, _ = QFileDialog.getOpenFileName(
            self._window, tr("Open"), str(preferences.folder()), filters
        )
        if name:
            self.open(Path(name))

    def _read_source(self, source: Source, options: ImportOptions = ImportOptions()) -> None:
        self.read(partial(open_source, source, options), None, reading_cost(source))

    def _open_sample(self, sample: Sample) -> None:
        self._reading.drop()
        self.show(Opened(sample.document()))

    def _paste(self) -> None:
        self._read_source(Source.from_text(tr("Pasted table"), QApplication.clipboard().text()))

    def _show_import_options(self) -> None:
        if self._last_read is not None:
            self._choose_options(*self._last_read, lambda _, options: self.read_again(options))

    def _choose_options(
        self, source: Source, options: ImportOptions, read: Callable[[Source, ImportOptions], None]
    ) -> None:
        ImportDialog(
            self._window, self._workspace.jobs, source, options, partial(read, source)
        ).open()

    # Saving

    def when_safe(self, proceed: Callable[[], None]) -> None:
        """Go on at once, after saving, or not at all."""
        workspace = self._workspace
        workspace.keep_typing()
        if not workspace.is_unsaved:
            proceed()
        elif workspace.document.notebook.has_work:
            self.offer_to_save(tr("Save your work first, with its answers and journal?"), proceed)
        else:
            title = quoted(workspace.document.title)
            self.offer_to_save(tr("Save your changes to {title} first?", title=title), proceed)

    def when_safe_to_turn(self, proceed: Callable[[], None]) -> None:
        """`when_safe`, on the way to another table, where the notebook is not at stake."""
        workspace = self._workspace
        workspace.keep_typing()
        if not workspace.would_leave_work_behind:
            proceed()
        elif workspace.document.notebook.has_work:
            question = tr(
                "Save your changes to {title} first? Your answers and journal come along "
                "either way.",
                title=quoted(workspace.document.title),
            )
            self.offer_to_save(question, proceed)
        else:
            self.when_safe(proceed)

    def offer_to_save(self, question: str, proceed: Callable[[], None]) -> None:
        """Go on after saving, without saving, or not at all."""
        save = partial(self.save, then=lambda: self.when_safe(proceed))  # edits may come meanwhile
        ask_to_save(self._window, question, save, proceed)

    def save(self, as_new: bool = False, then: Callable[[], None] = lambda: None) -> None:
        """`then` is called only if the file is written."""
        workspace = self._workspace
        workspace.keep_typing()
        document, history, file = workspace.document, workspace.history, workspace.file
        if as_new or file is None:
            chosen = ask_where(
                self._window, document.title, {project.SUFFIX: tr("Leafwise project")}
            )
            if chosen is None:
                return
            file = ProjectFile.as_it_is(chosen)
        path = file.path

        def saved(_: None) -> None:
            preferences.add_recent_file(path)
            if workspace.history is history:  # and not another document, opened meanwhile
                workspace.mark_saved(document, file)
                workspace.announce(tr("Saved {file}.", file=path))
                then()

        saving = self._saving.setdefault(
            path, Latest(workspace.jobs, tr("Saving"), writes_file=True)
        )
        saving.run(partial(file.save, document), saved, _cells(document), self.refused)

    def _save_csv(self, *, with_predictions: bool) -> None:
        self._workspace.keep_typing()
        document, fit = self._workspace.document, self._workspace.fit_for_commands

        def write(path: Path, progress: Progress) -> None:
            extra = prediction_columns(fit) if with_predictions and fit else {}
            write_whole(path, [csv_bytes(document.table, extra, progress)])

        if path := ask_where(self._window, document.title, {".csv": tr("CSV table")}):
            self._workspace.write(path, partial(write, path), _cells(document))


def _cells(document: Document) -> int:
    return len(document.table) * len(document.table.columns) * SEARCHED_FOR_ONE_READ

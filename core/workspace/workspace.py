"""Views change things through the workspace and hear of changes from it, never from each other."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path as FilePath
from typing import Any

import numpy as np

from core.arrays import NO_ROWS, Ints
from core.document.document import Document, Edit
from core.document.opening import Note
from core.errors import InputError
from core.explain.cards import Veil
from core.fit import Fit
from core.formats.project.file import ProjectFile
from core.task import Runner, Task
from core.tree.tree import Path
from core.workspace.changes import Change, Marks
from core.workspace.fitter import Fitter, LastEdit
from core.workspace.history import History
from core.workspace.jobs import SEARCHED_FOR_ONE_READ, Jobs

Listener = Callable[[Change], None]
_EVERYTHING = ~Change(0)


class Workspace:
    def __init__(self, runner: Runner, document: Document) -> None:
        self._listeners: list[Listener] = []
        self._untold, self._is_telling = Change(0), False
        self.typing_keepers: list[Callable[[], None]] = []  # see `keep_typing`
        self._after_fit: Callable[[], object] | None = None
        self.jobs = Jobs(runner, lambda: self._tell(Change.JOBS), self.say)
        self._fitter = Fitter(self.jobs, self._fit_arrived)
        self.veil = Veil()
        self.open(document)

    # Listeners

    def subscribe(self, listener: Listener) -> None:
        self._listeners.append(listener)

    def close(self) -> None:
        self._listeners.clear()
        self._fitter.stop()
        self.jobs.cancel_all()

    def _tell(self, change: Change) -> None:
        """Changes that a listener makes are told after this round, so none is re-entered."""
        self._untold |= change
        if self._is_telling:
            return
        self._is_telling, errors = True, []
        try:
            while self._untold:
                change, self._untold = self._untold, Change(0)
                for listener in tuple(self._listeners):
                    try:
                        listener(change)
                    except Exception as error:  # the other views must not be left out of date
                        errors.append(error)
        finally:
            self._is_telling = False
        if errors:
            raise errors[0]

    # The document

    @property
    def document(self) -> Document:
        return self.history.document

    @property
    def shown(self) -> Document:
        return self.previewed.document if self.previewed else self.document

    @property
    def is_unsaved(self) -> bool:
        return self.document is not self._saved

    @property
    def file(self) -> ProjectFile | None:
        """Where Save writes. A table that has taken the saved one's place has no file yet."""
        return self._files.get(self.document.table_id)

    def keep_typing(self) -> None:
        """Have whatever is typed, but not yet entered, count. Call it before the work leaves."""
        for keep in self.typing_keepers:
            keep()

    def when_up_to_date(self, then: Callable[[], object]) -> None:
        """Call this once what is typed counts, and the tree on show has caught up with it."""
        self.keep_typing()
        if self.is_stale:
            self._after_fit = then
        else:
            then()

    def open(
        self, document: Document, file: ProjectFile | None = None, unsaved: bool = False
    ) -> None:
        self.history, self._files = History(document), {document.table_id: file}
        self._after_fit = None
        self._saved = None if unsaved else document
        self._notes: list[Note] = []
        self.message, self.is_trouble = "", False
        self.previewed: Edit | None = None
        self._fitter.stop()
        self._fitter = Fitter(self.jobs, self._fit_arrived)
        self._paths: tuple[Path, ...] = ((),)
        self.row_ids: Ints = NO_ROWS
        self.isolates_rows = False
        self.marks = Marks()
        self.veil = Veil() if self.veil.locked else replace(self.veil, revealed=frozenset())
        self._refit(_EVERYTHING)

    def apply(self, edit: Edit, continues: bool = False) -> None:
        """One that `continues` joins the step before if that has its name, as typing does."""
        if edit.document is self.document:
            self.preview(None)
            return
        if continues and self.history.undo_name == edit.name:
            self.history.move(-1)
        self.history.push(edit)
        self._changed(edit.name)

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
            if self.document is document:
                self.apply(edit)
            elif self.history is history:
                self.say(f"“{edit.name}” was not done, because the table changed meanwhile.")

        self.jobs.start(
            Task("Changing the table"),
            lambda _: make(document),
            done,
            cells * SEARCHED_FOR_ONE_READ,
        )

    def undo(self) -> None:
        if (name := self.history.undo_name) is not None:
            self.history.move(-1)
            self._changed(f"Undid “{name}”")

    def redo(self) -> None:
        if (name := self.history.redo_name) is not None:
            self.history.move(1)
            self._changed(name)

    def amend(self, change: Callable[[Document], Document]) -> None:
        """Change what undo must not take back, such as a first attempt. It cannot move the tree."""
        self.history.amend(change)
        self._saved = self.previewed = None
        self._refit(Change.DOCUMENT | Change.FILE)

    def preview(self, edit: Edit | None) -> None:
        """Show an edit without making it; None goes back to the document."""
        if edit is None and self.previewed is None:
            return
        self.previewed = edit
        self._refit(Change.DOCUMENT)

    def mark_saved(self, document: Document, file: ProjectFile) -> None:
        others = {id: own for id, own in self._files.items() if own and own.path != file.path}
        self._saved, self._files = document, {**others, document.table_id: file}
        self._tell(Change.FILE)

    def _changed(self, name: str) -> None:
        self.previewed, self.message = None, ""
        self._refit(Change.DOCUMENT | Change.FILE | Change.NOTICES, name)

    # The fit

    @property
    def fit(self) -> Fit | None:
        """The one on show: it may be a preview's, or stale."""
        return self._fitter.shown

    @property
    def current_fit(self) -> Fit | None:
        """The document's own fit, if it is ready: what an edit that names a node starts from."""
        settled = self._fitter.settled
        return settled if settled is not None and settled.document is self.document else None

    @property
    def problem(self) -> str:
        """Why there is no fit."""
        return self._fitter.problem

    @property
    def last_edit(self) -> LastEdit | None:
        return self._fitter.last_edit

    @property
    def is_stale(self) -> bool:
        return self._fitter.is_running

    def _refit(self, change: Change, edit: str | None = None) -> None:
        self._untold |= change  # told with the fit if that is quick, so views redraw only once
        if self.previewed is None:
            self._fitter.settle(self.document, edit)
        else:
            self._fitter.preview(self.previewed.document)
        self._tell(Change(0))

    def _fit_arrived(self) -> None:
        self.marks = Marks()
        self._tell(Change.FIT)
        if (waiting := self._after_fit) and not self.is_stale:
            self._after_fit = None
            waiting()

    # The selection

    @property
    def nodes(self) -> list[int]:
        """The selected nodes of the fit on show."""
        return [] if self.fit is None else list(dict.fromkeys(map(self.fit.tree.find, self._paths)))

    @property
    def node(self) -> int:
        """The one selected last."""
        return 0 if self.fit is None else self.node_in(self.fit)

    def node_in(self, other: Fit) -> int:
        return other.tree.find(self._paths[-1])

    def select(self, *nodes: int) -> None:
        if self.fit is not None and nodes:
            self._paths = tuple(map(self.fit.tree.path, nodes))
            self._untold |= Change.SELECTION
            self.preview(None)
            self._tell(Change(0))

    def toggle(self, node: int) -> None:
        nodes = self.nodes
        self.select(
            *([other for other in nodes if other != node] if node in nodes else [*nodes, node])
        )

    def select_rows(self, row_ids: Ints, isolate: bool = False) -> None:
        """With `isolate`, the grid shows no other rows."""
        self.row_ids = row_ids
        self.isolates_rows = isolate
        self._tell(Change.ROWS)

    @property
    def lit_leaf(self) -> int | None:
        """The end of the path to light: a traced case's, or else the one selected row's."""
        if self.fit is None or self.veil.locked:
            return None
        if self.marks.trace is not None or len(self.row_ids) != 1:
            return self.marks.trace.leaf if self.marks.trace else None
        rows = np.flatnonzero(self.fit.table.row_ids == self.row_ids[0])
        return int(self.fit.leaf_of_row[rows[0]]) if len(rows) else None

    def mark(self, **marks: Any) -> None:
        if any(value is not getattr(self.marks, name) for name, value in marks.items()):
            self.marks = replace(self.marks, **marks)
            self._tell(Change.MARKS)

    def set_veil(self, veil: Veil) -> None:
        self.veil = veil
        self._tell(Change.VEIL)

    # Notices

    @property
    def notes(self) -> list[Note]:
        return [note for note in self._notes if note.stands(self.document)]

    def set_notes(self, notes: Sequence[Note]) -> None:
        self._notes = list(notes)
        self._tell(Change.NOTICES)

    def dismiss(self, note: Note) -> None:
        self.set_notes([other for other in self._notes if other is not note])

    def write(
        self, path: FilePath, work: Callable[[Task], object], cells: float = math.inf
    ) -> None:
        """Run work that writes a file, and say how it went."""
        self.jobs.start(
            Task(f"Saving {path.name}", writes_file=True),
            work,
            lambda _: self.say(f"Saved {path}.", False),
            cells,
        )

    def say(self, message: str, is_trouble: bool = True) -> None:
        self.message, self.is_trouble = message, is_trouble
        self._tell(Change.NOTICES)

"""Views change things through the workspace and hear of changes from it, never from each other."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from core.arrays import NO_ROWS, Ints
from core.document.computed import notes_on_formulas
from core.document.document import Document, Edit, JournalEntry
from core.document.opening import Note
from core.errors import InputError
from core.explain.level import Level
from core.explain.veil import Veil, VisibleTree
from core.fit import Fit
from core.forest.forest import Forest
from core.formats.project.file import ProjectFile
from core.language import tr
from core.progress import Progress, Runner
from core.table.columns import Column
from core.tree.tree import Address
from core.words import quoted
from core.workspace.changes import Change, Listeners, Marks
from core.workspace.fitter import Fitter, LastEdit
from core.workspace.forester import Forester
from core.workspace.history import History
from core.workspace.jobs import SEARCHED_FOR_ONE_READ, Jobs
from core.workspace.opened_tree import OpenedTree

_EVERYTHING = ~Change(0)


class Workspace:
    """The open document, with its history, its tree, the selection and the notices."""

    def __init__(self, runner: Runner, document: Document) -> None:
        self._listeners = Listeners()
        self._tell = self._listeners.tell
        self.typing_keepers: list[Callable[[], None]] = []  # see `keep_typing`
        self._after_fit: Callable[[], object] | None = None
        self.jobs = Jobs(runner, lambda: self._tell(Change.JOBS), self.say)
        self.fitter = Fitter(self.jobs, self._fit_arrived)  # for core alone: it knows no veil
        self.forester = Forester(self.jobs, lambda: self._tell(Change.FOREST))
        self._forest_wanters: set[object] = set()
        self._opened: OpenedTree | None = None
        self.veil = Veil()
        self.level = Level.FULL
        self.open(document)

    # Listeners

    def subscribe(self, listener: Callable[[Change], None]) -> None:
        """Have it called after every change, with what changed."""
        self._listeners.all.append(listener)

    def close(self) -> None:
        """Tell no one anything more, and cancel all work but the writing of files."""
        self._listeners.all.clear()
        self.fitter.stop()
        self.open_tree(None)
        self._forest_wanters.clear()
        self.forester.forget()
        self.jobs.cancel_all()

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
        """Start afresh on this document, with no history, selection or notices."""
        self.history, self._files = History(document), {document.table_id: file}
        self.source: Path | None = None  # the table's file, which no export may replace
        self._after_fit = None
        self._saved = None if unsaved else document
        self._notes: list[Note] = []
        self.message, self.is_trouble = "", False
        self.previewed: Edit | None = None
        self.fitter.stop()
        self.fitter = Fitter(self.jobs, self._fit_arrived)
        self.forester.forget()
        self._let_go_of_opened()
        self._case: tuple[str, Mapping[int, str]] | None = None  # with its table's id
        self._addresses: tuple[Address, ...] = ((),)
        self.row_ids: Ints = NO_ROWS
        self._column_ids: tuple[int, ...] = ()
        self.asked_column: int | None = None
        self.isolates_rows = False
        self.marks = Marks()
        self._scores_are_wanted = self._test_is_wanted = False
        self._compared: Document | None = None
        self._tested: Document | None = None
        self.veil = Veil() if self.veil.locked else replace(self.veil, revealed=frozenset())
        self._refit(_EVERYTHING)

    def apply(self, edit: Edit) -> None:
        """Make the edit, as an undo step."""
        if edit.document is self.document:
            self.preview(None)
            return
        told = {note.text for note in notes_on_formulas(self.document)}
        news = {one.text: one for one in notes_on_formulas(edit.document) if one.text not in told}
        self._notes = [*news.values(), *(note for note in self._notes if note.text not in news)]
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
        if (name := self.history.undo_name) is not None:
            self.history.move(-1)
            self._changed(tr("Undid {edit}", edit=quoted(name, None)))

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
        """`document` is what was written, which later edits may have left behind."""
        others = {id: own for id, own in self._files.items() if own and own.path != file.path}
        self._saved, self._files = document, {**others, document.table_id: file}
        self._tell(Change.FILE)

    def _changed(self, name: str) -> None:
        self.previewed, self.message = None, ""
        self._refit(Change.DOCUMENT | Change.FILE | Change.NOTICES, name)

    # The fit. A view gets it only from these, and they give nothing that the veil hides.

    @property
    def _source(self) -> Fitter | OpenedTree:
        return self._opened or self.fitter

    @property
    def fit(self) -> Fit | None:
        """The one on show, which may be a preview's, or stale. None while any of it is hidden."""
        return None if self.veil.is_down else self._source.shown

    @property
    def current_fit(self) -> Fit | None:
        """The document's own, if it is ready and on show. None while any of it is hidden."""
        return None if self.veil.is_down else self.fit_for_commands

    @property
    def fit_to_explore(self) -> Fit | None:
        """`current_fit`, or else the opened tree of the forest, which no edit may come from."""
        return self.fit if self._opened else self.current_fit

    @property
    def fit_at_selection(self) -> Fit | None:
        """`fit`, for a view of the selected nodes alone: None only if one of those is hidden."""
        fit, veil = self._source.shown, self.veil
        if fit and veil.is_down and any(veil.covers(fit.tree.address(node)) for node in self.nodes):
            return None
        return fit

    @property
    def fit_for_commands(self) -> Fit | None:
        """`current_fit`, to edit or export on request: hiding stops it only in a question."""
        return None if self.veil.locked or self._opened else self.fitter.of(self.document)

    @property
    def fit_for_pictures(self) -> Fit | None:
        """`fit`, to export on request: None only while a question is open."""
        return None if self.veil.locked else self._source.shown

    @property
    def visible_tree(self) -> VisibleTree | None:
        """The tree on show, with question marks for what is hidden."""
        fit = self._source.shown
        return VisibleTree(fit, self.veil, self.level) if fit else None

    @property
    def journal_entries(self) -> tuple[JournalEntry, ...]:
        """The trees that were kept, which may be the very one that is hidden: then, none."""
        return () if self.veil.is_down else self.document.notebook.entries

    @property
    def problem(self) -> str:
        """Why no tree can be grown, if none can."""
        return self._source.problem

    @property
    def hidden_because(self) -> str:
        """What a view says in place of something hidden; empty while nothing is."""
        if not self.veil.is_down:
            return ""
        if self.veil.locked:
            return tr("Hidden until you have answered.")
        return tr("Hidden. Click the node to reveal it.")

    @property
    def shows_best(self) -> bool:
        """Whether a view may give the best question away. By hand, only after `show_scores`."""
        return self._scores_are_wanted or not self.document.settings.by_hand

    def show_scores(self, are_wanted: bool = True) -> None:
        """Set `shows_best`, until growing by hand is left."""
        self._scores_are_wanted = are_wanted and self.document.settings.by_hand
        self._regrow(Change.FIT)

    @property
    def is_compared(self) -> bool:
        """Whether the tree on show, as it stands, has been compared with the computer's."""
        return self._compared is not None and self._compared.differs_only_in_notebook(self.shown)

    @property
    def is_tested(self) -> bool:
        """Whether that comparison went on to the test rows."""
        return self._tested is not None and self._tested.differs_only_in_notebook(self.shown)

    @property
    def shows_test(self) -> bool:
        """Whether a view may tell how the test rows fare. By hand, only once that is asked for."""
        return self._test_is_wanted or self.is_tested or not self.shown.settings.by_hand

    def shows_truth(self, document: Document, row: int) -> bool:
        """Whether a view may tell this row's target, or if the tree gets it right."""
        return not document.is_test[row] or self.shows_test

    def show_test(self) -> None:
        """Set `shows_test` for every tree, until growing by hand is left."""
        self._test_is_wanted = self.document.settings.by_hand
        self._tell(Change.FIT)

    def mark_compared(self, *, is_tested: bool) -> None:
        """Set `is_compared`, and perhaps `is_tested`, for as long as the tree stays as it is."""
        self._compared = self.document
        self._tested = self.document if is_tested else self._tested
        self._tell(Change.FIT)

    @property
    def last_edit(self) -> LastEdit | None:
        """What it did to the tree. None while any of the tree is hidden."""
        return None if self.veil.is_down or self._opened else self.fitter.last_edit

    @property
    def is_stale(self) -> bool:
        """Whether the tree on show is about to be replaced."""
        return self._source.is_running

    def _refit(self, change: Change, edit: str | None = None) -> None:
        self._scores_are_wanted &= self.document.settings.by_hand
        self._test_is_wanted &= self.document.settings.by_hand
        # Told with the fit if that is quick, so that views redraw only once.
        self._listeners.untold |= change
        with self._listeners.held():
            if self.previewed is None:
                self.fitter.settle(self.document, edit)
            else:
                self.fitter.preview(self.previewed.document)
            self._regrow()

    def _fit_arrived(self) -> None:
        self.marks = Marks()
        self._tell(Change.FIT)
        if (waiting := self._after_fit) and not self.is_stale:
            self._after_fit = None
            waiting()

    # The forest

    @property
    def forest(self) -> Forest | None:
        """That of `shown`. None while it grows, while it is hidden, and unless it is wanted."""
        return self.forester.forest

    @property
    def hides_forest(self) -> bool:
        """Its trees would give away a hidden tree, and the best questions."""
        return self.veil.is_down or not self.shows_best

    def want_forest(self, wanter: object, is_wanted: bool = True) -> None:
        """A view says so as it is shown, and takes it back as it is hidden."""
        (self._forest_wanters.add if is_wanted else self._forest_wanters.discard)(wanter)
        self._regrow()

    def _regrow(self, change: Change = Change(0)) -> None:
        self._listeners.untold |= change
        is_wanted = self._forest_wanters and not self.hides_forest
        with self._listeners.held():
            self.forester.follow(self.shown if is_wanted else None)
            if self._opened and self._may_open and self._opened.is_of_use_for(self.shown):
                self._opened.follow(self.shown, is_preview=self.previewed is not None)
            elif self._opened:
                self.open_tree(None)

    @property
    def opened_tree(self) -> int | None:
        """The number, from 0, of the forest's tree that is on show in place of the user's own."""
        return self._opened.number if self._opened else None

    def open_tree(self, number: int | None) -> None:
        """Show this tree of the forest, only to be read; or with None, the user's own again."""
        if number == self.opened_tree or (number is not None and not self._may_open):
            return
        with self._listeners.held():
            self._let_go_of_opened()
            self._addresses, self.marks = ((),), Marks()
            self._listeners.untold |= Change.WHOSE_TREE | Change.FIT | Change.SELECTION
            if number is not None:
                self._opened = OpenedTree(self.jobs, self._fit_arrived, number)
                self._regrow()

    @property
    def _may_open(self) -> bool:
        return self.shows_best and not (self.veil.locked or self.is_simple)

    def _let_go_of_opened(self) -> None:
        if self._opened:
            self._opened.stop()
            self._opened = self._after_fit = None

    # The selection

    @property
    def nodes(self) -> list[int]:
        """The selected nodes of the tree on show."""
        fit = self._source.shown
        return [] if fit is None else list(dict.fromkeys(map(fit.tree.find, self._addresses)))

    @property
    def node(self) -> int:
        """The selected node, or of several, the one that was added last."""
        return 0 if self._source.shown is None else self.node_in(self._source.shown)

    def node_in(self, other: Fit) -> int:
        """Where `node` is in another tree."""
        return other.tree.find(self._addresses[-1])

    def select(self, *nodes: int) -> None:
        """Select these nodes, and end any preview."""
        if self._source.shown is not None and nodes:
            self._addresses = tuple(map(self._source.shown.tree.address, nodes))
            self._listeners.untold |= Change.SELECTION
            self.preview(None)
            self._tell()

    def toggle(self, node: int) -> None:
        """Add the node to the selection, or take it out."""
        nodes = self.nodes
        self.select(
            *([other for other in nodes if other != node] if node in nodes else [*nodes, node])
        )

    def select_rows(self, row_ids: Ints, isolate: bool = False) -> None:
        """With `isolate`, the grid shows no other rows."""
        self.row_ids = row_ids
        self.isolates_rows = isolate
        if len(row_ids) == 1:
            self._case = None
        self._tell(Change.ROWS)

    @property
    def typed_case(self) -> Mapping[int, str] | None:
        """Values by column id, which are tried in place of the selected row until another is."""
        return self._case[1] if self._case and self._case[0] == self.document.table_id else None

    def try_case(self, typed: Mapping[int, str] | None) -> None:
        """None goes back to the selected row."""
        self._case = None if typed is None else (self.document.table_id, typed)
        self._tell(Change.CASE)

    @property
    def columns(self) -> list[Column]:
        """The selected ones, in the order that they were selected."""
        table = self.document.table
        return [table.column(id) for id in self._column_ids if table.has_column(id)]

    def select_columns(self, *column_ids: int) -> None:
        self._column_ids = column_ids
        self._tell(Change.COLUMNS)

    def ask_about(self, column_id: int | None) -> None:
        """Point out the column of a question that the user is putting together."""
        if column_id != self.asked_column:
            self.asked_column = column_id
            self._tell(Change.COLUMNS)

    @property
    def lit_leaf(self) -> int | None:
        """The end of the path to light: a traced case's, or else the one selected row's."""
        if (fit := self.fit_for_pictures) is None:
            return None
        if self.marks.trace is not None or len(self.row_ids) != 1:
            return self.marks.trace.leaf if self.marks.trace else None
        rows = np.flatnonzero(fit.table.row_ids == self.row_ids[0])
        return int(fit.leaf_of_row[rows[0]]) if len(rows) else None

    def mark(self, **marks: Any) -> None:
        """Set these fields of `Marks`, which last until the next fit."""
        if any(value is not getattr(self.marks, name) for name, value in marks.items()):
            self.marks = replace(self.marks, **marks)
            self._tell(Change.MARKS)

    @property
    def is_simple(self) -> bool:
        """Whether all that is declared `full_only` is out of sight."""
        return self.level is Level.SIMPLE

    def set_level(self, level: Level) -> None:
        """Have every view say more, or less."""
        self.level = level
        self._regrow(Change.LEVEL | Change.FIT)

    def set_veil(self, veil: Veil) -> None:
        self.veil = veil
        self._regrow(Change.FIT)

    def reveal(self, address: Address) -> None:
        """Stop hiding one node, if it is hidden and no question is open."""
        if self.veil.covers(address):
            self.set_veil(self.veil.revealing(address))

    def reveal_next(self) -> None:
        """Select and reveal the first node that is hidden. Once none is, stop hiding altogether."""
        tree = self.visible_tree
        if tree is not None and (node := tree.first_hidden()) is not None:
            self.select(node)
            self.reveal(tree.address(node))
        elif not self.veil.locked:
            self.set_veil(Veil())

    def hide_last(self) -> None:
        """The reverse of `reveal_next`."""
        in_order = sorted(self.veil.revealed, key=lambda address: (len(address), address))
        self.set_veil(replace(self.veil, revealed=frozenset(in_order[:-1])))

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

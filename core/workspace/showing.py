"""The second layer of the workspace: the tree and the forest, and how much of them is shown."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, Self

from core.document.document import Document, JournalEntry
from core.explain.figure import FigureOptions
from core.explain.level import Level
from core.explain.veil import Veil, VisibleTree
from core.fit import Fit
from core.forest.forest import Forest
from core.language import tr
from core.progress import Runner
from core.tree.tree import Address
from core.workspace.changes import Change, Marks
from core.workspace.editing import Editing
from core.workspace.fitter import Fitter, LastEdit
from core.workspace.forester import Forester
from core.workspace.opened_tree import OpenedTree
from core.workspace.scored import LastScored


class Showing(Editing):
    """A view gets a fit only from here, and never one that the veil hides."""

    def __init__(self, runner: Runner) -> None:
        super().__init__(runner)
        self._after_fit: Callable[[], object] | None = None
        self.fitter = Fitter(self.jobs, self._fit_arrived)  # for core alone: it knows no veil
        self.forester = Forester(self.jobs, lambda: self._tell(Change.FOREST))
        self._forest_wanters: set[object] = set()
        self._opened: OpenedTree | None = None
        self.scored = LastScored()
        self.veil = Veil()
        self.level = Level.FULL

    def _start_afresh(self) -> None:
        self._after_fit = None
        self.fitter.stop()
        self.fitter = Fitter(self.jobs, self._fit_arrived)
        self.forester.forget()
        self._turn_to_another_tree()
        self._scores_are_wanted = self._test_is_wanted = False
        self._compared: Document | None = None
        self._tested: Document | None = None
        self.veil = Veil() if self.veil.locked else replace(self.veil, revealed=frozenset())

    def _take_view_of(self, old: Self) -> None:
        self.veil = Veil() if old.veil.locked else old.veil  # a question hides its own answer
        self._scores_are_wanted, self._test_is_wanted = old._scores_are_wanted, old._test_is_wanted
        self._compared, self._tested = old._compared, old._tested

    def close(self) -> None:
        """Tell no one anything more, and cancel all work but the writing of files."""
        self._listeners.all.clear()
        self.fitter.stop()
        self.open_tree(None)
        self._forest_wanters.clear()
        self.forester.forget()
        self.jobs.cancel_all()

    # The fit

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
    def fit_for_commands(self) -> Fit | None:
        """`current_fit`, to edit or export on request: hiding stops it only in a question."""
        return None if self.veil.locked or self._opened else self.fitter.of(self.document)

    @property
    def figure_options(self) -> FigureOptions:
        """Where an export starts from: it hides what the screen does."""
        return FigureOptions(veil=self.veil)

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
    def last_edit(self) -> LastEdit | None:
        """What it did to the tree. None while any of the tree is hidden."""
        return None if self.veil.is_down or self._opened else self.fitter.last_edit

    @property
    def is_stale(self) -> bool:
        """Whether the tree on show is about to be replaced."""
        return self._source.is_running

    def when_up_to_date(self, then: Callable[[], object]) -> None:
        """Call this once what is typed counts, and the tree on show has caught up with it."""
        self.keep_typing()
        if self.is_stale:
            self._after_fit = then
        else:
            then()

    def _refit(self, change: Change, edit: str | None = None) -> None:
        if self.previewed is None and self.fitter.is_showing(self.document):
            self._tell(change & ~Change.DOCUMENT | Change.NOTEBOOK)
            return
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
        self.scored.forget()
        self.marks = Marks()
        self._tell(Change.FIT)
        if (waiting := self._after_fit) and not self.is_stale:
            self._after_fit = None
            waiting()

    def mark(self, **marks: Any) -> None:
        """Set these fields of `Marks`, which last until the next fit."""
        if any(value is not getattr(self.marks, name) for name, value in marks.items()):
            self.marks = replace(self.marks, **marks)
            self._tell(Change.MARKS)

    # The level, and what is hidden from a class

    @property
    def is_simple(self) -> bool:
        """Whether all that is declared `full_only` is out of sight."""
        return self.level is Level.SIMPLE

    def set_level(self, level: Level) -> None:
        """Have every view say more, or less."""
        self.level = level
        self._regrow(Change.LEVEL | Change.FIT)

    @property
    def hidden_because(self) -> str:
        """What a view says in place of something hidden; empty while nothing is."""
        if not self.veil.is_down:
            return ""
        if self.veil.is_for_next:
            return tr("Hidden, because the next question asks about it.")
        if self.veil.locked:
            return tr("Hidden until you have answered.")
        return tr("Hidden. Click the node to reveal it.")

    @property
    def held_back_because(self) -> str:
        """Why some commands are off, and what ends that; empty unless a question is the cause."""
        if self.veil.is_for_next:
            return tr(
                "Part of the tree is hidden for the next question, so some commands are off. "
                "Click Next or Leave."
            )
        if self.veil.locked:
            return tr(
                "Part of the tree is hidden for a question, so some commands are off. "
                "Answer it, or click Leave."
            )
        return ""

    @property
    def page_hidden_because(self) -> str:
        """What is said in place of a page about the whole tree; empty while nothing is hidden."""
        if self.veil.is_for_next:
            return self.hidden_because
        if self.veil.locked:
            return tr("This page would give the answer away.")
        return tr("Hidden, since it would give the answers away.") if self.veil.is_down else ""

    def would_hold_unasked(self, test: Callable[[], bool]) -> bool:
        """Whether a question hides something, and this would hold if not. No view hears of it."""
        if not self.veil.locked:
            return False
        veil, self.veil = self.veil, Veil()
        try:
            return test()
        finally:
            self.veil = veil

    def set_veil(self, veil: Veil) -> None:
        if self.message and self.message == self.held_back_because:
            self.say("")
        self.veil = veil
        self._regrow(Change.FIT)

    def reveal(self, address: Address) -> None:
        """Stop hiding one node, if it is hidden and no question is open."""
        if self.veil.covers(address):
            self.set_veil(self.veil.revealing(address))

    def hide_last(self) -> None:
        """The reverse of `reveal_next`."""
        in_order = sorted(self.veil.revealed, key=lambda address: (len(address), address))
        self.set_veil(replace(self.veil, revealed=frozenset(in_order[:-1])))

    # What growing by hand keeps back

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
            self._turn_to_another_tree()
            self._listeners.untold |= Change.WHOSE_TREE | Change.FIT | Change.SELECTION
            if number is not None:
                self._opened = OpenedTree(self.jobs, self._fit_arrived, number)
                self._regrow()

    @property
    def _may_open(self) -> bool:
        return self.shows_best and not (self.veil.locked or self.is_simple)

    def _turn_to_another_tree(self) -> None:
        self.marks = Marks()
        if self._opened:
            self._opened.stop()
            self._opened = self._after_fit = None

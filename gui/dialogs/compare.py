"""Compare with the computer: three trees of one size, and then how they do on new rows."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QProgressBar, QWidget

from core.document.document import JournalEntry
from core.evaluate.best import Best, best_tree, greedy_tree, why_no_best
from core.evaluate.scores import held_out_scores, training_scores
from core.explain import contest
from core.explain.contest import Contest, Side
from core.explain.level import Level
from core.explain.summary import leaf_count
from core.explain.veil import VisibleTree
from core.fit import Fit, cells_to_fit
from core.language import Message, tr
from core.progress import Progress
from core.teach import journal
from core.workspace.workspace import Workspace
from gui.canvas.drawing import Emphasis
from gui.canvas.legend import Legend
from gui.canvas.viewer import TreeViewer
from gui.dialogs.dialog import MARGINS, Dialog
from gui.dialogs.mistakes import MistakesPair
from gui.theme import px
from gui.widgets.controls import Button, boxed, column, named, row
from gui.widgets.text import Label, Line, Paragraph

_TICK_MS = 200
_MOST_SCALE = 1.2  # any larger, and cramped cards in big type would win over roomy ones
_ROOM_FOR_LARGE_FIGURES = 1100  # the window's width
_HOW = {
    Side.YOURS: Message("As it stands now."),
    Side.GREEDY: Message("It never looks ahead."),
    Side.BEST: Message("Proven: none is better."),
}


class _Entrant(QWidget):
    """One tree, with its caption and its mistakes. `figures` is the role of their type."""

    def __init__(
        self, side: Side, level: Level, figures: str, take: Callable[[Fit], object]
    ) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        name = side.name.lower()
        self.setObjectName(f"{name}Entrant")  # not a message
        self._fit: Fit | None = None
        self._level = level
        self.title, self.how = Line(side.value(), "title"), Line(_HOW[side](), "small")
        self._leaves = Label(role="muted")
        self._viewer = TreeViewer(f"{name}Tree", side.value())  # not a message
        self._viewer.most_scale = _MOST_SCALE
        self._mistakes = MistakesPair(f"{name}Mistakes", figures)  # not a message
        self._take = Button(tr("Make it mine"), lambda: self._fit and take(self._fit))
        self._take.setObjectName(f"{name}Take")  # not a message
        self._take.hide()
        self._can_take = side is not Side.YOURS
        heading = row(self.title, self._leaves, grow=self.title)
        heading_and_how = column(heading, row(self.how, self._take, grow=self.how), gap=0)
        self.how.setMinimumHeight(self._take.sizeHint().height())
        self.setLayout(
            column(
                heading_and_how,
                self._viewer,
                self._mistakes,
                margins=(10, 10, 10, 8),
                grow=self._viewer,
            )
        )

    def show_fit(self, fit: Fit, *, is_tested: bool, wins: bool) -> None:
        """Draw the tree, if it is another, and give its figures."""
        if fit is not self._fit:
            self._fit, tree = fit, VisibleTree(fit, level=self._level)
            self._viewer.show_contents(tree.in_small(), Emphasis())
            self._viewer.setAccessibleDescription(tree.description)
            self._leaves.setText(leaf_count(fit.tree))
            self._take.setVisible(self._can_take)
        training, test = training_scores(fit), held_out_scores(fit)
        on_test = contest.loss_text(test) if test and is_tested else ""
        self._mistakes.show_figures(
            contest.loss_text(training),
            training.rows,
            f"{on_test}\N{NO-BREAK SPACE}★" if on_test and wins else on_test,
            test.rows if test else 0,
        )


class Compare(Dialog):
    """It starts the computer's searches as it is made, and stops them as it closes."""

    def __init__(self, parent: QWidget, workspace: Workspace, yours: Fit) -> None:
        super().__init__(parent, tr("Compare with the computer"), "compareDialog")
        self._workspace, self._yours = workspace, yours
        self._contest: Contest | None = None
        self._entry: JournalEntry | None = None
        self._latest: Best | None = None  # set by the search's thread, and shown at the next tick
        self._is_tested, self._is_searching, self._is_closed = False, True, False
        self._progress = Progress(tr("Looking for the best possible tree"))

        self._verdict = named(Paragraph(self._progress.title, "title"), "contestVerdict")
        self._test_verdict = named(Paragraph(role="title"), "testVerdict")
        self._caveats = named(Paragraph(role="muted"), "contestCaveats")
        figures = "large" if parent.window().width() >= px(_ROOM_FOR_LARGE_FIGURES) else "title"
        self._entrants = {
            side: _Entrant(side, workspace.level, figures, self._take) for side in Side
        }
        self._entrants[Side.BEST].setVisible(not yours.tree.is_regression)
        trees = row(*self._entrants.values(), gap=10)
        for place in range(len(Side)):
            trees.setStretch(place, 1)
        legend = Legend()
        legend.show_key(VisibleTree(yours).key)
        self._bar = named(QProgressBar(textVisible=False), "searchProgress", tr("Progress"))
        self._bar.setFixedWidth(140)
        cancel = Button(tr("Cancel"), self._progress.cancel, name="cancelSearch")
        self._searching = boxed(row(self._bar, cancel))
        self._test = Button(tr("Test it"), self._test_it, "primary", "testIt")
        self._again = Button(
            contest.fresh_start_name(), self._start_afresh, "primary", "buildAgain"
        )
        self._close = Button(tr("Close"), self.reject, "", "closeCompare")
        foot = row(legend, self._searching, self._test, self._again, self._close, grow=legend)
        head = column(self._verdict, self._caveats, gap=0)
        self.setLayout(
            column(head, trees, self._test_verdict, foot, gap=8, margins=MARGINS, grow=trees)
        )
        self.resize(parent.window().size() * 0.97)
        self._ticking = QTimer(self, interval=_TICK_MS)
        self._ticking.timeout.connect(self._tick)
        self._show()
        workspace.jobs.start(
            self._progress,
            partial(
                _opening_moves,
                journal.with_notebook(yours, workspace.document),
                with_test=workspace.shows_test,
            ),
            self._opened,
            2 * cells_to_fit(yours.document),
            self._failed,
        )

    def done(self, result: int) -> None:
        self._is_closed = True
        self._progress.cancel()
        super().done(result)

    def _opened(self, found: tuple[Fit, JournalEntry]) -> None:
        if self._is_closed:
            return
        (greedy, self._entry), workspace = found, self._workspace
        self._contest = Contest(self._yours, greedy)
        self._record(self._entry)
        workspace.mark_compared(is_tested=False)
        self._is_searching = not why_no_best(greedy)
        if self._is_searching:
            self._ticking.start()
            workspace.jobs.start(
                self._progress,
                lambda progress: best_tree(greedy, progress=progress, improved=self._hear),
                self._ended,
                failed=self._failed,
            )
        self._show()
        self._test.setFocus()

    def _record(self, entry: JournalEntry) -> None:
        """Not as an undo step, so that Undo still takes back the last question."""
        self._workspace.amend(partial(journal.with_attempt, entry=entry))

    def _hear(self, best: Best) -> None:
        self._latest = best

    def _tick(self) -> None:
        self._bar.setValue(round(100 * self._progress.fraction))
        self._show()

    def _ended(self, best: Best | None) -> None:
        if not self._is_closed:
            self._latest, self._is_searching = best, False
            self._ticking.stop()
            self._show()

    def _failed(self, error: Exception) -> None:
        if self._contest is None and not self._is_closed:
            self.reject()
        self._ended(self._latest)
        self._workspace.jobs.report(error)

    def _show(self) -> None:
        has_test_rows = bool(self._yours.document.is_test.any())
        self._searching.setVisible(self._is_searching)
        self._test.setVisible(not self._is_tested)
        self._test.setEnabled(self._contest is not None)
        self._again.setVisible(self._is_tested and not has_test_rows)
        self._show_third()
        fits = {Side.YOURS: self._yours}
        winners: tuple[Side, ...] = ()
        if self._contest is not None:
            now = replace(self._contest, best=self._latest)
            fits, winners = now.fits, now.test_winners
            self._verdict.say(now.verdict)
            self._caveats.say(now.caveats)
            self._test_verdict.say(now.test_verdict if self._is_tested else "")
        for side, fit in fits.items():
            self._entrants[side].show_fit(
                fit, is_tested=self._is_tested, wins=side in winners and len(winners) < len(fits)
            )

    def _show_third(self) -> None:
        third, best = self._entrants[Side.BEST], self._latest
        if best and best.is_proven:
            third.title.say(Side.BEST.value())
            third.how.say(_HOW[Side.BEST]())
        elif self._contest and why_no_best(self._contest.greedy):
            third.hide()
        else:
            third.title.say(tr("The best so far"))
            stopped = tr("A better one may exist.")
            third.how.say(tr("Still searching…") if self._is_searching else stopped)

    def _test_it(self) -> None:
        assert self._entry is not None
        self._is_tested = True
        if self._yours.document.is_test.any():
            self._record(journal.scored(self._entry, self._yours, with_test=True))
            self._workspace.mark_compared(is_tested=True)
        self._show()
        (self._again if self._again.isVisible() else self._close).setFocus()

    def _take(self, fit: Fit) -> None:
        self._workspace.attempt(contest.take, fit)
        self.accept()

    def _start_afresh(self) -> None:
        self._workspace.attempt(contest.fresh_start)
        self.accept()


def _opening_moves(yours: Fit, progress: Progress, *, with_test: bool) -> tuple[Fit, JournalEntry]:
    """The greedy tree, and the journal's entry for this attempt."""
    quiet = progress.quiet_stage()
    greedy = greedy_tree(yours.document, len(yours.tree.leaves), quiet)
    return greedy, journal.attempt_for(yours, quiet, with_test=with_test)

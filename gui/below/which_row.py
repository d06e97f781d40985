"""Which single row would change this question? One click applies the change."""

from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QWidget

from core.explain.flips import Effect, Flip, flips, flips_line
from core.fit import Fit
from core.language import Message, tr, tr_as
from core.progress import Cancelled
from core.workspace.changes import Change
from core.workspace.jobs import Latest
from core.workspace.workspace import Workspace
from gui.below.question_cells import question_cell
from gui.frame.actions import Actions
from gui.frame.pane import Page, Place, pointed_at
from gui.widgets.cell_table import CellTable
from gui.widgets.cells import Cell, Heading
from gui.widgets.controls import column, rule
from gui.widgets.text import Paragraph


class WhichRowPage(Page):
    """The search runs only while the page is on show."""

    id, place, title = "whichRowPage", Place.BELOW, Message("Which row?")
    tells_best = True
    full_only = True
    watches = Change.FIT | Change.SELECTION | Change.DOCUMENT

    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__(workspace, actions)
        self._table = CellTable(
            "flipTable", tr("Single changes that alter the question"), selects=True
        )
        self._table.text_size, self._table.row_height = 12, 30
        self._table.is_ruled = True
        self._table.picked.connect(self._apply)
        self._summary = Paragraph(role="small")
        self._searching = Latest(workspace.jobs, tr("Trying each row"))
        self._about: tuple[Fit, int] | None = None
        self._flips: list[Flip] = []
        self.setLayout(
            column(
                self._table, rule(), 3, self._summary, gap=0, margins=(8, 4, 8, 4), grow=self._table
            )
        )

    @staticmethod
    def applies(workspace: Workspace) -> bool:
        return workspace.opened_tree is None

    def refresh(self, change: Change) -> None:
        fit = self.workspace.current_fit
        about = (fit, self.workspace.node_in(fit)) if fit else None
        if about == self._about:
            return
        self._about = about
        self._table.fill([], 0, lambda row, place: Cell())
        self._searching.drop()
        if about is not None:
            fit, node = about
            self._summary.say(tr("Trying each row in turn…"))
            cells = int(fit.tree.sizes[node]) ** 2 * len(fit.table.columns) * 10
            self._searching.run(
                lambda progress: flips(fit, node, progress),
                lambda found: self._show(fit, found),
                cells,
                self._stop,
            )

    def hideEvent(self, event: QHideEvent) -> None:
        if self._searching.is_running:
            self._searching.drop()
            self._about = None
            self.miss(Change.FIT)

    def _stop(self, error: Exception) -> None:
        is_cancelled = isinstance(error, Cancelled)
        self._summary.say(tr("Cancelled. Select a node to try again.") if is_cancelled else "")
        self._about = None
        self.workspace.jobs.report(error)

    def _show(self, fit: Fit, found: list[Flip]) -> None:
        def cell(row: int, place: int) -> Cell:
            flip = found[row]
            is_telling = flip.effect is Effect.NEW_COLUMN
            return (
                Cell(flip.action(fit), name=fit.table.row_name(flip.row)),
                question_cell(flip.question, strong=is_telling)
                if flip.question
                else Cell(tr_as("no question", "none")),
                Cell(flip.effect.value(), tone="ink" if is_telling else "muted"),
            )[place]

        self._flips = found
        headings = [
            Heading(tr("Click a change to apply it"), 160),
            Heading(tr("The question becomes"), least=230),
            Heading("", 120, is_optional=True),
        ]
        self._table.fill(headings, len(found), cell)
        self._summary.say(flips_line(found))

    def _apply(self, row: int) -> None:
        if self._about is not None and self.workspace.is_still(self._about[0].document):
            self.workspace.apply(self._flips[row].edit(self._about[0]))

    @pointed_at("which_row")
    def _show_which_row(self) -> QWidget:
        return self._table

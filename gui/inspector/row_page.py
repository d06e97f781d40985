"""The Row page: why the tree says what it does for one row, or for a case that is tried."""

from collections.abc import Mapping

from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QWidget

from core.document import cell_edits
from core.explain.nearest_change import Alteration, change_text, nearest_change
from core.explain.trace import (
    Trace,
    about_the_leaf,
    against_the_truth,
    trace,
    typed_values,
    why_title,
)
from core.fit import Fit
from core.language import Message, tr
from core.table.entry import CellError
from core.workspace.changes import Change
from core.workspace.jobs import Latest
from core.workspace.workspace import Workspace
from gui.frame.actions import Actions
from gui.frame.pane import Manner, Page, Place, pointed_at
from gui.inspector.case_form import CaseForm
from gui.inspector.parts import Prediction, spread_out
from gui.inspector.path import Path
from gui.widgets.controls import STRETCH, Button, boxed, column, row, rule, scrolling
from gui.widgets.text import Label, Paragraph


class RowPage(Page):
    """It follows the selected row until a value is changed here, which makes that a tried case.

    The explanation and the fields scroll apart, so that a field holds still as the path changes.
    """

    id, place, title = "tryCaseForm", Place.INSPECTOR, Message("Row")
    keys = "Ctrl+K"
    watches = Change.FIT | Change.ROWS | Change.CASE

    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__(workspace, actions)
        self._nearest: Alteration | None = None
        self._searching = Latest(workspace.jobs, tr("Finding the smallest change"))
        self._title, self._hint = Paragraph(role="title"), Paragraph(role="muted")
        self._path, self._leaf = Path(), Paragraph(role="muted")
        self._prediction, self._verdict = Prediction("casePrediction"), Paragraph()
        self._change = Paragraph()
        self._apply = Button(tr("Try it"), self._try_nearest, "inline", name="tryChange")
        self._explanation = boxed(
            column(
                self._path,
                2,
                self._prediction,
                self._leaf,
                self._verdict,
                6,
                row(Label(tr("Smallest change"), "heading"), STRETCH, self._apply),
                self._change,
                gap=3,
            )
        )
        self._form, self._refusal = CaseForm(self._type), Paragraph(role="bad")
        self._reset = Button(tr("Start again"), self._start_again, "inline", name="resetCase")
        self._keep = Button(
            tr("Keep as a row to predict"), self._keep_as_row, "inline", name="keepCase"
        )
        for button in (self._apply, self._reset):
            policy = button.sizePolicy()
            policy.setRetainSizeWhenHidden(True)
            button.setSizePolicy(policy)
        told = (self._title, self._hint, self._refusal, self._explanation, STRETCH)
        self._trying = boxed(
            column(
                row(
                    Label(tr("Try a case"), "heading"), STRETCH, self._reset, margins=(16, 6, 12, 2)
                ),
                self._form,
                row(self._keep, STRETCH, margins=(16, 0, 0, 0)),
                gap=2,
                margins=(0, 0, 0, 4),
                grow=self._form,
            )
        )
        self._rule = rule()
        self._halves = column(gap=0)
        self._halves.addWidget(scrolling(boxed(column(*told, gap=8, margins=(16, 10, 12, 6)))), 13)
        self._halves.addWidget(self._rule)
        self._halves.addWidget(self._trying, 7)
        self.setLayout(self._halves)

    def take_manner(self, manner: Manner) -> None:
        super().take_manner(manner)
        is_wide = spread_out(self._halves, manner)
        self._rule.setVisible(not is_wide)
        self._halves.setStretch(2, 13 if is_wide else 7)
        self._halves.setContentsMargins(*[16 if is_wide else 0] * 4)

    def refresh(self, change: Change) -> None:
        if (fit := self.workspace.fit) is not None:
            self._form.show_case(fit, self._values(fit))
            self._explain(fit)

    def hideEvent(self, event: QHideEvent) -> None:
        self.miss(Change.FIT)
        self._searching.drop()
        self.workspace.mark(trace=None)

    @property
    def _tried(self) -> Mapping[int, str] | None:
        return self.workspace.typed_case

    def _selected_row(self, fit: Fit) -> int | None:
        rows = fit.table.rows_of(self.workspace.row_ids[:2])
        return int(rows[0]) if len(rows) == 1 else None

    def _values(self, fit: Fit) -> Mapping[int, str]:
        if self._tried is not None:
            return self._tried
        return {} if (line := self._selected_row(fit)) is None else typed_values(fit.table, line)

    def _explain(self, fit: Fit) -> None:
        line = self._selected_row(fit) if self._tried is None else None
        level = self.workspace.level
        values, walk, refusal = self._values(fit), None, ""
        try:
            walk = trace(fit, values, level) if line is not None or any(values.values()) else None
        except CellError as error:
            refusal = tr("{column}: {reason}", column=error.column_name, reason=error.reason)
        tried = walk if line is None else None
        if tried != self.workspace.marks.trace:
            self.workspace.mark(trace=tried)
        self._refusal.say(refusal)
        self._reset.setVisible(self._tried is not None)
        self._keep.setVisible(tried is not None)
        self._explanation.setVisible(walk is not None)
        self._searching.drop()
        if walk is None:
            self._title.say(tr("Why does the tree say that?"))
            self._hint.say("" if refusal else tr("Click a row in the table, or type values below."))
            return
        self._title.say(why_title(fit, walk.leaf, line, level))
        self._hint.say("")
        self._path.show_turns(walk.turns)
        self._prediction.show_node(fit, walk.leaf, level)
        self._leaf.say(about_the_leaf(fit.tree, walk.leaf, level))
        self._verdict.say(
            against_the_truth(fit, line)
            if line is not None and self.workspace.shows_truth(fit.document, line)
            else ""
        )
        self._find_nearest(fit, walk)

    def _find_nearest(self, fit: Fit, walk: Trace) -> None:
        def show(nearest: Alteration | None) -> None:
            self._nearest = nearest
            self._change.say(change_text(fit.tree, walk.case, nearest))
            self._apply.setVisible(nearest is not None and not nearest.column.origin.formula)

        cells = len(fit.table) * len(walk.turns)
        self._searching.run(lambda _: nearest_change(fit.tree, walk.case), show, cells)
        if self._searching.is_running:
            self._change.say("")
            self._apply.hide()

    def _type(self, column_id: int, text: str) -> None:
        if fit := self.workspace.fit:
            self.workspace.try_case({**self._values(fit), column_id: text})

    def _try_nearest(self) -> None:
        if self._nearest is not None:
            self._type(self._nearest.column.id, self._nearest.entry)

    def _start_again(self) -> None:
        self.workspace.try_case(None)

    def _keep_as_row(self) -> None:
        table = self.workspace.document.table
        inputs = {one.id for one in table.inputs_of(one.id for one in table.features)}
        typed = {id: text for id, text in (self._tried or {}).items() if id in inputs}
        if self.workspace.attempt(cell_edits.add_row, typed):
            self.workspace.select_rows(self.workspace.document.table.row_ids[-1:])

    @pointed_at("try_a_case")
    def _show_try_a_case(self) -> QWidget:
        return self._trying

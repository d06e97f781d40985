"""One idea with two handles, the costs and the cut-off, over all that follows from them."""

from fractions import Fraction
from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QCheckBox, QWidget

from core.document import cost_edits
from core.errors import InputError
from core.evaluate.outcomes import LeafTally
from core.explain import outcomes
from core.language import Message
from core.tree.cutoffs import cutoff_of
from core.workspace.changes import Change
from core.workspace.workspace import Workspace
from gui.frame.actions import Actions
from gui.frame.pane import Page, Place, pointed_at
from gui.scoring.costs.cutoff_plot import CutoffPlot
from gui.scoring.costs.entry import CostMatrix, TwoCosts
from gui.scoring.costs.tiles import OutcomeTile, Results, RocTile, WorkedTile
from gui.widgets.controls import STRETCH, Button, boxed, column, named, row
from gui.widgets.text import Label, menu_text, tip
from gui.widgets.tile import GAP, Abreast, tiled

_MOST_LIT = 20  # of the leaves that share a point of the ROC curve


class CostsPage(Page):
    """Two classes have the cut-off and the ROC curve. More have a matrix of costs."""

    id, place, title, role = "costsPage", Place.TEST, Message("Costs"), "canvas"
    watches = Change.FIT | Change.DOCUMENT | Change.SELECTION
    least_room = QSize(1020, 590)
    full_only = True

    @staticmethod
    def applies(workspace: Workspace) -> bool:
        return not workspace.document.settings.is_regression

    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__(workspace, actions)
        self._tally: LeafTally | None = None
        type_cost = partial(workspace.attempt, cost_edits.type_cost)
        self._two_costs, self._matrix = TwoCosts(type_cost), CostMatrix(type_cost)
        self._matrix_heading = Label(self._matrix.accessibleName(), "heading")
        self._cutoff, self._roc = CutoffPlot(), RocTile()
        self._cutoff.moved.connect(self._preview)
        self._cutoff.dropped.connect(self._keep_preview)
        self._cutoff.picked.connect(workspace.select)
        self._cutoff.field.entered.connect(self._enter_cutoff)
        self._roc.plot.picked.connect(self._go_to_point)
        self._balance, self._equal = map(self._link, ("balanceClasses", "equalCosts"))
        grow = actions.commands["growForCosts"]
        self._grow = named(QCheckBox(menu_text(grow.text)), grow.name)
        self._grow.setToolTip(tip(grow.hint))
        self._grow.clicked.connect(self._toggle_growing)
        policy = self._equal.sizePolicy()
        policy.setRetainSizeWhenHidden(True)  # so that nothing moves as a drag starts
        self._equal.setSizePolicy(policy)
        tools = boxed(row(self._balance, self._equal, STRETCH, self._grow, gap=2))
        entry = boxed(column(self._two_costs, self._matrix_heading))
        top = Abreast({entry: 1, tools: 0}, gap=4)
        self._either = boxed(column(self._cutoff, self._matrix))
        costs = boxed(column(top, self._either, margins=(14, 10, 10, 6), grow=self._either), "card")
        self._outcome, self._worked = OutcomeTile(workspace), WorkedTile()
        self._results = Results(self._outcome, self._roc, self._worked)
        self._cutoff.picked.connect(lambda _: self._results.show_worked())
        both = column(gap=GAP)
        both.addWidget(named(costs, "costsTile"), 2)
        both.addWidget(self._results, 3)
        self.setLayout(tiled(boxed(both)))

    def _link(self, name: str) -> Button:
        command = self.commands.commands[name]
        return Button(command.text, self.commands.runner(name), name=name, hint=command.hint)

    def refresh(self, change: Change) -> None:
        workspace = self.workspace
        if self._cutoff.is_moving and workspace.previewed is None:
            self._cutoff.let_go()  # Esc has ended the preview
        if (fit := workspace.fit) is None or fit.tree.is_regression:
            return
        if self._tally is None or self._tally.fit is not fit or change & Change.FIT:
            self._tally = LeafTally.of(fit)
            self._outcome.show_outcome(self._tally)
            self._roc.show_curve(self._tally)
        self._cutoff.selected = workspace.node
        self._show_costs(self._tally)
        self._worked.show_leaf(fit.tree, outcomes.leaf_to_work(fit.tree, workspace.node))

    def _show_costs(self, tally: LeafTally) -> None:
        """Those of the document, which a tree that is grown for them may still be behind."""
        settings, classes = self.workspace.shown.settings, tally.fit.tree.classes
        has_two = len(classes) == 2
        self._results.set_has_curve(has_two)
        for part in (self._two_costs, self._cutoff):
            part.setVisible(has_two)
        for other in (self._matrix, self._matrix_heading):
            other.setVisible(not has_two)
        self._grow.setChecked(settings.grow_for_costs)
        self._equal.setVisible(settings.costs.apply_to(classes))
        if not has_two:
            self._matrix.show_costs(settings.costs, classes, tally.fit.colours)
        elif not settings.costs.are_all_zero(classes):
            names = classes[tally.positive], classes[1 - tally.positive]
            self._two_costs.show_costs(settings.costs, *names)
            self._cutoff.show_leaves(tally, cutoff_of(settings.costs, *names))

    def _preview(self, cutoff: Fraction) -> None:
        try:
            self.workspace.preview(cost_edits.set_cutoff(self.workspace.document, cutoff))
        except InputError as error:
            self.workspace.say(str(error))

    def _keep_preview(self) -> None:
        if self.workspace.previewed is not None:
            self.workspace.apply(self.workspace.previewed)

    def type_cutoff(self) -> None:
        """Open the field over the cut-off."""
        self._cutoff.open_field()

    def _enter_cutoff(self, typed: str) -> None:
        if self.workspace.attempt(cost_edits.type_cutoff, typed):
            self._cutoff.setFocus()

    def _go_to_point(self, point: int) -> None:
        if self._tally is not None:
            cutoff, leaves = self._tally.at_point(point)
            self.workspace.select(*leaves[:_MOST_LIT])
            self.workspace.attempt(cost_edits.set_cutoff, cutoff)

    def _toggle_growing(self) -> None:
        self.commands.runner("growForCosts")()
        self._grow.setChecked(self.workspace.document.settings.grow_for_costs)

    @pointed_at("costs")
    def _costs(self) -> QWidget:
        return self._matrix if self._two_costs.isHidden() else self._two_costs

    @pointed_at("cutoff")
    def _the_cutoff(self) -> QWidget:
        return self._either

    @pointed_at("balance")
    def _balancing(self) -> QWidget:
        return self._balance

    @pointed_at("grow_for_costs")
    def _growing(self) -> QWidget:
        return self._grow

    @pointed_at("positive")
    def _positive(self) -> QWidget:
        return self._outcome.positive

    @pointed_at("confusion")
    def _confusion(self) -> QWidget:
        return self._outcome.matrix

    @pointed_at("cost_scores")
    def _scores(self) -> QWidget:
        return self._outcome.table

    @pointed_at("roc")
    def _the_roc(self) -> QWidget:
        self._results.show_curve()
        return self._roc.plot if self._results.has_curve else self._outcome

    @pointed_at("worked_leaf")
    def _worked_leaf(self) -> QWidget:
        self._results.show_worked()
        return self._worked

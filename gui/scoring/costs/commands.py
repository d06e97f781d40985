"""The commands about costs. They are in the menus before the page is made."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu

from core.document import cost_edits
from core.language import tr
from core.workspace.workspace import Workspace
from gui.frame.actions import Actions, Command
from gui.frame.sections import Section
from gui.widgets.controls import offer


def add_cost_commands(
    workspace: Workspace, actions: Actions, type_cutoff: Callable[[], None]
) -> None:
    """`type_cutoff` shows the page, and opens its field."""

    def has_costs() -> bool:
        return workspace.document.settings.costs.apply_to(workspace.document.classes)

    def is_grown() -> bool:
        return workspace.document.settings.grow_for_costs

    def offer_classes(menu: QMenu) -> None:
        document = workspace.document
        for place, name in enumerate(() if workspace.is_simple else document.classes):
            choose = partial(workspace.attempt, cost_edits.set_positive, name)
            offer(menu, name, choose, checked=place == document.positive)

    command = partial(Command, section=Section.COSTS, full_only=True)
    actions.add_list(Section.POSITIVE, offer_classes)
    actions.add(
        command(
            "setCutoff",
            tr("Type a cut-off…"),
            type_cutoff,
            enabled=lambda: len(workspace.document.classes) == 2 and workspace.fit,
        ),
        command(
            "balanceClasses",
            tr("Balance the classes"),
            partial(workspace.attempt, cost_edits.balance),
            enabled=lambda: workspace.document.classes,
            hint=tr("Make mistakes about a class cost as much more as the class is rarer"),
        ),
        command(
            "equalCosts",
            tr("Equal costs"),
            partial(workspace.attempt, cost_edits.make_equal),
            enabled=has_costs,
            hint=tr("Let every mistake cost 1, which gives majority labels"),
        ),
        command(
            "growForCosts",
            tr("Also grow the tree for these costs"),
            lambda: workspace.attempt(cost_edits.grow_for_costs, not is_grown()),
            enabled=lambda: workspace.document.classes,
            checked=is_grown,
            hint=tr("Weigh each row by what its mistakes cost, so that the questions change too"),
        ),
    )

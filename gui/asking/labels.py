"""The menu of what a leaf may say."""

from functools import partial

from PySide6.QtWidgets import QMenu

from core.document import tree_edits
from core.explain.labels import no_choice
from core.language import tr_n
from core.workspace.workspace import Workspace
from gui.widgets.controls import offer
from gui.widgets.icons import class_icon


def can_label(workspace: Workspace) -> bool:
    """Whether the selected node is a leaf that has a label."""
    fit = workspace.current_fit
    return bool(fit and not fit.tree.is_regression and fit.tree.is_leaf[workspace.node_in(fit)])


def offer_labels(menu: QMenu, workspace: Workspace) -> None:
    """Each class with its count in the selected leaf, and then leaving the choice to the counts."""
    if (fit := workspace.current_fit) is None or not can_label(workspace):
        return
    tree, node = fit.tree, workspace.node_in(fit)
    chosen = tree.pins[node].label if node in tree.pins else None

    def choose(label: str | None) -> None:
        if fit is workspace.current_fit:
            workspace.attempt(tree_edits.choose_label, tree, node, label)

    for name, count, place in zip(
        tree.classes, tree.counts[node].tolist(), fit.colours, strict=True
    ):
        action = offer(menu, name, partial(choose, name), checked=name == chosen)
        action.setText(f"{action.text()}\t{tr_n('{count} row', '{count} rows', count)}")
        action.setIcon(class_icon(place, is_ringed=name == chosen))
    menu.addSeparator()
    offer(menu, no_choice(tree), partial(choose, None), checked=chosen is None)

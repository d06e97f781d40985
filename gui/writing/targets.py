"""What a step may point at, in words that a teacher knows it by."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtWidgets import QMenu

from core.language import Message, tr
from gui.widgets.controls import offer

Targets = Mapping[str, str]  # for each `point_at` name, the title of the part that has it

# One that is not here stands for the whole of its part, and goes by that part's title.
CAPTIONS = {
    "threshold": Message("The threshold plot"),
    "arithmetic": Message("The working"),
    "tie_rule": Message("Tie rule"),
    "label": Message("The node's label"),
    "why_count": Message("Why count / n?"),
    "ask": Message("Ask a question"),
    "leaf_label": Message("A leaf's label"),
    "ask_card": Message("The question card"),
    "target": Message("Predict"),
    "score": Message("Score", "the criterion for questions"),
    "max_depth": Message("Max depth"),
    "grow": Message("Grow"),
    "undo": Message("Undo"),
    "compare": Message("Compare with the computer"),
    "overfitting": Message("The curve of scores"),
    "prune": Message("Pruning"),
    "cutoff": Message("The cut-off"),
    "balance": Message("Balance the classes"),
    "grow_for_costs": Message("Grow for the costs"),
    "positive": Message("Positive class"),
    "confusion": Message("Confusion matrix"),
    "cost_scores": Message("Precision and recall"),
    "roc": Message("ROC curve"),
    "worked_leaf": Message("The selected leaf's costs"),
    "test_rows": Message("Test rows"),
    "votes": Message("The votes for one row"),
    "disagree": Message("A row where the votes disagree"),
    "forest_trees": Message("Trees"),
    "forest_columns": Message("Columns per split"),
    "forest_depth": Message("The forest's depth"),
    "forest_plots": Message("The forest's plots"),
    "forest_curve": Message("The curve of scores"),
}


def caption(name: str, targets: Targets) -> str:
    """Of a `point_at` name, or of none."""
    if not name:
        return tr("Nothing")
    return CAPTIONS[name]() if name in CAPTIONS else targets.get(name, name)


def list_targets(targets: Targets, chosen: Callable[[str], object], menu: QMenu) -> None:
    """A part of the window that has several gets a submenu."""
    offer(menu, caption("", targets), partial(chosen, ""))
    menu.addSeparator()
    for title in dict.fromkeys(targets.values()):
        names = [name for name, own in targets.items() if own == title]
        within = menu.addMenu(title) if names[1:] else menu
        for name in sorted(names, key=CAPTIONS.__contains__):
            offer(within, caption(name, targets), partial(chosen, name))

"""A leaf's label, as a list from which another can be chosen."""

from functools import cache

from core.document import tree_edits
from core.explain.labels import is_chosen_by_hand, no_choice
from core.fit import Fit
from core.language import tr
from core.workspace.workspace import Workspace
from gui.widgets.controls import Choice
from gui.widgets.icons import class_icon

_dot = cache(class_icon)


class LabelChoice(Choice):
    """The classes and, once one is chosen by hand, the way back."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__("leafLabel", tr("This leaf says"), self._choose, 8)
        self._workspace = workspace

    def show_leaf(self, fit: Fit, leaf: int) -> None:
        """Show the label that this leaf has."""
        tree = fit.tree
        options: list[tuple[str, str | None]] = [(name, name) for name in tree.classes]
        if is_chosen_by_hand(tree, leaf):
            options.append((no_choice(tree), None))
        self.offer(options, tree.prediction(leaf))
        for place, colour in enumerate(fit.colours):
            self.setItemIcon(place, _dot(colour))

    def _choose(self, label: str | None) -> None:
        workspace = self._workspace

        def choose() -> None:
            if fit := workspace.fit_for_commands:
                workspace.attempt(tree_edits.choose_label, fit.tree, workspace.node_in(fit), label)

        workspace.when_up_to_date(choose)

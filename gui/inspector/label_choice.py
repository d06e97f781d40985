"""A leaf's label, as a list from which another can be chosen."""

from functools import cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap

from core.document import tree_edits
from core.explain.labels import is_chosen_by_hand
from core.fit import Fit
from core.language import tr
from core.workspace.workspace import Workspace
from gui.theme import class_colour
from gui.widgets.controls import Choice
from gui.widgets.paint import draw_dot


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
            options.append((tr("Let the counts decide"), None))
        self.offer(options, tree.prediction(leaf))
        for place, colour in enumerate(fit.colours):
            if self.itemIcon(place).cacheKey() != _dot(colour).cacheKey():
                self.setItemIcon(place, _dot(colour))

    def _choose(self, label: str | None) -> None:
        workspace = self._workspace

        def choose() -> None:
            if fit := workspace.fit_for_commands:
                workspace.attempt(tree_edits.choose_label, fit.tree, workspace.node_in(fit), label)

        workspace.when_up_to_date(choose)


@cache
def _dot(colour: int) -> QIcon:
    picture = QPixmap(64, 64)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        draw_dot(painter, 32, 32, 20, class_colour(colour))
    return QIcon(picture)

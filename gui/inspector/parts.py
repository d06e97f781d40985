"""What the Node and Row pages both show."""

from PySide6.QtCore import QMargins
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QRegion
from PySide6.QtWidgets import QBoxLayout

from core.explain import node as about
from core.explain.level import Level
from core.fit import Fit
from gui.frame.pane import Manner
from gui.theme import class_colour, px, value_colour
from gui.widgets import paint
from gui.widgets.text import Paragraph


class Prediction(Paragraph):
    """A node's label or mean in large type, after a dot of its colour."""

    def __init__(self, name: str) -> None:
        super().__init__(role="large")
        self.setObjectName(name)
        self._ink = QColor()

    def show_node(self, fit: Fit, node: int, level: Level) -> None:
        """Say what this node predicts."""
        tree = fit.tree
        if tree.is_regression:
            ink = value_colour(fit.data.value_positions(tree.means[[node]]).item())
        else:
            ink = class_colour(fit.colours[tree.labels[node]])
        if ink != self._ink:
            self._ink = ink
            self.update()
        self.setContentsMargins(QMargins(px(17), 0, 0, 0))
        self.say(about.prediction(tree, node, level))

    @paint.painting
    def _paint_dot(self, painter: QPainter, exposed: QRegion) -> None:
        paint.draw_dot(painter, px(5), self.fontMetrics().height() * 0.54, px(5), self._ink)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        self._paint_dot(event)


def spread_out(halves: QBoxLayout, manner: Manner) -> bool:
    """Stand a page's two halves side by side if it fills the window, and say whether it does."""
    is_wide = manner in (Manner.ENLARGED, Manner.PRESENTED)
    directions = QBoxLayout.Direction
    halves.setDirection(directions.LeftToRight if is_wide else directions.TopToBottom)
    return is_wide

"""Why count / n: the likelihood curve, with a marker to drag."""

import numpy as np
from PySide6.QtCore import QLineF, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPen

from core.explain.likelihood import CAUTION, Likelihood
from core.language import tr
from core.workspace.changes import Change
from core.workspace.workspace import Workspace
from gui.frame.view import View
from gui.plot import KEY_STEPS, Plot, share_ticks
from gui.theme import PRINT, class_colour, colour, look, px
from gui.widgets import paint
from gui.widgets.controls import Choice, column
from gui.widgets.text import Paragraph


class LikelihoodPlot(Plot):
    """The curve, a dashed line at its peak, and the marker."""

    moved = Signal()

    def __init__(self) -> None:
        super().__init__("likelihoodPlot", tr("Likelihood, relative to its peak"))
        self.explain(tr("Drag the marker, or press the arrow keys."))
        self.likelihood, self.ink, self.marker = Likelihood("", 1, 2), 0, 0.5
        self.name_axes(tr("probability p"), tr("relative likelihood"))
        self.frame((-0.03, 1.03), (0, 1.08), share_ticks(), share_ticks())
        self.twin = self._twin

    def _twin(self) -> "LikelihoodPlot":
        plot = LikelihoodPlot().as_figure()
        plot.likelihood, plot.ink = self.likelihood, self.ink
        return plot

    def sizeHint(self) -> QSize:
        return QSize(px(200), px(160))

    def move_marker(self, p: float) -> None:
        """To this probability, or the nearest that there is."""
        self.marker = min(max(p, 0.0), 1.0)
        self.viewport().update()
        self.moved.emit()

    def draw(self, painter: QPainter) -> None:
        self.draw_line(
            painter,
            *self.likelihood.curve(),
            QPen(
                colour("ink") if look.theme is PRINT else class_colour(self.ink),
                2,
                c=Qt.PenCapStyle.RoundCap,
            ),
        )
        peak, x = self.x_pixel(self.likelihood.peak), self.x_pixel(self.marker)
        painter.setPen(QPen(colour("muted"), 1, Qt.PenStyle.DashLine))
        painter.drawLine(QLineF(peak, self.y_pixel(1), peak, self.area.bottom()))
        if self.is_figure:
            return
        y = self.y_pixel(self.likelihood.relative(np.array([self.marker]))[0])
        painter.setPen(QPen(colour("accent"), 2))
        painter.drawLine(QLineF(x, y, x, self.area.bottom()))
        paint.draw_dot(painter, x, y, px(6), colour("accent"))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton:
            p, peak = self.data_at(event.position())[0], self.likelihood.peak
            self.move_marker(
                peak if abs(self.x_pixel(peak) - event.position().x()) < 2 else round(p, 2)
            )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step := KEY_STEPS.get(event.key()):
            self.move_marker(round(self.marker + step / 100, 2))
        else:
            event.ignore()


class WhyCount(View):
    """The plot for one class of the selected node, with its derivation."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._class = Choice("likelihoodClass", tr("Class"), lambda _: self.refresh(Change.FIT), 8)
        self.plot = LikelihoodPlot()
        self._reading, self._derivation = Paragraph(role="small"), Paragraph(role="figures")
        self.plot.moved.connect(
            lambda: self._reading.say(self.plot.likelihood.reading(self.plot.marker))
        )
        self.setLayout(
            column(
                self._class,
                self.plot,
                self._reading,
                self._derivation,
                Paragraph(CAUTION(), "small"),
            )
        )

    def refresh(self, change: Change) -> None:
        fit, node = self.workspace.fit_at_selection, self.workspace.node
        if fit is None or fit.tree.is_regression or not fit.tree.sizes[node]:
            return
        tree = fit.tree
        name = self._class.value if self._class.value in tree.classes else tree.classes[0]
        label = tree.classes.index(name)
        self._class.offer(
            [(tr("The probability of {name}", name=one), one) for one in tree.classes], name
        )
        likelihood = Likelihood(name, int(tree.counts[node, label]), int(tree.sizes[node]))
        self.plot.likelihood, self.plot.ink = likelihood, fit.colours[label]
        self.plot.move_marker(likelihood.peak)
        self._derivation.say(likelihood.derivation)

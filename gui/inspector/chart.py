"""The inspector's charts: probability vectors as bars, and a regression node's histogram."""

from collections.abc import Sequence

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from core.explain.thresholds import Histogram, histogram
from core.fit import Fit
from core.words import decimals, measure
from gui.plot import Plot, padded, share_ticks
from gui.theme import class_colour, colour, px
from gui.widgets import paint
from gui.widgets.text import elided, width_of

MOST_COMPARED = 16


class ProbabilityChart(Plot):
    """One node's bars; or for several, their vectors as stacked bars side by side."""

    def __init__(self) -> None:
        super().__init__("probabilityChart", "Probability vector")
        self.bars = pg.BarGraphItem(x=[0], height=[0], width=0.6, pen=pg.mkPen(None))
        self.addItem(self.bars)
        self._shown: object = None
        self._names: Sequence[str] = ()
        self._figures: list[tuple[float, str]] = []  # (height, text) over each bar
        self._spread: tuple[Histogram, float] | None = None

    def show_nodes(self, fit: Fit, nodes: Sequence[int]) -> None:
        tree, nodes = fit.tree, list(nodes[:MOST_COMPARED])
        shown = (nodes, fit.document.colours, tree.classes, tree.counts[nodes].tolist(), px(156))
        if shown == self._shown and not tree.is_regression:
            return
        self._shown = shown
        self.setFixedHeight(px(156))
        self._spread, self._names, self._figures = None, [f"#{node + 1}" for node in nodes], []
        which = ", ".join(self._names)
        if tree.is_regression and len(nodes) == 1:
            self.setAccessibleName(f"{tree.data.target.name} in node {which}")
            spread = histogram(tree.data.values[tree.rows(nodes[0])], bins=20)
            self._spread, self._names = (spread, float(tree.means[nodes[0]])), []
            self.bars.hide()
            self.frame(padded(spread.edges[0], spread.edges[-1]), (0, 1), None, ())
        elif tree.is_regression:
            self.setAccessibleName(f"Mean {tree.data.target.name} in nodes {which}")
            means = tree.means[list(nodes)]
            self._figures = [(max(mean, 0), measure(mean, 2)) for mean in means.tolist()]
            self._set_bars(np.arange(len(nodes)), 0, means, [colour("neutral")] * len(nodes))
            self.frame(
                (-0.6, len(nodes) - 0.4), padded(min(means.min(), 0), max(means.max(), 0), 0.14), ()
            )
        else:
            self.setAccessibleName(f"Probability vector of {which}, in class order")
            self._show_vectors(fit, nodes)

    def _show_vectors(self, fit: Fit, nodes: Sequence[int]) -> None:
        shares = fit.tree.probabilities[list(nodes)]
        inks = [class_colour(place) for place in fit.colours]
        if len(nodes) == 1:
            self._names = fit.tree.classes
            self._figures = [(share, decimals(share)) for share in shares[0].tolist()]
            self._set_bars(np.arange(len(inks)), 0, shares[0], inks)
        else:
            feet = (shares.cumsum(axis=1) - shares).ravel()
            self._set_bars(
                np.repeat(np.arange(len(nodes)), len(inks)), feet, shares.ravel(), inks * len(nodes)
            )
        self.frame((-0.6, len(self._names) - 0.4), (0, 1.13), (), share_ticks())

    def _set_bars(self, x: object, feet: object, heights: object, inks: Sequence[object]) -> None:
        self.bars.setOpts(x=x, y0=feet, height=heights, brushes=inks)
        self.bars.show()

    def headroom(self) -> int:
        return 2

    def draw(self, painter: QPainter) -> None:
        if self._spread is not None:
            self._draw_spread(painter, *self._spread)
            return
        area, ink = self.area, colour("ink")
        slot = area.width() / (len(self._names) + 0.2)
        size = px(12 if slot > px(56) else 11)
        if all(width_of(text, size, True) <= slot for _, text in self._figures):
            for place, (height, text) in enumerate(self._figures):
                x = self.x_pixel(place)
                y = self.y_pixel(height) - px(9)
                half = width_of(text, size, True) / 2
                painter.fillRect(
                    QRectF(x - half - 2, y - size / 2, 2 * half + 4, size), colour("paper")
                )
                paint.draw_text(painter, x, y, text, size, ink, True, paint.CENTRE)
        # Bars too narrow for their names rely on the list below, which is in the same order.
        if slot > px(40) or all(width_of(name, size) <= slot for name in self._names):
            for place, name in enumerate(self._names):
                text = elided(name, size, False, slot - 4 * (slot > px(40)), keeps_end=True)
                paint.draw_text(
                    painter,
                    self.x_pixel(place),
                    area.bottom() + px(11),
                    text,
                    size,
                    ink,
                    align=paint.CENTRE,
                )

    def _draw_spread(self, painter: QPainter, spread: Histogram, mean: float) -> None:
        area, size = self.area, px(12)
        self.draw_histogram(painter, spread, (), area.height() - px(24))
        x, text = self.x_pixel(mean), f"mean {measure(mean, 2)}"
        painter.setPen(QPen(colour("ink"), 1.5, Qt.PenStyle.DashLine))
        painter.drawLine(QLineF(x, area.top() + px(18), x, area.bottom()))
        half = width_of(text, size, True) / 2
        paint.draw_text(
            painter,
            min(max(x, half), area.right() - half),
            area.top() + px(8),
            text,
            size,
            colour("ink"),
            True,
            paint.CENTRE,
        )

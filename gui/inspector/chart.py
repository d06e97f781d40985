"""The inspector's chart: a vector as bars, a regression node's histogram, or several nodes."""

from collections.abc import Callable, Mapping, Sequence
from itertools import cycle
from typing import NamedTuple

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QLineF, QMarginsF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QResizeEvent

from core.arrays import Floats
from core.explain.level import Level
from core.explain.thresholds import histogram
from core.fit import Fit
from core.language import tr
from core.tree.dataset import Dataset
from core.words import decimals, in_a_row, node_name, percent
from gui.plot import Plot, padded, share_ticks
from gui.theme import PRINT, class_colour, colour, look, px
from gui.widgets import paint
from gui.widgets.inks import class_ink, fill_class, value_ink
from gui.widgets.text import width_of, wrapped

MOST_COMPARED = 16
_LEAST_HEIGHT = 128
_ROOMY = QSize(520, 400)  # from this size on, its text is larger
_MOST_NAME_LINES = 3


class _Share(NamedTuple):
    """One class of one node."""

    name: str
    share: float
    figure: str
    tally: str
    ink: QColor


class ProbabilityChart(Plot, pg.PlotWidget):  # type: ignore[misc]
    """A vector's bars stand side by side if their names fit under them, and else lie in a list."""

    _shares: Sequence[_Share] = ()  # of one node that has classes
    _lines = 0  # of text in each entry of the list; 0 while the bars stand
    _is_simple = False
    _hint = QSize()  # as the layout was last told
    _stacked: Sequence[int] = ()  # the classes' colours, if each bar has them all

    def __init__(self, name: str = "probabilityChart", caption: str = "") -> None:
        self.bars = pg.BarGraphItem(x=[0], height=[0], width=0.6, pen=pg.mkPen(None))
        super().__init__(name, caption or tr("Probability vector"))
        self.plotItem.setMenuEnabled(False)
        self.plotItem.hide()
        # pyqtgraph gives this menu no owner.
        self.plotItem.ctrlMenu.setParent(self, Qt.WindowType.Popup)
        self._shown: object = None
        self._names: Sequence[str] = ()  # of several nodes
        self._mean: float | None = None  # of one regression node

    def show_nodes(self, fit: Fit, nodes: Sequence[int], level: Level) -> None:
        """Only the first MOST_COMPARED of them."""
        tree, nodes = fit.tree, list(nodes[:MOST_COMPARED])
        shown = (
            nodes,
            level,
            fit.colours,
            tree.classes,
            tree.counts[tree.stand_ins[nodes]].tolist(),
        )
        if shown == self._shown and not tree.is_regression:
            return
        self._shown, self._shares, self._names, self._mean = shown, [], [], None
        self._drawn_by(lambda chart: chart.show_nodes(fit, nodes, level))
        which, target = in_a_row(map(node_name, nodes)), tree.data.target.name
        name = tr("Probability vector of {nodes}, in class order", nodes=which)
        self._is_simple = level is Level.SIMPLE
        if self._is_simple:
            name = tr("The rows of {nodes}", nodes=which)
        if len(nodes) > 1:
            self._names = [*map(node_name, nodes)]
        if tree.is_regression and self._names:
            name = tr("Mean {target} in nodes {nodes}", target=target, nodes=which)
            self._show_means(fit, nodes)
        elif tree.is_regression:
            name = tr("{target} in node {node}", target=target, node=which)
            values = fit.data.values[tree.rows(tree.stand_ins[nodes[0]])]
            self._show_spread(fit.data, values, float(tree.means[nodes[0]]), tr("rows"))
        elif self._names:
            self._show_vectors(fit, nodes)
        else:
            self._show_vector(fit, nodes[0])
        self.setAccessibleName(name)
        self._finish()

    def show_shares(self, colours: Mapping[str, int], shares: Floats, tallies: list[str]) -> None:
        """A vector that is no node's. `colours` has the classes, in order."""
        self._shown = self._mean = None
        self._drawn_by(lambda chart: chart.show_shares(colours, shares, tallies))
        self._show_shares(colours, shares, tallies)
        self._finish()

    def show_spread(self, data: Dataset, values: Floats, mean: float, counted: str) -> None:
        """Values of the target that are no node's. `counted` says what they belong to."""
        self._shown, self._shares = None, []
        self._drawn_by(lambda chart: chart.show_spread(data, values, mean, counted))
        self._show_spread(data, values, mean, counted)
        self._finish()

    def _drawn_by(self, show: Callable[["ProbabilityChart"], None]) -> None:
        self._stacked = ()

        def twin() -> ProbabilityChart:
            show(chart := ProbabilityChart().as_figure())
            return chart

        self.twin = twin

    def _finish(self) -> None:
        if look.theme is PRINT:
            self.bars.setOpts(pen=pg.mkPen(colour("ink")))
        self.setAccessibleDescription(
            in_a_row(
                f"{one.name} {one.figure} ({one.tally})".removesuffix(" ()") for one in self._shares
            )
        )
        self._arrange()

    @property
    def needs_key(self) -> bool:
        return bool(self._stacked)

    def _show_vector(self, fit: Fit, node: int) -> None:
        tree, node = fit.tree, int(fit.tree.stand_ins[node])
        size = int(tree.sizes[node])
        counts = [tr("{count} of {size}", count=n, size=size) for n in tree.counts[node].tolist()]
        self._show_shares(fit.document.colours, tree.probabilities[node], counts)

    def _show_shares(self, colours: Mapping[str, int], shares: Floats, tallies: list[str]) -> None:
        inks = [class_ink(place, look.theme) for place in colours.values()]
        self._shares = [*map(_Share, colours, shares, map(self._figure, shares), tallies, inks)]
        self.bars.setOpts(x=np.arange(len(inks)), y0=0, height=shares, width=0.62, brushes=inks)
        self.name_axes("", "")

    def _figure(self, share: float) -> str:
        return percent(share) if self._is_simple else decimals(share)

    def _share_ticks(self) -> Sequence[tuple[float, str]]:
        return [(at, percent(at)) for at in (0, 0.5, 1)] if self._is_simple else share_ticks()

    def _show_vectors(self, fit: Fit, nodes: list[int]) -> None:
        shares, inks = fit.tree.probabilities[nodes], [*map(class_colour, fit.colours)]
        self._stacked = fit.colours
        self.bars.setOpts(
            x=np.repeat(np.arange(len(nodes)), len(inks)),
            y0=(shares.cumsum(axis=1) - shares).ravel(),
            height=shares.ravel(),
            width=0.62,
            brushes=inks * len(nodes),
        )
        self.name_axes(tr("node"), tr("share of its rows"))
        self.frame((-0.6, len(nodes) - 0.4), (0, 1.04), (), self._share_ticks())

    def _show_means(self, fit: Fit, nodes: list[int]) -> None:
        means = fit.tree.means[nodes]
        inks = [value_ink(at, look.theme) for at in fit.data.value_positions(means).tolist()]
        self.bars.setOpts(x=np.arange(len(nodes)), y0=0, height=means, width=0.62, brushes=inks)
        self.name_axes(tr("node"), tr("mean {target}", target=fit.data.target.name))
        self.frame((-0.6, len(nodes) - 0.4), padded(min(means.min(), 0), max(means.max(), 0)), ())

    def _show_spread(self, data: Dataset, values: Floats, mean: float, counted: str) -> None:
        spread = histogram(values, bins=20)
        edges, (counts,) = spread.edges, spread.counts
        middles, tallest = edges[:-1] / 2 + edges[1:] / 2, int(counts.max())
        inks = [value_ink(at, look.theme) for at in data.value_positions(middles).tolist()]
        width = (edges[1] - edges[0]) * 0.9
        self.bars.setOpts(x=middles, y0=0, height=counts, width=width, brushes=inks)
        self._mean = mean
        self.name_axes(data.target.name, counted)
        ticks = [tick for tick in self.round_ticks(0, max(tallest, 3), 90) if tick[0] % 1 == 0]
        self.frame(padded(edges[0], edges[-1]), (0, tallest * 1.25), None, ticks)

    # Fitting the room

    @property
    def _text_size(self) -> int:
        is_roomy = self.width() >= px(_ROOMY.width()) and self.height() >= px(_ROOMY.height())
        return px(16 if is_roomy else 12)

    def sizeHint(self) -> QSize:
        """The least in which it reads well. A page that has more gives more."""
        entry = px(self._lines * 15 + 11) if self._lines else 0
        return QSize(px(200), max(px(_LEAST_HEIGHT), len(self._shares) * entry))

    def restyle(self) -> None:
        super().restyle()
        self._arrange()

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if self._shares:
            self._arrange()

    def _arrange(self) -> None:
        """Choose between standing bars and the list."""
        size, lines = self._text_size, 0
        if self._shares:
            slot = (self.width() - px(34)) / len(self._shares) - px(5)
            texts = (text for one in self._shares for text in (one.name, one.tally, one.figure))
            if any(width_of(text, size) > slot for text in texts):
                lines = max(map(len, self._wrapped_names()))
            ticks = () if lines else self._share_ticks()
            self.frame((-0.5, len(self._shares) - 0.5), (0, 1), (), ticks)
        else:
            self.lay_out()
        self._lines = lines
        if (hint := self.sizeHint()) != self._hint:
            self._hint = hint
            self.updateGeometry()

    def margins(self) -> QMarginsF:
        margins = super().margins()
        if self._shares:
            margins.setTop(self._text_size * 1.6)
        return margins

    def level_axis_height(self) -> int:
        return self._text_size * 3 if self._shares else super().level_axis_height()

    def _figures_width(self) -> float:
        return width_of(self._figure(1), self._text_size, True) + self._text_size

    def _wrapped_names(self) -> list[list[str]]:
        size = self._text_size
        counts = max(width_of(one.tally, size) for one in self._shares)
        room = max(self.width() - self._figures_width() - counts - size, 4 * size)
        return [wrapped(one.name, size, False, room, _MOST_NAME_LINES) for one in self._shares]

    # Painting

    def draw(self, painter: QPainter) -> None:
        if self._stacked and look.theme is PRINT:
            self._draw_patterns(painter)
        elif not self._lines:
            painter.save()
            painter.setTransform(self.to_pixels(), True)
            self.bars.paint(painter)
            painter.restore()
        if self._lines:
            self._draw_list(painter)
        elif self._shares:
            self._label_bars(painter)
        elif self._mean is not None:
            self._mark_mean(painter, self._mean)
        elif self._names and (
            width_of(self._names[-1], px(11)) < self.area.width() / len(self._names) - 2
        ):
            for place, name in enumerate(self._names):  # otherwise the table below names them
                x, y = self.x_pixel(place), self.area.bottom() + px(11)
                paint.draw_text(painter, x, y, name, px(11), colour("ink"), align=paint.CENTRE)

    def draw_level_axis(self, painter: QPainter) -> None:
        if not self._lines:
            super().draw_level_axis(painter)

    def _draw_patterns(self, painter: QPainter) -> None:
        bars = self.bars.opts
        for x, foot, tall, place in zip(
            bars["x"], bars["y0"], bars["height"], cycle(self._stacked)
        ):
            left, right = (self.x_pixel(x + way * bars["width"] / 2) for way in (-1, 1))
            top, bottom = self.y_pixel(foot + tall), self.y_pixel(foot)
            fill_class(painter, QRectF(left, top, right - left, bottom - top), place, PRINT)

    def _label_bars(self, painter: QPainter) -> None:
        size, foot, ink = self._text_size, self.area.bottom(), colour("ink")
        for place, one in enumerate(self._shares):
            x, y = self.x_pixel(place), self.y_pixel(one.share) - size * 0.8
            half = width_of(one.figure, size, True) / 2 + 2
            painter.fillRect(QRectF(x - half, y - size / 2, 2 * half, size), colour("paper"))
            paint.draw_text(painter, x, y, one.figure, size, ink, strong=True, align=paint.CENTRE)
            paint.draw_text(painter, x, foot + size, one.name, size, ink, align=paint.CENTRE)
            y = foot + size * 2.35
            paint.draw_text(painter, x, y, one.tally, size, colour("muted"), align=paint.CENTRE)

    def _draw_list(self, painter: QPainter) -> None:
        """Each class's name and figures, over a bar whose track is the whole width."""
        size, width, ink = self._text_size, self.width() - 1, colour("ink")
        entry, line = min(self.height() / len(self._shares), size * 7), size * 1.25
        thickness = max((entry - self._lines * line) * 0.5, 2)
        for place, (one, name) in enumerate(zip(self._shares, self._wrapped_names(), strict=True)):
            top = place * entry + self._lines * line + 1
            for above, text in enumerate(reversed(name)):
                paint.draw_text(painter, 0, top - line * (above + 0.55), text, size, ink)
            x, y = width - self._figures_width(), top - line * 0.55
            paint.draw_text(painter, x, y, one.tally, size, colour("muted"), align=paint.RIGHT)
            paint.draw_text(painter, width, y, one.figure, size, ink, True, paint.RIGHT)
            painter.setPen(QPen(ink, 0.7) if look.theme is PRINT else paint.NO_PEN)
            for share, fill in ((1.0, colour("track")), (one.share, one.ink)):
                painter.setBrush(fill)
                painter.drawRoundedRect(QRectF(0, top, width * share, thickness), 2, 2)

    def _mark_mean(self, painter: QPainter, mean: float) -> None:
        area, size, x, text = self.area, px(12), self.x_pixel(mean), tr("mean")
        painter.setPen(QPen(colour("ink"), 1.5, Qt.PenStyle.DashLine))
        painter.drawLine(QLineF(x, area.top() + size * 0.8, x, area.bottom()))
        x = min(x, area.right() - width_of(text, size, True) / 2)
        paint.draw_text(painter, x, area.top(), text, size, colour("ink"), True, paint.CENTRE)

"""A bar for each column's share of something."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QMarginsF, QRectF, QSize
from PySide6.QtGui import QPainter

from core.language import tr
from core.words import percent
from gui.plots.tile_plot import TilePlot
from gui.theme import colour, px
from gui.widgets import paint
from gui.widgets.text import elided, width_of, wrapped

MOST_BARS = 60
_LEAST_LINE, _THICKEST = 22, 44


def _as_percent(share: float) -> str:
    return percent(share, 1)


class Bar(NamedTuple):
    """A column, and its share from 0 to 1, or some other amount."""

    name: str
    share: float


class ShareBars(TilePlot):
    """Names at the left, shortened if need be, and each share in full at the end of its bar."""

    above_axes = 4
    label_reach = 15  # or it would drop the 0%

    def __init__(self, name: str) -> None:
        self.bars: Sequence[Bar] = ()
        self._written: Callable[[float], str] = _as_percent
        super().__init__(name, "", is_ruled=False)

    def show_instead(self, notice: str) -> None:
        self.bars = ()
        super().show_instead(notice)

    def show_bars(
        self,
        caption: str,
        axis_title: str,
        bars: Sequence[Bar],
        written: Callable[[float], str] | None = None,
    ) -> None:
        """The first `MOST_BARS` of them. Amounts that are not shares say how they are `written`."""
        self.bars, self._written = bars[:MOST_BARS], written or _as_percent
        self.setAccessibleName(caption)
        self.setAccessibleDescription(
            "; ".join(
                tr("{column} {share}", column=bar.name, share=self._written(bar.share))
                for bar in self.bars
            )
        )
        self.show_axes(axis_title, "", {})
        longest = max([0.0, *(bar.share for bar in bars)]) or 1.0
        ticks = (self.round_ticks if written else self.percent_ticks)(0, longest)
        self.frame((0, longest), (0, 1), ticks, ())
        self.restyle()

    def margins(self) -> QMarginsF:
        widest = max((width_of(bar.name[:200], px(13)) for bar in self.bars), default=0)
        names = min(widest + 2, self.width() * (0.48 if self.is_figure else 0.36)) + px(4)
        figures = (percent(1, 1), *(self._written(bar.share) for bar in self.bars))
        figure = max(width_of(text, px(13), True) for text in figures)
        margins = super().margins()
        margins.setLeft(names + self.ticks_width)
        margins.setRight(figure + px(10))
        return margins

    def sizeHint(self) -> QSize:
        return QSize(0, px(max(len(self.bars), 3) * _LEAST_LINE + 46))

    def draw_figures(self, painter: QPainter) -> None:
        area, size, ink = self.area, px(13), colour("ink")
        line = area.height() / (len(self.bars) or 1)
        thickness, names_end = min(line * 0.62, px(_THICKEST)), area.left() - 8 - px(2)
        for place, bar in enumerate(self.bars):
            middle, end = area.top() + (place + 0.5) * line, self.x_pixel(max(bar.share, 0))
            name = [elided(bar.name, size, False, names_end, keeps_end=True)]
            if self.is_figure and line >= 2 * size:  # which has no tooltip for the rest
                name = wrapped(bar.name, size, False, names_end, 2)
            for own, text in enumerate(name):
                y = middle + (own - (len(name) - 1) / 2) * size
                paint.draw_text(painter, names_end, y, text, size, ink, align=paint.RIGHT)
            painter.setPen(paint.NO_PEN)
            painter.setBrush(colour("neutral"))
            painter.drawRoundedRect(
                QRectF(area.left(), middle - thickness / 2, max(end - area.left(), 1), thickness),
                3,
                3,
            )
            tone = ink if bar.share > 0 else colour("muted")
            paint.draw_text(
                painter, end + px(6), middle, self._written(bar.share), size, tone, True
            )

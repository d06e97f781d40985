"""How steady the first question is: which column asks it on other samples, and where it cuts."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QLineF, QRectF, QSize
from PySide6.QtGui import QPainter, QPen
from PySide6.QtWidgets import QWidget

from core.document.document import Document
from core.evaluate import curves
from core.evaluate.stability import FirstQuestions, Stability, stability
from core.explain import accuracy
from core.explain.figure import PlotKind
from core.explain.plot_choice import PlotChoice
from core.fit import Fit
from core.language import Message, tr
from core.progress import Progress
from core.workspace.workspace import Workspace
from gui.frame.actions import Actions
from gui.frame.pane import Place, pointed_at
from gui.plots.tile_plot import TilePlot
from gui.scoring.share_bars import MOST_BARS, Bar, ShareBars
from gui.scoring.slow_page import SlowPage
from gui.theme import colour, faded, px
from gui.widgets import paint
from gui.widgets.controls import boxed, column, scrolling
from gui.widgets.text import Paragraph, elided, name_shortened, wrapped
from gui.widgets.tile import Abreast, Tile, tiled

_LINE, _STRIP, _GAP = 18, 22, 10


class ThresholdStrips(TilePlot):
    """For each column, what it asked, and a tick for each threshold along the column's range."""

    above_axes = 0

    def __init__(self) -> None:
        self._columns: Sequence[FirstQuestions] = ()
        self._remarks: list[str] = []
        super().__init__("thresholdStrips", tr("What it asks"), is_ruled=False)

    def show_columns(self, columns: Sequence[FirstQuestions]) -> None:
        """Those that asked something."""
        self._columns = [one for one in columns[:MOST_BARS] if one.column is not None]
        self._remarks = [accuracy.first_questions(one) for one in self._columns]
        if not self._columns:
            self.show_instead(tr("No sample gave the tree a question to ask."))
            return
        self.setAccessibleDescription(
            "; ".join(
                tr("{column}: {asked}", column=one.column, asked=remark)
                for one, remark in zip(self._columns, self._remarks, strict=True)
            )
        )
        has_ticks = any(len(one.thresholds) for one in self._columns)
        title = tr("Threshold, within the column's range")
        self.show_axes(title if has_ticks else "", "", {})
        self.has_level_axis = False
        self.frame((0, 1), (0, 1), (), ())
        self.updateGeometry()

    def sizeHint(self) -> QSize:
        return QSize(0, max(sum(map(self._height, range(len(self._columns)))), px(66)) + px(40))

    def _lines(self, place: int) -> list[str]:
        name, room = self._columns[place].column or "", max(self.width() - px(16), px(80))
        remark = name_shortened(self._remarks[place], name, px(12), False, room)
        return wrapped(remark, px(12), False, room)

    def _height(self, place: int) -> int:
        strip = _STRIP if len(self._columns[place].thresholds) else 0
        return px(_LINE) * (1 + len(self._lines(place))) + px(strip + _GAP)

    def draw_figures(self, painter: QPainter) -> None:
        area, line = self.area, px(_LINE)
        heights = [self._height(place) for place in range(len(self._columns))]
        spare = max(area.height() - sum(heights), 0) / (len(heights) or 1)
        top = area.top() + spare / 2
        for place, one in enumerate(self._columns):
            name, y = elided(one.column or "", px(13), True, area.width(), True), top + line / 2
            paint.draw_text(painter, area.left(), y, name, px(13), colour("ink"), True)
            for text in self._lines(place):
                y += line
                paint.draw_text(painter, area.left(), y, text, px(12), colour("muted"))
            if len(one.thresholds):
                strip = QRectF(area.left(), y + line / 2 + 2, area.width(), px(_STRIP) - 2)
                painter.fillRect(strip, colour("wash"))
                painter.setPen(QPen(faded("accent", 0.35), 2))
                ticks = self.x_pixel(one.places).tolist()
                painter.drawLines(
                    [QLineF(x, strip.top() + 1, x, strip.bottom() - 1) for x in ticks]
                )
            top += heights[place] + spare


def show_first_columns(plot: ShareBars, figures: Stability) -> None:
    """How often each column asks the first question."""
    bars = [Bar(one.column or tr("no question"), one.share) for one in figures.columns]
    plot.show_bars(accuracy.draws(figures), tr("Share of the samples"), bars)


class StabilityPage(SlowPage[Stability]):
    """The root, grown again on many other samples."""

    id, place, title = "stabilityPage", Place.TEST, Message("Stability")
    tells_best = True
    full_only = True

    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__(workspace, actions, tr("Regrowing on other samples"))
        self._bars, self._strips = ShareBars("stabilityPlot"), ThresholdStrips()
        self._bars.choice = self._strips.choice = PlotChoice(PlotKind.STABILITY)
        self._note = Paragraph(role="small")
        bars, strips = (scrolling(boxed(column(plot))) for plot in (self._bars, self._strips))
        self._tile = Tile(
            "stabilityTile", tr("Which column asks first"), self._note, bars, grow=bars
        )
        asked = Tile("thresholdsTile", tr("What it asks"), strips, grow=strips)
        self.setLayout(tiled(Abreast({self._tile: 1, asked: 1}, least=570)))

    def subject(self, document: Document) -> object:
        settings = document.settings
        return curves.subject(document, "max_depth"), settings if settings.is_pruned else None

    def work(self, fit: Fit) -> Callable[[Progress], Stability]:
        return partial(stability, fit)

    def show_instead(self, notice: str) -> None:
        self._note.say("")
        self._bars.show_instead(notice)
        self._strips.show_instead("")

    def show_figures(self, figures: Stability) -> None:
        self._note.say(accuracy.draws(figures))
        show_first_columns(self._bars, figures)
        self._strips.show_columns(figures.columns)

    @pointed_at("stability")
    def _show_stability(self) -> QWidget:
        return self._tile

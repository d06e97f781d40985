"""Two pages about columns: which matter, and how steady the first question is."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QPainter, QPen
from PySide6.QtWidgets import QWidget

from core.evaluate import curves
from core.evaluate.scores import importances
from core.evaluate.stability import Stability, stability
from core.explain import accuracy
from core.fit import Fit
from core.language import Message
from core.progress import Progress
from core.words import percent
from core.workspace.changes import Change
from core.workspace.workspace import Workspace
from gui.frame.actions import Actions
from gui.frame.pane import Page, Place, pointed_at
from gui.plot import Plot
from gui.scoring.slow_page import SlowPage
from gui.theme import colour, faded, px
from gui.widgets import paint
from gui.widgets.controls import column, scrolling
from gui.widgets.text import Paragraph, elided

_MOST_BARS = 60


class Bar(NamedTuple):
    name: str
    share: float
    remark: str = ""
    ticks: Sequence[float] = ()  # places from 0 to 1 along the column's range


class ShareBars(Plot):
    def __init__(self, name: str) -> None:
        super().__init__(name, "", is_ruled=False)
        self.bars: Sequence[Bar] = ()
        self.frame((0, 1), (0, 1), (), ())
        self.plotItem.hideAxis("bottom")

    def show_bars(self, caption: str, bars: Sequence[Bar]) -> None:
        self.bars = bars[:_MOST_BARS]
        self._line = px(36 if any(bar.remark for bar in bars) else 23)
        self.setAccessibleName(caption)
        self.setAccessibleDescription(
            "; ".join(f"{bar.name} {percent(bar.share, 1)} {bar.remark}" for bar in self.bars)
        )
        self.setMinimumHeight(len(self.bars) * self._line + px(10))
        self.viewport().update()

    def draw(self, painter: QPainter) -> None:
        width, size = self.area.right(), px(12)
        left = width * 0.3
        room = width * (0.2 if any(bar.remark for bar in self.bars) else 0.58)
        for place, bar in enumerate(self.bars):
            middle = px(4) + (place + 0.5) * self._line
            paint.draw_text(
                painter,
                left - 8,
                middle,
                elided(bar.name, size, False, left - 10),
                size,
                colour("ink"),
                align=paint.RIGHT,
            )
            painter.fillRect(
                QRectF(left, middle - px(6), max(room * bar.share, 1), px(12)), colour("neutral")
            )
            paint.draw_text(
                painter,
                left + room * bar.share + 6,
                middle,
                percent(bar.share, 1),
                size,
                colour("ink"),
            )
            start = left + room + px(54)
            y = middle + px(7) * bool(len(bar.ticks))
            paint.draw_text(
                painter,
                start,
                y,
                elided(bar.remark, px(11), False, width - start),
                px(11),
                colour("muted"),
            )
            if len(bar.ticks):
                painter.fillRect(QRectF(start, middle - px(8), width - start, 1), colour("edge"))
                painter.setPen(QPen(faded("accent", 0.3), 2))
                for tick in bar.ticks:
                    x = start + tick * (width - start)
                    painter.drawLine(QLineF(x, middle - px(13), x, middle - px(3)))


class ImportancePage(Page):
    id, place, title = "importancePage", Place.TEST, Message("Importance")
    watches = Change.FIT

    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__(workspace, actions)
        self.plot = ShareBars("importancePlot")
        note = Paragraph(
            "Each column's share of the tree's total gain. A column can score 0 "
            "just because another says the same.",
            "small",
        )
        self.setLayout(column(note, scrolling(self.plot), gap=2))

    def refresh(self, change: Change) -> None:
        if fit := self.workspace.fit:
            self.plot.show_bars(
                "Share of the total gain", [Bar(*pair) for pair in importances(fit.tree).items()]
            )


class StabilityPage(SlowPage[Stability]):
    id, place, title = "stabilityPage", Place.TEST, Message("Stability")

    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__(workspace, actions, "Regrowing on other samples")
        self.plot = ShareBars("stabilityPlot")
        self.setLayout(column(self.note, scrolling(self.plot), gap=2))

    def subject(self, fit: Fit) -> object:
        return curves.subject(fit.document, "max_depth")

    def work(self, fit: Fit) -> Callable[[Progress], Stability]:
        return partial(stability, fit)

    def show_figures(self) -> None:
        if self.figures is None:
            self.plot.show_bars("", [])
            return
        caption = accuracy.draws(self.figures)
        self.note.say(
            f"{caption}: how often each column asks it, and where its threshold "
            "falls within the column's range."
        )
        self.plot.show_bars(
            caption,
            [
                Bar(
                    one.column or "no question",
                    one.share,
                    accuracy.first_questions(one),
                    one.places.tolist(),
                )
                for one in self.figures.columns
            ],
        )

    @pointed_at("stability")
    def _show_stability(self) -> QWidget:
        return self.plot

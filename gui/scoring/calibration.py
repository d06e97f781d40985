"""Is 0.8 really 80%? The leaves' probabilities on test rows, and the cut-off for review."""

from functools import partial

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPen

from core.evaluate import sampling
from core.evaluate.calibration import CONFIDENCE, Calibration, calibration
from core.explain import calibration as about
from core.explain.figure import PlotKind
from core.explain.plot_choice import PlotChoice
from core.fit import Fit
from core.language import Message, tr
from core.words import measure, node_name, percent
from core.workspace.changes import Change
from core.workspace.workspace import Workspace
from gui.frame.actions import Actions
from gui.frame.pane import Page, Place
from gui.plot import KEY_STEPS
from gui.plots.key import line_swatch
from gui.plots.tile_plot import TilePlot
from gui.scoring.review import Review
from gui.theme import PRINT, class_colour, colour, look, px
from gui.widgets import paint
from gui.widgets.controls import STRETCH, Button, boxed, column, named, row
from gui.widgets.markers import draw_marker
from gui.widgets.text import Paragraph, width_of
from gui.widgets.tile import Abreast, Tile, tiled

_DIAGONAL = ("neutral", 1.0, Qt.PenStyle.DashLine)
_SPAN = (-0.06, 1.06)
_MOST_DRAWN, _MOST_NAMED = 200, 30
_TEST_SHARE = 0.3


class CalibrationPlot(TilePlot):
    """A circle for each leaf, as large as its test rows are many, on the line of its interval."""

    picked = Signal(int)  # a leaf
    least_height = 230
    choice = PlotChoice(PlotKind.PROBABILITIES)

    def __init__(self) -> None:
        super().__init__("calibrationPlot", tr("Each leaf's test share against its training share"))
        self.explain(tr("Click a leaf, or press the arrow keys, to select it."))
        self.figures: Calibration | None = None
        self.current: int | None = None

    def show_leaves(self, fit: Fit, figures: Calibration) -> None:
        """Of very many, those with the most test rows."""
        self.figures, self._fit = figures, fit
        self._drawn = np.argsort(-figures.rows, kind="stable")[:_MOST_DRAWN].tolist()
        key = {
            tr("as in training"): line_swatch(*_DIAGONAL),
            tr("{confidence} interval", confidence=percent(CONFIDENCE)): _draw_interval_swatch,
        }
        if fit.needs_review.any() and look.theme is not PRINT:  # where hollow is a class
            key[tr("to review")] = _draw_hollow_swatch
        self.show_axes(*about.axis_titles(fit.tree, figures), key)
        ticks = [(fifths / 5, measure(fifths / 5)) for fifths in range(6)]
        self.frame(_SPAN, _SPAN, ticks, ticks)

    def circle(self, place: int) -> QRectF:
        """Where a leaf is drawn."""
        figures = self.figures
        assert figures is not None
        radius = px(4) + px(8) * float(np.sqrt(figures.rows[place] / figures.rows.max()))
        x = self.x_pixel(figures.training_shares[place])
        y = self.y_pixel(figures.hits[place] / figures.rows[place])
        return QRectF(x - radius, y - radius, 2 * radius, 2 * radius)

    def _circles(self) -> dict[int, QRectF]:
        """By place, from the back to the front, where the selected leaf is."""
        others = [place for place in self._drawn if place != self.current]
        places = others if self.current is None else [*others, self.current]
        return {place: self.circle(place) for place in places}

    def draw_figures(self, painter: QPainter) -> None:
        if (figures := self.figures) is None:
            return
        tone, weight, dash = _DIAGONAL
        ends = np.array([0.0, 1.0])
        self.draw_line(painter, ends, ends, QPen(colour(tone), weight, dash))
        circles, (feet, tops) = self._circles(), map(self.y_pixel, figures.intervals)
        lines = {
            place: QRectF(circle.center().x() - 0.75, tops[place], 1.5, feet[place] - tops[place])
            for place, circle in circles.items()
        }
        for place, line in lines.items():
            painter.fillRect(line, colour("accent" if place == self.current else "edge"))
        for place, circle in circles.items():
            self._draw_leaf(painter, int(figures.leaves[place]), circle, place == self.current)
        if len(circles) <= _MOST_NAMED:
            taken = [*circles.values(), *lines.values()]
            for place, circle in reversed(circles.items()):
                self._draw_name(painter, node_name(int(figures.leaves[place])), circle, taken)

    def _draw_leaf(self, painter: QPainter, leaf: int, circle: QRectF, is_current: bool) -> None:
        place = self._fit.colours[self._fit.tree.labels[leaf]]
        if look.theme is PRINT:
            draw_marker(painter, circle.center(), circle.width() * 0.42, place)
            return
        ink, paper = class_colour(place), colour("paper")
        is_hollow = self._fit.needs_review[leaf]
        painter.setPen(QPen(ink, 2) if is_hollow else QPen(paper, 1))
        painter.setBrush(paper if is_hollow else ink)
        painter.drawEllipse(circle)
        if is_current:
            painter.setPen(QPen(colour("accent"), 2))
            painter.setBrush(paint.NO_BRUSH)
            painter.drawEllipse(circle.adjusted(-3, -3, 3, 3))

    def _draw_name(self, painter: QPainter, name: str, circle: QRectF, taken: list[QRectF]) -> None:
        """On whichever side it covers nothing, if there is one."""
        size, y = px(11), circle.center().y()
        width = width_of(name, size)
        for left in (circle.right() + px(5), circle.left() - px(5) - width):
            box = QRectF(left, y - size * 0.7, width, size * 1.4)
            if self.area.contains(box) and not any(map(box.intersects, taken)):
                taken.append(box)
                painter.fillRect(box, colour("paper"))
                paint.draw_text(painter, left, y, name, size, colour("muted"))
                return

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.figures is not None and event.button() == Qt.MouseButton.LeftButton:
            circles, point = self._circles(), event.position()
            place = min(circles, key=lambda one: QLineF(circles[one].center(), point).length())
            if circles[place].adjusted(-px(6), -px(6), px(6), px(6)).contains(point):
                self.picked.emit(int(self.figures.leaves[place]))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.figures is not None and (step := KEY_STEPS.get(event.key())):
            leaves = self.figures.leaves
            place = 0 if self.current is None else self.current + step
            self.picked.emit(int(leaves[min(max(place, 0), len(leaves) - 1)]))
        else:
            event.ignore()


def _draw_interval_swatch(painter: QPainter, middle: QPointF) -> None:
    painter.fillRect(QRectF(middle.x(), middle.y() - px(7), 1.5, px(14)), colour("edge"))


def _draw_hollow_swatch(painter: QPainter, middle: QPointF) -> None:
    painter.setPen(QPen(colour("muted"), 2))
    painter.setBrush(paint.NO_BRUSH)
    painter.drawEllipse(middle, px(5), px(5))


class CalibrationPage(Page):
    """It follows Costs, which has no room for it. Only a table with classes has it."""

    id, place, title, role = "calibrationPage", Place.TEST, Message("Probabilities"), "canvas"
    watches = Change.FIT | Change.SELECTION
    full_only = True

    @staticmethod
    def applies(workspace: Workspace) -> bool:
        return not workspace.document.settings.is_regression

    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__(workspace, actions)
        self._plot = CalibrationPlot()
        self._plot.picked.connect(workspace.select)
        self._reading = named(Paragraph(), "calibrationReading")
        self._note = named(Paragraph(role="small"), "calibrationNote")
        hold_out = Button(
            tr("Hold out {share} of the rows", share=percent(_TEST_SHARE)),
            partial(
                workspace.attempt,
                lambda document: sampling.hold_out(document, _TEST_SHARE, document.sampling.seed),
            ),
            "inline",
            "holdOutToCheck",
        )
        reason = Paragraph(tr("Only rows that the tree has not seen can check its probabilities."))
        self._untested = boxed(column(reason, row(hold_out, STRETCH), STRETCH))
        self._tested = boxed(column(self._plot, self._reading, self._note, grow=self._plot))
        either = column(self._untested, self._tested, gap=0)
        shares = Tile("calibrationTile", tr("Is 0.8 really 80%?"), either, grow=either)
        cases = Review(workspace, actions)
        review = Tile("reviewFold", tr("Ambiguous cases"), cases, grow=cases)
        self.setLayout(tiled(Abreast({shares: 2, review: 1}, least=700)))

    def refresh(self, change: Change) -> None:
        if (fit := self.workspace.fit) is None:
            return
        plot = self._plot
        if change & Change.FIT:
            plot.figures = calibration(fit)
            self._untested.setVisible(plot.figures is None)
            self._tested.setVisible(plot.figures is not None)
            if plot.figures is not None:
                plot.show_leaves(fit, plot.figures)
        if (figures := plot.figures) is None:
            return
        plot.current = figures.place_of(self.workspace.node)
        plot.viewport().update()
        summary = about.about_the_leaves(figures)
        plot.setAccessibleDescription(summary)
        self._reading.say(
            summary
            if plot.current is None
            else about.about_one_leaf(fit.tree, figures, plot.current)
        )
        self._note.say(
            tr("A larger circle holds more test rows.")
            if len(figures.leaves) <= _MOST_DRAWN
            else tr("The {most} leaves with the most test rows are drawn.", most=_MOST_DRAWN)
        )

"""The leaves as circles along their probability, with the cut-off to drag across them."""

from fractions import Fraction

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QPen

from core.evaluate.outcomes import LeafTally
from core.explain import outcomes
from core.explain.figure import PlotKind
from core.explain.plot_choice import PlotChoice
from core.language import tr, whole
from core.tree.cutoffs import cutoff_near, cutoff_past_next
from core.words import exactly, measure, node_name, sentences
from gui.plot import KEY_STEPS
from gui.plots.tile_plot import TilePlot
from gui.scoring.costs.swarm import SMALLEST, swarm
from gui.theme import LIGHT, PRINT, colour, look, px
from gui.widgets import paint
from gui.widgets.held_key import HeldKey
from gui.widgets.inks import class_ink
from gui.widgets.text import elided, width_of
from gui.widgets.value_field import ValueField

_SPAN = (-0.035, 1.035)  # so that a pure leaf's circle is whole
_PILL, _CAPTIONS = 24, 18  # the heights of the pill's line, and of the words inside the band
_SNAP, _GRIP = 3, 5  # pixels: to a simpler fraction, and within which the line is taken
_LARGEST, _SMALLEST_NAMED, _MOST_NAMED = 25, 12, 24
_LEAF_STEPS: dict[int, int] = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}


class CutoffPlot(TilePlot):
    """A drag or a held key is `moved` many times, and then `dropped` once."""

    moved = Signal(object)  # a Fraction
    dropped = Signal()
    picked = Signal(int)  # a leaf
    least_height, above_axes = 124, _PILL
    choice = PlotChoice(PlotKind.CUTOFF)

    def __init__(self) -> None:
        super().__init__("cutoffPlot", tr("The leaves and the cut-off"), is_ruled=False)
        self.explain(
            tr(
                "Drag the cut-off, or click its label to type it. Left and Right move it past a "
                "leaf; Up and Down select leaves."
            )
        )
        self.setMouseTracking(True)
        self.cutoff, self.selected = Fraction(1, 2), 0
        self.is_moving = False
        self.field = ValueField(self, "cutoffValue", tr("Cut-off"))
        self._key_hold = HeldKey(self, self._drop)
        self._tally: LeafTally | None = None
        self._groups: list[outcomes.LeafGroup] = []
        self._circles: list[QRectF] = []
        self._laid_out_for: object = None
        self._press: QPointF | None = None
        self._grip = 0.0  # from the pointer to the line

    def show_leaves(self, tally: LeafTally, cutoff: Fraction) -> None:
        """The circles are kept while only their labels change."""
        tree, old = tally.fit.tree, self._tally
        if not old or old.fit.tree.counts is not tree.counts or old.positive != tally.positive:
            self._groups, self._laid_out_for = outcomes.leaf_groups(tally), None
        self._tally, self.cutoff = tally, cutoff
        title = outcomes.about_the_circles(tally, self._groups)
        across = tr("Probability of {name}", name=tree.classes[tally.positive])
        self.show_axes(across if self.is_figure else title, "", {})
        self.frame(_SPAN, (0, 1), [(at, measure(at)) for at in (0, 0.25, 0.5, 0.75, 1)], ())
        self.setAccessibleDescription(sentences(title, outcomes.cutoff_text(cutoff)))

    def circles(self) -> list[QRectF]:
        """One for each group of leaves, from the largest."""
        area = self.area
        if self._laid_out_for != (key := (area, px(100))):
            height = area.height() - px(_CAPTIONS) - 2
            across = self.x_pixel(np.array([group.probability for group in self._groups]))
            rows = np.array([group.rows for group in self._groups])
            least = px(_SMALLEST_NAMED) if len(rows) <= _MOST_NAMED else SMALLEST
            most = max(min(height * 0.36, self.x_pixel(0) - area.left()), px(_LARGEST) / 2)
            offsets, radii = swarm(across, most * np.sqrt(rows / rows.max()), height, least)
            middle = area.bottom() - 2 - height / 2
            self._circles = [
                QRectF(x - radius, middle + offset - radius, 2 * radius, 2 * radius)
                for x, offset, radius in zip(across, offsets, radii, strict=True)
            ]
            self._laid_out_for = key
        return self._circles

    def circle_of(self, leaf: int) -> QRectF | None:
        """None for a node that is no leaf."""
        pairs = zip(self._groups, self.circles(), strict=True)
        return next((circle for group, circle in pairs if leaf in group.leaves), None)

    # Painting

    @property
    def _line(self) -> float:
        return float(self.x_pixel(float(self.cutoff)))

    @property
    def _pill_text(self) -> str:
        text = outcomes.cutoff_text(self.cutoff)
        return text if self.is_figure else f"‹ {text} ›"

    def pill(self) -> QRectF:
        """Over the line, and never past the plot's edge."""
        width = paint.pill_width(self._pill_text, px(12)) + px(10)
        left = min(max(self._line - width / 2, 0), self.width() - width - 1)
        return QRectF(left, self.area.top() - px(_PILL - 1), width, px(_PILL - 3))

    def draw_figures(self, painter: QPainter) -> None:
        if self._tally is None:
            return
        area, pill, accent = self.area, self.pill(), colour("accent")
        self._draw_sides(painter, self._tally)
        self._draw_leaves(painter, self._tally)
        painter.fillRect(
            QRectF(self._line - 1, pill.bottom(), 2, area.bottom() - pill.bottom()), accent
        )
        self._draw_names(painter, self._tally)
        painter.setPen(paint.NO_PEN)
        painter.setBrush(paint.NO_BRUSH if self.is_figure else accent)
        painter.drawRoundedRect(pill, pill.height() / 2, pill.height() / 2)
        x, y, ink = (
            pill.center().x(),
            pill.center().y(),
            accent if self.is_figure else colour("on_accent"),
        )
        paint.draw_text(painter, x, y, self._pill_text, px(12), ink, True, paint.CENTRE)

    def _draw_sides(self, painter: QPainter, tally: LeafTally) -> None:
        """Each side's colour and label, if that has room, and the majority's line."""
        area, line, size, half = self.area, self._line, px(12), self.x_pixel(0.5)
        y = area.top() + px(_CAPTIONS) / 2 + 2
        for label, left, right, align in (
            (1 - tally.positive, area.left(), line, paint.LEFT),
            (tally.positive, line, area.right(), paint.RIGHT),
        ):
            wash = QColor(class_ink(tally.fit.colours[label], look.theme))
            wash.setAlphaF(0.14)
            painter.fillRect(QRectF(left, area.top(), right - left, area.height()), wash)
            room = min(right - left, area.width() * 0.35) - px(16)
            name = tally.fit.tree.classes[label]
            room -= width_of(tr("says {name}", name=""), size, True)
            if room >= min(width_of(name[:80], size, True), px(60)):
                text = tr("says {name}", name=elided(name, size, True, round(room), True))
                x = right - px(8) if align else left + px(8)
                paint.draw_text(painter, x, y, text, size, colour("ink"), True, align)
        painter.setPen(QPen(colour("neutral"), 1, Qt.PenStyle.DashLine))
        painter.drawLine(QLineF(half, area.top(), half, area.bottom()))
        x, align = (half - px(6), paint.RIGHT) if line > half else (half + px(6), paint.LEFT)
        paint.draw_text(painter, x, y, tr("majority"), size, colour("muted"), align=align)

    def _draw_leaves(self, painter: QPainter, tally: LeafTally) -> None:
        """One that was labelled by hand is a square, since the cut-off does not move it."""
        labels, colours = tally.fit.tree.labels, tally.fit.colours
        painter.setPen(QPen(colour("ink" if look.theme is PRINT else "paper"), 1))
        for group, circle in zip(self._groups, self.circles(), strict=True):
            painter.setBrush(class_ink(colours[labels.item(group.leaves[0])], look.theme))
            if group.is_by_hand:
                painter.drawRoundedRect(circle, 3, 3)
            else:
                painter.drawEllipse(circle)
        if (selected := self.circle_of(self.selected)) is not None:
            painter.setPen(QPen(colour("accent"), 2))
            painter.setBrush(paint.NO_BRUSH)
            painter.drawEllipse(selected.adjusted(-2, -2, 2, 2))

    def _draw_names(self, painter: QPainter, tally: LeafTally) -> None:
        size, labels = px(11), tally.fit.tree.labels
        for group, circle in zip(self._groups[:_MOST_NAMED], self.circles(), strict=False):
            leaf, count = group.leaves[0], len(group.leaves)
            name = node_name(leaf) if count == 1 else f"×{whole(count)}"
            if width_of(name, size, True) + 2 <= circle.width():
                fill = class_ink(tally.fit.colours[labels.item(leaf)], look.theme)
                is_dark = fill.lightnessF() < 0.42
                paper = PRINT if look.theme is PRINT else LIGHT
                ink, middle = colour("paper" if is_dark else "ink", paper), circle.center()
                paint.draw_text(
                    painter, middle.x(), middle.y(), name, size, ink, True, paint.CENTRE
                )

    # Input

    def _group_at(self, point: QPointF) -> outcomes.LeafGroup | None:
        """The line lies over the circles, and the small ones over the large."""
        if abs(point.x() - self._line) <= _GRIP:
            return None
        for group, circle in reversed(list(zip(self._groups, self.circles(), strict=True))):
            if QLineF(circle.center(), point).length() <= circle.width() / 2 + 2:
                return group
        return None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._tally is None or event.button() != Qt.MouseButton.LeftButton:
            return
        point = event.position()
        if group := self._group_at(point):
            leaves = group.leaves  # each click takes the next of those that share the circle
            place = leaves.index(self.selected) + 1 if self.selected in leaves else 0
            self.picked.emit(leaves[place % len(leaves)])
            return
        is_held = self.pill().contains(point) or abs(point.x() - self._line) <= _GRIP
        self._press, self._grip = point, self._line - point.x() if is_held else 0.0
        if not is_held:
            self._drag_to(point)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point, shapes = event.position(), Qt.CursorShape
        if self._press is not None:
            if self.is_moving or abs(point.x() - self._press.x()) > _SNAP:
                self._drag_to(point)
        elif self._tally is not None:
            is_on_leaf = self._group_at(point) is not None
            self.viewport().setCursor(
                shapes.PointingHandCursor if is_on_leaf else shapes.SizeHorCursor
            )

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._press is not None and not self.is_moving and self.pill().contains(self._press):
            self.open_field()
        self._drop()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (tally := self._tally) is None:
            event.ignore()
        elif step := KEY_STEPS.get(event.key()):
            self._key_hold.press()
            self._move(cutoff_past_next(self.cutoff, tally.probabilities, upwards=step > 0))
        elif step := _LEAF_STEPS.get(event.key(), 0):
            leaves = tally.fit.tree.leaves[np.argsort(tally.probabilities, kind="stable")].tolist()
            place = leaves.index(self.selected) + step if self.selected in leaves else 0
            self.picked.emit(leaves[place % len(leaves)])
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.open_field()
        else:
            event.ignore()

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if event.key() in KEY_STEPS:
            self._key_hold.release(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self._drop()

    def open_field(self) -> None:
        """To type the cut-off over its pill."""
        self.field.open_at(
            self.pill().adjusted(0, -1, 0, px(4)).toAlignedRect(), exactly(self.cutoff)
        )
        self.field.selectAll()

    def let_go(self) -> None:
        """End any move, and keep nothing of it."""
        self.is_moving, self._press = False, None

    def _drag_to(self, point: QPointF) -> None:
        place, _ = self.data_at(point + QPointF(self._grip, 0))
        self._move(cutoff_near(min(max(place, 0), 1), _SNAP / self.area.width()))

    def _move(self, cutoff: Fraction) -> None:
        if cutoff != self.cutoff:
            self.is_moving = True
            self.moved.emit(cutoff)

    def _drop(self) -> None:
        was_moving = self.is_moving
        self.let_go()
        if was_moving:
            self.dropped.emit()

"""Categories to tick. Each one's rows are dots, which cross to "yes" as it is ticked."""

from math import ceil
from typing import Any

from PySide6.QtCore import (
    QAbstractListModel,
    QEasingCurve,
    QPointF,
    QRectF,
    QSize,
    Qt,
    QVariantAnimation,
    Signal,
)
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPen, QRegion
from PySide6.QtWidgets import QAbstractItemView, QListView, QSizePolicy

from core.explain.piles import CategoryPiles
from core.language import tr
from core.table.columns.base import Group, yes_or_no
from core.table.columns.categories import category_text
from gui.asking.dot_line import PITCHES
from gui.canvas.painter import tint_colour
from gui.theme import colour, faded, look, px
from gui.widgets import paint
from gui.widgets.cell_model import Index
from gui.widgets.controls import named
from gui.widgets.text import Label, elided, tip, width_of

_BOX, _HEAD = 15, 18
_LEAST_LINE, _MOST_LINE, _USUAL_HEIGHT = 26, 48, 120  # few categories have taller lines
_MOST_FOR_NAMES = 0.46  # of the width; the two sides share the rest
_MOST_MEASURED = 200
_CROSSING_MS = 180
_Role = Qt.ItemDataRole


class _Categories(QAbstractListModel):
    names: Group = ()
    ticked: frozenset[str | None] = frozenset()

    @property
    def line_height(self) -> int:
        return px(min(max(_USUAL_HEIGHT // max(len(self.names), 1), _LEAST_LINE), _MOST_LINE))

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.names)

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        name = self.names[index.row()]
        if role == _Role.CheckStateRole:
            return Qt.CheckState.Checked if name in self.ticked else Qt.CheckState.Unchecked
        if role == _Role.SizeHintRole:
            return QSize(1, self.line_height)
        if role == _Role.ToolTipRole:
            return tip(category_text(name))
        return category_text(name) if role == _Role.DisplayRole else None


class TickList(QListView):
    """A click anywhere on a line, or Space, asks for its tick to change."""

    toggled = Signal(object)  # the category; None for a blank

    def __init__(self) -> None:
        super().__init__(uniformItemSizes=True)
        named(self, "askCategories", tr("The categories that answer yes"))
        self._categories = _Categories(self)
        self._piles: CategoryPiles | None = None
        self._headings = [Label(yes_or_no(0), "news"), Label(yes_or_no(1), "small")]
        for heading in self._headings:
            heading.setParent(self)
            heading.setIndent(6)
        self._crossers: frozenset[str | None] = frozenset()
        self._crossing = QVariantAnimation(self)  # how much of the way they have still to go
        self._crossing.setStartValue(1.0)
        self._crossing.setEndValue(0.0)
        self._crossing.setDuration(_CROSSING_MS)
        self._crossing.setEasingCurve(QEasingCurve.Type.OutCubic)
        self._crossing.valueChanged.connect(lambda _: self.viewport().update())
        self.setModel(self._categories)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, 2 * px(_LEAST_LINE) + px(_HEAD))

    def updateGeometries(self) -> None:
        """Each side has its answer over it, outside what scrolls."""
        self.setViewportMargins(0, px(_HEAD), 0, 0)
        super().updateGeometries()
        side = round(self._side_width)
        for place, heading in enumerate(self._headings):
            heading.setGeometry(self.viewport().width() - (2 - place) * side, 0, side, px(_HEAD))

    def show_ticks(self, piles: CategoryPiles, names: Group, ticked: frozenset[str | None]) -> None:
        """`names` are those of the piles."""
        self._crossers = ticked ^ self._categories.ticked if piles is self._piles else frozenset()
        if self._crossers:
            self._crossing.stop()
            self._crossing.start()
        self._piles, self._categories.ticked = piles, ticked
        if names != self._categories.names:
            self._categories.beginResetModel()
            self._categories.names = names
            self._categories.endResetModel()
        self.viewport().update()

    def stacking(self) -> tuple[int, int, int]:
        """From one dot to the next, how many lines of them a category has, and the rows in each."""
        assert self._piles is not None
        for pitch in map(px, PITCHES):
            across = max(int((self._side_width - px(10)) // pitch), 1)
            lines = max((self._categories.line_height - px(4)) // pitch, 1)
            if (rows_per_dot := ceil(self._piles.largest / (across * lines))) == 1:
                break
        return pitch, ceil(self._piles.largest / rows_per_dot / across), rows_per_dot

    @property
    def _side_width(self) -> float:
        names, width = self._categories.names[:_MOST_MEASURED], self.viewport().width()
        widest = max((width_of(category_text(name)[:80], px(13)) for name in names), default=0)
        return (width - min(widest + px(_BOX + 26), width * _MOST_FOR_NAMES)) / 2

    @paint.painting
    def paintEvent(self, painter: QPainter, exposed: QRegion) -> None:
        if self._piles is None:
            return
        view, model = self.viewport().rect(), self._categories
        yes_from = view.width() - 2 * self._side_width
        yes = QRectF(yes_from, 0, self._side_width, view.height())
        painter.fillRect(yes, faded("accent_wash", 0.6))
        pitch, lines, rows_per_dot = self.stacking()
        for row in range(max(self.indexAt(view.topLeft()).row(), 0), len(model.names)):
            line, name = QRectF(self.visualRect(model.index(row))), model.names[row]
            if line.top() > view.bottom():
                break
            y, is_ticked = line.center().y(), name in model.ticked
            is_current = self.hasFocus() and row == self.currentIndex().row()
            _draw_box(painter, y, is_ticked=is_ticked, is_current=is_current)
            left = px(_BOX + 11)
            text = elided(category_text(name), px(13), False, yes_from - left - 4)
            paint.draw_text(painter, left, y, text, px(13), colour("ink"))
            to_go = self._crossing.currentValue() if name in self._crossers else 0
            start = yes_from + self._side_width * (to_go if is_ticked else 1 - to_go)
            start += px(5) + pitch / 2
            for place, tint in enumerate(self._piles.dots(self._piles.each[row], rows_per_dot)):
                along, level = divmod(place, lines)
                at = start + along * pitch, y + (level - (lines - 1) / 2) * pitch
                paint.draw_dot(painter, *at, pitch * 0.44, tint_colour(tint, look.theme))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        index = self.indexAt(event.position().toPoint())
        if index.isValid() and event.button() == Qt.MouseButton.LeftButton:
            self.setCurrentIndex(index)
            self.toggled.emit(self._categories.names[index.row()])

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space:
            self.toggled.emit(self._categories.names[max(self.currentIndex().row(), 0)])
        else:
            super().keyPressEvent(event)
        self.viewport().update()


def _draw_box(painter: QPainter, y: float, *, is_ticked: bool, is_current: bool) -> None:
    side = px(_BOX)
    box = QRectF(3.5, y - side / 2, side, side)
    if is_current:
        painter.setPen(paint.NO_PEN)
        painter.setBrush(faded("accent", 0.3))
        painter.drawRoundedRect(box.adjusted(-3, -3, 3, 3), 6, 6)
    painter.setPen(colour("accent" if is_ticked else "neutral"))
    painter.setBrush(colour("accent" if is_ticked else "paper"))
    painter.drawRoundedRect(box, 4, 4)
    if is_ticked:
        painter.setPen(QPen(colour("on_accent"), side / 8, c=Qt.PenCapStyle.RoundCap))
        corners = ((0.25, 0.52), (0.43, 0.7), (0.75, 0.32))
        painter.drawPolyline([box.topLeft() + QPointF(*corner) * side for corner in corners])

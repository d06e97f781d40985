"""The whole tree in a corner, with a frame round the part that is in view."""

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPen, QPixmap, QRegion, QTransform
from PySide6.QtWidgets import QWidget

from core.language import tr
from gui.canvas.drawing import Drawing
from gui.canvas.outline import Outline
from gui.canvas.painter import paint_shapes
from gui.theme import colour, faded, look, px
from gui.widgets import paint

_WIDTH, _HEIGHT, _PAD = 150, 90, 6


class Minimap(QWidget):
    """A click or a drag on it asks for that point of the drawing to be in the middle."""

    pointed = Signal(QPointF)

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setObjectName("minimap")
        self.setAccessibleName(tr("Map of the whole tree"))
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self._drawing: Drawing | None = None
        self._picture: QPixmap | None = None  # kept, since each step of a pan repaints it
        self._to_map, self._in_view = QTransform(), QRectF()
        self.hide()

    def follow(self, drawing: Drawing | None, in_view: QRectF) -> None:
        """It shows itself only while some of the drawing is out of view."""
        self.setVisible(drawing is not None and not in_view.contains(drawing.bounds))
        if drawing is not self._drawing:
            self._drawing, self._picture = drawing, None
        if drawing is not None:
            self.resize(px(_WIDTH), px(_HEIGHT))
            bounds, room = drawing.bounds, QRectF(self.rect()).adjusted(_PAD, _PAD, -_PAD, -_PAD)
            self._to_map = QTransform.fromTranslate(room.x(), room.y())
            self._to_map.scale(room.width() / bounds.width(), room.height() / bounds.height())
            self._to_map.translate(-bounds.x(), -bounds.y())
            self._in_view = in_view
            self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.pointed.emit(self._to_map.inverted()[0].map(event.position()))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    @paint.painting
    def paintEvent(self, painter: QPainter, exposed: QRegion) -> None:
        edge = QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5)
        painter.setPen(colour("edge"))
        painter.setBrush(colour("paper"))
        painter.drawRoundedRect(edge, 6, 6)
        if self._picture is None:
            self._picture = self._outline_picture()
        painter.drawPixmap(0, 0, self._picture)
        painter.setPen(QPen(colour("accent"), 1.5))
        painter.setBrush(faded("accent", 0.1))
        painter.drawRoundedRect(
            self._to_map.mapRect(self._in_view) & edge.adjusted(1, 1, -1, -1), 2, 2
        )

    def _outline_picture(self) -> QPixmap:
        assert self._drawing is not None
        placed, sideways = self._drawing.placed, self._drawing.sideways
        contents = {node: own.content for node, own in placed.items()}
        centres = {node: self._to_map.map(own.rect.center()) for node, own in placed.items()}
        radius = px(3) if len(placed) < 32 else 1.5
        outline = Outline(contents, centres, QRectF(self.rect()), radius, sideways=sideways)
        picture = QPixmap(self.size() * self.devicePixelRatio())
        picture.setDevicePixelRatio(self.devicePixelRatio())
        picture.fill(Qt.GlobalColor.transparent)
        with QPainter(picture) as painter:
            painter.setRenderHint(paint.ANTIALIASING)
            paint_shapes(painter, outline.shapes(), look.theme)
        return picture

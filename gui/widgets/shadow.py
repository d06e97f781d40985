"""A soft shadow under a widget that floats over others."""

from PySide6.QtCore import QEvent, QObject, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QRegion
from PySide6.QtWidgets import QWidget

from gui.widgets import paint

_REACH, _DROP, _RADIUS = 14, 4, 10
_DARKEST = 0.13
_FOLLOWED = (QEvent.Type.Show, QEvent.Type.Hide, QEvent.Type.Move, QEvent.Type.Resize)


class Shadow(QWidget):
    """Qt's own effect would blur the whole widget again at every repaint of any part of it."""

    def __init__(self, caster: QWidget) -> None:
        super().__init__(caster.parentWidget())
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()
        caster.installEventFilter(self)

    def eventFilter(self, caster: QObject, event: QEvent) -> bool:
        if event.type() in _FOLLOWED and isinstance(caster, QWidget):
            around = caster.geometry().adjusted(-_REACH, -_REACH, _REACH, _REACH)
            self.setGeometry(around.translated(0, _DROP))
            inset = _REACH + _RADIUS
            covered = self.rect().adjusted(inset, inset, -inset, -inset)
            self.setMask(QRegion(self.rect()) - QRegion(covered))
            self.stackUnder(caster)
            self.setHidden(caster.isHidden())
        return False

    @paint.painting
    def paintEvent(self, painter: QPainter, exposed: QRegion) -> None:
        for inset in range(_REACH + _DROP):
            darkness = _DARKEST * min(inset / (_REACH + _DROP), 1) ** 2
            painter.setPen(QPen(QColor.fromRgbF(0, 0, 0, darkness), 1))
            ring = QRectF(self.rect()).adjusted(
                inset + 0.5, inset + 0.5, -inset - 0.5, -inset - 0.5
            )
            radius = _RADIUS + _REACH - inset
            painter.drawRoundedRect(ring, radius, radius)

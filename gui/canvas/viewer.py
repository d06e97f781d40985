"""Zooming and panning a tree by wheel, trackpad and drag."""

from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QInputDevice, QMouseEvent, QNativeGestureEvent, QWheelEvent

from gui.canvas.drawing_view import DrawingView

_ZOOM_PER_ANGLE = 1.0015  # for an eighth of a degree, of which a wheel's notch is 120
_PIXELS_PER_ANGLE = 0.5


class TreeViewer(DrawingView):
    """A view of a tree that the user can move about in."""

    _grip: QPointF | None = None  # where a drag last was

    def wheelEvent(self, event: QWheelEvent) -> None:
        # Only the device tells: macOS gives a wheel pixels too, and Windows gives only angles.
        is_trackpad = event.deviceType() == QInputDevice.DeviceType.TouchPad
        is_pinch = bool(event.modifiers() & Qt.KeyboardModifier.ControlModifier)
        angle = event.angleDelta()
        if is_pinch or not (is_trackpad or angle.x()):
            self.zoom_by(_ZOOM_PER_ANGLE ** angle.y(), event.position())
        elif event.pixelDelta().isNull():
            self.pan_by(QPointF(angle) * _PIXELS_PER_ANGLE)
        else:
            self.pan_by(QPointF(event.pixelDelta()))

    def viewportEvent(self, event: QEvent) -> bool:
        if (
            isinstance(event, QNativeGestureEvent)
            and event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture
        ):
            self.zoom_by(1 + event.value(), event.position())
            return True
        return super().viewportEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.RightButton:
            self._grip = event.position()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._grip is None:
            return
        moved = event.position() - self._grip
        if not self.is_fitting or moved.manhattanLength() > 6:
            self.pan_by(moved)
            self._grip = event.position()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._grip = None

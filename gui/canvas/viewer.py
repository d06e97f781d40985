"""A drawing in a view that fits, zooms, pans and glides."""

from collections.abc import Mapping
from dataclasses import replace

from PySide6.QtCore import QEasingCurve, QPointF, QRectF, QSizeF, Qt, QVariantAnimation, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QRegion, QResizeEvent, QTransform, QWheelEvent
from PySide6.QtWidgets import QGraphicsScene, QGraphicsView

from core.explain.veil import Content
from core.tree.tree import Address
from gui.canvas.drawing import Drawing, best_drawing, forms
from gui.canvas.painter import Emphasis, Shape, paint_shapes, shapes_of
from gui.theme import colour, look
from gui.widgets import paint

_GLIDE_MS = 200
_MOST_GLIDING = 150
_ZOOMS = (0.02, 4.0)


class TreeViewer(QGraphicsView):
    """The scene holds no items: the one painter that also makes exports draws the view itself."""

    zoomed = Signal()

    def __init__(self, name: str, caption: str) -> None:
        super().__init__()
        self.setObjectName(name)
        self.setAccessibleName(caption)
        self.setScene(QGraphicsScene(self))
        self.setRenderHint(paint.ANTIALIASING)
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.FullViewportUpdate)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setTransformationAnchor(QGraphicsView.ViewportAnchor.NoAnchor)
        self.setSceneRect(-1e8, -1e8, 2e8, 2e8)  # so that any point can be panned to the middle
        self.drawing: Drawing | None = None
        self.emphasis = Emphasis()
        self.sideways: bool | None = None  # None takes whichever direction fits
        self.is_fitting = True  # until the user zooms or pans
        self._contents: Mapping[int, Content] = {}
        self._shapes: dict[Shape, QRectF] = {}  # with their bounds, from the back to the front
        self._grip: QPointF | None = None
        self._shifts: dict[int, QPointF] = {}
        self.glide = QVariantAnimation(self)
        self.glide.setStartValue(1.0)
        self.glide.setEndValue(0.0)
        self.glide.setDuration(_GLIDE_MS)
        self.glide.setEasingCurve(QEasingCurve.Type.OutCubic)
        self.glide.valueChanged.connect(lambda _: self._reshape())
        self.glide.finished.connect(self._reshape)
        look.changed.connect(self.viewport().update)

    @property
    def zoom(self) -> float:
        return self.transform().m11()

    def show_contents(
        self, contents: Mapping[int, Content], emphasis: Emphasis, glides: bool = False
    ) -> None:
        before = self._screen_places() if glides and len(contents) <= _MOST_GLIDING else {}
        self._contents = contents
        self._lay_out()
        self._start_glide(before)
        self.emphasise(emphasis)

    def emphasise(self, emphasis: Emphasis) -> None:
        self.emphasis = emphasis
        self._reshape()

    def fit(self) -> None:
        self.is_fitting = True
        self.show_contents(self._contents, self.emphasis)

    def set_sideways(self, sideways: bool | None) -> None:
        self.sideways = sideways
        self.fit()

    def zoom_by(self, factor: float, at: QPointF | None = None) -> None:
        at = QRectF(self.viewport().rect()).center() if at is None else at
        self.is_fitting = False
        self._look_at(self.to_scene(at), at, min(max(self.zoom * factor, _ZOOMS[0]), _ZOOMS[1]))

    def pan_by(self, pixels: QPointF) -> None:
        self.is_fitting = False
        self._look_at(self.to_scene(QPointF()), pixels, self.zoom)

    def bring_into_view(self, node: int) -> None:
        if self.drawing and node in self.drawing.placed and not self.is_fitting:
            self.ensureVisible(self.drawing.placed[node].rect, 20, 20)

    def to_scene(self, point: QPointF) -> QPointF:
        return self.viewportTransform().inverted()[0].map(point)

    def node_at(self, point: QPointF) -> int | None:
        return self.drawing.node_at(self.to_scene(point)) if self.drawing else None

    def _lay_out(self) -> None:
        old, room = self.drawing, QSizeF(self.viewport().size()) / look.scale
        if not self._contents:
            self.drawing = None
        elif self.is_fitting or old is None:
            self.drawing = best_drawing(self._contents, forms(self.sideways), room)
            zoom = max(min(self.drawing.scale_within(room), 1.0) * look.scale, _ZOOMS[0])
            self._look_at(
                self.drawing.bounds.center(), QRectF(self.viewport().rect()).center(), zoom
            )
        else:  # the user's zoom stays, and the root stays where it was
            self.drawing = best_drawing(self._contents, [(old.density, old.sideways)], room)
            was, now = (
                next(iter(own.placed.values())).rect.center() for own in (old, self.drawing)
            )
            self._look_at(now, self.viewportTransform().map(was), self.zoom)

    def _look_at(self, point: QPointF, at: QPointF, zoom: float) -> None:
        """Put this point of the scene at this place in the view."""
        if zoom != self.zoom:
            self.setTransform(QTransform.fromScale(zoom, zoom))
            self.zoomed.emit()
        self.horizontalScrollBar().setValue(round(point.x() * zoom - at.x()))
        self.verticalScrollBar().setValue(round(point.y() * zoom - at.y()))

    def _screen_places(self) -> dict[Address, QPointF]:
        if self.drawing is None:
            return {}
        to_screen, shifts = self.viewportTransform(), self._shifts_now()
        return {
            own.content.address: to_screen.map(own.rect.center() + shifts.get(node, QPointF()))
            for node, own in self.drawing.placed.items()
        }

    def _start_glide(self, before: Mapping[Address, QPointF]) -> None:
        self.glide.stop()
        self._shifts = {}
        if self.drawing is None or not before:
            return
        origins: dict[int | None, QPointF] = {}
        for node, own in self.drawing.placed.items():
            was = before.get(own.content.address)
            # A new node grows out of its parent.
            origins[node] = (
                origins.get(own.parent, own.rect.center()) if was is None else self.to_scene(was)
            )
            if (shift := origins[node] - own.rect.center()).manhattanLength() > 2:
                self._shifts[node] = shift
        if self._shifts:
            self.glide.start()

    def _shifts_now(self) -> dict[int, QPointF]:
        if self.glide.state() != QVariantAnimation.State.Running:
            return {}
        return {node: shift * self.glide.currentValue() for node, shift in self._shifts.items()}

    def _reshape(self) -> None:
        emphasis = replace(self.emphasis, shifts=self._shifts_now())
        old, self._shapes = self._shapes, {}
        for shape in shapes_of(self.drawing, emphasis) if self.drawing else ():
            self._shapes[shape] = old.pop(shape) if shape in old else self._add(shape)
        for bounds in old.values():
            self._touch(bounds)

    def _add(self, shape: Shape) -> QRectF:
        bounds = shape.bounds()
        self._touch(bounds)
        return bounds

    def _touch(self, bounds: QRectF) -> None:
        self.viewport().update(self.viewportTransform().mapRect(bounds).toAlignedRect())

    @paint.painting
    def paintEvent(self, painter: QPainter, exposed: QRegion) -> None:
        painter.fillRect(exposed.boundingRect(), colour("canvas"))
        to_screen = self.viewportTransform()
        painter.setTransform(to_screen)
        shapes = (
            shape
            for shape, bounds in self._shapes.items()
            if exposed.intersects(to_screen.mapRect(bounds).toAlignedRect())
        )
        paint_shapes(painter, shapes, look.theme)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self.is_fitting:
            self.fit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if event.pixelDelta().isNull() or event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.zoom_by(1.0015 ** event.angleDelta().y(), event.position())
        else:  # two fingers on a touchpad
            self.pan_by(QPointF(event.pixelDelta()))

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

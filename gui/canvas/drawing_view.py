"""A drawing in a view that fits, zooms, pans and glides."""

from collections.abc import Mapping
from dataclasses import replace
from functools import reduce

from PySide6.QtCore import (
    QEasingCurve,
    QMarginsF,
    QPointF,
    QRectF,
    QSize,
    QSizeF,
    Qt,
    QVariantAnimation,
    Signal,
)
from PySide6.QtGui import (
    QPainter,
    QRegion,
    QResizeEvent,
    QTransform,
)
from PySide6.QtWidgets import QGraphicsScene, QGraphicsView

from core.explain.veil import Content
from core.tree.tree import Address
from gui.canvas.card_drawing import CardDrawing
from gui.canvas.drawing import Drawing, Emphasis
from gui.canvas.fitting import LEAST_ZOOM, Form, forms, whole_tree
from gui.canvas.minimap import Minimap
from gui.canvas.outline import Outline
from gui.canvas.painter import Shape, paint_shapes
from gui.frame.pane import Manner
from gui.theme import colour, look, px
from gui.widgets import paint

_GLIDE_MS = 200
_MOST_GLIDING = 150
_MOST_PATCHES = 24  # past this many, one repaint round them all is quicker
_MOST_ZOOM = 6.0
_MAP_MARGIN, _HEADROOM = 8, 16


class DrawingView(QGraphicsView):
    """The scene holds no items: the one painter that also makes exports draws the view itself."""

    zoomed = Signal()
    moved = Signal()  # the nodes may be elsewhere on the screen
    reshaped = Signal()  # other things may be painted

    def __init__(self, name: str, caption: str) -> None:
        super().__init__()
        self.setObjectName(name)
        self.setAccessibleName(caption)
        self.setScene(QGraphicsScene(self))
        self.setRenderHint(paint.ANTIALIASING)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.FullViewportUpdate)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setTransformationAnchor(QGraphicsView.ViewportAnchor.NoAnchor)
        self.setSceneRect(-1e8, -1e8, 2e8, 2e8)  # so that any point can be panned to the middle
        self.drawing: Drawing | None = None
        self.emphasis = Emphasis()
        self.manner = Manner.USUAL
        self.sideways: bool | None = None  # None takes whichever direction fits
        self.most_scale = 1.0  # that a small tree is fitted to, unless its manner has another
        self.is_fitting = True  # until the user zooms or pans
        self.corner_taken = QSize(0, 0)  # at the top left, by something that stands over the view
        self.foot_wanted = (
            0  # pixels that the view may soon lose, left free if the tree can spare them
        )
        self.kept_clear = QMarginsF()  # round the whole tree, whatever that costs it
        self.hangs_from_top = False  # rather than standing in the middle of any spare room
        self.minimap = Minimap(self)
        self.minimap.pointed.connect(self._centre_on)
        self._contents: Mapping[int, Content] = {}
        self._shapes: dict[Shape, QRectF] = {}  # with their bounds, from the back to the front
        self._unpanned = QPointF()  # parts of a pixel, which add up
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
        """Pixels of the screen to one of the drawing."""
        return self.transform().m11()

    @property
    def shows_cards(self) -> bool:
        """False for the compact form and the outline, which are always seen whole."""
        return isinstance(self.drawing, CardDrawing)

    @property
    def is_still_outline(self) -> bool:
        """Whether it shows an outline that is not gliding, and so can `recolour`."""
        return isinstance(self.drawing, Outline) and not self._shifts_now()

    def recolour(self, changed: Mapping[int, Content]) -> None:
        """Give these nodes of an outline contents that differ only in tint."""
        assert isinstance(self.drawing, Outline)
        self._contents = {**self._contents, **changed}
        if swaps := self.drawing.recolour(changed, self.emphasis):
            self._shapes = {swaps.get(one, one): bounds for one, bounds in self._shapes.items()}
            self._repaint([self._shapes[one] for one in swaps.values()])

    def show_contents(
        self, contents: Mapping[int, Content], emphasis: Emphasis, *, glides: bool = False
    ) -> None:
        """With `glides`, nodes move from where they were."""
        before = self._screen_places() if glides and len(contents) <= _MOST_GLIDING else {}
        self._contents = contents
        self._lay_out()
        self._start_glide(before)
        self.emphasise(emphasis)

    def emphasise(self, emphasis: Emphasis) -> None:
        """Change what stands out, and nothing else."""
        self.emphasis = emphasis
        self._reshape()

    def fit(self) -> None:
        """Show the whole tree, and go on doing so as it changes."""
        self.is_fitting = True
        self.show_contents(self._contents, self.emphasis)

    def set_sideways(self, sideways: bool | None) -> None:
        """None takes whichever direction fits."""
        self.sideways = sideways
        self.fit()

    def zoom_by(self, factor: float, at: QPointF | None = None) -> None:
        """About a point of the view, or else the selected node if that is in view.

        Zooming in brings the cards, and far enough out they go again.
        """
        if self.drawing is None:
            return
        at = self._selected_point() if at is None else at
        if not self.shows_cards:
            if factor > 1:
                self._open_cards(at)
            return
        zoom = min(max(self.zoom * factor, LEAST_ZOOM), _MOST_ZOOM)
        self.is_fitting = False
        if factor < 1 and self.zoom <= LEAST_ZOOM and not self._has_room_for(self.drawing):
            self.fit()
        else:
            self._look_at(self.to_scene(at), at, zoom)

    def show_actual_size(self) -> None:
        """Cards, at the size of the rest of the window's text."""
        if not self.shows_cards:
            self.zoom_by(2)
        self.zoom_by(look.scale / self.zoom)

    def pan_by(self, pixels: QPointF) -> None:
        """Move the cards, but never right out of sight."""
        if self.shows_cards:
            self._unpanned += pixels
            step = QPointF(self._unpanned.toPoint())
            self._unpanned -= step
            self._centre_on(self.to_scene(self._middle - step))

    def bring_into_view(self, node: int) -> None:
        """Pan as little as shows this node."""
        if self.drawing and node in self.drawing.placed and not self.is_fitting:
            self.ensureVisible(self.drawing.placed[node].rect, 20, 20)
            self._move_minimap()

    def to_scene(self, point: QPointF) -> QPointF:
        """From the view's pixels to the drawing's, without rounding."""
        return self.viewportTransform().inverted()[0].map(point)

    def node_at(self, point: QPointF) -> int | None:
        """The node under this point of the view."""
        return self.drawing.node_at(self.to_scene(point)) if self.drawing else None

    # Laying out

    @property
    def _middle(self) -> QPointF:
        return QRectF(self.viewport().rect()).center()

    @property
    def _room(self) -> QSizeF:
        return QSizeF(self.viewport().size()) / look.scale

    def _has_room_for(self, drawing: Drawing) -> bool:
        return drawing.scale_within(QSizeF(self.viewport().size())) >= self.zoom

    def _lay_out(self) -> None:
        old = self.drawing
        if not self._contents:
            self.drawing, self.is_fitting = None, True
        elif self.is_fitting or not isinstance(old, CardDrawing):
            self._lay_out_whole()
        else:  # the user's zoom stays, and the root stays where it was
            form = Form(old.density, old.sideways)
            self.drawing = form.drawing(self._contents, self._room).arranged()
            was, now = (
                next(iter(own.placed.values())).rect.center() for own in (old, self.drawing)
            )
            self._look_at(now, self.viewportTransform().map(was), self.zoom)
        self._move_minimap()
        self.zoomed.emit()

    def _lay_out_whole(self) -> None:
        view = QRectF(self.viewport().rect()).marginsRemoved(self.kept_clear)
        if self.manner in (Manner.PRESENTED, Manner.ENLARGED):
            view.adjust(12, 12, -12, -12)
        self._show_within(view.adjusted(0, 0, 0, -self.foot_wanted))
        if self.foot_wanted and not (self.shows_cards and self.zoom >= look.scale):
            self._show_within(view)
        if self.drawing and not self.corner_taken.isEmpty():
            corner = self.mapToScene(0, 0, *self.corner_taken.toTuple()).boundingRect()
            if any(shape.bounds().intersects(corner) for shape in self.drawing.shapes()):
                below = view.adjusted(0, self.corner_taken.height(), 0, 0)
                beside = view.adjusted(self.corner_taken.width(), 0, 0, 0)
                scale_within = self.drawing.scale_within
                self._show_within(max(below, beside, key=lambda area: scale_within(area.size())))

    def _show_within(self, area: QRectF) -> None:
        room = area.size().expandedTo(QSizeF(1, 1)) / look.scale
        self.drawing, scale = whole_tree(
            self._contents, room, self.manner, self.sideways, self.most_scale
        )
        bounds, middle, zoom = self.drawing.bounds, area.center(), scale * look.scale
        if self.hangs_from_top:
            middle.setY(min(middle.y(), area.top() + px(_HEADROOM) + bounds.height() * zoom / 2))
        self._look_at(bounds.center(), middle, zoom)

    def _selected_point(self) -> QPointF:
        """Where a selected node is in the view; the middle, if none is."""
        assert self.drawing is not None
        placed, view = self.drawing.placed, QRectF(self.viewport().rect())
        points = (
            self.viewportTransform().map(placed[node].rect.center())
            for node in self.emphasis.selected
            if node in placed
        )
        return next(filter(view.contains, points), self._middle)

    def _open_cards(self, at: QPointF) -> None:
        """At the node nearest this point of the view."""
        assert self.drawing is not None
        node = self.drawing.nearest(self.to_scene(at))
        at = self.viewportTransform().map(self.drawing.placed[node].rect.center())
        _, form, *_ = forms(self.drawing.sideways, self.manner)
        self.drawing, self.is_fitting = form.drawing(self._contents, self._room).arranged(), False
        self._look_at(self.drawing.placed[node].rect.center(), at, LEAST_ZOOM * look.scale)
        self.bring_into_view(node)
        self._start_glide({})
        self._reshape()

    def _centre_on(self, point: QPointF) -> None:
        assert self.drawing is not None
        bounds, self.is_fitting = self.drawing.bounds, False
        x = min(max(point.x(), bounds.left()), bounds.right())
        y = min(max(point.y(), bounds.top()), bounds.bottom())
        self._look_at(QPointF(x, y), self._middle, self.zoom)

    def _look_at(self, point: QPointF, at: QPointF, zoom: float) -> None:
        """Put this point of the scene at this place in the view."""
        if zoom != self.zoom:
            self.setTransform(QTransform.fromScale(zoom, zoom))
            self.zoomed.emit()
        self.horizontalScrollBar().setValue(round(point.x() * zoom - at.x()))
        self.verticalScrollBar().setValue(round(point.y() * zoom - at.y()))
        self._move_minimap()

    def _move_minimap(self) -> None:
        in_view = self.mapToScene(self.viewport().rect()).boundingRect()
        self.minimap.follow(None if self.is_fitting else self.drawing, in_view)
        spare = self.size() - self.minimap.size()
        self.minimap.move(spare.width() - _MAP_MARGIN, spare.height() - _MAP_MARGIN)
        self.moved.emit()

    # Gliding and painting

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
                origins.get(own.content.parent, own.rect.center())
                if was is None
                else self.to_scene(was)
            )
            if (shift := origins[node] - own.rect.center()).manhattanLength() > 2:
                self._shifts[node] = shift
        if self._shifts:
            self.glide.start()

    def _shifts_now(self) -> dict[int, QPointF]:
        if self.glide.state() != QVariantAnimation.State.Running:
            return {}
        return {node: shift * self.glide.currentValue() for node, shift in self._shifts.items()}

    def _shapes_for(self, emphasis: Emphasis) -> list[Shape]:
        """All that is to be painted, from the back to the front."""
        return self.drawing.shapes(emphasis) if self.drawing else []

    def _reshape(self) -> None:
        """Make the shapes afresh, and repaint where they differ."""
        emphasis = replace(self.emphasis, shifts=self._shifts_now())
        old, self._shapes, patches = self._shapes, {}, []
        for shape in self._shapes_for(emphasis):
            if (bounds := old.pop(shape, None)) is None:
                patches.append(bounds := shape.bounds())
            self._shapes[shape] = bounds
        patches += old.values()
        self.reshaped.emit()
        self._repaint(patches)

    def _repaint(self, patches: list[QRectF]) -> None:
        if len(patches) > _MOST_PATCHES:
            patches = [reduce(QRectF.united, patches)]
        viewport, to_screen = self.viewport(), self.viewportTransform()
        for bounds in patches:
            viewport.update(to_screen.mapRect(bounds).toAlignedRect())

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
        self._move_minimap()

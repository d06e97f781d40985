"""The answers of a model that has no boxes: its value's colour, or its label's."""

import numpy as np
from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QImage, QPainter, QPen

from core.explain.regions import Plane
from core.explain.slices import Field
from gui.plot import Plot
from gui.plots.region_drawing import (
    LEAST_TINT,
    SURE_TINT,
    VALUE_TINT,
    RegionDrawing,
    fill_in_print,
)
from gui.theme import PRINT, colour, look
from gui.widgets import paint
from gui.widgets.inks import class_ink, value_ink

_SHADES = 64  # of the value scale


class ModelFigure(RegionDrawing):
    """One of the three plots of a figure. Without a field, it has the one tree's boxes."""

    names_regions, dot = False, 4
    field: Field | None = None

    def draw_answers(self, painter: QPainter, plane: Plane) -> None:
        if self.field is None:
            super().draw_answers(painter, plane)
            return
        draw_field(self, painter, self.field, plane)
        painter.setPen(QPen(colour("muted"), 1))
        painter.setBrush(paint.NO_BRUSH)
        painter.drawRect(self.area)

    def draw_function(self, painter: QPainter, plane: Plane) -> None:
        if self.field is None:
            super().draw_function(painter, plane)
        else:
            draw_curve(self, painter, self.field)


def draw_field(plot: Plot, painter: QPainter, field: Field, plane: Plane) -> None:
    """Paler where the model is less sure. In print, each label has its pattern and an outline."""
    (left, right), (bottom, top) = map(plot.x_pixel, field.x), map(plot.y_pixel, field.y)
    whole, (height, width) = QRectF(left, top, right - left, bottom - top), field.answers.shape
    # Cut to the axes here, since an SVG keeps no clipping.
    seen = whole.intersected(plot.area)
    if seen.isEmpty():  # an older field stands in, on axes that have moved far from it
        return
    across, down = whole.width() / width, whole.height() / height
    if look.theme is PRINT and field.sureness is not None:
        xs = (left + across * np.arange(width + 1)).clip(seen.left(), seen.right()).tolist()
        ys = (top + down * np.arange(height + 1)).clip(seen.top(), seen.bottom()).tolist()
        _draw_in_print(painter, field, plane, xs, ys)
        return
    corner = seen.topLeft() - whole.topLeft()
    source = QRectF(
        corner.x() / across, corner.y() / down, seen.width() / across, seen.height() / down
    )
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    image = _image(field, plane)
    if plot.is_figure:  # and it would hold the whole image, whatever part was asked for
        painter.drawImage(seen, image.copy(source.toAlignedRect().intersected(image.rect())))
    else:
        painter.drawImage(seen, image, source)


def draw_curve(plot: Plot, painter: QPainter, field: Field) -> None:
    """A field along one column, as far as it stays within the axes."""
    across, answers = field.across, field.answers[0]
    within = (answers == answers.clip(*plot.y_range)) & (across == across.clip(*plot.x_range))
    painter.setPen(QPen(colour("ink"), 2))
    painter.drawPolyline(plot.points(across[within], answers[within]))


def _draw_in_print(
    painter: QPainter, field: Field, plane: Plane, xs: list[float], ys: list[float]
) -> None:
    """`xs` and `ys` are the edges of its cells."""
    labels, edges = field.answers, []
    painter.setRenderHint(paint.ANTIALIASING, False)  # or seams would show between the strips
    for line, own in enumerate(labels):
        starts = [0, *(np.flatnonzero(np.diff(own)) + 1).tolist()]
        for start, end in zip(starts, [*starts[1:], len(own)], strict=True):
            strip = QRectF(xs[start], ys[line], xs[end] - xs[start], ys[line + 1] - ys[line])
            if not strip.isEmpty():
                fill_in_print(painter, strip, plane, plane.fit.colours[own[start]])
        edges += [QLineF(xs[at], ys[line], xs[at], ys[line + 1]) for at in starts[1:]]
    for line, at in np.argwhere(np.diff(labels, axis=0)).tolist():
        edges.append(QLineF(xs[at], ys[line + 1], xs[at + 1], ys[line + 1]))
    painter.setRenderHint(paint.ANTIALIASING)
    painter.setPen(QPen(colour("muted"), 0.9))
    painter.drawLines([edge for edge in edges if edge.length()])


def _image(field: Field, plane: Plane) -> QImage:
    if field.sureness is None:
        palette = [value_ink(shade / _SHADES, look.theme) for shade in range(_SHADES + 1)]
        positions = plane.fit.data.value_positions(field.answers.astype(np.float64))
        places, tints = np.rint(positions * _SHADES).astype(np.int64), np.array(VALUE_TINT)
    else:
        palette = [class_ink(place, look.theme) for place in plane.fit.colours]
        places = field.answers.astype(np.int64)
        tints = (LEAST_TINT + SURE_TINT * field.sureness)[:, :, None]
    paper, *inks = np.array([one.getRgb() for one in (colour("paper"), *palette)])
    pixels = np.rint(paper + (np.array(inks)[places] - paper) * tints).astype(np.uint8)
    height, width = places.shape
    return QImage(pixels.tobytes(), width, height, QImage.Format.Format_RGBX8888).copy()

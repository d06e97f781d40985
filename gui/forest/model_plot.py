"""One model's answers, behind the rows."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QImage, QPainter, QPen
from PySide6.QtWidgets import QWidget

from core.arrays import NO_ROWS
from core.explain.regions import Plane
from core.explain.slices import Field
from core.language import tr
from core.workspace.workspace import Workspace
from gui.export.images import Picture
from gui.plots.region_plot import LEAST_TINT, SURE_TINT, VALUE_TINT, RegionPlot
from gui.theme import class_colour, colour, value_colour
from gui.widgets.enlarging import toggle_enlarged

_SHADES = 64  # of the value scale


class ModelPlot(RegionPlot):
    """The one tree's boxes. A dragged row moves in all three plots."""

    names_regions, ring, dot = False, ("accent", 2.2), 4

    def __init__(self, workspace: Workspace, name: str) -> None:
        super().__init__(workspace, name)
        self.explain(tr("Click a point to select its row, or drag it to edit the row."))
        self.enlarged_in: QWidget = self
        self.captioned: Callable[[Picture], Picture] = lambda picture: picture

    def toggle_enlarged(self) -> None:
        toggle_enlarged(self.enlarged_in)

    def picture(self) -> Picture:
        return self.captioned(super().picture())

    def click_beside_the_rows(self, plane: Plane, point: QPointF) -> None:
        self._workspace.select_rows(NO_ROWS)


class FieldPlot(ModelPlot):
    """A model with no boxes: its value's colour, or its label's, paler where it is less sure."""

    def __init__(self, workspace: Workspace, name: str) -> None:
        super().__init__(workspace, name)
        self.field: Field | None = None

    def show_field(self, field: Field | None) -> None:
        """With None, there are only the rows."""
        if field is not self.field:
            self.field = field
            self.viewport().update()

    def draw_answers(self, painter: QPainter, plane: Plane) -> None:
        if (field := self.field) is None:
            return
        (left, right), (bottom, top) = map(self.x_pixel, field.x), map(self.y_pixel, field.y)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(QRectF(left, top, right - left, bottom - top), _image(field, plane))

    def draw_function(self, painter: QPainter, plane: Plane) -> None:
        if (field := self.field) is not None:
            painter.setPen(QPen(colour("ink"), 2))
            low, high = field.y  # a steep line may leave the plot by more than Qt can draw
            painter.drawPolyline(self.points(field.across, field.answers[0].clip(low, high)))


def _image(field: Field, plane: Plane) -> QImage:
    if field.sureness is None:
        palette = [value_colour(shade / _SHADES) for shade in range(_SHADES + 1)]
        positions = plane.fit.data.value_positions(field.answers.astype(np.float64))
        places, tints = np.rint(positions * _SHADES).astype(np.int64), np.array(VALUE_TINT)
    else:
        palette = [*map(class_colour, plane.fit.colours)]
        places = field.answers.astype(np.int64)
        tints = (LEAST_TINT + SURE_TINT * field.sureness)[:, :, None]
    paper, *inks = np.array([one.getRgb() for one in (colour("paper"), *palette)])
    pixels = np.rint(paper + (np.array(inks)[places] - paper) * tints).astype(np.uint8)
    height, width = places.shape
    return QImage(pixels.tobytes(), width, height, QImage.Format.Format_RGBX8888).copy()

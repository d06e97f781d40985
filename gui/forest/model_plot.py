"""One model's answers, behind the rows."""

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from core.arrays import NO_ROWS
from core.explain.regions import Plane
from core.explain.slices import Field
from core.language import tr
from core.workspace.workspace import Workspace
from gui.forest.field_drawing import draw_curve, draw_field
from gui.plots.region_plot import RegionPlot
from gui.widgets.enlarging import toggle_enlarged


class ModelPlot(RegionPlot):
    """The one tree's boxes. A dragged row moves in all three plots."""

    names_regions, ring, dot = False, ("accent", 2.2), 4

    def __init__(self, workspace: Workspace, name: str) -> None:
        super().__init__(workspace, name)
        self.explain(tr("Click a point to select its row, or drag it to edit the row."))
        self.enlarged_in: QWidget = self

    def toggle_enlarged(self) -> None:
        toggle_enlarged(self.enlarged_in)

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
        if self.field is not None:
            draw_field(self, painter, self.field, plane)

    def draw_function(self, painter: QPainter, plane: Plane) -> None:
        if self.field is not None:
            draw_curve(self, painter, self.field)

"""The Regions page."""

from PySide6.QtWidgets import QWidget

from core.document import cell_edits
from core.explain.regions import Plane, axis_choices, default_axes
from core.fit import Fit
from core.language import Message
from core.table.columns import NumberColumn
from core.workspace.changes import Change
from core.workspace.workspace import Workspace
from gui.below.region_plot import RegionPlot
from gui.frame.actions import Actions
from gui.frame.pane import Page, Place, pointed_at
from gui.theme import px
from gui.widgets.controls import STRETCH, Choice, boxed, column, row
from gui.widgets.text import Label, Paragraph


class RegionsPage(Page):
    id, place, title = "regionsPanel", Place.BELOW, Message("Regions")
    keys, mac_keys = "Alt+2", "Ctrl+Alt+2"
    watches = Change.OPENED | Change.FIT | Change.SELECTION | Change.ROWS

    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__(workspace, actions)
        self._axes: list[int] = []  # column ids; kept once shown, so that an edit never swaps them
        self._across = Choice("regionsX", "Across", lambda id: self._choose(0, id), 6)
        self._up = Choice("regionsY", "Up", lambda id: self._choose(1, id), 6)
        self._adds = Choice("regionsClass", "A double click adds", lambda _: None, 6)
        self._adds_row = boxed(column(Label("A double click adds", "small"), self._adds, gap=1))
        self._note, self._lack = Paragraph(role="small"), Paragraph(role="muted")
        self._note.setObjectName("regionsNote")
        self.plot = RegionPlot(workspace)
        self.plot.add_at.connect(self._add_row)
        self._side = boxed(
            column(
                Label("Up", "small"),
                self._up,
                Label("Across", "small"),
                self._across,
                self._adds_row,
                STRETCH,
                gap=2,
            )
        )
        self._content = boxed(
            row(self._side, column(self.plot, self._note, gap=0, grow=self.plot), gap=10)
        )
        self.setLayout(column(self._content, self._lack, margins=(14, 6, 6, 4)))

    def refresh(self, change: Change) -> None:
        fit = self.workspace.fit
        if change & Change.OPENED:
            self._axes = []
        if fit is None or change == Change.ROWS:
            self.plot.viewport().update()
            return
        features = sorted(axis_choices(fit.tree), key=lambda one: fit.table.place_of(one.id))
        ups = features + [
            target for target in [fit.tree.data.target] if isinstance(target, NumberColumn)
        ]
        by_id = {one.id: one for one in ups}
        if (
            len(self._axes) < 2
            or not set(self._axes) <= set(by_id)
            or self._axes[0] == fit.tree.data.target.id
        ):
            self._axes = [one.id for one in default_axes(fit.tree) or ()]
        self._content.setVisible(bool(self._axes))
        self._lack.say(
            ""
            if self._axes
            else "Regions need two number features, or one and a number to predict."
        )
        if self._axes:
            self._side.setFixedWidth(px(140))
            self._across.offer([(one.name, one.id) for one in features], self._axes[0])
            self._up.offer([(one.name, one.id) for one in ups], self._axes[1])
            self._offer_classes(fit)
            plane = Plane(fit, by_id[self._axes[0]], by_id[self._axes[1]], self.workspace.node)
            # A line that came and went would resize the plot under a drag.
            self._note.say(plane.note or " ")
            self.plot.show_plane(plane)

    def _offer_classes(self, fit: Fit) -> None:
        names = [*fit.tree.classes, ""]
        self._adds.offer(
            [(name or "a row to predict", name) for name in names],
            self._adds.value if self._adds.value in names else names[0],
        )
        self._adds_row.setVisible(not fit.tree.is_regression)

    def _choose(self, axis: int, column_id: int) -> None:
        if self._axes[1 - axis] == column_id:
            self._axes[1 - axis] = self._axes[axis]
        self._axes[axis] = column_id
        self.refresh(Change.FIT)

    def _add_row(self, typed: dict[int, str]) -> None:
        workspace, target = self.workspace, self.workspace.document.table.target
        if target is not None and workspace.attempt(
            cell_edits.add_row, {target.id: self._adds.value} | typed
        ):
            workspace.select_rows(workspace.document.table.row_ids[-1:])

    @pointed_at("regions")
    def _show_regions(self) -> QWidget:
        return self.plot

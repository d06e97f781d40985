"""The Regions page."""

from PySide6.QtWidgets import QBoxLayout, QWidget

from core.document import cell_edits
from core.explain.cards import ColourKey, colour_key
from core.explain.figure import PlotKind
from core.explain.plot_choice import PlotChoice
from core.explain.regions import Plane, has_two_axes
from core.fit import Fit
from core.language import Message, tr
from core.workspace.changes import Change
from core.workspace.workspace import Workspace
from gui.canvas.legend import Legend
from gui.frame.actions import Actions
from gui.frame.pane import Manner, Page, Place, pointed_at
from gui.plots.axis_choices import AxisChoices
from gui.plots.region_plot import RegionPlot
from gui.theme import px
from gui.widgets.controls import STRETCH, Choice, boxed, column, row, scrolling
from gui.widgets.text import Label, Paragraph


class RegionsPage(Page):
    """The tree's regions in the plane of two columns that it can cut, behind the rows."""

    id, place, title = "regionsPanel", Place.BELOW, Message("Regions")
    full_only = True
    keys, mac_keys = "Alt+2", "Ctrl+Alt+2"
    watches = Change.OPENED | Change.FIT | Change.SELECTION | Change.ROWS

    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__(workspace, actions)
        self.corner = self._axes = AxisChoices("regions", lambda: self.refresh(Change.FIT))
        caption = tr("A double click adds")
        self._adds = Choice("regionsClass", caption, lambda _: None, 6)
        self._adding = boxed(column(Label(caption, "small"), self._adds, gap=1))
        self._note, self._lack = Paragraph(role="small"), Paragraph(role="muted")
        self._note.setObjectName("regionsNote")
        self._legend = Legend()
        self.plot = RegionPlot(workspace)
        self.plot.add_at.connect(self._add_row)
        # A note that took more or less room would resize the plot under a drag.
        self._notes = scrolling(boxed(column(self._note, STRETCH)))
        self._aside = column(self._notes, self._adding, gap=4, grow=self._notes)
        self._beside = row(self.plot, self._aside, grow=self.plot)
        self._content = boxed(column(self._legend, self._beside, gap=0, grow=self._beside))
        self.setLayout(column(self._content, self._lack, margins=(6, 4, 8, 4)))

    @staticmethod
    def applies(workspace: Workspace) -> bool:
        return has_two_axes(workspace.document)

    def take_manner(self, manner: Manner) -> None:
        super().take_manner(manner)
        self._arrange()
        self._hear(Change.FIT)

    def _arrange(self) -> None:
        """Filling the window, it has a legend, and its notes go under the plot."""
        is_alone, ways = self.manner is not Manner.USUAL, QBoxLayout.Direction
        self._legend.setVisible(is_alone)
        self._legend.setFixedHeight(px(28))
        self._beside.setDirection(ways.TopToBottom if is_alone else ways.LeftToRight)
        self._aside.setDirection(ways.LeftToRight if is_alone else ways.TopToBottom)
        self._notes.setMinimumSize(px(118), px(32))
        limit = self.maximumSize()
        self._notes.setMaximumWidth(limit.width() if is_alone else px(118))
        self._notes.setMaximumHeight(px(32) if is_alone else limit.height())
        fit = self.workspace.fit
        self._adding.setVisible(bool(fit and fit.colours) and self.manner is not Manner.PRESENTED)

    def refresh(self, change: Change) -> None:
        fit = self.workspace.fit
        if change & Change.OPENED:
            self._axes.forget()
        if fit is None or change == Change.ROWS:
            self.plot.viewport().update()
            return
        axes = self._axes.columns_of(fit)
        self._content.setVisible(bool(axes))
        self._lack.say(
            ""
            if axes
            else tr("Regions need two features with an order, or one and a number to predict.")
        )
        if axes:
            self._arrange()
            self._legend.show_key(ColourKey(colour_key(fit).classes))
            self._offer_classes(fit)
            plane = Plane(fit, *axes, self.workspace.node)
            hint = "" if self.manner is Manner.PRESENTED else tr("Drag a point to edit its row.")
            self._note.say(plane.note or hint)
            self.plot.show_plane(plane)
            self.plot.choice = PlotChoice(
                PlotKind.REGIONS, self.workspace.node, (plane.x.id, plane.y.id)
            )

    def _offer_classes(self, fit: Fit) -> None:
        names = [*fit.tree.classes, ""]
        self._adds.offer(
            [(name or tr("a row to predict"), name) for name in names],
            self._adds.value if self._adds.value in names else names[0],
        )

    def _add_row(self, typed: dict[int, str]) -> None:
        workspace, target = self.workspace, self.workspace.document.table.target
        if target is not None and workspace.attempt(
            cell_edits.add_row, {target.id: self._adds.value} | typed
        ):
            workspace.select_rows(workspace.document.table.row_ids[-1:])

    @pointed_at("regions")
    def _show_regions(self) -> QWidget:
        return self.plot

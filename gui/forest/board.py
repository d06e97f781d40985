"""Three models side by side, over the gallery and the curve."""

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QSizePolicy, QStackedWidget, QWidget

from core.document import column_edits
from core.evaluate.measures import Yardstick, overlooks_costs
from core.explain.cards import colour_key
from core.explain.figure import PlotKind
from core.explain.forest_scores import forest_status, model_names, standing
from core.explain.plot_choice import PlotChoice
from core.fit import Fit
from core.language import tr
from core.words import percent, sentences
from core.workspace.changes import Change
from core.workspace.comparison import Comparison
from core.workspace.workspace import Workspace
from gui.canvas.legend import Legend
from gui.forest.model_plot import FieldPlot, ModelPlot
from gui.forest.model_tile import ModelTile
from gui.forest.trees_plot import TreesPlot
from gui.frame.actions import Actions
from gui.frame.view import View
from gui.plots.axis_choices import AxisChoices
from gui.theme import px
from gui.widgets.controls import STRETCH, Button, boxed, column, named, row, scrolling
from gui.widgets.segments import Segments
from gui.widgets.text import Paragraph, tip
from gui.widgets.tile import Abreast, Tile

USUAL_TEST_SHARE = 0.3
_GRACE_MS = 250  # for which old figures stand in for those on their way
_COARSE, _FINE, _WIDEST_COARSE = 96, 288, 420  # points across a plot, and that plot's pixels


class Board(View):
    """`summed_up` has the words for the status line."""

    watches = Change.OPENED | Change.FIT | Change.FOREST | Change.ROWS | Change.CASE

    summed_up = Signal(str)

    def __init__(self, workspace: Workspace, actions: Actions, gallery: QWidget) -> None:
        super().__init__(workspace, "forestBoard")
        self.comparison = Comparison(workspace, self._arrive)
        self._is_presented = self._wants_trees = False
        self._forest_plot = FieldPlot(workspace, "forestPlot")
        self._line_plot = FieldPlot(workspace, "linePlot")
        self._tiles = (
            ModelTile("oneTreeTile", ModelPlot(workspace, "oneTreePlot")),
            ModelTile("forestTile", self._forest_plot),
            ModelTile("lineTile", self._line_plot),
        )
        self.models, self._detail = boxed(row(*self._tiles, gap=12)), _COARSE
        for tile in self._tiles:
            tile.installEventFilter(self)
        self._axes = AxisChoices("forestAxis", lambda: self.refresh(Change.FIT), 13)
        self._legend, self._note = Legend(), named(Paragraph(role="small"), "forestNote")
        self._use_only = Button(
            tr("Use only the plotted columns"),
            actions.runner("usePlottedColumns"),
            name="usePlottedColumns",
            hint=tr("Ignore the other features, so that the plots show the whole of each model"),
        )
        key = boxed(row(self._legend, self._use_only, grow=self._legend))
        self._restart = Button(
            actions.commands["restartForest"].text,
            actions.runner("restartForest"),
            name="restartForest",
        )
        halves = {False: tr("Plots"), True: tr("Every tree")}
        self._halves = Segments("forestHalf", tr("Show"), halves, self._present_trees)
        told = boxed(row(self._note, self._restart, self._halves, grow=self._note))
        self._key = Abreast({self._axes: 0, key: 1})
        self._below = self._lower_half(gallery, actions)
        self._layout = column(self.models, self._key, told, self._below, gap=5)
        self._scroller = scrolling(boxed(self._layout))  # in large text on a small screen
        self.setLayout(column(self._scroller))
        self._grace = QTimer(self, singleShot=True, interval=_GRACE_MS)
        self._grace.timeout.connect(self._stop_standing_in)

    def _lower_half(self, gallery: QWidget, actions: Actions) -> QWidget:
        self._gallery, self._why_none = gallery, named(Paragraph(role="muted"), "forestProblem")
        self._why_none.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._trees = QStackedWidget()
        self._trees.addWidget(gallery)
        self._trees.addWidget(boxed(column(self._why_none, margins=(16, 8, 16, 8)), "card"))
        self.curve = TreesPlot()
        self._advice = Paragraph(role="small")
        self._hold_out = Button(
            tr("Hold out {share}", share=percent(USUAL_TEST_SHARE)),
            actions.runner("holdOutForForest"),
            "primary",
            "holdOutForForest",
        )
        self._show_test = Button(
            tr("Show the test scores"), self.workspace.show_test, name="forestShowTest"
        )
        self._by_cost = Button(
            actions.commands["judgeByCost"].text, actions.runner("judgeByCost"), name="judgeByCost"
        )
        offers = row(self._hold_out, self._show_test, self._by_cost, STRETCH)
        tile = Tile(
            "forestCurveTile",
            tr("Do more trees help?"),
            *(self.curve, self._advice, offers),
            grow=self.curve,
        )
        tile.heading.setToolTip(
            tip(tr("Out of bag: each training row is judged by the trees that never drew it."))
        )
        halves = row(gap=12, margins=(0, 3, 0, 0))
        for part, share in ((self._trees, 203), (tile, 100)):  # so as to line up with the plots
            halves.addWidget(part, share)
        self._trees.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        tile.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        return boxed(halves)

    def present(self, *, is_presented: bool) -> None:
        """On the wall, either the three plots or the gallery and the curve have all the room."""
        self._is_presented = is_presented
        self._halves.setVisible(is_presented)
        self.models.setVisible(not self._has_only_trees)
        # What is presented stands above the choice of it, which then stays in its place.
        self._layout.removeWidget(self._below)
        self._layout.insertWidget(0 if is_presented else -1, self._below)
        self._below.setVisible(self._has_only_trees or not is_presented)
        self._hear(Change.FIT)

    def _present_trees(self, wants_trees: bool) -> None:
        self._wants_trees = wants_trees
        self.present(is_presented=self._is_presented)

    @property
    def _has_only_trees(self) -> bool:
        return self._is_presented and self._wants_trees

    @property
    def plotted_columns(self) -> list[int]:
        """Their ids, if the models use others too."""
        own = self.comparison.slice if self.isVisible() else None
        return [own.x.id, own.y.id] if own and own.held else []

    def use_plotted_columns(self) -> None:
        """Ignore the other features."""
        self.workspace.attempt(column_edits.use_only, self.plotted_columns)

    def restart(self) -> None:
        """Whatever was cancelled."""
        self.comparison.pause()
        self.workspace.forester.restart()
        self.refresh(Change.FIT)

    def refresh(self, change: Change) -> None:
        if change & Change.OPENED:
            self._axes.forget()
            self.comparison.forget()
        fit = self.comparison.fit
        self.comparison.follow(self._axes.columns_of(fit) if fit else None, self._detail)
        if change & Change.ROWS:
            for tile in self._tiles:
                tile.plot.viewport().update()
        self._show_figures()

    def hideEvent(self, event: QHideEvent) -> None:
        self._grace.stop()
        self.comparison.pause()
        self.miss(Change.FIT)
        self.summed_up.emit("")

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            QTimer.singleShot(0, self, self._follow_size)
        return False

    def _follow_size(self) -> None:
        is_large = any(tile.plot.width() > _WIDEST_COARSE for tile in self._tiles)
        before, self._detail = self._detail, _FINE if is_large else _COARSE
        if before != self._detail:
            self._hear(Change.FIT)
        else:
            self._show_figures()

    def _arrive(self) -> None:
        if self.workspace.previewed:  # figures that keep up with a drag may stay a step behind it
            self._grace.stop()
        self._show_figures()

    def _stop_standing_in(self) -> None:
        self.comparison.drop_what_is_behind()
        self._show_figures()

    def _show_figures(self) -> None:
        comparison = self.comparison
        if (fit := comparison.fit) is None or not self.isVisible():
            return
        if not comparison.is_behind:
            self._grace.stop()
        elif not self._grace.isActive():
            self._grace.start()
        self._show_models(fit)
        self._show_lower_half(fit)

    @property
    def _narrowest(self) -> ModelTile:
        return min(self._tiles, key=ModelTile.width)

    def _show_models(self, fit: Fit) -> None:
        comparison, key, yardstick = self.comparison, colour_key(fit), Yardstick.of(fit.document)
        plane, own = comparison.plane, comparison.slice
        note = sentences(own.note(), plane.note) if plane and own else ""
        has_held = bool(self.plotted_columns)
        models = zip(
            model_names(self.workspace.shown.forest.trees, len(fit.data.classes)),
            (comparison.tree_score, comparison.forest_score, comparison.line_score),
            strict=True,
        )
        is_test = comparison.is_on_test_rows
        missing = tr("cancelled") if comparison.has_failed else "…"
        self._restart.setVisible(comparison.has_failed)
        headings = [
            (title, missing if score is None else standing(yardstick, score, is_test=is_test))
            for title, score in models
        ]
        is_roomy = all(self._narrowest.has_room_for(*heading) for heading in headings)
        for tile, heading in zip(self._tiles, headings, strict=True):
            tile.show_model(*heading, plane, key, note, is_roomy=is_roomy)
            if own is not None:
                axes, typed = (own.x.id, own.y.id), self.workspace.typed_case
                tile.plot.choice = PlotChoice(PlotKind.FOREST, 0, axes, row=own.row, typed=typed)
        self._forest_plot.show_field(comparison.best_forest_field)
        self._line_plot.show_field(comparison.line_field.value)
        self._legend.show_key(key)
        self._legend.setMinimumSize(px(150), px(20))
        # The key stays, for the gallery's colours.
        self._axes.setVisible(plane is not None and not self._has_only_trees)
        self._use_only.setVisible(has_held and not self._is_presented)
        lack = tr("Plots need two features with an order, or one and a number to predict.")
        self._note.say(
            tr("Click a tree to open it.") if self._has_only_trees else note if plane else lack
        )
        self._note.setToolTip(tip(own.note(most=40)) if own else "")
        # Or the plots would change size under the pointer, as rows are selected.
        self._note.setMinimumHeight(2 * self._note.fontMetrics().lineSpacing() if has_held else 0)
        self.models.setMinimumHeight(px(190 if plane else 90))
        self._layout.setStretchFactor(self.models, 10 if plane or self._is_presented else 0)
        self._layout.setStretchFactor(self._below, 10)

    def _show_lower_half(self, fit: Fit) -> None:
        workspace, comparison, curve = self.workspace, self.comparison, self.comparison.curve
        has_trees = workspace.forest is not None or curve is not None
        problem = workspace.forester.problem
        growing = tr("Growing the forest…")
        if comparison.waits_for_the_compiler:
            growing = tr(
                "Growing the forest… This can take a minute, but only the first time that "
                "Leafwise runs on a computer."
            )
        self._why_none.say(problem or growing)
        self._trees.setCurrentIndex(0 if has_trees and not problem else 1)
        if curve is not None:
            self.curve.show_curve(curve)
        else:
            is_working = workspace.forest is not None and not comparison.has_failed
            self.curve.show_instead(tr("Working…") if is_working else "")
        has_test_rows = bool(fit.document.is_test.any())
        advice = tr("Training scores flatter every model. Test rows compare them fairly.")
        is_misjudged = comparison.is_on_test_rows and overlooks_costs(fit.document)
        if is_misjudged:
            advice = tr("The labels give up accuracy to keep your costs down.")
        self._advice.say(advice if is_misjudged or not has_test_rows else "")
        self._by_cost.setVisible(is_misjudged)
        self._hold_out.setVisible(not has_test_rows)
        self._show_test.setVisible(has_test_rows and not comparison.is_on_test_rows)
        self.summed_up.emit(forest_status(curve, comparison.tree_score) if curve else "")

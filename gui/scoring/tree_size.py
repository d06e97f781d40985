"""How large a tree should be: its scores as a limit or pruning makes it grow."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple, cast

from PySide6.QtCore import QSize
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QWidget

from core.document.document import Document
from core.evaluate import curves, measures, sampling
from core.evaluate.curves import Curve
from core.explain import accuracy
from core.explain.figure import PlotKind
from core.explain.plot_choice import PlotChoice
from core.fit import Fit
from core.language import Message, tr
from core.progress import Progress
from core.tree.pruning import WEAKEST_LINK, Pruning
from core.tree.settings import SETTINGS
from core.words import sentences
from core.workspace.changes import Change
from core.workspace.workspace import Workspace
from gui.frame.actions import Actions, Command
from gui.frame.page_group import PageGroup
from gui.frame.pane import Place, pointed_at
from gui.frame.sections import Section
from gui.scoring.curve_plot import CurvePlot
from gui.scoring.slow_page import SlowPage
from gui.widgets.controls import STRETCH, Button, Choice, Whole, boxed, named, row
from gui.widgets.text import Label, Paragraph
from gui.widgets.tile import Abreast, Tile, tiled

_ALPHA, _DEPTH = "ccp_alpha", "max_depth"
_Pick = Callable[[Curve], int | None]


class _Figures(NamedTuple):
    curve: Curve
    pruning: Pruning | None  # if that is what the curve varies


class TreeSizePage(SlowPage[_Figures]):
    """One plot, whose every point is a tree that can be grown."""

    id, place, title = "treeSizePage", Place.TEST, Message("Tree size")
    tells_best = True  # its points are the search's trees
    full_only = True
    least_room = QSize(900, 480)

    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__(workspace, actions, tr("Cross-validating"))
        self._setting = Choice("curveSetting", tr("Size set by"), self._vary)
        self._folds = Whole(
            "folds", tr("Folds"), 2, 100, partial(workspace.attempt, sampling.set_folds)
        )
        self._measure = Choice(
            "curveMeasure", tr("Judged by"), partial(workspace.attempt, measures.set_measure)
        )
        self._best, self._simplest, self._unprune = (
            Button(own.text, actions.runner(own.name), look, own.name, own.hint)
            for name, look in (("pruneBest", ""), ("pruneOneError", ""), ("pruneOff", "link"))
            for own in [actions.commands[name]]
        )
        self._awaited: tuple[_Pick, Document] | None = None
        # It turns to what is switched on, unless a curve was chosen since it came into sight.
        self._in_use: list[str] = []
        self._is_chosen = False
        self._plot = CurvePlot("sizePlot")
        self._plot.tried.connect(lambda _: self.refresh(Change.FIT))
        self._plot.picked.connect(self._use)
        self._reading = named(Paragraph(), "sizeReading")
        self._note = Paragraph(role="small")
        setting = boxed(row(Label(tr("Size set by"), "muted"), self._setting, 10, STRETCH))
        self._judged = boxed(row(Label(tr("Judged by"), "muted"), self._measure, STRETCH))
        choices = boxed(row(STRETCH, self._unprune, self._best, self._simplest))
        self._tile = Tile(
            "sizeTile",
            tr("Scores by size"),
            Abreast({setting: 0, self._judged: 0, choices: 1}, gap=6),
            self._plot,
            self._reading,
            self._note,
            grow=self._plot,
            tools=(Label(tr("Folds"), "muted"), self._folds),
        )
        self.setLayout(tiled(self._tile))
        self._offer_settings(_DEPTH)

    def refresh(self, change: Change) -> None:
        document = self.workspace.document
        before, self._in_use = self._in_use, curves.sizing_in_use(document.settings)
        switched_on = [setting for setting in self._in_use if setting not in before]
        if switched_on and not self._is_chosen:
            self._offer_settings(switched_on[0])
        self._folds.show_value(document.sampling.folds)
        names = [(name(), one) for one, name in measures.NAMES.items()]
        self._measure.offer(names, document.sampling.measure)
        self._judged.setVisible(not document.settings.is_regression)
        self._unprune.setVisible(document.settings.is_pruned)
        super().refresh(change)

    def grow_when_ready(self, pick: _Pick) -> None:
        """Grow the tree that is picked from the curve, which may still be being worked out."""
        self._awaited = pick, self.workspace.document
        self.refresh(Change.FIT)

    def subject(self, document: Document) -> object:
        return curves.subject(document, self._setting.value)

    def work(self, fit: Fit) -> Callable[[Progress], _Figures]:
        setting = self._setting.value
        way = WEAKEST_LINK.get(setting)
        return lambda progress: _Figures(
            curves.CURVES[setting](fit, progress), way(fit.unpruned) if way else None
        )

    def show_instead(self, notice: str) -> None:
        self._plot.show_instead(notice)
        self._reading.say("")
        self._note.say("")
        self._offer_choices(can_choose=False)
        self._fade(frozenset())

    def show_figures(self, figures: _Figures) -> None:
        if self._awaited is not None:
            (pick, asked_of), self._awaited = self._awaited, None
            if self.workspace.is_still(asked_of) and (picked := pick(figures.curve)) is not None:
                self._use(picked)
                return
        (curve, pruning), document, dragged = figures, self.workspace.document, self._plot.dragged
        place: int | None
        if dragged is None:
            place = curves.current_place(curve, document)
            caption = "" if place is None else accuracy.own_point_name(curve, place, document)
        else:
            place, caption = dragged, accuracy.point_name(curve, dragged)
        is_whole = pruning and curve.leaves[0] == len(pruning.tree.leaves)
        if place is None and is_whole and not document.settings.is_pruned:
            # The first step cuts nothing, so the handle waits there.
            place, caption = 0, tr("not pruned")
        self._plot.show_curve(curve, place, caption)
        self._plot.choice = PlotChoice(PlotKind.SIZE, setting=curve.setting)
        self._plot.setAccessibleName(
            tr("{score} against the number of leaves", score=curve.yardstick.name)
        )
        reading = accuracy.about_the_point(curve, place)
        self._plot.setAccessibleDescription(reading)
        self._reading.say(reading)
        if pruning:
            notes = accuracy.about_the_pruning(document)
        else:
            notes = accuracy.about_the_curve(document, curve.setting)
        self._note.say(sentences(*notes, curve.note, accuracy.about_the_measure(document)))
        self._offer_choices(can_choose=curve.best is not None)
        value = None if dragged is None else curve.values[dragged]
        fit = self.workspace.current_fit
        if pruning and value is not None and fit and fit is self.workspace.fit:
            self._fade(pruning.going(fit.tree, value))
        else:
            self._fade(frozenset())

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        self._plot.dragged = self._awaited = None
        self._is_chosen = False
        self._fade(frozenset())

    def _fade(self, nodes: frozenset[int]) -> None:
        if nodes != self.workspace.marks.fading_nodes:
            self.workspace.mark(fading_nodes=nodes)

    def _offer_choices(self, *, can_choose: bool) -> None:
        self._best.setEnabled(can_choose)
        self._simplest.setEnabled(can_choose)

    def _offer_settings(self, chosen: str) -> None:
        self._setting.offer([(SETTINGS[one].caption(), one) for one in curves.CURVES], chosen)

    def _vary(self, setting: str) -> None:
        self._awaited, self._is_chosen = None, True
        self._offer_settings(setting)
        if self.isVisible():
            self.refresh(Change.FIT)
        else:
            self.miss(Change.FIT)

    def _use(self, place: int) -> None:
        if self.figures is not None:
            self._fade(frozenset())  # they are numbered as in the tree that is about to go
            self.workspace.attempt(curves.use_point, self.figures.curve, place)
            self.refresh(Change.FIT)

    @pointed_at("overfitting")
    def _show_overfitting(self) -> QWidget:
        self._vary(_DEPTH)
        return self._plot

    @pointed_at("prune")
    def _show_pruning(self) -> QWidget:
        self._vary(_ALPHA)
        return self._tile


def size_commands(pages: PageGroup) -> list[Command]:
    """They are in the menus before the page is made. A choice from the curve shows the page."""
    workspace = pages.workspace

    def grow(pick: _Pick) -> None:
        workspace.show_scores()
        pages.commands.runner(f"show:{TreeSizePage.id}")()
        cast(TreeSizePage, pages.turn_to(TreeSizePage)).grow_when_ready(pick)

    def has_curve() -> bool:
        return not (workspace.problem or workspace.hidden_because)

    return [
        Command(
            "pruneBest",
            tr("Best"),
            partial(grow, lambda curve: curve.best),
            Section.SIZE,
            full_only=TreeSizePage.full_only,
            enabled=has_curve,
            hint=tr("Grow the tree with the best cross-validated score"),
        ),
        Command(
            "pruneOneError",
            tr("One standard error"),
            partial(grow, lambda curve: curve.within_one_error),
            Section.SIZE,
            full_only=TreeSizePage.full_only,
            enabled=has_curve,
            hint=tr("Grow the smallest tree within one standard error of the best"),
        ),
        Command(
            "pruneOff",
            tr("No pruning"),
            partial(workspace.attempt, curves.stop_pruning),
            Section.SIZE,
            full_only=TreeSizePage.full_only,
            enabled=lambda: workspace.document.settings.is_pruned,
        ),
    ]

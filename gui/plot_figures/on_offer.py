"""Which plots the window may export, as they stand on screen."""

from dataclasses import replace

from PySide6.QtWidgets import QWidget

from core.explain.figure import PlotKind
from core.explain.plot_choice import NAMES, PlotChoice, why_not
from core.workspace.workspace import Workspace
from gui.export.requests import Exportable
from gui.export.subject import Subject
from gui.plot_figures.subjects import ChartSubject, PlotOfKind

_OF_THE_TREE_ALONE = {PlotKind.REGIONS, PlotKind.THRESHOLD}
_SIMPLE = {PlotKind.SCORES, PlotKind.BASELINE, PlotKind.CONFUSION, PlotKind.PREDICTED}
_TELLS_BEST = {
    PlotKind.THRESHOLD,
    PlotKind.SIZE,
    PlotKind.STABILITY,
    PlotKind.FOREST,
    PlotKind.FOREST_CURVE,
}


def plots_on_offer(
    workspace: Workspace, window: QWidget, first: QWidget | None
) -> tuple[list[Subject], Subject | None]:
    """All that the window itself would show, and which of them is `first`, or stands within it."""
    wanted = next(iter(_on_show(first)), None) if first else None
    chosen = {one.choice.kind: one.choice for one in _on_show(window) if one.choice}
    subjects: dict[PlotKind | None, Subject] = {}
    if fit := workspace.fit:
        for kind in NAMES:
            if _may_be_seen(kind, workspace) and not why_not(kind, fit):
                choice = chosen.get(kind) or PlotChoice(kind, workspace.node)
                subjects[kind] = PlotOfKind(fit, replace(choice, is_simple=workspace.is_simple))
    if isinstance(wanted, QWidget) and wanted.twin and (own := workspace.fit_at_selection):
        subjects[None] = ChartSubject(own, wanted.accessibleName(), wanted.twin)
    kind_wanted = wanted.choice.kind if wanted and wanted.choice else None
    return list(subjects.values()), subjects.get(kind_wanted)


def _on_show(widget: QWidget) -> list[Exportable]:
    """The largest first."""
    parts = (one for one in (widget, *widget.findChildren(QWidget)) if one.isVisible())
    by_size = sorted(parts, key=lambda one: -one.width() * one.height())
    return [one for one in by_size if isinstance(one, Exportable) and (one.choice or one.twin)]


def _may_be_seen(kind: PlotKind, workspace: Workspace) -> bool:
    keeps_the_test = not workspace.shows_test and bool(workspace.shown.is_test.any())
    if kind not in _OF_THE_TREE_ALONE and (keeps_the_test or workspace.opened_tree is not None):
        return False
    if kind in _TELLS_BEST and not workspace.shows_best:
        return False
    return kind in _SIMPLE or not workspace.is_simple

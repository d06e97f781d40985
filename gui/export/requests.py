"""How a plot or a table of scores asks to be exported, wherever in the window it stands."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QMenu, QWidget

from core.explain.plot_choice import PlotChoice
from core.language import tr
from gui.widgets.controls import offer


class Exportable:
    """For a widget. A figure is drawn by a second one of its kind, which is never on screen."""

    is_figure = False  # whether it is that second one, which has no handles, selection or hints
    choice: PlotChoice | None = None  # what it shows, if that has a kind
    twin: Callable[[], Any] | None = None  # or else, what makes the second one


class ExportRequests(QObject):
    """A window has one. Each signal carries the widget."""

    to_export = Signal(object)
    to_copy = Signal(object)
    to_keep = Signal(object)


def offer_to_export(menu: QMenu, widget: QWidget) -> None:
    """In the menu of a right click."""
    if requests := widget.window().findChild(ExportRequests):
        offer(menu, tr("Export…"), lambda: requests.to_export.emit(widget))
        offer(menu, tr("Copy picture"), lambda: requests.to_copy.emit(widget))
        offer(menu, tr("Keep in journal"), lambda: requests.to_keep.emit(widget))

"""Where the keyboard goes: in reading order, a pane at a time, and never out of sight."""

from collections.abc import Iterator, Sequence

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import (
    QAbstractScrollArea,
    QApplication,
    QLayout,
    QPlainTextEdit,
    QScrollArea,
    QSlider,
    QSplitter,
    QWidget,
)

from core.language import tr
from gui.frame.actions import Actions, Command
from gui.frame.pane import Pane
from gui.frame.sections import Section
from gui.widgets.controls import scroll_to
from gui.widgets.ring import Ring

_TAB = Qt.FocusReason.TabFocusReason


class Focus(QObject):
    """Qt tabs in the order that controls were made, and many are made only when asked for."""

    def __init__(
        self,
        window: QWidget,
        actions: Actions,
        panes: Sequence[QWidget],
        home: QWidget,
        cover: QWidget,
    ) -> None:
        """While `cover` is on show, the keys stay within it."""
        super().__init__(window)
        self._cover = cover
        self._window, self._panes, self._home = window, panes, home
        self._ring = Ring(window, "focusRing")
        self._ringed: QWidget | None = None
        actions.add(
            Command(
                "nextPane",
                tr("The next pane"),
                lambda: self._change_pane(1),
                Section.PAGES,
                keys="F6",
                mac_keys=("Meta+Tab", "F6"),
            ),
            Command(
                "lastPane",
                tr("The pane before"),
                lambda: self._change_pane(-1),
                Section.PAGES,
                keys="Shift+F6",
                mac_keys=("Meta+Shift+Tab", "Shift+F6"),
            ),
        )
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self._follow)

    def step(self, forwards: bool) -> bool:
        """Qt also asks for this when the control that has the focus hides."""
        current: QWidget | None = self._window.focusWidget()
        if current is not None and not current.isVisible():
            return self._rescue(current)
        order = list(in_reading_order(self._cover if self._cover.isVisible() else self._window))[
            :: 1 if forwards else -1
        ]
        while current is not None and current not in order:
            current = current.parentWidget()
        place = -1 if current is None else order.index(current)
        target = next(filter(_is_stop, order[place + 1 :] + order[: place + 1]), None)
        if target is not None:
            self._go(target)
        return target is not None

    def _rescue(self, lost: QWidget) -> bool:
        """Not to whatever comes next, which a second Enter would press."""
        stops = (_first_stop(pane) for pane in self._panes if pane.isAncestorOf(lost))
        others = (self._home, *map(_first_stop, self._panes[::-1]))
        next((one for one in (*stops, *others) if one and one.isVisible()), self._window).setFocus()
        return True

    def _change_pane(self, by: int) -> None:
        current = self._window.focusWidget()
        panes = [self._cover] if self._cover.isVisible() else list(self._panes[::by])
        place = next(
            (
                place
                for place, pane in enumerate(panes, 1)
                if current is not None and pane.isAncestorOf(current)
            ),
            0,
        )
        if target := next(filter(None, map(_first_stop, panes[place:] + panes[:place])), None):
            self._go(target)

    def _go(self, target: QWidget) -> None:
        shows_none = isinstance(target, QAbstractScrollArea | QSlider)
        self._ringed = target if shows_none and not isinstance(target, QPlainTextEdit) else None
        target.setFocus(_TAB)
        scroll_to(target)

    def _follow(self, before: QWidget | None, now: QWidget | None) -> None:
        if now is not None and now is not self._ringed and now.window() is self._window:
            self._ringed = None
        self._ring.surround(now if now is self._ringed else None)


def in_reading_order(widget: QWidget) -> Iterator[QWidget]:
    """Everything on show within it, as its layouts have them."""
    yield widget
    parts: list[QWidget | None]
    if isinstance(widget, QScrollArea):
        parts = [widget.widget()]
    elif isinstance(widget, QSplitter):
        parts = [widget.widget(place) for place in range(widget.count())]
    else:
        parts = list(_laid_out(widget.layout()))
    for part in parts:
        if part is not None and part.isVisible():
            yield from in_reading_order(part)


def _laid_out(layout: QLayout | None) -> Iterator[QWidget | None]:
    for place in range(layout.count() if layout else 0):
        if layout and (item := layout.itemAt(place)):
            yield item.widget()
            yield from _laid_out(item.layout())


def _is_stop(widget: QWidget) -> bool:
    if isinstance(widget, QScrollArea) and not widget.verticalScrollBar().maximum():
        return False
    takes_tab = widget.focusPolicy().value & Qt.FocusPolicy.TabFocus.value
    return bool(takes_tab) and widget.isVisible() and widget.isEnabled()


def _first_stop(pane: QWidget) -> QWidget | None:
    """What a pane is for, such as its table, comes before the tools above it."""
    parts = list(in_reading_order(pane))
    main = [part.focusProxy() for part in parts if isinstance(part, Pane)]
    return next((one for one in (*main, *parts) if one is not None and _is_stop(one)), None)

"""Commands for the projector: full screen, themes, text size, and hiding to predict."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QWidget

from core.workspace.workspace import Workspace
from gui import preferences
from gui.actions import Actions, Command
from gui.style import apply_look
from gui.theme import THEMES, Theme, look
from gui.widgets.controls import offer

_PRESENTING_SCALE = 1.4
_LEAST_WIDTH = 975  # that the three panes need at normal size


class Presenter:
    def __init__(self, window: QWidget, workspace: Workspace, actions: Actions) -> None:
        self._window, self._workspace, self._actions = window, workspace, actions
        self.is_presenting = False

        def hiding(name: str, text: str, key: str, part: str, hidden: Any, shown: Any) -> Command:
            def is_hidden() -> bool:
                return bool(getattr(workspace.veil, part) != shown)

            def toggle() -> None:
                changed: dict[str, Any] = {part: shown if is_hidden() else hidden}
                workspace.set_veil(replace(workspace.veil, revealed=frozenset(), **changed))

            return Command(name, text, toggle, key, lambda: not workspace.veil.locked, is_hidden)

        actions.add(
            Command("present", "Present", self.toggle, "F5", checked=lambda: self.is_presenting),
            Command("escape", "End a preview, or presenting", self._escape, "Esc"),
            hiding("hideLabels", "Hide labels", "Ctrl+Shift+L", "labels", True, False),
            hiding("hideVectors", "Hide vectors", "Ctrl+Shift+B", "vectors", True, False),
            hiding("hideLevels", "Hide deeper levels", "Ctrl+Shift+H", "depth", 1, None),
        )

    def fill_menu(self, menu: QMenu) -> None:
        self._actions.fill(menu, "present toggleGrid toggleInspector toggleDrawer -")
        for theme in THEMES.values():
            offer(menu, f"{theme.name} theme", partial(self._use_theme, theme), look.theme is theme)
        menu.addSeparator()
        for name, scale in preferences.TEXT_SIZES.items():
            offer(
                menu,
                f"{name} text",
                partial(self._use_text_size, name),
                preferences.text_scale() == scale,
            )

    def toggle(self) -> None:
        self.is_presenting ^= True
        state, full = self._window.windowState(), Qt.WindowState.WindowFullScreen
        self._window.setWindowState(state | full if self.is_presenting else state & ~full)
        self._restyle(look.theme)

    def _escape(self) -> None:
        if self._workspace.previewed is not None:
            self._workspace.preview(None)
        elif self.is_presenting:
            self.toggle()

    def _use_theme(self, theme: Theme) -> None:
        preferences.set_theme(theme)
        self._restyle(theme)

    def _use_text_size(self, name: str) -> None:
        preferences.set_text_size(name)
        self._restyle(look.theme)

    def _restyle(self, theme: Theme) -> None:
        scale = preferences.text_scale()
        if self.is_presenting:
            width = max(self._window.screen().size().width(), self._window.width())
            scale = max(scale, min(_PRESENTING_SCALE, width / _LEAST_WIDTH))
        apply_look(theme, scale)

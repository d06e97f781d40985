"""Every command is declared once, as data. Menus, buttons, keys and the list of keys read it."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

from core.errors import InputError
from core.workspace.workspace import Workspace
from gui.widgets.entering import enter_what_is_typed

Key = str | QKeySequence.StandardKey


@dataclass(frozen=True)
class Command:
    name: str
    text: str
    run: Callable[[], object]
    keys: Key | tuple[Key, ...] = ()
    enabled: Callable[[], object] | None = None
    checked: Callable[[], bool] | None = None
    within: QWidget | None = None  # if set, its keys work only while that has the focus
    waits_for_tree: bool = False  # it takes the tree away, so all that is typed must be in it


class Actions:
    def __init__(self, window: QWidget, workspace: Workspace) -> None:
        self._window, self._workspace = window, workspace
        self.commands: dict[str, Command] = {}
        self._actions: dict[str, QAction] = {}

    def __getitem__(self, name: str) -> QAction:
        return self._actions[name]

    def add(self, *commands: Command) -> None:
        for command in commands:
            owner = command.within or self._window
            action = QAction(command.text, owner)
            action.setObjectName(command.name)
            action.setCheckable(command.checked is not None)
            keys = command.keys if isinstance(command.keys, tuple) else (command.keys,)
            action.setShortcuts(
                list(dict.fromkeys(sequence for key in keys for sequence in _sequences(key)))
            )
            if command.within:
                action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
            action.triggered.connect(self.runner(command.name))
            owner.addAction(action)
            self.commands[command.name], self._actions[command.name] = command, action

    def can(self, name: str) -> bool:
        enabled = self.commands[name].enabled
        return enabled is None or bool(enabled())

    def runner(self, name: str) -> Callable[[], None]:
        def run() -> None:
            try:
                if self.can(name):
                    self.commands[name].run()
            except InputError as error:
                self._workspace.say(str(error))

        def enter_and_run() -> None:
            enter_what_is_typed(self._window)
            if self.commands[name].waits_for_tree:
                self._workspace.when_up_to_date(run)
            else:
                run()

        return enter_and_run

    def fill(self, menu: QMenu, names: str) -> None:
        """`names` are parted by spaces, with a dash for a separator."""
        for name in names.split():
            if name == "-":
                menu.addSeparator()
                continue
            command, action = self.commands[name], self._actions[name]
            if command.checked is not None:
                action.setChecked(command.checked())
            if self.can(name):
                menu.addAction(action)
            else:  # a stand-in: greying the action itself would leave its keys dead afterwards
                menu.addAction(command.text).setEnabled(False)


def _sequences(key: Key) -> list[QKeySequence]:
    return [QKeySequence(key)] if isinstance(key, str) else QKeySequence.keyBindings(key)

"""Every command is declared once, as data. Menus, buttons, keys and the list of keys read it."""

import sys
from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

from core.errors import InputError
from core.workspace.workspace import Workspace
from gui.frame.sections import Section
from gui.widgets.entering import enter_what_is_typed
from gui.widgets.text import menu_text, tip

Key = str | QKeySequence.StandardKey
Keys = Key | tuple[Key, ...]
Fill = Callable[[QMenu], None]


@dataclass(frozen=True)
class Command:
    """One thing that the user can do."""

    name: str  # its id, and its action's object name
    text: str
    run: Callable[[], object]
    section: Section | None  # None only for another way to a command that has one
    _: KW_ONLY
    keys: Keys = ()
    mac_keys: Keys | None = None  # where `keys` would type a letter, or are not on the keyboard
    enabled: Callable[[], object] | None = None
    checked: Callable[[], bool] | None = None
    hint: str = ""
    within: QWidget | None = None  # if set, its keys work only while that has the focus
    waits_for_tree: bool = False  # it takes the tree away, so all that is typed must be in it
    full_only: bool = False  # whether the Simple level leaves it out
    role: QAction.MenuRole | None = None  # its place in a Mac's application menu

    def shortcuts(self, platform: str = sys.platform) -> list[QKeySequence]:
        """On a Mac, Qt reads Ctrl as Command."""
        keys = self.mac_keys if platform == "darwin" and self.mac_keys is not None else self.keys
        found = []
        for key in keys if isinstance(keys, tuple) else (keys,):
            found += [QKeySequence(key)] if isinstance(key, str) else QKeySequence.keyBindings(key)
        return list(dict.fromkeys(found))


class Actions:
    """One window's commands. Index it by name for a command's Qt action."""

    def __init__(self, window: QWidget, workspace: Workspace) -> None:
        self._window, self._workspace = window, workspace
        self.commands: dict[str, Command] = {}
        self._actions: dict[str, QAction] = {}
        self._lists: dict[Section, Fill] = {}

    def __getitem__(self, name: str) -> QAction:
        return self._actions[name]

    def add(self, *commands: Command) -> None:
        """Make their keys work, and put them in the menus."""
        for command in commands:
            owner = command.within or self._window
            action = QAction(menu_text(command.text), owner)
            action.setObjectName(command.name)
            action.setToolTip(tip(command.hint))
            action.setCheckable(command.checked is not None)
            action.setShortcuts(command.shortcuts())
            if command.role is not None:
                action.setMenuRole(command.role)
            if command.within:
                action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
            action.triggered.connect(self.runner(command.name))
            owner.addAction(action)
            self.commands[command.name], self._actions[command.name] = command, action

    def add_list(self, section: Section, fill: Fill) -> None:
        """For a section whose entries come and go, such as recent files."""
        self._lists[section] = fill

    def can(self, name: str) -> bool:
        """Whether the command applies just now."""
        enabled = self.commands[name].enabled
        return self._is_at_level(name) and (enabled is None or bool(enabled()))

    def _is_held_back(self, name: str) -> bool:
        """Whether it is off only because a question hides part of the tree."""
        return self._workspace.would_hold_unasked(lambda: self.can(name))

    def _is_at_level(self, name: str) -> bool:
        return not (self.commands[name].full_only and self._workspace.is_simple)

    def runner(self, name: str) -> Callable[[], None]:
        """What a button calls to run the command, which need not be declared yet."""

        def run() -> None:
            try:
                if self.can(name):
                    self.commands[name].run()
                elif self._is_held_back(name):
                    self._workspace.say(self._workspace.held_back_because)
            except InputError as error:
                self._workspace.say(str(error))

        def enter_and_run() -> None:
            enter_what_is_typed(self._window)
            if self.commands[name].waits_for_tree:
                self._workspace.when_up_to_date(run)
            else:
                run()

        return enter_and_run

    def fill(self, menu: QMenu, *sections: Section) -> None:
        """Add these sections' commands as they stand now, with a separator before each section."""
        for section in sections:
            menu.addSeparator()
            for name, command in self.commands.items():
                if command.section is section and self._is_at_level(name):
                    self._offer(menu, name)
            if section in self._lists:
                self._lists[section](menu)

    def _offer(self, menu: QMenu, name: str) -> None:
        command, action = self.commands[name], self._actions[name]
        if command.checked is not None:
            action.setChecked(command.checked())
        if self.can(name):
            menu.addAction(action)
        else:  # a stand-in: greying the action itself would leave its keys dead afterwards
            key = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
            menu.addAction(f"{action.text()}\t{key}".strip()).setEnabled(False)

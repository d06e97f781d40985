"""Presenting: one thing fills the screen, in text as large as fits."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QWidget

from core.explain.veil import Veil
from core.language import tr
from core.workspace.changes import Change
from core.workspace.workspace import Workspace
from gui import preferences
from gui.below.regions import RegionsPage
from gui.below.splits.page import SplitsPage
from gui.canvas.pane import CanvasPane
from gui.forest.pane import ForestPane
from gui.frame.actions import Actions, Command
from gui.frame.pane import Pane, Place
from gui.frame.sections import Section
from gui.grid.pane import GridPane
from gui.inspector.node_page import NodePage
from gui.scoring.costs.page import CostsPage
from gui.scoring.group import TestPages
from gui.scoring.tree_size import TreeSizePage
from gui.shell.present_bar import PresentBar
from gui.shell.stage import Stage
from gui.style import apply_look

SUBJECTS: tuple[type[Pane], ...] = (
    CanvasPane,
    GridPane,
    SplitsPage,
    RegionsPage,
    NodePage,
    CostsPage,
    TreeSizePage,
    ForestPane,
)
_LARGEST_SCALE = 3.0


class Presenter(QObject):
    """It also has the commands that hide parts of the tree, which work in any tab."""

    toggled = Signal(bool)

    def __init__(
        self, window: QWidget, workspace: Workspace, actions: Actions, stage: Stage
    ) -> None:
        super().__init__(window)
        self._window, self._workspace, self._stage = window, workspace, stage
        self.is_presenting = False
        self._subject = SUBJECTS[0]
        self._table = workspace.document.table  # as it was when it went on show
        self.bar = PresentBar(workspace, actions, SUBJECTS, self.show)
        self._clicker = [
            QShortcut(key, window, actions.runner(command))
            for key, command in (
                (Qt.Key.Key_Space, "revealNext"),
                (Qt.Key.Key_PageDown, "revealNext"),
                (Qt.Key.Key_PageUp, "hideLast"),
            )
        ]
        for shortcut in self._clicker:
            shortcut.setEnabled(False)
        # Going full screen resizes the window in steps, and restyling at each would be slow.
        self._resized = QTimer(self, singleShot=True, interval=50)
        self._resized.timeout.connect(self.restyle)
        stage.asked_for.connect(self._show_place)
        stage.page_asked_for.connect(self._show_page)
        workspace.subscribe(self._hear)
        actions.add(
            Command(
                "present",
                tr("Present"),
                self.toggle,
                Section.PRESENT,
                keys="F5",
                mac_keys=("Ctrl+Shift+P", "F5"),
                checked=lambda: self.is_presenting,
            ),
            Command(
                "escape",
                tr("End a preview, enlarging or presenting"),
                self._escape,
                Section.PRESENT,
                keys="Esc",  # not a message
            ),
            self._hiding("hideLabels", tr("Leaves"), "Ctrl+Shift+L", labels=True),
            self._hiding("hideVectors", tr("Vectors"), "Ctrl+Shift+B", vectors=True),
            self._hiding("hideLevels", tr("All below the root"), "Ctrl+Shift+H", depth=1),
            Command(
                "revealNext",
                tr("Reveal next"),
                workspace.reveal_next,
                Section.HIDE,
                enabled=self._can_hide,
            ),
            Command(
                "hideLast",
                tr("Hide the last again"),
                workspace.hide_last,
                Section.HIDE,
                enabled=lambda: workspace.veil.revealed,
            ),
        )

    def toggle(self) -> None:
        """Start or stop presenting."""
        first = self._subject_on_show()
        self.is_presenting ^= True
        state, full = self._window.windowState(), Qt.WindowState.WindowFullScreen
        self._window.setWindowState(state | full if self.is_presenting else state & ~full)
        for shortcut in self._clicker:
            shortcut.setEnabled(self.is_presenting)
        self.toggled.emit(self.is_presenting)
        self.bar.setVisible(self.is_presenting)
        if self.is_presenting:
            self.show(first)
            return
        self._stage.present()
        self.restyle()
        if self._can_hide():  # with the bar gone, nothing in sight would undo it
            self._workspace.set_veil(Veil())

    def _subject_on_show(self) -> type[Pane]:
        """What the tab is about, if that can be presented, and otherwise the tree."""
        pages = self._stage.pane(TestPages)
        if pages.isVisible() and pages.current in SUBJECTS:
            return pages.current
        return ForestPane if self._stage.pane(ForestPane).isVisible() else SUBJECTS[0]

    def show(self, subject: type[Pane]) -> None:
        """Fill the screen with this pane."""
        self._subject, self._table = subject, self._workspace.document.table
        if subject is ForestPane:
            self._workspace.open_tree(None)
        self.bar.show_subject(subject)
        self._stage.present(subject.place)
        self.restyle()
        pane = self._stage.bring_up(subject)
        (pane.focusProxy() or pane).setFocus()

    def fit_to_window(self) -> None:
        """Call when the window's size changes."""
        if self.is_presenting:
            self._resized.start()

    def restyle(self) -> None:
        """Apply the preferred theme and text size, or when presenting, the largest that fits."""
        scale = preferences.text_scale()
        if self.is_presenting:
            needs, height = self._subject.least_room, self._window.height() - self.bar.height()
            fits = min(self._window.width() / needs.width(), height / needs.height())
            scale = min(max(fits // 0.05 * 0.05, 1.0), _LARGEST_SCALE)
        apply_look(preferences.theme(), scale)

    def _hear(self, change: Change) -> None:
        is_back = change & Change.WHOSE_TREE and self._workspace.opened_tree is None
        if is_back and self.is_presenting and ForestPane.is_offered(self._workspace):
            self.show(ForestPane)
        is_opened = change & Change.WHOSE_TREE and self._workspace.opened_tree is not None
        if is_opened and self.is_presenting and self._subject is ForestPane:
            self.show(CanvasPane)
        is_edited = change & Change.DOCUMENT and self._workspace.document.table is not self._table
        if self.is_presenting and self._subject.place is Place.TABLE and is_edited:
            self._stage.present(Place.TABLE, Place.CANVAS)
        is_counted = change & Change.ROWS and self._workspace.isolates_rows
        if self.is_presenting and self._subject is CostsPage and is_counted:
            self.show(GridPane)  # a count in the confusion matrix was clicked, for its rows

    def _show_place(self, place: Place) -> None:
        """A pane's key shows it, and then the tree again."""
        offered = (one for one in SUBJECTS if one.is_offered(self._workspace))
        wanted = next((one for one in offered if one.place is place), SUBJECTS[0])
        self.show(SUBJECTS[0] if self._subject.place is place else wanted)

    def _show_page(self, page: type[Pane]) -> None:
        if page in SUBJECTS:
            self.show(page)

    def _can_hide(self) -> bool:
        return not self._workspace.veil.locked

    def _hiding(self, name: str, text: str, key: str, **hidden: Any) -> Command:
        workspace, shown = self._workspace, {part: getattr(Veil(), part) for part in hidden}

        def is_hidden() -> bool:
            return replace(workspace.veil, **shown) != workspace.veil

        def toggle() -> None:
            parts = shown if is_hidden() else hidden
            workspace.set_veil(replace(workspace.veil, revealed=frozenset(), **parts))

        return Command(
            name,
            text,
            toggle,
            Section.HIDE,
            keys=key,
            enabled=self._can_hide,
            checked=is_hidden,
            full_only="vectors" in hidden,
        )

    def _escape(self) -> None:
        if self._workspace.previewed is not None:
            self._workspace.preview(None)
        elif self._stage.put_back():
            return
        elif self.is_presenting:
            self.toggle()
        else:
            self._workspace.open_tree(None)

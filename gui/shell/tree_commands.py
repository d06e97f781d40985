"""Commands about the tree on show: pins, before and after, and pictures."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QWidget

from core.document import tree_edits
from core.document.document import Edit
from core.explain import by_hand, methods
from core.explain.figure import FigureOptions
from core.fit import Fit, cells_to_fit
from core.language import tr
from core.progress import Progress
from core.tree.tree import Tree
from core.words import sentence
from core.workspace.workspace import Workspace
from gui.canvas.canvas import TreeCanvas
from gui.dialogs.pins import Pins
from gui.export.requests import ExportRequests
from gui.export.tree_picture import Framing, TreeSubject
from gui.frame.actions import Actions, Command
from gui.frame.sections import Section
from gui.journal.pane import JournalPane
from gui.plot_figures.on_offer import plots_on_offer
from gui.shell.stage import Stage

if TYPE_CHECKING:
    from gui.dialogs.export import Exported

_Standard = QKeySequence.StandardKey


class TreeCommands:
    """They need both the canvas and the dialogs, so neither declares them."""

    def __init__(
        self,
        window: QWidget,
        workspace: Workspace,
        actions: Actions,
        canvas: TreeCanvas,
        stage: Stage,
    ) -> None:
        self._window, self._workspace, self._canvas = window, workspace, canvas
        self._stage, requests = stage, ExportRequests(window)
        self._exported: Exported | None = None
        requests.to_export.connect(self._export)
        requests.to_copy.connect(self._copy)
        requests.to_keep.connect(stage.pane(JournalPane).keep_plot)

        def is_on_show() -> object:
            return workspace.fit_for_pictures

        def on_node(
            name: str, text: str, run: Callable[[], None], applies: Callable[[Tree, int], object]
        ) -> Command:
            return Command(name, text, run, Section.NODE, enabled=partial(self._node_is, applies))

        actions.add(
            Command(
                "undo",
                tr("Undo"),
                workspace.undo,
                Section.UNDO,
                keys=_Standard.Undo,
                enabled=lambda: workspace.history.undo_name,
            ),
            Command(
                "redo",
                tr("Redo"),
                workspace.redo,
                Section.UNDO,
                keys=(_Standard.Redo, "Ctrl+Y", "Ctrl+Shift+Z"),
                enabled=lambda: workspace.history.redo_name,
            ),
            on_node(
                "splitHere",
                tr("Split with the best question"),
                self._split_here,
                lambda tree, node: tree.is_leaf[node],
            ),
            on_node(
                "makeLeaf",
                tr("Make a leaf"),
                self._make_leaf,
                lambda tree, node: not tree.is_leaf[node],
            ),
            on_node(
                "unpin",
                tr("Give back to the search"),
                self._unpin,
                lambda tree, node: node in tree.pins,
            ),
            Command(
                "nextSplit",
                tr("Next split"),
                self._next_split,
                Section.GROWTH,
                keys="Ctrl+G",
                enabled=lambda: workspace.fit_for_commands and workspace.document.settings.by_hand,
            ),
            Command(
                "compare",
                tr("Compare with the computer"),
                self._compare,
                Section.GROWTH,
                keys="Ctrl+Shift+C",
                enabled=lambda: workspace.fit and not workspace.fit.member,
                waits_for_tree=True,
            ),
            Command(
                "pins",
                tr("Pins…"),
                lambda: Pins(window, workspace).open(),
                Section.GROWTH,
                enabled=lambda: workspace.document.pins and workspace.opened_tree is None,
            ),
            Command(
                "beforeAfter",
                tr("Before and after…"),
                self._show_last_edit,
                Section.READING,
                keys="Ctrl+B",
                enabled=lambda: workspace.last_edit,
            ),
            Command(
                "whyDifferent",
                tr("Why do they differ?"),
                self._show_last_edit,
                Section.READING,
                enabled=lambda: (
                    workspace.last_edit and workspace.last_edit.difference.comes_from_settings
                ),
            ),
            Command(
                "export",
                tr("Export…"),
                self._export,
                Section.EXPORT,
                keys="Ctrl+E",
                enabled=is_on_show,
                waits_for_tree=True,
            ),
            Command(
                "copyImage",
                tr("Copy the tree's picture"),
                self._copy,
                Section.PICTURE,
                keys=_Standard.Copy,
                enabled=is_on_show,
                within=canvas,
                waits_for_tree=True,
            ),
        )

    def _node_is(self, test: Callable[[Tree, int], object]) -> bool:
        fit = self._workspace.fit_for_commands
        return fit is not None and bool(test(fit.tree, self._workspace.node_in(fit)))

    def _selected(self) -> tuple[Fit, int]:
        fit = self._workspace.fit_for_commands
        assert fit is not None
        return fit, self._workspace.node_in(fit)

    def _make_leaf(self) -> None:
        fit, node = self._selected()
        self._workspace.attempt(tree_edits.pin, fit.tree, node, None)

    def _unpin(self) -> None:
        fit, node = self._selected()
        self._workspace.attempt(tree_edits.unpin, fit.tree, node)

    def _split_here(self) -> None:
        fit, node = self._selected()
        self._work_out(fit, lambda progress: (by_hand.best_split(fit, node, progress), node))

    def _next_split(self) -> None:
        fit, _ = self._selected()
        previewed = self._workspace.previewed
        if previewed is not None and previewed.document.pins != fit.document.pins:
            self._workspace.apply(previewed)
        else:
            self._work_out(fit, partial(by_hand.next_split, fit))

    def _work_out(self, fit: Fit, work: Callable[[Progress], tuple[Edit, int]]) -> None:
        def found(result: tuple[Edit, int]) -> None:
            if fit is self._workspace.fit_for_commands:  # or the edit would undo a newer one
                self._workspace.preview(None)
                self._workspace.select(result[1])
                self._workspace.apply(result[0])

        self._workspace.jobs.start(
            Progress(tr("Finding the split")), work, found, cells_to_fit(fit.document)
        )

    # These dialogs are imported when they are first wanted, to keep the launch short.

    def _compare(self) -> None:
        from gui.dialogs.compare import Compare

        self._workspace.preview(None)
        if fit := self._workspace.current_fit:
            Compare(self._window, self._workspace, fit).open()

    def _show_last_edit(self) -> None:
        from gui.dialogs.side_by_side import SideBySide

        if edit := self._workspace.last_edit:
            names = methods.names_for(
                edit.difference.before.tree.settings, edit.difference.after.tree.settings
            )
            SideBySide(
                self._window, self._workspace, edit.difference, names, sentence(edit.name)
            ).open()

    def _like_screen(self, fit: Fit) -> tuple[TreeSubject, FigureOptions]:
        canvas, workspace = self._canvas, self._workspace
        is_turned = canvas.drawing is not None and canvas.shows_cards and canvas.drawing.sideways
        framing = Framing(
            sideways=is_turned if canvas.sideways is None else canvas.sideways,
            may_turn=canvas.sideways is None,
            trace=workspace.marks.trace,
            level=workspace.level,
        )
        return TreeSubject(fit, framing), replace(workspace.figure_options, show=canvas.parts)

    def _export(self, plot: QWidget | None = None) -> None:
        """It opens on the plot that asks, or the one in front; or else on the tree."""
        from gui.dialogs.export import ExportDialog

        window, workspace = self._window, self._workspace
        if fit := workspace.fit_for_pictures:
            plots = plots_on_offer(workspace, window, plot or self._stage.in_front)
            tree, on_screen = self._like_screen(fit)
            dialog = ExportDialog(
                window, workspace, tree, on_screen, *plots, earlier=self._exported
            )
            dialog.exported.connect(partial(setattr, self, "_exported"))
            dialog.open()

    def _copy(self, plot: QWidget | None = None) -> None:
        from gui.dialogs.export import copy_figure

        workspace = self._workspace
        if fit := workspace.fit_for_pictures:
            _, chosen = plots_on_offer(workspace, self._window, plot)
            tree, options = self._like_screen(fit)
            copy_figure(workspace, chosen or tree, options)

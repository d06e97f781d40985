"""The forest's own settings, along the top of its tab and in the menu bar."""

from bisect import bisect_left, bisect_right
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QSlider, QWidget

from core.document import forest_edits
from core.document.records import ALL_COLUMNS, MAX_TREES
from core.forest.recipe import columns_per_split, usual_columns
from core.language import tr, whole
from core.workspace.changes import Change
from core.workspace.workspace import Workspace
from gui.frame.actions import Actions, Command
from gui.frame.hold_out_choice import HoldOutChoice
from gui.frame.sections import Section
from gui.frame.view import View
from gui.theme import px
from gui.widgets.controls import STRETCH, Button, Choice, boxed, column, named, row
from gui.widgets.text import Label, tip, width_of
from gui.widgets.tile import Abreast

# The first few trees change most, so they have most of the slider.
STOPS = (*range(1, 20), *range(20, 100, 5), *range(100, 200, 10), *range(200, MAX_TREES + 1, 50))
_DEPTHS = (*range(1, 11), 12, 15, 20)


class TreesSlider(QSlider):
    """A drag previews each number of trees, and letting go makes the one edit."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.setMaximum(len(STOPS) - 1)
        self.setPageStep(5)
        named(self, "forestTrees", tr("Trees"))
        self._workspace = workspace
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.valueChanged.connect(self._move)
        self.sliderReleased.connect(self._let_go)

    def show_trees(self, count: int) -> None:
        """Unless it is being dragged."""
        self.setAccessibleDescription(whole(count))
        if not self.isSliderDown():
            with QSignalBlocker(self):
                self.setValue(bisect_left(STOPS, count))

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def _move(self, stop: int) -> None:
        edit = forest_edits.set_trees(self._workspace.document, STOPS[stop])
        (self._workspace.preview if self.isSliderDown() else self._workspace.apply)(edit)

    def _let_go(self) -> None:
        if edit := self._workspace.previewed:
            self._workspace.apply(replace(edit, run=None))
        self.show_trees(self._workspace.document.forest.trees)


class ForestControls(View):
    """They stay when there is no forest, since they can be the cause."""

    watches = Change.DOCUMENT | Change.NOTICES  # a refused choice must spring back

    used = Signal()  # from the menu bar, perhaps while another tab is on show

    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__(workspace, "forestControls")
        self.trees, self._count = TreesSlider(workspace), Label(role="heading")
        self.columns = Choice(
            "forestColumns",
            tr("Columns tried at each split"),
            partial(workspace.attempt, forest_edits.set_columns_per_split),
        )
        self.depth_choice = Choice(
            "forestDepth",
            tr("Forest depth"),
            partial(workspace.attempt, forest_edits.set_forest_depth),
        )
        self.depth_choice.setToolTip(
            tip(tr("For the forest’s trees. The toolbar’s depth and Grow are the one tree’s."))
        )
        self.test_rows = HoldOutChoice("forestHoldOut", workspace)
        hint = tr("Draw other rows and columns for every tree")
        self.reshuffle = Button(
            tr("Reshuffle"), actions.runner("reshuffleForest"), name="reshuffleForest", hint=hint
        )
        first = row(*_captioned(self.trees), self._count, 8, *_captioned(self.columns), STRETCH)
        second = row(*_captioned(self.depth_choice), 4, self.reshuffle, STRETCH)
        second.addLayout(row(8, *_captioned(self.test_rows)))
        self.setLayout(column(Abreast({boxed(first): 0, boxed(second): 1}, gap=12)))
        self._declare(actions, hint)

    def refresh(self, change: Change) -> None:
        document = self.workspace.shown
        forest, features = document.forest, len(document.table.features)
        self.trees.setFixedWidth(px(150))
        self.trees.show_trees(forest.trees)
        self._count.setText(whole(forest.trees))
        self._count.setFixedWidth(round(width_of(whole(MAX_TREES), px(13), True)) + 4)
        usual = usual_columns(features, is_regression=document.settings.is_regression)
        # Choosing the usual number leaves it free to follow the table.
        options: list[tuple[str, int | None]] = [
            (tr("{count} of {all}", count=one, all=features), None if one == usual else one)
            for one in range(1, features)
        ]
        options.append((tr("all (bagging)"), ALL_COLUMNS))
        self.columns.offer(options, options[columns_per_split(document) - 1][1])
        depths = sorted({*_DEPTHS, 1 if forest.max_depth is None else forest.max_depth})
        self.depth_choice.offer(
            [*((whole(one), one) for one in depths), (tr("No limit"), None)], forest.max_depth
        )
        self.test_rows.refresh()

    def _declare(self, actions: Actions, hint: str) -> None:
        workspace = self.workspace

        def beside(step: int) -> int | None:
            trees = workspace.document.forest.trees
            stop = bisect_right(STOPS, trees) if step > 0 else bisect_left(STOPS, trees) - 1
            return STOPS[stop] if 0 <= stop < len(STOPS) else None

        def move(step: int) -> None:
            workspace.attempt(forest_edits.set_trees, beside(step))
            self.used.emit()

        def reshuffle() -> None:
            workspace.attempt(forest_edits.reshuffle_forest)
            self.used.emit()

        def drop_down(choice: Choice) -> None:
            self.used.emit()
            choice.setFocus()
            QTimer.singleShot(0, choice, choice.showPopup)  # once it has been laid out

        command = partial(Command, section=Section.FOREST, full_only=True)
        actions.add(
            command("moreTrees", tr("More trees"), partial(move, 1), enabled=partial(beside, 1)),
            command(
                "fewerTrees", tr("Fewer trees"), partial(move, -1), enabled=partial(beside, -1)
            ),
            command(
                "forestColumns",
                tr("Columns tried at each split…"),
                partial(drop_down, self.columns),
            ),
            command("forestDepth", tr("Forest depth…"), partial(drop_down, self.depth_choice)),
            command("forestTestRows", tr("Test rows…"), partial(drop_down, self.test_rows)),
            command("reshuffleForest", tr("Reshuffle the forest"), reshuffle, hint=hint),
        )


def _captioned(control: QWidget) -> tuple[QWidget, QWidget]:
    return Label(control.accessibleName(), "muted"), control

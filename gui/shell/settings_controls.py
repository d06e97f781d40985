"""The four choices in the toolbar: what to predict, the score, the depth and how to grow."""

from collections.abc import Callable
from enum import Enum, auto
from functools import partial

from PySide6.QtCore import QTimer

from core.document import column_edits, tree_edits
from core.document.recipes import needs_groups
from core.explain import plain
from core.explain.methods import departures, growth_caption
from core.language import tr, whole
from core.table.columns import Role
from core.tree.criteria import Criterion
from core.tree.settings import SETTINGS
from core.workspace.workspace import Workspace
from gui.dialogs.new_column import GroupTarget
from gui.theme import px
from gui.widgets.controls import Choice
from gui.widgets.text import tip

_SCORE_WIDTH = 102
_DEPTHS = (*range(11), 12, 15, 20)


class _Grow(Enum):
    """The entries under Grow."""

    PLAINLY = auto()  # without the method or the most leaves
    BY_SEARCH = auto()
    BY_HAND = auto()
    LIKE = auto()
    LIMITS = auto()


class MainChoices:
    """Its owner lays them out. `run` runs a command by its name."""

    def __init__(
        self, workspace: Workspace, run: Callable[[str], None], *, offers_limits: bool
    ) -> None:
        self._workspace, self._run, self._offers_limits = workspace, run, offers_limits
        predict = partial(workspace.attempt, column_edits.set_role)
        self.target = Choice("targetChoice", tr("Predict"), lambda id: predict(id, Role.TARGET), 8)
        self.score = Choice("scoreChoice", SETTINGS["criterion"].caption(), self._choose_score)
        set_depth = partial(change_setting, workspace, "max_depth")
        self.depth = Choice("depthChoice", SETTINGS["max_depth"].caption(), set_depth)
        self.grow = Choice("growChoice", tr("Grow"), self._choose_growth)
        self.all = self.target, self.score, self.depth, self.grow

    def refresh(self) -> None:
        """Show the document's own values, as after a choice that was refused."""
        table, settings = self._workspace.document.table, self._workspace.document.settings
        target = table.target
        self.target.offer(
            [(one.name, one.id) for one in table.columns], None if target is None else target.id
        )
        can_regress = settings.is_regression or (target is not None and target.holds_amounts)
        scores = [(one.caption, one) for one in Criterion]
        if self._workspace.is_simple:
            scores = plain.criteria(settings.criterion)
        usable = [one for one in scores if can_regress or one[1] is not Criterion.SQUARED_ERROR]
        self.score.offer(usable, settings.criterion)
        if self._offers_limits:  # in the toolbar, a long name takes room only while it is chosen
            self.score.keep_to_its_text(least=px(_SCORE_WIDTH))
        depths = [(whole(depth), depth) for depth in sorted({*_DEPTHS, settings.max_depth or 0})]
        self.depth.offer([*depths, (tr("No limit"), None)], settings.max_depth)
        self._refresh_growth()

    def _refresh_growth(self) -> None:
        settings = self._workspace.document.settings
        caption = "" if settings.by_hand else growth_caption(settings)
        entries = [(tr("Automatic"), _Grow.PLAINLY)] if caption else []
        entries += [(caption or tr("Automatic"), _Grow.BY_SEARCH), (tr("By hand"), _Grow.BY_HAND)]
        if not self._workspace.is_simple:
            entries.append((tr("Like…"), _Grow.LIKE))
        if self._offers_limits:
            entries.append((tr("Limits…"), _Grow.LIMITS))
        self.grow.offer(entries, _Grow.BY_HAND if settings.by_hand else _Grow.BY_SEARCH)
        self.grow.setToolTip(tip("\n".join(departures(settings)) if caption else ""))

    def _choose_score(self, criterion: Criterion) -> None:
        if not needs_groups(self._workspace.document, criterion):
            change_setting(self._workspace, "criterion", criterion)
            return
        self.refresh()
        owner = self.score.window()
        if behind := owner.parentWidget():  # a dialog cannot stand on a popup
            owner.close()
        GroupTarget(behind or owner, self._workspace, criterion).open()

    def _choose_growth(self, entry: _Grow) -> None:
        if entry in (_Grow.LIKE, _Grow.LIMITS):
            self.refresh()
            command = "growLike" if entry is _Grow.LIKE else "limits"
            # Not at once, or the Enter that chose the entry would also be pressed in the popup.
            QTimer.singleShot(0, self.grow, partial(self._run, command))
        elif entry is _Grow.PLAINLY:
            self._workspace.attempt(tree_edits.grow_plainly)
        else:
            change_setting(self._workspace, "by_hand", entry is _Grow.BY_HAND)


def change_setting(workspace: Workspace, setting: str, value: object) -> None:
    """As an undo step, or with a message if it is refused."""
    workspace.attempt(tree_edits.change_setting, setting, value)

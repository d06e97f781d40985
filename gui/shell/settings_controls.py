"""The controls for how the tree is grown: the four in the toolbar, and the limits behind Grow."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QCheckBox, QFormLayout, QLineEdit, QWidget

from core.document import column_edits, tree_edits
from core.document.recipes import needs_groups
from core.language import tr, whole
from core.table.columns import Role
from core.table.limits import MAX_ROWS
from core.tree.criteria import Criterion
from core.tree.setting import Setting
from core.tree.settings import SETTINGS
from core.words import in_full
from core.workspace.changes import Change
from core.workspace.workspace import Workspace
from gui.dialogs.new_column import GroupTarget
from gui.frame.view import View
from gui.widgets.controls import Choice, Whole, named
from gui.widgets.entering import enter_what_is_typed

_DEPTHS = (*range(11), 12, 15, 20)
_LIMITS = object()  # the entry under Grow that opens them


class MainChoices:
    """What to predict, the score, the depth, and how to grow. Its owner lays them out."""

    def __init__(self, workspace: Workspace, open_limits: Callable[[], None] | None) -> None:
        self._workspace, self._open_limits = workspace, open_limits
        predict = partial(workspace.attempt, column_edits.set_role)
        self.target = Choice("targetChoice", tr("Predict"), lambda id: predict(id, Role.TARGET), 8)
        self.score = Choice("scoreChoice", SETTINGS["criterion"].caption(), self._choose_score)
        self.depth = Choice(
            "depthChoice", SETTINGS["max_depth"].caption(), partial(_change, workspace, "max_depth")
        )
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
        scores = [one for one in Criterion if can_regress or one is not Criterion.SQUARED_ERROR]
        self.score.offer([(one.caption, one) for one in scores], settings.criterion)
        depths = [(whole(depth), depth) for depth in sorted({*_DEPTHS, settings.max_depth or 0})]
        self.depth.offer([*depths, (tr("No limit"), None)], settings.max_depth)
        limits = [(tr("Limits…"), _LIMITS)] if self._open_limits else []
        self.grow.offer(
            [(tr("Automatic"), False), (tr("By hand"), True), *limits], settings.by_hand
        )

    def _choose_score(self, criterion: Criterion) -> None:
        if not needs_groups(self._workspace.document, criterion):
            _change(self._workspace, "criterion", criterion)
            return
        self.refresh()
        owner = self.score.window()
        if behind := owner.parentWidget():  # a dialog cannot stand on a popup
            owner.close()
        GroupTarget(behind or owner, self._workspace, criterion).open()

    def _choose_growth(self, value: object) -> None:
        if value is _LIMITS and self._open_limits:
            self.refresh()
            self._open_limits()
        else:
            _change(self._workspace, "by_hand", value)


class SettingsPopup(View):
    """Every setting that is declared `in_limits`, under the main choices that the toolbar lacks."""

    watches = Change.DOCUMENT | Change.NOTICES

    def __init__(self, workspace: Workspace, parent: QWidget, *, is_folded: bool) -> None:
        super().__init__(workspace, "settingsPopup", "popup")
        self.setParent(parent, Qt.WindowType.Popup)
        self._choices, self._is_folded = MainChoices(workspace, None), is_folded
        self._fields = {one: self._field(one) for one in SETTINGS.values() if one.in_limits}
        form = self._form = QFormLayout(self)
        form.setContentsMargins(14, 12, 14, 12)
        for field in (*self._choices.all, *self._fields.values()):
            if isinstance(field, QCheckBox):
                form.addRow(field)
            else:
                form.addRow(field.accessibleName(), field)

    def open_under(self, anchor: QWidget) -> None:
        """But within the window."""
        first, *_ = self._leave_out_rows()
        self.adjustSize()
        corner, window = anchor.mapToGlobal(QPoint(0, anchor.height() + 4)), anchor.window()
        self.move(min(corner.x(), window.geometry().right() - self.width()), corner.y())
        self.show()
        first.setFocus(Qt.FocusReason.TabFocusReason)

    def _leave_out_rows(self) -> list[QWidget]:
        """Those that the toolbar has, or the level lacks. Returns the fields that are left."""
        choices, is_simple = self._choices, self.workspace.is_simple
        wanted: dict[QWidget, bool] = dict.fromkeys(choices.all, self._is_folded)
        wanted |= dict.fromkeys((choices.score, choices.depth), self._is_folded or is_simple)
        wanted |= {field: not (is_simple and one.full_only) for one, field in self._fields.items()}
        for field, is_wanted in wanted.items():
            self._form.setRowVisible(field, is_wanted)
        return [field for field, is_wanted in wanted.items() if is_wanted]

    def refresh(self, change: Change) -> None:
        self._choices.refresh()
        for setting, field in self._fields.items():
            value = getattr(self.workspace.document.settings, setting.name)
            if isinstance(field, QCheckBox):
                field.setChecked(value)
            elif isinstance(field, Whole):
                field.show_value(value)
            else:
                field.setText("" if value is None else in_full(value))

    def hideEvent(self, event: QHideEvent) -> None:
        enter_what_is_typed(self)

    def _field(self, setting: Setting) -> QCheckBox | Whole | QLineEdit:
        change = partial(_change, self.workspace, setting.name)
        if setting.holds is bool:
            tick = named(QCheckBox((setting.help or setting.caption)()), setting.name)
            tick.clicked.connect(change)
            return tick
        if setting.holds is int and not setting.can_be_off:
            return Whole(setting.name, setting.caption(), setting.least, MAX_ROWS, change)
        field = named(QLineEdit(placeholderText=tr("off")), setting.name, setting.caption())
        field.editingFinished.connect(
            lambda: self.workspace.attempt(tree_edits.type_setting, setting.name, field.text())
        )
        return field


def _change(workspace: Workspace, setting: str, value: object) -> None:
    workspace.attempt(tree_edits.change_setting, setting, value)

"""Grow → Limits: when to stop, how to prune, and how to branch."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QCheckBox, QFormLayout, QLayout, QLineEdit, QWidget

from core.document import tree_edits
from core.language import tr
from core.table.limits import MAX_ROWS
from core.tree.setting import Setting
from core.tree.settings import PRUNINGS, SETTINGS
from core.words import in_full
from core.workspace.changes import Change
from core.workspace.workspace import Workspace
from gui.shell.popup import Popup
from gui.shell.settings_controls import MainChoices, change_setting
from gui.widgets.controls import Choice, Whole, named
from gui.widgets.entering import enter_what_is_typed
from gui.widgets.text import Label


class LimitsPopup(Popup):
    """Every setting that is declared `in_limits`, under the main choices that the toolbar lacks."""

    def __init__(
        self, workspace: Workspace, parent: QWidget, run: Callable[[str], None], *, is_folded: bool
    ) -> None:
        super().__init__(workspace, "settingsPopup", parent)
        self._choices = MainChoices(workspace, run, offers_limits=False)
        self._is_folded = is_folded
        self._fields = {one: self._field(one) for one in SETTINGS.values() if one.in_limits}
        prune = partial(workspace.attempt, tree_edits.prune_by)
        self._pruning = Choice("pruningChoice", tr("Prune"), prune)
        values = [field for one, field in self._fields.items() if one.name in PRUNINGS]
        ticks = [field for field in self._fields.values() if isinstance(field, QCheckBox)]
        limits = [field for field in self._fields.values() if field not in (*values, *ticks)]
        self._groups: dict[QWidget, list[QWidget]] = {
            Label(tr("When to stop"), "heading"): [*limits],
            Label(tr("After growing"), "heading"): [self._pruning, *values],
            Label(tr("Categories"), "heading"): [*ticks],
        }
        self._form = QFormLayout(self)
        self._form.setContentsMargins(14, 8, 14, 12)
        self._form.setSizeConstraint(QLayout.SizeConstraint.SetFixedSize)  # rows come and go
        self._rows: list[QWidget] = [*self._choices.all]
        for heading, fields in self._groups.items():
            heading.setContentsMargins(0, 6, 0, 0)
            self._rows += [heading, *fields]
        for own in self._rows:
            if isinstance(own, QCheckBox | Label):
                self._form.addRow(own)
            else:
                self._form.addRow(own.accessibleName(), own)

    def first_control(self) -> QWidget:
        return next(own for own in self._rows if not own.isHidden() and own not in self._groups)

    def refresh(self, change: Change) -> None:
        settings = self.workspace.document.settings
        self._choices.refresh()
        ways = {"ccp_alpha": tr("By alpha"), "cp": tr("By cp"), "confidence": tr("By confidence")}
        offered = [(ways[name], name) for name in PRUNINGS if settings.can_use(name)]
        self._pruning.offer([(tr("Not at all"), None), *offered], settings.pruning)
        for setting, field in self._fields.items():
            value = getattr(settings, setting.name)
            if isinstance(field, QCheckBox):
                field.setChecked(value)
            elif isinstance(field, Whole):
                field.show_value(value)
            else:
                field.setText("" if value is None else in_full(value))
        self._leave_out_rows()

    def _leave_out_rows(self) -> None:
        """Those that the toolbar has, that the level lacks, or that cannot apply."""
        choices, is_simple = self._choices, self.workspace.is_simple
        settings = self.workspace.document.settings
        wanted: dict[QWidget, bool] = dict.fromkeys(choices.all, self._is_folded)
        wanted |= dict.fromkeys((choices.score, choices.depth), self._is_folded or is_simple)
        wanted[self._pruning] = not is_simple
        for one, field in self._fields.items():
            applies = (
                one.name == settings.pruning if one.name in PRUNINGS else settings.can_use(one.name)
            )
            wanted[field] = applies and not (is_simple and one.full_only)
        for heading, fields in self._groups.items():
            wanted[heading] = any(wanted[field] for field in fields)
        for own, is_wanted in wanted.items():
            self._form.setRowVisible(own, is_wanted)

    def hideEvent(self, event: QHideEvent) -> None:
        enter_what_is_typed(self)

    def _field(self, setting: Setting) -> QCheckBox | Whole | QLineEdit:
        change = partial(change_setting, self.workspace, setting.name)
        if setting.holds is bool:
            tick = named(QCheckBox((setting.help or setting.caption)()), setting.name)
            tick.clicked.connect(lambda: change(tick.isChecked()))
            return tick
        if setting.holds is int and not setting.can_be_off:
            return Whole(setting.name, setting.caption(), setting.least, MAX_ROWS, change)
        field = named(QLineEdit(placeholderText=tr("off")), setting.name, setting.caption())
        field.editingFinished.connect(
            lambda: self.workspace.attempt(tree_edits.type_setting, setting.name, field.text())
        )
        return field

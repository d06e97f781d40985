"""The toolbar: files, undo, the four choices that shape a tree, and More."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QCheckBox, QFormLayout, QLineEdit, QMenu, QWidget, QWidgetAction

from core.document import column_edits, tree_edits
from core.table.columns import Role
from core.table.limits import MAX_ROWS
from core.tree.criteria import Criterion
from core.tree.settings import SETTINGS
from core.words import exact
from core.workspace.changes import Change
from core.workspace.workspace import Workspace
from gui.actions import Actions
from gui.view import View
from gui.widgets.controls import (
    STRETCH,
    Choice,
    Whole,
    button,
    menu_button,
    named,
    row,
    rule,
)
from gui.widgets.menu_form import MenuForm
from gui.widgets.text import Label, tip

_DEPTHS = (*range(11), 12, 15, 20)
_LEAST_CHOICE, _ROOM_FOR_PRESENT = 44, 1000
Fill = Callable[[QMenu], None]


class Toolbar(View):
    watches = Change.DOCUMENT | Change.NOTICES  # a refused choice must spring back

    def __init__(
        self, workspace: Workspace, actions: Actions, menus: Mapping[str, Fill], more: Fill
    ) -> None:
        super().__init__(workspace, "toolbar", "paper")
        self._more = more
        self._undo, self._redo = (
            button(name, actions.runner(name.lower()), "", f"{name.lower()}Button")
            for name in ("Undo", "Redo")
        )
        self._target = Choice(
            "targetChoice",
            "Predict",
            lambda id: workspace.attempt(column_edits.set_role, id, Role.TARGET),
            6,
        )
        self._score = Choice("scoreChoice", "Score", partial(self._change, "criterion"))
        self._depth = Choice("depthChoice", "Max depth", partial(self._change, "max_depth"))
        self._grow = Choice("growChoice", "Grow", partial(self._change, "by_hand"))
        self._present = button("Present", actions.runner("present"), "", "presentButton")
        choices = (self._target, self._score, self._depth, self._grow)
        self._captions = [Label(choice.accessibleName(), "muted") for choice in choices]
        for choice in choices:
            choice.setToolTip(choice.accessibleName())
            choice.setMinimumWidth(_LEAST_CHOICE)  # these shrink, so that no button is cut short
        self.setLayout(
            row(
                *(
                    menu_button(name, fill, name=f"{name.lower()}Menu")
                    for name, fill in menus.items()
                ),
                rule(upright=True),
                self._undo,
                self._redo,
                rule(upright=True),
                *(
                    item
                    for caption, choice in zip(self._captions, choices, strict=True)
                    for item in (4, caption, choice)
                ),
                menu_button("More", self._fill_more, name="moreMenu"),
                STRETCH,
                self._present,
                button("Export…", actions.runner("export"), "primary", "exportButton"),
                gap=3,
                margins=(8, 9, 12, 9),
            )
        )
        self.setMinimumWidth(1)

    def refresh(self, change: Change) -> None:
        document, history = self.workspace.document, self.workspace.history
        settings, target = document.settings, document.table.target
        for own, name in ((self._undo, history.undo_name), (self._redo, history.redo_name)):
            own.setEnabled(name is not None)
            own.setToolTip(tip(f"{own.text()}: {name}" if name else ""))
        self._target.offer(
            [(one.name, one.id) for one in document.table.columns],
            None if target is None else target.id,
        )
        can_regress = settings.is_regression or (target is not None and target.holds_amounts)
        self._score.offer(
            [
                (one.caption, one)
                for one in Criterion
                if can_regress or one is not Criterion.SQUARED_ERROR
            ],
            settings.criterion,
        )
        depths = sorted({*_DEPTHS, settings.max_depth or 0})
        self._depth.offer(
            [*((str(depth), depth) for depth in depths), ("No limit", None)], settings.max_depth
        )
        self._grow.offer([("Automatic", False), ("By hand", True)], settings.by_hand)
        if change & Change.DOCUMENT:
            self._show_captions_that_fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._show_captions_that_fit()

    def _show_captions_that_fit(self) -> None:
        hidden = sum(
            caption.sizeHint().width() + 3 for caption in self._captions if caption.isHidden()
        )
        fits = self.width() >= self.sizeHint().width() + hidden
        for caption in self._captions:
            caption.setVisible(fits)
        self._present.setVisible(self.width() >= _ROOM_FOR_PRESENT)  # More has it too

    def _change(self, setting: str, value: object) -> None:
        self.workspace.attempt(tree_edits.change_setting, setting, value)

    def _fill_more(self, menu: QMenu) -> None:
        limits = QWidgetAction(menu)
        limits.setDefaultWidget(self._limits())
        menu.addAction(limits)
        menu.addSeparator()
        self._more(menu)

    def _limits(self) -> QWidget:
        form = QFormLayout()
        form.setContentsMargins(10, 8, 10, 6)
        for name, setting in SETTINGS.items():
            if not setting.in_limits:
                continue
            value, change = (
                getattr(self.workspace.document.settings, name),
                partial(self._change, name),
            )
            if setting.holds is bool:
                tick = named(QCheckBox((setting.help or setting.caption)()), name)
                tick.setChecked(value)
                tick.toggled.connect(change)
                form.addRow(tick)
            elif setting.holds is int and not setting.can_be_off:
                field = Whole(name, setting.caption(), setting.least, MAX_ROWS, change)
                field.show_value(value)
                form.addRow(setting.caption(), field)
            else:
                form.addRow(setting.caption(), self._number_field(name, value))
        return MenuForm(form)

    def _number_field(self, name: str, value: float | None) -> QLineEdit:
        field = named(
            QLineEdit("" if value is None else exact(value), placeholderText="off"),
            name,
            SETTINGS[name].caption(),
        )
        field.editingFinished.connect(
            lambda: self.workspace.attempt(tree_edits.type_setting, name, field.text())
        )
        return field

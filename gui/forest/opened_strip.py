"""The strip over an opened tree of the forest: which it is, its neighbours, and the way back."""

from functools import partial

from PySide6.QtCore import Qt

from core.explain import member
from core.language import tr
from core.workspace.changes import Change
from core.workspace.workspace import Workspace
from gui.frame.actions import Actions, Command
from gui.frame.sections import Section
from gui.frame.view import View
from gui.widgets.controls import Button, named, row
from gui.widgets.text import Label, Paragraph


class OpenedStrip(View):
    """It takes no room while the tree on show is the user's own."""

    watches = Change.WHOSE_TREE | Change.FIT | Change.DOCUMENT

    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__(workspace, "openedTree", "notice")
        self._actions = actions
        back = Command(
            "backToForest",
            tr("Back to the forest"),
            partial(workspace.open_tree, None),
            Section.FOREST_TREES,
            enabled=lambda: workspace.opened_tree is not None,
            full_only=True,
        )
        steps = [
            Command(
                name,
                text,
                partial(self._step, by),
                Section.FOREST_TREES,
                keys=key,
                mac_keys=mac_key,  # those two mean Settings and Cancel there
                enabled=partial(self._can_step, by),
                full_only=True,
            )
            for name, text, by, key, mac_key in (
                ("previousTree", tr("Previous tree"), -1, "Ctrl+,", "Ctrl+Alt+Left"),
                ("nextTree", tr("Next tree"), 1, "Ctrl+.", "Ctrl+Alt+Right"),
            )
        ]
        actions.add(*steps, back)
        self._title, self._draw = named(Label(role="heading"), "whichTree"), Paragraph(role="small")
        self._draw.setAlignment(Qt.AlignmentFlag.AlignVCenter)
        self._steps = {
            one.name: Button(one.text, actions.runner(one.name), "", one.name) for one in steps
        }
        leave = Button(back.text, actions.runner(back.name), name=back.name)
        parts = (self._title, self._draw, None, *self._steps.values(), leave)
        self.setLayout(row(*parts, gap=10, margins=(14, 4, 12, 5), grow=self._draw))
        self.setMinimumWidth(1)
        self.hide()

    def is_watched(self) -> bool:
        return True

    def refresh(self, change: Change) -> None:
        workspace, number = self.workspace, self.workspace.opened_tree
        self.setVisible(number is not None)
        if number is None:
            return
        self._title.setText(member.title(number, workspace.shown.forest.trees))
        self._draw.say(member.its_draw(workspace.fit) if workspace.fit else "")
        for name, button in self._steps.items():
            button.setEnabled(self._actions.can(name))

    def _can_step(self, by: int) -> bool:
        number = self.workspace.opened_tree
        return number is not None and 0 <= number + by < self.workspace.shown.forest.trees

    def _step(self, by: int) -> None:
        if (number := self.workspace.opened_tree) is not None:
            self.workspace.open_tree(number + by)

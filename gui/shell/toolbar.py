"""The toolbar: the tabs, and only what a class changes every minute."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from core.language import tr
from core.workspace.changes import Change
from core.workspace.workspace import Workspace
from gui.frame.actions import Actions, Command
from gui.frame.pane import pointed_at
from gui.frame.sections import Section
from gui.frame.view import View
from gui.shell.limits_popup import LimitsPopup
from gui.shell.methods_popup import MethodsPopup
from gui.shell.settings_controls import MainChoices
from gui.shell.stage import Stage, Tab
from gui.widgets.controls import STRETCH, Button, boxed, row
from gui.widgets.icons import IconButton
from gui.widgets.segments import Segments
from gui.widgets.text import Label, tip


class Toolbar(View):
    """When it is narrow, its choices fold into one button."""

    # With notices, since a refused choice must spring back.
    watches = Change.DOCUMENT | Change.LEVEL | Change.NOTICES | Change.WHOSE_TREE

    def __init__(self, workspace: Workspace, actions: Actions, stage: Stage) -> None:
        super().__init__(workspace, "toolbar", "paper")
        self._actions = actions
        self._popups: dict[bool, LimitsPopup] = {}
        self._methods: MethodsPopup | None = None
        tabs = Segments("tabs", tr("Tabs"), {tab: tab.title() for tab in Tab}, stage.turn_to)
        self._tabs = tabs
        tabs.show_value(stage.tab)
        stage.turned.connect(lambda: tabs.show_value(stage.tab))
        tabs.tabBarClicked.connect(self._leave_an_opened_tree)
        self._choices = MainChoices(workspace, self._run, offers_limits=True)
        self._captions = {one: Label(one.accessibleName(), "muted") for one in self._choices.all}
        stage.turned.connect(lambda: self._say_whose(stage.tab))
        target, score, depth, grow = (
            row(self._captions[one], one, margins=(6, 0, 0, 0)) for one in self._choices.all
        )
        self._own_trees = boxed(depth), boxed(grow)  # they say nothing of a tree of the forest
        self._full_only = boxed(row(score, self._own_trees[0]))  # hidden here, before measuring
        self._unfolded = boxed(row(target, self._full_only, self._own_trees[1]))
        self._folded = Button(tr("Tree settings…"), self._open_settings, "", "settingsButton")
        self._undo = IconButton("undo", tr("Undo"), actions.runner("undo"), "undoButton", "ink")
        self._redo = IconButton("redo", tr("Redo"), actions.runner("redo"), "redoButton", "ink")

        self._lessons = Button(tr("Lessons"), actions.runner("lessons"), "", "lessonsMenu")
        self._present = Button(tr("Present"), actions.runner("present"), "", "presentButton")
        self._export = Button(tr("Export…"), actions.runner("export"), "", "exportButton")
        self.setLayout(
            row(
                *(tabs, 8, self._unfolded, self._folded, STRETCH),
                *(self._undo, self._redo, 10, self._lessons, 4, self._present, 4, self._export),
                gap=4,
                margins=(12, 7, 12, 8),
            )
        )
        self._folded.hide()
        self.setMinimumWidth(1)
        actions.add(
            Command(
                "growLike", tr("Grow like…"), self._open_methods, Section.GROWTH, full_only=True
            ),
            Command("limits", tr("Limits…"), self._open_settings, Section.GROWTH),
        )

    def refresh(self, change: Change) -> None:
        history = self.workspace.history
        for own, edit in ((self._undo, history.undo_name), (self._redo, history.redo_name)):
            own.setEnabled(edit is not None)
            own.setToolTip(tip(f"{own.accessibleName()}: {edit}" if edit else ""))
        self._choices.refresh()
        if change & Change.LEVEL:
            self._full_only.setHidden(self.workspace.is_simple)
            for tab in Tab:
                self._tabs.offer(tab, not (tab.full_only and self.workspace.is_simple))
        for box in self._own_trees:
            box.setVisible(self.workspace.opened_tree is None)
        if change & (Change.DOCUMENT | Change.LEVEL | Change.WHOSE_TREE):
            self._unfolded.updateGeometry()
            self._fold_to_fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fold_to_fit()

    def _leave_an_opened_tree(self, place: int) -> None:
        """A click on the Forest tab, from one of its trees, changes no tab and so turns to none."""
        if place == self._tabs.currentIndex():
            self.workspace.open_tree(None)

    def _say_whose(self, tab: Tab) -> None:
        """The forest has a depth of its own, and always grows by itself."""
        depth = self._choices.depth
        whose = tr("Tree depth") if tab is Tab.FOREST else depth.accessibleName()
        if whose != self._captions[depth].text():
            self._captions[depth].setText(whose)
            for box in (*self._unfolded.findChildren(QWidget), self._unfolded):
                box.updateGeometry()
            self._fold_to_fit()

    def _fold_to_fit(self) -> None:
        parts = (self._unfolded, self._folded, self._present, self._lessons, self._export)
        unfolded, folded, *_ = (part.sizeHint().width() + 4 for part in parts)
        on_show = sum(part.sizeHint().width() + 4 for part in parts if not part.isHidden())
        room = self.width() - self.sizeHint().width() + on_show
        # The menus have the buttons too, so Export and then Lessons give way to the choices.
        fits = room >= unfolded + self._present.sizeHint().width() + 4
        self._unfolded.setVisible(fits)
        self._folded.setVisible(not fits)
        room -= unfolded if fits else folded
        for button in parts[2:]:
            room -= button.sizeHint().width() + 4
            button.setVisible(room >= 0)

    def _open_settings(self) -> None:
        is_folded = self._unfolded.isHidden()
        if is_folded not in self._popups:
            self._popups[is_folded] = LimitsPopup(
                self.workspace, self, self._run, is_folded=is_folded
            )
        self._popups[is_folded].open_under(self._or_its_button(self._choices.grow))

    def _open_methods(self) -> None:
        for other in self._popups.values():
            other.close()
        self._methods = self._methods or MethodsPopup(self.workspace, self)
        self._methods.open_under(self._or_its_button(self._choices.grow))

    def _run(self, command: str) -> None:
        self._actions.runner(command)()

    def _or_its_button(self, choice: QWidget) -> QWidget:
        return self._folded if self._unfolded.isHidden() else choice

    @pointed_at("target")
    def _target(self) -> QWidget:
        return self._or_its_button(self._choices.target)

    @pointed_at("score")
    def _score(self) -> QWidget:
        return self._or_its_button(self._choices.score)

    @pointed_at("max_depth")
    def _depth(self) -> QWidget:
        return self._or_its_button(self._choices.depth)

    @pointed_at("grow")
    def _grow(self) -> QWidget:
        return self._or_its_button(self._choices.grow)

    @pointed_at("undo")
    def _undo_button(self) -> QWidget:
        return self._undo

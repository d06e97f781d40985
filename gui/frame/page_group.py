"""A row of tabs over some pages, each of which is made when it is first shown."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QSignalBlocker, Qt
from PySide6.QtWidgets import QSizePolicy, QStackedWidget, QTabBar

from core.language import tr
from core.workspace.changes import Change
from core.workspace.workspace import Workspace
from gui.frame.actions import Actions
from gui.frame.pane import Manner, Page, Pane
from gui.widgets.controls import STRETCH, Button, boxed, column, named, row, rule
from gui.widgets.text import Paragraph


class PageGroup(Pane):
    """A subclass says which place it fills, and may add controls of its own beside the tabs."""

    watches = Change.FIT | Change.DOCUMENT

    def __init__(self, workspace: Workspace, actions: Actions, kinds: Sequence[type[Page]]) -> None:
        super().__init__(workspace, actions)
        self.kinds, self.current = kinds, kinds[0]
        self._made: dict[type[Page], Page] = {}
        name = f"{self.id}Tabs"  # not a message
        self.tabs = named(QTabBar(drawBase=False, expanding=False), name, self.title())
        self.tabs.setUsesScrollButtons(False)
        self.tabs.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        for kind in kinds:
            self.tabs.addTab(kind.title())
        self._stack = QStackedWidget()
        self._stack.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._curtain = Paragraph(role="muted")
        self._curtain.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.controls = row()  # beside the tabs, or for want of room, under them
        self.last_controls = row(gap=2)  # always at the right
        self._controls = boxed(self.controls)
        self._beside = row(self.tabs, STRETCH, self._controls, self.last_controls, gap=4)
        self._under = row(STRETCH)
        self._header = boxed(column(self._beside, self._under, gap=0, margins=(0, 0, 8, 0)))
        self._header.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        name = f"{self.id}ShowScores"  # not a message
        self._show_scores = Button(tr("Show the scores"), workspace.show_scores, "", name)
        self.offers = row(STRETCH, self._show_scores, STRETCH)  # on the curtain
        self._drawn = boxed(
            column(STRETCH, self._curtain, self.offers, STRETCH, margins=(8, 6, 8, 6))
        )
        self.body = boxed(column(rule(), self._stack, self._drawn, gap=0))
        self.setLayout(column(self._header, self.body, gap=0, grow=self.body))
        self.tabs.currentChanged.connect(lambda place: self.turn_to(kinds[place]))

    @property
    def offered(self) -> list[type[Page]]:
        """The pages that have a tab. With none, the stage leaves the whole group out."""
        return [kind for kind in self.kinds if kind.is_offered(self.workspace)]

    def turn_to(self, kind: type[Page]) -> Page:
        """Show that page, and return it."""
        self.current = kind
        with QSignalBlocker(self.tabs):
            self.tabs.setCurrentIndex(self.kinds.index(kind))
        if kind not in self._made:
            page = self._made[kind] = kind(self.workspace, self.commands)
            page.take_manner(self.manner)
            self._stack.addWidget(page)
            if page.corner is not None:
                self.controls.insertWidget(0, page.corner)
        self._stack.setCurrentWidget(self._made[kind])
        self._draw_curtain()
        self._wrap_controls(afresh=True)
        return self._made[kind]

    def take_manner(self, manner: Manner) -> None:
        super().take_manner(manner)
        self._header.setVisible(manner is not Manner.PRESENTED)
        for page in self._made.values():
            page.take_manner(manner)

    def refresh(self, change: Change) -> None:
        for place, kind in enumerate(self.kinds):
            if (applies := kind.is_offered(self.workspace)) != self.tabs.isTabVisible(place):
                with QSignalBlocker(self.tabs):
                    self.tabs.setTabVisible(place, applies)
        if self.current not in self._made or not self.current.is_offered(self.workspace):
            self.turn_to(next(iter(self.offered), self.current))
        self._draw_curtain()

    @property
    def _keeps_the_best(self) -> bool:
        """Whether the current page is curtained only because the tree is grown by hand."""
        is_kept = self.current.tells_best and not self.workspace.shows_best
        return is_kept and not self._why_no_tree()

    def _why_curtained(self) -> str:
        """What is said in place of the current page; empty while that may be seen."""
        if self._keeps_the_best:
            return tr("The scores are hidden, so that you can find good questions yourself.")
        return self._why_no_tree()

    def _why_no_tree(self) -> str:
        if not self.current.needs_tree:
            return ""
        no_tree = tr("There is no tree to explain yet.") if self.workspace.problem else ""
        return self.workspace.page_hidden_because or no_tree

    def _draw_curtain(self) -> None:
        reason = self._why_curtained()
        self._curtain.say(reason)
        self._show_scores.setVisible(self._keeps_the_best)
        self._drawn.setVisible(bool(reason))
        self._stack.setVisible(not reason)
        for kind, page in self._made.items():
            if page.corner is not None:
                page.corner.setVisible(
                    kind is self.current and not reason and not self.body.isHidden()
                )

    def _wrap_controls(self, *, afresh: bool) -> None:
        """Once under the tabs, they stay there as they come and go, so the page holds still."""
        parts = (self.tabs.sizeHint(), self.controls.sizeHint(), self.last_controls.sizeHint())
        is_under = self._under.indexOf(self._controls) >= 0
        wraps = sum(part.width() + 6 for part in parts) > self.width() or (is_under and not afresh)
        if wraps != is_under:
            (self._under if is_under else self._beside).removeWidget(self._controls)
            (self._under if wraps else self._beside).insertWidget(1 if wraps else 2, self._controls)

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Resize):
            self._wrap_controls(afresh=event.type() == QEvent.Type.Resize)
        return super().event(event)

"""The Splits page."""

from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from core.explain.arithmetic import WorkedSplit
from core.explain.splits import verdict
from core.language import Message
from core.workspace.changes import Change
from core.workspace.workspace import Workspace
from gui.below.splits.beside_list import ArithmeticPage, MovePage
from gui.below.splits.candidate_list import CandidateList
from gui.below.splits.exploration import MOST_LISTED_AT_FIRST, Exploration
from gui.frame.actions import Actions
from gui.frame.pane import Page, Place, pointed_at
from gui.theme import px
from gui.widgets.controls import STRETCH, Button, boxed, column, row, rule, scrolling
from gui.widgets.text import Line, Paragraph


class SplitsPage(Page):
    id, place, title = "splitsPanel", Place.BELOW, Message("Splits")
    keys, mac_keys = "Alt+1", "Ctrl+Alt+1"
    watches = Change.FIT | Change.SELECTION | Change.DOCUMENT

    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__(workspace, actions)
        self._actions = actions
        exploration = self.exploration = Exploration(workspace, self)
        self.list = CandidateList(exploration)
        self._sum, self._verdict = Line(role="figures"), Paragraph(role="small")
        self._verdict.setObjectName("verdict")
        self._verdict_box = scrolling(boxed(column(self._verdict, STRETCH)))
        self._unfold = Button("", exploration.toggle_unfolded, name="allCandidates")
        self._move = MovePage(exploration)
        self.pages = QStackedWidget()
        self.pages.addWidget(self._move)
        self.pages.addWidget(ArithmeticPage(exploration))
        self._use = Button("Use this question", exploration.use, name="useQuestion")
        self._leaf = Button("Make a leaf", actions.runner("makeLeaf"), name="makeLeafButton")
        self._unpin = Button(
            "Give back",
            actions.runner("unpin"),
            name="unpinButton",
            hint="Give this node back to the search",
        )
        self.corner = boxed(row(self._use, self._leaf, self._unpin, gap=4))
        below = column(
            row(
                self._sum,
                self._unfold,
                Button(
                    "Show working",
                    lambda: self.pages.setCurrentIndex(1 - self.pages.currentIndex()),
                    name="showWorking",
                ),
                grow=self._sum,
            ),
            self._verdict_box,
            gap=1,
            margins=(6, 0, 0, 0),
        )
        left = self._left = boxed(
            row(
                column(self.list, below, gap=3, margins=(8, 2, 4, 2), grow=self.list),
                rule(upright=True),
                gap=0,
            )
        )
        right = column(self.pages, gap=1, margins=(6, 2, 6, 4), grow=self.pages)
        layout = row(left, right, gap=0)
        layout.setStretch(0, 63)
        layout.setStretch(1, 37)
        self.setLayout(layout)
        exploration.loaded.connect(self._explain)
        exploration.moved.connect(self._explain)

    def refresh(self, change: Change) -> None:
        self._verdict_box.setFixedHeight(px(32))
        self.exploration.follow(bool(change & Change.SELECTION))
        if change & Change.FIT and not len(self.workspace.marks.nearest_rows):
            self._move.follow()  # each new fit clears the marks that the plot sets

    def hideEvent(self, event: QHideEvent) -> None:
        self.workspace.preview(None)
        self.miss(Change.FIT)

    def _explain(self) -> None:
        candidates, chosen = self.exploration.candidates, self.exploration.chosen
        self._verdict.say(verdict(candidates, chosen) if candidates else "")
        self._sum.say(
            WorkedSplit(candidates.tree, candidates.node, chosen.question).weighted_line
            if candidates and chosen
            else ""
        )
        is_long = candidates is not None and candidates.count > MOST_LISTED_AT_FIRST
        self._unfold.setVisible(is_long)
        self._use.setVisible(
            bool(
                candidates
                and chosen
                and chosen.question != candidates.tree.question(candidates.node)
            )
        )
        self._leaf.setVisible(self._actions.can("makeLeaf"))
        self._unpin.setVisible(self._actions.can("unpin"))
        if candidates and is_long:
            self._unfold.setText(
                "Each column's best"
                if self.exploration.is_unfolded
                else f"All {candidates.count:,}"
            )

    @pointed_at("splits")
    def _show_splits(self) -> QWidget:
        return self.list

    @pointed_at("threshold")
    def _show_threshold(self) -> QWidget:
        self.pages.setCurrentIndex(0)
        return self._move.plot

    @pointed_at("arithmetic")
    def _show_arithmetic(self) -> QWidget:
        self.pages.setCurrentIndex(1)
        return self

"""The Splits tab."""

from functools import partial

from PySide6.QtGui import QHideEvent

from core.explain.arithmetic import WorkedSplit
from core.explain.splits import verdict
from core.workspace.changes import Change
from core.workspace.workspace import Workspace
from gui.actions import Actions
from gui.panels.panel import Panel
from gui.panels.splits.candidate_list import CandidateList
from gui.panels.splits.exploration import MOST_LISTED_AT_FIRST, Exploration
from gui.panels.splits.pages import ArithmeticPage, MovePage
from gui.panels.splits.which_row import WhichRow
from gui.theme import px
from gui.widgets.controls import STRETCH, boxed, button, column, row, rule, scrolling
from gui.widgets.pages import PageButtons, Pages
from gui.widgets.text import Line, Paragraph

_WIDE_PAGE = "Which row?"


class SplitsPanel(Panel):
    watches = Change.FIT | Change.SELECTION | Change.DOCUMENT

    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__(workspace, "splitsPanel")
        self._actions = actions
        exploration = self.exploration = Exploration(workspace, self)
        self.list = CandidateList(exploration)
        self._sum, self._verdict = Line(role="figures"), Paragraph(role="small")
        self._verdict.setObjectName("verdict")
        self._verdict_box = scrolling(boxed(column(self._verdict, STRETCH)))
        self._unfold = button("", exploration.toggle_unfolded, name="allCandidates")
        self._move = MovePage(exploration)
        self.pages = Pages(
            {
                "Move it": lambda: self._move,
                "Arithmetic": partial(ArithmeticPage, exploration),
                _WIDE_PAGE: partial(WhichRow, workspace),
            }
        )
        self._use = button("Use this question", exploration.use, name="useQuestion")
        self._leaf = button("Make a leaf", actions.runner("makeLeaf"), name="makeLeafButton")
        self._unpin = button(
            "Give back",
            actions.runner("unpin"),
            name="unpinButton",
            hint="Give this node back to the search",
        )
        self.corner = boxed(row(self._use, self._leaf, self._unpin, gap=4))
        below = column(
            row(self._sum, self._unfold, grow=self._sum),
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
        right = column(
            PageButtons(self.pages), self.pages, gap=1, margins=(6, 2, 6, 4), grow=self.pages
        )
        layout = row(left, right, gap=0)
        layout.setStretch(0, 63)
        layout.setStretch(1, 37)
        self.setLayout(layout)
        self.pages.turned.connect(lambda page: self._left.setVisible(page != _WIDE_PAGE))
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

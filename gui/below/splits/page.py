"""The Splits page."""

from enum import Enum, auto

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QHideEvent, QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QSizePolicy, QWidget

from core.explain.arithmetic import WorkedSplit
from core.explain.splits import verdict
from core.language import Message, tr
from core.workspace.changes import Change
from core.workspace.workspace import Workspace
from gui.below.splits.beside_list import ArithmeticPage, MovePage
from gui.below.splits.candidate_list import CandidateList
from gui.below.splits.exploration import MOST_LISTED_AT_FIRST, Exploration
from gui.frame.actions import Actions
from gui.frame.pane import Manner, Page, Place, pointed_at
from gui.theme import px
from gui.widgets.controls import STRETCH, Button, boxed, column, named, row, rule, scrolling
from gui.widgets.text import Paragraph

_LEAST_WIDTH_FOR_TWO = 440
_ACROSS, _DOWN = QBoxLayout.Direction.LeftToRight, QBoxLayout.Direction.TopToBottom


class _Part(Enum):
    LIST = auto()
    MOVING = auto()  # the threshold plot, or the categories
    WORKING = auto()


class SplitsPage(Page):
    """It shows two of its three parts, or all when it fills the window, or one when narrow."""

    id, place, title = "splitsPanel", Place.BELOW, Message("Splits")
    full_only = True
    keys, mac_keys = "Alt+1", "Ctrl+Alt+1"
    watches = Change.FIT | Change.SELECTION | Change.DOCUMENT
    tells_best = True
    least_room = QSize(760, 400)

    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__(workspace, actions)
        exploration = self.exploration = Exploration(workspace, self)
        self._wanted = _Part.LIST
        self.list = CandidateList(exploration)
        self._move, self._working = MovePage(exploration), ArithmeticPage(exploration)
        self._sum = named(Paragraph(role="figures"), "weightedSum")
        self._verdict = named(Paragraph(role="small"), "verdict")
        self._notes = scrolling(
            boxed(column(self._sum, self._verdict, STRETCH, gap=2, margins=(6, 3, 0, 0)))
        )
        self._notes.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._to_moving = Button("", lambda: self._toggle(_Part.MOVING), name="showMoving")
        self._to_working = Button("", lambda: self._toggle(_Part.WORKING), name="showWorking")
        self._unfold = Button("", exploration.toggle_unfolded, name="allCandidates")
        self._links = column(gap=0)
        for link in (self._to_moving, self._to_working, self._unfold):
            self._links.addWidget(link, alignment=Qt.AlignmentFlag.AlignRight)
        self._links.addStretch()
        self._use = Button(tr("Use this question"), exploration.use, name="useQuestion")
        self._leaf = Button(tr("Make a leaf"), actions.runner("makeLeaf"), name="makeLeafButton")
        self._unpin = Button(
            tr("Give back to the search"), actions.runner("unpin"), name="unpinButton"
        )
        self.corner = boxed(row(self._use, self._leaf, self._unpin, gap=4))
        foot = row(self._notes, self._links, gap=4, grow=self._notes)
        self._rule = rule()
        left = column(self.list, self._rule, foot, gap=0, grow=self.list)
        left.setStretchFactor(foot, 1)  # it has whatever a short list leaves
        self._top = row(left, self._move, gap=8)
        self._whole = row(self._top, self._working, gap=8, margins=(8, 4, 6, 4))
        self.setLayout(self._whole)
        exploration.loaded.connect(self._explain)
        exploration.moved.connect(self._explain)

    def take_manner(self, manner: Manner) -> None:
        super().take_manner(manner)
        is_enlarged = manner is Manner.ENLARGED  # presenting scales all the text by itself
        self.list.text_size = 16 if is_enlarged else 12
        self.list.lay_out_columns()
        for part in (self._working, self._notes):
            part.setProperty("large", is_enlarged)
            part.setStyleSheet("/**/")  # has Qt match the rules again
        self._explain()

    def refresh(self, change: Change) -> None:
        self.exploration.follow(is_new_selection=bool(change & Change.SELECTION))
        if change & Change.FIT and not len(self.workspace.marks.nearest_rows):
            self._move.follow()  # each new fit clears the marks that the plot sets
        self._arrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def hideEvent(self, event: QHideEvent) -> None:
        self.workspace.preview(None)
        if not self.workspace.shows_best:
            self.exploration.follow(is_new_selection=False)  # which empties the list
        self.miss(Change.FIT)

    def _toggle(self, part: _Part) -> None:
        self._turn_to(_Part.LIST if self._wanted is part else part)

    def _turn_to(self, part: _Part) -> None:
        self._wanted = part
        self._arrange()

    def _arrange(self) -> None:
        """Show the parts that there is room for, and the links to the others."""
        candidates = self.exploration.candidates
        is_empty = candidates is not None and not candidates.count
        has_all = self.manner in (Manner.ENLARGED, Manner.PRESENTED)
        has_one = not (has_all or is_empty) and self.width() < px(_LEAST_WIDTH_FOR_TWO)
        if is_empty:  # the verdict alone says why
            shown = set()
        elif has_all:
            shown = set(_Part)
        elif has_one:
            shown = {self._wanted}
        else:
            shown = {_Part.LIST, _Part.WORKING if self._wanted is _Part.WORKING else _Part.MOVING}
        has_list, has_moving, has_working = (part in shown for part in _Part)
        self.list.setVisible(has_list)
        self._rule.setVisible(has_list)
        self._move.setVisible(has_moving)
        self._working.arrange(is_wide=has_all, has_verdict=has_one)
        self._working.setVisible(has_working)
        self._sum.setVisible(not has_working)
        self._notes.setVisible(not has_one)
        self._notes.setMinimumHeight(self._room_for_notes())

        self._to_moving.setText(tr("Back") if has_moving else tr("Move it"))
        self._to_moving.setVisible(has_one and not has_working)
        way_back = tr("Back") if has_one else tr("Hide working")
        self._to_working.setText(way_back if has_working else tr("Show working"))
        self._to_working.setVisible(not has_all and (has_list or has_working))
        count = candidates.count if candidates else 0
        self._unfold.setText(
            tr("Each column's best")
            if self.exploration.is_unfolded
            else tr("All {count}", count=count)
        )
        self._unfold.setVisible(
            has_list and count > MOST_LISTED_AT_FIRST and self.manner is not Manner.PRESENTED
        )

        self._links.setDirection(_ACROSS if has_one and has_list else _DOWN)
        self._whole.setDirection(_DOWN if has_all else _ACROSS)
        self._top.setStretch(0, (55 if has_all else 65) * has_list)
        self._top.setStretch(1, 45 if has_all else 35)
        self._whole.setStretch(0, (68 if has_all else 56) * (has_list or has_moving))
        self._whole.setStretch(1, 32 if has_all else 44)

    def _room_for_notes(self) -> int:
        """They scroll only if they would take more than two fifths of the page from the list."""
        content, least = self._notes.widget(), px(72 if self.manner is Manner.ENLARGED else 52)
        assert content is not None
        return max(least, min(content.heightForWidth(self._notes.width()), self.height() * 2 // 5))

    def _explain(self) -> None:
        candidates, chosen = self.exploration.candidates, self.exploration.chosen
        line, is_another = "", False
        if candidates and chosen:
            line = WorkedSplit(candidates.tree, candidates.node, chosen.question).weighted_line
            is_another = chosen.question != candidates.tree.question(candidates.node)
        self._sum.setText(line)
        self._verdict.say(verdict(candidates, chosen, is_brief=True) if candidates else "")
        self._use.setVisible(is_another and self.workspace.opened_tree is None)
        is_previewing = self.workspace.previewed is not None
        # At the root it would leave no tree, which only growing by hand has a use for.
        is_of_use = self.workspace.node > 0 or self.workspace.document.settings.by_hand
        self._leaf.setVisible(is_of_use and self.commands.can("makeLeaf") and not is_previewing)
        self._unpin.setVisible(self.commands.can("unpin") and not is_previewing)
        self._arrange()

    @pointed_at("splits")
    def _show_splits(self) -> QWidget:
        self._turn_to(_Part.LIST)
        return self.list

    @pointed_at("threshold")
    def _show_threshold(self) -> QWidget:
        self._turn_to(_Part.MOVING)
        return self._move.plot

    @pointed_at("arithmetic")
    def _show_arithmetic(self) -> QWidget:
        self._turn_to(_Part.WORKING)
        return self

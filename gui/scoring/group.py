"""The Test tab: hold-out controls beside the tabs, and a page for each question."""

from collections.abc import Sequence
from functools import partial
from typing import cast

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from core.document.records import LARGEST_SEED
from core.evaluate import sampling
from core.language import Message, tr
from core.workspace.changes import Change
from core.workspace.workspace import Workspace
from gui.frame.actions import Actions, Command
from gui.frame.hold_out_choice import HoldOutChoice
from gui.frame.page_group import PageGroup
from gui.frame.pane import Page, Place, pointed_at
from gui.frame.sections import Section
from gui.scoring.costs.commands import add_cost_commands
from gui.scoring.costs.page import CostsPage
from gui.scoring.tree_size import size_commands
from gui.theme import px
from gui.widgets.controls import Button, Whole, row
from gui.widgets.text import Label, width_of


class TestPages(PageGroup):
    """Its controls stay when there is no tree, since holding rows out can be the cause."""

    id, place, title = "accuracyPanel", Place.TEST, Message("Test")

    def __init__(self, workspace: Workspace, actions: Actions, kinds: Sequence[type[Page]]) -> None:
        super().__init__(workspace, actions, kinds)
        self.tabs.setUsesScrollButtons(True)  # beside a lesson, in large text, they lack the room
        self._show_test = Button(tr("Show the test scores"), workspace.show_test, "", "showTest")
        self.offers.insertWidget(1, self._show_test)
        self._to_tree = Button(tr("Back to the tree"), actions.runner("showTree"), "", "toTree")
        self.offers.insertWidget(1, self._to_tree)  # whose questions this tab gives only in short
        self._show_scores.clicked.connect(workspace.show_test)  # so that one click is enough
        reshuffle = Command(
            "reshuffle",
            tr("Reshuffle"),
            partial(workspace.attempt, sampling.reshuffle),
            Section.SAMPLING,
            hint=tr("Draw other test rows and folds"),
        )
        actions.add(reshuffle, *size_commands(self))
        add_cost_commands(workspace, actions, self._type_cutoff)
        self._share = HoldOutChoice("holdOut", workspace)
        self._seed = Whole(
            "seed", tr("Seed"), 0, LARGEST_SEED, partial(workspace.attempt, sampling.set_seed)
        )
        before, _, after = tr("seed {seed}", seed="\n").partition("\n")
        self._seed.setPrefix(before)
        self._seed.setSuffix(after)
        self._seed.setButtonSymbols(Whole.ButtonSymbols.NoButtons)
        again = Button(
            reshuffle.text, actions.runner(reshuffle.name), name=reshuffle.name, hint=reshuffle.hint
        )
        caption = Label(tr("Test rows"), "muted")
        self.controls.addLayout(
            row(
                caption,
                self._share,
                again,
                self.full_only_box(row(self._seed)),
                margins=(0, 2, 0, 2),
            )
        )

    def refresh(self, change: Change) -> None:
        super().refresh(change)
        document = self.workspace.document
        self._share.refresh()
        self._seed.show_value(document.sampling.seed)
        self._seed.setFixedWidth(round(width_of(self._seed.text(), px(12))) + px(20))

    @pointed_at("test_rows")
    def _test_rows(self) -> QWidget:
        return self._share

    def _type_cutoff(self) -> None:
        self.commands.runner(f"show:{CostsPage.id}")()
        page = cast(CostsPage, self.turn_to(CostsPage))
        QTimer.singleShot(0, page, page.type_cutoff)  # once it has been laid out

    @property
    def _keeps_the_test(self) -> bool:
        """Whether the page is curtained only because a tree grown by hand is yet to be tested."""
        is_kept = not self.workspace.shows_test and bool(self.workspace.shown.is_test.any())
        return is_kept and not super()._why_curtained()

    def _why_curtained(self) -> str:
        if self._keeps_the_test:
            return tr("The test scores are hidden until you compare your tree and test it.")
        return super()._why_curtained()

    def _draw_curtain(self) -> None:
        super()._draw_curtain()
        self._show_test.setVisible(self._keeps_the_test)
        self._to_tree.setVisible(bool(self.workspace.held_back_because))

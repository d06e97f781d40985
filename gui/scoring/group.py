"""The Test tab: hold-out controls beside the tabs, and a page for each question."""

from collections.abc import Sequence

from core.document.records import LARGEST_SEED
from core.evaluate import sampling
from core.language import Message
from core.words import percent
from core.workspace.changes import Change
from core.workspace.workspace import Workspace
from gui.frame.actions import Actions
from gui.frame.page_group import PageGroup
from gui.frame.pane import Page, Place
from gui.theme import px
from gui.widgets.controls import Button, Choice, Whole, row

_SHARES = (0.0, 0.1, 0.2, 0.25, 0.3, 0.4, 0.5)
_BY_HAND = -1.0


class TestPages(PageGroup):
    id, place, title = "accuracyPanel", Place.TEST, Message("Test")

    def __init__(self, workspace: Workspace, actions: Actions, kinds: Sequence[type[Page]]) -> None:
        super().__init__(workspace, actions, kinds)
        self._share = Choice("holdOut", "Hold out", self._hold_out)
        self._seed = Whole(
            "seed", "Seed", 0, LARGEST_SEED, lambda seed: workspace.attempt(sampling.set_seed, seed)
        )
        self._seed.setPrefix("seed ")
        self._seed.setButtonSymbols(Whole.ButtonSymbols.NoButtons)
        self.controls.addLayout(
            row(
                self._share,
                self._seed,
                Button(
                    "Reshuffle", lambda: workspace.attempt(sampling.reshuffle), name="reshuffle"
                ),
                gap=4,
            )
        )

    def refresh(self, change: Change) -> None:
        super().refresh(change)
        document = self.workspace.document
        share = document.sampling.test_share or (_BY_HAND if len(document.test_ids) else 0.0)
        names = {0.0: "No test rows", _BY_HAND: "Marked by hand"}
        self._share.offer(
            [
                (names.get(one) or f"Hold out {percent(one)}", one)
                for one in sorted({*_SHARES, share})
            ],
            share,
        )
        self._seed.setFixedWidth(px(76))
        self._seed.show_value(document.sampling.seed)

    def _hold_out(self, share: float) -> None:
        if not self.workspace.attempt(
            sampling.hold_out, share, self.workspace.document.sampling.seed
        ):
            self.refresh(Change.DOCUMENT)

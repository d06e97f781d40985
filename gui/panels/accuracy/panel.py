"""The Accuracy tab: hold-out controls beside the tabs, and a page for each question."""

from functools import partial

from core.document.records import LARGEST_SEED
from core.evaluate import sampling
from core.words import percent
from core.workspace.changes import Change
from core.workspace.workspace import Workspace
from gui.actions import Actions
from gui.panels.accuracy.columns import ImportancePage, StabilityPage
from gui.panels.accuracy.overfitting import Overfitting
from gui.panels.accuracy.pruning import PrunePage
from gui.panels.accuracy.scores import ScoresPage
from gui.panels.accuracy.truth import TruthPage
from gui.panels.panel import Panel
from gui.theme import px
from gui.widgets.controls import Choice, Whole, boxed, button, row, rule
from gui.widgets.pages import PageButtons, Pages

_SHARES = (0.0, 0.1, 0.2, 0.25, 0.3, 0.4, 0.5)
_BY_HAND = -1.0


class AccuracyPanel(Panel):
    watches = Change.DOCUMENT

    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__(workspace, "accuracyPanel")
        self._share = Choice("holdOut", "Hold out", self._hold_out)
        self._seed = Whole(
            "seed", "Seed", 0, LARGEST_SEED, lambda seed: workspace.attempt(sampling.set_seed, seed)
        )
        self._seed.setPrefix("seed ")
        self._seed.setButtonSymbols(Whole.ButtonSymbols.NoButtons)
        self.corner = boxed(
            row(
                self._share,
                self._seed,
                button(
                    "Reshuffle", lambda: workspace.attempt(sampling.reshuffle), name="reshuffle"
                ),
                gap=4,
            )
        )
        self.pages = Pages(
            {
                "Scores": partial(ScoresPage, workspace),
                "Overfitting": partial(Overfitting, workspace),
                "Prune": partial(PrunePage, workspace),
                "Truth": partial(TruthPage, workspace, actions),
                "Stability": partial(StabilityPage, workspace),
                "Columns": partial(ImportancePage, workspace),
            }
        )
        self.setLayout(
            row(
                PageButtons(self.pages, upright=True),
                rule(upright=True),
                self.pages,
                gap=8,
                margins=(10, 5, 8, 4),
                grow=self.pages,
            )
        )

    def is_watched(self) -> bool:
        return self.corner.isVisible() or self.isVisible()

    def refresh(self, change: Change) -> None:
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

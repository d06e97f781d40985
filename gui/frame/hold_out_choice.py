"""The share of the rows that is held out for testing."""

from core.evaluate import sampling
from core.language import tr, tr_as
from core.words import percent
from core.workspace.workspace import Workspace
from gui.widgets.controls import Choice

_SHARES = (0.0, 0.1, 0.2, 0.25, 0.3, 0.4, 0.5)
_BY_HAND = -1.0


class HoldOutChoice(Choice):
    """Its owner calls `refresh` when the document changes."""

    def __init__(self, name: str, workspace: Workspace) -> None:
        super().__init__(name, tr("Test rows"), lambda share: self.hold_out(share))
        self._workspace = workspace

    def refresh(self) -> None:
        """Show the document's own share."""
        document = self._workspace.document
        share = document.sampling.test_share or (_BY_HAND if len(document.test_ids) else 0.0)
        names = {0.0: tr_as("no test rows", "none"), _BY_HAND: tr("by hand")}
        self.offer(
            [(names.get(one) or percent(one), one) for one in sorted({*_SHARES, share})], share
        )

    def hold_out(self, share: float) -> None:
        """It springs back if that is refused."""
        seed = self._workspace.document.sampling.seed
        if not self._workspace.attempt(sampling.hold_out, share, seed):
            self.refresh()

"""How much the window says."""

from enum import StrEnum

from core.language import tr


class Level(StrEnum):
    """Simple has percentages, mistakes and plain words. Full adds the scores and their formulas."""

    SIMPLE = "simple"
    FULL = "full"

    @property
    def caption(self) -> str:
        """As a menu has it."""
        return tr("Simple") if self is Level.SIMPLE else tr("Full")

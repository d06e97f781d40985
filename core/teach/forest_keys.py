"""The forest's settings, as a lesson file writes them."""

from dataclasses import replace
from typing import Annotated, Any, Literal

from msgspec import UNSET, Struct, UnsetType, structs

from core.document.records import ALL_COLUMNS, ForestSettings
from core.language import Message

_Columns = Annotated[
    int | Literal["all", "usual"], Message('{key} must be a whole number, "all" or "usual".')
]
_Depth = Annotated[int | Literal["none"], Message('{key} must be a whole number or "none".')]
WORDS: dict[str, Any] = {"all": ALL_COLUMNS, "usual": None, "none": None}


class ForestKeys(Struct, frozen=True):
    """What is left out stays as it is."""

    trees: int | UnsetType = UNSET
    columns_per_split: _Columns | UnsetType = UNSET
    max_depth: _Depth | UnsetType = UNSET
    seed: int | UnsetType = UNSET

    def __post_init__(self) -> None:
        self.applied_to(ForestSettings())

    def applied_to(self, forest: ForestSettings) -> ForestSettings:
        """Raises InputError for a value that no forest can have."""
        given = {key: own for key, own in structs.asdict(self).items() if own is not UNSET}
        return replace(forest, **{key: WORDS.get(own, own) for key, own in given.items()})

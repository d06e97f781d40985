"""How a tree is grown and read."""

import math
from dataclasses import dataclass
from enum import StrEnum

from core.errors import InputError


class Criterion(StrEnum):
    GINI = "gini"
    ENTROPY = "entropy"
    GAIN_RATIO = "gain_ratio"
    SQUARED_ERROR = "squared_error"

    @property
    def caption(self) -> str:
        return self.value.replace("_", " ").capitalize()

    @property
    def impurity_name(self) -> str:
        """As it reads after "weighted"."""
        return {"gini": "Gini", "squared_error": "MSE"}.get(self.value, "entropy")


class TieKind(StrEnum):
    FIRST = "first"
    LAST = "last"
    PARENT = "parent"
    PREFER = "prefer"


@dataclass(frozen=True)
class TieRule:
    """Which class is the label when several share the largest count."""

    kind: TieKind = TieKind.FIRST
    preferred: str = ""

    @classmethod
    def parse(cls, text: str) -> "TieRule":
        kind, _, preferred = text.partition(":")
        if kind not in tuple(TieKind) or (kind == TieKind.PREFER) != bool(preferred):
            raise InputError(f"The tie rule is first, last, parent or prefer:CLASS, not “{text}”.")
        return cls(TieKind(kind), preferred)

    def __str__(self) -> str:
        return f"{self.kind}:{self.preferred}" if self.preferred else str(self.kind)

    @property
    def caption(self) -> str:
        return {
            TieKind.FIRST: "First in class order",
            TieKind.LAST: "Last in class order",
            TieKind.PARENT: "Follow the parent",
            TieKind.PREFER: f"Prefer {self.preferred}",
        }[self.kind]


@dataclass(frozen=True)
class Settings:
    criterion: Criterion = Criterion.GINI  # squared error is what makes the task regression
    max_depth: int | None = 3
    min_samples_split: int = 2
    min_samples_leaf: int = 1
    min_gain: float = 0.0
    ccp_alpha: float | None = None  # None is no pruning, which differs from alpha 0
    multiway: bool = False
    by_hand: bool = False
    tie_rule: TieRule = TieRule()

    def __post_init__(self) -> None:
        for name, value, least in (
            ("maximum depth", self.max_depth, 0),
            ("minimum number of rows to split", self.min_samples_split, 2),
            ("minimum number of rows in a leaf", self.min_samples_leaf, 1),
            ("minimum gain", self.min_gain, 0),
            ("pruning alpha", self.ccp_alpha, 0),
        ):
            if value is not None and not least <= value < math.inf:
                raise InputError(f"The {name} must be {least} or more, not {value}.")

    @property
    def is_regression(self) -> bool:
        return self.criterion is Criterion.SQUARED_ERROR

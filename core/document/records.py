"""The small records that a document keeps beside its table."""

from dataclasses import dataclass
from enum import StrEnum

from core.errors import InputError
from core.language import tr
from core.words import in_full

LARGEST_SEED = 999_999


def _check_seed(seed: int, largest: int) -> None:
    if not 0 <= seed <= largest:
        raise InputError(
            tr(
                "The seed must be from 0 to {largest}, not {seed}.",
                largest=str(largest),
                seed=str(seed),
            )
        )


class Measure(StrEnum):
    """What curves and the choice of tree size go by, when a class is predicted."""

    ACCURACY = "accuracy"
    BALANCED_ACCURACY = "balanced_accuracy"
    COST = "cost"


@dataclass(frozen=True)
class Sampling:
    """How test rows and folds are drawn, and how trees are judged on them."""

    test_share: float = 0.0
    seed: int = 1
    folds: int = 10
    measure: Measure = Measure.ACCURACY

    def __post_init__(self) -> None:
        if not 0 <= self.test_share < 1:
            raise InputError(
                tr(
                    "The test share must be from 0 to below 1, not {share}.",
                    share=in_full(self.test_share),
                )
            )
        _check_seed(self.seed, LARGEST_SEED)
        if not 2 <= self.folds <= 100:
            raise InputError(tr("There can be from 2 to 100 folds, not {count}.", count=self.folds))


@dataclass(frozen=True)
class Population:
    """The simulated population that a table was drawn from."""

    size: int = 600
    noise: float = 0.25
    seed: int = 1

    def __post_init__(self) -> None:
        if not (10 <= self.size <= 100_000 and 0 <= self.noise <= 0.5):
            raise InputError(
                tr("A simulated sample has 10 to 100,000 rows and noise from 0 to 0.5.")
            )
        _check_seed(self.seed, 2**32 - 1)


@dataclass(frozen=True)
class Mistakes:
    """How a kept tree of classes did."""

    leaves: int
    training: int
    training_rows: int
    test: int | None  # None until it is tested
    test_rows: int


@dataclass(frozen=True)
class Answer:
    """One question put to the student, in practice or in a lesson."""

    question: str
    attempts: tuple[str, ...]
    is_right: bool | None  # of the last attempt; None for free text
    working: str = ""

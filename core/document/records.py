"""The small records that a document keeps beside its table."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from core.errors import InputError
from core.language import tr
from core.table.limits import MAX_COLUMNS
from core.tree.settings import SETTINGS
from core.words import in_full

LARGEST_SEED = 999_999
MAX_TREES = 1_000
ALL_COLUMNS = MAX_COLUMNS  # as `columns_per_split`, however many the table comes to have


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
class ForestSettings:
    """What a forest has besides the tree's own score and row limits."""

    trees: int = 100
    columns_per_split: int | None = None  # None is the usual number, which depends on the table
    max_depth: int | None = None
    seed: int = 1

    def __post_init__(self) -> None:
        if not 1 <= self.trees <= MAX_TREES:
            raise InputError(
                tr("A forest has 1 to {most} trees, not {count}.", most=MAX_TREES, count=self.trees)
            )
        if self.columns_per_split is not None and self.columns_per_split < 1:
            raise InputError(tr("Each split must try at least one column."))
        SETTINGS["max_depth"].check(self.max_depth)
        _check_seed(self.seed, LARGEST_SEED)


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
class KeptPlot:
    """A plot in the journal. It is drawn afresh from its entry's snapshot, if it has a kind."""

    name: str
    choice: dict[str, Any] | None = None  # the fields of a PlotChoice
    png: bytes = b""  # of a small chart that has no kind


@dataclass(frozen=True)
class LessonQuestion:
    """A step of a lesson that asks something."""

    step: int  # from 1, and the number that its answer goes by
    marks: int = 1  # that it is worth in the automatic total: none for an essay
    title: str = ""
    kind: str = ""
    digest: str = ""  # of what it asks, to know it by when the lesson's steps have moved


@dataclass(frozen=True)
class LessonProgress:
    """How far the student has come in a lesson that they have begun."""

    id: str
    title: str
    steps: int
    questions: tuple[LessonQuestion, ...] = ()
    place: int = 0  # of the step that they were last at, from 0
    reached: int = 0  # the furthest place
    achieved: tuple[tuple[int, str], ...] = ()  # places, with their closing words as they stood
    is_finished: bool = False
    table_id: str = ""  # of the table that the step at `place` is about
    is_simple: bool = False  # whether it is taught in the Simple level's words
    text: str = ""  # a teacher's whole lesson, to resume without its file; never in a hand-in

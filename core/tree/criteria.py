"""The scores that a question can be chosen by, and what each is called."""

from dataclasses import dataclass
from enum import StrEnum

from core.errors import InputError
from core.language import Message, tr
from core.tree.tasks import CLASSIFICATION, REGRESSION, Task
from core.words import any_of, quoted


@dataclass(frozen=True)
class ImpurityNames:
    """One measure of impurity, in each of the forms that a sentence or a heading needs."""

    short: Message  # a heading
    full: Message  # a heading
    weighted: Message  # a heading
    in_sentence: Message


_GINI = ImpurityNames(
    Message("Gini"), Message("Gini impurity"), Message("Weighted Gini"), Message("Gini")
)
_ENTROPY = ImpurityNames(
    Message("Entropy"), Message("Entropy, in bits"), Message("Weighted entropy"), Message("entropy")
)
_SQUARED_ERROR = ImpurityNames(
    Message("MSE"), Message("Mean squared error"), Message("Weighted MSE"), Message("MSE")
)


class Criterion(StrEnum):
    """Choosing one also chooses between classification and regression."""

    GINI = "gini"
    ENTROPY = "entropy"
    GAIN_RATIO = "gain_ratio"
    SQUARED_ERROR = "squared_error"

    @classmethod
    def parse(cls, text: str) -> "Criterion":
        """It also takes scikit-learn's other name for entropy."""
        if text not in (*cls, "log_loss"):
            raise InputError(
                tr("The criterion is {known}, not {text}.", known=any_of([*cls]), text=quoted(text))
            )
        return cls.ENTROPY if text == "log_loss" else cls(text)

    @property
    def caption(self) -> str:
        """As a list of scores has it."""
        return {
            Criterion.GINI: tr("Gini"),
            Criterion.ENTROPY: tr("Entropy"),
            Criterion.GAIN_RATIO: tr("Gain ratio"),
            Criterion.SQUARED_ERROR: tr("Squared error"),
        }[self]

    @property
    def impurity(self) -> ImpurityNames:
        """What it measures a node by."""
        return {Criterion.GINI: _GINI, Criterion.SQUARED_ERROR: _SQUARED_ERROR}.get(self, _ENTROPY)

    @property
    def task(self) -> Task:
        """The one that it is for."""
        return REGRESSION if self is Criterion.SQUARED_ERROR else CLASSIFICATION

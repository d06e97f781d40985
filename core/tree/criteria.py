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
_MISTAKES = ImpurityNames(
    Message("Mistakes"), Message("Mistakes"), Message("Mistakes left"), Message("mistakes")
)
_SQUARED_ERROR = ImpurityNames(
    Message("MSE"), Message("Mean squared error"), Message("Weighted MSE"), Message("MSE")
)


class Criterion(StrEnum):
    """Choosing one also chooses between classification and regression."""

    GINI = "gini"
    ENTROPY = "entropy"
    GAIN_RATIO = "gain_ratio"
    C45 = "c4.5"  # the gain ratio, with all of C4.5's rules
    MISTAKES = "mistakes"
    SQUARED_ERROR = "squared_error"

    @classmethod
    def parse(cls, text: str) -> "Criterion":
        """It also takes other programs' names for entropy and mistakes."""
        others = {"log_loss": cls.ENTROPY, "misclassification": cls.MISTAKES}
        if text not in (*cls, *others):
            raise InputError(
                tr("The criterion is {known}, not {text}.", known=any_of([*cls]), text=quoted(text))
            )
        return others.get(text) or cls(text)

    @property
    def caption(self) -> str:
        """As a list of scores has it."""
        return {
            Criterion.GINI: tr("Gini"),
            Criterion.ENTROPY: tr("Entropy"),
            Criterion.GAIN_RATIO: tr("Gain ratio"),
            Criterion.C45: tr("C4.5"),
            Criterion.MISTAKES: tr("Mistakes"),
            Criterion.SQUARED_ERROR: tr("Squared error"),
        }[self]

    @property
    def impurity(self) -> ImpurityNames:
        """What it measures a node by."""
        return {
            Criterion.GINI: _GINI,
            Criterion.MISTAKES: _MISTAKES,
            Criterion.SQUARED_ERROR: _SQUARED_ERROR,
        }.get(self, _ENTROPY)

    @property
    def by_ratio(self) -> bool:
        """Whether columns are compared by gain ratio."""
        return self in (Criterion.GAIN_RATIO, Criterion.C45)

    @property
    def task(self) -> Task:
        """The one that it is for."""
        return REGRESSION if self is Criterion.SQUARED_ERROR else CLASSIFICATION

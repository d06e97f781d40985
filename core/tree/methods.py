"""Other programs' ways to grow a tree. Each is only a set of settings of our one search."""

from enum import StrEnum
from typing import Any

from core.errors import InputError
from core.language import Message, tr
from core.tree.criteria import Criterion
from core.words import any_of, quoted


class Method(StrEnum):
    """By its name in options, lessons and projects."""

    SCIKIT_LEARN = "scikit-learn"
    RPART = "rpart"
    R_TREE = "r-tree"
    ID3 = "id3"
    J48 = "j48"

    @classmethod
    def parse(cls, text: str) -> "Method":
        """In any letter case."""
        if text.lower() not in tuple(cls):
            raise InputError(
                tr("The method is {known}, not {text}.", known=any_of([*cls]), text=quoted(text))
            )
        return cls(text.lower())

    @property
    def caption(self) -> str:
        """Its name, as its users write it."""
        return _ABOUT[self][0]()

    @property
    def users(self) -> str:
        """One line on who uses it."""
        return _ABOUT[self][1]()

    @property
    def can_regress(self) -> bool:
        """Whether it can predict a number."""
        return self not in (Method.ID3, Method.J48)

    def settings(self, *, is_regression: bool) -> dict[str, Any]:
        """Every setting that shapes the tree, less the costs and the tie rule."""
        settings = _NO_LIMITS | _SETTINGS[self]
        if is_regression:
            settings["criterion"] = Criterion.SQUARED_ERROR
        return settings


_ABOUT = {
    Method.SCIKIT_LEARN: (Message("scikit-learn"), Message("Python courses and notebooks")),
    Method.RPART: (Message("rpart"), Message("R's usual tree, in most statistics courses")),
    Method.R_TREE: (
        Message("R's tree"),
        Message("The labs of An Introduction to Statistical Learning"),
    ),
    Method.ID3: (Message("ID3"), Message("AI textbooks, and exams worked by hand")),
    Method.J48: (Message("Weka's J48"), Message("C4.5, as in data mining courses")),
}
_NO_LIMITS: dict[str, Any] = {
    "criterion": Criterion.GINI,
    "max_depth": None,
    "max_leaves": None,
    "min_samples_split": 2,
    "min_samples_leaf": 1,
    "min_gain": 0.0,
    "min_relative_gain": 0.0,
    "ccp_alpha": None,
    "cp": None,
    "confidence": None,
    "multiway": False,
    "empty_branches": False,
    "by_hand": False,
}
_EVERY_CATEGORY = {"multiway": True, "empty_branches": True}
_SETTINGS: dict[Method, dict[str, Any]] = {
    Method.SCIKIT_LEARN: {},
    Method.RPART: {"max_depth": 30, "min_samples_split": 20, "min_samples_leaf": 7, "cp": 0.01},
    Method.R_TREE: {
        "criterion": Criterion.ENTROPY,
        "min_samples_split": 10,
        "min_samples_leaf": 5,
        "min_relative_gain": 0.01,
    },
    Method.ID3: {"criterion": Criterion.ENTROPY, **_EVERY_CATEGORY},
    Method.J48: {
        "criterion": Criterion.C45,
        "min_samples_leaf": 2,
        "confidence": 0.25,
        **_EVERY_CATEGORY,
    },
}

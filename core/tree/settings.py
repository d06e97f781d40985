"""How a tree is grown and read. A field here is all that it takes to declare a setting."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any, TypeVar, get_args

from core.errors import InputError
from core.language import Message, tr
from core.tree.costs import Costs
from core.tree.criteria import Criterion
from core.tree.methods import Method
from core.tree.setting import Setting
from core.tree.tasks import REGRESSION
from core.tree.ties import TieRule
from core.words import listed, quoted

T = TypeVar("T")
PRUNINGS = ("ccp_alpha", "cp", "confidence")


def _setting(default: T, caption: Message, **declared: Any) -> T:
    """The keywords are those of `Setting`."""
    return field(default=default, metadata={"caption": caption, **declared})


@dataclass(frozen=True, kw_only=True)
class Settings:
    """Raises InputError if a value is out of range."""

    like: Method | None = _setting(  # the one last chosen, whose settings may since have changed
        None,
        Message("Grow like"),
        metavar="METHOD",
        help=Message("scikit-learn, rpart, r-tree, id3 or j48; any other option wins over it"),
    )
    criterion: Criterion = _setting(
        Criterion.GINI,
        Message("Score", "the criterion for questions"),
        metavar="NAME",
        help=Message("gini, entropy, gain_ratio, c4.5, mistakes or squared_error"),
    )
    max_depth: int | None = _setting(
        3,
        Message("Max depth"),
        too_low=Message("The maximum depth must be {least} or more, not {value}."),
    )
    max_leaves: int | None = _setting(
        None,
        Message("Most leaves"),
        least=1,
        too_low=Message("The number of leaves must be {least} or more, not {value}."),
        in_limits=True,
    )
    min_samples_split: int = _setting(
        2,
        Message("Fewest rows to split"),
        least=2,
        too_low=Message(
            "The minimum number of rows to split must be {least} or more, not {value}."
        ),
        in_limits=True,
    )
    min_samples_leaf: int = _setting(
        1,
        Message("Fewest rows in a leaf"),
        least=1,
        too_low=Message(
            "The minimum number of rows in a leaf must be {least} or more, not {value}."
        ),
        in_limits=True,
    )
    min_gain: float = _setting(
        0.0,
        Message("Least gain"),
        too_low=Message("The minimum gain must be {least} or more, not {value}."),
        in_limits=True,
        full_only=True,
    )
    min_relative_gain: float = _setting(  # as a share of the root's impurity
        0.0,
        Message("Least gain, relative to the root"),
        too_low=Message("The minimum relative gain must be {least} or more, not {value}."),
        in_limits=True,
        full_only=True,
    )
    ccp_alpha: float | None = _setting(  # None is no pruning, which differs from alpha 0
        None,
        Message("Pruning alpha"),
        too_low=Message("The pruning alpha must be {least} or more, not {value}."),
        in_limits=True,
        full_only=True,
    )
    cp: float | None = _setting(
        None,
        Message("Pruning cp"),
        too_low=Message("The pruning cp must be {least} or more, not {value}."),
        in_limits=True,
        full_only=True,
    )
    confidence: float | None = _setting(
        None,
        Message("Pruning confidence"),
        in_limits=True,
        full_only=True,
    )
    multiway: bool = _setting(
        False,
        Message("Multiway questions"),
        help=Message("A branch for each category (multiway)"),
        in_limits=True,
    )
    empty_branches: bool = _setting(
        False,
        Message("Empty branches"),
        help=Message("Empty branches too, for categories that no row has"),
        in_limits=True,
    )
    by_hand: bool = _setting(False, Message("Grow by hand"), is_option=False)
    tie_rule: TieRule = _setting(
        TieRule(),
        Message("Tie rule"),
        metavar="RULE",
        help=Message("first, last, parent or prefer:CLASS"),
    )
    costs: Costs = _setting(Costs(), Message("Costs"), is_option=False)
    grow_for_costs: bool = _setting(
        False, Message("Grow for the costs"), help=Message("weigh the rows by their costs")
    )
    positive: str = _setting("", Message("Positive class"), is_option=False)  # "" is the rarest

    def __post_init__(self) -> None:
        for name, setting in SETTINGS.items():
            setting.check(getattr(self, name))
        if self.confidence is not None and not 0 < self.confidence <= 0.5:
            raise InputError(
                tr(
                    "The pruning confidence must be above 0 and at most 0.5, not {value}.",
                    value=self.confidence,
                )
            )
        if self.is_regression:
            self._check_for_regression()
        if sum(getattr(self, name) is not None for name in PRUNINGS) > 1:
            raise InputError(tr("A tree is pruned by only one of alpha, cp and confidence."))

    def _check_for_regression(self) -> None:
        if self.like and not self.like.can_regress:
            raise InputError(
                tr(
                    "{method} predicts only classes, and this target is a number to predict.",
                    method=self.like.caption,
                )
            )
        if self.confidence is not None:
            raise InputError(
                tr("Pruning by confidence is for classes. Prune a number target by cp or alpha.")
            )

    @property
    def is_regression(self) -> bool:
        """Whether the tree predicts a number, and so has no classes."""
        return self.criterion.task is REGRESSION

    @property
    def is_pruned(self) -> bool:
        """Whether any way of pruning is on."""
        return self.pruning is not None

    @property
    def pruning(self) -> str | None:
        """The name of the one of `PRUNINGS` that is on."""
        return next((name for name in PRUNINGS if getattr(self, name) is not None), None)

    def can_use(self, name: str) -> bool:
        """Whether this setting can have any effect beside the others."""
        needs = {"confidence": not self.is_regression, "empty_branches": self.multiway}
        return needs.get(name, True)

    def grow_the_same_as(self, other: "Settings") -> bool:
        """Whether they can differ in no more than the labels of the same tree."""
        costs = self.costs if self.grow_for_costs else other.costs
        return replace(self, costs=costs, positive=other.positive) == other

    @property
    def fewest_to_split(self) -> int:
        """C4.5 also wants enough rows for two leaves."""
        is_c45 = self.criterion is Criterion.C45
        return max(self.min_samples_split, 2 * self.min_samples_leaf if is_c45 else 0)

    @property
    def keeps_empty_branches(self) -> bool:
        """Whether a question has a branch for every category of its column."""
        return self.multiway and self.empty_branches

    @property
    def departures(self) -> list[str]:
        """The names of the settings that differ from those of the method in `like`."""
        own = self.like.settings(is_regression=self.is_regression) if self.like else {}
        return [name for name, value in own.items() if getattr(self, name) != value]

    def changed(self, **values: Any) -> "Settings":
        """With these values, over those of any method among them.

        One way of pruning switches the others off, and regression drops what is only for classes.
        """
        implied: dict[str, Any] = {}
        is_regression = values.get("criterion", self.criterion).task is REGRESSION
        if is_regression:
            implied = {"confidence": None}
            if self.like and not self.like.can_regress:
                implied["like"] = None
        if method := values.get("like"):
            implied = method.settings(is_regression=is_regression)
        if any(values.get(name) is not None for name in PRUNINGS):
            implied |= dict.fromkeys(PRUNINGS)
        return replace(self, **implied | values)

    def updated(self, plain: Mapping[str, object]) -> "Settings":
        """With these values from a file, a lesson or the command line."""
        for name in plain.keys() - SETTINGS.keys():
            raise InputError(
                tr(
                    "There is no setting {name}. There are {known}.",
                    name=quoted(name),
                    known=listed([*SETTINGS]),
                )
            )
        return self.changed(**{name: SETTINGS[name].from_plain(plain[name]) for name in plain})

    def plain(self) -> dict[str, object]:
        """As a file holds them."""
        return {name: setting.to_plain(getattr(self, name)) for name, setting in SETTINGS.items()}


def _declared() -> dict[str, Setting]:
    found = {}
    for own in fields(Settings):
        types: tuple[Any, ...] = get_args(own.type) or (own.type,)
        holds, *or_none = types
        found[own.name] = Setting(own.name, own.default, holds, bool(or_none), **own.metadata)
    return found


SETTINGS = _declared()

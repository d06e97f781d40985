"""How each tree of a document's forest is drawn and grown."""

from dataclasses import dataclass, replace
from functools import cached_property
from math import isqrt

import numpy as np

from core.arrays import Floats, Ints
from core.document.document import Document
from core.fit import Fit, Member, fit_of, training_data
from core.forest.cells import cells_of
from core.language import tr
from core.progress import Progress
from core.tree.criteria import Criterion
from core.tree.dataset import Dataset
from core.tree.grow import Chance, estimate_cells, grow
from core.tree.kernels.chance import draw, draw_below
from core.tree.settings import Settings
from core.tree.tree import Tree

# The rest are the single tree's own: its depth, most leaves, least gains, pruning and method.
_SHARED_SETTINGS = (
    "min_samples_split",
    "min_samples_leaf",
    "multiway",
    "tie_rule",
    "costs",
    "grow_for_costs",
    "positive",
)


def usual_columns(features: int, *, is_regression: bool) -> int:
    """A third of them for a number, and their square root for classes."""
    return max(features // 3 if is_regression else isqrt(features), 1)


def columns_per_split(document: Document) -> int:
    """How many its forest tries at each split."""
    features = len(document.table.features)
    usual = usual_columns(features, is_regression=document.settings.is_regression)
    return min(document.forest.columns_per_split or usual, features)


def settings_of_its_trees(document: Document) -> Settings:
    """C4.5's rules go with its pruning, so a forest keeps only its gain ratio."""
    own = document.settings
    return Settings(
        criterion=Criterion.GAIN_RATIO if own.criterion is Criterion.C45 else own.criterion,
        max_depth=document.forest.max_depth,
        **{name: getattr(own, name) for name in _SHARED_SETTINGS},
    )


def cells_for_a_tree(document: Document) -> int:
    """About how many cells growing one of its forest's trees reads, as a measure of the work."""
    table = document.table
    return estimate_cells(len(table), table.features, settings_of_its_trees(document))


@dataclass(frozen=True, eq=False)
class Recipe:
    """Tree number i, from 0, depends on this and on i alone."""

    data: Dataset
    rows: Ints  # for training
    settings: Settings
    columns_per_split: int
    seed: int

    @classmethod
    def of(cls, document: Document) -> "Recipe":
        """Raises InputError, saying what is needed, if there is nothing to grow a tree on."""
        data, rows = training_data(document)
        settings = settings_of_its_trees(document)
        return cls(data, rows, settings, columns_per_split(document), document.forest.seed)

    def gives_the_trees_of(self, other: "Recipe") -> bool:
        """Whether a forest that was grown by the other can be kept."""
        columns = (*self.data.features, self.data.target)
        others = (*other.data.features, other.data.target)
        return (
            (self.settings, self.columns_per_split, self.seed)
            == (other.settings, other.columns_per_split, other.seed)
            and [*map(id, columns)] == [*map(id, others)]
            and np.array_equal(self.rows, other.rows)
        )

    @cached_property
    def cells(self) -> Floats:
        """Every row of the table, as its trees read it."""
        return cells_of(self.data, multiway=self.settings.multiway)

    def drawn(self, number: int) -> Ints:
        """That tree's rows: as many as there are, drawn with replacement."""
        count = len(self.rows)
        return self.rows.take(draw_below(draw(self.seed, 2 * number), np.arange(count), count))

    def copies(self, number: int) -> Ints:
        """How often that tree drew each row of the table."""
        return np.bincount(self.drawn(number), minlength=len(self.data.target))

    def tree(self, number: int, progress: Progress | None = None) -> Tree:
        """In full."""
        chance = Chance(self.columns_per_split, draw(self.seed, 2 * number + 1))
        return grow(self.data, self.drawn(number), self.settings, (), progress, chance)

    def opened(self, document: Document, number: int, progress: Progress | None = None) -> Fit:
        """That tree, for the views that show the document's own. Its document is never saved."""
        tree = replace(self.tree(number, progress), is_drawn=True)
        title = tr("{title}, tree {number}", title=document.title, number=number + 1)
        document = replace(document, title=title, settings=self.settings, pins=())
        member = Member(number, self.copies(number))
        return replace(fit_of(document, tree, tree, progress), member=member)

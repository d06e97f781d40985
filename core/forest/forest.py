"""A random forest, and growing it on every core."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from core.arrays import Floats, Ints
from core.document.document import Document
from core.errors import InputError
from core.forest.cells import cells_of
from core.forest.labelling import predictions_from
from core.forest.recipe import Recipe, cells_for_a_tree
from core.forest.slim_tree import Slimmer, SlimTree
from core.language import tr
from core.progress import Progress, on_all_cores
from core.table.table import Table
from core.tree import engine
from core.tree.dataset import Dataset
from core.tree.tasks import Predictions

MAX_NODES = 50_000_000  # of all the trees together, which is about 1.4 GB
_CELLS_A_BATCH = 20_000_000
_CELLS_WORTH_THREADS = 200_000  # a tree; below it they would only queue for the interpreter
_ROWS_A_PART = 20_000


@dataclass(frozen=True, eq=False)
class Forest:
    """Its methods take `cells`: the recipe's for the table's rows, or from `cells_for`."""

    document: Document
    recipe: Recipe
    grown: tuple[SlimTree, ...]  # with any that are left from when the forest was larger

    @property
    def trees(self) -> tuple[SlimTree, ...]:
        return self.grown[: self.document.forest.trees]

    @property
    def data(self) -> Dataset:
        """The features and the target."""
        return self.recipe.data

    @property
    def is_pure(self) -> bool:
        """Whether every leaf of every tree holds one class."""
        return all(len(tree.vectors) == len(self.data.classes) for tree in self.trees)

    def cells_for(self, cases: Table) -> Floats:
        """For a table that has the features' column ids."""
        return cells_of(self.data, cases, multiway=self.recipe.settings.multiway)

    def leaves(self, cells: Floats) -> Iterator[tuple[SlimTree, Ints]]:
        """Each tree in turn, with the leaf that each row reaches in it."""
        rows = np.arange(len(cells))
        return ((tree, tree.leaves_of(cells, rows)) for tree in self.trees)

    def vectors(self, cells: Floats, progress: Progress | None = None) -> Floats:
        """[row, class]: the mean of the trees' vectors. For regression, [row, 0] is their mean."""

        def summed(tree: SlimTree, leaves: Ints, sums: Floats) -> None:
            sums += tree.vectors_at(leaves)

        return self._over_the_trees(summed, cells, progress) / len(self.trees)

    def votes(self, cells: Floats, progress: Progress | None = None) -> Ints:
        """[row, class]: how many trees give that label. Classification only."""
        one_vote = np.eye(len(self.data.classes))

        def counted(tree: SlimTree, leaves: Ints, sums: Floats) -> None:
            sums += one_vote.take(tree.nodes["label"][leaves], axis=0)

        return self._over_the_trees(counted, cells, progress).astype(np.int64)

    def predict(self, cells: Floats, progress: Progress | None = None) -> Predictions:
        """Each row's label, under the costs and the tie rule; or its value."""
        return predictions_from(self.document, self.vectors(cells, progress))

    def _over_the_trees(
        self,
        add: Callable[[SlimTree, Ints, Floats], None],
        cells: Floats,
        progress: Progress | None,
    ) -> Floats:
        """Threads share out the rows, so that each row's sum is always made in one order."""
        sums, watched = (
            np.zeros((len(cells), self.trees[0].vectors.shape[1])),
            progress or Progress(),
        )

        def fill(start: int) -> None:
            part = slice(start, start + _ROWS_A_PART)
            for tree, leaves in self.leaves(cells[part]):
                watched.check()
                add(tree, leaves, sums[part])

        list(on_all_cores(fill, range(0, len(cells), _ROWS_A_PART), watched))
        return sums


def grow_forest(
    document: Document, progress: Progress | None = None, earlier: Forest | None = None
) -> Forest:
    """It keeps the trees of an earlier forest if they are the same. Raises as `fit` does."""
    progress, recipe = progress or Progress(), Recipe.of(document)
    trees: list[SlimTree] = []
    if earlier and recipe.gives_the_trees_of(earlier.recipe):
        recipe, trees = earlier.recipe, [*earlier.grown]
    wanted, work = range(len(trees), document.forest.trees), cells_for_a_tree(document)
    kernels = engine.kernels_for(work * document.forest.trees, progress)
    cells, _ = recipe.cells, recipe.data.orderings  # once, before the threads want them
    nodes = sum(len(tree.nodes) for tree in trees)

    def grow_batch(numbers: range) -> list[SlimTree]:
        slimmer = Slimmer(recipe.data, cells, recipe.settings.multiway, kernels)
        return slimmer.slimmed(recipe.tree(number, progress.quiet_stage()) for number in numbers)

    size = max(_CELLS_A_BATCH // work, 1)
    batches = [wanted[start : start + size] for start in range(0, len(wanted), size)]
    for batch in on_all_cores(grow_batch, batches, progress, is_worth=work >= _CELLS_WORTH_THREADS):
        trees += batch
        nodes += sum(len(tree.nodes) for tree in batch)
        if nodes * document.forest.trees > MAX_NODES * len(trees):
            raise InputError(
                tr(
                    "This forest would have over {most} nodes. Grow fewer trees, or limit their "
                    "depth.",
                    most=MAX_NODES,
                )
            )
    return Forest(document, recipe, tuple(trees))

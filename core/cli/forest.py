"""`leafwise forest`: a forest's scores, beside one tree's and the straight line's."""

import json
from argparse import Namespace
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from core.cli.bulk import aligned
from core.cli.loading import load
from core.document.document import Document
from core.document.records import ALL_COLUMNS
from core.errors import InputError
from core.evaluate.forests import forest_curve, held_out_score
from core.evaluate.importance import forest_importances, shuffled_in_forest
from core.fit import fit
from core.forest.forest import grow_forest
from core.forest.line import fit_line
from core.language import tr, tr_n, whole
from core.progress import Progress
from core.words import decimals, one_line, percent

_COUNTS_PRINTED = (1, 2, 5, 10, 20, 50, 100, 200, 500)


def run(options: Namespace) -> list[str]:
    """Print the scores, and return the notes to tell the user."""
    opened = load(options)
    figures = _Figures(with_forest(opened.document, options))
    notes = [note.text for note in opened.notes]
    if figures.curve.test is None:
        notes.append(tr("To compare it with one tree and a straight line, add --test-share 0.3."))
    if not figures.curve.out_of_bag_rows:
        notes.append(tr("Every tree drew every row, so there is no out-of-bag score."))
    print(json.dumps(figures.as_json(notes)) if options.json else "\n".join(figures.lines()))
    return notes


def with_forest(document: Document, options: Namespace) -> Document:
    """--max-depth and --seed are for the forest too."""
    names = ("trees", "columns_per_split", "seed")
    given = {name: getattr(options, name) for name in names if getattr(options, name) is not None}
    if options.max_depth is not None:
        given["max_depth"] = document.settings.max_depth
    columns, features = options.columns_per_split or 0, len(document.table.features)
    if columns > features and columns != ALL_COLUMNS:
        raise InputError(
            tr_n(
                "A split cannot try {columns} columns: there is only {count} feature.",
                "A split cannot try {columns} columns: there are only {count} features.",
                features,
                columns=columns,
            )
        )
    return replace(document, forest=replace(document.forest, **given))


class _Figures:
    def __init__(self, document: Document) -> None:
        progress = Progress()
        self.forest = forest = grow_forest(document, progress)
        self.curve = forest_curve(forest, progress)
        self.gains, self.shuffling = (
            forest_importances(forest),
            shuffled_in_forest(forest, progress),
        )
        self.tree_score = self.line_score = None
        if self.curve.test is not None:
            self.tree_score, self.line_score = (
                held_out_score(document, forest.data, model.predictions)
                for model in (fit(document), fit_line(document))
            )

    def _scores_at(self, trees: int) -> tuple[float | None, float | None]:
        """Out of bag, and on the test rows."""
        start = self.curve.up_to(trees)
        return start.out_of_bag_score, start.test_score

    def as_json(self, notes: list[str]) -> dict[str, Any]:
        document, recipe = self.forest.document, self.forest.recipe
        keys = ("trees", "out_of_bag_score", "test_score")
        counts = range(1, document.forest.trees + 1)
        return {
            "score": self.curve.yardstick.key,
            "trees": document.forest.trees,
            "columns_per_split": recipe.columns_per_split,
            "max_depth": document.forest.max_depth,
            "seed": document.forest.seed,
            "training_rows": len(recipe.rows),
            "test_rows": int(document.is_test.sum()),
            "out_of_bag_score": self.curve.out_of_bag_score,
            "test_score": self.curve.test_score,
            "tree_test_score": self.tree_score,
            "line_test_score": self.line_score,
            "curve": [dict(zip(keys, (n, *self._scores_at(n)), strict=True)) for n in counts],
            "importances": self.gains,
            "shuffled_importances": self.shuffling.losses,
            "notes": notes,
        }

    def lines(self) -> Iterator[str]:
        forest, yardstick, count = self.forest, self.curve.yardstick, len(self.forest.trees)

        def texts(*scores: float | None) -> list[str]:
            return ["–" if score is None else yardstick.text(score) for score in scores]

        yield one_line(
            tr_n(
                "Predicting {target} with {count} tree, trying {tried} of {all} columns a split",
                "Predicting {target} with {count} trees, trying {tried} of {all} columns a split",
                count,
                target=forest.data.target.name,
                tried=forest.recipe.columns_per_split,
                all=len(forest.data.features),
            )
        )
        ways = [tr("Out of bag"), tr("Test")]
        models = [[yardstick.name, *ways], [tr("Forest"), *texts(*self._scores_at(count))]]
        if self.curve.test is not None:
            models.append([tr("One tree"), *texts(None, self.tree_score)])
            models.append([tr("Straight line"), *texts(None, self.line_score)])
        counts = [*(one for one in _COUNTS_PRINTED if one < count), count]
        curve = [[tr("Trees"), *ways], *([whole(n), *texts(*self._scores_at(n))] for n in counts)]
        losses = self.shuffling.losses
        columns = [[tr("Column"), tr("Share of the gain"), tr("Loss when shuffled")]] + [
            [name, percent(share, 1), decimals(losses[name]) if losses else "–"]
            for name, share in self.gains.items()
        ]
        for table in (models, curve, columns):
            yield from ("", *aligned(table))

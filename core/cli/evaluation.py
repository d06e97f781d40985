"""`leafwise evaluate`: the figures of the Test tab."""

from argparse import Namespace
from collections.abc import Iterator
from typing import Any

import numpy as np

from core.arrays import Mask
from core.cli.bulk import aligned
from core.evaluate import curves, population
from core.evaluate.importance import importances, shuffled_in_tree
from core.evaluate.measures import Marking, Yardstick
from core.evaluate.outcomes import LeafTally
from core.evaluate.scores import Confusion, Scores, held_out_scores, training_scores
from core.evaluate.stability import stability
from core.explain import accuracy, outcomes
from core.fit import Fit
from core.language import Message, tr, tr_n, whole
from core.progress import Progress
from core.words import localised, percent

_CONFUSION_HEADINGS = {
    "training": Message("Training rows, actual by predicted"),
    "test": Message("Test rows, actual by predicted"),
}


class _Figures:
    def __init__(self, fit: Fit, notes: list[str]) -> None:
        progress, document = Progress(), fit.document
        self.scores: dict[str, Scores] = {"training": training_scores(fit)}
        if tested := held_out_scores(fit):
            self.scores["test"] = tested
        else:
            notes.append(accuracy.SEEN_ROWS_ONLY())
        rows = {"training": document.is_training, "test": document.is_test}
        self.confusions = {
            kind: Confusion(fit, rows[kind]) for kind in self.scores if fit.tree.classes
        }
        self.tallies = {kind: LeafTally(fit, is_test=kind == "test") for kind in self.confusions}
        grown: curves.Grown = {}
        self.own = curves.as_it_stands(fit, progress, grown)
        self.depths = curves.depth_curve(fit, progress)
        self.pruning = curves.pruning_curve(fit, progress, "ccp_alpha", grown)
        self.by_cp = curves.pruning_curve(fit, progress, "cp", grown)
        self.shuffling = shuffled_in_tree(fit, progress)
        self.stability = stability(fit, progress)
        notes.extend(filter(None, [self.own.note]))


def evaluation_json(fit: Fit, options: Namespace, notes: list[str]) -> dict[str, Any]:
    """What `evaluate --json` prints. Adds to `notes`."""
    figures = _Figures(fit, notes)
    training, test = figures.scores["training"], figures.scores.get("test")
    notes.extend(accuracy.about_the_curve(fit.document))
    truths = population.true_shares(fit)
    return {
        "score": figures.own.yardstick.key,
        "training_rows": training.rows,
        **_measured(fit, fit.document.is_training, "training_score", "baseline_score"),
        "training_r_squared": training.r_squared,
        "test_rows": test.rows if test else 0,
        **_measured(fit, fit.document.is_test, "test_score", "test_baseline_score"),
        "test_r_squared": test and test.r_squared,
        "seed": fit.document.sampling.seed,
        "folds": len(figures.own.by_fold),
        "cross_validated_score": _point(figures.own, 0)["cross_validated_score"],
        "classes": fit.tree.classes,
        "confusion": {
            kind: {
                "counts": one.counts.tolist(),
                "precision": one.precisions,
                "recall": one.recalls,
            }
            for kind, one in figures.confusions.items()
        },
        **_costs(figures.tallies, notes),
        "depth_curve": [
            {"max_depth": depth, **_point(figures.depths, place)}
            for place, depth in enumerate(figures.depths.values)
        ],
        "pruning_path": _steps(figures.pruning, "alpha"),
        "best_step": figures.pruning.best,
        "one_standard_error_step": figures.pruning.within_one_error,
        "cp_path": _steps(figures.by_cp, "cp"),
        "best_cp_step": figures.by_cp.best,
        "one_standard_error_cp_step": figures.by_cp.within_one_error,
        "importances": importances(fit.tree),
        "shuffled_importances": figures.shuffling.losses,
        "stability": [
            {"column": one.column, "share": one.share, "thresholds": one.thresholds.tolist()}
            for one in figures.stability.columns
        ],
        "true_shares": None if truths is None else [t if t == t else None for t in truths.tolist()],
        "notes": notes,
    }


def _costs(tallies: dict[str, LeafTally], notes: list[str]) -> dict[str, Any]:
    """The keys about costs, which are all null for regression."""
    found: dict[str, Any] = dict.fromkeys(("training_cost", "test_cost", "positive", "roc"))
    if not tallies:
        return found
    found |= {f"{kind}_cost": float(tally.own.cost) for kind, tally in tallies.items()}
    *_, (kind, tally) = tallies.items()
    classes = tally.fit.tree.classes
    found["positive"] = classes[tally.positive]
    if roc := tally.roc:
        points = np.column_stack([roc.false_rates, roc.true_rates]).tolist()
        found["roc"] = {"rows": kind, "points": points, "auc": roc.area}
    elif len(classes) == 2:
        notes.append(outcomes.about_the_roc(tally))
    return found


def _cost_lines(tally: LeafTally) -> Iterator[str]:
    yield ""
    yield tr("With {name} as the positive class", name=tally.fit.tree.classes[tally.positive])
    lines = outcomes.compared(tally).items()
    scores = [[name, *(figure.text for figure in figures)] for name, figures in lines]
    yield from aligned([["", *outcomes.headings()], *scores])


def _measured(fit: Fit, among: Mask, own: str, baseline: str) -> dict[str, float | None]:
    """The tree's score on these rows and its baseline's, under these keys."""
    marking = Marking(Yardstick.of(fit.document), fit.data, np.flatnonzero(among))
    guesses: dict[str, Any] = {own: fit.predictions[among], baseline: fit.baseline}
    return {key: marking.score_of(guess) if among.any() else None for key, guess in guesses.items()}


def _steps(curve: curves.Curve, key: str) -> list[dict[str, float | None]]:
    return [
        {key: value, "leaves": int(curve.leaves[place]), **_point(curve, place)}
        for place, value in enumerate(curve.values)
    ]


def _path_lines(curve: curves.Curve, step: Message) -> Iterator[str]:
    marks = {tr("best"): curve.best, tr("one standard error"): curve.within_one_error}
    for place, value in enumerate(curve.values):
        marked = "".join(f"  ← {mark}" for mark, at in marks.items() if at == place)
        tree = step(value=localised(f"{value:<12.6g}"), leaves=whole(curve.leaves[place]).ljust(4))
        yield f"{tree} {accuracy.reading(curve, place)}{marked}"


def _point(curve: curves.Curve, place: int) -> dict[str, float | None]:
    series = {
        "training_score": curve.training,
        "test_score": curve.test,
        "cross_validated_score": curve.validated,
    }
    return {name: None if own is None else float(own[place]) for name, own in series.items()}


def evaluation_lines(fit: Fit, options: Namespace, notes: list[str]) -> Iterator[str]:
    """What `evaluate` prints. Adds to `notes`."""
    figures, task = _Figures(fit, notes), fit.tree.task
    scores = [
        [accuracy.rows_name(own), *accuracy.score_cells(own)] for own in figures.scores.values()
    ]
    yield from aligned([["", *accuracy.score_headings(task)], *scores])
    if (yardstick := figures.own.yardstick).key != task.score_key:
        yield tr("Cross-validation and the curves go by: {measure}", measure=yardstick.name)
    if (validated := figures.own.validated) is not None:
        yield tr_n(
            "Cross-validated ({count} fold, seed {seed}): {score}",
            "Cross-validated ({count} folds, seed {seed}): {score}",
            len(figures.own.by_fold),
            seed=str(fit.document.sampling.seed),
            score=figures.own.yardstick.text(validated[0]),
        )
    for kind, confusion in figures.confusions.items():
        yield from ("", _CONFUSION_HEADINGS[kind]())
        lines = [
            [name, *map(whole, counts), accuracy.share(recall)]
            for name, counts, recall in zip(
                confusion.classes, confusion.counts, confusion.recalls, strict=True
            )
        ]
        precisions = [tr("Precision"), *map(accuracy.share, confusion.precisions), ""]
        yield from aligned([["", *confusion.classes, tr("Recall")], *lines, precisions])
        yield from _cost_lines(figures.tallies[kind])
    if len(fit.tree.classes) == 2:
        yield from ("", outcomes.about_the_roc(LeafTally.of(fit)))
    yield from ("", tr("By max depth"))
    yield from accuracy.about_the_curve(fit.document)
    for place, depth in enumerate(figures.depths.values):
        yield f"{accuracy.setting_text(depth):<5} {accuracy.reading(figures.depths, place)}"
    yield from ("", tr("Pruning path"))
    yield from _path_lines(figures.pruning, Message("alpha {value} leaves {leaves}"))
    yield from ("", tr("Pruning path by cp"))
    yield from _path_lines(figures.by_cp, Message("cp {value} leaves {leaves}"))
    yield from ("", tr("Share of the total gain"))
    yield from aligned([[name, percent(share, 1)] for name, share in importances(fit.tree).items()])
    yield f"\n{accuracy.draws(figures.stability)}"
    yield from aligned(
        [
            [one.column or tr("no question"), percent(one.share, 1), accuracy.first_questions(one)]
            for one in figures.stability.columns
        ]
    )

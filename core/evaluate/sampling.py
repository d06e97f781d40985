"""Seeded, stratified draws of test rows and folds."""

from dataclasses import dataclass, replace

import numpy as np

from core.arrays import Ints
from core.document.document import Document, Edit
from core.document.records import LARGEST_SEED
from core.errors import InputError
from core.evaluate.scores import Predictor
from core.language import tr, tr_n
from core.tree.dataset import Dataset
from core.words import percent, quoted


def hold_out(document: Document, share: float, seed: int) -> Edit:
    """Draw the test rows afresh. They are then kept by id, whatever else is edited."""
    sampling = replace(document.sampling, test_share=share, seed=seed)
    if share == 0:
        after = replace(document, sampling=sampling, test_ids=document.test_ids[:0])
        return Edit(tr("Hold out no rows"), after)
    data = Dataset.of(document.table, document.settings.criterion.task)
    rows = np.flatnonzero(~document.is_case & ~document.is_left_out)
    if len(rows) < 2:
        raise InputError(tr("It takes at least two rows with a target to hold one out."))
    rows = _stratified(data, rows, seed)
    wanted = min(max(round(share * len(rows)), 1), len(rows) - 1)
    # Evenly spaced along the strata, so each gives its share to within one row.
    chosen = rows[(2 * np.arange(wanted) + 1) * len(rows) // (2 * wanted)]
    after = replace(document, sampling=sampling, test_ids=document.table.row_ids[np.sort(chosen)])
    return Edit(tr("Hold out {share} (seed {seed})", share=percent(share), seed=str(seed)), after)


def reshuffle(document: Document) -> Edit:
    """Move on to the next seed."""
    return set_seed(document, next_seed(document.sampling.seed))


def set_seed(document: Document, seed: int) -> Edit:
    """Use this seed, and draw the test rows again if a share is held out."""
    if document.sampling.test_share:
        return hold_out(document, document.sampling.test_share, seed)
    return Edit(
        tr("Seed {seed}", seed=str(seed)),
        replace(document, sampling=replace(document.sampling, seed=seed)),
    )


def set_folds(document: Document, folds: int) -> Edit:
    """Cross-validate with this many folds."""
    sampling = replace(document.sampling, folds=folds)
    return Edit(tr("Use {count} folds", count=folds), replace(document, sampling=sampling))


def next_seed(seed: int) -> int:
    """The seed after this one; after the largest comes 1."""
    return seed % LARGEST_SEED + 1


@dataclass(frozen=True)
class Folds:
    """The parts for cross-validation, and any note on them."""

    parts: list[tuple[Ints, Ints]]  # (rows to train on, rows to score); empty if there are too few
    note: str


def folds_of(predictor: Predictor) -> Folds:
    """Folds of its training rows only: as many as are asked for, if every class can be in each."""
    sampling, data = predictor.document.sampling, predictor.data
    rows = _stratified(data, np.flatnonzero(predictor.document.is_training), sampling.seed)
    if len(rows) < 2:
        return Folds([], tr("One training row is too few to cross-validate."))
    count, note = min(sampling.folds, len(rows)), ""
    if count < sampling.folds:
        note = tr(
            "{count} folds, not {wanted}: there are only {count} training rows.",
            count=count,
            wanted=sampling.folds,
        )
    sizes = np.bincount(data.labels[rows]).tolist() if data.classes else []
    for name, size in zip(data.classes, sizes, strict=False):
        if size and max(size, 2) < count:
            count = max(size, 2)
            note = tr_n(
                "{folds} folds, not {wanted}: {name} has only {count} training row.",
                "{folds} folds, not {wanted}: {name} has only {count} training rows.",
                size,
                folds=count,
                wanted=sampling.folds,
                name=quoted(name),
            )
    fold = np.arange(len(rows)) % count
    return Folds([(rows[fold != part], rows[fold == part]) for part in range(count)], note)


def _stratified(data: Dataset, rows: Ints, seed: int) -> Ints:
    """Shuffled, then grouped by class, or by bands of the target."""
    # RandomState's stream is frozen, so a seed means the same rows in every NumPy version.
    rows = np.random.RandomState(seed).permutation(rows)
    return rows[np.argsort(data.task.strata(data.actual[rows]), kind="stable")]

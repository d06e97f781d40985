"""Seeded, stratified draws of test rows and folds."""

from dataclasses import dataclass, replace

import numpy as np

from core.arrays import Ints
from core.document.document import Document, Edit
from core.document.records import LARGEST_SEED
from core.errors import InputError
from core.fit import Fit
from core.tree.dataset import Dataset
from core.words import counted, percent, quoted


def hold_out(document: Document, share: float, seed: int) -> Edit:
    """Draw the test rows afresh. They are then kept by id, whatever else is edited."""
    sampling = replace(document.sampling, test_share=share, seed=seed)
    if share == 0:
        after = replace(document, sampling=sampling, test_ids=document.test_ids[:0])
        return Edit("Hold out no rows", after)
    data = Dataset.of(document.table, document.settings.is_regression)
    rows = np.flatnonzero(~document.is_case & ~document.is_left_out)
    if len(rows) < 2:
        raise InputError("It takes at least two rows with a target to hold one out.")
    rows = _stratified(data, rows, seed)
    wanted = min(max(round(share * len(rows)), 1), len(rows) - 1)
    # Evenly spaced along the strata, so each gives its share to within one row.
    chosen = rows[(2 * np.arange(wanted) + 1) * len(rows) // (2 * wanted)]
    after = replace(document, sampling=sampling, test_ids=document.table.row_ids[np.sort(chosen)])
    return Edit(f"Hold out {percent(share)} (seed {seed})", after)


def reshuffle(document: Document) -> Edit:
    return set_seed(document, next_seed(document.sampling.seed))


def set_seed(document: Document, seed: int) -> Edit:
    if document.sampling.test_share:
        return hold_out(document, document.sampling.test_share, seed)
    return Edit(f"Seed {seed}", replace(document, sampling=replace(document.sampling, seed=seed)))


def set_folds(document: Document, folds: int) -> Edit:
    sampling = replace(document.sampling, folds=folds)
    return Edit(f"Use {folds} folds", replace(document, sampling=sampling))


def next_seed(seed: int) -> int:
    return seed % LARGEST_SEED + 1


@dataclass(frozen=True)
class Folds:
    parts: list[tuple[Ints, Ints]]  # (rows to train on, rows to score); empty if there are too few
    note: str


def folds_of(fit: Fit) -> Folds:
    """Folds of the training rows only."""
    sampling, tree = fit.document.sampling, fit.tree
    rows = _stratified(tree.data, np.flatnonzero(fit.document.is_training), sampling.seed)
    if len(rows) < 2:
        return Folds([], "One training row is too few to cross-validate.")
    count, cause = min(sampling.folds, len(rows)), f"there are only {len(rows)} training rows"
    for name, size in zip(tree.classes, tree.counts[0].tolist(), strict=True):
        if size and max(size, 2) < count:
            count, cause = max(size, 2), f"{quoted(name)} has only {counted(size, 'training row')}"
    fold = np.arange(len(rows)) % count
    note = f"{count} folds, not {sampling.folds}: {cause}." if count < sampling.folds else ""
    return Folds([(rows[fold != part], rows[fold == part]) for part in range(count)], note)


def _stratified(data: Dataset, rows: Ints, seed: int) -> Ints:
    """Shuffled, then grouped by class, or by bands of the target."""
    # RandomState's stream is frozen, so a seed means the same rows in every NumPy version.
    rows = np.random.RandomState(seed).permutation(rows)
    if data.classes:
        strata = data.labels[rows]
    else:
        bands = min(max(len(rows) // 10, 1), 10)
        values = data.values[rows]
        strata = np.searchsorted(np.sort(values), values) * bands // len(rows)
    return rows[np.argsort(strata.astype(np.int8), kind="stable")]

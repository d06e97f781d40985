"""Large trees send rows down a level at a time, and large tables are scored on every core."""

import numpy as np
import pytest

from core.evaluate import curves, stability
from core.fit import fit
from core.progress import Progress
from core.tree import tree as trees
from tests.tables import document_from, random_document, random_method, smooth_data


@pytest.mark.parametrize(
    "drawn", [random_document, lambda seed: random_method(seed, is_pruned=True)]
)
def test_rows_reach_the_same_leaves_by_level_as_by_question(drawn, monkeypatch):
    for seed in range(60):
        grown = fit(drawn(seed))
        tree, rows = grown.tree, np.arange(len(grown.table))
        swapped = {tree.data.features[0].id: rows[::-1]}
        found = []
        for least in (10**9, 0):
            monkeypatch.setattr(trees, "_WORTH_ROUTING_BY_LEVEL", least)
            found.append([tree.route(rows, grown.table), tree.route(rows, swapped=swapped)])
        assert np.array_equal(*found)


def test_threads_and_shared_trees_change_no_figure(monkeypatch):
    grown, found = fit(document_from(*smooth_data(0, 120))), []
    for least, shared in ((10**12, None), (0, {})):
        monkeypatch.setattr(curves, "_CELLS_WORTH_THREADS", least)
        monkeypatch.setattr(stability, "_CELLS_WORTH_THREADS", least)
        lines = [
            curves.as_it_stands(grown, Progress(), shared),
            curves.pruning_curve(grown, Progress(), "cp", shared),
            curves.depth_curve(grown, Progress()),
        ]
        firsts = [one.questions for one in stability.stability(grown, Progress()).columns]
        found.append(([one.by_fold.tolist() for one in lines], firsts))
    assert found[0] == found[1]

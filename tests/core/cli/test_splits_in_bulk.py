"""`splits` words its thresholds in bulk, and must print what wording each alone would."""

import json
from argparse import Namespace

import numpy as np
import pytest

from core.cli import bulk, splits
from core.explain.arithmetic import four_places, score_text
from core.fit import fit
from core.language import speaking, tr
from core.tree.candidates import Candidates
from core.words import vector
from tests.tables import document_of, random_document


def awkward(seed):
    """With every size of number, and names that look like the parts of a question."""
    draw = np.random.default_rng(seed)
    names = ["0.123456789", "0,123456789 or blank", '"threshold": 1.0', "größe"]
    columns = {
        name: [
            None if draw.random() < 0.1 * place else float(x) for x in draw.normal(size=30) * size
        ]
        for place, (name, size) in enumerate(zip(names, (1e-7, 1, 1e4, 1e18), strict=True))
    }
    return document_of(columns | {"y": draw.choice(["a", "b"], 30).tolist()})


@pytest.mark.parametrize("code", ["en", "de"])
def test_each_candidate_reads_as_it_would_alone(code, monkeypatch):
    monkeypatch.setattr(bulk, "_LINES_AT_ONCE", 7)
    for document in (*map(random_document, range(40)), *map(awkward, range(3))):
        grown, options = fit(document), Namespace(node=1)
        candidates = Candidates(grown.tree, 0)
        with speaking(code):
            lines = list(splits.splits_lines(grown, options, []))[2:-1]
            for line, one in zip(lines, candidates, strict=True):
                scores = [score_text(grown.tree, 0, x) for x in (one.weighted_impurity, one.gain)]
                cells = " ".join([one.question.text, vector(one.sizes), *scores]).split()
                assert line.split()[: len(cells)] == cells
                is_tie = bool(candidates.rivals(1)) and candidates.is_level(one)
                assert line.endswith(tr("tie")) == is_tie
            each = [splits._candidate_json(one, by_ratio=candidates.by_ratio) for one in candidates]
            printed = "".join(splits.splits_json(grown, options, []))
            assert printed == json.dumps({"candidates": each})


def test_numbers_are_written_in_bulk_as_one_at_a_time():
    draw = np.random.default_rng(0)
    edges = [0.0, 1e-4, 1e-3, 1e16, 9999999999999998.0, 1e15, 1 / 32, 5e-324, 3.0]
    wide = draw.normal(size=2_000) * 10.0 ** draw.integers(-9, 20, 2_000)
    values = np.concatenate([edges, wide, draw.random(2_000) / 100])
    assert bulk.reprs(values) == [*map(repr, values.tolist())]
    texts, places = bulk.rounded_texts(four_places, values)
    assert [texts[place] for place in places] == [*map(four_places, values.tolist())]
    assert bulk.reprs(values[:0]) == bulk.rounded_texts(str, values[:0]).texts == []

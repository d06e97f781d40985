import pytest

from core.explain.arithmetic import WorkedSplit
from core.fit import fit
from core.tree.candidates import Candidates
from tests.tables import random_method


@pytest.mark.parametrize("first_seed", [0, 100])
def test_counts_read_from_a_columns_order_are_those_of_asking_each_row(first_seed):
    checked = 0
    for seed in range(first_seed, first_seed + 30):
        tree = fit(random_method(seed)).tree
        for node in range(min(len(tree), 4)):
            candidates = Candidates(tree, node)
            for one in candidates:
                if (counts := candidates.class_counts(one)) is not None:
                    known, asked = (
                        WorkedSplit(tree, node, one.question, c) for c in (counts, None)
                    )
                    assert [mix.counts for mix in known.mixes] == [
                        mix.counts for mix in asked.mixes
                    ]
                    checked += 1
    assert checked > 50

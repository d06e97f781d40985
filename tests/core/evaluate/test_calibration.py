import numpy as np
import pytest
from pytest import approx
from scipy.stats import binomtest

from core.document import cost_edits, tree_edits
from core.evaluate import sampling
from core.evaluate.calibration import calibration
from core.fit import fit
from core.formats.samples import open_sample


def held_out(sample, depth=5):
    document = tree_edits.change_setting(open_sample(sample), "max_depth", depth).document
    return fit(sampling.hold_out(document, 0.3, 1).document)


@pytest.mark.parametrize(("sample", "positive"), [("credit", 0), ("penguins", None)])
def test_each_leaf_s_shares_and_interval(sample, positive):
    grown = held_out(sample)
    figures, tree, document = calibration(grown), grown.tree, grown.document
    for leaf in tree.leaves:
        own = tree.labels[leaf] if positive is None else positive
        here, has_it = grown.leaf_of_row == leaf, grown.data.labels == own
        tested, place = has_it[here & document.is_test], figures.place_of(leaf)
        assert (place is None) == (len(tested) == 0)
        if place is not None:
            share = has_it[here & document.is_training].mean()
            low, high = binomtest(tested.sum(), len(tested)).proportion_ci(method="wilson")
            assert figures.training_shares[place] == approx(share)
            assert (figures.rows[place], figures.test_shares[place]) == (len(tested), tested.mean())
            assert [end[place] for end in figures.intervals] == approx([low, high])
            assert figures.holds[place] == (low <= share <= high)
    assert len(figures.leaves) + figures.untested == len(tree.leaves)
    assert (np.diff(figures.training_shares) >= 0).all()


def test_there_is_none_without_test_rows_or_classes():
    assert calibration(fit(open_sample("credit"))) is None
    assert calibration(held_out("auto_mpg")) is None


def test_it_follows_the_chosen_positive_class():
    rarer = held_out("credit")
    other = calibration(fit(cost_edits.set_positive(rarer.document, "good").document))
    assert other.positive == 1
    assert other.training_shares == approx(1 - calibration(rarer).training_shares[::-1])

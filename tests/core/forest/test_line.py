import numpy as np
import pytest
from pytest import approx
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.preprocessing import StandardScaler

from core.evaluate.sampling import hold_out
from core.forest.line import fit_line
from core.formats.samples import open_sample
from tests.tables import document_of, random_method


def peer_inputs(document):
    training, blocks = document.is_training, []
    for column in document.table.features:
        if column.is_cut:
            known = column.values[training & ~column.blanks]
            filled = np.where(column.blanks, known.mean() if len(known) else 0, column.values)
            scaled = StandardScaler().fit(filled[training, None]).transform(filled[:, None])
            blocks.append(scaled * (len(set(known)) > 1))
        else:
            blocks.append(column.codes[:, None] == np.unique(column.codes[training]))
    return np.hstack(blocks).astype(float)


def check_against_the_peer(document):
    line, x, training = fit_line(document), peer_inputs(document), document.is_training
    ours, y = line.vectors(line.cells), line.data.actual[training]
    if document.settings.is_regression:
        peer = LinearRegression().fit(x[training], y)
        assert ours[training, 0] == approx(peer.predict(x[training]), abs=1e-5)
    elif len(set(y)) > 1:
        peer = LogisticRegression(tol=1e-9, max_iter=10_000).fit(x[training], y)
        assert ours[:, peer.classes_] == approx(peer.predict_proba(x), abs=2e-4)
    else:
        assert set(line.predictions) == set(y)


@pytest.mark.parametrize("sample", ["penguins", "credit", "iris", "titanic", "auto_mpg", "zoo"])
def test_the_line_is_scikit_learns_on_the_samples(sample):
    check_against_the_peer(hold_out(open_sample(sample), 0.3, 1).document)


@pytest.mark.parametrize("seed", range(60))
def test_the_line_is_scikit_learns_on_awkward_little_tables(seed):
    check_against_the_peer(random_method(seed))


def test_huge_values_and_a_far_case_overflow_nothing():
    line = fit_line(
        document_of({"x": [-1e300, -9e299, 9e299, 1e300, 1.7e308], "y": [*"aabb", None]})
    )
    assert line.predictions.tolist() == [0, 0, 1, 1, 1]
    line = fit_line(document_of({"x": [1e-300, 2e-300, 1e300], "y": [*"ab", None]}))
    assert line.predictions.tolist() == [0, 1, 1]

"""The questions on scores, costs and pruning, against scikit-learn and plain counting."""

import random
import re
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from pytest import approx
from sklearn import metrics
from sklearn.tree import DecisionTreeClassifier

from core.document import tree_edits
from core.errors import InputError
from core.evaluate.curves import pruning_curve
from core.evaluate.sampling import hold_out
from core.fit import fit
from core.formats.samples import open_sample
from core.progress import Progress
from core.teach import marking
from core.teach.goals import Goals
from core.teach.kinds import ASK_KINDS, GOALS
from core.teach.lesson_file import LessonStep
from core.teach.schema import read
from core.workspace.workspace import Workspace
from tests.core.edit_sequences import with_awkward_names
from tests.core.hand_runner import HandRunner
from tests.tables import random_document

KINDS = [*ASK_KINDS][[*ASK_KINDS].index("test_score") :]


def grown(sample, share=0.3, **settings):
    document = hold_out(open_sample(sample), share, 1).document
    return fit(replace(document, settings=document.settings.updated(settings)))


def asked(own, kind, **keys):
    return read({"ask": {"kind": kind, **keys}}, LessonStep).ask.exercise(own)


def answer(own, kind, **keys):
    return marking.read_number(asked(own, kind, **keys).answer)


def truth_and_said(own, rows="test"):
    among = own.document.is_test if rows == "test" else own.document.is_training
    return own.data.actual[among], own.predictions[among]


@pytest.mark.parametrize("rows", ["training", "test"])
@pytest.mark.parametrize(("sample", "depth"), [("credit", 1), ("credit", 4), ("penguins", 3)])
def test_the_matrix_and_its_scores(sample, depth, rows):
    own = grown(sample, max_depth=depth, costs=[["bad", "good", 3]] * (sample == "credit"))
    pair, names = truth_and_said(own, rows), own.tree.classes
    for (line, place), count in np.ndenumerate(metrics.confusion_matrix(*pair)):
        assert answer(own, "cell", actual=names[line], predicted=names[place], rows=rows) == count
    assert answer(own, "accuracy", rows=rows) == approx(metrics.accuracy_score(*pair), abs=1e-4)
    for kind, score in (("recall", metrics.recall_score), ("precision", metrics.precision_score)):
        found = [answer(own, kind, rows=rows, **{"class": name}) for name in names]
        assert found == approx(score(*pair, average=None), abs=1e-4)


@pytest.mark.parametrize(
    ("sample", "score"),
    [("credit", metrics.accuracy_score), ("auto_mpg", metrics.root_mean_squared_error)],
)
def test_the_test_score(sample, score):
    own = grown(sample)
    assert answer(own, "test_score") == approx(score(*truth_and_said(own)), abs=1e-4)


def test_costs_are_added_up_row_by_row():
    own = grown("penguins", max_depth=1)
    names = own.tree.classes
    prices = {(names[1], names[0]): Fraction(7, 2), (names[0], names[2]): 4}
    costs = [[*pair, str(price)] for pair, price in prices.items()]

    def total(truth, said):
        pairs = zip(truth, said, strict=True)
        return sum(prices.get((names[a], names[b]), a != b) for a, b in pairs)

    truth, said = truth_and_said(own)
    assert answer(own, "total_cost", costs=costs) == total(truth, said)
    assert answer(own, "total_cost", costs=costs, always=names[2]) == total(truth, said * 0 + 2)
    for node in range(len(own.tree)):
        truth = own.data.labels[own.tree.rows(node)]
        cheapest = min(range(3), key=lambda label: total(truth, [label] * len(truth)))
        assert asked(own, "cheaper_label", node=node + 1, costs=costs).answer == names[cheapest]


@pytest.mark.parametrize("name", ["bad", "good"])
def test_the_leaves_above_the_cutoff_are_those_that_say_the_class(name):
    own = grown("credit", max_depth=5, costs=[["bad", "good", 7], ["good", "bad", 2.1]])
    cutoff, place = answer(own, "cutoff", **{"class": name}), own.tree.classes.index(name)
    assert ((own.tree.probabilities[:, place] > cutoff) == (own.tree.labels == place)).all()


def test_the_weakest_links_alpha_is_scikit_learns_first():
    own = grown("iris", share=0)
    cells = np.array([[*map(float, one.texts())] for one in own.table.features]).T
    peer = DecisionTreeClassifier(max_depth=3, random_state=0)
    alphas = peer.cost_complexity_pruning_path(cells, own.data.labels).ccp_alphas
    node = int(asked(own, "pruned_first").answer[1:])
    assert answer(own, "branch_worth", node=node) == approx(alphas[1], rel=1e-3)


@pytest.mark.parametrize(("by", "setting"), [("alpha", "ccp_alpha"), ("cp", "cp")])
@pytest.mark.parametrize("sample", ["credit", "auto_mpg"])
def test_the_weakest_link_goes_at_the_value_that_is_asked_for(sample, by, setting):
    own = grown(sample, **{setting: 1e-9})
    node = int(asked(own, "pruned_first", by=by).answer[1:])
    value = answer(own, "branch_worth", by=by, node=node)
    before, after = (grown(sample, **{setting: value * times}).tree for times in (0.99, 1.01))
    assert len(before) == len(own.tree)
    assert after.is_leaf[after.find(own.tree.address(node - 1))]


@pytest.mark.parametrize("one_error", [False, True])
@pytest.mark.parametrize("sample", ["credit", "simulated", "penguins", "auto_mpg", "iris"])
def test_the_best_size_follows_from_the_figures_that_are_given(sample, one_error):
    own = grown(sample, max_depth=4)
    exercise, sign = asked(own, "best_size", one_error=one_error), (-1) ** own.tree.is_regression
    figures = [[*map(float, re.findall(r"\d[\d.]*\d|\d", line))] for line in exercise.given[1:]]
    margin = figures.pop()[0] if one_error else 0
    best = max(sign * score for _, _, score in figures)
    leaves = min(size for size, _, score in figures if sign * score >= best - margin)
    curve = pruning_curve(own, Progress())
    assert int(exercise.answer) == leaves
    assert leaves == curve.leaves[curve.within_one_error if one_error else curve.best]


@pytest.mark.parametrize("seed", range(25))
def test_any_table_gives_a_sound_question_or_a_reason(seed):
    document = with_awkward_names(random_document(seed), random.Random(seed))
    with suppress(InputError):
        document = hold_out(document, 0.3, seed).document
    own = fit(document)
    for kind in KINDS:
        try:
            exercise = asked(own, kind)
        except InputError as error:
            assert str(error)
            continue
        assert exercise.judge(exercise.answer).is_right, exercise.text
        assert not exercise.judge("no idea").is_attempt
        assert exercise.veil.locked and exercise.working
        assert not exercise.choices or any(
            exercise.judge(one.key).is_right for one in exercise.choices
        )


@pytest.mark.parametrize(
    ("sample", "ask", "cause"),
    [
        ("churn", {"kind": "test_score"}, "No rows are held out"),
        ("churn", {"kind": "recall", "rows": "test"}, "No rows are held out"),
        ("churn", {"kind": "cell", "actual": "left"}, "no class “left”"),
        ("churn", {"kind": "total_cost", "costs": [["left", "stay", 2]]}, "no class “left”"),
        ("churn", {"kind": "cutoff", "costs": [["churn", "stay", -1]]}, "negative"),
        ("churn", {"kind": "branch_worth", "node": 3}, "is a leaf"),
        ("pooling", {"kind": "precision", "class": "Review"}, "No row counts"),
        ("pooling", {"kind": "pruned_first"}, "two branches"),
        ("iris", {"kind": "cutoff"}, "two classes"),
        ("zoo", {"kind": "accuracy"}, "too large"),
        ("auto_mpg", {"kind": "accuracy"}, "needs classes"),
        ("churn", {"kind": "choice", "text": "?", "choices": ["a", "a"], "answer": 1}, "different"),
        ("churn", {"kind": "choice", "text": "?", "choices": ["a", "b"], "answer": 0}, "from 1"),
    ],
)
def test_a_question_that_cannot_be_put_says_why(sample, ask, cause):
    with pytest.raises(InputError, match=cause):
        asked(fit(open_sample(sample)), **ask)


def test_a_wrong_choice_gets_its_own_hint():
    keys = {"text": "?", "choices": ["x", "y", "z"], "answer": 2, "hints": ["Not x."]}
    exercise = asked(fit(open_sample("churn")), "choice", **keys, hide=True)
    assert [exercise.judge(key).feedback for key in "ABC"] == ["Not x.", "Right.", "Not quite."]
    assert exercise.veil.locked


@pytest.mark.parametrize(
    ("goal", "near", "beyond"),
    [  # Of 300 test rows it gets 212 right, and 25 of the 48 that it calls bad.
        ("test_share_at_least", 0.3, 0.31),
        ("test_accuracy_at_least", 0.706, 0.707),
        ("precision_at_least", 0.52, 0.53),
        ("cost_at_most", 88, 87),
    ],
)
def test_goals_on_the_test_rows(goal, near, beyond):
    document = grown("credit").document
    workspace = Workspace(HandRunner(), document)
    met = [read({goal: one}, Goals).are_met(workspace, document) for one in (near, beyond)]
    assert met == [True, False]


def test_a_test_accuracy_needs_test_rows_that_are_on_show():
    goals, workspace = Goals(test_accuracy_at_least=0), Workspace(HandRunner(), open_sample("iris"))
    assert not goals.are_met(workspace, workspace.document)
    workspace.attempt(hold_out, 0.3, 1)
    assert goals.are_met(workspace, workspace.document)
    workspace.attempt(tree_edits.change_setting, "by_hand", True)
    assert not goals.are_met(workspace, workspace.document)


def test_every_key_is_described():
    assert {*GOALS} == {*Goals.__struct_encode_fields__}
    for kind in ASK_KINDS.values():
        assert [*kind.keys] == [*kind.shape.__struct_encode_fields__]

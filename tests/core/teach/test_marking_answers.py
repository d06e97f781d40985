import random
import re
from contextlib import suppress
from dataclasses import replace

import numpy as np
import pytest
from pytest import approx

from core.document.counts import Counts
from core.errors import InputError
from core.fit import fit
from core.formats.opening import open_source
from core.formats.samples import open_sample, samples
from core.formats.tables.options import ImportOptions
from core.formats.tables.source import Source
from core.teach import marking, practice
from core.teach.asking import AskLands
from core.teach.exercise import written_answer
from core.teach.lesson_file import LessonStep
from core.teach.schema import read
from core.teach.slips import Slip
from core.teach.split_exercises import best_first_question
from core.tree.costs import Cost, Costs
from core.tree.criteria import Criterion
from core.tree.pins import Pin
from core.tree.settings import Settings
from tests.core.edit_sequences import with_awkward_names
from tests.oracle import Oracle
from tests.tables import document_of, random_document


def exercise_for(ask, grown):
    step = read({"ask": ask}, LessonStep)
    return step.ask.exercise(grown)


def asked(sample, kind, **keys):
    return exercise_for({"kind": kind, **keys}, fit(open_sample(sample)))


@pytest.mark.parametrize(
    ("sample", "kind", "keys", "right", "wrong"),
    [
        ("inspections", "vector", {}, "18/40 35% 0,2", "0.45 0.35 0.21"),
        ("inspections", "vector", {"order": ["High", "Low", "Moderate"]}, ".2 .45 .35", "0 0 0"),
        ("tied_leaf", "label", {"node": 2, "tie_rule": "last"}, "class2", "Class 3"),
        ("service_requests", "compare", {}, "routine 10 %", "Review 0.1"),
        ("service_requests", "compare", {}, "Routine,0.1", "none,0.1"),
        ("service_requests", "compare", {}, "Routine, 1 / 10", "Routine, 0,2"),
        ("pooling", "pooled", {}, "68/100", "0.686"),
        ("pooling", "average", {"class": "Review"}, "0,35", "0.65"),
        ("churn", "impurity", {}, "4/9", "0.45"),
        ("play_tennis", "impurity", {}, "0.94", "0.9"),
        ("churn", "weighted_impurity", {"question": "visits <= 1.5"}, "4/15", "2/9"),
        ("play_tennis", "gain", {"column": "Wind"}, "0.0481", "0.0292"),
        ("churn", "best_question", {}, "late_payment<=0.5?", "visits ≤ 1.5"),
        ("churn", "lands", {"row": "H"}, "Leaf #4", "5"),
    ],
)
def test_answers_worked_with_a_pencil(sample, kind, keys, right, wrong):
    judge = asked(sample, kind, **keys).judge
    assert (judge(right).is_right, judge(wrong).is_right) == (True, False)
    assert not judge("").is_attempt and not judge("no idea").is_attempt


BANK = {"costs": [["bad", "good", 5]]}
SLIPS = {
    Slip.AVERAGE_FOR_POOLED: ("pooling", "pooled", {}, "0.65"),
    Slip.POOLED_FOR_AVERAGE: ("pooling", "average", {}, "0.68"),
    Slip.WRONG_ORDER: ("inspections", "vector", {}, "0.2, 0.35, 0.45"),
    Slip.LABEL_FOR_VECTOR: ("inspections", "vector", {}, "low"),
    Slip.VECTOR_FOR_LABEL: ("inspections", "label", {}, "(0.45, 0.35, 0.2)"),
    Slip.COUNTS_FOR_SHARES: ("inspections", "vector", {}, "18 14 8"),
    Slip.UNWEIGHTED_IMPURITY: ("churn", "weighted_impurity", {"question": "visits ≤ 1.5"}, "0.32"),
    Slip.GAIN_FOR_IMPURITY: ("play_tennis", "weighted_impurity", {}, "0.2467"),
    Slip.IMPURITY_FOR_GAIN: ("play_tennis", "gain", {}, "0.6935"),
    Slip.SQUARES_ONLY: ("churn", "impurity", {}, "5/9"),
    Slip.NATURAL_LOG: ("play_tennis", "impurity", {}, "0.6518"),
    Slip.TIE_RULE: ("tied_leaf", "label", {"node": 2}, "Class 2"),
    Slip.SAME_VECTOR: ("service_requests", "compare", {}, "Routine 0"),
    Slip.MAJORITY_FOR_CHEAPEST: ("inspections", "label", {}, "Low"),
    Slip.RULE_FOR_CHOSEN: ("inspections", "label", {}, "Low"),
    Slip.LABEL_NOT_SHARED: ("service_requests", "compare", {}, "∅; 0,1"),
    Slip.GAP_MISCOUNTED: ("service_requests", "compare", {}, "Routine; 0.9"),
    Slip.SMALLER_CLASS: ("inspections", "label", {}, "High"),
    Slip.SUM_IS_NOT_ONE: ("inspections", "vector", {}, "0,45; 0,35; 0,4"),
    Slip.WRONG_TURN: ("churn", "lands", {"row": "H"}, "#3"),
    Slip.NOT_THE_BEST: ("churn", "best_question", {}, "visits ≤ 1.5"),
    Slip.PERCENT_SIGN: ("pooling", "pooled", {}, "68"),
    Slip.ROUNDED: ("play_tennis", "impurity", {}, "0.9"),
    # Of 300 bad borrowers it calls 150 bad, and of 700 good ones 85.
    Slip.CELL_SWAPPED: ("credit", "cell", {"actual": "good"}, "150"),
    Slip.TOTAL_FOR_CELL: ("credit", "cell", {"actual": "good"}, "235"),
    Slip.COUNT_FOR_SHARE: ("credit", "accuracy", {}, "765"),
    Slip.ERROR_FOR_ACCURACY: ("credit", "accuracy", {}, "23.5%"),
    Slip.ONE_CLASS_ONLY: ("credit", "accuracy", {}, "150/1000"),
    Slip.PRECISION_FOR_RECALL: ("credit", "recall", {}, "150/235"),
    Slip.RECALL_FOR_PRECISION: ("credit", "precision", {}, "150/300"),
    Slip.ACCURACY_FOR_CLASS: ("credit", "recall", {}, "0.765"),
    Slip.OVER_ALL_ROWS: ("credit", "precision", {"class": "good"}, "0.615"),
    Slip.COSTS_SWAPPED: ("credit", "total_cost", BANK, "575"),
    Slip.MISTAKES_FOR_COST: ("credit", "total_cost", BANK, "235"),
    Slip.MEAN_FOR_TOTAL: ("credit", "total_cost", BANK, "0.835"),
    Slip.HALF_FOR_CUTOFF: ("credit", "cutoff", BANK, "1/2"),
    Slip.ODDS_FOR_CUTOFF: ("credit", "cutoff", BANK, "1/5"),
    Slip.TRAINING_FOR_TEST: ("simulated", "test_score", {}, "231/300"),
    Slip.ALL_FOR_TEST: ("simulated", "test_score", {}, "458/600"),
    Slip.NO_ROOT: ("auto_mpg", "test_score", {}, "29.8"),
    # Three leaves take the root's Gini of 4/9, or its 2 mistakes, to none.
    Slip.WHOLE_SAVING: ("churn", "branch_worth", {}, "4/9"),
    Slip.ALL_THE_LEAVES: ("churn", "branch_worth", {}, "4/27"),
    Slip.SAVING_FOR_CP: ("play_tennis", "branch_worth", {"by": "cp"}, "5/4"),
    Slip.STRONGEST_LINK: ("credit", "pruned_first", {}, "#7"),
    Slip.BEST_ON_TRAINING: ("simulated", "best_size", {}, "94"),
    Slip.BEST_FOR_SIMPLEST: ("simulated", "best_size", {"one_error": True}, "10"),
    Slip.SIMPLEST_FOR_BEST: ("simulated", "best_size", {}, "7"),
}
OVERGROWN = {"settings": Settings(max_depth=None)}
MADE_POSSIBLE_BY = {
    Slip.NO_ROOT: {
        "settings": Settings(criterion=Criterion.SQUARED_ERROR, max_depth=0),
        "test_ids": np.array([0]),
    },
    Slip.BEST_ON_TRAINING: OVERGROWN,
    Slip.BEST_FOR_SIMPLEST: OVERGROWN,
    Slip.SIMPLEST_FOR_BEST: OVERGROWN,
    Slip.MAJORITY_FOR_CHEAPEST: {"settings": Settings(costs=Costs((Cost("High", "Low", 9),)))},
    Slip.RULE_FOR_CHOSEN: {"pins": (Pin((), None, "High"),)},
}


@pytest.mark.parametrize("slip", Slip, ids=lambda slip: slip.name)
def test_each_slip_is_recognised(slip):
    sample, kind, keys, typed = SLIPS[slip]
    grown = fit(replace(open_sample(sample), **MADE_POSSIBLE_BY.get(slip, {})))
    assert exercise_for({"kind": kind, **keys}, grown).judge(typed).slip is slip


@pytest.mark.parametrize("typed", ["1/4", " 1 / 4 ", ".25", "0,25", "25 %", "2/8 = 0.25", "2.5e-1"])
def test_the_forms_of_a_number(typed):
    assert marking.read_number(typed) == 0.25


@pytest.mark.parametrize("typed", ["", "1/0", "nan", "inf", "1/2/3", "half", "%"])
def test_what_is_no_number(typed):
    assert marking.read_number(typed) is None


@pytest.mark.parametrize(
    "typed", ["(0.6, 0.4)", "0,6 0,4", "0,6; 0,4", "0.6,0.4", "0,6,0,4", "[3 / 5, 40 %]"]
)
def test_the_forms_of_a_vector(typed):
    assert marking.read_numbers(typed, 2) == [0.6, 0.4]


def assert_stated_answers_are_right(document, draw):
    grown = fit(document)
    for make in practice.KINDS.values():
        with suppress(InputError):
            exercise = make(grown, draw)
            assert exercise.judge(exercise.answer).is_right, exercise.text


@pytest.mark.parametrize("seed", range(60))
def test_the_stated_answer_is_judged_right(seed):
    draw = random.Random(seed)
    assert_stated_answers_are_right(with_awkward_names(random_document(seed), draw), draw)


@pytest.mark.parametrize(
    "document",
    [
        *map(open_sample, samples()),
        *(
            document_of({"x": [*"ppqqq"], "y": [n * unit for n in (1, 2, 4, 8, 23)]}, **own)
            for unit in (1e-9, 1234567.891, 1.234567e20)
            for own in [{"criterion": "squared_error"}]
        ),
        Counts(("1", "no,", "none"), ("A", "B"), ((1, 5, 1), (1, 3, 2))).document(),
    ],
)
def test_the_stated_answer_is_judged_right_on_samples_and_extremes(document):
    assert_stated_answers_are_right(document, random.Random(1))


@pytest.mark.parametrize("seed", range(6))
def test_columns_named_by_letters_are_not_confused_with_the_options(seed):
    columns = {"A": [*"ppqq"], "b": [*"pqpq"], "C": [*"pqqq"], "y": [*"nnyy"]}
    tree = fit(document_of(columns, multiway=True)).tree
    exercise = best_first_question(tree, random.Random(seed))
    assert [exercise.judge(name).is_right for name in "AbC"] == [True, False, False]
    for mark, name in re.findall(r"(?m)^(\w+)\.  (\w):", exercise.text):
        assert exercise.judge(mark).is_right == (name == "A")


@pytest.mark.parametrize("seed", range(40))
def test_answers_against_the_oracle(seed):
    document = random_document(seed, max_depth=1, min_gain=0)
    grown, oracle = fit(document), Oracle(document)

    def answer(kind):
        return marking.read_number(exercise_for({"kind": kind}, grown).answer)

    whole = oracle.impurity(oracle.rows)
    assert answer("impurity") == approx(oracle.as_shown(whole), abs=1e-4)
    if len(grown.tree) > 1:
        best = oracle.winners(oracle.rows)[0]
        assert answer("gain") == approx(oracle.as_shown(best.gain), abs=1e-4)
        assert answer("weighted_impurity") == approx(oracle.as_shown(whole - best.gain), abs=1e-4)
        values = [
            [oracle.y[r] == oracle.classes[0] if oracle.classes else oracle.y[r] for r in rows]
            for rows in best.branches[:2]
        ]
        pooled = sum(map(sum, values)) / sum(map(len, values))
        assert answer("pooled") == approx(float(pooled), abs=1e-4)
        average = sum(sum(own) / len(own) for own in values) / 2
        assert answer("average") == approx(float(average), abs=1e-4)


def test_sharing_a_class_called_none_is_not_sharing_no_label():
    document = Counts(("none", "soft"), ("A", "B"), ((3, 1), (1, 3))).document()
    judge = exercise_for({"kind": "compare"}, fit(document)).judge
    assert (judge("neither 0.5").is_right, judge("none 0.5").is_right) == (True, False)


@pytest.mark.parametrize(
    ("answer", "right", "wrong"),
    [
        (
            "A and C",
            ["C and A", "c,a", "C & A", "C+A", "C A", "C; A.", "C, and A"],
            ["A", "CA", "A and B", "A and A", "A, C and C", "A or C", "A and not C"],
        ),
        ("A or C", ["C or A", "c/a"], ["A and C", "C"]),
        ("late payment, visits and 4+", ["4+ visits Late Payment"], ["4, visits, late payment"]),
        ("R & D, and sales", ["sales + R&D"], ["sales"]),
        ("the yes branch", ["The Yes branch."], ["branch the yes"]),
        ("2 and 5", ["5, 2", "5 2.0"], ["25", "2.5", "2 and 50"]),
        ("12 rows", ["12.0 rows"], ["1 2 rows", "120 rows"]),
        ("0.6, 0.4", ["(3/5, 40%)"], ["0.4, 0.6"]),
        ("(Low, High)", ["low high", "[Low; High]"], ["High, Low"]),
        ("visits ≤ 30", ["visits<=30.0"], ["visits ≤ 3", "visits ≤ 3.0"]),
        ([2, 0.5], ["2.0", "1/2", "50%"], ["2.5"]),
        ([3, "three"], ["3.0", "Three"], ["four", "4"]),
        (1250, ["1,250", "1 250"], ["1.25"]),
        ("1,250", ["1250", "1,250"], ["125"]),
        ("12 500", ["12500", "12,500"], ["12"]),
        ("1.585", ["1,585"], ["1585"]),
        ("visits <= 30", ["visits ≤ 30", "Visits<=30"], ["visits >= 30", "age <= 30", "30"]),
        ("3/6 = 0.5", ["0.5", "1/2"], ["3"]),
    ],
)
def test_the_ways_to_type_a_written_answer(answer, right, wrong):
    judge = exercise_for({"text": "Which?", "answer": answer}, None).judge
    assert {typed: judge(typed).is_right for typed in right + wrong} == {
        typed: typed in right for typed in right + wrong
    }


@pytest.mark.parametrize(
    ("cells", "right", "other"),
    [
        ([1, 2, 4, 5], ["x ≤ 3.0", "X<=3,00", "x > 3"], ["x ≤ 30", "x ≤ 0.3", "x ≤ 1.50"]),
        ([0, 0, 1, 1], ["x <= .5"], ["x <= 5"]),
        (
            [*"pqrs"],
            ["x is q or p", "x = q, p?", "x is s or r"],
            ["x is p", "x is p or r", "p or q"],
        ),
    ],
)
def test_the_ways_to_type_a_question(cells, right, other):
    grown = fit(document_of({"x": cells, "y": [*"nnyy"]}))
    judge = exercise_for({"kind": "best_question"}, grown).judge
    assert [typed for typed in right + other if judge(typed).is_right] == right
    for typed in right:
        gain = exercise_for({"kind": "gain", "question": typed}, grown)
        assert marking.read_number(gain.answer) == 0.5


def test_a_name_that_could_be_either_of_two_is_not_guessed():
    typed = ("yes", "YES", "NO", "1.0")
    found = [marking.named(text, ["Yes", "yes", "no", "1"]) for text in typed]
    assert found == ["yes", None, "no", "1"]


def test_a_count_is_not_asked_for_as_a_percentage():
    assert written_answer("How many?", ["85"]).form == "A number."
    assert "percentage" in written_answer("How likely?", ["1"]).form


def test_a_row_with_words_among_numbers_lands_where_the_tree_puts_it():
    hours = [*map(str, range(30)), "about 7"]
    text = "\n".join(["hours,tired", *(f"{one},{place < 9}" for place, one in enumerate(hours))])
    grown = fit(open_source(Source.from_text("Survey", text), ImportOptions()).document)
    assert grown.table.named("hours").strays[30]
    exercise = AskLands(row="31").exercise(grown)
    assert exercise.answer == "#3"
    assert "hours = blank" in exercise.text

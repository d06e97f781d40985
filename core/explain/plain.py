"""What the Simple level says in place of scores, vectors and formulas."""

from collections.abc import Sequence
from functools import partial
from math import sqrt

from core.evaluate.scores import Scores, all_scores
from core.explain.level import Level
from core.fit import Fit
from core.language import Message, tr, tr_as, tr_n, whole
from core.table.columns import NumberColumn
from core.table.columns.base import Wording, or_blank, with_question_mark, yes_or_no
from core.table.columns.cuts import CutQuestion
from core.table.columns.numbers import ThresholdQuestion
from core.tree.criteria import Criterion
from core.tree.tasks import REGRESSION, Task
from core.tree.tree import Tree
from core.words import in_a_row, measure, percent

WITHOUT_A_TREE = Message("With no tree, you would always guess {guess}.")


def rows(count: int) -> str:
    """As in "11 rows"."""
    return tr_n("{count} row", "{count} rows", count)


def mistakes(count: int) -> str:
    """As in "6 mistakes"."""
    return tr_n("{count} mistake", "{count} mistakes", count) if count else tr("all right")


def typical_miss(tree: Tree, node: int) -> str:
    """How far a regression node's rows are from its mean."""
    return measure(sqrt(tree.impurities[node]), 2)


def percentages(tree: Tree, node: int) -> str:
    """As in "bird 45%, fish 55%", for the classes that it has."""
    shares = zip(tree.classes, tree.probabilities[node].tolist(), strict=True)
    return in_a_row(f"{name} {percent(share)}" for name, share in shares if share)


def standing(tree: Tree, node: int) -> str:
    """How well the node's prediction suits its rows, as in "5 of 11 right"."""
    size = int(tree.sizes[node])
    if not size:
        return rows(size)
    if tree.is_regression:
        return tr("{rows}, off by about {miss}", rows=rows(size), miss=typical_miss(tree, node))
    return tr("{right} of {rows} right", right=tree.decisions[node].count, rows=size)


def status(fit: Fit, *, with_test: bool = True) -> str:
    """As in "10 of 16 right", and the same for the test rows."""
    return " · ".join(_score(one) for one in all_scores(fit) if with_test or not one.is_test)


def score_name(task: Task) -> str:
    """What its score measures."""
    return tr("Off by about") if task is REGRESSION else tr_as("correct", "Right")


def criteria(in_use: Criterion) -> list[tuple[str, Criterion]]:
    """The scores by what they look for. One entry stands for all the measures of impurity."""
    others = [
        (tr("Fewest mistakes"), Criterion.MISTAKES),
        (tr("Smallest error"), Criterion.SQUARED_ERROR),
    ]
    is_other = any(one is in_use for _, one in others)
    return [(tr("Least mixed"), Criterion.GINI if is_other else in_use), *others]


def score_lines(scores: Sequence[Scores]) -> list[list[str]]:
    """A table: the rows, the tree's score and the score without a tree, for each set of rows."""
    task = scores[0].task
    written = partial(measure, places=2) if task is REGRESSION else percent
    return [
        [tr("Rows"), *(whole(one.rows) for one in scores)],
        [score_name(task), *(written(one.score) for one in scores)],
        [tr("With no tree"), *(written(one.baseline) for one in scores)],
    ]


def _score(scores: Scores) -> str:
    if scores.task is REGRESSION:
        score = tr("off by about {miss}", miss=measure(scores.score, 2))
    else:
        right = round(scores.score * scores.rows)
        score = tr("{right} of {rows} right", right=right, rows=scores.rows)
    return tr("test rows: {score}", score=score) if scores.is_test else score


def wording(tree: Tree, node: int, level: Level, places: int | None = None) -> Wording:
    """The node's question and its answers, as its card has them at this level.

    With `places`, a threshold is shortened towards so many decimals.
    """
    question = tree.question(node)
    assert question is not None
    if answers := no_and_yes(tree, node, level):
        return Wording(with_question_mark(question.name), tuple(answers))
    if places is not None and isinstance(question, ThresholdQuestion):
        question = question.shortened(tree.column(node), places)
    return question.on_card(tree.column(node))


def condition(tree: Tree, node: int, branch: int, level: Level) -> str:
    """What is true of the rows that leave the node by this branch."""
    question = tree.question(node)
    assert question is not None
    if answers := no_and_yes(tree, node, level):
        return tr("{column} is {values}", column=question.name, values=answers[branch])
    return question.condition(branch)


def no_and_yes(tree: Tree, node: int, level: Level) -> Sequence[str]:
    """Each branch's answer, if a column of 0 and 1 is to ask just its name; otherwise empty.

    A question that names another value than the search's 0.5 stays as the user worded it.
    """
    question, column = tree.question(node), tree.column(node)
    if not (
        level is Level.SIMPLE
        and isinstance(question, CutQuestion)
        and isinstance(column, NumberColumn)
        and question.cut_at == 0.5
        and column.ordering.count == 2
        and column.span == (0, 1)
    ):
        return ()
    answers = [yes_or_no(branch == question.low_branch) for branch in range(2)]
    if question.blanks_to is not None:
        answers[question.blanks_to] = or_blank(answers[question.blanks_to])
    return answers

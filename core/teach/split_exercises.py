"""Questions about growing and following a tree: impurity, candidates and cases."""

import math
import random
from collections.abc import Mapping

from core.errors import InputError
from core.explain import node as about
from core.explain.arithmetic import Mix, WorkedSplit, about_the_weights, four_places, result
from core.explain.splits import about_the_winner
from core.explain.trace import trace
from core.fit import Fit
from core.language import Message, tr, tr_n
from core.table.columns.base import Question
from core.table.columns.categories import category_text
from core.teach import marking
from core.teach.exercise import (
    HIDE_ANSWERS,
    HIDE_QUESTIONS,
    Choice,
    Exercise,
    Reply,
    addresses,
    counts_text,
    letters,
)
from core.teach.leaf_exercises import holds
from core.teach.marking import RIGHT, WRONG
from core.teach.slips import Slip
from core.tree.candidates import Candidate, Candidates
from core.tree.criteria import Criterion
from core.tree.tree import Tree
from core.words import in_a_row, in_full, listed, measure, node_name, quoted, sentences, vector

NO_QUESTION = Message("No question can part this table's rows.")
_MISTAKES_LEFT = Message("How many mistakes are left, if each branch says its largest class?")
_MOST_OPTIONS = 5

_LONGEST_LISTED = 45  # letters


def give_the_impurity(tree: Tree, node: int) -> Exercise:
    """Ask for a node's impurity, by the tree's own criterion."""
    mix = Mix.of(tree, tree.rows(node))
    impurity, given = float(mix.score), sentences(holds(tree, node), about_the_weights(tree))
    if mix.criterion is Criterion.GINI:
        prompt, slips = tr("What is its Gini impurity?"), [(Slip.SQUARES_ONLY, 1 - impurity)]
    elif mix.criterion is Criterion.MISTAKES:
        prompt, slips = tr("How many mistakes does it make, if it says its largest class?"), []
    elif not tree.is_regression:
        prompt = tr("What is its entropy, in bits?")
        slips = [(Slip.NATURAL_LOG, impurity * math.log(2))]
    else:
        prompt, slips = tr("What is its mean squared error?"), []
        if mix.values:
            title, values = about.title(tree, node), listed([*map(in_full, mix.values)])
            given = tr("{node} holds the values {values}.", node=title, values=values)
        else:
            squares = tr(
                "Their squared deviations from it add up to {sum}.", sum=measure(mix.squares)
            )
            given = sentences(given, squares)
    return Exercise(
        prompt=prompt,
        judge=marking.number_judge(impurity, slips),
        given=(given,),
        form=marking.number_form(),
        answer=result(mix.score),
        working=tuple(mix.worked_alone.splitlines()),
        about=addresses(tree, node),
        veil=HIDE_ANSWERS,
    )


def score_a_question(
    tree: Tree, node: int, question: Question, *, as_gain: bool = False
) -> Exercise:
    """Ask for the weighted impurity that a question leaves at a node, or for its gain."""
    worked, name = WorkedSplit(tree, node, question), tree.settings.criterion.impurity.in_sentence()
    weighted, own = worked.score, Mix.of(tree, tree.rows(node)).score
    total = sum(float(mix.impurity) for mix in worked.mixes)
    unweighted = (total, total / len(worked.mixes))
    steps = worked.steps() if as_gain else worked.weighing()
    if as_gain:
        right, prompt = (
            max(own - weighted, 0.0),
            tr("What is its gain in {impurity}?", impurity=name),
        )
        slips = [
            (Slip.IMPURITY_FOR_GAIN, float(weighted)),
            *((Slip.UNWEIGHTED_IMPURITY, own - one) for one in unweighted),
        ]
    else:
        right, prompt = weighted, tr("What is its weighted {impurity}?", impurity=name)
        slips = [
            *((Slip.UNWEIGHTED_IMPURITY, one) for one in unweighted),
            (Slip.GAIN_FOR_IMPURITY, float(own - weighted)),
        ]
    if tree.settings.criterion is Criterion.MISTAKES:
        prompt = tr("How many mistakes does it save?") if as_gain else _MISTAKES_LEFT()
        slips = []  # nothing is weighted, and the others' hints speak of impurity
    asked = quoted(question.text, most=None)
    given = [tr("{question} parts node {node} like this.", question=asked, node=node_name(node))]
    given += [
        _branch_in_words(tree, *branch) for branch in zip(worked.labels, worked.mixes, strict=True)
    ]
    given += filter(None, [about_the_weights(tree)])
    if as_gain and tree.is_regression:
        given.append(tr("Its own mean squared error is {error}.", error=measure(own)))
    return Exercise(
        prompt=prompt,
        judge=marking.number_judge(float(right), slips),
        given=tuple(given),
        form=marking.number_form(),
        answer=result(right),
        working=tuple(sentences(f"{step.what}.", step.how) for step in steps),
        about=addresses(tree, node, *tree.children(node)),
        veil=HIDE_ANSWERS,
    )


def best_first_question(tree: Tree, draw: random.Random) -> Exercise:
    """Ask for the best of some candidates. Any that ties for best is right, on the list or not."""
    candidates = Candidates(tree, 0)
    if (winner := candidates.winner) is None:
        raise InputError(NO_QUESTION())
    options = _options(candidates, winner)
    draw.shuffle(options)
    level = [winner, *candidates.rivals(200)]
    worse = marking.slipped(Slip.NOT_THE_BEST)
    verdicts = {one.question.text: RIGHT if one in level else worse for one in (*options, *level)}
    given, working, choices = [], [], []
    if tree.classes:
        order = tr("Counts are in class order {order}.", order=vector(tree.classes))
        given.append(sentences(order, about_the_weights(tree)))
    # A multiway question is just its column's name, and textbooks call columns A, B and C.
    texts = [leader.question.text for leader in candidates.leaders]
    for letter, one in zip(letters(texts), options, strict=False):
        worked = WorkedSplit(tree, 0, one.question)
        verdicts[letter] = RIGHT if one in level else worse
        answers = worked.labels if tree.settings.multiway else (tr("yes"), tr("no"))
        sides = in_a_row(
            _branch_in_brief(*side) for side in zip(answers, worked.mixes, strict=True)
        )
        if one.cuts > 1:
            sides = in_a_row([sides, tr("one of {count} allowed cuts", count=one.cuts)])
        choices.append(Choice(letter, f"{one.question.text}:\n{sides}"))
        line = worked.weighted_line
        if candidates.by_ratio:
            line = tr("{working}; gain ratio {ratio}", working=line, ratio=four_places(one.ratio))
        working.append(f"{letter}.  {line}")
    prompt, scored = _by_its_score(tree, candidates, winner)
    working += [tr("Best: {answer}", answer=scored), about_the_winner(candidates)]
    form = tr("Its letter, or the question itself.")

    def judge(text: str) -> marking.Verdict:
        meant = marking.names_like(text, verdicts) or [
            one.question.text for one in (*options, *level) if marking.asks(text, one.question)
        ]
        found = {verdicts[name] for name in meant}
        return found.pop() if len(found) == 1 else marking.unreadable(form)

    return Exercise(
        prompt=prompt,
        judge=judge,
        given=tuple(given),
        form=form,
        answer=winner.question.text,
        working=tuple(working),
        veil=HIDE_QUESTIONS,
        reply=Reply.CHOICE,
        choices=tuple(choices),
    )


def _by_its_score(tree: Tree, candidates: Candidates, winner: Candidate) -> tuple[str, str]:
    """The prompt that asks for the winner, and a sentence that gives it with its score."""
    question, impurity = winner.question.text, tree.settings.criterion.impurity.in_sentence()
    if candidates.by_ratio:
        score = four_places(winner.ratio)
        return (
            tr("Which is the best first question, by gain ratio?"),
            tr("{question}, with gain ratio {score}.", question=question, score=score),
        )
    score = result(WorkedSplit(tree, 0, winner.question).score)
    if tree.settings.criterion is Criterion.MISTAKES:
        return (
            tr("Which first question leaves the fewest mistakes?"),
            tr("{question}, which leaves {score}.", question=question, score=score),
        )
    return (
        tr("Which is the best first question, by weighted {impurity}?", impurity=impurity),
        tr(
            "{question}, with weighted {impurity} {score}.",
            question=question,
            impurity=impurity,
            score=score,
        ),
    )


def where_it_lands(fit: Fit, typed: Mapping[int, str], row_name: str | None = None) -> Exercise:
    """Ask in which leaf a case lands. `typed` has its cells, by column id."""
    tree, walk = fit.tree, trace(fit, typed)
    cells = [
        f"{column.name} = {typed.get(column.id) or category_text(None)}"
        for column in tree.asked_columns
    ]
    values = listed(cells)
    # A survey's questions, or "row 1" and names of several words, would run together in a sentence.
    names = (row_name or "", *(column.name for column in tree.asked_columns))
    if cells and (max(map(len, cells)) > _LONGEST_LISTED or any(" " in name for name in names)):
        head = tr("The answers of {row}:", row=row_name) if row_name else tr("A new case:")
        given = "\n".join([head, *(f"• {cell}" for cell in cells)])
    elif row_name is None:  # practice, which needs a tree that asks something
        given = tr("A new case has {values}.", values=values)
    elif values:
        given = tr("{row} has {values}.", row=row_name, values=values)
    else:
        given = tr("{row} has no value that the tree asks about.", row=row_name)
    form = tr("The leaf's number.")

    def judge(text: str) -> marking.Verdict:
        if (number := marking.read_leaf_number(text)) is None:
            return marking.unreadable(form)
        if number == walk.leaf + 1:
            return RIGHT
        if not (number.is_integer() and 1 <= number <= len(tree)):
            return WRONG
        if not tree.is_leaf[node := int(number) - 1]:
            remark = tr("{node} asks a question. Go on down to a leaf.", node=node_name(node))
            return marking.Verdict(is_right=None, remark=remark, is_attempt=False)
        fork = max(set(tree.lineage(node)) & set(tree.lineage(walk.leaf)))
        remark = tr("Not that one. Look again at the question in {node}.", node=node_name(fork))
        return marking.Verdict(is_right=False, slip=Slip.WRONG_TURN, remark=remark)

    return Exercise(
        prompt=tr("Follow the tree's questions. In which leaf does it land?"),
        judge=judge,
        given=(given,),
        form=form,
        answer=node_name(walk.leaf),
        working=tuple(walk.steps),
        reply=Reply.LEAF,
        about=addresses(tree, walk.leaf),
        veil=HIDE_ANSWERS,
    )


def _options(candidates: Candidates, winner: Candidate) -> list[Candidate]:
    """The winner and other columns' best, topped up from further down the list."""
    spread = range(0, candidates.count, max(candidates.count // _MOST_OPTIONS, 1))
    pool = [winner, *candidates.leaders, *(candidates[rank] for rank in spread)]
    if candidates.by_ratio:  # one that lost for its low gain would look like the winner here
        pool = [
            one for one in pool if one == winner or one.ratio < winner.ratio - candidates.tolerance
        ]
    return list({one.question: one for one in pool}.values())[:_MOST_OPTIONS]


def _branch_in_words(tree: Tree, label: str, mix: Mix) -> str:
    if not tree.is_regression:
        return tr("{branch}: {counts}", branch=label, counts=counts_text(tree, mix.counts))
    return tr_n(
        "{branch}: {count} row, mean squared error {error}",
        "{branch}: {count} rows, mean squared error {error}",
        mix.size,
        branch=label,
        error=measure(mix.impurity),
    )


def _branch_in_brief(label: str, mix: Mix) -> str:
    if mix.counts:
        return f"{label} {vector(mix.counts)}"
    error = tr("MSE {error}", error=measure(mix.impurity))
    return f"{label} {vector([f'n = {mix.size}', error])}"

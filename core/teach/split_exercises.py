"""Questions about growing and following a tree: impurity, candidates and cases."""

import math
import random
from collections.abc import Mapping
from itertools import chain, count
from string import ascii_uppercase

from core.errors import InputError
from core.explain import node as about
from core.explain.arithmetic import Mix, WorkedSplit, four_places, result
from core.explain.splits import about_the_winner
from core.explain.trace import trace
from core.fit import Fit
from core.table.columns.base import Question
from core.teach import marking
from core.teach.exercise import HIDE_ANSWERS, HIDE_QUESTIONS, Exercise, counts_text
from core.teach.leaf_exercises import holds
from core.teach.marking import RIGHT, WRONG, Slip
from core.tree.candidates import Candidate, Candidates
from core.tree.criteria import Criterion
from core.tree.tree import Tree
from core.words import counted, exact, listed, measure, vector

_MOST_OPTIONS = 5


def give_the_impurity(tree: Tree, node: int) -> Exercise:
    mix = Mix.of(tree, tree.rows(node))
    impurity, given, name, slips = float(mix.impurity), holds(tree, node), "mean squared error", []
    if mix.criterion is Criterion.GINI:
        name, slips = "Gini impurity", [(Slip.SQUARES_ONLY, 1 - impurity)]
    elif not tree.is_regression:
        name, slips = "entropy, in bits", [(Slip.NATURAL_LOG, impurity * math.log(2))]
    elif mix.values:
        given = f"{about.title(tree, node)} holds the values {listed([*map(exact, mix.values)])}."
    else:
        given += f" Their squared deviations from it add up to {measure(mix.squares)}."
    return Exercise(
        f"What is its {name}?",
        marking.number_judge(impurity, slips),
        (given,),
        marking.NUMBER_FORM,
        result(mix.impurity),
        (mix.worked,),
        HIDE_ANSWERS,
    )


def score_a_question(tree: Tree, node: int, question: Question, as_gain: bool = False) -> Exercise:
    worked, name = WorkedSplit(tree, node, question), tree.settings.criterion.impurity.in_sentence()
    weighted, own = worked.weighted_impurity, Mix.of(tree, tree.rows(node)).impurity
    total = sum(float(mix.impurity) for mix in worked.mixes)
    unweighted = (total, total / len(worked.mixes))
    steps = [f"{what}. {how}" for what, how in (worked.steps() if as_gain else worked.weighing())]
    if as_gain:
        right, prompt = max(own - weighted, 0.0), f"What is its gain in {name}?"
        slips = [
            (Slip.IMPURITY_FOR_GAIN, float(weighted)),
            *((Slip.UNWEIGHTED_IMPURITY, own - one) for one in unweighted),
        ]
    else:
        right, prompt = weighted, f"What is its weighted {name}?"
        slips = [
            *((Slip.UNWEIGHTED_IMPURITY, one) for one in unweighted),
            (Slip.GAIN_FOR_IMPURITY, float(own - weighted)),
        ]
    branches = (
        f"{label}: {_in_words(tree, mix)}"
        for label, mix in zip(worked.labels, worked.mixes, strict=True)
    )
    before = [f"Its own mean squared error is {measure(own)}."] * (as_gain and tree.is_regression)
    return Exercise(
        prompt,
        marking.number_judge(float(right), slips),
        (f"“{question.text}” parts node #{node + 1} like this.", *branches, *before),
        marking.NUMBER_FORM,
        result(right),
        tuple(steps),
        HIDE_ANSWERS,
    )


def best_first_question(tree: Tree, draw: random.Random) -> Exercise:
    """Any of the questions that tie for best is right, whether or not it is on the list."""
    candidates = Candidates(tree, 0)
    if (winner := candidates.winner) is None:
        raise InputError("No question can part this table's rows.")
    options = _options(candidates, winner)
    draw.shuffle(options)
    level = [winner, *candidates.rivals(200)]
    verdicts = {one.question.text: RIGHT if one in level else WRONG for one in (*options, *level)}
    given = [f"Counts are in class order {vector(tree.classes)}."] * bool(tree.classes)
    working = []
    # A multiway question is just its column's name, and textbooks call columns A, B and C.
    texts = [leader.question.text for leader in candidates.leaders]
    marks = chain(ascii_uppercase, map(str, count(1)))
    free = (mark for mark in marks if not marking.names_like(mark, texts))
    for letter, one in zip(free, options, strict=False):
        worked = WorkedSplit(tree, 0, one.question)
        verdicts[letter] = RIGHT if one in level else WRONG
        answers = worked.labels if tree.settings.multiway else ("yes", "no")
        sides = (
            f"{label} {_in_brief(mix)}" for label, mix in zip(answers, worked.mixes, strict=True)
        )
        given.append(f"{letter}.  {one.question.text}:  {', '.join(sides)}")
        ratio = f"; gain ratio {four_places(one.ratio)}" * candidates.by_ratio
        working.append(f"{letter}.  {worked.weighted_line}{ratio}")
    name = f"weighted {tree.settings.criterion.impurity.in_sentence()}"
    score = result(WorkedSplit(tree, 0, winner.question).weighted_impurity)
    if candidates.by_ratio:
        name, score = "gain ratio", four_places(winner.ratio)
    form = "Its letter, or the question itself."

    def judge(text: str) -> marking.Verdict:
        meant = marking.names_like(text, verdicts) or [
            one.question.text for one in (*options, *level) if marking.asks(text, one.question)
        ]
        found = {verdicts[name] for name in meant}
        return found.pop() if len(found) == 1 else marking.unreadable(form)

    return Exercise(
        f"Which is the best first question, by {name}?",
        judge,
        tuple(given),
        form,
        winner.question.text,
        (
            *working,
            f"Best: {winner.question.text}, with {name} {score}.",
            about_the_winner(candidates),
        ),
        HIDE_QUESTIONS,
    )


def where_it_lands(fit: Fit, typed: Mapping[int, str], who: str = "A new case") -> Exercise:
    tree, walk = fit.tree, trace(fit, typed)
    values = listed(
        [f"{column.name} = {typed.get(column.id) or 'blank'}" for column in tree.asked_columns]
    )
    form = "The leaf's number."

    def judge(text: str) -> marking.Verdict:
        number = marking.read_number(text.casefold().replace("leaf", "").replace("#", ""))
        return (
            marking.unreadable(form)
            if number is None
            else RIGHT
            if number == walk.leaf + 1
            else WRONG
        )

    return Exercise(
        "Follow the tree's questions. In which leaf does it land?",
        judge,
        (f"{who} has {values or 'no value that the tree asks about'}.",),
        form,
        f"#{walk.leaf + 1}",
        tuple(walk.steps),
        HIDE_ANSWERS,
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


def _in_words(tree: Tree, mix: Mix) -> str:
    if tree.is_regression:
        return f"{counted(mix.size, 'row')}, mean squared error {measure(mix.impurity)}"
    return counts_text(tree, mix.counts)


def _in_brief(mix: Mix) -> str:
    return vector(mix.counts) if mix.counts else f"(n = {mix.size}, MSE {measure(mix.impurity)})"

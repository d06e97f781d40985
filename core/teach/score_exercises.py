"""Questions about how well a tree does: its confusion matrix, its scores, and their cost.

Each states the counts that it needs, since the pages that have its answer are hidden meanwhile.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction

import numpy as np

from core.errors import InputError
from core.evaluate.outcomes import LeafTally, Outcome, Ratio
from core.evaluate.scores import scores_on, training_scores
from core.explain import labels, outcomes
from core.explain.arithmetic import result
from core.fit import Fit
from core.language import Message, tr, tr_n, whole
from core.teach import marking
from core.teach.exercise import HIDE_ANSWERS, Choice, Exercise, Reply, counts_text
from core.teach.leaf_exercises import holds
from core.teach.marking import RIGHT, WRONG, Verdict, slipped
from core.teach.slips import Slip
from core.tree.costs import Costs
from core.tree.cutoffs import cutoff_of
from core.tree.tree import Tree
from core.words import exactly, measure, node_name, quoted

_MOST_CLASSES, _MOST_LEAVES = 6, 5  # that a card has room to list
_TRAINING_ERRORS = Message("Training rows: {rows}. Their squared errors add up to {loss}.")
_TEST_ERRORS = Message("Test rows: {rows}. Their squared errors add up to {loss}.")
_TRAINING_MISTAKES = Message("Training rows: {rows}. The tree is wrong on {wrong}.")
_TEST_MISTAKES = Message("Test rows: {rows}. The tree is wrong on {wrong}.")
_PROMPTS = {
    "accuracy": Message("What is its accuracy on these rows?"),
    "recall": Message("What is its recall for {name}?"),
    "precision": Message("What is its precision for {name}?"),
}


def matrix_cell(tally: LeafTally, actual: int, said: int) -> Exercise:
    """Ask for one count of the matrix: from the leaves if they are few, or from the others."""
    tree, matrix = tally.fit.tree, tally.matrix
    count, names = matrix.item(actual, said), tree.classes
    leaves = [
        (leaf, counts)
        for leaf, counts in zip(tree.leaves.tolist(), tally.counts.tolist(), strict=True)
        if any(counts)
    ]
    if len(leaves) <= _MOST_LEAVES:
        given = [
            tr(
                "Leaf {node} says {label}, and gets {counts}.",
                node=node_name(leaf),
                label=tree.prediction(leaf),
                counts=counts_text(tree, counts),
            )
            for leaf, counts in leaves
        ]
        terms = [counts[actual] for leaf, counts in leaves if tree.labels[leaf] == said]
        working = tr(
            "Add the rows that are {actual}, over the leaves that say {said}: {working}",
            actual=names[actual],
            said=names[said],
            working=_sum(terms, " + ", count),
        )
    else:
        others = [line for line in range(len(names)) if line != actual]
        totals = matrix.sum(axis=0).tolist()
        in_all = tr("In all, the tree says {counts}.", counts=counts_text(tree, totals))
        given = [in_all, *_lines(tally, others)]
        working = tr(
            "Take the other classes from all the rows that it calls {said}: {working}",
            said=names[said],
            working=_sum([totals[said], *matrix[others, said].tolist()], " − ", count),
        )
    slips = [
        (Slip.CELL_SWAPPED, matrix.item(said, actual)),
        (Slip.TOTAL_FOR_CELL, int(matrix[actual].sum())),
        (Slip.TOTAL_FOR_CELL, int(matrix[:, said].sum())),
    ]
    return Exercise(
        prompt=tr(
            "How many rows that are {actual} does the tree call {said}?",
            actual=names[actual],
            said=names[said],
        ),
        judge=marking.number_judge(count, slips),
        given=(_which_rows(tally), *given),
        form=tr("A number."),
        answer=whole(count),
        working=(working,),
        veil=HIDE_ANSWERS,
    )


def matrix_score(tally: LeafTally, score: str, positive: int) -> Exercise:
    """Ask for the accuracy, or for one class's recall or precision."""
    name, own = tally.fit.tree.classes[positive], tally.for_class(positive)
    ratio: Ratio = getattr(own, score)
    if ratio.share is None:
        raise InputError(tr("No row counts towards that score for {name}.", name=quoted(name)))
    hits, rows = own.recall.part, own.accuracy.whole
    slips = {
        "accuracy": [(Slip.ERROR_FOR_ACCURACY, Ratio(rows - ratio.part, rows))],
        "recall": [(Slip.PRECISION_FOR_RECALL, own.precision)],
        "precision": [(Slip.RECALL_FOR_PRECISION, own.recall)],
    }[score]
    if score == "accuracy":
        slips += [(Slip.ONE_CLASS_ONLY, one) for one in (own.recall, Ratio(hits, rows))]
    else:
        slips += [(Slip.ACCURACY_FOR_CLASS, own.accuracy), (Slip.OVER_ALL_ROWS, Ratio(hits, rows))]
    return _share_exercise(
        _PROMPTS[score](name=name),
        ratio,
        slips,
        (_which_rows(tally), *_lines(tally)),
        outcomes.ratios(own, name)[score].working,
    )


def held_out_score(fit: Fit) -> Exercise:
    """Ask for the score on the test rows, with the training rows' figures there to mislead."""
    if not fit.document.is_test.any():
        raise InputError(tr("No rows are held out for testing."))
    trained, test = training_scores(fit), scores_on(fit, fit.document.is_test, is_test=True)
    if fit.tree.is_regression:
        stated = [
            message(rows=one.rows, loss=measure(one.loss))
            for one, message in ((trained, _TRAINING_ERRORS), (test, _TEST_ERRORS))
        ]
        slips = [(Slip.TRAINING_FOR_TEST, trained.score), (Slip.NO_ROOT, test.score**2)]
        return Exercise(
            prompt=tr("What is its root mean squared error (RMSE) on rows that it has not seen?"),
            judge=marking.figure_judge(test.score, slips),
            given=tuple(stated),
            form=marking.figure_form(),
            answer=measure(test.score),
            working=(f"√({measure(test.loss)} ÷ {whole(test.rows)}) = {measure(test.score)}",),
            veil=HIDE_ANSWERS,
        )
    own, seen = (LeafTally(fit, is_test=is_test).own for is_test in (True, False))
    right, rows = own.accuracy
    return _share_exercise(
        tr("What is its accuracy on rows that it has not seen?"),
        own.accuracy,
        [
            (Slip.TRAINING_FOR_TEST, seen.accuracy),
            (Slip.ERROR_FOR_ACCURACY, Ratio(rows - right, rows)),
            (Slip.ALL_FOR_TEST, Ratio(right + seen.accuracy.part, rows + trained.rows)),
        ],
        tuple(
            message(rows=one.rows, wrong=round(one.loss))
            for one, message in ((trained, _TRAINING_MISTAKES), (test, _TEST_MISTAKES))
        ),
        tr("Right: {working}", working=_sum([rows, rows - right], " − ", right)),
        outcomes.ratios(own, "")["accuracy"].working,
    )


def total_cost(tally: LeafTally, costed: Tree, always: int | None) -> Exercise:
    """Ask what the tree's labels, or one label for all, come to under the costs of `costed`."""
    matrix, costs = tally.matrix, costed.settings.costs.matrix(costed.classes)
    given, prompt = _lines(tally), tr("What do its mistakes cost in all?")
    if always is not None:
        sizes, matrix = matrix.sum(axis=1), np.zeros_like(matrix)
        matrix[:, always] = sizes
        given = [tr("They are {counts}.", counts=counts_text(costed, sizes.tolist()))]
        prompt = tr(
            "What would it cost in all to say {label} for every row?", label=costed.classes[always]
        )
    own = Outcome(matrix, tally.positive, costs)
    slips = [
        (Slip.COSTS_SWAPPED, float(Outcome(matrix.T, tally.positive, costs).cost)),
        (Slip.MISTAKES_FOR_COST, float(sum(own.mistakes.values()))),
        (Slip.MEAN_FOR_TOTAL, float(own.cost / tally.rows)),
    ]
    return Exercise(
        prompt=prompt,
        judge=marking.number_judge(float(own.cost), slips),
        given=(_which_rows(tally), *given, _stated_costs(costed)),
        form=tr("A number."),
        answer=exactly(own.cost),
        working=(outcomes.worked_cost(own, exactly(own.cost)).working,),
        veil=HIDE_ANSWERS,
    )


def cheaper_label(tree: Tree, node: int) -> Exercise:
    """Ask which label would cost a node's rows least. Of several that do, any is right."""
    totals, counts = labels.total_costs(tree, node), labels.counts_of(tree, node)
    form = tr("Choose one.")

    def judge(text: str) -> Verdict:
        if (name := marking.named(text, tree.classes)) is None:
            return marking.unreadable(form)
        said = tree.classes.index(name)
        if totals[said] == min(totals):
            return RIGHT
        return slipped(Slip.MAJORITY_FOR_CHEAPEST) if counts[said] == max(counts) else WRONG

    return Exercise(
        prompt=tr("Which label costs least for these rows?"),
        judge=judge,
        given=(holds(tree, node), _stated_costs(tree)),
        form=form,
        answer=tree.classes[totals.index(min(totals))],
        working=(labels.each_cost(tree, node),),
        veil=HIDE_ANSWERS,
        reply=Reply.CHOICE,
        choices=tuple(map(Choice, tree.classes)),
    )


def find_the_cutoff(tree: Tree, positive: int) -> Exercise:
    """Ask for the probability of one class at which both labels cost the same."""
    if len(tree.classes) != 2:
        raise InputError(tr("A cut-off takes exactly two classes."))
    name, other = tree.classes[positive], tree.classes[1 - positive]
    tree.settings.costs.check(tree.classes, for_growing=False)
    (_, missed), (alarm, _) = tree.settings.costs.matrix((name, other))
    cutoff = cutoff_of(tree.settings.costs, name, other)
    slips = [(Slip.COSTS_SWAPPED, float(1 - cutoff)), (Slip.HALF_FOR_CUTOFF, 0.5)]
    slips += [(Slip.ODDS_FOR_CUTOFF, float(alarm / missed))] if missed else []
    costs = {"missed": exactly(missed), "alarm": exactly(alarm)}
    return Exercise(
        prompt=tr("Above what probability of {name} is it cheaper to say {name}?", name=name),
        judge=marking.number_judge(float(cutoff), slips),
        given=(_stated_costs(tree),),
        form=marking.number_form(),
        answer=result(cutoff),
        working=(
            tr(
                "At probability p, saying {other} costs {missed} × p, and saying {name} costs "
                "{alarm} × (1 − p).",
                name=name,
                other=other,
                **costs,
            ),
            tr("They are equal at p = {alarm} ÷ ({alarm} + {missed}).", **costs),
        ),
        veil=HIDE_ANSWERS,
    )


def with_costs(tree: Tree, costs: list[object] | None) -> Tree:
    """The same nodes under costs as a file writes them, or as it is without any."""
    if costs is None:
        return tree
    supposed = Costs.from_plain(costs)
    for name in (name for cost in supposed.listed for name in cost[:2]):
        if name not in tree.classes:
            raise InputError(tr("There is no class {name}.", name=quoted(str(name))))
    return replace(tree, settings=replace(tree.settings, costs=supposed))


def _share_exercise(
    prompt: str,
    ratio: Ratio,
    slips: Iterable[tuple[Slip, Ratio]],
    given: tuple[str, ...],
    *working: str,
) -> Exercise:
    shares = [(slip, one.share) for slip, one in slips if one.share is not None]
    return Exercise(
        prompt=prompt,
        judge=marking.number_judge(
            ratio.part / ratio.whole, [*shares, (Slip.COUNT_FOR_SHARE, ratio.part)]
        ),
        given=given,
        form=marking.number_form(),
        answer=result(Fraction(*ratio)),
        working=working,
        veil=HIDE_ANSWERS,
    )


def _stated_costs(tree: Tree) -> str:
    return labels.stated_costs(tree) or tr("Every mistake costs 1.")


def _which_rows(tally: LeafTally) -> str:
    if tally.is_test:
        return tr_n("There is {count} test row.", "There are {count} test rows.", tally.rows)
    return tr_n("There is {count} training row.", "There are {count} training rows.", tally.rows)


def _lines(tally: LeafTally, actual: Sequence[int] | None = None) -> list[str]:
    """The matrix in words, or these lines of it."""
    tree = tally.fit.tree
    if len(tree.classes) > _MOST_CLASSES:
        raise InputError(
            tr(
                "A matrix of more than {most} classes is too large to ask about.",
                most=_MOST_CLASSES,
            )
        )
    return [
        tr(
            "For those that are {name}, it says {counts}.",
            name=tree.classes[line],
            counts=counts_text(tree, tally.matrix[line].tolist()),
        )
        for line in (range(len(tree.classes)) if actual is None else actual)
    ]


def _sum(terms: Sequence[int], sign: str, total: int) -> str:
    return f"{sign.join(map(whole, terms))} = {whole(total)}" if terms[1:] else whole(total)

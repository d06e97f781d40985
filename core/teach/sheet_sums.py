"""Worksheet questions that are sums: probabilities, pooling, impurity and scoring questions.

Each function gives questions of its kind for as long as it is asked, the likeliest first.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, combinations
from string import ascii_uppercase

import numpy as np

from core.document.document import Document
from core.explain import plain
from core.explain.arithmetic import (
    Mix,
    Number,
    WorkedSplit,
    about_the_weights,
    entropy,
    result,
    share_text,
)
from core.explain.cards import Part, named_count
from core.explain.figure import Blank
from core.explain.level import Level
from core.explain.pooling import Pool
from core.fit import Fit, fit
from core.language import Message, tr
from core.teach.paper import Grid, TreeFigure
from core.teach.sheet_problem import Problem, Secret, group, groups
from core.teach.sheet_stock import Stock, has_ties, is_small, stump
from core.teach.sheet_trees import COUNTED_ROWS
from core.tree.candidates import Candidates
from core.tree.criteria import Criterion
from core.tree.tree import Tree
from core.words import (
    decimals,
    in_a_row,
    in_full,
    listed,
    measure,
    node_name,
    quoted,
    rounded,
    sentences,
    vector,
)

_SCORED_ROWS, _SCORED_NUMBERS = 16, 6
_MOST_OWN_ROWS = 100
_OPTIONS, _MOST_BRANCHES = 3, 4
_CLEAR_LEAD = 0.02  # of the root's impurity: rounding on the way cannot change the winner
_ENTROPIES = Message("Work out the entropy of leaves {first} and {second}, in bits.")
_IMPURITIES = {
    Criterion.GINI: Message("Work out the Gini impurity of leaves {first} and {second}."),
    Criterion.SQUARED_ERROR: Message(
        "Work out the mean and the mean squared error of leaves {first} and {second}."
    ),
    Criterion.MISTAKES: Message(
        "How many mistakes do leaves {first} and {second} make, if each says its largest class?"
    ),
}


def leaf_probabilities(stock: Stock) -> Iterator[Problem]:
    """Give the vectors of mixed leaves."""
    for drawn in _counted_trees(stock):
        tree = drawn.tree
        if not (leaves := _mixed_leaves(tree)):
            continue
        shares = {leaf: [*map(decimals, tree.probabilities[leaf])] for leaf in leaves}
        lines = [[node_name(leaf), *shares[leaf]] for leaf in leaves]
        yield Problem(
            prompt=sentences(
                _introduction(stock, drawn),
                tr("Work out the probability of each class in these leaves."),
            ),
            figure=_counted(stock, drawn),
            grid=Grid([[tr("Leaf"), *tree.classes], *lines], answers=len(tree.classes)),
            working=tuple(_shares_worked(tree, leaf) for leaf in leaves),
            answer=in_a_row(f"{node_name(leaf)}: {vector(shares[leaf])}" for leaf in leaves),
            shows=groups(drawn),
            flaws=0
            if drawn is stock.own
            else max(3 - len({*map(tuple, shares.values())}), 0) + has_ties(tree),
        )


def pool_leaves(stock: Stock) -> Iterator[Problem]:
    """Combine two leaves in both ways, where the ways differ and no node shows the answer."""
    for drawn in _counted_trees(stock):
        tree = drawn.tree
        label = 0 if stock.is_regression else stock.draw.randrange(len(tree.classes))
        for pair in combinations(_mixed_leaves(tree), 2):
            sizes = tree.sizes[list(pair)].tolist()
            if sizes[0] == sizes[1]:
                continue
            slots = {"first": node_name(pair[0]), "second": node_name(pair[1])}
            if stock.is_regression:
                pooled, average, working = _pooled_means(tree, pair)
                prompt = tr(
                    "Take leaves {first} and {second} together. Work out (a) the mean of all their "
                    "rows, pooled, and (b) the unweighted average of their two means.",
                    **slots,
                )
            elif tree.counts[list(pair), label].all():
                both = Pool(tree, pair).combined()[label]
                pooled, average, working = result(both.pooled), result(both.average), both.working
                prompt = tr(
                    "Take leaves {first} and {second} together. Work out the proportion of {name} "
                    "(a) among all their rows, pooled, and (b) as the unweighted average of their "
                    "two proportions.",
                    name=both.name,
                    **slots,
                )
            else:
                continue
            if pooled != average:
                # The counts of two leaves with one parent are pooled on its card.
                is_told = not stock.is_regression and len({*tree.parents[list(pair)]}) == 1
                lines = [[node_name(leaf), vector(tree.counts[leaf].tolist())] for leaf in pair]
                why = tr(
                    "They differ since pooling gives the larger leaf, {leaf}, more weight.",
                    leaf=node_name(pair[sizes[1] > sizes[0]]),
                )
                yield Problem(
                    prompt=sentences(
                        _introduction(stock, drawn), prompt, tr("Why do they differ?")
                    ),
                    figure=stock.figure(drawn) if is_told else _counted(stock, drawn),
                    grid=Grid([[tr("Leaf"), tr("Counts")], *lines]) if is_told else None,
                    lines=4,
                    working=(*working, why),
                    answer=tr("(a) {pooled}; (b) {average}", pooled=pooled, average=average),
                    shows=groups(drawn),
                    flaws=(abs(sizes[0] - sizes[1]) < 3) + (is_told and drawn is not stock.own),
                )


def work_out_impurity(stock: Stock) -> Iterator[Problem]:
    """Score two mixed leaves."""
    for drawn in _stumps(stock):
        tree = drawn.tree
        mixes = {leaf: Mix.of(tree, tree.rows(leaf)) for leaf in _mixed_leaves(tree)[:2]}
        if len({result(mix.score) for mix in mixes.values()}) < 2:
            continue
        first, second = map(node_name, mixes)
        asked = _IMPURITIES.get(tree.settings.criterion, _ENTROPIES)(first=first, second=second)
        verdict = ""
        if tree.settings.criterion is not Criterion.MISTAKES:
            purer = node_name(min(mixes, key=lambda leaf: mixes[leaf].score))
            asked = sentences(asked, tr("Which is purer?"))
            verdict = tr("{leaf} is purer.", leaf=purer)
        scores = in_a_row(f"{node_name(leaf)}: {result(mix.score)}" for leaf, mix in mixes.items())
        yield Problem(
            prompt=sentences(_introduction(stock, drawn), about_the_weights(tree), asked),
            figure=_unlabelled(stock, drawn),
            grid=_values(tree),
            lines=4,
            working=tuple(
                sentences(
                    tr("{node}: {summary}.", node=node_name(leaf), summary=mix.summary), mix.worked
                )
                for leaf, mix in mixes.items()
            ),
            answer=sentences(f"{scores}.", verdict),
            shows=groups(drawn),
            asks=frozenset(group(drawn, tree.rows(leaf)) for leaf in mixes),
            scores=_sums(mixes.values()),
            flaws=_awkward_means(mixes.values()),
        )


def score_a_split(stock: Stock) -> Iterator[Problem]:
    """Work out one question's gain, where every branch is mixed and the gain is not 0."""
    for drawn in _stumps(stock):
        tree = drawn.tree
        if (question := tree.question(0)) is None:
            continue
        worked = WorkedSplit(tree, 0, question)
        if not all(mix.impurity for mix in worked.mixes) or not tree.gains[0]:
            continue
        criterion, gain = tree.settings.criterion, Mix.of(tree, tree.rows(0)).score - worked.score
        asked = tr(
            "Work out the weighted {impurity} that this question leaves, and its gain.",
            impurity=criterion.impurity.in_sentence(),
        )
        answer = tr(
            "It leaves {score}, and gains {gain}.", score=result(worked.score), gain=result(gain)
        )
        if criterion is Criterion.MISTAKES:
            asked = tr(
                "How many mistakes are left after this question, if each branch says its largest "
                "class? How many does it save?"
            )
            answer = tr(
                "It leaves {score}, and saves {gain}.",
                score=result(worked.score),
                gain=result(gain),
            )
        elif criterion.by_ratio:
            asked = sentences(asked, tr("Then work out its gain ratio."))
            answer = sentences(
                answer, tr("Its gain ratio is {ratio}.", ratio=result(_score(worked)))
            )
        yield Problem(
            prompt=sentences(_introduction(stock, drawn), about_the_weights(tree), asked),
            figure=_unlabelled(stock, drawn),
            grid=_values(tree),
            lines=6 + 2 * criterion.by_ratio,
            working=tuple(sentences(f"{step.what}.", step.how) for step in worked.steps()),
            answer=answer,
            shows=groups(drawn),
            asks=groups(drawn),
            scores=_sums(worked.mixes),
            flaws=_awkward_means(worked.mixes) + (tree.gains[0] < _CLEAR_LEAD * tree.impurities[0]),
        )


def best_question(stock: Stock) -> Iterator[Problem]:
    """Choose among a few questions, of which one is clearly best. Simple counts mistakes."""
    for table in _scored_tables(stock, 8):
        if stock.level is Level.SIMPLE:
            counting = table.settings.changed(criterion=Criterion.MISTAKES, grow_for_costs=False)
            table = replace(table, settings=counting)
        root = fit(table)
        if len(options := _options(stock, root)) < 2:
            continue
        best, tree = options[0], root.tree
        stock.draw.shuffle(options)
        criterion, letters = tree.settings.criterion, ascii_uppercase[: len(options)]
        asked, heading = _how_to_choose(criterion)
        lines, working = [], []
        for letter, one in zip(letters, options, strict=True):
            wording = plain.wording(stump(table, one.question).tree, 0, stock.level)
            sides = zip(wording.answers, range(len(one.mixes)), strict=True)
            branches = [
                tr("{branch}: {counts}", branch=answer, counts=_holds(one, side))
                for answer, side in sides
            ]
            lines.append([letter, wording.asked, "\n".join(branches), result(_score(one))])
            working += _option_worked(letter, one)
        letter, question, _, score = lines[options.index(best)]
        # The whole table's are worth meeting, as they are in the window.
        has_pure_branch = not stock.is_whole(root) and not all(
            mix.impurity for one in options for mix in one.mixes
        )
        shown = (
            group(root, one.rows_on(side)) for one in options for side in range(len(one.mixes))
        )
        yield Problem(
            prompt=sentences(stock.source_of(root), about_the_weights(tree), asked),
            grid=Grid([["", tr("Question"), stock.target, heading], *lines], answers=1),
            lines=3 if criterion is Criterion.MISTAKES else 6,
            working=tuple(working),
            answer=tr(
                "{letter}, {question}, with {score}.",
                letter=letter,
                question=quoted(question, None),
                score=score,
            ),
            shows=frozenset(shown),
            asks=frozenset(group(root, best.rows_on(side)) for side in range(len(best.mixes))),
            scores=_sums(mix for one in options for mix in one.mixes),
            secret=Secret(root, best.question),
            flaws=(len(options) < _wanted(stock))
            + (not best.score)
            + has_pure_branch
            + stock.is_cut(root)
            + _awkward_means(mix for one in options for mix in one.mixes),
        )


def no_question(stock: Stock) -> Problem:
    """All that there is to ask of a table that no question can part."""
    table = stock.whole_table()
    return Problem(
        prompt=tr("What is the best first question, and its score? If there is none, say why."),
        grid=stock.listing(table.table, table.table.columns) if table else None,
        lines=3,
        answer=tr("There is none: no question makes these rows less mixed."),
    )


def _mixed_leaves(tree: Tree) -> list[int]:
    return [leaf for leaf in tree.leaves.tolist() if tree.impurities[leaf] > 0]


def _counted_trees(stock: Stock) -> Iterator[Fit]:
    """The document's own first, if its counts are small; but a small table's is a secret."""
    tree = stock.own.tree
    if not is_small(stock.own) and tree.sizes[0] <= _MOST_OWN_ROWS and len(tree.leaves) <= 3:
        yield stock.own
    yield from stock.trees(stock.counted_tables(COUNTED_ROWS), 3, 4)


def _introduction(stock: Stock, drawn: Fit) -> str:
    means = (
        tr("Leaves predict the mean {target}.", target=stock.target) if stock.is_regression else ""
    )
    return sentences(stock.source_of(drawn), stock.about_counts(drawn), means)


def _counted(stock: Stock, drawn: Fit) -> TreeFigure:
    return stock.figure(drawn, Part.N if stock.is_regression else Part.COUNTS)


def _unlabelled(stock: Stock, drawn: Fit) -> TreeFigure:
    """A mean is part of the working, so it is left to write in."""
    if stock.is_regression:
        return stock.figure(drawn, Part.N, blanks=(Blank.LEAVES,))
    return _counted(stock, drawn)


def _scored_tables(stock: Stock, whole_tries: int) -> Iterator[Document]:
    """The whole table, if it is small enough to score by hand; then others."""
    size = _SCORED_NUMBERS if stock.is_regression else _SCORED_ROWS
    whole = stock.whole_table()
    if whole and (not stock.is_regression or len(whole.table) <= size + 2):
        yield from [whole] * whole_tries
    yield from chain(stock.counted_tables(size), stock.counted_tables(size + size // 2))


def _stumps(stock: Stock) -> Iterator[Fit]:
    return stock.trees(_scored_tables(stock, 4), 2, 3)


def _sums(mixes: Iterable[Mix]) -> frozenset[tuple[float, ...]]:
    """Equal for two mixes whose impurity is the very same sum."""
    return frozenset(tuple(sorted(filter(None, mix.counts))) or mix.values for mix in mixes) - {()}


def _awkward_means(mixes: Iterable[Mix]) -> int:
    """How many have a mean that does not end by its second decimal."""
    return sum(measure(mix.mean, 2) != measure(mix.mean, 6) for mix in mixes)


def _values(tree: Tree) -> Grid | None:
    """For regression, where no card can hold them: each leaf's targets."""
    if not tree.is_regression:
        return None
    lines = [
        [node_name(leaf), _in_order(tree.data.values[tree.rows(leaf)].tolist())]
        for leaf in tree.leaves.tolist()
    ]
    return Grid([[tr("Leaf"), tree.data.target.name], *lines])


def _in_order(values: Sequence[float]) -> str:
    return in_a_row(map(in_full, sorted(values)))


def _holds(worked: WorkedSplit, branch: int) -> str:
    tree = worked.tree
    if tree.is_regression:
        return _in_order(tree.data.values[worked.rows_on(branch)].tolist())
    pairs = zip(worked.mixes[branch].counts, tree.classes, strict=True)
    return in_a_row(named_count(count, name) for count, name in pairs if count)


def _shares_worked(tree: Tree, leaf: int) -> str:
    size = int(tree.sizes[leaf])
    pairs = zip(tree.classes, tree.counts[leaf].tolist(), strict=True)
    shares = listed([f"{name} {share_text(count, size)}" for name, count in pairs if count])
    return tr("{node}: {summary}.", node=node_name(leaf), summary=shares)


def _pooled_means(tree: Tree, pair: Sequence[int]) -> tuple[str, str, list[str]]:
    """From the means as the cards round them, since those are all that the pupil has."""
    means = [_as_on_a_card(float(tree.means[leaf])) for leaf in pair]
    sizes = tree.sizes[list(pair)].tolist()
    pooled = measure(float(np.dot(means, sizes)) / sum(sizes))
    average, (first, second) = measure(sum(means) / 2), map(in_full, means)
    weighted = f"({sizes[0]} × {first} + {sizes[1]} × {second}) / {sum(sizes)} = {pooled}"
    working = [
        tr("{name}, pooled: {working}", name=tree.data.target.name, working=weighted),
        tr("Unweighted: {working}", working=f"({first} + {second}) / 2 = {average}"),
    ]
    return pooled, average, working


def _as_on_a_card(mean: float) -> float:
    return float(rounded(mean, 2)) if 0.1 <= abs(mean) < 1e15 else float(f"{mean:.3g}")


def _wanted(stock: Stock) -> int:
    """How many questions to choose among. Squared errors take longer."""
    return _OPTIONS - stock.is_regression


def _score(worked: WorkedSplit) -> Number:
    """What questions are compared by."""
    if not worked.tree.settings.criterion.by_ratio:
        return worked.score
    gain = worked.tree.impurities.item(0) - float(worked.score)
    return max(gain, 0.0) / entropy([mix.weight for mix in worked.mixes])


def _options(stock: Stock, root: Fit) -> list[WorkedSplit]:
    """The search's winner, and then a few that it clearly beats, each with a score of its own."""
    tree, found = root.tree, Candidates(root.tree, 0)
    if found.winner is None or not found.winner.gain or len(found.winner.sizes) > _MOST_BRANCHES:
        return []
    options = [WorkedSplit(tree, 0, found.winner.question)]
    others = [found[stock.draw.randrange(found.count)] for _ in range(6)]
    by_ratio, whole = found.by_ratio, Mix.of(tree, tree.rows(0)).score
    lead = _CLEAR_LEAD * (1 if by_ratio else float(whole))
    for one in (*stock.draw.sample(found.leaders, len(found.leaders)), *others):
        if len(options) < _wanted(stock) and len(one.sizes) <= _MOST_BRANCHES:
            worked = WorkedSplit(tree, 0, one.question)
            behind = float(_score(worked) - _score(options[0])) * (-1 if by_ratio else 1)
            is_new = all(result(_score(worked)) != result(_score(other)) for other in options)
            does_something = one.gain > 0 or tree.settings.criterion is Criterion.MISTAKES
            if behind > lead and is_new and does_something:
                options.append(worked)
    return options


def _how_to_choose(criterion: Criterion) -> tuple[str, str]:
    """The prompt, and the heading of the column of scores."""
    if criterion.by_ratio:
        asked, heading = tr("Work out each question’s gain ratio."), tr("Gain ratio")
    elif criterion is Criterion.MISTAKES:
        asked = tr(
            "Count the mistakes that each question leaves, if each branch says its biggest group."
        )
        heading = criterion.impurity.weighted()
    else:
        name = criterion.impurity.in_sentence()
        asked = tr("Work out each question’s weighted {impurity}.", impurity=name)
        heading = criterion.impurity.weighted()
    return sentences(asked, tr("Which is the best first question?")), heading


def _option_worked(letter: str, worked: WorkedSplit) -> list[str]:
    if worked.tree.settings.criterion is Criterion.MISTAKES:
        return [f"{letter}.  {worked.weighted_line}"]
    steps = worked.steps() if worked.tree.settings.criterion.by_ratio else worked.weighing()
    lines = [sentences(f"{step.what}.", step.how) for step in steps]
    return [f"{letter}.  {lines[0]}", *(f"    {line}" for line in lines[1:])]

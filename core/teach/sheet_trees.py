"""Worksheet questions about following, filling in, labelling and drawing trees.

Each function gives questions of its kind for as long as it is asked, the likeliest first.
"""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import chain, islice

import numpy as np

from core.arrays import Ints
from core.explain import labels, plain
from core.explain.arithmetic import share_text
from core.explain.cards import Part, named_count
from core.explain.figure import Blank
from core.explain.level import Level
from core.fit import Fit, fit
from core.language import tr, tr_n, whole
from core.teach.paper import Grid
from core.teach.sheet_problem import Problem, Secret, groups
from core.teach.sheet_stock import MOST_LEAVES, Stock, about_orders, has_ties, is_small, top_of
from core.tree.costs import Cost, Costs
from core.tree.criteria import Criterion
from core.tree.tree import Tree
from core.words import (
    all_of,
    exactly,
    in_a_row,
    in_full,
    listed,
    measure,
    node_name,
    quoted,
    sentences,
)

_CASES, _SCORED_CASES, _MOST_SCORED_CLASSES = 5, 10, 4
_ROWS, _NUMBER_ROWS, COUNTED_ROWS = 12, 9, 30


def send_cases(stock: Stock) -> Iterator[Problem]:
    """Send these cases down the tree."""
    for drawn in _labelled_trees(stock, stock.own):
        tree, table = drawn.tree, stock.own.table
        rows = _varied(stock, tree, stock.cases(tree, _CASES, with_target=False))
        if len(rows) < 2:
            continue
        leaves = tree.route(rows, table).tolist()
        header, *lines = stock.case_listing(rows, tree.asked_columns).rows
        ends = [[node_name(leaf), _says(tree, leaf)] for leaf in leaves]
        yield Problem(
            prompt=tr(
                "This tree predicts {target}. Send each case down it from the top. Write the "
                "number of the leaf where it lands, and what the tree says.",
                target=quoted(stock.target, None),
            ),
            hint=about_orders(tree.asked_columns),
            figure=stock.figure(drawn),
            is_to_follow=True,
            grid=Grid(
                [[*header, tr("Leaf"), tr("Tree says")], *map(list.__add__, lines, ends)], answers=2
            ),
            working=tuple(
                tr("{case}: {conditions}.", case=line[0], conditions=_path(stock, tree, leaf))
                for line, leaf in zip(lines, leaves, strict=True)
            ),
            answer=in_a_row(f"{line[0]}: {end[0]}" for line, end in zip(lines, ends, strict=True)),
            flaws=(len({*leaves}) < 3) + (len(rows) < _CASES - 1),
        )


def fill_in(stock: Stock) -> Iterator[Problem]:
    """Fill in this tree from this table."""
    size = _NUMBER_ROWS if stock.is_regression else _ROWS
    tables = stock.listed_tables(size)
    if is_small(stock.own):  # whose few trees may all tell another question's answer
        tables = chain(islice(tables, 40), stock.made_up_tables(size))
    for drawn in stock.trees(tables, 3, 2):
        tree = drawn.tree
        if has_ties(tree) or not tree.impurities[0]:
            continue
        grid, leaves = (
            stock.listing(drawn.table, [*tree.asked_columns, tree.data.target]),
            tree.leaves.tolist(),
        )
        has_counts = stock.level is Level.FULL and not stock.is_regression
        show = Part.COUNTS if has_counts else Part.N
        is_mixed = bool(tree.impurities[leaves].any())
        yield Problem(
            prompt=sentences(
                tr("These rows are made up.") if stock.is_made_up(drawn.table) else "",
                _how_to_fill(stock, tree),
                labels.stated_costs(tree),
                stock.about_counts(drawn),
            ),
            hint=about_orders(tree.asked_columns),
            figure=stock.figure(drawn, show, blanks=(Blank.COUNTS, Blank.LEAVES)),
            grid=grid,
            working=tuple(_leaf_worked(tree, leaf, grid) for leaf in leaves),
            answer=_leaf_labels(tree),
            asks=groups(drawn),
            to_label=None if stock.is_made_up(drawn.table) else drawn,
            flaws=2 * (len(leaves) < 3)
            + (not is_mixed)
            + (len({*tree.predictions[leaves]}) < 2)
            + stock.is_cut(drawn)
            + 2 * (stock.is_made_up(drawn.table) and len(stock.rows) >= size),
        )


def confusion_matrix(stock: Stock) -> Iterator[Problem]:
    """Count what the tree says against what is true."""
    data, table = stock.own.data, stock.own.table
    for drawn in _labelled_trees(stock, None):
        tree = drawn.tree
        rows = stock.cases(tree, _SCORED_CASES, with_target=True)
        known = [data.classes.index(name) for name in tree.classes]
        rows = rows[np.isin(data.labels[rows], known)][:_SCORED_CASES]
        if len(rows) < 3 or len(tree.classes) > _MOST_SCORED_CLASSES:
            continue
        rows, classes = stock.mixed_up(rows), tree.classes
        said = tree.labels[tree.route(rows, table)]
        counts = np.zeros((len(classes), len(classes)), np.int64)
        np.add.at(counts, (np.searchsorted(known, data.labels[rows]), said), 1)
        right = int(counts.trace())
        if not 0 < right < len(rows):
            continue
        header, *lines = stock.case_listing(rows, [*tree.asked_columns, data.target]).rows
        lines = [[*line, classes[label]] for line, label in zip(lines, said, strict=True)]
        matrix = [
            ["", *(tr("says {name}", name=name) for name in classes)],
            *(
                [tr("is {name}", name=name), *map(whole, line)]
                for name, line in zip(classes, counts.tolist(), strict=True)
            ),
        ]
        closing, working, answer = _scored(stock, tree, counts)
        # A matrix that is its own mirror would not show rows mixed up with columns.
        is_dull = (counts == counts.T).all() or not counts.diagonal().all()
        yield Problem(
            prompt=tr("Write what this tree says for each row."),
            hint=about_orders(tree.asked_columns),
            figure=stock.figure(drawn),
            is_to_follow=True,
            grid=Grid([[*header, tr("Tree says")], *lines], answers=1),
            closing=closing,
            matrix=Grid(matrix, answers=len(classes)),
            lines=1 + labels.has_costs(tree),
            working=working,
            answer=answer,
            flaws=int(is_dull) + (2 * right <= len(rows)) + (len(tree.leaves) < 3),
        )


def label_by_costs(stock: Stock) -> Iterator[Problem]:
    """Label these leaves: under the document's costs, or else under some that make a point."""
    for grown in stock.trees(stock.counted_tables(COUNTED_ROWS), 3, 5):
        drawn = grown if labels.has_costs(grown.tree) else _with_costs(stock, grown)
        tree, classes, leaves = drawn.tree, drawn.tree.classes, drawn.tree.leaves.tolist()
        counts = tree.counts[leaves]
        mixed = int(np.count_nonzero(tree.impurities[leaves]))
        if has_ties(tree) or not mixed:
            continue
        totals = {leaf: labels.total_costs(tree, leaf) for leaf in leaves}
        is_level = ((counts == counts.max(axis=1, keepdims=True)).sum(axis=1) > 1).any()
        turned = [leaf for leaf in leaves if labels.is_against_the_majority(tree, leaf)]
        header = [tr("Leaf"), *(tr("Cost of saying {label}", label=name) for name in classes)]
        lines = [[node_name(leaf), *map(exactly, totals[leaf])] for leaf in leaves]
        is_simple = stock.level is Level.SIMPLE
        if is_simple:  # whose cards have no counts
            header.insert(1, tr("Its rows"))
            for line, leaf in zip(lines, leaves, strict=True):
                line.insert(1, _counts(tree, leaf))
        show = Part.N if is_simple else Part.COUNTS
        yield Problem(
            prompt=sentences(
                stock.source_of(drawn),
                stock.about_counts(drawn),
                labels.stated_costs(tree),
                tr(
                    "For each leaf, add up what its mistakes would cost with each label. Write the "
                    "label that costs least in the leaf."
                ),
            ),
            figure=stock.figure(drawn, show, blanks=(Blank.LEAVES,)),
            grid=Grid([header, *lines], answers=len(classes)),
            lines=2,
            working=tuple(_costs_worked(tree, leaf) for leaf in leaves),
            answer=_leaf_labels(tree),
            shows=groups(drawn),
            flaws=2 * (not turned)
            + (len({*tree.labels[leaves]}) < 2)
            + (len(leaves) - mixed)
            + int(is_level),
        )


def draw_a_tree(stock: Stock) -> Iterator[Problem]:
    """Draw a tree for this table. Any tree that does as well as the key's is right."""
    seen = set()
    for table in stock.listed_tables(_NUMBER_ROWS if stock.is_regression else _ROWS):
        if (rows := table.table.row_ids).tobytes() in seen:
            continue
        seen.add(rows.tobytes())
        settings = table.settings.changed(
            by_hand=False,
            max_leaves=3 if stock.is_regression else MOST_LEAVES,
            min_samples_leaf=2 if stock.is_regression and len(rows) > 5 else 1,
            costs=Costs(),
            grow_for_costs=False,
        )
        drawn = fit(replace(table, settings=settings))
        if settings.criterion is Criterion.MISTAKES and drawn.is_wrong.any():
            # Counting mistakes stops where one question alone does not help.
            drawn = fit(replace(table, settings=settings.changed(criterion=Criterion.GINI)))
        tree, grid = drawn.tree, stock.listing(table.table, table.table.columns)
        if (first := tree.question(0)) is None:
            continue
        asked, leaves = len(tree) - len(tree.leaves), tree.leaves.tolist()
        prompt, answer = _how_to_draw(stock, drawn, asked)
        is_awkward = asked not in (2, 3) or drawn.is_wrong.any() or len(tree.asked_columns) < 2
        yield Problem(
            prompt=prompt,
            figure=stock.figure(drawn, Part.N),
            hint=about_orders(table.table.features),
            is_to_draw=True,
            grid=grid,
            working=tuple(_leaf_worked(tree, leaf, grid) for leaf in leaves),
            answer=answer,
            secret=Secret(drawn, first, is_whole_tree=True),
            flaws=stock.is_cut(drawn) + (is_awkward and not stock.is_whole(drawn)),
        )


def _labelled_trees(stock: Stock, first: Fit | None) -> Iterator[Fit]:
    """Trees to follow, whose leaves do not all say the same."""
    tables = stock.counted_tables(COUNTED_ROWS)
    if is_small(stock.own):
        tables = chain(stock.listed_tables(_ROWS), tables)
    built = stock.trees(tables, 4, 2 if is_small(stock.own) else 3)
    for drawn in map(top_of, chain(filter(None, [first]), built)):
        if len(drawn.tree) > 1:
            yield drawn


def _varied(stock: Stock, tree: Tree, rows: Ints) -> Ints:
    """A few of these that read differently, and land in as many leaves as they can."""
    table, rows = stock.own.table, rows[:200]
    cells = zip(*(table.column(one.id).texts(rows) for one in tree.asked_columns), strict=True)
    arrivals: dict[int, dict[tuple[str, ...], int]] = {}
    for row, leaf, own in zip(rows.tolist(), tree.route(rows, table), cells, strict=True):
        arrivals.setdefault(leaf, {}).setdefault(own, row)
    turns = sorted(
        (turn, place, row)
        for place, own in enumerate(arrivals.values())
        for turn, row in enumerate(own.values())
    )
    return stock.mixed_up(np.array([row for *_, row in turns[:_CASES]], np.int64))


def _says(tree: Tree, leaf: int) -> str:
    said = tree.prediction(leaf)
    return said if isinstance(said, str) else measure(said, 2)


def _leaf_labels(tree: Tree) -> str:
    return in_a_row(f"{node_name(leaf)}: {_says(tree, leaf)}" for leaf in tree.leaves.tolist())


def _path(stock: Stock, tree: Tree, leaf: int) -> str:
    turns = tree.turns(leaf)
    return all_of([plain.condition(tree, node, branch, stock.level) for node, _, branch in turns])


def _counts(tree: Tree, node: int) -> str:
    pairs = zip(tree.counts[node].tolist(), tree.classes, strict=True)
    return in_a_row(named_count(count, name) for count, name in pairs if count)


def _how_to_fill(stock: Stock, tree: Tree) -> str:
    if stock.is_regression:
        return tr(
            "Send the table’s rows down this tree. In every box, write how many rows reach it. In "
            "each leaf, write the average {target} of its rows.",
            target=quoted(stock.target, None),
        )
    counting = tr("In every box, write how many rows of each class reach it.")
    if stock.level is Level.SIMPLE:
        counting = tr("In every box, write how many rows reach it.")
    labelling = tr("Label each leaf with its biggest group.")
    if labels.has_costs(tree):
        labelling = tr("Give each leaf the label that costs least.")
    return sentences(tr("Send the table’s rows down this tree."), counting, labelling)


def _how_to_draw(stock: Stock, drawn: Fit, asked: int) -> tuple[str, str]:
    """The prompt, and how to mark a tree that is not the key's."""
    tree, size, target = drawn.tree, len(drawn.table), quoted(stock.target, None)
    opening = tr_n(
        "Draw a tree that predicts {target} for this table, with at most {count} question.",
        "Draw a tree that predicts {target} for this table, with at most {count} questions.",
        asked,
        target=target,
    )
    shape = tr("Each question is about one column, and is answered yes or no.")
    if tree.settings.multiway:
        shape = tr("Each question is about one column, and may have a branch for each category.")
    if stock.is_regression:
        aim = tr("Keep close values together, and write each leaf’s average in it.")
        marking = tr(
            "Another tree will do, if it keeps close values together and its averages are right."
        )
    else:
        right = size - int(drawn.is_wrong.sum())
        aim = tr("It must get every row right.")
        if right < size:
            aim = tr(
                "It must get at least {right} of the {rows} rows right.", right=right, rows=size
            )
        marking = tr(
            "Any tree will do that gets {right} of the {rows} rows right with no more questions.",
            right=right,
            rows=size,
        )
    first = plain.wording(tree, 0, stock.level).asked
    shown = tr("This tree, which starts with {question}.", question=quoted(first, None))
    return sentences(opening, shape, aim), sentences(shown, marking)


def _leaf_worked(tree: Tree, leaf: int, grid: Grid) -> str:
    rows = np.sort(tree.rows(leaf))
    slots = {"leaf": node_name(leaf), "rows": listed([grid.rows[row + 1][0] for row in rows])}
    if tree.is_regression:
        total = " + ".join(map(in_full, tree.data.values[rows].tolist()))
        working = f"({total}) / {len(rows)} = {_says(tree, leaf)}" if len(rows) > 1 else total
        return tr("{leaf} gets {rows}: {working}.", working=working, **slots)
    holds = tr("{leaf} gets {rows}: {working}.", working=_counts(tree, leaf), **slots)
    needs_costs = labels.has_costs(tree) and tree.impurities[leaf] > 0
    return sentences(holds, labels.each_cost(tree, leaf) if needs_costs else "")


def _costs_worked(tree: Tree, leaf: int) -> str:
    return tr(
        "{node}: {cost}",
        node=node_name(leaf),
        cost=sentences(labels.each_cost(tree, leaf), labels.unless_plain(tree, leaf)),
    )


def _with_costs(stock: Stock, grown: Fit) -> Fit:
    """Where it is dear to miss the positive class."""
    document, classes = stock.own.document, grown.tree.classes
    dear = document.classes[document.positive]
    dear = dear if dear in classes else classes[grown.document.positive]
    amount = Fraction(stock.draw.choice([3, 4, 5]))
    costs = Costs().changed(Cost(dear, said, amount) for said in classes if said != dear)
    settings = grown.document.settings.changed(costs=costs, grow_for_costs=False)
    return fit(replace(grown.document, settings=settings))


def _scored(stock: Stock, tree: Tree, counts: Ints) -> tuple[str, tuple[str, ...], str]:
    """The question under a confusion matrix, its working and its answer."""
    right, size = int(counts.trace()), int(counts.sum())
    diagonal = " + ".join(map(whole, counts.diagonal().tolist()))
    working = [tr("Right: {working}", working=f"{diagonal} = {right}")]
    if stock.level is Level.SIMPLE:
        asked = [
            tr("Count the rows that belong in each box below. How many does the tree get right?")
        ]
        answer = [tr("It gets {right} of {rows} right.", right=right, rows=size)]
    else:
        asked = [tr("Fill in the confusion matrix, and work out the accuracy.")]
        answer = [tr("The accuracy is {share}.", share=share_text(right, size))]
    if labels.has_costs(tree):
        matrix = tree.settings.costs.matrix(tree.classes)
        wrong = [(int(counts[a, b]), matrix[a][b]) for a, b in np.argwhere(counts) if a != b]
        total = exactly(sum((count * cost for count, cost in wrong), Fraction(0)))
        terms = " + ".join(f"{count} × {exactly(cost)}" for count, cost in wrong)
        asked += [labels.stated_costs(tree), tr("What do its mistakes cost in all?")]
        working.append(tr("Cost: {working}", working=f"{terms} = {total}"))
        answer.append(tr("Its mistakes cost {cost}.", cost=total))
    return sentences(*asked), tuple(working), sentences(*answer)

"""Seeded edits of every kind, as a user might make them."""

from contextlib import suppress

import numpy as np

from core.document import cell_edits, column_edits, cost_edits, tree_edits
from core.document.document import Edit
from core.document.records import Measure
from core.errors import InputError
from core.evaluate import measures, sampling
from core.fit import fit
from core.progress import Progress
from core.table.columns import Kind, Role
from core.table.columns.cuts import Comparison
from core.teach import journal, practice
from core.teach.notebook import AnswerContext, with_attempt
from core.tree.candidates import Candidates
from core.tree.criteria import Criterion
from core.tree.ties import TieKind, TieRule

AWKWARD = [
    'say "hi"', "baker's", "'''", "two\nlines", "back\\slash\\", "\\N", "[a](b){c}", "class", "end",
    "None", "<b>5 & up</b>", "&amp;", "#35;", "a|b --> c", "`*x*_`", "%% 50%", "é ≤ π",
    "direction TB",
]  # fmt: skip
_TYPED = ["", "a", "b", "z", "P", "Q", "0", "1", "1.0", "2.5", "-7", "two\nlines"]
_TYPED += ["2024-03-01", "28.02.2024 12:30", "00:15"]


def with_awkward_names(document, draw):
    for column, name in zip(document.table.columns, draw.sample(AWKWARD, 9), strict=False):
        document = column_edits.rename_column(document, column.id, name).document
        if column.kind in (Kind.CATEGORY, Kind.ORDERED):
            for old, new in zip(column.categories, draw.sample(AWKWARD, 9), strict=False):
                document = column_edits.rename_category(document, column.id, old, new).document
    return document


def worded_question(tree, node, draw):
    """In any words, about a value that one of the node's rows has, so that the ends matter."""
    if not tree.sizes[node]:
        return None
    column, row = draw.choice(tree.data.features), draw.choice(tree.rows(node))
    if not column.is_cut or (column.category_count and draw.random() < 0.3):
        return column.question_ticked({column.value(row), column.value(0)})
    if column.blanks[row]:
        return None
    comparison, blanks_to = draw.choice(list(Comparison)), draw.choice([None, 0, 1])
    return column.question_worded(comparison, column.values[row], blanks_to)


def random_pin(document, draw):
    tree = fit(document).tree
    node = draw.randrange(len(tree))
    question = draw.choice([*(one.question for one in Candidates(tree, node)), None])
    if draw.random() < 0.5:
        question = worded_question(tree, node, draw) or question
    return tree_edits.pin(document, tree, node, question)


def with_random_pins(document, draw):
    for _ in range(draw.choice([0, 1, 3])):
        document = random_pin(document, draw).document
    return document


def _answering(document, draw):
    exercise, _ = practice.next_exercise(fit(document), draw.randrange(9), 1)
    typed = draw.choice([exercise.answer, "0.123"])
    verdict, asking = exercise.judge(typed), AnswerContext(document)
    return Edit(
        "Answer", with_attempt(document, exercise, typed, verdict, asking), changes_notebook=True
    )


def _edits(document, draw):
    table, typed = document.table, draw.choice(_TYPED)
    column, place = draw.choice(table.columns), draw.randrange(len(table.columns))
    rows = np.array(draw.sample(range(len(table)), min(len(table) - 1, draw.randint(1, 3)) or 1))
    name = draw.choice(column.as_categories.categories or [""])
    yield lambda: cell_edits.set_cells(document, rows, [column.id], typed)
    yield lambda: cell_edits.set_cell(document, int(rows[0]), table.columns[-1].id, typed)
    yield lambda: cell_edits.paste(document, [[typed, "1"]] * 2, rows, [column.id])
    yield lambda: cell_edits.insert_rows(document, int(rows[0]))
    yield lambda: cell_edits.duplicate_rows(document, rows)
    yield lambda: cell_edits.leave_out(document, rows, out=draw.random() < 0.7)
    yield lambda: cell_edits.mark_test(document, rows, test=draw.random() < 0.7)
    yield lambda: column_edits.set_role(document, column.id, draw.choice([*Role, Role.TARGET]))
    yield lambda: column_edits.set_kind(document, column.id, draw.choice(list(Kind)))
    yield lambda: column_edits.rename_column(document, column.id, draw.choice(AWKWARD))
    yield lambda: column_edits.move_column(document, column.id, place)
    yield lambda: tree_edits.change_setting(document, "criterion", draw.choice(list(Criterion)))
    yield lambda: tree_edits.change_setting(document, "tie_rule", TieRule(TieKind.PREFER, "Q"))
    yield lambda: tree_edits.change_setting(document, "multiway", draw.random() < 0.5)
    yield lambda: tree_edits.type_setting(document, "ccp_alpha", draw.choice(["", "0", "0.02"]))
    pair = [draw.choice(document.classes or [""]) for _ in range(2)]
    yield from [lambda: cost_edits.type_cost(document, *pair, draw.choice(["0", "0.1", "7/3"]))] * 2
    yield lambda: cost_edits.set_positive(document, pair[0])
    yield lambda: cost_edits.grow_for_costs(document, is_on=True)
    yield lambda: tree_edits.set_review_cutoff(document, 0.7)
    yield lambda: measures.set_measure(document, draw.choice(list(Measure)))
    yield lambda: sampling.hold_out(document, 0.25, draw.randrange(99))
    yield lambda: journal.keep(document, journal.entry_for(fit(document), Progress()))
    yield lambda: _answering(document, draw)
    yield from [lambda: random_pin(document, draw)] * 3
    if len(table) > len(rows):
        yield lambda: cell_edits.delete_rows(document, rows)
    if len(table.columns) > 2:
        yield lambda: column_edits.delete_columns(document, [column.id])
    if name:
        yield lambda: column_edits.move_category(document, column.id, name, place)
    if name and column.kind in (Kind.CATEGORY, Kind.ORDERED):
        yield from [lambda: column_edits.rename_category(document, column.id, name, typed)] * 2


def edited(document, draw):
    """After one edit that is not refused."""
    while True:
        with suppress(InputError):
            return draw.choice(list(_edits(document, draw)))().document


def fit_or_none(document):
    try:
        return fit(document)
    except InputError:
        return None

"""Small tables of every kind, and formulas worked out on them."""

import pytest

from core.document.computed import add_computed
from core.document.document import Document
from core.table.columns import CategoryColumn, DateColumn, NumberColumn, OrderedColumn, Role
from core.table.formulas.syntax import FormulaError
from core.table.table import Table

OFTEN = ("never", "sometimes", "often")


def document_with(numbers=None, texts=None, ordered=None, dates=None):
    """Each argument maps names to cells, parted by "|". A target `y` comes last."""
    made = []
    for kind, given, more in (
        (NumberColumn, numbers, ()),
        (CategoryColumn, texts, ()),
        (OrderedColumn, ordered, (OFTEN,)),
        (DateColumn, dates, ()),
    ):
        for name, cells in (given or {}).items():
            made.append(kind.of(len(made), name, cells.split("|"), *more))
    labels = CategoryColumn.of(len(made), "y", ["PQ"[row % 2] for row in range(len(made[0]))])
    return Document("Test", Table.of([*made, labels.headed(role=Role.TARGET)]))


def mixed():
    return document_with(
        {"x": "1|4|-2|", "the z": "2|0|0.5|3"},
        {"colour": "red|blue||red", "smokes": "Yes|No|No|Yes"},
        {"reads": "often|never|sometimes|"},
        {"day": "2026-01-31 21:30|2024-02-29 00:00|1969-12-28 23:59|", "bed": "21:00|00:30|23:00|"},
    )


def adding(document, **formulas):
    for name, formula in formulas.items():
        document = add_computed(document, name, formula).document
    return document


def cells(document, name):
    return "|".join(document.table.named(name).texts())


def id_of(document, name):
    return document.table.named(name).id


def worked(formula, document=None):
    return cells(adding(document or mixed(), result=formula), "result")


def fault(formula, document=None):
    """The text that is marked, and the cause."""
    with pytest.raises(FormulaError) as caught:
        worked(formula, document)
    return formula[slice(*caught.value.span)], caught.value.cause

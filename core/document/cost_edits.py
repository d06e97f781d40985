"""Edits to what mistakes cost, and to which class is the positive one."""

from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction
from itertools import permutations

from core.document.document import Document, Edit, no_change
from core.errors import InputError
from core.language import tr
from core.table.cells import as_meant
from core.tree.costs import Cost, Costs, exact_number
from core.tree.cutoffs import costs_for, cutoff_of
from core.tree.settings import Settings
from core.words import exactly, listed, quoted


def check_classes(document: Document, names: Iterable[str] = ()) -> None:
    """Raises InputError unless the document has classes, and these are among them."""
    if document.settings.is_regression:
        raise InputError(tr("Costs and the positive class are for classes, not for regression."))
    if not document.classes:
        raise InputError(tr("There are no classes yet. Choose a column to predict, and fill it."))
    for name in names:
        if name not in document.classes:
            raise InputError(
                tr(
                    "There is no class {name}. There are {known}.",
                    name=quoted(name),
                    known=listed(document.classes),
                )
            )


def check_settings(document: Document, plain: dict[str, object]) -> None:
    """Raises InputError if these settings, from a lesson, hold costs that do not suit the table."""
    own = Settings().updated(plain)
    named = [name for cost in own.costs.listed for name in (cost.actual, cost.predicted)]
    if named or own.positive or own.grow_for_costs:
        document = replace(document, settings=document.settings.updated(plain))
        check_classes(document, filter(None, [*named, own.positive]))
        own.costs.check(document.classes, for_growing=own.grow_for_costs)


def set_costs(document: Document, *costs: Cost) -> Edit:
    """Change these, and keep the others."""
    check_classes(document, (name for cost in costs for name in (cost.actual, cost.predicted)))
    changed = document.settings.costs.changed(costs)
    name = costs[0].caption if len(costs) == 1 else tr("Change the costs")
    return _setting(document, name, costs=changed)


def type_cost(document: Document, actual: str, predicted: str, typed: str) -> Edit:
    """A decimal or a fraction."""
    return set_costs(document, Cost(actual, predicted, exact_number(as_meant(typed))))


def cutoff(document: Document) -> Fraction:
    """The one that its costs come to. Raises InputError unless there are two classes."""
    return cutoff_of(document.settings.costs, *_positive_and_negative(document))


def set_cutoff(document: Document, wanted: Fraction) -> Edit:
    """Set both costs, so that a leaf says the positive class above this probability."""
    if wanted == cutoff(document):
        return no_change(document)
    both = costs_for(wanted, *_positive_and_negative(document))
    name = tr("Move the cut-off to {cutoff}", cutoff=exactly(wanted))
    return _setting(document, name, costs=document.settings.costs.changed(both))


def type_cutoff(document: Document, typed: str) -> Edit:
    """A decimal or a fraction."""
    return set_cutoff(document, exact_number(as_meant(typed)))


def balance(document: Document) -> Edit:
    """Make each class's training rows cost the same in all, if all of them were wrong."""
    check_classes(document)
    sizes = dict(zip(document.classes, document.class_sizes, strict=True))
    largest = max(sizes.values())
    costs = Costs().changed(
        Cost(actual, said, Fraction(largest, sizes[actual]))
        for actual, said in permutations(sizes, 2)
        if sizes[actual]
    )
    return _setting(document, tr("Balance the classes"), costs=costs)


def make_equal(document: Document) -> Edit:
    """Let every mistake cost 1 again."""
    return _setting(document, tr("Equal costs"), costs=Costs())


def grow_for_costs(document: Document, is_on: bool) -> Edit:
    """Whether the costs choose the questions too, and not only the labels."""
    check_classes(document)
    name = tr("Grow the tree for the costs") if is_on else tr("Stop growing for the costs")
    return _setting(document, name, grow_for_costs=is_on)


def set_positive(document: Document, name: str) -> Edit:
    """It changes no cost, and so no label."""
    check_classes(document, [name])
    return _setting(document, tr("Make {name} the positive class", name=name), positive=name)


def _setting(document: Document, name: str, **values: object) -> Edit:
    settings = document.settings.changed(**values)
    settings.costs.check(document.classes, for_growing=settings.grow_for_costs)
    if settings == document.settings:
        return no_change(document)
    return Edit(name, replace(document, settings=settings))


def _positive_and_negative(document: Document) -> tuple[str, str]:
    check_classes(document)
    if len(document.classes) != 2:
        raise InputError(
            tr(
                "A cut-off needs two classes, and here the classes are {classes}.",
                classes=listed(document.classes, most=5),
            )
        )
    return document.classes[document.positive], document.classes[1 - document.positive]

"""The options that name classes: their order, the tie rule, the costs and the positive class."""

from argparse import Namespace
from dataclasses import replace

from core.cli.columns import names_in
from core.document import column_edits, cost_edits, tree_edits
from core.document.document import Document
from core.errors import InputError
from core.language import tr
from core.table.cells import is_number, tidy
from core.tree.costs import Cost, exact_number
from core.words import exact, quoted


def with_classes(document: Document, options: Namespace) -> Document:
    """With `--class-order`, and the class that `--tie-rule` prefers."""
    target, rule = document.table.target, document.settings.tie_rule
    if target is None:
        return document

    def class_named(typed: str) -> str:
        if document.settings.is_regression:
            raise InputError(tr("Regression has no classes to order or prefer."))
        cost_edits.check_classes(document, [name := _spelled(document, typed)])
        return name

    if options.class_order is not None:
        order = [*map(class_named, names_in(options.class_order, "--class-order"))]
        if len(set(order)) < len(order):
            raise InputError(tr("The class order names a class twice."))
        document = column_edits.order_categories(document, target.id, order).document
    if options.tie_rule and rule.preferred:
        rule = replace(rule, preferred=class_named(rule.preferred))
        document = tree_edits.change_setting(document, "tie_rule", rule).document
    return document


def with_costs(document: Document, options: Namespace) -> Document:
    """Call it once the test rows are drawn, since the rest decide which class is the rarer."""
    if options.cost and options.cutoff is not None:
        raise InputError(tr("--cutoff sets both costs, so give either it or --cost."))
    if options.positive is not None:
        document = cost_edits.set_positive(document, _spelled(document, options.positive)).document
    if options.cost:
        costs = [_cost(document, typed) for typed in options.cost]
        document = cost_edits.set_costs(document, *costs).document
    if options.cutoff is not None:
        document = cost_edits.type_cutoff(document, options.cutoff).document
    if options.grow_for_costs:
        document = cost_edits.grow_for_costs(document, is_on=True).document
    return document


def _spelled(document: Document, typed: str) -> str:
    """As the class is named: 1.0 is the class 1 of a number column."""
    name, target = tidy(typed), document.table.target
    return exact(float(name)) if target and target.holds_amounts and is_number(name) else name


def _cost(document: Document, typed: str) -> Cost:
    """A name may hold a colon or an equals sign, so the classes say where the text divides."""
    names, _, amount = typed.rpartition("=")
    pairs = [
        (_spelled(document, names[:place]), _spelled(document, names[place + 1 :]))
        for place, letter in enumerate(names)
        if letter == ":"
    ]
    if not pairs:
        raise InputError(tr("--cost takes ACTUAL:PREDICTED=X, not {text}.", text=quoted(typed)))
    known = [sum(name in document.classes for name in pair) for pair in pairs]
    if known.count(2) > 1:
        raise InputError(tr("{text} could name more than one pair of classes.", text=quoted(names)))
    return Cost(*pairs[known.index(max(known))], exact_number(amount))

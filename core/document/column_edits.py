"""Edits to whole columns: their names, kinds, roles, places and categories."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import count

import numpy as np

from core.document.document import Document, Edit, no_change
from core.errors import InputError
from core.language import tr, tr_n
from core.table.cells import category_entry, tidy
from core.table.columns import CategoryColumn, Column, DateColumn, Kind, NumberColumn, Role
from core.table.columns.base import Group
from core.table.entry import CellError, with_kind
from core.table.formulas.guards import check_formulas, computed_refusal, following_category
from core.table.guesses.kinds import as_numbers, as_typed
from core.table.guesses.scales import scale_order
from core.table.origin import KIND_GUESSES, OPEN_GUESSES, ROLE_GUESSES, Guess
from core.table.roles import holds_classes, role_when_not_target
from core.table.table import Table
from core.tree.costs import Costs
from core.tree.criteria import Criterion
from core.tree.dataset import check_target, classes_of
from core.tree.pins import Pin
from core.tree.ties import TieRule
from core.words import listed, quoted


def with_task_for_target(document: Document) -> Document:
    """With classification or regression, as suits a newly chosen target."""
    target, criterion = document.table.target, document.settings.criterion
    if target is not None and not holds_classes(target):
        criterion = Criterion.SQUARED_ERROR
    elif target is not None and document.settings.is_regression:
        criterion = Criterion.GINI
    settings = document.settings.changed(criterion=criterion)
    return replace(document, settings=settings).with_usable_costs()


def set_role(document: Document, column_id: int, role: Role) -> Edit:
    """Give a column this role. Any column that was the target, or named the rows, gives way."""
    table = document.table
    column = table.column(column_id)
    if column.role is role:
        return _confirming(document, column)
    changed = [column.headed(role=role)]
    if role is Role.NAME and table.names is not None:
        changed.append(table.names.headed(role=Role.IGNORED))
    if role is not Role.TARGET:
        return Edit(
            f"{column.name}: {column.role.caption} → {role.caption}",
            document.with_table(table.replacing(*changed)),
        )
    if table.target is not None:
        changed.append(table.target.headed(role=role_when_not_target(table.target)))
    # Another target may have a class of the same name, with another meaning.
    after = with_task_for_target(
        replace(without_classes(document), table=table.replacing(*changed))
    )
    if not after.settings.is_regression:
        classes_of(column)  # refuses a target of too many classes
    return Edit(tr("Predict {column}", column=column.name), after)


def without_classes(document: Document) -> Document:
    """Without all that names a class outside the table: costs, colours, labels and preferences."""
    settings = replace(document.settings, costs=Costs(), positive="")
    if settings.tie_rule.preferred:
        settings = replace(settings, tie_rule=TieRule())
    pins = tuple(pin for pin in document.pins if pin.label is None)
    return replace(document, settings=settings, pins=pins, kept_colours={})


def use_only(document: Document, column_ids: Sequence[int]) -> Edit:
    """Ignore every feature but these."""
    features = document.table.features
    ignored = [one.headed(role=Role.IGNORED) for one in features if one.id not in column_ids]
    names = listed([one.name for one in features if one.id in column_ids])
    after = document.with_table(document.table.replacing(*ignored)) if ignored else document
    return Edit(tr("Use only {columns}", columns=names), after)


def _confirming(document: Document, column: Column) -> Edit:
    """Choosing the role that was guessed makes it the user's own."""
    origin = column.origin.without(ROLE_GUESSES)
    if origin.guesses == column.origin.without([Guess.ROLE_OPEN]).guesses:
        return no_change(document)
    table = document.table.replacing(column.headed(origin=origin))
    name = f"{column.name}: {column.role.caption}"
    if column.role is Role.TARGET:
        name = tr("Predict {column}", column=column.name)
    return Edit(name, document.with_table(table), only_confirms=True)


def _read_as(table: Table, column: Column, kind: Kind) -> Column:
    """Unlike `with_kind`, it takes a unit off or puts it back, and lets strays through."""
    origin = replace(column.origin.without(KIND_GUESSES), unit_form="")
    if column.origin.unit_form:
        column = CategoryColumn.of(column.id, column.name, as_typed(column)).headed(
            role=column.role
        )
    if kind is Kind.ORDERED and column.kind == Kind.CATEGORY and not column.declared:
        column = replace(column, declared=scale_order(column.as_categories.categories))
    try:
        return with_kind(table, column, kind).headed(origin=origin)
    except CellError:
        if kind is not Kind.NUMBER or (numbers := as_numbers(column)) is None:
            raise
    origin = replace(origin, unit_form=numbers.origin.unit_form)
    return replace(numbers, id=column.id, name=column.name, role=column.role, origin=origin)


def set_kind(document: Document, column_id: int, kind: Kind) -> Edit:
    """Read a column's cells as another kind. A target's task follows it."""
    column = document.table.column(column_id)
    if column.kind == kind:
        return no_change(document)
    after = document.with_table(document.table.replacing(_read_as(document.table, column, kind)))
    check_formulas(document.table.workings, after.table.workings)
    if after.table.column(column_id).kind != kind:
        raise computed_refusal(column)
    if column.role is Role.TARGET:
        check_target(after.table.column(column_id))
        after = _following_spellings(document, with_task_for_target(after))
    return Edit(
        f"{column.name}: {column.kind_caption()} → {kind.column_class.kind_caption()}", after
    )


def _following_spellings(before: Document, after: Document) -> Document:
    """Another kind may spell a class in another way, as a number column does 1.0."""
    if not (before.classes and after.classes):
        return after
    was, now = (one.table.with_role(Role.TARGET)[0].as_categories for one in (before, after))
    taken = set(before.classes)
    for old in (name for name in before.classes if name not in after.classes):
        if len(rows := was.rows_with(old)) and (new := now.text(rows[0])):
            after = following_class(after, old, new, merges=new in taken)
            taken.add(new)
    return after


def set_day_first(document: Document, column_id: int, *, day_first: bool) -> Edit:
    """Read 03/04/2026 as in April, or else March. Raises InputError if a cell cannot be read so."""
    column = document.table.column(column_id)
    assert isinstance(column, DateColumn)
    name = (
        tr("Read {column} with the day first", column=column.name)
        if day_first
        else tr("Read {column} with the month first", column=column.name)
    )
    turned = column.with_day_first(day_first).headed(
        origin=column.origin.without([Guess.KIND_OPEN])
    )
    return Edit(name, document.with_table(document.table.replacing(turned)))


def set_order(document: Document, column_id: int, order: Sequence[str]) -> Edit:
    """Make a column ordered, lowest first. It must name every value, and may name more."""
    column = _read_as(document.table, document.table.column(column_id), Kind.ORDERED)
    if len(set(order)) < len(order):
        raise InputError(
            tr("The order of {column} names a value twice.", column=quoted(column.name))
        )
    present = column.as_categories.present(np.arange(len(column)))
    if missing := [quoted(name) for name in present if name and name not in order]:
        raise InputError(
            tr(
                "The order of {column} must name all its values, and lacks {values}.",
                column=quoted(column.name),
                values=listed(missing, most=10),
            )
        )
    after = document.with_table(document.table.replacing(replace(column, declared=tuple(order))))
    check_formulas(document.table.workings, after.table.workings)
    if column.role is Role.TARGET:
        after = with_task_for_target(after)
    return Edit(tr("Change the order of {column}", column=column.name), after)


def new_name(table: Table, typed: str) -> str:
    """The name for a column. Raises InputError if it is empty or taken."""
    if not (name := tidy(typed)):
        raise InputError(tr("A column needs a name."))
    if table.named(name) is not None:
        raise InputError(tr("There is already a column called {name}.", name=quoted(name)))
    return name


def rename_column(document: Document, column_id: int, typed: str) -> Edit:
    """Raises InputError if the name is empty or another column's."""
    column = document.table.column(column_id)
    if tidy(typed) == column.name:
        return no_change(document)
    name = new_name(document.table, typed)
    header = column.origin.header or column.name
    origin = replace(
        column.origin, header="" if header == name or column.origin.formula else header
    )
    table = document.table.replacing(column.headed(name=name, origin=origin))
    return Edit(tr("Rename {old} to {new}", old=column.name, new=name), document.with_table(table))


def numbered_column(number: int) -> str:
    """The name of a column that has none of its own."""
    return tr("column {number}", number=str(number))


def with_empty_columns(table: Table, before: int, how_many: int) -> Table:
    """With blank, numbered columns inserted before this position."""
    taken = {column.name for column in table.columns}
    names = (name for n in count(len(taken) + 1) if (name := numbered_column(n)) not in taken)
    empty = NumberColumn.of(0, "", []).taking(np.full(len(table), -1)).guessed(*OPEN_GUESSES)
    added = [replace(empty, id=table.next_column_id + n, name=next(names)) for n in range(how_many)]
    return table.with_columns([*table.columns[:before], *added, *table.columns[before:]])


def add_column(document: Document, before: int, name: str | None = None) -> Edit:
    """Insert a blank column before this position. Without a name, it is numbered."""
    table = with_empty_columns(document.table, before, 1)
    if name is not None:
        added = table.column(document.table.next_column_id)
        table = table.replacing(added.headed(name=new_name(document.table, name)))
    return Edit(tr("Add a column"), document.with_table(table))


def delete_columns(document: Document, column_ids: Sequence[int]) -> Edit:
    """Remove these columns from the table. Any that is computed from one keeps its values."""
    table = document.table
    kept = [column for column in table.columns if column.id not in column_ids]
    name = tr_n("Delete {count} column", "Delete {count} columns", len(column_ids))
    if len(column_ids) == 1:
        name = tr("Delete {column}", column=table.column(column_ids[0]).name)
    after = table.with_columns(kept)
    if plain := [c.name for c in kept if c.origin.formula and c.id not in after.workings]:
        name = tr_n(
            "{deletion} ({columns} keeps its values, without a formula)",
            "{deletion} ({columns} keep their values, without formulas)",
            len(plain),
            deletion=name,
            columns=listed(plain, most=3),
        )
    return Edit(name, document.with_table(after))


def move_column(document: Document, column_id: int, place: int) -> Edit:
    """Move a column to this position."""
    columns = list(document.table.columns)
    column = columns.pop(document.table.place_of(column_id))
    columns.insert(max(place, 0), column)
    if tuple(columns) == document.table.columns:
        return no_change(document)
    return Edit(
        tr("Move {column}", column=column.name),
        document.with_table(document.table.with_columns(columns)),
    )


def order_categories(document: Document, column_id: int, first: Sequence[str]) -> Edit:
    """These categories in this order, then any others as they were."""
    column = document.table.column(column_id)
    known = column.as_categories.categories
    for name in first:
        if name not in known:
            raise InputError(
                tr("{column} has no value {value}.", column=quoted(column.name), value=quoted(name))
            )
    origin = column.origin.without([Guess.SCALE, Guess.TOP_CODE, Guess.KIND_OPEN])
    ordered = replace(column, declared=tuple(dict.fromkeys([*first, *known])), origin=origin)
    name = (
        tr("Change the class order")
        if column.role is Role.TARGET
        else tr("Change the order of {column}", column=column.name)
    )
    return Edit(name, document.with_table(document.table.replacing(ordered)))


def move_category(document: Document, column_id: int, name: str, place: int) -> Edit:
    """Move a category to this position in its column's order."""
    order = list(document.table.column(column_id).as_categories.categories)
    order.remove(name)
    order.insert(max(place, 0), name)
    return order_categories(document, column_id, order)


def rename_category(document: Document, column_id: int, old: str, typed: str) -> Edit:
    """Giving it another category's name merges the two."""
    column, new = document.table.column(column_id).as_categories, category_entry(typed)
    if not new:
        raise InputError(tr("A category needs a name."))
    if new == old:
        return no_change(document)
    if column.origin.formula:
        raise computed_refusal(column)
    merges = new in column.declared or len(column.rows_with(new)) > 0

    def renamed(names: Group) -> Group:
        if merges:
            return tuple(name for name in names if name != old)
        # A pin may still name a category that is gone, and must not come to name one twice.
        return tuple(new if name == old else name for name in names if name != new)

    rows = column.rows_with(old)
    changed: Column = replace(
        column.with_cells(rows, [new] * len(rows)),
        declared=tuple(filter(None, renamed(column.categories))) if column.declared else (),
    )
    users = following_category(document.table.workings, column, old, new)
    after = document.with_table(document.table.replacing(changed, *users))
    check_formulas(document.table.workings, after.table.workings)
    after = replace(after, pins=tuple(_renamed_pin(pin, column, renamed) for pin in after.pins))
    if column.role is Role.TARGET:
        after = following_class(after, old, new, merges=merges)
    if merges:
        return Edit(tr("Merge {old} into {new}", old=old, new=new), after)
    return Edit(tr("Rename {old} to {new}", old=old, new=new), after)


def following_class(document: Document, old: str, new: str, *, merges: bool) -> Document:
    """With all that names a class renamed. A merged one takes the other's colour and costs."""
    colours, settings = dict(document.kept_colours), document.settings
    if not merges and old in colours:
        colours[new] = colours.pop(old)
    costs = settings.costs.without(old) if merges else settings.costs.renamed(old, new)
    positive = new if settings.positive == old else settings.positive
    settings = replace(settings, costs=costs, positive=positive)
    if settings.tie_rule.preferred == old:
        settings = replace(settings, tie_rule=replace(settings.tie_rule, preferred=new))
    pins = tuple(replace(pin, label=new) if pin.label == old else pin for pin in document.pins)
    return replace(document, kept_colours=colours, settings=settings, pins=pins).with_usable_costs()


def _renamed_pin(pin: Pin, column: Column, renamed: Callable[[Group], Group]) -> Pin:
    steps = tuple(
        replace(step, categories=renamed(step.categories)) if step.column == column.id else step
        for step in pin.steps
    )
    if pin.question is None or pin.question.column != column.id:
        return replace(pin, steps=steps)
    return Pin(steps, (pin.question.about(column) or pin.question).with_categories(renamed))

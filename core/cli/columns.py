"""The options that choose columns' kinds and roles."""

import csv
from argparse import Namespace
from collections.abc import Collection, Iterator
from typing import NamedTuple

from core.document import column_edits
from core.document.document import Document
from core.errors import InputError
from core.language import Message, tr
from core.table.cells import tidy
from core.table.columns import Column, Kind, Role
from core.table.guesses.roles import guessed_target, why_set_aside
from core.table.origin import Guess
from core.words import listed, quoted

_TARGET_CLASHES = {
    Role.IGNORED: Message("{column} cannot be both the target and ignored."),
    Role.FEATURE: Message("{column} cannot be both the target and a feature."),
}
_ONLY_OF_TEXT = {Guess.ALL_DIFFERENT, Guess.MANY_VALUES}
_TARGET_GUESSES = {Guess.TARGET_BY_NAME, Guess.TARGET_BY_PLACE}


class _Chosen(NamedTuple):
    """A kind that an option asks for."""

    kind: Kind
    order: tuple[str, ...] = ()


def named(document: Document, name: str) -> Column:
    """Raises InputError, listing the columns, if none has this name."""
    column = document.table.named(tidy(name))
    if column is None:
        names = listed([column.name for column in document.table.columns], most=20)
        raise InputError(
            tr("There is no column {name}. There are {known}.", name=quoted(name), known=names)
        )
    return column


def names_in(text: str, option: str) -> list[str]:
    """An option's list, in which a name that has a comma stands in double quotes."""
    try:
        names = [*map(tidy, *csv.reader([text], skipinitialspace=True))]
    except csv.Error:
        names = []
    if not names or not all(names):
        message = tr("{option} takes one line of names with commas between.", option=option)
        raise InputError(message)
    return names


def with_kinds(document: Document, options: Namespace, awaited: Collection[str]) -> Document:
    """`awaited` has the names of columns that are yet to be added."""
    chosen: dict[str, _Chosen] = {}
    known = {*(column.name for column in document.table.columns), *awaited}
    for name, own in _kinds_asked_for(options, known):
        if chosen.setdefault(name, own) != own:
            raise InputError(tr("The options read {column} in two ways.", column=quoted(name)))
    for name, own in chosen.items():
        if name not in awaited:
            document = _with_kind(document, named(document, name), own, options.target)
    return document


def _kinds_asked_for(options: Namespace, known: Collection[str]) -> Iterator[tuple[str, _Chosen]]:
    for kind in (Kind.CATEGORY, Kind.NUMBER, Kind.DATE):
        yield from ((tidy(name), _Chosen(kind)) for name in getattr(options, kind))
    for text in options.order:
        # A name may have an "=" of its own, and so may a category.
        signs = [place for place, letter in enumerate(text) if letter == "="]
        if not signs:
            message = tr("--order takes COL=low,mid,high, and {text} has no =.", text=quoted(text))
            raise InputError(message)
        sign = next((place for place in signs if tidy(text[:place]) in known), signs[0])
        order = names_in(text[sign + 1 :], "--order")  # not a message
        yield tidy(text[:sign]), _Chosen(Kind.ORDERED, tuple(order))


def _with_kind(document: Document, column: Column, chosen: _Chosen, target: str | None) -> Document:
    """Guesses at roles give way, if they rested on the kind that it had."""
    guesses = set(column.origin.guesses)
    may_give_way = guesses & _TARGET_GUESSES if target is None else tidy(target) != column.name
    gives_way = may_give_way and not chosen.kind.column_class.can_be_target
    if gives_way and column.role is Role.TARGET:
        document = _with_role(document, column, Role.FEATURE)
    if chosen.order:
        document = column_edits.set_order(document, column.id, chosen.order).document
    else:
        document = column_edits.set_kind(document, column.id, chosen.kind).document
    changed = document.table.column(column.id)
    if changed.blanks.all() and any(column.texts()):
        raise InputError(tr("{column} has no numbers in it.", column=quoted(column.name)))
    if guesses & _ONLY_OF_TEXT and not why_set_aside(changed):
        document = _with_role(document, column, Role.FEATURE)
    return document


def with_roles(document: Document, options: Namespace) -> Document:
    """If the options leave no target, it is guessed among the columns that they do not name."""
    only = _only(document, options)
    features = {named(document, name).name for name in (*options.feature, *only)}
    ignored = {named(document, name).name for name in options.ignore}
    for name in features & ignored:
        raise InputError(tr("{column} cannot be both a feature and ignored.", column=quoted(name)))
    if options.target is not None:
        document = _with_role(document, named(document, options.target), Role.TARGET)
    for role, names in ((Role.IGNORED, ignored), (Role.FEATURE, features)):
        for column in (one for one in document.table.columns if one.name in names):
            if column.role is Role.TARGET and options.target is not None:
                raise InputError(_TARGET_CLASHES[role](column=quoted(column.name)))
            document = _with_role(document, column, role)
    spare = [one for one in document.table.features if one.name not in features]
    lacks_target = document.table.target is None and (ignored or features or options.date)
    if lacks_target and spare and (target := guessed_target(spare)).can_be_target:
        document = _with_role(document, target, Role.TARGET)
    if only:
        others = (one for one in document.table.features if one.name not in features)
        table = document.table.replacing(*(one.headed(role=Role.IGNORED) for one in others))
        document = document.with_table(table)
    return document


def _only(document: Document, options: Namespace) -> list[str]:
    if options.only is None:
        return []
    is_one_name = document.table.named(tidy(options.only)) is not None
    only = [tidy(options.only)] if is_one_name else names_in(options.only, "--only")
    for name in options.feature:
        if tidy(name) not in only:
            message = tr("{column} is a --feature, but --only leaves it out.", column=quoted(name))
            raise InputError(message)
    return only


def _with_role(document: Document, column: Column, role: Role) -> Document:
    return column_edits.set_role(document, column.id, role).document

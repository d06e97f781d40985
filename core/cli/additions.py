"""The `--add "NAME = FORMULA"` options."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from core.document.computed import add_computed, set_formula
from core.document.document import Document
from core.errors import InputError
from core.language import tr
from core.table.cells import tidy
from core.table.formulas.syntax import FormulaError, parse
from core.words import listed, quoted

_ADDITION = re.compile(r"\s*(?:\[((?:[^\]]|\]\])*+)\]\s*|([^=]*[^=<>!]))=(?!=)(.*)", re.DOTALL)


def additions(options: Sequence[str]) -> dict[str, str]:
    """Each new column's formula, by its name. One that uses another comes after it."""
    pending: dict[str, str] = {}
    for option in options:
        found = _ADDITION.fullmatch(option)
        name = found and tidy(found[2] or found[1].replace("]]", "]"))
        if not (found and name):
            message = tr("--add takes NAME = FORMULA, and {text} has no name.", text=quoted(option))
            raise InputError(message)
        if name in pending:
            raise InputError(tr("There is already a column called {name}.", name=quoted(name)))
        pending[name] = found[3].strip()
    in_order = {}
    while pending:
        name = _first_ready(pending)
        in_order[name] = pending.pop(name)
    return in_order


def with_addition(document: Document, name: str, formula: str) -> Document:
    """With this computed column. If a project has it already, its formula gives way."""
    old = document.table.named(name)
    with _naming_the_formula(name, formula):
        if old is not None and old.origin.formula:
            return set_formula(document, old.id, formula).document
        return add_computed(document, name, formula).document


def _first_ready(pending: Mapping[str, str]) -> str:
    for name, formula in pending.items():
        with _naming_the_formula(name, formula):
            used = {node.text for node in parse(formula).columns}
        if not used.intersection(pending) - {name}:
            return name
    names = listed([quoted(name) for name in pending], most=5)
    raise InputError(tr("The formulas of {columns} go round in a circle.", columns=names))


@contextmanager
def _naming_the_formula(name: str, formula: str) -> Iterator[None]:
    try:
        yield
    except FormulaError as error:
        message = tr(
            "The formula of {column}, {formula}, is wrong at character {place}. {cause}",
            column=quoted(name),
            formula=quoted(formula, 80),
            place=error.span.start + 1,
            cause=error.cause,
        )
        raise InputError(message) from None

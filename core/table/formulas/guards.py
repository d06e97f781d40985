"""What an edit owes to the formulas that it touches, beyond what the table sees to itself."""

from core.errors import InputError
from core.language import tr
from core.table.columns import Column
from core.table.formulas.planning import plan
from core.table.formulas.syntax import FormulaError, with_value
from core.table.formulas.upkeep import Working, Workings, with_formula
from core.words import quoted, sentences


def computed_refusal(column: Column) -> InputError:
    """Why a computed column's cells and categories cannot be changed by hand."""
    return InputError(
        tr(
            "{column} is computed, as {formula}. Change its formula, or the cells that it uses.",
            column=quoted(column.name),
            formula=quoted(column.origin.formula, 60),
        )
    )


def check_formulas(before: Workings, after: Workings) -> None:
    """Raises InputError if a formula that made sense before an edit would make none after it."""
    for id, working in after.items():
        was = before.get(id)
        if was and was is not working and (fault := _fault(working)) and not _fault(was):
            refusal = tr(
                "That would break the formula of {column}, so change the formula first.",
                column=quoted(working.column.name),
            )
            raise InputError(sentences(refusal, fault.cause))


def following_category(workings: Workings, column: Column, old: str, new: str) -> list[Column]:
    """The computed columns that use this one, with a renamed category in their formulas."""
    users = (one.column for one in workings.values() if column.id in (s.id for s in one.sources))
    return [with_formula(u, with_value(u.origin.formula, column.name, old, new)) for u in users]


def _fault(working: Working) -> FormulaError | None:
    try:
        plan(working.column.origin.formula, working.sources, strict=True)
    except FormulaError as fault:
        return fault
    return working.problem

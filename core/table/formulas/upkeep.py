"""Keeping computed columns in step with the rest. Every `Table` does this as it is made.

So no edit has to remember any of it:

- Cells are worked out again when a column that they come from has changed.
- A formula follows a renamed column.
- A column whose source is deleted keeps its cells, as plain values.
- A formula that has lost its meaning gives blanks, and keeps its text.
- The sources of a computed target are set aside, and come back when it is no longer the target.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from graphlib import CycleError, TopologicalSorter

import numpy as np

from core.language import tr
from core.table.columns import Column, Role
from core.table.formulas.cells import holding
from core.table.formulas.evaluation import evaluate
from core.table.formulas.planning import plan
from core.table.formulas.syntax import FormulaError, Node, parse, with_names
from core.table.formulas.terms import Term
from core.table.origin import AsSource
from core.words import listed, quoted

Sources = Mapping[int, Sequence[int]]  # for each computed column, those that its formula names


@dataclass(frozen=True, eq=False)
class Working:
    """How a computed column came by its cells."""

    column: Column
    sources: tuple[Column, ...]  # that the formula names, as they were then
    term: Term | None = None  # None if there is a problem
    problem: FormulaError | None = None
    impossible: int = 0  # rows that are blank for want of an answer


Workings = Mapping[int, Working]  # by column id; each comes after those that it needs


def brought_up_to_date(
    columns: Sequence[Column], earlier: Workings
) -> tuple[tuple[Column, ...], Workings]:
    """The columns with every computed one right. `earlier` is of the table before the edit."""
    by_id = {column.id: column for column in columns}
    for column in columns:
        if column.origin.formula:
            by_id[column.id] = _following_sources(column, earlier.get(column.id), by_id)
    sources = _sources(by_id)
    target = next((column.id for column in columns if column.role is Role.TARGET), None)
    feeding = set() if target is None else reached_from([target], sources) - {target}
    by_id = {id: _in_its_role(column, feeds=id in feeding) for id, column in by_id.items()}
    workings = {}
    for id, circle in _in_order(sources):
        own = tuple(by_id[source] for source in sources[id])
        working = earlier.get(id)
        if circle:
            working = _failed(by_id[id], own, _circular(by_id[id], [by_id[n] for n in circle]))
        elif not (working and working.term and (by_id[id], own) == _made_of(working)):
            working = _worked_out(by_id[id], own, by_id, working)
        workings[id], by_id[id] = working, working.column
    return tuple(by_id.values()), workings


def reached_from(ids: Iterable[int], sources: Sources) -> set[int]:
    """These columns, and all that they come from, through other formulas too."""
    reached, pending = set[int](), list(ids)
    while pending:
        if (id := pending.pop()) not in reached:
            reached.add(id)
            pending += sources.get(id, ())
    return reached


def for_cases(
    cases: Sequence[Column], workings: Workings, given: Collection[int] = ()
) -> list[Column]:
    """New rows' columns, computed just as the table's own were, unless their ids are `given`.

    They lose their formulas, which a few rows could read otherwise than the whole table did.
    """
    by_id, rows = {column.id: column for column in cases}, len(cases[0])
    for id, working in workings.items():
        if id not in given:
            by_id[id] = working.column.taking(np.full(rows, -1))
            if working.term:
                by_id[id] = holding(by_id[id], evaluate(working.term, by_id, rows).values)
        by_id[id] = with_formula(by_id[id], "")
    return list(by_id.values())


def with_formula(column: Column, formula: str) -> Column:
    """The same cells under another formula. With none, they are plain values."""
    return column.headed(origin=replace(column.origin, formula=formula))


def _made_of(working: Working) -> tuple[Column, tuple[Column, ...]]:
    return working.column, working.sources


def _following_sources(column: Column, was: Working | None, by_id: Mapping[int, Column]) -> Column:
    formula = column.origin.formula
    if was is None or was.column.origin.formula != formula:
        return column
    if any(source.id not in by_id for source in was.sources):
        return with_formula(column, "")
    renamed = {old.name: new for old in was.sources if (new := by_id[old.id].name) != old.name}
    return with_formula(column, with_names(formula, renamed)) if renamed else column


def _named_in(column: Column) -> tuple[Node, ...]:
    with suppress(FormulaError):
        return parse(column.origin.formula).columns
    return ()


def _sources(by_id: Mapping[int, Column]) -> Sources:
    id_of = {column.name: id for id, column in by_id.items()}
    return {
        id: list({id_of[node.text]: None for node in _named_in(column) if node.text in id_of})
        for id, column in by_id.items()
        if column.origin.formula
    }


def _in_its_role(column: Column, *, feeds: bool) -> Column:
    """`feeds` is whether the target is computed from it."""
    role, state = column.role, column.origin.as_source
    if not feeds:
        if state is AsSource.SET_ASIDE and role is Role.IGNORED:
            role = Role.FEATURE
        state = None
    elif state is None and role is Role.FEATURE:
        role, state = Role.IGNORED, AsSource.SET_ASIDE
    elif state is None or role is not Role.IGNORED:
        state = AsSource.LEFT
    if state is column.origin.as_source:
        return column
    return column.headed(role=role, origin=replace(column.origin, as_source=state))


def _in_order(sources: Sources) -> Iterator[tuple[int, list[int]]]:
    """Each computed column after those that it needs, with any circle that it is part of."""
    needs, circles = dict(sources), dict[int, list[int]]()
    while True:
        try:
            order = list(TopologicalSorter(needs).static_order())
        except CycleError as error:
            circle = error.args[1][1:]
            circles |= dict.fromkeys(circle, circle)
            needs |= dict.fromkeys(circle, ())
        else:
            return ((id, circles.get(id, [])) for id in order if id in sources)


def _circular(column: Column, circle: Sequence[Column]) -> FormulaError:
    cause = tr("{column} cannot be computed from itself.", column=quoted(column.name))
    if others := [quoted(one.name) for one in circle if one.id != column.id]:
        cause = tr(
            "{column} would be computed from itself, through {others}.",
            column=quoted(column.name),
            others=listed(others, most=5),
        )
    names = {one.name for one in circle}
    return FormulaError(cause, next(node for node in _named_in(column) if node.text in names).span)


def _worked_out(
    column: Column, sources: tuple[Column, ...], by_id: Mapping[int, Column], was: Working | None
) -> Working:
    try:
        term = plan(column.origin.formula, list(by_id.values()))
    except FormulaError as problem:
        return _failed(column, sources, problem)
    if was and was.term and term.order and was.term.order != term.order:
        column = replace(column, declared=term.order)
    result = evaluate(term, by_id, len(column))
    impossible = int(np.count_nonzero(result.is_impossible & result.blanks))
    return Working(holding(column, result.values), sources, term, impossible=impossible)


def _failed(column: Column, sources: tuple[Column, ...], problem: FormulaError) -> Working:
    blank = column if column.blanks.all() else column.taking(np.full(len(column), -1))
    return Working(blank, sources, problem=problem)

"""Guessing again at a new column after each entry, until the user decides or it has grown."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from core.arrays import Ints
from core.progress import Progress
from core.table.cells import category_entry
from core.table.columns import CategoryColumn, Column, NumberColumn, Role
from core.table.entry import entering, filled
from core.table.guesses.kinds import as_typed, guessed_column, survey_with_unit
from core.table.guesses.roles import is_row_counter, set_aside, why_set_aside
from core.table.notation import Notation, reads_as_number
from core.table.origin import KIND_GUESSES, ROLE_GUESSES, Guess
from core.table.raw_column import RawColumn
from core.table.table import Table
from core.words import has_decimal_comma

# The first few entries of any column tend to differ, and by the last nothing new is learnt.
_FEWEST_ENTRIES, _MOST_ENTRIES = 5, 200


def typed_into(table: Table, column: Column, rows: Ints, typed: Sequence[str]) -> Column:
    """The column with this text in these rows; if it is new, of the kind that now suits it."""
    if Guess.KIND_OPEN not in column.origin.guesses or not len(rows):
        return entering(table, column, rows, typed)
    # Only the rows that hold something are read, since the table may be long.
    used = np.union1d(np.flatnonzero(~column.blanks | column.strays), rows)
    texts = as_typed(column.taking(used))
    for place, text in zip(np.searchsorted(used, rows).tolist(), typed, strict=True):
        texts[place] = text
    raw, progress = RawColumn.of(texts), Progress()
    guess = guessed_column(
        raw,
        survey_with_unit(raw, Notation(points_are_decimal=True), progress),
        lambda: CategoryColumn.of(0, "", map(category_entry, texts)),
        progress,
        is_target=column.role is Role.TARGET,
    )
    kept = column.origin.without(KIND_GUESSES)
    origin = replace(kept, unit_form=guess.origin.unit_form).with_guesses(*guess.origin.guesses)
    if np.count_nonzero(~guess.blanks) < _MOST_ENTRIES:
        origin = origin.with_guesses(Guess.KIND_OPEN)
    places = np.full(len(column), -1)
    places[used] = np.arange(len(used))
    guess = replace(
        guess.taking(places), id=column.id, name=column.name, role=column.role, origin=origin
    )
    if not isinstance(guess, NumberColumn):
        return guess
    # Entered once more, so that a 1,234 is read as the language has it, or else refused.
    unit = ""
    if has_decimal_comma():  # a first "1,234 kg" was kept as a category, so every row counts
        rows, typed, unit = used, texts, guess.notation.get("unit", "")
    bare = (text.replace(unit, "", 1) for text in typed)
    numbers = [place for place, text in enumerate(bare) if "," in text and reads_as_number(text)]
    return filled(table, guess, rows[numbers], [typed[place] for place in numbers])


def with_roles_guessed(table: Table) -> Table:
    """With each new column set aside or taken back, as its cells now suggest."""
    for column in table.columns:
        if Guess.ROLE_OPEN not in column.origin.guesses or column.origin.as_source:
            continue
        entries = np.count_nonzero(~column.blanks)
        why = Guess.ROW_COUNTER if is_row_counter(column, table.columns) else why_set_aside(column)
        after = column.headed(role=Role.FEATURE, origin=column.origin.without(ROLE_GUESSES))
        if why and entries >= _FEWEST_ENTRIES:
            after = set_aside(after, why, table.columns)
        origin = after.origin
        if entries < _MOST_ENTRIES:
            origin = origin.with_guesses(Guess.ROLE_OPEN)
        if (after.role, origin) != (column.role, column.origin):
            table = table.replacing(after.headed(origin=origin))
    return table

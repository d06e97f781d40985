"""The guesses that stand on a column, in words, each with the one edit that undoes it."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from core.document.column_edits import set_day_first, set_kind, set_role
from core.document.computed import notes_on_formulas
from core.document.document import Document, Edit, no_change
from core.document.note import Note
from core.language import Message, tr, tr_n
from core.table.columns import Column, DateColumn, Kind, NumberColumn, Role
from core.table.guesses.kinds import missing_codes
from core.table.guesses.roles import target_candidates
from core.table.origin import Guess
from core.words import any_of, in_full, listed, quoted

# Each guess's caption and reason.
_KINDS = {
    Guess.DATE: (
        Message("read as dates"),
        Message("{column} is read as dates or times, because every value is one."),
    ),
    Guess.SCALE: (
        Message("a known scale"),
        Message("{column} is read as ordered, because its values are on a known scale."),
    ),
    Guess.TOP_CODE: (
        Message("numbers with an open end"),
        Message("{column} is read as ordered, because it is a few numbers with an open end."),
    ),
}
_SET_ASIDE = {
    Guess.NO_HEADER: (Message("no header"), Message("it has no header")),
    Guess.IDENTIFIER: (Message("identifier"), Message("it is headed like an identifier")),
    Guess.ROW_COUNTER: (Message("row number"), Message("it only counts the rows")),
    Guess.ALL_DIFFERENT: (
        Message("hardly repeats"),
        Message("all or nearly all its values are different"),
    ),
    Guess.MANY_VALUES: (Message("free text"), Message("it is text with very many values")),
    Guess.TIME_STAMP: (Message("time stamp"), Message("it only says when a row came in")),
}
_TARGETS = {
    Guess.TARGET_BY_NAME: Message("{column} is the target, because of its name."),
    Guess.TARGET_BY_PLACE: Message(
        "{column} is the target, as the last column that varies and is mostly filled."
    ),
}


def notes_on(document: Document, column: Column) -> list[Note]:
    """Each guess that stands on this column, the most surprising first."""
    notes = [_standing(column.id, word, note) for word in _SURPRISES for note in word(column)]
    notes += [_standing(column.id, _plain_kinds, note) for note in _plain_kinds(column)]
    return [*notes_on_formulas(document, [column]), *notes, *_target(document, column)]


def surprises(document: Document) -> list[Note]:
    """The guesses that a user should hear of without having to look at each column."""
    return [
        _standing(column.id, word, note)
        for word in _SURPRISES
        for column in document.table.columns
        for note in word(column)
    ]


def set_aside_note(column: Column) -> Note | None:
    """Why a guess has set this column aside, if one has."""
    return next((_standing(column.id, _set_aside, note) for note in _set_aside(column)), None)


def set_aside_reason(column: Column) -> str:
    """The reason alone, as in "it only counts the rows"; empty if no guess has set it aside."""
    return next((_SET_ASIDE[one][1]() for one in column.origin.guesses if one in _SET_ASIDE), "")


def is_target_a_guess(document: Document) -> bool:
    """Whether only its place made it the target. `set_role` to the target confirms it."""
    target = document.table.target
    return target is not None and Guess.TARGET_BY_PLACE in target.origin.guesses


def _standing(column_id: int, word: Callable[[Column], Iterator[Note]], note: Note) -> Note:
    """The note, which stands for as long as `word` has something to say of its column."""

    def stands(document: Document) -> bool:
        table = document.table
        return table.has_column(column_id) and any(word(table.column(column_id)))

    return replace(note, stands=stands, column_id=column_id)


def _reading_as_categories(column: Column, text: str, caption: str) -> Note:
    edit = partial(set_kind, column_id=column.id, kind=Kind.CATEGORY)
    return Note(text, tr("Read it as categories"), edit, caption=caption)


def _reading_as_numbers(column: Column, text: str, caption: str) -> Note:
    edit = partial(set_kind, column_id=column.id, kind=Kind.NUMBER)
    return Note(text, tr("Read it as numbers"), edit, caption=caption)


def _strays(column: Column) -> Iterator[Note]:
    if not (count := int(np.count_nonzero(column.strays))):
        return
    shown = [
        tr("{cell} in row {row}", cell=quoted(column.text(row)), row=row + 1)
        for row in np.flatnonzero(column.strays)[:3].tolist()
    ]
    text = tr(
        "In the number column {column}, text counts as blank: {cells}.",
        column=quoted(column.name),
        cells=listed(shown + [""] * (count - len(shown)), most=3),
    )
    caption = tr_n("{count} not a number", "{count} not numbers", count)
    yield _reading_as_categories(column, text, caption)


def _too_many_strays(column: Column) -> Iterator[Note]:
    if Guess.TOO_MANY_STRAYS in column.origin.guesses:
        text = tr(
            "{column} is read as categories, because besides numbers it has many different texts.",
            column=quoted(column.name),
        )
        yield _reading_as_numbers(column, text, tr("numbers and text"))


def _missing_codes(column: Column) -> Iterator[Note]:
    if Guess.MISSING_CODE not in column.origin.guesses or not isinstance(column, NumberColumn):
        return
    if codes := missing_codes(column):
        named = any_of([in_full(code) for code in codes])
        text = tr(
            "In {column}, {code} lies far from the other numbers, and may stand for a blank.",
            column=quoted(column.name),
            code=named,
        )
        edit = partial(_blank_codes, column_id=column.id, codes=codes)
        caption = tr("{code} may be blank", code=named)
        yield Note(text, tr("Make {code} blank", code=named), edit, caption=caption)


def _blank_codes(document: Document, column_id: int, codes: list[int]) -> Edit:
    column = document.table.column(column_id)
    if not isinstance(column, NumberColumn):
        return no_change(document)
    rows = np.flatnonzero(np.isin(column.values, codes))
    table = document.table.replacing(column.with_cells(rows, [""] * len(rows)))
    name = tr("Make {code} blank", code=any_of([in_full(code) for code in codes]))
    return Edit(name, document.with_table(table))


def _day_order(column: Column) -> Iterator[Note]:
    if not isinstance(column, DateColumn) or column.style.is_settled or column.blanks.all():
        return
    slots = {
        "column": quoted(column.name),
        "cell": quoted(column.text(int(column.blanks.argmin()))),
    }
    if column.style.day_first:
        text = tr("In {column}, dates such as {cell} are read with the day first.", **slots)
        choice, caption = tr("Read the month first"), tr("day first?")
    else:
        text = tr("In {column}, dates such as {cell} are read with the month first.", **slots)
        choice, caption = tr("Read the day first"), tr("month first?")

    def swap(document: Document) -> Edit:
        now = document.table.column(column.id)
        if not isinstance(now, DateColumn):
            return no_change(document)
        return set_day_first(document, now.id, day_first=not now.style.day_first)

    yield Note(text, choice, swap, caption=caption)


def _set_aside(column: Column) -> Iterator[Note]:
    for guess in column.origin.guesses:
        if guess in _SET_ASIDE:
            caption, reason = _SET_ASIDE[guess]
            slots = {"column": quoted(column.name), "reason": reason()}
            if column.role is Role.NAME:
                text = tr("{column} names the rows, because {reason}.", **slots)
            else:
                text = tr("{column} is ignored, because {reason}.", **slots)
            edit = partial(set_role, column_id=column.id, role=Role.FEATURE)
            yield Note(text, tr("Use it as a feature"), edit, caption=caption())


_SURPRISES = (_strays, _too_many_strays, _missing_codes, _day_order, _set_aside)


def _plain_kinds(column: Column) -> Iterator[Note]:
    name = quoted(column.name)
    for guess in column.origin.guesses:
        if guess in _KINDS:
            caption, reason = _KINDS[guess]
            yield _reading_as_categories(column, reason(column=name), caption())
        elif guess is Guess.CODES:
            text = tr(
                "{column} is read as categories, because leading zeros or very long numbers "
                "mark codes, not amounts.",
                column=name,
            )
            yield _reading_as_numbers(column, text, tr("codes"))
        elif guess is Guess.UNIT and isinstance(column, NumberColumn):
            unit = column.notation.get("unit", "")
            text = tr(
                "{column} is read as numbers, without the {unit} in its cells.",
                column=name,
                unit=quoted(unit),
            )
            yield _reading_as_categories(column, text, tr("in {unit}", unit=unit))


def _target(document: Document, column: Column) -> Iterator[Note]:
    for guess in _TARGETS.keys() & column.origin.guesses:
        note = Note(
            _TARGETS[guess](column=quoted(column.name)),
            stands=lambda now: bool(
                now.table.target and _TARGETS.keys() & now.table.target.origin.guesses
            ),
            caption=tr("a guess"),
        )
        for other in target_candidates(document.table.columns)[-1:]:
            edit = partial(set_role, column_id=other.id, role=Role.TARGET)
            note = replace(note, choice=tr("Predict {column}", column=other.name), edit=edit)
        yield note

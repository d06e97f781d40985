"""What could be meant by the word that is being typed in a formula."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from core.table.columns import CategoryColumn, Column
from core.table.formulas.answers import ticks_in
from core.table.formulas.functions import FUNCTIONS
from core.table.formulas.planning import column_called
from core.table.formulas.syntax import (
    COMPARISONS,
    MOST_CHARACTERS,
    Lexeme,
    Span,
    Token,
    tokens,
    written_name,
    written_text,
)

MOST_OFFERED = 50


class Completion(NamedTuple):
    """A column, a function or a category that could stand at the cursor."""

    name: str
    caption: str
    written: str  # to put in place of `span`
    span: Span


def completions(formula: str, cursor: int, columns: Sequence[Column]) -> list[Completion]:
    """What is typed itself, then those that start with it, then those that have it inside."""
    found = [one for one in tokens(formula[:MOST_CHARACTERS]) if one.span.start < cursor]
    if not found or cursor > found[-1].span.end:
        return []
    *before, token = found
    start = token.span.start
    typed, opening = formula[start:cursor], formula[start]
    is_inside = token.lexeme is Lexeme.UNCLOSED or cursor < token.span.end
    span = Span(start, cursor) if token.lexeme is Lexeme.UNCLOSED else token.span
    if token.lexeme is Lexeme.WORD:
        offered = [*_columns(columns, span), *_functions(span)]
    elif is_inside and opening == "[":
        typed, offered = typed[1:], list(_columns(columns, span))
    elif is_inside and token.lexeme in (Lexeme.TEXT, Lexeme.UNCLOSED):
        typed, offered = typed[1:], list(_values(before, columns, span))
    else:
        return []
    wanted = typed.casefold()
    matches = [one for one in offered if wanted in one.name.casefold()]
    matches.sort(key=lambda one: (one.name != typed, not one.name.casefold().startswith(wanted)))
    return matches[:MOST_OFFERED]


def _columns(columns: Sequence[Column], span: Span) -> Iterator[Completion]:
    for column in columns:
        yield Completion(column.name, column.name, written_name(column.name), span)


def _functions(span: Span) -> Iterator[Completion]:
    for name, function in FUNCTIONS.items():
        yield Completion(name, f"{function.example}  ·  {function.meaning()}", f"{name}(", span)


def _values(before: Sequence[Token], columns: Sequence[Column], span: Span) -> Iterator[Completion]:
    """Of the column that the text is compared with, or looked for in."""
    words = ["", "", "", "", *(token.text for token in before)]
    column = column_called(words[-2], columns)
    if not isinstance(column, CategoryColumn):
        return
    values = column.choices(1_000) if words[-1] in COMPARISONS else ()
    if words[-4].lower() == "contains" and (ticks := ticks_in(column)):
        values = ticks.answers
    for value in values:
        yield Completion(value, value, written_text(value), span)

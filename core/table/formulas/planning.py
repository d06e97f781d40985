"""From a formula's nodes to terms: finding its columns, and checking that the kinds fit."""

from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from itertools import pairwise
from math import nan

import numpy as np

from core.language import Message, tr, tr_n
from core.table.columns import CategoryColumn, Column, DateColumn
from core.table.formula_sort import Sort
from core.table.formulas.answers import ticks_in
from core.table.formulas.functions import FUNCTIONS
from core.table.formulas.syntax import (
    COMPARISONS,
    Form,
    FormulaError,
    Node,
    parse,
    written_name,
    written_text,
)
from core.table.formulas.terms import TRUTH_OF, Term
from core.words import any_of, exact, listed, quoted, sentences

_MOST_PLACES = 15
_IS = {
    Sort.NUMBER: Message("{part} is a number."),
    Sort.TRUTH: Message("{part} is a yes or a no."),
    Sort.TEXT: Message("{part} is text."),
    Sort.DATE: Message("{part} is a date."),
    Sort.TIME: Message("{part} is a time of day."),
}


def plan(formula: str, columns: Sequence[Column], *, strict: bool = False) -> Term:
    """A term that gives a number or text. Raises FormulaError if the formula has no meaning.

    `strict` is for one that has just been typed. It takes names in any letter case, and refuses
    what only the present cells show to be a mistake, such as adding up a column of words.
    Otherwise those cells give blanks, so that no cell can break a formula.
    """
    return _Planner(formula, columns, strict).result()


def column_called(name: str, columns: Sequence[Column]) -> Column | None:
    """The one with this name, or else the only one that has it in another letter case."""
    alike = [column for column in columns if column.name.casefold() == name.casefold()]
    return alike[0] if len(alike) == 1 else next((one for one in alike if one.name == name), None)


def _unknown_column(node: Node, names: Iterable[str]) -> FormulaError:
    """The refusal of a name that no column has, with the likeliest thing that was meant."""
    wanted = node.text.casefold()
    by_key = {name.casefold(): name for name in names if name}
    close = get_close_matches(wanted[:100], by_key, 1) or [key for key in by_key if wanted in key]
    if wanted in FUNCTIONS:
        hint = tr("The function is written like this: {example}", example=FUNCTIONS[wanted].example)
    elif close:
        hint = tr("Did you mean {name}?", name=written_name(by_key[close[0]]))
    else:
        hint = tr("Text goes in quotation marks: {text}", text=written_text(node.text[:40]))
    missing = tr("There is no column {name}.", name=quoted(node.text))
    return FormulaError(sentences(missing, hint), node.span)


def bin_names(edges: Sequence[float]) -> tuple[str, ...]:
    """The groups that `cut` makes. Each takes in its upper end, as a tree's "≤" does."""
    ends = list(map(exact, edges))
    dash = " – " if edges[0] < 0 else "–"
    return (f"≤ {ends[0]}", *map(dash.join, pairwise(ends)), f"> {ends[-1]}")


class _Planner:
    def __init__(self, formula: str, columns: Sequence[Column], strict: bool) -> None:
        self._formula, self._strict = formula, strict
        self._columns = {column.name: column for column in columns}
        self._planned: dict[int, Term] = {}

    def result(self) -> Term:
        root = parse(self._formula)
        sort = self._term(root).sort
        if sort in (Sort.DATE, Sort.TIME):
            cause = tr("A formula cannot give a date or a time. Compare it, or take a part of it.")
            raise FormulaError(cause, root.span)
        if sort is Sort.NUMBER:
            return Term("tidied", sort, (self._term(root),))
        return self._text(root)

    def _term(self, node: Node) -> Term:
        """As it comes, before it is made to fit where it stands."""
        if id(node) not in self._planned:
            self._planned[id(node)] = {
                Form.NUMBER: lambda _: _constant(float(node.text)),
                Form.TEXT: lambda _: _text_constant(node.text),
                Form.COLUMN: self._column,
                Form.OPERATOR: self._operator,
                Form.CALL: self._call,
            }[node.form](node)
        return self._planned[id(node)]

    def _column(self, node: Node) -> Term:
        column = self._columns.get(node.text)
        if column is None and self._strict:
            column = column_called(node.text, list(self._columns.values()))
        if column is None:
            raise _unknown_column(node, self._columns)
        self._columns[node.text] = column
        order = column.choices(len(column)) if column.is_cut else ()
        return Term("column", column.formula_sort, (), (column.id,), order)

    def _column_at(self, node: Node) -> Column | None:
        return self._columns.get(node.text) if node.form is Form.COLUMN else None

    # Making a part fit

    def _wrong(self, node: Node, need: str) -> FormulaError:
        part = quoted(self._formula[slice(*node.span)] if node.parts else node.text)
        return FormulaError(sentences(_IS[self._term(node).sort](part=part), need), node.span)

    def _number(self, node: Node) -> Term:
        """A yes counts as 1, and a no as 0."""
        term = self._term(node)
        if term.sort in (Sort.NUMBER, Sort.TRUTH):
            return term
        return self._yes_or_no(node, tr("A number is needed here."))

    def _truth(self, node: Node) -> Term:
        term = self._term(node)
        if term.sort is Sort.TRUTH:
            return term
        return self._yes_or_no(node, tr("A yes or a no is needed here, such as a comparison."))

    def _yes_or_no(self, node: Node, need: str) -> Term:
        term, column = self._term(node), self._column_at(node)
        if _is_blank(node):
            return _constant(nan)
        if column is not None and term.sort in (Sort.TEXT, Sort.NUMBER):
            fits = not self._strict or _holds_truths(column)
        else:
            fits = not node.parts and node.text.lower() in TRUTH_OF
        if not fits:
            raise self._wrong(node, need)
        return Term("truth_of_text" if term.sort is Sort.TEXT else "truth", Sort.TRUTH, (term,))

    def _text(self, node: Node) -> Term:
        term = self._term(node)
        if term.sort is Sort.TRUTH:
            return Term("no_or_yes", Sort.TEXT, (term,))
        if node.form is Form.NUMBER:
            return _text_constant(node.text)
        if term.sort is not Sort.TEXT:
            raise self._wrong(node, tr("Text is needed here."))
        return term

    def _moment(self, node: Node, like: Node) -> Term:
        """A date or a time, as `like` is. A text is read as if typed into that column."""
        term, sort = self._term(node), self._term(like).sort
        if _is_blank(node):
            return _constant(nan, sort)
        typed = self._dates_in(like).scale.place_of(node.text) if node.form is Form.TEXT else None
        if typed is not None:
            return _constant(float(typed), sort)
        if term.sort is sort:
            return term
        if sort is Sort.DATE:
            raise self._wrong(node, tr('A date is needed here, such as "2026-01-31".'))
        raise self._wrong(node, tr('A time is needed here, such as "21:30".'))

    def _dates_in(self, node: Node) -> DateColumn:
        """The first date column that a part which gives a date or a time names."""
        columns = (self._columns[named.text] for named in node.columns)
        return next(column for column in columns if isinstance(column, DateColumn))

    def _first(self, nodes: Sequence[Node], *sorts: Sort) -> Node | None:
        """The first that is of one of these sorts, and is not the blank that fits any."""
        return next((n for n in nodes if self._term(n).sort in sorts and not _is_blank(n)), None)

    # Operators

    def _operator(self, node: Node) -> Term:
        sign, parts = node.text, node.parts
        if sign in COMPARISONS:
            return self._comparison(sign, *parts)
        if sign in ("and", "or", "not"):
            return Term(sign, Sort.TRUTH, tuple(map(self._truth, parts)))
        if len(parts) == 1:
            return Term("*", Sort.NUMBER, (_constant(float(f"{sign}1")), self._number(parts[0])))
        if sign == "-" and (like := self._first(parts, Sort.DATE, Sort.TIME)):
            between = "days_between" if self._term(like).sort is Sort.DATE else "hours_between"
            return Term(between, Sort.NUMBER, tuple(self._moment(part, like) for part in parts))
        return Term(sign, Sort.NUMBER, tuple(map(self._number, parts)))

    def _comparison(self, sign: str, *parts: Node) -> Term:
        if blank := next(filter(_is_blank, parts), None):
            raise FormulaError(tr("To ask whether a cell is blank, use isblank."), blank.span)
        if like := self._first(parts, Sort.DATE, Sort.TIME):
            return Term(sign, Sort.TRUTH, self._moments_to_compare(parts, like))
        texts = [part for part in parts if self._term(part).sort is Sort.TEXT]
        order = next(filter(None, (self._term(part).order for part in parts)), ())
        if order and sign not in ("=", "<>"):
            return Term(sign, Sort.TRUTH, tuple(self._rank(part, order) for part in parts))
        if not texts or any(self._is_worked_number(part) for part in parts):
            return Term(sign, Sort.TRUTH, tuple(map(self._number, parts)))
        if sign not in ("=", "<>"):
            need = tr("It has no order. Use = or <>, or make the column ordered.")
            raise self._wrong(texts[0], need)
        if len(texts) == 1 and self._first(parts, Sort.TRUTH):
            return Term(sign, Sort.TRUTH, tuple(map(self._truth, parts)))
        if self._strict:
            self._check_spelling(*parts)
            self._check_spelling(*parts[::-1])
        same = Term("same", Sort.TRUTH, tuple(map(self._text, parts)))
        return same if sign == "=" else Term("not", Sort.TRUTH, (same,))

    def _is_worked_number(self, node: Node) -> bool:
        return self._term(node).sort is Sort.NUMBER and node.form is not Form.NUMBER

    def _moments_to_compare(self, parts: Sequence[Node], like: Node) -> tuple[Term, ...]:
        terms = [self._moment(part, like) for part in parts]
        if terms[0].sort is Sort.TIME:
            starts = {self._dates_in(part).style.day_starts or 0 for part in parts if part.columns}
            start = starts.pop() if len(starts) == 1 else 0
            return tuple(Term("since", Sort.NUMBER, (term,), (start,)) for term in terms)
        # A date that is written without a time stands for the whole of its day.
        if any(part.form is Form.TEXT and ":" not in part.text for part in parts):
            return tuple(Term("day", Sort.NUMBER, (term,)) for term in terms)
        return tuple(terms)

    def _rank(self, node: Node, order: tuple[str, ...]) -> Term:
        term = self._text(node)
        if term.operation == "text" and node.text not in order:
            known = listed([quoted(name) for name in order], most=12)
            cause = tr("{text} is not in the order {order}.", text=quoted(node.text), order=known)
            raise FormulaError(cause, node.span)
        if term.operation != "text" and term.order != order:
            raise self._wrong(node, tr("It does not have the same order as the other side."))
        return Term("rank", Sort.NUMBER, (term,), (order,))

    def _check_spelling(self, named: Node, typed: Node) -> None:
        """Refuse a text that is nearly a category, and so would silently match no row."""
        column = self._column_at(named)
        if typed.form is not Form.TEXT or not isinstance(column, CategoryColumn):
            return
        by_key = {name.casefold(): name for name in column.choices(1_000)}
        close = get_close_matches(typed.text.casefold()[:100], by_key, 1, 0.8)
        if close and typed.text not in column.categories:
            cause = tr(
                "{column} has no value {text}. Did you mean {close}?",
                column=quoted(column.name),
                text=quoted(typed.text),
                close=written_text(by_key[close[0]]),
            )
            raise FormulaError(cause, typed.span)

    # Functions

    def _call(self, node: Node) -> Term:
        name, parts = node.text.lower(), node.parts
        _check_call(node)
        match name:
            case "if":
                return self._choice(*parts)
            case "cut":
                return self._cut(parts[0], parts[1:])
            case "contains":
                return self._contains(*parts)
            case "isblank":
                return Term(name, Sort.TRUTH, (self._term(parts[0]),))
            case "round":
                places = self._places(parts[1]) if parts[1:] else 0
                return Term(name, Sort.NUMBER, (self._number(parts[0]),), (places,))
            case "year" | "month" | "weekday" | "hour":
                return self._part_of_date(name, parts[0])
            case "min" | "max" if like := self._first(parts, Sort.DATE):
                return Term(name, Sort.DATE, tuple(self._moment(part, like) for part in parts))
        return Term(name, Sort.NUMBER, tuple(map(self._number, parts)))

    def _choice(self, condition: Node, *choices: Node) -> Term:
        asked = self._truth(condition)
        if like := self._first(choices, Sort.DATE, Sort.TIME):
            terms = [self._moment(choice, like) for choice in choices]
            return Term("if", terms[0].sort, (asked, *terms))
        if not self._first(choices, Sort.TEXT):
            sort = Sort.NUMBER if self._first(choices, Sort.NUMBER) else Sort.TRUTH
            return Term("if", sort, (asked, *map(self._number, choices)))
        terms = list(map(self._text, choices))
        order = terms[0].order or terms[1].order
        fits = (
            term.constants[0] in ("", *order) if term.operation == "text" else term.order == order
            for term in terms
        )
        return Term("if_text", Sort.TEXT, (asked, *terms), order=order if all(fits) else ())

    def _cut(self, amount: Node, ends: Sequence[Node]) -> Term:
        number, edges = self._number(amount), list(map(_plain_number, ends))
        for end, (low, high) in zip(ends[1:], pairwise(edges), strict=True):
            if high <= low:
                raise FormulaError(tr("Each number must be larger than the one before."), end.span)
        names = bin_names(edges)
        return Term("cut", Sort.TEXT, (number,), (tuple(edges), names), names)

    def _contains(self, searched: Node, wanted: Node, parted_by: Node | None = None) -> Term:
        text, column = self._text(searched), self._column_at(searched)
        for node in (wanted, parted_by):
            if node and (node.parts or node.form is Form.COLUMN or not node.text):
                raise FormulaError(tr("Text in quotation marks is needed here."), node.span)
        separator = parted_by.text if parted_by else ""
        # "Sport", where it is an answer of its own, is not to be found in "Motor sport".
        if not separator and isinstance(column, CategoryColumn) and (ticks := ticks_in(column)):
            is_answer = wanted.text.casefold() in map(str.casefold, ticks.answers)
            separator = ticks.separator if is_answer else ""
        return Term("contains", Sort.TRUTH, (text,), (wanted.text, separator))

    def _places(self, node: Node) -> int:
        places = _plain_number(node)
        if not places.is_integer() or abs(places) > _MOST_PLACES:
            cause = tr("The decimals are a whole number, up to {most}.", most=_MOST_PLACES)
            raise FormulaError(cause, node.span)
        return int(places)

    def _part_of_date(self, name: str, node: Node) -> Term:
        term = self._term(node)
        if term.sort is not Sort.DATE and (name, term.sort) != ("hour", Sort.TIME):
            raise self._wrong(node, tr("A date column is needed here."))
        return Term(name, Sort.NUMBER, (term,))


def _check_call(node: Node) -> None:
    """Refuse an unknown function, or the wrong number of arguments."""
    function = FUNCTIONS.get(node.text.lower())
    if function is None:
        wanted = {"ln": "log", "ifelse": "if"}.get(node.text.lower(), node.text.lower())
        close = get_close_matches(wanted[:100], FUNCTIONS, 1)
        cause = sentences(
            tr("There is no function {name}.", name=quoted(node.text)),
            tr("Did you mean {name}?", name=close[0])
            if close
            else tr("Use {names}.", names=any_of(list(FUNCTIONS))),
        )
        raise FormulaError(cause, node.span._replace(end=node.span.start + len(node.text)))
    if not function.fewest <= len(node.parts) <= function.most:
        cause = tr_n(
            "{name} cannot take {count} argument. It is written like this: {example}",
            "{name} cannot take {count} arguments. It is written like this: {example}",
            len(node.parts),
            name=quoted(node.text),
            example=function.example,
        )
        raise FormulaError(cause, node.span)


def _constant(value: float, sort: Sort = Sort.NUMBER) -> Term:
    return Term("number", sort, constants=(value,))


def _text_constant(text: str) -> Term:
    return Term("text", Sort.TEXT, constants=(text.strip(),))


def _is_blank(node: Node) -> bool:
    """Whether it is `""`."""
    return node.form is Form.TEXT and not node.text.strip()


def _plain_number(node: Node) -> float:
    """The value of a number that is written out, with or without a sign."""
    if node.form is Form.NUMBER:
        return float(node.text)
    if node.form is Form.OPERATOR and node.text in ("+", "-") and len(node.parts) == 1:
        return _plain_number(node.parts[0]) * float(f"{node.text}1")
    raise FormulaError(tr("A plain number is needed here, such as 10."), node.span)


def _holds_truths(column: Column) -> bool:
    """Whether its cells are yes and no, true and false, or 1 and 0."""
    if not isinstance(column, CategoryColumn):
        return bool(np.isin(column.values[~column.blanks], (0, 1)).all())
    # A few other answers, such as "maybe", count as blank.
    names = [name.lower() for name in column.choices(4)]
    return any(name in TRUTH_OF and not name.isdigit() for name in names) or (
        column.category_count <= 2 and set(names) <= TRUTH_OF.keys()
    )

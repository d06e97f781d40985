"""A formula's text as a tree of nodes, and names and texts as a formula writes them."""

from __future__ import annotations

import math
import re
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property, lru_cache
from itertools import islice
from typing import NamedTuple

from core.errors import InputError
from core.language import tr
from core.table.cells import could_be_either, tidy
from core.words import exact, has_decimal_comma, quoted

MOST_CHARACTERS = 50_000
MOST_TOKENS = 1_000
DEEPEST = 80  # exported Python may take two brackets for each level, and allows 200

_ROUND_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}\.[0-9]{2}0")  # a decimal would not end in 0

COMPARISONS = ("=", "<>", "<", "<=", ">", ">=")
_KEYWORDS = ("and", "or", "not")
_SPELLINGS = {"==": "=", "!=": "<>", "≠": "<>", "≤": "<=", "≥": ">=", "**": "^", ";": ","}
_SPELLINGS |= {"×": "*", "·": "*", "÷": "/", "−": "-", "–": "-"}
# How tightly each operator holds its operands.
_BETWEEN = {"or": 1, "and": 2, **dict.fromkeys(COMPARISONS, 4), "+": 5, "-": 5, "*": 6, "/": 6}
_BETWEEN["^"] = 8
_BEFORE = {"not": 3, "-": 7, "+": 7}

_WORD = r"[^\W\d][\w.\u0300-\u036f]*"
_TOKEN = re.compile(
    rf"""(?P<NUMBER>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]+)?)
    |(?P<WORD>{_WORD})
    |(?P<BRACKETED>\[(?:[^\]]|\]\])*+\])
    |(?P<TEXT>"(?:[^"]|"")*+"|'(?:[^']|'')*+'|«[^»]*+»
        |[“”„][^"“”]*+["“”]|"[^"“”]*+[“”]|[‘’‚][^'‘’]*+['‘’]|'[^'‘’]*+[‘’])
    |(?P<SIGN><=|>=|<>|==|!=|\*\*|[-+*/^()<>=,;≠≤≥×·÷−–])
    |(?P<UNCLOSED>[\["'“”„‘’‚«].*)
    |(?P<STRAY>\S)""",
    re.VERBOSE | re.DOTALL,
)


class Span(NamedTuple):
    """A stretch of a formula's text, as a slice counts it."""

    start: int
    end: int


class FormulaError(InputError):
    """What is wrong with a formula, and where."""

    def __init__(self, cause: str, span: Span) -> None:
        super().__init__(tr("At character {place}: {cause}", place=span.start + 1, cause=cause))
        self.cause = cause  # in whole sentences
        self.span = span


class UnfinishedError(FormulaError):
    """A formula that stops too soon, as one does while it is being typed."""


class Lexeme(Enum):
    """The sorts of token."""

    NUMBER = auto()
    WORD = auto()
    BRACKETED = auto()
    TEXT = auto()
    SIGN = auto()
    UNCLOSED = auto()
    STRAY = auto()
    END = auto()


class Token(NamedTuple):
    """A number, a name, a text or a sign, without its quotes and in its usual spelling."""

    lexeme: Lexeme
    text: str
    span: Span


class Form(Enum):
    """The sorts of node."""

    NUMBER = auto()
    TEXT = auto()
    COLUMN = auto()
    OPERATOR = auto()
    CALL = auto()


@dataclass(frozen=True)
class Node:
    """A part of a formula. `text` is its digits, its text, its name or its sign."""

    form: Form
    text: str
    span: Span
    parts: tuple[Node, ...] = ()

    @cached_property
    def depth(self) -> int:
        """How many nodes its longest branch has."""
        return 1 + max((part.depth for part in self.parts), default=0)

    def walk(self) -> Iterator[Node]:
        """Itself, and every node under it."""
        yield self
        for part in self.parts:
            yield from part.walk()

    @cached_property
    def columns(self) -> tuple[Node, ...]:
        """The nodes that name a column, from left to right."""
        return tuple(node for node in self.walk() if node.form is Form.COLUMN)


def check_marks(formula: str) -> None:
    """Raises FormulaError for a comma that may be meant as decimal, or a point that may not."""
    found = list(islice(tokens(formula), MOST_TOKENS))
    for one in found if has_decimal_comma() else ():
        if one.lexeme is Lexeme.NUMBER and _ROUND_THOUSANDS.fullmatch(one.text):
            readings = one.text.replace(".", ""), exact(float(one.text))
            raise FormulaError(could_be_either(one.text, *readings), one.span)
    has_semicolon = any(formula[slice(*one.span)] == ";" for one in found)
    if not (has_semicolon or has_decimal_comma()):
        return
    for before, comma, after in zip(found, found[1:], found[2:], strict=False):
        are_numbers = before.lexeme is after.lexeme is Lexeme.NUMBER
        if are_numbers and formula[before.span.end : after.span.start] == ",":
            cause = tr(
                "Write decimals with a point, and put a space after a comma between numbers."
            )
            raise FormulaError(cause, comma.span)


def tokens(formula: str) -> Iterator[Token]:
    """Any text can be cut into tokens; what makes no sense is UNCLOSED or STRAY."""
    for match in _TOKEN.finditer(formula):
        lexeme, text = Lexeme[str(match.lastgroup)], match[0]
        if lexeme in (Lexeme.BRACKETED, Lexeme.TEXT):
            text = text[1:-1].replace(text[-1] * 2, text[-1])
        elif lexeme is Lexeme.SIGN:
            text = _SPELLINGS.get(text, text)
        elif text.lower() in _KEYWORDS:
            lexeme, text = Lexeme.SIGN, text.lower()
        yield Token(lexeme, unicodedata.normalize("NFC", text), Span(*match.span()))


@lru_cache(1024)
def parse(formula: str) -> Node:
    """Raises FormulaError for the first thing that is out of place."""
    found = list(islice(tokens(formula[:MOST_CHARACTERS]), MOST_TOKENS + 1))
    if len(found) > MOST_TOKENS or len(formula) > MOST_CHARACTERS:
        cause = tr("The formula is too long. Build it up in several columns.")
        raise FormulaError(cause, Span(found[-1].span.start if found else 0, len(formula)))
    return _Parser([*found, Token(Lexeme.END, "", Span(len(formula), len(formula)))]).formula()


def written_name(name: str) -> str:
    """A column's name as a formula has it: in brackets, if it needs them."""
    if re.fullmatch(_WORD, name) and name.lower() not in _KEYWORDS:
        return name
    return f"[{name.replace(']', ']]')}]"


def written_text(text: str) -> str:
    """A text as a formula has it."""
    return '"' + text.replace('"', '""') + '"'


def rewritten(formula: str, changes: Mapping[Span, str]) -> str:
    """The formula with these stretches replaced, and the rest as it was typed."""
    for (start, end), text in sorted(changes.items(), reverse=True):
        # `not[a b]` must not become one word.
        before = " " * bool(re.fullmatch(r"\w\w", formula[start - 1 : start] + text[0]))
        after = " " * bool(re.fullmatch(r"\w\w", text[-1] + formula[end : end + 1]))
        formula = f"{formula[:start]}{before}{text}{after}{formula[end:]}"
    return formula


def with_names(formula: str, new_names: Mapping[str, str]) -> str:
    """The formula with these columns renamed."""
    named = (node for node in parse(formula).columns if node.text in new_names)
    return rewritten(formula, {node.span: written_name(new_names[node.text]) for node in named})


def with_value(formula: str, column: str, old: str, new: str) -> str:
    """The formula with one category renamed, wherever this column is compared with it."""
    changes = {
        value.span: written_text(new)
        for node in parse(formula).walk()
        if node.form is Form.OPERATOR and node.text in COMPARISONS
        for named, value in (node.parts, node.parts[::-1])
        if (named.form, named.text) == (Form.COLUMN, column)
        and value.form in (Form.TEXT, Form.NUMBER)
        and value.text == old
    }
    return rewritten(formula, changes)


class _Parser:
    """Precedence climbing, over tokens that end in END."""

    def __init__(self, found: list[Token]) -> None:
        self._ahead = found[::-1]
        self._last = found[0]
        self._nesting = 0

    def formula(self) -> Node:
        self._takes("=")  # as a spreadsheet starts one
        if len(self._ahead) == 1:
            raise UnfinishedError(tr("The formula is empty."), self._next.span)
        node = self._expression(0)
        if self._next.lexeme is not Lexeme.END:
            raise self._unexpected()
        return node

    @property
    def _next(self) -> Token:
        return self._ahead[-1]

    @property
    def _sign(self) -> str:
        """The next token, if it is a sign."""
        return self._next.text if self._next.lexeme is Lexeme.SIGN else ""

    def _take(self) -> Token:
        self._last = self._ahead.pop()
        return self._last

    def _takes(self, sign: str) -> bool:
        return self._sign == sign and bool(self._take())

    def _expression(self, looser: int) -> Node:
        """As far as the next operator that holds no more tightly than `looser`."""
        self._nesting += 1
        _check_depth(self._nesting, self._next.span)
        start = self._next.span.start
        node = self._operand()
        while _BETWEEN.get(self._sign, 0) > looser:
            sign = self._take().text
            # Powers group from the right.
            right = self._expression(_BETWEEN[sign] - (sign == "^"))
            node = self._node(Form.OPERATOR, sign, start, node, right)
            if sign in COMPARISONS and self._sign in COMPARISONS:
                cause = tr("Compare two things at a time, as in: 1 < x and x < 5.")
                raise FormulaError(cause, self._next.span)
        self._nesting -= 1
        return node

    def _operand(self) -> Node:
        token, sign = self._next, self._sign
        if sign in _BEFORE:
            self._take()
            operand = self._expression(_BEFORE[sign])
            return self._node(Form.OPERATOR, sign, token.span.start, operand)
        if self._takes("("):
            inner = self._expression(0)
            self._close(token)
            return inner
        if token.lexeme is Lexeme.NUMBER:
            if math.isinf(float(token.text)):
                raise FormulaError(tr("That number is too large."), token.span)
            return Node(Form.NUMBER, self._take().text, token.span)
        if token.lexeme is Lexeme.TEXT:
            return Node(Form.TEXT, tidy(self._take().text) or token.text, token.span)
        if token.lexeme is Lexeme.BRACKETED:
            return Node(Form.COLUMN, self._take().text.strip(), token.span)
        if token.lexeme is Lexeme.WORD:
            self._take()
            if self._sign == "(":
                return self._call(token)
            return Node(Form.COLUMN, token.text, token.span)
        if token.lexeme in (Lexeme.UNCLOSED, Lexeme.STRAY):
            raise self._unexpected()
        if token.lexeme is Lexeme.END:
            raise UnfinishedError(tr("The formula stops before it is complete."), token.span)
        cause = tr("A number or a column is missing before {sign}.", sign=quoted(sign))
        raise FormulaError(cause, token.span)

    def _call(self, name: Token) -> Node:
        opening, parts = self._take(), []
        if self._sign != ")":
            parts.append(self._expression(0))
            while self._takes(","):
                parts.append(self._expression(0))
        self._close(opening)
        return self._node(Form.CALL, name.text, name.span.start, *parts)

    def _close(self, opening: Token) -> None:
        if self._next.lexeme is Lexeme.END:
            raise UnfinishedError(tr("A bracket is never closed."), opening.span)
        if not self._takes(")"):
            raise self._unexpected()

    def _node(self, form: Form, text: str, start: int, *parts: Node) -> Node:
        node = Node(form, text, Span(start, self._last.span.end), parts)
        _check_depth(node.depth, self._last.span)
        return node

    def _unexpected(self) -> FormulaError:
        """Why the next token cannot follow the last."""
        token, span = self._next, self._next.span
        if token.lexeme is Lexeme.UNCLOSED and token.text.startswith("["):
            return UnfinishedError(tr("A bracket is never closed."), span)
        if token.lexeme is Lexeme.UNCLOSED:
            return UnfinishedError(tr("A quotation mark is never closed."), span)
        if token.lexeme is Lexeme.STRAY:
            cause = tr(
                "{sign} means nothing here. If it is part of a name, put the name in [brackets].",
                sign=quoted(token.text),
            )
        elif self._sign == ")":
            cause = tr("This bracket was never opened.")
        elif self._sign == ",":
            cause = tr("A comma only parts a function's arguments. Write decimals with a point.")
        elif Lexeme.WORD in (self._last.lexeme, token.lexeme) and self._sign != "(":
            cause = tr(
                "An operator is missing before {text}. A name with spaces goes in [brackets].",
                text=quoted(token.text),
            )
        else:
            cause = tr("An operator is missing before {text}.", text=quoted(token.text))
        return FormulaError(cause, span)


def _check_depth(depth: int, span: Span) -> None:
    if depth > DEEPEST:
        cause = tr(
            "The formula is more than {most} steps deep. Build it up in several columns.",
            most=DEEPEST,
        )
        raise FormulaError(cause, span)

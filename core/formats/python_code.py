"""The tree as a Python function. Users' text enters it only through `repr`.

The code stands alone, so it carries its own short reading of a cell, which must agree with
`formats/tables`. It has only the parts that this tree needs.
"""

import inspect
import re
import textwrap
from collections.abc import Iterable, Iterator

from core.document.column_edits import numbered_column
from core.errors import InputError
from core.fit import Fit
from core.formats.tables.escaping import guarded
from core.language import tr_n
from core.table import moments
from core.table.cells import BLANK_ANYWHERE, BLANK_IN_NUMBERS, ERROR_VALUE, GROUPED, PLAIN_NUMBER
from core.table.columns import CategoryColumn, Column, DateColumn
from core.table.columns.base import Question
from core.table.columns.dates import DateQuestion
from core.table.columns.numbers import ThresholdQuestion
from core.table.dates import calendar_names, is_day_first_here
from core.table.formulas.python_code import formula_functions, formula_lines
from core.tree.tree import Tree

DEEPEST = 90  # Python allows 100 levels of indentation

_OPENING = '''"""A decision tree, exported from Leafwise.

`predict` takes a dict from column names to values, such as a row from csv.DictReader.
"""

import math
import re
import unicodedata


def predict(row):
    row = {name and tidy(name): value for name, value in row.items()}
'''

_TIDY = r'''

# The rest reads a cell as Leafwise does.


def tidy(value):
    """A cell or a name as text, without stray spaces or a byte-order mark."""
    text = "" if value is None else str(value)
    if quoted := re.fullmatch(r'[\ufeff ]+"(.*)"\s*', text):  # csv leaves these quotes on
        text = quoted[1].replace('""', '"')
    text = unicodedata.normalize("NFC", text.lstrip("\ufeff").strip())
'''

_READ_NUMBER = r'''

def is_number(text):
    return re.fullmatch(NUMBER, text, re.ASCII) and math.isfinite(float(text))


def number(value, unit="", thousands=","):
    """The cell's number. A blank or any other text is NaN, for which <= and > are both false."""
    if value is not None and not isinstance(value, str):
        return float(value)
    text = tidy(value).replace(unit, "", 1).replace("\N{MINUS SIGN}", "-").strip()
    if text.startswith("(") and text.endswith(")"):
        text = "-" + text[1:-1].strip()
    for pattern in WITH_THOUSANDS:
        mark = re.fullmatch(pattern, text)
        if mark and (mark[1] == thousands or not is_number(text.replace(",", "."))):
            text = text.replace(mark[1], "")
    text = text.replace(",", ".")
    return float(text) if is_number(text) else math.nan
'''

_READ_MOMENT = '''

def moment(value, day_first=None, day_starts=None):
    """The cell as seconds since 1970 began. A blank or any other text is NaN."""
    written, seconds = split_clock(tidy(value))
    if day_starts is not None:  # a time of day alone
        return math.nan if written or seconds is None else (seconds - day_starts) % DAY
    usual = "." in written or SLASHES_DAY_FIRST
    orders = [usual, not usual] if day_first is None else [day_first]
    for day in [*(day_in_figures(written, one) for one in orders), day_in_words(written, NAMES)]:
        if day is not None:
            return day * DAY + (seconds or 0)
    return math.nan
'''

_READ_CATEGORY = '''

def loosely(word):
    return " ".join(unicodedata.normalize("NFKC", word).casefold().split()).removesuffix(".")


def category(row, column):
    """The category as the tree spells it, or None for a blank."""
    text, known = tidy(row[column]), CATEGORIES[column]
    if text in known:
        return text
    if text.lower() in BLANKS and text.lower() not in map(str.lower, known):
        return None
    if text.isupper() and re.fullmatch(ERROR_VALUE, text):
        return None
    alike = [name for name in known if loosely(name) == loosely(text)]
    return alike[0] if len(alike) == 1 else text
'''


def python_code(fit: Fit) -> str:
    """A module whose `predict(row)` answers as the tree does. Raises InputError if too deep."""
    tree, workings = fit.tree, fit.table.workings
    if (depth := int(tree.depths.max())) > DEEPEST:
        raise InputError(
            tr_n(
                "This tree is {count} level deep, and Python can nest {most}. "
                "Choose a smaller depth, or export the rules as text.",
                "This tree is {count} levels deep, and Python can nest {most}. "
                "Choose a smaller depth, or export the rules as text.",
                depth,
                most=DEEPEST,
            )
        )
    asked = fit.table.needed_for(column.id for column in tree.asked_columns)
    texts = [column for column in asked if isinstance(column, CategoryColumn)]
    lines = [*_header_lines(fit), *formula_lines(workings, asked, _cell), *_body(tree, 0)]
    parts = [_OPENING, _indented(lines), _tidy(asked)]
    if any(column.holds_amounts for column in asked):
        parts += [_number_patterns(), _READ_NUMBER]
    if any(isinstance(column, DateColumn) for column in asked):
        parts[0] = parts[0].replace("import math", "import datetime\nimport math")  # not a message
        parts += [_date_reading(), _READ_MOMENT]
    if texts:
        parts += [_category_lists(texts), _READ_CATEGORY]
    return "".join(parts) + formula_functions(workings, asked)


def _body(tree: Tree, node: int) -> list[str]:
    question = tree.question(node)
    if question is None:
        value = tree.prediction(node)
        return [f"return {value!r}  # leaf {node + 1}, n = {tree.sizes[node]}"]
    # The branch that takes whatever the question does not name comes last, under `else`.
    last = question.else_branch
    if last is None:
        last = tree.largest_branch(node)
    children, lines = tree.children(node), []
    for branch in range(len(children)):
        if branch != last:
            # Every branch returns, so `if` does the work of `elif`, which Python would nest.
            lines.append(f"if {_test(question, tree.column(node), branch)}:")
            lines += [f"    {line}" for line in _body(tree, children[branch])]
    return [*lines, "else:", *(f"    {line}" for line in _body(tree, children[last]))]


def _test(question: Question, column: Column, branch: int) -> str:
    if groups := question.named_categories:
        return f"category(row, {question.name!r}) in {list(groups[branch])!r}"
    if isinstance(column, CategoryColumn):
        return _blank_category_test(column, branch)
    if isinstance(column, DateColumn):
        return _date_test(question, column, branch)
    value = _cell(column)
    if isinstance(question, ThresholdQuestion):
        return f"{value} {question.comparison.operator(branch)} {question.threshold!r}"
    return f"{'not ' * branch}math.isnan({value})"


def _cell(column: Column) -> str:
    """The code that reads this column's cell, as Leafwise holds it."""
    if isinstance(column, CategoryColumn):
        return f"category(row, {column.name!r})"
    if isinstance(column, DateColumn):
        moment = f"moment(row[{column.name!r}]{_date_options(column)})"
        return f"{moment} + {start}" if (start := column.style.day_starts) else moment
    options = "".join(f", {name}={value!r}" for name, value in column.notation.items())
    return f"number(row[{column.name!r}]{options})"


def _date_options(column: DateColumn) -> str:
    style = {"day_first": column.style.day_first, "day_starts": column.style.day_starts}
    return "".join(f", {name}={value!r}" for name, value in style.items() if value is not None)


def _blank_category_test(column: CategoryColumn, branch: int) -> str:
    return f"category(row, {column.name!r}) is {'not ' * branch}None"


def _date_test(question: Question, column: DateColumn, branch: int) -> str:
    options = _date_options(column)
    value = f"moment(row[{question.name!r}]{options})"
    if isinstance(question, DateQuestion):
        operator = question.comparison.operator(branch)
        return f"{value} {operator} moment({question.deciding_second!r}{options})"
    return f"{'not ' * branch}math.isnan({value})"


def _date_reading() -> str:
    """The source that Leafwise itself reads dates with, less its imports, and what it needs."""
    source = inspect.getsource(moments).split("\n\n", 2)[2]
    names = ", ".join(f"{name!r}:{number}" for name, number in calendar_names().items())
    lines = _indented(line.replace(":", ": ") for line in textwrap.wrap(names, 76))
    return f"\n\n{source}\n\nNAMES = {{\n{lines}}}\nSLASHES_DAY_FIRST = {is_day_first_here()}\n"


def _header_lines(fit: Fit) -> Iterator[str]:
    """For the names that Leafwise makes up, where a file's headers are missing or repeated."""
    names = [column.name for column in fit.table.columns if not column.origin.formula]
    inputs = fit.table.inputs_of(column.id for column in fit.tree.asked_columns)
    asked = {column.name for column in inputs}
    for column in inputs:
        if header := column.origin.header:  # it has been renamed since
            yield f"if {header!r} in row and {column.name!r} not in row:"
            yield f"    row[{column.name!r}] = row[{header!r}]"
    if names and _made_up_number(names[0]) == 1 and 2 not in map(_made_up_number, names[1:2]):
        yield "if None in row and '' not in row:  # R writes no header over its row names"
        yield "    extra = row.pop(None)"
        yield "    row = dict(zip(['', *row], [*row.values(), *extra]))"
    under: dict[str, list[str]] = {}
    for name in names:
        under.setdefault(_header_of(name, names), []).append(name)
    for header, (*earlier, last) in under.items():
        is_unnamed = f"if {header!r} in row and {last!r} not in row:"
        if asked.intersection(earlier):
            message = (
                f"csv.DictReader keeps only the last column headed {header!r}. "
                f"Give it fieldnames that call those columns {[*earlier, last]!r}."
            )
            yield from (is_unnamed, f"    raise ValueError({message!r})")
        elif last in asked and last != header:
            yield from (is_unnamed, f"    row[{last!r}] = row[{header!r}]")


def _header_of(name: str, names: list[str]) -> str:
    """What the file had over this column: nothing for `column 3`, and `size` for `size (2)`."""
    if _made_up_number(name) is not None:
        return ""
    repeat = re.fullmatch(r"(.*) \(\d+\)", name, re.DOTALL)
    return repeat[1] if repeat and repeat[1] in names else name


def _made_up_number(name: str) -> int | None:
    """3 for `column 3`, in English or in the language in force; None for any other name."""
    numbers = map(int, re.findall(r"[0-9]{1,9}", name))
    return next((n for n in numbers if name in (numbered_column(n), f"column {n}")), None)


def _tidy(asked: Iterable[Column]) -> str:
    words = []
    for column in asked:
        words += [column.name, *(column.categories if isinstance(column, CategoryColumn) else ())]
    guards = {guarded(word): word for word in words if guarded(word) != word}
    if not guards:
        return _TIDY + _indented(["return text"])
    why = "# An apostrophe keeps a spreadsheet from running these as formulas."
    return _TIDY + _indented([why, f"return {guards!r}.get(text, text)"])


def _number_patterns() -> str:
    grouped = _indented(f'r"{one.pattern}",' for one in GROUPED.values())
    return f'\n\nNUMBER = r"{PLAIN_NUMBER.pattern}"\nWITH_THOUSANDS = [\n{grouped}]\n'


def _category_lists(columns: Iterable[CategoryColumn]) -> str:
    markers = ", ".join(map(repr, sorted(BLANK_ANYWHERE | BLANK_IN_NUMBERS)))
    blanks = _indented(textwrap.wrap(markers, 84))
    errors = f'ERROR_VALUE = r"{ERROR_VALUE.pattern}"'
    known = _indented(f"{column.name!r}: {list(column.categories)!r}," for column in columns)
    return f"\n\nBLANKS = [\n{blanks}]\n{errors}\nCATEGORIES = {{\n{known}}}\n"


def _indented(lines: Iterable[str]) -> str:
    return "".join(f"    {line}\n" for line in lines)

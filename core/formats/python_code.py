"""The tree as a Python function. Users' text enters it only through `repr`.

The code stands alone, so it carries the `python_reader` of each kind of column that this tree
needs.
"""

import re
from collections.abc import Iterable, Iterator
from functools import partial

from core.document.column_edits import numbered_column
from core.errors import InputError
from core.explain.labels import source_of_label
from core.fit import Fit
from core.formats.tables.escaping import guarded
from core.language import in_english, in_every_language, tr_n
from core.table.columns import Column
from core.table.columns.base import indented
from core.table.formulas.python_code import formula_functions, formula_lines
from core.tree.tree import Tree

DEEPEST = 90  # Python allows 100 levels of indentation

_OPENING = '''"""A decision tree, exported from Leafwise.

`predict` takes a dict from column names to values, such as a row from csv.DictReader.
"""

{imports}

def predict(row):
    row = {{name and tidy(name): value for name, value in row.items()}}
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


def python_code(fit: Fit) -> str:
    """A module whose `predict(row)` answers as the tree does. Raises InputError if too deep."""
    return in_english(lambda: _module(fit))


def _module(fit: Fit) -> str:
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
    lines = [*_header_lines(fit), *formula_lines(workings, asked), *_body(tree, 0)]
    modules = {"math", "re", "unicodedata"}.union(*(column.python_imports for column in asked))
    by_kind = sorted(asked, key=lambda column: column.python_reader[0])
    return "".join(
        [
            _OPENING.format(imports="".join(f"import {name}\n" for name in sorted(modules))),
            indented(lines),
            _tidy(asked),
            *dict.fromkeys(part for column in by_kind for part in column.python_reader),
            formula_functions(workings, asked),
        ]
    )


def _body(tree: Tree, node: int) -> list[str]:
    question = tree.question(node)
    if question is None:
        line = f"return {tree.prediction(node)!r}  # leaf {node + 1}, n = {tree.sizes[node]}"
        return [", ".join(filter(None, [line, source_of_label(tree, node)]))]
    # The branch that takes whatever the question does not name comes last, under `else`.
    last = question.else_branch
    if last is None:
        last = tree.largest_branch(node)
    children, lines = tree.children(node), []
    for branch in range(len(children)):
        if branch != last:
            # Every branch returns, so `if` does the work of `elif`, which Python would nest.
            lines.append(f"if {question.python_test(tree.column(node), branch)}:")
            lines += [f"    {line}" for line in _body(tree, children[branch])]
    return [*lines, "else:", *(f"    {line}" for line in _body(tree, children[last]))]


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
    """3 for `column 3`, in any language; None for any other name."""
    numbers = map(int, re.findall(r"[0-9]{1,9}", name))
    return next(
        (n for n in numbers if name in in_every_language(partial(numbered_column, n))), None
    )


def _tidy(asked: Iterable[Column]) -> str:
    words = []
    for column in asked:
        words += [column.name, *column.choices(len(column))]
    guards = {guarded(word): word for word in words if guarded(word) != word}
    if not guards:
        return _TIDY + indented(["return text"])
    why = "# An apostrophe keeps a spreadsheet from running these as formulas."
    return _TIDY + indented([why, f"return {guards!r}.get(text, text)"])

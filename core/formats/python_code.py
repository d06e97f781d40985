"""The tree as a Python function. Users' text enters it only through `repr`."""

from core.errors import InputError
from core.tree.questions import GroupQuestion, Question, ThresholdQuestion
from core.tree.tree import Tree

DEEPEST = 90  # Python allows 100 levels of indentation

_OPENING = '''"""A decision tree, exported from Leafwise.

`predict` takes a dict from column names to values. None, "" and NaN are blanks.
"""


def is_blank(value):
    return value is None or value == "" or value != value


def number(value):
    return float("nan") if is_blank(value) else float(value)


def category(value):
    return None if is_blank(value) else str(value)


def predict(row):
'''


def python_code(tree: Tree) -> str:
    if (depth := int(tree.depths.max())) > DEEPEST:
        raise InputError(
            f"This tree is {depth:,} levels deep, and Python can nest {DEEPEST}. "
            "Choose a smaller depth, or export the rules as text."
        )
    return _OPENING + "".join(f"    {line}\n" for line in _body(tree, 0))


def _body(tree: Tree, node: int) -> list[str]:
    question = tree.question(node)
    if question is None:
        value = float(tree.means[node]) if tree.is_regression else tree.classes[tree.labels[node]]
        return [f"return {value!r}  # leaf {node + 1}, n = {tree.sizes[node]}"]
    # The branch that takes whatever the question does not name comes last, under `else`.
    last = tree.largest_branch(node)
    if isinstance(question, ThresholdQuestion) and question.blanks_to is not None:
        last = question.blanks_to
    children, lines = tree.children(node), []
    for branch in range(len(children)):
        if branch != last:
            # Every branch returns, so `if` does the work of `elif`, which Python would nest.
            lines.append(f"if {_test(question, branch)}:")
            lines += [f"    {line}" for line in _body(tree, children[branch])]
    return [*lines, "else:", *(f"    {line}" for line in _body(tree, children[last]))]


def _test(question: Question, branch: int) -> str:
    value = f"row[{question.name!r}]"
    if isinstance(question, ThresholdQuestion):
        return f"number({value}) {('<=', '>')[branch]} {question.threshold!r}"
    if isinstance(question, GroupQuestion):
        return f"category({value}) in {list(question.groups[branch])!r}"
    return f"{'not ' * branch}is_blank({value})"

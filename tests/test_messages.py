"""Every sentence in the source is one whole gettext message, whose slots are all filled."""

import ast
import re
import string

import pytest

from core.places import ROOT

SOURCES = [ROOT / "main.py", *(ROOT / "core").rglob("*.py"), *(ROOT / "gui").rglob("*.py")]
MESSAGES_IN = {"tr": 1, "Message": 2, "tr_n": 2, "tr_as": 2}  # how many of its first arguments
# Calls whose texts are for programs or programmers.
NOT_FOR_READERS = re.compile(r"re\.\w+|logging\..*|\w*(?<!Input)(?<!Elsewhere)Error|TypeVar")
# A comment with this, on any line of a text, says that no user reads it as a sentence.
EXEMPT = "# not a message"
LOOKS_LIKE_ENGLISH = re.compile(r"[A-Za-z']{2,},? [a-z']{2,}|^ ?[A-Z][a-z]+[.…?:]? ?$| [a-z]{3,}\b")


def message_calls(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") in MESSAGES_IN:
            yield node, node.args[: MESSAGES_IN[node.func.id]]


def slots_of(message):
    return {name for _, name, _, _ in string.Formatter().parse(message) if name is not None}


def faults_in_messages(tree):
    in_functions = {
        id(node)
        for function in ast.walk(tree)
        if isinstance(function, ast.FunctionDef | ast.Lambda)
        for part in (function.body if isinstance(function.body, list) else [function.body])
        for node in ast.walk(part)
    }
    for call, messages in message_calls(tree):
        if not all(isinstance(one, ast.Constant) for one in messages):
            yield call.lineno, "is not a literal, so it cannot be extracted"
            continue
        slots = slots_of(messages[0 if call.func.id == "Message" else -1].value)
        given = {keyword.arg for keyword in call.keywords}
        if not all(map(str.isidentifier, slots)):
            yield call.lineno, "has a slot with no name"
        if any(one.value != one.value.strip() for one in messages):
            yield call.lineno, "has loose ends, like a fragment"
        if call.func.id == "Message":
            continue
        if id(call) not in in_functions:
            yield call.lineno, "is worded on import, before a language is chosen"
        counted = {"count"} if call.func.id == "tr_n" else set()
        if None not in given and slots | counted != given | counted:
            yield call.lineno, f"has the slots {slots}, but is given {given}"


def english_outside_messages(tree, lines):
    passed_over = {id(one) for _, messages in message_calls(tree) for one in messages}
    for node in ast.walk(tree):
        is_for_programs = (
            isinstance(node, ast.Assert)
            or (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant))
            or (isinstance(node, ast.Call) and NOT_FOR_READERS.fullmatch(ast.unparse(node.func)))
        )
        if is_for_programs:
            passed_over.update(map(id, ast.walk(node)))
        for annotation in filter(None, (getattr(node, n, None) for n in ("annotation", "returns"))):
            passed_over.update(map(id, ast.walk(annotation)))
    for node in ast.walk(tree):
        if (
            isinstance(node, ast.Constant)
            and isinstance(node.value, str)
            and id(node) not in passed_over
            and LOOKS_LIKE_ENGLISH.search(node.value.replace("Leafwise", ""))
            and not any(EXEMPT in line for line in lines[node.lineno - 1 : node.end_lineno])
        ):
            yield node.lineno, f"{node.value[:60]!r} is outside any message"


def faults(source):
    tree = ast.parse(source)
    return sorted([*faults_in_messages(tree), *english_outside_messages(tree, source.split("\n"))])


def test_the_source_has_only_whole_messages():
    found = [
        f"{path.relative_to(ROOT)}:{line}: {fault}"
        for path in SOURCES
        if path.name not in ("language.py", "python_code.py")  # the means, and a program's text
        for line, fault in faults(path.read_text("utf-8"))
    ]
    assert not found, "\n".join(found)


@pytest.mark.parametrize(
    "line",
    [
        "say('It went wrong.')",
        "button('Save')",
        "say(f'{count} rows')",
        "raise InputError('No such row')",
        "tr(f'{count} rows')",
        "tr('{count} rows')",
        "tr('{} rows', count=1)",
        "tr(' or blank')",
        "def inner(title=tr('Tree')): pass",
    ],
)
def test_that_check_finds_each_kind_of_fault(line):
    assert faults(line if line.startswith("def") else f"def example():\n    {line}")
    assert not faults("def example():\n    tr_n('A row of {x}', '{count} rows of {x}', 2, x=1)")

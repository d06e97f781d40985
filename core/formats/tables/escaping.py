"""Keeping a cell's text whole in a spreadsheet: not parted, and not run as a formula."""

import re

from core.table.cells import is_number

# Text that already looks guarded gets one more apostrophe, so that undoing is never in doubt.
_RUNS = re.compile(r"'*[=+\-@\t\r]")


def in_quotes(text: str) -> str:
    """In double quotes, with its own doubled, as CSV has it."""
    return '"' + text.replace('"', '""') + '"'


def guarded(text: str) -> str:
    """With an apostrophe in front, if a spreadsheet would run it as a formula."""
    return f"'{text}" if _needs_guard(text) else text


def unguarded(text: str) -> str:
    """The reverse of `guarded`."""
    return text[1:] if text.startswith("'") and _needs_guard(text[1:]) else text


def _needs_guard(text: str) -> bool:
    return _RUNS.match(text) is not None and not is_number(text)

"""Saving a table as CSV."""

import csv
import io
from collections.abc import Mapping, Sequence

from core.formats.tables.formulas import guarded
from core.table.table import Table
from core.task import Task


def csv_bytes(
    table: Table, extra: Mapping[str, Sequence[str]] = {}, task: Task | None = None
) -> bytes:
    out = io.StringIO()
    writer = csv.writer(out)
    writer.writerow(map(guarded, [*(column.name for column in table.columns), *extra]))
    for row in zip(*(column.texts() for column in table.columns), *extra.values(), strict=True):
        writer.writerow(map(guarded, row))
    return out.getvalue().encode("utf-8-sig")

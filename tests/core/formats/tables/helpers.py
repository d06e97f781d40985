"""Reading tables from text, and looking at what came of it."""

from dataclasses import replace
from pathlib import Path

from core.formats.tables.options import ImportOptions, RereadNote
from core.formats.tables.reading import Imported, Source, read_table
from core.table.table import Table

ROOT = Path(__file__).parents[4]
WORKBOOKS = Path(__file__).parent / "workbooks"


def source_of(content: str | bytes, name: str = "table.csv") -> Source:
    return Source(name, content.encode() if isinstance(content, str) else content)


def read(content: str | bytes, name: str = "table.csv", **options) -> Imported:
    return read_table(source_of(content, name), ImportOptions(**options))


def values(result: Imported | Table) -> dict[str, list]:
    """Floats for numbers, text for categories and None for blanks, by column name."""
    table = result.document.table if isinstance(result, Imported) else result
    return {c.name: [c.value(row) for row in range(len(table))] for c in table.columns}


def roles(imported: Imported) -> list[str]:
    return [column.role for column in imported.document.table.columns]


def reading_notes(imported: Imported) -> list:
    return [note for note in imported.notes if note.choice != "Use it as a feature"]


def only_note(imported: Imported) -> str:
    (note,) = reading_notes(imported)
    return note.text


def otherwise(content: str | bytes, name: str = "table.csv") -> Imported:
    """What the one note's choice leads to."""
    imported = read(content, name)
    (note,) = reading_notes(imported)
    assert note.choice
    if isinstance(note, RereadNote):
        return read_table(source_of(content, name), note.options)
    return replace(imported, document=note.edit(imported.document).document)

"""The tables that ride inside a lesson file, each with its settings, pins and test rows.

They are packed as the journal of one project, which keeps a shared column once and already has
its checks and migrations. The project is then deflated and written in Base64.
"""

import base64
import zlib
from collections.abc import Sequence
from dataclasses import replace

from core.document.document import Document, JournalEntry, Notebook
from core.errors import InputError
from core.formats.project.attachment import deflated
from core.formats.project.reading import project_from_bytes
from core.formats.project.writing import project_bytes
from core.language import tr
from core.progress import Progress, heed_cancel

PREFIX = "carried:"  # and the table's number, from 1
_MOST_UNPACKED = 500_000_000


def packed(documents: Sequence[Document], progress: Progress) -> str:
    """Lines of Base64. Nobody's notebook goes in."""
    first, *others = (replace(document, notebook=Notebook()) for document in documents)
    notebook = Notebook(entries=tuple(JournalEntry(other, "", "", "") for other in others))
    project = project_bytes(replace(first, notebook=notebook), progress)
    return base64.encodebytes(deflated(project)).decode("ascii")


def unpacked(text: str, progress: Progress | None) -> list[Document]:
    """The reverse of `packed`. Raises InputError if the text has been damaged."""
    inflater, damaged = zlib.decompressobj(), tr("The tables inside it are damaged.")
    try:
        project = inflater.decompress(base64.b64decode(text), _MOST_UNPACKED)
    except (ValueError, zlib.error):
        raise InputError(damaged) from None
    heed_cancel()
    if not inflater.eof:
        raise InputError(damaged)
    first = project_from_bytes(project, tr("The table inside it"), progress)
    others = [entry.snapshot for entry in first.notebook.entries]
    return [replace(first, notebook=Notebook()), *others]

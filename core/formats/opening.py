"""Opening whatever a user names: a table, a project, a hand-in or a sample."""

from dataclasses import dataclass, field
from pathlib import Path

from core.document.document import Document
from core.document.opening import Note
from core.errors import InputError
from core.formats import project, samples
from core.formats.disk import stamp_of
from core.formats.project.attachment import is_pdf
from core.formats.project.file import ProjectFile
from core.formats.project.reading import load_project
from core.formats.tables.options import ImportOptions
from core.formats.tables.reading import Source, read_table
from core.progress import Progress


@dataclass(frozen=True)
class Opened:
    """A document, with what it takes to save it or to read its file again."""

    document: Document
    notes: list[Note] = field(default_factory=list)
    project: ProjectFile | None = None  # where Save writes; a table is never written over
    source: Source | None = None  # a table's bytes, to read again with other options
    options: ImportOptions = ImportOptions()
    hand_in: Path | None = None  # the PDF that it came out of, which is never written over

    @property
    def has_own_notebook(self) -> bool:
        """Whether it is saved work, which has its own notebook. A table takes the open one."""
        notebook = self.document.notebook
        return bool(self.project or self.hand_in or notebook.has_work or notebook.lessons)


class UnreadTableError(InputError):
    """A file that was refused, kept so that it can be tried with other options."""

    def __init__(self, cause: InputError, source: Source) -> None:
        super().__init__(str(cause))
        self.source = source


def open_named(
    name: str, options: ImportOptions = ImportOptions(), progress: Progress | None = None
) -> Opened:
    """Open a path or `sample:NAME`. The options bear only on a table file."""
    if name.startswith(samples.PREFIX):
        return Opened(samples.open_sample(name.removeprefix(samples.PREFIX)))
    path = Path(name)
    if path.suffix.lower() == project.SUFFIX:
        stamp = stamp_of(path)  # before reading, so that no change goes unseen
        return Opened(load_project(path, progress), project=ProjectFile(path.resolve(), stamp))
    if is_pdf(path):
        return Opened(load_project(path, progress), hand_in=path)
    return open_source(Source.from_path(path), options, progress)


def open_source(source: Source, options: ImportOptions, progress: Progress | None = None) -> Opened:
    """Open a table's bytes. Raises UnreadTableError if they are refused."""
    try:
        imported = read_table(source, options, progress)
    except InputError as error:
        raise UnreadTableError(error, source) from None
    return Opened(imported.document, imported.notes, None, source, options)

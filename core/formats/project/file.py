"""The project file that a window saves to, which another window may have open too."""

import threading
from collections.abc import Iterator
from pathlib import Path

from core.document.document import Document
from core.errors import InputError
from core.formats.disk import Stamp, stamp_of, write_whole
from core.formats.project.writing import project_bytes
from core.language import tr
from core.progress import Progress
from core.words import quoted


class ChangedElsewhereError(InputError):
    """Saving would destroy what someone else has saved."""


class ProjectFile:
    """A path, and the stamp that the file had when this window last read or wrote it."""

    def __init__(self, path: Path, stamp: Stamp | None) -> None:
        self.path, self.stamp = path, stamp
        self._one_at_a_time = threading.Lock()

    @classmethod
    def as_it_is(cls, path: Path) -> "ProjectFile":
        """With the file's present stamp, so that the next save replaces whatever is there."""
        return cls(path, stamp_of(path))

    def save(self, document: Document, progress: Progress) -> None:
        """Raises ChangedElsewhereError, and leaves the file alone, if its stamp has changed."""

        def parts() -> Iterator[bytes]:
            yield project_bytes(document, progress)
            self._check_unchanged()  # last, since writing a large table takes seconds

        with self._one_at_a_time:
            progress.check()
            write_whole(self.path, parts())
            self.stamp = stamp_of(self.path)

    def _check_unchanged(self) -> None:
        if stamp_of(self.path) not in (self.stamp, None):
            raise ChangedElsewhereError(
                tr(
                    "Your work is not saved yet: {file} has been changed in another window or "
                    "program, and saving over it would lose those changes.",
                    file=quoted(self.path.name, 80),
                )
            )

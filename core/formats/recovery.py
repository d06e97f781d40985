"""The folder of autosaves: what each one is of, and keeping it for a while once it is answered."""

import os
import shutil
import uuid
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from pathlib import Path

import msgspec

from core.document.document import Document
from core.formats import project
from core.formats.disk import Stamp, clear_stale_drafts, stamp_of, write_whole
from core.formats.opening import Opened
from core.formats.project.file import ProjectFile
from core.formats.project.reading import load_project
from core.formats.project.writing import Encoded, save_project
from core.language import tr_n
from core.places import USER_FOLDERS
from core.progress import Progress

DAYS_KEPT = 14


class AutosaveLabel(msgspec.Struct):
    """Stands beside an autosave, so that it can be offered by name without being read."""

    title: str = ""
    student: str = ""
    project: bytes = b""  # the path that Save writes to, which need not be Unicode
    stamp: Stamp | None = None


@dataclass(frozen=True)
class Autosaved:
    """One window's unsaved work."""

    path: Path
    # Encoding every cell again after each edit would slow the next edit several times over.
    _encoded: Encoded = field(default_factory=dict, init=False, compare=False, repr=False)

    @property
    def _label_path(self) -> Path:
        return self.path.with_suffix(".json")

    @property
    def label(self) -> AutosaveLabel:
        """What the autosave is of; empty if its label cannot be read."""
        try:
            return msgspec.json.decode(self._label_path.read_bytes(), type=AutosaveLabel)
        except (OSError, ValueError):  # the work itself may still be whole
            return AutosaveLabel()

    @property
    def project(self) -> ProjectFile | None:
        """The file that the work was being saved to, if it had one."""
        label = self.label
        return ProjectFile(Path(os.fsdecode(label.project)), label.stamp) if label.project else None

    @property
    def saved_at(self) -> datetime:
        """When it was last written, in local time."""
        return datetime.fromtimestamp((stamp_of(self.path) or (0,))[0] / 1e9)

    def write(self, document: Document, file: ProjectFile | None, progress: Progress) -> None:
        """Save the work, and a label that names it and its project file."""
        label = AutosaveLabel(document.title, document.notebook.student)
        if file is not None:
            label.project, label.stamp = bytes(file.path), file.stamp
        if label != self.label:  # a crash must not leave one table under another's path
            with suppress(OSError):
                self._label_path.unlink()
        save_project(document, self.path, progress, self._encoded)
        write_whole(self._label_path, [msgspec.json.encode(label)])

    def read(self, progress: Progress) -> Opened:
        """The work, ready to be saved to its own project file again."""
        return Opened(load_project(self.path, progress), project=self.project)

    def remove(self) -> None:
        """Delete the autosave and its label, if they are there."""
        for path in (self.path, self._label_path):
            with suppress(OSError):
                path.unlink()

    def put_away(self) -> None:
        """Stop offering it, but keep it: on a shared login, it may be someone else's."""
        folder = _kept_folder() / date.today().isoformat()
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            for path in (self.path, self._label_path):
                path.replace(folder / path.name)


def autosave_folder() -> Path:
    """Where every window of this user autosaves. It may not exist yet."""
    return USER_FOLDERS.user_state_path / "autosave"


def waiting() -> list[Autosaved]:
    """The autosaves that await an answer, newest first, with those of living windows."""
    return _newest_first(autosave_folder(), f"*{project.SUFFIX}")


def put_away(suffix: str = project.SUFFIX) -> list[Autosaved]:
    """The autosaves that were recovered or discarded lately, newest first."""
    return _newest_first(_kept_folder(), f"*/*{suffix}")


def put_away_a_copy(document: Document, file: ProjectFile | None, progress: Progress) -> None:
    """Keep this work among the autosaves that were put away, or raise InputError."""
    folder = _kept_folder() / date.today().isoformat()
    with suppress(OSError):  # the save itself will say what is wrong
        folder.mkdir(parents=True, exist_ok=True)
    Autosaved(folder / f"{uuid.uuid4().hex}{project.SUFFIX}").write(document, file, progress)


def news_of_discarding() -> str:
    """Where what was put away can be found."""
    return tr_n(
        "Discarded. It stays under File → Earlier unsaved work for {count} day.",
        "Discarded. It stays under File → Earlier unsaved work for {count} days.",
        DAYS_KEPT,
    )


def tidy_up() -> None:
    """Remove half-written autosaves, and those put away more than DAYS_KEPT days ago."""
    clear_stale_drafts(autosave_folder())
    oldest = (date.today() - timedelta(DAYS_KEPT)).isoformat()
    for day in _kept_folder().glob("*"):
        if day.name < oldest:
            shutil.rmtree(day, ignore_errors=True)


def _kept_folder() -> Path:
    return autosave_folder() / "kept"


def _newest_first(folder: Path, pattern: str) -> list[Autosaved]:
    found = map(Autosaved, folder.glob(pattern))
    return sorted(found, key=lambda one: one.saved_at, reverse=True)

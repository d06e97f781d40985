"""Finding the hand-ins in a folder, and reading each so that no bad one stops the rest."""

import os
import re
import time
import unicodedata
import zipfile
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import IO

from core.document.document import Document, Notebook
from core.errors import InputError
from core.formats import project
from core.formats.project.reading import load_project, project_of_file
from core.language import Message, in_every_language, tr
from core.marks.given import FILE_NAME
from core.progress import Cancelled, Progress
from core.table.cells import tidy
from core.words import quoted

PUPIL, FILE = Message("Pupil"), Message("File")  # the first two headings of a table of marks

_SUFFIXES = (project.SUFFIX, ".pdf")
_LEFT_BY_SYSTEMS = ("__macosx", "thumbs.db", "desktop.ini")
_MOST_FILES = 5_000
_ZIP, _MOST_ZIPPED_BYTES = ".zip", 100_000_000
_NAMED_IN_UTF_8 = 0x800
_START, _START_BYTES = re.compile(rb'%PDF-|\{\s*"format":\s*"leafwise"'), 40
_FOREIGN = Message("It is neither a hand-in nor a Leafwise project.")


@dataclass(frozen=True, eq=False)
class HandIn:
    """A project, or the PDF that carries one."""

    path: Path  # which may lead through a zip archive
    file: str  # its path within the folder
    document: Document
    changed_at: float  # in seconds

    @property
    def notebook(self) -> Notebook:
        return self.document.notebook

    @cached_property
    def signature(self) -> str:
        """The name in it, without what a pupil might type otherwise another day."""
        return " ".join(tidy(self.notebook.student).casefold().split())


@dataclass(frozen=True)
class Unmarked:
    """A file that gets no marks, and why."""

    file: str
    cause: str
    name: str = ""  # of its pupil, if that is known


@dataclass(frozen=True)
class Folder:
    """Every file in a folder and below it, either read or refused."""

    path: Path
    hand_ins: list[HandIn] = field(default_factory=list)
    unread: list[Unmarked] = field(default_factory=list)


def read_folder(path: Path, progress: Progress, but: Collection[Path] = ()) -> Folder:
    """Read every file except those in `but`. Raises InputError only for the folder itself."""
    if path.suffix.lower() == _ZIP and path.is_file():
        raise InputError(tr("Put the zip archive in a folder of its own, and mark that folder."))
    if not path.is_dir():
        raise InputError(tr("{name} is not a folder.", name=quoted(str(path), 200)))
    folder, others = Folder(path), {os.path.realpath(one) for one in but}
    files = _files_in(folder, progress)
    for place, file in enumerate(files):
        progress.report(place / len(files))
        if os.path.realpath(file) in others or is_table_of_marks(file):
            continue
        name = unicodedata.normalize("NFC", file.relative_to(path).as_posix())
        with _noting_failure(folder, name):
            if file.suffix.lower() == _ZIP and file.is_file():
                _read_zip(folder, file, name, progress.quiet_stage())
            else:
                document = _read(file, progress.quiet_stage())
                folder.hand_ins.append(HandIn(file, name, document, file.stat().st_mtime))
    return folder


@contextmanager
def _noting_failure(folder: Folder, name: str) -> Iterator[None]:
    """Whatever is in one file, the others are marked."""
    try:
        yield
    except Cancelled:
        raise
    except Exception as error:
        folder.unread.append(Unmarked(name, cause_of(error)))


def _read_zip(folder: Folder, path: Path, name: str, progress: Progress) -> None:
    """As a school platform sends a class's work. It is read in memory, and nothing is unpacked."""
    if not zipfile.is_zipfile(path):
        raise InputError(tr("It is a damaged zip archive. Download it again."))
    with zipfile.ZipFile(path) as archive:
        _check_count(len(archive.infolist()), path)
        for member in sorted(archive.infolist(), key=lambda one: one.filename.casefold()):
            progress.check()
            parts = [*filter(None, _name_of(member).replace("\\", "/").split("/"))]
            if member.is_dir() or not parts or not all(map(_is_users_file, parts)):
                continue
            file, inside = "/".join((name, *parts)), Path(f"{path}/{'/'.join(parts)}")
            with _noting_failure(folder, file):
                document = _read_member(archive, member, inside, progress)
                changed = time.mktime((*member.date_time, 0, 0, -1))
                folder.hand_ins.append(HandIn(inside, file, document, changed))


def _name_of(member: zipfile.ZipInfo) -> str:
    """A Mac writes names as UTF-8 without saying so, and with each accent apart from its letter."""
    name = member.filename
    if not member.flag_bits & _NAMED_IN_UTF_8:
        with suppress(UnicodeError):
            name = name.encode("cp437").decode("utf-8")
    return unicodedata.normalize("NFC", name)


def _read_member(
    archive: zipfile.ZipFile, member: zipfile.ZipInfo, path: Path, progress: Progress
) -> Document:
    is_locked = member.flag_bits & 1
    if path.suffix.lower() == _ZIP or is_locked or member.file_size > _MOST_ZIPPED_BYTES:
        raise InputError(tr("It cannot be read inside its zip archive. Unpack that first."))
    with archive.open(member) as packed:
        _refuse_if_foreign(path, packed)
        return project_of_file(packed.read(member.file_size), path, progress)


def cause_of(error: Exception) -> str:
    """Why a file could not be read or marked."""
    if isinstance(error, InputError):
        return str(error)
    return tr("It is damaged ({detail}).", detail=repr(error)[:200])


def is_table_of_marks(path: Path) -> bool:
    """Whether it is a CSV that we wrote, even one that a spreadsheet has saved again."""
    if path.suffix.lower() != ".csv" or not path.is_file():
        return False
    try:
        with path.open("rb") as file:
            start = file.read(200).decode("utf-8-sig", "replace")
    except OSError:
        return False
    headings = re.split("[,;\t]", start.replace('"', ""))[:2]
    return headings in in_every_language(lambda: [PUPIL(), FILE()])


def _files_in(folder: Folder, progress: Progress) -> list[Path]:
    """In the order of their names. A subfolder that cannot be listed joins `unread`."""

    def refuse(error: OSError) -> None:
        cause = tr("It could not be opened: {cause}.", cause=error.strerror)
        name = Path(error.filename).relative_to(folder.path).as_posix()
        folder.unread.append(Unmarked(name, cause))

    files: list[Path] = []
    for parent, subfolders, names in os.walk(folder.path, onerror=refuse):
        progress.check()
        subfolders[:] = filter(_is_users_file, subfolders)
        files += [Path(parent, name) for name in filter(_is_users_file, names)]
        _check_count(len(files), folder.path)
    return sorted(files, key=lambda file: (str(file).casefold(), file))


def _check_count(files: int, path: Path) -> None:
    if files > _MOST_FILES:
        raise InputError(
            tr(
                "{name} holds more than {count} files. Choose the folder of one class.",
                name=quoted(str(path), 200),
                count=_MOST_FILES,
            )
        )


def _is_users_file(name: str) -> bool:
    is_hidden = name.startswith((".", "~$"))
    return not (is_hidden or name.lower() in _LEFT_BY_SYSTEMS or name.startswith(FILE_NAME))


def _refuse_if_foreign(path: Path, file: IO[bytes]) -> None:
    """A platform may drop a file's ending, or add one of its own, so its start counts too."""
    if path.suffix.lower() not in _SUFFIXES and not _START.match(file.read(_START_BYTES)):
        raise InputError(_FOREIGN())
    file.seek(0)


def _read(path: Path, progress: Progress) -> Document:
    if not path.is_file():
        raise InputError(_FOREIGN())
    with suppress(OSError), path.open("rb") as file:  # loading says why it cannot be opened
        _refuse_if_foreign(path, file)
    return load_project(path, progress)

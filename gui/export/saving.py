"""Asking where a file should go."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from core.formats.disk import unused_path
from core.language import tr
from core.words import listed, quoted
from gui import preferences
from gui.widgets.controls import ask

_FORBIDDEN = re.compile(r'[\\/:*?"<>|\s\x00-\x1f]+')
# Windows takes these for devices, whatever ending follows.
_DEVICE = re.compile(r"^(con|prn|aux|nul|(?:com|lpt)[0-9¹²³]) *(?=\.|$)", re.IGNORECASE)


def file_stem(title: str) -> str:
    """The title as a name that every system allows."""
    stem = _FORBIDDEN.sub(" ", title).strip(" .")[:80].rstrip(" .") or tr("tree")
    return _DEVICE.sub(r"\1_", stem)


def ask_where(parent: QWidget, title: str, formats: Mapping[str, str]) -> Path | None:
    """`formats` names each file ending on offer; the first is the default."""
    filters = {f"{name} (*{suffix})": suffix for suffix, name in formats.items()}
    # Never a name in use: it may be the very file that the table came from.
    start = unused_path(preferences.folder() / f"{file_stem(title)}{next(iter(formats))}")
    name, chosen = QFileDialog.getSaveFileName(parent, tr("Save"), str(start), ";;".join(filters))
    if not name:
        return None
    path = Path(name)
    if path.suffix.lower() not in map(str.lower, formats):
        path = Path(name + filters.get(chosen, next(iter(formats))))
        if not may_replace(parent, path):  # the dialog asked only about the name as typed
            return None
    preferences.set_folder(path.parent)
    return path


def may_replace(parent: QWidget, path: Path) -> bool:
    """True if no file is there, or the user agrees to lose it."""
    answers = QMessageBox.StandardButton
    return (
        not path.exists()
        or ask(
            parent,
            tr("{file} exists. Replace it?", file=quoted(path.name, 80)),
            answers.Yes | answers.No,
            answers.No,
        )
        == answers.Yes
    )


def may_replace_all(parent: QWidget, paths: Sequence[Path]) -> bool:
    """`may_replace`, with one question for them all."""
    there = [path for path in paths if path.exists()]
    if len(there) < 2:
        return all(may_replace(parent, path) for path in there)
    answers = QMessageBox.StandardButton
    names = listed([quoted(path.name, 80) for path in there], 3)
    question = tr("{files} exist. Replace them?", files=names)
    return ask(parent, question, answers.Yes | answers.No, answers.No) == answers.Yes

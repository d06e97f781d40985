"""Asking which lesson file to open."""

from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from core.language import tr
from core.teach.lesson_file import SUFFIXES
from gui import preferences


def choose_lesson(parent: QWidget) -> Path | None:
    """None if the user cancels."""
    endings = " ".join(f"*{suffix}" for suffix in SUFFIXES)
    name, _ = QFileDialog.getOpenFileName(
        parent, tr("Open a lesson"), str(preferences.folder()), f"{tr('Lessons')} ({endings})"
    )
    return Path(name) if name else None

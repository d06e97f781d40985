"""The keys that a lesson may name, as this platform writes them."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence

_KEYS: dict[str, QKeySequence.StandardKey | Qt.Key] = {
    "undo": QKeySequence.StandardKey.Undo,
    "redo": QKeySequence.StandardKey.Redo,
    "save": QKeySequence.StandardKey.Save,
    "enter": Qt.Key.Key_Enter,
    "shift": Qt.Key.Key_Shift,
    "escape": Qt.Key.Key_Escape,
}


def native_key_name(key: str) -> str:
    """Such as ⌘Z on a Mac."""
    return QKeySequence(_KEYS[key]).toString(QKeySequence.SequenceFormat.NativeText)

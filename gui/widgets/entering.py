"""Ending the typing in a field that would otherwise wait for Enter."""

from PySide6.QtWidgets import QAbstractItemDelegate, QAbstractItemView, QAbstractSpinBox, QWidget


def enter_what_is_typed(window: QWidget) -> None:
    """Keys and buttons leave the focus where it is, so the field does not notice them itself."""
    field: QWidget | None = window.focusWidget()
    while field is not None:
        if isinstance(field, QAbstractSpinBox):
            field.interpretText()
        elif isinstance(field, QAbstractItemView) and (
            editor := field.indexWidget(field.currentIndex())
        ):
            field.commitData(editor)
            field.closeEditor(editor, QAbstractItemDelegate.EndEditHint.NoHint)
        field = field.parentWidget()

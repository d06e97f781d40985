"""Dressing Qt's own widgets in a theme."""

from string import Template

from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QApplication, QWidget

from core.places import RESOURCES
from gui import theme
from gui.theme import Theme, look

_SIZES = (4, 6, 8, 10, 11, 12, 13, 14, 16, 20, 24)
_TOOLBAR_SCALE = 1.1  # any larger and it would not fit a projector's 1366 pixels
_DRESSED = "dressed"
_Role = QPalette.ColorRole
_PALETTE = {
    "paper": (_Role.Window, _Role.Base, _Role.Button, _Role.ToolTipBase),
    "wash": (_Role.AlternateBase,),
    "ink": (_Role.WindowText, _Role.Text, _Role.ButtonText, _Role.ToolTipText),
    "muted": (_Role.PlaceholderText,),
    "accent": (_Role.Highlight, _Role.Link, _Role.Accent),
    "on_accent": (_Role.HighlightedText,),
}


def apply_look(chosen: Theme, scale: float) -> None:
    """To every window. `scale` multiplies each size of text."""
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    is_first = not app.property(_DRESSED)
    if not is_first and (chosen, scale) == (look.theme, look.scale):
        return
    theme.load_fonts()
    look.theme, look.scale = chosen, scale
    if is_first:
        app.setStyle("Fusion")  # not a message
        app.setProperty(_DRESSED, True)
    palette = QPalette(theme.colour("paper"))
    for token, roles in _PALETTE.items():
        for role in roles:
            palette.setColor(role, theme.colour(token))
    app.setPalette(palette)
    app.setFont(theme.font(theme.px(13)))
    for window in app.topLevelWidgets():
        if window.property(_DRESSED):
            dress(window)
    look.changed.emit()


def dress(window: QWidget) -> None:
    """Give a window that has no parent the style sheet, now and whenever the look changes.

    Call it once the window is assembled. Under a sheet, Qt styles a widget again each time that
    it, or anything round it, gets a parent. One for the whole application doubles a launch.
    """
    values = vars(look.theme) | {f"s{size}": f"{theme.px(size)}px" for size in _SIZES}
    values["toolbar_text"] = f"{round(13 * min(look.scale, _TOOLBAR_SCALE))}px"
    values["icons"] = (RESOURCES / "icons").as_posix()
    window.setProperty(_DRESSED, True)
    window.setStyleSheet(Template((RESOURCES / "style.qss").read_text("utf-8")).substitute(values))

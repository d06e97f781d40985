"""Dressing Qt's own widgets in a theme."""

from string import Template

from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QApplication

from core.places import RESOURCES
from gui import theme
from gui.theme import Theme, look

_SIZES = (4, 6, 8, 10, 11, 12, 13, 14, 16, 20, 24)
_TOOLBAR_SCALE = 1.1  # any larger and it would not fit a projector's 1366 pixels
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
    if app.styleSheet() and (chosen, scale) == (look.theme, look.scale):
        return
    theme.load_fonts()
    look.theme, look.scale = chosen, scale
    if not app.styleSheet():
        app.setStyle("Fusion")  # not a message
    palette = QPalette(theme.colour("paper"))
    for token, roles in _PALETTE.items():
        for role in roles:
            palette.setColor(role, theme.colour(token))
    app.setPalette(palette)
    app.setFont(theme.font(theme.px(13)))
    values = vars(chosen) | {f"s{size}": f"{theme.px(size)}px" for size in _SIZES}
    values["toolbar_text"] = f"{round(13 * min(scale, _TOOLBAR_SCALE))}px"
    values["icons"] = (RESOURCES / "icons").as_posix()
    app.setStyleSheet(Template((RESOURCES / "style.qss").read_text("utf-8")).substitute(values))
    look.changed.emit()

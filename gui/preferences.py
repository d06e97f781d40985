"""What is remembered between launches, apart from documents."""

from pathlib import Path

from PySide6.QtCore import QSettings

from core.places import USER_FOLDERS
from gui.theme import LIGHT, THEMES, Theme

TEXT_SIZES = {"Normal": 1.0, "Large": 1.15, "Larger": 1.3}
_MOST_RECENT = 8


def _store() -> QSettings:
    return QSettings(
        str(USER_FOLDERS.user_config_path / "preferences.ini"), QSettings.Format.IniFormat
    )


def theme() -> Theme:
    return THEMES.get(str(_store().value("theme")), LIGHT)


def set_theme(chosen: Theme) -> None:
    _store().setValue("theme", chosen.name)


def text_scale() -> float:
    return TEXT_SIZES.get(str(_store().value("text_size")), 1.0)


def set_text_size(name: str) -> None:
    _store().setValue("text_size", name)


def folder() -> Path:
    return Path(str(_store().value("folder", "")) or Path.home())


def set_folder(path: Path) -> None:
    _store().setValue("folder", str(path))


def recent_files() -> list[Path]:
    return [Path(name) for name in str(_store().value("recent", "")).splitlines()]


def add_recent_file(path: Path) -> None:
    paths = list(dict.fromkeys([path.resolve(), *recent_files()]))[:_MOST_RECENT]
    _store().setValue("recent", "\n".join(map(str, paths)))
    set_folder(paths[0].parent)

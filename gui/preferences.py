"""What is remembered between launches, apart from documents."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import msgspec
from platformdirs import user_documents_path
from PySide6.QtCore import QByteArray, QSettings

from core.explain.level import Level
from core.language import Message, language_codes
from core.places import USER_FOLDERS
from gui.theme import LIGHT, THEMES, Theme

_MOST_RECENT = 8


@dataclass(frozen=True)
class TextSize:
    """How much larger than normal all text is."""

    caption: Message
    scale: float


TEXT_SIZES = {
    "Normal": TextSize(Message("Normal"), 1.0),  # not a message
    "Large": TextSize(Message("Large"), 1.15),  # not a message
    "Larger": TextSize(Message("Larger"), 1.3),  # not a message
}


def _store() -> QSettings:
    return QSettings(
        str(USER_FOLDERS.user_config_path / "preferences.ini"), QSettings.Format.IniFormat
    )


def theme() -> Theme:
    return THEMES.get(str(_store().value("theme")), LIGHT)


def set_theme(chosen: Theme) -> None:
    _store().setValue("theme", chosen.name)


def text_scale() -> float:
    size = TEXT_SIZES.get(str(_store().value("text_size")))
    return size.scale if size else 1.0


def set_text_size(name: str) -> None:
    """By its key in TEXT_SIZES."""
    _store().setValue("text_size", name)


def language() -> str:
    """The code of the one that was chosen; empty to follow the system."""
    code = str(_store().value("language", ""))
    return code if code in language_codes() else ""


def set_language(code: str) -> None:
    _store().setValue("language", code)


def level() -> Level:
    return Level.SIMPLE if _store().value("level") == Level.SIMPLE else Level.FULL


def set_level(chosen: Level) -> None:
    _store().setValue("level", chosen.value)


def shares() -> dict[str, float]:
    """Of the window, for each place whose edge has been dragged."""
    try:
        kind = dict[str, Annotated[float, msgspec.Meta(gt=0, lt=1)]]
        return msgspec.json.decode(str(_store().value("shares")), type=kind)
    except ValueError:
        return {}


def set_shares(by_place: dict[str, float]) -> None:
    _store().setValue("shares", msgspec.json.encode(by_place).decode())


def hidden_places() -> list[str]:
    """The names of the places that the user has hidden."""
    return str(_store().value("hidden", "")).split()


def set_hidden_places(names: Iterable[str]) -> None:
    _store().setValue("hidden", " ".join(sorted(names)))


def geometry() -> QByteArray:
    """The size and place of the window that was closed last; empty if none has been."""
    return QByteArray.fromHex(str(_store().value("geometry", "")).encode())


def set_geometry(saved: QByteArray) -> None:
    _store().setValue("geometry", bytes(saved.data()).hex())


def is_first_launch() -> bool:
    """True until the welcome card has been answered."""
    return not _store().contains("welcomed")


def set_welcomed() -> None:
    _store().setValue("welcomed", "yes")


def folder() -> Path:
    """Where the last file was opened or saved. At first, Documents, which schools keep."""
    if last := str(_store().value("folder", "")):
        return Path(last)
    documents = user_documents_path()
    return documents if documents.is_dir() else Path.home()


def set_folder(path: Path) -> None:
    _store().setValue("folder", str(path))


def recent_files() -> list[Path]:
    """Newest first."""
    return [Path(name) for name in str(_store().value("recent", "")).splitlines()]


def add_recent_file(path: Path) -> None:
    paths = list(dict.fromkeys([path.resolve(), *recent_files()]))[:_MOST_RECENT]
    _store().setValue("recent", "\n".join(map(str, paths)))
    set_folder(paths[0].parent)

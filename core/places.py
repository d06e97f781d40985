"""Where Leafwise's own files are."""

import os
from pathlib import Path

from platformdirs import PlatformDirs

ROOT = Path(__file__).resolve().parent.parent
RESOURCES = ROOT / "resources"
_NAME = "leafwise"
_USUAL = PlatformDirs(_NAME, appauthor=False)


class UserFolders:
    """Each system's usual folders, unless an XDG variable names another, on any system."""

    @property
    def user_config_path(self) -> Path:
        """For preferences."""
        return _named_by("XDG_CONFIG_HOME") or _USUAL.user_config_path

    @property
    def user_state_path(self) -> Path:
        """For autosaves."""
        return _named_by("XDG_STATE_HOME") or _USUAL.user_state_path

    @property
    def user_log_path(self) -> Path:
        """For the log of errors."""
        return _named_by("XDG_STATE_HOME", "log") or _USUAL.user_log_path

    @property
    def user_cache_path(self) -> Path:
        """For the compiled search."""
        return _named_by("XDG_CACHE_HOME") or _USUAL.user_cache_path


def _named_by(variable: str, inside: str = "") -> Path | None:
    base = Path(os.environ.get(variable, ""))
    return base / _NAME / inside if base.is_absolute() else None


USER_FOLDERS = UserFolders()


def can_write_in(folder: Path) -> bool:
    """By trying: on Windows, `os.access` says yes of every folder, and `tempfile` believes it."""
    probe = folder / f".probe-{os.getpid()}"
    try:
        probe.touch()
        probe.unlink()
    except OSError:
        return False
    return True

"""Where Leafwise's own files are."""

from pathlib import Path

from platformdirs import PlatformDirs

ROOT = Path(__file__).resolve().parent.parent
RESOURCES = ROOT / "resources"
USER_FOLDERS = PlatformDirs("leafwise", appauthor=False)

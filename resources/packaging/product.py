"""What the installer and the Mac bundle both say about Leafwise."""

from typing import NamedTuple

from core.formats.project import SUFFIX as PROJECT_SUFFIX
from core.places import ROOT
from core.teach.lesson_file import SUFFIX as LESSON_SUFFIX

BUILD, DIST = ROOT / "build" / "parts", ROOT / "dist"
CONSOLE, WINDOW = "leafwise", "leafwise-gui"


class FileType(NamedTuple):
    """A kind of file that a double-click opens in Leafwise."""

    kind: str
    suffix: str
    holds: str  # as a Mac knows it


FILE_TYPES = (
    FileType("project", PROJECT_SUFFIX, "public.json"),
    FileType("lesson", LESSON_SUFFIX, "public.plain-text"),
)

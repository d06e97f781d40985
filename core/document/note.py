"""What Leafwise says about something that it decided for the user."""

from collections.abc import Callable
from dataclasses import dataclass

from core.document.document import Document, Edit


@dataclass(frozen=True)
class Note:
    """Something that Leafwise decided, and the one click that decides otherwise."""

    text: str
    choice: str = ""
    edit: Callable[[Document], Edit] | None = None
    stands: Callable[[Document], bool] = lambda _: True
    caption: str = ""  # a few words, for a column's header
    column_id: int | None = None  # if it is about one column

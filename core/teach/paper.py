"""A printed document as a list of blocks. All of it is plain text; the window's side sets it."""

from dataclasses import dataclass
from typing import Literal

from core.fit import Fit


@dataclass(frozen=True)
class Text:
    """One paragraph. Spaces at its start indent it."""

    text: str
    style: Literal["title", "heading", "body", "strong", "small"] = "body"


@dataclass(frozen=True)
class Grid:
    """A table of texts."""

    rows: list[list[str]]  # the first is the header


@dataclass(frozen=True)
class Room:
    """Blank lines to work on."""

    lines: int


@dataclass(frozen=True)
class TreeFigure:
    """A picture of a whole tree."""

    fit: Fit


Part = Text | Grid | Room | TreeFigure
Block = list[Part]  # kept on one page if it can be
Section = list[Block]  # starts a new page


@dataclass(frozen=True)
class Paper:
    """All that goes into one PDF. Its title is in the footer of each page."""

    title: str
    sections: list[Section]

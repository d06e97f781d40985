"""A printed document as a list of blocks. All of it is plain text; the window's side sets it."""

from dataclasses import dataclass
from typing import Literal

from core.fit import Fit


@dataclass(frozen=True)
class Text:
    text: str
    style: Literal["title", "heading", "body", "strong", "small"] = "body"


@dataclass(frozen=True)
class Grid:
    rows: list[list[str]]  # the first is the header


@dataclass(frozen=True)
class Room:
    """Blank lines to work on."""

    lines: int


@dataclass(frozen=True)
class TreeFigure:
    fit: Fit


Part = Text | Grid | Room | TreeFigure
Block = list[Part]  # kept on one page if it can be
Section = list[Block]  # starts a new page


@dataclass(frozen=True)
class Paper:
    title: str
    sections: list[Section]

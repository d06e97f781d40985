"""A printed document as a list of blocks. All of it is plain text; the window's side sets it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

from core.explain.figure import FigureOptions
from core.explain.level import Level
from core.fit import Fit
from core.teach.answer_list import AnswerLine


@dataclass(frozen=True)
class Text:
    """One paragraph. Spaces at its start indent it."""

    text: str
    style: Literal["title", "heading", "body", "strong", "small"] = "body"


@dataclass(frozen=True)
class Grid:
    """A table of texts. Its last `answers` columns are boxes to write in, if they are empty."""

    rows: list[list[str]]  # the first is the header
    answers: int = 0


@dataclass(frozen=True)
class Room:
    """Blank lines to work on."""

    lines: int


@dataclass(frozen=True)
class Frame:
    """An empty box to draw in."""


@dataclass(frozen=True)
class TreeFigure:
    """A picture of a whole tree."""

    fit: Fit
    options: FigureOptions = FigureOptions()
    level: Level = Level.FULL


@dataclass(frozen=True)
class Beside:
    """A picture and its table, side by side if they fit. The rest goes where there is space."""

    picture: TreeFigure | Frame
    grid: Grid | None
    rest: tuple[Text | Grid | Room, ...] = ()


@dataclass(frozen=True)
class Cards:
    """A table to cut out, with a card for each row. Its first column is the cards' titles."""

    grid: Grid


@dataclass(frozen=True)
class Drawn:
    """A picture that the window's side has made already, and that paints itself."""

    width: float
    height: float
    draw: Callable[[Any], None]


@dataclass(frozen=True)
class Captioned:
    """A picture, or why there is none, between words."""

    above: tuple[Text, ...]
    picture: TreeFigure | Drawn | Text | None
    below: tuple[Text, ...] = ()


@dataclass(frozen=True)
class Abreast:
    """One picture or two. Two stand side by side if both can be read so."""

    pictures: tuple[Captioned, ...]


Part = Text | Grid | Room | TreeFigure | Beside | Cards | Abreast | AnswerLine
Block = list[Part]  # kept on one page if it can be
Section = list[Block]  # starts a new page


@dataclass(frozen=True)
class Paper:
    """All that goes into one PDF."""

    title: str
    sections: list[Section]

    @property
    def footers(self) -> list[str]:
        """For each section's pages: of several, its own title, so that versions stay apart."""
        if len(self.sections) == 1:
            return [self.title]
        firsts = (section[0][0] for section in self.sections)
        return [first.text if isinstance(first, Text) else self.title for first in firsts]

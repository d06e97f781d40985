"""A pane declares itself: its id, its place, its commands and what a lesson may point at."""

from collections.abc import Callable
from enum import Enum, auto
from typing import Any, ClassVar, TypeVar

from PySide6.QtCore import QSize, Signal
from PySide6.QtWidgets import QWidget

from core.language import Message
from core.workspace.workspace import Workspace
from gui.frame.actions import Actions, Keys
from gui.frame.view import View

Finder = TypeVar("Finder", bound=Callable[[Any], QWidget])


class Place(Enum):
    """The parts of the window. Panes that share BELOW, INSPECTOR or TEST are its pages."""

    DATA = auto()
    COLUMN = auto()  # at the right of the Data tab, over a small canvas
    TABLE = auto()
    CANVAS = auto()
    BELOW = auto()
    CARD = auto()  # over the inspector, in every tab
    INSPECTOR = auto()
    TEST = auto()
    FOREST = auto()
    VOTES = auto()  # at the right of the Forest tab
    JOURNAL = auto()


class Manner(Enum):
    """How much of the window a pane has been given."""

    USUAL = auto()
    BESIDE = auto()  # a strip, next to what the tab is about
    CORNER = auto()  # a small box, under the Data tab's side panel
    ENLARGED = auto()
    PRESENTED = auto()


def pointed_at(*names: str) -> Callable[[Finder], Finder]:
    """Marks a method that gives the control for these `point_at` names, unfolding it if need be."""

    def mark(finder: Finder) -> Finder:
        vars(finder)["pointed_at"] = names
        return finder

    return mark


def lesson_targets(kind: type) -> dict[str, Callable[[Any], QWidget]]:
    """The class's `pointed_at` methods, by name."""
    return {name: own for own in vars(kind).values() for name in getattr(own, "pointed_at", ())}


class Pane(View):
    """Subclass it, and list the class in `shell/panes.py`. It adds its commands as it is made."""

    id: ClassVar[str]  # its object name
    place: ClassVar[Place]
    title: ClassVar[Message]
    role: ClassVar[str] = "paper"  # its background, in the style sheet
    full_only: ClassVar[bool] = False  # whether the Simple level leaves it out
    # The least room in which it reads well at normal size. Presenting enlarges it from there.
    least_room: ClassVar[QSize] = QSize(760, 420)

    wants_to_be_seen = Signal()

    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__(workspace, self.id, self.role)
        self.commands = actions
        self.manner = Manner.USUAL

    @staticmethod
    def applies(workspace: Workspace) -> bool:
        """Whether it has a tab, for the table that is open."""
        return True

    @classmethod
    def is_offered(cls, workspace: Workspace) -> bool:
        """Whether it `applies`, and belongs to the level."""
        return not (cls.full_only and workspace.is_simple) and cls.applies(workspace)

    def take_manner(self, manner: Manner) -> None:
        """Called when it is given another share of the window."""
        self.manner = manner


class Page(Pane):
    """A pane behind a tab. It is made when first shown, so its only command is to show it."""

    keys: ClassVar[Keys] = ()
    mac_keys: ClassVar[Keys | None] = None
    needs_tree: ClassVar[bool] = True  # without a tree in plain sight, a line says why instead
    tells_best: ClassVar[bool] = False  # whether it gives the best question away

    corner: QWidget | None = None  # its controls, to stand beside the tabs

    def take_focus(self) -> None:
        """Called when its command has shown it."""

"""The menu bar's outline. Each command names its section, and so no menu lists commands."""

# ruff: noqa: PIE796 - no two of these values are equal

from enum import Enum

from core.language import Message


class Menu(Enum):
    """From the left. An ampersand marks the letter that opens it with Alt."""

    FILE = Message("&File")
    EDIT = Message("&Edit")
    TABLE = Message("T&able")
    TREE = Message("&Tree")
    VIEW = Message("&View")
    LESSONS = Message("&Lessons")
    HELP = Message("&Help")


class _In:
    """A menu, and the submenus that lead on from it."""

    def __init__(self, menu: Menu, *submenus: Message) -> None:
        self.menu, self.submenus = menu, submenus


class Section(Enum):
    """Commands that stand together, between two separators or in a submenu. From the top."""

    NEW = _In(Menu.FILE)
    OPEN = _In(Menu.FILE)
    SAMPLES = _In(Menu.FILE, Message("Samples"))
    RECENT = _In(Menu.FILE, Message("Recent files"))
    RECOVER = _In(Menu.FILE, Message("Earlier unsaved work"))
    SAVE = _In(Menu.FILE)
    EXPORT = _In(Menu.FILE)
    CLOSE = _In(Menu.FILE)

    UNDO = _In(Menu.EDIT)
    CELLS = _In(Menu.EDIT)
    FIND = _In(Menu.EDIT)

    ROWS = _In(Menu.TABLE)
    ROW_USE = _In(Menu.TABLE)
    COLUMNS = _In(Menu.TABLE)
    SAMPLING = _In(Menu.TABLE)
    TABLE_VIEW = _In(Menu.TABLE)

    GROWTH = _In(Menu.TREE)
    SIZE = _In(Menu.TREE, Message("Tree size"))
    COSTS = _In(Menu.TREE, Message("Costs"))
    POSITIVE = _In(Menu.TREE, Message("Costs"), Message("Positive class"))
    FOREST = _In(Menu.TREE, Message("Forest"))
    FOREST_TREES = _In(Menu.TREE, Message("Forest"))
    ASK = _In(Menu.TREE)
    NODE = _In(Menu.TREE, Message("The selected node"))
    READING = _In(Menu.TREE)
    PICTURE = _In(Menu.TREE)

    TABS = _In(Menu.VIEW, Message("Go to"))
    PAGES = _In(Menu.VIEW, Message("Go to"))
    PANES = _In(Menu.VIEW)
    ZOOM = _In(Menu.VIEW, Message("Zoom"))
    CARDS = _In(Menu.VIEW, Message("Cards"))
    DIRECTION = _In(Menu.VIEW, Message("Cards"))
    PRESENT = _In(Menu.VIEW)
    HIDE = _In(Menu.VIEW, Message("Hide"))
    LEVEL = _In(Menu.VIEW, Message("Level", "simple or full"))
    THEME = _In(Menu.VIEW, Message("Theme"))
    TEXT_SIZE = _In(Menu.VIEW, Message("Text size"))
    LANGUAGE = _In(Menu.VIEW, Message("Language"))

    LESSONS = _In(Menu.LESSONS)
    EACH_LESSON = _In(Menu.LESSONS, Message("Go straight to"))
    PRACTICE = _In(Menu.LESSONS)
    JOURNAL = _In(Menu.LESSONS)
    MARKING = _In(Menu.LESSONS)
    WRITING = _In(Menu.LESSONS, Message("Writing lessons"))
    COPIES = _In(Menu.LESSONS, Message("Writing lessons"), Message("Edit a copy of"))
    DRAFT = _In(Menu.LESSONS, Message("Writing lessons"))

    HELP = _In(Menu.HELP)

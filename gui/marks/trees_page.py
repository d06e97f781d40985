"""The gallery of hand-built trees, a screenful at a time."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QGridLayout, QSizePolicy, QWidget

from core.explain.level import Level
from core.explain.summary import leaf_count
from core.explain.veil import VisibleTree
from core.language import tr
from core.marks.gallery import Exhibit, Gallery
from core.marks.sheet import MarkSheet
from gui.canvas.drawing import Emphasis
from gui.canvas.drawing_view import DrawingView
from gui.canvas.legend import Legend
from gui.frame.pane import Manner
from gui.marks.parts import MarkingPage
from gui.widgets.controls import Button, Choice, column, named, row
from gui.widgets.text import Label, Line

_ACROSS, _DOWN = 4, 2
_AT_ONCE = _ACROSS * _DOWN

# Has a sheet's galleries worked out, and calls back with them.
Find = Callable[[MarkSheet, Callable[[list[Gallery]], None]], None]


class _Tile(QWidget):
    """One tree, under its builder and its score."""

    def __init__(self, enlarge: Callable[[], object]) -> None:
        super().__init__()
        self.setObjectName("classTree")
        self.setProperty("role", "card")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self._name, self._result = Line(role="heading"), Label(role="title")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)  # all alike
        self._about = Line(role="small")
        self._view = DrawingView("classTreeView", tr("Tree"))
        self._view.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._enlarge = Button("", enlarge, name="enlargeTree")
        top = row(self._name, self._result, grow=self._name)
        foot = row(self._about, self._enlarge, grow=self._about)
        self.setLayout(
            column(top, self._view, foot, gap=2, margins=(10, 6, 10, 4), grow=self._view)
        )

    def show_exhibit(self, exhibit: Exhibit, name: str, *, is_alone: bool) -> None:
        tree = VisibleTree(exhibit.fit, level=Level.SIMPLE)
        self._name.say(name)
        self._result.setText(exhibit.result)
        self._about.say(exhibit.caveat or leaf_count(exhibit.fit.tree))
        self._enlarge.setText(tr("Back to the gallery") if is_alone else tr("Enlarge"))
        self._view.manner = Manner.ENLARGED if is_alone else Manner.BESIDE
        self._view.show_contents(tree.in_small(), Emphasis())
        self._view.setAccessibleDescription(tree.description)


class TreesPage(MarkingPage):
    """Names are hidden until the teacher asks for them, since it is meant for the projector."""

    def __init__(self, find: Find) -> None:
        super().__init__("treesPage")
        self._find, self._first = find, 0
        self._alone: int | None = None  # the tile that is enlarged
        self._which = Choice("whichGallery", tr("Table"), self._open)
        self._caption, self._legend, self._range = (
            Line(role="heading"),
            Legend(),
            Label(role="muted"),
        )
        self._hide = named(QCheckBox(tr("Hide names")), "hideNames")
        self._hide.setChecked(True)
        self._hide.toggled.connect(self._show)
        self._back = Button(tr("Previous"), partial(self._turn, -1), "", "earlierTrees")
        self._next = Button(tr("Next"), partial(self._turn, 1), "", "laterTrees")
        self._tiles = [_Tile(partial(self._enlarge, place)) for place in range(_AT_ONCE)]
        self._grid = QGridLayout()
        for place, tile in enumerate(self._tiles):
            self._grid.addWidget(tile, *divmod(place, _ACROSS))
        top = row(self._which, self._caption, self._hide, gap=14, grow=self._caption)
        foot = row(self._legend, self._range, self._back, self._next, grow=self._legend)
        self.setLayout(column(top, self._grid, foot, grow=self._grid))

    def fill(self, sheet: MarkSheet) -> None:
        self._offer([])
        self._caption.say("")
        self._find(sheet, self._offer)

    def forget(self) -> None:
        """The search for trees was stopped, so it starts again when the page is next shown."""
        self._sheet = None

    def _offer(self, galleries: list[Gallery]) -> None:
        self._which.offer([(one.title, one) for one in galleries], next(iter(galleries), None))
        self._which.setVisible(len(galleries) > 1)
        self._open(self._which.value)

    def _open(self, gallery: Gallery | None) -> None:
        self._first, self._alone = 0, None
        self._caption.say(gallery.caption if gallery else tr("Nobody built a tree by hand."))
        if gallery:
            self._legend.show_key(VisibleTree(gallery.exhibits[0].fit).key)
        self._legend.setVisible(gallery is not None)
        self._show()

    def _turn(self, by: int) -> None:
        self._first, self._alone = self._first + by * _AT_ONCE, None
        self._show()

    def _enlarge(self, place: int) -> None:
        self._alone = place if self._alone is None else None
        self._show()

    def _show(self) -> None:
        everyone = self._which.value.exhibits if self._which.value else ()
        shown, alone = everyone[self._first : self._first + _AT_ONCE], self._alone
        for place, tile in enumerate(self._tiles):
            tile.setVisible(place < len(shown) and alone in (None, place))
            if not tile.isHidden():
                number = tr("Tree {number}", number=self._first + place + 1)
                name = number if self._hide.isChecked() else shown[place].pupil.name
                tile.show_exhibit(shown[place], name, is_alone=alone is not None)
        for place in range(_ACROSS):
            self._grid.setColumnStretch(place, alone is None or place == alone % _ACROSS)
        for place in range(_DOWN):
            self._grid.setRowStretch(place, alone is None or place == alone // _ACROSS)
        first, last, count = self._first + 1, self._first + len(shown), len(everyone)
        self._range.setText(tr("{first} to {last} of {count}", first=first, last=last, count=count))
        for part in (self._range, self._back, self._next):
            part.setVisible(count > _AT_ONCE and alone is None)
        self._back.setEnabled(self._first > 0)
        self._next.setEnabled(last < count)

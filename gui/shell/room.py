"""Sharing the window out among its places, in the widths that the user last left them."""

from collections.abc import Collection, Mapping

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSplitter, QWidget

from gui import preferences
from gui.frame.pane import Place
from gui.theme import look, px
from gui.widgets.controls import boxed, column, rule

# Of the window's width; for BELOW, of its height. CANVAS has this only beside the Test pages.
_USUAL_SHARES = {
    Place.TABLE: 0.315,
    Place.CANVAS: 0.235,
    Place.INSPECTOR: 0.224,
    Place.BELOW: 0.395,
}
_LEAST_INSPECTOR, _MOST_INSPECTOR = 268, 350  # pixels at normal text size, unless it is dragged
_CORNER_SHARE, _CORNER_UNDER_A_CARD = 0.32, 0.27  # of the height
_ROOMY_CORNER = 272  # pixels at normal text size, in which eight leaves keep their words
_UNDER_A_CARD = (Place.INSPECTOR, Place.COLUMN, Place.VOTES)
_LEAST_UNDER_A_CARD = 150
_LEAST_MIDDLE = 470
_NARROWEST = 200  # that any place can be dragged


class Room(QSplitter):
    """From the left: Data, the table, the canvas over its pages, the other tabs, the inspector."""

    def __init__(self, holders: Mapping[Place, QWidget]) -> None:
        super().__init__(handleWidth=1, childrenCollapsible=False)
        self._holders, self._shown = holders, set[Place]()
        self._shares = preferences.shares()  # by the names of the places that were dragged
        self._middle = QSplitter(Qt.Orientation.Vertical, handleWidth=1, childrenCollapsible=False)
        for place in (Place.CANVAS, Place.BELOW):
            self._middle.addWidget(holders[place])
        right = column(holders[Place.CARD], gap=0)
        for place in _UNDER_A_CARD:
            holders[place].setMinimumHeight(_LEAST_UNDER_A_CARD)
            right.addWidget(holders[place], 1)
        self._corner_layout = column(rule(), gap=0)
        self._corner = boxed(self._corner_layout)  # for the canvas, under the column's panel
        right.addWidget(self._corner)
        right.addStretch(0)  # so a card keeps to the top when it has the column to itself
        self._right = boxed(right, "paper")
        self._columns = {
            Place.DATA: holders[Place.DATA],
            Place.TABLE: holders[Place.TABLE],
            Place.CANVAS: self._middle,
            Place.TEST: holders[Place.TEST],
            Place.FOREST: holders[Place.FOREST],
            Place.JOURNAL: holders[Place.JOURNAL],
            Place.INSPECTOR: self._right,
        }
        for own in self._columns.values():
            own.setMinimumWidth(_NARROWEST)
            self.addWidget(own)
        holders[Place.COLUMN].installEventFilter(self)
        self.splitterMoved.connect(self._keep_widths)
        self._middle.splitterMoved.connect(self._keep_height)
        look.changed.connect(self.share_out)

    def show_only(self, places: Collection[Place]) -> None:
        """The others give their room away."""
        self._shown = set(places)
        wanted = {own: place in places for place, own in self._holders.items()}
        is_cornered = wanted[self._corner] = {Place.COLUMN, Place.CANVAS} <= self._shown
        wanted[self._middle] = bool(self._shown & {Place.CANVAS, Place.BELOW}) and not is_cornered
        wanted[self._right] = bool(self._shown & {Place.CARD, *_UNDER_A_CARD})
        # Hidden first and shown last, so that nothing is laid out at a size that it will not keep.
        for own in (own for own, is_wanted in wanted.items() if not is_wanted):
            own.hide()
        canvas = self._holders[Place.CANVAS]
        if is_cornered != (canvas.parent() is self._corner):
            (self._corner_layout if is_cornered else self._middle).insertWidget(is_cornered, canvas)
        for own in (own for own, is_wanted in wanted.items() if is_wanted):
            own.show()
        self.share_out()

    def share_out(self) -> None:
        """The side places grow with the text, but never so far as to squeeze out the middle."""
        widths = dict.fromkeys(self._columns, 0)
        *sides, widest = self._from_the_sides()
        widths |= {place: self._width(place) for place in sides}
        if {Place.TABLE, Place.INSPECTOR} <= {*sides} and Place.TABLE.name not in self._shares:
            lacking = sum(widths.values()) + px(_LEAST_MIDDLE) - self.width()
            widths[Place.TABLE] = max(widths[Place.TABLE] - max(lacking, 0), self.width() // 4)
        widths[widest] = self.width() - sum(widths.values())
        self.setSizes(list(widths.values()))
        self._size_corner()
        below = min(
            round(self.height() * self._share(Place.BELOW)),
            self._holders[Place.BELOW].maximumHeight(),
        )
        self._middle.setSizes([self.height() - below, below])

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.share_out()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self._size_corner()
        return False

    def _size_corner(self) -> None:
        """It has two heights only, so that the tree seldom moves as columns are selected."""
        has_card, roomy = Place.CARD in self._shown, px(_ROOMY_CORNER)
        usual = round(self.height() * (_CORNER_UNDER_A_CARD if has_card else _CORNER_SHARE))
        spare = 0 if has_card else self.height() - self._holders[Place.COLUMN].sizeHint().height()
        self._corner.setFixedHeight(max(usual, roomy) if spare >= roomy else usual)

    def _from_the_sides(self) -> list[Place]:
        """The columns on show. The last takes whatever the others leave."""
        sides = (Place.INSPECTOR, Place.TABLE, Place.CANVAS)
        order = (*sides, Place.TEST, Place.FOREST, Place.JOURNAL, Place.DATA)
        return [place for place in order if not self._columns[place].isHidden()] or [Place.CANVAS]

    def _share(self, place: Place) -> float:
        return self._shares.get(place.name, _USUAL_SHARES.get(place, 0.5))

    def _width(self, place: Place) -> int:
        if self._shown == {Place.TABLE, Place.CANVAS} and look.scale > preferences.text_scale():
            return self.width() * 9 // 20  # presented side by side
        width = round(self.width() * self._share(place))
        if place is Place.INSPECTOR and place.name not in self._shares:
            return min(max(width, px(_LEAST_INSPECTOR)), px(_MOST_INSPECTOR), self.width() // 3)
        return width

    def _keep_widths(self) -> None:
        for place in self._from_the_sides()[:-1]:
            self._shares[place.name] = self._columns[place].width() / self.width()
        preferences.set_shares(self._shares)

    def _keep_height(self) -> None:
        if (below := self._holders[Place.BELOW]).height() < below.maximumHeight():
            self._shares[Place.BELOW.name] = below.height() / self.height()
            preferences.set_shares(self._shares)
